//! Any bitcode or archive is refused, or else links into a module that the verifier accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gcnc::fuzzing::link(bytes));
