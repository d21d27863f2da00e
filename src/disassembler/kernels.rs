//! Prints kernel descriptors as `.amdhsa_kernel` blocks, and the metadata as YAML.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Disassembler, Piece, Pieces};
use crate::isa::SymbolId;
use crate::object::{Directive, Document, ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES, KernelBlock, Place, Reference};
use crate::object::{RelocationType, SectionId, SymbolVisibility};
use crate::target::Os;

const DESCRIPTOR_BYTES: u64 = HSA_DESCRIPTOR_BYTES as u64;

impl Disassembler<'_> {
    /// Takes the references that its blocks stand for out of `references`. A descriptor that no block gives stays data.
    pub(super) fn descriptor_pieces(
        &mut self,
        section: SectionId,
        references: &mut BTreeMap<u64, Reference>,
    ) -> Pieces {
        let offsets: Vec<u64> = self.labels.marks(section).map(|(offset, _)| offset).collect();
        let mut pieces = Pieces::new();
        let mut end = 0;
        for offset in offsets {
            let place = Place { section, offset };
            let symbols = self.labels.symbols_at(place).iter().filter(|_| offset >= end);
            let Some((descriptor, block)) =
                symbols.filter_map(|&symbol| Some((symbol, self.file.descriptor(symbol)?))).next()
            else {
                continue;
            };
            let Some(code) = self.code_for_block(descriptor, place, &block, references) else { continue };

            if self.object.symbols[descriptor].visibility == SymbolVisibility::Default {
                self.protected_by_block.insert(code);
            }
            self.labels.unmark(descriptor, place);
            references.remove(&(offset + ENTRY_OFFSET));
            // A descriptor stays aligned through an edit of the data before it.
            let is_aligned =
                offset.is_multiple_of(DESCRIPTOR_BYTES) && self.object.sections[section].alignment >= DESCRIPTOR_BYTES;
            let alignment = if is_aligned && offset > 0 { "\t.p2align\t6\n" } else { "" };
            let text = format!("{alignment}{}", block_text(self.labels.name(code), &block));
            pieces.insert(offset, Piece { size: DESCRIPTOR_BYTES, text });
            end = offset + DESCRIPTOR_BYTES;
        }
        pieces
    }

    /// The symbol of the kernel's code, if a block for that would give this very descriptor.
    fn code_for_block(
        &self,
        descriptor: SymbolId,
        place: Place,
        block: &KernelBlock,
        references: &BTreeMap<u64, Reference>,
    ) -> Option<SymbolId> {
        let mut within =
            references.range(place.offset.saturating_sub(7)..place.offset + DESCRIPTOR_BYTES).map(|(_, it)| it);
        let entry = within
            .next()
            .filter(|entry| entry.ty == RelocationType::Rel64 && entry.offset == place.offset + ENTRY_OFFSET)?;
        let start =
            self.object.place_of(entry.symbol).filter(|start| self.object.sections[start.section].kind.is_code())?;
        let start =
            Place { offset: start.offset.wrapping_add_signed(entry.addend).wrapping_sub(ENTRY_OFFSET), ..start };

        let own = &self.object.symbols[descriptor];
        let name = own.name.strip_suffix(".kd")?;
        let code = *self.labels.symbols_at(start).iter().find(|&&code| self.object.symbols[code].name == name)?;
        // The directive does not undo escapes.
        let keep_names = [(descriptor, &*own.name), (code, name)]
            .iter()
            .all(|&(symbol, name)| self.labels.name(symbol).trim_matches('"') == name);
        let visibility =
            if own.visibility == SymbolVisibility::Default { SymbolVisibility::Protected } else { own.visibility };
        let is_alike =
            (self.object.symbols[code].binding, self.object.symbols[code].visibility) == (own.binding, visibility);

        let mut bytes = *self.object.descriptor_bytes(descriptor)?;
        bytes[ENTRY_OFFSET as usize..][..8].fill(0);
        let gives_bytes = within.next().is_none() && block.to_bytes().is_ok_and(|made| made == bytes);
        (self.file.target.os == Os::AmdHsa && keep_names && is_alike && gives_bytes).then_some(code)
    }

    /// The blocks for a section of notes, if they are all metadata.
    pub(super) fn metadata_blocks(&self, section: SectionId) -> Option<String> {
        let mut text = String::new();
        for value in self.file.metadata_in(section).filter(|_| self.file.target.os == Os::AmdHsa)? {
            Document::of_value(&value)?.write_block(&mut text);
        }
        Some(text)
    }
}

fn block_text(name: &str, block: &KernelBlock) -> String {
    let mut text = format!("\t.amdhsa_kernel {name}\n");
    // The target alone decides the one that is left out.
    for Directive { name, .. } in
        Directive::all_of(block.target.processor).filter(|directive| directive.name != "reserve_xnack_mask")
    {
        _ = writeln!(text, "\t\t.amdhsa_{name} {}", block.value(name));
    }
    text + "\t.end_amdhsa_kernel\n"
}
