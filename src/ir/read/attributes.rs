//! Reads attributes, and the other runs of keywords: linkage, calling conventions and atomic orderings.
//!
//! A word that changes nothing here is ignored only if it is listed, so that a misspelt one is an error.

use super::constants::Raw;
use super::types::Ty;
use super::{Reader, Token};
use crate::diag::{Error, Result, bail};
use crate::ir::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub enum Attr {
    Word(Token),
    Pointee(Token, Ty),
    Align(Align),
    Range(Value, Value),
    Section(Token),
    String(Token, Option<Token>),
    Group(Token),
    Flags(Flags),
    Space(AddrSpace),
}

/// All that a run of attributes says. Its user takes the parts that apply.
#[derive(Default)]
pub struct Attributes<'src> {
    pub linkage: Option<Linkage>,
    pub visibility: Visibility,
    pub dso_local: bool,
    pub externally_initialized: bool,
    pub convention: CallingConv,
    pub function: FunctionAttrs,
    pub param: Param,
    pub range: Option<ValueRange>,
    pub section: Option<Cow<'src, str>>,
    pub strings: Vec<(Cow<'src, str>, Cow<'src, str>)>,
    pub groups: Vec<Token>,
    pub flags: Flags,
    pub space: Option<AddrSpace>,
}

#[derive(Default)]
pub struct Groups<'src> {
    definitions: FxHashMap<&'src str, Attributes<'src>>,
    pub of_functions: Vec<(FuncId, Token)>,
    pub of_calls: Vec<(CallSiteId, Token)>,
}

#[rustfmt::skip]
fn changes_nothing(word: &str) -> bool {
    matches!(word,
        "noundef" | "nocapture" | "captures" | "nounwind" | "local_unnamed_addr" | "unnamed_addr" | "dereferenceable"
        | "dereferenceable_or_null" | "immarg" | "returned" | "nofree" | "nosync" | "nocallback" | "willreturn"
        | "speculatable" | "mustprogress" | "nofpclass" | "initializes" | "writable" | "dead_on_unwind"
        | "dead_on_return" | "nocreateundeforpoison" | "argmemonly" | "inaccessiblememonly"
        | "inaccessiblemem_or_argmemonly" | "comdat" | "dso_preemptable" | "dllimport" | "dllexport"
        | "ccc" | "fastcc" | "coldcc" | "spir_func" | "cold" | "hot" | "inlinehint" | "minsize" | "optdebug"
        | "builtin" | "nobuiltin" | "noduplicate" | "nomerge" | "noimplicitfloat" | "noredzone" | "nonlazybind"
        | "noprofile" | "skipprofile" | "nocf_check" | "nodivergencesource" | "nooutline" | "noext" | "nest"
        | "null_pointer_is_valid" | "optforfuzzing" | "returns_twice" | "strictfp" | "uwtable" | "jumptable"
        | "ssp" | "sspreq" | "sspstrong" | "safestack" | "shadowcallstack" | "speculative_load_hardening"
        | "alignstack" | "allocsize" | "allockind" | "allocalign" | "allocptr" | "vscale_range"
        | "disable_sanitizer_instrumentation"
    ) || word.contains("sanitize_")
}

/// The attribute that `memory(…)` with these arguments amounts to.
fn memory(arguments: &str) -> FunctionAttrs {
    match (arguments.contains("write"), arguments.contains("read")) {
        (true, _) => FunctionAttrs::empty(),
        (false, true) => FunctionAttrs::READONLY,
        (false, false) => FunctionAttrs::READNONE,
    }
}

fn flag<T: bitflags::Flags + Copy>(word: &str) -> Option<T> {
    let is_named =
        |name: &str| name.len() == word.len() && name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(word.bytes());
    T::FLAGS.iter().find(|flag| is_named(flag.name())).map(|flag| *flag.value())
}

impl<'src> Reader<'src> {
    pub fn push_align(&mut self, text: Token) -> Result<()> {
        let bytes = self.number(text)?;
        if !bytes.is_power_of_two() || bytes > 1 << 32 {
            bail!(text.span(), "an alignment is a power of two, up to 2^32");
        }
        self.attrs.push(Attr::Align(Align::of(bytes)));
        Ok(())
    }

    pub fn push_range(&mut self, low: Value, high: Raw) -> Result<()> {
        let high = self.value(self.body.ty(low), high)?;
        self.attrs.push(Attr::Range(low, high));
        Ok(())
    }

    /// A flag is spelt as it is named, but for `nusw`.
    pub fn flag(&self, token: Token) -> Flags {
        flag(self.text(token)).unwrap_or(Flags::NSW)
    }

