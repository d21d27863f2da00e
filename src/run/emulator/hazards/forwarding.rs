//! The hazards of RDNA in which the vector ALU takes a stale value from its forwarding paths.

use std::collections::VecDeque;

use super::{AtRisk, Missing, Pipe, drains, is_vector_access};
use crate::isa::Opcode::*;
use crate::isa::{DependencyCounter, Flags, Format, Processor, Reg, RegSet, Role, Type};
use crate::run::emulator::step::Step;

/// How many vector instructions the longest of these hazards reaches back.
const IN_FLIGHT: usize = 8;
/// A transcendental result is safe once more vector instructions than this, or two more of its kind, have issued.
const TRANSCENDENTAL_DISTANCE: usize = 5;
/// A wide wave can mix up two results that have at most this many vector instructions, and a write of exec, between them.
const MIXED_RESULTS_GAP: usize = 2;
/// That takes a reader that has at most this many between the later result and itself.
const MIXED_RESULTS_DISTANCE: usize = 4;

/// A vector instruction whose result may not have reached its register.
struct InFlight {
    address: u64,
    writes: RegSet,
    pipe: Pipe,
    /// Whether the scalar ALU wrote exec between this and the next vector instruction.
    precedes_exec_write: bool,
}

#[derive(Default)]
pub struct Forwarding {
    /// The latest comes first.
    in_flight: VecDeque<InFlight>,
    /// The address of the last vector instruction, if that was a `v_cmpx_*`.
    exec_compare: Option<u64>,
    /// The result of the last vector instruction, if that was a WMMA.
    product: AtRisk,
    /// The lane mask of the last vector instruction that read any scalar.
    mask: RegSet,
    /// What the scalar ALU has overwritten of that mask.
    overwritten_mask: AtRisk,
}

impl Forwarding {
    pub(super) fn follow(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        let is_wide = processor.wave64_forwarding_hazards && processor.wave_size.lanes == 64;
        if is_wide {
            self.lane_masks(step, processor)?;
        }
        if !step.info.format.is_valu() {
            if is_vector_access(step) || drains(step, DependencyCounter::VA_VDST) {
                self.in_flight.clear();
            } else if let Some(latest) = self.in_flight.front_mut() {
                latest.precedes_exec_write |= step.writes.overlaps(Reg::EXEC);
            }
            return Ok(());
        }

        if processor.permlane_hazard {
            self.permutes(step)?;
        }
        if processor.wmma_hazard {
            self.products(step)?;
        }
        if processor.transcendental_use_hazard {
            self.transcendental_results(step)?;
        }
        if is_wide {
            self.results_around_exec_write(step)?;
        }
        if is_wide || processor.transcendental_use_hazard {
            self.in_flight.truncate(IN_FLIGHT - 1);
            let writes = step.writes & RegSet::VECTOR;
            self.in_flight.push_front(InFlight {
                address: step.address,
                writes,
                pipe: step.pipe,
                precedes_exec_write: false,
            });
        }
        Ok(())
    }

    fn permutes(&mut self, step: &Step) -> Result<(), Missing> {
        match (step.inst.opcode, self.exec_compare) {
            (v_nop, _) => {}
            (
                v_permlane16_b32 | v_permlanex16_b32 | v_permlane16_var_b32 | v_permlanex16_var_b32 | v_permlane64_b32,
                Some(cause),
            ) => {
                return Err(Missing {
                    remedy: "vector instruction: a permute follows a compare that writes exec",
                    cause,
                });
            }
            _ => {
                let is_exec_compare = step.info.format == Format::Vopc && step.writes.overlaps(Reg::EXEC);
                self.exec_compare = is_exec_compare.then_some(step.address);
            }
        }
        Ok(())
    }

    fn products(&mut self, step: &Step) -> Result<(), Missing> {
        let previous = std::mem::take(&mut self.product);
        if step.pipe == Pipe::Matrix {
            // The third source of a sparse product is not C, but the positions of the elements of A.
            let count = if step.info.has(Flags::TIED) { 3 } else { 2 };
            let factors = RegSet::of(step.inst.sources()[..count].iter().filter_map(|source| source.reg()));
            previous.forbid(&factors, "vector instruction: a WMMA multiplies the result of the one before it")?;
            self.product.add(step.writes, step);
        }
        Ok(())
    }

    fn transcendental_results(&self, step: &Step) -> Result<(), Missing> {
        let recent = self.in_flight.iter().take(TRANSCENDENTAL_DISTANCE + 1);
        let mut transcendentals = recent.filter(|earlier| earlier.pipe == Pipe::Transcendental).take(2);
        match transcendentals.find(|earlier| earlier.writes.intersects(&step.reads)) {
            Some(earlier) => {
                let remedy = "wait on depctr_va_vdst: a transcendental result is read";
                Err(Missing { remedy, cause: earlier.address })
            }
            None => Ok(()),
        }
    }

    /// Fails if `step` reads one result from before a write of exec, and another from after it.
    fn results_around_exec_write(&self, step: &Step) -> Result<(), Missing> {
        let mut recent = self.in_flight.iter().take(MIXED_RESULTS_DISTANCE + 1);
        let Some(later) = recent.position(|earlier| earlier.writes.intersects(&step.reads)) else { return Ok(()) };
        let mut unwritten = step.reads & !self.in_flight[later].writes;
        let mut crosses_exec_write = false;
        for earlier in self.in_flight.iter().skip(later + 1).take(MIXED_RESULTS_GAP + 1) {
            crosses_exec_write |= earlier.precedes_exec_write;
            if crosses_exec_write && earlier.writes.intersects(&unwritten) {
                let remedy = "wait on depctr_va_vdst: results from both sides of a write of exec are read";
                return Err(Missing { remedy, cause: earlier.address });
            }
            unwritten &= !earlier.writes;
        }
        Ok(())
    }

    /// The second half of a wide wave reads its lane mask late, which can hide a later write of the mask from a reader.
    fn lane_masks(&mut self, step: &Step, processor: &Processor) -> Result<(), Missing> {
        let scalars = step.reads & RegSet::SCALAR & !RegSet::of([Reg::EXEC]);
        let format = step.info.format;
        if drains(step, DependencyCounter::SA_SDST) {
            self.mask = RegSet::EMPTY;
            self.overwritten_mask.clear();
        } else if format.is_salu() {
            let remedy = "wait on depctr_sa_sdst: an SGPR is read that was a lane mask before it was overwritten";
            self.overwritten_mask.forbid(&scalars, remedy)?;
            self.overwritten_mask.add(step.writes & self.mask, step);
        } else if format.is_valu() && (!scalars.is_empty() || step.inst.literal(processor).is_some()) {
            let has_mask = step.info.sources().last().is_some_and(|source| source.ty == Type::Mask);
            let explicit = step.inst.operand(Role::Src2).reg().filter(|_| has_mask);
            self.mask = RegSet::of(explicit.or(step.info.has(Flags::READS_VCC).then_some(Reg::VCC))) & scalars;
        }
        Ok(())
    }
}
