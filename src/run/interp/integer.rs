//! Integer and pointer operations, computed on unbounded numbers and then wrapped or saturated.

use super::Fault;
use super::value::{Datum, power};
use crate::ir::{IntPredicate, Intrinsic, Op, Type};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

pub fn saturated(number: BigInt, width: u32, signed: bool) -> Datum {
    let size = BigInt::from(power(width - u32::from(signed)));
    let least = if signed { -&size } else { BigInt::ZERO };
    Datum::wrapped(number.clamp(least, size - 1), width)
}

pub fn compare(predicate: IntPredicate, x: &Datum, y: &Datum, width: u32) -> bool {
    use IntPredicate::*;
    let order = x.number(width, predicate.is_signed()).cmp(&y.number(width, predicate.is_signed()));
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    }
}

/// Whether an operation reads its operands as signed.
pub fn is_signed(op: Op) -> bool {
    use Intrinsic::*;
    matches!(op, Op::SDiv | Op::SRem | Op::AShr | Op::SExt)
        || matches!(
            op,
            Op::Intrinsic(Abs | SMin | SMax | SCmp | SAddSat | SSubSat | SShlSat | SMulFix | SMulFixSat | Sffbh)
        )
        || matches!(
            op,
            Op::Intrinsic(SAddWithOverflow | SSubWithOverflow | SMulWithOverflow | MulI24 | MulHiI24 | Sbfe)
        )
}

/// An operation on scalars whose first is an integer or a pointer, and whose result has the type `to`.
pub fn operate(op: Op, to: Type, args: &[(Type, &Datum)]) -> Result<Option<Datum>, Fault> {
    use Intrinsic::*;
    let (signed, width, first) = (is_signed(op), args[0].0.bits(), args[0].1.bits());
    let number = |index: usize| args[index].1.number(args[index].0.bits(), signed);
    let (x, y) = (number(0), || number(1));
    // A larger amount gives poison.
    let amount = |index: usize| args[index].1.bits().to_u32().map_or(width, |amount| amount.min(width));
    let rotation = || (args[2].1.bits() % width).to_u32().expect("it is below the width");
    let joined = || BigInt::from(first << width | args[1].1.bits());
    let low_24 = |index: usize| Datum::from(args[index].1.word() & 0xff_ffff).number(24, signed);
    let clamped = |exact| Ok(Some(saturated(exact, width, signed)));
    let exact = match op {
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem if y().is_zero() => return Err("a division by zero".into()),
        Op::Add => x + y(),
        Op::Sub => x - y(),
        Op::Mul => x * y(),
        Op::UDiv | Op::SDiv => x / y(),
        Op::URem | Op::SRem => x % y(),
        Op::Shl => x << amount(1),
        Op::LShr | Op::AShr => x >> amount(1),
        Op::And => x & y(),
        Op::Or => x | y(),
        Op::Xor => x ^ y(),
        Op::Trunc | Op::ZExt | Op::SExt | Op::PtrToInt | Op::IntToPtr => x,
        Op::ICmp(predicate) => compare(predicate, args[0].1, args[1].1, width).into(),
        Op::Intrinsic(intrinsic) => match intrinsic {
            Abs => x.abs(),
            SMin | UMin => x.min(y()),
            SMax | UMax => x.max(y()),
            SCmp | UCmp => (x - y()).signum(),
            PtrMask => x & y(),
            Ctpop => first.count_ones().into(),
            Ctlz => (u64::from(width) - first.bits()).into(),
            Cttz => first.trailing_zeros().unwrap_or(width.into()).into(),
            Bswap => reversed(first, width, 8),
            BitReverse => reversed(first, width, 1),
            Fshl => joined() >> (width - rotation()),
            Fshr => joined() >> rotation(),
            SAddSat | UAddSat => return clamped(x + y()),
            SSubSat | USubSat => return clamped(x - y()),
            SShlSat | UShlSat => return clamped(x << amount(1)),
            SMulFix | UMulFix => (x * y()) >> amount(2),
            SMulFixSat | UMulFixSat => return clamped((x * y()) >> amount(2)),
            MulU24 | MulI24 => low_24(0) * low_24(1),
            MulHiU24 | MulHiI24 => (low_24(0) * low_24(1)) >> 32,
            AlignByte => joined() >> (args[2].1.word() % 4 * 8),
            Ubfe | Sbfe => match [1, 2].map(|index| args[index].1.word() as u32 % width) {
                [_, 0] => BigInt::ZERO,
                [offset, bits] => Datum::wrapped(x >> offset, bits).number(bits, signed),
            },
            Sffbh => match if x.is_negative() { !x } else { x }.bits() {
                0 => (-1).into(),
                bits => (u64::from(width) - bits).into(),
            },
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(Datum::wrapped(exact, to.bits())))
}

/// The value with its groups of `group` bits in the opposite order.
fn reversed(bits: &BigUint, width: u32, group: u32) -> BigInt {
    let mask = power(group) - 1u8;
    (0..width / group).fold(BigUint::ZERO, |high, index| high << group | bits >> (index * group) & &mask).into()
}

/// The wrapped result of a `*.with.overflow` intrinsic, and whether it differs from the true one.
pub fn with_overflow(intrinsic: Intrinsic, x: &Datum, y: &Datum, width: u32) -> (Datum, bool) {
    use Intrinsic::*;
    let signed = is_signed(Op::Intrinsic(intrinsic));
    let (x, y) = (x.number(width, signed), y.number(width, signed));
    let exact = match intrinsic {
        SAddWithOverflow | UAddWithOverflow => x + y,
        SSubWithOverflow | USubWithOverflow => x - y,
        _ => x * y,
    };
    let wrapped = Datum::wrapped(exact.clone(), width);
    let overflows = wrapped.number(width, signed) != exact;
    (wrapped, overflows)
}
