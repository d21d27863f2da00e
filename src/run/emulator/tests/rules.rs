//! A program that breaks each rule that the emulator checks.

use super::{assemble, assert_stops, fails, launch, needs};
use crate::object::read::Enables;
use crate::run::Launch;

#[test]
fn results_must_be_waited_for() {
    let load = "flat_load_dword v1, v[2:3]";
    needs("fiji", &format!("{load}; <s_waitcnt vmcnt(0);> v_mov_b32 v4, v1"), "v1 is read without a wait on vmcnt");
    needs("fiji", &format!("{load}; <s_waitcnt vmcnt(0);> v_mov_b32 v1, 0"), "v1 is overwritten");
    needs(
        "fiji",
        &format!("{load}; <flat_store_dword v[2:3], v0;> s_waitcnt vmcnt(1); v_mov_b32 v4, v1"),
        "v1 is read",
    );
    needs("gfx900", "v_mov_b32 v4, 0; ds_read_b32 v1, v4; <s_waitcnt lgkmcnt(0);> v_mov_b32 v4, v1", "on lgkmcnt");
    let two_loads = "s_load_dword s8, s[4:5], 0; s_load_dword s9, s[4:5], 4; s_waitcnt lgkmcnt(1)";
    needs("fiji", &format!("{two_loads}; <s_waitcnt lgkmcnt(0);> s_mov_b32 s10, s8"), "s8 is read");
    let flat_lds = "v_mov_b32 v4, 0; v_mov_b32 v5, 0x10000; flat_load_dword v1, v[4:5]; s_waitcnt vmcnt(0)";
    needs("gfx900", &format!("{flat_lds}; <s_waitcnt lgkmcnt(0);> v_mov_b32 v4, v1"), "on lgkmcnt");
}

#[test]
fn stores_must_be_waited_for() {
    let store = "s_mov_b64 s[8:9], 0; s_mov_b64 s[10:11], 0; buffer_store_dword v0, v[2:3], s[8:11], 0 addr64";
    needs(
        "tahiti",
        &format!("{store}; <s_waitcnt expcnt(0);> v_mov_b32 v0, 0"),
        "v0 is overwritten without a wait on expcnt",
    );
    needs("gfx900", "v_mov_b32 v4, 0; ds_write_b32 v4, v0; <s_waitcnt lgkmcnt(0);> s_barrier", "a barrier is reached");
    needs("fiji", "s_load_dword s8, s[4:5], 0; <s_waitcnt lgkmcnt(0);> flat_store_dword v[2:3], v0", "may overtake");
}

