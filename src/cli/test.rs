//! `gcnc test` runs the RUN lines of pattern tests, in which `FileCheck` is `gcnc FileCheck`.

use super::files::{self, Input};
use super::{Failure, Result};
use crate::check;
use std::path::PathBuf;

/// Run the RUN lines of pattern tests
#[derive(clap::Parser)]
#[command(name = "test", bin_name = "gcnc test")]
pub struct Test {
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn main(test: Test) -> Result {
    let gcnc = std::env::current_exe().map_err(Failure::new)?;
    let (mut passed, mut failed) = (0, 0);
    for path in &test.files {
        let input = Input::read(path)?;
        let lines = check::run_lines(input.text()?).map_err(|error| input.explain(error))?;
        let scratch = tempfile::tempdir().map_err(Failure::new)?;
        for line in lines {
            let place = format!("{}:{}", input.name, line.number);
            match line.run(&gcnc, path, scratch.path()) {
                Ok(()) => {
                    passed += 1;
                    files::print(format!("pass {place}\n"))?;
                }
                Err(output) => {
                    failed += 1;
                    files::print(format!("FAIL {place}: {}\n{}\n\n", line.command, output.trim_end()))?;
                }
            }
        }
    }
    if failed > 0 { Err(Failure::new(format!("{failed} of {} RUN lines failed", passed + failed))) } else { Ok(()) }
}

/// Check standard input against the patterns in a file, as LLVM's FileCheck does
#[derive(clap::Parser)]
#[command(name = "FileCheck", bin_name = "gcnc FileCheck")]
pub struct FileCheck {
    patterns: PathBuf,
    /// The text to check
    #[arg(long, value_name = "FILE", default_value = "-")]
    input_file: PathBuf,
    #[command(flatten)]
    settings: check::Settings,
}

pub fn file_check(command: FileCheck) -> Result {
    let (patterns, input) = (Input::read(&command.patterns)?, Input::read(&command.input_file)?);
    check::check(patterns.text()?, &String::from_utf8_lossy(&input.bytes), &command.settings)
        .map_err(|error| patterns.explain(error))
}
