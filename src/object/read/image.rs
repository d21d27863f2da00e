//! Lays a code object out in memory, and applies its relocations.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ::object::{
    Object, ObjectKind, ObjectSection, ObjectSegment, ObjectSymbol, ObjectSymbolTable, Relocation, RelocationFlags,
    RelocationTarget, SectionKind,
};

use super::{Elf, ReadError, SourceLine, SourceLines};
use crate::object::relocation::RelocationType;

type ElfSymbol<'a, 'file> = <Elf<'a> as Object<'a>>::Symbol<'file>;
type ElfSymbolTable<'a, 'file> = <Elf<'a> as Object<'a>>::SymbolTable<'file>;

const MAX_IMAGE_BYTES: u64 = 256 << 20;

/// The memory of a loaded code object. Every range holds offsets into `bytes`.
#[derive(Clone, Default)]
pub struct Image {
    /// The address of the first byte.
    pub base: u64,
    pub bytes: Vec<u8>,
    pub writable: Vec<Range<u64>>,
    pub executable: Vec<Range<u64>>,
    pub symbols: BTreeMap<String, Range<u64>>,
    pub lines: Arc<SourceLines>,
}

impl Image {
    pub(super) fn load(file: &Elf, base: u64) -> Result<Image, ReadError> {
        let mut loader = Loader { image: Image { base, ..Image::default() }, section_offsets: BTreeMap::new() };
        if file.kind() == ObjectKind::Relocatable {
            loader.load_sections(file)?;
        } else {
            loader.load_segments(file)?;
        }

        let symbols = file.dynamic_symbols().chain(file.symbols());
        for symbol in symbols.filter(|symbol| symbol.section_index().is_some()) {
            let start = loader.address_of(&symbol)?.wrapping_sub(base);
            loader.image.symbols.insert(symbol.name()?.into(), start..start.saturating_add(symbol.size()));
        }
        loader.image.lines = loader.source_lines(file).into();
        Ok(loader.image)
    }

    /// Where the instruction at an address comes from, if the file says. For inlined code that is in the callee.
    pub fn source_line(&self, address: u64) -> Option<SourceLine<'_>> {
        self.lines.line_at(address.wrapping_sub(self.base))
    }

    /// The calls through which the instruction at an address was inlined, innermost first.
    pub fn inlined_at(&self, address: u64) -> Vec<SourceLine<'_>> {
        self.lines.calls_at(address.wrapping_sub(self.base))
    }

    /// An address with all that is known of it, such as `0x1310 <kernel+0x10> at sum.h:3, inlined at kernel.cl:12`.
    pub fn describe(&self, address: u64) -> String {
        let mut text = self.symbolic(address);
        if let Some(line) = self.source_line(address) {
            text += &format!(" at {line}");
        }
        text.extend(self.inlined_at(address).iter().map(|call| format!(", inlined at {call}")));
        text
    }

    /// An address as a disassembler shows it, such as `0x1310 <kernel+0x10>`.
    pub fn symbolic(&self, address: u64) -> String {
        let offset = address.wrapping_sub(self.base);
        match self.symbols.iter().find(|(_, range)| range.contains(&offset)) {
            Some((name, range)) => format!("{offset:#x} <{name}+{:#x}>", offset - range.start),
            None if offset < self.bytes.len() as u64 => format!("{offset:#x}"),
            None => format!("{address:#x}"),
        }
    }

    /// Puts `contents` at `offset`, with zeros after them up to `size`.
    fn place(&mut self, offset: u64, size: u64, contents: &[u8]) -> Result<Range<u64>, ReadError> {
        let end = offset.saturating_add(size.max(contents.len() as u64));
        if end > MAX_IMAGE_BYTES {
            return Err(ReadError(format!("the code object takes more than {} MiB of memory", MAX_IMAGE_BYTES >> 20)));
        }
        self.bytes.resize(self.bytes.len().max(end as usize), 0);
        self.bytes[offset as usize..][..contents.len()].copy_from_slice(contents);
        Ok(offset..end)
    }

    /// The same at the first free offset with this alignment.
    fn append(&mut self, alignment: u64, size: u64, contents: &[u8]) -> Result<Range<u64>, ReadError> {
        let offset = (self.bytes.len() as u64).next_multiple_of(alignment.clamp(8, MAX_IMAGE_BYTES));
        self.place(offset, size, contents)
    }

    /// The address of an entry of the global offset table that holds `target`.
    ///
    /// An unlinked object has no such table, so entries are made as they are needed. Each is kept as a symbol, because
    /// the relocations of the two halves of an address must find the same one.
    fn got_entry(&mut self, target: u64) -> Result<u64, ReadError> {
        let name = format!("{target:#x}@got");
        if !self.symbols.contains_key(&name) {
            let range = self.append(8, 8, &target.to_le_bytes())?;
            self.symbols.insert(name.clone(), range);
        }
        Ok(self.base.wrapping_add(self.symbols[&name].start))
    }
}

