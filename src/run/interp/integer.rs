//! Integer and pointer operations on scalars, computed on unbounded numbers and then wrapped or saturated.

use super::value::{Datum, TypedDatum, power_of_two};
use super::{Interpreted, amdgcn_integer};
use crate::ir::{IntPredicate, Intrinsic, Op, Sign, Type};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

pub fn compare(predicate: IntPredicate, x: &Datum, y: &Datum, width: u32) -> bool {
    use IntPredicate::*;
    let sign = predicate.sign();
    let order = x.number(width, sign).cmp(&y.number(width, sign));
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    }
}

/// How an operation reads its operands.
fn sign_of(op: Op) -> Sign {
    use Intrinsic::*;
    match op {
        Op::SDiv | Op::SRem | Op::AShr | Op::SExt => Sign::Signed,
        Op::Intrinsic(Abs | SMin | SMax | SCmp | SAddSat | SSubSat | SShlSat | SMulFix | SMulFixSat) => Sign::Signed,
        Op::Intrinsic(SAddWithOverflow | SSubWithOverflow | SMulWithOverflow) => Sign::Signed,
        _ => Sign::Unsigned,
    }
}

/// A shift by more than the width gives poison, so the amount may be cut down to the width.
fn shift_amount(amount: TypedDatum, width: u32) -> u32 {
    amount.datum.bits().to_u32().map_or(width, |amount| amount.min(width))
}

/// An operation whose first operand is an integer or a pointer, and whose result has the type `ty`. Gives `None` for
/// one that is not known.
pub fn operate(op: Op, ty: Type, args: &[TypedDatum]) -> Interpreted<Option<Datum>> {
    let width = args[0].ty.bits();
    let x = || args[0].number(sign_of(op));
    let y = || args[1].number(sign_of(op));
    let exact = match op {
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem if !args[1].datum.is_true() => {
            return Err("a division by zero".into());
        }
        Op::Add => x() + y(),
        Op::Sub => x() - y(),
        Op::Mul => x() * y(),
        Op::UDiv | Op::SDiv => x() / y(),
        Op::URem | Op::SRem => x() % y(),
        Op::Shl => x() << shift_amount(args[1], width),
        Op::LShr | Op::AShr => x() >> shift_amount(args[1], width),
        Op::And => x() & y(),
        Op::Or => x() | y(),
        Op::Xor => x() ^ y(),
        Op::Trunc | Op::ZExt | Op::SExt | Op::PtrToInt | Op::IntToPtr => x(),
        Op::ICmp(predicate) => compare(predicate, args[0].datum, args[1].datum, width).into(),
        Op::Intrinsic(intrinsic) => {
            return Ok(generic_intrinsic(intrinsic, ty, args).or_else(|| amdgcn_integer::operate(intrinsic, ty, args)));
        }
        _ => return Ok(None),
    };
    Ok(Some(Datum::wrapped(exact, ty.bits())))
}

fn generic_intrinsic(intrinsic: Intrinsic, ty: Type, args: &[TypedDatum]) -> Option<Datum> {
    use Intrinsic::*;
    let sign = sign_of(Op::Intrinsic(intrinsic));
    let width = args[0].ty.bits();
    let bits = args[0].datum.bits();
    let x = || args[0].number(sign);
    let y = || args[1].number(sign);
    let rotation = || (args[2].datum.bits() % width).to_u32().expect("it is below the width");
    let joined = || BigInt::from(bits << width | args[1].datum.bits());
    let exact = match intrinsic {
        Abs => x().abs(),
        SMin | UMin => x().min(y()),
        SMax | UMax => x().max(y()),
        SCmp | UCmp => (x() - y()).signum(),
        // The mask covers only the offset of a buffer pointer.
        PtrMask => x() & (y() | BigInt::from(-1) << args[1].ty.bits()),
        Ctpop => bits.count_ones().into(),
        Ctlz => (u64::from(width) - bits.bits()).into(),
        Cttz => bits.trailing_zeros().unwrap_or(width.into()).into(),
        Bswap => reversed(bits, width, 8),
        BitReverse => reversed(bits, width, 1),
        Clmul => (0..width).filter(|&bit| bits.bit(bit.into())).fold(BigInt::ZERO, |product, bit| product ^ y() << bit),
        Fshl => joined() >> (width - rotation()),
        Fshr => joined() >> rotation(),
        SAddSat | UAddSat => x() + y(),
        SSubSat | USubSat => x() - y(),
        SShlSat | UShlSat => x() << shift_amount(args[1], width),
        SMulFix | UMulFix | SMulFixSat | UMulFixSat => (x() * y()) >> shift_amount(args[2], width),
        _ => return None,
    };
    let saturates =
        matches!(intrinsic, SAddSat | UAddSat | SSubSat | USubSat | SShlSat | UShlSat | SMulFixSat | UMulFixSat);
    Some(if saturates { Datum::saturated(exact, width, sign) } else { Datum::wrapped(exact, ty.bits()) })
}

/// The value with its groups of `group` bits in the opposite order.
fn reversed(bits: &BigUint, width: u32, group: u32) -> BigInt {
    let mask = power_of_two(group) - 1u8;
    let mut result = BigUint::ZERO;
    for index in 0..width / group {
        result = result << group | bits >> (index * group) & &mask;
    }
    result.into()
}

/// The result of a `*.with.overflow` intrinsic.
pub struct CheckedResult {
    pub wrapped: Datum,
    pub overflows: bool,
}

pub fn with_overflow(intrinsic: Intrinsic, x: TypedDatum, y: TypedDatum) -> CheckedResult {
    use Intrinsic::*;
    let sign = sign_of(Op::Intrinsic(intrinsic));
    let width = x.ty.bits();
    let exact = match intrinsic {
        SAddWithOverflow | UAddWithOverflow => x.number(sign) + y.number(sign),
        SSubWithOverflow | USubWithOverflow => x.number(sign) - y.number(sign),
        _ => x.number(sign) * y.number(sign),
    };
    let wrapped = Datum::wrapped(exact.clone(), width);
    let overflows = wrapped.number(width, sign) != exact;
    CheckedResult { wrapped, overflows }
}
