//! Links one module into a loadable code object, which is an ELF shared library of three segments:
//!
//! | Segment | Sections |
//! |---|---|
//! | Read-only | The file's headers, `.note`, `.dynstr`, `.dynsym`, `.hash`, `.rela.dyn`, `.rodata` |
//! | Executable | `.text` |
//! | Writable | `.dynamic`, `.got`, `.data`, `.bss` |
//!
//! The linker fills in every distance between two places in the file. An absolute address is known only once the file
//! has been loaded, so each gets an entry in `.rela.dyn` for the loader.

use ::object::elf;
use ::object::write::elf::{ProgramHeader, SectionHeader};

use super::assemble::{Assembled, Reference};
use super::dwarf::SectionReference;
use super::elf::{Addends, ElfFile, SectionIndex, SymbolTable, TableScope, encoder};
use super::module::PerSection;
use super::relocation::RelocationType;
use super::{Binding, MachineModule, Section, SymbolVisibility};
use crate::diag::{Error, Result, bail, undefined_symbol};
use crate::isa::SymbolId;
use crate::target::{Os, Target};

const PAGE_BYTES: u64 = 4096;
const GOT_ENTRY_BYTES: usize = 8;
/// The three that are loaded, one that points at `.dynamic`, and one that points at `.note`.
const SEGMENTS: usize = 5;
/// The most entries that `.dynamic` has, with the null one that ends it.
const DYNAMIC_ENTRIES: usize = 9;

impl MachineModule<'_> {
    pub fn code_object(&self) -> Result<Vec<u8>> {
        if self.target.os != Os::AmdHsa {
            let error = Error::plain("a loadable code object needs an amdhsa triple");
            return Err(error.with_help("pass -mtriple=amdgcn-amd-amdhsa"));
        }
        let assembled = Assembled::new(self);
        for reference in assembled.references() {
            check_resolvable(reference, &assembled)?;
        }

        let mut linker = Linker::new(assembled);
        linker.place_segments();
        linker.relocate();
        Ok(linker.finish(self.target))
    }
}

/// Fails unless the linker or the loader can resolve the reference. A loader only writes 64-bit addresses: those
/// within the file, of variables that the host program supplies, and of weak symbols.
fn check_resolvable(reference: &Reference, assembled: &Assembled) -> Result<()> {
    let symbol = &assembled.symbols[reference.symbol];
    let name = &symbol.name;
    if matches!(reference.ty, RelocationType::Abs32 | RelocationType::Abs32Lo | RelocationType::Abs32Hi) {
        bail!(symbol.span, "a loadable code object cannot hold the 32-bit address of '{name}'");
    }
    if assembled.definitions[reference.symbol].is_some() {
        return Ok(());
    }

    let is_distance = matches!(reference.ty, RelocationType::Rel32Lo | RelocationType::Rel32Hi);
    let may_be_supplied = !symbol.is_function || symbol.binding == Binding::Weak;
    if may_be_supplied && !is_distance && symbol.visibility != SymbolVisibility::Hidden {
        return Ok(());
    }

    Err(undefined_symbol(name, symbol.span))
}

struct Linker<'a> {
    assembled: Assembled<'a>,
    file: ElfFile,
    exported: SymbolTable,
    /// The symbol of each entry in the global offset table, in rising order.
    got_symbols: Vec<SymbolId>,

    contents: PerSection<SectionIndex>,
    note: SectionIndex,
    dynstr: SectionIndex,
    dynsym: SectionIndex,
    hash: SectionIndex,
    /// `None` if the loader has nothing to relocate. Some loaders fail on a table with no entries.
    rela_dyn: Option<SectionIndex>,
    dynamic: SectionIndex,
    got: SectionIndex,
}

/// Sections that follow one another in the file, and have the same permissions.
#[derive(Clone, Copy)]
struct Segment {
    first: SectionIndex,
    last: SectionIndex,
    permissions: elf::ProgramFlags,
}

