//! Inserts each `s_waitcnt` as late, and with as large a count, as is safe.
//!
//! # The idea
//!
//! A wave does not stop for a memory access, and the hardware does not track which registers a load has yet to write.
//! It only counts the unfinished accesses, in one [`Counter`] for each kind. `s_waitcnt vmcnt(N)` stalls the wave until
//! that counter is at most N. If accesses finish in the order of issue, an access is therefore finished once the count
//! is at most the number of those issued after it:
//!
//! ```text
//! global_load_dword v0, ...     ; v0: 0 later accesses
//! global_load_dword v1, ...     ; v0: 1, v1: 0
//! s_waitcnt vmcnt(1)            ; v1: 0
//! v_add_f32 v2, v0, v0
//! s_waitcnt vmcnt(0)
//! v_add_f32 v2, v2, v1
//! ```
//!
//! Scalar loads, and flat accesses that may reach LDS, finish in any order. While one is unfinished, only a count of 0
//! proves anything about its counters.
//!
//! # The invariant
//!
//! The pass is a forward dataflow analysis over a [`Scoreboard`] for each counter, as in LLVM's `SIInsertWaitcnts`. At
//! each point, every register that an unfinished access may use on some path is on the scoreboard, with the fewest later
//! accesses on any such path. An instruction gets a wait if it reads a register that is yet to be written, or writes one
//! that is yet to be written or read.
//!
//! The waits that fences need are in the code already. They are merged with the new ones, and dropped where nothing is
//! unfinished. By the calling convention, a callee waits for everything on entry and before it returns.
//!
//! # Loads to LDS
//!
//! A load with the `lds` modifier writes no register, and counts in vmcnt alone. Until it is known to be finished, each
//! access that may reach LDS waits for it, and so does each fence that waits for LDS.
//!
//! # vccz
//!
//! `s_cbranch_vccz` tests a status bit that should say whether vcc is zero. The bit goes stale when only half of vcc is
//! written or a scalar load writes it. Where [`Processor::vccz_bug`], any unfinished scalar load can corrupt it. Copying
//! vcc to itself, after those loads, sets it right. That depends on the waits, so it is done here.

mod scoreboard;
#[cfg(test)]
mod tests;

use super::CodeContext;
use super::dataflow::{self, Edit, State};
use crate::diag::Result;
use crate::isa::{Code, Counter, Flags, Format, Inst, Opcode, Operand, Processor, RegSet, Role, Waitcnt, WaveSize};
use scoreboard::{Completion, Scoreboard};

/// A wait at most this many instructions after another, with no memory access between, is merged into the earlier one.
/// The accesses that the two wait for finish at nearly the same time, and a wait takes an issue slot.
const MERGE_DISTANCE: usize = 4;

pub fn insert_waits(code: &mut Code, context: &CodeContext) -> Result<()> {
    dataflow::rewrite(code, WaitState::new(context));
    if !context.is_kernel {
        code.blocks[0].insts.insert(0, wait_inst(Waitcnt::ALL, context.target.processor));
    }
    Ok(())
}

fn wait_inst(wait: Waitcnt, processor: &Processor) -> Inst {
    Inst::new(Opcode::s_waitcnt, &[Operand::Const(wait.bits(processor))])
}

/// What may be unfinished at a point in the code.
#[derive(Clone)]
struct WaitState {
    processor: &'static Processor,
    wave: &'static WaveSize,
    /// Each counter at its limit, which waits for nothing.
    no_wait: Waitcnt,
    scoreboards: [Scoreboard; Counter::COMBINED.len()],
    /// The registers on all the scoreboards, as a quick filter.
    busy: RegSet,
    vccz_is_stale: bool,
    is_loading_to_lds: bool,
    /// The position, among this block's edits, of the latest wait, until a memory access or a branch follows it.
    mergeable_wait: Option<usize>,
}

