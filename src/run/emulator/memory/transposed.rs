//! The loads that transpose a small matrix among neighbouring lanes, so that it suits a matrix product.

use super::Memory;
use super::address::Addressing;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, MemoryAccess};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::LANES;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

impl Memory<'_> {
    /// Each lane reads a run of elements. Laid end to end, the runs of a group of lanes are the rows of a matrix with a
    /// column for each of those lanes, and each lane gets its column.
    pub(super) fn transposed_load(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let (group_lanes, element_bits) = match step.inst.opcode {
            global_load_tr_b64 => (8, 8),
            global_load_tr_b128 => (8, 16),
            ds_read_b64_tr_b4 => (16, 4),
            ds_read_b64_tr_b8 => (16, 8),
            ds_read_b64_tr_b16 => (16, 16),
            _ => return Err(step.not_modelled("the order of the elements")),
        };
        if wave.exec() == 0 {
            return Ok(());
        }
        if wave.exec() != wave.processor.wave_size.all_lanes {
            return Err(fault!("a load that transposes needs all lanes to be active"));
        }

        let result = step.def(0);
        let access = MemoryAccess::new(AccessKind::Load, 4 * result.width());
        let locations = Addressing::new(wave, step, access, wave.processor).locations()?;
        let mut runs = [0; LANES];
        for lane in 0..wave.lanes() {
            runs[lane] = self.read(wave, lane, locations[lane], access.bytes.into())?;
        }

        let run_length = 8 * usize::from(access.bytes) / element_bits;
        for lane in 0..wave.lanes() {
            let first_lane = lane - lane % group_lanes;
            let mut column = 0;
            for row in 0..run_length {
                let position = row * group_lanes + lane % group_lanes;
                let element = runs[first_lane + position / run_length] >> (position % run_length * element_bits);
                column |= (element & ((1 << element_bits) - 1)) << (row * element_bits);
            }
            for (dword, row) in wave.rows_mut(result).iter_mut().enumerate() {
                row[lane] = (column >> (32 * dword)) as u32;
            }
        }
        Ok(())
    }
}
