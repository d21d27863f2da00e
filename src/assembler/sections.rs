//! The directives that choose the section to which code and data go.

use ::object::elf::{self, SectionFlags, SectionType};
use rustc_hash::FxHashMap;

use super::Assembler;
use crate::isa::{Parsed, Scanner, SymbolId};
use crate::limits;
use crate::object::{Contents, SECTION_FLAGS, SECTION_TYPES, Section, SectionId, SectionKind};
use crate::target::Os;

pub struct Sections {
    pub current: SectionId,
    previous: SectionId,
    /// What `.pushsection` has saved.
    stack: Vec<SectionId>,
    by_key: FxHashMap<Key, SectionId>,
    /// The bytes in all sections that take room in the file.
    pub stored_bytes: u64,
}

/// What tells one section from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: String,
    group: Option<SymbolId>,
    unique: Option<i64>,
}

impl Key {
    fn named(name: &str) -> Key {
        Key { name: name.into(), group: None, unique: None }
    }
}

impl Sections {
    pub fn new() -> Sections {
        let text = SectionId::TEXT;
        let by_key = FxHashMap::from_iter([(Key::named(Section::Text.name()), text)]);
        Sections { current: text, previous: text, stack: Vec::new(), by_key, stored_bytes: 0 }
    }

    fn switch_to(&mut self, section: SectionId) {
        self.previous = std::mem::replace(&mut self.current, section);
    }
}

/// The kind that a section has by its name alone, as `.rodata.str1.1` has that of `.rodata`.
fn usual_kind(name: &str) -> SectionKind {
    let is_under = |base: &str| name.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    match Section::ALL.into_iter().find(|section| is_under(section.name())) {
        Some(section) => section.into(),
        None if is_under(".note") => SectionKind::new(elf::SHT_NOTE, SectionFlags(0)),
        None => SectionKind::UNLOADED,
    }
}

impl Assembler<'_> {
    pub(super) fn section_directive(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<bool> {
        let section = match name {
            ".text" | ".rodata" | ".data" | ".bss" => self.usual_section(name),
            ".section" => self.described_section(scanner)?,
            ".previous" => self.sections.previous,
            ".pushsection" => {
                self.sections.stack.push(self.sections.current);
                self.described_section(scanner)?
            }
            ".popsection" => self.sections.stack.pop().ok_or_else(|| scanner.error("this has no .pushsection"))?,
            _ => return Ok(false),
        };
        self.sections.switch_to(section);
        Ok(true)
    }

    pub(super) fn usual_section(&mut self, name: &str) -> SectionId {
        self.section_with(Key::named(name), usual_kind(name))
    }

    /// A section keeps the kind that it first had.
    fn section_with(&mut self, key: Key, kind: SectionKind) -> SectionId {
        *self.sections.by_key.entry(key).or_insert_with_key(|key| {
            // Other directives add to these two.
            match &*key.name {
                ".note" if self.target.os == Os::AmdHsa => {
                    return self.object.section_named(".note", SectionKind::NOTE);
                }
                ".note" => return self.object.section_named(".note", usual_kind(".note")),
                ".comment" => return self.object.section_named(".comment", SectionKind::COMMENT),
                _ => {}
            }
            let mut contents = Contents::new(key.name.clone(), kind);
            contents.group = key.group;
            self.object.sections.push(contents)
        })
    }

    /// Reads `NAME, "FLAGS", @TYPE, ENTRY_SIZE, GROUP, comdat, unique, NUMBER`, of which the flags say what is there.
    fn described_section(&mut self, scanner: &mut Scanner) -> Parsed<SectionId> {
        self.check_limit(limits::SECTIONS, self.object.sections.len() as u64, *scanner)?;
        let mut key = match scanner.rest().find([',', ' ', '\t', '\0']).unwrap_or(scanner.rest().len()) {
            length @ 1.. if !scanner.is_at("\"") => Key::named(scanner.take(length)),
            _ => Key::named(&scanner.symbol_name()?),
        };
        let mut kind = usual_kind(&key.name);
        if !scanner.eat(",") {
            return Ok(self.section_with(key, kind));
        }

        let flags = section_flags(scanner)?;
        kind.flags |= SectionFlags(flags.0 & !elf::SHF_GROUP.0);
        if scanner.eat(",") {
            kind.ty = section_type(scanner)?;
        }
        if flags.contains(elf::SHF_MERGE) {
            scanner.expect(",")?;
            kind.entry_size = scanner.integer_in(1, u32::MAX.into())? as u64;
        }
        if flags.contains(elf::SHF_GROUP) {
            scanner.expect(",")?;
            let column = scanner.column();
            let signature = self.symbol_named(&scanner.symbol_name()?, column);
            self.object.symbols[signature].is_used = true;
            key.group = Some(signature);
            scanner.expect(",")?;
            scanner.expect("comdat")?;
        }
        if scanner.eat(",") {
            scanner.expect("unique")?;
            scanner.expect(",")?;
            key.unique = Some(scanner.integer()?);
        }
        Ok(self.section_with(key, kind))
    }
}

/// Letters in quotes, or the words of older assembly, such as `#alloc,#write`.
fn section_flags(scanner: &mut Scanner) -> Parsed<SectionFlags> {
    let mut flags = SectionFlags(0);
    if scanner.is_at("#") {
        while scanner.eat("#") {
            flags |= [elf::SHF_ALLOC, elf::SHF_WRITE, elf::SHF_EXECINSTR]
                [scanner.expect_one_of(&["alloc", "write", "execinstr"])?];
            scanner.eat(",");
        }
        return Ok(flags);
    }
    let column = scanner.column();
    for letter in scanner.string()? {
        let flag = SECTION_FLAGS.into_iter().find(|&(other, _)| other == letter);
        flags |= flag.ok_or_else(|| column.error(format!("the flag '{}' is not supported", letter.escape_ascii())))?.1;
    }
    Ok(flags)
}

fn section_type(scanner: &mut Scanner) -> Parsed<SectionType> {
    if !scanner.eat("%") {
        scanner.expect("@")?;
    }
    Ok(SECTION_TYPES[scanner.expect_one_of(&SECTION_TYPES.map(|(name, _)| name))?].1)
}
