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
//! The waits that fences need are in the code already, as `p_wait`. They are merged with the new ones, and dropped where
//! nothing is unfinished. By the calling convention, a callee waits for everything on entry and before it returns, but
//! for the store counter, which guards no register.
//!
//! `counters.rs` says which counters count an access.
//!
//! # Loads to LDS
//!
//! A load with the `lds` modifier writes no register, and counts in vmcnt alone. Until it is known to be finished, each
//! access that may reach LDS waits for it, and so does each fence that waits for LDS.
//!
//! # vccz
//!
//! `s_cbranch_vccz` tests a status bit that should say whether vcc is zero. Where [`Processor::vccz_goes_stale`], it does
//! so when only half of vcc is written or a scalar load writes it. Where [`Processor::vccz_bug`], any unfinished scalar
//! load can corrupt it. Copying vcc to itself, after those loads, sets it right. That depends on the waits, so it is done
//! here.

mod counters;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::CodeContext;
use super::dataflow::{self, Edit, State};
use crate::diag::Result;
use crate::isa::{Code, Counter, Flags, Format, Inst, Opcode, Operand, Processor, Reg, RegSet, Role, Scope, Waitcnt};
use counters::{is_message, may_access_lds, ordering_counter, scalar_counter, vector_counter};
use scoreboard::{Completion, Scoreboard};

/// A wait at most this many instructions after another, with no memory access between, is merged into the earlier one.
/// The accesses that the two wait for finish at nearly the same time, and a wait takes an issue slot.
const MERGE_DISTANCE: usize = 4;

/// The counters of the accesses that write registers.
const LOAD_COUNTERS: [Counter; 3] = [Counter::Vm, Counter::Lgkm, Counter::Km];

pub fn insert_waits(code: &mut Code, context: &CodeContext) -> Result<()> {
    let processor = context.target.processor;
    let mut entry = WaitState::new(processor);
    if !context.is_kernel {
        entry.record_other_function();
    }
    dataflow::rewrite(code, entry);
    if !context.is_kernel {
        code.blocks[0].insts.splice(0..0, entry_waits(processor));
    }
    Ok(())
}

/// The wait after which no access uses a register any more.
fn wait_for_registers(processor: &Processor) -> Waitcnt {
    Waitcnt::ALL.with(Counter::Store, Counter::Store.limit(processor))
}

/// A caller from another compiler may also have left image accesses, where those have counters of their own.
fn entry_waits(processor: &Processor) -> impl Iterator<Item = Inst> {
    let for_images = [Opcode::s_wait_samplecnt, Opcode::s_wait_bvhcnt].into_iter();
    let for_images = for_images.filter(|opcode| opcode.exists_on(processor));
    let waits = wait_for_registers(processor).instructions(processor);
    waits.into_iter().chain(for_images.map(|opcode| Inst::new(opcode, &[Operand::Const(0)])))
}

/// What may be unfinished at a point in the code.
#[derive(Clone)]
struct WaitState {
    processor: &'static Processor,
    /// Each counter at its limit, which waits for nothing.
    no_wait: Waitcnt,
    scoreboards: [Scoreboard; Counter::COUNT],
    /// The registers on all the scoreboards, as a quick filter.
    busy: RegSet,
    vccz_is_stale: bool,
    is_loading_to_lds: bool,
    is_storing_to_lds: bool,
    /// Tracked only where [`Processor::scalar_store_hazard`].
    is_storing_scalar: bool,
    /// The block's latest wait, until a memory access or a branch follows it.
    mergeable_wait: Option<InsertedWait>,
}

#[derive(Clone)]
struct InsertedWait {
    wait: Waitcnt,
    /// Where its instructions are among the block's edits.
    edits: Range<usize>,
}

impl State for WaitState {
    fn merge(&mut self, other: &Self) -> bool {
        let mut changed = false;
        for (own, other) in [
            (&mut self.vccz_is_stale, other.vccz_is_stale),
            (&mut self.is_loading_to_lds, other.is_loading_to_lds),
            (&mut self.is_storing_to_lds, other.is_storing_to_lds),
            (&mut self.is_storing_scalar, other.is_storing_scalar),
        ] {
            changed |= other && !*own;
            *own |= other;
        }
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
        if let Some(mut wait) = self.stated_wait(inst) {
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
            let wave = self.processor.wave_size;
            edits.push(Edit { index, insert: Some(Inst::new(wave.mov, &[wave.vcc.into(); 2])) });
            self.vccz_is_stale = false;
        }
        self.record_inst(inst);
    }
}

impl WaitState {
    fn new(processor: &'static Processor) -> WaitState {
        WaitState {
            processor,
            no_wait: Waitcnt::none(processor),
            scoreboards: Counter::ALL.map(|counter| Scoreboard::new(counter.limit(processor))),
            busy: RegSet::EMPTY,
            vccz_is_stale: false,
            is_loading_to_lds: false,
            is_storing_to_lds: false,
            is_storing_scalar: false,
            mergeable_wait: None,
        }
    }

