//! The registers that the calling convention sets aside, and the layout of a function's stack frame.
//!
//! Each lane's frame holds, from its start:
//!
//! 1. what selection put there: stack arguments and allocas;
//! 2. the slots of spilled vectors;
//! 3. a slot for each wave's worth of scalars that the lanes of VGPRs could not hold;
//! 4. in a callable function, the caller's VGPRs.
//!
//! Scalars are kept in the lanes of VGPRs: first the caller's SGPRs, and then the spilled ones.

mod prologue;
mod spills;

pub use spills::Direction;

use crate::abi::Inputs;
use crate::abi::calls::{FRAME_POINTER, RETURN_ADDRESS, STACK_ALIGN, STACK_POINTER};
use crate::codegen::Context;
use crate::codegen::listing::File;
use crate::codegen::regalloc::location::SpillSlot;
use crate::isa::{BankSet, Format, Operand, Processor, Reg, WaveSize};
use crate::mir::{self, Function, Inst, Op};

/// Where a callee finds the scratch descriptor.
const PASSED_DESCRIPTOR: Reg = Reg::sgpr(0, 4);
/// The first aligned four SGPRs that survive a call.
const SAVED_DESCRIPTOR: Reg = Reg::sgpr(36, 4);
const SLOT_BYTES: u32 = 4;
/// A scalar passes to scratch memory through one VGPR, and a far slot's address through another.
const STAGING_VGPRS: u32 = 2;
/// The fewest VGPRs with which any number of scalars can be spilled: one for the caller's SGPRs, and those for staging.
pub const LEAST_LANE_VGPRS: u32 = 1 + STAGING_VGPRS;

/// The registers that a callee leaves as it found them. They come in stripes of eight, so that a function with few
/// registers has some of each kind.
pub fn callee_saved(file: File, processor: &Processor) -> BankSet {
    if file == File::Vgpr {
        return BankSet::repeating(0xff00_ff00_ff00_ff00) & !BankSet::range(0..40);
    }
    let striped = BankSet::repeating(0x00ff_00ff_00ff_00ff) & BankSet::range(32..96);
    let descriptor = if processor.has_architected_flat_scratch { BankSet::EMPTY } else { PASSED_DESCRIPTOR.into() };
    striped | BankSet::range(96..Reg::SGPRS.into()) | descriptor
}

/// The registers of a file that an instruction overwrites, beside its results.
#[derive(Clone, Copy, Default)]
pub struct Clobbers {
    /// Before it has read its sources.
    pub early: BankSet,
    pub all: BankSet,
}

pub struct FrameLayout<'a> {
    function: &'a Function,
    context: &'a Context<'a>,
    pub uses_scratch: bool,
    /// How many slots hold spilled vectors.
    pub spill_slots: u32,
    /// This many of the first slots are AGPRs, and the others are scratch memory.
    agpr_slots: u32,
    /// How many lanes hold spilled scalars.
    pub spill_lanes: u32,
    /// The VGPRs that supply the lanes for scalars. If the scalars overflow, the last two are for staging.
    pub lane_vgprs: Vec<Reg>,
    /// If the scalars overflow into scratch memory, the SGPRs that keep exec during an access to that.
    pub saved_exec: Option<Reg>,
    /// The caller's registers that this function must restore.
    saved_sgprs: BankSet,
    saved_vgprs: BankSet,
}

impl<'a> FrameLayout<'a> {
    pub fn new(function: &'a Function, context: &'a Context<'a>) -> FrameLayout<'a> {
        FrameLayout {
            function,
            context,
            uses_scratch: function.frame.uses_scratch || function.frame.has_calls || context.startup.is_none(),
            spill_slots: 0,
            agpr_slots: agprs_for_spills(function, context),
            spill_lanes: 0,
            lane_vgprs: Vec::new(),
            saved_exec: None,
            saved_sgprs: BankSet::EMPTY,
            saved_vgprs: BankSet::EMPTY,
        }
    }

    pub fn is_callable(&self) -> bool {
        self.context.startup.is_none()
    }

    fn wave(&self) -> &'static WaveSize {
        self.context.target.wave_size
    }

