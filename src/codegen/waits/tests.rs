//! A `+` marks each line that the pass must insert.

use super::insert_waits;
use crate::codegen::testing::{assert_inserts, assert_inserts_only_on, assert_rewrites};

#[test]
fn counts_the_later_loads() {
    let code = "
        global_load_dword v0, v[8:9], off
        global_load_dword v1, v[8:9], off
      + s_waitcnt vmcnt(1)
        global_store_dword v[8:9], v0, off
      + s_waitcnt vmcnt(1)
        v_mov_b32 v2, v1";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn trusts_only_zero_after_a_scalar_load() {
    let code = "
        ds_read_b32 v0, v8
        s_load_dword s0, s[4:5], 0x0
        ds_read_b32 v1, v8
      + s_waitcnt lgkmcnt(0)
        v_mov_b32 v2, v0";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn lets_ordered_loads_share_a_destination() {
    let code = "
        global_load_dword v0, v[8:9], off
        global_load_dword v0, v[8:9], off
      + s_waitcnt vmcnt(0)
        ds_read_b32 v0, v8";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn takes_the_path_with_the_fewest_later_loads() {
    let code = "
        global_load_dword v0, v[8:9], off
        global_load_dword v1, v[8:9], off
        s_cbranch_scc0 label1
        global_load_dword v2, v[8:9], off
    label1:
      + s_waitcnt vmcnt(1)
        v_mov_b32 v3, v0";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn waits_for_a_load_of_the_previous_trip() {
    let code = "
    label1:
      + s_waitcnt lgkmcnt(0)
        v_mov_b32 v1, v0
        ds_read_b32 v0, v8
        s_cbranch_scc0 label1";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn keeps_only_the_counts_of_a_fence_that_matter() {
    let input = "ds_write_b32 v8, v0\n s_waitcnt vmcnt(0) lgkmcnt(0)\n s_nop 0\n s_waitcnt vmcnt(0)";
    assert_rewrites(insert_waits, "gfx900", input, "ds_write_b32 v8, v0\n s_waitcnt lgkmcnt(0)\n s_nop 0");
}

#[test]
fn keeps_the_data_of_a_store_that_reads_late() {
    let code = "
        buffer_store_dword v0, off, s[0:3], 0
      + s_waitcnt expcnt(0)
        v_mov_b32 v0, 0";
    assert_inserts(insert_waits, "gfx600", code);
}

#[test]
fn refreshes_vccz_after_a_partial_write() {
    let code = "
    label1:
        s_mov_b32 vcc_lo, 0
      + s_mov_b64 vcc, vcc
        s_cbranch_vccz label1";
    assert_inserts(insert_waits, "gfx900", code);
}

#[test]
fn counts_no_store_among_the_loads() {
    let code = "
        global_load_dword v0, v[8:9], off
        global_store_dword v[8:9], v1, off
      + s_waitcnt vmcnt(0)
        v_mov_b32 v2, v0";
    assert_inserts(insert_waits, "gfx1030", code);
}

#[test]
fn counts_lds_and_scalar_loads_apart() {
    let code = "
        ds_load_b32 v0, v8
        s_load_b32 s0, s[4:5], 0x0
        ds_load_b32 v1, v8
        global_load_b32 v2, v[8:9], off
      + s_wait_loadcnt_dscnt 0x1
      + s_wait_kmcnt 0x0
        v_mov_b32 v3, v0
        v_add_f32 v3, s0, v2";
    assert_inserts(insert_waits, "gfx1201", code);
}

#[test]
fn orders_loads_that_write_in_any_order() {
    let code = "
        global_load_b32 v0, v[8:9], off
      + s_wait_loadcnt 0x0
        global_load_b32 v0, v[8:9], off";
    assert_inserts_only_on(insert_waits, ["gfx1201", "gfx1100"], code);
}

#[test]
fn finishes_all_before_a_store_at_system_scope() {
    let code = "
        global_store_b32 v[8:9], v0, off
      + s_wait_storecnt 0x0
        global_store_b32 v[8:9], v0, off scope:SCOPE_SYS";
    assert_inserts(insert_waits, "gfx1201", code);
}

#[test]
fn finishes_a_scalar_store_before_a_scalar_load() {
    let code = "
        s_store_dword s0, s[4:5], 0x0
      + s_waitcnt lgkmcnt(0)
        s_load_dword s1, s[4:5], 0x0";
    assert_inserts_only_on(insert_waits, ["gfx1010", "gfx900"], code);
}

#[test]
fn waits_at_a_barrier_that_cannot_back_off() {
    let code = "
        global_load_dword v0, v[8:9], off
      + s_waitcnt vmcnt(0)
        s_barrier";
    assert_inserts_only_on(insert_waits, ["gfx908", "gfx90a"], code);
}

#[test]
fn waits_for_the_answer_to_a_message() {
    let code = "
        s_barrier_signal_isfirst -1
      + s_wait_kmcnt 0x0
        s_cselect_b32 s0, 1, 0";
    assert_inserts(insert_waits, "gfx1201", code);
}

#[test]
fn takes_stores_as_unfinished_after_a_call() {
    let call = "s_swappc_b64 s[30:31], s[4:5]\n s_waitcnt_vscnt null, 0x0";
    assert_rewrites(insert_waits, "gfx1100", &format!("s_waitcnt_vscnt null, 0x0\n {call}"), call);
}

#[test]
fn finishes_stores_to_lds_before_any_barrier() {
    assert_inserts(insert_waits, "gfx942", "ds_write_b32 v0, v1\n + s_waitcnt lgkmcnt(0)\n s_barrier");
    assert_inserts(insert_waits, "gfx1201", "ds_store_b32 v0, v1\n + s_wait_dscnt 0x0\n s_barrier_signal -1");
}
