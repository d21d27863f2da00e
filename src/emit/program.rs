//! A module with its final code: what the output formats are made from.

use super::resources::{self, Resources};
use super::symbols::{self, Symbol};
use crate::abi::{KernelArgs, Startup, Usage};
use crate::diag::{Result, bail};
use crate::ir::{self, AddrSpace, Data, FuncId, Global, Init, Linkage, Module};
use crate::isa::{Code, SymbolId};
use crate::target::{FloatMode, Target};
use cranelift_entity::{PrimaryMap, SecondaryMap};

const MAX_SCRATCH_BYTES: u32 = crate::isa::Processor::MAX_SCRATCH_BYTES;

pub struct Program<'a> {
    pub(super) module: &'a Module<'a>,
    pub(super) target: &'a Target,
    pub(super) symbols: PrimaryMap<SymbolId, Symbol<'a>>,
    /// Their resources cover all that they call.
    pub functions: Vec<Function>,
}

#[derive(Debug)]
pub struct Function {
    pub id: FuncId,
    /// After [`finish`](crate::codegen::finish).
    pub code: Code,
    pub resources: Resources,
    pub kernel: Option<Kernel>,
}

#[derive(Debug)]
pub struct Kernel {
    /// With `WAVE_OFFSET` if the kernel or a callee uses scratch memory.
    pub startup: Startup,
    pub args: KernelArgs,
    pub lds_bytes: u32,
    pub has_dynamic_lds: bool,
    pub float_mode: FloatMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Text,
    ReadOnly,
    Data,
    Zeroed,
}

/// A variable that the program defines in global memory.
pub(super) struct Variable<'a> {
    pub symbol: SymbolId,
    pub section: Section,
    pub size: u64,
    pub align: ir::Align,
    pub data: &'a Data,
}

impl<'a> Program<'a> {
    /// The resources of each of `functions` are its own alone. A function that is not among them is external.
    pub fn new(
        module: &'a Module<'a>,
        target: &'a Target,
        usages: &SecondaryMap<FuncId, Usage>,
        functions: Vec<Function>,
    ) -> Result<Program<'a>> {
        let mut program = Program { module, target, symbols: symbols::collect(module), functions };
        program.mark_symbols()?;
        let is_external = |symbol: &Symbol| !symbol.is_defined || symbol.linkage.is_weak();
        let uses_external =
            program.symbols.values().any(|symbol| symbol.is_function && symbol.is_used && is_external(symbol));
        resources::roll_up(module, &mut program.functions, usages, target, uses_external);
        if let Some(function) =
            program.functions.iter().find(|function| function.resources.scratch_bytes > MAX_SCRATCH_BYTES)
        {
            let (header, bytes) = (&module.functions[function.id], function.resources.scratch_bytes);
            bail!(
                header.span,
                "'{}' needs {bytes} bytes of scratch memory; the limit is {MAX_SCRATCH_BYTES}",
                header.name
            );
        }
        Ok(program)
    }

    pub(super) fn symbol_of(&self, function: &Function) -> SymbolId {
        symbols::symbol_id(self.module, ir::Symbol::Function(function.id))
    }

    /// A kernel's entry must lie on a multiple of 256.
    pub(super) fn alignment_of(&self, function: &Function) -> ir::Align {
        let least = ir::Align::of(if function.kernel.is_some() { 256 } else { 4 });
        self.module.functions[function.id].align.map_or(least, |stated| stated.max(least))
    }

    pub(super) fn kernels(&self) -> impl Iterator<Item = (&Function, &Kernel)> {
        self.functions.iter().filter_map(|function| Some((function, function.kernel.as_ref()?)))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Variable<'a>> + use<'a> {
        static ZEROS: Data = Data { bytes: Vec::new(), relocations: Vec::new() };
        let module = self.module;
        let is_emitted = |global: &Global| {
            !matches!(global.space, AddrSpace::Local | AddrSpace::Private)
                && !matches!(global.linkage, Linkage::AvailableExternally | Linkage::Appending)
        };
        module.globals.iter().filter(move |(_, global)| is_emitted(global)).filter_map(move |(id, global)| {
            let data = match &global.init {
                Init::External => return None,
                Init::Undef => &ZEROS,
                Init::Data(data) => data,
            };
            let section = match data.relocations[..] {
                [] if global.constant && !global.externally_initialized => Section::ReadOnly,
                [] if data.bytes.iter().all(|&byte| byte == 0) => Section::Zeroed,
                _ => Section::Data,
            };
            let (symbol, size) = (symbols::symbol_id(module, ir::Symbol::Global(id)), module.types.size(global.ty));
            Some(Variable { symbol, section, size, align: global.align, data })
        })
    }
}
