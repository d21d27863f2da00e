//! The hazards: which instruction causes each, which can meet it, and how many wait states must lie between them.
//!
//! VALU and SALU are the vector and the scalar arithmetic unit. The distances are those that AMD's manuals, LLVM and
//! Mesa give; where these disagree about which processors have a hazard, the rules assume that all do. Those sources say
//! little of the causes, so most of the reasons given here are inferred from the rules.

use super::matrix::{self, MatrixHazard};
use crate::codegen::hazards::{is_in_role, leaves_function, reads, writes};
use crate::codegen::units::{is_permlane, is_transcendental};
use crate::isa::{Code, Flags, Form, Format, Hwreg, Inst, Modifiers, Opcode, Operand, Processor, Reg, Role, Select};

/// Something that an instruction did, and that a later one must keep its distance from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    /// The VALU writes a scalar register, such as a compare's lane mask, only at the end of its pipeline.
    ValuWroteScalar(Reg),
    /// The instructions that take m0 as a hidden operand do not wait for the SALU to write it.
    SaluWroteM0,
    /// Where [`Processor::smem_read_hazard`], a scalar buffer load does not wait for its descriptor either.
    SaluWroteSgpr(Reg),
    /// DPP fetches its source from other lanes, and no fresh result is forwarded to it.
    WroteVgpr(Reg),
    /// A callee has returned, and may have written any VGPR just before its jump back.
    CalleeReturned,
    /// A store of more than 64 bits is still reading its data.
    StoreReadsData(Reg),
    /// `s_setreg` takes effect late on the hardware register with this id.
    WroteHwreg(u8),
    /// This and the next two arise where [`Processor::valu_forwarding_hazards`]. The instructions that read other lanes
    /// get no fresh result forwarded.
    ValuWroteVgpr(Reg),
    /// The transcendental unit forwards its results only to itself.
    TranscendentalWrote(Reg),
    /// A result that is put into a part of its register takes one more step.
    WrotePart(Reg),
    Matrix(MatrixHazard),
}

#[derive(Clone, Copy)]
pub struct HazardRules {
    pub processor: &'static Processor,
    /// Whether the function has a DPP instruction. Most have none, and are spared tracking every write of a VGPR.
    uses_dpp: bool,
    /// The same for the matrix unit.
    uses_matrix_unit: bool,
}

impl HazardRules {
    pub fn new(code: &Code, processor: &'static Processor) -> HazardRules {
        HazardRules {
            processor,
            uses_dpp: code.insts().any(|inst| inst.form == Form::Dpp),
            uses_matrix_unit: processor.max_agprs > 0 && code.insts().any(matrix::uses_matrix_unit),
        }
    }

    /// The most wait states that any instruction needs after the hazard.
    pub fn max_wait_states(self, hazard: Hazard) -> u8 {
        match hazard {
            Hazard::ValuWroteScalar(_) => 5,
            Hazard::SaluWroteSgpr(_) => 4,
            Hazard::WroteVgpr(_) | Hazard::WroteHwreg(_) | Hazard::ValuWroteVgpr(_) => 2,
            Hazard::StoreReadsData(_) => self.processor.store_data_wait_states,
            Hazard::SaluWroteM0 | Hazard::CalleeReturned => 1,
            Hazard::TranscendentalWrote(_) | Hazard::WrotePart(_) => 1,
            Hazard::Matrix(hazard) => hazard.max_wait_states(self.processor),
        }
    }

