//! The frame of an ELF file, shared by relocatable and loadable ones: sections in order, and symbol tables.

use super::image::{Contents, Image, Kind};
use super::program::Section;
use crate::ir::Visibility;
use crate::isa::SymbolId;
use crate::target::{Os, Setting, Target};
use cranelift_entity::SecondaryMap;
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, Rel, SectionHeader, Sym};
use object::{LittleEndian, elf};

pub fn encoder() -> Encoder<LittleEndian> {
    Encoder::new(LittleEndian, true, elf::EM_AMDGPU)
}

pub struct ElfSection {
    pub header: SectionHeader,
    pub bytes: Vec<u8>,
}

/// A section's number in the file. The null section is 0.
#[derive(Clone, Copy)]
pub struct Index(pub u32);

pub struct File {
    sections: Vec<ElfSection>,
    names: Vec<u8>,
    pub segments: Vec<ProgramHeader>,
}

impl std::ops::Index<Index> for File {
    type Output = ElfSection;

    fn index(&self, index: Index) -> &ElfSection {
        &self.sections[index.0 as usize - 1]
    }
}

impl std::ops::IndexMut<Index> for File {
    fn index_mut(&mut self, index: Index) -> &mut ElfSection {
        &mut self.sections[index.0 as usize - 1]
    }
}

/// The symbols that one table lists, local ones first, and its strings.
pub struct SymbolTable {
    /// Each with the offset of its name.
    pub listed: Vec<(SymbolId, u32)>,
    pub numbers: SecondaryMap<SymbolId, u32>,
    /// The number of the first that is not local.
    pub first_global: u32,
    pub strings: Vec<u8>,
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

/// Appends to a string table, and returns the offset.
fn add_string(table: &mut Vec<u8>, string: &str) -> u32 {
    let offset = table.len() as u32;
    table.extend(string.bytes().chain([0]));
    offset
}

impl SymbolTable {
    pub fn new(image: &Image, scope: TableScope) -> SymbolTable {
        let mut table =
            SymbolTable { listed: Vec::new(), numbers: SecondaryMap::new(), first_global: 1, strings: vec![0] };
        for locals in [true, false] {
            table.first_global = table.listed.len() as u32 + 1;
            for (id, entry) in &image.symbols {
                // Linking ends a hidden symbol's reach. AMD's loader refuses a second code object with one of its name.
                let is_hidden = entry.visibility == Visibility::Hidden && scope != TableScope::Relocatable;
                let is_local = (entry.linkage.is_local() || is_hidden) && entry.place.is_some();
                if entry.is_listed && is_local == locals && !(scope == TableScope::Dynamic && (is_local || is_hidden)) {
                    table.listed.push((id, add_string(&mut table.strings, &entry.name)));
                    table.numbers[id] = table.listed.len() as u32;
                }
            }
        }
        table
    }

    pub fn size(&self) -> usize {
        (self.listed.len() + 1) * encoder().sym_size() as usize
    }

    /// `sections` are those of the image, whose addresses in `file` are final.
    pub fn encode(&self, image: &Image, file: &File, sections: &[Index; 4]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        encoder().null_symbol(&mut bytes);
        for &(id, st_name) in &self.listed {
            let entry = &image.symbols[id];
            let binding = match entry.linkage {
                _ if self.numbers[id] < self.first_global => elf::STB_LOCAL,
                linkage if linkage.is_weak() => elf::STB_WEAK,
                _ => elf::STB_GLOBAL,
            };
            let visibility = match entry.visibility {
                Visibility::Default => elf::STV_DEFAULT,
                Visibility::Hidden => elf::STV_HIDDEN,
                Visibility::Protected => elf::STV_PROTECTED,
            };
            let symbol = Sym {
                section: entry.place.map(|(section, _)| sections[section as usize].0),
                st_name,
                st_info: elf::SymbolInfo::new(binding, entry.kind),
                st_other: elf::SymbolOther(0).with_visibility(visibility),
                st_shndx: elf::SHN_UNDEF,
                st_value: entry
                    .place
                    .map_or(0, |(section, offset)| file[sections[section as usize]].header.sh_addr + offset),
                st_size: entry.size,
            };
            encoder().symbol(&mut bytes, &symbol);
        }
        bytes
    }
}

/// With no `addend` it is in the short form, whose addend stands at the place itself.
pub fn write_relocation(r_offset: u64, kind: Kind, r_sym: u32, addend: Option<i64>, out: &mut Vec<u8>) {
    let relocation = Rel { r_offset, r_sym, r_type: elf::RelocationType(kind as u32), r_addend: addend.unwrap_or(0) };
    encoder().relocation(out, addend.is_some(), &relocation);
}

impl File {
    pub fn new() -> File {
        File { sections: Vec::new(), names: vec![0], segments: Vec::new() }
    }

