//! Pattern tests: a file's `RUN:` lines, and the checks that LLVM's FileCheck makes of their output.
//!
//! [`check`] never passes what FileCheck fails, except that it allows an unused prefix with a warning. So it follows
//! FileCheck even where that is odd, and refuses what it does not implement.
//!
//! | File | Job |
//! |---|---|
//! | `run_lines` | Finds and runs the `RUN:` lines |
//! | `directives` | Finds the `CHECK:` lines |
//! | `pattern`, `numeric`, `variables` | Turn one directive's text into a regex, and keep what it captures |
//! | `regex` | Matches by POSIX's rules |
//! | `matching` | Decides where in the input each directive may match |
//! | `update` | Writes the check lines from the output |

mod directives;
mod matching;
mod numeric;
mod pattern;
mod regex;
mod run_lines;
mod update;
mod variables;

pub use run_lines::{FileCheckCall, RunLine, Shell, run_lines};
pub use update::{CheckedOutput, update};

use crate::diag::{Result, SourceFile};
use variables::Variables;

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
    /// Accept a prefix that no line has [default: accept it with a warning]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    allow_unused_prefixes: Option<bool>,
}

/// What FileCheck counts as blanks.
const BLANKS: [char; 2] = [' ', '\t'];

impl Settings {
    fn names_no_prefix(&self) -> bool {
        self.check_prefix.is_empty() && self.check_prefixes.is_empty()
    }

    fn prefixes(&self) -> Vec<&str> {
        if self.names_no_prefix() {
            return vec!["CHECK"];
        }
        self.check_prefix.iter().chain(&self.check_prefixes).map(String::as_str).collect()
    }

    /// Whether the blanks at the two ends of a pattern are part of it.
    fn keeps_outer_blanks(&self) -> bool {
        self.strict_whitespace && self.match_full_lines
    }

    /// Text as it is compared: with LF line ends and, by default, one space for each run of blanks.
    fn canonical(&self, text: &[u8]) -> Vec<u8> {
        let mut canonical = Vec::with_capacity(text.len());
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                b'\r' if text.get(index + 1) == Some(&b'\n') => {}
                b' ' | b'\t' if !self.strict_whitespace => {
                    if canonical.last() != Some(&b' ') {
                        canonical.push(b' ');
                    }
                }
                _ => canonical.push(byte),
            }
        }
        canonical
    }
}

/// Checks `input` against the directives in `file`, into which an error's span points. Returns the warnings.
pub fn check(file: SourceFile, input: &[u8], settings: &Settings) -> Result<Vec<String>> {
    let mut variables = Variables::from_flags(&settings.definitions)?;
    let found = directives::read(file, settings, &mut variables)?;
    matching::run(&found.directives, input, settings, variables)?;
    Ok(found.warnings)
}
