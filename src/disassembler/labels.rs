//! Names symbols and places, and spells references as expressions.

use std::collections::BTreeMap;

use ::object::elf;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use crate::isa::SymbolId;
use crate::object::read::ObjectFile;
use crate::object::{Assembled, Binding, ENTRY_OFFSET, Place, Reference, RelocationType, SectionId, SymbolVisibility};
use crate::object::{is_plain_name, string_literal};

/// What stands at a place, in the order in which it is printed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The label that a function's size is counted to.
    EndOf(SymbolId, String),
    Symbol(SymbolId),
    Label(String),
}

/// Which symbols a reference may name in place of an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// Those that no other definition can replace.
    Bound,
    Any,
}

pub struct Labels<'a> {
    object: &'a Assembled<'a>,
    is_linked: bool,
    /// As assembly spells them. No two are the same.
    names: SecondaryMap<SymbolId, String>,
    taken: FxHashSet<String>,
    marks: BTreeMap<Place, Vec<Mark>>,
    /// The symbols that references can name, by where they start. Labels are not among them.
    symbols: BTreeMap<Place, Vec<SymbolId>>,
    /// How many names have been made up.
    made: u32,
}

impl<'a> Labels<'a> {
    pub fn new(file: &'a ObjectFile) -> Labels<'a> {
        let object = &file.assembled;
        let (names, taken, marks, symbols) = Default::default();
        let mut labels = Labels { object, is_linked: file.addresses.is_some(), names, taken, marks, symbols, made: 0 };

        // Local symbols of several objects may have one name, so they choose last.
        let mut ids: Vec<SymbolId> = object.symbols.keys().filter(|&id| !labels.is_section(id)).collect();
        ids.sort_by_key(|&id| object.symbols[id].binding == Binding::Local);
        for &id in &ids {
            let name = labels.unique(&object.symbols[id].name);
            labels.names[id] = if is_plain_name(&name) { name } else { string_literal(&name) };
        }
        for id in ids {
            labels.add_symbol(id);
        }
        labels
    }

    fn add_symbol(&mut self, id: SymbolId) {
        let (Some(place), Some(definition)) = (self.object.place_of(id), self.object.definitions[id]) else { return };
        let contents = &self.object.sections[place.section];
        self.marks.entry(place).or_default().push(Mark::Symbol(id));
        self.symbols.entry(place).or_default().push(id);
        let end = place.offset.saturating_add(definition.size);
        if contents.kind.is_code() && definition.size > 0 && end <= contents.size {
            let mark = Mark::EndOf(id, self.made_up(".Lfunc_end"));
            self.marks.entry(Place { offset: end, ..place }).or_default().push(mark);
        }
    }

    fn is_section(&self, symbol: SymbolId) -> bool {
        self.object.definitions[symbol].is_some_and(|definition| definition.ty == elf::STT_SECTION)
    }

    fn unique(&mut self, name: &str) -> String {
        if !name.is_empty() && self.taken.insert(name.into()) { name.into() } else { self.made_up(&format!("{name}.")) }
    }

    fn made_up(&mut self, stem: &str) -> String {
        loop {
            let name = format!("{stem}{}", self.made);
            self.made += 1;
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    pub fn name(&self, symbol: SymbolId) -> &str {
        &self.names[symbol]
    }

    /// By rising offset.
    pub fn marks(&self, section: SectionId) -> impl Iterator<Item = (u64, &[Mark])> {
        let whole = Place { section, offset: 0 }..=Place { section, offset: u64::MAX };
        self.marks.range(whole).map(|(place, marks)| (place.offset, &marks[..]))
    }

    pub fn symbols_at(&self, place: Place) -> &[SymbolId] {
        self.symbols.get(&place).map_or(&[], Vec::as_slice)
    }

    /// Leaves a symbol to a directive that defines it.
    pub fn unmark(&mut self, symbol: SymbolId, place: Place) {
        self.marks.entry(place).or_default().retain(|mark| *mark != Mark::Symbol(symbol));
    }

    /// The label of a place. The first use makes it.
    pub fn label(&mut self, place: Place) -> String {
        if let Some(Mark::Label(name)) = self.marks.get(&place).and_then(|marks| marks.last()) {
            return name.clone();
        }
        let name = self.made_up(if self.object.sections[place.section].kind.is_code() { ".LBB" } else { ".Ldata" });
        self.marks.entry(place).or_default().push(Mark::Label(name.clone()));
        name
    }

    /// A symbol or a label, and the bytes from it to the place. That may lie outside its section.
    fn near(&mut self, place: Place, naming: Naming) -> (String, i64) {
        let contents = &self.object.sections[place.section];
        let inside = Place { offset: (place.offset as i64).clamp(0, contents.size as i64) as u64, ..place };
        let can_name = |&&id: &&SymbolId| {
            let symbol = &self.object.symbols[id];
            let is_bound = symbol.visibility != SymbolVisibility::Default || naming == Naming::Any;
            symbol.binding == Binding::Local || self.is_linked && is_bound
        };
        // An edit of code would move what lies within a function.
        let covers = |id: SymbolId, start: Place| {
            let size = self.object.definitions[id].map_or(0, |definition| definition.size);
            start == inside
                || start.section == inside.section && !contents.kind.is_code() && inside.offset - start.offset < size
        };
        let before = self.symbols.range(..=inside).next_back();
        let named = before
            .and_then(|(&start, ids)| Some((start, *ids.iter().filter(can_name).find(|&&id| covers(id, start))?)));
        let (name, start) = match named {
            Some((start, id)) => (self.names[id].clone(), start),
            None => (self.label(inside), inside),
        };
        (name, place.offset.wrapping_sub(start.offset) as i64)
    }

    /// The expression for `place + bias` under a relocation.
    pub fn of_place(&mut self, place: Place, ty: RelocationType, bias: i64) -> String {
        let naming = if ty.is_pc_relative() && !ty.uses_got() { Naming::Bound } else { Naming::Any };
        let (name, addend) = self.near(place, naming);
        expression(&name, ty, addend.wrapping_add(bias))
    }

    /// `bias` is the part of the addend that only makes up for where the reference itself lies.
    pub fn of_reference(&mut self, reference: &Reference, bias: i64) -> String {
        match self.object.place_of(reference.symbol).filter(|_| self.is_section(reference.symbol)) {
            Some(start) => {
                self.of_place(Place { offset: reference.addend.wrapping_sub(bias) as u64, ..start }, reference.ty, bias)
            }
            None => expression(self.name(reference.symbol), reference.ty, reference.addend),
        }
    }

    /// A reference as the operand of `.long` or `.quad`.
    pub fn in_data(&mut self, reference: &Reference) -> String {
        match reference.ty {
            RelocationType::Rel32 => self.of_reference(reference, 0) + "-.",
            RelocationType::Rel64 => self.of_reference(reference, ENTRY_OFFSET as i64),
            _ => self.of_reference(reference, 0),
        }
    }
}

fn expression(name: &str, ty: RelocationType, addend: i64) -> String {
    // This one is what `.quad` asks for anyway.
    let suffix = if ty == RelocationType::Abs64 { "" } else { ty.suffix() };
    if addend == 0 { format!("{name}{suffix}") } else { format!("{name}{suffix}{addend:+}") }
}
