//! `gcnc opt`: runs IR passes by name and prints the IR, or prints the cost model's estimates.

use super::files::{self, Input};
use super::{Result, note, version};
use crate::analysis::cost::{self, Model};
use crate::options::{Flags, parse};
use crate::{diag, ir, prepare};
use std::ffi::OsString;
use std::path::PathBuf;

const PRINT_COSTS: &str = "print<cost-model>";
/// The spelling of 2017, which brings that year's rates.
const OLD_PRINT_COSTS: &str = "cost-model";

#[derive(Clone, Copy, clap::ValueEnum)]
enum CostKind {
    Throughput,
    CodeSize,
}

/// Run IR passes, or print costs
#[derive(clap::Parser)]
#[command(name = "opt", bin_name = "gcnc opt")]
pub struct Opt {
    /// A .ll file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The passes to run, in order. Each is also a flag of its own
    #[arg(long, short, value_name = "NAMES")]
    passes: Vec<String>,
    /// List the passes
    #[arg(long)]
    print_passes: bool,
    /// What print<cost-model> estimates
    #[arg(long, value_enum, value_name = "KIND", default_value = "throughput")]
    cost_kind: CostKind,
    /// Print no IR
    #[arg(long)]
    disable_output: bool,
    /// Print no IR, and costs to standard output
    #[arg(long)]
    analyze: bool,
    /// Write text, which is the only form
    #[arg(short = 'S')]
    text: bool,
    #[command(flatten)]
    flags: Flags,
    /// Print the version
    #[arg(long)]
    version: bool,
}

fn pass_names() -> impl Iterator<Item = &'static str> {
    prepare::pass_names().chain(["verify", PRINT_COSTS, OLD_PRINT_COSTS])
}

pub fn main(args: impl Iterator<Item = OsString>) -> Result {
    let opt: Opt = parse(args.map(|arg| {
        let flag = arg.to_str().filter(|arg| arg.starts_with('-')).map(|arg| arg.trim_start_matches('-'));
        pass_names().find(|&name| Some(name) == flag).map_or(arg, |name| format!("--passes={name}").into())
    }))?;
    if opt.version {
        return version();
    }
    if opt.print_passes {
        return files::print(pass_names().flat_map(|name| [name, "\n"]).collect::<String>());
    }
    let input = Input::read(&opt.input)?;
    let (mut module, target) = opt.flags.read(input.text()?).map_err(|error| input.explain(error))?;
    target.warnings.iter().for_each(|warning| note(warning));
    // LLVM's `function(…)` and `module(…)` only say at what level passes run.
    let names = opt.passes.iter().flat_map(|list| list.split([',', '(', ')'])).map(str::trim);
    let names = names.chain(opt.flags.level.filter(|&level| level > 0).map(|_| "prepare"));
    let names = names.map(|name| if name.starts_with("default<O") { "prepare" } else { name });
    for name in names.filter(|name| !matches!(*name, "" | "function" | "module" | "cgscc" | "verify")) {
        let model = match (name, opt.cost_kind) {
            (OLD_PRINT_COSTS, _) => Model::Of2017,
            (PRINT_COSTS, CostKind::Throughput) => Model::Throughput,
            (PRINT_COSTS, CostKind::CodeSize) => Model::CodeSize,
            _ => {
                let ran = prepare::run_named(&mut module, &target, name, opt.flags.prepare_options());
                let blame = |error: diag::Error| error.with_help(format!("this is a fault in gcnc's pass `{name}`"));
                ran.and_then(|()| ir::verify(&module).map_err(blame)).map_err(|error| input.explain(error))?;
                continue;
            }
        };
        let costs = cost::print(&module, &target, model);
        if opt.analyze { files::print(costs)? } else { note(costs.trim_end()) }
    }
    if opt.disable_output || opt.analyze { Ok(()) } else { files::write(&opt.output, ir::print(&module).as_bytes()) }
}
