//! Code objects from other compilers keep running, although they break rules that gcnc's must keep.
//!
//! Each object in `tests/execution/emulator` was compiled from the `.ll` file beside it, whose head says how.

use super::assert_stops;
use crate::run::emulator::Program;
use crate::run::emulator::producer::{Marks, Producer};
use crate::run::{Argument, Launch};

fn load(name: &str) -> Program {
    let path = format!("{}/tests/execution/emulator/{name}", env!("CARGO_MANIFEST_DIR"));
    Program::load(&std::fs::read(path).unwrap()).unwrap()
}

/// The object must come from `producer` and give these first dwords, but stop if it is held to every rule.
#[track_caller]
fn assert_excused(name: &str, producer: Producer, args: &[&str], expected: &[u32], message: &str) {
    let mut program = load(name);
    assert_eq!(program.producer, producer);
    let launch = Launch::new(1, 1, args.iter().map(|text| text.parse::<Argument>().unwrap()));
    let outcome = program.run(&launch).unwrap();
    let expected: Vec<u8> = expected.iter().flat_map(|dword| dword.to_le_bytes()).collect();
    assert_eq!(outcome.buffers[0], Some(expected));

    program.producer = Producer::Gcnc;
    assert_stops(&program, &launch, message);
}

#[test]
fn the_first_release_may_enable_scratch_with_no_size() {
    for name in ["call-without-a-stack.hsaco", "call-without-a-stack.o", "call-without-a-stack.lld.hsaco"] {
        assert_excused(name, Producer::Unmarked, &["i32[1]", "i32:21"], &[42], "with a size of 0");
    }
}

#[test]
fn the_first_release_may_overwrite_a_scalar_address() {
    let args = ["i32[2]", "i32[8]:0..", "i32:1"];
    assert_excused("misaligned-scalar-load.hsaco", Producer::Unmarked, &args, &[1, 2], "may not overwrite");
}

#[test]
fn llvm_may_break_a_long_clause() {
    assert_excused("long-clause.o", Producer::Llvm, &["i32[1]:7"], &[14], "both reads and writes");
}

#[test]
fn marks_tell_the_producer() {
    let compiled = |comment| Marks { comment, has_spill_counts: true, metadata_notes: 1, has_gpr_maximums: false };
    for (marks, expected) in [
        (compiled(b"\0gcnc 0.1.0\0"), Producer::Gcnc),
        (compiled(b"Linker: LLD 22\0\0gcnc 0.1.0\0"), Producer::Gcnc),
        (compiled(b"Linker: LLD 22\0"), Producer::Unmarked),
        (Marks { metadata_notes: 2, ..compiled(b"gcnc 0.1.0\0") }, Producer::Unmarked),
        (Marks { has_gpr_maximums: true, ..compiled(b"") }, Producer::Llvm),
        (Marks { has_spill_counts: false, ..compiled(b"") }, Producer::Handwritten),
    ] {
        assert_eq!(Producer::identify(&marks), expected);
    }
}
