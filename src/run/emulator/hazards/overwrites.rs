//! The hazards of RDNA 1 and 2, in which one unit changes what another has yet to read.

use super::{AtRisk, Missing, drains, is_vector_access};
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Atomic, Counter, DependencyCounter, Flags, Format, Processor, Reg, RegSet, Waitcnt};
use crate::run::emulator::step::Step;

/// The wait states after which a float atomic has read the mode.
const MODE_READ_WAIT_STATES: u8 = 3;

#[derive(Default)]
pub struct Overwrites {
    read_by_vector_memory: AtRisk,
    read_by_scalar_memory: AtRisk,
    /// exec, if any unit but the vector ALU has read it.
    exec_read: AtRisk,
    last_access: Option<Access>,
    /// The address of a float atomic, and the wait states since.
    float_atomic: Option<(u64, u8)>,
}

/// An access that is known to reach LDS, or known not to.
#[derive(Clone, Copy)]
struct Access {
    address: u64,
    is_lds: bool,
    is_before_branch: bool,
}

impl Overwrites {
    pub(super) fn follow(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        if processor.scalar_overwrite_hazards {
            self.vector_memory_sources(step)?;
            self.scalar_memory_sources(step, processor)?;
            self.exec(step)?;
        }
        if processor.lds_branch_hazard {
            self.accesses_around_branch(step, processor)?;
        }
        if processor.denorm_mode_hazard {
            self.denormal_mode(step, processor)?;
        }
        Ok(())
    }

    fn vector_memory_sources(&mut self, step: &Step) -> Result<(), Missing> {
        let waits_for_all = step.inst.opcode == s_waitcnt && step.immediate() == 0;
        if step.info.format.is_valu() || waits_for_all || drains(step, DependencyCounter::VM_VSRC) {
            self.read_by_vector_memory.clear();
        } else if is_vector_access(step) {
            self.read_by_vector_memory.add(step.reads & RegSet::SCALAR, step);
        } else {
            let results = RegSet::of(step.inst.defs().iter().filter_map(|def| def.reg()));
            let remedy = "wait on depctr_vm_vsrc: a scalar register of a vector access is overwritten";
            self.read_by_vector_memory.forbid(&results, remedy)?;
        }
        Ok(())
    }

    fn scalar_memory_sources(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        let format = step.info.format;
        if format == Format::Smem {
            self.read_by_scalar_memory.add(step.reads, step);
        } else if format.is_valu() {
            let remedy = "scalar instruction: the vector ALU overwrites a register of a scalar access";
            self.read_by_scalar_memory.forbid(&step.writes, remedy)?;
        } else if format.is_salu() {
            let computes = format != Format::Sopp && step.inst.opcode != s_version;
            if Waitcnt::of(&step.inst, processor).map_or(computes, |wait| wait[Counter::Lgkm] == 0) {
                self.read_by_scalar_memory.clear();
            }
        }
        Ok(())
    }

    fn exec(&mut self, step: &Step) -> Result<(), Missing> {
        if drains(step, DependencyCounter::SA_SDST) {
            self.exec_read.clear();
        } else if !step.info.format.is_valu() {
            self.exec_read.add(step.reads & RegSet::of([Reg::EXEC]), step);
        } else {
            let remedy = "wait on depctr_sa_sdst: the vector ALU overwrites exec, which another unit reads";
            self.exec_read.forbid(&step.writes, remedy)?;
            let has_scalar_result = step.inst.defs().iter().any(|def| def.reg().is_some_and(Reg::is_scalar));
            if has_scalar_result {
                self.exec_read.clear();
            }
        }
        Ok(())
    }

    fn accesses_around_branch(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        if is_vector_access(step) && step.info.format != Format::Flat {
            let access =
                Access { address: step.address, is_lds: step.info.format == Format::Ds, is_before_branch: false };
            if let Some(last) = self.last_access.replace(access)
                && last.is_before_branch
                && last.is_lds != access.is_lds
            {
                let remedy = "wait on vscnt: a branch lies between an access to LDS and one to memory";
                return Err(Missing { remedy, cause: last.address });
            }
        } else if Waitcnt::of(&step.inst, processor).is_some_and(|wait| wait[Counter::Store] == 0) {
            self.last_access = None;
        } else if let Some(last) = &mut self.last_access {
            last.is_before_branch |= step.info.has(Flags::BRANCH);
        }
        Ok(())
    }

    fn denormal_mode(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        if let Some((cause, wait_states)) = self.float_atomic.take() {
            if step.inst.opcode == s_denorm_mode {
                return Err(Missing { remedy: "wait states: the mode changes under a float atomic", cause });
            }
            let wait_states = wait_states + step.wait_states;
            let is_settled = step.info.format.is_valu() || Waitcnt::of(&step.inst, processor).is_some();
            if wait_states < MODE_READ_WAIT_STATES && !is_settled {
                self.float_atomic = Some((cause, wait_states));
            }
        }
        if let Some(access) = step.info.access
            && let AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) = access.kind
            && matches!(atomic, Atomic::Fmin | Atomic::Fmax | Atomic::Fcmpswap)
            && step.info.format.is_vmem()
        {
            self.float_atomic = Some((step.address, 0));
        }
        Ok(())
    }
}
