//! Decides which archive members the program includes, and which definition each name stands for.
//!
//! This reads only the files' lists of symbols. As in lld, an archive's place among the inputs does not matter.

use std::borrow::Cow;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::inputs::Role;
use super::unit::{LinkSymbol, SymbolKind, UnitId, Units};
use crate::diag::{Error, Result, demangle};
use crate::ir::bitcode::SymbolIndex;
use crate::ir::build::is_reserved_name;
use crate::ir::{ComdatSelection, Linkage, Visibility};

/// A symbol of one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolRef {
    pub unit: UnitId,
    pub index: SymbolIndex,
}

/// A definition gives way to a stronger one. Of two that are equally weak, the first stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    AvailableExternally,
    LinkOnce,
    Weak,
    /// The larger of two stays.
    Common,
    /// Two of these are an error.
    Strong,
}

impl Strength {
    fn of(linkage: Linkage) -> Strength {
        match linkage {
            Linkage::AvailableExternally => Strength::AvailableExternally,
            Linkage::LinkOnce | Linkage::LinkOnceOdr => Strength::LinkOnce,
            Linkage::Weak | Linkage::WeakOdr => Strength::Weak,
            Linkage::Common => Strength::Common,
            _ => Strength::Strong,
        }
    }
}

/// What all the included files say of one name.
#[derive(Default)]
struct SharedName {
    definition: Option<(SymbolRef, Strength)>,
    /// The most restrictive that any file gives it.
    visibility: Visibility,
}

#[derive(Default)]
pub struct Resolution<'src> {
    names: FxHashMap<Cow<'src, str>, SharedName>,
    /// The file whose copy of each comdat is kept.
    comdats: FxHashMap<Cow<'src, str>, UnitId>,
    included: EntitySet<UnitId>,
    /// The names that an included file needs, and that may not be defined yet.
    wanted: Vec<Cow<'src, str>>,
    duplicates: Vec<Error>,
}

/// Whether other files can name a symbol.
fn is_shared(symbol: &LinkSymbol) -> bool {
    !symbol.stays_apart() && !is_reserved_name(&symbol.name)
}

/// An `available_externally` body is only a copy of a definition that lies elsewhere.
fn provides_definition(symbol: &LinkSymbol) -> bool {
    symbol.is_defined && symbol.linkage != Linkage::AvailableExternally
}

impl<'src> Resolution<'src> {
    pub fn new(units: &mut Units<'src>) -> Result<Resolution<'src>> {
        let mut resolution = Resolution::default();
        let mut offers = FxHashMap::default();
        for id in units.keys() {
            if units[id].role == Role::Program {
                resolution.include(units, id)?;
                continue;
            }
            for symbol in units[id].indices().map(|index| units[id].symbol(index)) {
                if is_shared(&symbol) && provides_definition(&symbol) {
                    offers.entry(symbol.name).or_insert(id);
                }
            }
        }

        while let Some(name) = resolution.wanted.pop() {
            let is_provided =
                resolution.names[&name].definition.is_some_and(|(_, own)| own > Strength::AvailableExternally);
            if !is_provided && let Some(&member) = offers.get(&name) {
                resolution.include(units, member)?;
            }
        }
        Error::together(std::mem::take(&mut resolution.duplicates))?;
        for unit in units.keys().filter(|&unit| resolution.includes(unit)) {
            resolution.require_alias_targets(units, unit)?;
        }
        Ok(resolution)
    }

    pub fn includes(&self, unit: UnitId) -> bool {
        self.included.contains(unit)
    }

    pub fn definition(&self, name: &str) -> Option<SymbolRef> {
        Some(self.names.get(name)?.definition?.0)
    }

    pub fn visibility(&self, name: &str) -> Option<Visibility> {
        Some(self.names.get(name)?.visibility)
    }

    pub fn undefined_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter(|(_, shared)| shared.definition.is_none()).map(|(name, _)| &**name)
    }

