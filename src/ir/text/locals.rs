//! Keeps the names and numbers of a function's values and blocks, which share one name space.
//!
//! A name that is used before its definition gets a placeholder value or an empty block at once, and the definition
//! fills that in.

use super::literals::unquoted;
use super::{Reader, Token};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::{Block, Type, Value};
use rustc_hash::FxHashMap;

/// What a name or a number stands for.
#[derive(Clone, Copy, Default, PartialEq)]
enum Local {
    #[default]
    Unused,
    Value(Value),
    Block(Block),
    /// It has been used as a value, and is not defined yet.
    ForwardValue(Value),
    /// It has been used as a label, and is not defined yet.
    ForwardBlock(Block),
}

#[derive(Clone, Copy)]
enum LocalKey<'src> {
    Name(&'src str),
    Number(u32),
}

#[derive(Default)]
pub struct Locals<'src> {
    named: FxHashMap<&'src str, Local>,
    numbered: Vec<Local>,
    /// The entries of `numbered` to clear after this function.
    numbers_used: Vec<u32>,
    /// The number of the next value or block that is written with no name.
    next_number: u32,
    /// The first use of each name that came before its definition.
    forward_uses: Vec<Token>,
}

impl<'src> Locals<'src> {
    #[inline(always)]
    fn entry(&mut self, key: LocalKey<'src>) -> &mut Local {
        match key {
            LocalKey::Name(name) => self.named_entry(name),
            LocalKey::Number(number) => self.numbered_entry(number),
        }
    }

    fn named_entry(&mut self, name: &'src str) -> &mut Local {
        self.named.entry(name).or_default()
    }

    #[inline]
    fn numbered_entry(&mut self, number: u32) -> &mut Local {
        const SPARE_ENTRIES: usize = 64;
        if self.numbered.len() <= number as usize {
            self.numbered.resize(number as usize + SPARE_ENTRIES, Local::Unused);
        }
        let entry = &mut self.numbered[number as usize];
        if *entry == Local::Unused {
            self.numbers_used.push(number);
        }
        entry
    }

    /// Forgets a function's names, at a cost that does not depend on the functions before it.
    fn clear(&mut self) {
        for number in self.numbers_used.drain(..) {
            self.numbered[number as usize] = Local::Unused;
        }
        self.named = FxHashMap::default();
        self.next_number = 0;
    }
}

