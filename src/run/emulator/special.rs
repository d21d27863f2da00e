//! The float operations that are GCN's own and not IEEE's, on the raw bits of one lane.

use crate::run::Approx;
use crate::run::float::{Exact, Float, Rounding};

/// The MODE register.
#[derive(Clone, Copy)]
pub struct Mode(pub u32);

impl Mode {
    pub const DX10_CLAMP: u32 = 1 << 8;
    pub const IEEE: u32 = 1 << 9;
    pub const VGPR_INDEXING: u32 = 1 << 27;

    pub fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }

    /// The mode with the format's fields where those of f32 are. f16 shares the fields of f64.
    fn of(self, format: Float) -> u32 {
        if format == Float::F32 { self.0 } else { self.0 >> 2 }
    }

    pub fn rounding(self, format: Float) -> Rounding {
        [Rounding::Nearest, Rounding::Up, Rounding::Down, Rounding::ToZero][self.of(format) as usize & 3]
    }

    pub fn flushes_inputs(self, format: Float) -> bool {
        self.of(format) & 0x10 == 0
    }

    pub fn flushes_outputs(self, format: Float) -> bool {
        self.of(format) & 0x20 == 0
    }
}

/// A function whose f64 result is close enough to round again.
pub fn through_f64(f: Float, x: u64, rounding: Rounding, function: impl Fn(f64) -> f64) -> u64 {
    f.first_nan(&[x]).unwrap_or_else(|| match function(f.to_f64(x)) {
        result if result.is_nan() => f.invalid(),
        result => f.round_f64(result, rounding),
    })
}

/// A reciprocal or root, which keeps 24 bits at most.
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
    let value = f.exact(result);
    let single = Float::F32.round(value.scaled(-value.magnitude()), rounding);
    f.round(Float::F32.exact(single).scaled(value.magnitude()), rounding)
}

/// The sine of `x + quarters / 4` turns, exactly 0 at each half turn.
pub fn sine(x: f64, quarters: f64, has_full_range: bool) -> f64 {
    let x = if has_full_range || x.abs() <= 256.0 || x.is_infinite() { x } else { 0.0 };
    let turns = if quarters == 0.0 { x % 1.0 } else { x % 1.0 + quarters / 4.0 };
    let halves = (2.0 * turns).round();
    let value = ((turns - halves / 2.0) * std::f64::consts::TAU).sin();
    match halves % 2.0 {
        _ if turns == 0.0 => turns,
        0.0 => value,
        _ => 0.0 - value,
    }
}

fn select(f: Float, a: u64, b: u64, mode: Mode, keeps_first: fn(std::cmp::Ordering) -> bool) -> u64 {
    match [a, b].into_iter().find(|&x| mode.has(Mode::IEEE) && f.is_signalling(x)) {
        Some(nan) => f.quiet(nan),
        None if f.is_nan(a) => b,
        None if f.is_nan(b) || keeps_first(f.to_f64(a).total_cmp(&f.to_f64(b))) => a,
        None => b,
    }
}

pub fn min(f: Float, a: u64, b: u64, mode: Mode) -> u64 {
    select(f, a, b, mode, std::cmp::Ordering::is_lt)
}

pub fn max(f: Float, a: u64, b: u64, mode: Mode) -> u64 {
    select(f, a, b, mode, std::cmp::Ordering::is_gt)
}

pub fn median(f: Float, [a, b, c]: [u64; 3], mode: Mode) -> u64 {
    let low = min(f, a, b, mode);
    if f.first_nan(&[a, b, c]).is_some() {
        return min(f, low, c, mode);
    }
    max(f, low, min(f, max(f, a, b, mode), c, mode), mode)
}

pub fn clamp(f: Float, x: u64, mode: Mode) -> u64 {
    match f.is_nan(x) {
        true if !mode.has(Mode::DX10_CLAMP) => x,
        false if x & f.sign() == 0 => x.min(f.one()),
        _ => 0,
    }
}

