//! Follows unknown bits through the scalar ALU, and stops where they decide a branch.
//!
//! Lane masks pass through here with a bit for each lane. A compiler leaves garbage in the bits of inactive lanes, so
//! only a bit that reaches exec counts.

use super::registers::{DWORD, Registers};
use super::report::{Misuse, Use};
use super::taint::Taint;
use super::tracked::{Tracked, low_mask};
use crate::ir::Sign::{Signed, Unsigned};
use crate::isa::Opcode::*;
use crate::isa::{Flags, Format, Operand, Reg};
use crate::run::emulator::scalar::bitwise;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// Takes the wave as it is before the instruction.
pub fn follow(registers: &mut Registers, wave: &Wave, step: &Step) -> Result<(), Misuse> {
    let Step { inst, info, .. } = step;
    if info.format == Format::Sopp {
        return check_branch(registers, wave, step);
    }
    let reads_unknown_scc = registers.scc.is_some() && info.has(Flags::READS_SCC);
    if !reads_unknown_scc && inst.sources().iter().all(|&source| registers.suspect_lanes(source, DWORD) == 0) {
        for reg in inst.defs().iter().filter_map(|def| def.reg()) {
            registers.clear(reg, u64::MAX);
        }
        if info.has(Flags::WRITES_SCC) {
            registers.scc = Taint::NONE;
        }
        return Ok(());
    }

    let mut sources = [Tracked::known(0); 3];
    for ((source, &operand), expected) in sources.iter_mut().zip(inst.sources()).zip(info.sources()) {
        *source = registers.read(wave, operand, 0).low(expected.ty.bits());
    }
    let [a, b, _] = sources;
    if matches!(inst.opcode, s_setpc_b64 | s_swappc_b64) {
        Misuse::check_wave(wave, a.taint, Use::Branch)?;
    }
    if let Some(compare) = info.compare {
        let b = if info.format == Format::Sopk { Tracked::known(b.value).extend(16, Signed) } else { b };
        registers.scc = a.compare(b, compare);
        return Ok(());
    }

    let scc = Tracked { value: if wave.scc { u64::MAX } else { 0 }, taint: registers.scc };
    let bits = info.operands[0].ty.bits();
    let exec = Tracked::known(wave.get(Reg::EXEC));
    let (result, flag) = match with_own_scc(step, sources, scc) {
        Some((result, flag)) => (result.low(bits), flag),
        None => {
            let result = value(step, sources, scc, exec).low(bits);
            (result, result.zero_test())
        }
    };
    if info.has(Flags::WRITES_SCC) {
        registers.scc = flag;
    }
    let destination = inst.defs().first().and_then(|def| def.reg());
    if info.has(Flags::WRITES_EXEC) {
        Misuse::check_mask(wave, result.taint)?;
        destination.inspect(|&saved_mask| registers.clear(saved_mask, u64::MAX));
    } else if let Some(reg) = destination {
        write(registers, wave, reg, result.taint)?;
    }
    Ok(())
}

/// Sets the taint of a scalar register. That of exec stays empty, since it is an error at once.
pub fn write(registers: &mut Registers, wave: &Wave, reg: Reg, taint: Taint) -> Result<(), Misuse> {
    if reg.overlaps(Reg::EXEC) {
        return Misuse::check_mask(wave, if reg == Reg::EXEC.hi() { taint.shifted_up(32) } else { taint });
    }
    registers.set(reg, 0, taint);
    Ok(())
}

fn check_branch(registers: &Registers, wave: &Wave, step: &Step) -> Result<(), Misuse> {
    let condition = match step.inst.opcode {
        s_cbranch_scc0 | s_cbranch_scc1 => registers.scc,
        s_cbranch_vccz | s_cbranch_vccnz => registers.read(wave, wave.processor.wave_size.vcc.into(), 0).zero_test(),
        _ => return Ok(()),
    };
    Misuse::check_wave(wave, condition, Use::Branch)
}

