//! Any text is read as a pattern test, and checked and updated with itself for the output.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gcnc::fuzzing::check_itself(text));
