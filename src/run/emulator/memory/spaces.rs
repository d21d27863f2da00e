//! LDS and scratch, as bounds-checked bytes. Whatever nothing has written holds garbage.

use std::array;
use std::ops::Range;

use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::LANES;
use crate::run::packet::Apertures;

pub const APERTURES: Apertures = Apertures { lds: 0x1_0000, private: 0x2_0000 };
/// Where the dispatch's swizzled scratch would start. The first wave's offset carries into the high dword.
pub const SCRATCH_BASE: u64 = 0xfff0_ffff_ff00;

/// How far beyond an access garbage is filled in, so that a run of accesses does not fill it one by one.
const FILL_AHEAD: usize = 64;

/// What an unwritten dword holds. It is easy to spot, and as a float it is large but finite.
pub const fn garbage(index: usize) -> u32 {
    0xdead_0000 | (index as u32 ^ 0xbeef) & 0xffff
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Write,
}

impl Purpose {
    /// The bytes of an access, if they are within bounds. A read that starts inside may run on to the end of its aligned
    /// block, as widened loads do.
    #[inline(always)]
    pub fn range(self, offset: u64, length: usize, size: usize) -> Option<Range<usize>> {
        let start = usize::try_from(offset).ok().filter(|&start| start < size)?;
        let end = start + length;
        if end > size && (self == Purpose::Write || end > size.next_multiple_of(length.next_power_of_two())) {
            return None;
        }
        Some(start..end)
    }
}

/// Bytes that are filled with garbage only as far as they are reached.
#[derive(Clone, Default)]
pub struct Bytes {
    filled: Vec<u8>,
    size: usize,
}

impl Bytes {
    pub fn garbage(size: usize) -> Bytes {
        Bytes { filled: Vec::new(), size }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    pub fn get(&mut self, offset: u64, length: usize, purpose: Purpose) -> Option<&mut [u8]> {
        let Range { start, end } = purpose.range(offset, length, self.size)?;
        if end > self.filled.len() {
            self.fill(end + FILL_AHEAD);
        }
        Some(&mut self.filled[start..end])
    }

    #[cold]
    fn fill(&mut self, end: usize) {
        let start = self.filled.len();
        self.filled.resize(end.next_multiple_of(4), 0);
        let (partial, dwords) = self.filled[start..].as_rchunks_mut();
        partial.copy_from_slice(&garbage(start / 4).to_le_bytes()[4 - partial.len()..]);
        for (dword, index) in dwords.iter_mut().zip(start.div_ceil(4)..) {
            *dword = garbage(index).to_le_bytes();
        }
    }
}

/// One wave's private memory. The hardware swizzles it, but here each lane has its own bytes.
pub struct Scratch {
    /// The wave's offset from [`SCRATCH_BASE`].
    pub wave_offset: u32,
    pub lanes: [Bytes; LANES],
    wave_lanes: u32,
}

impl Scratch {
    pub fn new(wave_offset: u32, bytes_per_lane: u32, wave_lanes: u32) -> Scratch {
        Scratch { wave_offset, lanes: array::from_fn(|_| Bytes::garbage(bytes_per_lane as usize)), wave_lanes }
    }

    /// Swizzled scratch is in rows, each with one dword of every lane.
    fn row_bytes(&self) -> u32 {
        4 * self.wave_lanes
    }

    /// The address of the wave's swizzled scratch.
    pub fn base(&self) -> u64 {
        SCRATCH_BASE + u64::from(self.wave_offset)
    }

    /// The private address of the row that starts at a swizzled address.
    pub fn unswizzle(&self, address: u64) -> Result<u32, Fault> {
        let Ok(offset) = u32::try_from(address.wrapping_sub(self.base())) else {
            return Err(fault!("the scratch address {address:#x} is outside this wave's scratch"));
        };
        let row_bytes = self.row_bytes();
        if !offset.is_multiple_of(row_bytes) {
            return Err(fault!("the scalar offset {offset:#x} into scratch is not a multiple of {row_bytes}"));
        }
        Ok(offset / self.wave_lanes)
    }

    /// The dword at an aligned address in the swizzled layout, which is how the scalar unit sees scratch.
    pub fn swizzled_dword(&mut self, address: u64, purpose: Purpose) -> Result<&mut [u8], Fault> {
        let offset = address.wrapping_sub(self.base());
        let row = offset / u64::from(self.row_bytes());
        let lane = (offset / 4) as usize % self.wave_lanes as usize;
        let dword = self.lanes[lane].get(4 * row, 4, purpose);
        dword.ok_or_else(|| fault!("the scratch address {address:#x} is outside this wave's scratch"))
    }
}
