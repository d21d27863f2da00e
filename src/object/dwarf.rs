//! Encodes a [`LineTable`] as DWARF: a line program of its rows, and one unit with its functions and their inlined calls.
//!
//! The two are made apart, because assembly holds only the unit, and leaves the program to the assembler. No byte of the
//! unit depends on where an instruction lies: each address is a relocation, which assembly spells as a label.

use cranelift_entity::PrimaryMap;
use gimli::write::{Address, AttributeValue, DwarfUnit, LineProgram, LineString, Range, RangeList};
use gimli::write::{DebugLine, LineStringTable, Sections, StringTable, Unit, UnitEntryId};
use gimli::{Encoding, Format, LineEncoding};
use rustc_hash::{FxHashMap, FxHashSet};

use super::debug_section::{CodePoint, DebugSection, Link, LinkTarget, SectionWriter};
use super::lines::{ExtentId, LineTable, Row, Scope, ScopeKind};
use super::{Assembled, PRODUCER, Reference, SectionKind};
use crate::diag::{FileId, SourcePath};
use crate::target::Os;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DwarfVersion {
    /// Files count from 1.
    V4 = 4,
    /// Files count from 0.
    V5 = 5,
}

const UNIT_VERSION: DwarfVersion = DwarfVersion::V4;

impl DwarfVersion {
    fn encoding(self) -> Encoding {
        Encoding { format: Format::Dwarf32, version: self as u16, address_size: 8 }
    }
}

/// The number by which the unit and `.loc` name a file.
pub(super) fn file_number(file: FileId) -> u32 {
    file.as_u32() + 1
}

type FileNumbers = PrimaryMap<FileId, gimli::write::FileId>;

impl Assembled<'_> {
    /// Adds a unit of debug information with its line program, unless the table has no rows.
    pub fn add_debug_unit(&mut self, lines: &LineTable, os: Os) {
        if lines.rows.is_empty() {
            return;
        }
        for section in lines.unit_sections(os) {
            self.append_debug_section(&section, lines);
        }
        self.add_line_program(lines, UNIT_VERSION);
    }

    /// Appends a line program to `.debug_line` for units that are already there. They refer to its files by number, so
    /// those keep their order.
    pub fn add_line_program(&mut self, lines: &LineTable, version: DwarfVersion) {
        let Some(main_file) = lines.files.values().next() else { return };
        let encoding = version.encoding();
        let working = if version == DwarfVersion::V5 { bytes(&main_file.directory) } else { Vec::new() };
        let mut program = empty_program(encoding, working, main_file);
        let files = lines.add_files(&mut program);
        lines.add_rows(&mut program, &files, self);

        let mut section = DebugLine(SectionWriter::new());
        let written =
            program.write(&mut section, encoding, &mut LineStringTable::default(), &mut StringTable::default());
        written.expect("the program is valid");
        self.append_debug_section(&section.take(gimli::SectionId::DebugLine), lines);
    }

    fn append_debug_section(&mut self, written: &DebugSection, lines: &LineTable) {
        let section = self.section_named(written.name, SectionKind::UNLOADED);
        let start = self.sections[section].size;
        self.sections[section].append(&written.bytes);
        for &Link { offset, ty, target } in &written.links {
            let (home, addend) = match target {
                LinkTarget::Code(point) => (lines.extents[point.extent].section, point.offset),
                LinkTarget::Section { name, offset } => (self.section_named(name, SectionKind::UNLOADED), offset),
            };
            let reference = Reference {
                offset: start + offset as u64,
                ty,
                symbol: self.section_symbol(home),
                addend: addend as i64,
            };
            self.sections[section].references.push(reference);
        }
    }
}

