//! The way from a module of IR to an output file.
//!
//! | File | Job |
//! |---|---|
//! | `passes.rs` | Lists every pass, in order |
//! | `ir_runner.rs` | Runs the IR passes |
//! | `machine_runner.rs` | Runs the passes from selection on, for callees before their callers |

mod ir_runner;
mod machine_runner;
mod passes;

use std::io::Write;

use crate::codegen::{Peaks, Report};
use crate::diag::Result;
use crate::emit::CompiledModule;
use crate::ir::Module;
use crate::options::{FileType, Flags, ReportFormat};
use crate::target::Target;
pub use ir_runner::{pass_names, run_named};
use machine_runner::ModuleContext;

pub struct Compiled {
    /// The kind of file that `-filetype` names.
    pub bytes: Vec<u8>,
    pub report: Option<String>,
}

pub fn compile(mut module: Module, target: &Target, flags: &Flags) -> Result<Compiled> {
    ir_runner::run_ir_passes(&mut module, target, flags)?;

    let context = ModuleContext::new(&module, target, flags)?;
    let (functions, peaks): (Vec<_>, Vec<_>) = context.compile_callees_first()?.into_iter().unzip();
    let compiled = CompiledModule::new(&module, target, &context.usages, functions)?;

    let bytes = match flags.filetype {
        FileType::Asm => compiled.machine_module().assembly().into_bytes(),
        FileType::Obj => compiled.machine_module().relocatable_object(),
        FileType::Hsaco => compiled.machine_module().code_object()?,
        FileType::Null => Vec::new(),
    };
    let report = flags.report.map(|format| report(&module, target, &compiled, &peaks, format));
    Ok(Compiled { bytes, report })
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
