//! What each integer instruction of the vector ALU computes. A lane mask comes as all ones or zero in each lane.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::alu::{Alu, spread};
use crate::isa::Opcode::*;
use crate::isa::{Compare, Number, Opcode};

/// Gives `None` for an instruction of another kind.
pub fn compute(alu: &mut Alu, opcode: Opcode) -> Option<()> {
    match opcode {
        v_mov_b32 | v_movrels_b32 | v_movreld_b32 | v_movrelsd_b32 => alu.words(|a, _, _| a),
        v_cndmask_b32 => alu.words(|a, b, mask| a & !mask | b & mask),
        v_not_b32 => alu.words(|a, _, _| !a),
        v_and_b32 => alu.words(|a, b, _| a & b),
        v_or_b32 => alu.words(|a, b, _| a | b),
        v_xor_b32 => alu.words(|a, b, _| a ^ b),
        v_xnor_b32 => alu.words(|a, b, _| !(a ^ b)),
        v_or3_b32 => alu.words(|a, b, c| a | b | c),
        v_and_or_b32 => alu.words(|a, b, c| a & b | c),
        v_bfi_b32 => alu.words(|mask, b, c| b & mask | c & !mask),

        v_lshl_b32 => alu.words(|a, b, _| a << (b & 31)),
        v_lshr_b32 => alu.words(|a, b, _| a >> (b & 31)),
        v_ashr_i32 => alu.words(|a, b, _| (a as i32 >> (b & 31)) as u32),
        v_lshlrev_b32 => shift(alu, |b, count| b << count),
        v_lshrrev_b32 => shift(alu, |b, count| b >> count),
        v_ashrrev_i32 => shift(alu, |b, count| (b as i32 >> count) as u32),
        v_lshlrev_b16 => alu.words(|a, b, _| b << (a & 15)),
        v_lshrrev_b16 => alu.words(|a, b, _| b >> (a & 15)),
        v_ashrrev_i16 => alu.words(|a, b, _| (b as i16 >> (a & 15)) as u32),
        v_lshl_b64 => alu.each(|a, b, _| a << (b & 63)),
        v_lshr_b64 => alu.each(|a, b, _| a >> (b & 63)),
        v_ashr_i64 => alu.each(|a, b, _| (a as i64 >> (b & 63)) as u64),
        v_lshlrev_b64 => alu.each(|a, b, _| b << (a & 63)),
        v_lshrrev_b64 => alu.each(|a, b, _| b >> (a & 63)),
        v_ashrrev_i64 => alu.each(|a, b, _| (b as i64 >> (a & 63)) as u64),
        v_lshl_or_b32 => alu.words(|a, b, c| a << (b & 31) | c),
        v_lshl_add_u32 => alu.words(|a, b, c| (a << (b & 31)).wrapping_add(c)),
        v_add_lshl_u32 => alu.words(|a, b, c| a.wrapping_add(b) << (c & 31)),
        v_alignbit_b32 => alu.words(|a, b, c| (join(a, b) >> (c & 31)) as u32),
        v_alignbyte_b32 => alu.words(|a, b, c| (join(a, b) >> (8 * (c & 3))) as u32),
        v_bfm_b32 => alu.words(|a, b, _| ((1 << (a & 31)) - 1) << (b & 31)),
        v_bfe_u32 => alu.words(|a, b, c| a >> (b & 31) & ((1 << (c & 31)) - 1)),
        v_bfe_i32 => {
            alu.words(|a, b, c| if c & 31 == 0 { 0 } else { signed((a as i32 >> (b & 31)).into(), c & 31) as u32 })
        }
        v_perm_b32 => {
            alu.words(|a, b, c| u32::from_le_bytes(c.to_le_bytes().map(|select| permute(join(a, b), select))))
        }
        v_bfrev_b32 => alu.words(|a, _, _| a.reverse_bits()),
        v_ffbl_b32 => alu.words(|a, _, _| if a == 0 { !0 } else { a.trailing_zeros() }),
        v_ffbh_u32 => alu.words(|a, _, _| first_high_bit(a)),
        v_ffbh_i32 => alu.words(|a, _, _| first_high_bit(a ^ (a as i32 >> 31) as u32)),
        v_bcnt_u32_b32 => alu.words(|a, b, _| a.count_ones().wrapping_add(b)),
        v_mbcnt_lo_u32_b32 => alu.each_lane(|lane, [a, b, _]| (count_below(a, lane) + b, false)),
        v_mbcnt_hi_u32_b32 => alu.each_lane(|lane, [a, b, _]| (count_below(a << 32, lane) + b, false)),

        v_add_co_u32 => carry(alu, !0, |a, b, _| a.overflowing_add(b)),
        v_sub_co_u32 => carry(alu, 0, |a, b, _| a.overflowing_sub(b)),
        v_subrev_co_u32 => carry(alu, 0, |a, b, _| b.overflowing_sub(a)),
        v_addc_co_u32 => carry(alu, !0, |a, b, c| a.carrying_add(b, c != 0)),
        v_subb_co_u32 => carry(alu, 0, |a, b, c| a.borrowing_sub(b, c != 0)),
        v_subbrev_co_u32 => carry(alu, 0, |a, b, c| b.borrowing_sub(a, c != 0)),
        v_add_u32 => alu.integers::<u32>(|a, b, _| a + b),
        v_add_i32 => alu.integers::<i32>(|a, b, _| a + b),
        v_add_u16 => alu.integers::<u16>(|a, b, _| a + b),
        v_add_i16 => alu.integers::<i16>(|a, b, _| a + b),
        v_sub_u32 => alu.integers::<u32>(|a, b, _| a - b),
        v_sub_i32 => alu.integers::<i32>(|a, b, _| a - b),
        v_sub_u16 => alu.integers::<u16>(|a, b, _| a - b),
        v_sub_i16 => alu.integers::<i16>(|a, b, _| a - b),
        v_subrev_u32 => alu.integers::<u32>(|a, b, _| b - a),
        v_subrev_u16 => alu.integers::<u16>(|a, b, _| b - a),
        v_add3_u32 => alu.words(|a, b, c| a.wrapping_add(b).wrapping_add(c)),
        v_xad_u32 => alu.words(|a, b, c| (a ^ b).wrapping_add(c)),

        v_mul_lo_u32 | v_mul_lo_i32 | v_mul_lo_u16 => alu.words(|a, b, _| a.wrapping_mul(b)),
        v_mul_hi_u32 => alu.words(|a, b, _| ((u64::from(a) * u64::from(b)) >> 32) as u32),
        v_mul_hi_i32 => alu.integers::<i32>(|a, b, _| (a * b) >> 32),
        v_mul_u32_u24 => alu.integers::<u32>(|a, b, _| unsigned(a, 24) * unsigned(b, 24)),
        v_mul_i32_i24 => alu.integers::<i32>(|a, b, _| signed(a, 24) * signed(b, 24)),
        v_mul_hi_u32_u24 => alu.integers::<u32>(|a, b, _| (unsigned(a, 24) * unsigned(b, 24)) >> 32),
        v_mul_hi_i32_i24 => alu.integers::<i32>(|a, b, _| (signed(a, 24) * signed(b, 24)) >> 32),
        v_mad_u32_u24 | v_mad_u32_u16 => alu.integers::<u32>(|a, b, c| unsigned(a, 24) * unsigned(b, 24) + c),
        v_mad_i32_i24 => alu.integers::<i32>(|a, b, c| signed(a, 24) * signed(b, 24) + c),
        v_mad_i32_i16 => alu.integers::<i32>(|a, b, c| signed(a, 16) * signed(b, 16) + c),
        v_mad_u16 | v_mad_legacy_u16 => alu.integers::<u16>(|a, b, c| a * b + c),
        v_mad_i16 | v_mad_legacy_i16 => alu.integers::<i16>(|a, b, c| a * b + c),
        v_mad_u64_u32 => wide_mad(alu, 0, u64::MAX.into(), |a, b, c| i128::from(a * b) + i128::from(c)),
        v_mad_i64_i32 => wide_mad(alu, i64::MIN.into(), i64::MAX.into(), |a, b, c| {
            i128::from(a as i32) * i128::from(b as i32) + i128::from(c as i64)
        }),
        v_dot2_u32_u16 => alu.integers::<u32>(|a, b, c| dot(a, b, 16, unsigned) + c),
        v_dot2_i32_i16 => alu.integers::<i32>(|a, b, c| dot(a, b, 16, signed) + c),
        v_dot4_u32_u8 => alu.integers::<u32>(|a, b, c| dot(a, b, 8, unsigned) + c),
        v_dot4_i32_i8 => alu.integers::<i32>(|a, b, c| dot(a, b, 8, signed) + c),
        v_dot8_u32_u4 => alu.integers::<u32>(|a, b, c| dot(a, b, 4, unsigned) + c),
        v_dot8_i32_i4 => alu.integers::<i32>(|a, b, c| dot(a, b, 4, signed) + c),

        v_min_u32 | v_min_u16 => alu.words(|a, b, _| a.min(b)),
        v_max_u32 | v_max_u16 => alu.words(|a, b, _| a.max(b)),
        v_min_i32 => alu.integers::<i32>(|a, b, _| a.min(b)),
        v_max_i32 => alu.integers::<i32>(|a, b, _| a.max(b)),
        v_min_i16 => alu.integers::<i16>(|a, b, _| a.min(b)),
        v_max_i16 => alu.integers::<i16>(|a, b, _| a.max(b)),
        v_min3_u32 | v_min3_u16 => alu.words(|a, b, c| a.min(b).min(c)),
        v_max3_u32 | v_max3_u16 => alu.words(|a, b, c| a.max(b).max(c)),
        v_med3_u32 | v_med3_u16 => alu.integers::<u32>(median),
        v_min3_i32 => alu.integers::<i32>(|a, b, c| a.min(b).min(c)),
        v_max3_i32 => alu.integers::<i32>(|a, b, c| a.max(b).max(c)),
        v_med3_i32 => alu.integers::<i32>(median),
        v_min3_i16 => alu.integers::<i16>(|a, b, c| a.min(b).min(c)),
        v_max3_i16 => alu.integers::<i16>(|a, b, c| a.max(b).max(c)),
        v_med3_i16 => alu.integers::<i16>(median),

        v_sad_u8 => alu.integers::<u32>(|a, b, c| differences(a, b, 8, false) + c),
        v_sad_hi_u8 => alu.integers::<u32>(|a, b, c| (differences(a, b, 8, false) << 16) + c),
        v_sad_u16 => alu.integers::<u32>(|a, b, c| differences(a, b, 16, false) + c),
        v_sad_u32 => alu.integers::<u32>(|a, b, c| (a - b).abs() + c),
        v_msad_u8 => alu.integers::<u32>(|a, b, c| differences(a, b, 8, true) + c),
        v_lerp_u8 => alu.integers::<u32>(|a, b, c| {
            let mean = |at: u32| (unsigned(a >> at, 8) + unsigned(b >> at, 8) + (c >> at & 1)) >> 1 << at;
            mean(0) | mean(8) | mean(16) | mean(24)
        }),
        v_cvt_pk_u16_u32 => alu.words(|a, b, _| a.min(0xffff) | b.min(0xffff) << 16),
        v_cvt_pk_i16_i32 => alu.words(|a, b, _| saturate_i16(a) | saturate_i16(b) << 16),
        v_sat_pk_u8_i16 => {
            alu.words(|a, _, _| ((a as i16).clamp(0, 255) | ((a >> 16) as i16).clamp(0, 255) << 8) as u32)
        }
        _ => return None,
    }
    Some(())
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
        alu.each_lane(|_, [a, b, _]| (0, condition.holds(Some((a ^ sign).cmp(&(b ^ sign))))));
    } else {
        let sign = sign as u32;
        alu.test(|a, b, _| (a ^ sign < b ^ sign) & less | (a == b) & equal | (a ^ sign > b ^ sign) & greater);
    }
}