impl<'src> Reader<'src> {
    /// The key of `%x` or `x:`. A number that is too large to index a table serves as a name.
    #[inline(always)]
    fn local_key(&self, token: Token) -> LocalKey<'src> {
        let text = self.bytes(token);
        let digits = if text[0] == b'%' { &text[1..] } else { &text[..text.len() - 1] };
        if let Some(number) = short_decimal(digits) {
            return LocalKey::Number(number);
        }
        LocalKey::Name(unquoted(self.text(token)))
    }

    /// Whether `%x` is a name, and not a number.
    pub fn is_named(&self, token: Token) -> bool {
        matches!(self.local_key(token), LocalKey::Name(_))
    }

    /// The key of a definition. One that is written with no name takes the next number.
    #[inline]
    fn definition_key(&mut self, name: Option<Token>) -> LocalKey<'src> {
        let key = match name {
            Some(name) => self.local_key(name),
            None => LocalKey::Number(self.locals.next_number),
        };
        if let LocalKey::Number(number) = key {
            self.locals.next_number = number + 1;
        }
        key
    }

    /// A use of a value, which the input says has the type `ty`.
    #[inline]
    pub fn local_value(&mut self, name: Token, ty: Type) -> Result<Value> {
        let key = self.local_key(name);
        match *self.locals.entry(key) {
            Local::Value(value) | Local::ForwardValue(value) if self.builder.body.ty(value) == ty => Ok(value),
            Local::Unused if self.builder.is_in_function() => {
                let placeholder = self.builder.placeholder(ty, self.span(name));
                *self.locals.entry(key) = Local::ForwardValue(placeholder);
                self.locals.forward_uses.push(name);
                Ok(placeholder)
            }
            other => Err(self.wrong_use(name, other, ty)),
        }
    }

    #[cold]
    fn wrong_use(&self, name: Token, local: Local, stated: Type) -> Error {
        let text = self.text(name);
        let types = self.builder.types();
        let message = match local {
            Local::Value(value) | Local::ForwardValue(value) => {
                let actual = self.builder.body.ty(value);
                format!("`{text}` has the type `{}`, not `{}`", types.name(actual), types.name(stated))
            }
            Local::Block(_) | Local::ForwardBlock(_) => format!("`{text}` is a label, not a value"),
            Local::Unused => "a local value cannot stand outside a function".to_owned(),
        };
        Error::new(self.span(name), message)
    }

    /// Names a value that has just been made. If the name has a placeholder, that becomes the value, and is returned.
    pub fn define_value(&mut self, name: Option<Token>, made: Value) -> Result<Value> {
        let key = self.definition_key(name);
        let entry = self.locals.entry(key);
        let value = match *entry {
            Local::Unused => made,
            Local::ForwardValue(placeholder) => {
                self.builder.fill_placeholder(placeholder, made)?;
                placeholder
            }
            _ => return Err(defined_twice(self.builder.body[made].span)),
        };
        *entry = Local::Value(value);
        if let LocalKey::Name(_) = key {
            self.builder.keep_name(value);
        }
        Ok(value)
    }

    /// A use of a label.
    pub fn local_block(&mut self, name: Token) -> Result<Block> {
        let entry = self.locals.entry(self.local_key(name));
        match *entry {
            Local::Block(block) | Local::ForwardBlock(block) => Ok(block),
            Local::Unused => {
                let block = self.builder.body.add_block();
                *entry = Local::ForwardBlock(block);
                self.locals.forward_uses.push(name);
                Ok(block)
            }
            _ => bail!(self.span(name), "`{}` is a value, not a label", self.text(name)),
        }
    }

    pub fn start_labelled_block(&mut self, label: Token) -> Result<()> {
        if self.builder.is_in_block() {
            bail!(self.span(label), "the block before this label has no terminator, such as `br`");
        }
        self.define_block(Some(label), self.span(label))
    }

    /// Starts a block with no label for an instruction that follows a terminator or the function's brace.
    #[inline]
    pub fn ensure_block(&mut self, span: Span) -> Result<()> {
        if self.builder.is_in_block() { Ok(()) } else { self.define_block(None, span) }
    }

    fn define_block(&mut self, label: Option<Token>, span: Span) -> Result<()> {
        let key = self.definition_key(label);
        let entry = self.locals.entry(key);
        let block = match *entry {
            Local::Unused => self.builder.body.add_block(),
            Local::ForwardBlock(block) => block,
            _ => return Err(defined_twice(span)),
        };
        *entry = Local::Block(block);
        let name_span = match key {
            LocalKey::Name(_) => span,
            LocalKey::Number(_) => Span::NONE,
        };
        self.builder.start_block(block, name_span);
        Ok(())
    }

    /// Checks that each name that a function uses is defined, and forgets them all.
    pub fn finish_locals(&mut self) -> Result<()> {
        for name in std::mem::take(&mut self.locals.forward_uses) {
            let role = match self.locals.entry(self.local_key(name)) {
                Local::ForwardValue(_) => "value",
                Local::ForwardBlock(_) => "label",
                _ => continue,
            };
            bail!(self.span(name), "the {role} `{}` is not defined", self.text(name));
        }
        self.locals.clear();
        Ok(())
    }
}

/// The value of a run of at most seven digits.
#[inline]
fn short_decimal(digits: &[u8]) -> Option<u32> {
    let append = |number: u32, digit: &u8| digit.is_ascii_digit().then(|| 10 * number + u32::from(digit - b'0'));
    if digits.len() <= 7 { digits.iter().try_fold(0, append) } else { None }
}

fn defined_twice(span: Span) -> Error {
    Error::new(span, "this name or number is defined twice, or is both a value and a label")
}
