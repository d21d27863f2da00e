//! Reports the symbols that a program uses and that none of its files defines.

use rustc_hash::FxHashSet;

use crate::diag::{Error, undefined_symbol};
use crate::ir::{AddrSpace, Linkage, Module, Op, Symbol};

/// What becomes of a variable that no file defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingVariables {
    #[default]
    LeftToLoader,
    Refused,
}

/// The declarations that a loadable code object must not use.
pub struct MissingSymbols(FxHashSet<Symbol>);

impl MissingSymbols {
    /// The module must be as it was linked, since the passes turn the functions that they refuse into declarations.
    pub fn of(module: &Module, variables: MissingVariables) -> MissingSymbols {
        let needs_definition = |symbol: Symbol| match symbol {
            Symbol::Function(id) => module.functions[id].linkage != Linkage::ExternWeak,
            Symbol::Global(id) => {
                let global = &module.globals[id];
                // A declaration in LDS stands for the memory that the launch adds.
                variables == MissingVariables::Refused
                    && global.linkage != Linkage::ExternWeak
                    && global.space != AddrSpace::Local
            }
        };
        let declarations = module.symbols().filter(|&symbol| !module.is_defined(symbol));
        MissingSymbols(declarations.filter(|&symbol| needs_definition(symbol)).collect())
    }

    /// An error for each of these symbols in each file whose code still uses it, at a place where it does.
    pub fn refusals(&self, module: &Module) -> Vec<Error> {
        let mut refusals = Vec::new();
        let mut reported = FxHashSet::default();
        for body in module.bodies.values().filter(|_| !self.0.is_empty()) {
            for inst in body.insts() {
                let span = body[inst].span;
                for &value in body.operands(inst).iter().chain([&inst]) {
                    let symbol = match body.op(value) {
                        Op::Call(id, _) if value == inst => Symbol::Function(id),
                        Op::Function(id) => Symbol::Function(id),
                        Op::Global(id) => Symbol::Global(id),
                        _ => continue,
                    };
                    // A pass may have defined it, as that for `printf` does its allocator.
                    let is_missing = self.0.contains(&symbol) && !module.is_defined(symbol);
                    if is_missing && reported.insert((symbol, module.sources.file_name(span))) {
                        refusals.push(undefined_symbol(module.name(symbol), span));
                    }
                }
            }
        }
        refusals
    }
}
