//! Runs kernels that are too large to keep as files on the emulator, and tests `gcnc run` itself.

use super::gcnc;
use gcnc::{Launch, Options, Program};
use std::fmt::Write;

/// A branch's 16 bits reach 128 KiB. This loop is longer, and is also jumped over.
#[test]
fn branches_reach_beyond_128_kib() {
    const STEPS: u32 = 9000;
    let constant = |step: u32| step.wrapping_mul(0x9e37_79b9) | 0x100;
    let mut ir = String::from(
        "define amdgpu_kernel void @far(ptr addrspace(1) %out, i32 %rounds) {
        entry:
          %skip = icmp eq i32 %rounds, 0
          br i1 %skip, label %done, label %loop
        loop:
          %round = phi i32 [ 0, %entry ], [ %next, %loop ]
          %x0 = phi i32 [ 1, %entry ], [ %last, %loop ]\n",
    );
    for step in 0..STEPS {
        writeln!(ir, "%y{step} = xor i32 %x{step}, {}", constant(step)).unwrap();
        writeln!(ir, "%x{} = add i32 %y{step}, {}", step + 1, constant(!step)).unwrap();
    }
    writeln!(ir, "%last = add i32 %x{STEPS}, %round").unwrap();
    ir += "%next = add i32 %round, 1
          %again = icmp ult i32 %next, %rounds
          br i1 %again, label %loop, label %done
        done:
          %result = phi i32 [ 1, %entry ], [ %last, %loop ]
          store i32 %result, ptr addrspace(1) %out
          ret void
        }";
    let body = |x: u32| (0..STEPS).fold(x, |x, step| (x ^ constant(step)).wrapping_add(constant(!step)));
    for cpu in ["tahiti", "gfx900"] {
        let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-filetype=hsaco", "-mcpu", cpu]).unwrap();
        let output = gcnc::compile(&ir, &options).unwrap();
        assert!(output.bytes().len() > 128 << 10);
        let program = Program::load(output.bytes()).unwrap();
        for rounds in [0, 2] {
            let args = ["i32[1]".parse().unwrap(), format!("i32:{rounds}").parse().unwrap()];
            let expected = (0..rounds).fold(1, |x, round| body(x).wrapping_add(round));
            let outcome = program.run(&Launch::new(1, 1, args)).unwrap();
            assert_eq!(outcome.buffers[0], Some(expected.to_le_bytes().to_vec()), "{cpu}, {rounds} rounds");
        }
    }
}

/// So many values live across so many blocks that the later live ranges lose their holes. A phi must then still keep
/// apart from its first entry, which lives on.
#[test]
fn long_live_ranges_stay_apart() {
    let lines = |count: u32, line: &dyn Fn(u32, u32) -> String| {
        (0..count).map(|at| line(at, at + 1) + "\n").collect::<String>()
    };
    let store = |value: &str| format!("store volatile i32 {value}, ptr addrspace(1) %out");
    let touch = store("0");
    let loads = lines(240, &|at, _| format!("%v{at} = load volatile i32, ptr addrspace(1) %out"));
    let ifs = lines(400, &|at, next| {
        format!(
            "b{at}: %c{at} = icmp eq i32 %way, -{next} br i1 %c{at}, label %s{at}, label %b{next} s{at}: {touch} br label %b{next}"
        )
    });
    let stores = lines(240, &|at, _| store(&format!("%v{at}")));
    let exits = lines(70, &|at, next| {
        format!("p{at}: {touch} %d{at} = icmp eq i32 %way, {at} br i1 %d{at}, label %join, label %p{next}")
    });
    let entries = lines(70, &|_, next| format!(", [ {next}, %p{next} ]"));
    let ir = format!(
        r#"define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %late, i32 %way) "amdgpu-flat-work-group-size"="1,64" {{
          {loads} br label %b0 {ifs}
        b400: {stores}
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %first = add i32 %id, 1000
          br label %p0 {exits}
        p70:
          store volatile i32 %first, ptr addrspace(1) %late
          br label %join
        join:
          %result = phi i32 [ %first, %p0 ] {entries} {}
          ret void
        }}"#,
        store("%result")
    );
    let launch = Launch::new(1, 1, ["i32[1]", "i32[1]", "i32:70"].map(|arg| arg.parse().unwrap()));
    let outcome = gcnc::check(&ir, &Options::parse(["-mcpu=gfx900"]).unwrap(), &launch, 0).unwrap();
    assert_eq!(outcome.buffers[..2], [70, 1000].map(|value: u32| Some(value.to_le_bytes().to_vec())));
}

