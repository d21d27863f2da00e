//! The instructions that move a register to and from a spill slot or a lane. None of them changes SCC.

use super::{FrameLayout, constant};
use crate::abi::calls::{FRAME_POINTER, STACK_POINTER};
use crate::codegen::regalloc::location::{SpillLane, SpillSlot};
use crate::isa::{Code, Inst, Modifiers, Opcode, Operand, Reg};

#[derive(Clone, Copy)]
pub enum Direction {
    Load,
    Store,
}

impl FrameLayout<'_> {
    /// A load or a store of scratch memory at `base`, which is in the stack pointer's unit, plus `address` and
    /// `offset`, which count a lane's bytes.
    pub(super) fn scratch_access(
        &self,
        direction: Direction,
        data: Reg,
        address: Operand,
        base: Operand,
        offset: u32,
    ) -> Inst {
        let data = data.into();
        let modifiers = Modifiers { offset: offset as i32, ..Modifiers::NONE };
        if !self.has_descriptor() {
            return match direction {
                Direction::Load => Inst::with_modifiers(Opcode::scratch_load_dword, &[data, address, base], modifiers),
                Direction::Store => {
                    Inst::with_modifiers(Opcode::scratch_store_dword, &[address, data, base], modifiers)
                }
            };
        }
        let opcode = match direction {
            Direction::Load => Opcode::buffer_load_dword,
            Direction::Store => Opcode::buffer_store_dword,
        };
        let base = if base == Operand::Off { constant(0) } else { base };
        let modifiers = Modifiers { offen: address != Operand::Off, ..modifiers };
        Inst::with_modifiers(opcode, &[data, address, self.descriptor().into(), base], modifiers)
    }

    /// Loads or stores a spill slot. A far one's offset goes through the `spare` VGPR, since a scalar addition would
    /// overwrite SCC.
    pub fn access_slot(
        &self,
        code: &mut Code,
        direction: Direction,
        data: Reg,
        slot: SpillSlot,
        spare: impl FnOnce() -> Reg,
    ) {
        if slot.0 < self.agpr_slots {
            let agpr = Reg::agpr(slot.0 as u16, 1).into();
            return code.push(match direction {
                Direction::Load => Inst::new(Opcode::v_accvgpr_read_b32, &[data.into(), agpr]),
                Direction::Store => Inst::new(Opcode::v_accvgpr_write_b32, &[agpr, data.into()]),
            });
        }
        let base = if !self.is_callable() {
            Operand::Off
        } else if self.function.frame.moves_stack() {
            FRAME_POINTER.into()
        } else {
            STACK_POINTER.into()
        };

        let offset = self.slot_offset(slot);
        if self.is_near(slot) {
            code.push(self.scratch_access(direction, data, Operand::Off, base, offset));
        } else {
            let address = spare().into();
            code.push(Inst::new(Opcode::v_mov_b32, &[address, constant(offset)]));
            code.push(self.scratch_access(direction, data, address, base, 0));
        }
    }

    /// `lane` counts through all the lane VGPRs.
    pub(super) fn write_lane(&self, lane: u32, value: Operand) -> Inst {
        let vgpr = self.lane_vgprs[(lane / self.wave().lanes) as usize].into();
        Inst::new(Opcode::v_writelane_b32, &[vgpr, value, constant(lane % self.wave().lanes), vgpr])
    }

    pub(super) fn read_lane(&self, sgpr: Reg, lane: u32) -> Inst {
        let vgpr = self.lane_vgprs[(lane / self.wave().lanes) as usize].into();
        Inst::new(Opcode::v_readlane_b32, &[sgpr.into(), vgpr, constant(lane % self.wave().lanes)])
    }

    pub fn spill_scalar(&self, code: &mut Code, spill_lane: SpillLane, value: Operand) {
        let lane = self.saved_sgprs.count() + spill_lane.0;
        match lane.checked_sub(self.resident_lanes()) {
            None => code.push(self.write_lane(lane, value)),
            Some(overflow) => {
                code.push(self.write_lane(self.staging_lane(overflow), value));
                self.access_overflow(code, Direction::Store, overflow);
            }
        }
    }

    pub fn reload_scalar(&self, code: &mut Code, sgpr: Reg, spill_lane: SpillLane) {
        let lane = self.saved_sgprs.count() + spill_lane.0;
        match lane.checked_sub(self.resident_lanes()) {
            None => code.push(self.read_lane(sgpr, lane)),
            Some(overflow) => {
                self.access_overflow(code, Direction::Load, overflow);
                code.push(self.read_lane(sgpr, self.staging_lane(overflow)));
            }
        }
    }

    /// The lane of the first staging VGPR through which the `overflow`th scalar in scratch memory passes.
    fn staging_lane(&self, overflow: u32) -> u32 {
        self.resident_lanes() + overflow % self.wave().lanes
    }

    /// Moves that lane to or from its slot, with that lane alone active.
    fn access_overflow(&self, code: &mut Code, direction: Direction, overflow: u32) {
        let wave = self.wave();
        let exec = wave.exec.into();
        let saved_exec = self.saved_exec.expect("SGPRs are set aside when the lanes overflow").into();
        let [data, address] = *self.lane_vgprs.last_chunk().expect("the last two VGPRs are for staging");
        let slot = SpillSlot(self.spill_slots + overflow / wave.lanes);

        code.push(Inst::new(wave.mov, &[saved_exec, exec]));
        code.push(Inst::new(wave.bfm, &[exec, constant(1), constant(overflow % wave.lanes)]));
        self.access_slot(code, direction, data, slot, || address);
        code.push(Inst::new(wave.mov, &[exec, saved_exec]));
    }
}
