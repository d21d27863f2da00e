//! The registers that the calling convention sets aside, the layout of the frame, and the code that enters and leaves it.
//!
//! A frame holds what selection put there, then the spill slots, then the VGPRs that a callable function saves.

use super::regset::RegSet;
use crate::abi::calls::{FRAME_POINTER, RETURN_ADDRESS, STACK_ALIGN, STACK_POINTER};
use crate::abi::{Inputs, Startup};
use crate::codegen::Context;
use crate::codegen::program::File;
use crate::isa::{Code, Format, Generation, Inst, Modifiers, Opcode, Operand, Processor, Reg, Relocation, SymbolRef};
use crate::mir::{self, Function, Op};

/// Where a callee finds the scratch descriptor.
const PASSED_DESCRIPTOR: Reg = Reg::sgpr(0, 4);
/// The first aligned four SGPRs that survive a call.
const SAVED_DESCRIPTOR: Reg = Reg::sgpr(36, 4);
const DWORD: u32 = 4;
/// A scalar passes to scratch memory through one VGPR, and a far slot's address through another.
const STAGING_VGPRS: u32 = 2;

/// The registers that a callee leaves as it found them.
pub fn callee_saved(file: File) -> RegSet {
    let (stripes, first) = if file == File::Sgpr { (0x00ff_00ff_00ff_00ff, 32) } else { (0xff00_ff00_ff00_ff00, 40) };
    let striped = RegSet::repeating(stripes) & !RegSet::range(0..first);
    if file == File::Sgpr {
        (striped | RegSet::range(96..RegSet::CAPACITY) | PASSED_DESCRIPTOR.into()) & RegSet::range(0..Reg::SGPRS.into())
    } else {
        striped
    }
}

pub struct Frame<'a> {
    function: &'a Function,
    context: &'a Context<'a>,
    pub uses_scratch: bool,
    pub slots: u32,
    /// How many lanes hold spilled scalars. They follow the saved SGPRs.
    pub spill_lanes: u32,
    /// The VGPRs that supply all those lanes.
    pub lane_vgprs: Vec<Reg>,
    /// If the lanes overflow into scratch memory, the pair that keeps exec during an access to that.
    pub saved_exec: Option<Reg>,
    saved_sgprs: RegSet,
    saved_vgprs: RegSet,
}

