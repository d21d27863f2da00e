//! The C interface, which `gcnc.h` declares and documents. No panic crosses it.

#[cfg(feature = "emulator")]
mod device;

use crate::api::UNNAMED;
use crate::{Error, Options, Output, compile_files};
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

/// `gcnc_file`.
#[repr(C)]
struct CFile {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

/// `gcnc_options`. Bad flags are reported by each compilation that is given them.
type COptions = Result<Options, Error>;

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let message = match payload.downcast_ref::<String>() {
        Some(formatted) => formatted,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    };
    format!("error: a fault in gcnc: {message}")
}

/// # Safety
/// Unless it is null, `items` points to `count` items that outlive the slice.
unsafe fn array<'a, T>(items: *const T, count: usize) -> &'a [T] {
    if items.is_null() { &[] } else { unsafe { slice::from_raw_parts(items, count) } }
}

/// # Safety
/// `flags` points to `count` C strings.
unsafe fn parse_flags(flags: *const *const c_char, count: usize) -> COptions {
    let flags = unsafe { array(flags, count) }.iter().filter(|flag| !flag.is_null());
    Options::parse(flags.map(|&flag| unsafe { CStr::from_ptr(flag) }.to_string_lossy()))
}

fn compile(files: &[(&str, &[u8])], options: &COptions) -> *mut CResult {
    let work = || -> Result<Output, Error> { compile_files(files, options.as_ref().map_err(Error::clone)?) };
    // A panic leaves the options as they were: a library is either loaded whole, or not at all.
    let result = match panic::catch_unwind(panic::AssertUnwindSafe(work)) {
        Ok(Ok(output)) => {
            let notes: Vec<_> = output.warnings().iter().map(String::as_str).chain(output.report()).collect();
            CResult::new(Some(output.bytes()), &notes.join("\n"))
        }
        Ok(Err(error)) => CResult::new(None, &error.to_string()),
        Err(payload) => CResult::new(None, &panic_message(&*payload)),
    };
    Box::into_raw(Box::new(result))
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
    unsafe { compile(&[(UNNAMED, array(ir, ir_size))], &parse_flags(flags, flag_count)) }
}

/// # Safety
/// `flags` points to `flag_count` C strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_options_new(flags: *const *const c_char, flag_count: usize) -> *mut COptions {
    Box::into_raw(Box::new(unsafe { parse_flags(flags, flag_count) }))
}

/// # Safety
/// `options` is null, or came from `gcnc_options_new` and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_options_free(options: *mut COptions) {
    if !options.is_null() {
        drop(unsafe { Box::from_raw(options) });
    }
}

/// # Safety
/// `files` points to `file_count` files, each with a C string or null and `size` bytes. `options` is as above.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_compile_files(
    files: *const CFile,
    file_count: usize,
    options: *const COptions,
) -> *mut CResult {
    let borrow = |file: &CFile| {
        let name = if file.name.is_null() { None } else { unsafe { CStr::from_ptr(file.name) }.to_str().ok() };
        (name.unwrap_or(UNNAMED), unsafe { array(file.data, file.size) })
    };
    let files: Vec<_> = unsafe { array(files, file_count) }.iter().map(borrow).collect();
    compile(&files, unsafe { options.as_ref() }.unwrap_or(&Ok(Options::default())))
}

/// # Safety
/// `result` is null, or came from a compilation and has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_free(result: *mut CResult) {
    if !result.is_null() {
        drop(unsafe { Box::from_raw(result) });
    }
}
