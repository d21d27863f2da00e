//! Register allocation: from machine IR to code with physical registers and a frame.
//!
//! An attempt constrains operands, coalesces, and places scalars and then vectors. If a file overflows, the next attempt
//! starts over, and first spills that file's pressure to a little below its supply.

mod check;
mod coalesce;
mod constrain;
mod copies;
mod frame;
mod lower;
mod occupancy;
mod place;
mod regset;
mod spill;
#[cfg(test)]
mod tests;
mod windows;

use super::context::Budget;
use super::flow::Flow;
use super::program::{Action, File, Kind, Program};
use coalesce::Webs;
use copies::{Place, Spares};
use frame::{Frame, callee_saved};
use lower::Assignment;
use place::Supply;
use regset::RegSet;

use super::{Context, liveness, schedule};
use crate::diag::{Error, Span};
use crate::emit::Resources;
use crate::isa::{Code, Processor, Reg};
use crate::mir::{Function, Op, Operand};

pub struct Allocated {
    /// A block's number is its label.
    pub code: Code,
    /// Of this function alone.
    pub resources: Resources,
    /// Whether a kernel needs its scratch wave offset.
    pub uses_scratch: bool,
    pub peaks: Peaks,
}

#[derive(Clone, Copy)]
pub struct Peaks {
    pub scalar: Peak,
    pub vector: Peak,
}

/// The most registers of a bank that hold values at once, and the first block in which they do.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub registers: u32,
    pub span: Span,
}

pub fn allocate(function: &Function, context: &Context) -> Result<Allocated, Error> {
    if context.verify {
        let broken = |rule| Error::new(context.span, format!("internal error: bad machine IR: {rule}"));
        function.verify(context.target.processor).map_err(broken)?;
    }
    let (flow, mut original) = (Flow::new(function), Program::new(function));
    if context.optimize {
        schedule::schedule(&mut original, &flow, context);
    }
    let mut allocator = Allocator {
        function,
        context,
        flow: &flow,
        scalars: Pool::new(File::Sgpr),
        vectors: Pool::new(File::Vgpr),
        lanes: 0,
        lanes_overflow: false,
    };
    allocator.find_named_registers();
    loop {
        if let Some(allocated) = allocator.attempt(&original)? {
            return Ok(allocated);
        }
    }
}

/// What the attempts have learnt of one file of registers.
struct Pool {
    file: File,
    /// The registers that fixed operands and inline assembly name, which cannot be set aside.
    named: RegSet,
    /// How far below the supply to spill the pressure, once that has proved necessary.
    margin: Option<u32>,
}

impl Pool {
    fn new(file: File) -> Pool {
        Pool { file, named: RegSet::EMPTY, margin: None }
    }

    /// Tuples and their copies need room beyond the pressure, by an amount that only trying shows.
    fn spill_more(&mut self, excess: u32, context: &Context) -> Result<(), Error> {
        if self.margin > Some(RegSet::CAPACITY) {
            let bank = if self.file == File::Sgpr { "SGPRs" } else { "VGPRs" };
            return Err(Error::new(
                context.span,
                format!("an instruction needs more {bank} than this function may use"),
            ));
        }
        self.margin = Some(self.margin.map_or(0, |margin| margin + excess.max(1 + margin / 2)));
        Ok(())
    }
}

struct Allocator<'a> {
    function: &'a Function,
    context: &'a Context<'a>,
    flow: &'a Flow<'a>,
    scalars: Pool,
    vectors: Pool,
    /// The lanes that scalars took in the last attempt.
    lanes: u32,
    /// Whether those are more than the VGPRs can hold.
    lanes_overflow: bool,
}

impl<'a> Allocator<'a> {
    fn find_named_registers(&mut self) {
        let fixed = self.function.operands.iter().filter_map(|operand| match *operand {
            Operand::Fixed(tuple, reg) => Some(reg.part(0, tuple.len)),
            _ => None,
        });
        for reg in fixed.chain(self.function.asms.values().flat_map(|asm| asm.clobbers.iter().copied())) {
            (if reg.is_vgpr() { &mut self.vectors } else { &mut self.scalars }).named |= reg.into();
        }
    }

    /// What is left of these registers once the highest few that need no saving are set aside for copies.
    fn supply(&self, pool: &Pool, frame: &Frame, registers: RegSet, spares: usize) -> (Supply, RegSet) {
        let preferred = if frame.is_callable() { registers & !callee_saved(pool.file) } else { registers };
        let candidates = preferred & !pool.named;
        let spares: RegSet = candidates.iter().skip((candidates.count() as usize).saturating_sub(spares)).collect();
        (Supply { allowed: registers & !spares, preferred: preferred & !spares, clobbers: Vec::new() }, spares)
    }

