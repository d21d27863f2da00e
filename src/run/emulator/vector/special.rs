//! The float operations that are GCN's own and not IEEE's, on the raw bits of one lane.
//!
//! `f` is always the format of the operands and of the result.

use std::cmp::Ordering;

use crate::isa::Processor;
use crate::run::Approx;
use crate::run::emulator::mode::Mode;
use crate::run::float::{Exact, Float, Rounding};

/// Applies a function whose f64 result is close enough to be rounded again.
pub fn through_f64(f: Float, x: u64, rounding: Rounding, function: impl Fn(f64) -> f64) -> u64 {
    f.first_nan(&[x]).unwrap_or_else(|| match function(f.to_f64(x)) {
        result if result.is_nan() => f.invalid(),
        result => f.round_f64(result, rounding),
    })
}

/// Applies a reciprocal or a root, of which the hardware gives 24 bits at most.
pub fn estimate(f: Float, x: u64, approx: Approx, function: impl Fn(f64) -> f64) -> u64 {
    let rounding = match approx {
        Approx::Nearest => Rounding::Nearest,
        Approx::Low => Rounding::ToZero,
        Approx::High => Rounding::FromZero,
    };
    let result = through_f64(f, x, rounding, function);
    if f != Float::F64 || !f.is_finite(result) {
        return result;
    }
    // The value is scaled into f32's range, rounded there, and scaled back.
    let value = f.exact(result);
    let single = Float::F32.round(value.scaled(-value.magnitude()), rounding);
    f.round(Float::F32.exact(single).scaled(value.magnitude()), rounding)
}

/// The sine of `x + phase` turns, which is exactly 0 at each half turn.
pub fn sine(x: f64, phase: f64, processor: &Processor) -> f64 {
    let is_in_range = processor.has_full_trig_range || x.abs() <= 256.0 || x.is_infinite();
    let mut turns = if is_in_range { x % 1.0 } else { 0.0 };
    // Adding a phase of 0 would lose the sign of -0.
    if phase != 0.0 {
        turns += phase;
    }
    if turns == 0.0 {
        return turns;
    }
    // sin(t + n half turns) = (-1)^n * sin(t)
    let half_turns = (2.0 * turns).round();
    let value = ((turns - half_turns / 2.0) * std::f64::consts::TAU).sin();
    if half_turns % 2.0 == 0.0 { value } else { 0.0 - value }
}

/// Picks the lesser or the greater operand. A NaN loses to the other one, unless it signals in IEEE mode.
fn select(f: Float, a: u64, b: u64, mode: Mode, keeps_first: fn(Ordering) -> bool) -> u64 {
    if mode.is_ieee()
        && let Some(nan) = [a, b].into_iter().find(|&x| f.is_signalling(x))
    {
        return f.quiet(nan);
    }
    if f.is_nan(a) {
        return if f.is_nan(b) && !mode.has_switches { f.quiet(a) } else { b };
    }
    if f.is_nan(b) || keeps_first(f.to_f64(a).total_cmp(&f.to_f64(b))) { a } else { b }
}

pub fn min(f: Float, a: u64, b: u64, mode: Mode) -> u64 {
    select(f, a, b, mode, Ordering::is_lt)
}

pub fn max(f: Float, a: u64, b: u64, mode: Mode) -> u64 {
    select(f, a, b, mode, Ordering::is_gt)
}

/// IEEE 754's `minimum`, in which a NaN wins.
pub fn minimum(f: Float, a: u64, b: u64) -> u64 {
    winning_nan(f, a, b).unwrap_or(if f.to_f64(a).total_cmp(&f.to_f64(b)).is_lt() { a } else { b })
}

pub fn maximum(f: Float, a: u64, b: u64) -> u64 {
    winning_nan(f, a, b).unwrap_or(if f.to_f64(a).total_cmp(&f.to_f64(b)).is_gt() { a } else { b })
}

/// The first NaN that signals, or else the first that is quiet.
fn winning_nan(f: Float, a: u64, b: u64) -> Option<u64> {
    f.first_nan(&if f.is_signalling(b) && !f.is_signalling(a) { [b, a] } else { [a, b] })
}

pub fn median(f: Float, [a, b, c]: [u64; 3], mode: Mode) -> u64 {
    let low = min(f, a, b, mode);
    if f.first_nan(&[a, b, c]).is_some() {
        return min(f, low, c, mode);
    }
    max(f, low, min(f, max(f, a, b, mode), c, mode), mode)
}

