//! A program that breaks each rule that only CDNA or RDNA has.

use crate::run::emulator::producer::Producer;
use crate::run::emulator::tests::{assemble, fails, launch, needs};

const LOAD: &str = "global_load_dword v1, v[2:3], off";
const STORE: &str = "global_store_dword v[2:3], v0, off";

#[test]
fn each_counter_must_be_waited_for() {
    needs(
        "gfx1030",
        &format!("{LOAD}; {STORE}; s_waitcnt vmcnt(1); <s_waitcnt vmcnt(0);> v_mov_b32 v4, v1"),
        "on vmcnt",
    );
    needs("gfx1201", &format!("{LOAD}; <s_wait_loadcnt 0;> {LOAD}"), "overwritten without a wait on loadcnt");
    needs("gfx1201", "s_load_dword s8, s[4:5], 0; s_wait_dscnt 0; <s_wait_kmcnt 0;> s_mov_b32 s9, s8", "on kmcnt");
    needs(
        "gfx1201",
        "v_mov_b32 v4, 0; ds_read_b32 v1, v4; s_wait_kmcnt 0; <s_wait_dscnt 0;> v_mov_b32 v4, v1",
        "on dscnt",
    );
    needs("gfx1101", "scratch_store_dword off, v0, off; <s_waitcnt_vscnt null, 0;> s_nop 0; s_sendmsg 3", "on vscnt");
    needs("gfx1201", "<s_nop 0;> s_sendmsg 3", "an s_nop must come before");
    fails("gfx1101", "s_nop 0; s_sendmsg 3; v_nop", "must end at once");
}

#[test]
fn a_split_barrier_joins_the_waves() {
    needs("gfx1201", "<s_barrier_signal -1;> s_barrier_wait -1", "has not signalled");
    needs("gfx1201", "s_barrier_signal -1; <s_barrier_wait -1;> s_barrier_signal -1", "signalled twice");
    let exchange = "v_lshlrev_b32 v4, 2, v0; ds_write_b32 v4, v0; wait; s_barrier_signal -1; v_xor_b32 v4, 128, v4; \
        s_barrier_wait -1; ds_read_b32 v1, v4";
    assert_eq!(super::lanes("gfx1201", exchange)[3], 35);
    let first = "s_barrier_signal_isfirst -1; s_cselect_b32 s8, 1, 0; s_barrier_wait -1; v_mov_b32 v1, s8";
    assert_eq!(super::lanes("gfx1201", first)[31..33], [1, 0]);
}

#[test]
fn cdna_needs_its_wait_states() {
    const F16: &str = "v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[6:7], a[4:7]";
    const F32: &str = "v_mfma_f32_32x32x2_f32 a[0:15], v4, v5, a[16:31]";
    const F64: &str = "v_mfma_f64_16x16x4_f64 v[8:15], v[4:5], v[6:7], 0";
    const READ: &str = "v_accvgpr_read_b32 v1, a0";
    for (cpu, producer, states, consumer) in [
        ("gfx908", F16, 10, READ),
        ("gfx90a", F16, 11, READ),
        ("gfx942", F16, 7, READ),
        ("gfx950", F16, 8, READ),
        ("gfx942", F32, 18, READ),
        ("gfx90a", F64, 18, "global_store_dword v[2:3], v8, off"),
        ("gfx90a", F64, 2, "v_fma_f64 v[20:21], 0, 0, 0"),
        ("gfx942", F16, 7, "v_accvgpr_write_b32 a0, 0"),
        ("gfx942", F16, 3, "v_accvgpr_write_b32 a4, 0"),
        ("gfx942", F16, 5, "v_mfma_f32_16x16x16_f16 a[8:11], v[4:5], v[6:7], a[2:5]"),
        ("gfx90a", "v_mov_b32 v4, 0", 2, F16),
        ("gfx908", "v_accvgpr_write_b32 a4, 0", 1, F16),
        ("gfx908", READ, 2, "global_store_dword v[2:3], v1, off"),
        ("gfx90a", "v_dot2_f32_f16 v1, v4, v4, 0", 3, "v_add_f32 v5, v1, v1"),
        ("gfx942", "v_rcp_f32 v1, v4", 1, "v_add_f32 v5, v1, v1"),
        ("gfx942", "v_mov_b32_sdwa v1, v4 dst_sel:WORD_1", 1, "v_mov_b32 v5, v1"),
        ("gfx942", "v_cmp_eq_u32 vcc, 0, v0", 2, "v_cndmask_b32 v1, 0, v0, vcc"),
        ("gfx942", "v_mov_b32 v1, 0", 1, "v_readfirstlane_b32 s8, v1"),
        ("gfx942", "global_store_dwordx4 v[2:3], v[4:7], off", 2, "v_mov_b32 v6, 0"),
        ("gfx950", "v_mov_b32 v1, 0", 2, "v_permlane16_swap_b32 v1, v4"),
    ] {
        let all_but_one = "s_nop 0;".repeat(states - 1);
        needs(cpu, &format!("{producer}; {all_but_one} <s_nop 0;> {consumer}"), "missing wait state");
    }
}

