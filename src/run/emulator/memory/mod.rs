//! Executes the memory instructions. Each moves its data at once, and starts an operation that a wait must end.
//!
//! | Instructions | Module |
//! |---|---|
//! | Scalar memory | [`scalar`] |
//! | DS | [`lds`] |
//! | Buffer, flat, global and scratch | [`vector`], and [`formatted`] for those that convert their data |
//! | Loads that hand their data to other lanes | [`transposed`] |
//!
//! A vector or DS instruction first finds each lane's [`address`] in [`global`] memory or the other [`spaces`], perhaps through a
//! [`buffer`] descriptor, and then does a [`transfer`] or an [`atomic`] there. The cycle model counts its [`traffic`].

mod address;
mod atomic;
mod buffer;
mod formatted;
mod global;
mod lds;
mod scalar;
mod spaces;
mod traffic;
mod transfer;
mod transposed;
mod vector;

pub use buffer::scratch_descriptor;
pub use global::{GlobalMemory, RegionKind};
pub use spaces::{APERTURES, Bytes, Purpose, SCRATCH_BASE, Scratch, garbage};
pub use traffic::{fewest_cache_lines, fewest_lds_passes};

use self::address::Location;
use super::fault::{Fault, fault};
use super::program::Program;
use crate::run::wave_sync::WaveSync;

/// The memory that a group's waves share. Each wave has its own scratch.
pub struct Memory<'a> {
    pub program: &'a Program,
    pub global: &'a mut GlobalMemory,
    pub lds: Bytes,
    pub wave_sync: WaveSync,
}

impl Memory<'_> {
    /// The bytes that one lane reads. There are fewer than `length` if a buffer's range cuts the access short.
    ///
    /// Returns `None` if they are out of bounds, and [`Memory::out_of_bounds`] then makes the fault.
    #[inline(always)]
    fn get<'a>(&'a mut self, scratch: &'a mut Scratch, lane: usize, from: Location, length: usize) -> Option<&'a [u8]> {
        match from {
            Location::Global(address) => self.global.read(address, length),
            Location::Clipped { length: 0, .. } => Some(&[]),
            Location::Clipped { address, length } => self.global.read(address, length.into()),
            Location::Lds(address) => Some(self.lds.get(address.into(), length, Purpose::Read)?),
            Location::Private(address) => Some(scratch.lanes[lane].get(address.into(), length, Purpose::Read)?),
        }
    }

    /// Writes one lane's bytes, but for those beyond a buffer's range. Returns `None` if they are out of bounds.
    #[inline(always)]
    fn put(&mut self, scratch: &mut Scratch, lane: usize, to: Location, data: &[u8]) -> Option<()> {
        let target = match to {
            Location::Global(address) => self.global.get_mut(address, data.len())?,
            Location::Clipped { length: 0, .. } => return Some(()),
            Location::Clipped { address, length } => {
                return self.put_clipped(address, &data[..length.into()]);
            }
            Location::Lds(address) => self.lds.get(address.into(), data.len(), Purpose::Write)?,
            Location::Private(address) => scratch.lanes[lane].get(address.into(), data.len(), Purpose::Write)?,
        };
        target.copy_from_slice(data);
        Some(())
    }

    #[cold]
    fn put_clipped(&mut self, address: u64, data: &[u8]) -> Option<()> {
        self.global.get_mut(address, data.len())?.copy_from_slice(data);
        Some(())
    }

    #[cold]
    fn out_of_bounds(&self, scratch: &Scratch, lane: usize, location: Location, length: usize) -> Fault {
        let outside = |space: &str, address: u32, size: usize| {
            fault!("an access of {length} bytes at offset {} is outside {space}, of {size} bytes", address as i32)
        };
        let fault = match location {
            Location::Global(address) | Location::Clipped { address, .. } => self.global.fault(address, length),
            Location::Lds(address) => outside("LDS", address, self.lds.size()),
            Location::Private(address) => outside("scratch", address, scratch.lanes[lane].size()),
        };
        fault.in_lane(lane)
    }
}
