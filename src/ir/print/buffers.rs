//! Prints a buffer access as the call of LLVM's intrinsic.

use super::Printer;
use super::calls::type_suffix;
use super::syntax::list;
use crate::ir::buffer::BufferParam;
use crate::ir::{BufferAccess, BufferAction, Conversion, Type, Value};

impl Printer<'_> {
    /// What follows the word `call`.
    pub(super) fn buffer_call(&self, access: BufferAccess, call: Value) -> String {
        let arguments = access.parameters().into_iter().map(|param| match param {
            BufferParam::Operand(position) => {
                let operand = self.body.operand(call, position);
                format!("{} {}", self.type_of(operand), self.value(operand))
            }
            _ => format!("i32 {}", constant_argument(access, param) as i32),
        });
        let arguments: Vec<String> = arguments.collect();
        format!("{} @{}({})", self.type_of(call), self.buffer_callee(access, call), list(arguments.iter()))
    }

    pub(super) fn buffer_declaration(&self, access: BufferAccess, call: Value) -> String {
        let params = access.parameters();
        let types = params.iter().map(|&param| match param {
            BufferParam::Operand(position) => self.type_of(self.body.operand(call, position)),
            _ => self.module.types.name(Type::I32),
        });
        format!("declare {} @{}({})", self.type_of(call), self.buffer_callee(access, call), list(types))
    }

    fn buffer_callee(&self, access: BufferAccess, call: Value) -> String {
        let overloaded = match access.action {
            BufferAction::LoadToLds(_) => return format!("llvm.{}", access.name()),
            BufferAction::Store(_) => self.body.operand(call, BufferAccess::DATA),
            _ => call,
        };
        format!("llvm.{}.{}", access.name(), type_suffix(self.body.ty(overloaded)))
    }
}

fn constant_argument(access: BufferAccess, param: BufferParam) -> u32 {
    match (param, access.action, access.action.conversion()) {
        (BufferParam::Policy, ..) => access.policy.bits(),
        (BufferParam::Bytes, BufferAction::LoadToLds(bytes), _) => bytes.into(),
        (BufferParam::Format, _, Conversion::Stated(format)) => format.into(),
        // The immediate offset has gone into the operands.
        _ => 0,
    }
}
