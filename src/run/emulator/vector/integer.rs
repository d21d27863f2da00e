//! What each integer instruction of the vector ALU computes.
//!
//! `a`, `b` and `c` are the sources in order. A source that is a lane mask comes as all ones or zero in each lane.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::UnknownOpcode;
use super::alu::Alu;
use crate::isa::Opcode::*;
use crate::isa::{Compare, Number, Opcode};
use crate::run::bits::{has_bit, join};
use crate::run::emulator::lanes::expand_mask;

/// What a sum of differences does with the parts in which the reference is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ZeroReference {
    Counts,
    IsSkipped,
}

pub(super) fn compute(alu: &mut Alu, opcode: Opcode) -> Result<(), UnknownOpcode> {
    use ZeroReference::{Counts, IsSkipped};
    match opcode {
        v_mov_b32 | v_movrels_b32 | v_movreld_b32 | v_movrelsd_b32 | v_movrelsd_2_b32 | v_mov_b16 | v_cvt_u32_u16
        | v_accvgpr_read_b32 | v_accvgpr_write_b32 | v_accvgpr_mov_b32 => alu.map_dwords(|a, _, _| a),
        v_mov_b64 => alu.for_active(|a, _, _| a),
        v_cndmask_b16 | v_cndmask_b32 => alu.map_dwords(|a, b, mask| a & !mask | b & mask),
        v_not_b16 | v_not_b32 => alu.map_dwords(|a, _, _| !a),
        v_and_b16 | v_and_b32 => alu.map_dwords(|a, b, _| a & b),
        v_or_b16 | v_or_b32 => alu.map_dwords(|a, b, _| a | b),
        v_xor_b16 | v_xor_b32 => alu.map_dwords(|a, b, _| a ^ b),
        v_xnor_b32 => alu.map_dwords(|a, b, _| !(a ^ b)),
        v_xor3_b32 => alu.map_dwords(|a, b, c| a ^ b ^ c),
        v_or3_b32 => alu.map_dwords(|a, b, c| a | b | c),
        v_and_or_b32 => alu.map_dwords(|a, b, c| a & b | c),
        v_bfi_b32 => alu.map_dwords(|mask, b, c| b & mask | c & !mask),

        v_lshl_b32 => alu.map_dwords(|a, b, _| a << (b & 31)),
        v_lshr_b32 => alu.map_dwords(|a, b, _| a >> (b & 31)),
        v_ashr_i32 => alu.map_dwords(|a, b, _| (a as i32 >> (b & 31)) as u32),
        v_lshlrev_b32 => shift_reversed(alu, |b, count| b << count),
        v_lshrrev_b32 => shift_reversed(alu, |b, count| b >> count),
        v_ashrrev_i32 => shift_reversed(alu, |b, count| (b as i32 >> count) as u32),
        v_lshlrev_b16 => alu.map_dwords(|a, b, _| b << (a & 15)),
        v_lshrrev_b16 => alu.map_dwords(|a, b, _| b >> (a & 15)),
        v_ashrrev_i16 => alu.map_dwords(|a, b, _| (b as i16 >> (a & 15)) as u32),
        v_lshl_b64 => alu.for_active(|a, b, _| a << (b & 63)),
        v_lshr_b64 => alu.for_active(|a, b, _| a >> (b & 63)),
        v_ashr_i64 => alu.for_active(|a, b, _| (a as i64 >> (b & 63)) as u64),
        v_lshlrev_b64 => alu.for_active(|a, b, _| b << (a & 63)),
        v_lshrrev_b64 => alu.for_active(|a, b, _| b >> (a & 63)),
        v_ashrrev_i64 => alu.for_active(|a, b, _| (b as i64 >> (a & 63)) as u64),
        v_lshl_or_b32 => alu.map_dwords(|a, b, c| a << (b & 31) | c),
        v_lshl_add_u32 => alu.map_dwords(|a, b, c| (a << (b & 31)).wrapping_add(c)),
        v_lshl_add_u64 => alu.for_active(|a, b, c| (a << (b & 7)).wrapping_add(c)),
        v_add_lshl_u32 => alu.map_dwords(|a, b, c| a.wrapping_add(b) << (c & 31)),
        v_alignbit_b32 => alu.map_dwords(|a, b, c| (join(b, a) >> (c & 31)) as u32),
        v_alignbyte_b32 => alu.map_dwords(|a, b, c| (join(b, a) >> (8 * (c & 3))) as u32),
        v_bfm_b32 => alu.map_dwords(|a, b, _| ((1 << (a & 31)) - 1) << (b & 31)),
        v_bfe_u32 => alu.map_dwords(|a, b, c| a >> (b & 31) & ((1 << (c & 31)) - 1)),
        v_bfe_i32 => alu.map_dwords(|a, b, c| signed_field(a, b & 31, c & 31)),
        v_perm_b32 => alu.map_dwords(|a, b, c| permute_bytes(join(b, a), c)),
        v_bfrev_b32 => alu.map_dwords(|a, _, _| a.reverse_bits()),
        v_ffbl_b32 => alu.map_dwords(|a, _, _| if a == 0 { !0 } else { a.trailing_zeros() }),
        v_ffbh_u32 => alu.map_dwords(|a, _, _| first_high_bit(a)),
        v_ffbh_i32 => alu.map_dwords(|a, _, _| first_high_bit(a ^ (a as i32 >> 31) as u32)),
        v_bcnt_u32_b32 => alu.map_dwords(|a, b, _| a.count_ones().wrapping_add(b)),
        v_mbcnt_lo_u32_b32 => alu.for_active_lanes(|lane, [a, b, _]| count_below(a, lane) + b),
        v_mbcnt_hi_u32_b32 => alu.for_active_lanes(|lane, [a, b, _]| count_below(a << 32, lane) + b),

        v_add_co_u32 => with_carry(alu, u32::MAX, |a, b, _| a.overflowing_add(b)),
        v_sub_co_u32 => with_carry(alu, 0, |a, b, _| a.overflowing_sub(b)),
        v_subrev_co_u32 => with_carry(alu, 0, |a, b, _| b.overflowing_sub(a)),
        v_addc_co_u32 => with_carry(alu, u32::MAX, |a, b, c| a.carrying_add(b, c != 0)),
        v_subb_co_u32 => with_carry(alu, 0, |a, b, c| a.borrowing_sub(b, c != 0)),
        v_subbrev_co_u32 => with_carry(alu, 0, |a, b, c| b.borrowing_sub(a, c != 0)),
        v_add_u32 => alu.map_integers::<u32>(|a, b, _| a + b),
        v_add_i32 => alu.map_integers::<i32>(|a, b, _| a + b),
        v_add_u16 => alu.map_integers::<u16>(|a, b, _| a + b),
        v_add_i16 => alu.map_integers::<i16>(|a, b, _| a + b),
        v_sub_u32 => alu.map_integers::<u32>(|a, b, _| a - b),
        v_sub_i32 => alu.map_integers::<i32>(|a, b, _| a - b),
        v_sub_u16 => alu.map_integers::<u16>(|a, b, _| a - b),
        v_sub_i16 => alu.map_integers::<i16>(|a, b, _| a - b),
        v_subrev_u32 => alu.map_integers::<u32>(|a, b, _| b - a),
        v_subrev_u16 => alu.map_integers::<u16>(|a, b, _| b - a),
        v_add3_u32 => alu.map_dwords(|a, b, c| a.wrapping_add(b).wrapping_add(c)),
        v_xad_u32 => alu.map_dwords(|a, b, c| (a ^ b).wrapping_add(c)),

        v_mul_lo_u32 | v_mul_lo_i32 | v_mul_lo_u16 => alu.map_dwords(|a, b, _| a.wrapping_mul(b)),
        v_mul_hi_u32 => alu.map_dwords(|a, b, _| ((u64::from(a) * u64::from(b)) >> 32) as u32),
        v_mul_hi_i32 => alu.map_integers::<i32>(|a, b, _| (a * b) >> 32),
        v_mul_u32_u24 => alu.map_integers::<u32>(|a, b, _| unsigned(a, 24) * unsigned(b, 24)),
        v_mul_i32_i24 => alu.map_integers::<i32>(|a, b, _| signed(a, 24) * signed(b, 24)),
        v_mul_hi_u32_u24 => alu.map_integers::<u32>(|a, b, _| (unsigned(a, 24) * unsigned(b, 24)) >> 32),
        v_mul_hi_i32_i24 => alu.map_integers::<i32>(|a, b, _| (signed(a, 24) * signed(b, 24)) >> 32),
        v_mad_u32_u24 | v_mad_u32_u16 => alu.map_integers::<u32>(|a, b, c| unsigned(a, 24) * unsigned(b, 24) + c),
        v_mad_i32_i24 => alu.map_integers::<i32>(|a, b, c| signed(a, 24) * signed(b, 24) + c),
        v_mad_i32_i16 => alu.map_integers::<i32>(|a, b, c| signed(a, 16) * signed(b, 16) + c),
        v_mad_u16 | v_mad_legacy_u16 => alu.map_integers::<u16>(|a, b, c| a * b + c),
        v_mad_i16 | v_mad_legacy_i16 => alu.map_integers::<i16>(|a, b, c| a * b + c),
        v_mad_u64_u32 => wide_mad(alu, 0, u64::MAX.into(), |a, b, c| i128::from(a * b) + i128::from(c)),
        v_mad_i64_i32 => wide_mad(alu, i64::MIN.into(), i64::MAX.into(), |a, b, c| {
            i128::from(a as i32) * i128::from(b as i32) + i128::from(c as i64)
        }),
        v_dot2_u32_u16 => alu.map_integers::<u32>(|a, b, c| dot(a, b, 16, unsigned) + c),
        v_dot2_i32_i16 | v_dot2c_i32_i16 => alu.map_integers::<i32>(|a, b, c| dot(a, b, 16, signed) + c),
        v_dot4_u32_u8 => alu.map_integers::<u32>(|a, b, c| dot(a, b, 8, unsigned) + c),
        v_dot4_i32_i8 | v_dot4c_i32_i8 => alu.map_integers::<i32>(|a, b, c| dot(a, b, 8, signed) + c),
        v_dot8_u32_u4 => alu.map_integers::<u32>(|a, b, c| dot(a, b, 4, unsigned) + c),
        v_dot8_i32_i4 | v_dot8c_i32_i4 => alu.map_integers::<i32>(|a, b, c| dot(a, b, 4, signed) + c),

        v_min_u32 | v_min_u16 => alu.map_dwords(|a, b, _| a.min(b)),
        v_max_u32 | v_max_u16 => alu.map_dwords(|a, b, _| a.max(b)),
        v_min_i32 => alu.map_integers::<i32>(|a, b, _| a.min(b)),
        v_max_i32 => alu.map_integers::<i32>(|a, b, _| a.max(b)),
        v_min_i16 => alu.map_integers::<i16>(|a, b, _| a.min(b)),
        v_max_i16 => alu.map_integers::<i16>(|a, b, _| a.max(b)),
        v_min3_u32 | v_min3_u16 => alu.map_dwords(|a, b, c| a.min(b).min(c)),
        v_max3_u32 | v_max3_u16 => alu.map_dwords(|a, b, c| a.max(b).max(c)),
        v_med3_u32 | v_med3_u16 => alu.map_integers::<u32>(median),
        v_min3_i32 => alu.map_integers::<i32>(|a, b, c| a.min(b).min(c)),
        v_max3_i32 => alu.map_integers::<i32>(|a, b, c| a.max(b).max(c)),
        v_med3_i32 => alu.map_integers::<i32>(median),
        v_minmax_u32 => alu.map_dwords(|a, b, c| a.min(b).max(c)),
        v_maxmin_u32 => alu.map_dwords(|a, b, c| a.max(b).min(c)),
        v_minmax_i32 => alu.map_integers::<i32>(|a, b, c| a.min(b).max(c)),
        v_maxmin_i32 => alu.map_integers::<i32>(|a, b, c| a.max(b).min(c)),
        v_min3_i16 => alu.map_integers::<i16>(|a, b, c| a.min(b).min(c)),
        v_max3_i16 => alu.map_integers::<i16>(|a, b, c| a.max(b).max(c)),
        v_med3_i16 => alu.map_integers::<i16>(median),

        v_sad_u8 => alu.map_integers::<u32>(|a, b, c| sum_of_differences(a, b, 8, Counts) + c),
        v_sad_hi_u8 => alu.map_integers::<u32>(|a, b, c| (sum_of_differences(a, b, 8, Counts) << 16) + c),
        v_sad_u16 => alu.map_integers::<u32>(|a, b, c| sum_of_differences(a, b, 16, Counts) + c),
        v_sad_u32 => alu.map_integers::<u32>(|a, b, c| (a - b).abs() + c),
        v_msad_u8 => alu.map_integers::<u32>(|a, b, c| sum_of_differences(a, b, 8, IsSkipped) + c),
        v_lerp_u8 => alu.map_integers::<u32>(average_bytes),

        v_cvt_pk_u16_u32 => alu.map_dwords(|a, b, _| a.min(0xffff) | b.min(0xffff) << 16),
        v_cvt_pk_i16_i32 => alu.map_dwords(|a, b, _| saturate_i16(a) | saturate_i16(b) << 16),
        v_cvt_i32_i16 => alu.map_dwords(|a, _, _| a as i16 as u32),
        v_ashr_pk_i8_i32 => shift_and_pack_bytes(alu, i8::MIN.into(), i8::MAX.into()),
        v_ashr_pk_u8_i32 => shift_and_pack_bytes(alu, 0, u8::MAX.into()),
        v_prng_b32 => alu.map_dwords(|a, _, _| next_random(a)),
        v_sat_pk_u8_i16 => alu.map_dwords(|a, _, _| saturate_u8(a) | saturate_u8(a >> 16) << 8),
        _ => return Err(UnknownOpcode),
    }
    Ok(())
}

