//! The scalar ALU, and the instructions that steer a wave.

use super::cycles::JUMP_PENALTY;
use super::memory::{LDS_APERTURE, PRIVATE_APERTURE};
use super::object::Program;
use super::special::Mode;
use super::step::Step;
use super::waits::Kind;
use super::wave::{State, Wave};
use super::{Fault, fault, trace};
use crate::isa::Opcode::*;
use crate::isa::{Compare, Flags, Format, Hwreg, Number, Opcode, Reg, Waitcnt};

/// The trap that a debugger would handle. With none attached, the wave goes on.
const DEBUG_TRAP: u64 = 3;

/// Gives the address of the next instruction.
#[inline(never)]
pub fn execute(wave: &mut Wave, step: &Step, program: &Program) -> Result<u64, Fault> {
    let (info, opcode) = (step.info, step.inst.opcode);
    let mut sources = [0; 2];
    for ((value, &operand), expected) in sources.iter_mut().zip(step.inst.sources()).zip(info.sources()) {
        *value = expected.ty.truncate(wave.scalar(operand));
    }
    let [a, b] = sources;
    if let Some(compare) = info.compare {
        wave.scc = holds(compare, a, b, info.format == Format::Sopk);
    } else if info.format == Format::Sopp {
        return steer(wave, step, a, program);
    } else if let Some(result) = compute(opcode, sources, info.operands[0].ty.bits(), wave) {
        let (value, scc) = (info.operands[0].ty.truncate(result.0), result.1);
        if info.has(Flags::WRITES_SCC) {
            wave.scc = scc.unwrap_or(value != 0);
        }
        if info.has(Flags::WRITES_EXEC) {
            let saved = if matches!(opcode, s_andn1_wrexec_b64 | s_andn2_wrexec_b64) { value } else { wave.exec() };
            wave.set(step.def(0), saved);
            wave.set(Reg::EXEC, value);
        } else if !info.defs().is_empty() {
            wave.set(step.def(0), value);
        }
    } else {
        return control(wave, step, sources);
    }
    Ok(step.next)
}

fn holds(compare: Compare, a: u64, b: u64, has_immediate: bool) -> bool {
    compare.condition.holds(Some(match compare.number {
        Number::I32 if has_immediate => (a as i32).cmp(&(b as i16).into()),
        Number::I32 => (a as i32).cmp(&(b as i32)),
        _ => a.cmp(&b),
    }))
}

