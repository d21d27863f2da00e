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
//! [`buffer`] descriptor, and then does a [`transfer`] or an [`atomic`] there. The cycle model counts its [`traffic`],
//! and the sanitizer reads its [`journal`]. A group that runs ahead of its turn sees global memory through an [`overlay`].

mod address;
mod atomic;
mod buffer;
mod formatted;
mod global;
mod journal;
mod lds;
mod overlay;
mod scalar;
mod spaces;
mod traffic;
mod transfer;
mod transposed;
mod vector;

pub use address::Location;
pub use atomic::operand_registers as atomic_operands;
pub use buffer::scratch_descriptor;
pub use global::{GlobalMemory, Region, RegionKind};
pub use journal::Touch;
pub use overlay::{Footprint, Global, Overlay, Writes};
pub use spaces::{APERTURES, Bytes, Purpose, SCRATCH_BASE, Scratch, garbage};
pub use traffic::{fewest_cache_lines, fewest_lds_passes};

use super::fault::{Fault, fault};
use super::program::Program;
use crate::run::wave_sync::WaveSync;

/// The memory that a group's waves share. Each wave has its own scratch.
pub struct Memory<'a> {
    pub program: &'a Program,
    pub global: Global<'a>,
    pub lds: Bytes,
    pub wave_sync: WaveSync,
    /// What the current instruction has touched. It is kept only for the sanitizer.
    pub journal: Option<Vec<Touch>>,
}

impl Memory<'_> {
    /// The bytes that one lane reads. There are fewer than `length` if a buffer's range cuts the access short.
    ///
    /// Returns `None` if they are out of bounds, and [`Memory::out_of_bounds`] then makes the fault.
    #[inline(always)]
    fn get<'a>(&'a mut self, scratch: &'a mut Scratch, lane: usize, from: Location, length: usize) -> Option<&'a [u8]> {
        self.note(Touch::read(from, lane, length));
        self.peek(scratch, lane, from, length)
    }

    #[inline(always)]
    fn note(&mut self, touch: Touch) {
        if let Some(journal) = &mut self.journal {
            journal.push(touch);
        }
    }

    /// The same, without an entry in the journal.
    #[inline(always)]
    fn peek<'a>(
        &'a mut self,
        scratch: &'a mut Scratch,
        lane: usize,
        from: Location,
        length: usize,
    ) -> Option<&'a [u8]> {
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
        if self.journal.is_some() {
            self.note_write(scratch, lane, to, data)?;
        }
        let target = match to {
            Location::Global(address) => return self.global.write(address, data),
            Location::Clipped { length: 0, .. } => return Some(()),
            Location::Clipped { address, length } => return self.global.write(address, &data[..length.into()]),
            Location::Lds(address) => self.lds.get(address.into(), data.len(), Purpose::Write)?,
            Location::Private(address) => scratch.lanes[lane].get(address.into(), data.len(), Purpose::Write)?,
        };
        target.copy_from_slice(data);
        Some(())
    }

    #[inline(never)]
    fn note_write(&mut self, scratch: &mut Scratch, lane: usize, to: Location, data: &[u8]) -> Option<()> {
        let touch = Touch::write(to, lane, self.peek(scratch, lane, to, data.len())?, data);
        self.note(touch);
        Some(())
    }

    #[cold]
    fn out_of_bounds(&self, scratch: &Scratch, lane: usize, location: Location, length: usize) -> Fault {
        let outside = |space: &str, address: u32, size: usize| {
            fault!("an access of {length} bytes at offset {} is outside {space}, of {size} bytes", address as i32)
        };
        let fault = match location {
            Location::Global(address) | Location::Clipped { address, .. } => {
                self.global.shared().fault(address, length)
            }
            Location::Lds(address) => outside("LDS", address, self.lds.size()),
            Location::Private(address) => outside("scratch", address, scratch.lanes[lane].size()),
        };
        fault.in_lane(lane)
    }
}
