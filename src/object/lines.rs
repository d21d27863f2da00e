//! Where a module's code comes from: its rows of source lines, and its functions with their inlined calls. Assembly and
//! objects are both written from this one table.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::{Function, KERNEL_CODE_BYTES, MachineModule, SectionId, Symbol};
use crate::diag::{FileId, LocationId, Locations, Position, SourcePath, SubprogramId};
use crate::isa::{Dual, Issue, Processor};
use crate::target::Os;

/// What an object's debug information says. Without rows, the object gets none.
#[derive(Default)]
pub struct LineTable<'a> {
    pub files: PrimaryMap<FileId, SourcePath<'a>>,
    /// Section by section, and in each by rising offset.
    pub rows: Vec<Row>,
    /// The code that the table describes. A compiled module has one for each function, in their order.
    pub extents: PrimaryMap<ExtentId, Extent>,
    /// The functions, and the calls that are inlined in them, each after its parent. There need not be any.
    pub scopes: Vec<Scope<'a>>,
}

/// Code that stays together.
pub struct Extent {
    pub section: SectionId,
    pub offsets: Range<u64>,
    /// The offset of its first instruction, which in a kernel for mesa3d follows a header.
    pub entry: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExtentId(u32);
entity_impl!(ExtentId, "extent");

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
    pub extent: ExtentId,
    /// Offsets in the extent's section: rising, and apart.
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

impl<'a> MachineModule<'a> {
    /// `None` if no instruction has a location.
    pub(super) fn line_table(&self) -> Option<LineTable<'a>> {
        if self.locations.is_empty() {
            return None;
        }
        let mut builder = Builder::new(self.locations);
        let mut end: u64 = 0;
        let mut stretches = Vec::with_capacity(self.functions.len());
        for function in &self.functions {
            let start = end.next_multiple_of(function.alignment);
            let has_header = function.kernel.is_some() && self.target.os == Os::Mesa3d;
            let entry = if has_header { start + KERNEL_CODE_BYTES as u64 } else { start };
            let own = stretches_of(function, entry, self.target.processor);
            end = own.last().map_or(entry, |last| last.code.end);
            builder.table.extents.push(Extent { section: SectionId::TEXT, offsets: start..end, entry });
            builder.add_rows(&own);
            stretches.push(own);
        }

        // The scopes come last, so that the rows use their files in the order of the numbers.
        for ((extent, function), own) in builder.table.extents.keys().zip(&self.functions).zip(&stretches) {
            builder.add_scopes(&self.symbols[function.symbol], extent, own);
        }
        (!builder.table.rows.is_empty()).then_some(builder.table)
    }
}

/// Consecutive instructions with one location.
struct Stretch {
    code: Range<u64>,
    location: LocationId,
}

/// `entry` is the offset of the function's first instruction.
fn stretches_of(function: &Function, entry: u64, processor: &Processor) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut start = entry;
    for issue in function.code.blocks.iter().flat_map(|block| block.issues()) {
        let size = match issue {
            Issue::Single(inst) => inst.size(processor),
            Issue::Dual(&[first, second]) => Dual { first, second }.size(processor),
        };
        let end = start + u64::from(size);
        match stretches.last_mut() {
            Some(last) if last.location == issue.location() => last.code.end = end,
            _ => stretches.push(Stretch { code: start..end, location: issue.location() }),
        }
        start = end;
    }
    stretches
}

struct Builder<'a> {
    locations: &'a Locations<'a>,
    /// It lists only the files that are used, each once.
    table: LineTable<'a>,
    by_path: FxHashMap<&'a SourcePath<'a>, FileId>,
    /// The table's file for each of those in `locations`.
    renumbered: SecondaryMap<FileId, PackedOption<FileId>>,
}

/// What tells one inlined call from another.
#[derive(PartialEq, Eq, Hash)]
struct CallKey {
    parent: usize,
    call: LocationId,
    callee: SubprogramId,
}

impl<'a> Builder<'a> {
    fn new(locations: &'a Locations<'a>) -> Builder<'a> {
        Builder {
            locations,
            table: LineTable::default(),
            by_path: FxHashMap::default(),
            renumbered: SecondaryMap::new(),
        }
    }

    fn position(&mut self, location: LocationId) -> Option<Position> {
        let Position { file, line, column } = self.locations.get(location)?.position;
        if self.renumbered[file].is_none() {
            let path = &self.locations.files[file];
            let own = self.by_path.entry(path).or_insert_with(|| self.table.files.push(path.clone()));
            self.renumbered[file] = Some(*own).into();
        }
        // LLVM's assembler has 16 bits for a column.
        let column = if column > u16::MAX.into() { 0 } else { column };
        Some(Position { file: self.renumbered[file].unwrap(), line, column })
    }

    /// Each function starts with a row, so that its text can be moved.
    fn add_rows(&mut self, function: &[Stretch]) {
        let mut last = None;
        for Stretch { code, location } in function {
            // Code with no location must end the row before it, if there is any.
            let nowhere = self.table.files.keys().next().map(|file| Position { file, line: 0, column: 0 });
            if let Some(position) = self.position(*location).or(nowhere)
                && last != Some(position)
            {
                self.table.rows.push(Row { section: SectionId::TEXT, offset: code.start, position });
                last = Some(position);
            }
        }
    }

    /// Adds a function and its inlined calls, unless it has no location.
    fn add_scopes(&mut self, symbol: &'a Symbol, extent: ExtentId, stretches: &[Stretch]) -> Option<()> {
        let locations = self.locations;
        let subprogram_of = |location| locations.get(location).map(|location| location.subprogram);
        let root = self.table.scopes.len();
        let function = Scope {
            name: &locations.subprograms[subprogram_of(symbol.span.location)?],
            position: self.position(symbol.span.location)?,
            kind: ScopeKind::Function { symbol: &symbol.name },
            extent,
            code: vec![self.table.extents[extent].offsets.clone()],
        };
        self.table.scopes.push(function);

        let mut known = FxHashMap::default();
        for Stretch { code, location } in stretches {
            // Each place lies in the function that the next one calls.
            let mut places = locations.calls(*location);
            places.insert(0, *location);
            let mut parent = root;
            for pair in places.windows(2).rev() {
                let (callee, call) = (subprogram_of(pair[0])?, pair[1]);
                let position = self.position(call)?;
                let scopes = &mut self.table.scopes;
                parent = *known.entry(CallKey { parent, call, callee }).or_insert_with(|| {
                    let (name, kind) = (&locations.subprograms[callee], ScopeKind::InlinedCall { parent });
                    scopes.push(Scope { name, position, kind, extent, code: Vec::new() });
                    scopes.len() - 1
                });
                match scopes[parent].code.last_mut() {
                    Some(last) if last.end == code.start => last.end = code.end,
                    _ => scopes[parent].code.push(code.clone()),
                }
            }
        }
        Some(())
    }
}
