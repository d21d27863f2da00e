//! Finds a test's `RUN:` lines, and runs each in bash, where `llc`, `opt` and `FileCheck` are gcnc.

use crate::diag::{Error, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// `$0` is gcnc. `not` succeeds on a refusal, whose status is 1 or 2, and fails on a crash.
const TOOLS: &str = r#"set -o pipefail
gcnc() { "$0" "$@"; }
llc() { "$0" llc "$@"; }
opt() { "$0" opt "$@"; }
FileCheck() { "$0" FileCheck "$@"; }
not() { "$@"; (($? == 1 || $? == 2)); }
"#;

/// A `FileCheck` that checks nothing, and keeps its arguments and its input in a new folder under `$calls`.
const RECORDING_FILE_CHECK: &str = r#"FileCheck() {
  local call
  call=$(mktemp -d "$calls/XXXXXX") && printf '%s\0' "$@" > "$call/arguments" && cat > "$call/stdin"
}
"#;

/// lit's substitutions. Each becomes a quoted variable of the shell, so that a path may hold any character.
const SUBSTITUTIONS: [(&str, &str); 4] =
    [("%s", "\"$test\""), ("%S", "\"$folder\""), ("%p", "\"$folder\""), ("%t", "\"$temporary\"")];

pub struct RunLine {
    /// The number of its first line, from 1.
    pub number: usize,
    pub command: String,
}

/// A line that ends in a backslash goes on in the next `RUN:` line, and `END.` ends the search.
pub fn run_lines(text: &str) -> Result<Vec<RunLine>> {
    let mut lines: Vec<RunLine> = vec![];
    for (index, line) in text.lines().take_while(|line| !line.trim_end().ends_with(" END.")).enumerate() {
        let Some((_, command)) = line.split_once("RUN:") else { continue };
        match lines.last_mut() {
            Some(last) if last.command.ends_with('\\') => {
                last.command.pop();
                last.command += command.trim_end();
            }
            _ => lines.push(RunLine { number: index + 1, command: command.trim().into() }),
        }
    }
    match lines.last() {
        None => Err(Error::plain("the file has no `RUN:` line")),
        Some(last) if last.command.ends_with('\\') => Err(Error::plain("the last `RUN:` line ends in a backslash")),
        Some(_) => Ok(lines),
    }
}

/// One call of `FileCheck` in a `RUN:` line.
pub struct FileCheckCall {
    pub arguments: Vec<OsString>,
    pub stdin: Vec<u8>,
}

/// Reads what [`RECORDING_FILE_CHECK`] left in a folder.
fn read_calls(folder: &Path) -> std::io::Result<Vec<FileCheckCall>> {
    let mut calls = vec![];
    for entry in fs::read_dir(folder)? {
        let call = entry?.path();
        let arguments = fs::read_to_string(call.join("arguments"))?;
        let arguments = arguments.split_terminator('\0').map(OsString::from).collect();
        calls.push(FileCheckCall { arguments, stdin: fs::read(call.join("stdin"))? });
    }
    // The calls' folders have random names, and the order must not depend on those.
    calls.sort_by(|first, second| first.arguments.cmp(&second.arguments));
    Ok(calls)
}

/// Runs the `RUN:` lines of one test, which share a temporary folder.
pub struct Shell<'a> {
    gcnc: PathBuf,
    test: &'a Path,
    scratch: TempDir,
}

impl<'a> Shell<'a> {
    pub fn new(test: &'a Path) -> std::io::Result<Shell<'a>> {
        Ok(Shell { gcnc: std::env::current_exe()?, test, scratch: tempfile::tempdir()? })
    }

    /// Returns what the line wrote to standard error, whether it passes or fails.
    pub fn run(&self, line: &RunLine) -> Result<String, String> {
        stderr_of(&mut self.bash(TOOLS, line))
    }

    /// Runs a line without its checks, and returns what `FileCheck` was given.
    pub fn record(&self, line: &RunLine) -> Result<Vec<FileCheckCall>, String> {
        let calls = tempfile::tempdir_in(&self.scratch).map_err(|error| error.to_string())?;
        stderr_of(self.bash(&[TOOLS, RECORDING_FILE_CHECK].concat(), line).env("calls", calls.path()))?;

        read_calls(calls.path()).map_err(|error| error.to_string())
    }

    fn bash(&self, prelude: &str, line: &RunLine) -> Command {
        let folder = self.test.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let mut bash = Command::new("bash");
        bash.arg("-c").arg(format!("{prelude}{}", substitute(&line.command))).arg(&self.gcnc);
        bash.env("test", self.test).env("folder", folder).env("temporary", self.scratch.path().join("output"));
        bash.stdin(Stdio::null());
        bash
    }
}

/// `%%` stands for a `%`.
fn substitute(command: &str) -> String {
    let mut pieces: Vec<String> = command.split("%%").map(String::from).collect();
    for piece in &mut pieces {
        for (name, value) in SUBSTITUTIONS {
            *piece = piece.replace(name, value);
        }
    }
    pieces.join("%")
}

fn stderr_of(bash: &mut Command) -> Result<String, String> {
    let output = bash.output().map_err(|error| format!("cannot start bash: {error}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr).into();
    if output.status.success() { Ok(stderr) } else { Err(stderr) }
}
