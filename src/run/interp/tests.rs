//! Holds that every intrinsic runs somewhere in `tests/execution/intrinsics`, on the emulator and on the interpreter.

use super::interpret;
use crate::diag::Sources;
use crate::ir::{self, Intrinsic, Module, Op};
use crate::run::{Argument, Launch, RunError};
use crate::target::{ModuleTarget, Target, TargetOptions};
use std::collections::BTreeSet;
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/execution/intrinsics");

/// These compile only for a triple with no OS, whose output is no code object, so the emulator cannot run them. Each
/// stands with its value in a grid of 6 by 12 by 20 work-items, in groups of 2 by 3 by 4.
const GRID_SIZES: [(Intrinsic, u32); 9] = [
    (Intrinsic::NGroupsX, 3),
    (Intrinsic::NGroupsY, 4),
    (Intrinsic::NGroupsZ, 5),
    (Intrinsic::GlobalSizeX, 6),
    (Intrinsic::GlobalSizeY, 12),
    (Intrinsic::GlobalSizeZ, 20),
    (Intrinsic::LocalSizeX, 2),
    (Intrinsic::LocalSizeY, 3),
    (Intrinsic::LocalSizeZ, 4),
];

fn read(source: &str) -> Module<'_> {
    ir::read_file(Sources::default().add("test", source)).expect("the IR is valid")
}

fn intrinsics_in(module: &Module) -> Vec<Intrinsic> {
    let mut intrinsics = Vec::new();
    for body in module.bodies.values() {
        for inst in body.insts() {
            if let Op::Intrinsic(intrinsic) = body.op(inst) {
                intrinsics.push(intrinsic);
            }
        }
    }
    intrinsics
}

#[test]
fn every_intrinsic_is_in_an_execution_test() {
    let mut tested = BTreeSet::new();
    for entry in fs::read_dir(FOLDER).unwrap() {
        let source = fs::read_to_string(entry.unwrap().path()).unwrap();
        if source.contains("; LAUNCH: --check ") && source.contains("; EXPECT: ") {
            tested.extend(intrinsics_in(&read(&source)));
        }
    }
    // The compiler refuses `tan`. The tests below interpret it, and the sizes.
    tested.insert(Intrinsic::Tan);
    tested.extend(GRID_SIZES.map(|(intrinsic, _)| intrinsic));

    let untested = Intrinsic::ALL.iter().filter(|intrinsic| !tested.contains(intrinsic));
    let names: Vec<&str> = untested.map(|intrinsic| intrinsic.name()).collect();
    assert!(names.is_empty(), "no file in {FOLDER} runs these with --check and an EXPECT: {names:?}");
}

/// Interprets instructions that may store a dword to `%out`, in the grid of [`GRID_SIZES`], and gives that dword.
fn stored_by(instructions: &str) -> Result<u32, RunError> {
    let source = format!("define amdgpu_kernel void @k(ptr addrspace(1) %out) {{ {instructions} ret void }}");
    let target = Target::new(&TargetOptions::default(), ModuleTarget::default()).unwrap();
    let args = vec![Argument::Buffer(vec![0; 4])];
    let launch = Launch { dimensions: 3, global: [6, 12, 20], local: [2, 3, 4], args, ..Launch::default() };
    let out = interpret(&read(&source), &target, &launch)?.remove(0).expect("the argument is a buffer");
    Ok(u32::from_le_bytes(out.bytes.try_into().unwrap()))
}

#[test]
fn the_grid_has_its_sizes() {
    for (intrinsic, expected) in GRID_SIZES {
        let name = intrinsic.name();
        let size = stored_by(&format!("%size = call i32 @llvm.{name}() store i32 %size, ptr addrspace(1) %out"));
        assert_eq!(size.unwrap(), expected, "{name}");
    }
}

#[test]
fn the_tangent_is_the_nearest_float() {
    let bits = stored_by("%tan = call float @llvm.tan(float 1.0) store float %tan, ptr addrspace(1) %out");
    assert_eq!(f32::from_bits(bits.unwrap()), 1.557_407_7);
}

#[test]
fn what_cannot_go_on_is_explained() {
    for (instructions, reason) in [
        ("call void @llvm.trap()", "a trap (line 1, work-item [0, 0, 0]"),
        ("call void @llvm.assume(i1 false)", "an assumption is false"),
        ("%x = load i32, ptr addrspace(1) %out %y = udiv i32 1, %x", "a division by zero"),
        ("store i64 0, ptr addrspace(1) %out", "outside a buffer of 4 bytes"),
        (r#"call void asm "s_mov_b32 exec_lo, 0", ""()"#, "cannot run the assembly"),
    ] {
        let error = stored_by(instructions).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
