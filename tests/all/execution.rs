//! Runs kernels that are too large to keep as files on the emulator, and tests `gcnc run` itself.

use super::gcnc;
use gcnc::{Launch, Options, Program};
use std::fmt::Write;

/// Compiles a module and loads its code object.
fn load(ir: &str, cpu: &str) -> Program {
    Program::load(&code_object(ir, cpu)).unwrap()
}

fn code_object(ir: &str, cpu: &str) -> Vec<u8> {
    let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-filetype=hsaco", "-mcpu", cpu]).unwrap();
    gcnc::compile(ir, &options).unwrap().bytes().to_vec()
}

/// A launch of one work-item, with arguments as `gcnc run` takes them.
fn launch(args: &[&str]) -> Launch {
    Launch::new(1, 1, args.iter().map(|arg| arg.parse().unwrap()))
}

fn buffer_of(dwords: impl IntoIterator<Item = u32>) -> Option<Vec<u8>> {
    Some(dwords.into_iter().flat_map(u32::to_le_bytes).collect())
}

/// The text for each number below `count`, one after another.
fn repeated(count: u32, text: impl Fn(u32) -> String) -> String {
    (0..count).map(|index| text(index) + "\n").collect()
}

/// A branch's 16 bits reach 128 KiB. This loop is longer, and is also jumped over.
#[test]
fn branches_reach_beyond_128_kib() {
    const STEPS: u32 = 9000;
    // Each constant needs a literal, which doubles its instruction's size.
    let constant = |step: u32| step.wrapping_mul(0x9e37_79b9) | 0x100;
    let steps = repeated(STEPS, |step| {
        let next = step + 1;
        format!("%y{step} = xor i32 %x{step}, {}\n%x{next} = add i32 %y{step}, {}", constant(step), constant(!step))
    });
    let ir = format!(
        "define amdgpu_kernel void @far(ptr addrspace(1) %out, i32 %rounds) {{
        entry:
          %skip = icmp eq i32 %rounds, 0
          br i1 %skip, label %done, label %loop
        loop:
          %round = phi i32 [ 0, %entry ], [ %next, %loop ]
          %x0 = phi i32 [ 1, %entry ], [ %last, %loop ]
          {steps}
          %last = add i32 %x{STEPS}, %round
          %next = add i32 %round, 1
          %again = icmp ult i32 %next, %rounds
          br i1 %again, label %loop, label %done
        done:
          %result = phi i32 [ 1, %entry ], [ %last, %loop ]
          store i32 %result, ptr addrspace(1) %out
          ret void
        }}"
    );
    let after_steps = |x: u32| (0..STEPS).fold(x, |x, step| (x ^ constant(step)).wrapping_add(constant(!step)));

    for cpu in ["tahiti", "gfx900"] {
        let object = code_object(&ir, cpu);
        assert!(object.len() > 128 << 10);
        let program = Program::load(&object).unwrap();
        for rounds in [0, 2] {
            let expected = (0..rounds).fold(1, |x, round| after_steps(x).wrapping_add(round));
            let outcome = program.run(&launch(&["i32[1]", &format!("i32:{rounds}")])).unwrap();
            assert_eq!(outcome.buffers[0], buffer_of([expected]), "{cpu}, {rounds} rounds");
        }
    }
}

/// So many values live across so many blocks that liveness stops recording the holes in later live ranges. The phi must
/// then still not share a register with its first input, which is live on the other paths.
#[test]
fn long_live_ranges_stay_apart() {
    const VALUES: u32 = 240;
    const BRANCHES: u32 = 400;
    const EXITS: u32 = 70;
    let loads = repeated(VALUES, |index| format!("%v{index} = load volatile i32, ptr addrspace(1) %out"));
    let stores = repeated(VALUES, |index| format!("store volatile i32 %v{index}, ptr addrspace(1) %out"));
    let branches = repeated(BRANCHES, |index| {
        let next = index + 1;
        format!(
            "test{index}:
              %taken{index} = icmp eq i32 %way, -{next}
              br i1 %taken{index}, label %then{index}, label %test{next}
            then{index}:
              store volatile i32 0, ptr addrspace(1) %out
              br label %test{next}"
        )
    });
    let exits = repeated(EXITS, |index| {
        let next = index + 1;
        format!(
            "exit{index}:
              store volatile i32 0, ptr addrspace(1) %out
              %leaves{index} = icmp eq i32 %way, {index}
              br i1 %leaves{index}, label %join, label %exit{next}"
        )
    });
    let later_inputs = repeated(EXITS, |index| format!(", [ {0}, %exit{0} ]", index + 1));
    let ir = format!(
        r#"define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %late, i32 %way)
            "amdgpu-flat-work-group-size"="1,64" {{
          {loads}
          br label %test0
        {branches}
        test{BRANCHES}:
          {stores}
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %first = add i32 %id, 1000
          br label %exit0
        {exits}
        exit{EXITS}:
          store volatile i32 %first, ptr addrspace(1) %late
          br label %join
        join:
          %result = phi i32 [ %first, %exit0 ] {later_inputs}
          store volatile i32 %result, ptr addrspace(1) %out
          ret void
        }}"#
    );

    let options = Options::parse(["-mcpu=gfx900"]).unwrap();
    let outcome = gcnc::check(&ir, &options, &launch(&["i32[1]", "i32[1]", &format!("i32:{EXITS}")]), 0).unwrap();
    assert_eq!(outcome.buffers[..2], [buffer_of([EXITS]), buffer_of([1000])]);
}

/// Ten waves leave 24 VGPRs, whose lanes cannot hold this many spilled scalars. The kernel must compile all the same.
#[test]
fn a_wish_for_waves_gives_way_to_spilled_scalars() {
    const SCALARS: u32 = 1800;
    let mut ir = String::from(r#"define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-waves-per-eu"="10" {"#);
    for index in 0..SCALARS {
        writeln!(ir, r#"%v{index} = call i32 asm sideeffect "s_mov_b32 $0, {index}", "=s"()"#).unwrap();
    }
    for index in 0..SCALARS {
        writeln!(ir, "%p{index} = getelementptr i32, ptr addrspace(1) %out, i32 {index}").unwrap();
        writeln!(ir, "store volatile i32 %v{index}, ptr addrspace(1) %p{index}").unwrap();
    }
    ir += "ret void }";

    let outcome = load(&ir, "gfx900").run(&launch(&[&format!("i32[{SCALARS}]")])).unwrap();
    assert_eq!(outcome.buffers[0], buffer_of(0..SCALARS));
}

/// All that `gcnc run` prints for the example kernel, with these arguments and this standard input.
fn saxpy(args: &[&str], input: &str) -> String {
    let output = gcnc(&[&["run", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saxpy.ll")], args].concat(), input);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_buffer_may_come_from_numpy() {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2), }\n";
    let mut bytes = b"\x93NUMPY\x01\x00".to_vec();
    bytes.extend((header.len() as u16).to_le_bytes());
    bytes.extend(header.bytes());
    bytes.extend([1.5f32, -2.0].map(f32::to_le_bytes).as_flattened());
    let file = tempfile::NamedTempFile::with_suffix(".npy").unwrap();
    std::fs::write(&file, bytes).unwrap();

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