    fn processor(&self) -> &'static Processor {
        self.context.target.processor
    }

    /// Whether the stack is reached through a buffer descriptor, and not by `scratch_*` instructions.
    fn has_descriptor(&self) -> bool {
        !self.processor().has_architected_flat_scratch
    }

    /// The format of the instructions that reach the stack.
    fn format(&self) -> Format {
        if self.has_descriptor() { Format::Mubuf } else { Format::Scratch }
    }

    /// Whether a call must first copy the descriptor to where the callee expects it.
    fn moves_descriptor(&self) -> bool {
        self.has_descriptor() && self.descriptor() != PASSED_DESCRIPTOR
    }

    /// The SGPRs of the scratch descriptor. With no OS a kernel builds its own, while the first SGPRs still hold other
    /// inputs, so it lies beyond those.
    pub fn descriptor(&self) -> Reg {
        let Some(startup) = self.context.startup else { return PASSED_DESCRIPTOR };
        if startup.inputs.contains(Inputs::SCRATCH_DESCRIPTOR) {
            PASSED_DESCRIPTOR
        } else if self.function.frame.has_calls {
            SAVED_DESCRIPTOR
        } else {
            let past_inputs = startup.reg(Inputs::WAVE_OFFSET).index() + 1;
            Reg::sgpr(past_inputs.next_multiple_of(4), 4)
        }
    }

    /// The SGPRs that are never allocated.
    pub fn reserved_sgprs(&self) -> BankSet {
        let mut reserved = BankSet::EMPTY;
        if self.uses_scratch && self.has_descriptor() {
            reserved |= self.descriptor().into();
        }
        if self.is_callable() || self.function.frame.moves_stack() {
            reserved |= STACK_POINTER.into();
        }
        if self.is_callable() {
            reserved |= FRAME_POINTER.into();
            reserved |= RETURN_ADDRESS.into();
        }
        reserved
    }

    /// Whether the function's own body needs this register to reach its stack.
    pub fn holds_stack(&self, reg: Reg) -> bool {
        let has_stack = self.function.frame.uses_scratch || self.function.frame.has_calls || self.all_spill_slots() > 0;
        let holders = self.reserved_sgprs() & !BankSet::from(RETURN_ADDRESS);
        has_stack && reg.is_scalar() && holders.intersects(&reg.into())
    }

    pub fn clobbers(&self, inst: &Inst, file: File) -> Clobbers {
        match inst.op {
            Op::Call => self.call_clobbers(file),
            Op::Asm(id) => {
                let mut declared = BankSet::EMPTY;
                for &reg in &self.function.asms[id].clobbers {
                    if reg.is_vgpr() == (file == File::Vgpr) {
                        declared |= reg.into();
                    }
                }
                Clobbers { early: declared, all: declared }
            }
            _ => Clobbers::default(),
        }
    }

    fn call_clobbers(&self, file: File) -> Clobbers {
        let mut clobbers = Clobbers { early: BankSet::EMPTY, all: !callee_saved(file, self.processor()) };
        if file == File::Sgpr && self.moves_descriptor() {
            clobbers.early = PASSED_DESCRIPTOR.into();
            clobbers.all |= clobbers.early;
        }
        if file == File::Vgpr
            && let Some(count) = self.context.callee_vgprs
        {
            clobbers.all &= BankSet::range(0..count);
        }
        clobbers
    }

    /// Notes that the function writes these registers of a file, so that it saves those that are its caller's.
    pub fn note_written(&mut self, file: File, written: BankSet) {
        if !self.is_callable() {
            return;
        }
        if file == File::Vgpr {
            self.saved_vgprs = written & callee_saved(file, self.processor());
            return;
        }

        self.saved_sgprs = written & callee_saved(file, self.processor());
        if self.function.frame.has_calls || written.intersects(&RETURN_ADDRESS.into()) {
            self.saved_sgprs |= RETURN_ADDRESS.into();
        }
        if self.function.frame.moves_stack() {
            self.saved_sgprs |= FRAME_POINTER.into();
        }
    }

    /// How many scalars are saved or spilled.
    pub fn lanes(&self) -> u32 {
        self.saved_sgprs.count() + self.spill_lanes
    }

    /// How many of those the VGPRs can hold.
    fn resident_lanes(&self) -> u32 {
        let staging = if self.saved_exec.is_some() { STAGING_VGPRS } else { 0 };
        (self.lane_vgprs.len() as u32).saturating_sub(staging) * self.wave().lanes
    }

    /// The slots of spilled vectors, and those of the scalars that overflow.
    fn all_spill_slots(&self) -> u32 {
        let overflow = self.lanes().saturating_sub(self.resident_lanes());
        self.spill_slots + overflow.div_ceil(self.wave().lanes)
    }

    /// The slots in which a callable function keeps its caller's VGPRs.
    fn save_slots(&self) -> u32 {
        if self.is_callable() { self.saved_vgprs.count() + self.lane_vgprs.len() as u32 } else { 0 }
    }

    fn slot_offset(&self, slot: SpillSlot) -> u32 {
        self.function.frame.size.saturating_add(slot.0.saturating_sub(self.agpr_slots) * SLOT_BYTES)
    }

    /// The frame's size in each lane, with the padding that keeps a callee's frame aligned.
    pub fn bytes(&self) -> u32 {
        let end = self.slot_offset(SpillSlot(self.all_spill_slots() + self.save_slots()));
        let alignment = if self.function.frame.moves_stack() { STACK_ALIGN as u32 } else { 1 };
        end.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
    }

    /// Whether an instruction's own offset field reaches this slot.
    fn is_near(&self, slot: SpillSlot) -> bool {
        self.slot_offset(slot) <= *self.processor().offset_range(self.format()).end() as u32
    }

    /// Whether the spilled vectors go on beyond what an offset field reaches.
    pub fn has_far_slots(&self) -> bool {
        !self.is_near(SpillSlot(self.spill_slots))
    }
}

/// A kernel may spill to AGPRs if nothing else in it can use them: a callee, inline assembly or gfx908's products.
fn agprs_for_spills(function: &Function, context: &Context) -> u32 {
    let spare = context.spare_agprs();
    let is_agpr = |operand: &mir::Operand| matches!(operand, mir::Operand::Physical(reg) if reg.is_agpr());
    let is_leaf_kernel = context.startup.is_some() && !function.frame.has_calls && function.asms.is_empty();
    if spare > 0 && is_leaf_kernel && !function.operands.iter().any(is_agpr) { spare } else { 0 }
}

pub fn constant(bits: u32) -> Operand {
    Operand::Const(bits.into())
}
