//! Turns an IR module and its functions' final code into a [`MachineModule`], which the object layer can write.
//!
//! This is the last stage that reads the IR. It settles what only the whole module can tell: which symbols are defined
//! and used, and what resources each function needs with all its callees.

mod arguments;
mod resources;
mod symbols;
mod variables;

use cranelift_entity::SecondaryMap;

use crate::abi::{self, KernelArgs, Resources, Startup, Usage};
use crate::diag::{Result, bail};
use crate::ir::{FuncId, Lifecycle, Module, Symbol, VectorHint};
use crate::isa::Code;
use crate::object::{self, KernelMetadata, MachineModule};
use crate::target::{FloatMode, Target};
use symbols::ModuleSymbols;

/// The hardware wants a kernel's first instruction on a multiple of this many bytes.
const KERNEL_ALIGNMENT: u64 = 256;
const INSTRUCTION_ALIGNMENT: u64 = 4;

/// What the back end makes of one function.
#[derive(Debug)]
pub struct CompiledFunction {
    pub id: FuncId,
    /// Ready to be encoded.
    pub code: Code,
    pub resources: Resources,
    pub kernel: Option<CompiledKernel>,
}

#[derive(Debug)]
pub struct CompiledKernel {
    /// With `WAVE_OFFSET` if the kernel or a callee uses scratch memory.
    pub startup: Startup,
    pub args: KernelArgs,
    pub lds_bytes: u32,
    pub has_dynamic_lds: bool,
    pub float_mode: FloatMode,
}

pub struct CompiledModule<'a> {
    module: &'a Module<'a>,
    target: &'a Target,
    symbols: ModuleSymbols<'a>,
    /// The resources of each cover all that it calls.
    pub functions: Vec<CompiledFunction>,
}

impl<'a> CompiledModule<'a> {
    /// The resources of each of `functions` are its own alone. A function that is not among them is external.
    pub fn new(
        module: &'a Module<'a>,
        target: &'a Target,
        usages: &SecondaryMap<FuncId, Usage>,
        mut functions: Vec<CompiledFunction>,
    ) -> Result<CompiledModule<'a>> {
        let symbols = ModuleSymbols::new(module, &functions)?;
        resources::add_callees(module, target, usages, &symbols, &mut functions);

        let limit = target.processor.max_scratch_bytes();
        if let Some(function) = functions.iter().find(|function| function.resources.scratch_bytes > limit) {
            let header = &module.functions[function.id];
            let bytes = function.resources.scratch_bytes;
            bail!(header.span, "'{}' needs {bytes} bytes of scratch memory; the limit is {limit}", header.name);
        }
        Ok(CompiledModule { module, target, symbols, functions })
    }

    pub fn machine_module(&self, threads: usize) -> MachineModule<'_> {
        let module = self.module;
        let mut remarks = Vec::new();
        if module.old_address_spaces {
            remarks.push("Read with the address spaces of LLVM 4: 0 is private, 2 constant, 4 flat.");
        }
        if module.inferred_kernels {
            remarks.push("Read as old IR: an external function that returns void and is never called is a kernel.");
        }

        MachineModule {
            target: self.target,
            symbols: &self.symbols.all,
            functions: self.functions.iter().map(|function| self.function(function)).collect(),
            variables: variables::defined(module).map(|(id, data)| variables::variable(module, id, data)).collect(),
            aliases: &self.symbols.aliases,
            printf_formats: &module.printf_formats,
            opencl_version: module.opencl_version,
            locations: &module.locations,
            remarks,
            threads,
        }
    }

    fn function<'s>(&'s self, function: &'s CompiledFunction) -> object::Function<'s> {
        let least = if function.kernel.is_some() { KERNEL_ALIGNMENT } else { INSTRUCTION_ALIGNMENT };
        let stated = self.module.functions[function.id].align;
        object::Function {
            symbol: abi::symbols::id(self.module, Symbol::Function(function.id)),
            alignment: stated.map_or(least, |stated| stated.bytes().max(least)),
            code: &function.code,
            resources: function.resources,
            kernel: function.kernel.as_ref().map(|kernel| self.kernel(function.id, kernel)),
        }
    }

    fn kernel(&self, id: FuncId, kernel: &CompiledKernel) -> object::Kernel<'a> {
        let header = &self.module.functions[id];
        object::Kernel {
            startup: kernel.startup,
            float_mode: kernel.float_mode,
            lds_bytes: kernel.lds_bytes,
            kernarg_bytes: kernel.args.size,
            kernarg_alignment: kernel.args.align.bytes(),
            max_group_size: header.max_group_size(),
            metadata: KernelMetadata {
                arguments: arguments::describe(self.module, header, kernel, self.target),
                required_group_size: header.reqd_work_group_size,
                group_size_hint: header.work_group_size_hint,
                vector_type_hint: header.vector_hint.map(VectorHint::opencl_name),
                // Since LLVM 23 the attribute has no value.
                has_uniform_groups: matches!(header.attribute("uniform-work-group-size"), Some("true" | "")),
                kind: Lifecycle::of_kernel(header).map(Lifecycle::kind),
            },
        }
    }
}
