//! Decides which registers an attempt may assign, which it sets aside, and how much it spills.
//!
//! Spilling needs registers of its own: spares through which copies pass, and VGPRs whose lanes hold spilled scalars.
//! These are set aside only once an attempt has shown that they are needed.

use super::frame::{FrameLayout, LEAST_LANE_VGPRS, callee_saved};
use crate::codegen::Context;
use crate::codegen::context::Budget;
use crate::codegen::listing::{File, Interval};
use crate::diag::{Result, bail};
use crate::isa::{BankSet, Reg};
use crate::mir::{Function, Operand};

/// The registers of one file that an attempt may assign.
pub struct Supply {
    pub file: File,
    pub allowed: BankSet,
    /// Those among them that the function need not save for its caller.
    pub preferred: BankSet,
    /// Not allowed, but kept free for parallel copies.
    pub spares: BankSet,
    /// What calls and inline assembly overwrite beside their results, and when.
    pub clobbers: Vec<(Interval, BankSet)>,
    pub vcc: Reg,
}

impl Supply {
    /// The file's register with this index.
    pub fn register(&self, index: u32) -> Reg {
        if self.file == File::Vgpr { Reg::vgpr(index as u16, 1) } else { Reg::sgpr(index as u16, 1) }
    }
}

const EXCESS_FOR_RELOAD_ROOM: u32 = 8;
const MAX_RELOAD_ROOM: u32 = 8;

/// What the attempts have learnt of one file.
pub struct SpillState {
    file: File,
    /// The registers that fixed operands and inline assembly name, which cannot be set aside.
    pub named: BankSet,
    /// How far below the supply to spill the pressure. `None` until spilling has proved necessary.
    pub margin: Option<u32>,
    /// The further registers that are kept free, so that reloads from scratch memory can start early.
    pub reload_room: u32,
}

impl SpillState {
    fn new(file: File) -> SpillState {
        SpillState { file, named: BankSet::EMPTY, margin: None, reload_room: 0 }
    }

    pub fn spills(&self) -> bool {
        self.margin.is_some()
    }

    /// Notes that the file ran out, with a pressure that was `excess` above its supply. Tuples and their copies need
    /// room beyond the pressure, by an amount that only trying shows, so the margin grows geometrically.
    pub fn spill_more(&mut self, excess: u32, context: &Context) -> Result<()> {
        // Each register that is kept free spills one more value, which only a function with many spills can afford.
        if !self.spills() && self.file == File::Vgpr && context.spare_agprs() == 0 {
            self.reload_room = (excess / EXCESS_FOR_RELOAD_ROOM).min(MAX_RELOAD_ROOM);
        }
        self.margin = match self.margin {
            None => Some(0),
            Some(margin) if margin <= BankSet::CAPACITY => Some(margin + excess.max(1 + margin / 2)),
            Some(_) => {
                let bank = if self.file == File::Sgpr { "SGPRs" } else { "VGPRs" };
                bail!(context.span, "an instruction needs more {bank} than this function may use");
            }
        };
        Ok(())
    }

    /// An attempt has needed so many registers beyond its pressure, so a smaller margin is not worth trying.
    pub fn leave_room_for_gaps(&mut self, gaps: u32) {
        self.margin = self.margin.max(Some(gaps));
    }
}

/// What lasts from one attempt to the next.
pub struct RetryState<'a> {
    function: &'a Function,
    context: &'a Context<'a>,
    budget: Budget,
    pub scalars: SpillState,
    pub vectors: SpillState,
    /// The lanes that saved and spilled scalars took in the last attempt.
    lanes: u32,
    /// Whether those are more than the VGPRs can hold, so that the rest go to scratch memory.
    lanes_overflow: bool,
}

impl<'a> RetryState<'a> {
    pub fn new(function: &'a Function, context: &'a Context<'a>) -> RetryState<'a> {
        let mut scalars = SpillState::new(File::Sgpr);
        let mut vectors = SpillState::new(File::Vgpr);
        let fixed = function.operands.iter().filter_map(|operand| match *operand {
            Operand::Fixed(tuple, reg) => Some(reg.part(0, tuple.len)),
            _ => None,
        });
        let clobbered = function.asms.values().flat_map(|asm| asm.clobbers.iter().copied());
        for reg in fixed.chain(clobbered) {
            let state = if reg.is_vgpr() { &mut vectors } else { &mut scalars };
            state.named |= reg.into();
        }

        let budget = context.budget(&function.frame);
        RetryState { function, context, budget, scalars, vectors, lanes: 0, lanes_overflow: false }
    }

    /// The frame with which an attempt starts.
    pub fn new_frame(&self) -> Result<FrameLayout<'a>> {
        let mut frame = FrameLayout::new(self.function, self.context);
        frame.uses_scratch |= self.vectors.spills() || self.lanes_overflow;
        if self.lanes_overflow {
            frame.saved_exec = Some(self.sgprs_for_exec(&frame)?);
        }
        Ok(frame)
    }

