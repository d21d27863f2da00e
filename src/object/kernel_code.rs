//! The fields that an `.amd_kernel_code_t` block may set, and what the others are.

use super::descriptor::{KERNEL_CODE_BYTES, PROPERTIES, RSRC1, RSRC2};
use super::directives::BitField;
use crate::target::Target;

const fn bits(first: u32, width: u32) -> BitField {
    BitField::new(first, width)
}

const fn bytes(first: u32, count: u32) -> BitField {
    BitField::new(8 * first, 8 * count)
}

#[rustfmt::skip]
pub const KERNEL_CODE_FIELDS: &[(&str, BitField)] = &[
    ("amd_code_version_major", bytes(0, 4)), ("amd_code_version_minor", bytes(4, 4)), ("amd_machine_kind", bytes(8, 2)),
    ("amd_machine_version_major", bytes(10, 2)), ("amd_machine_version_minor", bytes(12, 2)),
    ("amd_machine_version_stepping", bytes(14, 2)), ("kernel_code_entry_byte_offset", bytes(16, 8)),
    ("kernel_code_prefetch_byte_size", bytes(32, 8)), ("max_scratch_backing_memory_byte_size", bytes(40, 8)),

    ("granulated_workitem_vgpr_count", bits(RSRC1, 6)), ("granulated_wavefront_sgpr_count", bits(RSRC1 + 6, 4)),
    ("priority", bits(RSRC1 + 10, 2)), ("float_mode", bits(RSRC1 + 12, 8)), ("priv", bits(RSRC1 + 20, 1)),
    ("enable_dx10_clamp", bits(RSRC1 + 21, 1)), ("debug_mode", bits(RSRC1 + 22, 1)),
    ("enable_ieee_mode", bits(RSRC1 + 23, 1)), ("enable_wgp_mode", bits(RSRC1 + 29, 1)),
    ("enable_mem_ordered", bits(RSRC1 + 30, 1)), ("enable_fwd_progress", bits(RSRC1 + 31, 1)),

    ("enable_sgpr_private_segment_wave_byte_offset", bits(RSRC2, 1)), ("user_sgpr_count", bits(RSRC2 + 1, 5)),
    ("enable_trap_handler", bits(RSRC2 + 6, 1)), ("enable_sgpr_workgroup_id_x", bits(RSRC2 + 7, 1)),
    ("enable_sgpr_workgroup_id_y", bits(RSRC2 + 8, 1)), ("enable_sgpr_workgroup_id_z", bits(RSRC2 + 9, 1)),
    ("enable_sgpr_workgroup_info", bits(RSRC2 + 10, 1)), ("enable_vgpr_workitem_id", bits(RSRC2 + 11, 2)),
    ("enable_exception_msb", bits(RSRC2 + 13, 2)), ("granulated_lds_size", bits(RSRC2 + 15, 9)),
    ("enable_exception", bits(RSRC2 + 24, 7)),

    ("enable_sgpr_private_segment_buffer", bits(PROPERTIES, 1)), ("enable_sgpr_dispatch_ptr", bits(PROPERTIES + 1, 1)),
    ("enable_sgpr_queue_ptr", bits(PROPERTIES + 2, 1)), ("enable_sgpr_kernarg_segment_ptr", bits(PROPERTIES + 3, 1)),
    ("enable_sgpr_dispatch_id", bits(PROPERTIES + 4, 1)), ("enable_sgpr_flat_scratch_init", bits(PROPERTIES + 5, 1)),
    ("enable_sgpr_private_segment_size", bits(PROPERTIES + 6, 1)),
    ("enable_sgpr_grid_workgroup_count_x", bits(PROPERTIES + 7, 1)),
    ("enable_sgpr_grid_workgroup_count_y", bits(PROPERTIES + 8, 1)),
    ("enable_sgpr_grid_workgroup_count_z", bits(PROPERTIES + 9, 1)),
    ("enable_wavefront_size32", bits(PROPERTIES + 10, 1)), ("enable_ordered_append_gds", bits(PROPERTIES + 16, 1)),
    ("private_element_size", bits(PROPERTIES + 17, 2)), ("is_ptr64", bits(PROPERTIES + 19, 1)),
    ("is_dynamic_callstack", bits(PROPERTIES + 20, 1)), ("is_debug_enabled", bits(PROPERTIES + 21, 1)),
    ("is_xnack_enabled", bits(PROPERTIES + 22, 1)),

    ("workitem_private_segment_byte_size", bytes(60, 4)), ("workgroup_group_segment_byte_size", bytes(64, 4)),
    ("gds_segment_byte_size", bytes(68, 4)), ("kernarg_segment_byte_size", bytes(72, 8)),
    ("workgroup_fbarrier_count", bytes(80, 4)), ("wavefront_sgpr_count", bytes(84, 2)),
    ("workitem_vgpr_count", bytes(86, 2)), ("reserved_vgpr_first", bytes(88, 2)), ("reserved_vgpr_count", bytes(90, 2)),
    ("reserved_sgpr_first", bytes(92, 2)), ("reserved_sgpr_count", bytes(94, 2)),
    ("debug_wavefront_private_segment_offset_sgpr", bytes(96, 2)), ("debug_private_segment_buffer_sgpr", bytes(98, 2)),
    ("kernarg_segment_alignment", bytes(100, 1)), ("group_segment_alignment", bytes(101, 1)),
    ("private_segment_alignment", bytes(102, 1)), ("wavefront_size", bytes(103, 1)), ("call_convention", bytes(104, 4)),
    ("runtime_loader_kernel_symbol", bytes(120, 8)),
];

/// What LLVM's assembler makes of an empty block.
pub fn usual_kernel_code(target: &Target) -> [u8; KERNEL_CODE_BYTES] {
    let [major, minor, stepping] = target.processor.version();
    let has_wgp = u32::from(target.processor.has_wgp);
    let mut structure = [0; KERNEL_CODE_BYTES];
    for &(name, field) in KERNEL_CODE_FIELDS {
        let value = match name {
            "amd_code_version_major" | "amd_machine_kind" => 1,
            "amd_code_version_minor" => 2,
            "amd_machine_version_major" => major,
            "amd_machine_version_minor" => minor,
            "amd_machine_version_stepping" => stepping,
            "kernel_code_entry_byte_offset" => KERNEL_CODE_BYTES as u32,
            "enable_wgp_mode" => (!target.cu_mode).into(),
            "enable_mem_ordered" | "enable_fwd_progress" => has_wgp,
            "enable_wavefront_size32" => (target.wave_size.lanes == 32).into(),
            "kernarg_segment_alignment" | "group_segment_alignment" | "private_segment_alignment" => 4,
            "wavefront_size" => target.wave_size.log2_lanes(),
            "call_convention" => u32::MAX,
            _ => 0,
        };
        field.set(value.into(), &mut structure);
    }
    structure
}
