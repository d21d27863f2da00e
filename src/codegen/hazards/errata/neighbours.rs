//! The errata that need two vector instructions in a row, and that any third between them ends.

use super::{Erratum, is_valu, join_flag, join_lists};
use crate::codegen::hazards::{is_in_role, leaves_function};
use crate::codegen::units::is_permlane;
use crate::isa::{Flags, Form, Inst, Opcode, Operand, Reg, Role};

pub fn valu_writes_exec(inst: &Inst) -> bool {
    is_valu(inst) && inst.written().any(|reg| reg.overlaps(Reg::EXEC))
}

/// A `v_permlane*` just after a `v_cmpx_*`. The sequencer drops a `v_nop`, so the repair must do something.
#[derive(Clone, Default)]
pub struct PermlaneAfterCompare {
    wrote_exec: bool,
}

impl Erratum for PermlaneAfterCompare {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        if self.wrote_exec && is_permlane(inst.opcode) {
            let source = inst.operand(Role::Src0);
            Some(Inst { form: Form::Native, ..Inst::new(Opcode::v_mov_b32, &[source, source]) })
        } else if self.wrote_exec && leaves_function(inst) {
            // A load may have yet to write any VGPR, so this names none.
            Some(Inst::new(Opcode::v_cmp_eq_u32, &[Reg::NULL.into(), Operand::Const(0), Operand::Const(0)]))
        } else {
            None
        }
    }

    fn advance(&mut self, inst: &Inst) {
        if is_valu(inst) && inst.opcode != Opcode::v_nop {
            self.wrote_exec = valu_writes_exec(inst);
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_flag(&mut self.wrote_exec, other.wrote_exec)
    }
}

/// A WMMA whose factors or indices are the result of the one just before. It does wait for its addend.
#[derive(Clone, Default)]
pub struct DependentWmma {
    /// One for each path on which the last vector instruction is a WMMA.
    results: Vec<Reg>,
}

impl Erratum for DependentWmma {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let info = inst.opcode.info();
        let is_sparse = info.has(Flags::TIED) && info.position(Role::Src2).is_some();
        let is_factor = |reg| is_in_role(inst, Role::Src0, reg) || is_in_role(inst, Role::Src1, reg);
        let needs = |reg| is_factor(reg) || is_sparse && is_in_role(inst, Role::Src2, reg);
        let is_met = self.results.iter().any(|&reg| leaves_function(inst) || info.has(Flags::WMMA) && needs(reg));
        is_met.then(|| Inst { form: Form::Native, ..Inst::new(Opcode::v_nop, &[]) })
    }

    fn advance(&mut self, inst: &Inst) {
        if is_valu(inst) {
            self.results.clear();
        }
        if inst.opcode.info().has(Flags::WMMA) {
            self.results.extend(inst.written());
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_lists(&mut self.results, &other.results)
    }
}
