//! The command line: `gcnc` as llc, and its subcommands.
//!
//! Only the subcommand that runs has its parser built, since start-up is much of a small kernel's compile time.

mod files;
mod llc;
mod opt;
mod run;
mod test;

use crate::options::parse;
use clap::{CommandFactory, Parser};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Why a command stops.
pub enum Failure {
    /// What to print, from `error:` on.
    Message(String),
    Usage(clap::Error),
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl std::fmt::Display) -> Failure {
        Failure::Message(format!("error: {message}"))
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Failure {
        Failure::Usage(error)
    }
}

/// Print a shell's completions
#[derive(Parser)]
#[command(name = "completions", bin_name = "gcnc completions")]
struct Completions {
    shell: clap_complete::Shell,
}

pub fn main() -> ExitCode {
    let (message, status) = match dispatch(std::env::args_os().collect()) {
        Ok(()) => return ExitCode::SUCCESS,
        // As if ended by SIGPIPE, which Rust ignores.
        Err(Failure::ClosedPipe) => return ExitCode::from(141),
        Err(Failure::Message(message)) => (message, 1),
        Err(Failure::Usage(error)) => (error.to_string(), 2),
    };
    note(message.trim_end());
    ExitCode::from(status)
}

fn dispatch(args: Vec<OsString>) -> Result {
    // A link named `opt` or `opt-22` acts as that tool.
    let program = args.first().and_then(|program| Path::new(program).file_stem()?.to_str()?.split('-').next());
    let (command, skipped) = match (program, args.get(1).and_then(|word| word.to_str())) {
        (Some(tool @ ("llc" | "opt" | "FileCheck")), _) => (tool, 1),
        (_, Some(command @ ("llc" | "opt" | "run" | "test" | "FileCheck" | "completions"))) => (command, 2),
        (_, Some("help")) => ("help", 2),
        _ => ("llc", 1),
    };
    let args = args.iter().skip(skipped).cloned();
    let result = (|| match command {
        "opt" => opt::main(args),
        "run" => run::main(parse(args)?),
        "test" => test::main(parse(args)?),
        "FileCheck" => test::file_check(parse(args)?),
        "completions" => completions(parse(args)?),
        "help" => dispatch(["gcnc".into()].into_iter().chain(args).chain(["--help".into()]).collect()),
        _ => llc::main(parse(args)?),
    })();
    match result {
        Err(Failure::Usage(help)) if !help.use_stderr() => files::print(help.to_string()),
        other => other,
    }
}

fn completions(Completions { shell }: Completions) -> Result {
    let commands = [run::Run::command(), opt::Opt::command(), test::Test::command(), Completions::command()];
    let mut script = vec![];
    clap_complete::generate(shell, &mut llc::Llc::command().subcommands(commands), "gcnc", &mut script);
    files::print(script)
}

/// Writes a line to standard error, where a failure has nowhere to be told.
pub fn note(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Scripts look for LLVM's version and for the target's name in this text.
fn version() -> Result {
    files::print(concat!(
        "gcnc ",
        env!("CARGO_PKG_VERSION"),
        "\n  Reads the IR of LLVM version 22.1.0 and earlier.\n  Default target: amdgcn--\n",
        "\n  Registered Targets:\n    amdgcn - AMD GCN GPUs (gfx6 to gfx9)\n"
    ))
}
