//! Turns the discardable functions and globals that nothing needs into declarations, which are never emitted.

use rustc_hash::FxHashSet;

use crate::ir::{Body, Init, Linkage, Module, Op, Symbol};

pub fn run(module: &mut Module) {
    for symbol in unused_symbols(module) {
        match symbol {
            Symbol::Function(id) => {
                module.bodies[id] = Body::default();
                module.functions[id].linkage = Linkage::External;
            }
            Symbol::Global(id) => {
                module.globals[id].init = Init::External;
                module.globals[id].linkage = Linkage::External;
            }
        }
    }
}

/// The discardable symbols that no kept symbol reaches.
fn unused_symbols(module: &Module) -> FxHashSet<Symbol> {
    let is_discardable = |symbol: &Symbol| match *symbol {
        Symbol::Function(id) => module.functions[id].linkage.is_discardable() && !module.functions[id].is_kernel(),
        Symbol::Global(id) => module.globals[id].linkage.is_discardable(),
    };
    let symbols = module.functions.keys().map(Symbol::Function).chain(module.globals.keys().map(Symbol::Global));
    let (discardable, mut worklist): (Vec<_>, Vec<_>) = symbols.partition(is_discardable);
    let mut unused: FxHashSet<Symbol> = discardable.into_iter().collect();

    for symbol in module.used.iter().copied().chain(module.aliases.iter().map(|alias| alias.target)) {
        worklist.extend(unused.take(&symbol));
    }
    while !unused.is_empty()
        && let Some(user) = worklist.pop()
    {
        let mut keep = |symbol| worklist.extend(unused.take(&symbol));
        match user {
            Symbol::Function(id) => for_each_symbol(&module.bodies[id], keep),
            Symbol::Global(id) => {
                let Init::Data(data) = &module.globals[id].init else { continue };
                for relocation in &data.relocations {
                    keep(relocation.symbol);
                }
            }
        }
    }
    unused
}

/// Visits the symbols that a body calls or takes the address of.
fn for_each_symbol(body: &Body, mut visit: impl FnMut(Symbol)) {
    let mut composites = Vec::new();
    let mut seen = FxHashSet::default();
    for inst in body.insts() {
        if let Op::Call(callee, _) = body.op(inst) {
            visit(Symbol::Function(callee));
        }
        let mut next = Some(inst);
        while let Some(user) = next {
            for &operand in body.operands(user) {
                match body.op(operand) {
                    Op::Global(id) => visit(Symbol::Global(id)),
                    Op::Function(id) => visit(Symbol::Function(id)),
                    Op::Composite if seen.insert(operand) => composites.push(operand),
                    _ => {}
                }
            }
            next = composites.pop();
        }
    }
}
