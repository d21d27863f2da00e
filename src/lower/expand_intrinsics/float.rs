//! Float intrinsics with an exact result that no one instruction gives.

use super::{Expander, Request, integer};
use crate::ir::{Flags, FloatPredicate, IntPredicate, Intrinsic, Op, Sign, Type, Value};

/// `minimum`, `maximum` and their `num` forms. The hardware's minimum and maximum already put -0 below +0; only their
/// NaNs differ.
pub(super) fn extremum(e: &mut Expander, request: Request) -> Value {
    let is_min = request.is_any(&[Intrinsic::Minimum, Intrinsic::MinimumNum]);
    let intrinsic = if is_min { Intrinsic::MinNum } else { Intrinsic::MaxNum };
    let [x, y] = request.first_args();
    if e.allowed.contains(Flags::NNAN) {
        e.flags = Flags::NNAN;
        let result = e.call2(intrinsic, x, y);
        e.flags = Flags::empty();
        return result;
    }
    if request.is_any(&[Intrinsic::MinimumNum, Intrinsic::MaximumNum]) {
        let quiet = [x, y].map(|operand| e.call(Intrinsic::Canonicalize, &[operand]));
        return e.call(intrinsic, &quiet);
    }
    let result = e.call2(intrinsic, x, y);
    let is_ordered = e.fcmp(FloatPredicate::Ord, x, y);
    e.select(is_ordered, result, f64::NAN)
}

/// `fma` of halves, in doubles. A float would round twice. A double loses a part of the sum only where that is far from
/// any tie.
pub(super) fn half_fma(e: &mut Expander, request: Request) -> Value {
    let wide: [Value; 3] = request.first_args().map(|arg| e.convert(arg, Type::Double));
    let sum = e.call(Intrinsic::Fma, &wide);
    e.convert(sum, Type::Half)
}

/// `round(x)  =>  trunc(x) + copysign(|x - trunc(x)| >= 0.5 ? 1 : 0, x)`
pub(super) fn round(e: &mut Expander, request: Request) -> Value {
    let x = request.args[0];
    let whole = e.lower_call(Intrinsic::Trunc, &[x]);
    let fraction = e.fsub(x, whole);
    let fraction = e.fabs(fraction);
    let is_far = e.fcmp(FloatPredicate::Oge, fraction, 0.5);
    let step = e.select_constant(is_far, request.ty, 1.0, 0.0);
    let step = e.call2(Intrinsic::CopySign, step, x);
    e.fadd(whole, step)
}

pub(super) fn round_to_int(e: &mut Expander, request: Request) -> Value {
    let rounding = if request.is(Intrinsic::LRint) { Intrinsic::Rint } else { Intrinsic::Round };
    let whole = e.lower_call(rounding, request.args);
    e.lower(Op::FpToSi, request.ty, &[whole])
}

/// `rint`, `floor`, `ceil` or `trunc` of a double. A sum of 2^52 or more has no bits for a fraction.
pub(super) fn round_by_addition(e: &mut Expander, request: Request) -> Value {
    const WHOLE: f64 = (1u64 << 52) as f64;
    let x = request.args[0];
    let size = e.fabs(x);
    let has_fraction = e.fcmp(FloatPredicate::Olt, size, WHOLE);
    let bias = e.select_constant(has_fraction, request.ty, WHOLE, 0.0);
    let raised = e.fadd(size, bias);
    let mut whole = e.fsub(raised, bias);
    if !request.is(Intrinsic::Rint) {
        // `trunc` is the floor of the magnitude. Where the nearest integer lies on the wrong side, it steps back by 1.
        let exact = if request.is(Intrinsic::Trunc) { size } else { x };
        let nearest = if request.is(Intrinsic::Trunc) { whole } else { e.call2(Intrinsic::CopySign, whole, x) };
        let (past, step) =
            if request.is(Intrinsic::Ceil) { (FloatPredicate::Olt, 1.0) } else { (FloatPredicate::Ogt, -1.0) };
        let is_past = e.fcmp(past, nearest, exact);
        let step = e.select_constant(is_past, request.ty, step, 0.0);
        whole = e.fadd(nearest, step);
    }
    e.call2(Intrinsic::CopySign, whole, x)
}

