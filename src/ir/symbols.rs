//! What a module's symbols define and use, and the comdats that they belong to.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Init, Linkage, Module, Op, Symbol, spelled};

spelled! {
    /// How a linker chooses among the copies of a comdat.
    ComdatSelection {
        Any = "any",
        ExactMatch = "exactmatch",
        Largest = "largest",
        NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
}

/// A group of definitions of which a linker keeps one file's copy, whole.
#[derive(Clone, Debug)]
pub struct Comdat<'src> {
    pub name: Cow<'src, str>,
    pub selection: ComdatSelection,
}

/// The comdats of a text, for the linker. Bitcode's index has its own.
#[derive(Clone, Debug, Default)]
pub struct Comdats<'src> {
    pub(super) members: FxHashMap<Symbol, Cow<'src, str>>,
    pub(super) selections: FxHashMap<Cow<'src, str>, ComdatSelection>,
}

impl<'src> Comdats<'src> {
    pub(super) fn of(&self, symbol: Symbol) -> Option<Comdat<'src>> {
        let name = self.members.get(&symbol)?.clone();
        Some(Comdat { selection: self.selections.get(&name).copied().unwrap_or(ComdatSelection::Any), name })
    }
}

impl Module<'_> {
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        self.functions.keys().map(Symbol::Function).chain(self.globals.keys().map(Symbol::Global))
    }

    pub fn is_defined(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Function(id) => !self.bodies[id].is_declaration(),
            Symbol::Global(id) => self.globals[id].init != Init::External,
        }
    }

    pub(super) fn undefined_names(&self) -> impl Iterator<Item = &str> {
        self.symbols().filter(|&symbol| !self.is_defined(symbol)).map(|symbol| self.name(symbol))
    }

    /// Turns a definition into a declaration.
    pub fn remove_definition(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Function(id) => {
                self.bodies[id] = Body::default();
                self.functions[id].linkage = Linkage::External;
            }
            Symbol::Global(id) => {
                self.globals[id].init = Init::External;
                self.globals[id].linkage = Linkage::External;
            }
        }
    }

    /// Visits the symbols that a definition calls or takes the address of.
    pub fn for_each_use(&self, user: Symbol, visit: impl FnMut(Symbol)) {
        match user {
            Symbol::Function(id) => for_each_use_in(&self.bodies[id], visit),
            Symbol::Global(id) => {
                if let Init::Data(data) = &self.globals[id].init {
                    data.relocations.iter().map(|relocation| relocation.symbol).for_each(visit);
                }
            }
        }
    }
}

fn for_each_use_in(body: &Body, mut visit: impl FnMut(Symbol)) {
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
