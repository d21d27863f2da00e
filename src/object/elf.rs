//! What relocatable and loadable ELF files have in common: the header, sections in order, and symbol tables.

use std::ops::{Index, IndexMut};

use ::object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, Rel, SectionHeader, Sym};
use ::object::{LittleEndian, elf};
use cranelift_entity::SecondaryMap;

use super::{Assembled, Binding, Contents, Home, RelocationType, SectionId, SymbolVisibility};
use crate::isa::SymbolId;
use crate::target::{Os, Setting, Target};

const ELFOSABI_NONE: u8 = 0;
pub const ELFOSABI_AMDGPU_HSA: u8 = 64;
pub const ELFOSABI_AMDGPU_MESA3D: u8 = 66;
/// The section number of a symbol in LDS.
pub const SHN_AMDGPU_LDS: elf::SymbolSection = elf::SymbolSection(0xff00);

pub fn encoder() -> Encoder<LittleEndian> {
    let is_64_bit = true;
    Encoder::new(LittleEndian, is_64_bit, elf::EM_AMDGPU)
}

/// An ELF file that is being put together.
pub struct ElfFile {
    /// Without the null section.
    sections: Vec<ElfSection>,
    section_names: StringTable,
    pub segments: Vec<ProgramHeader>,
}

pub struct ElfSection {
    pub header: SectionHeader,
    pub bytes: Vec<u8>,
}

/// A section's number in the file. The default is 0, the null section.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SectionIndex(pub u32);

/// Where in the file the bytes of a section of an [`Assembled`] are.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub section: SectionIndex,
    pub offset: u64,
}

pub type Placements = SecondaryMap<SectionId, Placement>;

impl Index<SectionIndex> for ElfFile {
    type Output = ElfSection;

    fn index(&self, index: SectionIndex) -> &ElfSection {
        &self.sections[index.0 as usize - 1]
    }
}

impl IndexMut<SectionIndex> for ElfFile {
    fn index_mut(&mut self, index: SectionIndex) -> &mut ElfSection {
        &mut self.sections[index.0 as usize - 1]
    }
}

impl ElfFile {
    pub fn new() -> ElfFile {
        ElfFile { sections: Vec::new(), section_names: StringTable::new(), segments: Vec::new() }
    }

    /// Appends a section. The header need not state its name, nor its size unless that exceeds `bytes`.
    pub fn add(&mut self, name: &str, mut header: SectionHeader, bytes: Vec<u8>) -> SectionIndex {
        header.sh_name = self.section_names.add(name);
        header.sh_size = header.sh_size.max(bytes.len() as u64);
        self.sections.push(ElfSection { header, bytes });
        SectionIndex(self.sections.len() as u32)
    }

    /// Appends a section, whose bytes it takes out of `contents`.
    pub fn add_contents(&mut self, contents: &mut Contents) -> SectionIndex {
        let header = SectionHeader {
            sh_type: contents.kind.ty,
            sh_flags: contents.kind.flags,
            sh_entsize: contents.kind.entry_size,
            sh_size: contents.size,
            sh_addralign: contents.alignment,
            ..Default::default()
        };
        self.add(&contents.name, header, std::mem::take(&mut contents.bytes))
    }

    /// Appends `.strtab` and `.symtab`, and returns the latter. The addresses of the sections must be final.
    pub fn add_symbol_table(
        &mut self,
        table: &SymbolTable,
        assembled: &Assembled,
        placements: &Placements,
    ) -> SectionIndex {
        let names = self.add(".strtab", encoder().strtab_section_header(), table.names.0.clone());
        let header = encoder().symtab_section_header(names.0, table.first_global);
        self.add(".symtab", header, table.encode(assembled, self, placements))
    }

    pub fn address_of(&self, Placement { section, offset }: Placement) -> u64 {
        self[section].header.sh_addr + offset
    }

    /// Gives an offset to each section that has none yet, leaving room for the headers of `segments` segments.
    /// Returns the end of the last section.
    pub fn assign_offsets(&mut self, segments: usize) -> u64 {
        let mut end = encoder().file_header_size() + segments as u64 * encoder().program_header_size();
        for ElfSection { header, bytes } in &mut self.sections {
            if header.sh_offset == 0 {
                header.sh_offset = end.next_multiple_of(header.sh_addralign.max(1));
            }
            end = header.sh_offset + bytes.len() as u64;
        }
        end
    }

