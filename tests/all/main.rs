//! The integration tests, in one binary with a module for each subject.

mod assembly;
mod command_line;
mod device;
mod execution;
mod file_check;
mod fuzz;
mod invalid_ir;
mod layers;
mod linker;
mod linking;
mod loaders;
mod profile;
mod prove;
mod results;
mod source_lines;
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

/// The standard output of a run that must succeed.
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a run that must be refused.
fn complaint(output: Output) -> String {
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}
