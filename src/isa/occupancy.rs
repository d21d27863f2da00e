//! How many waves a SIMD can hold, given the registers and the LDS that they take.
//!
//! Where [`Processor::has_wgp`], these are the figures of WGP mode.

use super::{ExtraSgprs, Processor};

/// In each compute unit, or in each WGP.
const SIMDS: u32 = 4;
/// A compute unit has this many barriers, and each group of more than one wave takes one.
const BARRIERS: u32 = 16;

impl Processor {
    /// How many SGPRs the special registers add to a function's count. They lie in a fixed order after the numbered
    /// ones, so using one costs those before it too.
    pub fn extra_sgprs(&self, extra: ExtraSgprs) -> u32 {
        if (extra.flat_scratch || self.has_architected_flat_scratch) && self.has_large_sgpr_pool {
            6
        } else if (extra.flat_scratch || extra.xnack_mask) && !self.has_wgp {
            4
        } else if extra.vcc {
            2
        } else {
            0
        }
    }

    /// The most SGPRs, extras included, for the most waves, for one fewer, and so on. Any more give one wave fewer than the last.
    fn sgpr_steps(&self) -> &'static [u32] {
        if self.has_wgp {
            // Every wave has all its SGPRs.
            &[]
        } else if self.has_large_sgpr_pool {
            &[80, 88, 100][(10 - self.max_waves) as usize..]
        } else {
            &[48, 56, 64, 72, 80]
        }
    }

    /// The waves for each SIMD that this many SGPRs, extras included, allow.
    pub fn waves_for_sgprs(&self, sgprs: u32) -> u32 {
        let sgprs = if self.sgpr_init_bug { Self::INIT_BUG_SGPRS } else { sgprs };
        self.max_waves - self.sgpr_steps().partition_point(|&step| step < sgprs) as u32
    }

    /// The numbered SGPRs that leave room for this many waves and for `extra`.
    pub fn sgprs_for_waves(&self, waves: u32, extra: ExtraSgprs) -> u32 {
        let most = u32::from(self.max_sgprs);
        match self.sgpr_steps().get(self.max_waves.saturating_sub(waves) as usize) {
            // With the bug every kernel takes the same number, so using fewer gains nothing.
            Some(step) if !self.sgpr_init_bug => most.min(step - self.extra_sgprs(extra)),
            _ => most,
        }
    }

    /// The VGPRs that count against a SIMD's total. In a unified file the AGPRs follow the VGPRs, at a multiple of 4.
    pub fn combined_vgprs(&self, vgprs: u32, agprs: u32) -> u32 {
        if self.has_unified_vgprs && agprs > 0 { vgprs.next_multiple_of(4) + agprs } else { vgprs.max(agprs) }
    }

    /// The waves for each SIMD that this many [combined VGPRs](Self::combined_vgprs) allow.
    pub fn waves_for_vgprs(&self, vgprs: u32) -> u32 {
        let allocated = vgprs.max(1).next_multiple_of(self.vgpr_granule);
        (self.total_vgprs / allocated).clamp(1, self.max_waves)
    }

    /// The combined VGPRs that leave room for this many waves.
    pub fn vgprs_for_waves(&self, waves: u32) -> u32 {
        let share = self.total_vgprs / waves.clamp(1, self.max_waves);
        let addressable = if self.has_unified_vgprs { self.max_vgprs + self.max_agprs } else { self.max_vgprs };
        (share - share % self.vgpr_granule).min(addressable.into())
    }

    /// The waves for each SIMD that groups of this many work-items allow, if each takes `lds_bytes`.
    pub fn waves_for_lds(&self, lds_bytes: u32, group_size: u32) -> u32 {
        let group_waves = group_size.max(1).div_ceil(self.wave_size.lanes);
        let allocated = lds_bytes.checked_next_multiple_of(self.lds_granule).unwrap_or(u32::MAX);

        let units = if self.has_wgp { 2 } else { 1 };
        let groups_by_lds = units * self.lds_bytes / allocated.max(1);
        let groups_by_waves = self.max_waves * SIMDS / group_waves;
        let mut groups = groups_by_lds.min(groups_by_waves);
        if group_waves > 1 {
            groups = groups.min(BARRIERS * units);
        }
        (groups * group_waves).div_ceil(SIMDS).clamp(1, self.max_waves)
    }

    /// The waves that each SIMD must hold for a group of this many work-items to run at all.
    pub fn waves_for_group(&self, group_size: u32) -> u32 {
        group_size.max(1).div_ceil(self.wave_size.lanes * SIMDS)
    }
}
