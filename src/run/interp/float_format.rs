//! The IR's float types, as conversions between their bits and the host's doubles, which hold each of them exactly.

use super::value::Datum;
use crate::ir::{Sign, Type};
use crate::run::float::Rounding;
use crate::target::{Denormals, FunctionTarget};
use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, Signed, ToPrimitive};

const DOUBLE_FRACTION_BITS: u32 = 52;
const DOUBLE_BIAS: i64 = 1023;

/// A double as `fraction * 2^exponent`. The fraction's size is in [0.5, 1), unless the double is zero or not finite.
pub struct Normalised {
    pub fraction: f64,
    pub exponent: i64,
}

pub fn frexp(x: f64) -> Normalised {
    const EXPONENT_FIELD: u64 = 0x7ff << DOUBLE_FRACTION_BITS;
    if x == 0.0 || !x.is_finite() {
        return Normalised { fraction: x, exponent: 0 };
    }
    if x.is_subnormal() {
        let scaled = frexp(x * power_of_two(64));
        return Normalised { exponent: scaled.exponent - 64, ..scaled };
    }
    let field = (x.to_bits() & EXPONENT_FIELD) >> DOUBLE_FRACTION_BITS;
    let fraction = f64::from_bits(x.to_bits() & !EXPONENT_FIELD | 0.5f64.to_bits());
    Normalised { fraction, exponent: field as i64 - DOUBLE_BIAS + 1 }
}

/// The exponent must be that of a normal double.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + DOUBLE_BIAS) as u64) << DOUBLE_FRACTION_BITS)
}

/// `x * 2^exponent`, rounded once.
pub fn ldexp(x: f64, exponent: i64) -> f64 {
    /// Scaling a fraction this far gives zero or infinity, and half as far leaves it normal.
    const SATURATING: i64 = 2000;
    if (1 - DOUBLE_BIAS..=DOUBLE_BIAS).contains(&exponent) {
        return x * power_of_two(exponent);
    }
    let parts = frexp(x);
    let total = parts.exponent.saturating_add(exponent).clamp(-SATURATING, SATURATING);
    parts.fraction * power_of_two(total / 2) * power_of_two(total - total / 2)
}

#[derive(Clone, Copy)]
pub struct FloatFormat {
    pub width: u32,
    /// The stored bits of the significand.
    pub fraction_bits: u32,
    /// Whether denormals are read and written as zero.
    flushes: bool,
    /// That of [`Self::encode_exact`]. The other ways to encode round to nearest.
    rounding: Rounding,
}

impl FloatFormat {
    /// The format of a float type, with denormals.
    pub fn ieee(ty: Type) -> FloatFormat {
        let fraction_bits = match ty {
            Type::Half => 10,
            Type::BFloat => 7,
            Type::Float => 23,
            _ => DOUBLE_FRACTION_BITS,
        };
        FloatFormat { width: ty.bits(), fraction_bits, flushes: false, rounding: Rounding::Nearest }
    }

    /// The format of a float type in a kernel's denormal mode.
    pub fn new(ty: Type, target: &FunctionTarget) -> FloatFormat {
        let mode = target.float_mode;
        let denormals = if matches!(ty, Type::Float | Type::BFloat) { mode.f32 } else { mode.f64_f16 };
        FloatFormat { flushes: denormals != Denormals::Keep, ..FloatFormat::ieee(ty) }
    }

    pub fn flushing(self) -> FloatFormat {
        FloatFormat { flushes: true, ..self }
    }

