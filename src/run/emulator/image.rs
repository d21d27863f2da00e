//! The memory of a code object, linked or not, laid out at [`IMAGE_BASE`] with its relocations applied.

use std::collections::BTreeMap;
use std::ops::Range;

use object::read::elf::{ElfFile64, ElfSymbol64, ElfSymbolTable64};
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSegment, ObjectSymbol, ObjectSymbolTable, Relocation,
    RelocationFlags, RelocationTarget, SectionIndex, SectionKind, elf,
};

use crate::run::RunError;
use crate::run::bits::write_le;

pub type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// Where the code object is loaded.
pub const IMAGE_BASE: u64 = 1 << 32;
const MAX_IMAGE_BYTES: u64 = 256 << 20;

/// The `R_AMDGPU_*` relocation types.
mod relocation_type {
    pub const NONE: u32 = 0;
    pub const ABS32_LO: u32 = 1;
    pub const ABS32_HI: u32 = 2;
    pub const ABS64: u32 = 3;
    pub const REL32: u32 = 4;
    pub const REL64: u32 = 5;
    pub const ABS32: u32 = 6;
    pub const GOTPCREL: u32 = 7;
    pub const GOTPCREL32_LO: u32 = 8;
    pub const GOTPCREL32_HI: u32 = 9;
    pub const REL32_LO: u32 = 10;
    pub const REL32_HI: u32 = 11;
    pub const RELATIVE64: u32 = 13;
}

/// Every range holds offsets into `bytes`.
#[derive(Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    pub writable: Vec<Range<u64>>,
    pub executable: Vec<Range<u64>>,
    pub symbols: BTreeMap<String, Range<u64>>,
}

impl From<object::Error> for RunError {
    fn from(error: object::Error) -> Self {
        malformed(&error.to_string())
    }
}

pub fn malformed(reason: &str) -> RunError {
    RunError(format!("not a valid code object: {reason}"))
}

impl Image {
    pub fn load(file: &Elf) -> Result<Image, RunError> {
        let mut loader =
            Loader { image: Image::default(), section_offsets: BTreeMap::new(), got_entries: BTreeMap::new() };
        if file.kind() == ObjectKind::Relocatable {
            loader.load_sections(file)?;
        } else {
            loader.load_segments(file)?;
        }
        loader.read_symbols(file)?;
        Ok(loader.image)
    }

    /// An address as `0x1614 <symbol+0x14>`.
    pub fn describe(&self, address: u64) -> String {
        let offset = address.wrapping_sub(IMAGE_BASE);
        match self.symbols.iter().find(|(_, range)| range.contains(&offset)) {
            Some((name, range)) => format!("{offset:#x} <{name}+{:#x}>", offset - range.start),
            None if offset < self.bytes.len() as u64 => format!("{offset:#x}"),
            None => format!("{address:#x}"),
        }
    }
}

struct Loader {
    image: Image,
    /// Where the sections of an unlinked object went, by their index.
    section_offsets: BTreeMap<usize, u64>,
    /// For each address that the global offset table holds, the offset of its entry.
    got_entries: BTreeMap<u64, u64>,
}

