//! A `+` marks each line that the pass must insert.

use crate::codegen::avoid_hazards;
use crate::codegen::testing::assert_inserts;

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
