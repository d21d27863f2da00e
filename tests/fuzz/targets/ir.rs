//! Any text is refused, or else prints as text that reads again.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let Some(printed) = gcnc::fuzzing::reprint(source) {
        assert!(gcnc::fuzzing::reprint(&printed).is_some(), "{printed}");
    }
});
