//! The rule for memory clauses under xnack.
//!
//! A *clause* is an unbroken run of scalar, or of vector, memory instructions. After a page fault the hardware may run
//! all of it again, so the second run must do what the first would have done. An `s_nop` splits a clause that breaks this:
//!
//! ```text
//! s_load_dword s0, s[4:5], 0x0
//! s_nop 0                              ; Or a replay of the first load could find its base overwritten.
//! s_load_dwordx2 s[4:5], s[6:7], 0x0
//! ```

use crate::isa::{Flags, Format, Inst, RegSet};

#[derive(Clone, Copy, PartialEq, Eq)]
enum MemoryUnit {
    Scalar,
    Vector,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clause {
    unit: MemoryUnit,
    written: RegSet,
    read: RegSet,
}

impl Clause {
    /// The clause of one instruction, if that can be in a clause.
    pub fn of(inst: &Inst) -> Option<Clause> {
        let unit = match inst.opcode.info().format {
            Format::Smem => MemoryUnit::Scalar,
            format if format.is_vmem() => MemoryUnit::Vector,
            _ => return None,
        };
        Some(Clause { unit, written: RegSet::of(inst.written()), read: RegSet::of(inst.read()) })
    }

    /// How many of these accesses, from the first on, could safely run again as one clause.
    pub fn replayable_length(accesses: &[Inst]) -> usize {
        let mut clause = Clause::of(&accesses[0]);
        let joins = |inst: &&Inst| {
            clause = clause.and_then(|clause| clause.extended(&Clause::of(inst)?, inst));
            clause.is_some()
        };
        1 + accesses[1..].iter().take_while(joins).count()
    }

    /// Whether the hardware takes the two for one clause, if nothing stands between them.
    pub fn is_continued_by(&self, next: &Clause) -> bool {
        self.unit == next.unit
    }

    pub fn union(&self, other: &Clause) -> Clause {
        Clause { unit: self.unit, written: self.written | other.written, read: self.read | other.read }
    }

    /// This clause with `inst`, whose own clause is `next`, at its end. `None` if that could not safely run again.
    pub fn extended(&self, next: &Clause, inst: &Inst) -> Option<Clause> {
        let both = self.union(next);
        let overwrites_a_source = both.written.intersects(&both.read);
        // Run again, a load would see what a later store wrote.
        let stores_after_a_load = inst.opcode.info().has(Flags::STORE) && !self.written.is_empty();
        if overwrites_a_source || stores_after_a_load { None } else { Some(both) }
    }
}
