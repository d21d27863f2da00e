//! Where each lane of a DS, buffer, flat, global or scratch instruction goes, and the rules on how it may get there.

use super::dispatch::SWIZZLE;
use super::memory::{LDS_APERTURE, PRIVATE_APERTURE, SCRATCH_BASE};
use super::step::Step;
use super::wave::Wave;
use super::{Fault, LANES, active, fault, halves};
use crate::isa::{Access, AccessKind, Format, Operand, Pair, Processor, Reg, Role};

/// A buffer instruction's addresses have 48 bits.
const ADDRESS_BITS: u64 = (1 << 48) - 1;

#[derive(Clone, Copy)]
pub enum Place {
    Global(u64),
    /// Only so many bytes lie within a buffer descriptor's range. The rest load as 0 and are not stored.
    Clipped(u64, u8),
    Lds(u32),
    Private(u32),
}

pub type Places = [Place; LANES];

/// A buffer descriptor.
pub struct Buffer {
    pub base: u64,
    stride: u64,
    pub records: u64,
    is_swizzled: bool,
    adds_lane: bool,
}

impl Buffer {
    pub fn read(wave: &Wave, descriptor: Operand) -> Buffer {
        let low = wave.scalar(descriptor);
        let high = descriptor.reg().map_or(0, |reg| wave.get(reg.part(2, 2)));
        Buffer {
            base: low & ADDRESS_BITS,
            stride: low >> 48 & 0x3fff,
            records: high & 0xffff_ffff,
            is_swizzled: low & SWIZZLE != 0,
            adds_lane: high >> 55 & 1 != 0,
        }
    }
}

/// The places of the active lanes, with the instruction's immediate `offset`.
pub fn places(wave: &Wave, step: &Step, access: Access, offset: i32, processor: &Processor) -> Result<Places, Fault> {
    let rules = Rules { wave, processor, access, offset, address: step.inst.operand(Role::Addr) };
    let base = step.inst.operand(Role::Base);
    match step.info.format {
        Format::Ds => rules.lds(),
        Format::Mubuf => rules.buffer(step),
        Format::Global => {
            let base = wave.scalar(base).wrapping_add_signed(offset.into());
            rules.each(|address| rules.global(base.wrapping_add(address)))
        }
        Format::Scratch => {
            let base = (wave.scalar(base) as u32).wrapping_add_signed(offset);
            rules.each(|address| rules.flat_private(base.wrapping_add(address as u32)))
        }
        _ => rules.each(|address| match halves(address) {
            [low, LDS_APERTURE] => {
                rules.aligned(low.into(), rules.global_alignment(), Place::Lds(rules.plus_offset(low)))
            }
            [low, PRIVATE_APERTURE] => rules.flat_private(rules.plus_offset(low)),
            _ => rules.global(address.wrapping_add_signed(offset.into())),
        }),
    }
}

struct Rules<'a> {
    wave: &'a Wave,
    processor: &'a Processor,
    access: Access,
    offset: i32,
    address: Operand,
}

