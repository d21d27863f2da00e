//! Finds a test's `RUN:` lines, and runs each in bash, where `llc`, `opt` and `FileCheck` are gcnc.

use crate::diag::{Error, Result};
use std::path::Path;
use std::process::{Command, Stdio};

/// `not` succeeds on a refusal, whose status is 1 or 2, and fails on a crash.
const PRELUDE: &str = r#"set -o pipefail
gcnc() { "$0" "$@"; }
llc() { "$0" llc "$@"; }
opt() { "$0" opt "$@"; }
FileCheck() { "$0" FileCheck "$@"; }
not() { "$@"; (($? == 1 || $? == 2)); }
"#;

pub struct RunLine {
    /// Of its first line, from 1.
    pub number: usize,
    pub command: String,
}

/// A line that ends in a backslash goes on in the next `RUN:` line, and `END.` ends the search.
pub fn run_lines(text: &str) -> Result<Vec<RunLine>> {
    let mut lines: Vec<RunLine> = vec![];
    for (index, line) in text.lines().take_while(|line| !line.trim_end().ends_with(" END.")).enumerate() {
        let Some((_, command)) = line.split_once("RUN:") else { continue };
        match lines.last_mut().filter(|last| last.command.ends_with('\\')) {
            Some(last) => last.command.replace_range(last.command.len() - 1.., command.trim_end()),
            None => lines.push(RunLine { number: index + 1, command: command.trim().into() }),
        }
    }
    if lines.is_empty() { Err(Error::plain("the file has no `RUN:` line")) } else { Ok(lines) }
}

impl RunLine {
    /// Fails with what the command printed. `%s` is the test, `%S` or `%p` its folder and `%t` a file in `scratch`.
    pub fn run(&self, gcnc: &Path, test: &Path, scratch: &Path) -> Result<(), String> {
        let expand = |text: &str| {
            text.replace("%s", "\"$test\"")
                .replace("%S", "\"$folder\"")
                .replace("%p", "\"$folder\"")
                .replace("%t", "\"$temporary\"")
        };
        let command = self.command.split("%%").map(expand).collect::<Vec<_>>().join("%");
        let folder = test.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let output = Command::new("bash")
            .args(["-c", &format!("{PRELUDE}{command}")])
            .arg(gcnc)
            .envs([("test", test), ("folder", folder), ("temporary", &scratch.join("output"))])
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("cannot start bash: {error}"))?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    }
}