    fn include(&mut self, units: &mut Units<'src>, unit: UnitId) -> Result<()> {
        if !self.included.insert(unit) {
            return Ok(());
        }
        for index in units[unit].indices() {
            let symbol = units[unit].symbol(index);
            if !is_shared(&symbol) {
                continue;
            }
            let shared = self.names.entry(symbol.name.clone()).or_default();
            if symbol.visibility == Visibility::Hidden || shared.visibility == Visibility::Default {
                shared.visibility = symbol.visibility;
            }
            // A weak reference brings no member in.
            if !provides_definition(&symbol) && symbol.linkage != Linkage::ExternWeak {
                self.wanted.push(symbol.name.clone());
            }
            if symbol.is_defined && self.keeps_comdat(&symbol, unit)? {
                self.add_definition(units, SymbolRef { unit, index }, &symbol)?;
            }
        }
        Ok(())
    }

    /// The symbols of a comdat stay or go together, and those of the first file that has it stay.
    fn keeps_comdat(&mut self, symbol: &LinkSymbol<'src>, unit: UnitId) -> Result<bool> {
        let Some(comdat) = &symbol.comdat else { return Ok(true) };
        let owner = *self.comdats.entry(comdat.name.clone()).or_insert(unit);
        match comdat.selection {
            _ if owner == unit => Ok(true),
            ComdatSelection::Any => Ok(false),
            ComdatSelection::NoDeduplicate => Ok(true),
            other => {
                let message = format!("a comdat of the kind `{}` cannot be linked: ELF has none", other.name());
                Err(Error::new(symbol.span, message))
            }
        }
    }

    fn add_definition(&mut self, units: &mut Units<'src>, new: SymbolRef, symbol: &LinkSymbol<'src>) -> Result<()> {
        let strength = Strength::of(symbol.linkage);
        let definition = &mut self.names.get_mut(&symbol.name).expect("the name has been entered").definition;
        let Some((old, old_strength)) = *definition else {
            *definition = Some((new, strength));
            return Ok(());
        };

        let is_better = match (strength, old_strength) {
            (Strength::Strong, Strength::Strong) => {
                self.duplicates.push(duplicate(units, old, new));
                false
            }
            (Strength::Common, Strength::Common) => {
                units[new.unit].size_of(new.index) > units[old.unit].size_of(old.index)
            }
            _ => strength > old_strength,
        };
        if is_better {
            *definition = Some((new, strength));
        }
        require_replaceable(units, if is_better { old } else { new })
    }

    /// An alias stands for its own file's definition, but the program has only one definition of each name.
    fn require_alias_targets(&self, units: &Units, unit: UnitId) -> Result<()> {
        let prevails = |index| self.definition(&units[unit].symbol(index).name) == Some(SymbolRef { unit, index });
        for index in units[unit].indices() {
            let Some(target_index) = units[unit].alias_target(index) else { continue };
            let target = units[unit].symbol(target_index);
            if target.is_defined && target.linkage.is_interposable() && !prevails(target_index) {
                let alias = units[unit].symbol(index).name;
                let message = format!(
                    "another file replaces `{}`, for which the alias `{}` stands",
                    demangle(&target.name),
                    demangle(&alias)
                );
                return Err(Error::new(target.span, message));
            }
        }
        Ok(())
    }
}

fn duplicate(units: &Units, first: SymbolRef, second: SymbolRef) -> Error {
    let symbol = units[second.unit].symbol(second.index);
    let first_file = units[first.unit].file.name;
    let second_file = units[second.unit].file.name;
    Error::new(
        symbol.span,
        format!("`{}` is defined both in {first_file} and in {second_file}", demangle(&symbol.name)),
    )
}

/// The text reader has already put each alias's target in its place, which is right only if any other does the same.
fn require_replaceable(units: &mut Units, loser: SymbolRef) -> Result<()> {
    let symbol = units[loser.unit].symbol(loser.index);
    if symbol.kind == SymbolKind::Alias && symbol.linkage.is_interposable() && units[loser.unit].text_module().is_some()
    {
        let message = format!("another file replaces the weak alias `{}`", demangle(&symbol.name));
        return Err(Error::new(symbol.span, message).with_help("gcnc can do that only if this file is bitcode"));
    }
    Ok(())
}
