//! A `+` marks each line that the pass must insert.

use crate::codegen::avoid_hazards;
use crate::codegen::testing::{assert_inserts, assert_inserts_only_on};

#[test]
fn needs_none_of_the_wait_states_of_gcn() {
    let code = "
        v_readfirstlane_b32 s4, v0
        buffer_load_dword v2, off, s[0:3], s4
        v_mov_b32 v1, 0
        v_mov_b32_dpp v3, v1 row_shl:1";
    assert_inserts(avoid_hazards, "gfx1030", code);
}

#[test]
fn keeps_the_sgprs_of_a_vector_access() {
    let code = "
        global_load_dword v0, v1, s[0:1]
        s_mov_b32 s2, 0
      + s_waitcnt_depctr 0xffe3
        s_mov_b32 s1, 0
        ds_read_b32 v2, v1
        v_nop
        s_mov_b32 exec_lo, -1";
    assert_inserts_only_on(avoid_hazards, ["gfx1010", "gfx1030"], code);
}

#[test]
fn keeps_the_sgprs_of_a_scalar_access() {
    let code = "
        s_load_dword s4, s[0:1], 0x0
      + s_mov_b32 null, 0
        v_readfirstlane_b32 s0, v0";
    assert_inserts_only_on(avoid_hazards, ["gfx1010", "gfx1030"], code);
}

#[test]
fn keeps_exec_for_its_reader() {
    let code = "
        s_mov_b32 s0, exec_lo
      + s_waitcnt_depctr 0xfffe
        v_cmpx_eq_u32 v0, v1";
    assert_inserts_only_on(avoid_hazards, ["gfx1010", "gfx1030"], code);
}

#[test]
fn parts_lds_and_memory_across_a_branch() {
    let code = "
        global_load_dword v0, v[2:3], off
        ds_read_b32 v1, v4
        s_cbranch_scc0 label1
    label1:
      + s_waitcnt_vscnt null, 0x0
        global_load_dword v0, v[2:3], off";
    assert_inserts_only_on(avoid_hazards, ["gfx1010", "gfx1030"], code);
}

#[test]
fn keeps_the_mode_of_a_float_atomic() {
    let code = "
        global_atomic_fmin v[0:1], v2, off
        s_mov_b32 s0, 0
      + s_nop 1
        s_denorm_mode 0";
    assert_inserts(avoid_hazards, "gfx1030", code);
}

#[test]
fn parts_a_permlane_from_a_write_of_exec() {
    let code = "
        v_cmpx_eq_u32 v0, v1
        v_nop
      + v_mov_b32_e32 v3, v3
        v_permlane16_b32 v2, v3, s0, s1";
    assert_inserts_only_on(avoid_hazards, ["gfx1100", "gfx1030"], code);
}

#[test]
fn parts_a_wmma_from_its_factors() {
    let code = "
        v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]
        v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]
      + v_nop
        v_wmma_f32_16x16x16_f16 v[16:23], v[0:3], v[12:15], v[16:23]";
    assert_inserts(avoid_hazards, "gfx1201", code);
}

#[test]
fn waits_for_a_transcendental_result() {
    let code = "
        v_rcp_f32 v0, v1
        s_cbranch_scc0 label1
        ds_load_b32 v2, v3
    label1:
      + s_waitcnt_depctr 0xfff
        v_mov_b32 v4, v0";
    assert_inserts_only_on(avoid_hazards, ["gfx1100", "gfx1151"], code);
}

#[test]
fn lets_two_transcendentals_pass_instead() {
    let code = "
        v_rcp_f32 v0, v1
        v_rcp_f32 v2, v1
        v_rcp_f32 v3, v1
        v_mov_b32 v4, v0";
    assert_inserts(avoid_hazards, "gfx1100", code);
}

#[test]
fn waits_before_both_halves_of_a_dual_issue() {
    let code = "
        v_rcp_f32 v0, v1
      + s_waitcnt_depctr 0xfff
        v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, v0";
    assert_inserts(avoid_hazards, "gfx1100", code);
}

#[test]
fn ends_a_hazard_before_a_return() {
    let code = "
        v_rcp_f32 v0, v1
      + s_waitcnt_depctr 0xfff
        s_setpc_b64 s[30:31]";
    assert_inserts(avoid_hazards, "gfx1100", code);
}

#[test]
fn waits_for_vgprs_written_under_two_masks() {
    let code = "
        v_mov_b32 v0, 0
        s_mov_b32 exec_lo, s0
        v_mov_b32 v1, 0
        v_mov_b32 v3, v1
      + s_waitcnt_depctr 0xfff
        v_add_f32 v2, v0, v1";
    assert_inserts_only_on(avoid_hazards, ["gfx1100 +wavefrontsize64", "gfx1100"], code);
}

#[test]
fn waits_after_overwriting_a_lane_mask() {
    let code = "
        v_cndmask_b32 v0, v1, v2, s[0:1]
        v_cndmask_b32 v0, v1, v2, vcc
        s_mov_b64 s[0:1], 0
      + s_waitcnt_depctr 0xfffe
        v_cmp_eq_u32 vcc, v0, v1
      + s_waitcnt_depctr 0xfffd
        s_mov_b64 s[0:1], -1
        s_mov_b64 vcc, 0
      + s_waitcnt_depctr 0xfffe
        s_endpgm";
    assert_inserts(avoid_hazards, "gfx1100 +wavefrontsize64", code);
}

#[test]
fn waits_for_sgprs_that_the_valu_has_read() {
    let code = "
        s_mov_b32 s0, 0
        v_mov_b32 v0, s0
        s_mov_b32 s1, 0
      + s_waitcnt_depctr 0xfffe
        s_mov_b32 s2, s1
        v_readfirstlane_b32 s0, v0
      + s_waitcnt_depctr 0xf1ff
        v_mov_b32 v0, s0";
    assert_inserts_only_on(avoid_hazards, ["gfx1201", "gfx1100"], code);
}

#[test]
fn takes_all_sgprs_as_read_after_a_call() {
    let code = "
        s_swappc_b64 s[30:31], s[4:5]
        v_cmp_eq_u32 vcc_lo, v0, v1
      + s_waitcnt_depctr 0xfffd
        v_cndmask_b32 v0, v1, v2, vcc_lo
      + s_waitcnt_depctr 0xfffe
        s_setpc_b64 s[34:35]";
    assert_inserts(avoid_hazards, "gfx1201", code);
}
