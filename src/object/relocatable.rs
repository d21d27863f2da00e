//! Writes a module as a relocatable ELF object, for a linker to read.

use ::object::elf;
use ::object::write::elf::SectionHeader;

use super::assemble::{Assembled, Reference};
use super::dwarf::SectionReference;
use super::elf::{Addends, ElfFile, SectionIndex, SymbolTable, TableScope};
use super::module::PerSection;
use super::relocation::RelocationType;
use super::{MachineModule, Section};
use crate::target::Os;

impl MachineModule<'_> {
    pub fn relocatable_object(&self) -> Vec<u8> {
        let mut assembled = Assembled::new(self);
        let mut file = ElfFile::new();

        let mut sections = PerSection::<SectionIndex>::default();
        for section in Section::ALL {
            let is_used = assembled.definitions.values().flatten().any(|definition| definition.section == section);
            if is_used || section == Section::Text {
                sections[section] = file.add_contents(&mut assembled, section);
            }
        }
        file.add_launch_data(&mut assembled, self.target.os);
        if self.target.os == Os::AmdHsa {
            file.add_producer();
        }

        let debug_sections = file.add_debug_sections(&assembled.lines, sections[Section::Text]);
        let mut targets: Vec<SectionIndex> = debug_sections.iter().map(|section| section.index).collect();
        if !targets.is_empty() {
            targets.push(sections[Section::Text]);
        }
        let symbols = SymbolTable::with_sections(&assembled, TableScope::Relocatable, targets);
        let symtab = file.add_symbol_table(&symbols, &assembled, sections);

        // With no OS the loaders expect implicit addends, and so LLVM's assembler writes those.
        let addends = if self.target.os == Os::None { Addends::Implicit } else { Addends::Explicit };
        let mut writer = RelocationWriter { file: &mut file, symtab, addends };
        for section in Section::ALL {
            let entry = |&Reference { offset, ty, symbol, addend }| Entry {
                offset,
                ty,
                symbol: symbols.indices[symbol],
                addend,
            };
            writer.add_table(
                section.name(),
                sections[section],
                assembled.sections[section].references.iter().map(entry),
            );
        }
        for section in &debug_sections {
            let entry = |&SectionReference { offset, ty, target, addend }| Entry {
                offset,
                ty,
                symbol: symbols.index_of_section(target),
                addend,
            };
            writer.add_table(section.name, section.index, section.references.iter().map(entry));
        }
        file.finish(elf::ET_REL, self.target)
    }
}

/// One relocation. `symbol` is an index into the symbol table.
struct Entry {
    offset: u64,
    ty: RelocationType,
    symbol: u32,
    addend: i64,
}

struct RelocationWriter<'a> {
    file: &'a mut ElfFile,
    symtab: SectionIndex,
    addends: Addends,
}

impl RelocationWriter<'_> {
    /// Appends the table for one section, unless it would be empty.
    fn add_table(&mut self, name: &str, section: SectionIndex, entries: impl ExactSizeIterator<Item = Entry>) {
        if entries.len() == 0 {
            return;
        }
        let addends = self.addends;
        let mut table = Vec::with_capacity(entries.len() * addends.entry_size());
        for Entry { offset, ty, symbol, addend } in entries {
            addends.write_entry(offset, ty, symbol, addend, &mut table);
            if addends == Addends::Implicit {
                let low_bytes = &addend.to_le_bytes()[..ty.part().len()];
                self.file[section].bytes[offset as usize..][..low_bytes.len()].copy_from_slice(low_bytes);
            }
        }

        let prefix = if addends == Addends::Explicit { ".rela" } else { ".rel" };
        let header = SectionHeader {
            sh_flags: elf::SHF_INFO_LINK,
            sh_link: self.symtab.0,
            sh_info: section.0,
            ..addends.section_header()
        };
        self.file.add(&[prefix, name].concat(), header, table);
    }
}
