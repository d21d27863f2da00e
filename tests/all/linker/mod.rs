//! Bitcode, and programs of several files. The files that these tests name are in `tests/bitcode`.

mod archives;
mod bitcode;
mod c_interface;
#[cfg(unix)]
mod drivers;
mod kernels;
mod libraries;
mod symbols;

use gcnc::{Argument, Launch, Options, Output, Program};

/// The most words that a kernel of these tests stores.
const RESULT_WORDS: usize = 16;

/// An input with its name.
#[derive(Clone)]
struct File {
    name: String,
    bytes: Vec<u8>,
}

fn path(name: &str) -> String {
    format!("{}/tests/bitcode/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn fixture(name: &str) -> File {
    File { name: name.into(), bytes: std::fs::read(path(name)).unwrap() }
}

fn text(name: &str, ir: &str) -> File {
    File { name: name.into(), bytes: ir.into() }
}

/// A file whose kernel stores what a function of another file gives for 3.
fn caller_of(function: &str) -> File {
    let ir = format!(
        "declare i32 @{function}(i32)
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {{
          %result = call i32 @{function}(i32 3)
          store i32 %result, ptr addrspace(1) %out
          ret void
        }}"
    );
    text("main.ll", &ir)
}

/// These flags, after those for a loadable code object for gfx900.
fn options(flags: &[&str]) -> Options {
    let defaults = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=hsaco", "-verify-machineinstrs"];
    Options::parse(defaults.iter().chain(flags)).unwrap()
}

fn compile(files: &[File], options: &Options) -> Result<Output, gcnc::Error> {
    let files: Vec<(&str, &[u8])> = files.iter().map(|file| (&*file.name, &*file.bytes)).collect();
    gcnc::compile_files(&files, options)
}

fn assembly(files: &[File], flags: &[&str]) -> String {
    compile(files, &options(&[flags, &["-filetype=asm"]].concat())).unwrap().text().unwrap().into()
}

fn refusal(files: &[File], flags: &[&str]) -> String {
    compile(files, &options(flags)).expect_err("the files must be refused").to_string()
}

/// What one work-item of the only kernel leaves in the buffer that is its only argument.
fn run(code: &[u8]) -> Vec<u32> {
    let launch = Launch::new(1, 1, [Argument::Buffer(vec![0; 4 * RESULT_WORDS])]);
    let buffer = Program::load(code).unwrap().run(&launch).unwrap().buffers.remove(0).unwrap();
    buffer.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn results(files: &[File], flags: &[&str]) -> Vec<u32> {
    run(compile(files, &options(flags)).unwrap().bytes())
}

fn kernels_in(assembly: &str) -> Vec<&str> {
    assembly.lines().filter_map(|line| line.trim().strip_prefix(".amdhsa_kernel ")).collect()
}

fn defines(assembly: &str, symbol: &str) -> bool {
    assembly.lines().any(|line| line.starts_with(&format!("{symbol}:")))
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in:\n{message}");
    }
}