/// The result, and scc where that does not just tell whether the result is other than zero. `bits` is the width of
/// the first operand.
fn compute(opcode: Opcode, [a, b]: [u64; 2], bits: u32, wave: &Wave) -> Option<(u64, Option<bool>)> {
    let (x, y, immediate) = (i64::from(a as i32), i64::from(b as i32), i64::from(a as i16));
    let (scc, exec, shift) = (u64::from(wave.scc), wave.exec(), u64::from(bits) - 1);
    let carry = |value: u64| Some((value, Some(value >> 32 != 0)));
    let overflow = |value: i64| Some((value as u64, Some(i32::try_from(value).is_err())));
    let choose = |first: bool| Some((if first { a } else { b }, Some(first)));
    let position = |bit: u32, width: u32| if bit < width { bit.into() } else { u64::MAX };
    let each_bit = |count, bit: &dyn Fn(u32) -> bool| (0..count).fold(0, |all, at| all | u64::from(bit(at)) << at);
    let value = match opcode {
        s_add_u32 => return carry(a + b),
        s_addc_u32 => return carry(a + b + scc),
        s_sub_u32 => return carry(a.wrapping_sub(b)),
        s_subb_u32 => return carry(a.wrapping_sub(b + scc)),
        s_lshl1_add_u32 => return carry((a << 1) + b),
        s_lshl2_add_u32 => return carry((a << 2) + b),
        s_lshl3_add_u32 => return carry((a << 3) + b),
        s_lshl4_add_u32 => return carry((a << 4) + b),
        s_add_i32 => return overflow(x + y),
        s_addk_i32 => return overflow(immediate + y),
        s_sub_i32 => return overflow(x - y),
        s_min_i32 => return choose(x < y),
        s_min_u32 => return choose(a < b),
        s_max_i32 => return choose(x > y),
        s_max_u32 => return choose(a > b),
        s_cselect_b32 | s_cselect_b64 | s_cmov_b32 | s_cmov_b64 => return choose(wave.scc),
        s_cmovk_i32 if wave.scc => immediate as u64,
        s_cmovk_i32 => b,
        s_movk_i32 => immediate as u64,
        s_mov_b32 | s_mov_b64 | s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 => a,
        s_mul_i32 => a * b,
        s_mulk_i32 => (immediate * y) as u64,
        s_mul_hi_u32 => (a * b) >> 32,
        s_mul_hi_i32 => (x * y) as u64 >> 32,
        s_abs_i32 => x.unsigned_abs(),
        s_absdiff_i32 => ((x - y) as i32).unsigned_abs().into(),
        s_not_b32 | s_not_b64 => !a,
        s_and_b32 | s_and_b64 => a & b,
        s_or_b32 | s_or_b64 => a | b,
        s_xor_b32 | s_xor_b64 => a ^ b,
        s_andn2_b32 | s_andn2_b64 => a & !b,
        s_orn2_b32 | s_orn2_b64 => a | !b,
        s_nand_b32 | s_nand_b64 => !(a & b),
        s_nor_b32 | s_nor_b64 => !(a | b),
        s_xnor_b32 | s_xnor_b64 => !(a ^ b),
        s_and_saveexec_b64 => a & exec,
        s_or_saveexec_b64 => a | exec,
        s_xor_saveexec_b64 => a ^ exec,
        s_andn1_saveexec_b64 | s_andn1_wrexec_b64 => !a & exec,
        s_andn2_saveexec_b64 | s_andn2_wrexec_b64 => a & !exec,
        s_orn1_saveexec_b64 => !a | exec,
        s_orn2_saveexec_b64 => a | !exec,
        s_nand_saveexec_b64 => !(a & exec),
        s_nor_saveexec_b64 => !(a | exec),
        s_xnor_saveexec_b64 => !(a ^ exec),
        s_lshl_b32 | s_lshl_b64 => a << (b & shift),
        s_lshr_b32 | s_lshr_b64 => a >> (b & shift),
        s_ashr_i32 => (x >> (b & shift)) as u64,
        s_ashr_i64 => (a as i64 >> (b & shift)) as u64,
        s_bfm_b32 | s_bfm_b64 => ((1 << (a & shift)) - 1) << (b & shift),
        s_bfe_u32 | s_bfe_u64 => field(a >> (b & shift), b >> 16 & 127, false),
        s_bfe_i32 => field((x >> (b & shift)) as u64, b >> 16 & 127, true),
        s_bfe_i64 => field((a as i64 >> (b & shift)) as u64, b >> 16 & 127, true),
        s_sext_i32_i8 => a as i8 as u64,
        s_sext_i32_i16 => immediate as u64,
        s_pack_ll_b32_b16 => a & 0xffff | b << 16,
        s_pack_lh_b32_b16 => a & 0xffff | b & 0xffff_0000,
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
        s_flbit_i32 => position(((x ^ x >> 63) as u32).leading_zeros(), 32),
        s_flbit_i32_i64 => position((a as i64 ^ a as i64 >> 63).leading_zeros(), 64),
        s_bitset0_b32 | s_bitset0_b64 => b & !(1 << (a & shift)),
        s_bitset1_b32 | s_bitset1_b64 => b | 1 << (a & shift),
        s_bitcmp0_b32 | s_bitcmp0_b64 => !a >> (b & shift) & 1,
        s_bitcmp1_b32 | s_bitcmp1_b64 => a >> (b & shift) & 1,
        s_wqm_b32 | s_wqm_b64 => each_bit(64, &|at| a >> (at & !3) & 15 != 0),
        s_quadmask_b32 | s_quadmask_b64 => each_bit(16, &|at| a >> (4 * at) & 15 != 0),
        s_bitreplicate_b64_b32 => each_bit(64, &|at| a >> (at / 2) & 1 != 0),
        s_getreg_b32 => {
            let Hwreg { id, offset, size } = Hwreg::from_bits(a);
            let register = match id {
                Hwreg::MODE => wave.mode.0,
                Hwreg::SH_MEM_BASES => LDS_APERTURE | PRIVATE_APERTURE >> 16,
                _ => 0,
            };
            field((register >> offset).into(), size.into(), false)
        }
        _ => return None,
    };
    Some((value, None))
}

