//! A `+` marks each line that the pass must insert.

use crate::codegen::avoid_hazards;
use crate::codegen::testing::{assert_inserts, assert_inserts_only_on};

#[test]
fn counts_the_instructions_between() {
    let code = "
        v_readfirstlane_b32 s4, v0
        v_mov_b32 v1, 0
      + s_nop 3
        buffer_load_dword v2, off, s[0:3], s4";
    assert_inserts(avoid_hazards, "gfx803", code);
}

#[test]
fn takes_the_shortest_path() {
    let code = "
        v_readfirstlane_b32 s4, v0
        s_cbranch_scc0 label1
        s_nop 7
    label1:
      + s_nop 2
        v_readlane_b32 s0, v0, s4";
    assert_inserts(avoid_hazards, "gfx803", code);
}

#[test]
fn ends_a_hazard_before_a_return() {
    let code = "
        v_readlane_b32 s34, v40, 0
      + s_nop 3
        s_setpc_b64 s[30:31]";
    assert_inserts(avoid_hazards, "gfx803", code);
    assert_inserts(avoid_hazards, "gfx803", "v_readlane_b32 s30, v40, 0\n s_setpc_b64 s[30:31]");
}

#[test]
fn keeps_the_data_of_a_wide_store() {
    let code = "
        buffer_store_dwordx4 v[0:3], off, s[0:3], 0
      + s_nop 0
        v_mov_b32 v3, 0
        buffer_store_dwordx2 v[0:1], off, s[0:3], 0
        v_mov_b32 v1, 0";
    assert_inserts(avoid_hazards, "gfx803", code);
}

#[test]
fn splits_a_clause_only_where_it_may_replay() {
    let code = "
        s_load_dword s0, s[4:5], 0x0
      + s_nop 0
        s_load_dwordx2 s[4:5], s[6:7], 0x0";
    assert_inserts(avoid_hazards, "gfx900:xnack+", code);
    assert_inserts(avoid_hazards, "gfx900:xnack-", &code.replace("+ s_nop 0", ""));
}

#[test]
fn forwards_no_transcendental_result() {
    let code = "
        v_rcp_f32 v0, v1
        v_rcp_f32 v2, v0
      + s_nop 0
        v_mov_b32 v3, v2";
    assert_inserts_only_on(avoid_hazards, ["gfx942", "gfx90a"], code);
}

#[test]
fn forwards_no_part_of_a_register() {
    let code = "
        v_mov_b32_sdwa v0, v1 dst_sel:WORD_1
      + s_nop 0
        v_mov_b32 v2, v0";
    assert_inserts_only_on(avoid_hazards, ["gfx942", "gfx90a"], code);
}

#[test]
fn forwards_no_sgpr_and_nothing_to_other_lanes() {
    let code = "
        v_mov_b32 v0, 0
      + s_nop 0
        v_readfirstlane_b32 s0, v0
      + s_nop 1
        v_mov_b32 v1, s0";
    assert_inserts_only_on(avoid_hazards, ["gfx942", "gfx90a"], code);
}

#[test]
fn keeps_the_data_of_a_wide_store_longer() {
    let code = "
        global_store_dwordx4 v[4:5], v[0:3], off
      + s_nop 1
        v_mov_b32 v3, 0";
    assert_inserts(avoid_hazards, "gfx942", code);
}

#[test]
fn keeps_a_lane_exchange_from_its_sources() {
    let code = "
        v_mov_b32 v0, 0
      + s_nop 1
        v_permlane32_swap_b32 v0, v1";
    assert_inserts(avoid_hazards, "gfx950", code);
}

#[test]
fn chains_products_and_waits_for_the_last() {
    let code = "
        v_mov_b32 v0, 0
      + s_nop 1
        v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
        v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
      + s_nop 6
        v_accvgpr_read_b32 v4, a0";
    assert_inserts(avoid_hazards, "gfx942", code);
}

#[test]
fn waits_longer_for_late_products() {
    let code = "
        v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
      + s_nop 7
        global_store_dword v[4:5], a0, off";
    assert_inserts(avoid_hazards, "gfx950", code);
}

#[test]
fn waits_for_an_addend_that_only_overlaps() {
    let code = "
        v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
      + s_nop 4
        v_mfma_f32_16x16x16_f16 a[8:11], v[0:1], v[2:3], a[2:5]";
    assert_inserts(avoid_hazards, "gfx942", code);
}

#[test]
fn keeps_the_addend_of_a_product() {
    let code = "
        v_mfma_f32_16x16x4f32 a[4:7], v0, v1, a[0:3]
      + s_nop 6
        v_accvgpr_write_b32 a0, 0";
    assert_inserts(avoid_hazards, "gfx90a", code);
}

#[test]
fn keeps_others_from_an_f64_product() {
    let code = "
        v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
      + s_nop 0
        ds_read_b32 v8, v9
        v_mfma_f64_4x4x4f64 v[6:7], v[2:3], v[4:5], v[6:7]
      + s_nop 1
        v_fma_f64 v[10:11], v[2:3], v[2:3], v[2:3]";
    assert_inserts(avoid_hazards, "gfx90a", code);
}

#[test]
fn forwards_a_dot_product_only_to_its_like() {
    let code = "
        v_dot4c_i32_i8 v0, v1, v2
        v_dot4c_i32_i8 v0, v1, v2
      + s_nop 2
        v_mov_b32 v3, v0";
    assert_inserts_only_on(avoid_hazards, ["gfx90a", "gfx908"], code);
}

#[test]
fn reaches_agprs_only_through_slow_copies() {
    let code = "
        v_mov_b32 v4, 0
      + s_nop 1
        v_accvgpr_write_b32 a0, v4
      + s_nop 0
        v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]
      + s_nop 7
      + s_nop 1
        v_accvgpr_read_b32 v4, a0
      + s_nop 1
        ds_write_b32 v5, v4";
    assert_inserts(avoid_hazards, "gfx908", code);
}

#[test]
fn finishes_a_product_before_a_return() {
    let code = "
        v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
      + s_nop 5
        s_setpc_b64 s[30:31]";
    assert_inserts(avoid_hazards, "gfx942", code);
}

#[test]
fn keeps_a_product_with_its_scales() {
    let code = "
        v_mov_b32 v0, 0
      + s_nop 1
        v_mfma_ld_scale_b32 v20, v21
        v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:15], a[0:3]";
    assert_inserts(avoid_hazards, "gfx950", code);
}