    /// Reports each hazard that `inst` causes.
    pub fn for_each_hazard(self, inst: &Inst, mut report: impl FnMut(Hazard)) {
        if !self.processor.needs_wait_states {
            return;
        }
        let info = inst.opcode.info();
        for reg in inst.written() {
            if !reg.is_scalar() {
                if self.uses_dpp {
                    report(Hazard::WroteVgpr(reg));
                }
                if self.processor.valu_forwarding_hazards && info.format.is_valu() {
                    report(Hazard::ValuWroteVgpr(reg));
                    if is_transcendental(inst.opcode) {
                        report(Hazard::TranscendentalWrote(reg));
                    }
                    if writes_part(inst) {
                        report(Hazard::WrotePart(reg));
                    }
                }
            } else if info.format.is_valu() {
                report(Hazard::ValuWroteScalar(reg));
            } else if info.format.is_salu() && reg == Reg::M0 {
                report(Hazard::SaluWroteM0);
            } else if info.format.is_salu() && reg.is_sgpr() && self.processor.smem_read_hazard {
                report(Hazard::SaluWroteSgpr(reg));
            }
        }

        if self.processor.store_data_wait_states > 0
            && let Some(data) = wide_store_data(inst, self.processor)
        {
            report(Hazard::StoreReadsData(data));
        }
        if info.has(Flags::CALL) {
            report(Hazard::CalleeReturned);
        }
        if info.has(Flags::WRITES_MODE)
            && let Some(id) = hwreg_id(inst)
        {
            report(Hazard::WroteHwreg(id));
        }
        if self.uses_matrix_unit {
            matrix::for_each_hazard(inst, self.processor, |hazard| report(Hazard::Matrix(hazard)));
        }
    }

    /// The wait states that must lie between the cause of `hazard` and `inst`.
    pub fn wait_states(self, hazard: Hazard, inst: &Inst) -> u8 {
        let info = inst.opcode.info();
        if leaves_function(inst) {
            return self.before_leaving_the_function(hazard, inst);
        }
        let is_valu = info.format.is_valu();
        match hazard {
            Hazard::ValuWroteScalar(reg) => self.after_valu_wrote_scalar(reg, inst),
            Hazard::SaluWroteM0 if self.reads_m0_early(inst) => 1,
            Hazard::SaluWroteSgpr(reg) if is_scalar_buffer_access(inst) && reads(inst, reg) => 4,
            Hazard::WroteVgpr(reg) if inst.form == Form::Dpp && reads(inst, reg) => 2,
            // The callee's jump back was the first of the two wait states.
            Hazard::CalleeReturned if inst.form == Form::Dpp || is_permlane(inst.opcode) => 1,
            Hazard::CalleeReturned if self.uses_matrix_unit && matrix::reads_vgprs_early(inst, self.processor) => 1,
            Hazard::StoreReadsData(data) if is_valu && writes(inst, data) => self.max_wait_states(hazard),
            Hazard::WroteHwreg(id) if hwreg_id(inst) == Some(id) => match inst.opcode {
                Opcode::s_getreg_b32 => 2,
                _ => self.processor.setreg_wait_states,
            },
            Hazard::ValuWroteVgpr(reg) if is_permlane(inst.opcode) && (reads(inst, reg) || writes(inst, reg)) => 2,
            Hazard::ValuWroteVgpr(reg) if reads_one_lane(inst.opcode) && reads(inst, reg) => 1,
            Hazard::TranscendentalWrote(reg) if is_valu && !is_transcendental(inst.opcode) && reads(inst, reg) => 1,
            // A write reads the register too, for its error-correcting code.
            Hazard::WrotePart(reg) if is_valu && (reads(inst, reg) || writes(inst, reg)) => 1,
            Hazard::Matrix(hazard) => hazard.wait_states(inst, self.processor),
            _ => 0,
        }
    }

    fn after_valu_wrote_scalar(self, reg: Reg, inst: &Inst) -> u8 {
        use Opcode::*;
        let format = inst.opcode.info().format;
        let wrote_exec = reg.overlaps(Reg::EXEC);
        let wrote_vcc = reg.overlaps(Reg::VCC);
        match inst.opcode {
            // The memory units fetch their scalar operands, and exec, without asking the VALU.
            _ if format.is_vmem() && (wrote_exec || reads(inst, reg)) => 5,
            _ if format == Format::Smem && self.processor.smem_read_hazard && reads(inst, reg) => 4,
            _ if !format.is_valu() => 0,
            // DPP needs exec early, to know which lanes it may read from.
            _ if wrote_exec && inst.form == Form::Dpp => 5,
            // These status bits lag behind the registers that they sum up.
            _ if wrote_exec && reads(inst, Reg::EXECZ) => 5,
            _ if wrote_vcc && reads(inst, Reg::VCCZ) => 5,
            // A lane's number and the flag of `v_div_fmas` are not ordinary operands, and get no interlock.
            v_readlane_b32 | v_writelane_b32 if is_in_role(inst, Role::Src1, reg) => 4,
            v_div_fmas_f32 | v_div_fmas_f64 if wrote_vcc => 4,
            _ if wrote_exec && self.uses_matrix_unit && matrix::reads_vgprs_early(inst, self.processor) => 4,
            _ if !self.processor.valu_forwarding_hazards => 0,
            _ if wrote_exec && (reads_one_lane(inst.opcode) || is_permlane(inst.opcode)) => 4,
            v_writelane_b32 if wrote_exec => 4,
            // Either half of vcc stands for all of it.
            _ if reads(inst, if wrote_vcc { Reg::VCC } else { reg }) => 2,
            _ => 0,
        }
    }

