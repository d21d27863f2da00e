//! The wait states that GCN and CDNA need, apart from those of the matrix unit.

use super::{Pipe, Rules};
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Hwreg, Modifiers, Reg, RegSet, Role, Select};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::step::Step;

impl Rules<'_> {
    pub(super) fn vector_alu(&self) -> Result<(), Fault> {
        let step = self.step;
        let processor = self.program.processor;
        if processor.store_data_wait_states > 0 {
            let needed = processor.store_data_wait_states.into();
            self.require(needed, |earlier| {
                is_wide_store(earlier) && step.writes.intersects(&RegSet::of(earlier.stored()))
            })?;
        }
        if processor.valu_forwarding_hazards {
            self.forwarding()?;
        }
        if step.inst.form == Form::Dpp {
            let sources = step.reads & RegSet::VECTOR;
            self.require(2, |earlier| earlier.writes.intersects(&sources))?;
            self.require_after_write(5, Format::is_valu, RegSet::of([Reg::EXEC]))?;
        }
        match step.inst.opcode {
            v_readlane_b32 | v_writelane_b32 => {
                let lane_select = RegSet::of(step.inst.operand(Role::Src1).reg());
                self.require_after_write(4, Format::is_valu, lane_select)
            }
            v_div_fmas_f32 | v_div_fmas_f64 => self.require_after_write(4, Format::is_valu, RegSet::of([Reg::VCC])),
            v_permlane16_swap_b32 | v_permlane32_swap_b32 => {
                self.require_after_write(2, Format::is_valu, step.reads_or_writes & RegSet::VECTOR)?;
                self.require_after_write(4, Format::is_valu, RegSet::of([Reg::EXEC]))
            }
            _ => Ok(()),
        }
    }

    /// The results that CDNA 3's vector ALU does not forward to its next instructions.
    fn forwarding(&self) -> Result<(), Fault> {
        let step = self.step;
        let exec = RegSet::of([Reg::EXEC]);
        let vectors = step.reads & RegSet::VECTOR;
        self.require(1, |earlier| {
            let is_late =
                earlier.pipe == Pipe::Transcendental && step.pipe != Pipe::Transcendental || writes_part(earlier);
            is_late && earlier.writes.intersects(&vectors)
        })?;
        self.require_after_write(2, Format::is_valu, step.reads & RegSet::SCALAR & !exec)?;
        if matches!(step.inst.opcode, v_readlane_b32 | v_readfirstlane_b32) {
            self.require_after_write(1, Format::is_valu, vectors)?;
        }
        if matches!(step.inst.opcode, v_readlane_b32 | v_readfirstlane_b32 | v_writelane_b32) {
            self.require_after_write(4, Format::is_valu, exec)?;
        }
        Ok(())
    }

    pub(super) fn scalar_alu(&self) -> Result<(), Fault> {
        let processor = self.program.processor;
        let hwreg = |step: &Step| Hwreg::from_bits(step.immediate()).id;
        let sets_same_hwreg = |earlier: &Step| {
            matches!(earlier.inst.opcode, s_setreg_b32 | s_setreg_imm32_b32) && hwreg(earlier) == hwreg(self.step)
        };
        match self.step.inst.opcode {
            s_getreg_b32 => self.require(2, sets_same_hwreg),
            s_setreg_b32 | s_setreg_imm32_b32 => self.require(processor.setreg_wait_states.into(), sets_same_hwreg),
            s_sendmsg | s_sendmsghalt | s_ttracedata if processor.sendmsg_hazard => self.require_settled_m0(),
            s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 if processor.movrel_hazard => {
                self.require_settled_m0()
            }
            _ => Ok(()),
        }
    }

    pub(super) fn scalar_memory(&self) -> Result<(), Fault> {
        if !self.program.processor.smem_read_hazard {
            return Ok(());
        }
        self.require_after_write(4, Format::is_valu, self.step.reads)?;
        if self.step.buffer_descriptor().is_some() {
            self.require_after_write(4, Format::is_salu, self.step.reads)?;
        }
        Ok(())
    }

    pub(super) fn vector_memory(&self) -> Result<(), Fault> {
        if self.program.processor.vmem_sgpr_hazard {
            self.require_after_write(5, Format::is_valu, self.step.reads & RegSet::SCALAR)?;
        }
        self.lds_address_in_m0()
    }

    /// The `addtid` accesses and the transfers between memory and LDS read m0 as early as `s_movrel*` does.
    pub(super) fn lds_address_in_m0(&self) -> Result<(), Fault> {
        let info = self.step.info;
        let is_affected = info.has(Flags::READS_M0) && info.has(Flags::LOAD | Flags::STORE);
        if is_affected && self.program.processor.movrel_hazard { self.require_settled_m0() } else { Ok(()) }
    }

    pub(super) fn require_settled_m0(&self) -> Result<(), Fault> {
        self.require_after_write(1, Format::is_salu, RegSet::of([Reg::M0]))
    }
}

/// Whether a store reads some of its data a cycle late. An SGPR offset takes that cycle itself.
fn is_wide_store(step: &Step) -> bool {
    step.info.has(Flags::STORE)
        && step.info.format.is_vmem()
        && step.stored().any(|data| data.width() > 2)
        && step.inst.operand(Role::Offset).reg().is_none()
}

/// Whether a vector instruction shifts its result into a part of its register.
fn writes_part(step: &Step) -> bool {
    let modifiers = &step.inst.modifiers;
    match step.inst.form {
        Form::Sdwa => modifiers.sdwa.dst_sel != Select::Dword,
        _ => modifiers.op_sel & Modifiers::OP_SEL_RESULT != 0,
    }
}
