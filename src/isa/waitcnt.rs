//! The counters of unfinished memory operations, and the operand of `s_waitcnt` that waits for them.

use super::Processor;
use std::ops::{Index, IndexMut};

/// A counter that goes up when a wave issues an operation, and down when that operation finishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    /// Vector memory: buffer, flat, global and scratch accesses.
    Vm,
    /// Exports, and where [`Processor::late_store_data`] the stores that have not yet read their data.
    Exp,
    /// LDS, GDS, scalar ("konstant") memory and messages.
    Lgkm,
}

impl Counter {
    pub const COUNT: usize = 3;
    /// In the order of their numbers, so `counter as usize` indexes an array of [`Counter::COUNT`] items.
    pub const ALL: [Counter; Counter::COUNT] = [Counter::Vm, Counter::Exp, Counter::Lgkm];

    /// The name in assembly.
    pub const fn name(self) -> &'static str {
        match self {
            Counter::Vm => "vmcnt",
            Counter::Exp => "expcnt",
            Counter::Lgkm => "lgkmcnt",
        }
    }

    /// The highest value that the counter reaches. A wait for that count waits for nothing.
    pub const fn limit(self, processor: &Processor) -> u8 {
        match self {
            Counter::Vm => processor.max_vmcnt,
            Counter::Exp => processor.max_expcnt,
            Counter::Lgkm => processor.max_lgkmcnt,
        }
    }
}

/// The operand of `s_waitcnt`: for each [`Counter`], how many operations may stay unfinished.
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

    /// Reads the immediate. It has vmcnt in bits 3:0, continued in bits 15:14 where the counter is wider, expcnt in
    /// bits 6:4, and lgkmcnt from bit 8 on.
    pub fn from_bits(bits: u64, processor: &Processor) -> Waitcnt {
        Waitcnt::from_fn(|counter| {
            let field = match counter {
                Counter::Vm => bits & 0xf | bits >> 10 & 0x30,
                Counter::Exp => bits >> 4,
                Counter::Lgkm => bits >> 8,
            };
            field as u8 & counter.limit(processor)
        })
    }

    pub fn bits(self) -> u64 {
        let [vm, exp, lgkm] = Counter::ALL.map(|counter| u64::from(self[counter]));
        vm & 0xf | (vm & 0x30) << 10 | exp << 4 | lgkm << 8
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
