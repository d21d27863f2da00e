//! Takes each function of a module through [`machine_passes`], and gives those passes what they need to know.

use std::fmt::Display;

use cranelift_entity::SecondaryMap;

use super::passes::machine_passes;
use super::print_dump;
use crate::abi::{self, Inputs, KernelArgs, Lds, Startup, Usage};
use crate::codegen::{self, Allocated, CodeContext, Listing, Peaks};
use crate::diag::{Error, Result, bail};
use crate::emit::{CompiledFunction, CompiledKernel};
use crate::ir::{self, FuncId, Module};
use crate::isa::Code;
use crate::options::{FileType, Flags};
use crate::target::{FunctionTarget, Os, Target};
use crate::{dag, mir, parallel};

/// Past this many levels of calls, a caller assumes no more of its callees than the calling convention.
const MAX_CALL_DEPTH: u32 = 8;

/// What is decided for the whole module before any function is selected.
pub struct ModuleContext<'a> {
    module: &'a Module<'a>,
    target: &'a Target,
    flags: &'a Flags,
    pub usages: SecondaryMap<FuncId, Usage>,
    lds: Lds,
}

/// For each compiled function, the VGPRs that a call of it may change, if that is known: `v0` up to this count.
type ClobberedVgprs = SecondaryMap<FuncId, Option<u32>>;

impl<'a> ModuleContext<'a> {
    pub fn new(module: &'a Module<'a>, target: &'a Target, flags: &'a Flags) -> Result<ModuleContext<'a>> {
        let usages = Usage::of_module(module, target);
        let lds = Lds::new(module, &usages, target.processor)?;
        Ok(ModuleContext { module, target, flags, usages, lds })
    }

    /// Compiles callees before their callers, whose values can then stay in any VGPR that no callee uses. Each round
    /// takes the functions whose callees are all done, and the last takes the rest, such as the recursive ones.
    ///
    /// A function that is refused is left out, and its error is added to `refusals`.
    pub fn compile_callees_first(&self, refusals: &mut Vec<Error>) -> Vec<(CompiledFunction, Peaks)> {
        let threads = parallel::threads_for(self.module.function_sizes(), self.flags.max_threads());
        let mut clobbered = ClobberedVgprs::new();
        let mut waiting: Vec<FuncId> = self.module.definitions().collect();
        let mut done = Vec::new();
        for round in 0..=MAX_CALL_DEPTH {
            let is_ready = |id: &mut FuncId| round == MAX_CALL_DEPTH || self.callee_vgprs(*id, &clobbered).is_some();
            let ready: Vec<FuncId> = waiting.extract_if(.., is_ready).collect();
            let compile = |&id: &FuncId| self.compile(id, self.callee_vgprs(id, &clobbered));
            for result in parallel::map(ready.iter(), threads.min(ready.len()), compile) {
                match result {
                    Ok((function, peaks)) => {
                        clobbered[function.id] = self.clobbered_vgprs(&function, &clobbered);
                        done.push((function, peaks));
                    }
                    Err(error) => refusals.push(error),
                }
            }
        }
        done.sort_unstable_by_key(|(function, _)| function.id);
        done
    }

    /// How many VGPRs the calls in a function may change, if that is known of every callee.
    fn callee_vgprs(&self, id: FuncId, clobbered: &ClobberedVgprs) -> Option<u32> {
        let usage = &self.usages[id];
        if usage.calls_indirectly {
            return None;
        }
        usage.callees.iter().try_fold(0, |most, &callee| Some(clobbered[callee]?.max(most)))
    }

    fn clobbered_vgprs(&self, function: &CompiledFunction, clobbered: &ClobberedVgprs) -> Option<u32> {
        // A linker may take another module's copy of a weak function.
        if self.module.functions[function.id].linkage.is_interposable() {
            return None;
        }
        let by_callees = self.callee_vgprs(function.id, clobbered)?;
        Some(by_callees.max(function.resources.registers.vgprs.into()))
    }

    fn compile(&self, id: FuncId, callee_vgprs: Option<u32>) -> Result<(CompiledFunction, Peaks)> {
        let header = &self.module.functions[id];
        let usage = &self.usages[id];
        let target = self.target.for_function(|key| header.attribute(key));
        if let Some(lanes) = self.target.conflicting_wave_size(header.attribute("target-features")) {
            bail!(header.span, "'{}' asks for waves of {lanes} lanes, and an earlier function does not", header.name);
        }
        let kernel = header.is_kernel().then(|| {
            let args = KernelArgs::of_kernel(header, usage, &self.module.types, &target);
            CompiledKernel {
                startup: Startup::new(usage, &args, &target),
                args,
                lds_bytes: self.lds.size(id),
                has_dynamic_lds: self.lds.is_dynamic(id),
                float_mode: target.float_mode,
            }
        });

        let context = FunctionContext { shared: self, id, header, target, kernel, callee_vgprs };
        let mut allocated = machine_passes(&context).map_err(|error| error.or_at(header.span))?;

        let mut kernel = context.kernel;
        if let Some(CompiledKernel { startup, .. }) = &mut kernel {
            // Only allocation can tell whether the kernel spills.
            let has_scratch = allocated.uses_scratch || startup.inputs.contains(Inputs::FLAT_SCRATCH);
            startup.inputs.set(Inputs::WAVE_OFFSET, has_scratch);
            codegen::prepend_preload_header(&mut allocated.code, *startup, target.processor);
        }
        if !self.module.locations.is_empty() {
            codegen::fill_locations(&mut allocated.code, header.span.location);
        }
        // The code of all functions is most of a large module's memory.
        allocated.code.blocks.iter_mut().for_each(|block| block.insts.shrink_to_fit());
        Ok((CompiledFunction { id, code: allocated.code, resources: allocated.resources, kernel }, allocated.peaks))
    }
}

