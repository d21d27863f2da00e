//! Global memory as one group sees it that runs ahead of its turn: the shared bytes, under a copy of each line that the
//! group has touched in a region that may change.

use rustc_hash::FxHashMap;

use super::global::{GlobalMemory, WIDEST_LOAD};
use super::spaces::Purpose;
use crate::run::emulator::fault::{Fault, fault};

/// A mask has a bit for each byte of a line. Regions start on a line, and are padded to whole lines.
const LINE_BYTES: usize = WIDEST_LOAD;

struct Line {
    address: u64,
    bytes: [u8; LINE_BYTES],
    /// The bytes that the group has read before it wrote them.
    read: u64,
    written: u64,
}

/// What a group has read and written.
#[derive(Default)]
pub struct Footprint {
    lines: Vec<Line>,
}

/// For each line, the bytes that some groups have written.
#[derive(Default)]
pub struct Writes(FxHashMap<u64, u64>);

impl Footprint {
    /// Whether the group has read none of these bytes, and so would have done the same after them.
    pub fn is_independent_of(&self, writes: &Writes) -> bool {
        let is_stale =
            |line: &Line| line.read != 0 && writes.0.get(&line.address).is_some_and(|&mask| mask & line.read != 0);
        !self.lines.iter().any(is_stale)
    }

    /// Makes the group's writes, and adds them to `writes`.
    pub fn commit(&self, global: &mut GlobalMemory, writes: &mut Writes) {
        for line in self.lines.iter().filter(|line| line.written != 0) {
            *writes.0.entry(line.address).or_default() |= line.written;
            let length = (u64::BITS - line.written.leading_zeros()) as usize;
            let target = global.host_bytes_mut(line.address, length).expect("the writes were within bounds");
            if line.written == u64::MAX {
                target.copy_from_slice(&line.bytes);
                continue;
            }
            for (index, byte) in target.iter_mut().enumerate().filter(|(index, _)| line.written >> index & 1 != 0) {
                *byte = line.bytes[index];
            }
        }
    }
}

pub struct Overlay<'a> {
    shared: &'a GlobalMemory,
    footprint: Footprint,
    /// The index of each line in the footprint, by its address.
    indices: FxHashMap<u64, usize>,
    last_index: usize,
    /// The bytes of a read that straddles two lines.
    straddling: [u8; WIDEST_LOAD],
}

fn byte_mask(offset: usize, length: usize) -> u64 {
    u64::MAX >> (LINE_BYTES - length) << offset
}

impl<'a> Overlay<'a> {
    pub fn new(shared: &'a GlobalMemory) -> Overlay<'a> {
        Overlay {
            shared,
            footprint: Footprint::default(),
            indices: FxHashMap::default(),
            last_index: 0,
            straddling: [0; WIDEST_LOAD],
        }
    }

    /// Starts afresh, for another group.
    pub fn take_footprint(&mut self) -> Footprint {
        self.indices.clear();
        std::mem::take(&mut self.footprint)
    }

    /// The line that holds an address within a region.
    #[inline]
    fn line(&mut self, address: u64) -> &mut Line {
        let address = address - address % LINE_BYTES as u64;
        let lines = &mut self.footprint.lines;
        if lines.get(self.last_index).is_none_or(|last| last.address != address) {
            self.last_index = *self.indices.entry(address).or_insert_with(|| {
                let bytes = self.shared.read(address, LINE_BYTES).and_then(|bytes| bytes.try_into().ok());
                lines.push(Line { address, bytes: bytes.expect("a region has whole lines"), read: 0, written: 0 });
                lines.len() - 1
            });
        }
        &mut lines[self.last_index]
    }

    #[inline]
    fn read_within_line(&mut self, address: u64, length: usize) -> &[u8] {
        let offset = address as usize % LINE_BYTES;
        let line = self.line(address);
        line.read |= byte_mask(offset, length) & !line.written;
        &line.bytes[offset..][..length]
    }

    fn read(&mut self, address: u64, length: usize) -> Option<&[u8]> {
        let region = self.shared.region(address)?;
        if !region.has_been_written() {
            return self.shared.read(address, length);
        }
        region.range(address, length, Purpose::Read)?;
        let in_first_line = LINE_BYTES - address as usize % LINE_BYTES;
        if length <= in_first_line {
            return Some(self.read_within_line(address, length));
        }
        let mut bytes = [0; WIDEST_LOAD];
        bytes[..in_first_line].copy_from_slice(self.read_within_line(address, in_first_line));
        bytes[in_first_line..length]
            .copy_from_slice(self.read_within_line(address + in_first_line as u64, length - in_first_line));
        self.straddling = bytes;
        Some(&self.straddling[..length])
    }

    /// Reads of a region that the launch has not written yet are not recorded. So a write to one is refused.
    fn write(&mut self, mut address: u64, mut data: &[u8]) -> Option<()> {
        self.shared.region(address).filter(|region| region.has_been_written())?.range(
            address,
            data.len(),
            Purpose::Write,
        )?;
        while !data.is_empty() {
            let offset = address as usize % LINE_BYTES;
            let (part, rest) = data.split_at(data.len().min(LINE_BYTES - offset));
            let line = self.line(address);
            line.bytes[offset..][..part.len()].copy_from_slice(part);
            line.written |= byte_mask(offset, part.len());
            address += part.len() as u64;
            data = rest;
        }
        Some(())
    }
}

/// The way in which a machine reaches global memory.
pub enum Global<'a> {
    Direct(&'a mut GlobalMemory),
    Ahead(Overlay<'a>),
}

impl Global<'_> {
    /// Without what the group has written ahead of its turn.
    #[inline]
    pub fn shared(&self) -> &GlobalMemory {
        match self {
            Global::Direct(global) => global,
            Global::Ahead(overlay) => overlay.shared,
        }
    }

    /// For what a group cannot do ahead of its turn.
    pub fn exclusive(&mut self) -> Result<&mut GlobalMemory, Fault> {
        match self {
            Global::Direct(global) => Ok(global),
            Global::Ahead(_) => Err(fault!("the group must wait for its turn")),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, address: u64, length: usize) -> Option<&[u8]> {
        match self {
            Global::Direct(global) => global.read(address, length),
            Global::Ahead(overlay) => overlay.read(address, length),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u64, data: &[u8]) -> Option<()> {
        match self {
            Global::Direct(global) => global.get_mut(address, data.len()).map(|target| target.copy_from_slice(data)),
            Global::Ahead(overlay) => overlay.write(address, data),
        }
    }
}
