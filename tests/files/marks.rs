//! Reads the marks in a test file's comments, such as `; LAUNCH:`, and gives the gcnc commands that they stand for.
//!
//! `docs/running-kernels.md` lists the marks. A file may mix them with `RUN:` lines, and must check something.

use std::fs;
use std::path::Path;

/// One processor of each generation.
const DEFAULT_CPUS: &str = "tahiti hawaii fiji gfx900 gfx90a gfx942 gfx1030 gfx1100 gfx1201";

/// One run of the gcnc command.
pub struct Invocation {
    pub args: Vec<String>,
    /// The parts of the error message. With none, the run must succeed.
    pub expected_failure: Vec<String>,
    /// Whole lines of its standard output, in their order.
    pub printed: Vec<String>,
}

/// A `; LAUNCH:` mark, with the marks that belong to it.
struct MarkedLaunch<'a> {
    cpus: &'a str,
    args: Vec<String>,
    expected_failure: Vec<String>,
    printed: Vec<String>,
}

impl MarkedLaunch<'_> {
    fn checks_something(&self) -> bool {
        !self.expected_failure.is_empty()
            || !self.printed.is_empty()
            || self.args.iter().any(|arg| arg == "--expect" || arg == "--check")
    }
}

pub fn invocations(path: &Path) -> Result<Vec<Invocation>, String> {
    let source = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let file = path.to_str().ok_or("the file's name is not UTF-8")?;
    let mut invocations = vec![];
    if source.contains("RUN:") {
        invocations.push(Invocation { args: command(&["test", file], &[]), expected_failure: vec![], printed: vec![] });
    }
    for (mark, flags) in marks(&source) {
        if mark == "COMPILES" {
            let args = command(&[file, "-verify-machineinstrs", "-o", "/dev/null"], &words(flags)?);
            invocations.push(Invocation { args, expected_failure: vec![], printed: vec![] });
        }
    }
    for launch in launches(&source)? {
        if !launch.checks_something() {
            return Err("a LAUNCH needs an EXPECT, a PRINTS, a FAILS or --check".into());
        }
        for cpu in launch.cpus.split_whitespace() {
            let args = command(&["run", file, "-verify-machineinstrs", "-mcpu", cpu], &launch.args);
            invocations.push(Invocation {
                args,
                expected_failure: launch.expected_failure.clone(),
                printed: launch.printed.clone(),
            });
        }
    }
    if invocations.is_empty() {
        return Err("the file has no RUN, LAUNCH or COMPILES line, so it checks nothing".into());
    }
    Ok(invocations)
}

fn launches(source: &str) -> Result<Vec<MarkedLaunch<'_>>, String> {
    let mut launches: Vec<MarkedLaunch> = vec![];
    let mut cpus = DEFAULT_CPUS;
    for (mark, value) in marks(source) {
        match (mark, launches.last_mut()) {
            ("CPUS", _) => cpus = value,
            ("LAUNCH", _) => {
                launches.push(MarkedLaunch { cpus, args: words(value)?, expected_failure: vec![], printed: vec![] })
            }
            ("EXPECT", Some(launch)) => launch.args.extend(["--expect".into(), value.into()]),
            ("FAILS", Some(launch)) => launch.expected_failure.push(value.into()),
            ("PRINTS", Some(launch)) => launch.printed.push(value.into()),
            ("EXPECT" | "FAILS" | "PRINTS", None) => return Err(format!("{mark} comes before any LAUNCH")),
            _ => {}
        }
    }
    Ok(launches)
}

/// The name and value of each comment of the form `; NAME: value`.
fn marks(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.lines().filter_map(|line| line.strip_prefix("; ")?.split_once(": "))
}

fn words(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| format!("a quote is never closed in `{text}`"))
}

fn command(fixed: &[&str], marked: &[String]) -> Vec<String> {
    fixed.iter().map(|word| word.to_string()).chain(marked.iter().cloned()).collect()
}
