//! Makes the pieces of a section of code.
//!
//! Code reaches data, other functions and far labels by adding two literals to its own address:
//!
//! ```text
//! s_getpc_b64 s[4:5]
//! s_add_u32   s4, s4, 0x1f40      =>  table@rel32@lo+4
//! s_addc_u32  s5, s5, lit(0x0)    =>  table@rel32@hi+12
//! ```
//!
//! Where those are already numbers, they are made symbolic again. Otherwise the text would break at the first edit, or
//! under another linker.

use std::collections::BTreeMap;
use std::fmt::Write;

use ::object::elf;
use rustc_hash::FxHashMap;

use super::{Disassembler, Piece, Pieces};
use crate::isa::{Decoded, Encoded, Flags, Opcode, Operand, Reg};
use crate::object::read::{Image, SourceLine};
use crate::object::{
    KERNEL_CODE_BYTES, Place, Reference, RelocationType, STT_AMDGPU_HSA_KERNEL, SectionId, string_literal,
};

/// So many equal dwords in a row are padding.
const PADDING_DWORDS: usize = 16;
/// The two additions follow their `s_getpc_b64` within so many instructions.
const ADDRESS_INSTS: usize = 16;

struct Line<'a> {
    offset: u64,
    decoded: Decoded<'a>,
}

impl Line<'_> {
    fn end(&self) -> u64 {
        self.offset + self.decoded.bytes.len() as u64
    }

    /// Where a literal would lie.
    fn last_dword(&self) -> u64 {
        self.end() - 4
    }

    /// Whether it is this opcode, with this register for its first source and a literal for its second.
    fn adds_literal(&self, opcode: Opcode, source: Reg) -> bool {
        let inst = &self.decoded.insts[0];
        inst.opcode == opcode
            && inst.operands[1] == source.into()
            && matches!(inst.operands[2], Operand::Encoded(Encoded::Literal(_)))
    }
}

impl<'a> Disassembler<'a> {
    /// Takes the references that it has put in instructions out of `references`.
    pub(super) fn code_pieces(&mut self, section: SectionId, references: &mut BTreeMap<u64, Reference>) -> Pieces {
        let processor = self.file.target.processor;
        let lines = self.decode(section);
        let image_start = self.source_lines.start_of(section, self);

        let mut pieces = Pieces::new();
        let mut literals = FxHashMap::default();
        let mut counter_end = None;
        for (position, line) in lines.iter().enumerate() {
            if line.decoded.insts[0].opcode == Opcode::s_getpc_b64 {
                counter_end = Some(line.end());
                literals.extend(self.symbolic_distance(section, &lines[position..], references).into_iter().flatten());
            }

            // A reference may start up to 7 bytes before the instruction.
            let overlaps = |reference: &&Reference| reference.offset + reference.ty.part().len() as u64 > line.offset;
            let mut within =
                references.range(line.offset.saturating_sub(7)..line.end()).map(|(_, it)| it).filter(overlaps);
            let reference = within.next().copied();
            let expression = match reference {
                Some(reference)
                    if reference.offset == line.last_dword()
                        && within.next().is_none()
                        && suits_literal(&reference, line) =>
                {
                    let bias =
                        counter_end.filter(|_| reference.ty.is_pc_relative()).map_or(0, |end| reference.offset - end);
                    Some(self.labels.of_reference(&reference, bias as i64))
                }
                Some(_) => continue,
                None => literals.remove(&line.offset).or_else(|| self.branch_target(section, line)),
            };

            let mut text = line.decoded.text(expression.as_deref(), processor);
            if line.decoded.is_spelled_by(&text, processor) {
                references.remove(&line.last_dword());
            } else if reference.is_none() {
                let dwords = line
                    .decoded
                    .bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&dword| format!("{:#010x}", u32::from_le_bytes(dword)));
                text = format!(".long\t{} ; {text}", dwords.collect::<Vec<_>>().join(", "));
            } else {
                continue;
            }
            let location = image_start
                .map(|start| self.source_lines.directives(start.wrapping_add(line.offset)))
                .unwrap_or_default();
            pieces.insert(line.offset, Piece { size: line.end() - line.offset, text: format!("{location}\t{text}\n") });
        }
        pieces
    }

    /// The instructions of a section. They leave out its variables, its padding and the headers of mesa3d's kernels.
    fn decode(&self, section: SectionId) -> Vec<Line<'a>> {
        let bytes = &self.object.sections[section].bytes;
        let mut starts: Vec<usize> =
            self.labels.marks(section).map(|(offset, _)| offset.min(bytes.len() as u64) as usize).collect();
        starts.push(bytes.len());

        let mut lines = Vec::new();
        let mut offset = 0;
        let mut function_end = 0;
        for end in starts {
            while offset < end {
                let rest = &bytes[offset..end];
                let dwords = rest.as_chunks::<4>().0;
                let equal_dwords = dwords.iter().take_while(|&dword| *dword == dwords[0]).count();
                let is_between_functions = function_end > 0 && offset >= function_end && 4 * equal_dwords == rest.len();
                let decoded = Decoded::new(rest, self.file.target.processor).filter(|_| offset.is_multiple_of(4));
                offset += match decoded {
                    _ if equal_dwords >= PADDING_DWORDS || is_between_functions && equal_dwords > 1 => 4 * equal_dwords,
                    Some(decoded) => {
                        let size = decoded.bytes.len();
                        lines.push(Line { offset: offset as u64, decoded });
                        size
                    }
                    None => rest.len().min(4 - offset % 4),
                };
            }
            for definition in self
                .labels
                .symbols_at(Place { section, offset: end as u64 })
                .iter()
                .flat_map(|&id| self.object.definitions[id])
            {
                let size = definition.size.min(bytes.len() as u64) as usize;
                match definition.ty {
                    elf::STT_OBJECT => offset = offset.max(end + size),
                    STT_AMDGPU_HSA_KERNEL => offset = offset.max(end + KERNEL_CODE_BYTES),
                    _ => {}
                }
                function_end = if size > 0 { function_end.max(end + size) } else { 0 };
            }
        }
        lines
    }

    fn branch_target(&mut self, section: SectionId, line: &Line) -> Option<String> {
        let offset = line.end().checked_add_signed(line.decoded.distance()?)?;
        (offset <= self.object.sections[section].size).then(|| self.labels.label(Place { section, offset }))
    }

    /// If `lines` start with the making of an address from numbers: for each of its two additions, the offset and the
    /// expression for its literal.
    fn symbolic_distance(
        &mut self,
        section: SectionId,
        lines: &[Line],
        references: &BTreeMap<u64, Reference>,
    ) -> Option<[(u64, String); 2]> {
        let counter = Place { section, offset: lines[0].end() };
        let pair = lines[0].decoded.insts[0].operands[0].reg()?;
        let leaves =
            |line: &&Line| line.decoded.insts[0].opcode.info().has(Flags::BRANCH | Flags::TERMINATOR | Flags::CALL);
        let mut after = lines.iter().take(ADDRESS_INSTS).take_while(|line| !leaves(line));
        let low = after.find(|line| line.adds_literal(Opcode::s_add_u32, pair.lo()))?;
        let high = after.find(|line| line.adds_literal(Opcode::s_addc_u32, pair.hi()))?;
        if references.contains_key(&low.last_dword()) || references.contains_key(&high.last_dword()) {
            return None;
        }

        let distance = u64::from(high.decoded.literal()?) << 32 | u64::from(low.decoded.literal()?);
        let bias = |line: &Line| (line.last_dword() - counter.offset) as i64;
        let nearby = Place { section, offset: counter.offset.wrapping_add(distance) };
        let is_call = self.file.addresses.is_some() && !self.labels.symbols_at(nearby).is_empty();
        if nearby.offset <= self.object.sections[section].size && !is_call {
            let difference = format!("({}-{})", self.labels.label(nearby), self.labels.label(counter));
            return Some([
                (low.offset, format!("{difference}&0xffffffff")),
                (high.offset, format!("{difference}>>32")),
            ]);
        }

        let addresses = self.file.addresses.as_ref()?;
        let address = addresses.of(counter).wrapping_add(distance);
        if let Some(entry) = addresses.got.get(&address) {
            let through_got = [(low, RelocationType::GotPcRel32Lo), (high, RelocationType::GotPcRel32Hi)];
            return Some(through_got.map(|(line, ty)| {
                let reference = Reference { ty, addend: entry.addend.wrapping_add(bias(line)), ..*entry };
                (line.offset, self.labels.of_reference(&reference, bias(line)))
            }));
        }
        let place = addresses.place_of(address, self.object)?;
        let direct = [(low, RelocationType::Rel32Lo), (high, RelocationType::Rel32Hi)];
        Some(direct.map(|(line, ty)| (line.offset, self.labels.of_place(place, ty, bias(line)))))
    }
}

