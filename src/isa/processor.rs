//! What `isa/processors.txt` says of each processor, and the limits that follow from it.

use super::{Format, Rate, WaveSize};
use std::ops::RangeInclusive;

// The build script writes the enum `Generation`, their number `GENERATIONS`, and the array `PROCESSORS`.
include!(concat!(env!("OUT_DIR"), "/processors.rs"));

/// One row of the table. Whatever differs between processors is a field here, with a name that says what it means.
#[derive(Debug, PartialEq, Eq)]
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
    /// The LDS of a compute unit, all of which one work-group may take.
    pub lds_bytes: u32,
    /// A work-group is given LDS in multiples of this many bytes.
    pub lds_granule: u32,
    /// This and the next two are the limits of each [`Counter`](super::Counter).
    pub max_vmcnt: u8,
    pub max_expcnt: u8,
    pub max_lgkmcnt: u8,
    /// How many times longer an f64 addition takes to issue than a full-rate instruction.
    pub f64_slowdown: u8,
    /// `v_fma_f32` runs at full rate.
    pub fast_fma_f32: bool,
    /// LLVM's cost model counts 64-bit operations at half rate, not quarter.
    pub half_rate_64_ops: bool,

    /// The formats are laid out as GCN's third generation has them, with scalar memory in 64 bits.
    pub has_gcn3_encoding: bool,
    /// A buffer access can take a 64-bit address in VGPRs.
    pub has_addr64: bool,
    pub has_flat: bool,
    /// `global_*` and `scratch_*`, and offsets on `flat_*`.
    pub has_global_insts: bool,
    /// Vector loads and stores of three dwords.
    pub has_dwordx3: bool,
    /// `ds_read_b96`, `ds_read_b128` and their stores.
    pub has_ds_b128: bool,
    /// Loads and stores of either half of a VGPR.
    pub has_d16: bool,
    /// The `format_d16` buffer accesses keep two components in each VGPR.
    pub has_packed_d16_format: bool,
    /// The `format_d16` buffer accesses keep each component in a VGPR of its own.
    pub has_unpacked_d16_format: bool,
    /// The hardware repeats a `ds_gws_*` request that a context switch has interrupted.
    pub replays_wave_sync: bool,
    /// `v_trunc_f64`, `v_floor_f64`, `v_ceil_f64` and `v_rndne_f64`.
    pub has_f64_rounding: bool,
    pub has_mad_u64_u32: bool,
    pub has_16_bit_insts: bool,
    /// 1/2π is an inline constant.
    pub has_inv_2pi: bool,
    /// `clamp` makes an integer result saturate.
    pub has_integer_clamp: bool,
    /// The SDWA and DPP forms.
    pub has_sdwa: bool,
    /// SDWA takes SGPRs, inline constants and `omod`, and its compares write any SGPR pair.
    pub has_sdwa_scalar: bool,
    /// The VOP3P format, which computes on two halves at once.
    pub has_packed_math: bool,
    /// A 16-bit VOP3 instruction can read and write high halves.
    pub has_op_sel: bool,
    /// Vector additions and subtractions that write no carry.
    pub has_add_no_carry: bool,
    pub has_scalar_mul_hi: bool,
    /// `v_mad_mix_f32` and its kin, which take f16 and f32 sources.
    pub has_mad_mix: bool,
    /// The same as fused instructions.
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
    /// A memory instruction can be replayed after a page fault.
    pub supports_xnack: bool,
    pub supports_sramecc: bool,
    /// Under amdhsa, global accesses need no alignment.
    pub has_unaligned_global: bool,
    /// Under amdhsa, scratch accesses and single LDS accesses need no alignment.
    pub has_unaligned_lds_and_scratch: bool,
    /// `v_min` and `v_max` flush denormals as the mode says.
    pub min_max_flush: bool,
    /// `v_sin` and `v_cos` take any input, with no `v_fract` before them.
    pub has_full_trig_range: bool,

    /// m0 bounds DS and flat accesses to LDS.
    pub lds_needs_m0: bool,
    /// A DS offset is sound only on a base that is not negative.
    pub ds_offset_bug: bool,
    /// A scratch offset is sound only on a base that is not negative, because the base alone is checked.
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
    /// The wait states that two `s_setreg` of one register need between them.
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
    /// The most waves that one SIMD can hold.
    pub const MAX_WAVES: u32 = 10;
    pub const INIT_BUG_SGPRS: u32 = 96;
    /// In each compute unit.
    const SIMDS: u32 = 4;
    /// A compute unit has this many barriers, and each group of more than one wave takes one.
    const BARRIERS: u32 = 16;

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
    /// up to 255 times its [`offset_unit`](super::MemoryAccess::offset_unit) instead.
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

    /// The bytes that each step of a scalar access's encoded offset stands for.
    pub(super) fn smem_offset_unit(&self) -> i32 {
        if self.has_smem_byte_offset { 1 } else { 4 }
    }

    /// How many SGPRs the special registers add to a function's count. They lie in a fixed order after the numbered
    /// ones, so using one costs those before it too.
    pub fn extra_sgprs(&self, extra: ExtraSgprs) -> u32 {
        if extra.flat_scratch && self.has_large_sgpr_pool {
            6
        } else if extra.flat_scratch || extra.xnack_mask {
            4
        } else if extra.vcc {
            2
        } else {
            0
        }
    }

    /// The most SGPRs, extras included, for 10 waves, for 9, and so on. Any more give one wave fewer than the last.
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
        let most = u32::from(self.max_sgprs);
        match self.sgpr_steps().get(Self::MAX_WAVES.saturating_sub(waves) as usize) {
            // With the bug every kernel takes the same number, so using fewer gains nothing.
            Some(step) if !self.sgpr_init_bug => most.min(step - self.extra_sgprs(extra)),
            _ => most,
        }
    }

    /// The waves for each SIMD that this many VGPRs allow.
    pub fn waves_for_vgprs(&self, vgprs: u32) -> u32 {
        let allocated = vgprs.max(1).next_multiple_of(self.vgpr_granule);
        (u32::from(self.max_vgprs) / allocated).clamp(1, Self::MAX_WAVES)
    }

    /// The VGPRs that leave room for this many waves.
    pub fn vgprs_for_waves(&self, waves: u32) -> u32 {
        let share = u32::from(self.max_vgprs) / waves.clamp(1, Self::MAX_WAVES);
        share - share % self.vgpr_granule
    }

    /// The waves for each SIMD that groups of this many work-items allow, if each takes `lds_bytes`.
    pub fn waves_for_lds(&self, lds_bytes: u32, group_size: u32) -> u32 {
        let group_waves = group_size.max(1).div_ceil(self.wave_size.lanes);
        let allocated = lds_bytes.checked_next_multiple_of(self.lds_granule).unwrap_or(u32::MAX);

        let groups_by_lds = self.lds_bytes / allocated.max(1);
        let groups_by_waves = Self::MAX_WAVES * Self::SIMDS / group_waves;
        let mut groups = groups_by_lds.min(groups_by_waves);
        if group_waves > 1 {
            groups = groups.min(Self::BARRIERS);
        }
        (groups * group_waves).div_ceil(Self::SIMDS).clamp(1, Self::MAX_WAVES)
    }

    /// The waves that each SIMD must hold for a group of this many work-items to run at all.
    pub fn waves_for_group(&self, group_size: u32) -> u32 {
        group_size.max(1).div_ceil(self.wave_size.lanes * Self::SIMDS)
    }
}
