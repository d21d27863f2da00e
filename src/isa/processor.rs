//! What `isa/processors.txt` says of each processor, and the limits that follow from it.

use super::{Format, Rate, WaveSize};
use std::ops::RangeInclusive;

// Defines `PROCESSORS`.
include!(concat!(env!("OUT_DIR"), "/processors.rs"));

/// Selects encodings. Passes ask for a named feature instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generation {
    Gfx6,
    Gfx7,
    Gfx8,
    Gfx9,
}

#[derive(Debug, PartialEq, Eq)]
#[allow(dead_code)] // BRIDGE
pub struct Processor {
    /// Such as `gfx803`.
    pub name: &'static str,
    /// Such as `fiji`.
    pub aliases: &'static [&'static str],
    pub generation: Generation,
    /// The `EF_AMDGPU_MACH` part of an ELF header's flags.
    pub elf_machine: u8,

    /// The numbered SGPRs that a function may use.
    pub max_sgprs: u16,
    pub max_vgprs: u16,
    /// A wave is given VGPRs in multiples of this.
    pub vgpr_granule: u32,
    /// The wave size that code has unless its target chooses another. Passes read their target's.
    pub wave_size: &'static WaveSize,
    /// How many different SGPRs and literals one vector instruction may read.
    pub constant_bus_limit: u8,
    /// The last dword of the buffer descriptor for scratch memory, where the kernel builds that itself.
    pub scratch_descriptor_flags: u32,
    pub lds_bytes: u32,
    pub lds_granule: u32,
    pub max_vmcnt: u8,
    pub max_expcnt: u8,
    pub max_lgkmcnt: u8,
    /// The issue cost of an f64 addition, in full-rate instructions.
    pub f64_slowdown: u8,
    pub fast_fma_f32: bool,
    /// LLVM's cost model counts 64-bit operations at half rate, not quarter.
    pub half_rate_64_ops: bool,

    pub has_addr64: bool,
    pub has_flat: bool,
    /// `global_*` and `scratch_*`, and offsets on `flat_*`.
    pub has_global_insts: bool,
    pub has_dwordx3: bool,
    /// `ds_read_b96`, `ds_read_b128` and their stores.
    pub has_ds_b128: bool,
    pub has_d16: bool,
    /// The `format_d16` buffer accesses keep two components in each VGPR.
    pub has_packed_d16_format: bool,
    /// The `format_d16` buffer accesses keep each component in a VGPR of its own.
    pub has_unpacked_d16_format: bool,
    /// `v_trunc_f64`, `v_floor_f64`, `v_ceil_f64` and `v_rndne_f64`.
    pub has_f64_rounding: bool,
    pub has_mad_u64_u32: bool,
    pub has_16_bit_insts: bool,
    pub has_inv_2pi: bool,
    pub has_integer_clamp: bool,
    /// DPP too.
    pub has_sdwa: bool,
    /// SDWA takes SGPRs, inline constants and `omod`, and its compares write any SGPR pair.
    pub has_sdwa_scalar: bool,
    pub has_packed_math: bool,
    pub has_op_sel: bool,
    pub has_add_no_carry: bool,
    pub has_scalar_mul_hi: bool,
    pub has_mad_mix: bool,
    pub has_fma_mix: bool,
    /// `v_fmac_f32`, `v_xnor_b32` and the dot products.
    pub has_dot_insts: bool,
    /// `src_shared_base` and `src_private_base`.
    pub has_aperture_regs: bool,
    /// `flat_scratch` is a 64-bit address, not a size and an offset.
    pub flat_scratch_is_pointer: bool,
    /// vcc, `xnack_mask` and `flat_scratch` lie beyond the SGPR limit, in a pool of 800 for each SIMD.
    pub has_large_sgpr_pool: bool,
    /// A scalar load's offset may be a 32-bit literal.
    pub has_smem_literal: bool,
    /// A scalar load's offset counts bytes, in 20 bits.
    pub has_smem_byte_offset: bool,
    /// A scalar load takes an SGPR offset and an immediate one together.
    pub has_smem_two_offsets: bool,
    pub supports_xnack: bool,
    pub supports_sramecc: bool,
    /// Under amdhsa, global accesses need no alignment.
    pub has_unaligned_global: bool,
    /// Under amdhsa, neither do scratch and single LDS accesses.
    pub has_unaligned_lds_and_scratch: bool,
    /// `v_min` and `v_max` flush denormals as the mode says.
    pub min_max_flush: bool,
    /// `v_sin` and `v_cos` take any input, with no `v_fract` before them.
    pub has_full_trig_range: bool,

    /// m0 bounds DS and flat accesses to LDS.
    pub lds_needs_m0: bool,
    /// A DS offset is sound only on a base that is not negative.
    pub ds_offset_bug: bool,
    /// So is a scratch offset.
    pub scratch_range_checked: bool,
    /// The flag of `v_div_scale_f64` is unusable.
    pub div_scale_f64_bug: bool,
    /// `v_fract` and `v_frexp` mishandle their edge cases.
    pub fract_bug: bool,
    /// Every kernel must declare exactly [`Processor::INIT_BUG_SGPRS`] SGPRs.
    pub sgpr_init_bug: bool,
    /// A pending scalar load can corrupt vccz.
    pub vccz_bug: bool,
    /// A store reads its data late, and counts in expcnt until then.
    pub late_store_data: bool,
    /// A scalar load needs wait states after a write of its SGPRs.
    pub smem_read_hazard: bool,
    /// The data of a wide store may not be overwritten at once.
    pub store_data_hazard: bool,
    /// `s_movrel*` needs a wait state after a write of m0.
    pub movrel_hazard: bool,
    /// A vector memory access needs five wait states after a vector instruction writes one of its SGPRs.
    pub vmem_sgpr_hazard: bool,
    /// `s_sendmsg` and `s_ttracedata` need a wait state after a write of m0.
    pub sendmsg_hazard: bool,
    /// Between two `s_setreg` of one register.
    pub setreg_wait_states: u8,
}

