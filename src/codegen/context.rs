//! What the passes over machine IR know of a function beside its code, and the register budgets that follow from it.

use std::ops::RangeInclusive;

use crate::abi::Startup;
use crate::diag::Span;
use crate::isa::{ExtraSgprs, SymbolId};
use crate::limits::WorkBudget;
use crate::mir::Frame;
use crate::target::FunctionTarget;

pub struct Context<'a> {
    pub target: &'a FunctionTarget,
    /// A kernel's start-up registers; `None` for a callable function.
    pub startup: Option<Startup>,
    /// `SCRATCH_RSRC_DWORD0` and 1, from which a kernel builds its scratch descriptor where there is no OS.
    pub scratch_symbols: Option<[SymbolId; 2]>,
    pub max_group_size: u32,
    pub waves_per_eu: RangeInclusive<u32>,
    pub lds_bytes: u32,
    /// How many VGPRs the functions that it calls use, if they are all known. Those above survive a call.
    pub callee_vgprs: Option<u32>,
    /// Whether to check the allocation.
    pub verify: bool,
    pub span: Span,
    pub work: &'a WorkBudget,
}

/// Counts of registers, without the special SGPRs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Budget {
    pub sgprs: u32,
    pub vgprs: u32,
}

impl Context<'_> {
    /// The least budget, in each bank, of a function that calls or is called. The calling convention names registers up
    /// to about here, and even the largest work-group leaves this many VGPRs.
    const CALL_REGISTERS: u32 = 64;

    /// The registers that leave room for this many waves on each SIMD.
    pub fn budget_for(&self, waves: u32, frame: &Frame) -> Budget {
        let processor = self.target.processor;
        let flat_scratch = processor.has_flat && (frame.uses_flat_scratch || frame.has_calls || self.startup.is_none());
        let extra = ExtraSgprs { vcc: true, xnack_mask: self.target.xnack, flat_scratch };
        let vgprs = processor.vgprs_for_waves(waves).min(processor.max_vgprs.into());
        Budget { sgprs: processor.sgprs_for_waves(waves, extra), vgprs }
    }

    /// The most waves that each SIMD could hold, were it not for registers.
    pub fn max_waves(&self) -> u32 {
        self.target.processor.waves_for_lds(self.lds_bytes, self.max_group_size).min(*self.waves_per_eu.end()).max(1)
    }

    /// The waves for which each SIMD must have room.
    fn least_waves(&self) -> u32 {
        self.target.processor.waves_for_group(self.max_group_size).max(*self.waves_per_eu.start())
    }

    /// The AGPRs that there is room for beside a full budget of VGPRs.
    pub fn spare_agprs(&self) -> u32 {
        let processor = self.target.processor;
        let share = processor.vgprs_for_waves(self.least_waves());
        let spare = if processor.has_unified_vgprs { share.saturating_sub(processor.max_vgprs.into()) } else { share };
        spare.min(processor.max_agprs.into())
    }

    /// The registers past which the function must spill.
    pub fn budget(&self, frame: &Frame) -> Budget {
        let budget = self.budget_for(self.least_waves(), frame);
        let least = if frame.has_calls || self.startup.is_none() { Self::CALL_REGISTERS } else { 0 };
        Budget { sgprs: budget.sgprs.max(least), vgprs: budget.vgprs.max(least) }
    }
}
