//! Prints operands: names, constants and constant expressions.

use super::Printer;
use super::syntax::{identifier, list, number};
use super::types::TypeName;
use crate::ir::{Op, Value};
use std::fmt::{self, Display, Formatter};

impl<'a> Printer<'a> {
    pub(super) fn type_of(&self, value: Value) -> TypeName<'a> {
        self.module.types.name(self.body.ty(value))
    }

    pub(super) fn value(&self, value: Value) -> impl Display {
        fmt::from_fn(move |out| self.write_value(value, out))
    }

    /// A value after its type.
    pub(super) fn typed(&self, value: Value) -> impl Display {
        fmt::from_fn(move |out| write!(out, "{} {}", self.type_of(value), self.value(value)))
    }

    pub(super) fn typed_list(&self, values: &[Value]) -> impl Display {
        list(values.iter().map(|&value| self.typed(value)))
    }

    fn write_value(&self, value: Value, out: &mut Formatter) -> fmt::Result {
        let body = self.body;
        let ty = body.ty(value);
        let members = body.operands(value);
        match body.op(value) {
            Op::Int => number(ty, body.big_int(value).unwrap_or_default()).fmt(out),
            Op::Float => number(ty, body.number(value).unwrap_or_default().into()).fmt(out),
            op @ (Op::Null | Op::Zero | Op::Undef | Op::Poison) => out.write_str(op.keyword()),
            Op::Composite if members.iter().all(|&member| body.number(member) == Some(0)) => {
                out.write_str("zeroinitializer")
            }
            Op::Composite => self.module.types.bracketed(ty, self.typed_list(members)).fmt(out),
            Op::Global(id) => write!(out, "@{}", identifier(&self.module.globals[id].name)),
            Op::Function(id) => write!(out, "@{}", identifier(&self.module.functions[id].name)),
            _ if self.is_inline(value) => self.write_expression(value, out),
            // This is invalid IR, which is printed to find the pass at fault.
            _ if self.names.values[value].is_empty() => write!(out, "<{value}, in no block>"),
            _ => write!(out, "%{}", self.names.values[value]),
        }
    }

    fn write_expression(&self, expression: Value, out: &mut Formatter) -> fmt::Result {
        let operands = self.typed_list(self.body.operands(expression));
        match self.body.op(expression) {
            Op::Gep(source) => {
                write!(out, "getelementptr{} ({}, {operands})", self.flags(expression), self.module.types.name(source))
            }
            op if op.is_cast() => write!(out, "{} ({operands} to {})", op.keyword(), self.type_of(expression)),
            op => write!(out, "{} ({operands})", op.keyword()),
        }
    }
}
