//! The buffer, flat, global and scratch instructions.

use super::Memory;
use super::address::{Addressing, Location, Locations};
use super::formatted::RegisterShape;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Flags, Format, MemoryAccess};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::step::Step;
use crate::run::emulator::waits::MemoryPath;
use crate::run::emulator::wave::Wave;

impl Memory<'_> {
    #[inline(never)]
    pub fn execute_vector(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let mut path = MemoryPath::Vector;
        if let Some(access) = step.info.access {
            let locations = &self.vector_locations(wave, step, access)?;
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
        } else if matches!(step.inst.opcode, buffer_wbinvl1 | buffer_wbinvl1_vol | buffer_wbinvl1_sc) {
            // Vector memory is coherent here, so there is no cache to invalidate.
            return Ok(());
        } else {
            return Err(step.unsupported());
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

    /// Does a load or a store in which a dword of LDS stands in for each lane's VGPR.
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
            let dword = self.read_extended(wave, lane, from[lane], access)?;
            self.write(wave, lane, to[lane], &dword.to_le_bytes())?;
        }
        Ok(())
    }
}

/// Scalar and vector accesses take different ways to memory, so a store may get there before an earlier scalar load.
fn check_no_scalar_load_is_overtaken(wave: &Wave, access: MemoryAccess, locations: &Locations) -> Result<(), Fault> {
    for lane in lanes_in(wave.exec()) {
        let Location::Global(start) = locations[lane] else { continue };
        let end = start.saturating_add(access.bytes.into());
        if wave.waits.scalar_reads.iter().any(|read| start < read.end && read.start < end) {
            let fault = fault!("a store may overtake a scalar load of its address, without a wait on lgkmcnt");
            return Err(fault.in_lane(lane));
        }
    }
    Ok(())
}
