//! Fixed-point division, the float functions with two results, and truncation in a stated direction.

use super::Request;
use crate::ir::{Builder, Flags, FloatPredicate, IntPredicate, Intrinsic, Op, Sign, Type, Value};
use num_bigint::BigUint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Wraps,
    Saturates,
}

/// `div.fix(x, y, scale)  =>  (x << scale) / y`, in a type that holds it. It rounds down, as LLVM's expansion does.
pub fn fixed_quotient(b: &mut Builder, sign: Sign, overflow: Overflow, request: Request) -> Option<Value> {
    let [x, y, scale] = request.first_args();
    let bits = request.ty.scalar_bits();
    let scale = b.body.int(scale).filter(|&scale| scale <= bits.into())? as u32;
    // One bit more holds the quotient of the least number and -1.
    let wide = request.ty.with_scalar(Type::Int(bits + scale + u32::from(sign.is_signed())));
    let [x, y] = [x, y].map(|operand| b.ext_or_trunc(operand, wide, sign));
    let dividend = b.shl(x, scale);

    let mut quotient = match sign {
        Sign::Signed => floor_quotient(b, dividend, y),
        Sign::Unsigned => b.binary(Op::UDiv, dividend, y),
    };
    if overflow == Overflow::Saturates {
        let greatest = (BigUint::from(1u8) << (bits - u32::from(sign.is_signed()))) - 1u8;
        let greatest = b.body.const_big(wide, greatest);
        quotient = b.call(if sign.is_signed() { Intrinsic::SMin } else { Intrinsic::UMin }, &[quotient, greatest]);
        if sign.is_signed() {
            let least = b.not(greatest);
            quotient = b.call(Intrinsic::SMax, &[quotient, least]);
        }
    }
    Some(b.trunc(quotient, request.ty))
}

/// `sdiv` truncates, which is one too high for a negative quotient with a remainder.
fn floor_quotient(b: &mut Builder, x: Value, y: Value) -> Value {
    let truncated = b.binary(Op::SDiv, x, y);
    let product = b.mul(truncated, y);
    let is_inexact = b.icmp(IntPredicate::Ne, product, x);
    let signs = b.xor(x, y);
    let is_negative = b.icmp(IntPredicate::Slt, signs, 0);
    let is_too_high = b.and(is_inexact, is_negative);
    let excess = b.zext(is_too_high, b.ty(x));
    b.sub(truncated, excess)
}

pub fn sine_and_cosine(b: &mut Builder, request: Request) -> Option<Value> {
    let sine = b.call(Intrinsic::Sin, request.args);
    let cosine = b.call(Intrinsic::Cos, request.args);
    Some(b.pair(request.ty, sine, cosine))
}

/// `modf(x)  =>  {copysign(x - trunc x, x), trunc x}`. The fraction of an infinity is zero.
pub fn fraction_and_integer(b: &mut Builder, request: Request) -> Option<Value> {
    let x = request.args[0];
    let integer = b.call(Intrinsic::Trunc, &[x]);
    let difference = b.fsub(x, integer);
    let has_fraction = b.fcmp(FloatPredicate::Une, x, integer);
    let size = b.select(has_fraction, difference, 0.0);
    let fraction = b.call(Intrinsic::CopySign, &[size, x]);
    Some(b.pair(request.ty, fraction, integer))
}

/// Rounds to nearest, and takes the neighbouring float if that went the wrong way. A float's bits count its size, so
/// one more is further from zero. The step also leads from zero to the least denormal, and back from an infinity.
pub fn truncate_toward(b: &mut Builder, request: Request) -> Option<Value> {
    let x = request.args[0];
    let bits_type = request.ty.as_int();
    // The steps may meet an infinity even where the call promises none.
    b.flags = Flags::empty();
    let nearest = b.inst(Op::FpTrunc, request.ty, &[x]);
    let widened = b.fpext(nearest, b.ty(x));
    let [size, exact_size] = [widened, x].map(|float| b.call(Intrinsic::Fabs, &[float]));
    let went_wrong_way = match request.text {
        "round.tonearest" => return Some(nearest),
        "round.upward" => b.fcmp(FloatPredicate::Olt, widened, x),
        "round.downward" => b.fcmp(FloatPredicate::Ogt, widened, x),
        "round.towardzero" => b.fcmp(FloatPredicate::Ogt, size, exact_size),
        _ => return None,
    };
    let is_too_small = b.fcmp(FloatPredicate::Olt, size, exact_size);
    let outward = b.int(bits_type, 1);
    let step = b.select(is_too_small, outward, -1);
    let bits = b.bitcast(nearest, bits_type);
    let neighbour = b.add(bits, step);
    let neighbour = b.bitcast(neighbour, request.ty);
    Some(b.select(went_wrong_way, neighbour, nearest))
}