/// The result and the scc of the instructions whose scc is a carry, an overflow or a choice.
fn with_own_scc(step: &Step, [a, b, _]: [Tracked; 3], scc: Tracked) -> Option<(Tracked, Taint)> {
    let result = match step.inst.opcode {
        s_add_u32 | s_add_i32 => a.plus(b),
        s_sub_u32 | s_sub_i32 => a.minus(b),
        s_addk_i32 => a.sum(b),
        s_addc_u32 | s_subb_u32 => a.sum(b).sum(scc),
        s_lshl1_add_u32 => (a << 1).sum(b),
        s_lshl2_add_u32 => (a << 2).sum(b),
        s_lshl3_add_u32 => (a << 3).sum(b),
        s_lshl4_add_u32 => (a << 4).sum(b),
        s_min_i32 | s_min_u32 | s_max_i32 | s_max_u32 => Tracked::opaque(a.taint.union(b.taint).mixed()),
        _ => return None,
    };
    Some((result, result.taint.mixed()))
}

fn value(step: &Step, [a, b, c]: [Tracked; 3], scc: Tracked, exec: Tracked) -> Tracked {
    let bits = step.info.operands[0].ty.bits();
    let count_bits = bits.ilog2();
    let field = |value: Tracked, sign| {
        (b >> 16).steer(7, |width| b.steer(count_bits, |at| value.shift_right_signed(at).extend(width.min(bits), sign)))
    };
    let is_same_register = matches!(step.inst.sources(), [first @ Operand::Reg(_), second] if first == second);
    match step.inst.opcode {
        s_mov_b32 | s_mov_b64 | s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 | s_movrelsd_2_b32 => a,
        s_cselect_b32 | s_cselect_b64 | s_cmov_b32 | s_cmov_b64 => scc.choose(a, b),
        s_cmovk_i32 => scc.choose(a.extend(16, Signed), b),

        s_add_nc_u64 | s_sub_nc_u64 => a.sum(b),
        s_mul_i32 | s_mul_u64 | s_mulk_i32 => a.product(b),

        s_xor_b32 | s_xor_b64 | s_andn2_b32 | s_andn2_b64 if is_same_register => Tracked::known(0),

        s_lshl_b32 | s_lshl_b64 => b.steer(count_bits, |count| a << count),
        s_lshr_b32 | s_lshr_b64 => b.steer(count_bits, |count| a >> count),
        s_ashr_i32 | s_ashr_i64 => b.steer(count_bits, |count| a.extend(bits, Signed).shift_right_signed(count)),
        s_bfe_u32 | s_bfe_u64 => {
            (b >> 16).steer(7, |width| b.steer(count_bits, |at| (a >> at).extend(width, Unsigned)))
        }
        s_bfe_i32 | s_bfe_i64 => field(a.extend(bits, Signed), Signed),
        s_bfm_b32 | s_bfm_b64 => {
            a.steer(count_bits, |width| b.steer(count_bits, |at| Tracked::known(low_mask(width) << at)))
        }
        s_sext_i32_i8 => a.extend(8, Signed),
        s_sext_i32_i16 => a.extend(16, Signed),
        s_pack_ll_b32_b16 => a.low(16) | b << 16,
        s_pack_lh_b32_b16 => a.low(16) | b >> 16 << 16,
        s_pack_hl_b32_b16 => a >> 16 | b << 16,
        s_pack_hh_b32_b16 => a >> 16 | b >> 16 << 16,
        s_brev_b32 | s_brev_b64 => a.reverse(bits),
        s_ff1_i32_b32 | s_ff1_i32_b64 => Tracked::opaque(a.lowest_one()),
        s_flbit_i32_b32 | s_flbit_i32_b64 => Tracked::opaque(a.reverse(64).lowest_one()),

        s_bitset0_b32 | s_bitset0_b64 => a.steer(count_bits, |at| b & Tracked::known(!(1 << at))),
        s_bitset1_b32 | s_bitset1_b64 => a.steer(count_bits, |at| b | Tracked::known(1 << at)),
        s_bitcmp0_b32 | s_bitcmp0_b64 | s_bitcmp1_b32 | s_bitcmp1_b64 => b.steer(count_bits, |at| (a >> at).low(1)),
        s_cvt_hi_f32_f16 => Tracked::opaque((a >> 16).taint.mixed()),
        s_cvt_pk_rtz_f16_f32 => Tracked::opaque(a.taint.mixed()).low(16) | Tracked::opaque(b.taint.mixed()) << 16,
        opcode => bitwise(opcode, [a, b], exec)
            .unwrap_or_else(|| Tracked::opaque(a.taint.union(b.taint).union(c.taint).mixed())),
    }
}