struct Loader {
    image: Image,
    /// Where each section of an unlinked object went, by its index.
    section_offsets: BTreeMap<usize, u64>,
}

impl Loader {
    /// Loads a linked file, whose segments say where they go.
    fn load_segments(&mut self, file: &Elf) -> Result<(), ReadError> {
        for segment in file.segments() {
            let contents = segment.data()?;
            let range = self.image.place(segment.address(), segment.size(), contents)?;
            if segment.permissions().executable() {
                self.image.executable.push(range.start..range.start + contents.len() as u64);
            }
            if segment.permissions().writable() {
                self.image.writable.push(range);
            }
        }
        for (offset, relocation) in file.dynamic_relocations().into_iter().flatten() {
            self.relocate(offset, &relocation, file.dynamic_symbol_table())?;
        }
        Ok(())
    }

    /// Loads an unlinked file, with its sections one after another.
    fn load_sections(&mut self, file: &Elf) -> Result<(), ReadError> {
        use SectionKind::*;
        let is_loaded = |kind| matches!(kind, Text | Data | ReadOnlyData | ReadOnlyString | UninitializedData);
        let sections: Vec<_> = file.sections().filter(|section| is_loaded(section.kind())).collect();

        for section in &sections {
            let range = self.image.append(section.align(), section.size(), section.data()?)?;
            self.section_offsets.insert(section.index().0, range.start);
            match section.kind() {
                Text => self.image.executable.push(range),
                Data | UninitializedData => self.image.writable.push(range),
                _ => {}
            }
        }
        for section in &sections {
            let start = self.section_offsets[&section.index().0];
            for (offset, relocation) in section.relocations() {
                self.relocate(start.saturating_add(offset), &relocation, file.symbol_table())?;
            }
        }
        Ok(())
    }

    fn source_lines(&self, file: &Elf) -> SourceLines {
        let sections =
            SourceLines::SECTIONS.into_iter().filter_map(|id| Some((id, self.debug_section(file, id.name())?)));
        SourceLines::new(sections.collect(), self.image.executable.clone())
    }

    /// The bytes of a section of DWARF, in which each address is an offset into the image. `None` if it is damaged.
    fn debug_section(&self, file: &Elf, name: &str) -> Option<Vec<u8>> {
        let section = file.section_by_name(name)?;
        let mut bytes = section.data().ok()?.to_vec();
        if file.kind() != ObjectKind::Relocatable {
            return Some(bytes);
        }
        for (offset, relocation) in section.relocations() {
            let RelocationFlags::Elf { r_type } = relocation.flags() else { continue };
            let RelocationTarget::Symbol(index) = relocation.target() else { continue };
            let Some(ty) = RelocationType::from_number(r_type.0) else { continue };
            // The address of a variable that another file defines has no bearing on lines.
            let Ok(address) = self.address_of(&file.symbol_by_index(index).ok()?) else { continue };
            let value = address.wrapping_sub(self.image.base).wrapping_add_signed(relocation.addend());
            ty.write(value, bytes.get_mut(offset as usize..)?.get_mut(..ty.part().len())?);
        }
        Some(bytes)
    }

    fn address_of(&self, symbol: &ElfSymbol) -> Result<u64, ReadError> {
        let base = match symbol.section_index() {
            Some(section) => self.image.base + self.section_offsets.get(&section.0).unwrap_or(&0),
            None if symbol.is_undefined() && !symbol.is_weak() => {
                return Err(ReadError(format!("the code object needs '{}', which it does not define", symbol.name()?)));
            }
            None => 0,
        };
        Ok(base.wrapping_add(symbol.address()))
    }

    /// Applies a relocation to the bytes at `offset` in the image.
    fn relocate(
        &mut self,
        offset: u64,
        relocation: &Relocation,
        symbols: Option<ElfSymbolTable>,
    ) -> Result<(), ReadError> {
        let RelocationFlags::Elf { r_type } = relocation.flags() else {
            unreachable!("an ELF file has ELF relocations");
        };
        let mut value = match (relocation.target(), symbols) {
            (RelocationTarget::Symbol(index), Some(symbols)) => self.address_of(&symbols.symbol_by_index(index)?)?,
            _ => 0,
        };
        let ty = match RelocationType::from_number(r_type.0) {
            Some(RelocationType::None) => return Ok(()),
            Some(ty) => ty,
            None => return Err(ReadError::malformed(&format!("relocation type {} is unknown", r_type.0))),
        };

        let image = &mut self.image;
        if ty.uses_got() {
            value = image.got_entry(value)?;
        }
        value = value.wrapping_add_signed(relocation.addend());
        if ty.is_pc_relative() {
            value = value.wrapping_sub(image.base).wrapping_sub(offset);
        } else if ty == RelocationType::Relative64 {
            value = value.wrapping_add(image.base);
        }

        let rest = image.bytes.get_mut(offset as usize..).unwrap_or_default();
        if rest.len() < ty.part().len() {
            return Err(ReadError::malformed("a relocation lies outside it"));
        }
        ty.write(value, rest);
        Ok(())
    }
}
