//! Writes a relocatable ELF object, for a linker to read.

use ::object::elf;
use ::object::write::elf::SectionHeader;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::elf::{Addends, ElfFile, Placement, SectionIndex, SymbolTable, TableScope};
use super::{Assembled, Contents, Reference};
use crate::isa::SymbolId;
use crate::target::{Os, Target};

impl Assembled<'_> {
    pub fn relocatable_object(mut self, target: &Target) -> Vec<u8> {
        let mut file = ElfFile::new();
        let symbols = SymbolTable::new(&self, TableScope::Relocatable);

        let mut groups = FxHashMap::<SymbolId, SectionIndex>::default();
        let mut placements = SecondaryMap::new();
        for (id, contents) in self.sections.iter_mut() {
            // A group's section must come before its members.
            let group = contents
                .group
                .map(|symbol| *groups.entry(symbol).or_insert_with(|| file.add_group(symbols.indices[symbol])));
            let section = file.add_contents(contents);
            file.join_group(section, group);
            placements[id] = Placement { section, offset: 0 };
        }
        let symtab = file.add_symbol_table(&symbols, &self, &placements);
        for &group in groups.values() {
            file[group].header.sh_link = symtab.0;
        }

        // Outside amdhsa the loaders expect implicit addends, and so LLVM's assembler writes those.
        let addends = if target.os == Os::AmdHsa { Addends::Explicit } else { Addends::Implicit };
        for (id, contents) in self.sections.iter().filter(|(_, contents)| !contents.references.is_empty()) {
            let table = file.add_relocations(contents, placements[id].section, &symbols, addends);
            file[table].header.sh_link = symtab.0;
            file.join_group(table, contents.group.map(|symbol| groups[&symbol]));
        }
        file.finish(elf::ET_REL, target)
    }
}

impl ElfFile {
    /// Appends a COMDAT group with no members. `symbol` is an index into the symbol table.
    fn add_group(&mut self, symbol: u32) -> SectionIndex {
        let header = SectionHeader {
            sh_type: elf::SHT_GROUP,
            sh_info: symbol,
            sh_addralign: 4,
            sh_entsize: 4,
            ..Default::default()
        };
        self.add(".group", header, elf::GRP_COMDAT.0.to_le_bytes().into())
    }

    fn join_group(&mut self, member: SectionIndex, group: Option<SectionIndex>) {
        let Some(group) = group else { return };
        self[member].header.sh_flags |= elf::SHF_GROUP;
        self[group].bytes.extend(member.0.to_le_bytes());
        self[group].header.sh_size += 4;
    }

    /// Appends the table of the references of `contents`, whose bytes are in `section`.
    fn add_relocations(
        &mut self,
        contents: &Contents,
        section: SectionIndex,
        symbols: &SymbolTable,
        addends: Addends,
    ) -> SectionIndex {
        let mut table = Vec::with_capacity(contents.references.len() * addends.entry_size());
        for &Reference { offset, ty, symbol, addend } in &contents.references {
            addends.write_entry(offset, ty, symbols.indices[symbol], addend, &mut table);
            if addends == Addends::Implicit {
                let low_bytes = &addend.to_le_bytes()[..ty.part().len()];
                self[section].bytes[offset as usize..][..low_bytes.len()].copy_from_slice(low_bytes);
            }
        }

        let prefix = if addends == Addends::Explicit { ".rela" } else { ".rel" };
        let header = SectionHeader { sh_flags: elf::SHF_INFO_LINK, sh_info: section.0, ..addends.section_header() };
        self.add(&[prefix, &contents.name].concat(), header, table)
    }
}
