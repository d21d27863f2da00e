//! What tells a driver how to start a kernel: amdhsa's descriptor, mesa3d's `amd_kernel_code_t`, and the register
//! values of `.AMDGPU.config`.
//!
//! The first two are each one list of [`Field`]s, from which both the directives and the bytes are made.

use super::{Function, Kernel};
use crate::abi::{Inputs, Resources};
use crate::isa::Processor;
use crate::target::{CodeObjectVersion, Os, Target};

pub const HSA_DESCRIPTOR_BYTES: usize = 64;
/// The byte at which amdhsa's descriptor holds the distance from itself to the code.
pub const ENTRY_OFFSET: u64 = 16;
pub const KERNEL_CODE_BYTES: usize = 256;

// The first bits of three dwords that lie at the same place in both structures.
pub(super) const RSRC1: u32 = 48 * 8;
pub(super) const RSRC2: u32 = 52 * 8;
pub(super) const PROPERTIES: u32 = 56 * 8;

// These two are only in amdhsa's.
pub(super) const RSRC3: u32 = 44 * 8;
pub(super) const PRELOAD: u32 = 58 * 8;

// The keys of `.AMDGPU.config`: the addresses of three hardware registers, and two numbers that no register has.
const COMPUTE_PGM_RSRC1: u32 = 0xb848;
const COMPUTE_PGM_RSRC2: u32 = 0xb84c;
const COMPUTE_TMPRING_SIZE: u32 = 0xb860;
const SPILLED_SGPRS: u32 = 4;
const SPILLED_VGPRS: u32 = 8;

/// The descriptor counts SGPRs in blocks of this many.
pub(super) const SGPR_GRANULE: u32 = 8;

pub struct Field {
    /// `None` if the field has no directive, because the assembler works it out from others.
    pub directive: Option<&'static str>,
    /// `None` if the field is not stored, and only helps the assembler to work out others.
    first_bit: Option<u32>,
    pub value: u32,
}

impl Field {
    fn at_bit(directive: &'static str, bit: u32, value: impl Into<u32>) -> Field {
        Field { directive: Some(directive), first_bit: Some(bit), value: value.into() }
    }

    fn at_byte(directive: &'static str, byte: u32, value: u32) -> Field {
        Field::at_bit(directive, 8 * byte, value)
    }

    fn directive_only(directive: &'static str, value: impl Into<u32>) -> Field {
        Field { directive: Some(directive), first_bit: None, value: value.into() }
    }
}

/// A field that both structures have.
struct CommonField {
    hsa_directive: Option<&'static str>,
    mesa_directive: &'static str,
    first_bit: u32,
    value: u32,
}

/// For each input that a kernel may ask for: its enable bit, and its directives for amdhsa and for mesa3d.
#[rustfmt::skip]
const INPUT_FIELDS: [(Inputs, u32, &str, &str); 10] = [
    (Inputs::SCRATCH_DESCRIPTOR, PROPERTIES, "user_sgpr_private_segment_buffer", "enable_sgpr_private_segment_buffer"),
    (Inputs::DISPATCH,       PROPERTIES + 1, "user_sgpr_dispatch_ptr",           "enable_sgpr_dispatch_ptr"),
    (Inputs::QUEUE,          PROPERTIES + 2, "user_sgpr_queue_ptr",              "enable_sgpr_queue_ptr"),
    (Inputs::KERNARG,        PROPERTIES + 3, "user_sgpr_kernarg_segment_ptr",    "enable_sgpr_kernarg_segment_ptr"),
    (Inputs::DISPATCH_ID,    PROPERTIES + 4, "user_sgpr_dispatch_id",            "enable_sgpr_dispatch_id"),
    (Inputs::FLAT_SCRATCH,   PROPERTIES + 5, "user_sgpr_flat_scratch_init",      "enable_sgpr_flat_scratch_init"),
    (Inputs::WAVE_OFFSET,    RSRC2,          "system_sgpr_private_segment_wavefront_offset",
                                                                    "enable_sgpr_private_segment_wave_byte_offset"),
    (Inputs::GROUP_X,        RSRC2 + 7,      "system_sgpr_workgroup_id_x",       "enable_sgpr_workgroup_id_x"),
    (Inputs::GROUP_Y,        RSRC2 + 8,      "system_sgpr_workgroup_id_y",       "enable_sgpr_workgroup_id_y"),
    (Inputs::GROUP_Z,        RSRC2 + 9,      "system_sgpr_workgroup_id_z",       "enable_sgpr_workgroup_id_z"),
];

