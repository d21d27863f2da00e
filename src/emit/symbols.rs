//! The program's symbols: the module's functions, then its variables, the two of the scratch descriptor, its aliases,
//! and a local alias for each function.

use super::Program;
use crate::diag::{Result, Span, bail};
use crate::ir::{self, AddrSpace, FuncId, Linkage, Module, Visibility};
use crate::isa::SymbolId;
use cranelift_entity::{EntityRef, PrimaryMap};
use std::borrow::Cow;

/// With no OS, the loader fills in the scratch descriptor's first dwords.
const SCRATCH_NAMES: [&str; 2] = ["SCRATCH_RSRC_DWORD0", "SCRATCH_RSRC_DWORD1"];

pub(super) struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub span: Span,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub is_function: bool,
    pub is_defined: bool,
    pub is_used: bool,
}

pub fn symbol_id(module: &Module, symbol: ir::Symbol) -> SymbolId {
    SymbolId::new(match symbol {
        ir::Symbol::Function(id) => id.index(),
        ir::Symbol::Global(id) => module.functions.len() + id.index(),
    })
}

pub fn scratch_symbols(module: &Module) -> [SymbolId; 2] {
    [0, 1].map(|dword| SymbolId::new(module.functions.len() + module.globals.len() + dword))
}

/// The symbol that a direct call names, and whether its address must be loaded from the global offset table.
///
/// Any copy of an ODR function behaves the same, but only this module's is known to fit the registers and the stack
/// that its callers declare. So a call goes to a local alias of it.
pub fn callee_symbol(module: &Module, callee: FuncId) -> (SymbolId, bool) {
    if has_local_alias(module, callee) {
        let others = module.functions.len() + module.globals.len() + SCRATCH_NAMES.len() + module.aliases.len();
        return (SymbolId::new(others + callee.index()), false);
    }
    let symbol = ir::Symbol::Function(callee);
    (symbol_id(module, symbol), needs_got(module, symbol))
}

fn has_local_alias(module: &Module, id: FuncId) -> bool {
    module.functions[id].linkage.is_odr() && !module.bodies[id].is_declaration()
}

/// Whether a linker may bind the symbol elsewhere, so that code must load its address from the global offset table.
pub fn needs_got(module: &Module, symbol: ir::Symbol) -> bool {
    let (linkage, visibility) = match symbol {
        ir::Symbol::Function(id) => (module.functions[id].linkage, module.functions[id].visibility),
        ir::Symbol::Global(id) => (module.globals[id].linkage, module.globals[id].visibility),
    };
    linkage == Linkage::ExternWeak || !linkage.is_local() && visibility == Visibility::Default
}

pub(super) fn collect<'a>(module: &'a Module) -> PrimaryMap<SymbolId, Symbol<'a>> {
    let mut symbols = PrimaryMap::new();
    let mut add = |name: &'a str, span, linkage, visibility, is_function| {
        // A leading byte 1 asks that the name be left as it is.
        let name = name.strip_prefix('\u{1}').unwrap_or(name).into();
        symbols.push(Symbol { name, span, linkage, visibility, is_function, is_defined: false, is_used: false });
    };
    module.functions.values().for_each(|it| add(&it.name, it.span, it.linkage, it.visibility, true));
    module.globals.values().for_each(|it| add(&it.name, it.span, it.linkage, it.visibility, false));
    SCRATCH_NAMES.iter().for_each(|name| add(name, Span::NONE, Linkage::External, Visibility::Default, false));
    for alias in &module.aliases {
        add(&alias.name, Span::NONE, alias.linkage, alias.visibility, matches!(alias.target, ir::Symbol::Function(_)));
    }
    for (id, function) in &module.functions {
        let name = if has_local_alias(module, id) {
            format!("{}$local", symbols[SymbolId::new(id.index())].name)
        } else {
            String::new()
        };
        symbols.push(Symbol {
            name: name.into(),
            span: function.span,
            linkage: Linkage::Internal,
            visibility: Visibility::Default,
            is_function: true,
            is_defined: false,
            is_used: false,
        });
    }
    symbols
}

impl Program<'_> {
    /// The aliases of what the program defines, each with its target.
    pub(super) fn aliases(&self) -> impl Iterator<Item = (SymbolId, SymbolId)> {
        let module = self.module;
        let ids = self.symbols.keys().skip(self.symbols.len() - module.aliases.len() - module.functions.len());
        let stated = module.aliases.iter().map(|alias| alias.target);
        let targets =
            stated.chain(module.functions.keys().map(ir::Symbol::Function)).map(|target| symbol_id(module, target));
        let first_local = SymbolId::new(self.symbols.len() - module.functions.len());
        ids.zip(targets).filter(move |&(id, target)| {
            self.symbols[target].is_defined && (id < first_local || self.symbols[id].is_used)
        })
    }

    /// Notes which symbols the program defines and which it refers to.
    pub(super) fn mark_symbols(&mut self) -> Result<()> {
        for function in &self.functions {
            let id = self.symbol_of(function);
            self.symbols[id].is_defined = true;
            function
                .code
                .insts()
                .filter_map(|inst| inst.symbol())
                .for_each(|used| self.symbols[used.symbol].is_used = true);
        }
        for variable in self.variables() {
            self.symbols[variable.symbol].is_defined = true;
            for pointer in &variable.data.relocations {
                if matches!(pointer.symbol, ir::Symbol::Global(id) if self.module.globals[id].space == AddrSpace::Local)
                {
                    bail!(
                        self.symbols[variable.symbol].span,
                        "an initialiser cannot hold the address of an LDS variable"
                    );
                }
                self.symbols[symbol_id(self.module, pointer.symbol)].is_used = true;
            }
        }
        for (alias, _) in self.aliases().collect::<Vec<_>>() {
            self.symbols[alias].is_defined = true;
        }
        let mut written = self.symbols.values().filter(|symbol| symbol.is_defined || symbol.is_used);
        if let Some(symbol) = written.find(|symbol| symbol.name.contains('\0')) {
            bail!(symbol.span, "a symbol's name cannot hold a zero byte");
        }
        Ok(())
    }
}
