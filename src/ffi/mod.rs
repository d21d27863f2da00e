//! The C interface, which `gcnc.h` declares and documents. No panic crosses it.

use crate::{Error, Options, Output, compile, ir};
use std::any::Any;
use std::ffi::{CStr, c_char};
use std::{panic, ptr, slice};

/// C sees the first three fields as a `gcnc_result`. They point into the last two, which own the bytes.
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

fn compile_with_flags(source: &[u8], flags: &[&CStr]) -> Result<Output, Error> {
    let options = Options::parse(flags.iter().map(|flag| flag.to_string_lossy()))?;
    let text = ir::decode(source).map_err(|error| Error::new(error, ""))?;
    compile(text, &options)
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    match payload.downcast_ref::<String>() {
        Some(formatted) => formatted,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    }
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
    let source = unsafe { array(ir, ir_size) };
    let flags = unsafe { array(flags, flag_count) }.iter().filter(|flag| !flag.is_null());
    let flags: Vec<&CStr> = flags.map(|&flag| unsafe { CStr::from_ptr(flag) }).collect();

    let result = match panic::catch_unwind(|| compile_with_flags(source, &flags)) {
        Ok(Ok(output)) => {
            let notes: Vec<_> = output.warnings().iter().map(String::as_str).chain(output.report()).collect();
            CResult::new(Some(output.bytes()), &notes.join("\n"))
        }
        Ok(Err(error)) => CResult::new(None, &error.to_string()),
        Err(payload) => CResult::new(None, &format!("error: a fault in gcnc: {}", panic_message(&*payload))),
    };
    Box::into_raw(Box::new(result))
}

/// # Safety
/// `result` is null, or came from `gcnc_compile` and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_free(result: *mut CResult) {
    if !result.is_null() {
        drop(unsafe { Box::from_raw(result) });
    }
}
