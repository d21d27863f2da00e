//! The C interface takes bitcode and several files. These declarations are those of `gcnc.h`.

use super::{File, assert_mentions, caller_of, fixture, run};
use std::ffi::{CStr, CString, c_char, c_void};
use std::{ptr, slice};

#[repr(C)]
struct CResult {
    output: *const u8,
    size: usize,
    message: *const c_char,
}

#[repr(C)]
struct CFile {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

unsafe extern "C" {
    fn gcnc_compile(ir: *const u8, size: usize, flags: *const *const c_char, count: usize) -> *const CResult;
    fn gcnc_options_new(flags: *const *const c_char, count: usize) -> *mut c_void;
    fn gcnc_options_free(options: *mut c_void);
    fn gcnc_compile_files(files: *const CFile, count: usize, options: *const c_void) -> *const CResult;
    fn gcnc_free(result: *const CResult);
}

/// Copies the output or the error, and frees the result.
///
/// # Safety
/// `result` came from a compilation.
unsafe fn take(result: *const CResult) -> Result<Vec<u8>, String> {
    unsafe {
        let CResult { output, size, message } = *result;
        let taken = if output.is_null() {
            Err(CStr::from_ptr(message).to_string_lossy().into())
        } else {
            Ok(slice::from_raw_parts(output, size).into())
        };
        gcnc_free(result);
        taken
    }
}

fn compile_files(files: &[File], flags: &[&CStr]) -> Result<Vec<u8>, String> {
    let flags: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
    let names: Vec<_> = files.iter().map(|file| CString::new(&*file.name).unwrap()).collect();
    let files: Vec<_> = (files.iter().zip(&names))
        .map(|(file, name)| CFile { name: name.as_ptr(), data: file.bytes.as_ptr(), size: file.bytes.len() })
        .collect();
    unsafe {
        let options = gcnc_options_new(flags.as_ptr(), flags.len());
        let result = take(gcnc_compile_files(files.as_ptr(), files.len(), options));
        gcnc_options_free(options);
        result
    }
}

#[test]
fn it_links_files() {
    let code = compile_files(&[caller_of("fourth"), fixture("libpowers.a")], &[c"-filetype=hsaco"]).unwrap();
    assert_eq!(run(&code)[0], 81);
}

#[test]
fn it_reports_bad_files_and_flags() {
    assert_mentions(&compile_files(&[fixture("refusals.bc")], &[]).unwrap_err(), &["refusals.bc", "jumps"]);
    assert_mentions(&compile_files(&[fixture("first.bc")], &[c"-filetype=exe"]).unwrap_err(), &["exe"]);
}

#[test]
fn one_buffer_may_be_bitcode_and_null_stands_for_the_defaults() {
    let expected = compile_files(&[fixture("llvm-22.ll")], &[]).unwrap();
    let bytes = fixture("llvm-22.bc").bytes;
    let file = CFile { name: ptr::null(), data: bytes.as_ptr(), size: bytes.len() };
    unsafe {
        assert_eq!(take(gcnc_compile(bytes.as_ptr(), bytes.len(), ptr::null(), 0)).unwrap(), expected);
        assert_eq!(take(gcnc_compile_files(&file, 1, ptr::null())).unwrap(), expected);
    }
}
