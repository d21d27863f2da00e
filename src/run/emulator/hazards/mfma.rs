//! The wait states around CDNA's matrix unit. An MFMA of `passes` passes writes its result that many wait states late,
//! and reads C for about as long. Only the chain in which each product accumulates into the same registers is free.

use super::{Pipe, RING_SIZE, Rules, hides_history, is_vector_access};
use crate::isa::Opcode::*;
use crate::isa::{Flags, Format, Processor, Reg, RegSet, Role};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::step::Step;

/// Whether the instruction starts or ends any of these hazards.
pub fn has_hazards(step: &Step) -> bool {
    matches!(step.pipe, Pipe::Matrix | Pipe::Dot) || is_agpr_copy(step)
}

fn is_agpr_copy(step: &Step) -> bool {
    matches!(step.inst.opcode, v_accvgpr_read_b32 | v_accvgpr_write_b32)
}

/// The pipeline that runs an MFMA.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// That of the narrow types, which AMD calls XDL.
    Narrow,
    Single,
    Double,
}

#[derive(Clone, Copy)]
struct Timing {
    unit: Unit,
    passes: usize,
    /// The wait state that [`Processor::late_mfma_results`] adds, or 0.
    delay: usize,
}

impl Timing {
    fn of(step: &Step, processor: &Processor) -> Option<Timing> {
        let product = step.plan.product()?;
        let unit = match () {
            _ if product.is_double() => Unit::Double,
            _ if product.is_single() && processor.has_separate_f32_mfma => Unit::Single,
            _ => Unit::Narrow,
        };
        let passes = product.mfma_passes(step.inst.opcode, processor) as usize;
        Some(Timing { unit, passes, delay: usize::from(processor.late_mfma_results && passes > 2) })
    }

    /// Whether it is the f64 product of 4 × 4 blocks.
    fn is_small_double(self) -> bool {
        self.unit == Unit::Double && self.passes == 4
    }

    /// Until the vector ALU, or an MFMA as a factor, may read the result.
    fn until_read(self) -> usize {
        match self.unit {
            Unit::Narrow => self.passes + 3 + self.delay,
            Unit::Single => self.passes + 2,
            Unit::Double if self.is_small_double() => 6,
            Unit::Double => 11 + 8 * self.delay,
        }
    }

    /// Until a memory access may read the result.
    fn until_stored(self) -> usize {
        match self.unit {
            Unit::Double if self.is_small_double() => 9,
            Unit::Double => 18,
            _ => self.until_read(),
        }
    }

    /// Until another unit may overwrite the result.
    fn until_overwritten(self) -> usize {
        if self.unit == Unit::Double { Timing { delay: 0, ..self }.until_read() } else { self.until_read() }
    }

    /// Until the MFMA `next` may take exactly the result's registers for C.
    fn until_accumulated(self, next: Timing, processor: &Processor) -> usize {
        match self.passes {
            _ if self.is_small_double() && next.is_small_double() => 4,
            2 if processor.has_separate_f32_mfma => 2,
            _ => 0,
        }
    }

    /// Until the MFMA `next` may take a C that overlaps the result in any other way.
    fn until_partly_accumulated(self, next: Timing, processor: &Processor) -> usize {
        match (self.unit, next.unit) {
            (Unit::Double | Unit::Single, Unit::Narrow) => 0,
            (Unit::Double, _) if self.is_small_double() => 4,
            (Unit::Double, _) => 9 + 8 * self.delay,
            (Unit::Single, _) => self.passes,
            (Unit::Narrow, Unit::Narrow) if !processor.has_separate_f32_mfma => self.passes,
            (Unit::Narrow, _) => self.passes + 1 + self.delay,
        }
    }
}

/// The register of C. A sparse product accumulates into its result.
fn accumulator(step: &Step) -> Option<Reg> {
    step.inst.operand(if step.info.has(Flags::TIED) { Role::Tied } else { Role::Src2 }).reg()
}

fn is_plain_valu(step: &Step) -> bool {
    step.info.format.is_valu() && step.pipe != Pipe::Matrix
}

