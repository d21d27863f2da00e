//! The errata of RDNA 3 in which the VALU reads a VGPR too early. Their distances count vector instructions alone, and
//! a dual issue as one.

use super::{Erratum, drain, drains, is_valu, join_lists};
use crate::codegen::hazards::{leaves_function, reads, writes};
use crate::codegen::units::{is_lane_access, is_transcendental};
use crate::isa::{DependencyCounter, Form, Inst, Reg};

/// Whether the VALU has written all its VGPRs once `inst` is issued.
fn finishes_writes(inst: &Inst) -> bool {
    is_lane_access(inst) || drains(inst, DependencyCounter::VA_VDST)
}

/// DPP may leave lanes of its result as they were, which counts as reading that.
fn valu_reads(inst: &Inst, reg: Reg) -> bool {
    is_valu(inst) && (reads(inst, reg) || inst.form.is_dpp() && writes(inst, reg))
}

/// A read of a transcendental result, with at most five vector instructions between, at most one of them transcendental.
#[derive(Clone, Default)]
pub struct TranscendentalUse {
    results: Vec<TranscendentalResult>,
}

#[derive(Clone, Copy, PartialEq)]
struct TranscendentalResult {
    reg: Reg,
    later_valus: u8,
    later_transcendentals: u8,
}

impl Erratum for TranscendentalUse {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let is_met = self.results.iter().any(|result| leaves_function(inst) || valu_reads(inst, result.reg));
        drain(is_met.then_some(DependencyCounter::VA_VDST))
    }

    fn advance(&mut self, inst: &Inst) {
        if finishes_writes(inst) {
            self.results.clear();
        }
        if !is_valu(inst) || inst.form == Form::Dual {
            return;
        }
        let is_transcendental = is_transcendental(inst.opcode);
        self.results.retain_mut(|result| {
            result.later_valus += 1;
            result.later_transcendentals += u8::from(is_transcendental);
            result.later_valus <= 5 && result.later_transcendentals <= 1
        });
        if is_transcendental {
            let fresh = |reg| TranscendentalResult { reg, later_valus: 0, later_transcendentals: 0 };
            self.results.extend(inst.written().map(fresh));
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_lists(&mut self.results, &other.results)
    }
}

/// In a wave of 64 lanes, a read of two VGPRs that were written under different values of exec:
///
/// ```text
/// v_mov_b32 v0, ...
/// s_mov_b64 exec, ...       ; At most two vector instructions between the two writes,
/// v_mov_b32 v1, ...
/// v_add_f32 v2, v0, v1      ; and at most four between the second and the read.
/// ```
#[derive(Clone, Default)]
pub struct PartialForwarding {
    writes: Vec<RecentWrite>,
    pairs: Vec<MixedPair>,
}

#[derive(Clone, Copy, PartialEq)]
struct RecentWrite {
    reg: Reg,
    later_valus: u8,
    exec_has_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct MixedPair {
    regs: [Reg; 2],
    later_valus: u8,
}

impl Erratum for PartialForwarding {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let is_met = if leaves_function(inst) {
            !self.writes.is_empty() || !self.pairs.is_empty()
        } else {
            self.pairs.iter().any(|pair| pair.regs.iter().all(|&reg| valu_reads(inst, reg)))
        };
        drain(is_met.then_some(DependencyCounter::VA_VDST))
    }

    fn advance(&mut self, inst: &Inst) {
        if finishes_writes(inst) {
            self.writes.clear();
            self.pairs.clear();
        } else if is_valu(inst) {
            self.advance_valu(inst);
        } else if writes(inst, Reg::EXEC) {
            self.writes.iter_mut().for_each(|write| write.exec_has_changed = true);
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_lists(&mut self.writes, &other.writes) | join_lists(&mut self.pairs, &other.pairs)
    }
}

impl PartialForwarding {
    fn advance_valu(&mut self, inst: &Inst) {
        let results = || inst.written().filter(|reg| reg.is_vgpr());
        self.pairs.retain_mut(|pair| {
            pair.later_valus += 1;
            pair.later_valus <= 4
        });
        for earlier in self.writes.iter().filter(|write| write.exec_has_changed) {
            let others = results().filter(|&reg| reg != earlier.reg);
            self.pairs.extend(others.map(|reg| MixedPair { regs: [earlier.reg, reg], later_valus: 0 }));
        }
        self.writes.retain_mut(|write| {
            write.later_valus += 1;
            write.later_valus <= 2
        });
        self.writes.extend(results().map(|reg| RecentWrite { reg, later_valus: 0, exec_has_changed: false }));
    }
}
