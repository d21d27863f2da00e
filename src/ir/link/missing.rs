//! Reports the symbols that a program uses and that none of its files defines.

use rustc_hash::FxHashSet;

use crate::diag::{Error, Span, demangle};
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
                    if self.0.contains(&symbol) && reported.insert((symbol, module.sources.file_name(span))) {
                        refusals.push(undefined(module.name(symbol), span));
                    }
                }
            }
        }
        refusals
    }
}

fn undefined(name: &str, span: Span) -> Error {
    let help = match ["ocml", "ockl"].into_iter().find(|library| name.starts_with(&format!("__{library}_"))) {
        Some(library) => {
            format!("it is in ROCm's device library {library}.bc: name that file's folder with --rocm-device-lib-path")
        }
        None => "add the file that defines it, or write an object with -filetype=obj and link that".into(),
    };
    Error::new(span, format!("'{}' is used but not defined", demangle(name))).with_help(help)
}