    /// SGPRs that need no saving, in which exec waits while a scalar goes to or from scratch memory.
    fn sgprs_for_exec(&self, frame: &FrameLayout) -> Result<Reg> {
        let width = self.context.target.wave_size.mask_dwords;
        let taken =
            frame.reserved_sgprs() | self.scalars.named | callee_saved(File::Sgpr, self.context.target.processor);
        let count = self.budget.sgprs as u16 / u16::from(width);
        let mut candidates = (0..count).map(|index| Reg::sgpr(index * u16::from(width), width));
        match candidates.rfind(|&reg| !taken.intersects(&reg.into())) {
            Some(reg) => Ok(reg),
            None => bail!(self.context.span, "inline assembly leaves this function no SGPRs to spill with"),
        }
    }

    /// One spare breaks a cycle of moves. With spills, another relays values to and from lanes.
    pub fn scalar_supply(&self, frame: &FrameLayout) -> Supply {
        let mut registers = BankSet::range(0..self.budget.sgprs) & !frame.reserved_sgprs();
        if let Some(saved_exec) = frame.saved_exec {
            registers &= !BankSet::from(saved_exec);
        }
        let spares = if self.scalars.spills() { 2 } else { 1 };
        self.supply(&self.scalars, frame, registers, spares)
    }

    /// Also sets aside, in the frame, the VGPRs whose lanes hold scalars.
    ///
    /// VGPRs can be swapped, so they need spares only with spills: one to relay a value between slots, one to break a
    /// cycle, and one for the address of a slot that no offset field reaches.
    pub fn vector_supply(&self, frame: &mut FrameLayout) -> Result<Supply> {
        let wanted_lane_vgprs = self.lanes.div_ceil(self.context.target.wave_size.lanes).min(self.most_lane_vgprs());
        let lane_vgprs: BankSet = self.candidates_for_lanes().iter().take(wanted_lane_vgprs as usize).collect();
        frame.lane_vgprs = lane_vgprs.iter().map(|index| Reg::vgpr(index as u16, 1)).collect();

        let wanted_spares = match (self.vectors.spills(), frame.has_far_slots()) {
            (false, _) => 0,
            (true, false) => 2,
            (true, true) => 3,
        };
        let registers = BankSet::range(0..self.budget.vgprs) & !lane_vgprs;
        let supply = self.supply(&self.vectors, frame, registers, wanted_spares);
        if lane_vgprs.count() < wanted_lane_vgprs || supply.spares.count() < wanted_spares {
            bail!(self.context.span, "this function may use too few VGPRs to hold its spilled SGPRs");
        }
        Ok(supply)
    }

    /// Takes the highest of these registers that need no saving as spares, and allows the rest.
    fn supply(&self, state: &SpillState, frame: &FrameLayout, registers: BankSet, spare_count: u32) -> Supply {
        let preferred = if frame.is_callable() {
            registers & !callee_saved(state.file, self.context.target.processor)
        } else {
            registers
        };
        let candidates = preferred & !state.named;
        let spares: BankSet = candidates.iter().skip(candidates.count().saturating_sub(spare_count) as usize).collect();
        Supply {
            file: state.file,
            allowed: registers & !spares,
            preferred: preferred & !spares,
            spares,
            clobbers: Vec::new(),
            vcc: self.context.target.wave_size.vcc,
        }
    }

    /// A VGPR that holds scalars is live in every lane throughout the function, so it must survive calls.
    fn candidates_for_lanes(&self) -> BankSet {
        let candidates = BankSet::range(0..self.budget.vgprs) & !self.vectors.named;
        if self.function.frame.has_calls {
            candidates & callee_saved(File::Vgpr, self.context.target.processor)
        } else {
            candidates
        }
    }

    /// The most VGPRs that may hold scalars.
    fn most_lane_vgprs(&self) -> u32 {
        (self.candidates_for_lanes().count() / 2).max(LEAST_LANE_VGPRS)
    }

    /// Notes how many lanes the scalars take. Says whether this attempt's frame can hold them.
    pub fn accept_lanes(&mut self, lanes: u32) -> bool {
        self.lanes = lanes;
        let fit = self.lanes_overflow || lanes <= self.most_lane_vgprs() * self.context.target.wave_size.lanes;
        self.lanes_overflow |= !fit;
        fit
    }
}
