//! The counters of unfinished memory operations, and the instructions that wait for them.

use super::{Inst, Layouts, Opcode, Operand, Processor, Reg};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

/// A counter that goes up when a wave issues an operation, and down when that operation finishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    /// Vector memory: buffer, flat, global and scratch accesses, but for those of `Store`. RDNA 4's loadcnt.
    Vm,
    /// Exports, and where [`Processor::late_store_data`] the stores that have not yet read their data.
    Exp,
    /// LDS, GDS, scalar ("konstant") memory and messages, but for those of `Km`. RDNA 4's dscnt.
    Lgkm,
    /// From RDNA 1 on, the vector stores and the atomics that return nothing: vscnt, or storecnt.
    Store,
    /// On RDNA 4, scalar memory and messages.
    Km,
}

impl Counter {
    pub const COUNT: usize = 5;
    /// In the order of their numbers, so `counter as usize` indexes an array of [`Counter::COUNT`] items.
    pub const ALL: [Counter; Counter::COUNT] = [Counter::Vm, Counter::Exp, Counter::Lgkm, Counter::Store, Counter::Km];
    /// The first three, which `s_waitcnt` combines and every processor has.
    pub const COMBINED: [Counter; 3] = [Counter::Vm, Counter::Exp, Counter::Lgkm];

    /// Its bit in the operand of `p_wait`.
    pub const fn bit(self) -> u64 {
        1 << self as u8
    }

    /// The name in assembly.
    pub const fn name(self) -> &'static str {
        match self {
            Counter::Vm => "vmcnt",
            Counter::Exp => "expcnt",
            Counter::Lgkm => "lgkmcnt",
            Counter::Store => "vscnt",
            Counter::Km => "kmcnt",
        }
    }

    /// The highest value that the counter reaches. A wait for that count waits for nothing. 0 if it is absent.
    pub const fn limit(self, processor: &Processor) -> u8 {
        match self {
            Counter::Vm => processor.max_vmcnt,
            Counter::Exp => processor.max_expcnt,
            Counter::Lgkm => processor.max_lgkmcnt,
            Counter::Store => processor.max_storecnt,
            Counter::Km => processor.max_kmcnt,
        }
    }
}

/// The instructions that wait for one counter where [`Processor::has_split_waits`], in the order of [`Counter::ALL`].
const SPLIT_WAITS: [Opcode; Counter::COUNT] = [
    Opcode::s_wait_loadcnt,
    Opcode::s_wait_expcnt,
    Opcode::s_wait_dscnt,
    Opcode::s_wait_storecnt,
    Opcode::s_wait_kmcnt,
];

/// The instructions that wait for a counter, in bits 13:8, and for dscnt too, in bits 5:0.
const WAITS_WITH_DS: [(Opcode, Counter); 2] =
    [(Opcode::s_wait_loadcnt_dscnt, Counter::Vm), (Opcode::s_wait_storecnt_dscnt, Counter::Store)];

/// The instructions that wait for one counter with an SGPR and an immediate, in the order of [`Counter::ALL`].
const WAITS_WITH_SGPR: [Opcode; 4] =
    [Opcode::s_waitcnt_vmcnt, Opcode::s_waitcnt_expcnt, Opcode::s_waitcnt_lgkmcnt, Opcode::s_waitcnt_vscnt];

/// A wait: for each [`Counter`], how many operations may stay unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waitcnt([u8; Counter::COUNT]);

impl Waitcnt {
    /// Waits until every operation has finished.
    pub const ALL: Waitcnt = Waitcnt([0; Counter::COUNT]);

    pub fn from_fn(count: impl FnMut(Counter) -> u8) -> Waitcnt {
        Waitcnt(Counter::ALL.map(count))
    }

    /// Waits for nothing.
    pub fn none(processor: &Processor) -> Waitcnt {
        Waitcnt::from_fn(|counter| counter.limit(processor))
    }

    /// The same wait with another count for one counter.
    pub fn with(mut self, counter: Counter, count: u8) -> Waitcnt {
        self[counter] = count;
        self
    }

    /// The wait that satisfies both.
    pub fn and(self, other: Waitcnt) -> Waitcnt {
        Waitcnt::from_fn(|counter| self[counter].min(other[counter]))
    }

