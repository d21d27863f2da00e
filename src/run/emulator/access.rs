//! Runs the memory instructions: moves the data, and starts the operation that a later wait must end.

use super::address::{self, Buffer, Place, Places, misaligned};
use super::memory::{Scratch, Use};
use super::special::{self, Mode};
use super::step::Step;
use super::waits::Kind;
use super::wave::Wave;
use super::{Fault, Memory, active, exchange, fault, halves, quick};
use crate::isa::Opcode::*;
use crate::isa::{Access, AccessKind, Atomic, Format, Half, Pair, Reg, Role};
use crate::run::float::{Float, Rounding};

impl Memory {
    pub(super) fn scalar_access(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        match (step.inst.opcode, step.info.access) {
            (_, Some(access)) => self.scalar_transfer(wave, step, access)?,
            (s_memtime | s_memrealtime, _) => wave.set(step.def(0), wave.time.now),
            (s_dcache_inv | s_dcache_inv_vol, _) => self.global.invalidate_scalar_cache(),
            (s_dcache_wb | s_dcache_wb_vol, _) => {}
            _ => return Err(step.unsupported()),
        }
        if self.processor.vccz_bug {
            (wave.waits.may_corrupt_vccz, wave.vccz_is_fresh) = (true, false);
        }
        wave.waits.start(Kind::Scalar, step, self.processor, &mut wave.time);
        Ok(())
    }

