//! Conversions that the hardware lacks: integers wider than 32 bits, saturation, and double to half.
//!
//! Two roundings in a row give the nearest value only if the first rounds to odd: it truncates, and sets the last bit
//! if anything was lost. That needs two bits more than the second keeps.

use super::{Expander, Request, float, integer};
use crate::ir::{FloatPredicate, IntPredicate, Intrinsic, Op, Sign, Type, Value, low_mask};
use crate::lower::expander::{TWO_TO_32, sign_bit_count};

/// A double rounded to odd at `kept` significant bits, which a float then holds.
pub(super) fn shorten(e: &mut Expander, x: Value, kept: u32) -> Value {
    let ty = e.ty(x);
    let lost = low_mask(f64::MANTISSA_DIGITS - kept);
    let bits = e.bitcast(x, ty.as_int());
    // Adding all ones to the lost bits carries into the last kept bit unless they are all zero.
    let tail = e.and(bits, lost);
    let carried = e.add(tail, lost);
    let odd = e.or(bits, carried);
    let odd = e.and(odd, !lost);
    let odd = e.bitcast(odd, ty);
    e.fptrunc(odd, ty.with_scalar(Type::Float))
}

pub(super) fn double_to_half(e: &mut Expander, request: Request) -> Value {
    let float = shorten(e, request.args[0], f32::MANTISSA_DIGITS);
    e.fptrunc(float, request.ty)
}

/// The number `factor * 2^exponent`.
struct Scaled {
    factor: Value,
    /// An i32; `None` stands for zero.
    exponent: Option<Value>,
}

/// An integer as a factor of `kept` bits, rounded to odd, and a power of two.
fn normalize(e: &mut Expander, x: Value, kept: u32, sign: Sign) -> Scaled {
    let ty = e.ty(x);
    let lost = ty.scalar_bits() - kept;

    // The leading zeros of this are the bits that x can lose at the top.
    let significant = if sign.is_signed() {
        let doubled = e.shl(x, 1);
        e.xor(x, doubled)
    } else {
        x
    };
    let top = e.field(significant, kept, lost);
    let spare = e.leading_zeros(top);
    let amount = e.zext(spare, ty);
    let raised = e.shl(x, amount);

    let head = e.field(raised, lost, kept);
    let tail = e.field(raised, 0, lost);
    let is_inexact = e.icmp(IntPredicate::Ne, tail, 0);
    let sticky = e.zext(is_inexact, ty.with_scalar(Type::Int(kept)));

    let lost = e.int(ty.with_scalar(Type::I32), lost);
    let spare = e.zext_or_trunc(spare, ty.with_scalar(Type::I32));
    let factor = e.or(head, sticky);
    let exponent = e.sub(lost, spare);
    Scaled { factor, exponent: Some(exponent) }
}

pub(super) fn int_to_float(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, .. } = request;
    let x = request.args[0];
    let sign = if op == Op::SiToFp { Sign::Signed } else { Sign::Unsigned };
    if let Some(float) = extended_int_to_float(e, request) {
        return float;
    }

    // A float holds every integer that is finite as a half, so rounding to it first does no harm.
    let via = if ty.scalar() == Type::Double { ty } else { ty.with_scalar(Type::Float) };
    let kept = match ty.scalar() {
        Type::Double => 64,
        Type::BFloat => f32::MANTISSA_DIGITS,
        _ => 32,
    };
    let whole_dwords = ty.with_scalar(Type::Int(e.ty(x).scalar_bits().next_multiple_of(32)));
    let fits = e.ty(x).scalar_bits() <= kept;
    let x = e.ext_or_trunc(x, whole_dwords, sign);
    let Scaled { factor, exponent } =
        if fits { Scaled { factor: x, exponent: None } } else { normalize(e, x, kept, sign) };

    let mut float = if kept == 64 { i64_to_double(e, op, factor, via) } else { e.cast(op, factor, via) };
    if let Some(exponent) = exponent {
        float = e.ldexp(float, exponent);
    }
    e.convert(float, ty.scalar())
}

/// `itofp (zext x)  =>  uitofp x` and `sitofp (sext x)  =>  sitofp x`, where x fits a dword.
fn extended_int_to_float(e: &mut Expander, request: Request) -> Option<Value> {
    let extended = request.args[0];
    let op = match (request.op, e.body.op(extended)) {
        (_, Op::ZExt) => Op::UiToFp,
        (Op::SiToFp, Op::SExt) => Op::SiToFp,
        _ => return None,
    };
    let x = e.body.operand(extended, 0);
    // A chain of extensions is not followed, so that this recursion stays shallow.
    if e.ty(x).scalar_bits() > 32 || matches!(e.body.op(x), Op::ZExt | Op::SExt) {
        return None;
    }
    Some(e.lower(op, request.ty, &[x]))
}

