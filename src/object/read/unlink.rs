//! Reads an ELF file back into sections, symbols and references.
//!
//! A linker has spent the relocations of a linked file. Those that it left to the loader become references again, and
//! so does each kernel descriptor's distance to its code. The distances within instructions are for a disassembler to
//! find, with the help of [`Addresses`].

use std::collections::{BTreeMap, HashMap, HashSet};

use ::object::read::elf::SectionHeader;
use ::object::{LittleEndian as LE, Object, ObjectComdat, ObjectKind, ObjectSection, ObjectSymbol, elf};
use ::object::{Relocation, RelocationFlags, RelocationTarget, SectionIndex, SymbolIndex};
use cranelift_entity::PrimaryMap;

use super::{Elf, ReadError};
use crate::diag::Span;
use crate::isa::SymbolId;
use crate::limits;
use crate::object::elf::SHN_AMDGPU_LDS;
use crate::object::{
    Assembled, Binding, Contents, Definition, ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES, Home, Place, Reference,
};
use crate::object::{RelocationType, SECTION_TYPES, Section, SectionId, SectionKind, Symbol, SymbolVisibility};

type ElfSymbol<'a, 'file> = <Elf<'a> as Object<'a>>::Symbol<'file>;
type Read<T> = Result<T, ReadError>;

pub struct Unlinked<'a> {
    pub assembled: Assembled<'a>,
    /// `None` unless the file is linked.
    pub addresses: Option<Addresses>,
}

/// Where a linker has put things.
#[derive(Default)]
pub struct Addresses {
    /// The sections that are loaded and not empty, by their starts.
    sections: BTreeMap<u64, SectionId>,
    starts: HashMap<SectionId, u64>,
    /// What each entry of the global offset table holds, by its address. The offsets of these mean nothing.
    pub got: HashMap<u64, Reference>,
}

impl Addresses {
    pub fn of(&self, place: Place) -> u64 {
        self.starts[&place.section].wrapping_add(place.offset)
    }

    /// An address may be that of a section's end.
    pub fn place_of(&self, address: u64, assembled: &Assembled) -> Option<Place> {
        let (start, &section) = self.sections.range(..=address).next_back()?;
        Some(Place { section, offset: address - start })
            .filter(|place| place.offset <= assembled.sections[section].size)
    }
}

impl<'a> Unlinked<'a> {
    pub(super) fn of(file: &Elf<'a>) -> Read<Unlinked<'a>> {
        let assembled = Assembled::with_symbols(PrimaryMap::new());
        let (sections, symbols, addresses) = Default::default();
        let mut reader = Reader { file, assembled, sections, symbols, addresses };
        reader.read_sections()?;
        reader.read_symbols()?;
        if file.kind() == ObjectKind::Relocatable {
            reader.read_relocations()?;
            return Ok(Unlinked { assembled: reader.assembled, addresses: None });
        }
        reader.read_loader_relocations()?;
        reader.recover_entry_points();
        Ok(Unlinked { assembled: reader.assembled, addresses: Some(reader.addresses) })
    }
}

impl Assembled<'_> {
    pub fn place_of(&self, symbol: SymbolId) -> Option<Place> {
        let Definition { home: Home::Section(section), offset, .. } = self.definitions[symbol]? else { return None };
        Some(Place { section, offset })
    }

    pub fn descriptor_bytes(&self, symbol: SymbolId) -> Option<&[u8; HSA_DESCRIPTOR_BYTES]> {
        let place = self.place_of(symbol).filter(|_| self.symbols[symbol].name.ends_with(".kd"))?;
        self.sections[place.section].bytes.get(place.offset as usize..)?.first_chunk()
    }
}

struct Reader<'a, 'file> {
    file: &'file Elf<'a>,
    assembled: Assembled<'a>,
    sections: HashMap<SectionIndex, SectionId>,
    /// Those of `.symtab`.
    symbols: HashMap<SymbolIndex, SymbolId>,
    addresses: Addresses,
}

