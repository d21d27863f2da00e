//! The source lines of a module's code, as rows. The assembly's `.loc` and the object's line table are the same rows.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::SectionId;
use crate::diag::{FileId, LocationId, Locations, Position, SourcePath, SubprogramId};

/// What an object's debug information says. Without rows, the object gets none.
#[derive(Default)]
pub struct LineTable<'a> {
    pub files: PrimaryMap<FileId, SourcePath<'a>>,
    /// Section by section, and in each by rising offset.
    pub rows: Vec<Row>,
    /// The functions, and the calls that are inlined in them, each after its parent, all in `.text`. There need not be any.
    pub scopes: Vec<Scope<'a>>,
}

/// The code from `offset` to the next row comes from `position`.
#[derive(Clone, Copy)]
pub struct Row {
    pub section: SectionId,
    pub offset: u64,
    pub position: Position,
}

/// The code of a function, or of one inlined call of it.
pub struct Scope<'a> {
    /// The function's name in the source.
    pub name: &'a str,
    /// Where the function starts, or where the call stands.
    pub position: Position,
    pub kind: ScopeKind<'a>,
    /// Rising, and apart.
    pub code: Vec<Range<u64>>,
}

#[derive(Clone, Copy)]
pub enum ScopeKind<'a> {
    Function {
        symbol: &'a str,
    },
    /// `parent` is an index into [`LineTable::scopes`].
    InlinedCall {
        parent: usize,
    },
}

/// Follows the instructions of a module in their order, and tells where a row starts.
pub(super) struct RowFinder<'a> {
    locations: &'a Locations<'a>,
    /// The files that have been used, each once. The positions that are given out refer to these.
    pub files: PrimaryMap<FileId, SourcePath<'a>>,
    by_path: FxHashMap<&'a SourcePath<'a>, FileId>,
    renumbered: SecondaryMap<FileId, PackedOption<FileId>>,
    last: Option<Position>,
}

impl<'a> RowFinder<'a> {
    /// `None` for a module without debug information.
    pub fn new(locations: &'a Locations<'a>) -> Option<RowFinder<'a>> {
        (!locations.is_empty()).then(|| RowFinder {
            locations,
            files: PrimaryMap::new(),
            by_path: FxHashMap::default(),
            renumbered: SecondaryMap::new(),
            last: None,
        })
    }

    /// Each function starts with a row, so that its text can be moved.
    pub fn start_function(&mut self) {
        self.last = None;
    }

    /// The position of the next instruction, if that starts a row.
    pub fn next(&mut self, location: LocationId) -> Option<Position> {
        // Code with no location must end the row before it, if there is any.
        let nowhere = self.files.keys().next().map(|file| Position { file, line: 0, column: 0 });
        let position = self.position(location).or(nowhere);
        position.filter(|_| std::mem::replace(&mut self.last, position) != position)
    }

    fn position(&mut self, location: LocationId) -> Option<Position> {
        let Position { file, line, column } = self.locations.get(location)?.position;
        if self.renumbered[file].is_none() {
            let path = &self.locations.files[file];
            self.renumbered[file] = (*self.by_path.entry(path).or_insert_with(|| self.files.push(path.clone()))).into();
        }
        // LLVM's assembler has 16 bits for a column.
        let column = if column > u16::MAX.into() { 0 } else { column };
        Some(Position { file: self.renumbered[file].unwrap(), line, column })
    }
}

/// Makes the [`LineTable`] of a module while its functions are encoded.
pub(super) struct LineRecorder<'a> {
    finder: RowFinder<'a>,
    table: LineTable<'a>,
    /// The code so far, as the offsets at which the location changes.
    changes: Vec<(u64, LocationId)>,
    functions: Vec<RecordedFunction<'a>>,
}

struct RecordedFunction<'a> {
    symbol: &'a str,
    location: LocationId,
    code: Range<u64>,
    /// Its part of [`LineRecorder::changes`].
    changes: Range<usize>,
}

/// What tells one inlined call from another.
#[derive(PartialEq, Eq, Hash)]
struct CallKey {
    parent: usize,
    call: LocationId,
    callee: SubprogramId,
}

impl<'a> LineRecorder<'a> {
    /// `None` for a module without debug information.
    pub fn new(locations: &'a Locations<'a>) -> Option<LineRecorder<'a>> {
        let finder = RowFinder::new(locations)?;
        Some(LineRecorder { finder, table: LineTable::default(), changes: Vec::new(), functions: Vec::new() })
    }

    pub fn add_inst(&mut self, offset: u64, location: LocationId) {
        if self.finder.last.is_some() && self.changes.last().is_some_and(|&(_, last)| last == location) {
            return;
        }
        self.changes.push((offset, location));
        self.table.rows.extend(self.finder.next(location).map(|position| Row {
            section: SectionId::TEXT,
            offset,
            position,
        }));
    }

    /// Ends the function that the instructions since the last one belong to.
    pub fn end_function(&mut self, symbol: &'a str, location: LocationId, code: Range<u64>) {
        let first = self.functions.last().map_or(0, |last| last.changes.end);
        self.functions.push(RecordedFunction { symbol, location, code, changes: first..self.changes.len() });
        self.finder.start_function();
    }

    /// The scopes come last, so that the files of the rows have the numbers that they have in assembly.
    pub fn finish(mut self) -> LineTable<'a> {
        for function in std::mem::take(&mut self.functions) {
            self.add_scopes(&function);
        }
        LineTable { files: self.finder.files, ..self.table }
    }

    fn add_scopes(&mut self, function: &RecordedFunction<'a>) -> Option<()> {
        let locations = self.finder.locations;
        let subprogram_of = |location| locations.get(location).map(|location| location.subprogram);
        let scopes = &mut self.table.scopes;
        let root = scopes.len();
        scopes.push(Scope {
            name: &locations.subprograms[subprogram_of(function.location)?],
            position: self.finder.position(function.location)?,
            kind: ScopeKind::Function { symbol: function.symbol },
            code: vec![function.code.clone()],
        });

        let mut known = FxHashMap::default();
        let changes = &self.changes[function.changes.clone()];
        let ends = changes.iter().skip(1).map(|&(offset, _)| offset).chain([function.code.end]);
        for (&(start, location), end) in changes.iter().zip(ends).filter(|&(&(start, _), end)| start < end) {
            // Each place lies in the function that the next one calls.
            let mut places = locations.calls(location);
            places.insert(0, location);
            let mut parent = root;
            for pair in places.windows(2).rev() {
                let (callee, call) = (subprogram_of(pair[0])?, pair[1]);
                let position = self.finder.position(call)?;
                parent = *known.entry(CallKey { parent, call, callee }).or_insert_with(|| {
                    let kind = ScopeKind::InlinedCall { parent };
                    scopes.push(Scope { name: &locations.subprograms[callee], position, kind, code: Vec::new() });
                    scopes.len() - 1
                });
                match scopes[parent].code.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => scopes[parent].code.push(start..end),
                }
            }
        }
        Some(())
    }
}
