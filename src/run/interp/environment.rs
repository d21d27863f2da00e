//! The intrinsics that tell a work-item where and when it runs.
//!
//! Addresses and clocks are the interpreter's own, so only what does not depend on their values agrees with a run of
//! compiled code.

use super::item::WorkItem;
use super::memory::CODE_BASE;
use super::value::Datum;
use super::{Interpreted, Invocation, SharedState};
use crate::ir::{Intrinsic, Sign};
use crate::isa::Hwreg;
use crate::target::FloatMode;

impl WorkItem {
    /// Gives `None` for an intrinsic of another kind.
    pub fn environment(
        &self,
        invocation: &Invocation,
        shared: &SharedState,
        intrinsic: Intrinsic,
        args: &[Datum],
    ) -> Interpreted<Option<u64>> {
        use Intrinsic::*;
        let Invocation { launch, addresses, .. } = invocation;
        let group_count = |axis: usize| launch.global[axis].div_ceil(launch.local[axis]);
        Ok(Some(match intrinsic {
            WorkitemIdX => self.id[0].into(),
            WorkitemIdY => self.id[1].into(),
            WorkitemIdZ => self.id[2].into(),
            WorkgroupIdX => self.group_id[0].into(),
            WorkgroupIdY => self.group_id[1].into(),
            WorkgroupIdZ => self.group_id[2].into(),
            NGroupsX => group_count(0).into(),
            NGroupsY => group_count(1).into(),
            NGroupsZ => group_count(2).into(),
            GlobalSizeX => launch.global[0].into(),
            GlobalSizeY => launch.global[1].into(),
            GlobalSizeZ => launch.global[2].into(),
            LocalSizeX => launch.local[0].into(),
            LocalSizeY => launch.local[1].into(),
            LocalSizeZ => launch.local[2].into(),
            DispatchPtr => addresses.packet,
            QueuePtr => addresses.queue,
            KernargSegmentPtr => addresses.arguments,
            ImplicitArgPtr => addresses.hidden_arguments,
            DispatchId | ReturnAddress => 0,
            GroupStaticSize => shared.memory.static_lds_bytes,
            WavefrontSize => invocation.wave_size as u64,
            MbcntLo => self.count_lower_lanes(args[0].word(), &args[1]),
            MbcntHi => self.count_lower_lanes(args[0].word() << 32, &args[1]),
            ReadCycleCounter | MemTime | MemRealTime => shared.steps,
            GetPc => CODE_BASE,
            GetReg => hardware_register(Hwreg::from_bits(args[0].word()), invocation.target.float_mode)?,
            _ => return Ok(None),
        }))
    }

    /// Adds to `base` the number of lanes in the mask that are below the work-item's own.
    fn count_lower_lanes(&self, mask: u64, base: &Datum) -> u64 {
        let lower_lanes = (1 << self.lane) - 1;
        (mask & lower_lanes).count_ones().wrapping_add(base.word() as u32).into()
    }
}

/// A field of the MODE register, which is the only one whose value follows from the IR.
fn hardware_register(field: Hwreg, mode: FloatMode) -> Interpreted<u64> {
    const DX10_CLAMP_BIT: u32 = 8;
    const IEEE_BIT: u32 = 9;
    if field.id != Hwreg::MODE {
        return Err("the interpreter knows no hardware register but MODE".into());
    }
    let register = mode.bits() | u32::from(mode.dx10_clamp) << DX10_CLAMP_BIT | u32::from(mode.ieee) << IEEE_BIT;
    Ok(Sign::Unsigned.extend((register >> field.offset).into(), field.size.into()) as u64)
}
