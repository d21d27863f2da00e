//! The scalar instructions that steer a wave: jumps, waits, barriers and writes of the mode.
//!
//! Each function returns the address of the next instruction.

use super::{hardware_registers, messages};
use crate::isa::Opcode::*;
use crate::isa::{Hwreg, Reg, Waitcnt};
use crate::run::emulator::barrier;
use crate::run::emulator::cycles::{JUMP_PENALTY, SLEEP_UNIT};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::mode::Mode;
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::{Wave, WaveState};

/// The trap that a debugger would handle. With none attached, the wave goes on.
const DEBUG_TRAP: u64 = 3;
/// The number of the barrier that all waves of a group belong to.
const GROUP_BARRIER: i16 = -1;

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
        s_waitcnt
        | s_wait_idle
        | s_wait_loadcnt
        | s_wait_storecnt
        | s_wait_expcnt
        | s_wait_dscnt
        | s_wait_kmcnt
        | s_wait_loadcnt_dscnt
        | s_wait_storecnt_dscnt => wait(wave, step)?,
        // Only images, rays and exports count in these.
        s_wait_samplecnt | s_wait_bvhcnt | s_wait_event => {}
        s_nop => wave.clock.now += step.cycles * u64::from(step.wait_states - 1),
        s_sleep => sleep(wave, immediate),
        s_barrier => {
            barrier::signal(wave, program)?;
            barrier::wait(wave)?;
        }
        s_barrier_wait => {
            require_group_barrier(step, immediate)?;
            barrier::wait(wave)?;
        }
        s_barrier_leave => return Err(no_named_barriers(step)),
        s_sendmsg | s_sendmsghalt => messages::send(wave, step, immediate, program)?,
        s_round_mode => hardware_registers::write(wave, Hwreg::ROUNDING, immediate),
        s_denorm_mode => hardware_registers::write(wave, hardware_registers::DENORMALS, immediate),

        s_endpgm | s_endpgm_saved | s_endpgm_ordered_ps_done => wave.state = WaveState::Ended,
        s_setkill if immediate & 1 != 0 => wave.state = WaveState::Ended,
        s_sethalt if immediate & 1 != 0 => return Err(fault!("the wave halted")),
        s_trap if immediate != DEBUG_TRAP => return Err(fault!("the kernel trapped")),
        s_code_end => return Err(fault!("execution has reached the padding after the code")),
        s_setkill | s_sethalt | s_trap => {}

        s_set_gpr_idx_off => wave.mode.remove(Mode::VGPR_INDEXING),
        s_set_gpr_idx_mode => set_indexed_operands(wave, immediate),

        // These change only timing, or what a profiler sees.
        s_setprio | s_wakeup | s_icache_inv | s_incperflevel | s_decperflevel | s_ttracedata | s_ttracedata_imm
        | s_inst_prefetch | s_clause | s_delay_alu => {}
        // Only the hazards depend on this.
        s_waitcnt_depctr => {}
        _ => return Err(step.unsupported()),
    }
    Ok(())
}

fn wait(wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let counts = Waitcnt::of(&step.inst, wave.processor).ok_or_else(|| step.not_modelled("a count in an SGPR"))?;
    wave.waits.wait(counts, wave.processor, &mut wave.clock);
    Ok(())
}

fn sleep(wave: &mut Wave, units: u64) {
    wave.clock.now += SLEEP_UNIT * (units & 127);
    wave.state = WaveState::Sleeps;
}

fn require_group_barrier(step: &Step, number: u64) -> Result<(), Fault> {
    if number as i16 == GROUP_BARRIER { Ok(()) } else { Err(no_named_barriers(step)) }
}

fn no_named_barriers(step: &Step) -> Fault {
    step.refused("a launch has no barrier but its group's, which is number -1")
}