impl<'a> Linker<'a> {
    /// Adds every loaded section at its final size. Those whose contents depend on addresses start as zeros.
    fn new(mut assembled: Assembled<'a>) -> Linker<'a> {
        let through_got = assembled.references().filter(|reference| reference.ty.uses_got());
        let mut got_symbols: Vec<SymbolId> = through_got.map(|reference| reference.symbol).collect();
        got_symbols.sort_unstable();
        got_symbols.dedup();
        let pointers = assembled.references().filter(|reference| reference.ty == RelocationType::Abs64).count();
        let loader_relocations = got_symbols.len() + pointers;
        let exported = SymbolTable::new(&assembled, TableScope::Dynamic);

        let mut file = ElfFile::new();
        let mut contents = PerSection::default();
        let note = file.add_launch_data(&mut assembled, Os::AmdHsa);
        let dynstr = file.add(".dynstr", encoder().dynstr_section_header(), exported.names.0.clone());
        let dynsym = file.add(".dynsym", encoder().dynsym_section_header(dynstr.0, 1), vec![0; exported.size()]);
        let hash = file.add(".hash", encoder().hash_section_header(dynsym.0), exported.encode_hash_table(&assembled));
        let mut rela_dyn = None;
        if loader_relocations > 0 {
            let header =
                SectionHeader { sh_flags: elf::SHF_ALLOC, sh_link: dynsym.0, ..Addends::Explicit.section_header() };
            let zeros = vec![0; loader_relocations * Addends::Explicit.entry_size()];
            rela_dyn = Some(file.add(".rela.dyn", header, zeros));
        }
        contents[Section::ReadOnly] = file.add_contents(&mut assembled, Section::ReadOnly);

        contents[Section::Text] = file.add_contents(&mut assembled, Section::Text);

        let zeros = vec![0; DYNAMIC_ENTRIES * encoder().dyn_size() as usize];
        let dynamic = file.add(".dynamic", encoder().dynamic_section_header(dynstr.0), zeros);
        let header = SectionHeader {
            sh_type: elf::SHT_PROGBITS,
            sh_flags: elf::SHF_ALLOC | elf::SHF_WRITE,
            sh_addralign: GOT_ENTRY_BYTES as u64,
            ..Default::default()
        };
        let got = file.add(".got", header, vec![0; GOT_ENTRY_BYTES * got_symbols.len()]);
        contents[Section::Data] = file.add_contents(&mut assembled, Section::Data);
        contents[Section::Zeroed] = file.add_contents(&mut assembled, Section::Zeroed);

        Linker { assembled, file, exported, got_symbols, contents, note, dynstr, dynsym, hash, rela_dyn, dynamic, got }
    }

    /// Gives the sections their offsets and addresses, and makes the segments' headers.
    ///
    /// The segments touch in the file, but must not share a page in memory. So each lies one more page, or one more
    /// step of the largest alignment, beyond its offset than the one before.
    fn place_segments(&mut self) {
        let Linker { contents, note, dynamic, ref mut file, .. } = *self;
        file.assign_offsets(SEGMENTS);

        let text = contents[Section::Text];
        let read_only = Segment { first: note, last: contents[Section::ReadOnly], permissions: elf::PF_R };
        let executable = Segment { first: text, last: text, permissions: elf::PF_R | elf::PF_X };
        let writable = Segment { first: dynamic, last: contents[Section::Zeroed], permissions: elf::PF_R | elf::PF_W };
        let loaded = [read_only, executable, writable];

        let sections = loaded.into_iter().flat_map(Segment::sections);
        let alignment = sections.map(|section| file[section].header.sh_addralign).fold(PAGE_BYTES, u64::max);
        for (number, segment) in (0..).zip(loaded) {
            for section in segment.sections() {
                let header = &mut file[section].header;
                header.sh_addr = header.sh_offset + number * alignment;
            }
        }

        // The first segment maps the file's headers too.
        let first = read_only.header(elf::PT_LOAD, alignment, file);
        let size = first.p_offset + first.p_filesz;
        let headers: [ProgramHeader; SEGMENTS] = [
            ProgramHeader { p_offset: 0, p_vaddr: 0, p_paddr: 0, p_filesz: size, p_memsz: size, ..first },
            executable.header(elf::PT_LOAD, alignment, file),
            writable.header(elf::PT_LOAD, alignment, file),
            Segment { last: dynamic, ..writable }.header(elf::PT_DYNAMIC, 8, file),
            Segment { last: note, ..read_only }.header(elf::PT_NOTE, 4, file),
        ];
        file.segments.extend(headers);
    }

    /// `None` for a symbol that the loader must supply.
    fn address_of(&self, symbol: SymbolId) -> Option<u64> {
        let definition = self.assembled.definitions[symbol]?;
        Some(self.file.address_of(self.contents[definition.section]) + definition.offset)
    }

    fn got_entry_of(&self, symbol: SymbolId) -> u64 {
        let entry = self.got_symbols.partition_point(|&other| other < symbol);
        self.file.address_of(self.got) + (GOT_ENTRY_BYTES * entry) as u64
    }

    /// Writes each distance into its section, and lists each absolute address in `.rela.dyn`.
    fn relocate(&mut self) {
        let mut for_loader = Vec::new();
        for &symbol in &self.got_symbols {
            self.leave_to_loader(self.got_entry_of(symbol), symbol, 0, &mut for_loader);
        }

        for section in Section::ALL {
            let index = self.contents[section];
            for &Reference { offset, ty, symbol, addend } in &self.assembled.sections[section].references {
                let address = self.file.address_of(index) + offset;
                if !ty.is_pc_relative() {
                    self.leave_to_loader(address, symbol, addend, &mut for_loader);
                    continue;
                }
                let target = if ty.uses_got() {
                    self.got_entry_of(symbol)
                } else {
                    self.address_of(symbol).expect("a distance is to a defined symbol")
                };
                let distance = target.wrapping_add_signed(addend).wrapping_sub(address);
                ty.write(distance, &mut self.file[index].bytes[offset as usize..]);
            }
        }

        if let Some(rela_dyn) = self.rela_dyn {
            self.file[rela_dyn].bytes = for_loader;
        }
    }

    /// Asks the loader to write `symbol + addend` at `address`.
    fn leave_to_loader(&self, address: u64, symbol: SymbolId, addend: i64, table: &mut Vec<u8>) {
        if let Some(target) = self.address_of(symbol) {
            let from_base = (target as i64).wrapping_add(addend);
            Addends::Explicit.write_entry(address, RelocationType::Relative64, 0, from_base, table);
        } else {
            Addends::Explicit.write_entry(address, RelocationType::Abs64, self.exported.indices[symbol], addend, table);
        }
    }

    /// Fills the tables that hold addresses, and returns the file's bytes.
    fn finish(mut self, target: &Target) -> Vec<u8> {
        self.file[self.dynsym].bytes = self.exported.encode(&self.assembled, &self.file, self.contents);
        self.file[self.dynamic].bytes = self.dynamic_table();
        self.file.add_producer();
        for section in self.file.add_debug_sections(&self.assembled.lines, self.contents[Section::Text]) {
            for SectionReference { offset, ty, target, addend } in section.references {
                let value = self.file.address_of(target).wrapping_add_signed(addend);
                ty.write(value, &mut self.file[section.index].bytes[offset as usize..]);
            }
        }
        let all_symbols = SymbolTable::new(&self.assembled, TableScope::Linked);
        self.file.add_symbol_table(&all_symbols, &self.assembled, self.contents);
        self.file.finish(elf::ET_DYN, target)
    }

    /// The bytes of `.dynamic`, which tell the loader where its other tables are.
    fn dynamic_table(&self) -> Vec<u8> {
        let header = |section: SectionIndex| &self.file[section].header;
        let mut entries = vec![
            (elf::DT_STRTAB, header(self.dynstr).sh_addr),
            (elf::DT_STRSZ, header(self.dynstr).sh_size),
            (elf::DT_SYMTAB, header(self.dynsym).sh_addr),
            (elf::DT_SYMENT, header(self.dynsym).sh_entsize),
            (elf::DT_HASH, header(self.hash).sh_addr),
        ];
        if let Some(rela_dyn) = self.rela_dyn {
            entries.push((elf::DT_RELA, header(rela_dyn).sh_addr));
            entries.push((elf::DT_RELASZ, header(rela_dyn).sh_size));
            entries.push((elf::DT_RELAENT, header(rela_dyn).sh_entsize));
        }
        entries.resize(DYNAMIC_ENTRIES, (elf::DT_NULL, 0));

        let mut bytes = Vec::new();
        for (tag, value) in entries {
            encoder().dynamic(&mut bytes, tag, value).expect("every value fits 64 bits");
        }
        bytes
    }
}

impl Segment {
    fn sections(self) -> impl Iterator<Item = SectionIndex> {
        (self.first.0..=self.last.0).map(SectionIndex)
    }

    fn header(self, ty: elf::ProgramType, alignment: u64, file: &ElfFile) -> ProgramHeader {
        let first = &file[self.first].header;
        let last = &file[self.last];
        let before_last = last.header.sh_offset - first.sh_offset;
        ProgramHeader {
            p_type: ty,
            p_flags: self.permissions,
            p_offset: first.sh_offset,
            p_vaddr: first.sh_addr,
            p_paddr: first.sh_addr,
            p_filesz: before_last + last.bytes.len() as u64,
            p_memsz: before_last + last.header.sh_size,
            p_align: alignment,
        }
    }
}
