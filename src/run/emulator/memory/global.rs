//! Global memory: the regions that a device holds, each with addresses of its own.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::spaces::{Purpose, garbage};
use crate::object::read::Image;
use crate::run::RunError;
use crate::run::emulator::fault::{Fault, Finding, fault};

/// Each region has 16 GiB of addresses to itself, so an address's top bits are its region's index.
const REGION_BITS: u32 = 34;
/// A buffer descriptor's address has 48 bits, and scratch lies at the top of those.
const MAX_REGIONS: usize = 16_000;
/// A region starts so far into its addresses, so that a negative offset does not reach another.
const REGION_START: u64 = 1 << 32;
const MAX_REGION_BYTES: usize = 8 << 30;
const NULL_PAGE_BYTES: u64 = 4096;
/// The bytes of the widest load. A region is padded to a multiple of this.
pub const WIDEST_LOAD: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RegionKind {
    /// No access may reach it.
    #[default]
    Vacant,
    /// A code object.
    Image,
    Buffer,
    /// What the runtime writes for a kernel to read, such as its arguments.
    Constants,
    /// What the device libraries share with the runtime, such as the heap.
    Service,
}

#[derive(Default)]
pub struct Region {
    /// As a message calls it.
    pub name: String,
    pub kind: RegionKind,
    pub base: u64,
    pub size: usize,
    /// With garbage after `size`, for widened loads to see.
    bytes: Vec<u8>,
    /// The offsets that may be written.
    writable: Vec<Range<u64>>,
    /// The bytes before the launch's first vector store, which are all that the scalar cache may be trusted to see.
    cached: Option<Vec<u8>>,
}

impl Region {
    fn new(name: String, kind: RegionKind, base: u64, mut bytes: Vec<u8>) -> Region {
        let size = bytes.len();
        let padding = size..size.next_multiple_of(WIDEST_LOAD);
        bytes.reserve_exact(padding.len());
        bytes.extend(padding.map(|offset| garbage(offset / 4).to_le_bytes()[offset % 4]));
        let is_writable = matches!(kind, RegionKind::Buffer | RegionKind::Service);
        let writable = is_writable.then_some(0..u64::MAX).into_iter().collect();
        Region { name, kind, base, size, bytes, writable, cached: None }
    }

    /// The offsets of an access, if it is allowed.
    #[inline(always)]
    pub fn range(&self, address: u64, length: usize, purpose: Purpose) -> Option<Range<usize>> {
        let offset = address.wrapping_sub(self.base);
        if purpose == Purpose::Write && !self.is_writable(offset) {
            return None;
        }
        purpose.range(offset, length, self.size)
    }

    /// Whether a vector store has reached it since the scalar cache was last invalidated. Never, for a service.
    #[inline(always)]
    pub fn has_been_written(&self) -> bool {
        self.cached.is_some()
    }

    #[inline(always)]
    pub fn is_writable(&self, offset: u64) -> bool {
        self.writable.iter().any(|range| range.contains(&offset))
    }
}

#[derive(Default)]
pub struct GlobalMemory {
    regions: Vec<Region>,
    /// The oldest comes first. Their addresses are used again only when no others are left, so that a stale pointer faults.
    vacant: VecDeque<usize>,
}

pub fn region_index(address: u64) -> usize {
    (address >> REGION_BITS) as usize
}

impl GlobalMemory {
    /// Finds addresses for a region, and returns the first.
    pub fn reserve(&mut self) -> Result<u64, RunError> {
        let index = if self.regions.len() < MAX_REGIONS {
            self.regions.push(Region::default());
            self.regions.len() - 1
        } else {
            let full = || RunError(format!("a device holds at most {MAX_REGIONS} buffers and programs"));
            self.vacant.pop_front().ok_or_else(full)?
        };
        Ok(((index as u64) << REGION_BITS) + REGION_START)
    }

    /// Puts a code object at the addresses that were reserved for it.
    pub fn place_image(&mut self, image: &Image) {
        let region = Region::new("the code object".into(), RegionKind::Image, image.base, image.bytes.clone());
        self.regions[region_index(image.base)] = Region { writable: image.writable.clone(), ..region };
    }

    /// Returns the new region's address.
    pub fn add(&mut self, name: String, kind: RegionKind, contents: Vec<u8>) -> Result<u64, RunError> {
        check_size(contents.len())?;
        // A buffer straddles a multiple of 4 GiB, so that address arithmetic which drops a carry goes astray. The heap
        // needs more alignment than that leaves.
        let base = self.reserve()? - if kind == RegionKind::Service { 0 } else { 256 };
        self.regions[region_index(base)] = Region::new(name, kind, base, contents);
        Ok(base)
    }