/// Clamps to the range from 0 to 1.
pub fn clamp(f: Float, x: u64, mode: Mode) -> u64 {
    if f.is_nan(x) {
        return if mode.clamps_nan_to_zero() { 0 } else { x };
    }
    // The bits of floats that are not negative have the order of their values.
    if x & f.sign() == 0 { x.min(f.one()) } else { 0 }
}

/// Multiplies as DirectX 9 does, where zero times anything is zero.
pub fn legacy_mul(f: Float, a: u64, b: u64, rounding: Rounding) -> u64 {
    if f.is_zero(a) || f.is_zero(b) { 0 } else { f.mul(a, b, rounding) }
}

/// The product in DirectX's `lit`: a logarithm times an exponent, for a surface that faces the light. Otherwise it is
/// the lowest finite value, whose power of two is 0.
pub fn lit_mul(f: Float, [exponent, logarithm, facing]: [u64; 3], rounding: Rounding) -> u64 {
    let lowest = f.sign() | (f.infinity() - 1);
    let is_lit = f.to_f64(facing) > 0.0 && f.to_f64(logarithm) > f.to_f64(lowest);
    if is_lit { legacy_mul(f, exponent, logarithm, rounding) } else { lowest }
}

/// The value's bit in the mask of `v_cmp_class`. Bits 0 and 1 are the signalling and the quiet NaNs, and bits 2 to 9
/// run from -infinity through normal, denormal and zero to +infinity.
pub fn class(f: Float, x: u64) -> u64 {
    if f.is_nan(x) {
        return if f.is_signalling(x) { 1 } else { 2 };
    }
    let steps_from_zero = u32::from(!f.is_zero(x)) + u32::from(f.exponent(x) != 0) + u32::from(f.is_infinite(x));
    let bit = if x & f.sign() == 0 { 6 + steps_from_zero } else { 5 - steps_from_zero };
    1 << bit
}

/// `x - floor(x)`, kept below 1 where the difference rounds up to it.
pub fn fract(f: Float, x: u64, rounding: Rounding, processor: &Processor) -> u64 {
    let fraction = f.sub(x, through_f64(f, x, rounding, f64::floor), rounding);
    if fraction == f.one() && !processor.fract_bug { fraction - 1 } else { fraction }
}

/// The power of two that scales the magnitude of `x` into [0.5, 1).
pub fn frexp_exponent(f: Float, x: u64, processor: &Processor) -> i32 {
    if !f.is_finite(x) {
        return if processor.fract_bug { -1 } else { 0 };
    }
    if f.is_zero(x) { 0 } else { f.exact(x).magnitude() }
}

/// `x`, with its magnitude scaled into [0.5, 1).
pub fn frexp_mantissa(f: Float, x: u64, processor: &Processor) -> u64 {
    if f.is_infinite(x) && processor.fract_bug {
        return f.invalid();
    }
    f.ldexp(x, -frexp_exponent(f, x, processor), Rounding::Nearest)
}

/// The projection of a direction on a cube.
pub struct CubeProjection {
    pub face: f32,
    /// The two coordinates on the face.
    pub s: f32,
    pub t: f32,
    /// The direction's component along the face's axis.
    pub major: f32,
}

pub fn project_on_cube(direction: [u64; 3]) -> CubeProjection {
    let [x, y, z] = direction.map(|bits| f32::from_bits(bits as u32));
    // Each axis has two faces, of which the negative one comes second.
    let face = |first: f32, major: f32| first + f32::from(major < 0.0);
    if z.abs() >= x.abs() && z.abs() >= y.abs() {
        CubeProjection { face: face(4.0, z), s: if z < 0.0 { -x } else { x }, t: -y, major: z }
    } else if y.abs() >= x.abs() {
        CubeProjection { face: face(2.0, y), s: x, t: if y < 0.0 { -z } else { z }, major: y }
    } else {
        CubeProjection { face: face(0.0, x), s: if x < 0.0 { z } else { -z }, t: -y, major: x }
    }
}

/// The power of two by which the steps of a division are scaled.
fn division_scale(f: Float) -> i32 {
    if f == Float::F32 { 64 } else { 128 }
}

