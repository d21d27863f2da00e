//! The integration tests, in one binary with a module for each subject.

mod command_line;
mod execution;
mod file_check;
mod fuzz;
mod invalid_ir;
mod linking;
mod patterns;
mod prove;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const GCNC: &str = env!("CARGO_BIN_EXE_gcnc");

/// The `.ll` files in a folder of the project and below it, in order.
fn ll_files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files = vec![];
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(ll_files(path));
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            files.push(path);
        }
    }
    files.sort();
    files
}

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
