//! The sanitizer on code that has no notes from the compiler, and on the instructions that move parts of values.
//!
//! Nothing has written LDS, or v8 and the VGPRs above it.

use super::{assemble, assert_stops, launch};
use crate::run::Launch;

const COMPUTED: &str = "an uninitialised value is computed with and stored";

fn sanitized(work_items: u32) -> Launch {
    Launch { sanitize: true, ..launch(work_items) }
}

#[track_caller]
fn passes(cpu: &str, work_items: u32, source: &str) {
    assemble(cpu, source)
        .run(&Launch { step_limit: 100_000, ..sanitized(work_items) })
        .unwrap_or_else(|error| panic!("{source}: {error}"));
}

/// `source` leaves a value in v4, and v5 has a known low half. The bits of `known` in v4 must be known, and no others.
#[track_caller]
fn knows(cpu: &str, source: &str, known: u32) {
    let program = |mask: u32| {
        let low_half = "v_lshlrev_b32 v5, 16, v8; v_or_b32 v5, 0x1234, v5; s_nop 4";
        let stored =
            format!("s_nop 4; v_and_b32 v4, {mask}, v4; v_cvt_f32_u32 v4, v4; s_nop 4; flat_store_dword v[2:3], v4");
        format!("{low_half}; {source}; {stored}")
    };
    passes(cpu, 32, &program(known));
    for bit in (0..32).map(|index| 1 << index).filter(|bit| known & bit == 0) {
        assert_stops(&assemble(cpu, &program(bit)), &sanitized(32), COMPUTED);
    }
}

#[test]
fn known_bits_stay_known() {
    knows("gfx900", "v_add_u32 v4, v5, v0", 0xffff);
    knows("gfx900", "v_mul_u32_u24 v4, 0x100, v5", 0xff_ffff);
    knows("gfx900", "v_alignbit_b32 v4, v0, v5, 8", 0xff00_00ff);
    knows("gfx900", "v_bfe_i32 v4, v5, 12, 8", 0xf);
    knows("gfx900", "s_mov_b32 s8, 0x0c020001; v_perm_b32 v4, v8, v5, s8", 0xff00_ffff);
    knows("gfx900", "v_pk_add_f16 v4, v5, v5 op_sel:[1,0] op_sel_hi:[0,0]", 0xffff_0000);
    knows("gfx900", "v_cvt_f32_f16 v4, v5", !0);
    knows("gfx900", "v_cvt_f32_ubyte1 v4, v5", !0);
    knows("gfx900", "v_xor_b32 v4, v8, v8", !0);
    knows("gfx900", "v_mov_b32_sdwa v4, v5 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1", 0xff_0000);
    knows("gfx900", "v_mov_b32 v6, v0; v_mad_u64_u32 v[4:5], vcc, v0, v0, v[6:7]", !0);
    knows("gfx900", "v_cmp_eq_u32 vcc, 7, v5; v_cndmask_b32 v4, v0, v8, vcc", !0);
    knows("gfx900", "v_readfirstlane_b32 s8, v5; s_lshr_b32 s8, s8, 4; v_mov_b32 v4, s8", 0xf000_0fff);
    knows("gfx1101", "v_add_f16 v4, v5, v5", 0xffff);
}

#[test]
fn memory_keeps_the_known_bytes() {
    let spill = "s_add_u32 s0, s0, s6; s_addc_u32 s1, s1, 0; buffer_store_dword v5, off, s[0:3], 0";
    knows("gfx900", &format!("{spill}; buffer_load_dword v4, off, s[0:3], 0; wait"), 0xffff);
    knows("gfx900", "v_mov_b32 v6, 0; ds_write_b32 v6, v5; ds_read_u8_d16_hi v4, v6 offset:1; wait", 0xffff_0000);
    knows("gfx900", "v_mov_b32 v6, 0; ds_read_i8 v4, v6; wait", 0);
}