    fn reads_m0_early(self, inst: &Inst) -> bool {
        use Opcode::*;
        let info = inst.opcode.info();
        match inst.opcode {
            s_sendmsg | s_sendmsghalt | s_ttracedata | ds_append | ds_consume => true,
            _ if inst.modifiers.gds => true,
            s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 => self.processor.movrel_hazard,
            // Loads to LDS and the `addtid` accesses take an address from m0.
            _ if info.format == Format::Ds || info.format.is_vmem() => {
                self.processor.movrel_hazard && info.has(Flags::READS_M0)
            }
            _ => false,
        }
    }

    /// Any instruction may follow a call or a return, so a hazard must be over by then. The jump is a wait state itself.
    fn before_leaving_the_function(self, hazard: Hazard, jump: &Inst) -> u8 {
        match hazard {
            // The other function reads neither vcc nor the jump's target before it writes them.
            Hazard::ValuWroteScalar(reg) | Hazard::SaluWroteSgpr(reg) if reg == Reg::VCC || reads(jump, reg) => 0,
            // A callee starts with a wait, and a caller allows for these as `CalleeReturned`.
            Hazard::ValuWroteVgpr(_) | Hazard::Matrix(MatrixHazard::ValuWrote(_)) => 0,
            _ => self.max_wait_states(hazard) - 1,
        }
    }
}

fn reads_one_lane(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::v_readlane_b32 | Opcode::v_readfirstlane_b32)
}

/// Whether the VALU must shift a result into its place in the register.
fn writes_part(inst: &Inst) -> bool {
    let info = inst.opcode.info();
    let modifiers = &inst.modifiers;
    match info.format {
        _ if inst.form == Form::Sdwa => modifiers.sdwa.dst_sel != Select::Dword,
        _ if matches!(inst.opcode, Opcode::v_accvgpr_read_b32 | Opcode::v_accvgpr_write_b32) => false,
        // LLVM takes this bit of a packed instruction for the choice of the result's half, and so does this rule.
        Format::Vop3p => modifiers.op_sel_hi & 1 != 0 || info.has(Flags::TIED),
        _ => modifiers.op_sel & Modifiers::OP_SEL_RESULT != 0 || info.own_op_sel != 0 && info.has(Flags::TIED),
    }
}

/// Whether the base is a descriptor of four SGPRs, not an address of two.
fn is_scalar_buffer_access(inst: &Inst) -> bool {
    inst.opcode.info().format == Format::Smem
        && matches!(inst.operand(Role::Base), Operand::Reg(base) if base.width() == 4)
}

/// The data of a vector store or atomic, if that is still being read when the next instruction is issued.
fn wide_store_data(inst: &Inst, processor: &Processor) -> Option<Reg> {
    let info = inst.opcode.info();
    if !info.format.is_vmem() || !info.has(Flags::STORE) {
        return None;
    }
    // Reading an SGPR offset takes the extra cycle that the data needs, if that is only one.
    if inst.operand(Role::Offset).reg().is_some() && processor.store_data_wait_states == 1 {
        return None;
    }
    let data = inst.operand(Role::Data0).reg().or(inst.operand(Role::Tied).reg());
    data.filter(|data| data.width() > 2)
}

/// The hardware register that `inst` reads or writes.
fn hwreg_id(inst: &Inst) -> Option<u8> {
    match inst.opcode {
        Opcode::s_getreg_b32 | Opcode::s_setreg_b32 | Opcode::s_setreg_imm32_b32 => {
            inst.operand(Role::Imm).constant().map(|bits| Hwreg::from_bits(bits).id)
        }
        _ => None,
    }
}
