//! The bytes that wait for the value of an expression. Each gets its number at the end, or becomes a relocation.

use ::object::elf;

use super::symbols::TEMPORARY;
use super::values::{Base, Bound, Knowledge, Value};
use super::{Assembler, Place};
use crate::diag::{Error, Span};
use crate::isa::{Column, Parsed, Written};
use crate::object::{Binding, Reference, RelocationType};

/// The room for a LEB128 number that is not known when it is read. It holds 35 bits.
pub const LEB_BYTES: usize = 5;

pub struct Fixup {
    place: Place,
    kind: FixupKind,
    value: Bound,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FixupKind {
    /// An integer of so many bytes.
    Data {
        size: u8,
    },
    Leb128,
    /// An instruction's last dword.
    Literal,
    /// The low half of a branch, which counts the dwords from its end to its target.
    Branch,
}

/// Whether a value has at most so many bytes, with or without a sign.
pub fn fits(value: i64, size: u8) -> bool {
    size == 8 || (-1 << (8 * size - 1)..1 << (8 * size)).contains(&value)
}

/// The error is a message for the user.
type Applied = Result<(), String>;

impl Assembler<'_> {
    pub(super) fn add_fixup(&mut self, place: Place, kind: FixupKind, value: Written, column: Column) -> Parsed<()> {
        let contents = &self.object.sections[place.section];
        if contents.kind.is_zeroed() {
            return Err(column.error(format!("the section {} can hold only zeros", contents.name)));
        }
        let value = self.bind(value)?;
        self.fixups.push(Fixup { place, kind, value, span: self.span(column) });
        Ok(())
    }

    pub(super) fn apply_fixups(&mut self) {
        for Fixup { place, kind, value, span } in std::mem::take(&mut self.fixups) {
            let applied = self.evaluate(&value, Knowledge::Complete).and_then(|value| self.apply(place, kind, value));
            self.errors.extend(applied.err().map(|message| Error::new(span, message)));
        }
    }

    fn apply(&mut self, place: Place, kind: FixupKind, value: Value) -> Applied {
        let size = match kind {
            FixupKind::Branch => return self.set_distance(place, value),
            FixupKind::Leb128 => return self.set_leb128(place, value),
            FixupKind::Literal => 4,
            FixupKind::Data { size } => size,
        };
        match value.number() {
            Some(number) if fits(number, size) => self.write(place, &number.to_le_bytes()[..size.into()]),
            Some(number) => return Err(format!("{number} does not fit {} bits", 8 * size)),
            None => return self.relocate(place, kind, size, value),
        }
        Ok(())
    }

    pub(super) fn write(&mut self, place: Place, bytes: &[u8]) {
        self.object.sections[place.section].bytes[place.offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    fn set_distance(&mut self, branch: Place, value: Value) -> Applied {
        let dwords = match (value.number(), value.place(), value.base) {
            (Some(dwords), ..) => dwords,
            (_, Some(target), _) if target.section == branch.section && target.offset.is_multiple_of(4) => {
                target.offset.wrapping_sub(branch.offset + 4) as i64 / 4
            }
            (.., Some(Base { symbol, place: None, .. })) => return Err(self.undefined(symbol)),
            _ => return Err("a branch must go to an instruction in its own section".into()),
        };
        let dwords = i16::try_from(dwords).map_err(|_| "this is beyond the 128 KiB that a branch can reach")?;
        self.write(branch, &dwords.to_le_bytes());
        Ok(())
    }

    fn set_leb128(&mut self, place: Place, value: Value) -> Applied {
        let number = value.number().filter(|&number| fits(number, 4)).ok_or("expected a number of at most 32 bits")?;
        let group = |index: usize| (number >> (7 * index)) as u8 & 0x7f | u8::from(index + 1 < LEB_BYTES) << 7;
        self.write(place, &std::array::from_fn::<_, LEB_BYTES, _>(group));
        Ok(())
    }

    fn relocate(&mut self, place: Place, kind: FixupKind, size: u8, value: Value) -> Applied {
        let (Some(base), true) = (value.base, value.minus.is_none_or(|minus| minus.section == place.section)) else {
            return Err("only an address in this section can be subtracted from one in another".into());
        };
        // A relocation counts from its own bytes, so the addend makes up for any other start.
        let addend =
            value.number.wrapping_add(value.minus.map_or(0, |minus| place.offset.wrapping_sub(minus.offset) as i64));
        let ty = match (base.relocation, value.minus) {
            (Some(ty), _) => ty,
            // The loader fills in the descriptor of scratch memory through these.
            _ if self.object.symbols[base.symbol].name.starts_with("SCRATCH_RSRC_DWORD") => RelocationType::Abs32Lo,
            (None, Some(_)) if size == 8 => RelocationType::Rel64,
            (None, Some(_)) => RelocationType::Rel32,
            (None, None) if kind == FixupKind::Literal => RelocationType::Rel32,
            (None, None) if size == 8 => RelocationType::Abs64,
            (None, None) => RelocationType::Abs32,
        };
        if ty.part().len() != usize::from(size) {
            return Err(format!("this address takes {} bytes, and here are {size}", ty.part().len()));
        }
        self.add_reference(place, ty, base, addend);
        Ok(())
    }

    /// As in LLVM, a reference to a local symbol counts from the start of its section, unless the linker needs the symbol:
    /// for an entry in the global offset table, or to know which of several merged strings is meant.
    pub(super) fn add_reference(&mut self, place: Place, ty: RelocationType, base: Base, mut addend: i64) {
        let mut symbol = base.symbol;
        let is_merged = |home: Place| self.object.sections[home.section].kind.flags.contains(elf::SHF_MERGE);
        match base.place.filter(|_| self.object.symbols[symbol].binding == Binding::Local) {
            Some(home) if !(ty.uses_got() || is_merged(home) && addend != 0) => {
                symbol = self.object.section_symbol(home.section);
                addend = addend.wrapping_add(home.offset as i64);
            }
            _ => {
                let listed = &mut self.object.symbols[symbol];
                listed.is_used = true;
                if listed.name.contains('\0') {
                    listed.name = TEMPORARY.into();
                }
            }
        }
        self.object.sections[place.section].references.push(Reference { offset: place.offset, ty, symbol, addend });
    }
}
