//! Turns the discardable functions and globals that nothing needs into declarations, which are never emitted.

use rustc_hash::FxHashSet;

use crate::ir::{Body, Init, Linkage, Module, Op, Symbol};

pub fn run(module: &mut Module) {
    let functions = module
        .functions
        .iter()
        .map(|(id, function)| (Symbol::Function(id), function.linkage.is_discardable() && !function.is_kernel()));
    let globals = module.globals.iter().map(|(id, global)| (Symbol::Global(id), global.linkage.is_discardable()));
    let (discardable, kept): (Vec<_>, Vec<_>) = functions.chain(globals).partition(|entry| entry.1);
    let mut unused: FxHashSet<Symbol> = discardable.iter().map(|entry| entry.0).collect();
    let mut pending: Vec<Symbol> = kept.iter().map(|entry| entry.0).collect();
    let named = module.used.iter().copied().chain(module.aliases.iter().map(|alias| alias.target));
    pending.extend(named.filter(|symbol| unused.remove(symbol)));

    while let Some(symbol) = pending.pop().filter(|_| !unused.is_empty()) {
        let mut need = |symbol| pending.extend(unused.take(&symbol));
        match symbol {
            Symbol::Function(id) => for_each_symbol(&module.bodies[id], need),
            Symbol::Global(id) => {
                if let Init::Data(data) = &module.globals[id].init {
                    data.relocations.iter().for_each(|relocation| need(relocation.symbol));
                }
            }
        }
    }
    for symbol in unused {
        match symbol {
            Symbol::Function(id) => {
                (module.bodies[id], module.functions[id].linkage) = (Body::default(), Linkage::External)
            }
            Symbol::Global(id) => {
                (module.globals[id].init, module.globals[id].linkage) = (Init::External, Linkage::External)
            }
        }
    }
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
