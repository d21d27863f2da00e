//! `bfloat`, which the hardware only stores. It is the high half of a float, and is computed as one: with more than
//! twice the bits, a float's sum, product, quotient and root round to the right `bfloat`.

use super::{Expander, Request, Values, convert};
use crate::ir::{FloatPredicate, Intrinsic, Op, Type, Value};

/// The significant bits of a `bfloat`.
const PRECISION: u32 = 8;
const SIGN: u32 = 0x8000;

pub(super) fn extend(e: &mut Expander, request: Request) -> Value {
    let ty = request.ty;
    let bits = e.bitcast(request.args[0], ty.with_scalar(Type::I16));
    let bits = e.zext(bits, ty.with_scalar(Type::I32));
    let bits = e.shl(bits, 16);
    let float = e.bitcast(bits, ty.with_scalar(Type::Float));
    e.fpext(float, ty)
}

/// Rounds to nearest, and ties to even: `(bits + 0x7fff + (the last kept bit)) >> 16`.
pub(super) fn truncate(e: &mut Expander, request: Request) -> Value {
    let x = request.args[0];
    // Few enough bits are kept that a denormal float holds them too.
    let float = if e.ty(x).scalar() == Type::Double { convert::shorten(e, x, PRECISION + 2) } else { x };
    let bits = e.bitcast(float, request.ty.with_scalar(Type::I32));
    let high = e.lshr(bits, 16);
    let is_odd = e.and(high, 1);
    let tied = e.add(bits, is_odd);
    let rounded = e.add(tied, 0x7fff);

    // Rounding could turn a NaN into an infinity, so a NaN is only made quiet.
    let is_nan = e.fcmp(FloatPredicate::Uno, float, float);
    let quiet = e.or(bits, 0x40_0000);
    let bits = e.select(is_nan, quiet, rounded);
    let high = e.field(bits, 16, 16);
    e.bitcast(high, request.ty)
}

/// Any arithmetic or comparison.
pub(super) fn operate(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, args, .. } = request;
    if op == Op::FNeg || request.is_any(&[Intrinsic::Fabs, Intrinsic::CopySign]) {
        return change_sign(e, request);
    }
    if request.is(Intrinsic::Fma) {
        return fma(e, request);
    }
    // An exponent can take a float into the denormals, where it would round early.
    let via = if request.is(Intrinsic::Ldexp) { Type::Double } else { Type::Float };
    let mut args = Values::from_slice(args);
    for arg in &mut args {
        if e.ty(*arg).is_float() {
            *arg = e.convert(*arg, via);
        }
    }
    if !ty.is_float() {
        return e.lower(op, ty, &args);
    }
    let result = if request.is(Intrinsic::FMulAdd) {
        // The product is rounded to a `bfloat` first, since a sum that is rounded twice is neither fused nor unfused.
        let product = e.fmul(args[0], args[1]);
        let product = e.convert(product, Type::BFloat);
        let product = e.convert(product, via);
        e.fadd(product, args[2])
    } else {
        e.lower(op, ty.with_scalar(via), &args)
    };
    e.convert(result, Type::BFloat)
}

fn change_sign(e: &mut Expander, request: Request) -> Value {
    let mut bits = Values::new();
    for &arg in request.args {
        bits.push(e.bitcast(arg, request.ty.as_int()));
    }
    let mut result = if request.op == Op::FNeg { e.xor(bits[0], SIGN) } else { e.and(bits[0], !SIGN) };
    if request.is(Intrinsic::CopySign) {
        let sign = e.and(bits[1], SIGN);
        result = e.or(result, sign);
    }
    e.bitcast(result, request.ty)
}

/// The product is exact as a double. An addend far below it matters only in breaking a tie, so it is raised to where
/// the sum does not lose it.
fn fma(e: &mut Expander, request: Request) -> Value {
    let [x, y, addend] = request.first_args().map(|arg| e.convert(arg, Type::Double));
    let product = e.fmul(x, y);
    let size = e.fabs(product);
    let least = e.ldexp(size, -30);
    let least = e.call2(Intrinsic::MinNum, least, 2f64.powi(100));
    let addend_size = e.fabs(addend);
    let is_small = e.fcmp(FloatPredicate::Olt, addend_size, least);
    let is_not_zero = e.fcmp(FloatPredicate::One, addend, 0.0);
    let is_lost = e.and(is_small, is_not_zero);
    let raised = e.call2(Intrinsic::CopySign, least, addend);
    let addend = e.select(is_lost, raised, addend);
    let sum = e.fadd(product, addend);
    e.convert(sum, Type::BFloat)
}
