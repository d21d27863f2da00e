//! A program as a relocatable ELF object.

use super::Program;
use super::elf::{File, Index, SymbolTable, encoder, write_relocation};
use super::image::Image;
use super::program::Section;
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
        let table = SymbolTable::new(&image, false);
        let symbols = file.add_symbol_table(&image, &table, &sections);

        let names = [".rela.text", ".rela.rodata", ".rela.data"];
        for ((name, contents), section) in names.into_iter().zip(&image.sections).zip(sections) {
            let mut bytes = Vec::new();
            for used in &contents.references {
                write_relocation(used.offset, used.kind, table.numbers[used.symbol], used.addend, &mut bytes);
            }
            if !bytes.is_empty() {
                let header = encoder().relocation_section_header(true);
                file.add(
                    name,
                    SectionHeader { sh_flags: elf::SHF_INFO_LINK, sh_link: symbols.0, sh_info: section.0, ..header },
                    bytes,
                );
            }
        }
        file.write(elf::ET_REL, self.target)
    }
}
