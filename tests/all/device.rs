//! The emulator as a library: a device that lasts, progress, kernels' names, and groups on several threads.

use gcnc::{Argument, Device, Launch, Options, Program, Watch};
use std::ops::ControlFlow;

fn code_object(ir: &str) -> Vec<u8> {
    let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-filetype=hsaco", "-mcpu=gfx900"]).unwrap();
    gcnc::compile(ir, &options).unwrap().bytes().to_vec()
}

fn named(kernel: &str, args: impl IntoIterator<Item = Argument>) -> Launch {
    let mut launch = Launch::new(1, 1, args);
    launch.kernel = Some(kernel.into());
    launch
}

#[test]
fn one_program_follows_a_pointer_to_the_global_of_another() {
    let owner = "@count = addrspace(1) global i32 40
        define amdgpu_kernel void @publish(ptr addrspace(1) %slot) {
          %old = atomicrmw add ptr addrspace(1) @count, i32 1 monotonic
          store ptr addrspace(1) @count, ptr addrspace(1) %slot
          ret void
        }";
    let reader = "define amdgpu_kernel void @follow(ptr addrspace(1) %out, ptr addrspace(1) %slot) {
          %pointer = load ptr addrspace(1), ptr addrspace(1) %slot
          %value = load i32, ptr addrspace(1) %pointer
          store i32 %value, ptr addrspace(1) %out
          ret void
        }";
    let mut device = Device::new();
    let [owner, reader] = [owner, reader].map(|ir| device.load(&code_object(ir)).unwrap());
    let slot = device.allocate(8).unwrap();
    let follow = named("follow", [Argument::Buffer(vec![0; 4]), Argument::Address(slot)]);
    for expected in [41, 42] {
        device.launch(owner, &named("publish", [Argument::Address(slot)])).unwrap();
        assert_eq!(device.launch(reader, &follow).unwrap().buffers[0], Some(vec![expected, 0, 0, 0]));
    }
    let (count, size) = device.global(owner, "count").unwrap();
    assert_eq!(device.read(count, size).unwrap(), [42, 0, 0, 0]);

    assert!(device.write(slot + 4, &[0; 8]).unwrap_err().to_string().contains("outside buffer 0"));
    device.free(slot).unwrap();
    assert!(device.launch(reader, &follow).unwrap_err().to_string().contains("was freed"));
    assert!(device.free(slot).is_err());
}

#[test]
fn a_kernel_goes_by_its_demangled_name() {
    let kernel = |name| format!("define amdgpu_kernel void @{name}(ptr addrspace(1) %out) {{ ret void }}\n");
    let program =
        Program::load(&code_object(&["_ZN2ns3sumIfEEvPT_", "_ZN2ns3sumIiEEvPT_"].map(kernel).concat())).unwrap();
    let run = |name| program.run(&named(name, [Argument::Null])).map_err(|error| error.to_string());
    for name in ["sum<float>", "ns::sum<int>", "void ns::sum<float>(float*)", "_ZN2ns3sumIiEEvPT_"] {
        run(name).unwrap();
    }
    assert!(run("sum").unwrap_err().starts_with("several kernels are named 'sum'"));
    assert!(run("su").unwrap_err().contains("the program has: void ns::sum<float>(float*), "));
    let error = program.run(&named("sum<int>", [])).unwrap_err().to_string();
    assert!(error.ends_with("takes 1 arguments, not 0\n  argument 0: a buffer (out)"), "{error}");
}

#[test]
fn the_caller_cancels_a_run_and_keeps_what_it_printed() {
    let ir = r#"@format = addrspace(4) constant [4 x i8] c"hi\0A\00"
        declare i32 @printf(ptr addrspace(4), ...)
        define amdgpu_kernel void @spin(ptr addrspace(1) %flag) {
          call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format)
          br label %loop
        loop:
          store volatile i32 0, ptr addrspace(1) %flag
          br label %loop
        }"#;
    let program = Program::load(&code_object(ir)).unwrap();
    let mut launch = named("spin", [Argument::Buffer(vec![0; 4])]);
    let mut output = Vec::new();
    let mut cancel = |_| ControlFlow::Break(());
    let error = program.run_watched(&launch, Watch::default().progress(&mut cancel).output(&mut output)).unwrap_err();
    assert!(error.to_string().starts_with("the run was cancelled"));
    assert_eq!(output, b"hi\n");

    launch.step_limit = 1000;
    assert!(program.run(&launch).unwrap_err().to_string().ends_with("the kernel printed:\nhi"));
}

/// After some scalar work, each group adds the unaligned word at `distance` bytes before its own to that.
const CHAIN: &str = "
    define amdgpu_kernel void @chain(ptr addrspace(1) %data, i32 %distance, i32 %from) {
    entry:
      %group = call i32 @llvm.amdgcn.workgroup.id.x()
      br label %work
    work:
      %round = phi i32 [ 0, %entry ], [ %next, %work ]
      %hash = phi i32 [ %group, %entry ], [ %mixed, %work ]
      %product = mul i32 %hash, 33
      %mixed = xor i32 %product, %round
      %next = add i32 %round, 1
      %limit = add i32 %group, 150
      %more = icmp ult i32 %next, %limit
      br i1 %more, label %work, label %add
    add:
      %own = getelementptr [5 x i8], ptr addrspace(1) %data, i32 %group
      %depends = icmp uge i32 %group, %from
      %back = select i1 %depends, i32 %distance, i32 0
      %other = getelementptr i8, ptr addrspace(1) %own, i32 %back
      %value = load volatile i32, ptr addrspace(1) %other, align 1
      %sum = add i32 %value, %mixed
      store i32 %sum, ptr addrspace(1) %own, align 1
      ret void
    }";

#[test]
fn threads_change_no_result_and_no_error() {
    let program = Program::load(&code_object(CHAIN)).unwrap();
    let run = |distance: i32, from: u32, step_limit, threads| {
        let values = [distance.to_le_bytes(), from.to_le_bytes()].map(|bytes| Argument::Value(bytes.into()));
        let mut launch = Launch::new(100, 1, [Argument::Buffer(vec![1; 510])].into_iter().chain(values));
        (launch.step_limit, launch.threads) = (step_limit, threads);
        let outcome = program.run(&launch).map_err(|error| error.to_string())?;
        Ok::<_, String>((outcome.buffers, outcome.instructions, outcome.cycles))
    };
    let instructions = run(0, 0, u64::MAX, 1).unwrap().1;
    assert!(instructions > 100_000, "{instructions} are too few for threads");
    // Independent groups, one byte from the group before, one from the group after, a fault, and the step limit.
    for (distance, from, limit) in
        [(0, 0, u64::MAX), (-2, 60, u64::MAX), (2, 0, u64::MAX), (1000, 70, u64::MAX), (0, 0, instructions - 9000)]
    {
        assert_eq!(run(distance, from, limit, 3), run(distance, from, limit, 1));
    }
}
