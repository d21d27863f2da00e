//! The way from files of IR to an output file.
//!
//! | File | Job |
//! |---|---|
//! | `passes.rs` | Lists every pass, in order |
//! | `fold_controls.rs` | Drops the device libraries' code for other processors and modes, before all passes |
//! | `ir_runner.rs` | Runs the IR passes |
//! | `machine_runner.rs` | Runs the passes from selection on, for callees before their callers |
//! | `machine_code/` | Handles an input that is assembly or a code object already |

mod fold_controls;
mod ir_runner;
mod machine_code;
mod machine_runner;
mod passes;

use std::io::Write;

use crate::codegen::{Peaks, Report};
use crate::diag::{Error, Result};
use crate::emit::CompiledModule;
use crate::ir::Module;
use crate::ir::link::{Inputs, Members, MissingSymbols};
use crate::options::{FileType, Flags, ReportFormat};
use crate::parallel;
use crate::target::Target;
pub use ir_runner::{pass_names, run_named};
use machine_code::{Kind, MachineCode};
use machine_runner::ModuleContext;

pub struct Compiled {
    pub bytes: Vec<u8>,
    /// What `-filetype` names, or else the default for this kind of input.
    pub filetype: FileType,
    pub report: Option<String>,
    pub warnings: Vec<String>,
}

/// Why the input was refused, as the command line prints it.
pub struct Refusal(pub String);

/// The inputs and the flags of one compilation. Only with them can an error be put into words.
pub struct Job<'a> {
    inputs: Inputs<'a>,
    has_ir: bool,
    /// The only input, if that is no IR.
    machine_code: Option<MachineCode<'a>>,
    flags: &'a Flags,
}

impl<'a> Job<'a> {
    pub fn new(flags: &'a Flags) -> Job<'a> {
        Job { inputs: Inputs::default(), has_ir: false, machine_code: None, flags }
    }

    /// Adds IR, or as the only input assembly, a code object, an offload bundle or a host's file that holds one.
    pub fn add(&mut self, name: &str, bytes: &'a [u8], members: Members) -> Result<(), Refusal> {
        const NOT_LINKED: &str = "gcnc links only IR";
        if let Some(first) = self.machine_code.take() {
            if first.kind == Kind::Assembly {
                return Err(first.refuse(NOT_LINKED));
            }
            self.add_ir(&first.name, first.bytes, members)?;
        }
        let Some(input) = MachineCode::recognise(name, bytes) else { return self.add_ir(name, bytes, members) };
        // An ELF object may carry bitcode.
        let may_be_ir = input.kind == Kind::Binary && bytes.starts_with(&object::elf::ELFMAG);
        if self.has_ir {
            return if may_be_ir { self.add_ir(name, bytes, members) } else { Err(input.refuse(NOT_LINKED)) };
        }
        if !may_be_ir || self.flags.keeps_code_objects || self.add_ir(name, bytes, members).is_err() {
            self.machine_code = Some(input);
        }
        Ok(())
    }

    /// Adds a file of text or bitcode, or an archive.
    pub fn add_ir(&mut self, name: &str, bytes: &'a [u8], members: Members) -> Result<(), Refusal> {
        self.inputs.add(name, bytes, members).map_err(|error| self.explain(&error))?;
        self.has_ir = true;
        Ok(())
    }

    /// Whether the input is a code object, or may hold one.
    pub fn is_binary(&self) -> bool {
        self.machine_code.as_ref().is_some_and(|input| input.kind == Kind::Binary)
    }

    pub fn read(&self) -> Result<(Module<'_>, Target), Refusal> {
        if let Some(input) = &self.machine_code {
            return Err(input.refuse("what was asked for needs LLVM IR"));
        }
        self.flags.read(&self.inputs).map_err(|error| self.explain(&error))
    }

    pub fn compile(&self) -> Result<Compiled, Refusal> {
        if let Some(input) = &self.machine_code {
            return input.compile(self.flags);
        }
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
    let filetype = flags.filetype.unwrap_or_default();
    if filetype == FileType::Hsaco {
        refusals.extend(missing.refusals(module));
    }

    let context = ModuleContext::new(module, target, flags).map_err(|error| error.with_others(&refusals))?;
    let (functions, peaks): (Vec<_>, Vec<_>) = context.compile_callees_first(&mut refusals).into_iter().unzip();
    Error::together(refusals)?;
    let compiled = CompiledModule::new(module, target, &context.usages, functions)?;

    let threads = parallel::threads_for(module.function_sizes(), flags.max_threads());
    let bytes = match filetype {
        FileType::Asm => compiled.machine_module(threads).assembly().into_bytes(),
        FileType::Obj => compiled.machine_module(threads).relocatable_object(),
        FileType::Hsaco => compiled.machine_module(threads).code_object()?,
        FileType::Null => Vec::new(),
    };
    let report = flags.report.map(|format| report(module, target, &compiled, &peaks, format));
    Ok(Compiled { bytes, filetype, report, warnings: target.warnings.clone() })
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
    report_text(&reports, format)
}

fn report_text(reports: &[Report], format: ReportFormat) -> String {
    match format {
        ReportFormat::Json => Report::json(reports),
        ReportFormat::Table => Report::tables(reports),
    }
}

/// Writes one dump of `-print-after-all`. A closed standard error does not stop the compilation.
fn print_dump(dump: String) {
    std::io::stderr().write_all(dump.as_bytes()).ok();
}
