//! Joins an object's sections into the few that a loadable code object has.

use ::object::elf;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::elf::{ElfFile, Placement, SectionIndex};
use super::module::PerSection;
use super::{Assembled, Contents, Section, SectionId, SectionKind};

/// The sections of an object that go into one section of the output, in their order.
#[derive(Default)]
pub struct Parts(Vec<SectionId>);

/// All the sections of an object, by where they go.
#[derive(Default)]
pub struct Merge {
    pub loaded: PerSection<Parts>,
    pub notes: Parts,
    /// For each name, in the order in which the names first appear.
    pub unloaded: Vec<Parts>,
}

impl Merge {
    pub fn of(assembled: &Assembled) -> Merge {
        let mut merge = Merge::default();
        let mut positions = FxHashMap::default();
        for (id, Contents { name, kind, .. }) in &assembled.sections {
            let parts = match kind {
                _ if !kind.is_loaded() => {
                    let position = *positions.entry(name).or_insert(merge.unloaded.len());
                    merge.unloaded.resize_with(positions.len(), Parts::default);
                    &mut merge.unloaded[position]
                }
                _ if kind.ty == elf::SHT_NOTE => &mut merge.notes,
                _ if kind.is_zeroed() => &mut merge.loaded[Section::Zeroed],
                _ if kind.is_code() => &mut merge.loaded[Section::Text],
                _ if kind.flags.contains(elf::SHF_WRITE) => &mut merge.loaded[Section::Data],
                _ => &mut merge.loaded[Section::ReadOnly],
            };
            parts.0.push(id);
        }
        merge
    }
}

impl Parts {
    /// Appends one section with the bytes of all the parts, which it takes out of `assembled`.
    pub fn add_to(
        &self,
        file: &mut ElfFile,
        mut whole: Contents,
        assembled: &mut Assembled,
        placements: &mut SecondaryMap<SectionId, Placement>,
    ) -> SectionIndex {
        for &id in &self.0 {
            let part = &mut assembled.sections[id];
            let offset = whole.align(part.alignment);
            if whole.bytes.is_empty() {
                whole.bytes = std::mem::take(&mut part.bytes);
            } else {
                whole.bytes.append(&mut part.bytes);
            }
            whole.grow_to(offset + part.size);
            placements[id].offset = offset;
        }
        let section = file.add_contents(&mut whole);
        for &id in &self.0 {
            placements[id].section = section;
        }
        section
    }

    /// An empty section like the first part.
    pub fn like_first(&self, assembled: &Assembled) -> Contents<'static> {
        let first = &assembled.sections[self.0[0]];
        let kind = if first.kind.is_zeroed() { SectionKind::UNLOADED } else { first.kind };
        Contents::new(first.name.to_string(), kind)
    }
}