    pub fn with_rounding(self, rounding: Rounding) -> FloatFormat {
        FloatFormat { rounding, ..self }
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(self) -> u64 {
        self.sign_bit() - (1 << self.fraction_bits)
    }

    fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits - 1)
    }

    pub fn bias(self) -> i64 {
        (1 << (self.width - self.fraction_bits - 2)) - 1
    }

    /// The exponent of the least denormal.
    fn least_exponent(self) -> i64 {
        1 - self.bias() - i64::from(self.fraction_bits)
    }

    /// The biased exponent.
    pub fn exponent_field(self, bits: u64) -> i64 {
        ((bits & !self.sign_bit()) >> self.fraction_bits) as i64
    }

    /// The largest finite value.
    pub fn largest(self) -> f64 {
        self.decode(self.infinity() - 1)
    }

    pub fn decode(self, bits: u64) -> f64 {
        let magnitude = bits & !self.sign_bit();
        let implicit_bit = 1 << self.fraction_bits;
        let size = if magnitude > self.infinity() {
            f64::NAN
        } else if magnitude == self.infinity() {
            f64::INFINITY
        } else if magnitude >= implicit_bit {
            let significand = implicit_bit + magnitude % implicit_bit;
            ldexp(significand as f64, self.least_exponent() + self.exponent_field(bits) - 1)
        } else if self.flushes {
            0.0
        } else {
            ldexp(magnitude as f64, self.least_exponent())
        };
        if bits == magnitude { size } else { -size }
    }

    /// The bits of the nearest value, or of the even one of two.
    pub fn encode(self, x: f64) -> u64 {
        if x.is_nan() {
            return self.infinity() | self.quiet_bit();
        }
        let magnitude = if x.is_infinite() {
            self.infinity()
        } else if x == 0.0 {
            0
        } else {
            let ulp = self.ulp_below(frexp(x).exponent);
            self.encode_ulps(ldexp(x.abs(), -ulp).round_ties_even() as u64, ulp)
        };
        if x.is_sign_negative() { magnitude | self.sign_bit() } else { magnitude }
    }

    /// The nearest value of this format.
    pub fn round(self, x: f64) -> f64 {
        self.decode(self.encode(x))
    }

    /// The bits of `number * 2^exponent`, rounded once.
    pub fn encode_exact(self, number: &BigInt, exponent: i64) -> u64 {
        if *number == BigInt::ZERO {
            return 0;
        }
        let ulp = self.ulp_below(number.bits() as i64 + exponent);
        let rounding = match (self.rounding, number.is_negative()) {
            (Rounding::Up, false) | (Rounding::Down, true) => Rounding::FromZero,
            (Rounding::Up | Rounding::Down, _) => Rounding::ToZero,
            (symmetric, _) => symmetric,
        };
        let ulps = shift_rounding(number.magnitude(), ulp - exponent, rounding);
        let mut magnitude = self.encode_ulps(ulps.to_u64().expect("a significand fits"), ulp);
        if rounding == Rounding::ToZero {
            magnitude = magnitude.min(self.infinity() - 1);
        }
        if number.is_negative() { magnitude | self.sign_bit() } else { magnitude }
    }

    /// The exponent of the last place of the values from half of 2^`exponent` up to it.
    fn ulp_below(self, exponent: i64) -> i64 {
        (exponent - 1 - i64::from(self.fraction_bits)).max(self.least_exponent())
    }

    /// The bits of `ulps * 2^ulp`. The significand's leading bit, and a carry out of it, add to the exponent field.
    fn encode_ulps(self, ulps: u64, ulp: i64) -> u64 {
        let field = (ulp - self.least_exponent()).min(2 * self.bias() + 1) as u64;
        let magnitude = ((field << self.fraction_bits) + ulps).min(self.infinity());
        if self.flushes && self.exponent_field(magnitude) == 0 { 0 } else { magnitude }
    }

    /// How many steps from one value to the next lie between two floats. Two NaNs are equal, and a NaN is far from any
    /// number. The zeros are one step apart.
    pub fn distance(self, x: u64, y: u64) -> u64 {
        match (self.rank(x), self.rank(y)) {
            (Some(x), Some(y)) => x.abs_diff(y),
            (None, None) => 0,
            _ => u64::MAX,
        }
    }

    /// A value's place among all numbers of the format, in ascending order.
    fn rank(self, bits: u64) -> Option<u64> {
        let magnitude = bits & !self.sign_bit();
        if magnitude > self.infinity() {
            return None;
        }
        Some(if bits == magnitude { self.sign_bit() + magnitude } else { self.sign_bit() - 1 - magnitude })
    }

    /// The bit that stands for the value's class in the mask of `is.fpclass`. From bit 2 to bit 9 the classes run from
    /// negative infinity to positive infinity.
    pub fn class(self, bits: u64) -> u64 {
        const SIGNALLING_NAN: u64 = 1;
        const QUIET_NAN: u64 = 1 << 1;
        const NEGATIVE_ZERO: u64 = 1 << 5;
        const POSITIVE_ZERO: u64 = 1 << 6;
        let magnitude = bits & !self.sign_bit();
        if magnitude > self.infinity() {
            return if bits & self.quiet_bit() != 0 { QUIET_NAN } else { SIGNALLING_NAN };
        }
        let least_of_each_class = [1, 1 << self.fraction_bits, self.infinity()];
        let steps_from_zero = least_of_each_class.iter().filter(|&&least| magnitude >= least).count();
        if bits == magnitude { POSITIVE_ZERO << steps_from_zero } else { NEGATIVE_ZERO >> steps_from_zero }
    }

    /// The bits of `(x * y + addend) * 2^scale`, rounded once.
    pub fn fused_multiply_add(self, [x, y, addend]: [f64; 3], scale: i64) -> u64 {
        let is_ordinary = x.is_finite() && y.is_finite() && addend.is_finite() && x != 0.0 && y != 0.0;
        if !is_ordinary {
            // The host's result is exact here: it is not finite, or the product is a zero.
            return self.encode(ldexp(x.mul_add(y, addend), scale));
        }
        let [x, y, addend] = [x, y, addend].map(ScaledInteger::of);
        let product_exponent = x.exponent + y.exponent;
        let exponent = product_exponent.min(addend.exponent);
        let product = (x.integer * y.integer) << (product_exponent - exponent);
        let sum = product + (addend.integer << (addend.exponent - exponent));
        self.encode_exact(&sum, exponent + scale)
    }
}

/// A finite double as `integer * 2^exponent`.
struct ScaledInteger {
    integer: BigInt,
    exponent: i64,
}

impl ScaledInteger {
    fn of(x: f64) -> ScaledInteger {
        let parts = frexp(x);
        let digits = i64::from(f64::MANTISSA_DIGITS);
        ScaledInteger { integer: (ldexp(parts.fraction, digits) as i64).into(), exponent: parts.exponent - digits }
    }
}

/// `number / 2^amount`, rounded to an integer. Of two that are equally near, the even one is the nearest.
fn shift_rounding(number: &BigUint, amount: i64, rounding: Rounding) -> BigUint {
    if amount <= 0 {
        return number << -amount;
    }
    let truncated = number >> amount;
    let half_bit = amount as u64 - 1;
    let is_tie = number.trailing_zeros() == Some(half_bit);
    let rounds_up = match rounding {
        Rounding::Nearest => number.bit(half_bit) && (!is_tie || truncated.bit(0)),
        Rounding::Up | Rounding::FromZero => number.trailing_zeros() <= Some(half_bit),
        Rounding::Down | Rounding::ToZero => false,
    };
    if rounds_up { truncated + 1u8 } else { truncated }
}

/// Truncates a double, and saturates it to an integer type. NaN gives zero.
pub fn to_integer(x: f64, width: u32, sign: Sign) -> Datum {
    let number = if x.is_infinite() {
        BigInt::from(x.signum() as i8) << width
    } else {
        BigInt::from_f64(x.trunc()).unwrap_or_default()
    };
    Datum::saturated(number, width, sign)
}
