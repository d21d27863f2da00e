//! Declares functions, and fills their bodies block by block.
//!
//! A value or a block may be used before its definition. A reader then takes a placeholder value, or a block from
//! `Body::add_block`, and must define each before it finishes the body.

use super::{Arity, Attributes, Call, InstParts, IntrinsicCall, ModuleBuilder, Operation, is_reserved_name};
use crate::diag::{Result, Span, bail};
use crate::ir::AddrSpace;
use crate::ir::{ArgInfo, Block, Body, Flags, FuncId, Function, Op, Param, Spelling, Symbol, Type, Value, ValueRange};
use std::borrow::Cow;

/// A function's declaration as the input states it.
pub struct FunctionHeader<'src> {
    pub name: Cow<'src, str>,
    pub span: Span,
    pub result: Type,
    /// A parameter of the type `metadata` is void.
    pub params: Vec<Param>,
    pub arity: Arity,
    /// The linkage, the visibility, the calling convention and the attributes of the result.
    pub leading: Attributes<'src>,
    /// The attributes of the function itself.
    pub trailing: Attributes<'src>,
}

/// What a definition says of a parameter, beyond its [`Param`].
pub struct Argument<'src> {
    pub name: Option<Cow<'src, str>>,
    pub range: Option<ValueRange>,
    pub span: Span,
}

/// What is kept of a body while it grows.
#[derive(Default)]
pub struct OpenBody {
    /// `None` between functions.
    function: Option<FuncId>,
    /// The blocks that have been started, in the input's order.
    order: Vec<Block>,
    /// The block that still lacks its terminator.
    block: Option<Block>,
    /// That block's instructions. They gather here so that its own list is allocated once.
    insts: Vec<Value>,
    /// The constant expressions, which go to the head of the entry block.
    expressions: Vec<Value>,
}

impl<'src> ModuleBuilder<'src> {
    /// Adds a function with no body yet. An intrinsic needs no declaration, so its header gives `None`.
    pub fn declare_function(&mut self, header: FunctionHeader<'src>) -> Result<Option<FuncId>> {
        let FunctionHeader { name, span, result, params, arity, leading, trailing } = header;
        if is_reserved_name(&name) {
            return Ok(None);
        }
        if params.iter().any(|param| param.ty == Type::Void) {
            bail!(span, "only an intrinsic can take metadata");
        }
        let function = Function {
            name: name.clone(),
            span,
            linkage: leading.linkage.unwrap_or_default(),
            visibility: leading.visibility,
            dso_local: leading.dso_local,
            convention: leading.convention,
            result: Param { ty: result, ..leading.param },
            params,
            variadic: arity == Arity::Variadic,
            attrs: trailing.function,
            string_attrs: trailing.strings,
            align: trailing.param.align,
            ..Function::default()
        };
        let id = self.module.add_function(function, Body::default());
        self.groups.add_to_function(id, &trailing.groups);
        self.define_symbol(name, Symbol::Function(id), trailing.comdat, span)?;
        Ok(Some(id))
    }

    /// Makes the call of an intrinsic that gcnc lacks a call of a function with that name. It is refused only if it is
    /// still there after optimisation, since library code has such calls in the branches for other processors.
    pub(super) fn call_unknown_intrinsic(
        &mut self,
        call: &IntrinsicCall<'_, 'src>,
        parts: &mut InstParts,
    ) -> Result<Operation> {
        let &IntrinsicCall { name, span, params, .. } = call;
        let result = Param::new(parts.stated_type);
        if !self.symbols.is_defined(name) {
            let function = Function { name: name.into(), span, result, params: params.to_vec(), ..Function::default() };
            let id = self.module.add_function(function, Body::default());
            self.define_symbol(name.into(), Symbol::Function(id), None, span)?;
        }
        parts.operands.push(self.address(name.into(), Type::Ptr(AddrSpace::Flat), span));
        Ok(self.call(Call { span, result, params, arity: Arity::Fixed, attributes: &Attributes::default() }).into())
    }