/// The significand and the i32 exponent of a float or a double, as `frexp` gives them.
pub(super) fn split(e: &mut Expander, x: Value) -> (Value, Value) {
    let ty = e.ty(x);
    let significand = e.by_lane(ty, &[x], |e, lane| e.call(Intrinsic::FrexpMant, lane));
    let exponent =
        e.by_lane(ty.with_scalar(Type::I32), &[x], |e, lane| e.intrinsic(Intrinsic::FrexpExp, Type::I32, lane));
    if !e.target.processor.fract_bug {
        return (significand, exponent);
    }
    // On such a processor the two instructions are wrong for infinities and NaNs.
    let size = e.fabs(x);
    let is_finite = e.fcmp(FloatPredicate::Olt, size, f64::INFINITY);
    let significand = e.select(is_finite, significand, x);
    let exponent = e.select(is_finite, exponent, 0);
    (significand, exponent)
}

pub(super) fn frexp(e: &mut Expander, request: Request) -> Value {
    let x = request.args[0];
    let ty = e.ty(x).scalar();
    let wide = if ty.bits() < 32 { e.convert(x, Type::Float) } else { x };
    let (significand, exponent) = split(e, wide);
    let (exponent_type, _) = e.types.member(request.ty, 1).expect("frexp gives a pair");
    let significand = e.convert(significand, ty);
    let exponent = e.sext_or_trunc(exponent, exponent_type);
    e.pair(request.ty, significand, exponent)
}

/// Makes the exponent an i32 for each lane.
pub(super) fn ldexp(e: &mut Expander, request: Request) -> Value {
    let [x, exponent] = request.first_args();
    let exponent = if e.ty(exponent).is_vector() {
        exponent
    } else {
        let lanes = request.ty.with_scalar(e.ty(exponent));
        e.by_lane(lanes, &[], |_, _| exponent)
    };
    let i32 = request.ty.with_scalar(Type::I32);
    let is_wide = e.ty(exponent).scalar_bits() > 32;
    let exponent = if is_wide { integer::saturate(e, exponent, i32, Sign::Signed) } else { e.sext(exponent, i32) };
    e.lower_call(Intrinsic::Ldexp, &[x, exponent])
}

/// `powi`, by repeated squaring.
pub(super) fn integer_power(e: &mut Expander, request: Request) -> Value {
    let ty = request.ty;
    let [base, exponent] = request.first_args();
    let one = e.float(ty, 1.0);
    if let Some(exponent) = e.body.signed_int(exponent) {
        let product = constant_power(e, base, exponent.unsigned_abs()).unwrap_or(one);
        return if exponent < 0 { e.lower(Op::FDiv, ty, &[one, product]) } else { product };
    }

    let size = e.abs(exponent);
    let [product, ..] = e.repeat([one, base, size], |e, [product, square, bits]| {
        let bit = e.trunc(bits, Type::I1);
        let factor = e.select(bit, square, one);
        let product = multiply(e, product, factor);
        let square = multiply(e, square, square);
        let higher_bits = e.lshr(bits, 1);
        let again = e.icmp(IntPredicate::Ugt, bits, 1);
        ([product, square, higher_bits], again)
    });
    let is_negative = e.icmp(IntPredicate::Slt, exponent, 0);
    let inverse = e.lower(Op::FDiv, ty, &[one, product]);
    e.select(is_negative, inverse, product)
}

/// `None` for the exponent 0.
fn constant_power(e: &mut Expander, base: Value, exponent: u128) -> Option<Value> {
    let mut product = None;
    let mut square = base;
    for bit in 0..=exponent.checked_ilog2()? {
        if bit > 0 {
            square = multiply(e, square, square);
        }
        if exponent >> bit & 1 == 1 {
            product = Some(match product {
                Some(product) => multiply(e, product, square),
                None => square,
            });
        }
    }
    product
}

fn multiply(e: &mut Expander, x: Value, y: Value) -> Value {
    e.lower(Op::FMul, e.ty(x), &[x, y])
}
