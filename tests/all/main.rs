//! The integration tests, in one binary with a module for each subject.

mod command_line;
mod execution;
mod file_check;
mod fuzz;
mod invalid_ir;
mod layers;
mod linking;
mod loaders;
mod prove;
mod walk_through;
mod work_limits;

use std::io::Write;
use std::process::{Command, Output, Stdio};

const GCNC: &str = env!("CARGO_BIN_EXE_gcnc");

/// Runs the command with this standard input.
fn gcnc(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = Command::new(GCNC)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may refuse its flags before it reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    child.wait_with_output().unwrap()
}