impl Rules<'_> {
    pub(super) fn matrix_unit(&self) -> Result<(), Fault> {
        let processor = self.program.processor;
        match Timing::of(self.step, processor) {
            _ if !processor.has_unified_vgprs => self.separate_files(),
            Some(timing) => self.mfma(timing),
            None => self.after_mfma().and_then(|()| self.after_dot_product()),
        }
    }

    /// The registers of the sources that are VGPRs or AGPRs, with their roles.
    fn vector_sources(&self) -> impl Iterator<Item = (Reg, Role)> {
        let sources = self.step.inst.sources().iter().zip(self.step.info.sources());
        sources.filter_map(|(operand, slot)| Some((operand.reg().filter(|reg| !reg.is_scalar())?, slot.role)))
    }

    /// Requires as many wait states as `needed` says since the last MFMA that `is_cause` picks.
    fn require_after_mfma(
        &self,
        is_cause: impl Fn(&Step) -> bool,
        needed: impl Fn(&Step, Timing) -> usize,
    ) -> Result<(), Fault> {
        let visible = self.history.latest(RING_SIZE).take_while(|earlier| !hides_history(earlier, self.program));
        for (wait_states, earlier) in visible.enumerate() {
            if earlier.pipe == Pipe::Matrix
                && is_cause(earlier)
                && let Some(timing) = Timing::of(earlier, self.program.processor)
            {
                let needed = needed(earlier, timing);
                return if wait_states < needed { Err(self.too_soon(earlier, wait_states, needed)) } else { Ok(()) };
            }
        }
        Ok(())
    }

    fn require_after_result(&self, reg: Reg, needed: impl Fn(&Step, Timing) -> usize) -> Result<(), Fault> {
        self.require_after_mfma(|earlier| earlier.def(0).overlaps(reg), needed)
    }

    fn require_settled_exec(&self) -> Result<(), Fault> {
        self.require_after_write(4, Format::is_valu, RegSet::of([Reg::EXEC]))
    }

    fn mfma(&self, own: Timing) -> Result<(), Fault> {
        let processor = self.program.processor;
        self.require_settled_exec()?;
        for (reg, role) in self.vector_sources() {
            self.require(2, |earlier| {
                is_plain_valu(earlier) && earlier.pipe != Pipe::Dot && earlier.writes.overlaps(reg)
            })?;
            let is_accumulator = role == Role::Tied || role == Role::Src2 && !self.step.info.has(Flags::TIED);
            self.require_after_result(reg, |earlier, timing| match () {
                _ if !is_accumulator => timing.until_read(),
                _ if earlier.def(0) == reg => timing.until_accumulated(own, processor),
                _ => timing.until_partly_accumulated(own, processor),
            })?;
        }
        Ok(())
    }

    /// The rules for any other instruction that uses vector registers.
    fn after_mfma(&self) -> Result<(), Fault> {
        let step = self.step;
        let is_access = is_vector_access(step);
        for (reg, _) in self.vector_sources() {
            self.require_after_result(
                reg,
                |_, timing| if is_access { timing.until_stored() } else { timing.until_read() },
            )?;
        }
        for reg in step.inst.defs().iter().filter_map(|def| def.reg()) {
            self.require_after_result(reg, |_, timing| timing.until_overwritten())?;
            let reads_it = |earlier: &Step| accumulator(earlier).is_some_and(|addend| addend.overlaps(reg));
            self.require_after_mfma(
                reads_it,
                |_, timing| if timing.unit == Unit::Narrow { timing.passes - 1 } else { 0 },
            )?;
        }

        let is_double = |earlier: &Step| earlier.plan.product().is_some_and(|product| product.is_double());
        if matches!(step.inst.opcode, v_fma_f64 | v_fmac_f64) {
            self.require(2, is_double)?;
        }
        if is_access && self.program.processor.f64_mfma_hides_writes && self.history.latest(1).any(is_double) {
            self.require_after_write(2, Format::is_valu, step.reads & RegSet::VECTOR)?;
        }
        Ok(())
    }

    /// A dot product forwards its result only to the addend of another with the same opcode.
    fn after_dot_product(&self) -> Result<(), Fault> {
        let step = self.step;
        let factors = RegSet::of(
            self.vector_sources().filter(|&(_, role)| matches!(role, Role::Src0 | Role::Src1)).map(|(reg, _)| reg),
        );
        self.require(3, |earlier| {
            let used = if earlier.inst.opcode == step.inst.opcode { &factors } else { &step.reads_or_writes };
            earlier.pipe == Pipe::Dot && earlier.writes.intersects(used)
        })
    }

    /// The rules of CDNA 1, where the AGPRs are a file of their own that only MFMAs and two copies reach.
    fn separate_files(&self) -> Result<(), Fault> {
        let step = self.step;
        let vgprs = RegSet::of(self.vector_sources().map(|(reg, _)| reg).filter(|reg| reg.is_vgpr()));
        if is_vector_access(step) {
            return self
                .require(2, |earlier| earlier.inst.opcode == v_accvgpr_read_b32 && earlier.writes.intersects(&vgprs));
        }
        let is_write = step.inst.opcode == v_accvgpr_write_b32;
        if is_write || step.pipe == Pipe::Matrix {
            self.require_settled_exec()?;
            self.require_after_write(2, Format::is_valu, vgprs)?;
        }

        for (reg, role) in self.vector_sources().filter(|(reg, _)| reg.is_agpr()) {
            let is_copy_to_it =
                |earlier: &Step| earlier.inst.opcode == v_accvgpr_write_b32 && earlier.writes.overlaps(reg);
            self.require(if role == Role::Src2 { 1 } else { 3 }, is_copy_to_it)?;
            self.require_after_result(reg, |earlier, timing| match role {
                _ if is_agpr_copy(step) => timing.passes + 2,
                Role::Src2 if earlier.def(0) == reg => 0,
                Role::Src2 => 2,
                _ => 4,
            })?;
        }
        if is_write {
            let reg = step.def(0);
            self.require_after_result(reg, |_, timing| timing.passes - 1)?;
            let reads_it = |earlier: &Step| accumulator(earlier).is_some_and(|addend| addend.overlaps(reg));
            self.require_after_mfma(reads_it, |_, timing| timing.passes.saturating_sub(3))?;
        }
        Ok(())
    }
}
