//! The hazards of RDNA, which no distance in wait states is known to end.
//!
//! Each is an [`Erratum`]: a small state machine that knows whether an instruction would meet it, and which instruction
//! ends it. The rules are those of LLVM's `GCNHazardRecognizer` and of Mesa's ACO, and the stricter where they differ.

mod forwarding;
mod memory;
mod neighbours;
mod sgprs;
#[cfg(test)]
mod tests;

use crate::codegen::CodeContext;
use crate::codegen::dataflow::{Edit, State, rewrite};
use crate::codegen::units::is_transcendental;
use crate::isa::{Code, DependencyCounter, Flags, Inst, Opcode, Operand, RegSet};

pub fn repair_errata(code: &mut Code, context: &CodeContext) {
    let processor = context.target.processor;
    // The repairs that are vector instructions come first, since they can meet the other hazards themselves.
    if processor.permlane_hazard && code.insts().any(neighbours::valu_writes_exec) {
        rewrite(code, neighbours::PermlaneAfterCompare::default());
    }
    if processor.wmma_hazard && code.insts().any(|inst| inst.opcode.info().has(Flags::WMMA)) {
        rewrite(code, neighbours::DependentWmma::default());
    }
    if processor.denorm_mode_hazard && code.insts().any(memory::is_float_atomic) {
        rewrite(code, memory::ModeAfterAtomic::default());
    }
    if processor.lds_branch_hazard {
        rewrite(code, memory::AccessesAcrossBranch::default());
    }
    if processor.scalar_overwrite_hazards {
        rewrite(code, memory::ScalarAccessReads::new(processor));
        rewrite(code, memory::LaneAccessReads::new(processor));
        rewrite(code, memory::ExecReads::default());
    }
    if processor.transcendental_use_hazard && code.insts().any(|inst| is_transcendental(inst.opcode)) {
        rewrite(code, forwarding::TranscendentalUse::default());
    }
    if processor.wave64_forwarding_hazards && processor.wave_size.lanes == 64 {
        rewrite(code, forwarding::PartialForwarding::default());
        rewrite(code, sgprs::MaskWrite::new(context));
    }
    if processor.sgpr_read_hazard {
        rewrite(code, sgprs::StaleSgprs::new(context));
    }
}

trait Erratum: Clone {
    /// The instruction that must come before `inst`, if that would meet the hazard.
    fn repair(&self, inst: &Inst) -> Option<Inst>;

    /// Goes past an instruction, which may be a repair.
    fn advance(&mut self, inst: &Inst);

    /// See [`State::merge`].
    fn join(&mut self, other: &Self) -> bool;
}

impl<E: Erratum> State for E {
    fn merge(&mut self, other: &Self) -> bool {
        self.join(other)
    }

    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>) {
        if let Some(repair) = self.repair(inst) {
            self.advance(&repair);
            edits.push(Edit { index, insert: Some(repair) });
        }
        self.advance(inst);
    }
}

/// The instruction that waits until these counters are zero, unless there are none.
fn drain(counters: impl IntoIterator<Item = DependencyCounter>) -> Option<Inst> {
    let bits = counters.into_iter().fold(DependencyCounter::NO_WAIT, |bits, counter| counter.set(bits, 0));
    (bits != DependencyCounter::NO_WAIT).then(|| Inst::new(Opcode::s_waitcnt_depctr, &[Operand::Const(bits)]))
}

/// Whether `inst` waits until the counter is zero.
fn drains(inst: &Inst, counter: DependencyCounter) -> bool {
    inst.opcode == Opcode::s_waitcnt_depctr && inst.operands[0].constant().is_some_and(|bits| counter.get(bits) == 0)
}

fn is_valu(inst: &Inst) -> bool {
    inst.opcode.info().format.is_valu()
}

/// This and the next two add `other` to `own`, and say whether that changed it.
fn join_flag(own: &mut bool, other: bool) -> bool {
    let changed = other && !*own;
    *own |= other;
    changed
}

fn join_sets(own: &mut RegSet, other: &RegSet) -> bool {
    let changed = other.intersects(&!*own);
    *own |= *other;
    changed
}

fn join_lists<T: Copy + PartialEq>(own: &mut Vec<T>, other: &[T]) -> bool {
    let known = own.len();
    for item in other {
        if !own.contains(item) {
            own.push(*item);
        }
    }
    own.len() > known
}