pub fn compare(alu: &mut Alu, Compare { condition, number }: Compare) {
    let [less, equal, greater] = [Less, Equal, Greater].map(|outcome| condition.holds(Some(outcome)));
    // Flipping the sign bit makes a signed order an unsigned one.
    let sign: u64 = match number {
        Number::I16 => 1 << 15,
        Number::I32 => 1 << 31,
        Number::I64 => 1 << 63,
        _ => 0,
    };
    if matches!(number, Number::I64 | Number::U64) {
        alu.for_active_flags(|a, b| condition.holds(Some((a ^ sign).cmp(&(b ^ sign)))));
    } else {
        let sign = sign as u32;
        alu.map_flags(|a, b, _| (a ^ sign < b ^ sign) & less | (a == b) & equal | (a ^ sign > b ^ sign) & greater);
    }
}

/// A dot product of parts of so many bits. `signed_sources` has a bit for each of the two vectors that is signed.
pub fn dot_of_mixed_signs(alu: &mut Alu, bits: u32, signed_sources: u8) {
    let part = |value: i64, source: usize| {
        if has_bit(signed_sources, source) { signed(value, bits) } else { unsigned(value, bits) }
    };
    alu.map_integers::<i32>(|a, b, c| {
        (0..32).step_by(bits as usize).map(|at| part(a >> at, 0) * part(b >> at, 1)).sum::<i64>() + c
    });
}

