//! The C interface, which `gcnc.h` declares and documents. No panic crosses it.

use crate::{Error, Options, Output, compile, ir};
use std::ffi::{CStr, c_char};
use std::{panic, ptr, slice};

/// Starts with the fields of `gcnc_result`, which point into the two that follow.
#[repr(C)]
struct CResult {
    output: *const u8,
    size: usize,
    message: *const u8,
    output_bytes: Vec<u8>,
    message_bytes: Vec<u8>,
}

impl CResult {
    fn new(output: Option<&[u8]>, message: &str) -> CResult {
        let output_bytes = [output.unwrap_or_default(), b"\0"].concat();
        let message_bytes = [message.as_bytes(), b"\0"].concat();
        CResult {
            output: output.map_or(ptr::null(), |_| output_bytes.as_ptr()),
            size: output_bytes.len() - 1,
            message: message_bytes.as_ptr(),
            output_bytes,
            message_bytes,
        }
    }
}

fn run(source: &[u8], flags: &[&CStr]) -> Result<Output, Error> {
    let options = Options::parse(flags.iter().map(|flag| flag.to_string_lossy()))?;
    compile(ir::decode(source).map_err(|error| Error::new(error, ""))?, &options)
}

/// # Safety
/// Unless it is null, `items` points to `count` items that outlive the slice.
unsafe fn array<'a, T>(items: *const T, count: usize) -> &'a [T] {
    if items.is_null() { &[] } else { unsafe { slice::from_raw_parts(items, count) } }
}

/// # Safety
/// `ir` points to `ir_size` bytes, and `flags` to `flag_count` C strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_compile(
    ir: *const u8,
    ir_size: usize,
    flags: *const *const c_char,
    flag_count: usize,
) -> *mut CResult {
    let (source, flags) = unsafe { (array(ir, ir_size), array(flags, flag_count)) };
    let flags: Vec<_> =
        flags.iter().filter(|flag| !flag.is_null()).map(|&flag| unsafe { CStr::from_ptr(flag) }).collect();
    Box::into_raw(Box::new(match panic::catch_unwind(|| run(source, &flags)) {
        Ok(Ok(output)) => {
            let notes: Vec<_> = output.warnings().iter().map(String::as_str).chain(output.report()).collect();
            CResult::new(Some(output.bytes()), &notes.join("\n"))
        }
        Ok(Err(error)) => CResult::new(None, &error.to_string()),
        Err(panic) => {
            let reason = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            CResult::new(None, &format!("error: a fault in gcnc: {}", reason.unwrap_or_default()))
        }
    }))
}

/// # Safety
/// `result` is null, or came from `gcnc_compile` and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_free(result: *mut CResult) {
    if !result.is_null() {
        drop(unsafe { Box::from_raw(result) });
    }
}
