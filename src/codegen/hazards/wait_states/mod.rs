//! Inserts `s_nop`s where GCN and CDNA lack an interlock.
//!
//! # The idea
//!
//! Most dependences between instructions stall the wave by themselves. A few do not, mostly where one unit writes a
//! register that another reads early in its pipeline. The reader must then stay some *wait states* behind the writer, or
//! it sees the old value. Each instruction between the two is one wait state, and `s_nop N` is N + 1:
//!
//! ```text
//! v_readfirstlane_b32 s4, v0             ; A vector memory access needs 5 wait states after this.
//! v_mov_b32 v1, 0                        ; 1
//! s_nop 3                                ; 4 more
//! buffer_load_dword v2, off, s[0:3], s4
//! ```
//!
//! # The invariant
//!
//! Hazards cross branches, so the pass is a forward dataflow analysis. At each point it knows every [`Hazard`] that is
//! still open on some path, with the fewest wait states since on any such path.
//!
//! `rules.rs` has the hazards and their distances, and `matrix.rs` those of the matrix unit. `clause.rs` has the one rule
//! that is not about distance.

mod clause;
mod matrix;
mod rules;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

use crate::codegen::CodeContext;
use crate::codegen::dataflow::{self, Edit, State};
use crate::isa::{Code, Format, Inst, Opcode, Operand};
pub use clause::Clause;
use rules::{Hazard, HazardRules};

/// The most wait states of one `s_nop`. The hardware reads three bits of its count.
const MAX_NOP_WAIT_STATES: u8 = 8;

pub fn insert_nops(code: &mut Code, context: &CodeContext) {
    let processor = context.target.processor;
    let may_replay = context.target.xnack;
    if processor.needs_wait_states || may_replay {
        let rules = HazardRules::new(code, processor);
        dataflow::rewrite(code, HazardState { rules, may_replay, open: SmallVec::new(), clause: None });
    }
}

#[derive(Clone, Copy)]
struct OpenHazard {
    hazard: Hazard,
    /// The wait states since the instruction that caused it.
    elapsed: u8,
    /// The most wait states that any instruction needs after it.
    lifetime: u8,
}

#[derive(Clone)]
struct HazardState {
    rules: HazardRules,
    /// Whether memory instructions may run again after a page fault.
    may_replay: bool,
    open: SmallVec<[OpenHazard; 8]>,
    /// The clause that the last instruction belongs to.
    clause: Option<Clause>,
}

impl State for HazardState {
    fn merge(&mut self, other: &Self) -> bool {
        // A branch ends a clause, so only the path that falls through can bring one, and both are of one kind.
        let clause = match (self.clause, other.clause) {
            (Some(own), Some(other)) => Some(own.union(&other)),
            (own, other) => own.or(other),
        };
        let mut changed = clause != self.clause;
        self.clause = clause;

        for &new in &other.open {
            let is_covered = self.open.iter().any(|known| known.hazard == new.hazard && known.elapsed <= new.elapsed);
            if !is_covered {
                self.open.push(new);
                changed = true;
            }
        }
        changed
    }

    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>) {
        let mut missing = 0;
        for open in &self.open {
            missing = missing.max(self.rules.wait_states(open.hazard, inst).saturating_sub(open.elapsed));
        }

        // Any `s_nop` ends a clause.
        if missing > 0 {
            self.clause = None;
        }
        if self.may_replay && !self.try_extend_clause(inst) {
            missing = 1;
        }

        self.advance(missing + wait_states_of(inst));
        while missing > 0 {
            let wait_states = missing.min(MAX_NOP_WAIT_STATES);
            edits.push(Edit { index, insert: Some(nop(wait_states)) });
            missing -= wait_states;
        }
        let rules = self.rules;
        rules.for_each_hazard(inst, |hazard| {
            self.open.push(OpenHazard { hazard, elapsed: 0, lifetime: rules.max_wait_states(hazard) })
        });
    }
}

impl HazardState {
    /// Returns false if `inst` would join a clause that could then not run again. It starts a new one instead.
    fn try_extend_clause(&mut self, inst: &Inst) -> bool {
        // RDNA replays only scalar accesses as a clause.
        let format = inst.opcode.info().format;
        if format != Format::Smem && !(format.is_vmem() && self.rules.processor.needs_wait_states) {
            self.clause = None;
            return true;
        }
        let own = Clause::of(inst).expect("a memory access can be in a clause");
        let joined = match &self.clause {
            Some(previous) if previous.is_continued_by(&own) => previous.extended(&own, inst),
            _ => Some(own),
        };
        self.clause = joined.or(Some(own));
        joined.is_some()
    }

    /// Lets some wait states pass, and forgets the hazards that no instruction can meet any more.
    fn advance(&mut self, wait_states: u8) {
        self.open.retain(|open| {
            open.elapsed += wait_states;
            open.elapsed < open.lifetime
        });
    }
}

fn nop(wait_states: u8) -> Inst {
    Inst::new(Opcode::s_nop, &[Operand::Const(u64::from(wait_states) - 1)])
}

/// The wait states that an instruction itself provides.
fn wait_states_of(inst: &Inst) -> u8 {
    match (inst.opcode, inst.operands[0]) {
        (Opcode::s_nop, Operand::Const(count)) => count as u8 % MAX_NOP_WAIT_STATES + 1,
        _ if inst.binds_next() => 0,
        _ => 1,
    }
}
