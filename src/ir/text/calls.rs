//! Reads calls: of functions, of intrinsics and of inline assembly.

use super::literals::unquoted;
use super::types::Signature;
use super::values::{Literal, ParsedValue};
use super::{Reader, Token};
use crate::diag::{Result, Span};
use crate::ir::build::{self, Arity, Call, IntrinsicCall, Metadata, Operation};
use crate::ir::{AddrSpace, InlineAsm, Param, Type, Value};

/// The arguments of the call that is being read.
#[derive(Default)]
pub struct CallParts {
    /// They wait here and not on the operand stack, which holds those of operand bundles and constants meanwhile.
    arguments: Vec<Value>,
    /// One for each of `arguments`.
    params: Vec<Param>,
    /// The arguments that are metadata.
    pub metadata: Vec<Metadata>,
}

/// The type that a call states: that of its result, or of the whole function.
#[derive(Clone, Copy)]
pub struct CallType {
    result: Type,
    arity: Arity,
}

impl CallType {
    pub fn of_result(result: Type) -> CallType {
        CallType { result, arity: Arity::Fixed }
    }
}

impl<'src> Reader<'src> {
    pub fn call_type(&mut self, signature: Signature, span: Span) -> Result<CallType> {
        Ok(CallType { result: self.resolve(signature.result, span)?, arity: signature.arity })
    }

    /// An argument, whose attributes, if it has any, are on the stack from `attrs_start`.
    pub fn argument(&mut self, ty: Type, attrs_start: Option<usize>, parsed: ParsedValue) -> Result<()> {
        let param = match attrs_start {
            Some(start) => Param { ty, ..self.take_attributes(start)?.param },
            None => Param::new(ty),
        };
        self.call.params.push(param);
        let value = self.value(ty, parsed)?;
        self.call.arguments.push(value);
        Ok(())
    }

    pub fn inline_asm(&mut self, keyword: Token, asm: InlineAsm<'src>) -> ParsedValue {
        ParsedValue::InlineAsm { span: self.span(keyword), id: self.builder.add_inline_asm(asm) }
    }

    /// The operation of a call, unless it is dropped. The stack holds the attributes before its type, and from
    /// `trailing_start` any after its arguments.
    pub fn call(
        &mut self,
        ty: CallType,
        callee: ParsedValue,
        trailing_start: Option<usize>,
    ) -> Result<Option<Operation>> {
        let trailing = self.take_attributes(trailing_start.unwrap_or(self.attrs.len()))?;
        let leading = self.take_attributes(0)?;
        std::mem::swap(&mut self.inst.operands, &mut self.call.arguments);
        self.inst.stated_type = ty.result;
        self.inst.range = leading.range;

        let span = self.span_of(callee);
        let flags = leading.flags;
        let operation = if let Some(name) = self.intrinsic_name(callee) {
            // An upgrade may put instructions ahead of the call.
            self.ensure_block(span)?;
            let call = IntrinsicCall { name, span, flags, params: &self.call.params, metadata: &self.call.metadata };
            self.builder.intrinsic_call(call, &mut self.inst)?
        } else if let ParsedValue::InlineAsm { id, .. } = callee {
            Some(Operation { op: self.builder.call_inline_asm(id, &trailing), flags })
        } else {
            self.push_operand(Type::Ptr(leading.space.unwrap_or(AddrSpace::Flat)), callee)?;
            let result = Param { ty: ty.result, ..leading.param };
            let call = Call { span, result, params: &self.call.params, arity: ty.arity, attributes: &trailing };
            Some(Operation { op: self.builder.call(call), flags })
        };
        self.call.params.clear();
        self.call.metadata.clear();
        Ok(operation)
    }

    fn intrinsic_name(&self, callee: ParsedValue) -> Option<&'src str> {
        let ParsedValue::Literal(Literal::Global, token) = callee else { return None };
        let name = unquoted(self.text(token));
        build::is_reserved_name(name).then_some(name)
    }
}