/// Applies any function of three bits. The first source's bit is the highest of the index into its truth table.
pub fn apply_truth_table(alu: &mut Alu, table: u64) {
    let choose = |mask: u32, if_set: u32, if_clear: u32| mask & if_set | !mask & if_clear;
    let entry = |index: usize| if has_bit(table, index) { u32::MAX } else { 0 };
    alu.map_dwords(|a, b, c| {
        let by_c = |index: usize| choose(c, entry(index + 1), entry(index));
        choose(a, choose(b, by_c(6), by_c(4)), choose(b, by_c(2), by_c(0)))
    });
}

/// One step of the linear-feedback shift register that stochastic rounding draws on.
pub fn next_random(state: u32) -> u32 {
    state << 1 ^ if state >> 31 != 0 { 197 } else { 0 }
}

/// Shifts the first two sources down by the third, and saturates each to a byte.
fn shift_and_pack_bytes(alu: &mut Alu, min: i32, max: i32) {
    let byte = |value: u32, count: u32| (value as i32 >> (count & 31)).clamp(min, max) as u32 & 0xff;
    alu.map_dwords(|a, b, c| byte(a, c) | byte(b, c) << 8);
}

/// Shifts the second source by the first. The count is nearly always the same in all lanes, which the host does faster.
fn shift_reversed(alu: &mut Alu, operation: impl Fn(u32, u32) -> u32) {
    let counts = &alu.sources[0].low;
    let count = counts[0];
    let differing_bits = counts.iter().fold(0, |bits, other| bits | other ^ count);
    if differing_bits == 0 {
        alu.map_dwords(|_, b, _| operation(b, count & 31));
    } else {
        alu.map_dwords(|a, b, _| operation(b, a & 31));
    }
}

