//! Encodes a [`LineTable`] as DWARF 4: a line program, and one unit with the functions and their inlined calls.

use ::object::elf;
use ::object::write::elf::SectionHeader;
use cranelift_entity::PrimaryMap;
use gimli::write::{Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString, Range, RangeList};
use gimli::write::{RelocateWriter, Relocation, RelocationTarget, Sections, Unit, UnitEntryId};
use gimli::{Encoding, Format, LineEncoding, LittleEndian};
use rustc_hash::FxHashMap;

use super::PRODUCER;
use super::elf::{ElfFile, SectionIndex};
use super::lines::{LineTable, Row, Scope, ScopeKind};
use super::relocation::RelocationType;
use crate::diag::{FileId, SourcePath};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

type FileNumbers = PrimaryMap<FileId, gimli::write::FileId>;

/// A section of debug information that has been added to a file, with zeros where it refers to others.
pub struct DebugSection {
    pub index: SectionIndex,
    pub name: &'static str,
    pub references: Vec<SectionReference>,
}

/// Bytes that hold a section's address plus an addend. A section of debug information has the address 0.
#[derive(Clone, Copy)]
pub struct SectionReference {
    pub offset: u64,
    pub ty: RelocationType,
    pub target: SectionIndex,
    pub addend: i64,
}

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

impl ElfFile {
    /// Appends the debug information for the code in the section `text`, if there is any.
    pub fn add_debug_sections(&mut self, lines: &LineTable, text: SectionIndex) -> Vec<DebugSection> {
        if lines.rows.is_empty() {
            return Vec::new();
        }
        let mut encoded = Sections::new(SectionWriter { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
        lines.unit(self[text].header.sh_size).write(&mut encoded).expect("the unit is valid");

        let mut added = Vec::new();
        let Ok(()) = encoded.for_each_mut(|id, section| {
            if !section.bytes.slice().is_empty() {
                let header = SectionHeader { sh_type: elf::SHT_PROGBITS, sh_addralign: 1, ..Default::default() };
                added.push((id, self.add(id.name(), header, section.bytes.take()), section.relocations.clone()));
            }
            Ok::<_, std::convert::Infallible>(())
        });

        let reference = |relocation: &Relocation| SectionReference {
            offset: relocation.offset as u64,
            ty: if relocation.size == 8 { RelocationType::Abs64 } else { RelocationType::Abs32 },
            target: match relocation.target {
                RelocationTarget::Symbol(_) => text,
                RelocationTarget::Section(target) => {
                    added.iter().find(|(id, ..)| *id == target).expect("an offset is into a section with contents").1
                }
            },
            addend: relocation.addend,
        };
        let sections = added.iter().map(|(id, index, relocations)| DebugSection {
            index: *index,
            name: id.name(),
            references: relocations.iter().map(reference).collect(),
        });
        sections.collect()
    }
}

impl LineTable<'_> {
    fn unit(&self, text_bytes: u64) -> DwarfUnit {
        let mut dwarf = DwarfUnit::new(ENCODING);
        let unit = &mut dwarf.unit;
        let main_file = &self.files[self.rows[0].position.file];
        let root = unit.get_mut(unit.root());
        root.set(gimli::DW_AT_producer, string(PRODUCER));
        root.set(gimli::DW_AT_name, string(&main_file.to_string()));
        root.set(gimli::DW_AT_low_pc, AttributeValue::Address(in_text(0)));
        root.set(gimli::DW_AT_high_pc, AttributeValue::Udata(text_bytes));

        let no_directory = LineString::String(Vec::new());
        unit.line_program =
            LineProgram::new(ENCODING, LineEncoding::default(), no_directory, None, file_name(main_file), None);
        let files = self.add_files(&mut unit.line_program);
        self.add_rows(&mut unit.line_program, &files, text_bytes);
        self.add_scopes(unit, &files);
        dwarf
    }

    fn add_files(&self, program: &mut LineProgram) -> FileNumbers {
        let add = |path: &SourcePath| {
            let directory = match &*path.directory {
                "" => program.default_directory(),
                directory => program.add_directory(LineString::String(bytes(directory))),
            };
            program.add_file(file_name(path), directory, None)
        };
        self.files.values().map(add).collect()
    }

    fn add_rows(&self, program: &mut LineProgram, files: &FileNumbers, text_bytes: u64) {
        program.begin_sequence(Some(in_text(0)));
        for &Row { offset, position } in &self.rows {
            let row = program.row();
            row.address_offset = offset;
            row.file = files[position.file];
            row.line = position.line.into();
            row.column = position.column.into();
            program.generate_row();
        }
        program.end_sequence(text_bytes);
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

/// Every address counts from the one symbol, the start of `.text`.
fn in_text(offset: u64) -> Address {
    Address::Symbol { symbol: 0, addend: offset as i64 }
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
