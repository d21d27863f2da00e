//! Evaluates IR operations whose operands are constants, lane by lane.

use std::cmp::Ordering;

use rustc_apfloat::Round;
use smallvec::SmallVec;

use super::{Float, Format, Int};
use crate::ir::{Body, FloatPredicate, IntPredicate, Intrinsic, Op, Type, Value};
use crate::target::{Denormals, FloatMode};

#[derive(Clone, Copy)]
enum Number {
    Int(Int),
    Float(Float),
}

impl Format {
    /// The format of a float type's elements.
    pub fn of(ty: Type) -> Option<Format> {
        match ty.scalar() {
            Type::Half => Some(Format::Half),
            Type::BFloat => Some(Format::BFloat),
            Type::Float => Some(Format::Single),
            Type::Double => Some(Format::Double),
            _ => None,
        }
    }
}

impl Number {
    fn new(bits: u128, ty: Type) -> Option<Number> {
        match ty {
            Type::Int(width) => (width <= Int::MAX_WIDTH).then(|| Number::Int(Int::new(bits, width))),
            _ => Some(Number::Float(Float::new(bits as u64, Format::of(ty)?))),
        }
    }

    fn bits(self) -> u128 {
        match self {
            Number::Int(int) => int.unsigned(),
            Number::Float(float) => float.bits.into(),
        }
    }

    /// Whether the hardware might take this number for zero.
    fn may_flush(self, mode: FloatMode) -> bool {
        let Number::Float(float) = self else { return false };
        let denormals = if matches!(float.format, Format::Single | Format::BFloat) { mode.f32 } else { mode.f64_f16 };
        denormals != Denormals::Keep && float.is_denormal()
    }
}

/// The constant of type `ty` that an operation gives. `None` if an operand is not made of numbers, the result is
/// undefined, or it depends on the flushing of denormals.
pub fn evaluate(body: &mut Body, mode: FloatMode, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    if operands.is_empty() || ty.is_aggregate() || body.ty(operands[0]).lanes() != ty.lanes() {
        return None;
    }
    let mut lanes = SmallVec::<[Value; 4]>::new();
    for lane in 0..ty.lanes() as usize {
        let numbers: SmallVec<[Number; 3]> =
            operands.iter().map(|&operand| lane_of(body, operand, lane)).collect::<Option<_>>()?;
        let result = evaluate_scalar(op, ty.scalar(), &numbers)?;
        if op != Op::Bitcast && numbers.iter().chain([&result]).any(|number| number.may_flush(mode)) {
            return None;
        }
        lanes.push(body.const_bits(ty.scalar(), result.bits()));
    }
    Some(if ty.is_vector() { body.constant(Op::Composite, ty, &lanes) } else { lanes[0] })
}

/// The number in one lane of a constant. A scalar serves every lane.
fn lane_of(body: &Body, constant: Value, lane: usize) -> Option<Number> {
    let element = if body.op(constant) == Op::Composite { *body.operands(constant).get(lane)? } else { constant };
    Number::new(body.number(element)?, body.ty(element))
}

fn evaluate_scalar(op: Op, ty: Type, operands: &[Number]) -> Option<Number> {
    use Number::{Float as F, Int as I};
    let width = ty.bits();
    if !(1..=Int::MAX_WIDTH).contains(&width) {
        return None;
    }
    Some(match (op, operands) {
        (Op::Bitcast, &[x]) => Number::new(x.bits(), ty)?,
        (Op::Trunc | Op::ZExt, &[I(x)]) => I(x.zext(width)),
        (Op::SExt, &[I(x)]) => I(x.sext(width)),
        (Op::UiToFp, &[I(x)]) => F(Float::from_unsigned(x, Format::of(ty)?)),
        (Op::SiToFp, &[I(x)]) => F(Float::from_signed(x, Format::of(ty)?)),
        (Op::FpToUi, &[F(x)]) => I(x.to_unsigned(width)?),
        (Op::FpToSi, &[F(x)]) => I(x.to_signed(width)?),
        (Op::FpExt | Op::FpTrunc, &[F(x)]) => F(x.convert(Format::of(ty)?)),
        (Op::ICmp(predicate), &[I(x), I(y)]) => I(Int::new(compare_ints(predicate, x, y).into(), 1)),
        (Op::FCmp(predicate), &[F(x), F(y)]) => I(Int::new(compare_floats(predicate, x, y).into(), 1)),
        (Op::Select, &[condition, if_true, _]) if condition.bits() != 0 => if_true,
        (Op::Select, &[_, _, if_false]) => if_false,
        (Op::Intrinsic(Intrinsic::Fshl), &[I(x), I(y), I(amount)]) => I(x.fshl(y, amount)),
        (Op::Intrinsic(Intrinsic::Fshr), &[I(x), I(y), I(amount)]) => I(x.fshr(y, amount)),
        (Op::Intrinsic(Intrinsic::Fma), &[F(x), F(y), F(z)]) => F(x.fma(y, z)),
        (Op::Intrinsic(Intrinsic::Ctpop), &[I(x)]) => I(x.ctpop()),
        (Op::Intrinsic(Intrinsic::Bswap), &[I(x)]) => I(x.bswap()),
        (Op::Intrinsic(Intrinsic::BitReverse), &[I(x)]) => I(x.bitreverse()),
        (_, &[I(x), I(y)]) => I(int_binary(op, x, y)?),
        (_, &[F(x), F(y)]) => F(float_binary(op, x, y)?),
        (_, &[F(x)]) => F(float_unary(op, x)?),
        _ => return None,
    })
}

