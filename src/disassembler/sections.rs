//! Prints a section: its directive, and then its pieces, with the symbols and labels among them and data between them.

use std::fmt::Write;
use std::ops::Range;

use ::object::elf;
use rustc_hash::FxHashSet;

use super::labels::Mark;
use super::{Disassembler, Pieces};
use crate::diag::demangle;
use crate::isa::SymbolId;
use crate::object::{Binding, CODE_FILLER, Contents, Definition, Home, Place, SECTION_FLAGS, SECTION_TYPES};
use crate::object::{STT_AMDGPU_HSA_KERNEL, SectionId, SymbolVisibility, string_literal};

/// A kernel must start on a multiple of this many bytes.
const KERNEL_ALIGNMENT: u64 = 256;
const DWORDS_PER_LINE: usize = 8;

impl Disassembler<'_> {
    /// `directives` has those of the sections before, from which this one's must differ.
    pub(super) fn write_section(
        &self,
        section: SectionId,
        pieces: &Pieces,
        directives: &mut FxHashSet<String>,
        out: &mut String,
    ) {
        let contents = &self.object.sections[section];
        out.push('\n');
        if self.labels.marks(section).next().is_none()
            && let Some(text) = self.metadata_blocks(section).or_else(|| identifications(contents))
        {
            return out.push_str(&text);
        }
        self.write_directive(section, directives, out);

        let mut marks = self.labels.marks(section).peekable();
        let mut offset = 0;
        while offset < contents.size {
            let piece = pieces.get(&offset);
            let covered = offset + piece.map_or(1, |piece| piece.size);
            while let Some((at, marks)) = marks.next_if(|&(at, _)| at < covered) {
                self.write_marks(marks, Place { section, offset }, at - offset, out);
            }
            if let Some(piece) = piece {
                out.push_str(&piece.text);
                offset = covered;
                continue;
            }

            let next_piece = pieces.range(offset..).next().map_or(contents.size, |(&start, _)| start);
            let end = marks.peek().map_or(next_piece, |&(at, _)| at.min(next_piece));
            if !self.is_alignment_padding(section, offset..end) {
                write_data(contents, offset..end, out);
            }
            offset = end;
        }
        for (at, marks) in marks {
            self.write_marks(marks, Place { section, offset }, at - offset, out);
        }
    }

    fn write_directive(&self, section: SectionId, earlier: &mut FxHashSet<String>, out: &mut String) {
        let Contents { name, kind, group, alignment, .. } = &self.object.sections[section];
        let name = if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)) {
            name.to_string()
        } else {
            string_literal(name)
        };
        let group = group.map(|symbol| self.labels.name(symbol)).filter(|name| !name.is_empty());
        let is_merged = kind.flags.contains(elf::SHF_MERGE) && kind.entry_size > 0;
        let has_flag = |&(_, flag): &(u8, _)| match flag {
            elf::SHF_GROUP => group.is_some(),
            elf::SHF_MERGE => is_merged,
            _ => kind.flags.contains(flag),
        };
        let flags: String = SECTION_FLAGS.into_iter().filter(has_flag).map(|(letter, _)| char::from(letter)).collect();
        let (ty, _) = SECTION_TYPES.into_iter().find(|&(_, ty)| ty == kind.ty).expect("no other section is read");

        _ = write!(out, "\t.section\t{name},\"{flags}\",@{ty}");
        if is_merged {
            _ = write!(out, ",{}", kind.entry_size);
        }
        if let Some(group) = group {
            _ = write!(out, ",{group},comdat");
        }
        if !earlier.insert(format!("{name},{group:?}")) {
            _ = write!(out, ",unique,{}", section.as_u32());
        }
        out.push('\n');
        if *alignment > 1 {
            _ = writeln!(out, "\t.p2align\t{}", alignment.ilog2());
        }
    }

    /// The alignment that the symbols at a place in code keep through an edit before them.
    fn code_alignment(&self, place: Place) -> u64 {
        let contents = &self.object.sections[place.section];
        let is_aligned = place.offset.is_multiple_of(KERNEL_ALIGNMENT) && contents.alignment >= KERNEL_ALIGNMENT;
        let is_entry = contents.kind.is_code() && place.offset > 0 && !self.labels.symbols_at(place).is_empty();
        if is_aligned && is_entry { KERNEL_ALIGNMENT } else { 1 }
    }

    /// Whether the `.p2align` of the next symbol gives these bytes.
    fn is_alignment_padding(&self, section: SectionId, range: Range<u64>) -> bool {
        let is_filler = |dword: &[u8]| *dword == CODE_FILLER.to_le_bytes();
        let bytes = self.object.sections[section].bytes.get(range.start as usize..range.end as usize);
        range.end - range.start < self.code_alignment(Place { section, offset: range.end })
            && bytes.is_some_and(|bytes| bytes.chunks(4).all(is_filler))
    }

    /// Writes the marks that lie so many bytes past a place.
    fn write_marks(&self, marks: &[Mark], place: Place, distance: u64, out: &mut String) {
        let write_label = |name: &str, out: &mut String| match distance {
            0 => _ = writeln!(out, "{name}:"),
            _ => _ = writeln!(out, "\t.set\t{name}, .+{distance}"),
        };
        let alignment = self.code_alignment(place);
        if alignment > 1 && distance == 0 {
            _ = writeln!(out, "\t.p2align\t{}", alignment.ilog2());
        }
        let mut marks = marks.to_vec();
        marks.sort();
        for mark in marks {
            match mark {
                Mark::EndOf(symbol, label) => {
                    write_label(&label, out);
                    _ = writeln!(out, "\t.size\t{0}, {label}-{0}", self.labels.name(symbol));
                }
                Mark::Symbol(symbol) => {
                    out.push('\n');
                    self.write_attributes(symbol, out);
                    write_label(self.labels.name(symbol), out);
                }
                Mark::Label(label) => write_label(&label, out),
            }
        }
    }

    fn write_attributes(&self, id: SymbolId, out: &mut String) {
        let symbol = &self.object.symbols[id];
        let name = self.labels.name(id);
        let demangled = demangle(&symbol.name);
        if demangled != symbol.name {
            _ = writeln!(out, "; {}", demangled.replace(char::is_control, " "));
        }
        let binding = match symbol.binding {
            Binding::Local => None,
            Binding::Global => Some(".globl"),
            Binding::Weak => Some(".weak"),
        };
        let visibility = match symbol.visibility {
            SymbolVisibility::Hidden => Some(".hidden"),
            SymbolVisibility::Protected if !self.protected_by_block.contains(&id) => Some(".protected"),
            _ => None,
        };
        for directive in visibility.into_iter().chain(binding) {
            _ = writeln!(out, "\t{directive}\t{name}");
        }

        let Some(Definition { ty, home: Home::Section(section), size, .. }) = self.object.definitions[id] else {
            return;
        };
        match ty {
            elf::STT_FUNC => _ = writeln!(out, "\t.type\t{name},@function"),
            elf::STT_OBJECT => _ = writeln!(out, "\t.type\t{name},@object"),
            STT_AMDGPU_HSA_KERNEL => _ = writeln!(out, "\t.amdgpu_hsa_kernel {name}"),
            _ => {}
        }
        // A function's size follows its end.
        if size > 0 && !self.object.sections[section].kind.is_code() {
            _ = writeln!(out, "\t.size\t{name}, {size}");
        }
    }

    /// Writes the symbols that lie in no section. The local numbers among them only served an assembler.
    pub(super) fn write_homeless_symbols(&self, out: &mut String) {
        for (id, _) in self.object.symbols.iter().filter(|(_, symbol)| symbol.binding != Binding::Local) {
            let name = self.labels.name(id);
            match self.object.definitions[id] {
                Some(Definition { home: Home::Section(_), .. }) => continue,
                Some(Definition { home: Home::Absolute, offset, .. }) => {
                    _ = writeln!(out, "\t.set\t{name}, {offset:#x}")
                }
                Some(Definition { home: Home::Lds, offset, size, .. }) => {
                    _ = writeln!(out, "\t.amdgpu_lds {name}, {size}, {offset}")
                }
                None => {}
            }
            self.write_attributes(id, out);
        }
    }
}

