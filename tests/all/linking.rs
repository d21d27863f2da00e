//! gcnc's objects link with llc's, and calls between them work in both directions.

use super::GCNC;
use gcnc::{Argument, Launch, Program};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each is a result, and the parameters after the first.
const SIGNATURES: &[(&str, &[&str])] = &[
    ("i32", &["i32", "i64", "float", "double", "ptr addrspace(1)", "ptr addrspace(3)"]),
    ("signext i8", &["i8 signext", "i16 zeroext", "i1 zeroext", "i1 signext", "i8"]),
    ("i1", &["i1", "i16", "i24", "i48", "i128"]),
    ("half", &["half", "<2 x half>", "<3 x half>", "bfloat", "<2 x bfloat>"]),
    ("<3 x i16>", &["<2 x i16>", "<5 x i16>", "<4 x i8>", "<3 x i8>", "<8 x i1>"]),
    ("<4 x i8>", &["<3 x i32>", "<3 x double>", "<5 x float>", "<1 x i16>", "<2 x ptr>"]),
    ("{ i8, i8, half, i32 }", &["{ i16, i16, float }", "[3 x i32]", "[2 x <2 x i16>]"]),
    ("<32 x i32>", &["<28 x i32>", "i64", "i8", "half", "<2 x i16>", "i1", "<4 x float>", "<3 x i8>", "double"]),
    ("[33 x i32]", &["<16 x i64>", "i32"]),
    ("{ <32 x i32>, [32 x i32] }", &["i32"]),
];
/// The bytes for each value in a buffer, and the values for each lane.
const SLOT: usize = 256;
const SLOTS: usize = 24;
const LANES: usize = 4;

/// The type among a parameter's or a result's attributes.
fn bare(ty: &str) -> String {
    ty.replace("signext", "").replace("zeroext", "")
}

fn slot(ir: &mut String, name: &str, index: usize) {
    writeln!(ir, "%{name} = getelementptr i8, ptr addrspace(1) %base, i32 {}", index * SLOT).unwrap();
}

/// Each callee stores its parameters, what a `byval` one points to and its ids, and loads its result.
fn callees() -> String {
    let mut ir = String::new();
    for (number, (result, params)) in SIGNATURES.iter().enumerate() {
        let list: String = params.iter().enumerate().map(|(index, ty)| format!(", {ty} %a{index}")).collect();
        let head = format!("{result} @callee{number}(ptr addrspace(1) %base{list}, ptr addrspace(5) byval(i64) %copy)");
        writeln!(ir, "define {head} {{").unwrap();
        for (index, ty) in params.iter().enumerate() {
            slot(&mut ir, &format!("to{index}"), index + 1);
            writeln!(ir, "store {} %a{index}, ptr addrspace(1) %to{index}", bare(ty)).unwrap();
        }
        slot(&mut ir, "ids", SLOTS - 1);
        ir += "%copied = load i64, ptr addrspace(5) %copy
            store volatile i64 0, ptr addrspace(5) %copy
            %item = call i32 @llvm.amdgcn.workitem.id.x()
            %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
            %size = load i32, ptr addrspace(4) %packet
            %one = insertvalue { i64, i32, i32 } poison, i64 %copied, 0
            %two = insertvalue { i64, i32, i32 } %one, i32 %item, 1
            %all = insertvalue { i64, i32, i32 } %two, i32 %size, 2
            store { i64, i32, i32 } %all, ptr addrspace(1) %ids
            call void asm sideeffect \"v_mov_b32 v40, 0\\0Av_mov_b32 v48, 0\", \"~{v40},~{v48}\"()
            call void asm sideeffect \"s_mov_b32 s36, 0\\0As_mov_b32 s40, 0\", \"~{s36},~{s40}\"()\n";
        writeln!(ir, "%result = load {0}, ptr addrspace(1) %base\nret {0} %result\n}}", bare(result)).unwrap();
    }
    ir
}

