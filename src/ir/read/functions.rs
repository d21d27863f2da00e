//! Reads a function's header, and keeps the names of its values and blocks.
//!
//! A name that is used before its definition gets its value or block at once, and the definition fills that in.

use super::{Reader, Token, bare, decimal};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default, PartialEq)]
enum Local {
    #[default]
    Unused,
    Value(Value),
    Block(Block),
    /// Used, and not yet defined.
    AwaitedValue(Value),
    AwaitedBlock(Block),
}

#[derive(Default)]
pub struct Scope<'src> {
    /// The function whose header came last; none if that was an intrinsic's.
    pub function: Option<FuncId>,
    is_open: bool,
    param_names: Vec<(Option<Token>, Option<ValueRange>)>,
    named: FxHashMap<&'src str, Local>,
    numbered: Vec<Local>,
    /// The entries of `numbered` to clear after this function.
    numbers_used: Vec<u32>,
    next_number: u32,
    /// The first use of each name that came before its definition.
    awaited: Vec<Token>,
    /// The blocks so far, in the source's order.
    order: Vec<Block>,
    /// The instructions of the last block, until its terminator comes.
    insts: Vec<Value>,
    in_block: bool,
    /// Constant expressions, which go to the head of the entry block.
    pub expressions: Vec<Value>,
}

impl Scope<'_> {
    /// Whether a function's body is being read.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    fn number(&mut self, number: u32) -> &mut Local {
        if self.numbered.len() <= number as usize {
            self.numbered.resize(number as usize + 64, Local::Unused);
        }
        let entry = &mut self.numbered[number as usize];
        if *entry == Local::Unused {
            self.numbers_used.push(number);
        }
        entry
    }
}

/// The number in `%12` or `12:`, unless it is too large to index a table; then it serves as a name.
fn number_in(token: &[u8]) -> Option<u32> {
    let digits = if token[0] == b'%' { &token[1..] } else { &token[..token.len() - 1] };
    if digits.len() > 7 { None } else { decimal(digits).map(|number| number as u32) }
}

impl<'src> Reader<'src> {
    pub fn param(&mut self, ty: Type, attrs: Option<usize>, name: Option<Token>) -> Result<()> {
        let attrs = self.take_attributes(attrs.unwrap_or(self.attrs.len()))?;
        self.params.push(Param { ty, ..attrs.param });
        self.scope.param_names.push((name, attrs.range));
        Ok(())
    }

    pub fn header(&mut self, result: Type, name: Token, variadic: bool, suffix: usize) -> Result<()> {
        let (after, before) = (self.take_attributes(suffix)?, self.take_attributes(0)?);
        let function = Function {
            name: self.symbol_name(name),
            span: name.span(),
            linkage: before.linkage.unwrap_or_default(),
            visibility: before.visibility,
            dso_local: before.dso_local,
            convention: before.convention,
            result: Param { ty: result, ..before.param },
            params: std::mem::take(&mut self.params),
            variadic,
            attrs: after.function,
            string_attrs: after.strings,
            align: after.param.align,
            ..Function::default()
        };
        self.scope.function = None;
        if function.name.starts_with("llvm.") {
            return Ok(());
        }
        if function.params.iter().any(|param| param.ty == Type::Void) {
            bail!(name.span(), "only an intrinsic can take metadata");
        }
        let id = self.module.add_function(function, Body::default());
        self.groups.of_functions.extend(after.groups.iter().map(|&group| (id, group)));
        self.scope.function = Some(id);
        self.define_symbol(name, Symbol::Function(id))
    }

    pub fn finish_declaration(&mut self) {
        self.scope.param_names.clear();
        self.attach_to_function();
    }

    pub fn start_body(&mut self, at: Span) -> Result<()> {
        let Some(id) = self.scope.function else { bail!(at, "an intrinsic cannot be defined") };
        self.attach_to_function();
        self.body = Body::default();
        self.scope.expressions.clear();
        self.scope.is_open = true;
        for (index, (name, range)) in std::mem::take(&mut self.scope.param_names).into_iter().enumerate() {
            let arg = self.body.add_arg(self.module.functions[id].params[index].ty, name.map_or(at, Token::span));
            self.define_value(name, arg)?;
            if let Some(range) = range {
                self.body.set_range(arg, range);
            }
            let name = name.filter(|_| self.body[arg].spelling == Spelling::Named).map(|name| self.string(name));
            self.module.functions[id].arg_info.push(ArgInfo { name, ..ArgInfo::default() });
        }
        Ok(())
    }

    pub fn finish_body(&mut self, end: Span) -> Result<()> {
        if self.scope.in_block || self.scope.order.is_empty() {
            bail!(end, "the function ends without a terminator, such as `ret`");
        }
        for name in std::mem::take(&mut self.scope.awaited) {
            match self.entry(name) {
                Local::AwaitedValue(_) => bail!(name.span(), "the value `{}` is not defined", self.text(name)),
                Local::AwaitedBlock(_) => bail!(name.span(), "the label `{}` is not defined", self.text(name)),
                _ => {}
            }
        }
        let (scope, mut body) = (&mut self.scope, std::mem::take(&mut self.body));
        if !scope.order.is_sorted() {
            body.reorder_blocks(&scope.order);
        }
        body[Block::ENTRY].insts.splice(..0, scope.expressions.drain(..));
        self.module.bodies[scope.function.expect("a body has a header")] = body;
        scope.numbers_used.drain(..).for_each(|number| scope.numbered[number as usize] = Local::Unused);
        // Clearing costs the table's capacity, which one large function must not impose on all the others.
        scope.named = FxHashMap::default();
        scope.order.clear();
        (scope.is_open, scope.next_number) = (false, 0);
        Ok(())
    }