    fn scoreboard(&self, counter: Counter) -> &Scoreboard {
        &self.scoreboards[counter as usize]
    }

    fn scoreboard_mut(&mut self, counter: Counter) -> &mut Scoreboard {
        &mut self.scoreboards[counter as usize]
    }

    /// What `inst` waits for, if it is a wait.
    fn stated_wait(&self, inst: &Inst) -> Option<Waitcnt> {
        match (inst.opcode, inst.operands[0]) {
            (Opcode::p_wait, Operand::Const(counters)) => {
                Some(Waitcnt::from_fn(|counter| if counters & counter.bit() != 0 { 0 } else { self.no_wait[counter] }))
            }
            // The hardware keeps this instruction only for old code, and ignores its operand.
            (Opcode::s_waitcnt, _) if self.processor.has_split_waits && !inst.verbatim => Some(Waitcnt::ALL),
            (opcode, _) if matches!(opcode.info().format, Format::Sopp | Format::Sopk) => {
                Waitcnt::of(inst, self.processor)
            }
            _ => None,
        }
    }

    /// The counts that must be reached before `inst` is issued.
    fn wait_before(&self, inst: &Inst) -> Waitcnt {
        let processor = self.processor;
        if waits_for_all_registers(inst.opcode, processor) {
            return wait_for_registers(processor);
        }
        let info = inst.opcode.info();
        let mut wait = self.no_wait;
        if self.is_loading_to_lds && may_access_lds(inst) {
            wait[Counter::Vm] = 0;
        }
        // Only a fence promises this, but code that was written for GCN relies on the barrier alone.
        if self.is_storing_to_lds && matches!(inst.opcode, Opcode::s_barrier | Opcode::s_barrier_signal) {
            wait[Counter::Lgkm] = 0;
        }
        if self.is_storing_scalar && info.format == Format::Smem && info.has(Flags::LOAD) {
            wait[Counter::Lgkm] = 0;
        }
        let is_store = info.flags & (Flags::LOAD | Flags::STORE) == Flags::STORE;
        if processor.system_store_hazard && is_store && inst.modifiers.scope == Scope::System {
            wait = wait.with(Counter::Vm, 0).with(Counter::Store, 0).with(Counter::Km, 0);
        }
        if self.busy.is_empty() {
            return wait;
        }

        // A vector store can overtake a scalar load of its address, as they go through different caches.
        let scalar = scalar_counter(processor);
        if info.format.is_vmem() && info.has(Flags::STORE) && self.scoreboard(scalar).has_scalar_register() {
            wait[scalar] = 0;
        }
        if info.has(Flags::READS_SCC | Flags::WRITES_SCC) && self.busy.overlaps(Reg::SCC) {
            wait[scalar] = 0;
        }

        for reg in inst.read_in(processor.wave_size).filter(|&reg| self.busy.overlaps(reg)) {
            for counter in LOAD_COUNTERS {
                wait[counter] = wait[counter].min(self.scoreboard(counter).count_for(reg));
            }
        }
        for reg in inst.written_in(processor.wave_size).filter(|&reg| self.busy.overlaps(reg)) {
            for counter in Counter::ALL.into_iter().filter(|&counter| !self.writes_after_others(inst, counter)) {
                wait[counter] = wait[counter].min(self.scoreboard(counter).count_for(reg));
            }
        }
        wait
    }

    /// Whether `inst` writes its result after all the accesses that a counter is counting, and so may share theirs.
    fn writes_after_others(&self, inst: &Inst, counter: Counter) -> bool {
        ordering_counter(inst, self.processor) == Some(counter)
            && self.scoreboard(counter).is_in_order()
            && !(counter == Counter::Vm && self.processor.loads_write_in_any_order)
    }

    /// Inserts a wait before the instruction at `index`, for those of the counts that may not be reached already.
    fn insert_wait(&mut self, wanted: Waitcnt, index: usize, edits: &mut Vec<Edit>) {
        let wait = Waitcnt::from_fn(|counter| {
            if self.scoreboard(counter).may_exceed(wanted[counter]) { wanted[counter] } else { self.no_wait[counter] }
        });
        if wait == self.no_wait {
            return;
        }
        self.record_wait(wait);

        let is_near = |earlier: &InsertedWait| index - edits[earlier.edits.start].index <= MERGE_DISTANCE;
        let (wait, index, replaced) = match self.mergeable_wait.take().filter(is_near) {
            Some(earlier) => (earlier.wait.and(wait), edits[earlier.edits.start].index, earlier.edits),
            None => (wait, index, edits.len()..edits.len()),
        };
        let insts = wait.instructions(self.processor);
        self.mergeable_wait = Some(InsertedWait { wait, edits: replaced.start..replaced.start + insts.len() });
        edits.splice(replaced, insts.into_iter().map(|inst| Edit { index, insert: Some(inst) }));
    }

