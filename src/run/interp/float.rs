//! Float operations on scalars, computed in the host's doubles and rounded once to the result's type.
//!
//! A double has more than twice the bits of each narrower type. So for a sum, a product, a quotient or a root, its own
//! rounding cannot change the result (Figueroa, "When is double rounding innocuous?", 1995).

use super::amdgcn_float;
use super::float_format::{FloatFormat, frexp, ldexp, to_integer};
use super::value::{Datum, TypedDatum};
use crate::ir::{FloatPredicate, Intrinsic, Op, Sign, Type};
use crate::target::{Contract, FunctionTarget, MultiplyAdd};
use num_traits::ToPrimitive;
use std::cmp::Ordering;

/// An operation whose first operand is a float, and whose result has the type `ty`. Gives `None` for one that is not
/// known.
pub fn operate(op: Op, ty: Type, args: &[TypedDatum], target: &FunctionTarget) -> Option<Datum> {
    let format = FloatFormat::new(args[0].ty, target);
    let x = format.decode(args[0].word());
    let y = || format.decode(args[1].word());
    let result = match op {
        Op::FAdd => x + y(),
        Op::FSub => x - y(),
        Op::FMul => x * y(),
        Op::FDiv => x / y(),
        Op::FRem => x % y(),
        Op::FpExt | Op::FpTrunc => x,
        Op::FNeg => return Some((args[0].word() ^ format.sign_bit()).into()),
        Op::FpToSi => return Some(to_integer(x, ty.bits(), Sign::Signed)),
        Op::FpToUi => return Some(to_integer(x, ty.bits(), Sign::Unsigned)),
        Op::FCmp(predicate) => return Some(compare(predicate, x, y()).into()),
        Op::Intrinsic(intrinsic) => {
            return exact_intrinsic(intrinsic, ty, args, target)
                .or_else(|| Some(format.encode(rounded_intrinsic(intrinsic, format, args)?).into()))
                .or_else(|| amdgcn_float::operate(intrinsic, args, target));
        }
        _ => return None,
    };
    Some(FloatFormat::new(ty, target).encode(result).into())
}

fn compare(predicate: FloatPredicate, x: f64, y: f64) -> bool {
    // A predicate's number is the union of those for the single outcomes.
    let outcome = match x.partial_cmp(&y) {
        Some(Ordering::Equal) => FloatPredicate::Oeq,
        Some(Ordering::Greater) => FloatPredicate::Ogt,
        Some(Ordering::Less) => FloatPredicate::Olt,
        None => FloatPredicate::Uno,
    };
    predicate as u8 & outcome as u8 != 0
}

/// The intrinsics whose result is not found by rounding a double.
fn exact_intrinsic(intrinsic: Intrinsic, ty: Type, args: &[TypedDatum], target: &FunctionTarget) -> Option<Datum> {
    use Intrinsic::*;
    let format = FloatFormat::new(args[0].ty, target);
    let bits = args[0].word();
    let operand = |index: usize| format.decode(args[index].word());
    Some(match intrinsic {
        Fabs => (bits & !format.sign_bit()).into(),
        CopySign => (bits & !format.sign_bit() | args[1].word() & format.sign_bit()).into(),
        IsFpClass | Class => (format.class(bits) & args[1].word() != 0).into(),
        FpToSiSat => to_integer(operand(0), ty.bits(), Sign::Signed),
        FpToUiSat => to_integer(operand(0), ty.bits(), Sign::Unsigned),
        LRint => to_integer(operand(0).round_ties_even(), ty.bits(), Sign::Signed),
        LRound => to_integer(operand(0).round(), ty.bits(), Sign::Signed),
        FrexpExp => Datum::wrapped(frexp(operand(0)).exponent.into(), ty.bits()),
        FMulAdd if !fuses_multiply_add(ty, target) => {
            format.encode(format.round(operand(0) * operand(1)) + operand(2)).into()
        }
        Fma | FMulAdd => format.fused_multiply_add([0, 1, 2].map(operand), 0).into(),
        _ => return None,
    })
}

/// Whether `fmuladd` rounds once. The IR leaves that to the target.
pub fn fuses_multiply_add(ty: Type, target: &FunctionTarget) -> bool {
    let may_fuse = target.contract != Contract::Off;
    may_fuse && ty != Type::BFloat && target.fast_multiply_add(ty.bits()) == Some(MultiplyAdd::Fused)
}

/// The generic intrinsics that give a float of their first operand's format, before it is rounded.
fn rounded_intrinsic(intrinsic: Intrinsic, format: FloatFormat, args: &[TypedDatum]) -> Option<f64> {
    use Intrinsic::*;
    let x = format.decode(args[0].word());
    let y = || format.decode(args[1].word());
    let count = || args[1].number(Sign::Signed).clamp(i32::MIN.into(), i32::MAX.into()).to_i32();
    Some(match intrinsic {
        Canonicalize => x,
        Minimum | Maximum if x.is_nan() || y().is_nan() => f64::NAN,
        MinNum | MinimumNum | Minimum => lesser(x, y()),
        MaxNum | MaximumNum | Maximum => greater(x, y()),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Trunc => x.trunc(),
        Rint => x.round_ties_even(),
        Round => x.round(),
        FrexpMant => frexp(x).fraction,
        Ldexp => ldexp(x, count()?.into()),
        Sqrt => x.sqrt(),
        Sin => x.sin(),
        Cos => x.cos(),
        Tan => x.tan(),
        Exp => x.exp(),
        Exp2 => x.exp2(),
        Exp10 => 10f64.powf(x),
        Log => x.ln(),
        Log2 => x.log2(),
        Log10 => x.log10(),
        Pow => x.powf(y()),
        Powi => x.powf(count()?.into()),
        _ => return None,
    })
}

/// A NaN loses to a number, and -0 is below +0.
pub fn lesser(x: f64, y: f64) -> f64 {
    if y.is_nan() || !x.is_nan() && x.total_cmp(&y).is_lt() { x } else { y }
}

pub fn greater(x: f64, y: f64) -> f64 {
    -lesser(-x, -y)
}