/// Whether an operand can ask for this relocation of the instruction's literal.
fn suits_literal(reference: &Reference, line: &Line) -> bool {
    line.decoded.literal().is_some() && reference.ty.part().len() == 4 && !reference.ty.suffix().is_empty()
}

/// Spells an object's line table as `.file` and `.loc`.
pub struct SourceLines<'a> {
    image: Option<&'a Image>,
    numbers: FxHashMap<&'a str, usize>,
    last: Option<SourceLine<'a>>,
}

impl<'a> SourceLines<'a> {
    pub fn new(image: Option<&'a Image>) -> SourceLines<'a> {
        SourceLines { image, numbers: FxHashMap::default(), last: None }
    }

    /// The address of a section in the image, by way of a symbol that both know.
    fn start_of(&self, section: SectionId, disassembler: &Disassembler) -> Option<u64> {
        let image = self.image?;
        disassembler.labels.marks(section).find_map(|(offset, _)| {
            let symbol = *disassembler.labels.symbols_at(Place { section, offset }).first()?;
            Some(image.symbols.get(&*disassembler.object.symbols[symbol].name)?.start.wrapping_sub(offset))
        })
    }

    /// What must precede the instruction at an address.
    fn directives(&mut self, address: u64) -> String {
        let line = self.image.and_then(|image| image.source_line(address));
        let mut text = String::new();
        match (std::mem::replace(&mut self.last, line), line) {
            (last, Some(SourceLine { file, line: number, column })) if last != line => {
                let next = self.numbers.len() + 1;
                let file = *self.numbers.entry(file).or_insert_with(|| {
                    _ = writeln!(text, "\t.file\t{next} {}", string_literal(file));
                    next
                });
                _ = writeln!(text, "\t.loc\t{file} {number} {column}");
            }
            (Some(_), None) => text.push_str("\t.loc\t1 0 0\n"),
            _ => {}
        }
        text
    }
}
