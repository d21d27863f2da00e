//! The address spaces of a launch, as bounds-checked bytes. Whatever nothing has written holds garbage.

use std::ops::Range;

use super::{Fault, LANES, fault};

/// The high dwords of flat addresses in LDS and in scratch.
pub const LDS_APERTURE: u32 = 0x1_0000;
pub const PRIVATE_APERTURE: u32 = 0x2_0000;
/// Where the dispatch's swizzled scratch would start. The first wave's offset carries into the high dword.
pub const SCRATCH_BASE: u64 = 0xfff0_ffff_ff00;
/// Where the code object is loaded.
pub const IMAGE_BASE: u64 = 1 << 32;

/// The widest load, which is also how far one may run past its buffer.
const PADDING: usize = 64;
/// Each region of global memory has 16 GiB of addresses to itself.
const REGION_BITS: u32 = 34;

/// What an unwritten dword holds: easy to spot, and as a float large but finite.
pub const fn garbage(index: usize) -> u32 {
    0xdead_0000 | (index as u32 ^ 0xbeef) & 0xffff
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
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
    pub fn get(&mut self, offset: u64, length: usize, purpose: Use) -> Option<&mut [u8]> {
        let start = usize::try_from(offset).ok().filter(|&start| start < self.size)?;
        let end = start + length;
        if end > self.size && (purpose == Use::Write || end > self.size.next_multiple_of(length.next_power_of_two())) {
            return None;
        }
        if end > self.filled.len() {
            self.fill(end + PADDING);
        }
        Some(&mut self.filled[start..end])
    }

    #[cold]
    fn fill(&mut self, end: usize) {
        let start = self.filled.len();
        self.filled.resize(end.next_multiple_of(4), 0);
        let (partial, dwords) = self.filled[start..].as_rchunks_mut();
        partial.copy_from_slice(&garbage(start / 4).to_le_bytes()[4 - partial.len()..]);
        dwords.iter_mut().zip(start.div_ceil(4)..).for_each(|(dword, index)| *dword = garbage(index).to_le_bytes());
    }
}

struct Region {
    name: String,
    base: u64,
    bytes: Bytes,
    writable: Vec<Range<u64>>,
    /// The bytes before the first store, which is all that the scalar cache may be trusted to see.
    stale: Option<Bytes>,
}

#[derive(Default)]
pub struct Global {
    regions: Vec<Region>,
}

impl Global {
    /// Adds a region with the offsets that may be written, and gives its address. The first is the code object.
    pub fn add(&mut self, name: String, contents: Vec<u8>, writable: &[Range<u64>]) -> u64 {
        // A buffer straddles a multiple of 4 GiB, so that address arithmetic which drops a carry goes astray.
        let base = match self.regions.len() as u64 {
            0 => IMAGE_BASE,
            index => (index << REGION_BITS) + (1 << 32) - 256,
        };
        let bytes = Bytes { size: contents.len(), filled: contents };
        self.regions.push(Region { name, base, bytes, writable: writable.to_vec(), stale: None });
        base
    }

    /// Takes the final bytes of the region at this address.
    pub fn take(&mut self, base: u64) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut self.regions[(base >> REGION_BITS) as usize].bytes);
        bytes.filled.truncate(bytes.size);
        bytes.filled
    }

    #[inline(always)]
    pub fn get(&mut self, address: u64, length: usize, purpose: Use) -> Option<&mut [u8]> {
        let region = self.regions.get_mut((address >> REGION_BITS) as usize)?;
        let offset = address.wrapping_sub(region.base);
        if purpose == Use::Write {
            region.writable.iter().find(|range| range.contains(&offset))?;
            region.stale.get_or_insert_with(|| region.bytes.clone());
        }
        region.bytes.get(offset, length, purpose)
    }

    /// Reads through the scalar cache, which sees no vector store.
    pub fn get_cached(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let region = self.regions.get_mut((address >> REGION_BITS) as usize)?;
        region.stale.as_mut().unwrap_or(&mut region.bytes).get(address.wrapping_sub(region.base), length, Use::Read)
    }

    pub fn invalidate_scalar_cache(&mut self) {
        self.regions.iter_mut().for_each(|region| region.stale = None);
    }

    /// Says why an access failed.
    #[cold]
    pub fn fault(&self, address: u64, length: usize) -> Fault {
        let nearby = |region: &&Region| address.abs_diff(region.base) < (1 << 31) + region.bytes.size as u64;
        let Some(Region { name, base, bytes, .. }) = self.regions.iter().find(nearby) else {
            return fault!("an access of {length} bytes at {address:#x} is outside every buffer");
        };
        let (offset, size) = (address.wrapping_sub(*base) as i64, bytes.size);
        if offset >= 0 && offset as usize + length <= size {
            return fault!("a store at offset {offset} of {name} writes read-only memory");
        }
        fault!("an access of {length} bytes at offset {offset} is outside {name}, of {size} bytes")
    }
}

/// One wave's private memory, lane by lane and not swizzled.
pub struct Scratch {
    /// The wave's offset from [`SCRATCH_BASE`].
    pub wave_offset: u32,
    pub lanes: [Bytes; LANES],
}

impl Scratch {
    pub fn new(wave_offset: u32, bytes_per_lane: u32) -> Scratch {
        Scratch { wave_offset, lanes: std::array::from_fn(|_| Bytes::garbage(bytes_per_lane as usize)) }
    }

    /// The private address for a swizzled one, which counts the bytes of all lanes and so must start a row of dwords.
    pub fn unswizzle(&self, address: u64) -> Result<u32, Fault> {
        let offset = address.wrapping_sub(SCRATCH_BASE + u64::from(self.wave_offset));
        match u32::try_from(offset) {
            Ok(offset) if offset % (4 * LANES as u32) == 0 => Ok(offset / LANES as u32),
            Ok(_) => Err(fault!("the scalar offset {offset:#x} into scratch is not a multiple of 256")),
            Err(_) => Err(fault!("the scratch address {address:#x} is outside this wave's scratch")),
        }
    }
}
