//! Inserts each `s_waitcnt` as late, and with as large a count, as is safe. Those already in the code, from fences,
//! are merged with these, or dropped where nothing is outstanding.

use super::dataflow::{self, Edit, State};
use crate::isa::{Code, Flags, Format, Inst, Opcode, Operand, Processor, Reg, RegSet, Role, Waitcnt};
use smallvec::SmallVec;

/// A wait this few instructions after another, with no memory access between, is folded into it: the accesses that
/// the two wait for end at nearly the same time, and a wait takes an issue slot.
const MERGE_DISTANCE: usize = 4;

pub fn insert_waits(code: &mut Code, context: &super::CodeContext) -> crate::diag::Result<()> {
    let processor = context.target.processor;
    let counters = Default::default();
    dataflow::rewrite(
        code,
        Outstanding { processor, counters, busy: RegSet::default(), vccz_is_stale: false, last_wait: None },
    );
    if !context.is_kernel {
        code.blocks[0].insts.insert(0, wait_inst(Waitcnt::ALL));
    }
    Ok(())
}

fn wait_inst(wait: Waitcnt) -> Inst {
    Inst::new(Opcode::s_waitcnt, &[Operand::Const(wait.bits())])
}

/// Indices of [`Outstanding::counters`].
const VM: usize = 0;
const EXP: usize = 1;
const LGKM: usize = 2;

fn counts(wait: Waitcnt) -> [u8; 3] {
    [wait.vm, wait.exp, wait.lgkm]
}

/// The operations that one of the hardware's counters may be counting.
#[derive(Clone, Default)]
struct Counter {
    /// The registers that they use, each with the fewest operations that have been issued since.
    regs: SmallVec<[(Reg, u8); 8]>,
    /// The most that can be outstanding, up to the counter's maximum.
    count: u8,
    /// They may end in any order, so only a count of 0 says anything.
    is_unordered: bool,
}

impl Counter {
    /// Notes an operation. After one that is not sure to end in order, only a count of zero proves anything.
    fn issue(&mut self, regs: impl Iterator<Item = Reg>, is_ordered: bool, maximum: u8) {
        self.count = (self.count + 1).min(maximum);
        self.is_unordered |= !is_ordered;
        // A count of `maximum` would mean no wait.
        self.regs.iter_mut().for_each(|(_, since)| *since = (*since + 1).min(maximum - 1));
        for reg in regs {
            self.add(reg, 0);
        }
    }

    fn add(&mut self, reg: Reg, since: u8) -> bool {
        match self.regs.iter_mut().find(|known| known.0 == reg) {
            Some(known) if known.1 <= since => return false,
            Some(known) => known.1 = since,
            None => self.regs.push((reg, since)),
        }
        true
    }

    /// The count at which the operations on `reg` have ended.
    fn count_for(&self, reg: Reg) -> u8 {
        let users = self.regs.iter().filter(|known| known.0.overlaps(reg));
        users.map(|&(_, since)| if self.is_unordered { 0 } else { since }).min().unwrap_or(u8::MAX)
    }

    fn wait(&mut self, count: u8) {
        if count == 0 || !self.is_unordered {
            self.regs.retain(|(_, since)| *since < count);
            self.is_unordered = false;
        }
        self.count = self.count.min(count);
    }
}

#[derive(Clone)]
struct Outstanding {
    processor: &'static Processor,
    counters: [Counter; 3],
    /// The registers in all the counters, as a quick filter.
    busy: RegSet,
    /// vccz may disagree with vcc.
    vccz_is_stale: bool,
    /// The edit that inserts this block's latest wait, while no memory access or branch has followed it.
    last_wait: Option<usize>,
}

impl State for Outstanding {
    fn merge(&mut self, other: &Self) -> bool {
        let mut changed = other.vccz_is_stale && !self.vccz_is_stale;
        self.vccz_is_stale |= other.vccz_is_stale;
        self.busy = self.busy.union(&other.busy);
        for (own, other) in self.counters.iter_mut().zip(&other.counters) {
            // Only whether anything is outstanding is kept, or a loop of stores would be swept once for each count.
            let count = if other.count > own.count { u8::MAX - 1 } else { own.count };
            changed |= count != own.count || other.is_unordered && !own.is_unordered;
            (own.count, own.is_unordered) = (count, own.is_unordered || other.is_unordered);
            other.regs.iter().for_each(|&(reg, since)| changed |= own.add(reg, since));
        }
        changed
    }

    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>) {
        if index == 0 {
            self.last_wait = None;
        }
        if let (Opcode::s_waitcnt, Operand::Const(bits)) = (inst.opcode, inst.operands[0]) {
            let wanted = counts(Waitcnt::from_bits(bits, self.processor));
            if inst.verbatim {
                return self.apply(wanted);
            }
            self.wait(wanted, index, edits);
            return edits.push(Edit { index, insert: None });
        }
        let mut needed = self.needed(inst);
        let restores_vccz =
            self.vccz_is_stale && matches!(inst.opcode, Opcode::s_cbranch_vccz | Opcode::s_cbranch_vccnz);
        if restores_vccz && self.processor.vccz_bug {
            needed[LGKM] = 0;
        }
        if needed != [u8::MAX; 3] {
            self.wait(needed, index, edits);
        }
        if restores_vccz {
            edits.push(Edit { index, insert: Some(Inst::new(Opcode::s_mov_b64, &[Reg::VCC.into(); 2])) });
            self.vccz_is_stale = false;
        }
        self.issue(inst);
    }
}