#[test]
fn rdna_needs_its_dependences_resolved() {
    const LDS: &str = "v_mov_b32 v4, 0; ds_write_b32 v4, v0";
    const WMMA: &str = "v_wmma_f32_16x16x16_f16 v[8:15], v[8:15], v[16:23], 0";
    const EXPOSE: &str = "v_mov_b32 v1, s9; v_mov_b32 v1, vcc_lo";
    let [sa_sdst, va_vdst, vm_vsrc, va_sdst, va_vcc] = ["sa_sdst", "va_vdst", "vm_vsrc", "va_sdst", "va_vcc"]
        .map(|counter| format!("s_waitcnt_depctr depctr_{counter}(0)"));
    let mixed = "v_mov_b32 v4, 0; s_mov_b64 exec, -1; v_mov_b32 v5, 0";
    for (cpu, cause, remedy, victim) in [
        ("gfx1010", "v_mov_b32 v4, 0; global_load_dword v1, v4, s[4:5]", &*vm_vsrc, "s_mov_b32 s4, 0"),
        ("gfx1010", "s_load_dword s8, s[4:5], 0", "s_mov_b32 null, 0", "v_readfirstlane_b32 s4, v0"),
        ("gfx1010", "s_mov_b32 s8, exec_lo", &sa_sdst, "v_cmpx_eq_u32 0, v0"),
        ("gfx1010", &format!("{LDS}; s_branch to 0"), "s_waitcnt_vscnt null, 0", LOAD),
        ("gfx1101", "v_cmpx_eq_u32 0, v0; v_nop", "v_mov_b32 v1, v1", "v_permlane16_b32 v1, v0, 0, 0"),
        ("gfx1030", "global_atomic_fmin v[2:3], v0, off; s_nop 1", "s_nop 0", "s_denorm_mode 0"),
        ("gfx1101", WMMA, "v_nop", WMMA),
        ("gfx1101", "v_rcp_f32 v1, v0; v_nop", &va_vdst, "v_mov_b32 v4, v1"),
        ("gfx1101:wave64", mixed, &va_vdst, "v_add_f32 v1, v4, v5"),
        ("gfx1101:wave64", "v_cndmask_b32 v1, 0, v0, vcc; s_mov_b64 vcc, 0", &sa_sdst, "s_mov_b32 s8, vcc_lo"),
        ("gfx1201", &format!("{EXPOSE}; s_mov_b32 s8, 0"), &sa_sdst, "v_mov_b32 v1, s8"),
        ("gfx1201", &format!("{EXPOSE}; v_readfirstlane_b32 s8, v0"), &va_sdst, "v_mov_b32 v1, s8"),
        ("gfx1201", &format!("{EXPOSE}; v_cmp_eq_u32 vcc_lo, 0, v0"), &va_vcc, "v_cndmask_b32 v1, 0, v0, vcc_lo"),
    ] {
        needs(cpu, &format!("{cause}; <{remedy};> {victim}"), "missing ");
    }
}

