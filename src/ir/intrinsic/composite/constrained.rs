//! Constrained float operations, which must run in the rounding mode that holds where they stand.
//!
//! ```text
//! constrained.fadd(x, y, …)  =>  fence(fadd(fence(x), fence(y)))
//! ```
//!
//! The fences keep their order with each change of the mode, and hide their values. So the operation between them is
//! neither moved, folded, merged with an equal one, nor fused with a neighbour.

use super::{Request, plain_operation};
use crate::ir::{Builder, FloatPredicate, Intrinsic, Op, Type, Value};

pub fn operation_named(name: &str) -> Option<Op> {
    let op = match name {
        // The predicate is filled in for each call.
        "fcmp" | "fcmps" => Op::FCmp(FloatPredicate::Oeq),
        "trunc" => Op::Intrinsic(Intrinsic::Trunc),
        _ => plain_operation(name)?,
    };
    op.effects().is_empty().then_some(op)
}

/// Only some operations follow the mode. The sequences for the others are right when rounding to nearest.
pub fn rounds_as_asked(op: Op, request: Request) -> bool {
    use Intrinsic::{FMulAdd, Fma, Ldexp};
    let follows_mode = matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FpTrunc | Op::SiToFp | Op::UiToFp)
        || matches!(op, Op::Intrinsic(Fma | FMulAdd | Ldexp));
    let may_be_directed = request.text.starts_with("round.") && request.text != "round.tonearest";
    !may_be_directed || follows_mode && request.ty.scalar() != Type::BFloat
}

pub fn expand(b: &mut Builder, op: Op, request: Request) -> Option<Value> {
    let op = if let Op::FCmp(_) = op { Op::FCmp(FloatPredicate::from_name(request.text)?) } else { op };
    let operands: Vec<Value> = request.args.iter().map(|&arg| b.call(Intrinsic::ArithmeticFence, &[arg])).collect();
    let result = b.inst(op, request.ty, &operands);
    Some(b.call(Intrinsic::ArithmeticFence, &[result]))
}
