//! What tells a driver how to start a kernel: amdhsa's descriptor, mesa3d's `amd_kernel_code_t`, and the register
//! values of `.AMDGPU.config`. Each is a list of fields, from which both its directives and its bytes are made.

use super::{Kernel, Resources};
use crate::abi::Inputs;
use crate::isa::{Generation, Processor};
use crate::target::{CodeObjectVersion, Os, Target};

/// A field's name in assembly, or "" if the assembler works it out; its first bit, if it is stored; and its value.
pub struct Field(pub &'static str, Option<u32>, pub u32);

pub const DESCRIPTOR_BYTES: usize = 64;
/// Where the descriptor holds the distance from itself to the code.
pub const ENTRY_OFFSET: u64 = 16;
pub const KERNEL_CODE_BYTES: usize = 256;

/// The first bits of three words that both structures have.
const RSRC1: u32 = 48 * 8;
const RSRC2: u32 = 52 * 8;
const PROPERTIES: u32 = 56 * 8;

pub fn pack<const BYTES: usize>(fields: &[Field]) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    for (bit, value) in fields.iter().filter_map(|field| Some((field.1?, field.2))) {
        let shifted = (u64::from(value) << (bit % 8)).to_le_bytes();
        bytes[bit as usize / 8..].iter_mut().zip(shifted).for_each(|(byte, part)| *byte |= part);
    }
    bytes
}

#[derive(Clone, Copy)]
pub struct Descriptor<'a> {
    pub kernel: &'a Kernel,
    pub resources: &'a Resources,
    pub target: &'a Target,
}

