//! Makes a test of each `.ll` and `.s` file under `tests/patterns`, `tests/execution` and `examples`.
//!
//! A test has its file's path for a name, so `cargo test --test files division/` runs a folder. The file's comments
//! say what to check: `marks` reads them.

mod marks;

use libtest_mimic::{Arguments, Failed, Trial};
use marks::Invocation;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Cargo runs tests from the project's root, to which these paths are relative.
const FOLDERS: [&str; 3] = ["tests/patterns", "tests/execution", "examples"];

fn main() -> ExitCode {
    let mut paths = vec![];
    for folder in FOLDERS {
        collect_files(Path::new(folder), &mut paths);
    }
    paths.sort();
    let trials = paths.into_iter().map(|path| Trial::test(path.display().to_string(), move || test_file(&path)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn collect_files(folder: &Path, paths: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect_files(&path, paths);
        } else if path.extension().is_some_and(|extension| extension == "ll" || extension == "s") {
            paths.push(path);
        }
    }
}

/// Runs all that a file asks for, and reports every part that fails.
fn test_file(path: &Path) -> Result<(), Failed> {
    let mut failures = vec![];
    for invocation in marks::invocations(path)? {
        if let Err(failure) = run(&invocation) {
            failures.push(failure);
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

fn run(invocation: &Invocation) -> Result<(), String> {
    let output = Command::new(env!("CARGO_BIN_EXE_gcnc")).args(&invocation.args).output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let command = invocation.args.join(" ");
    let mut lines = stdout.lines();
    if let Some(missing) = invocation.printed.iter().find(|wanted| !lines.any(|line| line == *wanted)) {
        return Err(format!("gcnc {command}\nshould print `{missing}`\n{}\n{stdout}{stderr}", output.status));
    }
    if invocation.expected_failure.is_empty() {
        return if output.status.success() {
            Ok(())
        } else {
            Err(format!("gcnc {command}\n{}\n{stdout}{stderr}", output.status))
        };
    }
    match invocation.expected_failure.iter().find(|part| output.status.code() != Some(1) || !stderr.contains(*part)) {
        None => Ok(()),
        Some(part) => Err(format!("gcnc {command}\nshould fail with `{part}`\n{}\n{stderr}", output.status)),
    }
}
