//! What the compiler knows of the accesses that one of the hardware's counters may be counting.

use smallvec::SmallVec;

use crate::isa::Reg;

/// When an access finishes, compared with the others of its counter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    InOrder,
    AnyOrder,
}

/// A register that an access may have yet to write or read.
#[derive(Clone, Copy)]
struct PendingReg {
    reg: Reg,
    /// The fewest accesses that have been issued after that one.
    later_accesses: u8,
}

#[derive(Clone)]
pub struct Scoreboard {
    pending: SmallVec<[PendingReg; 8]>,
    /// The counter's highest value. A wait for this count waits for nothing.
    limit: u8,
    /// The counter is known to be at most this.
    max_count: u8,
    /// `AnyOrder` if that holds for any of the accesses.
    completion: Completion,
}

impl Scoreboard {
    pub fn new(limit: u8) -> Scoreboard {
        Scoreboard { pending: SmallVec::new(), limit, max_count: 0, completion: Completion::InOrder }
    }

    pub fn is_in_order(&self) -> bool {
        self.completion == Completion::InOrder
    }

    pub fn may_exceed(&self, count: u8) -> bool {
        self.max_count > count
    }

    pub fn registers(&self) -> impl Iterator<Item = Reg> {
        self.pending.iter().map(|pending| pending.reg)
    }

    pub fn has_scalar_register(&self) -> bool {
        self.registers().any(Reg::is_scalar)
    }

    /// The highest count at which all accesses that use `reg` are sure to be finished.
    pub fn count_for(&self, reg: Reg) -> u8 {
        let overlapping = self.pending.iter().filter(|pending| pending.reg.overlaps(reg));
        match overlapping.map(|pending| pending.later_accesses).min() {
            None => self.limit,
            Some(later_accesses) if self.is_in_order() => later_accesses,
            Some(_) => 0,
        }
    }

    pub fn record_access(&mut self, regs: impl Iterator<Item = Reg>, completion: Completion) {
        self.max_count = (self.max_count + 1).min(self.limit);
        if completion == Completion::AnyOrder {
            self.completion = completion;
        }
        for pending in &mut self.pending {
            // The count stays below the limit, so that a wait for it is still a wait.
            pending.later_accesses = (pending.later_accesses + 1).min(self.limit - 1);
        }
        for reg in regs {
            self.add(PendingReg { reg, later_accesses: 0 });
        }
    }

    /// A write-back or an invalidation counts, but may pass earlier accesses, so its end proves nothing about them.
    pub fn record_cache_operation(&mut self) {
        self.max_count = (self.max_count + 1).min(self.limit);
    }

    /// Any number of accesses that use no register may be unfinished.
    pub fn record_unknown_accesses(&mut self) {
        self.max_count = self.limit;
    }

    pub fn record_wait(&mut self, count: u8) {
        if count >= self.limit {
            return;
        }
        if count == 0 || self.is_in_order() {
            self.pending.retain(|pending| pending.later_accesses < count);
            self.completion = Completion::InOrder;
        }
        self.max_count = self.max_count.min(count);
    }

    /// Makes this scoreboard hold for the paths of `other` too, and returns whether that changed it.
    pub fn merge(&mut self, other: &Scoreboard) -> bool {
        let mut changed = false;
        if other.max_count > self.max_count {
            // Going straight to the limit spares a loop of stores one sweep for each count.
            self.max_count = self.limit;
            changed = true;
        }
        if self.is_in_order() && !other.is_in_order() {
            self.completion = Completion::AnyOrder;
            changed = true;
        }
        for &pending in &other.pending {
            changed |= self.add(pending);
        }
        changed
    }

    /// Returns whether the scoreboard changed.
    fn add(&mut self, new: PendingReg) -> bool {
        match self.pending.iter_mut().find(|known| known.reg == new.reg) {
            Some(known) if known.later_accesses <= new.later_accesses => return false,
            Some(known) => *known = new,
            None => self.pending.push(new),
        }
        true
    }
}
