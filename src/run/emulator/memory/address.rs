//! Where each lane of a DS, buffer, flat, global or scratch instruction goes, and the rules on how it may get there.

use super::buffer::{BUFFER_ADDRESS_MASK, Buffer};
use super::spaces::APERTURES;
use crate::isa::{AccessKind, Format, MemoryAccess, Operand, Pair, Processor, Reg, Role};
use crate::run::bits::{halves, join};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// Where one lane's access starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Global(u64),
    /// Only `length` bytes lie within a buffer descriptor's range. The rest load as 0 and are not stored.
    Clipped {
        address: u64,
        length: u8,
    },
    Lds(u32),
    Private(u32),
}

/// The entries of inactive lanes mean nothing.
pub type Locations = [Location; LANES];

/// Works out the locations of one access.
pub struct Addressing<'a> {
    wave: &'a Wave,
    step: &'a Step,
    processor: &'a Processor,
    access: MemoryAccess,
    /// The instruction's immediate offset.
    offset: i32,
    /// The operand with each lane's address.
    address: Operand,
}

impl<'a> Addressing<'a> {
    pub fn new(wave: &'a Wave, step: &'a Step, access: MemoryAccess, processor: &'a Processor) -> Self {
        let offset = step.inst.modifiers.offset;
        Addressing { wave, step, processor, access, offset, address: step.inst.operand(Role::Addr) }
    }

    /// The same access at another immediate offset.
    pub fn with_offset(self, offset: i32) -> Self {
        Addressing { offset, ..self }
    }

    /// The locations of the active lanes.
    pub fn locations(&self) -> Result<Locations, Fault> {
        let base = || self.wave.scalar(self.step.inst.operand(Role::Base));
        match self.step.info.format {
            Format::Ds => self.lds_locations(|address| address),
            Format::Mubuf | Format::Mtbuf => self.buffer_locations(),
            Format::Global => {
                let base = base().wrapping_add_signed(self.offset.into());
                self.for_each_lane(|_, address| self.global(base.wrapping_add(address)))
            }
            Format::Scratch => self.scratch_locations(base() as u32),
            _ => self.for_each_lane(|_, address| self.flat(address)),
        }
    }

    /// The locations in LDS, where `base_of` makes a base address of each lane's address operand.
    #[inline]
    pub fn lds_locations(&self, base_of: impl Fn(u32) -> u32) -> Result<Locations, Fault> {
        let alignment = self.local_alignment().max(self.lds_alignment_for_bug());
        let bound = if self.processor.lds_needs_m0 { self.wave.get(Reg::M0) } else { u64::MAX };
        let needs_positive_base = self.processor.ds_offset_bug && self.offset != 0;
        self.for_each_lane(|_, operand| {
            let base = base_of(operand as u32);
            if needs_positive_base && (base as i32) < 0 {
                return Err(fault!("an offset is added to a negative LDS address"));
            }
            let address = self.plus_offset(base);
            if u64::from(address) >= bound {
                return Err(beyond_m0(address, bound));
            }
            check_alignment(address.into(), alignment)?;
            Ok(Location::Lds(address))
        })
    }

    /// A slot of LDS for each lane in turn, from the address in m0 on. It has a dword, or four for a wider access.
    pub fn lds_locations_from_m0(&self) -> Result<Locations, Fault> {
        let address_mask = (self.processor.lds_bytes.next_power_of_two() - 1) | 0xffff;
        let start = self.plus_offset(self.wave.get(Reg::M0) as u32 & address_mask);
        check_alignment(start.into(), 4)?;
        let slot_bytes = if self.step.info.access.is_some_and(|access| access.bytes > 4) { 16 } else { 4 };
        self.for_each_lane(|lane, _| Ok(Location::Lds(start.wrapping_add(slot_bytes * lane as u32))))
    }

    /// A dword of global memory for each lane in turn, from the scalar base on.
    pub fn global_locations_by_lane(&self) -> Result<Locations, Fault> {
        let start = self.wave.scalar(self.step.inst.operand(Role::Base)).wrapping_add_signed(self.offset.into());
        self.for_each_lane(|lane, _| self.global(start.wrapping_add(4 * lane as u64)))
    }

