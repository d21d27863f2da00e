//! What the compiler knows of a memory access, and its machine code does not show. The emulator's sanitizer reads it.

use serde::{Deserialize, Serialize};

/// An entry of [`Code::notes`](super::Code::notes), counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(C)]
pub struct NoteId(u32);

impl NoteId {
    pub const NONE: NoteId = NoteId(0);

    pub fn of_index(index: usize) -> NoteId {
        NoteId(index as u32 + 1)
    }

    pub fn index(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AccessNote<Target = Option<Variable>> {
    pub manner: Manner,
    /// Whether it is a plain access in a kernel that has atomics, but no release at agent scope before any of them.
    #[serde(default)]
    pub is_never_released: bool,
    /// A bit for each byte of the result that is loaded only because the load was widened.
    pub unused_bytes: u64,
    /// What the address points into. The two differ only for the two elements of a DS pair.
    pub variables: [Target; 2],
}

/// What the IR says of an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Manner {
    Plain,
    Volatile,
    Atomic,
    /// Atomic only among the waves of a work-group, or the lanes of a wave.
    GroupAtomic,
}

/// A variable in LDS, or an array in a kernel's stack frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variable {
    /// As a message calls it.
    pub name: String,
    pub start: u32,
    /// `None` for dynamic LDS.
    pub size: Option<u32>,
}
