//! Rough sizes of instructions in machine instructions, for the passes that trade size against speed.

use crate::ir::{Body, Intrinsic, Op, Type, Value};

/// The registers that a value takes. An aggregate counts as a typical one.
pub fn dwords(ty: Type) -> u32 {
    if ty.is_aggregate() { 4 } else { ty.lanes() * ty.scalar_bits().div_ceil(32) }
}

/// An instruction costs nothing if it usually folds into its users, or only renames registers.
pub fn size(body: &Body, inst: Value) -> u32 {
    use Intrinsic::*;
    let ty = body.ty(inst);
    let operands = body.operands(inst);
    let constant_from = |first: usize| operands[first..].iter().all(|&operand| body.is_constant(operand));
    match body.op(inst) {
        Op::Phi | Op::Br | Op::Ret | Op::Unreachable | Op::Alloca(..) | Op::Freeze | Op::FNeg => 0,
        Op::Trunc
        | Op::Bitcast
        | Op::PtrToInt
        | Op::IntToPtr
        | Op::ShuffleVector
        | Op::ExtractValue
        | Op::InsertValue => 0,
        Op::Intrinsic(Assume | LifetimeStart | LifetimeEnd | Fabs) => 0,
        op @ Op::Intrinsic(_) if op.is_order_hint() => 0,
        Op::Intrinsic(_) if operands.is_empty() && ty != Type::Void => 0,
        Op::Gep(_) | Op::ExtractElement if constant_from(1) => 0,
        Op::InsertElement if constant_from(2) => 0,
        Op::ExtractElement | Op::InsertElement => 2 * dwords(body.ty(operands[0])),
        Op::Gep(_) => 1 + dwords(ty),
        Op::ZExt | Op::SExt => ty.lanes(),
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem if constant_from(1) => 4 * dwords(ty),
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem | Op::FRem => 25 * dwords(ty),
        Op::FDiv | Op::Intrinsic(Sqrt | Sin | Cos | Tan | Exp | Exp10 | Log | Log10 | Pow | Powi) => 10 * ty.lanes(),
        Op::Mul if ty.scalar_bits() > 32 => 3 * dwords(ty),
        Op::CondBr | Op::Switch => 3 * operands.len() as u32,
        Op::Call(..) | Op::CallIndirect(_) | Op::Intrinsic(Memcpy | Memmove | Memset) => 8 + operands.len() as u32,
        Op::Load(_) | Op::Store(_) | Op::Buffer(_) => 2,
        _ => dwords(ty).max(1),
    }
}

pub fn total_size(body: &Body, insts: impl IntoIterator<Item = Value>) -> u32 {
    insts.into_iter().fold(0, |sum, inst| sum.saturating_add(size(body, inst)))
}