#[test]
fn hazards_need_their_wait_states() {
    for (cpu, producer, states, consumer) in [
        ("gfx900", "v_readfirstlane_b32 s4, v2; v_mov_b32 v4, 0", 4, "global_load_dword v1, v4, s[4:5]"),
        ("tahiti", "v_readfirstlane_b32 s4, v2", 4, "s_load_dword s8, s[4:5], 0"),
        ("tahiti", "s_mov_b64 s[6:7], 0", 4, "s_buffer_load_dword s8, s[4:7], 0"),
        ("hawaii", "v_readfirstlane_b32 s8, v0", 4, "v_readlane_b32 s9, v0, s8"),
        ("fiji", "v_cmp_eq_u32 vcc, 0, v0", 4, "v_div_fmas_f32 v1, v0, v0, v0"),
        ("fiji", "v_mov_b32 v4, v0", 2, "v_mov_b32_dpp v1, v4 row_shr:1"),
        ("fiji", "v_cmpx_eq_u32 vcc, 0, v0", 5, "v_mov_b32_dpp v1, v0 row_shr:1"),
        ("hawaii", "flat_store_dwordx4 v[2:3], v[4:7]", 1, "v_mov_b32 v6, 0"),
        ("fiji", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0", 2, "s_getreg_b32 s8, hwreg(HW_REG_MODE)"),
        ("hawaii", "s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s4", 1, "s_setreg_b32 hwreg(HW_REG_MODE, 6, 2), s4"),
        ("fiji", "s_mov_b32 m0, 0", 1, "s_sendmsg 1"),
        ("gfx900", "s_mov_b32 m0, 0", 1, "s_movrels_b32 s8, s4"),
        ("gfx900", "s_mov_b64 exec, 1; s_mov_b32 m0, 0", 1, "global_load_dword v[2:3], off lds"),
        ("gfx900", "v_swap_b32 v5, v4", 2, "v_mov_b32_dpp v1, v4 row_shr:1"),
        ("gfx900:xnack", "flat_load_dword v1, v[2:3]", 1, "flat_load_dword v2, v[2:3]"),
        ("gfx900:xnack", "flat_load_dword v1, v[2:3]", 1, "flat_store_dword v[2:3], v0"),
    ] {
        let all_but_one = if states > 1 { format!("s_nop {}", states - 2) } else { String::new() };
        needs(cpu, &format!("{producer}; {all_but_one}; <s_nop 0;> {consumer}"), "missing wait state");
    }
}

#[test]
fn vccz_must_be_fresh() {
    needs("fiji", "s_mov_b32 vcc_lo, 0; <s_mov_b64 vcc, vcc;> s_cbranch_vccz to 0", "vccz may be stale");
    let pending = "s_load_dword s8, s[4:5], 0; v_cmp_eq_u32 vcc, 0, v0; s_waitcnt lgkmcnt(0)";
    needs("hawaii", &format!("{pending}; <s_mov_b64 vcc, vcc;> s_cbranch_vccz to 0"), "vccz may be stale");
}

#[test]
fn registers_must_be_declared() {
    fails("fiji", "v_mov_b32 v16, 0", "v16 is beyond the 16 VGPRs");
    fails("fiji", "s_mov_b32 s32, 0", "33 SGPRs and 0 extra ones are beyond the 32");
    fails("fiji", "s_mov_b32 s31, 0; s_mov_b64 vcc, 0", "32 SGPRs and 2 extra ones");
    fails("fiji", "s_mov_b32 m0, 12; v_movreld_b32 v4, v0", "the index 12 in m0");
}

#[test]
fn accesses_must_stay_in_bounds() {
    fails(
        "gfx900",
        "global_store_dword v[2:3], v0, off offset:256",
        "at offset 256 is outside argument 0, of 256 bytes",
    );
    fails("gfx900", "global_load_ubyte v1, v[2:3], off offset:-1", "at offset -1 is outside argument 0");
    fails("gfx900", "global_load_dwordx2 v[4:5], v[2:3], off offset:252", "outside argument 0");
    fails("fiji", "s_mov_b64 s[4:5], 0; s_load_dword s8, s[4:5], 0", "at 0x0 is outside every buffer");
    fails("fiji", "s_getpc_b64 s[4:5]; v_mov_b32 v2, s4; v_mov_b32 v3, s5; flat_store_dword v[2:3], v0", "read-only");
    fails("fiji", "buffer_store_dword v0, off, s[0:3], s6 offset:16", "at offset 16 is outside scratch, of 16 bytes");
    fails("fiji", "buffer_store_dword v0, off, s[0:3], 0", "outside this wave's scratch");
    fails("fiji", "buffer_store_dwordx2 v[0:1], off, s[0:3], s6", "one dword at most");
    fails("fiji", "v_mov_b32 v4, -4; buffer_store_dword v0, v4, s[0:3], s6 offen offset:4", "is negative");
    fails("fiji", "v_mov_b32 v4, 0; v_mov_b32 v5, 0x20000; flat_load_dword v1, v[4:5]", "flat_scratch is not set up");
    needs("fiji", "<s_mov_b32 m0, -1;> ds_read_u8 v1, v0", "the bound in m0");
    fails("fiji", "s_mov_b32 m0, -1; ds_read_b32 v1, v0", "0x1 is not aligned to 4 bytes");
    fails("tahiti", "s_mov_b32 m0, -1; v_mov_b32 v4, -4; ds_read_b32 v1, v4 offset:4", "a negative LDS address");
}

#[test]
fn a_kernel_must_end() {
    fails("fiji", "s_trap 2", "the kernel trapped");
    fails("fiji", "s_branch to -1", "the step limit of 10000");
    fails("fiji", "s_branch to 100", "execution has left the program's code");
    fails("fiji", "v_cmp_gt_u32 vcc, 64, v0; s_cbranch_vccz to -1; s_barrier", "deadlock: wave 0 waits at the barrier");
}

/// The jump is one of the two wait states that DPP needs.
#[test]
fn a_hazard_reaches_across_a_call_and_a_return() {
    let dpp = "v_mov_b32_dpp v1, v4 row_shr:1";
    let into_callee = format!("v_mov_b32 v4, v0; <s_nop 0;> s_call_b64 s[8:9], 1; s_trap 2; {dpp}");
    needs("gfx900", &into_callee, "missing wait states: 1 of the 2 needed");
    // The call skips the three dwords of the caller's rest.
    let callee = "v_mov_b32 v4, v0; <s_nop 0;> s_setpc_b64 s[8:9]";
    needs("gfx900", &format!("s_call_b64 s[8:9], 3; {dpp}; s_endpgm; {callee}"), "missing wait states: 1 of the 2");
}

#[test]
fn a_clause_of_any_length_must_be_fit_for_replay() {
    let vector_loads = "flat_load_dword v1, v[4:5];".repeat(20);
    let first = "v_mov_b32 v4, v2; v_mov_b32 v5, v3; flat_load_dword v1, v[2:3]";
    let last = "flat_load_dword v2, v[4:5]";
    needs("gfx900:xnack", &format!("{first}; {vector_loads} <s_nop 0;> {last}"), "both reads and writes v2");
    assemble("gfx900", &format!("{first}; {vector_loads} {last}")).run(&launch(64)).unwrap();

    let scalar_loads: String = (12..20).map(|sgpr| format!("s_load_dword s{sgpr}, s[8:9], 0;")).collect();
    let first = "s_mov_b64 s[8:9], s[4:5]; s_load_dword s10, s[4:5], 0";
    let last = "s_load_dword s4, s[8:9], 0";
    needs("gfx900:xnack", &format!("{first}; {scalar_loads} <s_nop 0;> {last}"), "both reads and writes s4");
}

#[test]
fn a_misaligned_scalar_load_must_keep_its_address() {
    fails("gfx900:xnack", "s_load_dwordx4 s[4:7], s[4:5], 8", "may not overwrite its address in s[4:5]");
    fails("gfx900:xnack", "s_mov_b32 s9, 4; s_load_dwordx2 s[8:9], s[4:5], s9", "may not overwrite its address in s9");
    for (cpu, harmless) in [
        ("gfx900:xnack", "s_load_dwordx4 s[4:7], s[4:5], 16"),
        ("gfx900:xnack", "s_load_dwordx4 s[8:11], s[4:5], 8"),
        ("gfx900:xnack", "s_load_dword s4, s[4:5], 4"),
        ("gfx900", "s_load_dwordx4 s[4:7], s[4:5], 8"),
    ] {
        assemble(cpu, harmless).run(&launch(64)).unwrap();
    }
}

#[test]
fn scratch_that_is_enabled_must_have_a_size() {
    let mut program = assemble("gfx900", "");
    program.kernels[0].descriptor.scratch_bytes = 0;
    assert_stops(&program, &launch(1), "'test' enables scratch memory with a size of 0");

    program.kernels[0].descriptor.enables.insert(Enables::DYNAMIC_STACK);
    program.run(&Launch { stack_size: 0, ..launch(1) }).unwrap();
    program.kernels[0].descriptor.enables.remove(Enables::DYNAMIC_STACK | Enables::WAVE_OFFSET);
    program.run(&launch(1)).unwrap();
}

#[test]
fn a_buffer_format_must_be_valid() {
    let descriptor = "s_mov_b32 s6, 256; s_mov_b32 s7, 0";
    fails("fiji", &format!("{descriptor}; buffer_load_format_x v1, off, s[4:7], 0"), "data format 0 is invalid");
    fails("fiji", &format!("{descriptor}; tbuffer_load_format_x v1, off, s[4:7], 0 format:0x71"), "too narrow");
    fails("fiji", &format!("{descriptor}; tbuffer_store_format_x v1, off, s[4:7], 0 format:0x21"), "only be loaded");
}
