//! A program as a relocatable ELF object.

use super::Program;
use super::elf::{File, Index, SymbolTable, TableScope, encoder, write_relocation};
use super::image::{Image, Kind};
use super::program::Section;
use crate::target::Os;
use object::elf;
use object::write::elf::SectionHeader;

impl Program<'_> {
    pub fn object(&self) -> Vec<u8> {
        let (mut image, mut file) = (Image::new(self), File::new());
        let all = [Section::Text, Section::ReadOnly, Section::Data, Section::Zeroed];
        let is_used =
            |image: &Image, section| image.symbols.values().any(|entry| entry.place.is_some_and(|at| at.0 == section));
        let sections = all.map(|section| match section == Section::Text || is_used(&image, section) {
            true => file.add_contents(&mut image, section),
            false => Index(0),
        });
        file.add_launch_data(&mut image, self.target.os);
        let table = SymbolTable::new(&image, TableScope::Relocatable);
        let symbols = file.add_symbol_table(&image, &table, &sections);

        // With no OS the loaders, like LLVM's assembler, keep each addend at its place.
        let has_addends = self.target.os != Os::None;
        let (prefix, names) = (if has_addends { ".rela" } else { ".rel" }, [".text", ".rodata", ".data"]);
        for ((name, contents), section) in names.into_iter().zip(&image.sections).zip(sections) {
            let mut bytes = Vec::new();
            for used in &contents.references {
                write_relocation(
                    used.offset,
                    used.kind,
                    table.numbers[used.symbol],
                    has_addends.then_some(used.addend),
                    &mut bytes,
                );
                if !has_addends {
                    let size = if used.kind == Kind::Abs64 { 8 } else { 4 };
                    file[section].bytes[used.offset as usize..][..size]
                        .copy_from_slice(&used.addend.to_le_bytes()[..size]);
                }
            }
            if !bytes.is_empty() {
                let header = encoder().relocation_section_header(has_addends);
                file.add(
                    &[prefix, name].concat(),
                    SectionHeader { sh_flags: elf::SHF_INFO_LINK, sh_link: symbols.0, sh_info: section.0, ..header },
                    bytes,
                );
            }
        }
        file.write(elf::ET_REL, self.target)
    }
}
