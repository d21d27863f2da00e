//! What `isa/processors.txt` says of each processor, and the limits that follow from it.

use super::{Flags, Format, Opcode, Rate, WaveSize};
use std::ops::RangeInclusive;

// The build script writes the enum `Generation`, their number `GENERATIONS`, and the arrays `PROCESSORS` and
// `WAVE64_TWINS`.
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
    /// It stands for a whole family, as `gfx11-generic` does.
    pub is_generic: bool,
    pub layouts: Layouts,

    /// The numbered SGPRs that a function may use.
    pub max_sgprs: u16,
    pub max_vgprs: u16,
    /// A wave is given VGPRs in multiples of this.
    pub vgpr_granule: u32,
    /// A kernel descriptor counts VGPRs in multiples of this.
    pub descriptor_vgpr_granule: u32,
    /// The VGPRs that the waves of one SIMD share, at this wave size.
    pub total_vgprs: u32,
    pub max_agprs: u16,
    /// The most waves that one SIMD can hold.
    pub max_waves: u32,
    /// The cycles for which a full-rate instruction holds its SIMD.
    pub issue_cycles: u32,
    /// A wave is given scratch memory in multiples of this many bytes.
    pub scratch_granule: u32,
    /// The width of the field that counts those multiples.
    pub scratch_size_bits: u32,
    /// The width of a global access's signed offset.
    pub flat_offset_bits: u32,
    /// A processor with two wave sizes has a row for each: see [`Processor::with_wave_size`].
    pub wave_size: &'static WaveSize,
    /// How many different SGPRs and literals one vector instruction may read.
    pub constant_bus_limit: u8,
    /// The last dword of the buffer descriptor for scratch memory, where the kernel builds that itself.
    pub scratch_descriptor_flags: u32,
    /// The LDS of a compute unit, all of which one work-group may take.
    pub lds_bytes: u32,
    /// A work-group is given LDS in multiples of this many bytes.
    pub lds_granule: u32,
    /// This and the next four are the limits of each [`Counter`](super::Counter), or 0 for one that is absent.
    pub max_vmcnt: u8,
    pub max_expcnt: u8,
    pub max_lgkmcnt: u8,
    pub max_storecnt: u8,
    pub max_kmcnt: u8,
    /// How many times longer an f64 addition takes to issue than a full-rate instruction.
    pub f64_slowdown: u8,
    /// 32-bit multiplications, and 64-bit shifts and compares, run at full rate.
    pub full_rate_wide_integers: bool,
    /// `v_fma_f32` runs at full rate.
    pub fast_fma_f32: bool,
    /// LLVM's cost model counts 64-bit operations at half rate, not quarter.
    pub half_rate_64_ops: bool,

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
    pub has_fmac_and_xnor: bool,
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
    /// `v_mad_f32`, `v_mac_f32` and their kin.
    pub has_mad_f32: bool,
    pub has_gds: bool,
    pub has_dpp: bool,
    /// The DPP controls `wave_*` and `row_bcast`.
    pub has_dpp_across_rows: bool,
    /// The DPP control in which a row reads one of its lanes: `row_share`, which CDNA spells `row_newbcast`.
    pub has_dpp_row_share: bool,
    /// 64-bit instructions take that one control.
    pub has_dpp64: bool,
    /// The DPP8 form, the control `row_xmask`, and `fi`.
    pub has_dpp8: bool,
    /// Compares and 64-bit encodings take DPP too.
    pub has_vop3_dpp: bool,
    /// In those encodings, the second source may be scalar.
    pub has_dpp_scalar_src1: bool,
    /// VOP3 and VOP3P instructions take a literal.
    pub has_vop3_literal: bool,
    /// The operand `null`.
    pub has_null: bool,
    /// `tba` and `tma` take the place of four of the trap handler's 16 registers.
    pub has_trap_address_registers: bool,
    /// Every 16-bit result leaves the other half of its register as it was.
    pub keeps_high_halves: bool,
    /// In a short form, the top bit of a 16-bit operand's VGPR picks the half, so only v0 to v127 are in reach.
    pub has_true16: bool,
    /// Assembly writes `v0.l` and `v0.h`. Without this, it cannot name a high half outside `op_sel`.
    pub has_true16_syntax: bool,
    /// The VOPD format, for waves of 32 lanes.
    pub has_dual_issue: bool,
    pub has_scalar_float: bool,
    pub has_packed_f32: bool,
    /// `v_cvt_pk_bf16_f32`.
    pub has_bf16_conversion: bool,
    /// Conversions and matrix products of the two 8-bit float types.
    pub has_fp8: bool,
    /// Those types have a bias that is one higher, no infinities, and their only NaN in place of -0.
    pub fp8_is_fnuz: bool,
    /// One number stands for a buffer's data format and its number format.
    pub has_unified_buffer_formats: bool,
    /// Those numbers leave out most of the formats with components of 10 and 11 bits.
    pub has_few_packed_formats: bool,
    /// A buffer descriptor's `OOB_SELECT` picks its range check, which otherwise follows from its stride.
    pub has_range_check_modes: bool,
    /// `ds_permute_b32` and `ds_bpermute_b32` stay within each half of a wave of 64 lanes.
    pub permutes_within_halves: bool,
    /// A flat access leaves each of its two counters in order.
    pub flat_counts_in_order: bool,
    /// A wave signals a barrier with one instruction, and waits for it with another.
    pub has_split_barriers: bool,
    /// The most wait states that one `s_nop` gives.
    pub max_nop_wait_states: u8,
    /// Where sramecc may be on, a load into one half of a VGPR makes the other zero.
    pub ecc_clears_other_half: bool,
    /// The VGPR and the SGPR of a `scratch_*` access are each unsigned, so a negative one does not wrap into range.
    pub has_unsigned_scratch_bases: bool,
    /// A `scratch_*` access goes wrong if adding its VGPR to its SGPR and offset carries out of the low two bits.
    pub scratch_carry_bug: bool,
    /// A `scratch_*` access with a VGPR goes wrong if its offset is negative and no multiple of 4.
    pub odd_scratch_offset_bug: bool,
    /// A flat access that reaches global memory ignores its offset.
    pub flat_offset_bug: bool,
    /// The MFMAs that read f32 at reduced precision.
    pub has_xf32: bool,
    /// The MFMAs with [`Flags::HALF_RATE_MFMA`] take twice their passes.
    pub half_rate_mfma: bool,
    /// VGPRs and AGPRs are parts of one file. An MFMA can then accumulate in either, and memory can reach AGPRs.
    pub has_unified_vgprs: bool,
    /// A tuple of VGPRs or AGPRs starts at an even one.
    pub needs_aligned_vgprs: bool,
    /// A `scratch_*` access may have only its immediate offset.
    pub has_scratch_without_address: bool,
    /// A `scratch_*` access may add a VGPR and an SGPR.
    pub has_scratch_with_both_addresses: bool,
    /// The hardware sets up the base of scratch memory, which only `scratch_*` and `flat_*` reach.
    pub has_architected_flat_scratch: bool,
    /// The work-group ids arrive in ttmp9 and ttmp7.
    pub has_architected_sgprs: bool,
    /// The work-item ids arrive in v0, in 10 bits each.
    pub has_packed_work_item_ids: bool,
    /// Kernel arguments can arrive in SGPRs.
    pub has_kernarg_preload: bool,
    /// Two compute units form a work-group processor (WGP), over which a group's waves may spread.
    pub has_wgp: bool,
    /// Each counter has a wait instruction of its own.
    pub has_split_waits: bool,
    /// The counter of shader cycles has 64 bits, in two hardware registers.
    pub has_wide_cycle_counter: bool,
    /// A buffer access's scalar offset may be any inline constant, and not only 0.
    pub has_inline_buffer_offset: bool,
    /// The mode register has the bits IEEE and DX10_CLAMP. Without them, code behaves as if both were set.
    pub has_ieee_and_clamp_modes: bool,
    /// `v_fma_f32` is the usual multiply-add, so its short form `v_fmac_f32` is worth a tie of two registers.
    pub prefers_fmac: bool,
    /// How far past the last instruction the hardware may fetch, in bytes.
    pub prefetch_bytes: u32,
    /// The size of a line of the instruction cache.
    pub code_line_bytes: u32,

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
    /// A wave of 32 lanes must start with at least 16 SGPRs set.
    pub user_sgpr_init_bug: bool,
    /// `s_trap 2` may do nothing.
    pub ignored_trap_bug: bool,
    /// Outside CU mode, a flat access of several dwords to LDS must be aligned to its size.
    pub misaligned_lds_bug: bool,
    /// The result of `v_mad_u64_u32` may not overlap a source.
    pub mad64_forwarding_bug: bool,
    /// `s_getpc_b64` does not extend the sign of its 48 bits.
    pub getpc_zero_extends: bool,
    /// A pending scalar load can corrupt vccz.
    pub vccz_bug: bool,
    /// A store reads its data late, and counts in expcnt until then.
    pub late_store_data: bool,
    /// A scalar load needs wait states after a write of its SGPRs.
    pub smem_read_hazard: bool,
    /// The wait states that must pass before the data of a wide store is overwritten.
    pub store_data_wait_states: u8,
    /// `s_movrel*` needs a wait state after a write of m0.
    pub movrel_hazard: bool,
    /// A vector memory access needs five wait states after a vector instruction writes one of its SGPRs.
    pub vmem_sgpr_hazard: bool,
    /// `s_sendmsg` and `s_ttracedata` need a wait state after a write of m0.
    pub sendmsg_hazard: bool,
    /// The wait states that two `s_setreg` of one register need between them.
    pub setreg_wait_states: u8,

    /// A wave may reach `s_barrier` with unfinished accesses: the hardware backs out of the barrier if one faults.
    pub has_back_off_barrier: bool,
    /// An `atomicrmw` on floats takes the instruction for it, where there is one.
    pub uses_float_atomics: bool,
    /// An atomic f32 addition outside LDS flushes denormals, whatever the mode.
    pub float_atomics_flush: bool,
    /// Every atomic operation works on fine-grained memory, unless that is remote and the scope is the system.
    pub has_fine_grained_atomics: bool,
    /// Vector loads leave their counter in order, but may write their registers in any.
    pub loads_write_in_any_order: bool,
    /// The most instructions that one `s_clause` may cover, or 0 if there is no such instruction.
    pub max_clause_length: u8,
    /// `s_waitcnt_depctr` has the counter `hold_cnt`.
    pub has_hold_counter: bool,
    /// Stores gain from `s_clause` too.
    pub has_store_clauses: bool,
    /// A message hands a wave's VGPRs back while its last stores drain.
    pub can_release_vgprs: bool,
    /// The f32 MFMAs run beside the unit that does the narrower types, and not on it.
    pub has_separate_f32_mfma: bool,

    /// vccz follows only an ALU instruction's write of all of vcc.
    pub vccz_goes_stale: bool,
    /// Some dependences have no interlock, and need a distance in wait states.
    pub needs_wait_states: bool,
    /// The VALU forwards no transcendental result, part of a register or SGPR to its next instruction.
    pub valu_forwarding_hazards: bool,
    /// Most MFMAs give their results a wait state later, and the large f64 one eight later.
    pub late_mfma_results: bool,
    /// An f64 MFMA between a write of a VGPR and a memory access that reads it defeats their interlock.
    pub f64_mfma_hides_writes: bool,
    /// A 64-bit shift goes wrong if its amount is in the last VGPR that the wave was given.
    pub wide_shift_bug: bool,
    /// One unit can overwrite a scalar register that another has yet to read.
    pub scalar_overwrite_hazards: bool,
    /// An LDS access and a vector memory access with a branch between them can pass each other.
    pub lds_branch_hazard: bool,
    /// A scalar load can pass a scalar store to its address.
    pub scalar_store_hazard: bool,
    /// A `v_permlane*` that follows a `v_cmpx_*` sees the old exec.
    pub permlane_hazard: bool,
    /// `s_denorm_mode` can change the mode of a float atomic that was issued just before.
    pub denorm_mode_hazard: bool,
    /// A branch by 0x3f dwords goes wrong.
    pub branch_offset_bug: bool,
    /// A WMMA does not wait for factors that the one before it computes.
    pub wmma_hazard: bool,
    /// The VALU does not wait for a recent transcendental result.
    pub transcendental_use_hazard: bool,
    /// In a wave of 64 lanes, forwarding can miss a change of exec or of a lane mask.
    pub wave64_forwarding_hazards: bool,
    /// Once the VALU has read an SGPR, the ALUs may see an old value for a while after each write of it.
    pub sgpr_read_hazard: bool,
    /// A store at system scope must wait for all earlier accesses outside LDS.
    pub system_store_hazard: bool,
}

