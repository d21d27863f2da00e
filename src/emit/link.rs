//! A program as a loadable code object: a shared library with a read-only, an executable and a writable segment.

use super::Program;
use super::elf::{File, Index, SymbolTable, TableScope, encoder, write_relocation};
use super::image::{Entry, Image, Kind, Reference};
use super::program::Section;
use crate::diag::{Error, Result};
use crate::ir::Visibility;
use crate::isa::SymbolId;
use crate::target::Os;
use object::elf;
use object::write::elf::{ProgramHeader, SectionHeader};

const PAGE: u64 = 4096;
const SEGMENTS: u64 = 5;
const DYNAMIC_ENTRIES: usize = 9;

impl Program<'_> {
    pub fn code_object(&self) -> Result<Vec<u8>> {
        if self.target.os != Os::AmdHsa {
            return Err(Error::plain("a loadable code object needs an amdhsa triple")
                .with_help("pass -mtriple=amdgcn-amd-amdhsa"));
        }
        let (mut image, mut file) = (Image::new(self), File::new());
        let references = || image.sections.iter().flat_map(|contents| &contents.references);
        references().try_for_each(|reference| check(reference, &image.symbols[reference.symbol]))?;
        let mut slots: Vec<SymbolId> =
            references().filter(|used| used.kind == Kind::GotPcRel32Lo).map(|used| used.symbol).collect();
        slots.sort_unstable();
        slots.dedup();
        let left_to_loader = slots.len() + references().filter(|used| used.kind == Kind::Abs64).count();

        // The tables whose contents depend on addresses start as zeros.
        let exported = SymbolTable::new(&image, TableScope::Dynamic);
        let note = file.add_launch_data(&mut image, Os::AmdHsa);
        let strings = file.add(".dynstr", encoder().dynstr_section_header(), exported.strings.clone());
        let symbols = file.add(".dynsym", encoder().dynsym_section_header(strings.0, 1), vec![0; exported.size()]);
        let hash = file.add(".hash", encoder().hash_section_header(symbols.0), hash_table(&image, &exported));
        let header =
            SectionHeader { sh_flags: elf::SHF_ALLOC, sh_link: symbols.0, ..encoder().relocation_section_header(true) };
        // Some loaders fail on a table with no entries.
        let mut relocations = None;
        if left_to_loader > 0 {
            let bytes = vec![0; left_to_loader * encoder().rel_size(true) as usize];
            relocations = Some(file.add(".rela.dyn", header, bytes));
        }
        let read_only = file.add_contents(&mut image, Section::ReadOnly);
        let text = file.add_contents(&mut image, Section::Text);
        let dynamic_bytes = vec![0; DYNAMIC_ENTRIES * encoder().dyn_size() as usize];
        let dynamic = file.add(".dynamic", encoder().dynamic_section_header(strings.0), dynamic_bytes);
        let sh_flags = elf::SHF_ALLOC | elf::SHF_WRITE;
        let header = SectionHeader { sh_type: elf::SHT_PROGBITS, sh_flags, sh_addralign: 8, ..Default::default() };
        let got = file.add(".got", header, vec![0; 8 * slots.len()]);
        let (data, zeroed) =
            (file.add_contents(&mut image, Section::Data), file.add_contents(&mut image, Section::Zeroed));
        let sections = [text, read_only, data, zeroed];

        file.lay_out(SEGMENTS);
        place_segments(
            &mut file,
            [
                (note, read_only, elf::PF_R),
                (text, text, elf::PF_R | elf::PF_X),
                (dynamic, zeroed, elf::PF_R | elf::PF_W),
            ],
        );
        file.segments.push(segment(&file, elf::PT_DYNAMIC, (dynamic, dynamic, elf::PF_R | elf::PF_W), 8));
        file.segments.push(segment(&file, elf::PT_NOTE, (note, note, elf::PF_R), 4));

        let (starts, got_start) = (sections.map(|section| file[section].header.sh_addr), file[got].header.sh_addr);
        let address =
            |symbol: SymbolId| image.symbols[symbol].place.map(|(section, offset)| starts[section as usize] + offset);
        let mut for_loader = Vec::new();
        let mut leave_to_loader = |at: u64, symbol: SymbolId, addend: i64| match address(symbol) {
            Some(address) => {
                write_relocation(at, Kind::Relative64, 0, Some((address as i64).wrapping_add(addend)), &mut for_loader)
            }
            None => write_relocation(at, Kind::Abs64, exported.numbers[symbol], Some(addend), &mut for_loader),
        };
        (0..).zip(&slots).for_each(|(slot, &symbol)| leave_to_loader(got_start + 8 * slot, symbol, 0));
        for ((contents, section), start) in image.sections.iter().zip(sections).zip(starts) {
            for &Reference { offset, kind, symbol, addend } in &contents.references {
                let target = match kind {
                    Kind::Abs64 => {
                        leave_to_loader(start + offset, symbol, addend);
                        continue;
                    }
                    Kind::GotPcRel32Lo | Kind::GotPcRel32Hi => {
                        got_start + 8 * slots.partition_point(|&slot| slot < symbol) as u64
                    }
                    _ => address(symbol).expect("references were checked"),
                };
                let distance = target.wrapping_add_signed(addend).wrapping_sub(start + offset).to_le_bytes();
                let part = match kind {
                    Kind::Rel64 => &distance[..],
                    Kind::Rel32Hi | Kind::GotPcRel32Hi => &distance[4..],
                    _ => &distance[..4],
                };
                file[section].bytes[offset as usize..][..part.len()].copy_from_slice(part);
            }
        }
        if let Some(relocations) = relocations {
            file[relocations].bytes = for_loader;
        }
        file[symbols].bytes = exported.encode(&image, &file, &sections);
        file[dynamic].bytes = dynamic_table(&file, [strings, symbols, hash], relocations);
        file.add_symbol_table(&image, &SymbolTable::new(&image, TableScope::Linked), &sections);
        Ok(file.write(elf::ET_DYN, self.target))
    }
}