    /// Reads the immediate of `s_waitcnt`:
    ///
    /// | Layouts | vmcnt | expcnt | lgkmcnt |
    /// |---|---|---|---|
    /// | Before RDNA 3 | 3:0, continued in 15:14 | 6:4 | From 8 on |
    /// | From RDNA 3 on | 15:10 | 2:0 | 9:4 |
    pub fn from_bits(bits: u64, processor: &Processor) -> Waitcnt {
        let fields = match processor.layouts {
            Layouts::Rdna3 | Layouts::Rdna4 => [bits >> 10, bits, bits >> 4],
            _ => [bits & 0xf | bits >> 10 & 0x30, bits >> 4, bits >> 8],
        };
        let mut wait = Waitcnt::none(processor);
        for (counter, field) in Counter::COMBINED.into_iter().zip(fields) {
            wait[counter] &= field as u8;
        }
        wait
    }

    /// The immediate of `s_waitcnt`, which holds only [`Counter::COMBINED`].
    pub fn bits(self, processor: &Processor) -> u64 {
        let [vm, exp, lgkm] = Counter::COMBINED.map(|counter| u64::from(self[counter]));
        match processor.layouts {
            Layouts::Rdna3 | Layouts::Rdna4 => vm << 10 | exp | lgkm << 4,
            _ => vm & 0xf | (vm & 0x30) << 10 | exp << 4 | lgkm << 8,
        }
    }

    /// The fewest instructions that wait so on this processor. There are none for a wait for nothing.
    pub fn instructions(self, processor: &Processor) -> SmallVec<[Inst; 2]> {
        let mut insts = SmallVec::new();
        let none = Waitcnt::none(processor);
        let mut left = self.and(none);
        let with_immediate = |opcode, bits| Inst::new(opcode, &[Operand::Const(bits)]);

        if !processor.has_split_waits {
            if Counter::COMBINED.into_iter().any(|counter| left[counter] < none[counter]) {
                insts.push(with_immediate(Opcode::s_waitcnt, left.bits(processor)));
            }
            if left[Counter::Store] < none[Counter::Store] {
                let count = Operand::Const(left[Counter::Store].into());
                insts.push(Inst::new(Opcode::s_waitcnt_vscnt, &[Reg::NULL.into(), count]));
            }
            return insts;
        }

        for (opcode, counter) in WAITS_WITH_DS {
            if left[counter] < none[counter] && left[Counter::Lgkm] < none[Counter::Lgkm] {
                insts.push(with_immediate(opcode, u64::from(left[counter]) << 8 | u64::from(left[Counter::Lgkm])));
                left = left.with(counter, none[counter]).with(Counter::Lgkm, none[Counter::Lgkm]);
            }
        }
        for (counter, opcode) in Counter::ALL.into_iter().zip(SPLIT_WAITS) {
            if left[counter] < none[counter] {
                insts.push(with_immediate(opcode, left[counter].into()));
            }
        }
        insts
    }

    /// What an instruction waits for, if it is a wait whose counts are all in its immediate.
    pub fn of(inst: &Inst, processor: &Processor) -> Option<Waitcnt> {
        let none = Waitcnt::none(processor);
        let only = |counter: Counter, bits: u64| none.with(counter, bits as u8 & none[counter]);
        let counter_in =
            |opcodes: &[Opcode]| Some(Counter::ALL[opcodes.iter().position(|&other| other == inst.opcode)?]);
        match *inst.operands() {
            [] if inst.opcode == Opcode::s_wait_idle => Some(Waitcnt::ALL),
            [Operand::Const(bits)] if inst.opcode == Opcode::s_waitcnt => Some(Waitcnt::from_bits(bits, processor)),
            [Operand::Const(bits)] => match WAITS_WITH_DS.into_iter().find(|&(opcode, _)| opcode == inst.opcode) {
                Some((_, counter)) => Some(only(counter, bits >> 8).and(only(Counter::Lgkm, bits))),
                None => Some(only(counter_in(&SPLIT_WAITS)?, bits)),
            },
            [Operand::Reg(Reg::NULL), Operand::Const(bits)] => Some(only(counter_in(&WAITS_WITH_SGPR)?, bits)),
            _ => None,
        }
    }
}

impl Index<Counter> for Waitcnt {
    type Output = u8;

    fn index(&self, counter: Counter) -> &u8 {
        &self.0[counter as usize]
    }
}

impl IndexMut<Counter> for Waitcnt {
    fn index_mut(&mut self, counter: Counter) -> &mut u8 {
        &mut self.0[counter as usize]
    }
}