impl Outstanding {
    /// The counts that must have been reached before `inst`.
    fn needed(&self, inst: &Inst) -> [u8; 3] {
        use Opcode::*;
        let info = inst.opcode.info();
        let mut needed = match inst.opcode {
            // Other waves, the caller, and instructions that name their registers through m0 may use anything.
            s_barrier | s_setpc_b64 | s_set_gpr_idx_on | v_movreld_b32 | v_movrels_b32 | v_movrelsd_b32 => {
                return [0; 3];
            }
            s_movreld_b32 | s_movreld_b64 | s_movrels_b32 | s_movrels_b64 => return [0; 3],
            _ => [u8::MAX; 3],
        };
        if self.busy.is_empty() {
            return needed;
        }
        let lgkm = &self.counters[LGKM];
        // A store can overtake a scalar load of its address.
        if info.format.is_vmem() && info.has(Flags::STORE) && lgkm.regs.iter().any(|(reg, _)| reg.is_scalar()) {
            needed[LGKM] = 0;
        }
        let mut need =
            |counter: usize, reg| needed[counter] = needed[counter].min(self.counters[counter].count_for(reg));
        for reg in inst.read().filter(|&reg| self.busy.overlaps(reg)) {
            need(VM, reg);
            need(LGKM, reg);
        }
        for reg in inst.written().filter(|&reg| self.busy.overlaps(reg)) {
            // Two loads that end in order may have one destination.
            let queue = Self::queue(inst).filter(|&counter| !self.counters[counter].is_unordered);
            [VM, EXP, LGKM]
                .into_iter()
                .filter(|&counter| Some(counter) != queue)
                .for_each(|counter| need(counter, reg));
        }
        needed
    }

    /// The counter among whose operations `inst` ends in order.
    fn queue(inst: &Inst) -> Option<usize> {
        match inst.opcode.info().format {
            Format::Flat if !inst.modifiers.no_lds => None,
            Format::Ds if !inst.modifiers.gds => Some(LGKM),
            format => format.is_vmem().then_some(VM),
        }
    }

    /// Inserts a wait for those of the counts that may not have been reached.
    fn wait(&mut self, counts: [u8; 3], index: usize, edits: &mut Vec<Edit>) {
        let [vm, exp, lgkm] = [VM, EXP, LGKM]
            .map(|counter| if counts[counter] < self.counters[counter].count { counts[counter] } else { u8::MAX });
        let none = Waitcnt::none(self.processor);
        let wait = Waitcnt { vm, exp, lgkm }.and(none);
        if wait == none {
            return;
        }
        self.apply([vm, exp, lgkm]);
        match self.last_wait.map(|edit| &mut edits[edit]).filter(|edit| index - edit.index <= MERGE_DISTANCE) {
            Some(Edit { insert: Some(Inst { operands: [Operand::Const(bits), ..], .. }), .. }) => {
                *bits = Waitcnt::from_bits(*bits, self.processor).and(wait).bits();
            }
            _ => {
                self.last_wait = Some(edits.len());
                edits.push(Edit { index, insert: Some(wait_inst(wait)) });
            }
        }
    }

    fn apply(&mut self, mut wanted: [u8; 3]) {
        if wanted[VM] == 0 && !self.counters[EXP].is_unordered {
            // A store that has ended has read its data.
            wanted[EXP] = 0;
        }
        self.busy = RegSet::default();
        for ((counter, count), maximum) in
            self.counters.iter_mut().zip(wanted).zip(counts(Waitcnt::none(self.processor)))
        {
            if count < maximum {
                counter.wait(count);
            }
            self.busy.extend(counter.regs.iter().map(|&(reg, _)| reg));
        }
    }

    fn issue(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        for reg in inst.defs().iter().filter_map(|def| def.reg()).filter(|reg| reg.overlaps(Reg::VCC)) {
            let may_be_corrupted = self.processor.vccz_bug && self.counters[LGKM].is_unordered;
            self.vccz_is_stale = reg != Reg::VCC || may_be_corrupted || info.format == Format::Smem;
        }
        let is_message = matches!(inst.opcode, Opcode::s_sendmsg | Opcode::s_sendmsghalt);
        if info.has(Flags::BRANCH | Flags::SIDE_EFFECT) {
            self.last_wait = None;
        }
        if info.has(Flags::CALL) {
            // The callee waits for everything.
            return self.apply([0; 3]);
        }
        if !is_message && (info.format.is_valu() || info.format.is_salu()) {
            return;
        }
        self.last_wait = None;
        self.vccz_is_stale |= self.processor.vccz_bug && info.format == Format::Smem;

        let (maximums, queue) = (counts(Waitcnt::none(self.processor)), Self::queue(inst));
        let in_vm = info.format.is_vmem() && info.access.is_some();
        let in_lgkm = queue != Some(VM);
        for counter in
            [(VM, in_vm), (LGKM, in_lgkm)].into_iter().filter_map(|(counter, counts)| counts.then_some(counter))
        {
            self.counters[counter].issue(inst.written(), queue.is_some(), maximums[counter]);
        }
        self.busy.extend(inst.written());
        if inst.modifiers.gds || in_vm && info.has(Flags::STORE) && self.processor.late_store_data {
            let data =
                [Role::Data0, Role::Data1, Role::Tied].map(|role| inst.operand(role).reg()).into_iter().flatten();
            self.counters[EXP].issue(data.clone(), !inst.modifiers.gds, maximums[EXP]);
            self.busy.extend(data);
        }
    }
}