    /// The file's bytes: its header, the segments' headers, the sections, and the sections' headers.
    pub fn finish(mut self, file_type: elf::FileType, target: &Target) -> Vec<u8> {
        // The table of section names holds its own name too, so it is filled after it has been added.
        let names = self.add(".shstrtab", encoder().strtab_section_header(), Vec::new());
        self[names].bytes = std::mem::take(&mut self.section_names.0);
        self[names].header.sh_size = self[names].bytes.len() as u64;

        let end = self.assign_offsets(self.segments.len());
        let layout = FileHeaderLayout {
            e_phoff: if self.segments.is_empty() { 0 } else { encoder().file_header_size() },
            segment_num: self.segments.len() as u32,
            e_shoff: end.next_multiple_of(8),
            section_num: names.0 + 1,
            shstrtab_index: names.0,
        };

        let section_headers = layout.section_num as usize * size_of::<elf::SectionHeader64<LittleEndian>>();
        let mut out = Vec::with_capacity(layout.e_shoff as usize + section_headers);
        encoder().file_header(&mut out, &file_header(file_type, target), &layout).expect("there are few segments");
        for segment in &self.segments {
            encoder().program_header(&mut out, segment);
        }
        for section in &self.sections {
            out.resize(section.header.sh_offset as usize, 0);
            out.extend(&section.bytes);
        }
        out.resize(layout.e_shoff as usize, 0);
        encoder().null_section_header(&mut out, &layout);
        for section in &self.sections {
            encoder().section_header(&mut out, &section.header);
        }
        out
    }
}

fn file_header(file_type: elf::FileType, target: &Target) -> FileHeader {
    let os_abi = match target.os {
        Os::AmdHsa => ELFOSABI_AMDGPU_HSA,
        Os::Mesa3d => ELFOSABI_AMDGPU_MESA3D,
        Os::None => ELFOSABI_NONE,
    };
    // amdhsa counts its ABI's versions from code object version 2.
    let abi_version = if target.os == Os::AmdHsa { target.code_object_version as u8 - 2 } else { 0 };
    FileHeader {
        os_abi: elf::OsAbi(os_abi),
        abi_version,
        e_type: file_type,
        e_machine: elf::EM_AMDGPU,
        e_entry: 0,
        e_flags: elf::FileFlags(u32::from(target.processor.elf_machine) | feature_flags(target)),
    }
}

/// amdhsa has two bits for each feature of a target id, which hold its [`Setting`]. The other ABIs have one.
fn feature_flags(target: &Target) -> u32 {
    if target.os == Os::AmdHsa {
        // Code for a generic processor states the version of that, which is 1 so far.
        let generic_version = u32::from(target.processor.is_generic);
        return (target.xnack as u32) << 8 | (target.sramecc as u32) << 10 | generic_version << 24;
    }
    let may_be_on = |setting| u32::from(matches!(setting, Setting::Any | Setting::On));
    may_be_on(target.xnack) << 8 | may_be_on(target.sramecc) << 9
}

/// Strings that each end in a zero byte. The first is empty.
pub struct StringTable(pub Vec<u8>);

impl StringTable {
    fn new() -> StringTable {
        StringTable(vec![0])
    }

    /// Returns the string's offset.
    fn add(&mut self, string: &str) -> u32 {
        let offset = self.0.len() as u32;
        self.0.extend(string.bytes());
        self.0.push(0);
        offset
    }
}

/// Who reads a symbol table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableScope {
    /// A linker, in a relocatable object.
    Relocatable,
    /// Tools, in a linked code object.
    Linked,
    /// The loader, which sees only what is exported.
    Dynamic,
}

impl TableScope {
    /// The binding that a symbol has in this table, or `None` if the table leaves it out.
    fn binding(self, id: SymbolId, assembled: &Assembled) -> Option<Binding> {
        let symbol = &assembled.symbols[id];
        // Linking makes a hidden symbol local. AMD's loader would refuse two code objects that both export one name.
        let is_hidden = symbol.visibility == SymbolVisibility::Hidden && self != TableScope::Relocatable;
        let is_local = (symbol.binding == Binding::Local || is_hidden) && assembled.definitions[id].is_some();
        // Only relocations need the nameless symbol of a section.
        let is_spent = symbol.name.is_empty() && self != TableScope::Relocatable;
        if !symbol.is_listed() || is_spent || self == TableScope::Dynamic && (is_local || is_hidden) {
            return None;
        }
        Some(match symbol.binding {
            _ if is_local => Binding::Local,
            Binding::Weak => Binding::Weak,
            Binding::Local | Binding::Global => Binding::Global,
        })
    }
}

/// The symbols that one table lists. ELF wants a null symbol first, and then the local ones.
pub struct SymbolTable {
    /// Without the null symbol.
    entries: Vec<TableEntry>,
    /// Each symbol's index in the table.
    pub indices: SecondaryMap<SymbolId, u32>,
    /// The index of the first symbol that is not local.
    first_global: u32,
    pub names: StringTable,
}

