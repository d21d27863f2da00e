//! What each arithmetic instruction of the scalar ALU computes.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::ir::Sign;
use crate::isa::Opcode::{self, *};
use crate::isa::Reg;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

pub struct ScalarResult {
    /// It may have garbage above the width of the result.
    pub value: u64,
    /// It counts only if the instruction writes scc.
    pub scc: Scc,
}

pub enum Scc {
    /// scc tells whether the result is other than zero.
    IfNonZero,
    Is(bool),
}

/// Returns `None` for an instruction that is not arithmetic. The sources are zero-extended from their widths.
pub fn compute(step: &Step, sources: [u64; 2], wave: &Wave) -> Option<ScalarResult> {
    if let Some(result) = with_own_scc(step, sources, wave) {
        return Some(result);
    }
    Some(ScalarResult { value: value(step, sources, wave)?, scc: Scc::IfNonZero })
}

/// The instructions whose scc is a carry, an overflow or a choice.
fn with_own_scc(step: &Step, [a, b]: [u64; 2], wave: &Wave) -> Option<ScalarResult> {
    let signed_a = i64::from(a as i32);
    let signed_b = i64::from(b as i32);
    let carry_in = u64::from(wave.scc);
    let with_carry = |value: u64| ScalarResult { value, scc: Scc::Is(value >> 32 != 0) };
    let with_overflow = |value: i64| ScalarResult { value: value as u64, scc: Scc::Is(i32::try_from(value).is_err()) };
    let first_if = |condition| ScalarResult { value: if condition { a } else { b }, scc: Scc::Is(condition) };
    Some(match step.inst.opcode {
        s_add_u32 => with_carry(a + b),
        s_addc_u32 => with_carry(a + b + carry_in),
        s_sub_u32 => with_carry(a.wrapping_sub(b)),
        s_subb_u32 => with_carry(a.wrapping_sub(b + carry_in)),
        s_lshl1_add_u32 => with_carry((a << 1) + b),
        s_lshl2_add_u32 => with_carry((a << 2) + b),
        s_lshl3_add_u32 => with_carry((a << 3) + b),
        s_lshl4_add_u32 => with_carry((a << 4) + b),

        s_add_i32 => with_overflow(signed_a + signed_b),
        s_addk_i32 => with_overflow(i64::from(a as i16) + signed_b),
        s_sub_i32 => with_overflow(signed_a - signed_b),

        s_min_i32 => first_if(signed_a < signed_b),
        s_min_u32 => first_if(a < b),
        s_max_i32 => first_if(signed_a > signed_b),
        s_max_u32 => first_if(a > b),
        s_cselect_b32 | s_cselect_b64 | s_cmov_b32 | s_cmov_b64 => first_if(wave.scc),
        _ => return None,
    })
}

