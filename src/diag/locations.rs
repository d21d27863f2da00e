//! Where code comes from in the program's own source, such as a `.hip` file, as the IR's debug information tells it.
//!
//! Every instruction, from the IR to machine code, carries one [`LocationId`]. No decision of any pass may depend on it.

use std::borrow::Cow;
use std::fmt;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

/// Code that is inlined through more calls than this takes the place of the call.
const MAX_INLINE_DEPTH: u32 = 256;

/// An entry of [`Locations`]. The default is [`LocationId::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LocationId(u32);

impl LocationId {
    pub const NONE: LocationId = LocationId(0);

    pub fn is_none(self) -> bool {
        self == LocationId::NONE
    }

    pub fn or(self, other: LocationId) -> LocationId {
        if self.is_none() { other } else { self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// A function of the source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SubprogramId(u32);
entity_impl!(SubprogramId, "subprogram");

/// A source file. It prints as one path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourcePath<'a> {
    /// What `name` starts from, unless that is absolute. It may be empty.
    pub directory: Cow<'a, str>,
    pub name: Cow<'a, str>,
}

impl fmt::Display for SourcePath<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // The path may come from any system, so this is not the host's rule.
        let SourcePath { directory, name } = self;
        let is_absolute = name.starts_with(['/', '\\']) || matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
        let path = if is_absolute || directory.is_empty() || directory == "." {
            name.to_string()
        } else {
            format!("{}/{}", directory.trim_end_matches('/'), name.trim_start_matches("./"))
        };
        // A control character could break a message's line, or steer the terminal.
        out.write_str(&path.replace(char::is_control, "\u{fffd}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: FileId,
    /// From 1. In a line table, 0 stands for code that no line accounts for.
    pub line: u32,
    /// From 1, or 0 if it is not known.
    pub column: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// For inlined code, this is in the innermost callee.
    pub position: Position,
    /// The function that `position` lies in.
    pub subprogram: SubprogramId,
    /// For inlined code, its location before that, and the call's. Either may be of inlined code itself, so inlining
    /// makes one entry and copies no chain of calls.
    original: LocationId,
    call: LocationId,
    /// The number of calls that it was inlined through.
    depth: u32,
}

/// The locations of a module. It is empty if the module has no debug information.
#[derive(Clone, Debug, Default)]
pub struct Locations<'src> {
    /// Several may be the same file.
    pub files: PrimaryMap<FileId, SourcePath<'src>>,
    /// The name of each, as the source has it.
    pub subprograms: PrimaryMap<SubprogramId, Cow<'src, str>>,
    /// The first has the id 1.
    entries: Vec<Location>,
}

/// What the ids of one table become when it is appended to another.
#[derive(Clone, Copy)]
pub struct LocationShift(u32);

impl LocationShift {
    pub fn apply(self, id: LocationId) -> LocationId {
        if id.is_none() { id } else { LocationId(id.0 + self.0) }
    }
}

impl<'src> Locations<'src> {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, id: LocationId) -> Option<&Location> {
        self.entries.get((id.0 as usize).checked_sub(1)?)
    }

    fn push(&mut self, location: Location) -> LocationId {
        self.entries.push(location);
        LocationId(self.entries.len() as u32)
    }

    pub fn add(&mut self, position: Position, subprogram: SubprogramId) -> LocationId {
        self.push(Location { position, subprogram, original: LocationId::NONE, call: LocationId::NONE, depth: 0 })
    }

    /// The location that code takes when it is inlined at `call`. If either has none, that is the call's.
    pub fn inlined(&mut self, original: LocationId, call: LocationId) -> LocationId {
        let (Some(&inner), Some(outer)) = (self.get(original), self.get(call)) else { return call };
        let depth = inner.depth + 1 + outer.depth;
        if depth > MAX_INLINE_DEPTH { call } else { self.push(Location { original, call, depth, ..inner }) }
    }

    /// The calls that the code at a location was inlined through, innermost first.
    pub fn calls(&self, id: LocationId) -> Vec<LocationId> {
        let mut calls = Vec::new();
        self.append_calls(id, &mut calls);
        calls
    }

    fn append_calls(&self, id: LocationId, calls: &mut Vec<LocationId>) {
        if let Some(&Location { original, call, depth: 1.., .. }) = self.get(id) {
            self.append_calls(original, calls);
            calls.push(call);
            self.append_calls(call, calls);
        }
    }

    /// `file:line`
    pub fn file_and_line(&self, id: LocationId) -> Option<String> {
        let Position { file, line, .. } = self.get(id)?.position;
        Some(format!("{}:{line}", self.files[file]))
    }

    /// Such as `sum.h:3, inlined at kernel.cl:12`.
    pub fn describe(&self, id: LocationId) -> Option<String> {
        let places: Option<Vec<String>> =
            [id].into_iter().chain(self.calls(id)).map(|place| self.file_and_line(place)).collect();
        Some(places?.join(", inlined at "))
    }

    /// Adds the entries of another module's table.
    pub fn append(&mut self, other: &Locations<'src>) -> LocationShift {
        let shift = LocationShift(self.entries.len() as u32);
        for &entry in &other.entries {
            let file = FileId::new(self.files.len() + entry.position.file.index());
            self.entries.push(Location {
                position: Position { file, ..entry.position },
                subprogram: SubprogramId::new(self.subprograms.len() + entry.subprogram.index()),
                original: shift.apply(entry.original),
                call: shift.apply(entry.call),
                depth: entry.depth,
            });
        }
        for file in other.files.values() {
            self.files.push(file.clone());
        }
        for name in other.subprograms.values() {
            self.subprograms.push(name.clone());
        }
        shift
    }
}