    fn scalar_supply(&self, frame: &Frame) -> (Supply, RegSet) {
        let budget = RegSet::range(0..self.context.budget(&self.function.frame).sgprs);
        self.supply(
            &self.scalars,
            frame,
            budget & !frame.reserved_sgprs() & !frame.saved_exec.map_or(RegSet::EMPTY, RegSet::from),
            1 + usize::from(self.scalars.margin.is_some()),
        )
    }

    /// The most VGPRs that may hold scalars. Further scalars go to scratch memory.
    fn most_holders(&self, frame: &Frame) -> u32 {
        let budget = RegSet::range(0..self.context.budget(&self.function.frame).vgprs);
        let lasting = if self.function.frame.has_calls { callee_saved(File::Vgpr) } else { !RegSet::EMPTY };
        ((budget & lasting & !self.vectors.named).count() / 2).max(frame.least_holders())
    }

    /// Also picks the VGPRs that hold scalars. Those are live in every lane throughout, so they must survive calls.
    fn vector_supply(&self, frame: &mut Frame, slots: u32) -> Result<(Supply, RegSet), Error> {
        let budget = RegSet::range(0..self.context.budget(&self.function.frame).vgprs);
        let lasting = if self.function.frame.has_calls { callee_saved(File::Vgpr) } else { !RegSet::EMPTY };
        let candidates = budget & lasting & !self.vectors.named;
        let wanted = self.lanes.div_ceil(Processor::WAVE_SIZE).min(self.most_holders(frame));
        let holders: RegSet = candidates.iter().take(wanted as usize).collect();
        frame.lane_vgprs = holders.iter().map(|index| Reg::vgpr(index as u16, 1)).collect();
        let wanted_spares = self.vectors.margin.map_or(0, |_| 2 + u32::from(!frame.is_near(slots)));
        let (supply, spares) = self.supply(&self.vectors, frame, budget & !holders, wanted_spares as usize);
        if holders.count() < wanted || spares.count() < wanted_spares {
            return Err(Error::new(self.context.span, "this function may use too few VGPRs to hold its spilled SGPRs"));
        }
        Ok((supply, spares))
    }

