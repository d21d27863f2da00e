//! `gcnc FileCheck` stands in for LLVM's FileCheck, as it does in the `RUN:` lines of `gcnc test`.

use super::files::Input;
use super::{Result, note};
use crate::check;
use std::path::PathBuf;

/// Check standard input against the patterns in a file, as LLVM's FileCheck does
#[derive(clap::Parser)]
#[command(name = "FileCheck", bin_name = "gcnc FileCheck")]
pub struct FileCheck {
    /// The file that holds the check lines
    pub patterns: PathBuf,
    /// The text to check
    #[arg(long, value_name = "FILE", default_value = "-")]
    pub input_file: PathBuf,
    #[command(flatten)]
    pub settings: check::Settings,
    /// Accepted and ignored, since a failure always shows the input
    #[arg(long, hide = true, value_parser = ["always", "fail", "never"])]
    dump_input: Option<String>,
    /// Accepted and ignored
    #[arg(long, hide = true)]
    dump_input_context: Option<u32>,
}

pub fn main(command: FileCheck) -> Result {
    let patterns = Input::read(&command.patterns)?;
    let input = Input::read(&command.input_file)?;
    let checked = check::check(patterns.source_file()?, &input.bytes, &command.settings);
    for warning in checked.map_err(|error| patterns.explain(error))? {
        note(&format!("warning: {warning}"));
    }
    Ok(())
}
