//! Addressing modes: how a base and a constant offset become an instruction's address operands.

use super::Selector;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op, Unit};
use crate::ir::{AddrSpace, Flags, Sign};
use crate::isa::{Format, Modifiers, Reg};
use crate::target::Os;

/// The last dword of a buffer descriptor for global memory.
const DESCRIPTOR_FLAGS: u32 = 0xf000;
/// The bit that amdhsa adds to it, for address translation.
const DESCRIPTOR_TRANSLATES: u32 = 1 << 24;

pub struct Address {
    pub format: Format,
    /// The operand in the role `Addr`.
    pub vector: Operand,
    /// The operand in the role `Base`: a scalar address or a buffer descriptor.
    pub base: Operand,
    /// The operand in the role `Offset`.
    pub scalar_offset: Operand,
    pub modifiers: Modifiers,
}

impl Address {
    /// An address that has only an immediate offset.
    fn new(format: Format, offset: i32) -> Address {
        let modifiers = Modifiers { offset, ..Modifiers::NONE };
        Address { format, vector: Operand::Off, base: Operand::Off, scalar_offset: Operand::Off, modifiers }
    }
}

/// A constant offset in two parts.
struct SplitOffset {
    /// What must be added to the base. Offsets that are close have the same, and so share that sum.
    far: i32,
    /// What the instruction's own field takes.
    near: i32,
}

impl SplitOffset {
    fn all_far(offset: i32) -> SplitOffset {
        SplitOffset { far: offset, near: 0 }
    }
}

