//! `gcnc FILE`: compiles as llc does.

use super::files::{self, Input};
use super::{Result, note, version};
use crate::isa::Processor;
use crate::options::{FileType, Flags};
use crate::pipeline;
use std::path::PathBuf;

const COMMANDS: &str = "\
Commands:
  gcnc run          Run a kernel on the emulator
  gcnc opt          Run IR passes, or print costs
  gcnc test         Run the RUN lines of pattern tests
  gcnc completions  Print a shell's completions

A long flag takes one dash or two, and `=` or a space before its value.";

/// Compile LLVM IR kernels to AMD GCN code (gfx6 to gfx9)
#[derive(clap::Parser)]
#[command(name = "gcnc", after_help = COMMANDS)]
pub struct Llc {
    /// A .ll file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write, or - for standard output [default: beside the input]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    /// Print the version
    #[arg(long)]
    version: bool,
}

pub fn main(llc: Llc) -> Result {
    if llc.version {
        return version();
    }
    if llc.flags.mcpu.as_deref() == Some("help") {
        let line = |processor: &Processor| format!("{} {}", processor.name, processor.aliases.join(" "));
        return Processor::all()
            .iter()
            .try_for_each(|processor| files::print(format!("{}\n", line(processor).trim_end())));
    }
    let input = Input::read(&llc.input)?;
    let (module, target) = llc.flags.read(input.text()?).map_err(|error| input.explain(error))?;
    target.warnings.iter().for_each(|warning| note(warning));
    let compiled = pipeline::compile(module, &target, &llc.flags).map_err(|error| input.explain(error))?;
    let extension = match llc.flags.filetype {
        FileType::Asm => "s",
        FileType::Obj => "o",
        FileType::Hsaco => "hsaco",
        FileType::Null => return compiled.report.map_or(Ok(()), files::print),
    };
    let output = llc.output.unwrap_or_else(|| match llc.input {
        stdin if stdin.as_os_str() == "-" => stdin,
        path if path.extension().is_some_and(|extension| extension == "ll") => path.with_extension(extension),
        path => path.with_added_extension(extension),
    });
    files::write(&output, &compiled.bytes)?;
    match compiled.report {
        Some(report) if output.as_os_str() == "-" => note(report.trim_end()),
        Some(report) => files::print(report)?,
        None => {}
    }
    Ok(())
}