impl<'a> Frame<'a> {
    pub fn new(function: &'a Function, context: &'a Context<'a>, spills_vectors: bool) -> Frame<'a> {
        let uses_scratch =
            spills_vectors || function.frame.uses_scratch || function.frame.has_calls || context.startup.is_none();
        let (saved_sgprs, saved_vgprs) = (RegSet::EMPTY, RegSet::EMPTY);
        Frame {
            function,
            context,
            uses_scratch,
            slots: 0,
            spill_lanes: 0,
            lane_vgprs: Vec::new(),
            saved_exec: None,
            saved_sgprs,
            saved_vgprs,
        }
    }

    pub fn is_callable(&self) -> bool {
        self.context.startup.is_none()
    }

    /// With no OS, the first SGPRs hold other inputs when the prologue runs, so the descriptor lies beyond them.
    pub fn descriptor(&self) -> Reg {
        match self.context.startup {
            Some(startup) if !startup.inputs.contains(Inputs::SCRATCH_DESCRIPTOR) => {
                let past_inputs = (startup.reg(Inputs::WAVE_OFFSET).index() + 1).next_multiple_of(4);
                if self.function.frame.has_calls { SAVED_DESCRIPTOR } else { Reg::sgpr(past_inputs, 4) }
            }
            _ => PASSED_DESCRIPTOR,
        }
    }

    /// The SGPRs that are never allocated.
    pub fn reserved_sgprs(&self) -> RegSet {
        let reserved = [
            (self.uses_scratch, self.descriptor()),
            (self.is_callable() || self.function.frame.moves_stack(), STACK_POINTER),
            (self.is_callable(), FRAME_POINTER),
            (self.is_callable(), RETURN_ADDRESS),
        ];
        reserved
            .into_iter()
            .filter(|&(is_reserved, _)| is_reserved)
            .fold(RegSet::EMPTY, |set, (_, reg)| set | reg.into())
    }

    /// Whether the function's own body needs a register to reach its stack.
    pub fn holds_stack(&self, reg: Reg) -> bool {
        let has_stack = self.function.frame.uses_scratch || self.function.frame.has_calls || self.spill_slots() > 0;
        let holders = self.reserved_sgprs() & !RegSet::from(RETURN_ADDRESS);
        has_stack && reg.is_scalar() && holders & reg.into() != RegSet::EMPTY
    }

    /// The registers of a file that an instruction overwrites, beside its results: before it has read its sources, and
    /// in all.
    pub fn clobbers(&self, inst: &mir::Inst, file: File) -> (RegSet, RegSet) {
        match inst.op {
            Op::Call if file == File::Sgpr && self.descriptor() != PASSED_DESCRIPTOR => {
                (PASSED_DESCRIPTOR.into(), !callee_saved(file) | PASSED_DESCRIPTOR.into())
            }
            Op::Call => match self.context.callee_vgprs.filter(|_| file == File::Vgpr) {
                Some(count) => (RegSet::EMPTY, RegSet::range(0..count) & !callee_saved(file)),
                None => (RegSet::EMPTY, !callee_saved(file)),
            },
            Op::Asm(id) => {
                let clobbers =
                    self.function.asms[id].clobbers.iter().filter(|reg| reg.is_vgpr() == (file == File::Vgpr));
                let clobbers = clobbers.fold(RegSet::EMPTY, |set, &reg| set | reg.into());
                (clobbers, clobbers)
            }
            _ => (RegSet::EMPTY, RegSet::EMPTY),
        }
    }

    /// Notes that the function writes these registers of a file.
    pub fn save(&mut self, file: File, written: RegSet) {
        if !self.is_callable() {
            return;
        }
        let saved = written & callee_saved(file);
        if file == File::Vgpr {
            self.saved_vgprs = saved;
            return;
        }
        self.saved_sgprs = saved;
        if self.function.frame.has_calls || written & RETURN_ADDRESS.into() != RegSet::EMPTY {
            self.saved_sgprs |= RETURN_ADDRESS.into();
        }
        if self.function.frame.moves_stack() {
            self.saved_sgprs |= FRAME_POINTER.into();
        }
    }

    pub fn lanes(&self) -> u32 {
        self.spill_lanes + self.saved_sgprs.count()
    }

    /// The fewest VGPRs for scalars with which any number can be spilled: one for the saved SGPRs, and the two through
    /// which the others reach scratch memory.
    pub fn least_holders(&self) -> u32 {
        STAGING_VGPRS + 1
    }

    /// How many lanes of VGPRs hold scalars.
    fn resident_lanes(&self) -> u32 {
        let staging = if self.saved_exec.is_some() { STAGING_VGPRS } else { 0 };
        (self.lane_vgprs.len() as u32).saturating_sub(staging) * Processor::WAVE_SIZE
    }

    /// The slots of spilled VGPRs, and after them those that each hold a wave's worth of scalars.
    fn spill_slots(&self) -> u32 {
        self.slots + self.lanes().saturating_sub(self.resident_lanes()).div_ceil(Processor::WAVE_SIZE)
    }

    fn slot_offset(&self, slot: u32) -> u32 {
        self.function.frame.size.saturating_add(slot * DWORD)
    }

    /// For each lane, with the padding that keeps a callee's frame aligned.
    pub fn bytes(&self) -> u32 {
        let saved = if self.is_callable() { self.saved_vgprs.count() + self.lane_vgprs.len() as u32 } else { 0 };
        let alignment = if self.function.frame.moves_stack() { STACK_ALIGN as u32 } else { 1 };
        self.slot_offset(self.spill_slots() + saved).checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
    }

    /// Whether an instruction's own offset field reaches this slot.
    pub fn is_near(&self, slot: u32) -> bool {
        self.slot_offset(slot) <= *self.context.target.processor.offset_range(Format::Mubuf).end() as u32
    }

    fn access(&self, opcode: Opcode, data: Reg, address: Operand, base: Operand, offset: u32) -> Inst {
        let modifiers = Modifiers { offset: offset as i32, offen: address != Operand::Off, ..Modifiers::NONE };
        Inst::with_modifiers(opcode, &[data.into(), address, self.descriptor().into(), base], modifiers)
    }

    /// Loads or stores a spill slot. A far one's offset goes through the `spare` VGPR, since a scalar addition would
    /// overwrite SCC.
    pub fn access_slot(&self, code: &mut Code, opcode: Opcode, data: Reg, slot: u32, spare: impl FnOnce() -> Reg) {
        let base = match (self.is_callable(), self.function.frame.moves_stack()) {
            (false, _) => Operand::Const(0),
            (true, false) => STACK_POINTER.into(),
            (true, true) => FRAME_POINTER.into(),
        };
        if self.is_near(slot) {
            code.push(self.access(opcode, data, Operand::Off, base, self.slot_offset(slot)));
        } else {
            let address = spare().into();
            code.push(Inst::new(Opcode::v_mov_b32, &[address, constant(self.slot_offset(slot))]));
            code.push(self.access(opcode, data, address, base, 0));
        }
    }

    fn lane(&self, lane: u32) -> (Operand, Operand) {
        (self.lane_vgprs[(lane / Processor::WAVE_SIZE) as usize].into(), constant(lane % Processor::WAVE_SIZE))
    }

    fn write_lane(&self, lane: u32, value: Operand) -> Inst {
        let (vgpr, index) = self.lane(lane);
        Inst::new(Opcode::v_writelane_b32, &[vgpr, value, index, vgpr])
    }

    fn read_lane(&self, sgpr: Reg, lane: u32) -> Inst {
        let (vgpr, index) = self.lane(lane);
        Inst::new(Opcode::v_readlane_b32, &[sgpr.into(), vgpr, index])
    }

    pub fn spill_scalar(&self, code: &mut Code, spill_lane: u32, value: Operand) {
        let lane = self.saved_sgprs.count() + spill_lane;
        let Some(overflow) = lane.checked_sub(self.resident_lanes()) else {
            return code.push(self.write_lane(lane, value));
        };
        code.push(self.write_lane(self.resident_lanes() + overflow % Processor::WAVE_SIZE, value));
        self.access_overflow(code, Opcode::buffer_store_dword, overflow);
    }

    pub fn reload_scalar(&self, code: &mut Code, sgpr: Reg, spill_lane: u32) {
        let lane = self.saved_sgprs.count() + spill_lane;
        let Some(overflow) = lane.checked_sub(self.resident_lanes()) else {
            return code.push(self.read_lane(sgpr, lane));
        };
        self.access_overflow(code, Opcode::buffer_load_dword, overflow);
        code.push(self.read_lane(sgpr, self.resident_lanes() + overflow % Processor::WAVE_SIZE));
    }

    /// Moves one lane of the first staging VGPR to or from its slot, with that lane alone active. SCC is kept.
    fn access_overflow(&self, code: &mut Code, opcode: Opcode, overflow: u32) {
        let saved_exec = self.saved_exec.expect("a pair is set aside when the lanes overflow").into();
        let [data, address] = *self.lane_vgprs.last_chunk().expect("the last two VGPRs are for staging");
        code.push(Inst::new(Opcode::s_mov_b64, &[saved_exec, Reg::EXEC.into()]));
        code.push(Inst::new(
            Opcode::s_bfm_b64,
            &[Reg::EXEC.into(), constant(1), constant(overflow % Processor::WAVE_SIZE)],
        ));
        self.access_slot(code, opcode, data, self.slots + overflow / Processor::WAVE_SIZE, || address);
        code.push(Inst::new(Opcode::s_mov_b64, &[Reg::EXEC.into(), saved_exec]));
    }

    fn saved_lanes(&self) -> impl Iterator<Item = (u32, Reg)> {
        (0..).zip(self.saved_sgprs.iter().map(|index| Reg::sgpr(index as u16, 1)))
    }

    /// The stack pointer counts the bytes of a whole wave.
    fn move_stack(code: &mut Code, opcode: Opcode, bytes: u32) {
        if bytes > 0 {
            let wave_bytes = constant(bytes.wrapping_mul(Processor::WAVE_SIZE));
            code.push(Inst::new(opcode, &[STACK_POINTER.into(), STACK_POINTER.into(), wave_bytes]));
        }
    }

    pub fn prologue(&self, code: &mut Code) {
        if let Some(startup) = self.context.startup {
            return self.kernel_prologue(code, startup);
        }
        self.transfer_saved_vgprs(code, Opcode::buffer_store_dword);
        self.saved_lanes().for_each(|(lane, sgpr)| code.push(self.write_lane(lane, sgpr.into())));
        if self.function.frame.moves_stack() {
            code.push(Inst::new(Opcode::s_mov_b32, &[FRAME_POINTER.into(), STACK_POINTER.into()]));
            Self::move_stack(code, Opcode::s_add_i32, self.bytes());
        }
    }

    pub fn leave(&self, code: &mut Code) {
        if self.function.frame.moves_stack() {
            code.push(Inst::new(Opcode::s_mov_b32, &[STACK_POINTER.into(), FRAME_POINTER.into()]));
        }
        self.saved_lanes().for_each(|(lane, sgpr)| code.push(self.read_lane(sgpr, lane)));
        self.transfer_saved_vgprs(code, Opcode::buffer_load_dword);
        code.push(Inst::new(Opcode::s_setpc_b64, &[RETURN_ADDRESS.into()]));
    }

    pub fn call(&self, code: &mut Code, target: Operand) {
        for half in [0, 2].into_iter().filter(|_| self.descriptor() != PASSED_DESCRIPTOR) {
            let halves = [PASSED_DESCRIPTOR, self.descriptor()].map(|descriptor| descriptor.part(half, 2).into());
            code.push(Inst::new(Opcode::s_mov_b64, &halves));
        }
        code.push(Inst::new(Opcode::s_swappc_b64, &[RETURN_ADDRESS.into(), target]));
    }

    /// Stores or loads them, with the stack pointer at the frame's start, and vcc and SCC free.
    fn transfer_saved_vgprs(&self, code: &mut Code, opcode: Opcode) {
        let count = self.saved_vgprs.count() + self.lane_vgprs.len() as u32;
        let first = self.spill_slots();
        let detour = if count == 0 || self.is_near(first + count - 1) { 0 } else { self.slot_offset(first) };
        let mut offsets = (first..).map(|slot| self.slot_offset(slot) - detour);
        let mut transfer = |code: &mut Code, vgpr| {
            code.push(self.access(
                opcode,
                vgpr,
                Operand::Off,
                STACK_POINTER.into(),
                offsets.next().unwrap_or_default(),
            ));
        };
        Self::move_stack(code, Opcode::s_add_i32, detour);
        self.saved_vgprs.iter().for_each(|index| transfer(code, Reg::vgpr(index as u16, 1)));
        if !self.lane_vgprs.is_empty() {
            // `v_writelane` reaches inactive lanes, which belong to the caller in every VGPR.
            code.push(Inst::new(Opcode::s_or_saveexec_b64, &[Reg::VCC.into(), Operand::Const(u64::MAX)]));
            self.lane_vgprs.iter().for_each(|&vgpr| transfer(code, vgpr));
            code.push(Inst::new(Opcode::s_mov_b64, &[Reg::EXEC.into(), Reg::VCC.into()]));
        }
        Self::move_stack(code, Opcode::s_sub_i32, detour);
    }

    fn kernel_prologue(&self, code: &mut Code, startup: Startup) {
        let processor = self.context.target.processor;
        let wave_offset = startup.reg(Inputs::WAVE_OFFSET).into();
        let add_wave_offset = |code: &mut Code, sum: Reg, base: Reg| {
            code.push(Inst::new(Opcode::s_add_u32, &[sum.lo().into(), base.lo().into(), wave_offset]));
            code.push(Inst::new(Opcode::s_addc_u32, &[sum.hi().into(), base.hi().into(), constant(0)]));
        };
        let set = |code: &mut Code, reg: Reg, value| code.push(Inst::new(Opcode::s_mov_b32, &[reg.into(), value]));
        if startup.inputs.contains(Inputs::FLAT_SCRATCH) {
            let init = startup.reg(Inputs::FLAT_SCRATCH);
            if processor.flat_scratch_is_pointer {
                add_wave_offset(code, Reg::FLAT_SCRATCH, init);
            } else {
                set(code, Reg::FLAT_SCRATCH.lo(), init.hi().into());
                code.push(Inst::new(Opcode::s_add_i32, &[init.lo().into(), init.lo().into(), wave_offset]));
                code.push(Inst::new(
                    Opcode::s_lshr_b32,
                    &[Reg::FLAT_SCRATCH.hi().into(), init.lo().into(), constant(8)],
                ));
            }
        }
        if self.uses_scratch {
            let descriptor = self.descriptor();
            if !startup.inputs.contains(Inputs::SCRATCH_DESCRIPTOR) {
                let symbols = self.context.scratch_symbols.expect("a kernel with no OS has the scratch symbols");
                let base = symbols
                    .map(|symbol| Operand::Symbol(SymbolRef { symbol, relocation: Relocation::Abs32Lo, addend: 0 }));
                let words = base.into_iter().chain([u32::MAX, descriptor_flags(processor)].map(constant));
                (0..).zip(words).for_each(|(index, word)| set(code, descriptor.part(index, 1), word));
            }
            add_wave_offset(code, descriptor, descriptor);
        }
        if self.function.frame.moves_stack() {
            set(code, STACK_POINTER, constant(self.bytes().wrapping_mul(Processor::WAVE_SIZE)));
        }
    }
}

/// The last dword of a scratch descriptor: dword elements, interleaved by lane across a wave.
fn descriptor_flags(processor: &Processor) -> u32 {
    match processor.generation {
        Generation::Gfx6 | Generation::Gfx7 => 0xe8_f000,
        Generation::Gfx8 => 0xe8_0000,
        Generation::Gfx9 => 0xe0_0000,
    }
}

pub fn constant(bits: u32) -> Operand {
    Operand::Const(bits.into())
}
