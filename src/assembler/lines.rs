//! `.file` and `.loc`, and the line table that they make.

use std::collections::BTreeMap;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::{Assembler, Place};
use crate::diag::{FileId, Position, SourcePath};
use crate::isa::{Parsed, Scanner};
use crate::object::{DwarfVersion, Extent, LineTable, Row};

const MAX_FILE_NUMBER: i64 = u16::MAX as i64;
/// DWARF 5 lists its first file twice. A compiler has no other reason to repeat one.
const MAX_NUMBERS_OF_A_FILE: u32 = 8;

/// Whether a file with no `.loc` gets a line table that points at its own lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnLines {
    Wanted,
    Unwanted,
}

pub struct Lines {
    own_lines: OwnLines,
    /// By their numbers. Until the end, each row's file is such a number too.
    files: BTreeMap<u32, SourcePath<'static>>,
    numbers_of_files: FxHashMap<SourcePath<'static>, u32>,
    /// What the last `.loc` said.
    position: Option<Position>,
    /// No instruction has followed it yet. The next one starts a row, even if the last row says the same.
    is_row_due: bool,
    rows: Vec<Row>,
    own_rows: Vec<Row>,
}

impl Lines {
    pub fn new(own_lines: OwnLines) -> Lines {
        let (files, numbers_of_files) = Default::default();
        Lines {
            own_lines,
            files,
            numbers_of_files,
            position: None,
            is_row_due: false,
            rows: Vec::new(),
            own_rows: Vec::new(),
        }
    }
}

impl Assembler<'_> {
    pub(super) fn line_directive(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<bool> {
        match name {
            // With no number, it only names the source.
            ".file" if scanner.is_at("\"") => {}
            ".file" => self.add_file(scanner)?,
            ".loc" => {
                self.lines.position = Some(self.position(scanner)?);
                self.lines.is_row_due = true;
            }
            _ => return Ok(false),
        }
        // A checksum, the source's text and a row's flags are left out.
        scanner.take(scanner.rest().len());
        Ok(true)
    }

    /// Reads `NUMBER "DIRECTORY" "NAME"`, of which the directory may be left out.
    fn add_file(&mut self, scanner: &mut Scanner) -> Parsed<()> {
        let column = scanner.column();
        let number = scanner.integer_in(0, MAX_FILE_NUMBER)? as u32;
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned().into();
        let mut path = SourcePath { directory: "".into(), name: text(scanner.string()?) };
        if scanner.is_at("\"") {
            path = SourcePath { directory: path.name, name: text(scanner.string()?) };
        }
        match self.lines.files.insert(number, path.clone()) {
            Some(earlier) if earlier == path => return Ok(()),
            Some(earlier) => return Err(column.error(format!("file {number} is already {earlier}"))),
            None => {}
        }
        let numbers = self.lines.numbers_of_files.entry(path).or_default();
        *numbers += 1;
        if *numbers > MAX_NUMBERS_OF_A_FILE {
            return Err(column.error(format!("a file can have at most {MAX_NUMBERS_OF_A_FILE} numbers")));
        }
        Ok(())
    }

    /// Reads `FILE LINE COLUMN`, of which the column may be left out.
    fn position(&self, scanner: &mut Scanner) -> Parsed<Position> {
        let start = *scanner;
        let file = scanner.integer_in(0, MAX_FILE_NUMBER)? as u32;
        if !self.lines.files.contains_key(&file) {
            return Err(start.error(format!("no .file before this line has the number {file}")));
        }
        let line = scanner.integer_in(0, u32::MAX.into())? as u32;
        let has_column = scanner.rest().starts_with(|first: char| first.is_ascii_digit());
        let column = if has_column { scanner.integer_in(0, u32::MAX.into())? as u32 } else { 0 };
        Ok(Position { file: FileId::from_u32(file), line, column })
    }

    /// Notes where the instruction at this place comes from.
    pub(super) fn add_row(&mut self, Place { section, offset }: Place) {
        let own = Position { file: FileId::from_u32(0), line: self.origin.number, column: 0 };
        let (rows, position) = match self.lines.position {
            Some(position) => (&mut self.lines.rows, position),
            None if self.lines.own_lines == OwnLines::Wanted => (&mut self.lines.own_rows, own),
            None => return,
        };
        let is_due = std::mem::take(&mut self.lines.is_row_due);
        if is_due || rows.last().is_none_or(|last| last.position != position || last.section != section) {
            rows.push(Row { section, offset, position });
        }
    }

    pub(super) fn add_line_table(&mut self) {
        let Lines { mut files, mut rows, own_rows, .. } =
            std::mem::replace(&mut self.lines, Lines::new(OwnLines::Unwanted));
        let has_units =
            self.object.sections.values().any(|contents| contents.name == ".debug_info" && contents.size > 0);
        if rows.is_empty() && !has_units {
            files = BTreeMap::from([(0, SourcePath { directory: "".into(), name: self.file.name.to_string().into() })]);
            rows = own_rows;
        }
        let Some(&last) = files.keys().next_back() else { return };

        let first = u32::from(!files.contains_key(&0));
        let unused = |number| SourcePath { directory: "".into(), name: format!("<file {number}>").into() };
        let files: PrimaryMap<_, _> =
            (first..=last).map(|number| files.remove(&number).unwrap_or_else(|| unused(number))).collect();
        for row in &mut rows {
            row.position.file = FileId::from_u32(row.position.file.as_u32() - first);
        }
        rows.sort_by_key(|row| row.section);

        let whole = |section| Extent { section, offsets: 0..self.object.sections[section].size, entry: 0 };
        let extents =
            rows.chunk_by(|row, next| row.section == next.section).map(|rows| whole(rows[0].section)).collect();
        let table = LineTable { files, rows, extents, scopes: Vec::new() };
        if has_units {
            self.object.add_line_program(&table, if first == 0 { DwarfVersion::V5 } else { DwarfVersion::V4 });
        } else {
            self.object.add_debug_unit(&table, self.target.os);
        }
    }
}