/// Scales `x`, which is the denominator or the numerator, so that the Newton steps of their division neither overflow
/// nor go denormal. The flag says that the two are scaled differently, so that `div_fmas` must scale the quotient back.
pub fn div_scale(f: Float, [x, denominator, numerator]: [u64; 3]) -> (u64, bool) {
    if f.is_zero(denominator) || f.is_zero(numerator) {
        return (f.invalid(), false);
    }
    let scale = division_scale(f);
    let extreme_exponent = if f == Float::F32 { 96 } else { 768 };
    let quotient_exponent = f.exponent(numerator) - f.exponent(denominator);
    let is_quotient_huge = quotient_exponent >= extreme_exponent;
    let is_quotient_tiny = quotient_exponent <= -extreme_exponent;
    let is_denominator_denormal = f.exponent(denominator) == 0;
    let is_denominator_huge = f.exponent(denominator) >= 2 * f.bias() - 1;
    let is_numerator_tiny = f.exponent(numerator) <= f.fraction_bits as i32 + 1;

    let [numerator_power, denominator_power] = match () {
        _ if is_quotient_huge => [0, scale],
        _ if is_denominator_denormal => [scale, scale],
        _ if is_denominator_huge && is_quotient_tiny => [0, -scale],
        _ if is_denominator_huge => [-scale, -scale],
        _ if is_quotient_tiny => [scale, 0],
        _ if is_numerator_tiny => [scale, scale],
        _ => [0, 0],
    };
    let power = if x == denominator { denominator_power } else { numerator_power };
    (f.ldexp(x, power, Rounding::Nearest), numerator_power != denominator_power)
}

/// The last fma of a division for which `div_scale` gave a flag. It undoes the scaling before it rounds.
pub fn scaled_div_fmas(f: Float, operands: [u64; 3], rounding: Rounding) -> u64 {
    let is_quotient_large = f.exponent(operands[2]) > f.bias();
    let power = if is_quotient_large { division_scale(f) } else { -division_scale(f) };
    f.scaled_fma(operands, power, rounding)
}

/// Gives a division its sign and its special cases.
pub fn div_fixup(f: Float, [quotient, denominator, numerator]: [u64; 3]) -> u64 {
    if let Some(nan) = f.first_nan(&[numerator, denominator]) {
        return nan;
    }
    if f.is_zero(numerator) && f.is_zero(denominator) || f.is_infinite(numerator) && f.is_infinite(denominator) {
        return f.invalid();
    }
    let underflows = f.exponent(numerator) - f.exponent(denominator) < -f.bias() - f.fraction_bits as i32;
    let magnitude = if f.is_zero(denominator) || f.is_infinite(numerator) {
        f.infinity()
    } else if f.is_infinite(denominator) || f.is_zero(numerator) || underflows {
        0
    } else {
        // A quotient that is a NaN has overflowed on the way.
        f.abs(quotient).min(f.infinity())
    };
    (numerator ^ denominator) & f.sign() | magnitude
}

/// The first 1216 bits of the fraction of 2/π, of which the hardware holds 1201.
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9_836e_4e44_1529,
    0xfc27_57d1_f534_ddc0,
    0xdb62_9599_3c43_9041,
    0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0,
    0x0649_2eea_09d1_921c,
    0xfe1d_eb1c_b129_a73e,
    0xe882_35f5_2ebb_4484,
    0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4,
    0x9c84_5f8b_bdf9_283b,
    0x1ff8_97ff_de05_980f,
    0xef2f_118b_5a0a_6d1f,
    0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d,
    0x7527_bac7_ebe5_f17b,
    0x3d07_39f7_8a52_92ea,
    0x6bfb_5fb1_1f8d_5d08,
    0x5603_3046_fc7b_6bab,
];

/// The 53 bits of 2/π that the range reduction of `x` needs in this segment.
pub fn trig_preop(x: u64, segment: u64) -> u64 {
    const SEGMENT_BITS: i32 = 53;
    const KNOWN_BITS: i32 = 1201;
    let x_exponent = Float::F64.exponent(x);
    // The leading bits add only whole turns to the product with a large `x`.
    let first_bit = (segment as i32 & 31) * SEGMENT_BITS + (x_exponent - 1077).max(0);
    let bit = |at: i32| if at < KNOWN_BITS { TWO_OVER_PI[at as usize / 64] >> (63 - at % 64) & 1 } else { 0 };
    let significand = (first_bit..first_bit + SEGMENT_BITS).fold(0, |bits, at| bits << 1 | u128::from(bit(at)));
    // For the very largest `x` the result is scaled up, or it would be denormal.
    let scale = if x_exponent >= 1968 { 128 } else { 0 };
    let exponent = scale - first_bit - SEGMENT_BITS;
    Float::F64.round(Exact { negative: false, significand, exponent }, Rounding::ToZero)
}
