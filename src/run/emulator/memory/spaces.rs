//! The address spaces of a launch, as bounds-checked bytes. Whatever nothing has written holds garbage.

use std::ops::Range;
use std::{array, mem, slice};

use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::LANES;
use crate::run::emulator::program::IMAGE_BASE;
use crate::run::packet::Apertures;

pub const APERTURES: Apertures = Apertures { lds: 0x1_0000, private: 0x2_0000 };
/// Where the dispatch's swizzled scratch would start. The first wave's offset carries into the high dword.
pub const SCRATCH_BASE: u64 = 0xfff0_ffff_ff00;

/// How far beyond an access garbage is filled in, so that a run of accesses does not fill it one by one.
const FILL_AHEAD: usize = 64;
/// Each region of global memory has 16 GiB of addresses to itself, so an address's top bits are its region's index.
const REGION_BITS: u32 = 34;

/// What an unwritten dword holds. It is easy to spot, and as a float it is large but finite.
pub const fn garbage(index: usize) -> u32 {
    0xdead_0000 | (index as u32 ^ 0xbeef) & 0xffff
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Write,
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

    /// A read that starts inside may run on to the end of its aligned block, as widened loads do.
    #[inline(always)]
    pub fn get(&mut self, offset: u64, length: usize, purpose: Purpose) -> Option<&mut [u8]> {
        let start = usize::try_from(offset).ok().filter(|&start| start < self.size)?;
        let end = start + length;
        if end > self.size {
            let block_end = self.size.next_multiple_of(length.next_power_of_two());
            if purpose == Purpose::Write || end > block_end {
                return None;
            }
        }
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

/// The code object, or one of the runtime's allocations.
struct Region {
    name: String,
    base: u64,
    bytes: Bytes,
    /// The offsets that may be written.
    writable: Vec<Range<u64>>,
    /// The bytes before the first vector store, which are all that the scalar cache may be trusted to see.
    cached: Option<Bytes>,
}

pub struct GlobalMemory {
    regions: Vec<Region>,
}

impl GlobalMemory {
    /// Starts with the code object's image, of which these offsets may be written.
    pub fn new(image: Vec<u8>, writable: &[Range<u64>]) -> GlobalMemory {
        let mut global = GlobalMemory { regions: Vec::new() };
        global.add("the code object".into(), image, writable);
        global
    }

    /// Returns the new region's address.
    pub fn add_read_only(&mut self, name: &str, contents: Vec<u8>) -> u64 {
        self.add(name.into(), contents, &[])
    }

    /// Returns the new region's address.
    pub fn add_writable(&mut self, name: String, contents: Vec<u8>) -> u64 {
        self.add(name, contents, slice::from_ref(&(0..u64::MAX)))
    }

    fn add(&mut self, name: String, contents: Vec<u8>, writable: &[Range<u64>]) -> u64 {
        let base = match self.regions.len() as u64 {
            0 => IMAGE_BASE,
            // A buffer straddles a multiple of 4 GiB, so that address arithmetic which drops a carry goes astray.
            index => (index << REGION_BITS) + (1 << 32) - 256,
        };
        let bytes = Bytes { size: contents.len(), filled: contents };
        self.regions.push(Region { name, base, bytes, writable: writable.to_vec(), cached: None });
        base
    }

    /// Takes the final bytes of the region at this address.
    pub fn take(&mut self, base: u64) -> Vec<u8> {
        let mut bytes = mem::take(&mut self.regions[(base >> REGION_BITS) as usize].bytes);
        bytes.filled.truncate(bytes.size);
        bytes.filled
    }

    #[inline(always)]
    fn region_at(&mut self, address: u64) -> Option<&mut Region> {
        self.regions.get_mut((address >> REGION_BITS) as usize)
    }

    #[inline(always)]
    pub fn get(&mut self, address: u64, length: usize, purpose: Purpose) -> Option<&mut [u8]> {
        let region = self.region_at(address)?;
        let offset = address.wrapping_sub(region.base);
        if purpose == Purpose::Write {
            if !region.writable.iter().any(|range| range.contains(&offset)) {
                return None;
            }
            if region.cached.is_none() {
                region.cached = Some(region.bytes.clone());
            }
        }
        region.bytes.get(offset, length, purpose)
    }

    /// The bytes as the scalar cache has them. It sees no vector store.
    pub fn get_cached(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let region = self.region_at(address)?;
        let bytes = region.cached.as_mut().unwrap_or(&mut region.bytes);
        bytes.get(address.wrapping_sub(region.base), length, Purpose::Read)
    }

    /// Writes through the scalar cache, so that later scalar loads see the bytes too.
    pub fn write_through_cache(&mut self, address: u64, bytes: &[u8]) -> Option<()> {
        self.get(address, bytes.len(), Purpose::Write)?.copy_from_slice(bytes);
        self.get_cached(address, bytes.len())?.copy_from_slice(bytes);
        Some(())
    }

    pub fn invalidate_scalar_cache(&mut self) {
        for region in &mut self.regions {
            region.cached = None;
        }
    }

    /// Says why an access failed.
    #[cold]
    pub fn fault(&self, address: u64, length: usize) -> Fault {
        let is_near = |region: &&Region| address.abs_diff(region.base) < (1 << 31) + region.bytes.size as u64;
        let Some(Region { name, base, bytes, .. }) = self.regions.iter().find(is_near) else {
            return fault!("an access of {length} bytes at {address:#x} is outside every buffer");
        };
        let offset = address.wrapping_sub(*base) as i64;
        if offset >= 0 && offset as usize + length <= bytes.size {
            return fault!("a store at offset {offset} of {name} writes read-only memory");
        }
        fault!("an access of {length} bytes at offset {offset} is outside {name}, of {} bytes", bytes.size)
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
