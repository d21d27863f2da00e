//! A test file is its own input.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gcnc::fuzzing::check_itself(text));