#[test]
fn only_some_producers_look_across_calls() {
    let source = "s_getpc_b64 s[8:9]; s_add_u32 s8, s8, 12; v_rcp_f32 v1, v0; s_setpc_b64 s[8:9]; v_mov_b32 v4, v1";
    fails("gfx1101", source, "a transcendental result is read");
    let mut program = assemble("gfx1101", source);
    program.producer = Producer::Llvm;
    program.run(&launch(1)).unwrap();
}

#[test]
fn errata_are_avoided() {
    for (cpu, source, message) in [
        ("gfx1010", "s_branch to 63", "a branch by 63 dwords"),
        ("gfx1010", "flat_load_dword v1, v[2:3] offset:4", "has an offset"),
        ("gfx1010", "v_mov_b32 v4, 4; ds_read_b64 v[6:7], v4", "not aligned to 8 bytes"),
        ("gfx1010", "v_mov_b32 v4, 4; scratch_load_ubyte v1, v4, off offset:-1", "must be a multiple of 4"),
        ("gfx1101", "v_mov_b32 v4, 3; s_mov_b32 s8, 1; scratch_load_ubyte v1, v4, s8", "carry into bit 2"),
        ("gfx1101", "v_mov_b32 v4, -4; scratch_load_dword v1, v4, off offset:8", "is negative"),
        ("gfx1101", "v_mad_u64_u32 v[4:5], null, v4, v0, 0", "overlaps a source"),
        ("gfx1101", &format!("s_clause 1; {LOAD}; s_mov_b32 s8, 0"), "cannot hold s_mov_b32"),
        ("gfx1101", "s_clause 32", "longer than the 32"),
    ] {
        fails(cpu, source, message);
    }
    let mut program = assemble("gfx90a", "v_lshlrev_b64 v[4:5], v63, v[4:5]");
    program.kernels[0].descriptor.agprs = 0;
    assert!(program.run(&launch(1)).unwrap_err().to_string().contains("last VGPR"));
}

#[test]
fn each_family_has_its_rates() {
    let cost = |cpu: &str, source: &str| {
        let cycles = |source: &str| {
            let mut program = assemble(cpu, source);
            // The wave then has its SIMD to itself.
            program.kernels[0].descriptor.vgprs = 1024;
            program.run(&launch(1)).unwrap().cycles
        };
        cycles(source) - cycles("")
    };
    assert_eq!(["gfx942", "gfx1030", "gfx1030:wave64"].map(|cpu| cost(cpu, "v_add_f32 v1, v0, v0")), [4, 1, 2]);
    assert_eq!(["fiji", "gfx942", "gfx1030"].map(|cpu| cost(cpu, "v_lshlrev_b64 v[4:5], 1, v[4:5]")), [8, 4, 2]);
    assert_eq!(["fiji", "gfx942", "gfx1030"].map(|cpu| cost(cpu, "v_mul_lo_u32 v1, v0, v0")), [16, 4, 4]);
    assert_eq!(cost("gfx1101", "v_dual_mov_b32 v4, v5 :: v_dual_mov_b32 v1, v4"), 1);
    assert_eq!(cost("gfx942", "v_mfma_f32_32x32x8_f16 a[0:15], v[4:5], v[6:7], 0"), 32);
    assert_eq!(cost("gfx1101", "v_wmma_f32_16x16x16_f16 v[8:15], v[16:23], v[16:23], 0"), 32);
    assert_eq!(cost("gfx1201", "v_wmma_f32_16x16x16_f16 v[8:15], v[16:19], v[16:19], 0"), 16);
}
