//! `gcnc disassemble`: prints a code object as assembly.

use std::path::PathBuf;

use super::Result;
use super::files::{self, Input};
use crate::ir::link::KernelFilter;
use crate::options::{FileType, Flags};

/// Print a code object as assembly that assembles to the same code
#[derive(clap::Parser)]
#[command(name = "disassemble", bin_name = "gcnc disassemble")]
pub struct Disassemble {
    /// A code object, an offload bundle, or a host object or executable that holds one; or - for standard input
    input: PathBuf,
    /// Where to write
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The processor whose code to take, if the input has code for several
    #[arg(long, value_name = "NAME")]
    mcpu: Option<String>,
    /// Take the code object with a kernel whose name matches, if the input has several
    #[arg(long, value_name = "REGEX")]
    kernel: Option<String>,
    /// +wavefrontsize64, if the code is for such waves and no kernel in it says so
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Vec<String>,
}

pub fn main(Disassemble { input, output, mcpu, kernel, mattr }: Disassemble) -> Result {
    let mut flags = Flags::default().with_filetype(FileType::Asm);
    flags.mcpu = mcpu;
    flags.mattr = mattr;
    flags.kernel = kernel.as_deref().map(KernelFilter::of_pattern);
    flags.keeps_code_objects = true;

    let inputs = [Input::read(&input)?];
    let job = files::job(&inputs, &flags)?;
    if !job.is_binary() {
        return Err(inputs[0].refuse("this is no code object, and no offload bundle or host object"));
    }
    files::write(&output, &files::compile(&job)?.bytes)
}