    /// Starts a body. [`Self::add_argument`] follows, once for each parameter.
    pub fn start_body(&mut self, function: FuncId) {
        self.body = Body::default();
        self.open_body.function = Some(function);
    }

    pub fn is_in_function(&self) -> bool {
        self.open_body.function.is_some()
    }

    pub(super) fn open_function(&self) -> FuncId {
        self.open_body.function.expect("a body is open")
    }

    pub fn add_argument(&mut self, argument: Argument<'src>) -> Value {
        let id = self.open_function();
        let function = &mut self.module.functions[id];
        let value = self.body.add_arg(function.params[self.body.args.len()].ty, argument.span);
        if let Some(range) = argument.range {
            self.body.set_range(value, range);
        }
        function.arg_info.push(ArgInfo { name: argument.name, ..ArgInfo::default() });
        value
    }

    pub fn is_in_kernel(&self) -> bool {
        self.module.functions[self.open_function()].is_kernel()
    }

    /// For an input that gives the names of arguments only after the code.
    pub fn name_argument(&mut self, position: usize, name: Cow<'src, str>) {
        let id = self.open_function();
        self.module.functions[id].arg_info[position].name = Some(name);
    }

    pub fn finish_body(&mut self, end: Span) -> Result<()> {
        let function = self.open_function();
        let open = &mut self.open_body;
        if open.block.is_some() || open.order.is_empty() {
            bail!(end, "the function ends without a terminator, such as `ret`");
        }

        // Blocks are numbered by their first use, which may be a branch ahead.
        let mut body = std::mem::take(&mut self.body);
        if !open.order.is_sorted() {
            body.reorder_blocks(&open.order);
        }
        body[Block::ENTRY].insts.splice(..0, open.expressions.drain(..));
        self.module.bodies[function] = body;

        open.order.clear();
        open.function = None;
        Ok(())
    }

    /// Ends a body that has only its arguments, and leaves its function a declaration.
    pub fn drop_body(&mut self) {
        self.body = Body::default();
        self.open_body = OpenBody::default();
    }

    /// Whether a block has been started and still lacks its terminator.
    #[inline]
    pub fn is_in_block(&self) -> bool {
        self.open_body.block.is_some()
    }

    /// Starts a block, after the terminator of the last. `label` is where its name stands, if it has one.
    pub fn start_block(&mut self, block: Block, label: Span) {
        self.body[block].span = label;
        self.open_body.order.push(block);
        self.open_body.block = Some(block);
    }

    /// Appends an instruction to the open block, which a terminator closes.
    pub(super) fn append(&mut self, inst: Value) {
        let open = &mut self.open_body;
        open.insts.push(inst);
        if self.body.op(inst).is_terminator() {
            let block = open.block.take().expect("a block is open");
            self.body[block].insts = open.insts.clone();
            open.insts.clear();
        }
    }

    /// Marks an instruction as a constant expression.
    pub(super) fn add_expression(&mut self, expression: Value) {
        self.body[expression].spelling = Spelling::Inline;
        if self.is_in_function() {
            self.open_body.expressions.push(expression);
        }
    }

    /// A value that stands for one that is not defined yet.
    pub fn placeholder(&mut self, ty: Type, first_use: Span) -> Value {
        self.body.create(Op::Freeze, ty, &[], Flags::empty(), first_use)
    }

    /// Moves an instruction that nothing uses yet into its placeholder, which is its value from then on.
    pub fn fill_placeholder(&mut self, placeholder: Value, inst: Value) -> Result<()> {
        let expected = self.body[placeholder];
        let actual = self.body[inst];
        if expected.ty != actual.ty {
            let types = self.types();
            bail!(
                expected.span,
                "this value has the type `{}`, not `{}`",
                types.name(actual.ty),
                types.name(expected.ty)
            );
        }
        self.body[placeholder] = actual;
        self.body[inst] = expected;
        Ok(())
    }

    /// Notes that a value's name stands at its span, so that the printer can use it.
    #[inline]
    pub fn keep_name(&mut self, value: Value) {
        self.body[value].spelling = Spelling::Named;
    }
}
