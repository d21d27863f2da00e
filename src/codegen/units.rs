//! The parts of the processor that instructions run on, as far as hazards and delays depend on that.

use crate::isa::{Format, Inst, Opcode};

/// Whether it runs on the unit for transcendental functions, beside the rest of the VALU.
pub fn is_transcendental(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, v_exp_f32 | v_log_f32 | v_sin_f32 | v_cos_f32 | v_exp_legacy_f32 | v_log_legacy_f32)
        || matches!(opcode, v_rcp_f32 | v_rcp_iflag_f32 | v_rsq_f32 | v_sqrt_f32 | v_rcp_f64 | v_rsq_f64 | v_sqrt_f64)
        || matches!(opcode, v_exp_f16 | v_log_f16 | v_sin_f16 | v_cos_f16 | v_rcp_f16 | v_rsq_f16 | v_sqrt_f16)
        || matches!(opcode, v_s_exp_f32 | v_s_log_f32 | v_s_rcp_f32 | v_s_rsq_f32 | v_s_sqrt_f32)
        || matches!(opcode, v_s_exp_f16 | v_s_log_f16 | v_s_rcp_f16 | v_s_rsq_f16 | v_s_sqrt_f16)
}

/// Whether it is one of the dot products that CDNA runs on its matrix unit.
pub fn is_dot_product(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, v_dot2_f32_f16 | v_dot2_f32_bf16 | v_dot2_i32_i16 | v_dot2_u32_u16)
        || matches!(opcode, v_dot4_i32_i8 | v_dot4_u32_u8 | v_dot8_i32_i4 | v_dot8_u32_u4)
        || matches!(opcode, v_dot2c_f32_f16 | v_dot2c_f32_bf16 | v_dot2c_i32_i16 | v_dot4c_i32_i8 | v_dot8c_i32_i4)
}

pub fn is_permlane(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, v_permlane16_b32 | v_permlanex16_b32 | v_permlane64_b32)
        || matches!(
            opcode,
            v_permlane16_var_b32 | v_permlanex16_var_b32 | v_permlane16_swap_b32 | v_permlane32_swap_b32
        )
}

/// Whether it is a vector memory or LDS instruction. RDNA issues one only when the VALU has written all its VGPRs.
pub fn is_lane_access(inst: &Inst) -> bool {
    let format = inst.opcode.info().format;
    format.is_vmem() || format == Format::Ds
}
