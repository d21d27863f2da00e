//! Float operations, computed in the host's doubles and rounded once to the result's type. For a sum, a product, a
//! quotient or a root of a narrower type, the double's own rounding cannot change that result.

use super::value::Datum;
use crate::ir::{Intrinsic, Op, Type};
use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, ToPrimitive};
use std::cmp::Ordering;
use std::f64::consts::TAU;

/// What the IR leaves to the target.
#[derive(Clone, Copy, Default)]
pub struct FloatRules {
    /// Whether denormals read and are written as zero.
    pub flushes_f32: bool,
    pub flushes_f64_f16: bool,
    /// Whether `fmuladd` rounds once, for each of [`FloatRules::TYPES`].
    pub fuses: [bool; 3],
}

impl FloatRules {
    pub const TYPES: [Type; 3] = [Type::Half, Type::Float, Type::Double];
}

#[derive(Clone, Copy)]
pub struct Format {
    width: u32,
    /// The stored bits of the significand.
    fraction: u32,
    flushes: bool,
}

/// `x * 2^exponent`, rounded once.
fn scale(x: f64, exponent: i64) -> f64 {
    let step = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    if x == 0.0 || !x.is_finite() || (-1022..=1023).contains(&exponent) {
        return x * step(exponent.clamp(-1022, 1023));
    }
    let (significand, own) = frexp(x);
    let total = (own + exponent.clamp(-4000, 4000)).clamp(-2000, 2000);
    significand * step(total / 2) * step(total - total / 2)
}

pub fn frexp(x: f64) -> (f64, i64) {
    if x == 0.0 || !x.is_finite() {
        return (x, 0);
    }
    let (normal, offset) = if x.is_normal() { (x, 0) } else { (x * 2f64.powi(64), 64) };
    let bits = normal.to_bits();
    (f64::from_bits(bits & !(0x7ff << 52) | 1022 << 52), (bits >> 52 & 0x7ff) as i64 - 1022 - offset)
}

impl Format {
    pub fn of(ty: Type, rules: FloatRules) -> Format {
        let (fraction, flushes) = match ty {
            Type::Half => (10, rules.flushes_f64_f16),
            Type::BFloat => (7, rules.flushes_f32),
            Type::Float => (23, rules.flushes_f32),
            _ => (52, rules.flushes_f64_f16),
        };
        Format { width: ty.bits(), fraction, flushes }
    }

    pub fn sign(self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction)
    }

    /// The exponent of the least denormal.
    fn least_exponent(self) -> i64 {
        2 - (1 << (self.width - self.fraction - 2)) - i64::from(self.fraction)
    }

    pub fn decode(self, datum: &Datum) -> f64 {
        let (bits, unit) = (datum.word() & !self.sign(), 1 << self.fraction);
        let size = match (bits.cmp(&self.infinity()), (bits / unit) as i64) {
            (Ordering::Greater, _) => f64::NAN,
            (Ordering::Equal, _) => f64::INFINITY,
            (_, 0) if self.flushes => 0.0,
            (_, 0) => scale(bits as f64, self.least_exponent()),
            (_, field) => scale((unit + bits % unit) as f64, self.least_exponent() + field - 1),
        };
        if datum.word() == bits { size } else { -size }
    }

    /// How many steps from one value to the next lie between two floats. Two NaNs are equal, and a NaN is far from any
    /// number. The zeros are one step apart.
    pub fn distance(self, x: u64, y: u64) -> u64 {
        let rank = |bits: u64| match bits & !self.sign() {
            size if size > self.infinity() => None,
            size => Some(if size == bits { self.sign() + size } else { self.sign() - 1 - size }),
        };
        match (rank(x), rank(y)) {
            (Some(x), Some(y)) => x.abs_diff(y),
            (x, y) => {
                if x == y {
                    0
                } else {
                    u64::MAX
                }
            }
        }
    }

    /// The nearest value, or the even one of two.
    pub fn encode(self, x: f64) -> Datum {
        let bits = if x.is_nan() {
            return Datum::from(self.infinity() | 1 << (self.fraction - 1));
        } else if x.is_infinite() {
            self.infinity()
        } else if x == 0.0 {
            0
        } else {
            let ulp = (frexp(x).1 - 1 - i64::from(self.fraction)).max(self.least_exponent());
            let units = scale(x.abs(), -ulp).round_ties_even() as u64;
            ((((ulp - self.least_exponent()) as u64) << self.fraction) + units).min(self.infinity())
        };
        let bits = if self.flushes && bits >> self.fraction == 0 { 0 } else { bits };
        Datum::from(if x.is_sign_negative() { bits | self.sign() } else { bits })
    }

    pub fn encode_integer(self, number: &BigInt) -> Datum {
        // Rounding to odd first loses nothing that the one real rounding needs.
        let kept = if self.width == 64 { 64 } else { 53 };
        let lost = number.bits().saturating_sub(kept);
        let head: BigUint = number.magnitude() >> lost;
        let is_inexact = number.trailing_zeros().is_some_and(|zeros| zeros < lost);
        let size = scale((head.to_u64().expect("64 bits are kept") | u64::from(is_inexact)) as f64, lost as i64);
        self.encode(if *number < BigInt::ZERO { -size } else { size })
    }

    /// Truncates, and saturates to the type. NaN gives zero.
    pub fn to_integer(self, datum: &Datum, width: u32, signed: bool) -> Datum {
        let x = self.decode(datum);
        let beyond = || if x.is_nan() { BigInt::ZERO } else { BigInt::from(x.signum() as i8) << width };
        super::integer::saturated(BigInt::from_f64(x.trunc()).unwrap_or_else(beyond), width, signed)
    }

    /// The bit that stands for the value's class in the mask of `is.fpclass`.
    fn class(self, datum: &Datum) -> u64 {
        let size = datum.word() & !self.sign();
        let from_zero = match size.cmp(&self.infinity()) {
            Ordering::Greater => return 1 << (size >> (self.fraction - 1) & 1),
            Ordering::Equal => 3,
            Ordering::Less => u64::from(size != 0) + u64::from(size >> self.fraction != 0),
        };
        1 << if size == datum.word() { 6 + from_zero } else { 5 - from_zero }
    }

    /// For a narrower type the product is exact, and the sum is rounded to odd.
    fn fma(self, x: f64, y: f64, addend: f64) -> f64 {
        let (product, sum) = (x * y, x.mul_add(y, addend));
        let taken = sum - product;
        let error = (product - (sum - taken)) + (addend - taken);
        if self.width == 64 || !sum.is_finite() || error == 0.0 || sum.to_bits() & 1 == 1 {
            sum
        } else if error > 0.0 {
            sum.next_up()
        } else {
            sum.next_down()
        }
    }
}

