//! Has the device libraries' dispatchers inlined.
//!
//! OpenCL's barriers, fences and atomics switch on their order and scope, and hold one instruction for each pair. The
//! inliner sees a large function, but the arguments are nearly always constants, which leave just one of those.

use cranelift_entity::EntitySet;

use crate::ir::{Body, FuncId, FunctionAttrs, Module, Op, Value};

pub fn mark_for_inlining(module: &mut Module) {
    let may_be_inlined = |&id: &FuncId| {
        let function = &module.functions[id];
        function.is_from_library && !function.attrs.contains(FunctionAttrs::NOINLINE)
    };
    let mut others: Vec<FuncId> = module.definitions().filter(may_be_inlined).collect();
    let mut dispatchers = EntitySet::new();
    loop {
        let found: Vec<FuncId> = others.extract_if(.., |id| dispatches(&module.bodies[*id], &dispatchers)).collect();
        if found.is_empty() {
            return;
        }
        for id in found {
            dispatchers.insert(id);
            module.functions[id].attrs |= FunctionAttrs::ALWAYSINLINE;
        }
    }
}

/// Whether a function switches on one of its arguments, or passes one to a function that is known to.
fn dispatches(body: &Body, dispatchers: &EntitySet<FuncId>) -> bool {
    let is_argument = |value: &Value| body.args.contains(value);
    body.insts().any(|inst| match body.op(inst) {
        Op::Switch => is_argument(&body.operand(inst, 0)),
        Op::Call(callee, _) => dispatchers.contains(callee) && body.operands(inst).iter().any(is_argument),
        _ => false,
    })
}
