//! The numbers of a module's symbols, and how code finds the address of each.
//!
//! A number follows from the module alone, so functions that compile on different threads agree without a shared table.
//! The symbols come in this order:
//!
//! 1. the functions;
//! 2. the variables;
//! 3. the two dwords of the scratch descriptor;
//! 4. the aliases;
//! 5. a local alias for each function, though few are ever used.

use cranelift_entity::EntityRef;

use crate::ir::{FuncId, Linkage, Module, Symbol, Visibility};
use crate::isa::SymbolId;

/// With no OS, the loader fills in the scratch descriptor's first dwords through these symbols.
pub const SCRATCH_NAMES: [&str; 2] = ["SCRATCH_RSRC_DWORD0", "SCRATCH_RSRC_DWORD1"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    /// The symbol lies at a fixed distance from the code.
    PcRelative,
    /// A linker may bind the symbol elsewhere, so code must load its address from the global offset table.
    Got,
}

/// How code finds the address of a function or a variable.
#[derive(Clone, Copy, Debug)]
pub struct SymbolAddress {
    pub symbol: SymbolId,
    pub addressing: Addressing,
}

pub fn id(module: &Module, symbol: Symbol) -> SymbolId {
    match symbol {
        Symbol::Function(function) => SymbolId::new(function.index()),
        Symbol::Global(global) => SymbolId::new(module.functions.len() + global.index()),
    }
}

/// The symbols of [`SCRATCH_NAMES`].
pub fn scratch_descriptor(module: &Module) -> [SymbolId; 2] {
    let first = module.functions.len() + module.globals.len();
    [SymbolId::new(first), SymbolId::new(first + 1)]
}

/// The symbol of the module's alias with this index.
pub fn alias(module: &Module, index: usize) -> SymbolId {
    SymbolId::new(module.functions.len() + module.globals.len() + SCRATCH_NAMES.len() + index)
}

/// The symbol `NAME$local`, if direct calls of the function go through it.
///
/// Any copy of an ODR function behaves the same, but only this module's is known to fit the registers and the stack
/// that its callers declare. A call of a local alias reaches this copy, whichever the linker picks for the name.
pub fn local_alias(module: &Module, function: FuncId) -> Option<SymbolId> {
    if !module.functions[function].linkage.is_odr() || module.bodies[function].is_declaration() {
        return None;
    }
    Some(alias(module, module.aliases.len() + function.index()))
}

/// How code finds the address of a symbol, as a value.
pub fn address(module: &Module, symbol: Symbol) -> SymbolAddress {
    let (linkage, visibility) = match symbol {
        Symbol::Function(id) => (module.functions[id].linkage, module.functions[id].visibility),
        Symbol::Global(id) => (module.globals[id].linkage, module.globals[id].visibility),
    };
    let may_be_absent = linkage == Linkage::ExternWeak;
    let may_be_preempted = !linkage.is_local() && visibility == Visibility::Default;
    let addressing = if may_be_absent || may_be_preempted { Addressing::Got } else { Addressing::PcRelative };
    SymbolAddress { symbol: id(module, symbol), addressing }
}

/// How a direct call finds its callee.
pub fn callee_address(module: &Module, callee: FuncId) -> SymbolAddress {
    match local_alias(module, callee) {
        Some(symbol) => SymbolAddress { symbol, addressing: Addressing::PcRelative },
        None => address(module, Symbol::Function(callee)),
    }
}
