//! Prints a module as text that LLVM 22 and the reader both accept.
//!
//! Most functions here return an `impl Display`, so that a line of IR is written as one format string.

mod buffers;
mod calls;
mod globals;
mod instructions;
mod module;
mod names;
mod syntax;
mod types;
mod values;

pub(super) use syntax::identifier;

use super::{Body, FuncId, Module, Value};
use names::LocalNames;
use std::fmt;

pub fn print(module: &Module) -> String {
    fmt::from_fn(|out| module::write_module(module, out)).to_string()
}

/// One function, whose body need not be in the module.
pub fn print_function(module: &Module, id: FuncId, body: &Body) -> String {
    let printer = Printer::new(module, body);
    fmt::from_fn(|out| printer.write_function(&module.functions[id], out)).to_string()
}

/// Prints the values and instructions of one body.
pub struct Printer<'a> {
    module: &'a Module<'a>,
    body: &'a Body,
    names: LocalNames,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, body: &'a Body) -> Printer<'a> {
        Printer { module, body, names: LocalNames::new(body, &module.sources) }
    }

    /// Whether an instruction prints as a constant expression where it is used, and so has no line.
    pub fn is_inline(&self, inst: Value) -> bool {
        self.names.inline.contains(inst)
    }
}
