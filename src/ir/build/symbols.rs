//! Ties each use of a symbol's name to its definition.
//!
//! A name may be used before it is known to be a global, a function or an alias. So each name gets a [`Slot`], and
//! until [`SymbolTable::resolve`] every address in the module is that of a "global" whose id is really a slot.

use super::{ModuleBuilder, unknown_keyword};
use crate::diag::{Result, Span, bail};
use crate::ir::print::identifier;
use crate::ir::{ComdatSelection, GlobalId, Init, Module, Op, Symbol, Type, Value};
use crate::limits;
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::fmt::Display;

const UNNAMED_PREFIX: &str = "__unnamed_";

/// The name for a symbol that has only a number. It is the one that LLVM gives it in an object file.
pub fn name_of_unnamed(number: impl Display) -> String {
    format!("{UNNAMED_PREFIX}{number}")
}

/// Whether a name belongs to LLVM: that of an intrinsic, or of a global such as `llvm.used`.
pub fn is_reserved_name(name: &str) -> bool {
    name.starts_with("llvm.")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(u32);
entity_impl!(Slot);

impl Slot {
    /// The slot that an unresolved address holds.
    pub fn of(id: GlobalId) -> Slot {
        Slot(id.as_u32())
    }

    fn as_global(self) -> GlobalId {
        GlobalId::from_u32(self.0)
    }

    /// What stands for the slot's symbol until it is resolved.
    pub fn as_symbol(self) -> Symbol {
        Symbol::Global(self.as_global())
    }
}

#[derive(Clone, Copy)]
pub enum Definition {
    Symbol(Symbol),
    Alias(Slot),
}

#[derive(Clone, Copy)]
struct SlotData {
    first_use: Span,
    definition: Option<Definition>,
}

/// A use of an address, whose stated type is checked once the symbol is known.
struct AddressUse {
    slot: Slot,
    ty: Type,
    span: Span,
}

#[derive(Default)]
pub struct SymbolTable<'src> {
    by_name: FxHashMap<Cow<'src, str>, Slot>,
    slots: PrimaryMap<Slot, SlotData>,
    uses: Vec<AddressUse>,
}

impl<'src> ModuleBuilder<'src> {
    /// The address of the symbol with this name, which the input says has the type `ty`.
    pub fn address(&mut self, name: Cow<'src, str>, ty: Type, span: Span) -> Value {
        let slot = self.symbols.slot(name, span);
        self.symbols.uses.push(AddressUse { slot, ty, span });
        self.body.constant(Op::Global(slot.as_global()), ty, &[])
    }

    /// A comdat with an empty name has the symbol's.
    pub(super) fn define_symbol(
        &mut self,
        name: Cow<'src, str>,
        symbol: Symbol,
        comdat: Option<Cow<'src, str>>,
        span: Span,
    ) -> Result<()> {
        if let Some(comdat) = comdat {
            self.module.comdats.members.insert(symbol, if comdat.is_empty() { name.clone() } else { comdat });
        }
        self.symbols.define(name, Definition::Symbol(symbol), span)
    }

    pub fn define_comdat(&mut self, name: Cow<'src, str>, selection: &str, span: Span) -> Result<()> {
        // Before LLVM 13, `nodeduplicate` had another name.
        let selection = if selection == "noduplicates" { "nodeduplicate" } else { selection };
        let selection = ComdatSelection::from_name(selection).ok_or_else(|| unknown_keyword(selection, span))?;
        self.module.comdats.selections.insert(name, selection);
        Ok(())
    }
}

impl<'src> SymbolTable<'src> {
    fn slot(&mut self, name: Cow<'src, str>, span: Span) -> Slot {
        *self.by_name.entry(name).or_insert_with(|| self.slots.push(SlotData { first_use: span, definition: None }))
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|&slot| self.slots[slot].definition.is_some())
    }

    pub(super) fn define(&mut self, name: Cow<'src, str>, definition: Definition, span: Span) -> Result<()> {
        let slot = self.slot(name, span);
        if self.slots[slot].definition.is_some() {
            bail!(span, "`{}` is defined twice", self.describe(slot));
        }
        self.slots[slot].definition = Some(definition);
        Ok(())
    }

    /// A slot's name, as the IR writes it.
    #[cold]
    fn describe(&self, slot: Slot) -> String {
        let (name, _) = self.by_name.iter().find(|&(_, &named)| named == slot).expect("each slot has a name");
        match name.strip_prefix(UNNAMED_PREFIX) {
            Some(number) => format!("@{number}"),
            None => format!("@{}", identifier(name)),
        }
    }

    /// Replaces each slot in the module by the global or function that it names.
    pub(super) fn resolve(&self, module: &mut Module) -> Result<()> {
        let targets: PrimaryMap<Slot, Symbol> =
            self.slots.keys().map(|slot| self.follow_aliases(slot)).collect::<Result<_>>()?;
        for &AddressUse { slot, ty, span } in &self.uses {
            let actual = module.address_type(targets[slot]);
            if ty != actual {
                bail!(span, "this has the type `{}`, not `{}`", module.types.name(actual), module.types.name(ty));
            }
        }
        if !self.uses.is_empty() {
            replace_slots(module, &targets);
        }
        Ok(())
    }

    fn follow_aliases(&self, mut slot: Slot) -> Result<Symbol> {
        let mut steps = 0;
        loop {
            let SlotData { first_use, definition } = self.slots[slot];
            match definition {
                Some(Definition::Symbol(symbol)) => return Ok(symbol),
                Some(Definition::Alias(target)) => slot = target,
                None => bail!(first_use, "`{}` is not defined", self.describe(slot)),
            }
            // The limit also ends a cycle of aliases.
            steps += 1;
            limits::NESTING.check(steps, first_use)?;
        }
    }
}

fn replace_slots(module: &mut Module, targets: &PrimaryMap<Slot, Symbol>) {
    let replace = |symbol: &mut Symbol| {
        if let Symbol::Global(id) = *symbol {
            *symbol = targets[Slot::of(id)];
        }
    };
    for global in module.globals.values_mut() {
        let Init::Data(data) = &mut global.init else { continue };
        for relocation in &mut data.relocations {
            replace(&mut relocation.symbol);
        }
    }
    for symbol in &mut module.used {
        replace(symbol);
    }
    for alias in &mut module.aliases {
        replace(&mut alias.target);
    }
    for body in module.bodies.values_mut() {
        body.map_addresses(|id| targets[Slot::of(id)]);
    }
}
