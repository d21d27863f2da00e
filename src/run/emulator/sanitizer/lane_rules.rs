//! What each instruction of the vector ALU makes of the unknown bits in one lane.
//!
//! `a`, `b` and `c` are the sources in order, cut to their widths. A lane mask comes as all ones or zero. An opcode
//! without a rule mixes all bits of all its sources, so one that reads only a part of a source needs a rule.

use super::taint::Taint;
use super::tracked::{Tracked, low_mask};
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::isa::Opcode::{self, *};
use crate::run::bits::has_bit;

pub fn result(opcode: Opcode, sources: [Tracked; 3]) -> Tracked {
    let all = || sources.iter().fold(Taint::NONE, |taint, source| taint.union(source.taint));
    by_rule(opcode, sources).unwrap_or_else(|| Tracked::opaque(all().mixed()))
}

pub fn has_rule(opcode: Opcode) -> bool {
    by_rule(opcode, [Tracked::known(0); 3]).is_some()
}

fn by_rule(opcode: Opcode, [a, b, c]: [Tracked; 3]) -> Option<Tracked> {
    let mixed = |value: Tracked| Tracked::opaque(value.taint.mixed());
    let product = |bits: u32, sign: Sign| a.extend(bits, sign).product(b.extend(bits, sign));
    if let Some(compare) = opcode.info().compare {
        return Some(Tracked::opaque(a.compare(b, compare)));
    }
    Some(match opcode {
        v_mov_b32 | v_mov_b16 | v_mov_b64 | v_mov_b32_dpp | v_cvt_u32_u16 => a,
        v_movrels_b32 | v_movreld_b32 | v_movrelsd_b32 | v_movrelsd_2_b32 => a,
        v_accvgpr_read_b32 | v_accvgpr_write_b32 | v_accvgpr_mov_b32 => a,
        v_cvt_i32_i16 => a.extend(16, Signed),
        v_pack_b32_f16 => a | b << 16,
        v_cndmask_b16 | v_cndmask_b32 => c.choose(b, a),
        v_bfi_b32 => a.choose(b, c),
        v_not_b16 | v_not_b32 => !a,
        v_and_b16 | v_and_b32 => a & b,
        v_or_b16 | v_or_b32 => a | b,
        v_xor_b16 | v_xor_b32 | v_xnor_b32 => a ^ b,
        v_xor3_b32 => a ^ b ^ c,
        v_or3_b32 => a | b | c,
        v_and_or_b32 => a & b | c,

        v_lshl_b32 => b.steer(5, |count| a << count),
        v_lshr_b32 => b.steer(5, |count| a >> count),
        v_ashr_i32 => b.steer(5, |count| a.extend(32, Signed) >> count),
        v_lshlrev_b32 => a.steer(5, |count| b << count),
        v_lshrrev_b32 => a.steer(5, |count| b >> count),
        v_ashrrev_i32 => a.steer(5, |count| b.extend(32, Signed) >> count),
        v_lshlrev_b16 => a.steer(4, |count| b << count),
        v_lshrrev_b16 => a.steer(4, |count| b >> count),
        v_ashrrev_i16 => a.steer(4, |count| b.extend(16, Signed) >> count),
        v_lshl_b64 => b.steer(6, |count| a << count),
        v_lshr_b64 => b.steer(6, |count| a >> count),
        v_ashr_i64 => b.steer(6, |count| a.shift_right_signed(count)),
        v_lshlrev_b64 => a.steer(6, |count| b << count),
        v_lshrrev_b64 => a.steer(6, |count| b >> count),
        v_ashrrev_i64 => a.steer(6, |count| b.shift_right_signed(count)),
        v_lshl_or_b32 => b.steer(5, |count| a << count).low(32) | c,
        v_lshl_add_u32 => b.steer(5, |count| a << count).plus(c),
        v_lshl_add_u64 => b.steer(3, |count| a << count).sum(c),
        v_add_lshl_u32 => c.steer(5, |count| a.sum(b) << count),
        v_alignbit_b32 => c.steer(5, |count| funnel(a, b, count)),
        v_alignbyte_b32 => c.steer(2, |count| funnel(a, b, 8 * count)),
        v_bfm_b32 => a.steer(5, |width| b.steer(5, |at| Tracked::known(low_mask(width) << at))),
        v_bfe_u32 => c.steer(5, |width| b.steer(5, |at| (a >> at).extend(width, Unsigned))),
        v_bfe_i32 => c.steer(5, |width| b.steer(5, |at| (a.extend(32, Signed) >> at).extend(width, Signed))),
        v_perm_b32 => each_byte(|at| (c >> at).steer(8, |selector| selected_byte([b, a], selector))),
        v_bfrev_b32 => a.reverse(32),
        v_ffbl_b32 => Tracked::opaque(a.lowest_one()),
        v_ffbh_u32 => Tracked::opaque(a.reverse(32).lowest_one()),

        v_add_co_u32 | v_add_u32 | v_add_i32 | v_add_u16 | v_add_i16 => a.plus(b),
        v_add3_u32 => a.plus(b).plus(c),
        v_sub_co_u32 | v_sub_u32 | v_sub_i32 | v_sub_u16 | v_sub_i16 => a.minus(b),
        v_subrev_co_u32 | v_subrev_u32 | v_subrev_u16 => b.minus(a),
        v_addc_co_u32 | v_subb_co_u32 | v_subbrev_co_u32 | v_xad_u32 => a.sum(b).sum(c),
        v_mul_lo_u32 | v_mul_lo_i32 | v_mul_lo_u16 => a.product(b),
        v_mul_u32_u24 | v_mad_u32_u24 | v_mul_i32_i24 | v_mad_i32_i24 => product(24, Unsigned).sum(c),
        v_mul_hi_u32_u24 | v_mul_hi_i32_i24 => mixed(product(24, Unsigned)),
        v_mul_hi_u32 | v_mul_hi_i32 => mixed(a.product(b)),
        v_mad_u32_u16 | v_mad_i32_i16 | v_mad_u16 | v_mad_legacy_u16 | v_mad_i16 | v_mad_legacy_i16 | v_mad_u64_u32
        | v_mad_i64_i32 => a.product(b).sum(c),
        v_dot2_u32_u16 | v_dot2_i32_i16 | v_dot2c_i32_i16 => dot(a, b, 16).sum(c),
        v_dot4_u32_u8 | v_dot4_i32_i8 | v_dot4c_i32_i8 | v_dot4_i32_iu8 => dot(a, b, 8).sum(c),
        v_dot8_u32_u4 | v_dot8_i32_i4 | v_dot8c_i32_i4 | v_dot8_i32_iu4 => dot(a, b, 4).sum(c),
        v_lerp_u8 => each_byte(|at| mixed((a >> at).low(8) ^ (b >> at).low(8) ^ (c >> at).low(1))),

        v_cvt_f32_ubyte0 => mixed(a.low(8)),
        v_cvt_f32_ubyte1 => mixed((a >> 8).low(8)),
        v_cvt_f32_ubyte2 => mixed((a >> 16).low(8)),
        v_cvt_f32_ubyte3 => mixed(a >> 24),
        v_cvt_off_f32_i4 => mixed(a.low(4)),
        v_ldexp_f16 => mixed(a ^ b.low(16)),
        v_trig_preop_f64 => mixed(a ^ b.low(5)),
        v_cmp_class_f16 | v_cmp_class_f32 | v_cmp_class_f64 | v_cmpx_class_f16 | v_cmpx_class_f32
        | v_cmpx_class_f64 => mixed(a ^ b.low(10)),
        v_cvt_pk_u8_f32 => b.steer(2, |byte| Tracked::known(0xff << (8 * byte)).choose(mixed(a), c)),
        v_sat_pk_u8_i16 => mixed(a.low(16)).low(8) | mixed(a >> 16).low(8) << 8,
        v_ashr_pk_i8_i32 | v_ashr_pk_u8_i32 => c.steer(5, |_| mixed(a).low(8) | mixed(b).low(8) << 8),
        _ if packs_two_halves(opcode) => pair(mixed(a), mixed(b), 16),
        _ => return None,
    })
}

