//! The intrinsics that tell a work-item where and when it runs.
//!
//! Addresses and clocks are the interpreter's own, so only what does not depend on their values agrees with a run of
//! compiled code.

use super::item::WorkItem;
use super::memory::CODE_BASE;
use super::value::Datum;
use super::{Interpreted, Invocation, SharedState};
use crate::ir::Intrinsic;
use crate::isa::Hwreg;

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
            WaveId => self.wave as u64,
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
            MbcntLo | MbcntHi => count_lower_lanes(intrinsic, self.lane, args),
            ReadCycleCounter | MemTime | MemRealTime | SendMsgRtn => shared.steps,
            GetPc => CODE_BASE,
            GetReg => self.mode.read(Hwreg::from_bits(args[0].word()))?,
            _ => return Ok(None),
        }))
    }
}

/// `mbcnt`: adds to the second argument the number of lanes below this one in half of a mask.
pub fn count_lower_lanes(intrinsic: Intrinsic, lane: usize, args: &[Datum]) -> u64 {
    let mask = if intrinsic == Intrinsic::MbcntHi { args[0].word() << 32 } else { args[0].word() };
    let lower_lanes = (1 << lane) - 1;
    (mask & lower_lanes).count_ones().wrapping_add(args[1].word() as u32).into()
}
