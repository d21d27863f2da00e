//! `gcnc FILE`: compiles as llc does.

use super::files;
use super::{Result, note, version};
use crate::isa::Processor;
use crate::options::{FileType, Flags};
use std::ffi::OsStr;
use std::path::PathBuf;

const COMMANDS: &str = "\
Commands:
  gcnc run          Run a kernel on the emulator
  gcnc disassemble  Print a code object as assembly
  gcnc opt          Run IR passes, or print costs
  gcnc test         Run the RUN lines of pattern tests
  gcnc links        Make the links through which clang and rustc use gcnc as their linker
  gcnc completions  Print a shell's completions

A long flag takes one dash or two, and `=` or a space before its value.";

/// Compile LLVM IR kernels to AMD GPU code (gfx6 to gfx12)
#[derive(clap::Parser)]
#[command(name = "gcnc", after_help = COMMANDS)]
pub struct Llc {
    /// Files of IR (.ll, .bc) and archives of bitcode, to be linked; one file of assembly (.s), a code object or an offload bundle; or - for standard input
    #[arg(default_value = "-")]
    inputs: Vec<PathBuf>,
    /// Where to write, or - for standard output [default: beside the first input]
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
        return list_processors();
    }

    let inputs = files::read_all(&llc.inputs)?;
    let compiled = files::compile(&files::job(&inputs, &llc.flags)?)?;

    let output = llc.output_path(compiled.filetype);
    if let Some(path) = &output {
        files::write(path, &compiled.bytes)?;
    }
    match compiled.report {
        // The report must not mix with the code.
        Some(report) if output.is_some_and(|path| files::is_standard_stream(&path)) => note(report.trim_end()),
        Some(report) => files::print(report)?,
        None => {}
    }
    Ok(())
}

impl Llc {
    /// Where the code goes, if there is any.
    fn output_path(&self, filetype: FileType) -> Option<PathBuf> {
        let extension = match filetype {
            FileType::Asm => "s",
            FileType::Obj => "o",
            FileType::Hsaco => "hsaco",
            FileType::Null => return None,
        };
        let input = &self.inputs[0];
        let is_replaced = |old: &OsStr| old == "ll" || old == "bc" || old == "s" && extension != "s";
        Some(match &self.output {
            Some(path) => path.clone(),
            None if files::is_standard_stream(input) => input.clone(),
            None if input.extension().is_some_and(is_replaced) => input.with_extension(extension),
            None => input.with_added_extension(extension),
        })
    }
}

fn list_processors() -> Result {
    for processor in Processor::all().iter() {
        let names = [&[processor.name], processor.aliases].concat();
        files::print(names.join(" ") + "\n")?;
    }
    Ok(())
}
