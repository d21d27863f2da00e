//! Refuses the calls of intrinsics that gcnc lacks. The reader leaves them in, since they may prove to be dead code.

use crate::analysis::Changed;
use crate::diag::{Error, Result};
use crate::ir::{Body, Module, Op, is_reserved_name, unknown_intrinsic};
use crate::opt::Context;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    Error::together(refusals(cx.module, body))?;
    Ok(Changed::Nothing)
}

pub fn check_module(module: &Module) -> Result<()> {
    Error::together(module.bodies.values().flat_map(|body| refusals(module, body)))
}

fn refusals(module: &Module, body: &Body) -> impl Iterator<Item = Error> {
    body.insts().filter_map(|inst| {
        let callee = match (body.op(inst), body.operands(inst)) {
            (Op::Call(callee, _), _) => callee,
            (Op::CallIndirect(_), &[.., address]) if let Op::Function(callee) = body.op(address) => callee,
            _ => return None,
        };
        let name = &module.functions[callee].name;
        is_reserved_name(name).then(|| unknown_intrinsic(name, body[inst].span))
    })
}