/// The special registers that a function uses. They take SGPRs beyond the numbered ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraSgprs {
    pub vcc: bool,
    pub xnack_mask: bool,
    pub flat_scratch: bool,
}

impl Processor {
    pub const WAVE_SIZE: u32 = 64; // BRIDGE
    pub const MAX_WAVES: u32 = 10;
    /// For each lane. The hardware counts a wave's scratch memory in 13 bits of KiB.
    pub const MAX_SCRATCH_BYTES: u32 = 8191 * 1024 / Self::WAVE_SIZE; // BRIDGE
    pub const INIT_BUG_SGPRS: u32 = 96;
    const SIMDS: u32 = 4;

    pub fn all() -> &'static [Processor] {
        &PROCESSORS
    }

    pub fn named(name: &str) -> Option<&'static Processor> {
        PROCESSORS.iter().find(|processor| processor.name == name || processor.aliases.contains(&name))
    }

    pub fn from_elf_machine(machine: u8) -> Option<&'static Processor> {
        PROCESSORS.iter().find(|processor| processor.elf_machine == machine)
    }

    /// The cycles for which an instruction holds its SIMD.
    pub fn cycles(&self, rate: Rate) -> u32 {
        match rate {
            Rate::Full => 4,
            Rate::Fma if self.fast_fma_f32 => 4,
            Rate::Half => 8,
            Rate::Quarter | Rate::Fma => 16,
            Rate::Double => 4 * u32::from(self.f64_slowdown),
            Rate::DoubleMul => 8 * u32::from(self.f64_slowdown),
        }
    }

    /// The immediate byte offsets that a memory format takes. Scalar loads also need a multiple of 4; a DS pair takes
    /// up to 255 times its [`Access::offset_unit`](super::Access) instead.
    pub fn offset_range(&self, format: Format) -> RangeInclusive<i32> {
        match format {
            Format::Smem if self.has_smem_byte_offset => 0..=0xf_ffff,
            Format::Smem if self.has_smem_literal => 0..=i32::MAX,
            Format::Smem => 0..=255 * 4,
            Format::Ds => 0..=0xffff,
            Format::Mubuf | Format::Mtbuf => 0..=4095,
            Format::Flat | Format::Scratch if self.has_global_insts => 0..=4095,
            Format::Global => -4096..=4095,
            _ => 0..=0,
        }
    }

    /// How many SGPRs the special registers add to a function's count.
    pub fn extra_sgprs(&self, extra: ExtraSgprs) -> u32 {
        match extra {
            ExtraSgprs { flat_scratch: true, .. } if self.has_large_sgpr_pool => 6,
            ExtraSgprs { flat_scratch: true, .. } | ExtraSgprs { xnack_mask: true, .. } => 4,
            ExtraSgprs { vcc, .. } => 2 * u32::from(vcc),
        }
    }

    /// The most SGPRs, extras included, for 10 waves, for 9, and so on; any more give one wave fewer than the last.
    fn sgpr_steps(&self) -> &'static [u32] {
        if self.has_large_sgpr_pool { &[80, 88, 100] } else { &[48, 56, 64, 72, 80] }
    }

    /// The waves for each SIMD that this many SGPRs, extras included, allow.
    pub fn waves_for_sgprs(&self, sgprs: u32) -> u32 {
        let sgprs = if self.sgpr_init_bug { Self::INIT_BUG_SGPRS } else { sgprs };
        Self::MAX_WAVES - self.sgpr_steps().partition_point(|&step| step < sgprs) as u32
    }

    /// The numbered SGPRs that leave room for this many waves and for `extra`.
    pub fn sgprs_for_waves(&self, waves: u32, extra: ExtraSgprs) -> u32 {
        let step =
            self.sgpr_steps().get(Self::MAX_WAVES.saturating_sub(waves) as usize).filter(|_| !self.sgpr_init_bug);
        step.map_or(u32::MAX, |step| step - self.extra_sgprs(extra)).min(self.max_sgprs.into())
    }

    pub fn waves_for_vgprs(&self, vgprs: u32) -> u32 {
        (u32::from(self.max_vgprs) / vgprs.max(1).next_multiple_of(self.vgpr_granule)).clamp(1, Self::MAX_WAVES)
    }

    pub fn vgprs_for_waves(&self, waves: u32) -> u32 {
        u32::from(self.max_vgprs) / waves.clamp(1, Self::MAX_WAVES) / self.vgpr_granule * self.vgpr_granule
    }

    /// The waves for each SIMD that groups of this many work-items allow, if each takes `lds_bytes`.
    pub fn waves_for_lds(&self, lds_bytes: u32, group_size: u32) -> u32 {
        let group_waves = group_size.max(1).div_ceil(Self::WAVE_SIZE);
        let barriers = if group_waves > 1 { 16 } else { u32::MAX };
        let allocated = lds_bytes.checked_next_multiple_of(self.lds_granule).unwrap_or(u32::MAX);
        let groups = (self.lds_bytes / allocated.max(1)).min(barriers).min(Self::MAX_WAVES * Self::SIMDS / group_waves);
        (groups * group_waves).div_ceil(Self::SIMDS).clamp(1, Self::MAX_WAVES)
    }

    /// The waves that each SIMD must hold for a group of this many work-items to run at all.
    pub fn waves_for_group(&self, group_size: u32) -> u32 {
        group_size.max(1).div_ceil(Self::WAVE_SIZE * Self::SIMDS)
    }
}