    fn scalar_transfer(&mut self, wave: &mut Wave, step: &Step, access: Access) -> Result<(), Fault> {
        let (inst, base) = (&step.inst, step.inst.operand(Role::Base));
        let offset = i64::from(wave.scalar(inst.operand(Role::Offset)) as u32) + i64::from(inst.modifiers.offset);
        let (start, room) = if base.reg().is_some_and(|reg| reg.width() == 4) {
            let buffer = Buffer::read(wave, base);
            (buffer.base, buffer.records.saturating_sub(offset as u64).next_multiple_of(4))
        } else {
            (wave.scalar(base), u64::MAX)
        };
        let (address, length) = (start.wrapping_add_signed(offset), room.min(access.bytes.into()) as usize);
        if address % 4 != 0 {
            return Err(misaligned(address, 4));
        }
        let bytes = match access.kind {
            _ if length == 0 => Some(&mut [][..]),
            AccessKind::Store => self.global.get(address, length, Use::Write),
            _ if inst.modifiers.glc => self.global.get(address, length, Use::Read),
            _ => self.global.get_cached(address, length),
        };
        let Some(bytes) = bytes else { return Err(self.global.fault(address, length)) };
        let (dwords, sgprs) = (bytes.as_chunks_mut().0, &mut wave.sgprs[step.def(0).units()]);
        if access.kind == AccessKind::Store {
            dwords.iter_mut().zip(sgprs).for_each(|(dword, sgpr)| *dword = sgpr.to_le_bytes());
        } else {
            sgprs.fill(0);
            dwords.iter().zip(sgprs).for_each(|(dword, sgpr)| *sgpr = u32::from_le_bytes(*dword));
            wave.waits.scalar_reads.push(address..address + length as u64);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn vector_access(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let mut kind = if step.info.format == Format::Ds { Kind::Lds } else { Kind::Vector };
        match (step.inst.opcode, step.info.access) {
            _ if step.inst.modifiers.gds => return Err(fault!("the emulator has no GDS")),
            (_, Some(access))
                if kind == Kind::Lds
                    && quick::read_lds(&mut self.lds, wave, step, access, self.processor).is_some() => {}
            (_, Some(access)) => {
                let places = address::places(wave, step, access, step.inst.modifiers.offset, self.processor)?;
                let reaches_lds = || active(wave.exec()).any(|lane| matches!(places[lane], Place::Lds(_)));
                if step.info.format == Format::Flat && reaches_lds() {
                    kind = Kind::FlatLds;
                }
                self.transfer(wave, step, access, &places)?;
            }
            (ds_swizzle_b32 | ds_permute_b32 | ds_bpermute_b32, _) => exchange::permute(wave, step),
            (ds_append | ds_consume, _) => self.count_lanes(wave, step)?,
            (buffer_wbinvl1 | buffer_wbinvl1_vol, _) => return Ok(()),
            _ => return Err(step.unsupported()),
        }
        wave.waits.start(kind, step, self.processor, &mut wave.time);
        Ok(())
    }

    fn transfer(&mut self, wave: &mut Wave, step: &Step, access: Access, places: &Places) -> Result<(), Fault> {
        // Both addresses of a pair are taken before the first load may overwrite their register.
        let second = match access.pair {
            Pair::Single => None,
            _ => Some(&address::places(wave, step, access, step.inst.modifiers.offset1, self.processor)?),
        };
        let elements = [Some(places), second].into_iter().flatten();
        if access.kind != AccessKind::Load && !wave.waits.scalar_reads.is_empty() {
            check_overtaking(wave, access, places)?;
        }
        match access.kind {
            AccessKind::Load => {
                let width = access.bytes.div_ceil(4);
                let mut parts = elements.zip([0, width]);
                parts.try_for_each(|(places, at)| self.load(wave, step.def(0).part(at, width), access, places))
            }
            AccessKind::Store => {
                elements.zip(step.stored()).try_for_each(|(places, data)| self.store(wave, data, access, places))
            }
            AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) => {
                self.atomic(wave, step, atomic, access, places)
            }
        }
    }

    #[inline(always)]
    fn bytes<'a>(
        &'a mut self,
        scratch: &'a mut Scratch,
        lane: usize,
        place: Place,
        length: usize,
        purpose: Use,
    ) -> Option<&'a mut [u8]> {
        match place {
            Place::Global(address) => self.global.get(address, length, purpose),
            Place::Clipped(_, 0) => Some(&mut []),
            Place::Clipped(address, length) => self.global.get(address, length.into(), purpose),
            Place::Lds(address) => self.lds.get(address.into(), length, purpose),
            Place::Private(address) => scratch.lanes[lane].get(address.into(), length, purpose),
        }
    }

    #[cold]
    fn outside(&self, scratch: &Scratch, lane: usize, place: Place, length: usize) -> Fault {
        let (space, address, size) = match place {
            Place::Global(address) | Place::Clipped(address, _) => {
                return self.global.fault(address, length).in_lane(lane);
            }
            Place::Lds(address) => ("LDS", address, self.lds.size()),
            Place::Private(address) => ("scratch", address, scratch.lanes[lane].size()),
        };
        fault!("an access of {length} bytes at offset {} is outside {space}, of {size} bytes", address as i32)
            .in_lane(lane)
    }

    fn load(&mut self, wave: &mut Wave, result: Reg, access: Access, places: &Places) -> Result<(), Fault> {
        match access.bytes {
            4 => self.load_dwords::<1>(wave, result, places),
            8 => self.load_dwords::<2>(wave, result, places),
            12 => self.load_dwords::<3>(wave, result, places),
            16 => self.load_dwords::<4>(wave, result, places),
            _ => self.load_narrow(wave, result, access, places),
        }
    }

    fn load_dwords<const N: usize>(&mut self, wave: &mut Wave, result: Reg, places: &Places) -> Result<(), Fault> {
        let exec = wave.exec();
        let rows = &mut wave.vgprs[result.index().into()..][..N];
        for lane in active(exec) {
            let Some(bytes) = self.bytes(&mut wave.scratch, lane, places[lane], 4 * N, Use::Read) else {
                return Err(self.outside(&wave.scratch, lane, places[lane], 4 * N));
            };
            let dwords = bytes.as_chunks().0;
            for (index, row) in rows.iter_mut().enumerate() {
                row[lane] = dwords.get(index).map_or(0, |&dword| u32::from_le_bytes(dword));
            }
        }
        Ok(())
    }

    fn load_narrow(&mut self, wave: &mut Wave, result: Reg, access: Access, places: &Places) -> Result<(), Fault> {
        let (length, exec) = (usize::from(access.bytes), wave.exec());
        let row = &mut wave.vgprs[usize::from(result.index())];
        for lane in active(exec) {
            let Some(bytes) = self.bytes(&mut wave.scratch, lane, places[lane], length, Use::Read) else {
                return Err(self.outside(&wave.scratch, lane, places[lane], length));
            };
            let value = match *bytes {
                [byte] if access.signed => byte as i8 as u32,
                [low, high] if access.signed => i16::from_le_bytes([low, high]) as u32,
                _ => little_endian(bytes) as u32,
            };
            let old = row[lane];
            row[lane] = match access.half {
                Half::Whole => value,
                Half::Low => old & 0xffff_0000 | value & 0xffff,
                Half::High => old & 0xffff | value << 16,
            };
        }
        Ok(())
    }

    fn store(&mut self, wave: &mut Wave, data: Reg, access: Access, places: &Places) -> Result<(), Fault> {
        let (length, shift) = (usize::from(access.bytes), if access.half == Half::High { 16 } else { 0 });
        let rows = &wave.vgprs[data.index().into()..];
        for lane in active(wave.exec()) {
            let Some(bytes) = self.bytes(&mut wave.scratch, lane, places[lane], length, Use::Write) else {
                return Err(self.outside(&wave.scratch, lane, places[lane], length));
            };
            let (dwords, rest) = bytes.as_chunks_mut();
            dwords.iter_mut().zip(rows).for_each(|(dword, row)| *dword = row[lane].to_le_bytes());
            rest.iter_mut().zip((rows[0][lane] >> shift).to_le_bytes()).for_each(|(byte, value)| *byte = value);
        }
        Ok(())
    }

    fn atomic(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        atomic: Atomic,
        access: Access,
        places: &Places,
    ) -> Result<(), Fault> {
        let (length, width) = (usize::from(access.bytes), access.bytes / 4);
        let mut data = step.stored();
        let first = data.next().expect("an atomic has data");
        // A compare-and-swap outside DS has the new value first, in one tuple with the value to compare.
        let operands = match data.next() {
            Some(second) => [first, second],
            None => [first.part(first.width() - width, width), first.part(0, width)],
        };
        for lane in active(wave.exec()) {
            let operands = operands.map(|reg| wave.lane(reg.into(), lane));
            let Some(bytes) = self.bytes(&mut wave.scratch, lane, places[lane], length, Use::Write) else {
                return Err(self.outside(&wave.scratch, lane, places[lane], length));
            };
            let old = little_endian(bytes);
            let new = combine(atomic, old, operands, if width == 1 { Float::F32 } else { Float::F64 }, wave.mode);
            bytes.iter_mut().zip(new.to_le_bytes()).for_each(|(byte, value)| *byte = value);
            if let AccessKind::AtomicReturn(_) = access.kind {
                let rows = wave.rows_mut(step.def(0).part(0, width));
                rows.iter_mut().zip(halves(old)).for_each(|(row, half)| row[lane] = half);
            }
        }
        Ok(())
    }

    /// `ds_append` and `ds_consume` change a counter by the number of active lanes, and give each its old value.
    fn count_lanes(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let place = Place::Lds((wave.get(Reg::M0) as u32 & 0xffff).wrapping_add_signed(step.inst.modifiers.offset));
        let (exec, sign) = (wave.exec(), if step.inst.opcode == ds_append { 1 } else { -1 });
        let Some(bytes) = self.bytes(&mut wave.scratch, 0, place, 4, Use::Write) else {
            return Err(self.outside(&wave.scratch, 0, place, 4));
        };
        let old = little_endian(bytes) as u32;
        bytes.copy_from_slice(&old.wrapping_add_signed(sign * exec.count_ones() as i32).to_le_bytes());
        active(exec).for_each(|lane| wave.rows_mut(step.def(0))[0][lane] = old);
        Ok(())
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn check_overtaking(wave: &Wave, access: Access, places: &Places) -> Result<(), Fault> {
    for lane in active(wave.exec()) {
        if let Place::Global(start) = places[lane]
            && wave
                .waits
                .scalar_reads
                .iter()
                .any(|read| start < read.end && read.start < start.saturating_add(access.bytes.into()))
        {
            return Err(
                fault!("a store may overtake a scalar load of its address, without a wait on lgkmcnt").in_lane(lane)
            );
        }
    }
    Ok(())
}

/// The value that an atomic leaves in memory. `f` has the size of the operands, whether or not they are floats.
fn combine(atomic: Atomic, old: u64, [data, second]: [u64; 2], f: Float, mode: Mode) -> u64 {
    let input = |x| if mode.flushes_inputs(f) { f.flush(x) } else { x };
    let signed_order = |x: &u64| x ^ f.sign();
    match atomic {
        Atomic::Swap => data,
        Atomic::Cmpswap if old == data => second,
        Atomic::Fcmpswap if f.to_f64(old) == f.to_f64(data) => second,
        Atomic::Cmpswap | Atomic::Fcmpswap => old,
        Atomic::Add => old.wrapping_add(data),
        Atomic::Sub => old.wrapping_sub(data),
        Atomic::Rsub => data.wrapping_sub(old),
        Atomic::Smin => std::cmp::min_by_key(old, data, signed_order),
        Atomic::Smax => std::cmp::max_by_key(old, data, signed_order),
        Atomic::Umin => old.min(data),
        Atomic::Umax => old.max(data),
        Atomic::And => old & data,
        Atomic::Or => old | data,
        Atomic::Xor => old ^ data,
        Atomic::Mskor => old & !data | second,
        Atomic::Inc if old >= data => 0,
        Atomic::Inc => old + 1,
        Atomic::Dec if old == 0 || old > data => data,
        Atomic::Dec => old - 1,
        Atomic::Fmin => special::min(f, old, data, mode),
        Atomic::Fmax => special::max(f, old, data, mode),
        Atomic::Fadd => match f.add(input(old), input(data), Rounding::Nearest) {
            sum if mode.flushes_outputs(f) => f.flush(sum),
            sum => sum,
        },
    }
}
