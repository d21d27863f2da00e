//! Replaces each `undef` and `poison` from which a frozen value is computed with zero.
//!
//! Selection leaves an undefined value's register as it finds it, with other garbage in each lane and at each use. A
//! frozen value must be the same for all its users, and the same in all lanes if uniformity says so. It is, once
//! nothing that it depends on is undefined.

use cranelift_entity::EntitySet;

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Body, Op, Value};
use crate::opt::Context;

pub fn run(_: &mut Context, body: &mut Body) -> Result<Changed> {
    let mut worklist: Vec<Value> = body.insts().filter(|&inst| matches!(body.op(inst), Op::Freeze)).collect();
    let mut seen = EntitySet::new();
    let mut changed = Changed::Nothing;
    while let Some(inst) = worklist.pop() {
        for index in 0..body.operands(inst).len() {
            let operand = body.operand(inst, index);
            if body.is_constant(operand) {
                let defined = defined(body, operand);
                if defined != operand {
                    body.operands_mut(inst)[index] = defined;
                    changed = Changed::Instructions;
                }
            } else if passes_on_operands(body.op(operand)) && seen.insert(operand) {
                worklist.push(operand);
            }
        }
    }
    Ok(changed)
}

/// What memory or a callee gives is real bits, whatever went in.
fn passes_on_operands(op: Op) -> bool {
    !matches!(op, Op::Arg(_) | Op::Load(_) | Op::Call(..) | Op::CallIndirect(_) | Op::AtomicRmw(..) | Op::CmpXchg(_))
}

/// A constant with zeros for its undefined parts.
fn defined(body: &mut Body, constant: Value) -> Value {
    let ty = body.ty(constant);
    match body.op(constant) {
        Op::Undef | Op::Poison => body.const_zero(ty),
        Op::Composite => {
            let mut members = body.operands(constant).to_vec();
            for member in &mut members {
                *member = defined(body, *member);
            }
            body.constant(Op::Composite, ty, &members)
        }
        _ => constant,
    }
}
