//! Finds the source line of an instruction in a code object's DWARF, of version 2 to 5.
//!
//! Loading only copies the sections. They are decoded at the first question, which a run without errors never asks.
//! Debug information is no reason to refuse a file, so a damaged unit just gives no more than was read before the damage.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use gimli::{AttributeValue, ColumnType, DebugLineOffset, EndianSlice, LittleEndian, SectionId};

use crate::diag::SourcePath;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Dwarf<'a> = gimli::Dwarf<Bytes<'a>>;
type LineHeader<'a> = gimli::LineProgramHeader<Bytes<'a>>;

const ADDRESS_BYTES: u8 = 8;
/// Many entries can name one long string or one long list of ranges, so the file's size does not bound these.
const MAX_PATH_BYTES: usize = 4096;
const MAX_FILES: usize = 1 << 14;
const MAX_INLINED_RANGES: usize = 1 << 22;

/// A place in the program's source. It prints as `file:line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceLine<'a> {
    /// With its directory.
    pub file: &'a str,
    /// From 1.
    pub line: u32,
    /// From 1, or 0 if it is not known.
    pub column: u32,
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// The debug information of one code object. Its addresses are offsets into the image.
#[derive(Default)]
pub struct SourceLines {
    /// With their relocations applied.
    sections: HashMap<SectionId, Vec<u8>>,
    executable: Vec<Range<u64>>,
    table: OnceLock<Table>,
}

impl SourceLines {
    /// The sections that lines are read from.
    pub(super) const SECTIONS: [SectionId; 9] = {
        use SectionId::*;
        [
            DebugAbbrev,
            DebugAddr,
            DebugInfo,
            DebugLine,
            DebugLineStr,
            DebugRanges,
            DebugRngLists,
            DebugStr,
            DebugStrOffsets,
        ]
    };

    pub(super) fn new(sections: HashMap<SectionId, Vec<u8>>, executable: Vec<Range<u64>>) -> SourceLines {
        SourceLines { sections, executable, table: OnceLock::new() }
    }

    pub(super) fn line_at(&self, offset: u64) -> Option<SourceLine<'_>> {
        let table = self.table();
        table.find(&table.rows, offset)
    }

    /// The calls that the instruction was inlined through, innermost first.
    pub(super) fn calls_at(&self, offset: u64) -> Vec<SourceLine<'_>> {
        let table = self.table();
        table.calls.iter().rev().filter_map(|calls| table.find(calls, offset)).collect()
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let bytes_of = |id| self.sections.get(&id).map_or(&[][..], Vec::as_slice);
            let Ok(dwarf) = Dwarf::load(|id| Ok::<_, std::convert::Infallible>(Bytes::new(bytes_of(id), LittleEndian)));
            let mut decoder = Decoder {
                dwarf: &dwarf,
                executable: &self.executable,
                table: Table::default(),
                directories: HashMap::new(),
                files: HashMap::new(),
                inlined_ranges: 0,
            };
            decoder.read_all();
            decoder.table
        })
    }
}

/// The instructions that come from one place in the source.
struct Stretch {
    code: Range<u64>,
    /// An index into [`Table::files`].
    file: usize,
    line: u32,
    column: u32,
}

/// Each list of stretches is sorted by their starts.
#[derive(Default)]
struct Table {
    files: Vec<String>,
    rows: Vec<Stretch>,
    /// For each depth of inlining, outermost first, the code of each call with the call's own place.
    calls: Vec<Vec<Stretch>>,
}

impl Table {
    fn find(&self, stretches: &[Stretch], offset: u64) -> Option<SourceLine<'_>> {
        let after = stretches.partition_point(|stretch| stretch.code.start <= offset);
        let Stretch { code, file, line, column } = stretches[..after].last()?;
        // Line 0 stands for code that no line accounts for.
        (code.contains(&offset) && *line != 0).then(|| SourceLine {
            file: &self.files[*file],
            line: *line,
            column: *column,
        })
    }
}

struct Decoder<'a> {
    dwarf: &'a Dwarf<'a>,
    executable: &'a [Range<u64>],
    table: Table,
    /// The working directory of each line program that a unit names, by the program's offset.
    directories: HashMap<usize, String>,
    /// The index in the table for a program's offset and one of its file numbers.
    files: HashMap<(usize, u64), usize>,
    inlined_ranges: usize,
}

