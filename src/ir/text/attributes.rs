//! Reads attributes, and the other runs of keywords: linkages, calling conventions and atomic orderings.
//!
//! The grammar treats all these runs alike, and pushes each item on a stack. What a run belongs to then takes it off.

use super::literals::unquoted;
use super::types::ParsedType;
use super::values::ParsedValue;
use super::{MAY_BE_NEWER, Reader, Token};
use crate::diag::{Error, Result, bail};
use crate::ir::build::{self, Attributes, GroupId};
use crate::ir::{AddrSpace, Align, Effects, Flags, ParamAttrs, Value, ValueRange, flag_named};

/// One item of a run.
#[derive(Clone, Copy)]
pub enum ParsedAttr {
    Keyword(Token),
    /// One such as `byval(T)`.
    Typed {
        keyword: Token,
        ty: ParsedType,
    },
    Align(Align),
    Range {
        low: Value,
        high: Value,
    },
    Section(Token),
    String {
        key: Token,
        value: Option<Token>,
    },
    Group(Token),
    Flags(Flags),
    Space(AddrSpace),
}

/// A keyword token in its two parts: `name(arguments)`.
pub struct Keyword<'src> {
    pub name: &'src str,
    /// Empty if there are no parentheses.
    pub arguments: &'src str,
}

impl<'src> Reader<'src> {
    pub fn push_align(&mut self, bytes: Token) -> Result<()> {
        let align = build::alignment(self.number(bytes)?, self.span(bytes))?;
        self.attrs.push(ParsedAttr::Align(align));
        Ok(())
    }

    pub fn push_range(&mut self, low: Value, high: ParsedValue) -> Result<()> {
        let high = self.value(self.builder.body.ty(low), high)?;
        self.attrs.push(ParsedAttr::Range { low, high });
        Ok(())
    }

    /// An instruction's flag. The one that has no [`Flags`] of its name is `nusw`.
    pub fn flag(&self, token: Token) -> Flags {
        flag_named(self.text(token)).unwrap_or(Flags::NSW)
    }

    pub fn keyword(&self, token: Token) -> Keyword<'src> {
        let text = self.text(token);
        match text.strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some((name, arguments)) => Keyword { name: name.trim_end(), arguments: arguments.trim() },
            None => Keyword { name: text, arguments: "" },
        }
    }

    pub fn unknown_keyword(&self, token: Token) -> Error {
        build::unknown_keyword(self.keyword(token).name, self.span(token)).with_help(MAY_BE_NEWER)
    }

    /// Takes the run that starts at `start` off the stack.
    pub fn take_attributes(&mut self, start: usize) -> Result<Attributes<'src>> {
        let mut list = Attributes::default();
        for index in start..self.attrs.len() {
            self.add_attribute(self.attrs[index], &mut list)?;
        }
        self.attrs.truncate(start);
        Ok(list)
    }

    fn add_attribute(&mut self, attr: ParsedAttr, list: &mut Attributes<'src>) -> Result<()> {
        match attr {
            ParsedAttr::Keyword(token) => match self.keyword(token) {
                Keyword { name: "memory", arguments } => list.add_memory_effects(memory_effects(arguments)),
                Keyword { name: "comdat", arguments: "" } => list.comdat = Some("".into()),
                Keyword { name: "comdat", arguments } => list.comdat = Some(unquoted(arguments).into()),
                Keyword { name: "denormal_fpenv", arguments } => self.add_denormal_modes(list, arguments, token)?,
                Keyword { name, .. } => self.builder.add_keyword(list, name, self.span(token))?,
            },
            ParsedAttr::Typed { keyword, ty } => {
                // `elementtype` is no flag, and its type may be one that cannot be made.
                if let Some(flag) = flag_named::<ParamAttrs>(self.text(keyword)) {
                    list.param.attrs |= flag;
                    list.param.pointee = self.resolve(ty, self.span(keyword))?;
                }
            }
            ParsedAttr::Align(align) => list.param.align = Some(align),
            ParsedAttr::Range { low, high } => {
                let body = &self.builder.body;
                list.range = body.int(low).zip(body.int(high)).map(|(low, high)| ValueRange { low, high });
            }
            ParsedAttr::Section(name) => list.section = Some(self.string(name)),
            ParsedAttr::String { key, value } => {
                let value = value.map(|value| self.string(value)).unwrap_or_default();
                list.strings.push((self.string(key), value));
            }
            ParsedAttr::Group(id) => list.groups.push(GroupId(self.id_number(id)?)),
            ParsedAttr::Flags(flags) => list.flags |= flags,
            ParsedAttr::Space(space) => list.space = Some(space),
        }
        Ok(())
    }

    /// Adds the arguments of `denormal_fpenv(…)`, such as `ieee, float: preservesign|ieee`, as the string attributes
    /// that said the same before.
    fn add_denormal_modes(&self, list: &mut Attributes<'src>, arguments: &str, token: Token) -> Result<()> {
        for entry in arguments.split(',') {
            let (key, modes) = match entry.split_once(':') {
                Some((ty, modes)) if ty.trim() == "float" => ("denormal-fp-math-f32", modes),
                _ => ("denormal-fp-math", entry),
            };
            let mut spellings = Vec::new();
            for mode in modes.split('|').map(str::trim) {
                spellings.push(match mode {
                    "ieee" | "dynamic" => mode,
                    "preservesign" => "preserve-sign",
                    "positivezero" => "positive-zero",
                    _ => bail!(self.span(token), "`{mode}` is not a mode for denormals"),
                });
            }
            list.strings.push((key.into(), spellings.join(",").into()));
        }
        Ok(())
    }

    pub fn define_group(&mut self, id: Token) -> Result<()> {
        let group = self.take_attributes(0)?;
        self.builder.define_group(GroupId(self.id_number(id)?), group);
        Ok(())
    }
}

/// What the arguments of `memory(…)`, such as `read, argmem: readwrite`, allow of any memory at all.
fn memory_effects(arguments: &str) -> Effects {
    let mut effects = Effects::empty();
    effects.set(Effects::READS, arguments.contains("read"));
    effects.set(Effects::WRITES, arguments.contains("write"));
    effects
}
