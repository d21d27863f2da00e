//! The section with the compiler's [notes](crate::isa::AccessNote) on memory accesses. No loader reads it.
//!
//! It holds a JSON value for each function. That names the function by its symbol, and so needs no relocation, and a
//! linker may put the sections of several objects end to end.

use serde::{Deserialize, Serialize};

use super::{Assembled, SectionKind};
use crate::isa::AccessNote;

pub const SECTION: &str = ".gcnc.accesses";

#[derive(Serialize, Deserialize)]
pub struct FunctionNotes {
    pub symbol: String,
    /// The bytes of its code. A linker may have taken another object's function of this name instead.
    pub size: u64,
    pub notes: Vec<AccessNote>,
    pub accesses: Vec<NotedAccess>,
}

/// An instruction's offset in its function, and the index of its note.
#[derive(Serialize, Deserialize)]
pub struct NotedAccess(pub u64, pub usize);

impl Assembled<'_> {
    pub(super) fn add_access_notes(&mut self, function: &FunctionNotes) {
        let section = self.section_named(SECTION, SectionKind::UNLOADED);
        self.sections[section].append(&serde_json::to_vec(function).expect("notes are plain data"));
    }
}