    /// Adds a region of zeros.
    pub fn allocate(&mut self, name: String, kind: RegionKind, size: usize) -> Result<u64, RunError> {
        check_size(size)?;
        let mut zeros = vec![0; size.next_multiple_of(WIDEST_LOAD)];
        zeros.truncate(size);
        self.add(name, kind, zeros)
    }

    /// Gives up the region at this address, and returns its final bytes.
    pub fn remove(&mut self, base: u64) -> Vec<u8> {
        let Region { mut bytes, size, .. } = mem::take(&mut self.regions[region_index(base)]);
        self.regions[region_index(base)].base = base;
        self.vacant.push_back(region_index(base));
        bytes.truncate(size);
        bytes
    }

    /// The region to whose 16 GiB an address belongs.
    #[inline(always)]
    pub fn region(&self, address: u64) -> Option<&Region> {
        self.regions.get(region_index(address))
    }

    /// Whether a region of this kind starts at the address.
    pub fn starts_region(&self, address: u64, kind: RegionKind) -> bool {
        self.region(address).is_some_and(|region| region.base == address && region.kind == kind)
    }

    /// Bytes as the host reads them: none beyond the region's end.
    pub fn host_bytes(&self, address: u64, length: usize) -> Option<&[u8]> {
        let region = self.region(address).filter(|region| region.kind != RegionKind::Vacant)?;
        region.bytes[..region.size].get(host_range(region, address, length)?)
    }

    /// Bytes for the host to write, which it may do to a constant too.
    pub fn host_bytes_mut(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let region = self.regions.get_mut(region_index(address)).filter(|region| region.kind != RegionKind::Vacant)?;
        let range = host_range(region, address, length)?;
        region.bytes[..region.size].get_mut(range)
    }

    #[inline(always)]
    pub fn read(&self, address: u64, length: usize) -> Option<&[u8]> {
        let region = self.region(address)?;
        region.bytes.get(region.range(address, length, Purpose::Read)?)
    }

    /// The bytes that a vector store or an atomic is about to change.
    #[inline(always)]
    pub fn get_mut(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let region = self.regions.get_mut(region_index(address))?;
        let range = region.range(address, length, Purpose::Write)?;
        if region.cached.is_none() && region.kind != RegionKind::Service {
            region.cached = Some(region.bytes.clone());
        }
        region.bytes.get_mut(range)
    }

    /// The bytes as the scalar cache has them. It sees no vector store.
    pub fn read_cached(&self, address: u64, length: usize) -> Option<&[u8]> {
        let region = self.region(address)?;
        region.cached.as_ref().unwrap_or(&region.bytes).get(region.range(address, length, Purpose::Read)?)
    }

    /// Writes through the scalar cache, so that later scalar loads see the bytes too.
    pub fn write_through_cache(&mut self, address: u64, bytes: &[u8]) -> Option<()> {
        self.get_mut(address, bytes.len())?.copy_from_slice(bytes);
        let Region { base, cached, .. } = &mut self.regions[region_index(address)];
        if let Some(cached) = cached {
            cached[(address - *base) as usize..][..bytes.len()].copy_from_slice(bytes);
        }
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
        let is_near = |region: &&Region| address.abs_diff(region.base) < (1 << 31) + region.size as u64;
        let Some(Region { name, kind, base, size, .. }) = self.region(address).filter(is_near) else {
            let fault = fault!("an access of {length} bytes at {address:#x} is outside every buffer");
            return if address < NULL_PAGE_BYTES { fault.of(Finding::NullPointer(address)) } else { fault };
        };
        if *kind == RegionKind::Vacant {
            return fault!("an access of {length} bytes at {address:#x} is outside every buffer: that one was freed");
        }
        let offset = address.wrapping_sub(*base) as i64;
        if offset >= 0 && (offset as usize).saturating_add(length) <= *size {
            return fault!("a store at offset {offset} of {name} writes read-only memory");
        }
        fault!("an access of {length} bytes at offset {offset} is outside {name}, of {size} bytes")
    }
}

fn host_range(region: &Region, address: u64, length: usize) -> Option<Range<usize>> {
    let start = usize::try_from(address.checked_sub(region.base)?).ok()?;
    Some(start..start.checked_add(length)?)
}

fn check_size(size: usize) -> Result<(), RunError> {
    if size > MAX_REGION_BYTES {
        return Err(RunError(format!("a buffer takes at most {} GiB, not {size} bytes", MAX_REGION_BYTES >> 30)));
    }
    Ok(())
}
