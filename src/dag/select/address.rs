//! Addressing modes: how a base and a constant offset become an instruction's address operands.

use super::Selector;
use crate::dag::machine::Operand;
use crate::dag::node::{Node, Op, Unit};
use crate::ir::{AddrSpace, Flags};
use crate::isa::{Format, Modifiers};
use crate::target::Os;

/// The last dword of a buffer descriptor for global memory, and the bit that amdhsa adds for address translation.
const BUFFER_FLAGS: u32 = 0xf000;
const TRANSLATED: u32 = 1 << 24;

pub struct Address {
    pub format: Format,
    /// The operands in the roles `Addr`, `Base` and `Offset`.
    pub vector: Operand,
    pub base: Operand,
    pub scalar_offset: Operand,
    pub modifiers: Modifiers,
}

impl Address {
    fn new(format: Format, vector: Operand, base: Operand, offset: i32) -> Address {
        let scalar_offset = if format == Format::Mubuf { Operand::Imm(0) } else { Operand::Off };
        Address { format, vector, base, scalar_offset, modifiers: Modifiers { offset, ..Modifiers::NONE } }
    }
}

pub fn sum(base: Node, offset: i32) -> Operand {
    if offset == 0 { base.into() } else { Operand::Sum(base, offset) }
}

impl Selector<'_> {
    /// An offset as a part for the base and a part that the format takes. Near offsets share the first.
    fn split(&self, format: Format, offset: i32) -> (i32, i32) {
        let range = self.processor.offset_range(format);
        let near = if range.contains(&offset) { offset } else { offset & *range.end() };
        (offset - near, near)
    }

    /// Whether a DS instruction may take part of this offset: what is left for the base must not make that negative.
    pub(super) fn takes_ds_offset(&self, base: Node, offset: i32) -> bool {
        !self.processor.ds_offset_bug || offset >= 0 && self.dag.known(base).is_non_negative()
    }

    pub(super) fn address(&mut self, space: AddrSpace, unit: Unit, base: Node, offset: i32) -> Address {
        match space {
            _ if unit == Unit::Scalar => self.scalar_address(base, offset),
            AddrSpace::Local => {
                let (far, near) =
                    if self.takes_ds_offset(base, offset) { self.split(Format::Ds, offset) } else { (offset, 0) };
                Address::new(Format::Ds, sum(base, far), Operand::Off, near)
            }
            AddrSpace::Private => self.scratch_address(base, offset),
            // The hardware picks the aperture before it adds an offset, and the base alone may lie outside it.
            AddrSpace::Flat => Address::new(Format::Flat, sum(base, offset), Operand::Off, 0),
            _ if self.processor.has_global_insts => self.global_address(base, offset),
            _ if self.dag.target.flat_for_global => {
                let mut address = Address::new(Format::Flat, sum(base, offset), Operand::Off, 0);
                address.modifiers.no_lds = true;
                address
            }
            _ => self.buffer_address(base, offset),
        }
    }

    /// A 64-bit address as a scalar base and an unsigned dword.
    fn base_and_dword(&mut self, address: Node) -> Option<(Node, Node)> {
        let [a, b] = self.dag.matching(address, Op::Add64)?;
        [(a, b), (b, a)].into_iter().find_map(|(base, offset)| {
            (!self.dag.is_vector(base)).then(|| Some((base, self.dag.narrow(offset, false)?)))?
        })
    }

    fn scalar_address(&mut self, base: Node, offset: i32) -> Address {
        if offset == 0
            && let Some((base, dword)) =
                self.base_and_dword(base).filter(|&(_, dword)| self.dag.known(dword).trailing_zeros() >= 2)
        {
            return Address { scalar_offset: dword.into(), ..Address::new(Format::Smem, Operand::Off, base.into(), 0) };
        }
        let (far, near) = if offset % 4 == 0 && offset >= 0 { self.split(Format::Smem, offset) } else { (offset, 0) };
        Address::new(Format::Smem, Operand::Off, sum(base, far), near)
    }

    fn global_address(&mut self, address: Node, offset: i32) -> Address {
        let (far, near) = self.split(Format::Global, offset);
        if !self.dag.is_vector(address) && far >= 0 {
            return Address::new(Format::Global, self.dag.int(far as u32).into(), address.into(), near);
        }
        match self.base_and_dword(address) {
            Some((base, dword)) => Address::new(Format::Global, dword.into(), sum(base, far), near),
            None => Address::new(Format::Global, sum(address, far), Operand::Off, near),
        }
    }

    /// Global memory through a descriptor whose base is the scalar part of the address.
    fn buffer_address(&mut self, address: Node, offset: i32) -> Address {
        let (far, near) = self.split(Format::Mubuf, offset);
        // A descriptor holds 48 bits, so only a pointer can be its base.
        let pointer_first =
            self.dag.matching(address, Op::Add64).filter(|_| self.dag[address].flags.contains(Flags::INBOUNDS));
        let (base, vector) = match pointer_first {
            _ if !self.dag.is_vector(address) && far >= 0 => (address, Operand::Off),
            Some([base, index]) if !self.dag.is_vector(base) => (base, sum(index, far.min(0))),
            _ => (self.dag.int64(0), sum(address, far.min(0))),
        };
        let addr64 = vector != Operand::Off;
        let flags = BUFFER_FLAGS | if self.dag.target.os == Os::AmdHsa { TRANSLATED } else { 0 };
        let ([low, high], size, flags) =
            (self.dag.halves(base), self.dag.int(if addr64 { 0 } else { u32::MAX }), self.dag.int(flags));
        let mut address = Address::new(Format::Mubuf, vector, self.dag.tuple(&[low, high, size, flags]).into(), near);
        (address.scalar_offset, address.modifiers.addr64) = (self.dag.int(far.max(0) as u32).into(), addr64);
        address
    }

    fn scratch_address(&mut self, address: Node, offset: i32) -> Address {
        let pointer = |node| if let Op::Stack(pointer) = self.dag.op(node) { Some(pointer) } else { None };
        let in_frame = self.dag.matching(address, Op::Add).and_then(|[base, index]| Some((pointer(base)?, index)));
        let (pointer, index) = match (pointer(address), in_frame) {
            (Some(pointer), _) => (Some(pointer), self.dag.int(0)),
            (_, Some((pointer, index))) => (Some(pointer), index),
            _ => (None, address),
        };
        let takes_offset =
            offset >= 0 && (!self.processor.scratch_range_checked || self.dag.known(index).is_non_negative());
        let (far, near) = if takes_offset { self.split(Format::Mubuf, offset) } else { (offset, 0) };
        let vector = match self.dag.as_const(index).map(|index| index.wrapping_add(far as u32)) {
            Some(0) => Operand::Off,
            Some(constant) => self.dag.int(constant).into(),
            None => sum(index, far),
        };
        let mut address = Address::new(Format::Mubuf, vector, Operand::Scratch, near);
        address.modifiers.offen = vector != Operand::Off;
        address.scalar_offset = pointer.map_or(Operand::Imm(0), Operand::Physical);
        address
    }
}
