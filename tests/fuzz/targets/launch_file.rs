//! Whatever reads as a launch is given to `examples/saxpy.ll`, for a few steps.
#![no_main]

use std::sync::LazyLock;

static SAXPY: LazyLock<gcnc::Program> = LazyLock::new(|| {
    let options = gcnc::Options::parse(["-filetype=hsaco"]).unwrap();
    gcnc::Program::load(gcnc::compile(include_str!("../../../examples/saxpy.ll"), &options).unwrap().bytes()).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(mut launch) = gcnc::Launch::from_json(text) {
        launch.step_limit = 1000;
        SAXPY.run(&launch).ok();
    }
});
