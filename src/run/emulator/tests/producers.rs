//! Code objects from other compilers keep running, although they break rules that gcnc's must keep.
//!
//! Each object in `tests/execution/emulator` was compiled from the `.ll` file beside it, whose head says how.

use super::assert_stops;
use crate::object::read::CodeObject;
use crate::run::emulator::Program;
use crate::run::emulator::producer::Producer;
use crate::run::emulator::program::IMAGE_BASE;
use crate::run::{Argument, Launch};

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/execution/emulator/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Today's output for one of the `.ll` files.
fn compile(name: &str, filetype: &str) -> Vec<u8> {
    let options = crate::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", filetype]).unwrap();
    let source = String::from_utf8(read(name)).unwrap();
    crate::compile(&source, &options).unwrap().bytes().to_vec()
}

/// The object must come from `producer` and give these first dwords, but stop if it is held to every rule.
#[track_caller]
fn assert_excused(name: &str, producer: Producer, args: &[&str], expected: &[u32], message: &str) {
    let mut program = Program::load(&read(name)).unwrap();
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
fn gcnc_names_itself() {
    for filetype in ["-filetype=obj", "-filetype=hsaco"] {
        let program = Program::load(&compile("call-without-a-stack.ll", filetype)).unwrap();
        assert_eq!(program.producer, Producer::Gcnc, "{filetype}");
    }
}

#[test]
fn a_mark_does_not_speak_for_all_that_is_linked_with_it() {
    let mut object = CodeObject::load(&compile("call-without-a-stack.ll", "-filetype=hsaco"), IMAGE_BASE).unwrap();
    object.metadata_notes = 2;
    assert_eq!(Producer::of(&object), Producer::Unmarked);
}

#[test]
fn metadata_without_spill_counts_is_handwritten() {
    let mut object = CodeObject::load(&read("call-without-a-stack.hsaco"), IMAGE_BASE).unwrap();
    object.kernels[0].has_spill_counts = false;
    assert_eq!(Producer::of(&object), Producer::Handwritten);
}