/// Shifts the second source by the first. The count is nearly always the same in all lanes, which the host does faster.
fn shift(alu: &mut Alu, operation: impl Fn(u32, u32) -> u32) {
    let counts = &alu.sources[0].low;
    let count = counts[0];
    if counts.iter().fold(0, |differences, other| differences | other ^ count) == 0 {
        alu.words(|_, b, _| operation(b, count & 31));
    } else {
        alu.words(|a, b, _| operation(b, a & 31));
    }
}

fn carry(alu: &mut Alu, saturated: u32, operation: impl Fn(u32, u32, u32) -> (u32, bool)) {
    alu.words(|a, b, c| operation(a, b, c).0);
    alu.test(|a, b, c| operation(a, b, c).1);
    if alu.saturates {
        for (result, carried) in alu.result.low.iter_mut().zip(spread(alu.flags)) {
            *result = *result & !carried | saturated & carried;
        }
    }
}

/// The flag is bit 64 of the exact result.
fn wide_mad(alu: &mut Alu, min: i128, max: i128, exact: impl Fn(u64, u64, u64) -> i128) {
    let saturates = alu.saturates;
    alu.each_lane(|_, [a, b, c]| {
        let result = exact(a, b, c);
        (if saturates { result.clamp(min, max) } else { result } as u64, result >> 64 & 1 != 0)
    });
}

fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn unsigned(value: i64, bits: u32) -> i64 {
    value & ((1 << bits) - 1)
}

fn signed(value: i64, bits: u32) -> i64 {
    ((value as i32) << (32 - bits) >> (32 - bits)).into()
}

fn saturate_i16(value: u32) -> u32 {
    (value as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u32 & 0xffff
}

fn first_high_bit(value: u32) -> u32 {
    if value == 0 { !0 } else { value.leading_zeros() }
}

fn count_below(mask: u64, lane: usize) -> u64 {
    (mask & ((1 << lane) - 1)).count_ones().into()
}

fn median(a: i64, b: i64, c: i64) -> i64 {
    c.clamp(a.min(b), a.max(b))
}

fn permute(bytes: u64, select: u8) -> u8 {
    match select {
        0..8 => (bytes >> (8 * select)) as u8,
        8..12 => ((bytes >> (16 * (select - 8))) as i16 >> 15) as u8,
        12 => 0,
        _ => 0xff,
    }
}

fn dot(a: i64, b: i64, bits: u32, extend: fn(i64, u32) -> i64) -> i64 {
    (0..32).step_by(bits as usize).map(|at| extend(a >> at, bits) * extend(b >> at, bits)).sum()
}

/// The sum of the absolute differences of the parts of two dwords; if masked, without those where `reference` has 0.
pub fn differences(a: i64, reference: i64, bits: u32, is_masked: bool) -> i64 {
    let pairs = (0..32).step_by(bits as usize).map(|at| (unsigned(a >> at, bits), unsigned(reference >> at, bits)));
    pairs.filter(|&(_, reference)| !is_masked || reference != 0).map(|(a, reference)| (a - reference).abs()).sum()
}
