//! RDNA 4's hazard on SGPRs. Once the vector ALU has read a pair of them, the interlock on later writes of that pair is
//! unsound, and a reader must wait for the unit that wrote.

use super::{AtRisk, Missing, drains};
use crate::isa::{DependencyCounter, Format, Opcode, Processor, Reg, RegSet};
use crate::run::emulator::step::Step;

/// For each 32 lanes, this many `ds_nop` in a row make the vector ALU forget what it has read.
const NOPS_TO_FORGET: u32 = 4;

#[derive(Default)]
pub struct SgprReads {
    /// Both registers of each pair that the vector ALU has read.
    exposed: RegSet,
    scalar_results: AtRisk,
    vector_results: AtRisk,
    /// vcc, if the vector ALU wrote it. That has a counter of its own.
    vector_vcc: AtRisk,
    ds_nops: u32,
}

impl SgprReads {
    pub(super) fn follow(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        self.ds_nops = if step.inst.opcode == Opcode::ds_nop { self.ds_nops + 1 } else { 0 };
        if self.ds_nops >= NOPS_TO_FORGET * u32::from(processor.wave_size.mask_dwords) {
            self.exposed = RegSet::EMPTY;
        }
        // An access that takes SGPRs itself waits for every write of one.
        let format = step.info.format;
        let waits_for_all = format == Format::Smem || format.is_vmem() && format != Format::Flat;
        for (results, counter) in [
            (&mut self.scalar_results, DependencyCounter::SA_SDST),
            (&mut self.vector_results, DependencyCounter::VA_SDST),
            (&mut self.vector_vcc, DependencyCounter::VA_VCC),
        ] {
            if waits_for_all || drains(step, counter) {
                results.clear();
            }
        }
        if format.is_valu() {
            self.vector_alu(step)
        } else if format.is_salu() {
            self.scalar_alu(step)
        } else {
            Ok(())
        }
    }

    fn vector_alu(&mut self, step: &Step) -> Result<(), Missing> {
        let reads = step.reads & affected();
        self.require_scalar_results(&reads)?;
        self.vector_results.forbid(&reads, "wait on depctr_va_sdst: an SGPR that the vector ALU wrote is read")?;
        self.vector_vcc.forbid(&reads, "wait on depctr_va_vcc: vcc is read after the vector ALU wrote it")?;
        self.exposed.extend(reads.iter().map(|unit| Reg::from_unit(unit as u16 & !1, 2)));

        let writes = step.writes & self.exposed;
        let vcc = RegSet::of([Reg::VCC]);
        if writes.intersects(&vcc) {
            self.scalar_results.regs &= !vcc;
        }
        self.vector_vcc.add(writes & vcc, step);
        self.vector_results.add(writes & !vcc, step);
        Ok(())
    }

    fn scalar_alu(&mut self, step: &Step) -> Result<(), Missing> {
        let reads = step.reads & affected();
        self.require_scalar_results(&reads)?;
        // The scalar ALU waits for the vector ALU's writes by itself.
        if step.reads_or_writes.overlaps(Reg::VCC) {
            self.vector_vcc.clear();
        }
        if reads.intersects(&!RegSet::of([Reg::VCC])) {
            self.vector_results.clear();
        }
        self.scalar_results.add(step.writes & self.exposed, step);
        Ok(())
    }

    fn require_scalar_results(&self, reads: &RegSet) -> Result<(), Missing> {
        self.scalar_results.forbid(reads, "wait on depctr_sa_sdst: an SGPR that the scalar ALU wrote is read")
    }
}

/// The numbered SGPRs, vcc and the trap handler's registers.
fn affected() -> RegSet {
    RegSet::range(0..Reg::M0.unit().into())
}
