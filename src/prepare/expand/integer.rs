//! Integer intrinsics that detect overflow, saturate or compare.

use super::Expander;
use super::constant_divisor::power;
use super::intrinsics::Request;
use super::quotient::mul_high;
use crate::ir::{IntPredicate, Intrinsic, Op, Type, Value};
use num_bigint::BigUint;

/// The least and the greatest integer of `bits` bits, as constants of a type that is at least as wide.
pub fn limits(e: &mut Expander, ty: Type, bits: u32, signed: bool) -> [Value; 2] {
    let size = power(bits - u32::from(signed));
    let least = if signed { power(ty.scalar_bits()) - &size } else { BigUint::ZERO };
    [least, size - 1u8].map(|limit| e.body.const_big(ty, limit))
}

/// The integer of type `ty` that is nearest to a wider one.
pub fn saturate(e: &mut Expander, x: Value, ty: Type, signed: bool) -> Value {
    if e.ty(x) == ty {
        return x;
    }
    let [least, greatest] = limits(e, e.ty(x), ty.scalar_bits(), signed);
    let raised = if signed { e.call2(Intrinsic::SMax, x, least) } else { x };
    let clamped = e.call2(if signed { Intrinsic::SMin } else { Intrinsic::UMin }, raised, greatest);
    e.trunc(clamped, ty)
}

/// The least signed number if `x` is negative, else the greatest.
fn limit_toward(e: &mut Expander, x: Value) -> Value {
    let ty = e.ty(x);
    let [_, greatest] = limits(e, ty, ty.scalar_bits(), true);
    let sign = e.sign_mask(x);
    e.xor(sign, greatest)
}

pub fn three_way_compare(e: &mut Expander, request: Request) -> Value {
    let [x, y] = request.first_args();
    let greater = if request.is(Intrinsic::SCmp) { IntPredicate::Sgt } else { IntPredicate::Ugt };
    let (is_greater, is_less) = (e.icmp(greater, x, y), e.icmp(greater.swapped(), x, y));
    let (sign, minus_one) = (e.zext(is_greater, request.ty), e.int(request.ty, -1));
    e.select(is_less, minus_one, sign)
}

/// A signed sum or difference, and whether it overflows: it then moves away from `x` in the wrong direction.
fn signed_sum(e: &mut Expander, x: Value, y: Value, adds: bool) -> (Value, Value) {
    let result = e.binary(if adds { Op::Add } else { Op::Sub }, x, y);
    let should_fall = e.icmp(if adds { IntPredicate::Slt } else { IntPredicate::Sgt }, y, 0);
    let falls = e.icmp(IntPredicate::Slt, result, x);
    (result, e.xor(should_fall, falls))
}

pub fn with_overflow(e: &mut Expander, request: Request) -> Value {
    let [x, y] = request.first_args();
    let (result, overflows) = if request.is_any(&[Intrinsic::SMulWithOverflow, Intrinsic::UMulWithOverflow]) {
        let signed = request.is(Intrinsic::SMulWithOverflow);
        let (low, high, ty) = (e.mul(x, y), mul_high(e, x, y, signed), e.ty(x));
        let extension = if signed { e.sign_mask(low) } else { e.int(ty, 0) };
        (low, e.icmp(IntPredicate::Ne, high, extension))
    } else {
        signed_sum(e, x, y, request.is(Intrinsic::SAddWithOverflow))
    };
    e.pair(request.ty, result, overflows)
}

pub fn saturating_sum(e: &mut Expander, request: Request) -> Value {
    let (ty, adds) = (request.ty, request.is(Intrinsic::SAddSat));
    let [x, y] = request.first_args();
    if ty.scalar_bits() < 32 {
        let [x, y] = [x, y].map(|operand| e.sext(operand, ty.with_scalar(Type::I32)));
        let exact = e.binary(if adds { Op::Add } else { Op::Sub }, x, y);
        return saturate(e, exact, ty, true);
    }
    let (wrapped, overflows) = signed_sum(e, x, y, adds);
    let limit = limit_toward(e, x);
    e.select(overflows, limit, wrapped)
}

pub fn saturating_shift(e: &mut Expander, request: Request) -> Value {
    let signed = request.is(Intrinsic::SShlSat);
    let [x, amount] = request.first_args();
    let shifted = e.shl(x, amount);
    let restored = e.shift_right(shifted, amount, signed);
    let overflows = e.icmp(IntPredicate::Ne, restored, x);
    let limit = if signed { limit_toward(e, x) } else { e.int(request.ty, -1) };
    e.select(overflows, limit, shifted)
}

/// It rounds down, as LLVM's own expansion does.
pub fn fixed_point_product(e: &mut Expander, request: Request) -> Value {
    let (ty, signed) = (request.ty, request.is_any(&[Intrinsic::SMulFix, Intrinsic::SMulFixSat]));
    let [x, y, scale] = request.first_args();
    let scale = e.body.int(scale).unwrap_or(0).min(ty.scalar_bits().into());
    let wide = ty.with_scalar(Type::Int(2 * ty.scalar_bits()));
    let [x, y] = [x, y].map(|factor| e.resize(factor, wide, signed));
    let product = e.mul(x, y);
    let scaled = e.shift_right(product, scale, signed);
    let saturates = request.is_any(&[Intrinsic::SMulFixSat, Intrinsic::UMulFixSat]);
    if saturates { saturate(e, scaled, ty, signed) } else { e.trunc(scaled, ty) }
}
