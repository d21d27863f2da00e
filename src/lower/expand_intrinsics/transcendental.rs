//! Exponentials, logarithms, powers, sines and cosines, from the hardware's `exp2`, `log2`, `sin` and `cos` of floats.
//! Those are good to about one ulp but know no denormals. The 16-bit types are computed as floats.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, TAU};

use super::{Expander, Request};
use crate::ir::{Flags, FloatPredicate, Intrinsic, Op, Type, Value};
use crate::target::Denormals;

/// What an operation needs beyond the hardware's instruction.
#[derive(Clone, Copy)]
struct Needs {
    /// Denormal floats as inputs and results.
    denormals: bool,
    /// All the bits of a float.
    precision: bool,
}

pub(super) fn expand(e: &mut Expander, request: Request) -> Value {
    use Intrinsic::*;
    let Op::Intrinsic(intrinsic) = request.op else { unreachable!("these are intrinsics") };
    let ty = request.ty;
    let is_native_half = ty == Type::Half && e.target.processor.has_16_bit_insts;
    if is_native_half && matches!(intrinsic, Exp2 | Log2) {
        return e.call(if intrinsic == Exp2 { HwExp2 } else { HwLog }, request.args);
    }
    let needs = Needs {
        denormals: ty != Type::Half && e.target.float_mode.f32 != Denormals::Flush,
        precision: ty == Type::Float && !e.allowed.contains(Flags::AFN),
    };
    let x = e.convert(request.args[0], Type::Float);
    let result = match intrinsic {
        Exp2 => exp2(e, x, needs),
        Exp => exp(e, x, LOG2_E, needs),
        Exp10 => exp(e, x, LOG2_10, needs),
        Log2 => log2(e, x, needs),
        Log => log(e, x, LN_2, needs),
        Log10 => log(e, x, LOG10_2, needs),
        Sin => periodic(e, HwSin, x),
        Cos => periodic(e, HwCos, x),
        _ => {
            let y = e.convert(request.args[1], Type::Float);
            pow(e, x, y, needs)
        }
    };
    e.convert(result, ty)
}

/// A product with a constant that has twice a float's precision: the rounded product and its error.
fn long_product(e: &mut Expander, x: Value, factor: f64) -> (Value, Value) {
    let head = f64::from(factor as f32);
    let product = e.fmul(x, head);
    let negated = e.fneg(product);
    let error = e.fma(x, head, negated);
    let error = e.fma(x, factor - head, error);
    (product, error)
}

/// A denormal result comes from `2^x = 2^(x + 64) * 2^-64`.
fn exp2(e: &mut Expander, x: Value, needs: Needs) -> Value {
    if !needs.denormals {
        return e.call(Intrinsic::HwExp2, &[x]);
    }
    let is_tiny = e.fcmp(FloatPredicate::Olt, x, -126.0);
    let shift = e.select_constant(is_tiny, Type::Float, 64.0, 0.0);
    let raised = e.fadd(x, shift);
    let power = e.call(Intrinsic::HwExp2, &[raised]);
    let lowered = e.fmul(power, 0.5f64.powi(64));
    e.select(is_tiny, lowered, power)
}

/// `base^x = 2^(x * log2(base))`. For precision, the whole part of that exponent goes to `ldexp`, which leaves the
/// fraction room for the product's error.
fn exp(e: &mut Expander, x: Value, log2_base: f64, needs: Needs) -> Value {
    if !needs.precision {
        let exponent = e.fmul(x, log2_base);
        return exp2(e, exponent, needs);
    }
    let (exponent, error) = long_product(e, x, log2_base);
    let whole = e.call(Intrinsic::Rint, &[exponent]);
    let fraction = e.fsub(exponent, whole);
    let fraction = e.fadd(fraction, error);
    let power = e.call(Intrinsic::HwExp2, &[fraction]);
    let whole = e.fptosi(whole, Type::I32);
    let result = e.ldexp(power, whole);
    // Far outside the range the fraction means nothing.
    let is_above_zero = e.fcmp(FloatPredicate::Uge, exponent, -151.0);
    let result = e.select(is_above_zero, result, 0.0);
    let is_finite = e.fcmp(FloatPredicate::Ule, exponent, 129.0);
    e.select(is_finite, result, f64::INFINITY)
}

/// A denormal input goes in as `log2(x) = log2(x * 2^32) - 32`.
fn log2(e: &mut Expander, x: Value, needs: Needs) -> Value {
    if !needs.denormals {
        return e.call(Intrinsic::HwLog, &[x]);
    }
    let is_tiny = e.fcmp(FloatPredicate::Olt, x, f64::from(f32::MIN_POSITIVE));
    let shift = e.select_constant(is_tiny, Type::I32, 32, 0);
    let raised = e.ldexp(x, shift);
    let logarithm = e.call(Intrinsic::HwLog, &[raised]);
    let shift = e.uitofp(shift, Type::Float);
    e.fsub(logarithm, shift)
}

/// `log(x) = log2(x) * log(2)`, in any base.
fn log(e: &mut Expander, x: Value, log_of_two: f64, needs: Needs) -> Value {
    let binary = log2(e, x, needs);
    if !needs.precision {
        return e.fmul(binary, log_of_two);
    }
    // Both parts of the factor are positive, so an infinity stays one.
    let nearest = log_of_two as f32;
    let head = f64::from(if f64::from(nearest) < log_of_two { nearest } else { nearest.next_down() });
    let tail = e.fmul(binary, log_of_two - head);
    e.fma(binary, head, tail)
}

/// The hardware measures an angle in whole turns. Some processors take only small angles, so there the whole turns are
/// dropped first.
fn periodic(e: &mut Expander, hardware: Intrinsic, x: Value) -> Value {
    let mut turns = e.fmul(x, 1.0 / TAU);
    if !e.target.processor.has_full_trig_range {
        let whole = e.call(Intrinsic::Rint, &[turns]);
        turns = e.fsub(turns, whole);
    }
    e.call(hardware, &[turns])
}

/// `|x|^y = 2^(y * log2|x|)`, and then the cases of a negative x.
fn pow(e: &mut Expander, x: Value, y: Value, needs: Needs) -> Value {
    let size = e.fabs(x);
    let logarithm = log2(e, size, needs);
    // Zero times anything is zero here, which makes 1^y and x^0 one.
    let exponent = e.call2(Intrinsic::FMulLegacy, y, logarithm);
    let power = exp2(e, exponent, needs);

    // An odd power keeps the sign of x.
    let half = e.fmul(y, 0.5);
    let whole = e.call(Intrinsic::Trunc, &[half]);
    let parity = e.fsub(half, whole);
    let parity = e.fabs(parity);
    let is_odd = e.fcmp(FloatPredicate::Oeq, parity, 0.5);
    let sign = e.select(is_odd, x, 0.0);
    let power = e.call2(Intrinsic::CopySign, power, sign);

    // A finite negative number has no real power with a fractional exponent.
    let whole = e.call(Intrinsic::Trunc, &[y]);
    let is_fraction = e.fcmp(FloatPredicate::Une, whole, y);
    let is_negative = e.fcmp(FloatPredicate::Olt, x, 0.0);
    let is_finite = e.fcmp(FloatPredicate::One, size, f64::INFINITY);
    let has_no_root = e.and(is_negative, is_finite);
    let is_invalid = e.and(has_no_root, is_fraction);
    let nan = e.float(Type::Float, f64::NAN);
    e.select(is_invalid, nan, power)
}
