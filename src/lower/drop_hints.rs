//! Deletes the intrinsics that only inform the optimiser, and answers those that ask what it knows.

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Body, Intrinsic, Op, Replacements, Value};
use crate::opt::Context;

pub fn run(_: &mut Context, body: &mut Body) -> Result<Changed> {
    let hints: Vec<Value> = body.insts().filter(|&inst| is_hint(body.op(inst))).collect();
    if hints.is_empty() {
        return Ok(Changed::Nothing);
    }
    let mut replacements = Replacements::default();
    for hint in hints {
        replacements.insert(hint, answer(body, hint));
    }
    body.replace_all(&mut replacements);
    Ok(Changed::Instructions)
}

fn is_hint(op: Op) -> bool {
    use Intrinsic::{Assume, IsConstant, LifetimeEnd, LifetimeStart, ObjectSize};
    matches!(op, Op::Intrinsic(Assume | LifetimeStart | LifetimeEnd | IsConstant | ObjectSize))
}

fn answer(body: &mut Body, hint: Value) -> Value {
    match body.op(hint) {
        Op::Intrinsic(Intrinsic::IsConstant) => body.const_bool(body.is_constant(body.operand(hint, 0))),
        // "Unknown" is all ones as a greatest size, and 0 as a least.
        Op::Intrinsic(Intrinsic::ObjectSize) => {
            let asks_for_greatest = body.int(body.operand(hint, 1)) == Some(0);
            body.const_int(body.ty(hint), if asks_for_greatest { -1 } else { 0 })
        }
        // The other hints have no users, so any replacement deletes them.
        _ => body.const_bool(false),
    }
}