/// The value's bit in the mask of `v_cmp_class`.
pub fn class(f: Float, x: u64) -> u64 {
    if f.is_nan(x) {
        return if f.is_signalling(x) { 1 } else { 2 };
    }
    let size = u32::from(!f.is_zero(x)) + u32::from(f.exponent(x) != 0) + u32::from(f.is_infinite(x));
    1 << if x & f.sign() == 0 { 6 + size } else { 5 - size }
}

pub fn fract(f: Float, x: u64, rounding: Rounding, has_bug: bool) -> u64 {
    let fraction = f.sub(x, through_f64(f, x, rounding, f64::floor), rounding);
    if fraction == f.one() && !has_bug { fraction - 1 } else { fraction }
}

/// A mantissa in [0.5, 1) and its exponent.
pub fn frexp(f: Float, x: u64, has_bug: bool) -> (u64, i32) {
    if !f.is_finite(x) {
        return (f.first_nan(&[x]).unwrap_or(if has_bug { f.invalid() } else { x }), -i32::from(has_bug));
    }
    let exponent = if f.is_zero(x) { 0 } else { f.exact(x).magnitude() };
    (f.ldexp(x, -exponent, Rounding::Nearest), exponent)
}

/// The power of two by which a division's steps are scaled, and the gap between exponents that calls for it.
fn division_scale(f: Float) -> (i32, i32) {
    if f == Float::F32 { (64, 96) } else { (128, 768) }
}

/// `x`, which is the denominator or the numerator, scaled so that the Newton steps neither overflow nor go denormal;
/// and whether the quotient is then scaled too.
pub fn div_scale(f: Float, [x, denominator, numerator]: [u64; 3]) -> (u64, bool) {
    if f.is_zero(denominator) || f.is_zero(numerator) {
        return (f.invalid(), false);
    }
    let (scale, limit) = division_scale(f);
    let gap = f.exponent(numerator) - f.exponent(denominator);
    let is_huge = f.exponent(denominator) >= 2 * f.bias() - 1;
    let (numerator_power, denominator_power) = match () {
        _ if gap >= limit => (0, scale),
        _ if f.exponent(denominator) == 0 => (scale, scale),
        _ if is_huge && gap <= -limit => (0, -scale),
        _ if is_huge => (-scale, -scale),
        _ if gap <= -limit => (scale, 0),
        _ if f.exponent(numerator) <= f.fraction_bits as i32 + 1 => (scale, scale),
        _ => (0, 0),
    };
    let power = if x == denominator { denominator_power } else { numerator_power };
    (f.ldexp(x, power, Rounding::Nearest), numerator_power != denominator_power)
}

pub fn div_fmas(f: Float, operands: [u64; 3], is_scaled: bool, rounding: Rounding) -> u64 {
    let direction = if f.exponent(operands[2]) > f.bias() { 1 } else { -1 };
    f.scaled_fma(operands, i32::from(is_scaled) * direction * division_scale(f).0, rounding)
}

pub fn div_fixup(f: Float, [quotient, denominator, numerator]: [u64; 3]) -> u64 {
    let (n, d) = (numerator, denominator);
    let sign = (n ^ d) & f.sign();
    f.first_nan(&[n, d]).unwrap_or(match () {
        _ if f.is_zero(n) && f.is_zero(d) || f.is_infinite(n) && f.is_infinite(d) => f.invalid(),
        _ if f.is_zero(d) || f.is_infinite(n) => sign | f.infinity(),
        _ if f.is_infinite(d) || f.is_zero(n) => sign,
        _ if f.exponent(n) - f.exponent(d) < -f.bias() - f.fraction_bits as i32 => sign,
        _ => sign | f.abs(quotient).min(f.infinity()),
    })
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
    let exponent = Float::F64.exponent(x);
    let skipped = (segment as i32 & 31) * 53 + (exponent - 1077).max(0);
    let bit = |index: i32| if index < 1201 { TWO_OVER_PI[index as usize / 64] >> (63 - index % 64) & 1 } else { 0 };
    let significand = (skipped..skipped + 53).fold(0, |bits, index| bits << 1 | u128::from(bit(index)));
    let exponent = -53 - skipped + if exponent >= 1968 { 128 } else { 0 };
    Float::F64.round(Exact { negative: false, significand, exponent }, Rounding::ToZero)
}