/// The bit layouts of the instruction formats, named for the first generation that has them. They also decide which
/// cache modifiers there are: see [`Modifiers`](super::Modifiers).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layouts {
    Gcn1,
    Gcn3,
    Cdna2,
    Cdna3,
    Rdna1,
    Rdna3,
    Rdna4,
}

impl Layouts {
    pub(super) const fn is_rdna(self) -> bool {
        matches!(self, Self::Rdna1 | Self::Rdna3 | Self::Rdna4)
    }
}

/// The special registers that a function uses. They take SGPRs beyond the numbered ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraSgprs {
    pub vcc: bool,
    pub xnack_mask: bool,
    pub flat_scratch: bool,
}

impl Processor {
    pub const INIT_BUG_SGPRS: u32 = 96;

    /// Each processor, at its default wave size.
    pub fn all() -> &'static [Processor] {
        &PROCESSORS
    }

    /// The same processor for waves of this size, if it has them.
    pub fn with_wave_size(&self, wave_size: &WaveSize) -> Option<&'static Processor> {
        let mut all = PROCESSORS.iter().chain(&WAVE64_TWINS);
        all.find(|other| other.elf_machine == self.elf_machine && other.wave_size.lanes == wave_size.lanes)
    }

    pub fn named(name: &str) -> Option<&'static Processor> {
        PROCESSORS.iter().find(|processor| processor.name == name || processor.aliases.contains(&name))
    }

    pub fn from_elf_machine(machine: u8) -> Option<&'static Processor> {
        PROCESSORS.iter().find(|processor| processor.elf_machine == machine)
    }

    /// The major and minor version and the stepping: 9, 0 and 12 for `gfx90c`, and 10, 3 and 0 for `gfx10-3-generic`.
    pub fn version(&self) -> [u32; 3] {
        let number = |digits: &str, radix| u32::from_str_radix(digits, radix).expect("a name holds a version");
        let digits = self.name.trim_start_matches("gfx");
        if let Some(family) = digits.strip_suffix("-generic") {
            let (major, minor) = family.split_once('-').unwrap_or((family, "0"));
            return [number(major, 10), number(minor, 10), 0];
        }
        let (major, rest) = digits.split_at(digits.len() - 2);
        [number(major, 10), number(&rest[..1], 16), number(&rest[1..], 16)]
    }

    /// The cycles for which an instruction holds its SIMD.
    pub fn cycles(&self, rate: Rate) -> u32 {
        let slowdown = match rate {
            Rate::Full => 1,
            Rate::Fma if self.fast_fma_f32 => 1,
            Rate::Wide | Rate::IntMul if self.full_rate_wide_integers => 1,
            Rate::Half | Rate::Wide => 2,
            Rate::Quarter | Rate::Fma | Rate::IntMul => 4,
            Rate::DoubleConvert if !self.has_wgp => self.f64_slowdown.min(4).into(),
            Rate::Double | Rate::DoubleConvert => self.f64_slowdown.into(),
            // RDNA's few f64 units multiply as fast as they add, and so do CDNA 2's full-rate ones.
            Rate::DoubleMul if self.has_wgp || self.has_unified_vgprs => self.f64_slowdown.into(),
            Rate::DoubleMul => 2 * u32::from(self.f64_slowdown),
        };
        slowdown * self.issue_cycles
    }

    /// The passes, of four cycles each, that an MFMA takes. 0 for any other instruction.
    pub fn mfma_passes(&self, opcode: Opcode) -> u32 {
        let info = opcode.info();
        let slowdown = if self.half_rate_mfma && info.has(Flags::HALF_RATE_MFMA) { 2 } else { 1 };
        slowdown * u32::from(info.passes)
    }

    /// `ds_permute` and `ds_bpermute` stay within runs of this many lanes.
    pub fn permute_reach(&self) -> u32 {
        if self.permutes_within_halves { 32 } else { self.wave_size.lanes }
    }

    /// The most scratch memory that one lane can have.
    pub fn max_scratch_bytes(&self) -> u32 {
        ((1 << self.scratch_size_bits) - 1) * self.scratch_granule / self.wave_size.lanes
    }

    /// The immediate byte offsets that a memory format takes. Scalar loads also need a multiple of 4; a DS pair takes
    /// up to 255 times its [`offset_unit`](super::MemoryAccess::offset_unit) instead.
    pub fn offset_range(&self, format: Format) -> RangeInclusive<i32> {
        let most = (1 << self.flat_offset_bits.saturating_sub(1)) - 1;
        let has_24_bits = self.layouts == Layouts::Rdna4;
        match format {
            Format::Smem | Format::Mubuf | Format::Mtbuf if has_24_bits => 0..=most,
            Format::Smem if self.has_smem_byte_offset => 0..=0xf_ffff,
            Format::Smem if self.has_smem_literal => 0..=i32::MAX,
            Format::Smem => 0..=255 * 4,
            Format::Ds => 0..=0xffff,
            Format::Mubuf | Format::Mtbuf => 0..=4095,
            Format::Global | Format::Scratch => !most..=most,
            Format::Flat if has_24_bits => !most..=most,
            Format::Flat => 0..=most,
            _ => 0..=0,
        }
    }

    /// The bytes that each step of a scalar access's encoded offset stands for.
    pub(super) fn smem_offset_unit(&self) -> i32 {
        if self.has_smem_byte_offset { 1 } else { 4 }
    }
}
