//! The order of the passes.

pub mod passes;
pub mod runner;

use std::io::Write;

use cranelift_entity::SecondaryMap;

use crate::abi::{Inputs, KernelArgs, Lds, Startup, Usage};
use crate::analysis::{Aliases, Flow, Uniformity};
use crate::codegen::Report;
use crate::diag::Result;
use crate::ir::{FuncId, Module};
use crate::options::{FileType, Flags, ReportFormat};
use crate::target::{Os, Target};
use crate::{codegen, dag, emit, parallel, prepare};

/// Past this many levels of calls, a caller assumes no more than the calling convention.
const MAX_CALL_DEPTH: u32 = 8;

pub struct Compiled {
    /// The kind of file that `-filetype` names.
    pub bytes: Vec<u8>,
    pub report: Option<String>,
}

/// What is decided for the whole module before any function is selected.
struct Shared<'a> {
    module: &'a Module<'a>,
    target: &'a Target,
    flags: &'a Flags,
    usages: SecondaryMap<FuncId, Usage>,
    lds: Lds,
}

pub fn compile(mut module: Module, target: &Target, flags: &Flags) -> Result<Compiled> {
    let options = flags.prepare_options();
    prepare::module(&mut module, target, options)?;
    let usages = Usage::of_module(&module, target);
    let lds = Lds::new(&module, &usages, target.processor)?;
    let shared = Shared { module: &module, target, flags, usages, lds };
    let threads = parallel::threads_for(&module, options.threads);
    let (functions, peaks): (_, Vec<_>) = shared.functions(threads)?.into_iter().unzip();
    let program = emit::Program::new(&module, target, &shared.usages, functions)?;
    let bytes = match flags.filetype {
        FileType::Asm => program.assembly().into_bytes(),
        FileType::Obj => program.object(),
        FileType::Null => Vec::new(),
        FileType::Hsaco => program.code_object()?,
    };
    let report = flags.report.map(|format| {
        let reports = program.functions.iter().zip(peaks).filter_map(|(function, peaks)| {
            Some(Report::new(&module, function, function.kernel.as_ref()?, peaks, target.processor))
        });
        let reports: Vec<Report> = reports.collect();
        if format == ReportFormat::Json { Report::json(&reports) } else { Report::tables(&reports) }
    });
    Ok(Compiled { bytes, report })
}

impl Shared<'_> {
    /// Compiles callees before their callers, whose values can then stay in any VGPR that no callee uses.
    fn functions(&self, threads: usize) -> Result<Vec<(emit::Function, codegen::Peaks)>> {
        let (mut vgprs, mut done) = (SecondaryMap::<FuncId, Option<u32>>::new(), Vec::new());
        let mut waiting: Vec<FuncId> = self.module.definitions().collect();
        for round in 0..=MAX_CALL_DEPTH {
            let of_callees = |id: FuncId| {
                let usage = Some(&self.usages[id]).filter(|usage| !usage.calls_indirectly)?;
                usage.callees.iter().try_fold(0, |most, &callee| Some(vgprs[callee]?.max(most)))
            };
            let ready = waiting.extract_if(.., |&mut id| round == MAX_CALL_DEPTH || of_callees(id).is_some());
            let ready: Vec<_> = ready.map(|id| (id, of_callees(id))).collect();
            let compiled =
                parallel::map(ready.iter(), threads.min(ready.len()), |&(id, callees)| self.function(id, callees))?;
            for ((id, callees), (function, _)) in ready.into_iter().zip(&compiled) {
                // A linker may take another module's copy of a weak function.
                let is_final = !self.module.functions[id].linkage.is_interposable();
                vgprs[id] =
                    callees.filter(|_| is_final).map(|most| most.max(function.resources.registers.vgprs.into()));
            }
            done.extend(compiled);
        }
        done.sort_unstable_by_key(|(function, _)| function.id);
        Ok(done)
    }

    fn function(&self, id: FuncId, callee_vgprs: Option<u32>) -> Result<(emit::Function, codegen::Peaks)> {
        let Shared { module, usages, lds, flags, .. } = self;
        let (header, body, usage) = (&module.functions[id], &module.bodies[id], &usages[id]);
        let target = &self.target.for_function(|key| header.attribute(key));
        let kernel = header.is_kernel().then(|| {
            let args = KernelArgs::new(header, &module.types, target, usage.inputs.contains(Inputs::HIDDEN_ARGS));
            (Startup::new(usage, target), args)
        });
        let startup = kernel.as_ref().map(|kernel| kernel.0);
        let symbol_of = &|symbol| (emit::symbol_id(module, symbol), emit::needs_got(module, symbol));
        let selection = dag::Context {
            module,
            id,
            target,
            usages,
            lds,
            kernel: kernel.as_ref().map(|(startup, args)| (*startup, args)),
            symbol_of,
            symbol_of_callee: &|callee| emit::callee_symbol(module, callee),
        };
        let allocation = codegen::Context {
            target,
            startup,
            scratch_symbols: (target.os == Os::None).then(|| emit::scratch_symbols(module)),
            max_group_size: header.max_group_size(),
            waves_per_eu: header.waves_per_eu(),
            lds_bytes: lds.size(id),
            callee_vgprs,
            verify: flags.verify_machineinstrs,
            span: header.span,
            work: &module.work,
        };
        let dump = |pass: &str, text: &dyn Fn() -> String| {
            if flags.print_after_all {
                std::io::stderr()
                    .write_all(format!("# *** IR Dump After {pass} *** ({})\n{}", header.name, text()).as_bytes())
                    .ok();
            }
        };

        let flow = Flow::new(body);
        let aliases = Aliases::new(module, id, &flow);
        let uniformity = Uniformity::new(module, id, &flow, &aliases);
        let selected = dag::select(&selection, &flow, &aliases, &uniformity)?;
        let machine = codegen::exec_masks::link(selected, body, &flow, &uniformity.linear);
        dump("select", &|| machine.to_string());
        if flags.verify_machineinstrs {
            let broken = |rule| crate::diag::Error::new(header.span, format!("internal error: bad machine IR: {rule}"));
            machine.verify(target.processor).map_err(broken)?;
        }
        let machine_flow = codegen::MachineFlow::new(&machine);
        let mut listing = codegen::Listing::new(&machine);
        if flags.optimise() {
            codegen::schedule(&mut listing, &machine_flow, &allocation);
        }
        let mut allocated = codegen::allocate(&listing, &machine_flow, &allocation)?;
        dump("allocate", &|| allocated.code.text(target.processor));
        codegen::finish(&mut allocated.code, target, startup.is_some(), |pass, code| {
            dump(pass, &|| code.text(target.processor))
        })
        .map_err(|error| error.or_at(header.span))?;

        let kernel = kernel.map(|(mut startup, args)| {
            startup
                .inputs
                .set(Inputs::WAVE_OFFSET, allocated.uses_scratch || startup.inputs.contains(Inputs::FLAT_SCRATCH));
            emit::Kernel {
                startup,
                args,
                lds_bytes: lds.size(id),
                has_dynamic_lds: lds.is_dynamic(id),
                float_mode: target.float_mode,
            }
        });
        Ok((emit::Function { id, code: allocated.code, resources: allocated.resources, kernel }, allocated.peaks))
    }
}
