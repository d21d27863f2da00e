//! Encodes a [`LineTable`] as DWARF 4: a line program, and one unit with the functions and their inlined calls.
//! Assembly that brings its own units gets only the line program.

use cranelift_entity::PrimaryMap;
use gimli::write::{Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString, Range, RangeList};
use gimli::write::{DebugLine, LineStringTable, StringTable};
use gimli::write::{RelocateWriter, Relocation, RelocationTarget, Sections, Unit, UnitEntryId};
use gimli::{Encoding, Format, LineEncoding, LittleEndian};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{LineTable, Row, Scope, ScopeKind};
use super::{Assembled, PRODUCER, Reference, RelocationType, SectionId, SectionKind};
use crate::diag::{FileId, SourcePath};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

type FileNumbers = PrimaryMap<FileId, gimli::write::FileId>;

#[derive(Clone)]
struct SectionWriter {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl RelocateWriter for SectionWriter {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

impl SectionWriter {
    fn new() -> SectionWriter {
        SectionWriter { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() }
    }
}

impl Assembled<'_> {
    /// Adds a unit of debug information with its line program, unless the table has no rows.
    pub fn add_debug_unit(&mut self, lines: &LineTable) {
        if lines.rows.is_empty() {
            return;
        }
        let mut encoded = Sections::new(SectionWriter::new());
        lines.unit(self).write(&mut encoded).expect("the unit is valid");
        let Ok(()) = encoded.for_each(|id, section| {
            self.append_debug_section(id, section);
            Ok::<_, std::convert::Infallible>(())
        });
    }

    /// Appends a line program to `.debug_line` for units that are already there. They refer to its files by number, so
    /// those keep their order. In DWARF 5 the first has the number 0, and before that 1.
    pub fn add_line_program(&mut self, lines: &LineTable, version: u16) {
        let Some(main_file) = lines.files.values().next() else { return };
        let encoding = Encoding { version, ..ENCODING };
        let working = LineString::String(if version >= 5 { bytes(&main_file.directory) } else { Vec::new() });
        let mut program =
            LineProgram::new(encoding, LineEncoding::default(), working, None, file_name(main_file), None);
        let files = lines.add_files(&mut program);
        lines.add_rows(&mut program, &files, self);

        let mut section = DebugLine(SectionWriter::new());
        let written =
            program.write(&mut section, encoding, &mut LineStringTable::default(), &mut StringTable::default());
        written.expect("the program is valid");
        self.append_debug_section(gimli::SectionId::DebugLine, &section.0);
    }

    fn append_debug_section(&mut self, id: gimli::SectionId, written: &SectionWriter) {
        if written.bytes.slice().is_empty() {
            return;
        }
        let section = self.section_named(id.name(), SectionKind::UNLOADED);
        let start = self.sections[section].size;
        self.sections[section].append(written.bytes.slice());
        for relocation in &written.relocations {
            let target = match relocation.target {
                RelocationTarget::Symbol(section) => SectionId::from_u32(section as u32),
                RelocationTarget::Section(target) => self.section_named(target.name(), SectionKind::UNLOADED),
            };
            let reference = Reference {
                offset: start + relocation.offset as u64,
                ty: if relocation.size == 8 { RelocationType::Abs64 } else { RelocationType::Abs32 },
                symbol: self.section_symbol(target),
                addend: relocation.addend,
            };
            self.sections[section].references.push(reference);
        }
    }
}

impl LineTable<'_> {
    /// The rows of each section.
    fn sequences(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|row, next| row.section == next.section)
    }

    fn unit(&self, assembled: &Assembled) -> DwarfUnit {
        let mut dwarf = DwarfUnit::new(ENCODING);
        let unit = &mut dwarf.unit;
        let main_file = &self.files[self.rows[0].position.file];
        let sections: Vec<SectionId> = self.sequences().map(|rows| rows[0].section).collect();
        let size = |section: SectionId| assembled.sections[section].size;
        let (low_pc, extent, value) = match sections[..] {
            [only] => (start_of(only), gimli::DW_AT_high_pc, AttributeValue::Udata(size(only))),
            _ => {
                let whole =
                    |&section: &SectionId| Range::StartLength { begin: start_of(section), length: size(section) };
                let ranges = unit.ranges.add(RangeList(sections.iter().map(whole).collect()));
                (Address::Constant(0), gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges))
            }
        };
        let root = unit.get_mut(unit.root());
        root.set(gimli::DW_AT_producer, string(PRODUCER));
        root.set(gimli::DW_AT_name, string(&main_file.to_string()));
        root.set(gimli::DW_AT_low_pc, AttributeValue::Address(low_pc));
        root.set(extent, value);

        let no_directory = LineString::String(Vec::new());
        unit.line_program =
            LineProgram::new(ENCODING, LineEncoding::default(), no_directory, None, file_name(main_file), None);
        let files = self.add_files(&mut unit.line_program);
        self.add_rows(&mut unit.line_program, &files, assembled);
        self.add_scopes(unit, &files);
        dwarf
    }

    fn add_files(&self, program: &mut LineProgram) -> FileNumbers {
        let mut taken = FxHashSet::default();
        let add = |path: &SourcePath| {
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
        for rows in self.sequences() {
            let section = rows[0].section;
            program.begin_sequence(Some(start_of(section)));
            for &Row { offset, position, .. } in rows {
                let row = program.row();
                row.address_offset = offset;
                row.file = files[position.file];
                row.line = position.line.into();
                row.column = position.column.into();
                program.generate_row();
            }
            program.end_sequence(assembled.sections[section].size);
        }
    }

    fn add_scopes(&self, unit: &mut Unit, files: &FileNumbers) {
        let mut entries: Vec<UnitEntryId> = Vec::new();
        // An inlined call has its name from an entry that all the calls of that name share.
        let mut origins = FxHashMap::default();
        for Scope { name, position, kind, code } in &self.scopes {
            let file = AttributeValue::FileIndex(Some(files[position.file]));
            let line = AttributeValue::Udata(position.line.into());
            entries.push(match *kind {
                ScopeKind::Function { symbol } => {
                    let id = unit.add(unit.root(), gimli::DW_TAG_subprogram);
                    let entry = unit.get_mut(id);
                    entry.set(gimli::DW_AT_name, string(name));
                    entry.set(gimli::DW_AT_linkage_name, string(symbol));
                    entry.set(gimli::DW_AT_decl_file, file);
                    entry.set(gimli::DW_AT_decl_line, line);
                    entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(in_text(code[0].start)));
                    entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata(code[0].end - code[0].start));
                    id
                }
                ScopeKind::InlinedCall { parent } => {
                    let origin = *origins.entry(name).or_insert_with(|| add_origin(unit, name));
                    let ranges = code.iter().map(|range| Range::OffsetPair { begin: range.start, end: range.end });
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

/// To gimli, each section's number is a symbol at its start.
fn start_of(section: SectionId) -> Address {
    Address::Symbol { symbol: section.as_u32() as usize, addend: 0 }
}

fn in_text(offset: u64) -> Address {
    Address::Symbol { symbol: SectionId::TEXT.as_u32() as usize, addend: offset as i64 }
}

/// A zero byte would end the string early.
fn bytes(text: &str) -> Vec<u8> {
    text.replace('\0', "\u{fffd}").into_bytes()
}

fn string(text: &str) -> AttributeValue {
    AttributeValue::String(bytes(text))
}

/// An empty name would end the list of files. LLVM's assembler takes it for the standard input too.
fn file_name(path: &SourcePath) -> LineString {
    LineString::String(bytes(if path.name.is_empty() { "<stdin>" } else { &path.name }))
}
