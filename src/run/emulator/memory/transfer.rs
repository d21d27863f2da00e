//! Moves each active lane's data between its location and its VGPRs.

use super::Memory;
use super::address::{Location, Locations};
use crate::isa::{Half, MemoryAccess, Reg};
use crate::run::bits::read_le;
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::wave::{Wave, row_index};

impl Memory<'_> {
    pub(super) fn load(
        &mut self,
        wave: &mut Wave,
        result: Reg,
        access: MemoryAccess,
        from: &Locations,
    ) -> Result<(), Fault> {
        match access.bytes {
            4 => self.load_dwords::<1>(wave, result, from),
            8 => self.load_dwords::<2>(wave, result, from),
            12 => self.load_dwords::<3>(wave, result, from),
            16 => self.load_dwords::<4>(wave, result, from),
            _ => self.load_narrow(wave, result, access, from),
        }
    }

    fn load_dwords<const N: usize>(&mut self, wave: &mut Wave, result: Reg, from: &Locations) -> Result<(), Fault> {
        let exec = wave.exec();
        let rows = &mut wave.vgprs[row_index(result)..][..N];
        for lane in lanes_in(exec) {
            let Some(bytes) = self.get(&mut wave.scratch, lane, from[lane], 4 * N) else {
                return Err(self.out_of_bounds(&wave.scratch, lane, from[lane], 4 * N));
            };
            let (dwords, _) = bytes.as_chunks();
            for (index, row) in rows.iter_mut().enumerate() {
                row[lane] = dwords.get(index).map_or(0, |&dword| u32::from_le_bytes(dword));
            }
        }
        Ok(())
    }

    fn load_narrow(
        &mut self,
        wave: &mut Wave,
        result: Reg,
        access: MemoryAccess,
        from: &Locations,
    ) -> Result<(), Fault> {
        let kept = if self.program.sramecc && wave.processor.ecc_clears_other_half { 0 } else { u32::MAX };
        for lane in lanes_in(wave.exec()) {
            let value = self.read_extended(wave, lane, from[lane], access)?;
            let dword = &mut wave.row_mut(result)[lane];
            *dword = merge_half(*dword & kept, value, access.half);
        }
        Ok(())
    }

    /// Reads up to a dword for one lane, and extends it as the access says.
    #[inline(always)]
    pub(super) fn read_extended(
        &mut self,
        wave: &mut Wave,
        lane: usize,
        from: Location,
        access: MemoryAccess,
    ) -> Result<u32, Fault> {
        let length = usize::from(access.bytes);
        let Some(bytes) = self.get(&mut wave.scratch, lane, from, length) else {
            return Err(self.out_of_bounds(&wave.scratch, lane, from, length));
        };
        Ok(match *bytes {
            [byte] if access.signed => byte as i8 as u32,
            [byte] => byte.into(),
            [low, high] if access.signed => i16::from_le_bytes([low, high]) as u32,
            [low, high] => u16::from_le_bytes([low, high]).into(),
            _ => read_le(bytes) as u32,
        })
    }

    pub(super) fn store(
        &mut self,
        wave: &mut Wave,
        data: Reg,
        access: MemoryAccess,
        to: &Locations,
    ) -> Result<(), Fault> {
        match access.bytes {
            1 => self.store_bytes::<1>(wave, data, access.half, to),
            2 => self.store_bytes::<2>(wave, data, access.half, to),
            4 => self.store_bytes::<4>(wave, data, access.half, to),
            8 => self.store_bytes::<8>(wave, data, access.half, to),
            12 => self.store_bytes::<12>(wave, data, access.half, to),
            _ => self.store_bytes::<16>(wave, data, access.half, to),
        }
    }

    fn store_bytes<const N: usize>(
        &mut self,
        wave: &mut Wave,
        data: Reg,
        half: Half,
        to: &Locations,
    ) -> Result<(), Fault> {
        let shift = if half == Half::High { 16 } else { 0 };
        let rows = &wave.vgprs[row_index(data)..][..N.div_ceil(4)];
        for lane in lanes_in(wave.exec()) {
            let mut dwords = [[0; 4]; 4];
            for (dword, row) in dwords.iter_mut().zip(rows) {
                *dword = (row[lane] >> shift).to_le_bytes();
            }
            if self.put(&mut wave.scratch, lane, to[lane], &dwords.as_flattened()[..N]).is_none() {
                return Err(self.out_of_bounds(&wave.scratch, lane, to[lane], N));
            }
        }
        Ok(())
    }

    /// Reads up to 16 bytes for one lane. What lies beyond a buffer's range reads as 0.
    pub(super) fn read(&mut self, wave: &mut Wave, lane: usize, from: Location, length: usize) -> Result<u128, Fault> {
        let Some(bytes) = self.get(&mut wave.scratch, lane, from, length) else {
            return Err(self.out_of_bounds(&wave.scratch, lane, from, length));
        };
        let mut value = [0; 16];
        value[..bytes.len()].copy_from_slice(bytes);
        Ok(u128::from_le_bytes(value))
    }

    /// Writes bytes for one lane, but for those beyond a buffer's range.
    pub(super) fn write(&mut self, wave: &mut Wave, lane: usize, to: Location, data: &[u8]) -> Result<(), Fault> {
        self.put(&mut wave.scratch, lane, to, data)
            .ok_or_else(|| self.out_of_bounds(&wave.scratch, lane, to, data.len()))
    }
}

/// A dword with `value` in one of its halves, or in place of all of it.
#[inline]
pub fn merge_half(dword: u32, value: u32, half: Half) -> u32 {
    match half {
        Half::Whole => value,
        Half::Low => dword & 0xffff_0000 | value & 0xffff,
        Half::High => dword & 0xffff | value << 16,
    }
}
