//! Writes a module as a relocatable ELF object, for a linker to read.

use ::object::elf;
use ::object::write::elf::SectionHeader;

use super::assemble::{Assembled, Reference};
use super::elf::{Addends, ElfFile, SectionIndex, SymbolTable, TableScope};
use super::module::PerSection;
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

        let symbols = SymbolTable::new(&assembled, TableScope::Relocatable);
        let symtab = file.add_symbol_table(&symbols, &assembled, sections);

        // With no OS the loaders expect implicit addends, and so LLVM's assembler writes those.
        let addends = if self.target.os == Os::None { Addends::Implicit } else { Addends::Explicit };
        for section in Section::ALL {
            let references = &assembled.sections[section].references;
            if references.is_empty() {
                continue;
            }
            let mut table = Vec::with_capacity(references.len() * addends.entry_size());
            for &Reference { offset, ty, symbol, addend } in references {
                addends.write_entry(offset, ty, symbols.indices[symbol], addend, &mut table);
                if addends == Addends::Implicit {
                    let low_bytes = &addend.to_le_bytes()[..ty.part().len()];
                    file[sections[section]].bytes[offset as usize..][..low_bytes.len()].copy_from_slice(low_bytes);
                }
            }

            let prefix = if addends == Addends::Explicit { ".rela" } else { ".rel" };
            let header = SectionHeader {
                sh_flags: elf::SHF_INFO_LINK,
                sh_link: symtab.0,
                sh_info: sections[section].0,
                ..addends.section_header()
            };
            file.add(&[prefix, section.name()].concat(), header, table);
        }
        file.finish(elf::ET_REL, self.target)
    }
}