/// The lesser or the greater, with -0 below +0. A NaN wins or loses.
fn extremum(x: f64, y: f64, wanted: Ordering, nan_wins: bool) -> f64 {
    let takes_x = if x.is_nan() || y.is_nan() { x.is_nan() == nan_wins } else { x.total_cmp(&y) == wanted };
    if takes_x { x } else { y }
}

/// An operation on scalars whose first is a float of type `from`, and whose result has the type `to`.
pub fn operate(op: Op, from: Type, to: Type, args: &[(Type, &Datum)], rules: FloatRules) -> Option<Datum> {
    use Intrinsic::*;
    let format = Format::of(from, rules);
    let first = args[0].1;
    let x = format.decode(first);
    let (y, z) = (|| format.decode(args[1].1), || format.decode(args[2].1));
    let count = || args[1].1.number(args[1].0.bits(), true).clamp(i32::MIN.into(), i32::MAX.into()).to_i32();
    let whole = |x: f64| format.to_integer(&format.encode(x), to.bits(), true);
    let result = match op {
        Op::FAdd => x + y(),
        Op::FSub => x - y(),
        Op::FMul => x * y(),
        Op::FDiv => x / y(),
        Op::FRem => x % y(),
        Op::FpExt | Op::FpTrunc => x,
        Op::FNeg => return Some((first.word() ^ format.sign()).into()),
        Op::FpToSi | Op::Intrinsic(FpToSiSat) => return Some(format.to_integer(first, to.bits(), true)),
        Op::FpToUi | Op::Intrinsic(FpToUiSat) => return Some(format.to_integer(first, to.bits(), false)),
        Op::FCmp(predicate) => {
            let outcome = x.partial_cmp(&y()).map_or(8, |order| [4, 1, 2][(order as i8 + 1) as usize]);
            return Some((predicate as u8 & outcome != 0).into());
        }
        Op::Intrinsic(intrinsic) => match intrinsic {
            Fabs => return Some((first.word() & !format.sign()).into()),
            CopySign => return Some((first.word() & !format.sign() | args[1].1.word() & format.sign()).into()),
            IsFpClass | Class => return Some((format.class(first) & args[1].1.word() != 0).into()),
            LRint => return Some(whole(x.round_ties_even())),
            LRound => return Some(whole(x.round())),
            FrexpExp => return Some(Datum::wrapped(frexp(x).1.into(), to.bits())),
            FrexpMant => frexp(x).0,
            Canonicalize => x,
            FMulAdd if !FloatRules::TYPES.into_iter().zip(rules.fuses).any(|rule| rule == (from, true)) => {
                format.decode(&format.encode(x * y())) + z()
            }
            Fma | FMulAdd => format.fma(x, y(), z()),
            FmadFtz => {
                let flushed = Format { flushes: true, ..format };
                let [x, y, z] = [0, 1, 2].map(|index| flushed.decode(args[index].1));
                return Some(flushed.encode(flushed.decode(&flushed.encode(x * y)) + z));
            }
            FMulLegacy if x == 0.0 || y() == 0.0 => 0.0,
            FMulLegacy => x * y(),
            MinNum | MinimumNum | Minimum => extremum(x, y(), Ordering::Less, intrinsic == Minimum),
            MaxNum | MaximumNum | Maximum => extremum(x, y(), Ordering::Greater, intrinsic == Maximum),
            FMed3 if x.is_nan() || y().is_nan() || z().is_nan() => x.min(y()).min(z()),
            FMed3 => x.min(y()).max(x.max(y()).min(z())),
            Floor => x.floor(),
            Ceil => x.ceil(),
            Trunc => x.trunc(),
            Rint => x.round_ties_even(),
            Round => x.round(),
            Fract if x.is_finite() => (x - x.floor()).min(1.0 - 0.5f64.powi(format.fraction as i32 + 1)),
            Fract => f64::NAN,
            Ldexp => scale(x, count()?.into()),
            Sqrt | HwSqrt => x.sqrt(),
            Rcp => 1.0 / x,
            Rsq => 1.0 / x.sqrt(),
            FDivFast => x / y(),
            Sin => x.sin(),
            Cos => x.cos(),
            Tan => x.tan(),
            HwSin => (x.fract() * TAU).sin(),
            HwCos => (x.fract() * TAU).cos(),
            Exp => x.exp(),
            Exp2 | HwExp2 => x.exp2(),
            Exp10 => 10f64.powf(x),
            Log => x.ln(),
            Log2 | HwLog => x.log2(),
            Log10 => x.log10(),
            Pow => x.powf(y()),
            Powi => x.powf(count()?.into()),
            _ => return None,
        },
        _ => return None,
    };
    Some(Format::of(to, rules).encode(result))
}
