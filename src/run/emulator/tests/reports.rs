//! What a run tells its user: faults, cycles and traces.

use super::{assemble, fails, launch};

#[test]
fn a_fault_names_its_place() {
    let source = "s_mov_b32 m0, -1; v_lshlrev_b32 v1, 3, v0; ds_write_b32 v1, v0";
    let expected = "an access of 4 bytes at offset 256 is outside LDS, of 256 bytes\n  at 0x1c: ds_write_b32 v1, v0\n  \
        in kernel 'test', group (0, 0, 0), wave 0, lane 32";
    fails("fiji", source, expected);
}

#[test]
fn other_waves_hide_a_wait() {
    let mut program = assemble("fiji", "flat_load_dword v1, v[2:3]; s_waitcnt vmcnt(0)");
    let with_ten_waves = program.run(&launch(64)).unwrap();
    program.kernels[0].descriptor.vgprs = 256;
    let alone = program.run(&launch(64)).unwrap();
    assert_eq!((alone.instructions, alone.cycles), (7, 4 + 20 + 3 * 4 + 320 + 4));
    assert!((alone.cycles / 10..alone.cycles / 9).contains(&with_ten_waves.cycles));
}

#[test]
fn other_waves_do_not_hide_the_scalar_unit() {
    let source = ["s_mov_b32 s20, 0"; 100].join("; ");
    assert!(assemble("fiji", &source).run(&launch(64)).unwrap().cycles >= 400);
}

#[test]
fn a_trace_shows_what_was_written() {
    let mut trace = Vec::new();
    assemble("fiji", "v_lshrrev_b32 v1, 1, v0").trace(&launch(3), &mut trace).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    assert!(trace.lines().any(|line| line.contains("v_lshrrev_b32") && line.ends_with(" v1=[0*2 1]")), "{trace}");
}
