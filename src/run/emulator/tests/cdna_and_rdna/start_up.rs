//! What a wave finds in its registers, and what its descriptor must say.

use super::{lanes, stored_by, storing_v1};
use crate::object::read::Enables;
use crate::run::emulator::tests::{assemble, assert_stops, fails, launch, needs};
use crate::run::{Argument, Launch};

#[test]
fn ids_are_packed() {
    let source = "v_mov_b32 v4, ttmp7; v_mov_b32 v5, ttmp8; v_mov_b32 v6, ttmp9; v_mov_b32 v7, v0; \
        global_store_dwordx4 v[2:3], v[4:7], off";
    let mut program = assemble("gfx1201", source);
    let descriptor = &mut program.kernels[0].descriptor;
    descriptor.enables |= Enables::GROUP_ID_X | Enables::GROUP_ID_Y | Enables::GROUP_ID_Z;
    descriptor.work_item_ids = 3;
    let launch = Launch {
        dimensions: 3,
        global: [8, 9, 16],
        local: [4, 3, 4],
        ..Launch::new(1, 1, [Argument::Buffer(vec![0; 16])])
    };
    let buffer = program.run(&launch).unwrap().buffers.remove(0).unwrap();
    // The last work-item of the last group stores last.
    assert_eq!(buffer, [3 << 16 | 2, 1 << 25, 1, 3 << 20 | 2 << 10 | 3].map(u32::to_le_bytes).as_flattened());
}

#[test]
fn arguments_are_preloaded() {
    let mut program = storing_v1("gfx942", "s_sub_u32 s8, s6, s5; v_mov_b32 v1, s8");
    program.kernels[0].descriptor.preloaded_dwords = 1..2;
    assert_stops(&program, &launch(1), "7 user SGPRs");
    program.kernels[0].descriptor.user_sgprs = 7;
    assert_eq!(stored_by(&program)[0], 0);
}

#[test]
fn a_wave_has_its_size() {
    let count = "v_mbcnt_lo_u32_b32 v1, -1, 0; v_mbcnt_hi_u32_b32 v1, -1, v1";
    assert_eq!(["gfx1030", "gfx1030:wave64"].map(|cpu| lanes(cpu, count)[40]), [8, 40]);
}

#[test]
fn flat_scratch_is_set_through_hardware_registers() {
    let base = "s_add_u32 s8, s0, s6; s_addc_u32 s9, s1, 0; s_and_b32 s9, s9, 0xffff";
    let set = "s_setreg_b32 hwreg(20), s8; s_setreg_b32 hwreg(21), s9";
    needs("gfx1030", &format!("{base}; <{set};> scratch_store_dword off, v0, off"), "flat_scratch is not set up");
}

#[test]
fn the_descriptor_is_checked() {
    fails("gfx90a", "v_accvgpr_write_b32 a64, 0", "a64 is beyond the 64 AGPRs");
    fails("gfx1100", "", "starts with 6 SGPRs set");
}
