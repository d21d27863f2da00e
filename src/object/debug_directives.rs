//! Writes a [`LineTable`] into assembly: its rows as `.loc`, and its unit as data that points at labels in the code. The
//! table stays right when instructions are added or removed.

use std::fmt::Write;

use cranelift_entity::EntityRef;

use super::assembly::string_literal;
use super::debug_section::{CodePoint, DebugSection, Link, LinkTarget};
use super::dwarf::file_number;
use super::lines::{ExtentId, LineTable};
use crate::diag::{FileId, Position};
use crate::target::Os;

/// Follows the functions and their instructions as they are printed, and adds what belongs before each.
pub struct DebugDirectives<'a> {
    table: LineTable<'a>,
    unit: [DebugSection; 3],
    /// The points that the unit refers to, sorted. The label of each is `.Ltmp` and its index.
    points: Vec<CodePoint>,
    function: ExtentId,
    written: Progress,
}

/// How many of each have been written.
#[derive(Default)]
struct Progress {
    files: usize,
    rows: usize,
    points: usize,
}

impl<'a> DebugDirectives<'a> {
    pub fn new(table: LineTable<'a>, os: Os) -> DebugDirectives<'a> {
        let unit = table.unit_sections(os);
        let links = unit.iter().flat_map(|section| &section.links);
        let mut points: Vec<CodePoint> = links
            .filter_map(|link| match link.target {
                LinkTarget::Code(point) => Some(point),
                LinkTarget::Section { .. } => None,
            })
            .collect();
        points.sort_unstable();
        points.dedup();
        DebugDirectives { table, unit, points, function: ExtentId::new(0), written: Progress::default() }
    }

    /// `number` is the function's position in the module.
    pub fn start_function(&mut self, number: usize, out: &mut String) {
        self.function = ExtentId::new(number);
        self.write_label(self.table.extents[self.function].offsets.start, out);
    }

    /// `bytes` is the size of the function's instructions before this one.
    pub fn start_inst(&mut self, bytes: u32, out: &mut String) {
        let offset = self.table.extents[self.function].entry + u64::from(bytes);
        self.write_label(offset, out);
        if let Some(row) = self.table.rows.get(self.written.rows).filter(|row| row.offset == offset) {
            let Position { file, line, column } = row.position;
            self.write_files(file.index() + 1, out);
            _ = writeln!(out, "\t.loc\t{} {line} {column}", file_number(file));
            self.written.rows += 1;
        }
    }

    pub fn end_function(&mut self, out: &mut String) {
        self.write_label(self.table.extents[self.function].offsets.end, out);
    }

    /// Writes the files that only the unit names, and the unit.
    pub fn finish(mut self, out: &mut String) {
        self.write_files(self.table.files.len(), out);
        for section in &self.unit {
            self.write_section(section, out);
        }
        // The assembler appends the line program to it.
        start_section(gimli::SectionId::DebugLine.name(), out);
    }

    /// Writes the label of an offset in the present function, if it has one.
    fn write_label(&mut self, offset: u64, out: &mut String) {
        if self.points.get(self.written.points) == Some(&CodePoint { extent: self.function, offset }) {
            _ = writeln!(out, ".Ltmp{}:", self.written.points);
            self.written.points += 1;
        }
    }

    /// Writes those of the first `count` files that are still missing.
    fn write_files(&mut self, count: usize, out: &mut String) {
        for file in (self.written.files..count).map(FileId::new) {
            let path = &self.table.files[file];
            let (directory, name) = (string_literal(&path.directory), string_literal(&path.name));
            _ = writeln!(out, "\t.file\t{} {directory} {name}", file_number(file));
            self.written.files += 1;
        }
    }

    fn write_section(&self, section: &DebugSection, out: &mut String) {
        start_section(section.name, out);
        let mut end = 0;
        for &Link { offset, ty, target } in &section.links {
            write_ascii(&section.bytes[end..offset], out);
            let size = ty.part().len();
            out.push_str(if size == 8 { "\t.quad\t" } else { "\t.long\t" });
            match target {
                LinkTarget::Code(point) => {
                    let label = self.points.binary_search(&point).expect("every point is listed");
                    out.extend([".Ltmp", itoa::Buffer::new().format(label), "\n"]);
                }
                LinkTarget::Section { name, offset } => _ = writeln!(out, ".L{name}+{offset}"),
            }
            end = offset + size;
        }
        write_ascii(&section.bytes[end..], out);
    }
}

/// Its start gets a label such as `.L.debug_info`.
fn start_section(name: &str, out: &mut String) {
    _ = writeln!(out, "\t.section\t{name},\"\",@progbits\n.L{name}:");
}

/// Writes bytes as a string, in which the names among them can be read.
fn write_ascii(bytes: &[u8], out: &mut String) {
    if bytes.is_empty() {
        return;
    }
    if bytes.iter().all(|&byte| byte == 0) {
        _ = writeln!(out, "\t.zero\t{}", bytes.len());
        return;
    }
    out.push_str("\t.ascii\t\"");
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            b' '..=b'~' => out.push(byte.into()),
            _ => out.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)].map(char::from)),
        }
    }
    out.push_str("\"\n");
}