    /// A keyword, and what its parentheses hold.
    pub fn word(&self, text: Token) -> (&'src str, &'src str) {
        let word = self.text(text);
        word.split_once('(').map_or((word, ""), |(word, rest)| (word.trim_end(), rest[..rest.len() - 1].trim()))
    }

    /// Takes the attributes from `start` off the stack.
    pub fn take_attributes(&mut self, start: usize) -> Result<Attributes<'src>> {
        let mut all = Attributes::default();
        for index in start..self.attrs.len() {
            match self.attrs[index] {
                Attr::Word(text) => self.add_word(text, &mut all)?,
                Attr::Pointee(word, ty) => {
                    if let Some(attr) = flag::<ParamAttrs>(self.text(word)) {
                        all.param.attrs |= attr;
                        all.param.pointee = self.resolve(ty, word.span())?;
                    }
                }
                Attr::Align(align) => all.param.align = Some(align),
                Attr::Range(low, high) => {
                    let bounds = self.body.int(low).zip(self.body.int(high));
                    all.range = bounds.map(|(low, high)| ValueRange { low, high });
                }
                Attr::Section(name) => all.section = Some(self.string(name)),
                Attr::String(key, value) => {
                    all.strings.push((self.string(key), value.map(|value| self.string(value)).unwrap_or_default()));
                }
                Attr::Group(group) => all.groups.push(group),
                Attr::Flags(flags) => all.flags |= flags,
                Attr::Space(space) => all.space = Some(space),
            }
        }
        self.attrs.truncate(start);
        Ok(all)
    }

    fn add_word(&mut self, text: Token, all: &mut Attributes) -> Result<()> {
        let (word, arguments) = self.word(text);
        let (of_function, of_param) = match word {
            _ if changes_nothing(word) => return Ok(()),
            _ => (flag::<FunctionAttrs>(word), flag::<ParamAttrs>(word)),
        };
        all.function |= of_function.unwrap_or_default();
        all.param.attrs |= of_param.unwrap_or_default();
        match word {
            _ if of_function.is_some() || of_param.is_some() => {}
            "memory" => all.function |= memory(arguments),
            "dso_local" => all.dso_local = true,
            "externally_initialized" => all.externally_initialized = true,
            "amdgpu_kernel" | "spir_kernel" => {
                self.age.amdgpu_kernel |= word == "amdgpu_kernel";
                all.convention = CallingConv::Kernel;
            }
            "amdgpu_vs"
            | "amdgpu_gs"
            | "amdgpu_ps"
            | "amdgpu_cs"
            | "amdgpu_hs"
            | "amdgpu_es"
            | "amdgpu_ls"
            | "amdgpu_gfx"
            | "amdgpu_cs_chain"
            | "amdgpu_cs_chain_preserve"
            | "amdgpu_gfx_whole_wave" => {
                bail!(text.span(), "graphics shaders (`{word}`) are not supported: gcnc compiles compute kernels");
            }
            _ => match (Linkage::from_name(word), Visibility::from_name(word)) {
                (Some(linkage), _) => all.linkage = Some(linkage),
                (_, Some(visibility)) => all.visibility = visibility,
                _ => return Err(self.unknown_word(text)),
            },
        }
        Ok(())
    }

    pub fn unknown_word(&self, text: Token) -> Error {
        Error::new(text.span(), format!("`{}` is unknown here, or not supported", self.word(text).0))
    }

    pub fn define_group(&mut self, name: Token) -> Result<()> {
        let mut group = self.take_attributes(0)?;
        if let Some(mut earlier) = self.groups.definitions.remove(self.text(name)) {
            group.function |= earlier.function;
            earlier.strings.append(&mut group.strings);
            group.strings = earlier.strings;
        }
        self.groups.definitions.insert(self.text(name), group);
        Ok(())
    }

    /// Gives functions and calls the attributes of their groups. As in LLVM, a group that is not defined is empty.
    pub fn apply_groups(&mut self) {
        let definition = |name: Token| self.groups.definitions.get(name.of(self.module.source));
        for (id, group) in self.groups.of_functions.iter().filter_map(|&(id, name)| Some((id, definition(name)?))) {
            let function = &mut self.module.functions[id];
            function.attrs |= group.function;
            function.align = function.align.or(group.param.align);
            function.string_attrs.extend_from_slice(&group.strings);
        }
        for (id, group) in self.groups.of_calls.iter().filter_map(|&(id, name)| Some((id, definition(name)?))) {
            self.module.call_sites[id].attrs |= group.function;
        }
    }
}