/// Applies an addition or a subtraction, which saturates to `saturated` in the lanes that carry or borrow.
fn with_carry(alu: &mut Alu, saturated: u32, operation: impl Fn(u32, u32, u32) -> (u32, bool)) {
    alu.map_dwords(|a, b, c| operation(a, b, c).0);
    alu.map_flags(|a, b, c| operation(a, b, c).1);
    if alu.saturates {
        for (result, carried) in alu.result.low.iter_mut().zip(expand_mask(alu.flags)) {
            *result = *result & !carried | saturated & carried;
        }
    }
}

/// Applies a 64-bit multiply-add that saturates to `min` and `max`. Its flag is bit 64 of the exact result.
fn wide_mad(alu: &mut Alu, min: i128, max: i128, exact: impl Fn(u64, u64, u64) -> i128) {
    let saturates = alu.saturates;
    alu.for_active_with_flag(|[a, b, c]| {
        let sum = exact(a, b, c);
        let result = if saturates { sum.clamp(min, max) } else { sum };
        (result as u64, sum >> 64 & 1 != 0)
    });
}

/// The low bits of a value, zero-extended.
fn unsigned(value: i64, bits: u32) -> i64 {
    value & ((1 << bits) - 1)
}

/// The low bits of a value, sign-extended. It keeps to 32 bits, so that the host can vectorise it.
fn signed(value: i64, bits: u32) -> i64 {
    ((value as i32) << (32 - bits) >> (32 - bits)).into()
}

