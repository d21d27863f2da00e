//! `gcnc opt`: runs IR passes by name and prints the IR, or prints the cost model's estimates.

use super::cost_model::{self, Model};
use super::files;
use super::{Result, note, version};
use crate::ir::{self, Module};
use crate::lower::refuse_intrinsics;
use crate::options::{Flags, parse};
use crate::target::Target;
use crate::{diag, pipeline};
use std::ffi::OsString;
use std::path::PathBuf;

/// The name for all the passes that run before selection.
const WHOLE_PIPELINE: &str = "prepare";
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
    /// Files of IR (.ll, .bc) and archives of bitcode, to be linked; or - for standard input
    #[arg(default_value = "-")]
    inputs: Vec<PathBuf>,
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
    pipeline::pass_names().chain(["verify", PRINT_COSTS, OLD_PRINT_COSTS])
}

/// Respells `-sroa` as `--passes=sroa`, and leaves any other argument as it is.
fn respell_pass_flag(arg: OsString) -> OsString {
    let Some(flag) = arg.to_str().and_then(|arg| arg.strip_prefix('-')) else { return arg };
    let name = flag.trim_start_matches('-');
    if pass_names().any(|known| known == name) { format!("--passes={name}").into() } else { arg }
}

pub fn main(args: impl Iterator<Item = OsString>) -> Result {
    let opt: Opt = parse(args.map(respell_pass_flag))?;
    if opt.version {
        return version();
    }
    if opt.print_passes {
        return files::print(pass_names().flat_map(|name| [name, "\n"]).collect::<String>());
    }

    let inputs = files::read_all(&opt.inputs)?;
    let job = files::job(&inputs, &opt.flags)?;
    let (mut module, target) = job.read()?;
    target.warnings.iter().for_each(|warning| note(warning));
    let explain = |error: diag::Error, module: &Module| job.explain(&error.with_source_lines(&module.locations));
    for name in opt.passes_to_run() {
        match opt.cost_model(name) {
            Some(model) if opt.analyze => files::print(cost_model::print(&module, &target, model))?,
            Some(model) => note(cost_model::print(&module, &target, model).trim_end()),
            None => run_pass(name, &mut module, &target, &opt.flags).map_err(|error| explain(error, &module))?,
        }
    }
    // Such a call has lost its attributes and its metadata, so it must not be printed.
    refuse_intrinsics::check_module(&module).map_err(|error| explain(error, &module))?;

    if opt.disable_output || opt.analyze {
        return Ok(());
    }
    files::write(&opt.output, ir::print(&module).as_bytes())
}

fn run_pass(name: &str, module: &mut Module, target: &Target, flags: &Flags) -> diag::Result<()> {
    pipeline::run_named(module, target, name, flags)?;
    ir::verify(module).map_err(|error| error.with_help(format!("this is a fault in gcnc's pass `{name}`")))
}

impl Opt {
    fn passes_to_run(&self) -> Vec<&str> {
        let mut names = vec![];
        for name in self.passes.iter().flat_map(|list| list.split([',', '(', ')'])).map(str::trim) {
            match name {
                // LLVM's `function(…)` and the like only say at what level passes run.
                "" | "function" | "module" | "cgscc" => {}
                // The IR is verified after each pass in any case.
                "verify" => {}
                _ if name.starts_with("default<O") => names.push(WHOLE_PIPELINE),
                _ => names.push(name),
            }
        }
        if self.flags.level.is_some_and(|level| level > 0) {
            names.push(WHOLE_PIPELINE);
        }
        names
    }

    /// The model whose costs a pass prints, if it is such a pass.
    fn cost_model(&self, pass: &str) -> Option<Model> {
        match (pass, self.cost_kind) {
            (OLD_PRINT_COSTS, _) => Some(Model::Of2017),
            (PRINT_COSTS, CostKind::Throughput) => Some(Model::Throughput),
            (PRINT_COSTS, CostKind::CodeSize) => Some(Model::CodeSize),
            _ => None,
        }
    }
}
