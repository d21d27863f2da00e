//! `frem`, exact as `fmod` is.

use crate::ir::{FloatPredicate, IntPredicate, Intrinsic, Type, Value};
use crate::lower::expander::Expander;

/// The quotient's bits for each round. Its estimate is good to 21 bits, so the nearest integer is less than 1 off.
const STEP_BITS: i32 = 19;

/// Reduces x's significand modulo y's, while it shifts the gap between their exponents in. What is left is always a
/// multiple of the ulp of y's significand and smaller than that significand, so no step rounds.
pub(super) fn frem(e: &mut Expander, x: Value, y: Value) -> Value {
    let ty = e.ty(x);
    if ty.bits() < 32 {
        let [x, y] = [x, y].map(|operand| e.fpext(operand, Type::Float));
        let remainder = frem(e, x, y);
        return e.fptrunc(remainder, ty);
    }

    let size_x = e.fabs(x);
    let size_y = e.fabs(y);
    let (numerator, exponent_x) = frexp(e, size_x);
    let (divisor, exponent_y) = frexp(e, size_y);
    let narrow = e.fptrunc(divisor, Type::Float);
    let reciprocal = e.call(Intrinsic::Rcp, &[narrow]);
    let reciprocal = e.fpext(reciprocal, ty);
    let negated = e.fneg(divisor);
    let gap = e.sub(exponent_x, exponent_y);

    let [rest, _] = e.repeat([numerator, gap], |e, [rest, gap]| {
        let step = e.call2(Intrinsic::SMin, gap, STEP_BITS);
        let shifted = e.ldexp(rest, step);
        let estimate = e.fmul(shifted, reciprocal);
        let quotient = e.call(Intrinsic::Rint, &[estimate]);
        let rest = e.fma(quotient, negated, shifted);
        let gap = e.sub(gap, step);
        let again = e.icmp(IntPredicate::Sgt, gap, 0);
        ([rest, gap], again)
    });

    // The last quotient was the nearest one, so it may have been one too large.
    let is_negative = e.fcmp(FloatPredicate::Olt, rest, 0.0);
    let raised = e.fadd(rest, divisor);
    let rest = e.select(is_negative, raised, rest);
    let scaled = e.ldexp(rest, exponent_y);
    let remainder = e.call2(Intrinsic::CopySign, scaled, x);

    // A NaN operand, an infinite x or a zero y has made the loop's result NaN, through inf - inf or inf * 0.
    let is_reduced = e.fcmp(FloatPredicate::Olt, size_x, size_y);
    e.select(is_reduced, x, remainder)
}

/// The significand and the exponent.
fn frexp(e: &mut Expander, x: Value) -> (Value, Value) {
    let ty = e.ty(x);
    let parts = e.intrinsic(Intrinsic::Frexp, ty.with_exponent(), &[x]);
    let significand = e.extract_value(parts, 0, ty);
    let exponent = e.extract_value(parts, 1, Type::I32);
    (significand, exponent)
}