#[test]
fn lanes_keep_their_own_bits() {
    let known_in_lane_3 = "v_writelane_b32 v8, 1, 3; s_nop 4";
    knows("gfx900", &format!("{known_in_lane_3}; v_mov_b32 v6, 12; ds_bpermute_b32 v4, v6, v8; wait"), !0);
    knows("gfx900", &format!("{known_in_lane_3}; v_mov_b32 v6, 16; ds_bpermute_b32 v4, v6, v8; wait"), 0);
    knows("gfx900", "v_mov_b32_dpp v4, v5 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:0", 0xffff);
    // The unknown bits of a lane mask count only once they reach exec.
    passes("gfx900", 32, "s_andn2_b64 s[8:9], s[10:11], exec; s_and_saveexec_b64 s[8:9], s[8:9]");
    assert_stops(
        &assemble("gfx900", "s_and_saveexec_b64 s[8:9], s[10:11]"),
        &sanitized(32),
        "decides a branch\n  it comes from the register s10",
    );
}

#[test]
fn an_unknown_row_of_a_matrix_spoils_only_that_row() {
    // Lane 1 holds a part of row 1 of A. Each lane's second result is in row 1, 5, 9 or 13.
    let product = "s_mov_b64 exec, -1; v_mov_b32 v6, 0; v_mov_b32 v7, 0; s_mov_b32 exec_hi, 0; \
        v_readlane_b32 s8, v8, 0; s_nop 4; v_writelane_b32 v6, s8, 1; s_nop 4; \
        v_mfma_f32_16x16x4f32 v[12:15], v6, v7, 0; s_nop 7; s_nop 7; s_nop 7";
    knows("gfx90a", &format!("{product}; v_mov_b32 v4, v12"), !0);
    knows("gfx90a", &format!("{product}; v_mov_b32 v4, v13"), 0);
}

#[test]
fn a_load_that_spins_is_taken_for_an_atomic_one() {
    let source = |branch| {
        format!(
            "v_mov_b32 v4, 0; v_mov_b32 v5, 1; v_readfirstlane_b32 s8, v0; s_cmp_eq_u32 s8, 0; s_cbranch_scc0 to 2; \
             ds_write_b32 v4, v4; wait; s_barrier; s_cbranch_scc1 to 5; \
             ds_write_b32 v4, v0 offset:4; ds_write_b32 v4, v5; s_endpgm; \
             ds_read_b32 v6, v4; wait; v_cmp_eq_u32 vcc, 0, v6; {branch}; \
             ds_read_b32 v6, v4 offset:4; wait; flat_store_dword v[2:3], v6"
        )
    };
    passes("gfx900", 128, &source("s_cbranch_vccnz to -5"));
    assert_stops(&assemble("gfx900", &source("s_nop 0")), &sanitized(128), "a race on offset");
}

#[test]
fn a_load_in_a_loop_that_sleeps_is_taken_for_an_atomic_one() {
    // The address changes, as far as the code shows, and the loop never goes round.
    let source = |sleep| {
        format!(
            "s_mov_b64 s[8:9], src_shared_base; v_mov_b32 v4, 0; v_mov_b32 v5, s9; \
             v_readfirstlane_b32 s8, v0; s_cmp_eq_u32 s8, 0; s_cbranch_scc0 to 3; ds_write_b32 v4, v4; s_endpgm; \
             v_and_b32 v4, 0, v4; flat_load_dword v6, v[4:5]; wait; {sleep}; s_cbranch_scc1 to -6; \
             flat_store_dword v[2:3], v6"
        )
    };
    passes("gfx900", 128, &source("s_sleep 1"));
    assert_stops(&assemble("gfx900", &source("s_nop 0")), &sanitized(128), "a race on offset");
}

#[test]
fn cache_bits_tell_a_volatile_load_from_an_atomic_one() {
    let source = |bits| {
        format!(
            "v_readfirstlane_b32 s8, v0; s_cmp_eq_u32 s8, 0; s_cbranch_scc0 to 3; flat_store_b32 v[2:3], v0; s_endpgm; \
             flat_load_b32 v6, v[2:3] {bits}; wait; flat_store_b32 v[2:3], v6 offset:4"
        )
    };
    passes("gfx1101", 64, &source("glc"));
    assert_stops(&assemble("gfx1101", &source("glc dlc")), &sanitized(64), "a race on offset");
}