    #[inline]
    fn entry(&mut self, name: Token) -> &mut Local {
        match number_in(name.bytes(self.module.source)) {
            Some(number) => self.scope.number(number),
            None => self.scope.named.entry(bare(name.of(self.module.source))).or_default(),
        }
    }

    /// The entry that a definition fills, and whether it has a name. With none, it takes the next number.
    fn defined_entry(&mut self, name: Option<Token>) -> (&mut Local, bool) {
        let number = match name.map(|name| (name, number_in(name.bytes(self.module.source)))) {
            Some((name, None)) => return (self.entry(name), true),
            Some((_, Some(number))) => number,
            None => self.scope.next_number,
        };
        self.scope.next_number = number + 1;
        (self.scope.number(number), false)
    }

    #[inline]
    pub fn local(&mut self, name: Token, ty: Type) -> Result<Value> {
        let entry = *self.entry(name);
        match entry {
            Local::Value(value) | Local::AwaitedValue(value) if self.body.ty(value) == ty => Ok(value),
            Local::Value(value) | Local::AwaitedValue(value) => {
                let (actual, stated) = (self.show(self.body.ty(value)), self.show(ty));
                bail!(name.span(), "`{}` has the type `{actual}`, not `{stated}`", self.text(name))
            }
            Local::Unused if self.scope.is_open => {
                let value = self.body.create(Op::Freeze, ty, &[], Flags::empty(), name.span());
                *self.entry(name) = Local::AwaitedValue(value);
                self.scope.awaited.push(name);
                Ok(value)
            }
            Local::Unused => bail!(name.span(), "a local value cannot stand outside a function"),
            _ => bail!(name.span(), "`{}` is a label, not a value", self.text(name)),
        }
    }

    /// Names a value. If the name has been used already, the record moves to the value that those uses hold.
    pub fn define_value(&mut self, name: Option<Token>, made: Value) -> Result<Value> {
        let (entry, is_named) = self.defined_entry(name);
        let value = match *entry {
            Local::Unused => made,
            Local::AwaitedValue(awaited) => awaited,
            _ => return Err(defined_twice(self.body[made].span)),
        };
        *entry = Local::Value(value);
        if value != made {
            let (awaited, actual) = (self.body[value], self.body[made]);
            if awaited.ty != actual.ty {
                bail!(
                    awaited.span,
                    "this value has the type `{}`, not `{}`",
                    self.show(actual.ty),
                    self.show(awaited.ty)
                );
            }
            (self.body[value], self.body[made]) = (actual, awaited);
        }
        if is_named {
            self.body[value].spelling = Spelling::Named;
        }
        Ok(value)
    }

    pub fn block(&mut self, name: Token) -> Result<Block> {
        match *self.entry(name) {
            Local::Block(block) | Local::AwaitedBlock(block) => Ok(block),
            Local::Unused => {
                let block = self.body.add_block();
                *self.entry(name) = Local::AwaitedBlock(block);
                self.scope.awaited.push(name);
                Ok(block)
            }
            _ => bail!(name.span(), "`{}` is a value, not a label", self.text(name)),
        }
    }

    pub fn push_label(&mut self, name: Token) -> Result<()> {
        let block = self.block(name)?;
        self.labels.push(block);
        Ok(())
    }

    pub fn start_block(&mut self, label: Token) -> Result<()> {
        if self.scope.in_block {
            bail!(label.span(), "the block before this label has no terminator, such as `br`");
        }
        self.open_block(Some(label), label.span())
    }

    /// An instruction that follows a terminator, or the function's brace, starts a block with no label.
    #[inline]
    pub fn ensure_block(&mut self, at: Span) -> Result<()> {
        if self.scope.in_block { Ok(()) } else { self.open_block(None, at) }
    }

    fn open_block(&mut self, label: Option<Token>, at: Span) -> Result<()> {
        let fresh = self.body.blocks.next_key();
        let (entry, is_named) = self.defined_entry(label);
        let block = match *entry {
            Local::Unused => fresh,
            Local::AwaitedBlock(awaited) => awaited,
            _ => return Err(defined_twice(at)),
        };
        *entry = Local::Block(block);
        if block == fresh {
            self.body.add_block();
        }
        self.body[block].span = if is_named { at } else { Span::NONE };
        self.scope.order.push(block);
        self.scope.in_block = true;
        Ok(())
    }

    pub fn append(&mut self, inst: Value) {
        self.scope.insts.push(inst);
        if self.body.op(inst).is_terminator() {
            let block = *self.scope.order.last().expect("a block is open");
            self.body[block].insts = self.scope.insts.clone();
            self.scope.insts.clear();
            self.scope.in_block = false;
        }
    }
}

fn defined_twice(at: Span) -> Error {
    Error::new(at, "this name or number is defined twice, or is both a value and a label")
}
