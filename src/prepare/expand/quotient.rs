//! Division by a variable, from the hardware's estimate of a reciprocal.
//!
//! The bounds below count in e = 2^-24, the relative error of one f32 rounding. They allow the reciprocal to be one ulp
//! from the nearest float, which is 3e from the truth.

use super::Expander;
use super::division::{Division, Part};
use crate::ir::{Flags, FloatPredicate, IntPredicate, Intrinsic, Type, Value};

const E: f64 = 1.0 / (1 << 24) as f64;
const TWO_TO_32: f64 = (1u64 << 32) as f64;

/// [`short`] takes numerators of this many bits, and a sign.
pub const SHORT_BITS: u32 = 22;

/// Divides i32 values in floats.
///
/// The estimate is within 4e of n / d. Unless that is an integer, it is 1 / n or more, relatively, from either integer
/// beside it, and n < 1 / 4e. So the truncated estimate is right, or else one short of a quotient that leaves no
/// remainder. A divisor too large for a float is larger than n, and gives 0.
pub fn short(e: &mut Expander, division: Division, part: Part) -> Value {
    let Division { numerator, divisor, signed } = division;
    e.flags = Flags::FAST;
    let [n, d] = [numerator, divisor].map(|x| if signed { e.sitofp(x, Type::Float) } else { e.uitofp(x, Type::Float) });
    let reciprocal = e.call(Intrinsic::Rcp, &[d]);
    let product = e.fmul(n, reciprocal);
    let estimate = e.call(Intrinsic::Trunc, &[product]);
    let negated = e.fneg(estimate);
    let rest = e.call(Intrinsic::FmadFtz, &[negated, d, n]);
    let result = if part == Part::Quotient { estimate } else { rest };
    let result = if signed { e.fptosi(result, Type::I32) } else { e.fptoui(result, Type::I32) };
    let [rest, d] = [rest, d].map(|x| if signed { e.fabs(x) } else { x });
    let is_short = e.fcmp(FloatPredicate::Oge, rest, d);
    e.flags = Flags::empty();
    if part == Part::Remainder {
        let zero = e.int(Type::I32, 0);
        return e.select(is_short, zero, result);
    }
    if !signed {
        return increment_if(e, result, is_short);
    }
    let signs = e.xor(numerator, divisor);
    let sign = e.sign_mask(signs);
    let unit = e.or(sign, 1);
    let step = e.select(is_short, unit, 0);
    e.add(result, step)
}

/// Divides unsigned values of a whole number of dwords. The numerator is at most 2^`bits`.
pub fn unsigned(e: &mut Expander, numerator: Value, divisor: Value, part: Part, bits: u32) -> Value {
    match e.ty(numerator) {
        Type::I32 => by_newton(e, numerator, divisor, part, bits),
        Type::I64 => by_digits(e, numerator, divisor, part, bits),
        _ => by_bits(e, numerator, divisor, part),
    }
}

fn increment_if(e: &mut Expander, x: Value, condition: Value) -> Value {
    let ty = e.ty(x);
    let carry = e.zext(condition, ty);
    e.add(x, carry)
}

pub fn mul_high(e: &mut Expander, x: Value, y: Value, signed: bool) -> Value {
    let bits = e.ty(x).scalar_bits();
    let wide = e.ty(x).with_scalar(Type::Int(2 * bits));
    let [x, y] = [x, y].map(|factor| e.resize(factor, wide, signed));
    let product = e.mul(x, y);
    e.field(product, bits, bits)
}

/// `scale / x`, made smaller by `margin` e.
fn low_reciprocal(e: &mut Expander, x: Value, scale: f64, margin: f64) -> Value {
    e.flags = Flags::FAST;
    let reciprocal = e.call(Intrinsic::Rcp, &[x]);
    let scaled = e.fmul(reciprocal, scale * (1.0 - margin * E));
    e.flags = Flags::empty();
    scaled
}

/// The first estimate of 2^32 / d has an error of 5e, so the margin keeps it low. One Newton step brings it within 2 of
/// the truth, still from below. The quotient is then short by less than 1 + n / 2^31.
fn by_newton(e: &mut Expander, numerator: Value, divisor: Value, part: Part, bits: u32) -> Value {
    let float = e.uitofp(divisor, Type::Float);
    let estimate = low_reciprocal(e, float, TWO_TO_32, 6.0);
    let estimate = e.fptoui(estimate, Type::I32);
    let negated = e.neg(divisor);
    let error = e.mul(negated, estimate);
    let step = mul_high(e, estimate, error, false);
    let inverse = e.add(estimate, step);

    let mut quotient = mul_high(e, numerator, inverse, false);
    let multiple = e.mul(quotient, divisor);
    let mut rest = e.sub(numerator, multiple);
    for left in (0..if bits < 32 { 1 } else { 2 }).rev() {
        if part == Part::Quotient {
            let is_short = e.icmp(IntPredicate::Uge, rest, divisor);
            quotient = increment_if(e, quotient, is_short);
        }
        if part == Part::Remainder || left > 0 {
            let reduced = e.sub(rest, divisor);
            rest = e.call2(Intrinsic::UMin, rest, reduced);
        }
    }
    if part == Part::Quotient { quotient } else { rest }
}

