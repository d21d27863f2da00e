//! The command line: `gcnc` as llc, and its subcommands.
//!
//! Only the subcommand that runs has its parser built, since start-up is much of a small kernel's compile time.

mod cost_model;
mod disassemble;
mod file_check;
mod files;
mod linker;
mod links;
mod llc;
mod opt;
mod run;
mod test;

use crate::options::{parse, parse_without_ignored_flags};
use crate::pipeline::Refusal;
use clap::{CommandFactory, Parser};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// Why a command stops.
pub enum Failure {
    /// What to print, from `error:` on.
    Message(String),
    /// A bad flag, or a request for help.
    Usage(clap::Error),
    /// Nothing reads the output any more.
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl std::fmt::Display) -> Failure {
        Failure::Message(format!("error: {message}"))
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal(message): Refusal) -> Failure {
        Failure::Message(message)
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

/// Runs the `gcnc` command on this process's arguments.
pub fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().collect();
    let (subcommand, args) = split_subcommand(&args);
    let result = match run_subcommand(subcommand, args) {
        // clap gives the text of --help as an error.
        Err(Failure::Usage(help)) if !help.use_stderr() => files::print(help.to_string()),
        other => other,
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Message(message)) => {
            note(message.trim_end());
            ExitCode::from(1)
        }
        Err(Failure::Usage(error)) => {
            note(error.to_string().trim_end());
            ExitCode::from(2)
        }
        // A shell gives this status to a process that SIGPIPE ended. Rust ignores that signal.
        Err(Failure::ClosedPipe) => ExitCode::from(141),
    }
}

/// The subcommand that a command line asks for, and its arguments.
fn split_subcommand(args: &[OsString]) -> (&str, &[OsString]) {
    let Some((program, args)) = args.split_first() else { return ("llc", &[]) };
    // A link named `opt` or `opt-22` acts as that tool. The stem of `ld.lld` is `ld`.
    let program = Path::new(program).file_stem().and_then(|stem| stem.to_str()?.split('-').next());
    match program {
        Some(tool @ ("llc" | "opt" | "FileCheck")) => (tool, args),
        Some("lld" | "ld") => ("lld", args),
        _ => split_named_subcommand(args),
    }
}

fn split_named_subcommand(args: &[OsString]) -> (&str, &[OsString]) {
    match args.first().and_then(|word| word.to_str()) {
        Some(
            name @ ("llc" | "opt" | "run" | "disassemble" | "test" | "FileCheck" | "links" | "completions" | "help"),
        ) => (name, &args[1..]),
        _ => ("llc", args),
    }
}

fn run_subcommand(name: &str, args: &[OsString]) -> Result {
    let own_args = args.iter().cloned();
    match name {
        "opt" => opt::main(own_args),
        "run" => run::main(parse(own_args)?),
        "disassemble" => disassemble::main(parse(own_args)?),
        "test" => test::main(parse(own_args)?),
        "FileCheck" => file_check::main(parse_without_ignored_flags(own_args)?),
        "lld" => linker::main(args),
        "links" => links::main(parse(own_args)?),
        "completions" => completions(parse(own_args)?),
        "help" => match split_named_subcommand(args) {
            ("help", _) => run_subcommand("llc", &["--help".into()]),
            (subject, _) => run_subcommand(subject, &["--help".into()]),
        },
        _ => llc::main(parse(own_args)?),
    }
}

fn completions(Completions { shell }: Completions) -> Result {
    let commands = [
        run::Run::command(),
        disassemble::Disassemble::command(),
        opt::Opt::command(),
        test::Test::command(),
        links::Links::command(),
        Completions::command(),
    ];
    let mut script = vec![];
    clap_complete::generate(shell, &mut llc::Llc::command().subcommands(commands), "gcnc", &mut script);
    files::print(script)
}

/// Writes a line to standard error. A failure to do so is ignored, since there is nowhere to report it.
pub fn note(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Scripts look for LLVM's version and for the target's name in this text.
fn version() -> Result {
    files::print(concat!(
        "gcnc ",
        env!("CARGO_PKG_VERSION"),
        "\n  Reads the IR of LLVM version 22.1.0 and earlier.\n  Default target: amdgcn--\n",
        "\n  Registered Targets:\n    amdgcn - AMD GCN GPUs\n"
    ))
}
