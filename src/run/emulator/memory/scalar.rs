//! The scalar memory instructions. They go through the scalar cache, which vector stores do not update.

use super::address::check_alignment;
use super::buffer::Buffer;
use super::{Location, Memory, Purpose, Touch, atomic};
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Atomic, Flags, MemoryAccess, Reg, Role, Scope};
use crate::run::bits::{read_le, write_le};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::replay;
use crate::run::emulator::step::Step;
use crate::run::emulator::waits::MemoryPath;
use crate::run::emulator::wave::Wave;

/// The bytes that a scalar access touches. They are fewer than it asks for if a buffer's range ends first.
#[derive(Clone, Copy)]
struct Extent {
    address: u64,
    length: usize,
}

impl Memory<'_> {
    pub fn execute_scalar(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        match (step.inst.opcode, step.info.access) {
            (s_scratch_load_dword | s_scratch_load_dwordx2 | s_scratch_load_dwordx4, _) => load_scratch(wave, step)?,
            (s_scratch_store_dword | s_scratch_store_dwordx2 | s_scratch_store_dwordx4, _) => {
                store_scratch(wave, step)?;
            }
            (_, Some(access)) => self.scalar_access(wave, step, access)?,
            (s_memtime | s_memrealtime, _) => wave.set(step.def(0), wave.clock.now),
            (s_dcache_inv | s_dcache_inv_vol, _) => self.global.exclusive()?.invalidate_scalar_cache(),
            // Scalar stores reach memory at once here, so the cache has no dirty line to write back or to discard.
            (s_dcache_wb | s_dcache_wb_vol | s_dcache_discard | s_dcache_discard_x2, _) => {}
            // These only prefetch the translation of an address.
            (s_atc_probe | s_atc_probe_buffer, _) => {}
            // The cache behind the scalar one is coherent here.
            (s_gl1_inv, _) => {}
            (s_get_waveid_in_workgroup, _) => wave.set(step.def(0), wave.place.into()),
            _ if step.info.has(Flags::PREFETCH) => return Ok(()),
            _ => return Err(step.unsupported()),
        }

        let processor = self.program.processor;
        if processor.vccz_bug {
            wave.waits.may_corrupt_vccz = true;
            wave.vccz_is_fresh = false;
        }
        wave.waits.start(MemoryPath::Scalar, step, processor, &mut wave.clock);
        Ok(())
    }

    fn scalar_access(&mut self, wave: &mut Wave, step: &Step, access: MemoryAccess) -> Result<(), Fault> {
        let extent = extent(wave, step, access);
        check_alignment(extent.address, access.bytes.min(4))?;
        match access.kind {
            AccessKind::Load => {
                // LLVM guards the address of `s_load` only, and not the descriptor of `s_buffer_load`.
                let is_guarded =
                    self.program.producer.must_keep_scalar_addresses() && step.buffer_descriptor().is_none();
                if self.program.xnack && is_guarded {
                    replay::check_scalar_load(step, extent.address, access.bytes)?;
                }
                self.scalar_load(wave, step, access, extent)
            }
            AccessKind::Store => self.scalar_store(wave, step, extent),
            AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) => {
                check_alignment(extent.address, access.bytes)?;
                self.scalar_atomic(wave, step, atomic, access, extent)
            }
        }
    }

    fn scalar_load(&mut self, wave: &mut Wave, step: &Step, access: MemoryAccess, extent: Extent) -> Result<(), Fault> {
        let Extent { address, length } = extent;
        let result = step.def(0);
        let sgprs = if result == Reg::NULL { &mut [0] } else { &mut wave.sgprs[result.units()] };
        sgprs.fill(0);
        if length == 0 {
            return Ok(());
        }
        self.note(Touch::read(Location::Global(address), 0, length));
        let bypasses_cache = step.inst.modifiers.glc || step.inst.modifiers.scope != Scope::ComputeUnit;
        let bytes = if bypasses_cache {
            self.global.read(address, length)
        } else {
            self.global.shared().read_cached(address, length)
        };
        let Some(bytes) = bytes else { return Err(self.global.shared().fault(address, length)) };
        for (sgpr, dword) in sgprs.iter_mut().zip(bytes.as_chunks().0) {
            *sgpr = u32::from_le_bytes(*dword);
        }
        if length < 4 {
            let sign = if access.signed { Sign::Signed } else { Sign::Unsigned };
            sgprs[0] = sign.extend(read_le(bytes), 8 * length as u32) as u32;
        }
        wave.waits.scalar_reads.push(address..address + length as u64);
        Ok(())
    }

    fn scalar_store(&mut self, wave: &Wave, step: &Step, extent: Extent) -> Result<(), Fault> {
        let data = step.stored().next().expect("a store has data");
        let mut dwords = [[0; 4]; 4];
        for (dword, sgpr) in dwords.iter_mut().zip(&wave.sgprs[data.units()]) {
            *dword = sgpr.to_le_bytes();
        }
        self.scalar_write(extent, dwords.as_flattened())
    }

    fn scalar_atomic(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        atomic: Atomic,
        access: MemoryAccess,
        extent: Extent,
    ) -> Result<(), Fault> {
        let mut old = 0;
        if extent.length > 0 {
            let Some(bytes) = self.global.read(extent.address, extent.length) else {
                return Err(self.global.shared().fault(extent.address, extent.length));
            };
            old = read_le(bytes);
        }
        let operands = atomic::operand_registers(step, access).map(|reg| wave.get(reg));
        let new = atomic::new_value(atomic, old, operands, access.bytes, wave.mode);
        self.scalar_write(extent, &new.to_le_bytes())?;
        if let AccessKind::AtomicReturn(_) = access.kind {
            wave.set(step.def(0).part(0, access.bytes / 4), old);
        }
        Ok(())
    }

    /// Writes as much of `data` as the extent holds.
    fn scalar_write(&mut self, Extent { address, length }: Extent, data: &[u8]) -> Result<(), Fault> {
        if length == 0 {
            return Ok(());
        }
        let global = self.global.exclusive()?;
        let touch =
            global.read(address, length).map(|old| Touch::write(Location::Global(address), 0, old, &data[..length]));
        global.write_through_cache(address, &data[..length]).ok_or_else(|| global.fault(address, length))?;
        self.note(touch.expect("what can be written can be read"));
        Ok(())
    }
}