    pub fn add(&mut self, name: &str, header: SectionHeader, bytes: Vec<u8>) -> Index {
        let (sh_name, sh_size) = (add_string(&mut self.names, name), header.sh_size.max(bytes.len() as u64));
        self.sections.push(ElfSection { header: SectionHeader { sh_name, sh_size, ..header }, bytes });
        Index(self.sections.len() as u32)
    }

    /// Moves a section's bytes out of the image.
    pub fn add_contents(&mut self, image: &mut Image, section: Section) -> Index {
        let Contents { bytes, size, alignment, .. } = &mut image.sections[section as usize];
        let (name, sh_type, sh_flags) = match section {
            Section::Text => (".text", elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
            Section::ReadOnly => (".rodata", elf::SHT_PROGBITS, elf::SHF_ALLOC),
            Section::Data => (".data", elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
            Section::Zeroed => (".bss", elf::SHT_NOBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
        };
        let header =
            SectionHeader { sh_type, sh_flags, sh_size: *size, sh_addralign: 1.max(*alignment), ..Default::default() };
        self.add(name, header, std::mem::take(bytes))
    }

    pub fn add_launch_data(&mut self, image: &mut Image, os: Os) -> Index {
        let bytes = std::mem::take(&mut image.launch_data);
        let header = SectionHeader { sh_type: elf::SHT_PROGBITS, sh_addralign: 4, ..Default::default() };
        match os {
            Os::AmdHsa => {
                self.add(".note", SectionHeader { sh_type: elf::SHT_NOTE, sh_flags: elf::SHF_ALLOC, ..header }, bytes)
            }
            _ => self.add(".AMDGPU.config", header, bytes),
        }
    }

    pub fn add_symbol_table(&mut self, image: &Image, table: &SymbolTable, sections: &[Index; 4]) -> Index {
        let strings = self.add(".strtab", encoder().strtab_section_header(), table.strings.clone());
        let header = encoder().symtab_section_header(strings.0, table.first_global);
        self.add(".symtab", header, table.encode(image, self, sections))
    }

    /// Gives an offset to each section that has none yet, after the headers of `segments` segments.
    pub fn lay_out(&mut self, segments: u64) -> u64 {
        let mut end = encoder().file_header_size() + segments * encoder().program_header_size();
        for ElfSection { header, bytes } in &mut self.sections {
            if header.sh_offset == 0 {
                header.sh_offset = end.next_multiple_of(header.sh_addralign.max(1));
            }
            end = header.sh_offset + bytes.len() as u64;
        }
        end
    }

    pub fn write(mut self, e_type: elf::FileType, target: &Target) -> Vec<u8> {
        let names = self.add(".shstrtab", encoder().strtab_section_header(), Vec::new());
        self[names].header.sh_size = self.names.len() as u64;
        self[names].bytes = std::mem::take(&mut self.names);
        let layout = FileHeaderLayout {
            e_phoff: if self.segments.is_empty() { 0 } else { encoder().file_header_size() },
            segment_num: self.segments.len() as u32,
            e_shoff: self.lay_out(self.segments.len() as u64).next_multiple_of(8),
            section_num: names.0 + 1,
            shstrtab_index: names.0,
        };
        let mut out = Vec::with_capacity((layout.e_shoff + u64::from(layout.section_num) * 64) as usize);
        encoder().file_header(&mut out, &file_header(e_type, target), &layout).expect("there are few segments");
        self.segments.iter().for_each(|segment| encoder().program_header(&mut out, segment));
        for section in &self.sections {
            out.resize(section.header.sh_offset as usize, 0);
            out.extend(&section.bytes);
        }
        out.resize(layout.e_shoff as usize, 0);
        encoder().null_section_header(&mut out, &layout);
        self.sections.iter().for_each(|section| encoder().section_header(&mut out, &section.header));
        out
    }
}

fn file_header(e_type: elf::FileType, target: &Target) -> FileHeader {
    let is_on = |setting| u32::from(matches!(setting, Setting::Any | Setting::On));
    let old_features = is_on(target.xnack) << 8 | is_on(target.sramecc) << 9;
    let (os_abi, abi_version, features) = match target.os {
        Os::AmdHsa => {
            (64, target.code_object_version as u8 - 2, (target.xnack as u32) << 8 | (target.sramecc as u32) << 10)
        }
        Os::Mesa3d => (66, 0, old_features),
        Os::None => (0, 0, old_features),
    };
    let e_flags = elf::FileFlags(u32::from(target.processor.elf_machine) | features);
    FileHeader { os_abi: elf::OsAbi(os_abi), abi_version, e_type, e_machine: elf::EM_AMDGPU, e_entry: 0, e_flags }
}
