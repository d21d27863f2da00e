//! The buffer, flat, global and scratch instructions.

use super::address::{Addressing, Location, Locations};
use super::formatted::RegisterShape;
use super::{Memory, traffic};
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Flags, Format, MemoryAccess, Reg};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::step::Step;
use crate::run::emulator::waits::{MemoryPath, counter_name, scalar_counter};
use crate::run::emulator::wave::Wave;

impl Memory<'_> {
    #[inline(never)]
    pub fn execute_vector(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let mut path = MemoryPath::Vector;
        if let Some(access) = step.info.access {
            let locations = &self.vector_locations(wave, step, access)?;
            wave.clock.cache_lines += traffic::cache_lines(wave, access, locations);
            let is_in_lds = |lane: usize| matches!(locations[lane], Location::Lds(_));
            if step.info.format == Format::Flat && lanes_in(wave.exec()).any(is_in_lds) {
                path = MemoryPath::FlatLds;
            }
            if step.info.has(Flags::LDS_DMA) {
                self.transfer_with_lds(wave, step, access, locations)?;
            } else {
                self.access(wave, step, access, locations)?;
            }
        } else if let Some(shape) = RegisterShape::of(step.info) {
            self.formatted_access(wave, step, shape)?;
        } else {
            match step.inst.opcode {
                // Vector memory is coherent here, so there is no cache to invalidate or to write back.
                buffer_wbinvl1 | buffer_wbinvl1_vol | buffer_wbinvl1_sc | buffer_gl0_inv | buffer_gl1_inv => {
                    return Ok(());
                }
                // These count as accesses do.
                buffer_wbl2 | buffer_invl2 | buffer_inv | global_inv | global_wb | global_wbinv => {}
                global_load_dword_addtid | global_store_dword_addtid => {
                    let access = dword_access(step);
                    let locations = Addressing::new(wave, step, access, wave.processor).global_locations_by_lane()?;
                    self.access(wave, step, access, &locations)?;
                }
                global_load_block | global_store_block | scratch_load_block | scratch_store_block => {
                    self.block_access(wave, step)?;
                }
                _ if step.info.has(Flags::CROSS_LANE) => self.transposed_load(wave, step)?,
                _ => return Err(step.unsupported()),
            }
        }
        wave.waits.start(path, step, self.program.processor, &mut wave.clock);
        Ok(())
    }

    #[inline]
    pub(super) fn vector_locations(&self, wave: &Wave, step: &Step, access: MemoryAccess) -> Result<Locations, Fault> {
        let locations = Addressing::new(wave, step, access, self.program.processor).locations();
        if let Ok(locations) = &locations
            && access.kind != AccessKind::Load
            && !wave.waits.scalar_reads.is_empty()
        {
            check_no_scalar_load_is_overtaken(wave, access, locations)?;
        }
        locations
    }

    /// Does a load, a store or an atomic of one element in each lane.
    pub(super) fn access(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        access: MemoryAccess,
        at: &Locations,
    ) -> Result<(), Fault> {
        match access.kind {
            AccessKind::Load => self.load(wave, step.def(0), access, at),
            AccessKind::Store => self.store(wave, step.stored().next().expect("a store has data"), access, at),
            AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) => {
                self.atomic(wave, step, atomic, access, at)
            }
        }
    }

    /// Moves those of 32 VGPRs whose bit in m0 is set. Each keeps its place in the block.
    fn block_access(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let access = dword_access(step);
        let addressing = |index: usize| {
            let offset = step.inst.modifiers.offset + 4 * index as i32;
            Addressing::new(wave, step, access, wave.processor).with_offset(offset).locations()
        };
        // All addresses are taken before a load may overwrite their register.
        let chosen = lanes_in(wave.get(Reg::M0)).map(|index| Ok((index as u8, addressing(index)?)));
        for (index, locations) in chosen.collect::<Result<Vec<_>, Fault>>()? {
            match step.stored().next() {
                Some(data) => self.store(wave, data.part(index, 1), access, &locations)?,
                None => self.load(wave, step.def(0).part(index, 1), access, &locations)?,
            }
        }
        Ok(())
    }

    /// Does a load or a store in which a slot of LDS stands in for each lane's VGPRs.
    fn transfer_with_lds(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        access: MemoryAccess,
        at: &Locations,
    ) -> Result<(), Fault> {
        let in_lds = Addressing::new(wave, step, access, self.program.processor).lds_locations_from_m0()?;
        let [from, to] = if access.kind == AccessKind::Load { [at, &in_lds] } else { [&in_lds, at] };
        for lane in lanes_in(wave.exec()) {
            let length = usize::from(access.bytes.max(4));
            let data = match length {
                4 => self.read_extended(wave, lane, from[lane], access)?.into(),
                _ => self.read(wave, lane, from[lane], length)?,
            };
            self.write(wave, lane, to[lane], &data.to_le_bytes()[..length])?;
        }
        Ok(())
    }
}

fn dword_access(step: &Step) -> MemoryAccess {
    MemoryAccess::new(if step.info.has(Flags::STORE) { AccessKind::Store } else { AccessKind::Load }, 4)
}

/// Scalar and vector accesses take different ways to memory, so a store may get there before an earlier scalar load.
fn check_no_scalar_load_is_overtaken(wave: &Wave, access: MemoryAccess, locations: &Locations) -> Result<(), Fault> {
    for lane in lanes_in(wave.exec()) {
        let Location::Global(start) = locations[lane] else { continue };
        let end = start.saturating_add(access.bytes.into());
        if wave.waits.scalar_reads.iter().any(|read| start < read.end && read.start < end) {
            let counter = counter_name(scalar_counter(wave.processor), wave.processor);
            let fault = fault!("a store may overtake a scalar load of its address, without a wait on {counter}");
            return Err(fault.in_lane(lane));
        }
    }
    Ok(())
}
