//! Executes the memory instructions. Each moves its data at once, and starts an operation that a wait must end.
//!
//! | Instructions | Module |
//! |---|---|
//! | Scalar memory | [`scalar`] |
//! | DS | [`lds`] |
//! | Buffer, flat, global and scratch | [`vector`], and [`formatted`] for those that convert their data |
//! | Loads that hand their data to other lanes | [`transposed`] |
//!
//! A vector or DS instruction first finds each lane's [`address`] in the address [`spaces`], perhaps through a
//! [`buffer`] descriptor, and then does a [`transfer`] or an [`atomic`] there. The cycle model counts its [`traffic`].

mod address;
mod atomic;
mod buffer;
mod formatted;
mod lds;
mod scalar;
mod spaces;
mod traffic;
mod transfer;
mod transposed;
mod vector;

pub use buffer::scratch_descriptor;
pub use spaces::{APERTURES, Bytes, GlobalMemory, Purpose, SCRATCH_BASE, Scratch, garbage};

use self::address::Location;
use super::fault::{Fault, fault};
use super::program::Program;
use crate::run::wave_sync::WaveSync;

/// The memory that a group's waves share. Each wave has its own scratch.
pub struct Memory<'a> {
    pub program: &'a Program,
    pub global: GlobalMemory,
    pub lds: Bytes,
    pub wave_sync: WaveSync,
}

impl Memory<'_> {
    /// The bytes that one lane accesses. There are fewer than `length` if a buffer's range cuts the access short.
    ///
    /// Returns `None` if they are out of bounds, and [`Memory::out_of_bounds`] then makes the fault.
    #[inline(always)]
    fn bytes<'a>(
        &'a mut self,
        scratch: &'a mut Scratch,
        lane: usize,
        location: Location,
        length: usize,
        purpose: Purpose,
    ) -> Option<&'a mut [u8]> {
        match location {
            Location::Global(address) => self.global.get(address, length, purpose),
            Location::Clipped { length: 0, .. } => Some(&mut []),
            Location::Clipped { address, length } => self.global.get(address, length.into(), purpose),
            Location::Lds(address) => self.lds.get(address.into(), length, purpose),
            Location::Private(address) => scratch.lanes[lane].get(address.into(), length, purpose),
        }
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
