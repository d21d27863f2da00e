//! Pattern tests: a file's `RUN:` lines, and the checks that LLVM's FileCheck makes of their output.

mod directives;
mod matching;
mod pattern;
mod run_lines;

pub use run_lines::run_lines;

use crate::diag::Result;

/// FileCheck's flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// A prefix of the lines to check [default: CHECK]
    #[arg(long, value_name = "PREFIX")]
    check_prefix: Vec<String>,
    /// Several, with commas
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',')]
    check_prefixes: Vec<String>,
    /// A pattern that may occur only where a check matches it
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    implicit_check_not: Vec<String>,
    /// Define a variable
    #[arg(short = 'D', value_name = "NAME=VALUE")]
    definitions: Vec<String>,
    /// Forget variables at each label, but for those whose names start with $
    #[arg(long)]
    enable_var_scope: bool,
    /// Tell spaces, tabs and runs of them apart
    #[arg(long)]
    strict_whitespace: bool,
    /// Match whole lines
    #[arg(long)]
    match_full_lines: bool,
    /// Accept an empty input
    #[arg(long)]
    allow_empty: bool,
    /// Let DAG lines match the same text
    #[arg(long)]
    allow_deprecated_dag_overlap: bool,
    /// Accept a prefix that no line has [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    allow_unused_prefixes: Option<bool>,
}

impl Settings {
    /// Text as it is compared: with LF line ends and, by default, one space for each run of blanks.
    fn canonical(&self, text: &str) -> String {
        let mut result = String::with_capacity(text.len());
        for character in text.replace("\r\n", "\n").chars() {
            match character {
                ' ' | '\t' if !self.strict_whitespace => result.extend((!result.ends_with(' ')).then_some(' ')),
                _ => result.push(character),
            }
        }
        result
    }
}

/// Checks `input` against the directives in `patterns`, into which an error's span points.
pub fn check(patterns: &str, input: &str, settings: &Settings) -> Result<()> {
    matching::run(&directives::read(patterns, settings)?, &settings.canonical(input), settings)
}