impl Decoder<'_> {
    fn read_all(&mut self) {
        let mut headers = self.dwarf.units();
        while let Ok(Some(header)) = headers.next() {
            _ = self.dwarf.unit(header).and_then(|unit| self.read_unit(&unit));
        }

        // An assembler makes a line program with no unit of `.file` and `.loc`, so the programs are found by themselves.
        let mut offset = 0;
        while let Ok(program) = self.dwarf.debug_line.program(DebugLineOffset(offset), ADDRESS_BYTES, None, None) {
            offset += usize::from(program.header().format().initial_length_size()) + program.header().unit_length();
            _ = self.read_rows(program);
        }

        for stretches in self.table.calls.iter_mut().chain([&mut self.table.rows]) {
            stretches.sort_by_key(|stretch| stretch.code.start);
        }
    }

    /// Notes a unit's working directory and its inlined calls.
    fn read_unit(&mut self, unit: &gimli::Unit<Bytes>) -> gimli::Result<()> {
        let Some(header) = unit.line_program.as_ref().map(|program| program.header()) else { return Ok(()) };
        self.directories.insert(header.offset().0, unit.comp_dir.map(path_text).unwrap_or_default());

        // The depths in the tree of the inlined calls around the current entry.
        let mut open_calls = Vec::new();
        let mut entries = unit.entries();
        while let Some(entry) = entries.next_dfs()? {
            open_calls.truncate(open_calls.partition_point(|&depth| depth < entry.depth()));
            if entry.tag() != gimli::DW_TAG_inlined_subroutine {
                continue;
            }
            let level = open_calls.len();
            open_calls.push(entry.depth());
            if self.table.calls.len() == level {
                self.table.calls.push(Vec::new());
            }

            let Some(AttributeValue::FileIndex(number)) = entry.attr_value(gimli::DW_AT_call_file) else { continue };
            let Some(file) = self.file(header, number) else { continue };
            let number_of = |name| entry.attr_value(name).and_then(|value| value.udata_value()).map_or(0, narrow);
            let (line, column) = (number_of(gimli::DW_AT_call_line), number_of(gimli::DW_AT_call_column));
            let mut ranges = self.dwarf.die_ranges(unit, entry)?;
            while self.inlined_ranges < MAX_INLINED_RANGES
                && let Some(range) = ranges.next()?
            {
                self.inlined_ranges += 1;
                if range.begin < range.end && self.is_code(range.begin) {
                    self.table.calls[level].push(Stretch { code: range.begin..range.end, file, line, column });
                }
            }
        }
        Ok(())
    }

    fn read_rows(&mut self, program: gimli::IncompleteLineProgram<Bytes>) -> gimli::Result<()> {
        let mut rows = program.rows();
        // The last row, whose end the next one tells.
        let mut open: Option<Stretch> = None;
        // A linker leaves the sequence of a function that it has dropped, and moves its start out of the code.
        let mut is_sequence_kept = None;
        while let Some((header, row)) = rows.next_row()? {
            let address = row.address();
            if let Some(last) = open.take().filter(|last| last.code.start < address) {
                self.table.rows.push(Stretch { code: last.code.start..address, ..last });
            }
            if row.end_sequence() {
                is_sequence_kept = None;
            } else if *is_sequence_kept.get_or_insert_with(|| self.is_code(address)) {
                let line = row.line().map_or(0, |line| narrow(line.get()));
                let column = if let ColumnType::Column(column) = row.column() { narrow(column.get()) } else { 0 };
                open = self.file(header, row.file_index()).map(|file| Stretch {
                    code: address..address,
                    file,
                    line,
                    column,
                });
            }
        }
        Ok(())
    }

    fn is_code(&self, offset: u64) -> bool {
        self.executable.iter().any(|range| range.contains(&offset))
    }

    /// The index in the table of a program's file.
    fn file(&mut self, header: &LineHeader, number: u64) -> Option<usize> {
        let program = header.offset().0;
        if let Some(&index) = self.files.get(&(program, number)) {
            return Some(index);
        }
        let entry = header.file(number).filter(|_| self.table.files.len() < MAX_FILES)?;
        let text = |value| self.dwarf.attr_line_string(value).ok().map(path_text);

        // Directory 0 is the working directory, which the program states itself only from version 5 on.
        let working = header.directory(0).and_then(text).or_else(|| self.directories.get(&program).cloned());
        let own =
            entry.directory(header).filter(|_| entry.directory_index() != 0).and_then(text).filter(|own| own != ".");
        let directory = join_path(&working.unwrap_or_default(), &own.unwrap_or_default());
        let path = join_path(&directory, &text(entry.path_name())?);

        self.files.insert((program, number), self.table.files.len());
        self.table.files.push(path);
        Some(self.table.files.len() - 1)
    }
}

fn join_path(directory: &str, name: &str) -> String {
    SourcePath { directory: directory.into(), name: name.into() }.to_string()
}

fn path_text(bytes: Bytes) -> String {
    let bytes = bytes.slice();
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_PATH_BYTES)]).into_owned()
}

fn narrow(number: u64) -> u32 {
    number.try_into().unwrap_or(0)
}