impl Loader {
    /// Loads a linked object, whose segments have their addresses.
    fn load_segments(&mut self, file: &Elf) -> Result<(), RunError> {
        for segment in file.segments() {
            let contents = segment.data()?;
            let range = self.copy_to(segment.address(), segment.size(), contents)?;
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

    /// Links an unlinked object, by putting its sections one after another.
    fn load_sections(&mut self, file: &Elf) -> Result<(), RunError> {
        use SectionKind::*;
        let is_loaded = |kind| matches!(kind, Text | Data | ReadOnlyData | ReadOnlyString | UninitializedData);
        let sections: Vec<_> = file.sections().filter(|section| is_loaded(section.kind())).collect();
        for section in &sections {
            let range = self.append(section.align(), section.size(), section.data()?)?;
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

    fn read_symbols(&mut self, file: &Elf) -> Result<(), RunError> {
        for symbol in file.dynamic_symbols().chain(file.symbols()) {
            if symbol.section_index().is_some() {
                let start = self.address_of(&symbol)?.wrapping_sub(IMAGE_BASE);
                self.image.symbols.insert(symbol.name()?.into(), start..start.saturating_add(symbol.size()));
            }
        }
        Ok(())
    }

    fn append(&mut self, alignment: u64, size: u64, contents: &[u8]) -> Result<Range<u64>, RunError> {
        let offset = (self.image.bytes.len() as u64).next_multiple_of(alignment.clamp(8, MAX_IMAGE_BYTES));
        self.copy_to(offset, size, contents)
    }

    /// Grows the image to hold `size` bytes at `offset`, which start with `contents`.
    fn copy_to(&mut self, offset: u64, size: u64, contents: &[u8]) -> Result<Range<u64>, RunError> {
        let end = offset.saturating_add(size.max(contents.len() as u64));
        if end > MAX_IMAGE_BYTES {
            return Err(RunError(format!("the code object takes more than {} MiB of memory", MAX_IMAGE_BYTES >> 20)));
        }
        let bytes = &mut self.image.bytes;
        bytes.resize(bytes.len().max(end as usize), 0);
        bytes[offset as usize..][..contents.len()].copy_from_slice(contents);
        Ok(offset..end)
    }

    fn address_of(&self, symbol: &ElfSymbol64<LittleEndian>) -> Result<u64, RunError> {
        let base = match symbol.section_index() {
            Some(SectionIndex(index)) => IMAGE_BASE + self.section_offsets.get(&index).unwrap_or(&0),
            None if symbol.is_undefined() && !symbol.is_weak() => {
                return Err(RunError(format!("the code object needs '{}', which it does not define", symbol.name()?)));
            }
            None => 0,
        };
        Ok(base.wrapping_add(symbol.address()))
    }

    /// The address of the entry in the global offset table that holds `target`. The relocations of the two halves of
    /// an address must find the same entry.
    fn got_entry(&mut self, target: u64) -> Result<u64, RunError> {
        if !self.got_entries.contains_key(&target) {
            let entry = self.append(8, 8, &target.to_le_bytes())?;
            self.got_entries.insert(target, entry.start);
        }
        Ok(IMAGE_BASE + self.got_entries[&target])
    }

    fn relocate(
        &mut self,
        offset: u64,
        relocation: &Relocation,
        symbols: Option<ElfSymbolTable64<LittleEndian>>,
    ) -> Result<(), RunError> {
        use relocation_type::*;
        let RelocationFlags::Elf { r_type: elf::RelocationType(r_type) } = relocation.flags() else {
            unreachable!("an ELF file has ELF relocations");
        };
        let mut target = match (relocation.target(), symbols) {
            (RelocationTarget::Symbol(index), Some(symbols)) => self.address_of(&symbols.symbol_by_index(index)?)?,
            _ => 0,
        };
        if matches!(r_type, GOTPCREL | GOTPCREL32_LO | GOTPCREL32_HI) {
            target = self.got_entry(target)?;
        }

        let absolute = target.wrapping_add_signed(relocation.addend());
        let relative = absolute.wrapping_sub(IMAGE_BASE).wrapping_sub(offset);
        match r_type {
            NONE => Ok(()),
            ABS32 | ABS32_LO => self.patch(offset, 4, absolute),
            ABS32_HI => self.patch(offset, 4, absolute >> 32),
            ABS64 => self.patch(offset, 8, absolute),
            REL32 | REL32_LO | GOTPCREL | GOTPCREL32_LO => self.patch(offset, 4, relative),
            REL32_HI | GOTPCREL32_HI => self.patch(offset, 4, relative >> 32),
            REL64 => self.patch(offset, 8, relative),
            RELATIVE64 => self.patch(offset, 8, absolute.wrapping_add(IMAGE_BASE)),
            _ => Err(malformed(&format!("relocation type {r_type} is unknown"))),
        }
    }

    fn patch(&mut self, offset: u64, size: usize, value: u64) -> Result<(), RunError> {
        let field = self.image.bytes.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..size));
        write_le(field.ok_or_else(|| malformed("a relocation lies outside it"))?, value);
        Ok(())
    }
}