    /// Calls `locate` with each active lane and its address operand.
    #[inline]
    fn for_each_lane(&self, locate: impl Fn(usize, u64) -> Result<Location, Fault>) -> Result<Locations, Fault> {
        let rows = self.address.reg().map_or(&[][..], |reg| self.wave.rows(reg));
        let [low, high] = [0, 1].map(|dword| rows.get(dword).unwrap_or(&[0; LANES]));
        let mut locations = [Location::Lds(0); LANES];
        for lane in lanes_in(self.wave.exec()) {
            locations[lane] = locate(lane, join(low[lane], high[lane])).map_err(|fault| fault.in_lane(lane))?;
        }
        Ok(locations)
    }

    fn plus_offset(&self, address: u32) -> u32 {
        address.wrapping_add_signed(self.offset)
    }

    fn global_alignment(&self) -> u8 {
        match self.access.kind {
            AccessKind::Load | AccessKind::Store if self.processor.has_unaligned_global => 1,
            AccessKind::Load | AccessKind::Store => self.access.bytes.min(4),
            AccessKind::Atomic(_) | AccessKind::AtomicReturn(_) => self.access.bytes,
        }
    }

    /// The alignment in LDS and in scratch.
    fn local_alignment(&self) -> u8 {
        let is_atomic = !matches!(self.access.kind, AccessKind::Load | AccessKind::Store);
        if self.processor.has_unaligned_lds_and_scratch && !is_atomic && self.access.pair == Pair::Single {
            return 1;
        }
        self.access.bytes.next_power_of_two()
    }

    fn lds_alignment_for_bug(&self) -> u8 {
        let is_affected = self.processor.misaligned_lds_bug && self.wave.is_wgp_mode && self.access.bytes > 4;
        if is_affected { self.access.bytes.next_power_of_two() } else { 1 }
    }

    #[inline]
    fn global(&self, address: u64) -> Result<Location, Fault> {
        check_alignment(address, self.global_alignment())?;
        Ok(Location::Global(address))
    }

    /// The hardware picks the aperture before it adds the offset.
    #[inline]
    fn flat(&self, address: u64) -> Result<Location, Fault> {
        let [low, aperture] = halves(address);
        if aperture == APERTURES.lds {
            check_alignment(low.into(), self.global_alignment().max(self.lds_alignment_for_bug()))?;
            Ok(Location::Lds(self.plus_offset(low)))
        } else if aperture == APERTURES.private {
            self.flat_private(self.plus_offset(low))
        } else if self.offset != 0 && self.processor.flat_offset_bug {
            Err(fault!("a flat access to global memory has an offset, which {} ignores", self.processor.name))
        } else {
            self.global(address.wrapping_add_signed(self.offset.into()))
        }
    }

    fn scratch_locations(&self, scalar_base: u32) -> Result<Locations, Fault> {
        let processor = self.processor;
        let has_vgpr = self.address != Operand::Off;
        if processor.odd_scratch_offset_bug && has_vgpr && self.offset < 0 && self.offset % 4 != 0 {
            return Err(fault!("a negative scratch offset must be a multiple of 4 on {}", processor.name));
        }
        let may_carry = processor.scratch_carry_bug && self.step.inst.operand(Role::Base) != Operand::Off;
        let base = self.plus_offset(scalar_base);
        self.for_each_lane(|_, address| {
            let address = address as u32;
            if processor.has_unsigned_scratch_bases && ((address | scalar_base) as i32) < 0 {
                return Err(fault!("a register in a scratch address is negative"));
            }
            if may_carry && base % 4 + address % 4 >= 4 {
                return Err(fault!(
                    "the VGPR and the SGPR of a scratch address carry into bit 2, which {} loses",
                    processor.name
                ));
            }
            self.flat_private(base.wrapping_add(address))
        })
    }

    fn private(&self, address: u32) -> Result<Location, Fault> {
        check_alignment(address.into(), self.local_alignment().min(4))?;
        Ok(Location::Private(address))
    }

