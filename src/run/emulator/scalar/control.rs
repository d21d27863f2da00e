//! The scalar instructions that steer a wave: jumps, waits, barriers and writes of the mode.
//!
//! Each function returns the address of the next instruction.

use crate::isa::Opcode::*;
use crate::isa::{Hwreg, Reg, Waitcnt};
use crate::run::emulator::cycles::{JUMP_PENALTY, SLEEP_UNIT, WAIT_STATE};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::mode::Mode;
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;
use crate::run::emulator::trace;
use crate::run::emulator::waits::MemoryPath;
use crate::run::emulator::wave::{Wave, WaveState};

/// The trap that a debugger would handle. With none attached, the wave goes on.
const DEBUG_TRAP: u64 = 3;

/// Executes an instruction whose only operand, if it has one, is an immediate.
pub fn execute_sopp(wave: &mut Wave, step: &Step, immediate: u64, program: &Program) -> Result<u64, Fault> {
    let is_taken = match step.inst.opcode {
        s_branch => true,
        s_cbranch_scc0 => !wave.scc,
        s_cbranch_scc1 => wave.scc,
        s_cbranch_execz => wave.exec() == 0,
        s_cbranch_execnz => wave.exec() != 0,
        s_cbranch_vccz => vccz(wave)?,
        s_cbranch_vccnz => !vccz(wave)?,
        // Only a debugger sets the bits that these test.
        s_cbranch_cdbgsys | s_cbranch_cdbguser | s_cbranch_cdbgsys_or_user | s_cbranch_cdbgsys_and_user => false,
        _ => {
            change_state(wave, step, immediate, program)?;
            false
        }
    };
    Ok(if is_taken { jump(wave, branch_target(step, immediate)) } else { step.next })
}

fn vccz(wave: &Wave) -> Result<bool, Fault> {
    if !wave.vccz_is_fresh {
        return Err(fault!("vccz may be stale: since vcc was last written whole, a half of it or a scalar load was"));
    }
    Ok(wave.vcc() == 0)
}

fn change_state(wave: &mut Wave, step: &Step, immediate: u64, program: &Program) -> Result<(), Fault> {
    match step.inst.opcode {
        s_waitcnt => wave.waits.wait(Waitcnt::from_bits(immediate, program.processor), &mut wave.clock),
        s_nop => wave.clock.now += WAIT_STATE * (immediate & 7),
        s_sleep => wave.clock.now += SLEEP_UNIT * (immediate & 127),
        s_barrier => reach_barrier(wave, program)?,
        s_sendmsg | s_sendmsghalt => wave.waits.start(MemoryPath::Scalar, step, program.processor, &mut wave.clock),

        s_endpgm | s_endpgm_saved | s_endpgm_ordered_ps_done => wave.state = WaveState::Ended,
        s_setkill if immediate & 1 != 0 => wave.state = WaveState::Ended,
        s_sethalt if immediate & 1 != 0 => return Err(fault!("the wave halted")),
        s_trap if immediate != DEBUG_TRAP => return Err(fault!("the kernel trapped")),
        s_setkill | s_sethalt | s_trap => {}

        s_set_gpr_idx_off => wave.mode.remove(Mode::VGPR_INDEXING),
        s_set_gpr_idx_mode => set_indexed_operands(wave, immediate),

        // These change only timing, or what a profiler sees.
        s_setprio | s_wakeup | s_icache_inv | s_incperflevel | s_decperflevel | s_ttracedata => {}
        _ => return Err(step.unsupported()),
    }
    Ok(())
}

fn reach_barrier(wave: &mut Wave, program: &Program) -> Result<(), Fault> {
    if let Some(address) = wave.waits.outstanding_lds_store() {
        let store = trace::locate(program, address);
        return Err(fault!("a barrier is reached without a wait on lgkmcnt for a store to LDS\n  after {store}"));
    }
    wave.state = WaveState::AtBarrier;
    Ok(())
}

