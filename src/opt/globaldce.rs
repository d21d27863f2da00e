//! Turns the discardable functions and globals that nothing needs into declarations, which are never emitted.

use rustc_hash::FxHashSet;

use crate::ir::{Module, Symbol};

pub fn run(module: &mut Module) {
    for symbol in unused_symbols(module) {
        module.remove_definition(symbol);
    }
}

/// The discardable symbols that no kept symbol reaches.
fn unused_symbols(module: &Module) -> FxHashSet<Symbol> {
    let is_discardable = |symbol: &Symbol| match *symbol {
        Symbol::Function(id) => module.functions[id].linkage.is_discardable() && !module.functions[id].is_kernel(),
        Symbol::Global(id) => module.globals[id].linkage.is_discardable(),
    };
    let (discardable, mut worklist): (Vec<_>, Vec<_>) = module.symbols().partition(is_discardable);
    let mut unused: FxHashSet<Symbol> = discardable.into_iter().collect();

    for symbol in module.used.iter().copied().chain(module.aliases.iter().map(|alias| alias.target)) {
        worklist.extend(unused.take(&symbol));
    }
    while !unused.is_empty()
        && let Some(user) = worklist.pop()
    {
        module.for_each_use(user, |symbol| worklist.extend(unused.take(&symbol)));
    }
    unused
}
