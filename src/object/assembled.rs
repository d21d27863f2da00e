//! What an ELF object holds: sections of bytes, the places of symbols, and the references that a linker must resolve.
//!
//! The compiler, the assembler and the reader of objects each make an [`Assembled`]. The two ELF writers and the
//! disassembler take one.

use std::borrow::Cow;

use ::object::elf;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::metadata::{NOTE_OWNER, NOTE_TYPE};
use super::{Binding, RelocationType, Section, Symbol, SymbolVisibility};
use crate::diag::Span;
use crate::isa::SymbolId;

/// The type of a symbol that points at an `amd_kernel_code_t`.
pub const STT_AMDGPU_HSA_KERNEL: elf::SymbolType = elf::SymbolType(10);

/// `s_nop 0`, with which an alignment pads code on every processor.
pub const CODE_FILLER: u32 = 0xbf80_0000;

/// The letters of `.section`.
pub const SECTION_FLAGS: [(u8, elf::SectionFlags); 8] = [
    (b'a', elf::SHF_ALLOC),
    (b'e', elf::SHF_EXCLUDE),
    (b'w', elf::SHF_WRITE),
    (b'x', elf::SHF_EXECINSTR),
    (b'M', elf::SHF_MERGE),
    (b'S', elf::SHF_STRINGS),
    (b'G', elf::SHF_GROUP),
    (b'R', elf::SHF_GNU_RETAIN),
];

/// The types that `.section` can name. A section of any other type is one that the ELF writers make themselves.
pub const SECTION_TYPES: [(&str, elf::SectionType); 5] = [
    ("progbits", elf::SHT_PROGBITS),
    ("nobits", elf::SHT_NOBITS),
    ("note", elf::SHT_NOTE),
    ("init_array", elf::SHT_INIT_ARRAY),
    ("fini_array", elf::SHT_FINI_ARRAY),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SectionId(u32);
entity_impl!(SectionId, "section");

impl SectionId {
    /// Every object starts with `.text`.
    pub const TEXT: SectionId = SectionId(0);
}

pub struct Assembled<'a> {
    pub sections: PrimaryMap<SectionId, Contents<'a>>,
    pub symbols: PrimaryMap<SymbolId, Symbol<'a>>,
    /// `None` for a symbol that another object must define.
    pub definitions: SecondaryMap<SymbolId, Option<Definition>>,
}

/// An offset in a section.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub section: SectionId,
    pub offset: u64,
}

/// What a section's header says of its use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SectionKind {
    pub ty: elf::SectionType,
    pub flags: elf::SectionFlags,
    /// The size of each item that a linker may merge with equal ones, or 0.
    pub entry_size: u64,
}

pub struct Contents<'a> {
    pub name: Cow<'a, str>,
    pub kind: SectionKind,
    /// Of all sections in a COMDAT group with this symbol's name, a linker keeps those of one object.
    pub group: Option<SymbolId>,
    /// Empty for a section of the type `SHT_NOBITS`.
    pub bytes: Vec<u8>,
    pub size: u64,
    /// In bytes.
    pub alignment: u64,
    pub references: Vec<Reference>,
    /// The nameless symbol at its start, once something needs one.
    symbol: Option<SymbolId>,
}

/// Bytes of a section that depend on a symbol's address.
#[derive(Clone, Copy)]
pub struct Reference {
    pub offset: u64,
    pub ty: RelocationType,
    pub symbol: SymbolId,
    pub addend: i64,
}

/// The bytes that a symbol stands for.
#[derive(Clone, Copy)]
pub struct Definition {
    pub ty: elf::SymbolType,
    pub home: Home,
    /// In its section. For an absolute symbol this is the value, and for one in LDS the alignment.
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Section(SectionId),
    /// It stands for a number.
    Absolute,
    /// The loader gives it an address in LDS, which only those outside amdhsa can.
    Lds,
}

impl SectionKind {
    /// Data that no loader reads.
    pub const UNLOADED: SectionKind = SectionKind::new(elf::SHT_PROGBITS, elf::SectionFlags(0));
    pub const NOTE: SectionKind = SectionKind::new(elf::SHT_NOTE, elf::SHF_ALLOC);
    /// Strings of which a linker keeps each once.
    pub const COMMENT: SectionKind = SectionKind {
        ty: elf::SHT_PROGBITS,
        flags: elf::SectionFlags(elf::SHF_MERGE.0 | elf::SHF_STRINGS.0),
        entry_size: 1,
    };

    pub const fn new(ty: elf::SectionType, flags: elf::SectionFlags) -> SectionKind {
        SectionKind { ty, flags, entry_size: 0 }
    }

