//! Links one object into a loadable code object, which is an ELF shared library of three segments:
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

use super::elf::{Addends, ElfFile, Placement, Placements, SectionIndex, SymbolTable, TableScope, encoder};
use super::merge::Merge;
use super::module::PerSection;
use super::{Assembled, Binding, Contents, Home, Reference, RelocationType, Section, SectionKind, SymbolVisibility};
use crate::diag::{Error, Result, bail, undefined_symbol};
use crate::isa::SymbolId;
use crate::target::{Os, Target};

const PAGE_BYTES: u64 = 4096;
const GOT_ENTRY_BYTES: usize = 8;
/// The three that are loaded, one that points at `.dynamic`, and one that points at `.note`.
const SEGMENTS: usize = 5;
/// The most entries that `.dynamic` has, with the null one that ends it.
const DYNAMIC_ENTRIES: usize = 9;

impl Assembled<'_> {
    pub fn code_object(self, target: &Target) -> Result<Vec<u8>> {
        if target.os != Os::AmdHsa {
            let error = Error::plain("a loadable code object needs an amdhsa triple");
            return Err(error.with_help("pass -mtriple=amdgcn-amd-amdhsa"));
        }
        for reference in self.loaded_references() {
            check_resolvable(reference, &self)?;
        }

        let mut linker = Linker::new(self);
        linker.place_segments();
        linker.add_unloaded_sections();
        linker.relocate();
        Ok(linker.finish(target))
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

    let is_distance = reference.ty.is_pc_relative() && !reference.ty.uses_got();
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

    merge: Merge,
    placements: Placements,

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
        let through_got = assembled.loaded_references().filter(|reference| reference.ty.uses_got());
        let mut got_symbols: Vec<SymbolId> = through_got.map(|reference| reference.symbol).collect();
        got_symbols.sort_unstable();
        got_symbols.dedup();
        let pointers = assembled.loaded_references().filter(|reference| reference.ty == RelocationType::Abs64).count();
        let loader_relocations = got_symbols.len() + pointers;
        let exported = SymbolTable::new(&assembled, TableScope::Dynamic);

        let mut file = ElfFile::new();
        let mut contents = PerSection::default();
        let merge = Merge::of(&assembled);
        let mut placements = Placements::new();
        let mut note = Contents::new(".note", SectionKind::NOTE);
        note.align(4);
        let note = merge.notes.add_to(&mut file, note, &mut assembled, &mut placements);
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
        let mut add_merged = |file: &mut ElfFile, section: Section| {
            let whole = Contents::new(section.name(), section.into());
            contents[section] = merge.loaded[section].add_to(file, whole, &mut assembled, &mut placements);
        };
        add_merged(&mut file, Section::ReadOnly);

        add_merged(&mut file, Section::Text);

        let zeros = vec![0; DYNAMIC_ENTRIES * encoder().dyn_size() as usize];
        let dynamic = file.add(".dynamic", encoder().dynamic_section_header(dynstr.0), zeros);
        let header = SectionHeader {
            sh_type: elf::SHT_PROGBITS,
            sh_flags: elf::SHF_ALLOC | elf::SHF_WRITE,
            sh_addralign: GOT_ENTRY_BYTES as u64,
            ..Default::default()
        };
        let got = file.add(".got", header, vec![0; GOT_ENTRY_BYTES * got_symbols.len()]);
        add_merged(&mut file, Section::Data);
        add_merged(&mut file, Section::Zeroed);

        Linker {
            assembled,
            file,
            exported,
            got_symbols,
            merge,
            placements,
            contents,
            note,
            dynstr,
            dynsym,
            hash,
            rela_dyn,
            dynamic,
            got,
        }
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

    fn add_unloaded_sections(&mut self) {
        for parts in &self.merge.unloaded {
            parts.add_to(&mut self.file, parts.like_first(&self.assembled), &mut self.assembled, &mut self.placements);
        }
    }

    /// `None` for a symbol that the loader must supply.
    fn address_of(&self, symbol: SymbolId) -> Option<u64> {
        let definition = self.assembled.definitions[symbol]?;
        let Home::Section(section) = definition.home else { return Some(definition.offset) };
        Some(self.file.address_of(self.placements[section]).wrapping_add(definition.offset))
    }

    fn got_entry_of(&self, symbol: SymbolId) -> u64 {
        let entry = self.got_symbols.partition_point(|&other| other < symbol);
        self.file.address_of(Placement { section: self.got, offset: (GOT_ENTRY_BYTES * entry) as u64 })
    }

    /// Writes each distance into its section, and lists each absolute address in `.rela.dyn`.
    fn relocate(&mut self) {
        let mut for_loader = Vec::new();
        for &symbol in &self.got_symbols {
            self.leave_to_loader(self.got_entry_of(symbol), symbol, 0, &mut for_loader);
        }

        for (section, contents) in &self.assembled.sections {
            let placement = self.placements[section];
            for &Reference { offset, ty, symbol, addend } in &contents.references {
                let address = self.file.address_of(placement) + offset;
                if !ty.is_pc_relative() && contents.kind.is_loaded() {
                    self.leave_to_loader(address, symbol, addend, &mut for_loader);
                    continue;
                }
                // Only a section that is not loaded, such as one of debug information, can name an undefined symbol.
                let target =
                    if ty.uses_got() { self.got_entry_of(symbol) } else { self.address_of(symbol).unwrap_or(0) };
                let value =
                    target.wrapping_add_signed(addend).wrapping_sub(if ty.is_pc_relative() { address } else { 0 });
                ty.write(value, &mut self.file[placement.section].bytes[(placement.offset + offset) as usize..]);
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
        self.file[self.dynsym].bytes = self.exported.encode(&self.assembled, &self.file, &self.placements);
        self.file[self.dynamic].bytes = self.dynamic_table();
        let all_symbols = SymbolTable::new(&self.assembled, TableScope::Linked);
        self.file.add_symbol_table(&all_symbols, &self.assembled, &self.placements);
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
