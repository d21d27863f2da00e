//! `gcnc test` runs the `RUN:` lines of pattern tests, or writes their check lines anew.

use super::file_check::FileCheck;
use super::files::{self, Input};
use super::{Failure, Result, note};
use crate::check::{self, CheckedOutput, FileCheckCall, RunLine, Shell};
use crate::options;
use std::fs;
use std::path::{Path, PathBuf};

/// Run the RUN lines of pattern tests
#[derive(clap::Parser)]
#[command(name = "test", bin_name = "gcnc test")]
pub struct Test {
    /// Files with RUN lines
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Replace each file's check lines with ones that match the present output
    #[arg(long)]
    update: bool,
}

pub fn main(test: Test) -> Result {
    if test.update { update_files(&test.files) } else { run_files(&test.files) }
}

fn run_files(paths: &[PathBuf]) -> Result {
    let mut total = 0;
    let mut failed = 0;
    for path in paths {
        let input = Input::read(path)?;
        let shell = Shell::new(path).map_err(Failure::new)?;
        for line in run_lines(&input)? {
            total += 1;
            let location = format!("{}:{}", input.name, line.number);
            match shell.run(&line) {
                Ok(stderr) => {
                    files::print(format!("pass {location}\n"))?;
                    for warning in stderr.lines().filter_map(|line| line.strip_prefix("warning: ")) {
                        note(&format!("warning: {location}: {warning}"));
                    }
                }
                Err(stderr) => {
                    failed += 1;
                    files::print(format!("FAIL {location}: {}\n{}\n\n", line.command, stderr.trim_end()))?;
                }
            }
        }
    }
    if failed > 0 { Err(Failure::new(format!("{failed} of {total} RUN lines failed"))) } else { Ok(()) }
}

fn run_lines(input: &Input) -> Result<Vec<RunLine>> {
    check::run_lines(input.text()?).map_err(|error| input.explain(error))
}

/// A file that cannot be updated stays as it is, and does not hold up the others.
fn update_files(paths: &[PathBuf]) -> Result {
    let mut failed = 0;
    for path in paths {
        match update_file(path) {
            Err(Failure::Message(message)) => {
                failed += 1;
                files::print(format!("FAIL {}\n{}\n\n", path.display(), message.trim_end()))?;
            }
            other => other?,
        }
    }
    if failed > 0 { Err(Failure::new(format!("{failed} of {} files were not updated", paths.len()))) } else { Ok(()) }
}

fn update_file(path: &Path) -> Result {
    let input = Input::read(path)?;
    let shell = Shell::new(path).map_err(Failure::new)?;
    let mut outputs = vec![];
    for line in run_lines(&input)? {
        let failure = |stderr| Failure::new(format!("the RUN line at line {} failed\n{stderr}", line.number));
        for call in shell.record(&line).map_err(failure)? {
            outputs.extend(checked_output(call, &line, path)?);
        }
    }

    let text = check::update(input.source_file()?, &outputs).map_err(|error| input.explain(error))?;
    if text.as_bytes() == input.bytes {
        return files::print(format!("unchanged {}\n", input.name));
    }
    files::write(path, text.as_bytes())?;
    files::print(format!("updated {}\n", input.name))
}

/// What a call of FileCheck checks, unless it takes its patterns from another file than the test.
fn checked_output(call: FileCheckCall, line: &RunLine, test: &Path) -> Result<Option<CheckedOutput>> {
    let command: FileCheck = options::parse_without_ignored_flags(call.arguments)?;
    if fs::canonicalize(&command.patterns).ok() != fs::canonicalize(test).ok() {
        return Ok(None);
    }
    let output = if files::is_standard_stream(&command.input_file) {
        call.stdin
    } else {
        Input::read(&command.input_file)?.bytes
    };
    Ok(Some(CheckedOutput { line: line.number, settings: command.settings, output }))
}