/// The lowest bits of a value, extended.
fn field(value: u64, width: u64, is_signed: bool) -> u64 {
    match 64 - width.min(64) {
        64 => 0,
        unused if is_signed => ((value << unused) as i64 >> unused) as u64,
        unused => value << unused >> unused,
    }
}

/// The instructions that read or write the program counter or the mode.
fn control(wave: &mut Wave, step: &Step, [a, b]: [u64; 2]) -> Result<u64, Fault> {
    match step.inst.opcode {
        s_getpc_b64 => wave.set(step.def(0), step.next),
        s_setpc_b64 => return Ok(jump(wave, a)),
        s_swappc_b64 => {
            wave.set(step.def(0), step.next);
            return Ok(jump(wave, a));
        }
        s_setreg_b32 | s_setreg_imm32_b32 => {
            if let Hwreg { id: Hwreg::MODE, offset, size } = Hwreg::from_bits(a) {
                let mask = (field(!0, size.into(), false) << offset) as u32;
                wave.mode.0 = wave.mode.0 & !mask | (b << offset) as u32 & mask;
            }
        }
        s_set_gpr_idx_on => {
            wave.mode.0 |= Mode::VGPR_INDEXING;
            wave.set(Reg::M0, wave.get(Reg::M0) & !0xf0ff | (b & 15) << 12 | a & 0xff);
        }
        s_set_gpr_idx_idx => wave.set(Reg::M0, wave.get(Reg::M0) & !0xff | a & 0xff),
        _ => return Err(step.unsupported()),
    }
    Ok(step.next)
}

fn jump(wave: &mut Wave, target: u64) -> u64 {
    wave.time.now += JUMP_PENALTY;
    target
}

fn steer(wave: &mut Wave, step: &Step, immediate: u64, program: &Program) -> Result<u64, Fault> {
    let mut is_taken = false;
    match step.inst.opcode {
        s_branch => is_taken = true,
        s_cbranch_scc0 => is_taken = !wave.scc,
        s_cbranch_scc1 => is_taken = wave.scc,
        s_cbranch_execz => is_taken = wave.exec() == 0,
        s_cbranch_execnz => is_taken = wave.exec() != 0,
        s_cbranch_vccz | s_cbranch_vccnz if !wave.vccz_is_fresh => {
            return Err(fault!(
                "vccz may be stale: since vcc was last written whole, a half of it or a scalar load was"
            ));
        }
        s_cbranch_vccz => is_taken = wave.get(Reg::VCC) == 0,
        s_cbranch_vccnz => is_taken = wave.get(Reg::VCC) != 0,
        s_waitcnt => wave.waits.wait(Waitcnt::from_bits(immediate, program.processor), &mut wave.time),
        s_barrier => match wave.waits.lds_store() {
            Some(store) => {
                let store = trace::locate(program, store);
                return Err(fault!(
                    "a barrier is reached without a wait on lgkmcnt for a store to LDS\n  after {store}"
                ));
            }
            None => wave.state = State::AtBarrier,
        },
        s_endpgm => wave.state = State::Ended,
        s_trap if immediate != DEBUG_TRAP => return Err(fault!("the kernel trapped")),
        s_sethalt if immediate & 1 != 0 => return Err(fault!("the wave halted")),
        s_nop => wave.time.now += 4 * (immediate & 7),
        s_sleep => wave.time.now += 64 * (immediate & 127),
        s_sendmsg | s_sendmsghalt => wave.waits.start(Kind::Scalar, step, program.processor, &mut wave.time),
        s_set_gpr_idx_off => wave.mode.0 &= !Mode::VGPR_INDEXING,
        s_trap | s_sethalt | s_setprio | s_icache_inv | s_incperflevel | s_decperflevel | s_ttracedata => {}
        _ => return Err(step.unsupported()),
    }
    Ok(if is_taken { jump(wave, step.next.wrapping_add_signed(4 * i64::from(immediate as i16))) } else { step.next })
}