impl LineTable<'_> {
    /// The sections of the unit, which takes its line program to start `.debug_line`. The table must have rows.
    pub(super) fn unit_sections(&self, os: Os) -> [DebugSection; 3] {
        // Outside amdhsa a relocation's addend is in place, where lld can read it only if it has 64 bits.
        let format = if os == Os::AmdHsa { Format::Dwarf32 } else { Format::Dwarf64 };
        let encoding = Encoding { format, ..UNIT_VERSION.encoding() };
        let mut dwarf = DwarfUnit::new(encoding);
        let unit = &mut dwarf.unit;
        let main_file = &self.files[self.rows[0].position.file];
        let with_code = self.extents.iter().filter(|(_, extent)| !extent.offsets.is_empty());
        let ranges = with_code.map(|(id, extent)| range(id, &extent.offsets));
        let ranges = unit.ranges.add(RangeList(ranges.collect()));
        let root = unit.get_mut(unit.root());
        root.set(gimli::DW_AT_producer, string(PRODUCER));
        root.set(gimli::DW_AT_name, string(&main_file.to_string()));
        root.set(gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
        root.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
        self.add_scopes(unit);

        // gimli points a unit at a line program only if it has one with a sequence. This one's bytes are dropped.
        unit.line_program = empty_program(encoding, Vec::new(), main_file);
        unit.line_program.begin_sequence(None);
        unit.line_program.end_sequence(0);

        let mut sections = Sections::new(SectionWriter::new());
        dwarf.write(&mut sections).expect("the unit is valid");
        [
            sections.debug_abbrev.take(gimli::SectionId::DebugAbbrev),
            sections.debug_info.take(gimli::SectionId::DebugInfo),
            sections.debug_ranges.take(gimli::SectionId::DebugRanges),
        ]
    }

    fn add_files(&self, program: &mut LineProgram) -> FileNumbers {
        let mut taken = FxHashSet::default();
        let add = |path: &SourcePath| {
            let path = &with_directory(path);
            let mut directory = bytes(&path.directory);
            loop {
                let id = match directory.is_empty() {
                    true => program.default_directory(),
                    false => program.add_directory(LineString::String(directory.clone())),
                };
                let number = program.add_file(file_name(path), id, None);
                if taken.insert(number) {
                    return number;
                }
                // gimli gives equal paths one number, so a path that comes again is spelled otherwise.
                directory.extend(if directory.is_empty() { &b"."[..] } else { b"/" });
            }
        };
        self.files.values().map(add).collect()
    }

    fn add_rows(&self, program: &mut LineProgram, files: &FileNumbers, assembled: &Assembled) {
        let extents: FxHashMap<_, _> = self.extents.iter().map(|(id, extent)| (extent.section, id)).collect();
        for rows in self.rows.chunk_by(|row, next| row.section == next.section) {
            let Row { section, offset: start, .. } = rows[0];
            program.begin_sequence(Some(address(extents[&section], start)));
            for &Row { offset, position, .. } in rows {
                let row = program.row();
                row.address_offset = offset - start;
                row.file = files[position.file];
                row.line = position.line.into();
                row.column = position.column.into();
                program.generate_row();
            }
            program.end_sequence(assembled.sections[section].size - start);
        }
    }

    fn add_scopes(&self, unit: &mut Unit) {
        let mut entries: Vec<UnitEntryId> = Vec::new();
        // An inlined call has its name from an entry that all the calls of that name share.
        let mut origins = FxHashMap::default();
        for Scope { name, position, kind, extent, code } in &self.scopes {
            let file = AttributeValue::Udata(file_number(position.file).into());
            let line = AttributeValue::Udata(position.line.into());
            entries.push(match *kind {
                ScopeKind::Function { symbol } => {
                    let id = unit.add(unit.root(), gimli::DW_TAG_subprogram);
                    let entry = unit.get_mut(id);
                    entry.set(gimli::DW_AT_name, string(name));
                    entry.set(gimli::DW_AT_linkage_name, string(symbol));
                    entry.set(gimli::DW_AT_decl_file, file);
                    entry.set(gimli::DW_AT_decl_line, line);
                    entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(address(*extent, code[0].start)));
                    entry.set(gimli::DW_AT_high_pc, AttributeValue::Address(address(*extent, code[0].end)));
                    id
                }
                ScopeKind::InlinedCall { parent } => {
                    let origin = *origins.entry(name).or_insert_with(|| add_origin(unit, name));
                    let ranges = code.iter().map(|offsets| range(*extent, offsets));
                    let ranges = unit.ranges.add(RangeList(ranges.collect()));
                    let id = unit.add(entries[parent], gimli::DW_TAG_inlined_subroutine);
                    let entry = unit.get_mut(id);
                    entry.set(gimli::DW_AT_abstract_origin, AttributeValue::UnitRef(origin));
                    entry.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
                    entry.set(gimli::DW_AT_call_file, file);
                    entry.set(gimli::DW_AT_call_line, line);
                    entry.set(gimli::DW_AT_call_column, AttributeValue::Udata(position.column.into()));
                    id
                }
            });
        }
    }
}

fn add_origin(unit: &mut Unit, name: &str) -> UnitEntryId {
    let id = unit.add(unit.root(), gimli::DW_TAG_subprogram);
    let entry = unit.get_mut(id);
    entry.set(gimli::DW_AT_name, string(name));
    entry.set(gimli::DW_AT_inline, AttributeValue::Inline(gimli::DW_INL_inlined));
    id
}

fn empty_program(encoding: Encoding, working_directory: Vec<u8>, main_file: &SourcePath) -> LineProgram {
    let directory = LineString::String(working_directory);
    LineProgram::new(encoding, LineEncoding::default(), directory, None, file_name(main_file), None)
}

fn address(extent: ExtentId, offset: u64) -> Address {
    CodePoint { extent, offset }.into()
}

fn range(extent: ExtentId, offsets: &std::ops::Range<u64>) -> Range {
    Range::StartEnd { begin: address(extent, offsets.start), end: address(extent, offsets.end) }
}

/// A zero byte would end the string early.
fn bytes(text: &str) -> Vec<u8> {
    text.replace('\0', "\u{fffd}").into_bytes()
}

fn string(text: &str) -> AttributeValue {
    AttributeValue::String(bytes(text))
}

/// A path that is all in its name is split at the last slash, as by LLVM's assembler, so that files share a directory.
fn with_directory<'a>(path: &SourcePath<'a>) -> SourcePath<'a> {
    match path.name.rsplit_once('/') {
        Some((directory, name)) if path.directory.is_empty() && !name.is_empty() => {
            let directory = if directory.is_empty() { "/" } else { directory };
            SourcePath { directory: directory.to_owned().into(), name: name.to_owned().into() }
        }
        _ => path.clone(),
    }
}

/// An empty name would end the list of files. LLVM's assembler takes it for the standard input too.
fn file_name(path: &SourcePath) -> LineString {
    LineString::String(bytes(if path.name.is_empty() { "<stdin>" } else { &path.name }))
}
