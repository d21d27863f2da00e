//! Deletes the intrinsics that only inform the optimiser, and answers those that ask what it knows.

use crate::ir::{Body, Intrinsic, Op, Replacements};

pub fn run(body: &mut Body) -> bool {
    use Intrinsic::{Assume, IsConstant, LifetimeEnd, LifetimeStart, ObjectSize};
    let is_hint = |op| matches!(op, Op::Intrinsic(Assume | LifetimeStart | LifetimeEnd | IsConstant | ObjectSize));
    let hints: Vec<_> = body.insts().filter(|&inst| is_hint(body.op(inst))).collect();
    let mut replacements = Replacements::default();
    for &hint in &hints {
        let answer = match body.op(hint) {
            Op::Intrinsic(IsConstant) => body.const_bool(body.is_constant(body.operand(hint, 0))),
            // "Unknown" is 0 as a least size, and all ones as a greatest.
            Op::Intrinsic(ObjectSize) => {
                body.const_int(body.ty(hint), -i128::from(body.int(body.operand(hint, 1)) == Some(0)))
            }
            _ => body.const_bool(false),
        };
        replacements.insert(hint, answer);
    }
    body.replace_all(&mut replacements);
    !hints.is_empty()
}
