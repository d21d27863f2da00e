//! Division by a variable, from the hardware's estimate of a reciprocal.
//!
//! The bounds below count in e = 2^-24, the relative error of one f32 rounding. They allow the reciprocal to be one ulp
//! from the nearest float, which is 3e from the truth.

use super::{Division, Part, Widths};
use crate::ir::{Flags, FloatPredicate, IntPredicate, Intrinsic, Op, Sign, Type, Value};
use crate::lower::expander::{Expander, TWO_TO_32};

const E: f64 = 1.0 / (1 << 24) as f64;

/// [`short`] takes numerators of this many bits, and a sign.
pub const SHORT_BITS: u32 = 22;

/// Divides i32 values in floats.
///
/// The estimate is within 4e of n / d. Unless that is an integer, it is 1 / n or more, relatively, from either integer
/// beside it, and n < 1 / 4e. So the truncated estimate is right, or else one short of a quotient that leaves no
/// remainder. A divisor too large for a float is larger than n, and gives 0.
pub(super) fn short(e: &mut Expander, division: Division, part: Part) -> Value {
    let Division { numerator, divisor, sign } = division;
    let signed = sign.is_signed();
    e.flags = Flags::FAST;
    let [n, d] = [numerator, divisor].map(|x| if signed { e.sitofp(x, Type::Float) } else { e.uitofp(x, Type::Float) });
    let reciprocal = e.call(Intrinsic::Rcp, &[d]);
    let product = e.fmul(n, reciprocal);
    let estimate = e.call(Intrinsic::Trunc, &[product]);
    let negated = e.fneg(estimate);
    let rest = exact_product_plus(e, [negated, d, n]);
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
    // A signed quotient that is short steps away from zero, by -1 or 1.
    let signs = e.xor(numerator, divisor);
    let is_negative = e.sign_mask(signs);
    let unit = e.or(is_negative, 1);
    let step = e.select(is_short, unit, 0);
    e.add(result, step)
}

/// Divides unsigned values of a whole number of dwords.
pub(super) fn unsigned(e: &mut Expander, numerator: Value, divisor: Value, part: Part, widths: Widths) -> Value {
    let bits = widths.magnitude_bits();
    match e.ty(numerator) {
        Type::I32 => by_newton(e, numerator, divisor, part, bits),
        _ if widths.has_dword_numerator => by_low_dwords(e, numerator, divisor, part, bits),
        Type::I64 if widths.tests_at_run_time => by_dwords_or_digits(e, numerator, divisor, part, bits),
        Type::I64 => by_digits(e, numerator, divisor, part, bits),
        _ => by_bits(e, numerator, divisor, part),
    }
}

fn increment_if(e: &mut Expander, x: Value, condition: Value) -> Value {
    let ty = e.ty(x);
    let carry = e.zext(condition, ty);
    e.add(x, carry)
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
    let step = e.mul_high(estimate, error, Sign::Unsigned);
    let inverse = e.add(estimate, step);

    let mut quotient = e.mul_high(numerator, inverse, Sign::Unsigned);
    let multiple = e.mul(quotient, divisor);
    let mut rest = e.sub(numerator, multiple);
    let corrections = if bits < 32 { 1 } else { 2 };
    for correction in 1..=corrections {
        if part == Part::Quotient {
            let is_short = e.icmp(IntPredicate::Uge, rest, divisor);
            quotient = increment_if(e, quotient, is_short);
        }
        if part == Part::Remainder || correction < corrections {
            // rest >= d ? rest - d : rest  =>  umin(rest, rest - d), since the difference wraps otherwise
            let reduced = e.sub(rest, divisor);
            rest = e.call2(Intrinsic::UMin, rest, reduced);
        }
    }
    if part == Part::Quotient { quotient } else { rest }
}

/// Divides a numerator below 2^32, such as an extended index, by a wider divisor:
///
/// ```text
/// n / d  =>  d < 2^32 ? n.low / d.low : 0
/// n % d  =>  d < 2^32 ? n.low % d.low : n
/// ```
fn by_low_dwords(e: &mut Expander, numerator: Value, divisor: Value, part: Part, bits: u32) -> Value {
    let ty = e.ty(numerator);
    let [low_numerator, low_divisor] = [numerator, divisor].map(|x| e.trunc(x, Type::I32));
    let high_divisor = e.lshr(divisor, 32);
    let is_small = e.icmp(IntPredicate::Eq, high_divisor, 0);
    // A large divisor's low dword may be zero. That gives poison, which the select drops.
    let if_small = by_newton(e, low_numerator, low_divisor, part, bits);
    let if_large = if part == Part::Quotient { e.int(Type::I32, 0) } else { low_numerator };
    let result = e.select(is_small, if_small, if_large);
    e.zext(result, ty)
}