impl<'a> Reader<'a, '_> {
    fn read_sections(&mut self) -> Read<()> {
        let is_linked = self.file.kind() != ObjectKind::Relocatable;
        let mut stored_bytes = 0;
        let mut has_text = false;
        for section in self.file.sections() {
            let header = section.elf_section_header();
            let mut kind =
                SectionKind { ty: header.sh_type(LE), flags: header.sh_flags(LE), entry_size: header.sh_entsize(LE) };
            let name = section.name()?;
            let is_linkers = is_linked && matches!(name, ".got" | ".relro_padding");
            if is_linkers
                || kind.flags.contains(elf::SHF_COMPRESSED)
                || !SECTION_TYPES.iter().any(|&(_, ty)| ty == kind.ty)
            {
                continue;
            }
            kind.flags &= elf::SectionFlags(!elf::SHF_GROUP.0);
            if is_linked {
                // A linker passes on the flags of any of a section's parts, which need not hold for the whole.
                kind = SectionKind::new(kind.ty, kind.flags & (elf::SHF_ALLOC | elf::SHF_WRITE | elf::SHF_EXECINSTR));
            }

            let alignment = section.align().max(1);
            let is_free = kind.is_zeroed() && kind.is_loaded();
            stored_bytes =
                alignment.saturating_add(if is_free { 0 } else { section.size() }).saturating_add(stored_bytes);
            let amounts = [
                (limits::DATA_SIZE, stored_bytes),
                (limits::TYPE_SIZE, section.size()),
                (limits::ALIGNMENT, alignment),
                (limits::SECTIONS, self.sections.len() as u64),
            ];
            for (limit, amount) in amounts {
                limit.check(amount, Span::NONE).map_err(|error| ReadError(error.to_string()))?;
            }
            if !alignment.is_power_of_two() {
                return Err(ReadError::malformed("a section's alignment is no power of two"));
            }

            let mut contents = Contents::new(name, kind);
            contents.append(section.data()?);
            (contents.size, contents.alignment) = (section.size(), alignment);
            let id = if name == ".text" && !std::mem::replace(&mut has_text, true) {
                self.assembled.sections[SectionId::TEXT] = contents;
                SectionId::TEXT
            } else {
                self.assembled.sections.push(contents)
            };
            self.sections.insert(section.index(), id);
            self.addresses.starts.insert(id, section.address());
            if kind.is_loaded() && section.size() > 0 {
                self.addresses.sections.insert(section.address(), id);
            }
        }
        Ok(())
    }

    fn read_symbols(&mut self) -> Read<()> {
        let file = self.file;
        let is_stripped = file.symbols().next().is_none();
        for symbol in if is_stripped { file.dynamic_symbols() } else { file.symbols() } {
            if let Some(id) = self.add_symbol(&symbol)? {
                self.symbols.insert(symbol.index(), id);
            }
        }
        for group in file.comdats() {
            let signature = self.symbols.get(&group.symbol()).copied();
            for section in group.sections().filter_map(|index| self.sections.get(&index)) {
                self.assembled.sections[*section].group = signature;
            }
        }
        Ok(())
    }

    /// `None` for a symbol of a source file, or in a section that is left out.
    fn add_symbol(&mut self, symbol: &ElfSymbol<'a, '_>) -> Read<Option<SymbolId>> {
        let raw = symbol.elf_symbol();
        let (home, offset) = match symbol.section_index().map(|index| self.sections.get(&index).copied()) {
            _ if raw.st_type() == elf::STT_FILE => return Ok(None),
            Some(None) => return Ok(None),
            Some(Some(section)) if raw.st_type() == elf::STT_SECTION => {
                return Ok(Some(self.assembled.section_symbol(section)));
            }
            Some(Some(section)) => {
                (Some(Home::Section(section)), symbol.address().wrapping_sub(self.addresses.starts[&section]))
            }
            None if symbol.is_common() => self.allocate_common(symbol)?,
            None if symbol.is_undefined() => (None, 0),
            None if raw.st_shndx.get(LE) == SHN_AMDGPU_LDS => (Some(Home::Lds), raw.st_value.get(LE)),
            None => (Some(Home::Absolute), raw.st_value.get(LE)),
        };
        let id = self.assembled.symbols.push(Symbol {
            binding: match raw.st_bind() {
                elf::STB_LOCAL => Binding::Local,
                binding if binding == elf::STB_WEAK || symbol.is_common() => Binding::Weak,
                _ => Binding::Global,
            },
            visibility: match raw.st_visibility() {
                elf::STV_DEFAULT => SymbolVisibility::Default,
                elf::STV_PROTECTED => SymbolVisibility::Protected,
                _ => SymbolVisibility::Hidden,
            },
            is_function: raw.st_type() == elf::STT_FUNC,
            is_defined: home.is_some(),
            is_used: home.is_none(),
            ..Symbol::local(String::from_utf8_lossy(symbol.name_bytes()?), Span::NONE)
        });
        self.assembled.definitions[id] =
            home.map(|home| Definition { ty: raw.st_type(), home, offset, size: symbol.size() });
        Ok(Some(id))
    }

    /// A common symbol becomes a weak one in `.bss`, as it does in the compiler.
    fn allocate_common(&mut self, symbol: &ElfSymbol) -> Read<(Option<Home>, u64)> {
        let section = self.assembled.section_named(".bss.common", Section::Zeroed.into());
        let contents = &mut self.assembled.sections[section];
        let alignment = symbol.elf_symbol().st_value.get(LE).clamp(1, limits::ALIGNMENT.most).next_power_of_two();
        if !contents.kind.is_zeroed() || contents.size.saturating_add(symbol.size()) > limits::TYPE_SIZE.most {
            return Err(ReadError::malformed("its common symbols do not fit"));
        }
        let offset = contents.align(alignment);
        contents.grow_to(offset + symbol.size());
        self.addresses.starts.entry(section).or_insert(0);
        Ok((Some(Home::Section(section)), offset))
    }

    fn read_relocations(&mut self) -> Read<()> {
        for section in self.file.sections() {
            let Some(&id) = self.sections.get(&section.index()) else { continue };
            for (offset, relocation) in section.relocations() {
                let symbol = match relocation.target() {
                    RelocationTarget::Symbol(index) => self.symbols.get(&index).copied(),
                    _ => None,
                };
                match (type_of(&relocation)?, symbol) {
                    (RelocationType::None, _) => {}
                    (ty, Some(symbol)) if ty != RelocationType::Relative64 => {
                        self.add_reference(id, Reference { offset, ty, symbol, addend: relocation.addend() })?;
                        if relocation.has_implicit_addend() {
                            self.take_implicit_addend(id);
                        }
                    }
                    _ => return Err(ReadError::malformed("a relocation has no symbol")),
                }
            }
        }
        Ok(())
    }

    /// Gives a section's last reference the addend that its bytes hold.
    fn take_implicit_addend(&mut self, section: SectionId) {
        let Contents { bytes, references, .. } = &mut self.assembled.sections[section];
        let reference = references.last_mut().expect("one was added");
        reference.addend = match bytes[reference.offset as usize..][..reference.ty.part().len()] {
            [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).into(),
            ref wide => i64::from_le_bytes(wide.try_into().expect("it has 4 or 8 bytes")),
        };
    }

    fn add_reference(&mut self, section: SectionId, reference: Reference) -> Read<()> {
        let contents = &mut self.assembled.sections[section];
        if reference.offset.saturating_add(reference.ty.part().len() as u64) > contents.bytes.len() as u64 {
            return Err(ReadError::malformed("a relocation lies outside its section"));
        }
        contents.references.push(reference);
        Ok(())
    }

    /// A reference to an address in a linked file, unless that is in no section.
    fn reference_to(&mut self, address: u64, ty: RelocationType) -> Option<Reference> {
        let place = self.addresses.place_of(address, &self.assembled)?;
        Some(Reference {
            offset: 0,
            ty,
            symbol: self.assembled.section_symbol(place.section),
            addend: place.offset as i64,
        })
    }

    fn read_loader_relocations(&mut self) -> Read<()> {
        let exported = self.assembled.symbols.iter().filter(|(_, symbol)| symbol.binding != Binding::Local);
        let by_name: HashMap<String, SymbolId> = exported.map(|(id, symbol)| (symbol.name.to_string(), id)).collect();
        let names: HashMap<SymbolIndex, &str> =
            self.file.dynamic_symbols().filter_map(|symbol| Some((symbol.index(), symbol.name().ok()?))).collect();
        let got = self
            .file
            .section_by_name(".got")
            .map_or(0..0, |got| got.address()..got.address().saturating_add(got.size()));

        for (address, relocation) in self.file.dynamic_relocations().into_iter().flatten() {
            let addend = relocation.addend();
            let reference = match (type_of(&relocation)?, relocation.target()) {
                (RelocationType::None, _) => continue,
                (RelocationType::Relative64, _) => self.reference_to(addend as u64, RelocationType::Abs64),
                (ty, RelocationTarget::Symbol(index)) => {
                    let symbol = names.get(&index).and_then(|&name| by_name.get(name));
                    symbol.map(|&symbol| Reference { offset: 0, ty, symbol, addend })
                }
                _ => None,
            };
            let reference = reference.ok_or_else(|| ReadError::malformed("a relocation refers to nothing in it"))?;
            if got.contains(&address) {
                self.addresses.got.insert(address, reference);
            } else {
                let place = self.addresses.place_of(address, &self.assembled);
                let Place { section, offset } =
                    place.ok_or_else(|| ReadError::malformed("a relocation lies outside it"))?;
                self.add_reference(section, Reference { offset, ..reference })?;
            }
        }
        Ok(())
    }

    fn recover_entry_points(&mut self) {
        let mut seen = HashSet::new();
        for symbol in self.assembled.symbols.keys() {
            let (Some(bytes), Some(place)) = (self.assembled.descriptor_bytes(symbol), self.assembled.place_of(symbol))
            else {
                continue;
            };
            let distance = u64::from_le_bytes(bytes.as_chunks().0[ENTRY_OFFSET as usize / 8]);
            let entry = self.addresses.of(place).wrapping_add(distance);
            if let Some(reference) = self.reference_to(entry, RelocationType::Rel64).filter(|_| seen.insert(place)) {
                let (offset, addend) = (place.offset + ENTRY_OFFSET, reference.addend + ENTRY_OFFSET as i64);
                self.assembled.sections[place.section].references.push(Reference { offset, addend, ..reference });
            }
        }
    }
}

fn type_of(relocation: &Relocation) -> Read<RelocationType> {
    let RelocationFlags::Elf { r_type } = relocation.flags() else { unreachable!("an ELF file has ELF relocations") };
    RelocationType::from_number(r_type.0)
        .ok_or_else(|| ReadError(format!("the relocation type {} is not supported", r_type.0)))
}