    fn spill(&self, program: &Program<'a>, pool: &Pool, frame: &Frame, allowed: RegSet) -> Option<Program<'a>> {
        let margin = pool.margin?;
        let usual = allowed.count().saturating_sub(margin);
        Some(spill::spill(program, self.flow, pool.file, |inst| match inst {
            Some(inst) if matches!(inst.op, Op::Call | Op::Asm(_)) => {
                (allowed & !frame.clobbers(inst, pool.file).1).count().saturating_sub(margin)
            }
            _ => usual,
        }))
    }

    /// Two SGPRs that need no saving, in which exec waits while a scalar goes to or from scratch memory.
    fn pair_for_exec(&self, frame: &Frame) -> Result<Reg, Error> {
        let taken = frame.reserved_sgprs() | self.scalars.named | callee_saved(File::Sgpr);
        let mut pairs =
            (0..self.context.budget(&self.function.frame).sgprs / 2).map(|pair| Reg::sgpr(2 * pair as u16, 2));
        let free = pairs.rfind(|&pair| taken & pair.into() == RegSet::EMPTY);
        free.ok_or_else(|| Error::new(self.context.span, "inline assembly leaves this function no SGPRs to spill with"))
    }

    /// Returns nothing if it has found that more must be spilled.
    fn attempt(&mut self, original: &Program<'a>) -> Result<Option<Allocated>, Error> {
        let context = self.context;
        let mut frame = Frame::new(self.function, context, self.vectors.margin.is_some() || self.lanes_overflow);
        if self.lanes_overflow {
            frame.saved_exec = Some(self.pair_for_exec(&frame)?);
        }
        let (mut scalars, spare_sgprs) = self.scalar_supply(&frame);
        let (vectors, _) = self.vector_supply(&mut frame, 0)?;
        let spilled = self.spill(original, &self.scalars, &frame, scalars.allowed);
        let spilled =
            self.spill(spilled.as_ref().unwrap_or(original), &self.vectors, &frame, vectors.allowed).or(spilled);
        let (program, constraints) = constrain::constrain(spilled.as_ref().unwrap_or(original));
        let webs = coalesce::coalesce(&program, liveness::live_ranges(&program, self.flow), constraints);

        let [scalar_peak, vector_peak] = [File::Sgpr, File::Vgpr].map(|file| {
            let (registers, point) = place::peak(&program, &webs, file);
            Peak { registers, span: self.function.blocks[program.block_at(point)].span }
        });
        // VGPRs are handed out in fours, and SGPRs matter only if they cost a wave.
        let waves = context.target.processor.waves_for_vgprs(vector_peak.registers);
        let enough = Budget {
            vgprs: vector_peak.registers.next_multiple_of(4),
            ..context.budget_for(waves, &self.function.frame)
        };
        let mut numbers = place::no_numbers(&program);
        let scalar_writes = note_clobbers(&program, &webs, &frame, File::Sgpr, &mut scalars);
        let Some(placed_scalars) =
            place::place_registers(&program, &webs, File::Sgpr, &scalars, enough.sgprs, &mut numbers)
        else {
            self.scalars.spill_more(scalar_peak.registers.saturating_sub(scalars.allowed.count()), context)?;
            if self.vectors.margin.is_none() && vector_peak.registers > (vectors.allowed | self.vectors.named).count() {
                self.vectors.spill_more(0, context)?;
            }
            return Ok(None);
        };
        frame.save(File::Sgpr, placed_scalars.used | scalar_writes);
        let mut memory =
            |pool: &Pool, file| pool.margin.map_or(0, |_| place::place_memory(&program, &webs, file, &mut numbers));
        (frame.spill_lanes, frame.slots) = (memory(&self.scalars, File::Lane), memory(&self.vectors, File::Slot));
        self.lanes = frame.lanes();
        if self.lanes > self.most_holders(&frame) * Processor::WAVE_SIZE && !self.lanes_overflow {
            self.lanes_overflow = true;
            return Ok(None);
        }

        let slots = frame.slots;
        let (mut vectors, spare_vgprs) = self.vector_supply(&mut frame, slots)?;
        let vector_writes = note_clobbers(&program, &webs, &frame, File::Vgpr, &mut vectors);
        let Some(placed_vectors) =
            place::place_registers(&program, &webs, File::Vgpr, &vectors, enough.vgprs, &mut numbers)
        else {
            self.vectors.spill_more(vector_peak.registers.saturating_sub(vectors.allowed.count()), context)?;
            return Ok(None);
        };
        frame.save(File::Vgpr, placed_vectors.used | vector_writes);

        let places = program.variables.iter().map(|(variable, info)| match (info.file, info.kind) {
            (File::Const, Kind::Const(number)) => Place { file: File::Const, number },
            (file, _) => Place { file, number: place::number(&numbers, &webs, variable) },
        });
        let assignment = Assignment {
            places: places.collect(),
            frame,
            spares: Spares { sgprs: spare_sgprs, vgprs: spare_vgprs },
            borrowable: scalars.allowed & (scalars.preferred | placed_scalars.used),
            scalar_occupancy: placed_scalars.occupancy,
        };
        let (code, events) = lower::lower(&program, &assignment, context)?;
        if context.verify {
            check::check(self.function, self.flow, &assignment.frame, &events).map_err(|fault| {
                Error::new(context.span, format!("internal error: wrong register allocation: {fault}"))
            })?;
        }
        let peaks = Peaks { scalar: scalar_peak, vector: vector_peak };
        let resources = self.resources(&code, &assignment.frame);
        Ok(Some(Allocated { code, resources, uses_scratch: assignment.frame.uses_scratch, peaks }))
    }

    fn resources(&self, code: &Code, frame: &Frame) -> Resources {
        let mut registers = code.registers();
        self.scalars.named.iter().for_each(|index| registers.add(Reg::sgpr(index as u16, 1)));
        self.vectors.named.iter().for_each(|index| registers.add(Reg::vgpr(index as u16, 1)));
        Resources {
            registers,
            scratch_bytes: frame.bytes(),
            dynamic_stack: self.function.frame.has_dynamic_allocas,
            sgpr_spills: frame.spill_lanes,
            vgpr_spills: frame.slots,
        }
    }
}

/// Adds what calls and inline assembly overwrite to a file's supply, and returns all of it.
fn note_clobbers(program: &Program, webs: &Webs, frame: &Frame, file: File, supply: &mut Supply) -> RegSet {
    let mut all = RegSet::EMPTY;
    for &point in &webs.constraints.clobberers {
        if let Action::Inst(inst) = program.steps[point as usize].action {
            let (early, late) = frame.clobbers(inst, file);
            supply.clobbers.extend([(point - 1..point, early), (point..point + 1, late)]);
            all |= late;
        }
    }
    all
}