/// Divides i64 values, with a branch to a 32-bit division if both fit dwords.
fn by_dwords_or_digits(e: &mut Expander, numerator: Value, divisor: Value, part: Part, bits: u32) -> Value {
    let both = e.or(numerator, divisor);
    let high_bits = e.field(both, 32, 32);
    let are_small = e.icmp(IntPredicate::Eq, high_bits, 0);
    // A poison numerator may be divided, but a branch on poison is undefined.
    let are_small = e.inst(Op::Freeze, Type::I1, &[are_small]);
    e.if_else(
        are_small,
        |e| {
            let [numerator, divisor] = [numerator, divisor].map(|x| e.trunc(x, Type::I32));
            let result = by_newton(e, numerator, divisor, part, 32);
            e.zext(result, Type::I64)
        },
        |e| by_digits(e, numerator, divisor, part, bits),
    )
}

/// An i64 as a float, within 2e.
fn approximate(e: &mut Expander, x: Value) -> Value {
    let low = e.field(x, 0, 32);
    let low = e.uitofp(low, Type::Float);
    let high = e.field(x, 32, 32);
    let high = e.uitofp(high, Type::Float);
    let scale = e.float(Type::Float, TWO_TO_32);
    exact_product_plus(e, [high, scale, low])
}

/// `x * y + z` for an exact product of normal numbers, on which `v_mad` and `v_fma` agree.
fn exact_product_plus(e: &mut Expander, operands: [Value; 3]) -> Value {
    let intrinsic = if e.target.processor.has_mad_f32 { Intrinsic::FmadFtz } else { Intrinsic::Fma };
    e.call(intrinsic, &operands)
}

/// A part of a long quotient, which is worth `value << shift`.
struct Digit {
    value: Value,
    shift: u32,
}

/// The next digit, an i32, for a `rest` whose quotient is at most 2^`bits`.
fn estimate_digit(e: &mut Expander, rest: Value, reciprocal: Value, bits: u32) -> Digit {
    // From this width on, the low dword of the rest is too small to matter.
    const HIGH_DWORD_SUFFICES: u32 = 54;
    let shift = if bits >= HIGH_DWORD_SUFFICES { 32 } else { bits.saturating_sub(32) };
    let estimate = if bits >= HIGH_DWORD_SUFFICES {
        let high = e.field(rest, 32, 32);
        let high = e.uitofp(high, Type::Float);
        e.fmul(high, reciprocal)
    } else {
        let rest = approximate(e, rest);
        let scale = if shift == 0 { reciprocal } else { e.fmul(reciprocal, 0.5f64.powi(shift as i32)) };
        e.fmul(rest, scale)
    };
    Digit { value: e.fptoui(estimate, Type::I32), shift }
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
    // The last digits sum to less than 2^32, and are added as i32. The others are added as i64.
    let mut small_digits = Vec::new();
    let mut large_digits = Vec::new();
    loop {
        let Digit { value, shift } = estimate_digit(e, rest, reciprocal, bits);
        let wide = e.zext(value, Type::I64);
        let step = if shift == 0 { negated } else { e.shl(negated, shift) };
        let taken = e.mul(wide, step);
        rest = e.add(taken, rest);
        if bits < 32 {
            small_digits.push(value);
        } else {
            large_digits.push(Digit { value: wide, shift });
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
    let mut small_sum = small_digits[0];
    for &digit in &small_digits[1..] {
        small_sum = e.add(small_sum, digit);
    }
    let small_sum = increment_if(e, small_sum, is_short);
    let mut quotient = e.zext(small_sum, Type::I64);
    for Digit { value, shift } in large_digits {
        let placed = if shift == 0 { value } else { e.shl(value, shift) };
        quotient = e.add(quotient, placed);
    }
    quotient
}

/// Shifts and subtracts, once for each bit that the quotient can have.
fn by_bits(e: &mut Expander, numerator: Value, divisor: Value, part: Part) -> Value {
    let ty = e.ty(numerator);
    let [numerator_zeros, divisor_zeros] = [numerator, divisor].map(|x| {
        let zeros = e.leading_zeros(x);
        e.trunc(zeros, Type::I32)
    });
    let gap = e.call2(Intrinsic::USubSat, divisor_zeros, numerator_zeros);
    let amount = e.zext(gap, ty);
    let zero = e.int(ty, 0);
    let aligned_divisor = e.shl(divisor, amount);

    let [quotient, rest, ..] =
        e.repeat([zero, numerator, aligned_divisor, gap], |e, [mut quotient, rest, step, left]| {
            let fits = e.icmp(IntPredicate::Uge, rest, step);
            if part == Part::Quotient {
                let doubled = e.shl(quotient, 1);
                let bit = e.zext(fits, ty);
                quotient = e.or(doubled, bit);
            }
            let reduced = e.sub(rest, step);
            let rest = e.select(fits, reduced, rest);
            let step = e.lshr(step, 1);
            let left_after = e.add(left, -1);
            let again = e.icmp(IntPredicate::Ne, left, 0);
            ([quotient, rest, step, left_after], again)
        });
    if part == Part::Quotient { quotient } else { rest }
}
