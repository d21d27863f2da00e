//! Conversions that the hardware lacks: integers wider than 32 bits, saturation, and double to half.
//!
//! Two roundings in a row give the nearest value only if the first rounds to odd: it truncates, and sets the last bit
//! if anything was lost. That needs two bits more than the second keeps.

use super::intrinsics::Request;
use super::{Expander, integer};
use crate::ir::{FloatPredicate, IntPredicate, Intrinsic, Op, Type, Value, low_mask};

const TWO_TO_32: f64 = (1u64 << 32) as f64;

/// A double rounded to odd at `kept` significant bits, which a float then holds.
pub fn shorten(e: &mut Expander, x: Value, kept: u32) -> Value {
    let ty = e.ty(x);
    let lost = low_mask(f64::MANTISSA_DIGITS - kept);
    let bits = e.bitcast(x, ty.as_int());
    let tail = e.and(bits, lost);
    let carried = e.add(tail, lost);
    let odd = e.or(bits, carried);
    let odd = e.and(odd, !lost);
    let odd = e.bitcast(odd, ty);
    e.fptrunc(odd, ty.with_scalar(Type::Float))
}

pub fn double_to_half(e: &mut Expander, request: Request) -> Value {
    let float = shorten(e, request.args[0], f32::MANTISSA_DIGITS);
    e.fptrunc(float, request.ty)
}

/// An integer as a factor of `kept` bits, rounded to odd, and a power of two.
fn normalize(e: &mut Expander, x: Value, kept: u32, signed: bool) -> (Value, Value) {
    let ty = e.ty(x);
    let (lost, i32) = (ty.scalar_bits() - kept, ty.with_scalar(Type::I32));
    // The leading zeros of this are the bits that x can lose at the top.
    let used = if signed {
        let doubled = e.shl(x, 1);
        e.xor(x, doubled)
    } else {
        x
    };
    let top = e.field(used, kept, lost);
    let spare = e.total(Intrinsic::Ctlz, top);
    let amount = e.zext(spare, ty);
    let raised = e.shl(x, amount);
    let (head, tail) = (e.field(raised, lost, kept), e.field(raised, 0, lost));
    let (is_inexact, head_type) = (e.icmp(IntPredicate::Ne, tail, 0), e.ty(head));
    let sticky = e.zext(is_inexact, head_type);
    let (lost, spare) = (e.int(i32, lost), e.resize(spare, i32, false));
    (e.or(head, sticky), e.sub(lost, spare))
}

pub fn int_to_float(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, .. } = request;
    let (x, signed) = (request.args[0], op == Op::SiToFp);
    let bits = e.ty(x).scalar_bits();
    // An extension adds nothing to the value.
    if e.body.op(x) == Op::ZExt || e.body.op(x) == Op::SExt && signed {
        let narrow = e.body.operand(x, 0);
        if e.ty(narrow).scalar_bits() <= 32 && e.body.op(narrow) != Op::ZExt && e.body.op(narrow) != Op::SExt {
            return e.lower(if e.body.op(x) == Op::ZExt { Op::UiToFp } else { op }, ty, &[narrow]);
        }
    }
    // A float holds every integer that is finite as a half, so rounding to it first does no harm.
    let (via, kept) = match ty.scalar() {
        Type::Double => (ty, 64),
        Type::BFloat => (ty.with_scalar(Type::Float), f32::MANTISSA_DIGITS),
        _ => (ty.with_scalar(Type::Float), 32),
    };
    let x = e.resize(x, ty.with_scalar(Type::Int(bits.next_multiple_of(32))), signed);
    let (factor, exponent) = if bits > kept {
        let (factor, exponent) = normalize(e, x, kept, signed);
        (factor, Some(exponent))
    } else {
        (x, None)
    };
    let float = if kept == 64 {
        let (low, high) = (e.field(factor, 0, 32), e.field(factor, 32, 32));
        let (low, high) = (e.uitofp(low, via), e.cast(op, high, via));
        let high = e.ldexp(high, 32);
        e.fadd(high, low)
    } else {
        e.cast(op, factor, via)
    };
    let scaled = exponent.map_or(float, |exponent| e.ldexp(float, exponent));
    e.convert(scaled, ty.scalar())
}

pub fn float_to_int(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, .. } = request;
    let (x, signed) = (request.args[0], op == Op::FpToSi);
    match e.ty(x).scalar() {
        Type::BFloat => {
            let float = e.convert(x, Type::Float);
            return e.lower(op, ty, &[float]);
        }
        Type::Half => {
            let narrow = e.cast(op, x, ty.with_scalar(Type::I32));
            return e.resize(narrow, ty, signed);
        }
        _ => {}
    }
    let size = if signed { e.fabs(x) } else { x };
    let magnitude = if ty.scalar_bits() <= 64 { by_halves(e, size) } else { by_shifting(e, size, ty) };
    let magnitude = e.trunc(magnitude, ty);
    if !signed {
        return magnitude;
    }
    let bits = e.ty(x).as_int();
    let bits = e.bitcast(x, bits);
    let sign = e.sign_mask(bits);
    let sign = e.resize(sign, ty, true);
    e.negate_if(magnitude, sign)
}

/// A float in the range of a u64, truncated. Taking the high dword off is exact.
fn by_halves(e: &mut Expander, x: Value) -> Value {
    let ty = e.ty(x);
    let (i32, i64) = (ty.with_scalar(Type::I32), ty.with_scalar(Type::I64));
    let scaled = e.fmul(x, 1.0 / TWO_TO_32);
    let high = e.fptoui(scaled, i32);
    let taken = e.uitofp(high, ty);
    let rest = e.fma(taken, -TWO_TO_32, x);
    let low = e.fptoui(rest, i32);
    let (low, high) = (e.zext(low, i64), e.zext(high, i64));
    let high = e.shl(high, 32);
    e.or(high, low)
}

/// A float in the range of a wide unsigned type, truncated: its top 64 bits, shifted into place.
fn by_shifting(e: &mut Expander, x: Value, ty: Type) -> Value {
    let (_, exponent) = super::float::split(e, x);
    let excess = e.add(exponent, -64);
    let excess = e.call2(Intrinsic::SMax, excess, 0);
    let down = e.neg(excess);
    let scaled = e.ldexp(x, down);
    let top = by_halves(e, scaled);
    let (top, amount) = (e.zext(top, ty), e.zext(excess, ty));
    e.shl(top, amount)
}

pub fn saturating(e: &mut Expander, request: Request) -> Value {
    let (ty, signed) = (request.ty, request.is(Intrinsic::FpToSiSat));
    let (op, bits) = (if signed { Op::FpToSi } else { Op::FpToUi }, ty.scalar_bits());
    let x = request.args[0];
    let x = if e.ty(x).scalar_bits() < 32 { e.convert(x, Type::Float) } else { x };
    if bits <= 32 {
        // The hardware's conversions saturate, and take NaN to zero.
        let wide = e.cast(op, x, ty.with_scalar(Type::I32));
        return integer::saturate(e, wide, ty, signed);
    }
    let [least, greatest] = integer::limits(e, ty, bits, signed);
    let end = 2f64.powi((bits - u32::from(signed)) as i32);
    let result = e.lower(op, ty, &[x]);
    let is_above = e.fcmp(FloatPredicate::Oge, x, end);
    let result = e.select(is_above, greatest, result);
    let is_below = e.fcmp(FloatPredicate::Ule, x, if signed { -end } else { 0.0 });
    let result = e.select(is_below, least, result);
    if !signed {
        return result;
    }
    let is_number = e.fcmp(FloatPredicate::Ord, x, x);
    e.select(is_number, result, 0)
}