/// The `.ident` lines of `.comment`.
fn identifications(contents: &Contents) -> Option<String> {
    let text = str::from_utf8(&contents.bytes).ok().filter(|_| contents.name == ".comment")?;
    Some(
        text.split('\0')
            .filter(|name| !name.is_empty())
            .map(|name| format!("\t.ident\t{}\n", string_literal(name)))
            .collect(),
    )
}

fn write_data(contents: &Contents, range: Range<u64>, out: &mut String) {
    let bytes = contents.bytes.get(range.start as usize..range.end as usize).unwrap_or_default();
    if bytes.iter().all(|&byte| byte == 0) {
        _ = writeln!(out, "\t.zero\t{}", range.end - range.start);
        return;
    }
    let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    if let [text @ .., 0] = bytes
        && text.len() > 3
        && text.iter().all(is_printable)
    {
        _ = writeln!(out, "\t.asciz\t{}", string_literal(&String::from_utf8_lossy(text)));
        return;
    }

    let (mut dwords, odd_bytes) = bytes.as_chunks::<4>();
    while let Some(&first) = dwords.first() {
        let equal = dwords.iter().take_while(|&&dword| dword == first).count();
        let count = if equal > DWORDS_PER_LINE || equal == dwords.len() && equal > 2 {
            _ = writeln!(out, "\t.fill\t{equal}, 4, {:#x}", u32::from_le_bytes(first));
            equal
        } else {
            let row: Vec<String> = dwords
                .iter()
                .take(DWORDS_PER_LINE)
                .map(|&dword| format!("{:#010x}", u32::from_le_bytes(dword)))
                .collect();
            _ = writeln!(out, "\t.long\t{}", row.join(", "));
            row.len()
        };
        dwords = &dwords[count..];
    }
    for byte in odd_bytes {
        _ = writeln!(out, "\t.byte\t{byte:#04x}");
    }
}