/// Each half is exact as a double, so only their sum rounds. `op` converts the high half.
fn i64_to_double(e: &mut Expander, op: Op, x: Value, ty: Type) -> Value {
    let low = e.field(x, 0, 32);
    let high = e.field(x, 32, 32);
    let low = e.uitofp(low, ty);
    let high = e.cast(op, high, ty);
    let high = e.ldexp(high, 32);
    e.fadd(high, low)
}

pub(super) fn float_to_int(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, .. } = request;
    let x = request.args[0];
    let sign = if op == Op::FpToSi { Sign::Signed } else { Sign::Unsigned };
    match e.ty(x).scalar() {
        Type::BFloat => {
            let float = e.convert(x, Type::Float);
            return e.lower(op, ty, &[float]);
        }
        // Every finite half fits an i32.
        Type::Half => {
            let narrow = e.cast(op, x, ty.with_scalar(Type::I32));
            return e.ext_or_trunc(narrow, ty, sign);
        }
        _ => {}
    }

    let size = if sign.is_signed() { e.fabs(x) } else { x };
    let magnitude = if ty.scalar_bits() <= 64 { by_halves(e, size) } else { by_shifting(e, size, ty) };
    let magnitude = e.trunc(magnitude, ty);
    if !sign.is_signed() {
        return magnitude;
    }
    let bits_type = e.ty(x).as_int();
    let bits = e.bitcast(x, bits_type);
    let is_negative = e.sign_mask(bits);
    let is_negative = e.sext_or_trunc(is_negative, ty);
    e.negate_if(magnitude, is_negative)
}

/// A float in the range of a u64, truncated. Taking the high dword off is exact.
fn by_halves(e: &mut Expander, x: Value) -> Value {
    let ty = e.ty(x);
    let i32 = ty.with_scalar(Type::I32);
    let i64 = ty.with_scalar(Type::I64);
    let scaled = e.fmul(x, 1.0 / TWO_TO_32);
    let high = e.fptoui(scaled, i32);
    let taken = e.uitofp(high, ty);
    let rest = e.fma(taken, -TWO_TO_32, x);
    let low = e.fptoui(rest, i32);

    let low = e.zext(low, i64);
    let high = e.zext(high, i64);
    let high = e.shl(high, 32);
    e.or(high, low)
}

/// A float in the range of a wide unsigned type, truncated: its top 64 bits, shifted into place.
fn by_shifting(e: &mut Expander, x: Value, ty: Type) -> Value {
    let (_, exponent) = float::split(e, x);
    let excess = e.add(exponent, -64);
    let excess = e.call2(Intrinsic::SMax, excess, 0);
    let down = e.neg(excess);
    let scaled = e.ldexp(x, down);
    let top = by_halves(e, scaled);
    let top = e.zext(top, ty);
    let amount = e.zext(excess, ty);
    e.shl(top, amount)
}

/// `llvm.fptosi.sat` and `llvm.fptoui.sat`.
pub(super) fn saturating(e: &mut Expander, request: Request) -> Value {
    let ty = request.ty;
    let sign = request.signed_for(&[Intrinsic::FpToSiSat]);
    let op = if sign.is_signed() { Op::FpToSi } else { Op::FpToUi };
    let bits = ty.scalar_bits();
    let x = request.args[0];
    let x = if e.ty(x).scalar_bits() < 32 { e.convert(x, Type::Float) } else { x };
    if bits <= 32 {
        // The hardware's conversions saturate, and take NaN to zero.
        let wide = e.cast(op, x, ty.with_scalar(Type::I32));
        return integer::saturate(e, wide, ty, sign);
    }

    let [least, greatest] = integer::limits(e, ty, bits, sign);
    let end = 2f64.powi((bits - sign_bit_count(sign)) as i32);
    let result = e.lower(op, ty, &[x]);
    let is_above = e.fcmp(FloatPredicate::Oge, x, end);
    let result = e.select(is_above, greatest, result);
    // A NaN counts as below, which is right where the least number is zero.
    let is_below = e.fcmp(FloatPredicate::Ule, x, if sign.is_signed() { -end } else { 0.0 });
    let result = e.select(is_below, least, result);
    if !sign.is_signed() {
        return result;
    }
    let is_number = e.fcmp(FloatPredicate::Ord, x, x);
    e.select(is_number, result, 0)
}