/// The result of any other arithmetic instruction.
fn value(step: &Step, [a, b]: [u64; 2], wave: &Wave) -> Option<u64> {
    let bits = step.info.operands[0].ty.bits();
    let count_mask = u64::from(bits) - 1;
    let signed_a = i64::from(a as i32);
    let signed_b = i64::from(b as i32);
    let immediate = i64::from(a as i16);
    let field_width = b >> 16 & 127;
    Some(match step.inst.opcode {
        s_cmovk_i32 if wave.scc => immediate as u64,
        s_cmovk_i32 => b,
        s_movk_i32 => immediate as u64,
        s_mov_b32 | s_mov_b64 | s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 | s_movrelsd_2_b32 => a,

        s_add_nc_u64 => a.wrapping_add(b),
        s_sub_nc_u64 => a.wrapping_sub(b),
        s_mul_i32 | s_mul_u64 => a.wrapping_mul(b),
        s_mulk_i32 => (immediate * signed_b) as u64,
        s_mul_hi_u32 => (a * b) >> 32,
        s_mul_hi_i32 => (signed_a * signed_b) as u64 >> 32,
        s_abs_i32 => signed_a.unsigned_abs(),
        s_absdiff_i32 => ((signed_a - signed_b) as i32).unsigned_abs().into(),

        s_lshl_b32 | s_lshl_b64 => a << (b & count_mask),
        s_lshr_b32 | s_lshr_b64 => a >> (b & count_mask),
        s_ashr_i32 => (signed_a >> (b & count_mask)) as u64,
        s_ashr_i64 => (a as i64 >> (b & count_mask)) as u64,
        s_bfm_b32 | s_bfm_b64 => ((1 << (a & count_mask)) - 1) << (b & count_mask),
        s_bfe_u32 | s_bfe_u64 => low_bits(a >> (b & count_mask), field_width, Sign::Unsigned),
        s_bfe_i32 => low_bits((signed_a >> (b & count_mask)) as u64, field_width, Sign::Signed),
        s_bfe_i64 => low_bits((a as i64 >> (b & count_mask)) as u64, field_width, Sign::Signed),

        s_sext_i32_i8 => a as i8 as u64,
        s_sext_i32_i16 => immediate as u64,
        s_pack_ll_b32_b16 => a & 0xffff | b << 16,
        s_pack_lh_b32_b16 => a & 0xffff | b & 0xffff_0000,
        s_pack_hl_b32_b16 => a >> 16 | b << 16,
        s_pack_hh_b32_b16 => a >> 16 | b & 0xffff_0000,
        s_brev_b32 | s_brev_b64 => a.reverse_bits() >> (64 - bits),

        s_bcnt0_i32_b32 => (32 - a.count_ones()).into(),
        s_bcnt0_i32_b64 => a.count_zeros().into(),
        s_bcnt1_i32_b32 | s_bcnt1_i32_b64 => a.count_ones().into(),
        s_ff0_i32_b32 => position(a.trailing_ones(), 32),
        s_ff0_i32_b64 => position(a.trailing_ones(), 64),
        s_ff1_i32_b32 | s_ff1_i32_b64 => position(a.trailing_zeros(), 64),
        s_flbit_i32_b32 => position((a as u32).leading_zeros(), 32),
        s_flbit_i32_b64 => position(a.leading_zeros(), 64),
        s_flbit_i32 => position(((signed_a ^ signed_a >> 63) as u32).leading_zeros(), 32),
        s_flbit_i32_i64 => position((a as i64 ^ a as i64 >> 63).leading_zeros(), 64),

        s_bitset0_b32 | s_bitset0_b64 => b & !(1 << (a & count_mask)),
        s_bitset1_b32 | s_bitset1_b64 => b | 1 << (a & count_mask),
        s_bitcmp0_b32 | s_bitcmp0_b64 => !a >> (b & count_mask) & 1,
        s_bitcmp1_b32 | s_bitcmp1_b64 => a >> (b & count_mask) & 1,
        s_wqm_b32 | s_wqm_b64 => from_bits(64, |at| a >> (at & !3) & 15 != 0),
        s_quadmask_b32 | s_quadmask_b64 => from_bits(16, |at| a >> (4 * at) & 15 != 0),
        s_bitreplicate_b64_b32 => from_bits(64, |at| a >> (at / 2) & 1 != 0),
        opcode => return bitwise(opcode, [a, b], wave.get(Reg::EXEC)),
    })
}

/// The result of an instruction that works bit by bit. The sanitizer applies this to values with unknown bits.
#[inline]
pub fn bitwise<T>(opcode: Opcode, [a, b]: [T; 2], exec: T) -> Option<T>
where
    T: Not<Output = T> + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
{
    Some(match opcode {
        s_not_b32 | s_not_b64 => !a,
        s_and_b32 | s_and_b64 => a & b,
        s_or_b32 | s_or_b64 => a | b,
        s_xor_b32 | s_xor_b64 => a ^ b,
        s_andn2_b32 | s_andn2_b64 => a & !b,
        s_orn2_b32 | s_orn2_b64 => a | !b,
        s_nand_b32 | s_nand_b64 => !(a & b),
        s_nor_b32 | s_nor_b64 => !(a | b),
        s_xnor_b32 | s_xnor_b64 => !(a ^ b),

        s_and_saveexec_b32 | s_and_saveexec_b64 => a & exec,
        s_or_saveexec_b32 | s_or_saveexec_b64 => a | exec,
        s_xor_saveexec_b32 | s_xor_saveexec_b64 => a ^ exec,
        s_andn1_saveexec_b32 | s_andn1_saveexec_b64 | s_andn1_wrexec_b32 | s_andn1_wrexec_b64 => !a & exec,
        s_andn2_saveexec_b32 | s_andn2_saveexec_b64 | s_andn2_wrexec_b32 | s_andn2_wrexec_b64 => a & !exec,
        s_orn1_saveexec_b32 | s_orn1_saveexec_b64 => !a | exec,
        s_orn2_saveexec_b32 | s_orn2_saveexec_b64 => a | !exec,
        s_nand_saveexec_b32 | s_nand_saveexec_b64 => !(a & exec),
        s_nor_saveexec_b32 | s_nor_saveexec_b64 => !(a | exec),
        s_xnor_saveexec_b32 | s_xnor_saveexec_b64 => !(a ^ exec),
        _ => return None,
    })
}

/// The position that a search for a bit found, or -1 if the search ran through the whole width.
fn position(found: u32, width: u32) -> u64 {
    if found < width { found.into() } else { u64::MAX }
}

/// The number whose lowest `count` bits are as `bit` says.
fn from_bits(count: u32, bit: impl Fn(u32) -> bool) -> u64 {
    (0..count).fold(0, |bits, at| bits | u64::from(bit(at)) << at)
}

/// The lowest bits of a value, extended. The width may be 0, or more than the value has.
fn low_bits(value: u64, width: u64, sign: Sign) -> u64 {
    if width == 0 { 0 } else { sign.extend(value, width.min(64) as u32) as u64 }
}