/// A view of a kernel from which each of the three descriptions can be made.
#[derive(Clone, Copy)]
pub struct Descriptor<'a> {
    pub kernel: &'a Kernel<'a>,
    pub resources: &'a Resources,
    target: &'a Target,
}

impl<'a> Descriptor<'a> {
    /// `None` if the function is not a kernel.
    pub fn of(function: &'a Function, target: &'a Target) -> Option<Descriptor<'a>> {
        Some(Descriptor { kernel: function.kernel.as_ref()?, resources: &function.resources, target })
    }

    /// The SGPRs that the hardware sets aside for each wave.
    pub fn declared_sgprs(self) -> u32 {
        let processor = self.target.processor;
        if processor.sgpr_init_bug { Processor::INIT_BUG_SGPRS } else { self.resources.total_sgprs(processor) }
    }

    /// The blocks of SGPRs that a wave takes, less one.
    pub fn sgpr_blocks(self) -> u32 {
        // Every wave of a WGP has all its SGPRs, and the field is reserved.
        if self.target.processor.has_wgp {
            return 0;
        }
        let mut sgprs = self.declared_sgprs();
        if self.target.os == Os::AmdHsa && !self.target.processor.has_flat {
            // LLVM's assembler counts vcc and flat_scratch here, and has no directive to say that the latter is absent.
            sgprs = u32::from(self.resources.registers.sgprs) + 4;
        }
        sgprs.max(1).div_ceil(SGPR_GRANULE) - 1
    }

    /// The blocks of VGPRs that a wave takes, less one.
    pub fn vgpr_blocks(self) -> u32 {
        let processor = self.target.processor;
        self.resources.total_vgprs(processor).max(1).div_ceil(processor.descriptor_vgpr_granule) - 1
    }

    /// The waves that each SIMD can hold, at the largest group size that the kernel allows.
    pub fn occupancy(self) -> u32 {
        let processor = self.target.processor;
        let by_sgprs = processor.waves_for_sgprs(self.declared_sgprs());
        let by_vgprs = processor.waves_for_vgprs(self.resources.total_vgprs(processor));
        let by_lds = processor.waves_for_lds(self.kernel.lds_bytes, self.kernel.max_group_size);
        by_sgprs.min(by_vgprs).min(by_lds)
    }

    fn common_fields(self) -> Vec<CommonField> {
        let Kernel { startup, float_mode, .. } = *self.kernel;
        let processor = self.target.processor;
        let both = |hsa, mesa_directive, first_bit, value| CommonField {
            hsa_directive: Some(hsa),
            mesa_directive,
            first_bit,
            value,
        };
        let mesa_only =
            |mesa_directive, first_bit, value| CommonField { hsa_directive: None, mesa_directive, first_bit, value };

        let mut fields = vec![
            mesa_only("granulated_workitem_vgpr_count", RSRC1, self.vgpr_blocks()),
            mesa_only("granulated_wavefront_sgpr_count", RSRC1 + 6, self.sgpr_blocks()),
            both("user_sgpr_count", "user_sgpr_count", RSRC2 + 1, startup.user_sgprs()),
        ];
        for (input, bit, hsa, mesa) in INPUT_FIELDS {
            let is_enabled = startup.enabled().contains(input).into();
            fields.push(match input {
                _ if !processor.has_architected_flat_scratch => both(hsa, mesa, bit, is_enabled),
                Inputs::SCRATCH_DESCRIPTOR | Inputs::FLAT_SCRATCH => mesa_only(mesa, bit, is_enabled),
                Inputs::WAVE_OFFSET => both("enable_private_segment", mesa, bit, is_enabled),
                _ => both(hsa, mesa, bit, is_enabled),
            });
        }
        fields.push(both("system_vgpr_workitem_id", "enable_vgpr_workitem_id", RSRC2 + 11, startup.dimensions() - 1));
        fields.push(mesa_only("float_mode", RSRC1 + 12, float_mode.bits()));
        if processor.has_ieee_and_clamp_modes {
            fields.push(both("dx10_clamp", "enable_dx10_clamp", RSRC1 + 21, float_mode.dx10_clamp.into()));
            fields.push(both("ieee_mode", "enable_ieee_mode", RSRC1 + 23, float_mode.ieee.into()));
        }
        if processor.has_wgp {
            let is_wave32 = self.target.wave_size.lanes == 32;
            fields.extend([
                both("wavefront_size32", "enable_wavefront_size32", PROPERTIES + 10, is_wave32.into()),
                both("workgroup_processor_mode", "enable_wgp_mode", RSRC1 + 29, (!self.target.cu_mode).into()),
                both("memory_ordered", "enable_mem_ordered", RSRC1 + 30, 1),
                both("forward_progress", "enable_fwd_progress", RSRC1 + 31, 1),
            ]);
        }
        fields
    }

    /// The fields of amdhsa's descriptor. Each directive follows `.amdhsa_`.
    pub fn hsa_fields(self) -> Vec<Field> {
        let Descriptor { kernel, resources, target } = self;
        let registers = resources.registers;

        let mut fields = vec![
            Field::at_byte("group_segment_fixed_size", 0, kernel.lds_bytes),
            Field::at_byte("private_segment_fixed_size", 4, resources.scratch_bytes),
            Field::at_byte("kernarg_size", 8, kernel.kernarg_bytes as u32),
        ];
        fields.extend(self.common_fields().into_iter().map(|common| Field {
            directive: common.hsa_directive,
            first_bit: Some(common.first_bit),
            value: common.value,
        }));
        if target.code_object_version >= CodeObjectVersion::V5 {
            fields.push(Field::at_bit("uses_dynamic_stack", PROPERTIES + 11, resources.dynamic_stack));
        }

        if kernel.startup.preloaded_dwords > 0 {
            fields.push(Field::at_bit("user_sgpr_kernarg_preload_length", PRELOAD, kernel.startup.preloaded_dwords));
        }
        if target.processor.has_unified_vgprs {
            // The AGPRs start here in the file, and the field counts fours, less one.
            let first_agpr = u32::from(registers.vgprs).max(1).next_multiple_of(4);
            fields.push(Field::directive_only("accum_offset", first_agpr));
            fields.push(Field { directive: None, first_bit: Some(RSRC3), value: first_agpr / 4 - 1 });
        }

        fields.push(Field::directive_only("next_free_vgpr", resources.total_vgprs(target.processor)));
        fields.push(Field::directive_only("next_free_sgpr", registers.sgprs));
        fields.push(Field::directive_only("reserve_vcc", registers.extra.vcc));
        if target.processor.has_flat && !target.processor.has_architected_flat_scratch {
            fields.push(Field::directive_only("reserve_flat_scratch", registers.extra.flat_scratch));
        }
        fields.push(Field::directive_only("float_denorm_mode_32", kernel.float_mode.f32 as u32));
        fields.push(Field::directive_only("float_denorm_mode_16_64", kernel.float_mode.f64_f16 as u32));
        fields
    }

    /// amdhsa's descriptor, with zeros at [`ENTRY_OFFSET`].
    pub fn hsa_bytes(self) -> [u8; HSA_DESCRIPTOR_BYTES] {
        pack(&self.hsa_fields())
    }

    /// The fields of mesa3d's `amd_kernel_code_t`. Its alignments and its wave size are logarithms.
    pub fn kernel_code_fields(self) -> Vec<Field> {
        let Descriptor { kernel, resources, target } = self;
        let [major, minor, stepping] = target.processor.version();

        let mut fields = vec![
            Field::at_byte("amd_code_version_major", 0, 1),
            Field::at_byte("amd_code_version_minor", 4, 2),
            Field::at_byte("amd_machine_kind", 8, 1),
            Field::at_byte("amd_machine_version_major", 10, major),
            Field::at_byte("amd_machine_version_minor", 12, minor),
            Field::at_byte("amd_machine_version_stepping", 14, stepping),
            Field::at_byte("kernel_code_entry_byte_offset", 16, KERNEL_CODE_BYTES as u32),
        ];
        fields.extend(
            self.common_fields()
                .into_iter()
                .map(|common| Field::at_bit(common.mesa_directive, common.first_bit, common.value)),
        );
        fields.extend([
            Field::at_bit("granulated_lds_size", RSRC2 + 15, kernel.lds_bytes.div_ceil(target.processor.lds_granule)),
            Field::at_bit("private_element_size", PROPERTIES + 17, 1u32),
            Field::at_bit("is_ptr64", PROPERTIES + 19, true),
            Field::at_bit("is_dynamic_callstack", PROPERTIES + 20, resources.dynamic_stack),
            Field::at_bit("is_xnack_enabled", PROPERTIES + 22, target.may_replay()),
            Field::at_byte("workitem_private_segment_byte_size", 60, resources.scratch_bytes),
            Field::at_byte("workgroup_group_segment_byte_size", 64, kernel.lds_bytes),
            Field::at_byte("kernarg_segment_byte_size", 72, kernel.kernarg_bytes as u32),
            Field::at_byte("wavefront_sgpr_count", 84, self.declared_sgprs()),
            Field::at_byte("workitem_vgpr_count", 86, resources.registers.vgprs.into()),
            Field::at_byte("kernarg_segment_alignment", 100, kernel.kernarg_alignment.ilog2().max(4)),
            Field::at_byte("group_segment_alignment", 101, 4),
            Field::at_byte("private_segment_alignment", 102, 4),
            Field::at_byte("wavefront_size", 103, target.wave_size.log2_lanes()),
            // This is `call_convention`, with the assembler's default: none.
            Field { directive: None, first_bit: Some(104 * 8), value: u32::MAX },
        ]);
        fields
    }

    pub fn kernel_code_bytes(self) -> [u8; KERNEL_CODE_BYTES] {
        pack(&self.kernel_code_fields())
    }

    /// The kernel's part of `.AMDGPU.config`: keys and values by turns.
    pub fn config(self) -> impl Iterator<Item = u32> {
        let kernel_code = self.kernel_code_bytes();
        let dword_at = |bit: u32| u32::from_le_bytes(kernel_code.as_chunks().0[bit as usize / 32]);
        let wave_bytes = self.resources.scratch_bytes * self.target.wave_size.lanes;
        let entries = [
            [COMPUTE_PGM_RSRC1, dword_at(RSRC1)],
            [COMPUTE_PGM_RSRC2, dword_at(RSRC2)],
            [COMPUTE_TMPRING_SIZE, wave_bytes.div_ceil(self.target.processor.scratch_granule) << 12],
            [SPILLED_SGPRS, self.resources.sgpr_spills],
            [SPILLED_VGPRS, self.resources.vgpr_spills],
        ];
        entries.into_iter().flatten()
    }
}

fn pack<const BYTES: usize>(fields: &[Field]) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    for field in fields {
        let Some(bit) = field.first_bit else { continue };
        let shifted = u64::from(field.value) << (bit % 8);
        for (byte, part) in bytes[bit as usize / 8..].iter_mut().zip(shifted.to_le_bytes()) {
            *byte |= part;
        }
    }
    bytes
}