    /// A private location for hardware that does not split an access into the dwords of different rows.
    fn private_dword(&self, address: u32) -> Result<Location, Fault> {
        if self.access.bytes > 4 {
            return Err(fault!("an access to swizzled scratch may take one dword at most"));
        }
        self.private(address)
    }

    fn flat_private(&self, address: u32) -> Result<Location, Fault> {
        if self.processor.has_architected_flat_scratch {
            return self.private(address);
        }
        let scratch = &self.wave.scratch;
        let is_pointer = self.processor.flat_scratch_is_pointer;
        // Where flat_scratch is no pointer, it is a lane's size and the wave's offset in units of 256 bytes.
        let expected =
            if is_pointer { scratch.base() } else { join(scratch.lanes[0].size() as u32, scratch.wave_offset >> 8) };
        if self.wave.get(Reg::FLAT_SCRATCH) != expected {
            return Err(fault!("a flat access reaches scratch, but flat_scratch is not set up for this wave"));
        }
        if is_pointer { self.private(address) } else { self.private_dword(address) }
    }

    fn buffer_locations(&self) -> Result<Locations, Fault> {
        let buffer = Buffer::of(self.wave, self.step)?;
        let scalar_offset = self.wave.scalar(self.step.inst.operand(Role::Offset)) as u32;
        let base = buffer.base + u64::from(scalar_offset);
        if self.step.inst.modifiers.addr64 {
            // The sum wraps, so the base may be a negative offset.
            let base = base.wrapping_add_signed(self.offset.into());
            self.for_each_lane(|_, address| self.global(base.wrapping_add(address) & BUFFER_ADDRESS_MASK))
        } else if buffer.is_swizzled {
            self.swizzled_buffer_locations(&buffer, base)
        } else {
            self.linear_buffer_locations(&buffer, base)
        }
    }

    fn swizzled_buffer_locations(&self, buffer: &Buffer, base: u64) -> Result<Locations, Fault> {
        if !buffer.adds_lane || self.step.inst.modifiers.idxen {
            return Err(fault!("the emulator supports swizzled buffers only for scratch"));
        }
        let start = if self.wave.exec() == 0 { 0 } else { self.wave.scratch.unswizzle(base)? };
        self.for_each_lane(|_, operand| {
            let offset = operand as i32;
            if offset < 0 && self.processor.scratch_range_checked {
                return Err(fault!("the scratch offset {offset} in a VGPR is negative"));
            }
            self.private_dword(self.plus_offset(start.wrapping_add_signed(offset)))
        })
    }

    /// Each lane's address is `base + index * stride + offset`, and is checked against the buffer's size.
    fn linear_buffer_locations(&self, buffer: &Buffer, base: u64) -> Result<Locations, Fault> {
        let has_index = self.step.inst.modifiers.idxen;
        self.for_each_lane(|lane, operand| {
            let [index, offset] = if has_index { halves(operand) } else { [0, operand as u32] };
            let index = u64::from(index) + if buffer.adds_lane { lane as u64 } else { 0 };
            let offset = u64::from(self.plus_offset(offset));
            let address = base + index * buffer.stride + offset;

            // Each dword counts as within the buffer if it starts there.
            let room = buffer.room(index, offset).next_multiple_of(self.access.bytes.min(4).into());
            if room < self.access.bytes.into() {
                return Ok(Location::Clipped { address, length: room as u8 });
            }
            self.global(address)
        })
    }
}

/// The hardware would silently round a misaligned address down.
#[inline]
pub fn check_alignment(address: u64, alignment: u8) -> Result<(), Fault> {
    if address & (u64::from(alignment) - 1) == 0 { Ok(()) } else { Err(misaligned(address, alignment)) }
}

#[cold]
fn misaligned(address: u64, alignment: u8) -> Fault {
    fault!("the address {address:#x} is not aligned to {alignment} bytes")
}

#[cold]
fn beyond_m0(address: u32, bound: u64) -> Fault {
    fault!("the LDS address {address} is not below the bound in m0, which is {bound}")
}
