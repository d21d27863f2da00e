//! What a function needs of the hardware.

use crate::isa::{ExtraSgprs, Processor, RegisterUse};

/// The most work-items that a group can have.
const MAX_GROUP_SIZE: u32 = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    /// The register allocator need not count a kernel's start-up registers, nor `xnack_mask`: `emit` adds those.
    pub registers: RegisterUse,
    /// For each lane.
    pub scratch_bytes: u32,
    /// Whether the function may need more than `scratch_bytes`.
    pub dynamic_stack: bool,
    pub sgpr_spills: u32,
    pub vgpr_spills: u32,
}

impl Resources {
    /// What to assume of a function in another module: all the registers with which the largest work-group can run.
    pub fn of_external(processor: &Processor) -> Resources {
        let vgprs = processor.vgprs_for_waves(processor.waves_for_group(MAX_GROUP_SIZE)) as u16;
        let registers = RegisterUse {
            sgprs: processor.max_sgprs,
            vgprs: vgprs.min(processor.max_vgprs),
            // In a unified file, AGPRs take from the same share.
            agprs: if processor.has_unified_vgprs { 0 } else { vgprs.min(processor.max_agprs) },
            extra: ExtraSgprs { vcc: true, xnack_mask: false, flat_scratch: processor.has_flat },
        };
        Resources { registers, dynamic_stack: true, ..Resources::default() }
    }

    /// The numbered SGPRs, and those that the special registers take.
    pub fn total_sgprs(&self, processor: &Processor) -> u32 {
        u32::from(self.registers.sgprs) + processor.extra_sgprs(self.registers.extra)
    }

    /// The VGPRs and the AGPRs, as they count against a SIMD's total.
    pub fn total_vgprs(&self, processor: &Processor) -> u32 {
        processor.combined_vgprs(self.registers.vgprs.into(), self.registers.agprs.into())
    }

    /// Enough for a call of either function. The counts of spills stay those of `self`.
    pub fn max(self, other: Resources) -> Resources {
        Resources {
            registers: self.registers.union(other.registers),
            scratch_bytes: self.scratch_bytes.max(other.scratch_bytes),
            dynamic_stack: self.dynamic_stack || other.dynamic_stack,
            ..self
        }
    }

    /// Enough for this function while it calls one that needs `callee`: they share registers, but their frames add up.
    pub fn with_callee(self, callee: Resources) -> Resources {
        Resources { scratch_bytes: self.scratch_bytes.saturating_add(callee.scratch_bytes), ..self.max(callee) }
    }
}