/// Each kernel passes values from its buffer, and stores them again after the call, with the result.
fn callers() -> String {
    let mut ir = String::new();
    for (number, (result, params)) in SIGNATURES.iter().enumerate() {
        let list: String = params.iter().enumerate().map(|(index, ty)| format!(", {ty} %a{index}")).collect();
        let call = format!("{result} @callee{number}(ptr addrspace(1) %base{list}, ptr addrspace(5) byval(i64) %own)");
        writeln!(ir, "declare {call}\ndefine amdgpu_kernel void @caller{number}(ptr addrspace(1) %buffer) {{").unwrap();
        ir += "%own = alloca i64, addrspace(5)\n%id = call i32 @llvm.amdgcn.workitem.id.x()\n";
        writeln!(ir, "%base = getelementptr [{} x i8], ptr addrspace(1) %buffer, i32 %id", SLOTS * SLOT).unwrap();
        // llc declares no registers for a callee in another module.
        ir += "call void asm sideeffect \"\", \"~{v127},~{s90}\"()\n";
        ir += "store i64 81985529216486895, ptr addrspace(5) %own\n";
        for (index, ty) in params.iter().enumerate() {
            slot(&mut ir, &format!("from{index}"), index + 12);
            let load = if bare(ty).trim() == "i1" { "icmp eq i32 %id, 1" } else { "load TYPE, ptr addrspace(1) %from" };
            let load = load.replace("TYPE", &bare(ty)).replace("%from", &format!("%from{index}"));
            writeln!(ir, "%a{index} = {load}").unwrap();
        }
        slot(&mut ir, "to", SLOTS - 2);
        writeln!(ir, "%result = call {call}\nstore {} %result, ptr addrspace(1) %to", bare(result)).unwrap();
        for (index, ty) in params.iter().enumerate() {
            writeln!(ir, "store volatile {} %a{index}, ptr addrspace(1) %from{index}", bare(ty)).unwrap();
        }
        ir += "%kept = load i64, ptr addrspace(5) %own\nstore i64 %kept, ptr addrspace(1) %base\nret void\n}\n";
    }
    ir
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The objects that llc and gcnc make.
fn objects(source: &Path, ir: &str, cpu: &str) -> [PathBuf; 2] {
    std::fs::write(source, ir).unwrap();
    [("llc-22", "llc.o"), (GCNC, "gcnc.o")].map(|(compiler, extension)| {
        let flags = ["-mtriple=amdgcn-amd-amdhsa", "-filetype=obj"];
        let object = source.with_extension(extension);
        succeed(Command::new(compiler).args(flags).args(["-mcpu", cpu]).arg(source).arg("-o").arg(&object));
        object
    })
}

#[test]
#[ignore = "needs llc-22 and ld.lld-22"]
fn calls_cross_between_compilers() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    // No float in these bytes is a NaN, which a conversion might change. Each result of type i1 is 0 or 1.
    let mut bytes: Vec<u8> = (0..LANES * SLOTS * SLOT).map(|_| random.u8(..) & !0x40).collect();
    (0..LANES).for_each(|lane| bytes[lane * SLOTS * SLOT] = lane as u8 % 2);
    for cpu in ["tahiti", "hawaii", "fiji", "gfx900"] {
        let callers = objects(&folder.path().join("callers"), &callers(), cpu);
        let callees = objects(&folder.path().join("callees"), &callees(), cpu);
        let [reference, others @ ..] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(caller, callee)| {
            let linked = folder.path().join("linked");
            let parts = [&callers[caller], &callees[callee]];
            succeed(Command::new("ld.lld-22").arg("-shared").args(parts).arg("-o").arg(&linked));
            (Program::load(&std::fs::read(linked).unwrap()).unwrap(), parts)
        });
        for (number, signature) in SIGNATURES.iter().enumerate() {
            let mut launch = Launch::new(LANES as u32, LANES as u32, [Argument::Buffer(bytes.clone())]);
            launch.kernel = Some(format!("caller{number}"));
            let run = |(program, parts): &(Program, _)| match program.run(&launch) {
                Ok(mut outcome) => outcome.buffers.remove(0).unwrap(),
                Err(error) => panic!("{cpu}, {parts:?}, {signature:?}: {error}"),
            };
            let expected = run(&reference);
            for other in &others {
                let slot = run(other).chunks(SLOT).zip(expected.chunks(SLOT)).position(|(got, want)| got != want);
                assert_eq!(slot, None, "{cpu}, {:?}, {signature:?}", other.1);
            }
        }
    }
}

/// The linker keeps the first copy of a `linkonce_odr` function. At `-O0` that has a frame, of which a kernel that was
/// compiled beside an optimised copy knows nothing.
#[test]
#[ignore = "needs ld.lld-22"]
fn a_kernel_survives_another_copy_of_its_callee() {
    let module = |kernel: &str| {
        format!(
            "define linkonce_odr i32 @twice(i32 %x) noinline {{
              %slot = alloca [64 x i32], addrspace(5)
              %last = getelementptr i32, ptr addrspace(5) %slot, i32 63
              store i32 %x, ptr addrspace(5) %last
              %y = load i32, ptr addrspace(5) %last
              %sum = add i32 %x, %y
              ret i32 %sum
            }}
            define amdgpu_kernel void @{kernel}(ptr addrspace(1) %out, i32 %x) {{
              %result = call i32 @twice(i32 %x)
              store i32 %result, ptr addrspace(1) %out
              ret void
            }}"
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let linked = folder.path().join("linked");
    let mut link = Command::new("ld.lld-22");
    for (kernel, level) in [("unoptimised", "-O0"), ("optimised", "-O2")] {
        let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj", level]);
        let object = folder.path().join(kernel);
        std::fs::write(&object, gcnc::compile(&module(kernel), &options.unwrap()).unwrap().bytes()).unwrap();
        link.arg(object);
    }
    succeed(link.arg("-shared").arg("-o").arg(&linked));

    let mut launch = Launch::new(1, 1, [Argument::Buffer(vec![0; 4]), Argument::Value(vec![21, 0, 0, 0])]);
    launch.kernel = Some("optimised".into());
    let outcome = Program::load(&std::fs::read(linked).unwrap()).unwrap().run(&launch).unwrap();
    assert_eq!(outcome.buffers[0], Some(vec![42, 0, 0, 0]));
}