/// A loader can only fill in 64-bit addresses, of variables that it is given and of weak symbols.
fn check(reference: &Reference, symbol: &Entry) -> Result<()> {
    let name = &symbol.name;
    if matches!(reference.kind, Kind::Abs32 | Kind::Abs32Lo | Kind::Abs32Hi) {
        return Err(Error::new(
            symbol.span,
            format!("a loadable code object cannot hold the 32-bit address of '{name}'"),
        ));
    }
    let is_relative = matches!(reference.kind, Kind::Rel32Lo | Kind::Rel32Hi);
    let is_loadable =
        !is_relative && symbol.visibility != Visibility::Hidden && (!symbol.is_function || symbol.linkage.is_weak());
    if symbol.place.is_some() || is_loadable {
        return Ok(());
    }
    let help = match ["ocml", "ockl"].into_iter().find(|library| name.starts_with(&format!("__{library}_"))) {
        Some(library) => format!("link ROCm's device library {library}.bc into the module first, with llvm-link"),
        None => "define it in the module, or write an object with -filetype=obj and link that".into(),
    };
    Err(Error::new(symbol.span, format!("'{name}' is used but not defined")).with_help(help))
}

/// A segment's first and last section, and its permissions.
type Span = (Index, Index, elf::ProgramFlags);

/// Gives the sections addresses, such that no two segments share a page.
fn place_segments(file: &mut File, spans: [Span; 3]) {
    let alignment = (1..=spans[2].1.0).map(|index| file[Index(index)].header.sh_addralign).fold(PAGE, u64::max);
    for (number, span) in (0..).zip(spans) {
        for index in (span.0.0..=span.1.0).map(Index) {
            file[index].header.sh_addr = file[index].header.sh_offset + number * alignment;
        }
        let mut header = segment(file, elf::PT_LOAD, span, alignment);
        if number == 0 {
            // It maps the file's headers too.
            let size = header.p_offset + header.p_filesz;
            header = ProgramHeader { p_offset: 0, p_vaddr: 0, p_paddr: 0, p_filesz: size, p_memsz: size, ..header };
        }
        file.segments.push(header);
    }
}

fn segment(file: &File, p_type: elf::ProgramType, (first, last, p_flags): Span, p_align: u64) -> ProgramHeader {
    let (p_offset, p_vaddr) = (file[first].header.sh_offset, file[first].header.sh_addr);
    let before_last = file[last].header.sh_offset - p_offset;
    let (p_filesz, p_memsz) = (before_last + file[last].bytes.len() as u64, before_last + file[last].header.sh_size);
    ProgramHeader { p_type, p_flags, p_offset, p_vaddr, p_paddr: p_vaddr, p_filesz, p_memsz, p_align }
}

fn hash_table(image: &Image, table: &SymbolTable) -> Vec<u8> {
    let (mut bytes, count) = (Vec::new(), table.listed.len() as u32 + 1);
    let hash =
        |number: u32| Some(elf::hash(image.symbols[table.listed[number.checked_sub(1)? as usize].0].name.as_bytes()));
    encoder().hash_table(&mut bytes, count, count, hash);
    bytes
}

fn dynamic_table(file: &File, tables: [Index; 3], relocations: Option<Index>) -> Vec<u8> {
    let [strings, symbols, hash] = tables.map(|table| &file[table].header);
    let mut entries = vec![
        (elf::DT_STRTAB, strings.sh_addr),
        (elf::DT_STRSZ, strings.sh_size),
        (elf::DT_SYMTAB, symbols.sh_addr),
        (elf::DT_SYMENT, symbols.sh_entsize),
        (elf::DT_HASH, hash.sh_addr),
    ];
    if let Some(relocations) = relocations.map(|table| &file[table].header) {
        entries.push((elf::DT_RELA, relocations.sh_addr));
        entries.push((elf::DT_RELASZ, relocations.sh_size));
        entries.push((elf::DT_RELAENT, relocations.sh_entsize));
    }
    entries.resize(DYNAMIC_ENTRIES, (elf::DT_NULL, 0));
    let mut bytes = Vec::new();
    for (tag, value) in entries {
        encoder().dynamic(&mut bytes, tag, value).expect("every value fits 64 bits");
    }
    bytes
}
