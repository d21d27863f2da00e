//! The way from files of IR to an output file.
//!
//! | File | Job |
//! |---|---|
//! | `passes.rs` | Lists every pass, in order |
//! | `fold_controls.rs` | Drops the device libraries' code for other processors and modes, before all passes |
//! | `ir_runner.rs` | Runs the IR passes |
//! | `machine_runner.rs` | Runs the passes from selection on, for callees before their callers |

mod fold_controls;
mod ir_runner;
mod machine_runner;
mod passes;

use std::io::Write;

use crate::codegen::{Peaks, Report};
use crate::diag::{Error, Result};
use crate::emit::CompiledModule;
use crate::ir::Module;
use crate::ir::link::{Inputs, Members, MissingSymbols};
use crate::options::{FileType, Flags, ReportFormat};
use crate::target::Target;
pub use ir_runner::{pass_names, run_named};
use machine_runner::ModuleContext;

pub struct Compiled {
    /// The kind of file that `-filetype` names.
    pub bytes: Vec<u8>,
    pub report: Option<String>,
    pub warnings: Vec<String>,
}

/// Why the input was refused, as the command line prints it.
pub struct Refusal(pub String);

/// The inputs and the flags of one compilation. Only with them can an error be put into words.
pub struct Job<'a> {
    inputs: Inputs<'a>,
    flags: &'a Flags,
}

impl<'a> Job<'a> {
    pub fn new(flags: &'a Flags) -> Job<'a> {
        Job { inputs: Inputs::default(), flags }
    }

    /// Adds a file of text or bitcode, or an archive.
    pub fn add(&mut self, name: &str, bytes: &'a [u8], members: Members) -> Result<(), Refusal> {
        self.inputs.add(name, bytes, members).map_err(|error| self.explain(&error))
    }

    pub fn read(&self) -> Result<(Module<'_>, Target), Refusal> {
        self.flags.read(&self.inputs).map_err(|error| self.explain(&error))
    }

    pub fn compile(&self) -> Result<Compiled, Refusal> {
        let (mut module, target) = self.read()?;
        let compiled = compile(&mut module, &target, self.flags);
        compiled.map_err(|error| self.explain(&error.with_source_lines(&module.locations)))
    }

    pub fn explain(&self, error: &Error) -> Refusal {
        Refusal(self.inputs.explain(self.flags.libraries(), error))
    }
}

/// A function that is refused does not stop the others, so that all refusals are reported together.
fn compile(module: &mut Module, target: &Target, flags: &Flags) -> Result<Compiled> {
    let missing = MissingSymbols::of(module, flags.missing_variables);
    fold_controls::run(module, target)?;
    let mut refusals = ir_runner::run_ir_passes(module, target, flags)?;
    if flags.filetype == FileType::Hsaco {
        refusals.extend(missing.refusals(module));
    }

    let context = ModuleContext::new(module, target, flags).map_err(|error| error.with_others(&refusals))?;
    let (functions, peaks): (Vec<_>, Vec<_>) = context.compile_callees_first(&mut refusals).into_iter().unzip();
    Error::together(refusals)?;
    let compiled = CompiledModule::new(module, target, &context.usages, functions)?;

    let bytes = match flags.filetype {
        FileType::Asm => compiled.machine_module().assembly().into_bytes(),
        FileType::Obj => compiled.machine_module().relocatable_object(),
        FileType::Hsaco => compiled.machine_module().code_object()?,
        FileType::Null => Vec::new(),
    };
    let report = flags.report.map(|format| report(module, target, &compiled, &peaks, format));
    Ok(Compiled { bytes, report, warnings: target.warnings.clone() })
}

/// `peaks` has an entry for each compiled function.
fn report(
    module: &Module,
    target: &Target,
    compiled: &CompiledModule,
    peaks: &[Peaks],
    format: ReportFormat,
) -> String {
    let mut reports = Vec::new();
    for (function, &peaks) in compiled.functions.iter().zip(peaks) {
        if let Some(kernel) = &function.kernel {
            let resources = &function.resources;
            reports.push(Report::of_kernel(module, function.id, resources, kernel.lds_bytes, peaks, target.processor));
        }
    }
    match format {
        ReportFormat::Json => Report::json(&reports),
        ReportFormat::Table => Report::tables(&reports),
    }
}

/// Writes one dump of `-print-after-all`. A closed standard error does not stop the compilation.
fn print_dump(dump: String) {
    std::io::stderr().write_all(dump.as_bytes()).ok();
}
