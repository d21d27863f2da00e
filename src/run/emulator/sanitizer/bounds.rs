//! Finds the bytes of an access that lie outside its buffer or its variable.

use std::ops::Range;

use super::tracked::low_mask;
use crate::isa::Variable;
use crate::run::emulator::arguments::LdsBlock;
use crate::run::emulator::memory::Region;

/// What an access should have stayed within.
pub struct Object<'a> {
    pub name: &'a str,
    pub bytes: Range<u64>,
}

impl<'a> Object<'a> {
    pub fn of_region(region: &'a Region) -> Object<'a> {
        Object { name: &region.name, bytes: region.base..region.base + region.size as u64 }
    }

    /// The object in LDS: the variable that the compiler has noted, or else the nearest block of the launch.
    #[inline]
    pub fn in_lds(address: u32, variable: Option<&'a Variable>, blocks: &'a [LdsBlock]) -> Object<'a> {
        let wide = |bytes: &Range<u32>| u64::from(bytes.start)..u64::from(bytes.end);
        if let Some(variable) = variable {
            // Dynamic LDS ends where the launch says.
            let end = variable.size.map_or(blocks[0].bytes.end, |size| variable.start.saturating_add(size));
            return Object { name: &variable.name, bytes: wide(&(variable.start..end)) };
        }
        let distance = |block: &&LdsBlock| {
            block.bytes.start.saturating_sub(address) + (address + 1).saturating_sub(block.bytes.end)
        };
        let block = blocks.iter().min_by_key(distance).expect("the kernel's own LDS is a block");
        Object { name: &block.name, bytes: wide(&block.bytes) }
    }

    pub fn in_scratch(variable: &'a Variable) -> Object<'a> {
        let start = u64::from(variable.start);
        Object { name: &variable.name, bytes: start..start + u64::from(variable.size.unwrap_or(u32::MAX)) }
    }

    /// A bit for each byte of the access that is outside.
    #[inline]
    pub fn outside(&self, address: u64, length: u64) -> u64 {
        if self.bytes.start <= address && address + length <= self.bytes.end {
            return 0;
        }
        let bytes_before = |limit: u64| low_mask(limit.saturating_sub(address).min(length) as u32);
        bytes_before(self.bytes.start) | low_mask(length as u32) & !bytes_before(self.bytes.end)
    }

    pub fn offset_of(&self, address: u64) -> i64 {
        address.wrapping_sub(self.bytes.start) as i64
    }

    pub fn describe(&self) -> String {
        format!("{}, of {} bytes", self.name, self.bytes.end.saturating_sub(self.bytes.start))
    }
}