/// Executes an instruction with register operands that reads or writes the program counter or the mode.
pub fn execute(wave: &mut Wave, step: &Step, [a, b]: [u64; 2], program: &Program) -> Result<u64, Fault> {
    match step.inst.opcode {
        s_getpc_b64 => wave.set(step.def(0), step.next),
        s_setpc_b64 => return Ok(jump(wave, a)),
        s_swappc_b64 => return Ok(call(wave, step, a)),
        s_call_b64 => return Ok(call(wave, step, branch_target(step, a))),
        s_cbranch_g_fork => return Ok(fork(wave, step, a, b)),
        s_cbranch_i_fork => return Ok(fork(wave, step, a, branch_target(step, b))),
        s_cbranch_join => return Ok(join(wave, step, a)),
        s_rfe_b64 | s_rfe_restore_b64 => return Err(step.refused("only a trap handler may return from an exception")),

        s_subvector_loop_begin => return Ok(begin_subvector_loop(wave, step, branch_target(step, a))),
        s_subvector_loop_end => return Ok(end_subvector_loop(wave, step, branch_target(step, a))),

        s_waitcnt_vmcnt | s_waitcnt_vscnt | s_waitcnt_expcnt | s_waitcnt_lgkmcnt => wait(wave, step)?,
        s_sleep_var => sleep(wave, a),
        s_barrier_signal | s_barrier_signal_isfirst => {
            require_group_barrier(step, a)?;
            if step.inst.opcode == s_barrier_signal_isfirst {
                wave.scc = wave.barrier.census.signals == 0;
            }
            barrier::signal(wave, program)?;
        }
        s_get_barrier_state => {
            require_group_barrier(step, a)?;
            let barrier::Census { members, signals } = wave.barrier.census;
            let is_valid = 1;
            wave.set(step.def(0), (signals << 16 | members << 4 | is_valid).into());
        }
        s_barrier_init | s_barrier_join => return Err(no_named_barriers(step)),
        s_sendmsg_rtn_b32 | s_sendmsg_rtn_b64 => messages::ask(wave, step, a)?,
        s_alloc_vgpr => return Err(step.refused("a launch has a fixed number of VGPRs")),
        s_version => {}

        s_getreg_b32 => wave.set(step.def(0), hardware_registers::read(wave, Hwreg::from_bits(a))),
        s_setreg_b32 | s_setreg_imm32_b32 => hardware_registers::write(wave, Hwreg::from_bits(a), b),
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

/// Starts a loop that runs once for each half of the wave with an active lane. Its SGPR keeps the other half's mask.
fn begin_subvector_loop(wave: &mut Wave, step: &Step, exit: u64) -> u64 {
    if wave.get(Reg::EXEC) == 0 {
        return jump(wave, exit);
    }
    if wave.get(Reg::EXEC.lo()) == 0 {
        wave.set(step.def(0), 0);
    } else {
        wave.set(step.def(0), wave.get(Reg::EXEC.hi()));
        wave.set(Reg::EXEC.hi(), 0);
    }
    step.next
}

fn end_subvector_loop(wave: &mut Wave, step: &Step, start: u64) -> u64 {
    let other_half = wave.get(step.def(0));
    if wave.get(Reg::EXEC.hi()) != 0 {
        wave.set(Reg::EXEC.lo(), other_half);
    } else if other_half != 0 {
        wave.set(step.def(0), wave.get(Reg::EXEC.lo()));
        wave.set(Reg::EXEC, other_half << 32);
        return jump(wave, start);
    }
    step.next
}

/// Under VGPR indexing, bits 7:0 of m0 are the index.
fn set_index(wave: &mut Wave, index: u64) {
    wave.set(Reg::M0, wave.get(Reg::M0) & !0xff | index & 0xff);
}

/// Under VGPR indexing, bits 15:12 of m0 say which operands the index applies to.
fn set_indexed_operands(wave: &mut Wave, operands: u64) {
    wave.set(Reg::M0, wave.get(Reg::M0) & !0xf000 | (operands & 15) << 12);
}
