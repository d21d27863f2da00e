//! The code that enters a function, leaves it, and calls another.

use super::{Direction, FrameLayout, PASSED_DESCRIPTOR, constant};
use crate::abi::calls::{FRAME_POINTER, RETURN_ADDRESS, STACK_POINTER};
use crate::abi::{Inputs, Startup};
use crate::codegen::regalloc::location::SpillSlot;
use crate::isa::{Code, Hwreg, Inst, Opcode, Operand, Reg, Relocation, SymbolRef};

impl FrameLayout<'_> {
    pub fn prologue(&self, code: &mut Code) {
        match self.context.startup {
            Some(startup) => self.kernel_prologue(code, startup),
            None => self.callee_prologue(code),
        }
    }

    fn callee_prologue(&self, code: &mut Code) {
        self.transfer_saved_vgprs(code, Direction::Store);
        for (lane, sgpr) in self.saved_lanes() {
            code.push(self.write_lane(lane, sgpr.into()));
        }
        if self.function.frame.moves_stack() {
            set(code, FRAME_POINTER, STACK_POINTER.into());
            self.move_stack(code, Opcode::s_add_i32, self.bytes());
        }
    }

    /// The end of a callable function, with its return.
    pub fn epilogue(&self, code: &mut Code) {
        if self.function.frame.moves_stack() {
            set(code, STACK_POINTER, FRAME_POINTER.into());
        }
        for (lane, sgpr) in self.saved_lanes() {
            code.push(self.read_lane(sgpr, lane));
        }
        self.transfer_saved_vgprs(code, Direction::Load);
        code.push(Inst::new(Opcode::s_setpc_b64, &[RETURN_ADDRESS.into()]));
    }

    pub fn call(&self, code: &mut Code, target: Operand) {
        if self.moves_descriptor() {
            for half in [0, 2] {
                let to = PASSED_DESCRIPTOR.part(half, 2);
                let from = self.descriptor().part(half, 2);
                code.push(Inst::new(Opcode::s_mov_b64, &[to.into(), from.into()]));
            }
        }
        code.push(Inst::new(Opcode::s_swappc_b64, &[RETURN_ADDRESS.into(), target]));
    }

    /// Each of the caller's SGPRs that is saved, after its lane.
    fn saved_lanes(&self) -> impl Iterator<Item = (u32, Reg)> {
        (0..).zip(self.saved_sgprs.iter().map(|index| Reg::sgpr(index as u16, 1)))
    }

    /// A lane's bytes in the stack pointer's unit.
    fn stack_steps(&self, lane_bytes: u32) -> Operand {
        constant(lane_bytes << self.context.target.stack_shift())
    }

    fn move_stack(&self, code: &mut Code, opcode: Opcode, lane_bytes: u32) {
        if lane_bytes > 0 {
            code.push(Inst::new(opcode, &[STACK_POINTER.into(), STACK_POINTER.into(), self.stack_steps(lane_bytes)]));
        }
    }

    /// Stores or loads the caller's VGPRs. The stack pointer is at the frame's start, and vcc and SCC are free.
    fn transfer_saved_vgprs(&self, code: &mut Code, direction: Direction) {
        if self.save_slots() == 0 {
            return;
        }
        // No VGPR is free to hold an address, so the stack pointer moves to slots that no offset reaches.
        let first = self.all_spill_slots();
        let last = first + self.save_slots() - 1;
        let detour = if self.is_near(SpillSlot(last)) { 0 } else { self.slot_offset(SpillSlot(first)) };
        let transfer = |slot: u32, vgpr: Reg| {
            let offset = self.slot_offset(SpillSlot(slot)) - detour;
            self.scratch_access(direction, vgpr, Operand::Off, STACK_POINTER.into(), offset)
        };

        self.move_stack(code, Opcode::s_add_i32, detour);
        for (slot, index) in (first..).zip(self.saved_vgprs.iter()) {
            code.push(transfer(slot, Reg::vgpr(index as u16, 1)));
        }
        if !self.lane_vgprs.is_empty() {
            // `v_writelane` reaches inactive lanes, which belong to the caller in every VGPR.
            let wave = self.wave();
            code.push(Inst::new(wave.or_saveexec, &[wave.vcc.into(), Operand::Const(wave.all_lanes)]));
            for (slot, &vgpr) in (first + self.saved_vgprs.count()..).zip(&self.lane_vgprs) {
                code.push(transfer(slot, vgpr));
            }
            code.push(Inst::new(wave.mov, &[wave.exec.into(), wave.vcc.into()]));
        }
        self.move_stack(code, Opcode::s_sub_i32, detour);
    }

    fn kernel_prologue(&self, code: &mut Code, startup: Startup) {
        if self.has_descriptor() {
            self.find_scratch(code, startup);
        }
        if self.function.frame.moves_stack() {
            set(code, STACK_POINTER, self.stack_steps(self.bytes()));
        }
    }

    /// Points flat scratch and the scratch descriptor at this wave's part of scratch memory.
    fn find_scratch(&self, code: &mut Code, startup: Startup) {
        let wave_offset = startup.reg(Inputs::WAVE_OFFSET);
        if startup.inputs.contains(Inputs::FLAT_SCRATCH) {
            self.set_up_flat_scratch(code, startup.reg(Inputs::FLAT_SCRATCH), wave_offset);
        }
        if self.uses_scratch {
            if !startup.inputs.contains(Inputs::SCRATCH_DESCRIPTOR) {
                self.build_descriptor(code);
            }
            add_to_address(code, self.descriptor(), self.descriptor(), wave_offset);
        }
    }

    fn set_up_flat_scratch(&self, code: &mut Code, initial: Reg, wave_offset: Reg) {
        if !Reg::FLAT_SCRATCH.exists_on(self.processor()) {
            // The address goes into two hardware registers.
            add_to_address(code, initial, initial, wave_offset);
            for (field, half) in Hwreg::FLAT_SCRATCH.into_iter().zip([initial.lo(), initial.hi()]) {
                code.push(Inst::new(Opcode::s_setreg_b32, &[Operand::Const(field.bits()), half.into()]));
            }
            return;
        }
        if self.processor().flat_scratch_is_pointer {
            add_to_address(code, Reg::FLAT_SCRATCH, initial, wave_offset);
            return;
        }
        // The register holds a lane's size, and then the wave's offset in units of 256 bytes.
        let offset = initial.lo().into();
        set(code, Reg::FLAT_SCRATCH.lo(), initial.hi().into());
        code.push(Inst::new(Opcode::s_add_i32, &[offset, offset, wave_offset.into()]));
        code.push(Inst::new(Opcode::s_lshr_b32, &[Reg::FLAT_SCRATCH.hi().into(), offset, constant(8)]));
    }

    /// With no OS, the loader fills in the descriptor's address through two symbols.
    fn build_descriptor(&self, code: &mut Code) {
        let symbols = self.context.scratch_symbols.expect("a kernel with no OS has the scratch symbols");
        let [low, high] =
            symbols.map(|symbol| Operand::Symbol(SymbolRef { symbol, relocation: Relocation::Abs32Lo, addend: 0 }));
        let size = constant(u32::MAX);
        let flags = constant(self.context.target.processor.scratch_descriptor_flags);
        for (index, dword) in (0..).zip([low, high, size, flags]) {
            set(code, self.descriptor().part(index, 1), dword);
        }
    }
}

fn set(code: &mut Code, sgpr: Reg, value: Operand) {
    code.push(Inst::new(Opcode::s_mov_b32, &[sgpr.into(), value]));
}

/// `sum = base + offset`, in the first two SGPRs of `sum` and `base`.
fn add_to_address(code: &mut Code, sum: Reg, base: Reg, offset: Reg) {
    code.push(Inst::new(Opcode::s_add_u32, &[sum.lo().into(), base.lo().into(), offset.into()]));
    code.push(Inst::new(Opcode::s_addc_u32, &[sum.hi().into(), base.hi().into(), constant(0)]));
}