impl Selector<'_> {
    pub(super) fn address(&mut self, space: AddrSpace, unit: Unit, base: Node, offset: i32) -> Address {
        let flat = || Address { vector: Operand::sum(base, offset), ..Address::new(Format::Flat, 0) };
        match space {
            _ if unit == Unit::Scalar => self.scalar_address(base, offset),
            AddrSpace::Local => self.lds_address(base, offset),
            AddrSpace::Private if self.processor.has_architected_flat_scratch => {
                self.flat_scratch_address(base, offset)
            }
            AddrSpace::Private => self.scratch_address(base, offset),
            // The hardware picks the aperture before it adds an offset, and the base alone may lie outside it.
            AddrSpace::Flat => flat(),
            _ if self.processor.has_global_insts => self.global_address(base, offset),
            _ if self.dag.target.flat_for_global => {
                Address { modifiers: Modifiers { no_lds: true, ..Modifiers::NONE }, ..flat() }
            }
            _ => self.buffer_address(base, offset),
        }
    }

    fn split(&self, format: Format, offset: i32) -> SplitOffset {
        let range = self.processor.offset_range(format);
        let near = if range.contains(&offset) { offset } else { offset & *range.end() };
        SplitOffset { far: offset - near, near }
    }

    /// Whether a DS instruction may take part of this offset. Some processors ignore it if the base is negative.
    pub(super) fn takes_ds_offset(&self, base: Node, offset: i32) -> bool {
        !self.processor.ds_offset_bug || offset >= 0 && self.dag.known(base).is_non_negative()
    }

    fn lds_address(&self, base: Node, offset: i32) -> Address {
        let SplitOffset { far, near } = if self.takes_ds_offset(base, offset) {
            self.split(Format::Ds, offset)
        } else {
            SplitOffset::all_far(offset)
        };
        Address { vector: Operand::sum(base, far), ..Address::new(Format::Ds, near) }
    }

    /// Matches `base + zext(index)` with a scalar base, and gives the base and the index.
    fn as_base_and_index(&mut self, address: Node) -> Option<[Node; 2]> {
        let [a, b] = self.dag.matching(address, Op::Add64)?;
        for [base, offset] in [[a, b], [b, a]] {
            if !self.dag.is_vector(base)
                && let Some(index) = self.dag.as_widened(offset, Sign::Unsigned)
            {
                return Some([base, index]);
            }
        }
        None
    }

    /// `base + SGPR` or `base + immediate`. The hardware drops the low two bits of each term.
    fn scalar_address(&mut self, address: Node, offset: i32) -> Address {
        if offset == 0
            && let Some([base, index]) = self.as_base_and_index(address)
            && self.dag.known(index).trailing_zeros() >= 2
        {
            return Address { base: base.into(), scalar_offset: index.into(), ..Address::new(Format::Smem, 0) };
        }
        let takes_offset = offset % 4 == 0 && offset >= 0;
        let SplitOffset { far, near } =
            if takes_offset { self.split(Format::Smem, offset) } else { SplitOffset::all_far(offset) };
        Address { base: Operand::sum(address, far), ..Address::new(Format::Smem, near) }
    }

    /// `SGPR pair + zext(VGPR) + immediate`, or `VGPR pair + immediate`.
    fn global_address(&mut self, address: Node, offset: i32) -> Address {
        let SplitOffset { far, near } = self.split(Format::Global, offset);
        let immediate = Address::new(Format::Global, near);

        // The VGPR cannot be left out, so for a uniform address it holds the far offset.
        if !self.dag.is_vector(address) && far >= 0 {
            return Address { base: address.into(), vector: self.dag.int(far as u32).into(), ..immediate };
        }
        match self.as_base_and_index(address) {
            Some([base, index]) => Address { base: Operand::sum(base, far), vector: index.into(), ..immediate },
            None => Address { vector: Operand::sum(address, far), ..immediate },
        }
    }

    /// Global memory through a buffer descriptor: `its base + VGPR pair + SGPR + immediate`. The last two are unsigned.
    fn buffer_address(&mut self, address: Node, offset: i32) -> Address {
        let SplitOffset { far, near } = self.split(Format::Mubuf, offset);
        let (base, vector) = if !self.dag.is_vector(address) && far >= 0 {
            (address, Operand::Off)
        } else if let Some([pointer, index]) = self.dag.matching(address, Op::Add64)
            // A descriptor holds 48 bits, so only a pointer can be its base.
            && self.dag[address].flags.contains(Flags::INBOUNDS)
            && !self.dag.is_vector(pointer)
        {
            (pointer, Operand::sum(index, far.min(0)))
        } else {
            (self.dag.int64(0), Operand::sum(address, far.min(0)))
        };
        let addr64 = vector != Operand::Off;

        // With `addr64`, the hardware does not check the descriptor's size.
        let [low, high] = self.dag.low_high(base);
        let size = self.dag.int(if addr64 { 0 } else { u32::MAX });
        let translates = if self.dag.target.os == Os::AmdHsa { DESCRIPTOR_TRANSLATES } else { 0 };
        let flags = self.dag.int(DESCRIPTOR_FLAGS | translates);
        Address {
            format: Format::Mubuf,
            vector,
            base: self.dag.tuple(&[low, high, size, flags]).into(),
            scalar_offset: self.dag.int(far.max(0) as u32).into(),
            modifiers: Modifiers { offset: near, addr64, ..Modifiers::NONE },
        }
    }

    /// Private memory through the scratch descriptor: `stack or frame pointer + VGPR + immediate`.
    fn scratch_address(&mut self, address: Node, offset: i32) -> Address {
        let (pointer, index) = self.split_stack_pointer(address);

        // Some processors check the range of the VGPR before they add the immediate.
        let takes_offset =
            offset >= 0 && (!self.processor.scratch_range_checked || self.dag.known(index).is_non_negative());
        let SplitOffset { far, near } =
            if takes_offset { self.split(Format::Mubuf, offset) } else { SplitOffset::all_far(offset) };
        let vector = match self.dag.as_const(index).map(|index| index.wrapping_add(far as u32)) {
            Some(0) => Operand::Off,
            Some(constant) => self.dag.int(constant).into(),
            None => Operand::sum(index, far),
        };
        Address {
            format: Format::Mubuf,
            vector,
            base: Operand::Scratch,
            scalar_offset: pointer.map_or(Operand::Imm(0), Operand::Physical),
            modifiers: Modifiers { offset: near, offen: vector != Operand::Off, ..Modifiers::NONE },
        }
    }

    /// Private memory by a `scratch_*` instruction: `SGPR + VGPR + immediate`. The hardware takes each register as
    /// unsigned, so a sum may be split only where no term is negative.
    fn flat_scratch_address(&mut self, address: Node, offset: i32) -> Address {
        if let Some(constant) = self.dag.as_const(address) {
            let SplitOffset { far, near } = self.split_forward(constant.wrapping_add(offset as u32) as i32);
            let base = if far == 0 { Operand::Off } else { self.dag.int(far as u32).into() };
            return Address { base, ..Address::new(Format::Scratch, near) };
        }

        let (pointer, index) = self.split_stack_pointer(address);
        let SplitOffset { far, near } = if self.dag.known(index).is_non_negative() {
            self.split_forward(offset)
        } else {
            SplitOffset::all_far(offset)
        };
        let immediate = Address::new(Format::Scratch, near);
        match pointer {
            Some(pointer) if far == 0 && self.dag.is_zero(index) => {
                Address { base: Operand::Physical(pointer), ..immediate }
            }
            _ if !self.dag.is_vector(address) => Address { base: Operand::sum(address, far), ..immediate },
            // With both registers, gfx11 loses a carry out of the address's lowest two bits.
            Some(pointer) if far == 0 && near % 4 == 0 && self.dag.known(index).is_non_negative() => {
                Address { base: Operand::Physical(pointer), vector: index.into(), ..immediate }
            }
            _ => Address { vector: Operand::sum(address, far), ..immediate },
        }
    }

    /// Splits a scratch offset so that its immediate is not negative, which some processors mishandle.
    fn split_forward(&self, offset: i32) -> SplitOffset {
        if offset < 0 { SplitOffset::all_far(offset) } else { self.split(Format::Scratch, offset) }
    }

    /// A private address as the stack or frame pointer that it starts from, if any, and the rest.
    fn split_stack_pointer(&mut self, address: Node) -> (Option<Reg>, Node) {
        if let Op::Stack(pointer) = self.dag.op(address) {
            return (Some(pointer), self.dag.int(0));
        }
        if let Some([base, index]) = self.dag.matching(address, Op::Add)
            && let Op::Stack(pointer) = self.dag.op(base)
        {
            return (Some(pointer), index);
        }
        (None, address)
    }
}