/// One function on its way through the passes.
pub struct FunctionContext<'a> {
    shared: &'a ModuleContext<'a>,
    pub id: FuncId,
    header: &'a ir::Function<'a>,
    pub target: FunctionTarget,
    kernel: Option<CompiledKernel>,
    callee_vgprs: Option<u32>,
}

impl FunctionContext<'_> {
    pub fn module(&self) -> &Module<'_> {
        self.shared.module
    }

    pub fn optimise(&self) -> bool {
        self.shared.flags.optimise()
    }

    pub fn for_selection(&self) -> dag::Context<'_> {
        dag::Context {
            module: self.shared.module,
            id: self.id,
            target: &self.target,
            usages: &self.shared.usages,
            lds: &self.shared.lds,
            kernel: self.kernel.as_ref().map(|kernel| (kernel.startup, &kernel.args)),
            notes_accesses: self.shared.flags.filetype == Some(FileType::Hsaco),
        }
    }

    pub fn for_machine_ir(&self) -> codegen::Context<'_> {
        let module = self.shared.module;
        codegen::Context {
            target: &self.target,
            startup: self.kernel.as_ref().map(|kernel| kernel.startup),
            scratch_symbols: (self.target.os == Os::None).then(|| abi::symbols::scratch_descriptor(module)),
            max_group_size: self.header.max_group_size(),
            waves_per_eu: self.header.waves_per_eu(),
            lds_bytes: self.shared.lds.size(self.id),
            callee_vgprs: self.callee_vgprs,
            verify: self.shared.flags.verify_machineinstrs,
            span: self.header.span,
            work: &module.work,
        }
    }

    pub fn for_code(&self) -> CodeContext<'_> {
        CodeContext { target: &self.target, is_kernel: self.kernel.is_some() }
    }

    /// Prints what a pass has made, under `-print-after-all`.
    pub fn dump(&self, pass: &str, result: impl Display) {
        if self.shared.flags.print_after_all {
            print_dump(format!("# *** IR Dump After {pass} *** ({})\n{result}", self.header.name));
        }
    }

    /// Prints and verifies machine IR, if the flags ask for that.
    pub fn after_machine_ir(&self, pass: &str, function: &mir::Function) -> Result<()> {
        self.dump(pass, function);
        if self.shared.flags.verify_machineinstrs {
            function.verify(self.target.processor).map_err(|rule| Error::plain(rule).blame(pass))?;
        }
        Ok(())
    }

    /// The same for a pass that has reordered a listing.
    pub fn after_listing(&self, pass: &str, listing: &Listing) -> Result<()> {
        let flags = self.shared.flags;
        if flags.print_after_all || flags.verify_machineinstrs {
            self.after_machine_ir(pass, &listing.to_function())?;
        }
        Ok(())
    }

    /// The same for register allocation, whose dump starts with regalloc2's share of it.
    pub fn after_allocation(&self, pass: &str, allocated: &Allocated) -> Result<()> {
        if self.shared.flags.print_after_all {
            let webs = allocated.vector_webs;
            let share = format!("; regalloc2 assigned {} of {} vector webs\n", webs.by_regalloc2, webs.all);
            self.dump(pass, share + &allocated.code.text(self.target.processor));
        }
        self.verify_code(pass, &allocated.code)
    }

    /// The same for a pass over machine code.
    pub fn after_code(&self, pass: &str, code: &Code) -> Result<()> {
        if self.shared.flags.print_after_all {
            self.dump(pass, code.text(self.target.processor));
        }
        self.verify_code(pass, code)
    }

    fn verify_code(&self, pass: &str, code: &Code) -> Result<()> {
        if self.shared.flags.verify_machineinstrs {
            codegen::verify_code(code, &self.for_code()).map_err(|error| error.blame(pass))?;
        }
        Ok(())
    }
}