fn signed_field(value: u32, offset: u32, width: u32) -> u32 {
    if width == 0 { 0 } else { signed((value as i32 >> offset).into(), width) as u32 }
}

/// Saturates the signed low half of a dword to an unsigned byte.
fn saturate_u8(value: u32) -> u32 {
    (value as i16).clamp(0, 255) as u32
}

fn saturate_i16(value: u32) -> u32 {
    (value as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u32 & 0xffff
}

/// The distance of the highest set bit from the top, or -1 if there is none.
fn first_high_bit(value: u32) -> u32 {
    if value == 0 { !0 } else { value.leading_zeros() }
}

/// How many lanes of the mask are below this one.
fn count_below(mask: u64, lane: usize) -> u64 {
    (mask & ((1 << lane) - 1)).count_ones().into()
}

fn median(a: i64, b: i64, c: i64) -> i64 {
    c.clamp(a.min(b), a.max(b))
}

/// Each byte of `selectors` picks one of the eight bytes, or the sign of one of the four halves, or a constant.
fn permute_bytes(bytes: u64, selectors: u32) -> u32 {
    u32::from_le_bytes(selectors.to_le_bytes().map(|selector| match selector {
        0..8 => (bytes >> (8 * selector)) as u8,
        8..12 => ((bytes >> (16 * (selector - 8))) as i16 >> 15) as u8,
        12 => 0,
        _ => 0xff,
    }))
}

/// The mean of each byte of `a` with that of `b`. The low bit of that byte of `round_up` says how it is rounded.
fn average_bytes(a: i64, b: i64, round_up: i64) -> i64 {
    let mean = |at: u32| (unsigned(a >> at, 8) + unsigned(b >> at, 8) + (round_up >> at & 1)) >> 1;
    mean(0) | mean(8) << 8 | mean(16) << 16 | mean(24) << 24
}

/// The dot product of two dwords, each taken as a vector of parts of so many bits.
fn dot(a: i64, b: i64, bits: u32, extend: fn(i64, u32) -> i64) -> i64 {
    (0..32).step_by(bits as usize).map(|at| extend(a >> at, bits) * extend(b >> at, bits)).sum()
}

/// The sum of the absolute differences between two dwords' unsigned parts of so many bits.
pub fn sum_of_differences(value: i64, reference: i64, bits: u32, zero: ZeroReference) -> i64 {
    let mut sum = 0;
    for at in (0..32).step_by(bits as usize) {
        let reference_part = unsigned(reference >> at, bits);
        if reference_part != 0 || zero == ZeroReference::Counts {
            sum += (unsigned(value >> at, bits) - reference_part).abs();
        }
    }
    sum
}