struct TableEntry {
    symbol: SymbolId,
    binding: Binding,
    name_offset: u32,
}

impl SymbolTable {
    pub fn new(assembled: &Assembled, scope: TableScope) -> SymbolTable {
        let mut table = SymbolTable {
            entries: Vec::new(),
            indices: SecondaryMap::new(),
            first_global: 1,
            names: StringTable::new(),
        };
        let listed = || assembled.symbols.keys().filter_map(|id| Some((id, scope.binding(id, assembled)?)));
        for (id, binding) in listed().filter(|&(_, binding)| binding == Binding::Local) {
            table.add(id, binding, &assembled.symbols[id].name);
        }
        table.first_global = table.count();
        for (id, binding) in listed().filter(|&(_, binding)| binding != Binding::Local) {
            table.add(id, binding, &assembled.symbols[id].name);
        }
        table
    }

    fn add(&mut self, symbol: SymbolId, binding: Binding, name: &str) {
        self.indices[symbol] = self.count();
        self.entries.push(TableEntry { symbol, binding, name_offset: self.names.add(name) });
    }

    /// The number of symbols, with the null one.
    fn count(&self) -> u32 {
        self.entries.len() as u32 + 1
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.count() as usize * encoder().sym_size() as usize
    }

    /// The table's bytes. The addresses of the sections in `file` must be final.
    pub fn encode(&self, assembled: &Assembled, file: &ElfFile, placements: &Placements) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        encoder().null_symbol(&mut bytes);
        for entry in &self.entries {
            let binding = match entry.binding {
                Binding::Local => elf::STB_LOCAL,
                Binding::Global => elf::STB_GLOBAL,
                Binding::Weak => elf::STB_WEAK,
            };
            let visibility = match assembled.symbols[entry.symbol].visibility {
                SymbolVisibility::Default => elf::STV_DEFAULT,
                SymbolVisibility::Hidden => elf::STV_HIDDEN,
                SymbolVisibility::Protected => elf::STV_PROTECTED,
            };
            let mut symbol = Sym {
                section: None,
                st_name: entry.name_offset,
                st_info: elf::SymbolInfo::new(binding, elf::STT_NOTYPE),
                st_other: elf::SymbolOther(0).with_visibility(visibility),
                st_shndx: elf::SHN_UNDEF,
                st_value: 0,
                st_size: 0,
            };
            if let Some(definition) = assembled.definitions[entry.symbol] {
                symbol.st_info = elf::SymbolInfo::new(binding, definition.ty);
                symbol.st_value = definition.offset;
                symbol.st_size = definition.size;
                match definition.home {
                    Home::Section(section) => {
                        symbol.section = Some(placements[section].section.0);
                        symbol.st_value = symbol.st_value.wrapping_add(file.address_of(placements[section]));
                    }
                    Home::Absolute => symbol.st_shndx = elf::SHN_ABS,
                    Home::Lds => symbol.st_shndx = SHN_AMDGPU_LDS,
                }
            }
            encoder().symbol(&mut bytes, &symbol);
        }
        bytes
    }

    /// The bytes of `.hash`, through which a loader finds a symbol by its name.
    pub fn encode_hash_table(&self, assembled: &Assembled) -> Vec<u8> {
        let hash_of = |index: u32| {
            let entry = &self.entries[index.checked_sub(1)? as usize];
            Some(elf::hash(assembled.symbols[entry.symbol].name.as_bytes()))
        };
        let mut bytes = Vec::new();
        encoder().hash_table(&mut bytes, self.count(), self.count(), hash_of);
        bytes
    }
}

/// Where a table of relocations keeps their addends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addends {
    /// In the table, which is then called `.rela`.
    Explicit,
    /// In the bytes that are to be relocated. The table is called `.rel`.
    Implicit,
}

impl Addends {
    pub fn section_header(self) -> SectionHeader {
        encoder().relocation_section_header(self == Addends::Explicit)
    }

    pub fn entry_size(self) -> usize {
        encoder().rel_size(self == Addends::Explicit) as usize
    }

    /// Appends one relocation to a table. `symbol` is an index into a [`SymbolTable`].
    pub fn write_entry(self, offset: u64, ty: RelocationType, symbol: u32, addend: i64, table: &mut Vec<u8>) {
        let is_explicit = self == Addends::Explicit;
        let entry = Rel {
            r_offset: offset,
            r_sym: symbol,
            r_type: elf::RelocationType(ty as u32),
            r_addend: if is_explicit { addend } else { 0 },
        };
        encoder().relocation(table, is_explicit, &entry);
    }
}