impl Descriptor<'_> {
    /// The SGPRs that the hardware sets aside for each wave.
    pub fn declared_sgprs(self) -> u32 {
        let processor = self.target.processor;
        if processor.sgpr_init_bug { Processor::INIT_BUG_SGPRS } else { self.resources.total_sgprs(processor) }
    }

    pub fn sgpr_blocks(self) -> u32 {
        let mut sgprs = self.declared_sgprs();
        if self.target.os == Os::AmdHsa && !self.target.processor.has_flat {
            // The assembler cannot be told that there is no flat_scratch.
            sgprs = u32::from(self.resources.registers.sgprs) + 4;
        }
        sgprs.max(1).div_ceil(8) - 1
    }

    pub fn vgpr_blocks(self) -> u32 {
        u32::from(self.resources.registers.vgprs).max(1).div_ceil(4) - 1
    }

    /// The fields that both structures have, under the names of the first or of the second.
    #[rustfmt::skip]
    fn common(self, names: fn((&'static str, &'static str)) -> &'static str) -> Vec<Field> {
        let (startup, mode) = (self.kernel.startup, self.kernel.float_mode);
        let has = |input| u32::from(startup.inputs.contains(input));
        [
            (("", "granulated_workitem_vgpr_count"), RSRC1, self.vgpr_blocks()),
            (("", "granulated_wavefront_sgpr_count"), RSRC1 + 6, self.sgpr_blocks()),
            (("user_sgpr_count", "user_sgpr_count"), RSRC2 + 1, startup.user_sgprs()),
            (("user_sgpr_private_segment_buffer", "enable_sgpr_private_segment_buffer"),
                PROPERTIES, has(Inputs::SCRATCH_DESCRIPTOR)),
            (("user_sgpr_dispatch_ptr", "enable_sgpr_dispatch_ptr"), PROPERTIES + 1, has(Inputs::DISPATCH)),
            (("user_sgpr_queue_ptr", "enable_sgpr_queue_ptr"), PROPERTIES + 2, has(Inputs::QUEUE)),
            (("user_sgpr_kernarg_segment_ptr", "enable_sgpr_kernarg_segment_ptr"),
                PROPERTIES + 3, has(Inputs::KERNARG)),
            (("user_sgpr_dispatch_id", "enable_sgpr_dispatch_id"), PROPERTIES + 4, has(Inputs::DISPATCH_ID)),
            (("user_sgpr_flat_scratch_init", "enable_sgpr_flat_scratch_init"),
                PROPERTIES + 5, has(Inputs::FLAT_SCRATCH)),
            (("system_sgpr_private_segment_wavefront_offset", "enable_sgpr_private_segment_wave_byte_offset"),
                RSRC2, has(Inputs::WAVE_OFFSET)),
            (("system_sgpr_workgroup_id_x", "enable_sgpr_workgroup_id_x"), RSRC2 + 7, has(Inputs::GROUP_X)),
            (("system_sgpr_workgroup_id_y", "enable_sgpr_workgroup_id_y"), RSRC2 + 8, has(Inputs::GROUP_Y)),
            (("system_sgpr_workgroup_id_z", "enable_sgpr_workgroup_id_z"), RSRC2 + 9, has(Inputs::GROUP_Z)),
            (("system_vgpr_workitem_id", "enable_vgpr_workitem_id"), RSRC2 + 11, startup.vgprs() - 1),
            (("", "float_mode"), RSRC1 + 12, mode.bits()),
            (("dx10_clamp", "enable_dx10_clamp"), RSRC1 + 21, mode.dx10_clamp.into()),
            (("ieee_mode", "enable_ieee_mode"), RSRC1 + 23, mode.ieee.into()),
        ]
        .into_iter().map(|(both, bit, value)| Field(names(both), Some(bit), value)).collect()
    }

    /// The names follow `.amdhsa_`.
    pub fn hsa(self) -> Vec<Field> {
        let (registers, mode) = (self.resources.registers, self.kernel.float_mode);
        let mut fields = vec![
            Field("group_segment_fixed_size", Some(0), self.kernel.lds_bytes),
            Field("private_segment_fixed_size", Some(4 * 8), self.resources.scratch_bytes),
            Field("kernarg_size", Some(8 * 8), self.kernel.args.size as u32),
        ];
        fields.extend(self.common(|names| names.0));
        if self.target.code_object_version >= CodeObjectVersion::V5 {
            fields.push(Field("uses_dynamic_stack", Some(PROPERTIES + 11), self.resources.dynamic_stack.into()));
        }
        fields.extend([
            Field("next_free_vgpr", None, registers.vgprs.into()),
            Field("next_free_sgpr", None, registers.sgprs.into()),
            Field("reserve_vcc", None, registers.extra.vcc.into()),
        ]);
        if self.target.processor.has_flat {
            fields.push(Field("reserve_flat_scratch", None, registers.extra.flat_scratch.into()));
        }
        fields.push(Field("float_denorm_mode_32", None, mode.f32 as u32));
        fields.push(Field("float_denorm_mode_16_64", None, mode.f64_f16 as u32));
        fields
    }

    pub fn kernel_code(self) -> Vec<Field> {
        let processor = self.target.processor;
        let major = processor.generation as u32 - Generation::Gfx6 as u32 + 6;
        let mut digits = processor.name.chars().rev().map(|digit| digit.to_digit(16).unwrap_or_default());
        let (stepping, minor) = (digits.next().unwrap_or_default(), digits.next().unwrap_or_default());
        let lds_blocks = self.kernel.lds_bytes.div_ceil(processor.lds_granule);
        let at = |name, byte: u32, value| Field(name, Some(byte * 8), value);
        let mut fields = vec![
            at("amd_code_version_major", 0, 1),
            at("amd_code_version_minor", 4, 2),
            at("amd_machine_kind", 8, 1),
            at("amd_machine_version_major", 10, major),
            at("amd_machine_version_minor", 12, minor),
            at("amd_machine_version_stepping", 14, stepping),
            at("kernel_code_entry_byte_offset", 16, KERNEL_CODE_BYTES as u32),
        ];
        fields.extend(self.common(|names| names.1));
        fields.extend([
            Field("granulated_lds_size", Some(RSRC2 + 15), lds_blocks),
            Field("private_element_size", Some(PROPERTIES + 17), 1),
            Field("is_ptr64", Some(PROPERTIES + 19), 1),
            Field("is_dynamic_callstack", Some(PROPERTIES + 20), self.resources.dynamic_stack.into()),
            Field("is_xnack_enabled", Some(PROPERTIES + 22), self.target.may_replay().into()),
            at("workitem_private_segment_byte_size", 60, self.resources.scratch_bytes),
            at("workgroup_group_segment_byte_size", 64, self.kernel.lds_bytes),
            at("kernarg_segment_byte_size", 72, self.kernel.args.size as u32),
            at("wavefront_sgpr_count", 84, self.declared_sgprs()),
            at("workitem_vgpr_count", 86, self.resources.registers.vgprs.into()),
            at("kernarg_segment_alignment", 100, self.kernel.args.align.log2().max(4)),
            at("group_segment_alignment", 101, 4),
            at("private_segment_alignment", 102, 4),
            at("wavefront_size", 103, Processor::WAVE_SIZE.ilog2()),
            // The assembler's default for call_convention: none.
            at("", 104, u32::MAX),
        ]);
        fields
    }

    /// Pairs of a register's address and its value.
    pub fn config(self) -> [u32; 10] {
        let header: [u8; KERNEL_CODE_BYTES] = pack(&self.kernel_code());
        let word = |bit: u32| u32::from_le_bytes(std::array::from_fn(|byte| header[bit as usize / 8 + byte]));
        let Resources { scratch_bytes, sgpr_spills, vgpr_spills, .. } = *self.resources;
        let scratch_kib = (scratch_bytes * Processor::WAVE_SIZE).div_ceil(1024);
        [0xb848, word(RSRC1), 0xb84c, word(RSRC2), 0xb860, scratch_kib << 12, 4, sgpr_spills, 8, vgpr_spills]
    }
}