fn register_offset(wave: &Wave, step: &Step) -> i64 {
    (wave.scalar(step.inst.operand(Role::Offset)) as u32).into()
}

fn extent(wave: &Wave, step: &Step, access: MemoryAccess) -> Extent {
    let offset = register_offset(wave, step) + i64::from(step.inst.modifiers.offset);
    let Some(descriptor) = step.buffer_descriptor() else {
        let base = wave.scalar(step.inst.operand(Role::Base));
        return Extent { address: base.wrapping_add_signed(offset), length: access.bytes.into() };
    };
    let buffer = Buffer::read(wave, descriptor);
    let room = buffer.records.saturating_sub(offset as u64).next_multiple_of(access.bytes.min(4).into());
    Extent { address: buffer.base.wrapping_add_signed(offset), length: room.min(access.bytes.into()) as usize }
}

/// The swizzled address of `s_scratch_*`. Its register offset counts one lane's bytes, as a private pointer does.
fn scratch_address(wave: &Wave, step: &Step) -> Result<u64, Fault> {
    let offset = register_offset(wave, step) * wave.lanes() as i64 + i64::from(step.inst.modifiers.offset);
    let address = wave.scalar(step.inst.operand(Role::Base)).wrapping_add_signed(offset);
    check_alignment(address, 4)?;
    Ok(address)
}

fn load_scratch(wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let mut address = scratch_address(wave, step)?;
    for sgpr in &mut wave.sgprs[step.def(0).units()] {
        *sgpr = read_le(wave.scratch.swizzled_dword(address, Purpose::Read)?) as u32;
        address += 4;
    }
    Ok(())
}

fn store_scratch(wave: &mut Wave, step: &Step) -> Result<(), Fault> {
    let data = step.stored().next().expect("a store has data");
    let mut address = scratch_address(wave, step)?;
    for &sgpr in &wave.sgprs[data.units()] {
        write_le(wave.scratch.swizzled_dword(address, Purpose::Write)?, sgpr.into());
        address += 4;
    }
    Ok(())
}
