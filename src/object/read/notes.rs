//! Reads the compiler's notes on memory accesses. They only refine the sanitizer, so what is malformed is left out.

use std::collections::BTreeMap;

use ::object::{Object, ObjectSection};

use super::{Elf, Image};
use crate::isa::AccessNote;
use crate::object::notes::{FunctionNotes, NotedAccess, SECTION};

/// The section's bytes. They are parsed only for a run that needs them.
#[derive(Clone, Default)]
pub struct NoteSection(Vec<u8>);

#[derive(Default)]
pub struct AccessNotes {
    notes: Vec<AccessNote>,
    /// An index into `notes` for each address.
    indices: BTreeMap<u64, usize>,
}

impl NoteSection {
    pub(super) fn of(file: &Elf) -> NoteSection {
        NoteSection(file.section_by_name(SECTION).and_then(|section| section.data().ok()).unwrap_or_default().into())
    }

    pub fn parse(&self, image: &Image) -> AccessNotes {
        let values = serde_json::Deserializer::from_slice(&self.0).into_iter::<FunctionNotes>();
        // Local functions of several objects may have one name, and then nothing tells which is which.
        let mut functions = BTreeMap::new();
        for function in values.map_while(Result::ok) {
            functions.entry(function.symbol.clone()).and_modify(|first| *first = None).or_insert(Some(function));
        }

        let mut all = AccessNotes::default();
        for FunctionNotes { symbol, size, notes, accesses } in functions.into_values().flatten() {
            let Some(code) = image.symbols.get(&symbol).filter(|code| code.end - code.start == size) else { continue };
            for NotedAccess(offset, index) in accesses.into_iter().filter(|access| access.1 < notes.len()) {
                all.indices.insert(image.base.wrapping_add(code.start).wrapping_add(offset), all.notes.len() + index);
            }
            all.notes.extend(notes);
        }
        all
    }
}

impl AccessNotes {
    pub fn at(&self, address: u64) -> Option<&AccessNote> {
        Some(&self.notes[*self.indices.get(&address)?])
    }
}