    /// Forgets the accesses that are finished after a wait.
    fn record_wait(&mut self, mut wait: Waitcnt) {
        // A store that has finished has also read its data.
        if wait[Counter::Vm] == 0 && self.scoreboard(Counter::Exp).is_in_order() {
            wait[Counter::Exp] = 0;
        }
        self.is_loading_to_lds &= wait[Counter::Vm] != 0;
        self.is_storing_to_lds &= wait[Counter::Lgkm] != 0;
        self.is_storing_scalar &= wait[Counter::Lgkm] != 0;
        self.busy = RegSet::EMPTY;
        for (counter, scoreboard) in Counter::ALL.into_iter().zip(&mut self.scoreboards) {
            scoreboard.record_wait(wait[counter]);
            self.busy.extend(scoreboard.registers());
        }
    }

    /// A caller or a callee has run, and has left only stores unfinished.
    fn record_other_function(&mut self) {
        self.record_wait(wait_for_registers(self.processor));
        self.scoreboard_mut(Counter::Store).record_unknown_accesses();
    }

    fn record_inst(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        if self.processor.vccz_goes_stale {
            self.record_vcc_write(inst);
        }
        if info.has(Flags::BRANCH | Flags::SIDE_EFFECT) {
            self.mergeable_wait = None;
        }

        let is_alu = info.format.is_valu() || info.format.is_salu();
        if info.has(Flags::CALL) {
            self.record_other_function();
        } else if !is_alu || is_message(inst.opcode) {
            self.record_access(inst);
        }
    }

    fn record_vcc_write(&mut self, inst: &Inst) {
        let vcc = self.processor.wave_size.vcc;
        for reg in inst.defs().iter().filter_map(|def| def.reg()).filter(|reg| reg.overlaps(vcc)) {
            let is_partial = reg != vcc;
            let is_loaded = inst.opcode.info().format == Format::Smem;
            let may_be_corrupted = self.processor.vccz_bug && !self.scoreboard(Counter::Lgkm).is_in_order();
            self.vccz_is_stale = is_partial || is_loaded || may_be_corrupted;
        }
    }

    /// Adds a memory access or a message to the counters that count it.
    fn record_access(&mut self, inst: &Inst) {
        let processor = self.processor;
        let info = inst.opcode.info();
        self.mergeable_wait = None;
        if info.format == Format::Smem {
            self.vccz_is_stale |= processor.vccz_bug;
            self.is_storing_scalar |= processor.scalar_store_hazard && info.has(Flags::STORE);
        }
        self.is_loading_to_lds |= info.has(Flags::LDS_DMA) && info.has(Flags::LOAD);
        self.is_storing_to_lds |= processor.has_back_off_barrier && info.has(Flags::STORE) && may_access_lds(inst);

        let is_ordered = ordering_counter(inst, processor).is_some();
        let completion = if is_ordered { Completion::InOrder } else { Completion::AnyOrder };
        let results = || inst.written().chain(info.has(Flags::WRITES_SCC).then_some(Reg::SCC));
        match vector_counter(inst, processor) {
            Some(counter) if info.has(Flags::SCOPED) => self.scoreboard_mut(counter).record_cache_operation(),
            Some(counter) => self.scoreboard_mut(counter).record_access(results(), completion),
            None => {}
        }
        // A flat access that may reach LDS counts as an LDS access too.
        if info.format == Format::Ds || info.format == Format::Flat && !is_ordered {
            self.scoreboard_mut(Counter::Lgkm).record_access(results(), completion);
        } else if !info.format.is_vmem() {
            self.scoreboard_mut(scalar_counter(processor)).record_access(results(), completion);
        }
        self.busy.extend(results());

        if inst.modifiers.gds {
            self.record_late_read(inst, &[Role::Addr, Role::Data0, Role::Data1, Role::Tied], Completion::AnyOrder);
        } else if processor.late_store_data && info.format.is_vmem() && info.has(Flags::STORE) {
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

fn waits_for_all_registers(opcode: Opcode, processor: &Processor) -> bool {
    use Opcode::*;
    match opcode {
        // An access that faults while its wave stands at the barrier would hang the work-group.
        s_barrier => !processor.has_back_off_barrier,
        // The caller knows nothing of this function's accesses.
        s_setpc_b64 => true,
        // These name their registers through m0, so they may use any.
        s_set_gpr_idx_on | v_movreld_b32 | v_movrels_b32 | v_movrelsd_b32 | v_movrelsd_2_b32 | v_swaprel_b32 => true,
        s_movreld_b32 | s_movreld_b64 | s_movrels_b32 | s_movrels_b64 | s_movrelsd_2_b32 => true,
        _ => false,
    }
}
