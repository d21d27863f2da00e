//! Makes a module's symbols, in the order in which [`abi::symbols`](crate::abi::symbols) numbers them, and finds which
//! of them the output defines and uses.

use std::borrow::Cow;

use cranelift_entity::PrimaryMap;

use super::{CompiledFunction, variables};
use crate::abi::symbols::{self, SCRATCH_NAMES};
use crate::diag::{Result, Span, bail};
use crate::ir::{self, AddrSpace, Linkage, Module, Visibility};
use crate::isa::SymbolId;
use crate::object::{Alias, Binding, Symbol, SymbolVisibility};

pub struct ModuleSymbols<'a> {
    pub all: PrimaryMap<SymbolId, Symbol<'a>>,
    /// The aliases that the output defines.
    pub aliases: Vec<Alias>,
}

impl<'a> ModuleSymbols<'a> {
    pub fn new(module: &'a Module, functions: &[CompiledFunction]) -> Result<ModuleSymbols<'a>> {
        let mut symbols = ModuleSymbols { all: declare_all(module), aliases: Vec::new() };
        symbols.define_functions(module, functions);
        symbols.define_variables(module)?;
        symbols.define_aliases(module);

        // A zero byte would end the name in ELF's string table.
        if let Some(symbol) = symbols.all.values().find(|symbol| symbol.is_listed() && symbol.name.contains('\0')) {
            bail!(symbol.span, "a symbol's name cannot hold a zero byte");
        }
        Ok(symbols)
    }

    /// Whether the output refers to a function whose code may come from another module.
    pub fn uses_external_function(&self) -> bool {
        let mut used = self.all.values().filter(|symbol| symbol.is_function && symbol.is_used);
        used.any(|symbol| !symbol.is_defined || symbol.binding == Binding::Weak)
    }

    fn define_functions(&mut self, module: &Module, functions: &[CompiledFunction]) {
        for function in functions {
            self.all[symbols::id(module, ir::Symbol::Function(function.id))].is_defined = true;
            for literal in function.code.insts().filter_map(|inst| inst.symbol()) {
                self.all[literal.symbol].is_used = true;
            }
        }
    }

    fn define_variables(&mut self, module: &Module) -> Result<()> {
        for (id, data) in variables::defined(module) {
            self.all[symbols::id(module, ir::Symbol::Global(id))].is_defined = true;
            for relocation in &data.relocations {
                if let ir::Symbol::Global(target) = relocation.symbol
                    && module.globals[target].space == AddrSpace::Local
                {
                    bail!(module.globals[id].span, "an initialiser cannot hold the address of an LDS variable");
                }
                self.all[symbols::id(module, relocation.symbol)].is_used = true;
            }
        }
        Ok(())
    }

    fn define_aliases(&mut self, module: &Module) {
        for (index, alias) in module.aliases.iter().enumerate() {
            self.define_alias(symbols::alias(module, index), symbols::id(module, alias.target));
        }
        for function in module.functions.keys() {
            if let Some(alias) = symbols::local_alias(module, function)
                && self.all[alias].is_used
            {
                self.define_alias(alias, symbols::id(module, ir::Symbol::Function(function)));
            }
        }
    }

    /// Does nothing if the output does not define the target.
    fn define_alias(&mut self, symbol: SymbolId, target: SymbolId) {
        if self.all[target].is_defined {
            self.all[symbol].is_defined = true;
            self.aliases.push(Alias { symbol, target });
        }
    }
}

/// Every symbol of the module, as yet neither defined nor used.
fn declare_all<'a>(module: &'a Module) -> PrimaryMap<SymbolId, Symbol<'a>> {
    let mut all = PrimaryMap::new();
    for function in module.functions.values() {
        let symbol = declare(&function.name, function.span, function.linkage, function.visibility);
        all.push(Symbol { is_function: true, ..symbol });
    }
    for global in module.globals.values() {
        all.push(declare(&global.name, global.span, global.linkage, global.visibility));
    }
    for name in SCRATCH_NAMES {
        all.push(declare(name, Span::NONE, Linkage::External, Visibility::Default));
    }
    for alias in &module.aliases {
        let symbol = declare(&alias.name, Span::NONE, alias.linkage, alias.visibility);
        all.push(Symbol { is_function: matches!(alias.target, ir::Symbol::Function(_)), ..symbol });
    }
    for (id, function) in &module.functions {
        let mut symbol = declare(&function.name, function.span, Linkage::Internal, Visibility::Default);
        // A function with no local alias still takes a number here, but nothing refers to it.
        if symbols::local_alias(module, id).is_some() {
            symbol.name.to_mut().push_str("$local");
        }
        all.push(Symbol { is_function: true, ..symbol });
    }
    all
}

fn declare(name: &str, span: Span, linkage: Linkage, visibility: Visibility) -> Symbol<'_> {
    Symbol {
        // In LLVM, a leading byte 1 asks that the rest of the name be left unmangled.
        name: Cow::Borrowed(name.strip_prefix('\u{1}').unwrap_or(name)),
        span,
        binding: match linkage {
            _ if linkage.is_local() => Binding::Local,
            _ if linkage.is_weak() => Binding::Weak,
            _ => Binding::Global,
        },
        visibility: match visibility {
            Visibility::Default => SymbolVisibility::Default,
            Visibility::Hidden => SymbolVisibility::Hidden,
            Visibility::Protected => SymbolVisibility::Protected,
        },
        is_function: false,
        is_defined: false,
        is_used: false,
    }
}