impl State for WaitState {
    fn merge(&mut self, other: &Self) -> bool {
        let mut changed = other.vccz_is_stale && !self.vccz_is_stale;
        self.vccz_is_stale |= other.vccz_is_stale;
        changed |= other.is_loading_to_lds && !self.is_loading_to_lds;
        self.is_loading_to_lds |= other.is_loading_to_lds;
        self.busy |= other.busy;
        for (own, other) in self.scoreboards.iter_mut().zip(&other.scoreboards) {
            changed |= own.merge(other);
        }
        changed
    }

    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>) {
        if index == 0 {
            self.mergeable_wait = None;
        }
        if let (Opcode::s_waitcnt, Operand::Const(bits)) = (inst.opcode, inst.operands[0]) {
            let mut wait = Waitcnt::from_bits(bits, self.processor);
            if inst.verbatim {
                self.record_wait(wait);
            } else {
                if self.is_loading_to_lds && wait[Counter::Lgkm] == 0 {
                    wait[Counter::Vm] = 0;
                }
                self.insert_wait(wait, index, edits);
                edits.push(Edit { index, insert: None });
            }
            return;
        }

        let mut wait = self.wait_before(inst);
        let reads_stale_vccz =
            self.vccz_is_stale && matches!(inst.opcode, Opcode::s_cbranch_vccz | Opcode::s_cbranch_vccnz);
        if reads_stale_vccz && self.processor.vccz_bug {
            wait[Counter::Lgkm] = 0;
        }
        if wait != self.no_wait {
            self.insert_wait(wait, index, edits);
        }
        if reads_stale_vccz {
            let vcc = self.wave.vcc.into();
            edits.push(Edit { index, insert: Some(Inst::new(self.wave.mov, &[vcc, vcc])) });
            self.vccz_is_stale = false;
        }
        self.record_inst(inst);
    }
}

impl WaitState {
    fn new(context: &CodeContext) -> WaitState {
        let processor = context.target.processor;
        WaitState {
            processor,
            wave: context.target.wave_size,
            no_wait: Waitcnt::none(processor),
            scoreboards: Counter::COMBINED.map(|counter| Scoreboard::new(counter.limit(processor))),
            busy: RegSet::EMPTY,
            vccz_is_stale: false,
            is_loading_to_lds: false,
            mergeable_wait: None,
        }
    }

    fn scoreboard(&self, counter: Counter) -> &Scoreboard {
        &self.scoreboards[counter as usize]
    }

    fn scoreboard_mut(&mut self, counter: Counter) -> &mut Scoreboard {
        &mut self.scoreboards[counter as usize]
    }

    /// The counts that must be reached before `inst` is issued.
    fn wait_before(&self, inst: &Inst) -> Waitcnt {
        if waits_for_everything(inst.opcode) {
            return Waitcnt::ALL;
        }
        let mut wait = self.no_wait;
        if self.is_loading_to_lds && may_access_lds(inst) {
            wait[Counter::Vm] = 0;
        }
        if self.busy.is_empty() {
            return wait;
        }

        // A vector store can overtake a scalar load of its address, as they go through different caches.
        let info = inst.opcode.info();
        if info.format.is_vmem() && info.has(Flags::STORE) && self.scoreboard(Counter::Lgkm).has_scalar_register() {
            wait[Counter::Lgkm] = 0;
        }

        for reg in inst.read().filter(|&reg| self.busy.overlaps(reg)) {
            // The registers of expcnt are only yet to be read.
            for counter in [Counter::Vm, Counter::Lgkm] {
                wait[counter] = wait[counter].min(self.scoreboard(counter).count_for(reg));
            }
        }
        for reg in inst.written().filter(|&reg| self.busy.overlaps(reg)) {
            for counter in Counter::COMBINED {
                // Two loads that finish in order may share a destination.
                let scoreboard = self.scoreboard(counter);
                let finishes_later = ordering_counter(inst) == Some(counter) && scoreboard.is_in_order();
                if !finishes_later {
                    wait[counter] = wait[counter].min(scoreboard.count_for(reg));
                }
            }
        }
        wait
    }

    /// Inserts a wait before the instruction at `index`, for those of the counts that may not be reached already.
    fn insert_wait(&mut self, wanted: Waitcnt, index: usize, edits: &mut Vec<Edit>) {
        let mut wait = self.no_wait;
        for counter in Counter::COMBINED {
            if self.scoreboard(counter).may_exceed(wanted[counter]) {
                wait[counter] = wanted[counter];
            }
        }
        if wait == self.no_wait {
            return;
        }
        self.record_wait(wait);

        if let Some(position) = self.mergeable_wait
            && let Edit { index: earlier_index, insert: Some(earlier) } = &mut edits[position]
            && index - *earlier_index <= MERGE_DISTANCE
            && let Operand::Const(bits) = earlier.operands[0]
        {
            *earlier = wait_inst(Waitcnt::from_bits(bits, self.processor).and(wait), self.processor);
        } else {
            self.mergeable_wait = Some(edits.len());
            edits.push(Edit { index, insert: Some(wait_inst(wait, self.processor)) });
        }
    }

