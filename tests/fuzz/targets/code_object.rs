//! Whatever loads also runs, for a few steps, with the arguments of `examples/saxpy.ll`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(program) = gcnc::Program::load(bytes) {
        let mut launch =
            gcnc::Launch::new(64, 64, ["f32:2", "f32[4]", "f32[4]", "i32:4"].map(|arg| arg.parse().unwrap()));
        launch.step_limit = 1000;
        program.run(&launch).ok();
    }
});