/// Whether it converts each of its two sources to one half of its result.
fn packs_two_halves(opcode: Opcode) -> bool {
    let info = opcode.info();
    info.sources().len() == 2 && info.name.starts_with("v_cvt_pk")
}

/// Packs the results of an instruction that works on two elements of so many bits.
pub fn pair(low: Tracked, high: Tracked, bits: u32) -> Tracked {
    low.low(bits) | high.low(bits) << bits
}

/// `v_bitop3`, whose first source is the highest bit of the index into its truth table.
pub fn truth_table([a, b, c]: [Tracked; 3], table: u64) -> Tracked {
    let entry = |index: usize| Tracked::known(if has_bit(table, index) { u64::MAX } else { 0 });
    let by_c = |index: usize| c.choose(entry(index + 1), entry(index));
    a.choose(b.choose(by_c(6), by_c(4)), b.choose(by_c(2), by_c(0)))
}

/// The dword that has at each multiple of 8 bits the low byte of what `byte` gives for that position.
fn each_byte(byte: impl Fn(u32) -> Tracked) -> Tracked {
    [0, 8, 16, 24].into_iter().fold(Tracked::known(0), |dword, at| dword | byte(at).low(8) << at)
}

// These two keep their sources apart, so that a part of the one does not take on the origin of the other.

fn funnel(high: Tracked, low: Tracked, count: u32) -> Tracked {
    (high << (32 - count)).low(32) | low >> count
}

fn selected_byte(dwords: [Tracked; 2], selector: u32) -> Tracked {
    let from_bit = |at: u32| dwords[at as usize / 32] >> (at % 32);
    match selector {
        0..8 => from_bit(8 * selector),
        8..12 => from_bit(16 * (selector - 8) + 15).extend(1, Signed),
        12 => Tracked::known(0),
        _ => Tracked::known(0xff),
    }
}

/// A part that meets a known zero does not count.
fn dot(a: Tracked, b: Tracked, bits: u32) -> Tracked {
    let terms = (0..32).step_by(bits as usize).map(|at| (a >> at).low(bits).product((b >> at).low(bits)));
    Tracked::opaque(terms.fold(Taint::NONE, |taint, term| taint.union(term.taint)).mixed())
}