    pub fn is_loaded(self) -> bool {
        self.flags.contains(elf::SHF_ALLOC)
    }

    pub fn is_code(self) -> bool {
        self.flags.contains(elf::SHF_EXECINSTR)
    }

    pub fn is_zeroed(self) -> bool {
        self.ty == elf::SHT_NOBITS
    }
}

impl From<Section> for SectionKind {
    fn from(section: Section) -> SectionKind {
        match section {
            Section::Text => SectionKind::new(elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
            Section::ReadOnly => SectionKind::new(elf::SHT_PROGBITS, elf::SHF_ALLOC),
            Section::Data => SectionKind::new(elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
            Section::Zeroed => SectionKind::new(elf::SHT_NOBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
        }
    }
}

impl<'a> Contents<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, kind: SectionKind) -> Contents<'a> {
        let (bytes, references) = (Vec::new(), Vec::new());
        Contents { name: name.into(), kind, group: None, bytes, size: 0, alignment: 1, references, symbol: None }
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.size = self.bytes.len() as u64;
    }

    /// Appends zeros up to this size.
    pub fn grow_to(&mut self, size: u64) {
        self.size = size;
        if !self.kind.is_zeroed() {
            self.bytes.resize(size as usize, 0);
        }
    }

    /// Appends zeros up to a multiple of `alignment`, and returns the new size.
    pub fn align(&mut self, alignment: u64) -> u64 {
        self.alignment = self.alignment.max(alignment);
        self.grow_to(self.size.next_multiple_of(alignment));
        self.size
    }
}

impl<'a> Assembled<'a> {
    /// An object with these symbols, none of them defined, and an empty `.text`.
    pub fn with_symbols(symbols: PrimaryMap<SymbolId, Symbol<'a>>) -> Assembled<'a> {
        let definitions = SecondaryMap::with_capacity(symbols.len());
        let sections = PrimaryMap::from_iter([Contents::new(Section::Text.name(), Section::Text.into())]);
        Assembled { sections, symbols, definitions }
    }

    /// The first section with this name. If there is none, it is added.
    pub fn section_named(&mut self, name: &'static str, kind: SectionKind) -> SectionId {
        let known = self.sections.iter().find(|(_, contents)| contents.name == name).map(|(id, _)| id);
        known.unwrap_or_else(|| self.sections.push(Contents::new(name, kind)))
    }

    /// The symbol through which a reference counts from the start of a section.
    pub fn section_symbol(&mut self, section: SectionId) -> SymbolId {
        *self.sections[section].symbol.get_or_insert_with(|| {
            let symbol = self.symbols.push(Symbol { is_defined: true, ..Symbol::local("", Span::NONE) });
            let home = Home::Section(section);
            self.definitions[symbol] = Some(Definition { ty: elf::STT_SECTION, home, offset: 0, size: 0 });
            symbol
        })
    }

    /// The references from the sections that are loaded.
    pub(super) fn loaded_references(&self) -> impl Iterator<Item = &Reference> {
        self.sections.values().filter(|contents| contents.kind.is_loaded()).flat_map(|contents| &contents.references)
    }

    /// Adds a note to `.note`.
    pub fn add_note(&mut self, owner: &[u8], ty: u32, description: &[u8]) {
        let section = self.section_named(".note", SectionKind::NOTE);
        let contents = &mut self.sections[section];
        let owner = [owner, b"\0"].concat();
        let header = [owner.len() as u32, description.len() as u32, ty].map(u32::to_le_bytes).concat();
        for part in [&header, &owner, description] {
            contents.append(part);
            contents.align(4);
        }
    }

    /// Adds the note that describes the kernels to the runtime.
    pub fn add_metadata(&mut self, message_pack: &[u8]) {
        self.add_note(NOTE_OWNER, NOTE_TYPE, message_pack);
    }

    /// Adds a producer's name to `.comment`. A linker merges the strings of all its inputs' comments.
    pub fn add_producer(&mut self, name: &[u8]) {
        let section = self.section_named(".comment", SectionKind::COMMENT);
        let contents = &mut self.sections[section];
        contents.grow_to(contents.size.max(1));
        contents.append(name);
        contents.append(b"\0");
    }
}

impl<'a> Symbol<'a> {
    /// A symbol that is neither defined nor used yet.
    pub fn local(name: impl Into<Cow<'a, str>>, span: Span) -> Symbol<'a> {
        Symbol {
            name: name.into(),
            span,
            binding: Binding::Local,
            visibility: SymbolVisibility::Default,
            is_function: false,
            is_defined: false,
            is_used: false,
        }
    }
}