impl Rules<'_> {
    /// Applies `place` to each active lane's address operand.
    #[inline]
    fn each(&self, place: impl Fn(u64) -> Result<Place, Fault>) -> Result<Places, Fault> {
        self.each_lane(|_, address| place(address))
    }

    #[inline]
    fn each_lane(&self, place: impl Fn(usize, u64) -> Result<Place, Fault>) -> Result<Places, Fault> {
        let mut places = [Place::Lds(0); LANES];
        let rows = self.address.reg().map_or(&[][..], |reg| self.wave.rows(reg));
        let [low, high] = [0, 1].map(|index| rows.get(index).unwrap_or(&[0; LANES]));
        for lane in active(self.wave.exec()) {
            places[lane] =
                place(lane, u64::from(high[lane]) << 32 | u64::from(low[lane])).map_err(|fault| fault.in_lane(lane))?;
        }
        Ok(places)
    }

    fn plus_offset(&self, address: u32) -> u32 {
        address.wrapping_add_signed(self.offset)
    }

    /// The hardware would round a misaligned address down.
    #[inline]
    fn aligned(&self, address: u64, alignment: u8, place: Place) -> Result<Place, Fault> {
        if address & (u64::from(alignment) - 1) != 0 {
            return Err(misaligned(address, alignment));
        }
        Ok(place)
    }

    fn global_alignment(&self) -> u8 {
        match self.access.kind {
            AccessKind::Load | AccessKind::Store if self.processor.has_unaligned_global => 1,
            AccessKind::Load | AccessKind::Store => self.access.bytes.min(4),
            _ => self.access.bytes,
        }
    }

    /// For LDS and scratch.
    fn local_alignment(&self) -> u8 {
        let is_plain =
            self.access.pair == Pair::Single && matches!(self.access.kind, AccessKind::Load | AccessKind::Store);
        if is_plain && self.processor.has_unaligned_lds_and_scratch { 1 } else { self.access.bytes.next_power_of_two() }
    }

    #[inline]
    fn global(&self, address: u64) -> Result<Place, Fault> {
        self.aligned(address, self.global_alignment(), Place::Global(address))
    }

    fn lds(&self) -> Result<Places, Fault> {
        let alignment = self.local_alignment();
        let bound = if self.processor.lds_needs_m0 { self.wave.get(Reg::M0) } else { u64::MAX };
        let needs_positive_base = self.processor.ds_offset_bug && self.offset != 0;
        self.each(|base| match self.plus_offset(base as u32) {
            _ if needs_positive_base && (base as i32) < 0 => {
                Err(fault!("an offset is added to a negative LDS address"))
            }
            address if u64::from(address) >= bound => Err(beyond_m0(address, bound)),
            address => self.aligned(address.into(), alignment, Place::Lds(address)),
        })
    }

    fn private(&self, address: u32, takes_tuples: bool) -> Result<Place, Fault> {
        if self.access.bytes > 4 && !takes_tuples {
            return Err(fault!("an access to swizzled scratch may take one dword at most"));
        }
        self.aligned(address.into(), self.local_alignment().min(4), Place::Private(address))
    }

    fn flat_private(&self, address: u32) -> Result<Place, Fault> {
        let (scratch, is_pointer) = (&self.wave.scratch, self.processor.flat_scratch_is_pointer);
        let offset = u64::from(scratch.wave_offset);
        let expected =
            if is_pointer { SCRATCH_BASE + offset } else { offset >> 8 << 32 | scratch.lanes[0].size() as u64 };
        if self.wave.get(Reg::FLAT_SCRATCH) != expected {
            return Err(fault!("a flat access reaches scratch, but flat_scratch is not set up for this wave"));
        }
        self.private(address, is_pointer)
    }

    fn buffer(&self, step: &Step) -> Result<Places, Fault> {
        let (modifiers, buffer) = (&step.inst.modifiers, Buffer::read(self.wave, step.inst.operand(Role::Base)));
        let base = buffer.base + u64::from(self.wave.scalar(step.inst.operand(Role::Offset)) as u32);
        if modifiers.addr64 {
            // The sum wraps, so the base may be a negative offset.
            return self.each(|address| {
                self.global(address.wrapping_add(base).wrapping_add_signed(self.offset.into()) & ADDRESS_BITS)
            });
        }
        let index_and_offset = |address| match halves(address) {
            [index, offset] if modifiers.idxen => (index, offset),
            [offset, _] => (0, offset),
        };
        if buffer.is_swizzled {
            if !buffer.adds_lane || modifiers.idxen {
                return Err(fault!("the emulator supports swizzled buffers only for scratch"));
            }
            let start = if self.wave.exec() == 0 { 0 } else { self.wave.scratch.unswizzle(base)? };
            return self.each(|address| match address as u32 {
                negative @ 0x8000_0000.. if self.processor.scratch_range_checked => {
                    Err(fault!("the scratch offset {} in a VGPR is negative", negative as i32))
                }
                offset => self.private(self.plus_offset(start.wrapping_add(offset)), false),
            });
        }
        self.each_lane(|lane, address| {
            let (index, offset) = index_and_offset(address);
            let index = u64::from(index) + if buffer.adds_lane { lane as u64 } else { 0 };
            let offset = u64::from(self.plus_offset(offset));
            let address = base + index * buffer.stride + offset;
            let room = match buffer.stride {
                0 => buffer.records.saturating_sub(offset).next_multiple_of(self.access.bytes.min(4).into()),
                _ if index < buffer.records => u64::MAX,
                _ => 0,
            };
            if room < self.access.bytes.into() { Ok(Place::Clipped(address, room as u8)) } else { self.global(address) }
        })
    }
}

#[cold]
pub fn misaligned(address: u64, alignment: u8) -> Fault {
    fault!("the address {address:#x} is not aligned to {alignment} bytes")
}

#[cold]
fn beyond_m0(address: u32, bound: u64) -> Fault {
    fault!("the LDS address {address} is not below the bound in m0, which is {bound}")
}
