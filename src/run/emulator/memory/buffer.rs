//! Buffer descriptors, and the range checks that they ask for.

use super::spaces::SCRATCH_BASE;
use crate::isa::{Processor, Reg};
use crate::run::bits::{halves, join};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// A buffer instruction's addresses have 48 bits.
pub const BUFFER_ADDRESS_MASK: u64 = (1 << 48) - 1;
/// In a descriptor's second dword.
const SWIZZLE_ENABLE: u32 = 1 << 31;
/// In a descriptor's last dword.
const ADD_LANE_ID: u32 = 1 << 23;

/// The descriptor that the runtime passes for scratch memory. It has no size limit, and swizzles a dword of each lane
/// into a row.
pub fn scratch_descriptor(processor: &Processor) -> [u32; 4] {
    const GCN_FORMAT_AND_STRIDE: u32 = 0x6a_4fac;
    let flags =
        if processor.has_range_check_modes { processor.scratch_descriptor_flags } else { GCN_FORMAT_AND_STRIDE };
    let [low, high] = halves(SCRATCH_BASE);
    [low, high | SWIZZLE_ENABLE, u32::MAX, ADD_LANE_ID | flags]
}

/// What must hold for an access to lie within a buffer.
#[derive(Clone, Copy)]
enum RangeCheck {
    /// The offset is below `records`.
    Offset,
    /// The index is below `records`.
    Index,
    /// That, and the offset is below the stride.
    IndexAndStride,
    /// `records` is not 0.
    NotEmpty,
}

/// The fields of a buffer descriptor.
pub struct Buffer {
    pub base: u64,
    pub stride: u64,
    /// The size of the buffer, in bytes or in strides as the range check takes it.
    pub records: u64,
    check: RangeCheck,
    pub is_swizzled: bool,
    /// Whether each lane adds its number to its index.
    pub adds_lane: bool,
    /// The last dword, which holds the format.
    pub flags: u32,
}

impl Buffer {
    pub fn read(wave: &Wave, descriptor: Reg) -> Buffer {
        use RangeCheck::*;
        let [base_low, base_high, records, flags] =
            [0, 1, 2, 3].map(|dword| wave.get(descriptor.part(dword, 1)) as u32);
        let stride = base_high >> 16 & 0x3fff;
        let has_modes = wave.processor.has_range_check_modes;
        let check = match stride {
            _ if has_modes => [IndexAndStride, Index, NotEmpty, Offset][flags as usize >> 28 & 3],
            0 => Offset,
            _ => Index,
        };
        // On RDNA the bit below asks for a swizzle too.
        let swizzle_bits = if has_modes { SWIZZLE_ENABLE | SWIZZLE_ENABLE >> 1 } else { SWIZZLE_ENABLE };
        Buffer {
            base: join(base_low, base_high) & BUFFER_ADDRESS_MASK,
            stride: stride.into(),
            records: records.into(),
            check,
            is_swizzled: base_high & swizzle_bits != 0,
            adds_lane: flags & ADD_LANE_ID != 0,
            flags,
        }
    }

    /// The descriptor of a buffer instruction.
    pub fn of(wave: &Wave, step: &Step) -> Result<Buffer, Fault> {
        let descriptor = step.buffer_descriptor().ok_or_else(|| fault!("the instruction has no buffer descriptor"))?;
        Ok(Buffer::read(wave, descriptor))
    }

    /// How many bytes lie within the buffer, from this offset into the record with this index.
    #[inline]
    pub fn room(&self, index: u64, offset: u64) -> u64 {
        const UNLIMITED: u64 = 1 << 32;
        match self.check {
            RangeCheck::Offset => self.records.saturating_sub(offset),
            RangeCheck::Index if index < self.records => UNLIMITED,
            RangeCheck::IndexAndStride if index < self.records => self.stride.saturating_sub(offset),
            RangeCheck::NotEmpty if self.records > 0 => UNLIMITED,
            _ => 0,
        }
    }
}
