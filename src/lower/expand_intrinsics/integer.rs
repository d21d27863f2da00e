//! Integer intrinsics that detect overflow, saturate or compare.

use num_bigint::BigUint;

use super::{Expander, Request};
use crate::ir::{IntPredicate, Intrinsic, Op, Sign, Type, Value};
use crate::lower::expander::{power_of_two, sign_bit_count};

/// The least and the greatest integer of `bits` bits, as constants of a type that is at least as wide.
pub(super) fn limits(e: &mut Expander, ty: Type, bits: u32, sign: Sign) -> [Value; 2] {
    let end = power_of_two(bits - sign_bit_count(sign));
    let least = if sign.is_signed() { power_of_two(ty.scalar_bits()) - &end } else { BigUint::ZERO };
    [least, end - 1u8].map(|limit| e.body.const_big(ty, limit))
}

/// The integer of type `ty` that is nearest to a wider one.
pub(super) fn saturate(e: &mut Expander, x: Value, ty: Type, sign: Sign) -> Value {
    if e.ty(x) == ty {
        return x;
    }
    let [least, greatest] = limits(e, e.ty(x), ty.scalar_bits(), sign);
    let clamped = match sign {
        Sign::Unsigned => e.call2(Intrinsic::UMin, x, greatest),
        Sign::Signed => {
            let raised = e.call2(Intrinsic::SMax, x, least);
            e.call2(Intrinsic::SMin, raised, greatest)
        }
    };
    e.trunc(clamped, ty)
}

/// The least signed number if `x` is negative, else the greatest.
fn limit_toward(e: &mut Expander, x: Value) -> Value {
    let ty = e.ty(x);
    let [_, greatest] = limits(e, ty, ty.scalar_bits(), Sign::Signed);
    let is_negative = e.sign_mask(x);
    e.xor(is_negative, greatest)
}

/// `cmp(x, y)  =>  x < y ? -1 : zext (x > y)`
pub(super) fn three_way_compare(e: &mut Expander, request: Request) -> Value {
    let [x, y] = request.first_args();
    let greater = if request.is(Intrinsic::SCmp) { IntPredicate::Sgt } else { IntPredicate::Ugt };
    let is_greater = e.icmp(greater, x, y);
    let is_less = e.icmp(greater.swapped(), x, y);
    let zero_or_one = e.zext(is_greater, request.ty);
    let minus_one = e.int(request.ty, -1);
    e.select(is_less, minus_one, zero_or_one)
}

/// A result that has wrapped if need be, and whether it has.
struct Checked {
    wrapped: Value,
    overflows: Value,
}

/// A signed `Add` or `Sub` overflows if the result lies on the wrong side of `x`.
fn checked_signed_sum(e: &mut Expander, op: Op, x: Value, y: Value) -> Checked {
    let wrapped = e.binary(op, x, y);
    let should_fall = e.icmp(if op == Op::Add { IntPredicate::Slt } else { IntPredicate::Sgt }, y, 0);
    let falls = e.icmp(IntPredicate::Slt, wrapped, x);
    Checked { wrapped, overflows: e.xor(should_fall, falls) }
}

/// A product overflows if its high half is not the extension of its low half.
fn checked_product(e: &mut Expander, x: Value, y: Value, sign: Sign) -> Checked {
    let ty = e.ty(x);
    let low = e.mul(x, y);
    let high = e.mul_high(x, y, sign);
    let extension = if sign.is_signed() { e.sign_mask(low) } else { e.int(ty, 0) };
    Checked { wrapped: low, overflows: e.icmp(IntPredicate::Ne, high, extension) }
}

/// Selection takes the unsigned sum and difference, whose overflow is a carry.
pub(super) fn with_overflow(e: &mut Expander, request: Request) -> Value {
    let [x, y] = request.first_args();
    let Checked { wrapped, overflows } = match request.op {
        Op::Intrinsic(Intrinsic::SAddWithOverflow) => checked_signed_sum(e, Op::Add, x, y),
        Op::Intrinsic(Intrinsic::SSubWithOverflow) => checked_signed_sum(e, Op::Sub, x, y),
        _ => checked_product(e, x, y, request.signed_for(&[Intrinsic::SMulWithOverflow])),
    };
    e.pair(request.ty, wrapped, overflows)
}

/// `sadd.sat` and `ssub.sat`.
pub(super) fn saturating_sum(e: &mut Expander, request: Request) -> Value {
    let ty = request.ty;
    let op = if request.is(Intrinsic::SAddSat) { Op::Add } else { Op::Sub };
    let [x, y] = request.first_args();
    if ty.scalar_bits() < 32 {
        let x = e.sext(x, ty.with_scalar(Type::I32));
        let y = e.sext(y, ty.with_scalar(Type::I32));
        let exact = e.binary(op, x, y);
        return saturate(e, exact, ty, Sign::Signed);
    }
    let Checked { wrapped, overflows } = checked_signed_sum(e, op, x, y);
    let limit = limit_toward(e, x);
    e.select(overflows, limit, wrapped)
}

/// A shift to the left overflows if the shift back does not restore the value.
pub(super) fn saturating_shift(e: &mut Expander, request: Request) -> Value {
    let sign = request.signed_for(&[Intrinsic::SShlSat]);
    let [x, amount] = request.first_args();
    let shifted = e.shl(x, amount);
    let restored = e.shift_right(shifted, amount, sign);
    let overflows = e.icmp(IntPredicate::Ne, restored, x);
    let limit = if sign.is_signed() { limit_toward(e, x) } else { e.int(request.ty, -1) };
    e.select(overflows, limit, shifted)
}

/// `mul.fix(x, y, scale)  =>  (x * y) >> scale`, at twice the width. It rounds down, as LLVM's own expansion does.
pub(super) fn fixed_point_product(e: &mut Expander, request: Request) -> Value {
    let ty = request.ty;
    let sign = request.signed_for(&[Intrinsic::SMulFix, Intrinsic::SMulFixSat]);
    let [x, y, scale] = request.first_args();
    let scale = e.body.int(scale).unwrap_or(0).min(ty.scalar_bits().into());

    let wide = ty.with_scalar(Type::Int(2 * ty.scalar_bits()));
    let x = e.ext_or_trunc(x, wide, sign);
    let y = e.ext_or_trunc(y, wide, sign);
    let product = e.mul(x, y);
    let scaled = e.shift_right(product, scale, sign);
    let saturates = request.is_any(&[Intrinsic::SMulFixSat, Intrinsic::UMulFixSat]);
    if saturates { saturate(e, scaled, ty, sign) } else { e.trunc(scaled, ty) }
}

/// `clmul(x, y)` is the xor of `x * (y & bit)` over all bits.
pub(super) fn carryless_product(e: &mut Expander, request: Request) -> Value {
    let [x, y] = request.first_args();
    let mut product = e.int(request.ty, 0);
    for position in 0..request.ty.scalar_bits() {
        let bit = e.field(y, position, 1);
        let shifted = e.shl(x, position);
        let term = e.select(bit, shifted, 0);
        product = e.xor(product, term);
    }
    product
}