/// An i64 as a float, within 2e.
fn approximate(e: &mut Expander, x: Value) -> Value {
    let [low, high] = [0, 32].map(|start| {
        let half = e.field(x, start, 32);
        e.uitofp(half, Type::Float)
    });
    let scale = e.float(Type::Float, TWO_TO_32);
    e.call(Intrinsic::FmadFtz, &[high, scale, low])
}

/// Long division of i64 values, with digits that overlap. Each is a float estimate of the quotient that is left, with
/// an error of 9e; the margin makes it low by 20e at most, so each takes 19 bits off. After the last, the quotient
/// that is left is 0 or 1.
fn by_digits(e: &mut Expander, numerator: Value, divisor: Value, part: Part, mut bits: u32) -> Value {
    const DIGIT_BITS: u32 = 19;
    let float = approximate(e, divisor);
    let reciprocal = low_reciprocal(e, float, 1.0, 10.0);
    let negated = e.neg(divisor);
    let mut rest = numerator;
    // The digits that sum to less than 2^32 are added as i32.
    let (mut large, mut small) = (Vec::new(), Vec::new());
    loop {
        // The first digit of a long quotient needs only the high dword.
        let is_high = bits >= 54;
        let shift = if is_high { 32 } else { bits.saturating_sub(32) };
        let (float, scale) = if is_high {
            let high = e.field(rest, 32, 32);
            (e.uitofp(high, Type::Float), reciprocal)
        } else {
            (approximate(e, rest), if shift == 0 { reciprocal } else { e.fmul(reciprocal, 0.5f64.powi(shift as i32)) })
        };
        let estimate = e.fmul(float, scale);
        let digit = e.fptoui(estimate, Type::I32);
        let wide_digit = e.zext(digit, Type::I64);
        let step = if shift == 0 { negated } else { e.shl(negated, shift) };
        let taken = e.mul(wide_digit, step);
        rest = e.add(taken, rest);
        if bits < 32 {
            small.push(digit);
        } else {
            large.push((wide_digit, shift));
        }
        if bits <= DIGIT_BITS {
            break;
        }
        bits -= DIGIT_BITS;
    }
    let is_short = e.icmp(IntPredicate::Uge, rest, divisor);
    if part == Part::Remainder {
        let reduced = e.sub(rest, divisor);
        return e.select(is_short, reduced, rest);
    }
    let small = small.into_iter().reduce(|sum, digit| e.add(sum, digit)).expect("the last digit is small");
    let small = increment_if(e, small, is_short);
    let small = e.zext(small, Type::I64);
    large.into_iter().fold(small, |sum, (digit, shift)| {
        let placed = if shift == 0 { digit } else { e.shl(digit, shift) };
        e.add(sum, placed)
    })
}

/// Shifts and subtracts, once for each bit that the quotient can have.
fn by_bits(e: &mut Expander, numerator: Value, divisor: Value, part: Part) -> Value {
    let ty = e.ty(numerator);
    let [n, d] = [numerator, divisor].map(|x| {
        let zeros = e.total(Intrinsic::Ctlz, x);
        e.trunc(zeros, Type::I32)
    });
    let gap = e.call2(Intrinsic::USubSat, d, n);
    let amount = e.zext(gap, ty);
    let initial = [e.int(ty, 0), numerator, e.shl(divisor, amount), gap];
    let [quotient, rest, ..] = e.repeat(initial, |e, [mut quotient, rest, step, left]| {
        let fits = e.icmp(IntPredicate::Uge, rest, step);
        if part == Part::Quotient {
            let (doubled, bit) = (e.shl(quotient, 1), e.zext(fits, ty));
            quotient = e.or(doubled, bit);
        }
        let reduced = e.sub(rest, step);
        let next = [quotient, e.select(fits, reduced, rest), e.lshr(step, 1), e.add(left, -1)];
        (next, e.icmp(IntPredicate::Ne, left, 0))
    });
    if part == Part::Quotient { quotient } else { rest }
}
