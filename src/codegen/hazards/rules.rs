//! The hazards: which instruction causes each, which can meet it, and how many wait states must lie between them.
//!
//! VALU and SALU are the vector and the scalar arithmetic unit. The distances are those that AMD's manuals, LLVM and
//! Mesa give; where these disagree about which processors have a hazard, the rules assume that all do. Those sources say
//! little of the causes, so most of the reasons given here are inferred from the rules.

use crate::isa::{Flags, Form, Format, Hwreg, Inst, Opcode, Operand, Processor, Reg, Role};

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
    /// Where [`Processor::store_data_hazard`], a store of more than 64 bits is still reading its data.
    StoreReadsData(Reg),
    /// `s_setreg` takes effect late on the hardware register with this id.
    WroteHwreg(u8),
}

impl Hazard {
    /// The most wait states that any instruction needs after the hazard.
    pub fn max_wait_states(self) -> u8 {
        match self {
            Hazard::ValuWroteScalar(_) => 5,
            Hazard::SaluWroteSgpr(_) => 4,
            Hazard::WroteVgpr(_) | Hazard::WroteHwreg(_) => 2,
            Hazard::SaluWroteM0 | Hazard::StoreReadsData(_) | Hazard::CalleeReturned => 1,
        }
    }
}

#[derive(Clone, Copy)]
pub struct HazardRules {
    pub processor: &'static Processor,
    /// Whether the function has a DPP instruction. Most have none, and are spared tracking every write of a VGPR.
    pub uses_dpp: bool,
}

impl HazardRules {
    /// Reports each hazard that `inst` causes.
    pub fn for_each_hazard(self, inst: &Inst, mut report: impl FnMut(Hazard)) {
        let info = inst.opcode.info();
        for reg in inst.written() {
            if reg.is_vgpr() {
                if self.uses_dpp {
                    report(Hazard::WroteVgpr(reg));
                }
            } else if info.format.is_valu() {
                report(Hazard::ValuWroteScalar(reg));
            } else if info.format.is_salu() && reg == Reg::M0 {
                report(Hazard::SaluWroteM0);
            } else if info.format.is_salu() && reg.is_sgpr() && self.processor.smem_read_hazard {
                report(Hazard::SaluWroteSgpr(reg));
            }
        }

        if self.processor.store_data_hazard
            && let Some(data) = wide_store_data(inst)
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
    }

    /// The wait states that must lie between the cause of `hazard` and `inst`.
    pub fn wait_states(self, hazard: Hazard, inst: &Inst) -> u8 {
        let info = inst.opcode.info();
        if info.has(Flags::CALL) || inst.opcode == Opcode::s_setpc_b64 {
            return before_leaving_the_function(hazard, inst);
        }
        match hazard {
            Hazard::ValuWroteScalar(reg) => self.after_valu_wrote_scalar(reg, inst),
            Hazard::SaluWroteM0 if self.reads_m0_early(inst) => 1,
            Hazard::SaluWroteSgpr(reg) if is_scalar_buffer_access(inst) && reads(inst, reg) => 4,
            Hazard::WroteVgpr(reg) if inst.form == Form::Dpp && reads(inst, reg) => 2,
            // The callee's jump back was the first of the two wait states.
            Hazard::CalleeReturned if inst.form == Form::Dpp => 1,
            Hazard::StoreReadsData(data) if info.format.is_valu() && inst.written().any(|reg| reg.overlaps(data)) => 1,
            Hazard::WroteHwreg(id) if hwreg_id(inst) == Some(id) => match inst.opcode {
                Opcode::s_getreg_b32 => 2,
                _ => self.processor.setreg_wait_states,
            },
            _ => 0,
        }
    }

    fn after_valu_wrote_scalar(self, reg: Reg, inst: &Inst) -> u8 {
        use Opcode::*;
        let format = inst.opcode.info().format;
        let wrote_exec = reg.overlaps(Reg::EXEC);
        let wrote_vcc = reg.overlaps(Reg::VCC);
        let selects_the_lane = || inst.operand(Role::Src1).reg().is_some_and(|lane| lane.overlaps(reg));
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
            v_readlane_b32 | v_writelane_b32 if selects_the_lane() => 4,
            v_div_fmas_f32 | v_div_fmas_f64 if wrote_vcc => 4,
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
}

/// Any instruction may follow a call or a return, so a hazard must be over by then. The jump is a wait state itself.
fn before_leaving_the_function(hazard: Hazard, jump: &Inst) -> u8 {
    match hazard {
        // The other function reads neither vcc nor the jump's target before it writes them.
        Hazard::ValuWroteScalar(reg) | Hazard::SaluWroteSgpr(reg) if reg == Reg::VCC || reads(jump, reg) => 0,
        _ => hazard.max_wait_states() - 1,
    }
}

fn reads(inst: &Inst, reg: Reg) -> bool {
    inst.read().any(|source| source.overlaps(reg))
}

/// Whether the base is a descriptor of four SGPRs, not an address of two.
fn is_scalar_buffer_access(inst: &Inst) -> bool {
    inst.opcode.info().format == Format::Smem
        && matches!(inst.operand(Role::Base), Operand::Reg(base) if base.width() == 4)
}

/// The data of a vector store or atomic, if that is still being read when the next instruction is issued.
fn wide_store_data(inst: &Inst) -> Option<Reg> {
    let info = inst.opcode.info();
    if !info.format.is_vmem() || !info.has(Flags::STORE) {
        return None;
    }
    // Reading an SGPR offset takes the extra cycle that the data needs.
    if inst.operand(Role::Offset).reg().is_some() {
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