    /// Forgets the accesses that are finished after a wait.
    fn record_wait(&mut self, mut wait: Waitcnt) {
        // A store that has finished has also read its data.
        if wait[Counter::Vm] == 0 && self.scoreboard(Counter::Exp).is_in_order() {
            wait[Counter::Exp] = 0;
        }
        self.is_loading_to_lds &= wait[Counter::Vm] != 0;
        self.busy = RegSet::EMPTY;
        for (counter, scoreboard) in Counter::COMBINED.into_iter().zip(&mut self.scoreboards) {
            scoreboard.record_wait(wait[counter]);
            self.busy.extend(scoreboard.registers());
        }
    }

    fn record_inst(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        self.record_vcc_write(inst);
        if info.has(Flags::BRANCH | Flags::SIDE_EFFECT) {
            self.mergeable_wait = None;
        }

        let is_message = matches!(inst.opcode, Opcode::s_sendmsg | Opcode::s_sendmsghalt);
        let is_alu = info.format.is_valu() || info.format.is_salu();
        if info.has(Flags::CALL) {
            self.record_wait(Waitcnt::ALL);
        } else if is_message || !is_alu {
            self.record_access(inst);
        }
    }

    fn record_vcc_write(&mut self, inst: &Inst) {
        let vcc = self.wave.vcc;
        for reg in inst.defs().iter().filter_map(|def| def.reg()).filter(|reg| reg.overlaps(vcc)) {
            let is_partial = reg != vcc;
            let is_loaded = inst.opcode.info().format == Format::Smem;
            let may_be_corrupted = self.processor.vccz_bug && !self.scoreboard(Counter::Lgkm).is_in_order();
            self.vccz_is_stale = is_partial || is_loaded || may_be_corrupted;
        }
    }

    /// Adds a memory access or a message to the counters that count it.
    fn record_access(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        self.mergeable_wait = None;
        if self.processor.vccz_bug && info.format == Format::Smem {
            self.vccz_is_stale = true;
        }

        self.is_loading_to_lds |= info.has(Flags::LDS_DMA) && info.has(Flags::LOAD);

        // A flat access that may reach LDS counts in both vmcnt and lgkmcnt.
        let ordering_counter = ordering_counter(inst);
        let completion = if ordering_counter.is_some() { Completion::InOrder } else { Completion::AnyOrder };
        if info.format.is_vmem() && info.has(Flags::LOAD | Flags::STORE) {
            self.scoreboard_mut(Counter::Vm).record_access(inst.written(), completion);
        }
        if ordering_counter != Some(Counter::Vm) {
            self.scoreboard_mut(Counter::Lgkm).record_access(inst.written(), completion);
        }
        self.busy.extend(inst.written());

        if inst.modifiers.gds {
            self.record_late_read(inst, &[Role::Addr, Role::Data0, Role::Data1, Role::Tied], Completion::AnyOrder);
        } else if self.processor.late_store_data && info.format.is_vmem() && info.has(Flags::STORE) {
            self.record_late_read(inst, &[Role::Data0, Role::Tied], Completion::InOrder);
        }
    }

    /// The access reads these operands some time after it is issued, and counts in expcnt until then.
    fn record_late_read(&mut self, inst: &Inst, roles: &[Role], completion: Completion) {
        let regs = roles.iter().filter_map(|&role| inst.operand(role).reg());
        self.scoreboard_mut(Counter::Exp).record_access(regs.clone(), completion);
        self.busy.extend(regs);
    }
}

fn waits_for_everything(opcode: Opcode) -> bool {
    use Opcode::*;
    match opcode {
        // The other waves rely on this one's accesses after a barrier, and the caller does after a return.
        s_barrier | s_setpc_b64 => true,
        // These name their registers through m0, so they may use any.
        s_set_gpr_idx_on | v_movreld_b32 | v_movrels_b32 | v_movrelsd_b32 => true,
        s_movreld_b32 | s_movreld_b64 | s_movrels_b32 | s_movrels_b64 => true,
        _ => false,
    }
}

/// Whether `inst` may access LDS other than by loading to it. Such loads finish in order among themselves.
fn may_access_lds(inst: &Inst) -> bool {
    let info = inst.opcode.info();
    match info.format {
        Format::Ds => !info.has(Flags::CROSS_LANE),
        Format::Flat => !inst.modifiers.no_lds,
        _ => info.has(Flags::LDS_DMA) && info.has(Flags::STORE),
    }
}

/// The counter among whose accesses `inst` finishes in order, if there is one.
fn ordering_counter(inst: &Inst) -> Option<Counter> {
    match inst.opcode.info().format {
        Format::Flat if !inst.modifiers.no_lds => None,
        Format::Ds if !inst.modifiers.gds => Some(Counter::Lgkm),
        format if format.is_vmem() => Some(Counter::Vm),
        _ => None,
    }
}