/// Ten waves leave 24 VGPRs, whose lanes cannot hold this many scalars.
#[test]
fn a_wish_for_waves_gives_way_to_spilled_scalars() {
    let mut ir = String::from(r#"define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-waves-per-eu"="10" {"#);
    for at in 0..1800 {
        writeln!(ir, r#"%v{at} = call i32 asm sideeffect "s_mov_b32 $0, {at}", "=s"()"#).unwrap();
    }
    for at in 0..1800 {
        writeln!(ir, "%p{at} = getelementptr i32, ptr addrspace(1) %out, i32 {at}").unwrap();
        writeln!(ir, "store volatile i32 %v{at}, ptr addrspace(1) %p{at}").unwrap();
    }
    let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-filetype=hsaco", "-mcpu=gfx900"]).unwrap();
    let program = Program::load(gcnc::compile(&(ir + "ret void }"), &options).unwrap().bytes()).unwrap();
    let outcome = program.run(&Launch::new(1, 1, ["i32[1800]".parse().unwrap()])).unwrap();
    assert_eq!(outcome.buffers[0], Some((0..1800u32).flat_map(u32::to_le_bytes).collect()));
}

fn saxpy(args: &[&str], input: &str) -> String {
    let output = gcnc(&[&["run", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saxpy.ll")], args].concat(), input);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_buffer_may_come_from_numpy() {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2), }\n";
    let (length, data) = ((header.len() as u16).to_le_bytes(), [1.5f32, -2.0].map(f32::to_le_bytes));
    let file = tempfile::NamedTempFile::with_suffix(".npy").unwrap();
    std::fs::write(&file, [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data.as_flattened()].concat())
        .unwrap();
    let output = saxpy(&["--global=2", "f32:2", file.path().to_str().unwrap(), "f32[2]:10..", "i32:2"], "");
    assert!(output.starts_with("argument 1: f32[2]: 1.5, -2.0\nargument 2: f32[2]: 13.0, 7.0\n"), "{output}");
}

#[test]
fn a_launch_file_gives_json() {
    let args = r#"[{"value": "00000040"}, {"buffer": "0000803f"}, {"buffer": "0000803f"}, {"value": "01000000"}]"#;
    let output = saxpy(&["--launch", "-"], &format!("\u{feff}{{\r\n\t\"args\": {args}}}"));
    assert!(output.starts_with(r#"{"buffers":[null,"0000803f","00004040",null],"instructions":"#), "{output}");
}

#[test]
fn a_number_is_not_taken_for_bytes() {
    let output = saxpy(&["--launch", "-"], r#"{"args": [{"value": "0x40000000"}]}"#);
    assert!(output.contains("expected bytes in memory order"), "{output}");
}

#[test]
fn a_wrong_launch_is_explained() {
    for (args, message) in [
        (&["f32:2"][..], "'saxpy' takes 4 arguments, not 1"),
        (&["--kernel", "axpy"], "no kernel is named 'axpy'; the program has: saxpy"),
        (&["i8:256"], "'256' is no i8"),
        (&["f32[1]:1,2"], "2 values do not fit in 1 elements"),
        (&["--local", "64,64"], "more than 1024 work-items"),
        (&["--global=2", "f32:2", "f32[1]", "f32[2]", "i32:2"], "offset 4 is outside argument 1, of 4 bytes"),
        (&["f32:2", "f32[]:1", "f32[1]", "i32:1", "--expect", "2=3"], "argument 2: element 0 is 2.0, not 3.0"),
    ] {
        let output = saxpy(args, "");
        assert!(output.contains(message), "{output}");
    }
}