/// Executes an instruction with register operands that reads or writes the program counter or the mode.
pub fn execute(wave: &mut Wave, step: &Step, [a, b]: [u64; 2]) -> Result<u64, Fault> {
    match step.inst.opcode {
        s_getpc_b64 => wave.set(step.def(0), step.next),
        s_setpc_b64 => return Ok(jump(wave, a)),
        s_swappc_b64 => return Ok(call(wave, step, a)),
        s_call_b64 => return Ok(call(wave, step, branch_target(step, a))),
        s_cbranch_g_fork => return Ok(fork(wave, step, a, b)),
        s_cbranch_i_fork => return Ok(fork(wave, step, a, branch_target(step, b))),
        s_cbranch_join => return Ok(join(wave, step, a)),
        s_rfe_b64 | s_rfe_restore_b64 => return Err(step.refused("only a trap handler may return from an exception")),

        s_setreg_b32 | s_setreg_imm32_b32 => write_hwreg(wave, Hwreg::from_bits(a), b),
        s_setvskip if a >> (b & 31) & 1 != 0 => wave.mode.insert(Mode::VSKIP),
        s_setvskip => wave.mode.remove(Mode::VSKIP),
        s_set_gpr_idx_on => {
            wave.mode.insert(Mode::VGPR_INDEXING);
            set_index(wave, a);
            set_indexed_operands(wave, b);
        }
        s_set_gpr_idx_idx => set_index(wave, a),
        _ => return Err(step.unsupported()),
    }
    Ok(step.next)
}

/// A branch counts signed dwords from the instruction after it.
fn branch_target(step: &Step, immediate: u64) -> u64 {
    step.next.wrapping_add_signed(4 * i64::from(immediate as i16))
}

fn jump(wave: &mut Wave, target: u64) -> u64 {
    wave.clock.now += JUMP_PENALTY;
    target
}

fn call(wave: &mut Wave, step: &Step, target: u64) -> u64 {
    wave.set(step.def(0), step.next);
    jump(wave, target)
}

/// The lanes that go one way at a fork, and where they go.
struct ForkArm {
    lanes: u64,
    address: u64,
}

/// The stack of forks lies in the first SGPRs. Each entry is an arm that has yet to run: its lanes, then its address.
fn fork_entry(depth: u16) -> [Reg; 2] {
    [Reg::sgpr(4 * depth, 2), Reg::sgpr(4 * depth + 2, 2)]
}

/// Sends the lanes of `condition` to `target`, and the others to the next instruction.
fn fork(wave: &mut Wave, step: &Step, condition: u64, target: u64) -> u64 {
    let taken = ForkArm { lanes: wave.exec() & condition, address: target };
    let not_taken = ForkArm { lanes: wave.exec() & !condition, address: step.next };
    if not_taken.lanes == 0 {
        return jump(wave, target);
    }
    if taken.lanes == 0 {
        return step.next;
    }

    // The arm with fewer lanes runs first, so each level of the stack at least halves the active lanes.
    let is_taken_first = taken.lanes.count_ones() <= not_taken.lanes.count_ones();
    let [first, second] = if is_taken_first { [taken, not_taken] } else { [not_taken, taken] };
    let depth = wave.mode.fork_depth();
    let [saved_lanes, saved_address] = fork_entry(depth);
    wave.set(saved_lanes, second.lanes);
    wave.set(saved_address, second.address);
    wave.mode.set_fork_depth(depth + 1);

    wave.set_exec(first.lanes);
    if is_taken_first { jump(wave, first.address) } else { first.address }
}

/// Runs the arm on top of the stack of forks, unless the stack is back at the depth that it had before the fork.
fn join(wave: &mut Wave, step: &Step, depth_before_fork: u64) -> u64 {
    if u64::from(wave.mode.fork_depth()) == depth_before_fork {
        return step.next;
    }
    wave.mode.set_fork_depth(wave.mode.fork_depth().wrapping_sub(1));
    let [saved_lanes, saved_address] = fork_entry(wave.mode.fork_depth());
    wave.set_exec(wave.get(saved_lanes));
    jump(wave, wave.get(saved_address))
}

/// A write of any hardware register but MODE changes nothing that the emulator models.
fn write_hwreg(wave: &mut Wave, Hwreg { id, offset, size }: Hwreg, value: u64) {
    if id == Hwreg::MODE {
        let field = (((1u64 << size) - 1) << offset) as u32;
        wave.mode.remove(field);
        wave.mode.insert((value << offset) as u32 & field);
    }
}

/// Under VGPR indexing, bits 7:0 of m0 are the index.
fn set_index(wave: &mut Wave, index: u64) {
    wave.set(Reg::M0, wave.get(Reg::M0) & !0xff | index & 0xff);
}

/// Under VGPR indexing, bits 15:12 of m0 say which operands the index applies to.
fn set_indexed_operands(wave: &mut Wave, operands: u64) {
    wave.set(Reg::M0, wave.get(Reg::M0) & !0xf000 | (operands & 15) << 12);
}