fn int_binary(op: Op, x: Int, y: Int) -> Option<Int> {
    Some(match op {
        Op::Add => x.add(y),
        Op::Sub => x.sub(y),
        Op::Mul => x.mul(y),
        Op::UDiv => x.udiv(y)?,
        Op::SDiv => x.sdiv(y)?,
        Op::URem => x.urem(y)?,
        Op::SRem => x.srem(y)?,
        Op::Shl => x.shl(y)?,
        Op::LShr => x.lshr(y)?,
        Op::AShr => x.ashr(y)?,
        Op::And => x.and(y),
        Op::Or => x.or(y),
        Op::Xor => x.xor(y),
        Op::Intrinsic(Intrinsic::UMin) => x.umin(y),
        Op::Intrinsic(Intrinsic::UMax) => x.umax(y),
        Op::Intrinsic(Intrinsic::SMin) => x.smin(y),
        Op::Intrinsic(Intrinsic::SMax) => x.smax(y),
        // The second operand of these only says whether an edge case is poison, which any result refines.
        Op::Intrinsic(Intrinsic::Abs) => x.abs(),
        Op::Intrinsic(Intrinsic::Ctlz) => x.ctlz(),
        Op::Intrinsic(Intrinsic::Cttz) => x.cttz(),
        _ => return None,
    })
}

fn float_binary(op: Op, x: Float, y: Float) -> Option<Float> {
    Some(match op {
        Op::FAdd => x.add(y),
        Op::FSub => x.sub(y),
        Op::FMul => x.mul(y),
        Op::FDiv => x.div(y),
        Op::FRem => x.rem(y),
        Op::Intrinsic(Intrinsic::CopySign) => x.copysign(y),
        Op::Intrinsic(Intrinsic::MinNum) => x.minnum(y),
        Op::Intrinsic(Intrinsic::MaxNum) => x.maxnum(y),
        _ => return None,
    })
}

fn float_unary(op: Op, x: Float) -> Option<Float> {
    Some(match op {
        Op::FNeg => x.neg(),
        Op::Intrinsic(Intrinsic::Fabs) => x.abs(),
        Op::Intrinsic(Intrinsic::Floor) => x.round_to_integer(Round::TowardNegative),
        Op::Intrinsic(Intrinsic::Ceil) => x.round_to_integer(Round::TowardPositive),
        Op::Intrinsic(Intrinsic::Trunc) => x.round_to_integer(Round::TowardZero),
        Op::Intrinsic(Intrinsic::Rint) => x.round_to_integer(Round::NearestTiesToEven),
        Op::Intrinsic(Intrinsic::Round) => x.round_to_integer(Round::NearestTiesToAway),
        _ => return None,
    })
}

/// Whether a predicate holds of two integers that stand in this order.
pub fn holds(predicate: IntPredicate, order: Ordering) -> bool {
    use IntPredicate::*;
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    }
}

pub fn compare_ints(predicate: IntPredicate, x: Int, y: Int) -> bool {
    let order = if predicate.is_signed() { x.signed().cmp(&y.signed()) } else { x.unsigned().cmp(&y.unsigned()) };
    holds(predicate, order)
}

fn compare_floats(predicate: FloatPredicate, x: Float, y: Float) -> bool {
    let outcome = match x.compare(y) {
        Some(Ordering::Equal) => FloatPredicate::Oeq,
        Some(Ordering::Greater) => FloatPredicate::Ogt,
        Some(Ordering::Less) => FloatPredicate::Olt,
        None => FloatPredicate::Uno,
    };
    // A predicate's number is the set of the outcomes for which it holds.
    predicate as u8 & outcome as u8 != 0
}
