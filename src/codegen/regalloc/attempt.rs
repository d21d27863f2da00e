//! One attempt at allocation, with the amount of spilling that the attempts before it have called for.

use cranelift_entity::PrimaryMap;

use super::assign::{self, Locations, Taken};
use super::coalesce::{Webs, coalesce};
use super::constrain::constrain;
use super::copies::Spares;
use super::frame::FrameLayout;
use super::location::Location;
use super::lower::{Assignment, lower};
use super::supply::{RetryState, SpillState, Supply};
use super::{Allocated, Peak, Peaks, WebCounts, check, spill};
use crate::abi::Resources;
use crate::codegen::Context;
use crate::codegen::listing::{File, Listing, VariableKind};
use crate::codegen::liveness::{highest_pressure, live_ranges};
use crate::codegen::machine_flow::MachineFlow;
use crate::diag::Error;
use crate::isa::{BankSet, Code, Reg};
use crate::mir::{Inst, Op, VReg};

pub enum Failure {
    /// Something did not fit, and the [`RetryState`] has been told.
    TryAgain,
    Refused(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Refused(error)
    }
}

pub struct Attempt<'a, 'b> {
    context: &'a Context<'a>,
    retry: &'b mut RetryState<'a>,
    /// With its spills and constraint copies.
    listing: Listing<'a>,
    webs: Webs,
    peaks: Peaks,
    frame: FrameLayout<'a>,
    locations: Locations,
    vector_webs: WebCounts,
}

impl<'a, 'b> Attempt<'a, 'b> {
    pub fn run(
        original: &Listing<'a>,
        flow: &MachineFlow,
        context: &'a Context<'a>,
        retry: &'b mut RetryState<'a>,
    ) -> Result<Allocated, Failure> {
        let mut frame = retry.new_frame()?;
        let mut scalars = retry.scalar_supply(&frame);
        let vectors = retry.vector_supply(&mut frame)?;

        let mut spilled: Option<Listing> = None;
        for (state, supply) in [(&retry.scalars, &scalars), (&retry.vectors, &vectors)] {
            if let Some(margin) = state.margin {
                spilled = Some(spill_file(
                    spilled.as_ref().unwrap_or(original),
                    flow,
                    &frame,
                    supply,
                    margin,
                    state.reload_room,
                ));
            }
        }
        let (listing, constraints) = constrain(spilled.as_ref().unwrap_or(original));
        let webs = coalesce(&listing, live_ranges(&listing, flow), constraints);

        let peaks = Peaks { scalar: peak(&listing, &webs, File::Sgpr), vector: peak(&listing, &webs, File::Vgpr) };
        let mut locations = Locations::new();
        locations.resize(listing.variables.len());
        let mut attempt =
            Attempt { context, retry, listing, webs, peaks, frame, locations, vector_webs: WebCounts::default() };

        let taken_sgprs = attempt.assign_scalars(&mut scalars, &vectors)?;
        attempt.assign_spill_space()?;
        // The lanes and slots that are now known decide which VGPRs are set aside.
        let mut vectors = attempt.retry.vector_supply(&mut attempt.frame)?;
        attempt.assign_vectors(&mut vectors)?;
        Ok(attempt.finish(flow, &scalars, &vectors, taken_sgprs)?)
    }

    fn assign_scalars(&mut self, scalars: &mut Supply, vectors: &Supply) -> Result<Taken, Failure> {
        let context = self.context;
        let clobbered = self.add_clobbers(scalars);
        // Fewer SGPRs matter only if they gain a wave, and the VGPRs bound the waves.
        let waves = context.target.processor.waves_for_vgprs(self.peaks.vector.registers);
        let enough = context.budget_for(waves, &self.listing.function.frame).sgprs;

        let Ok(taken) = assign::assign_sgprs(&self.listing, &self.webs, scalars, enough, &mut self.locations) else {
            let RetryState { scalars: scalar_state, vectors: vector_state, .. } = self.retry;
            scalar_state.spill_more(self.peaks.scalar.registers.saturating_sub(scalars.allowed.count()), context)?;
            // If the VGPRs cannot fit either, starting to spill them now saves an attempt.
            let excess = self.peaks.vector.registers.saturating_sub((vectors.allowed | vector_state.named).count());
            if !vector_state.spills() && excess > 0 {
                vector_state.spill_more(excess, context)?;
            }
            return Err(Failure::TryAgain);
        };
        self.frame.note_written(File::Sgpr, taken.used | clobbered);
        Ok(taken)
    }

    fn assign_spill_space(&mut self) -> Result<(), Failure> {
        let Attempt { listing, webs, locations, .. } = self;
        if self.retry.scalars.spills() {
            self.frame.spill_lanes = assign::assign_spill_space(listing, webs, File::Lane, locations);
        }
        if self.retry.vectors.spills() {
            self.frame.spill_slots = assign::assign_spill_space(listing, webs, File::Slot, locations);
        }
        if self.retry.accept_lanes(self.frame.lanes()) { Ok(()) } else { Err(Failure::TryAgain) }
    }

    fn assign_vectors(&mut self, vectors: &mut Supply) -> Result<(), Failure> {
        let clobbered = self.add_clobbers(vectors);
        let peak = self.peaks.vector.registers;
        let processor = self.context.target.processor;
        let waves = processor.waves_for_vgprs(peak).clamp(1, self.context.max_waves());
        let goal = assign::Goal {
            enough: peak.next_multiple_of(processor.vgpr_granule),
            tolerable: processor.vgprs_for_waves(waves),
        };

        let assigned = if self.must_overflow(vectors) {
            Err(assign::OutOfRegisters { missing: None })
        } else {
            assign::assign_vgprs(&self.listing, &self.webs, vectors, goal, &mut self.locations)
        };
        let (used, counts) = match assigned {
            Ok(assigned) => assigned,
            Err(assign::OutOfRegisters { missing }) => {
                let supply = vectors.allowed.count();
                self.retry.vectors.spill_more(peak.saturating_sub(supply), self.context)?;
                if let Some(missing) = missing {
                    self.retry.vectors.leave_room_for_gaps((supply + missing).saturating_sub(peak));
                }
                return Err(Failure::TryAgain);
            }
        };
        self.vector_webs = counts;
        self.frame.note_written(File::Vgpr, used | clobbered);
        Ok(())
    }

    /// Whether the pressure alone shows that the VGPRs will run out. A web with a hint may share a fixed one's register.
    fn must_overflow(&self, vectors: &Supply) -> bool {
        let hints = self.webs.hints.iter().filter(|hint| hint.register.is_vgpr());
        let shared: usize = hints.map(|hint| self.webs.group_of(&self.webs.find(hint.variable)).0.len()).sum();
        self.peaks.vector.registers as usize > (vectors.allowed | self.retry.vectors.named).count() as usize + shared
    }

    /// Adds what calls and inline assembly overwrite to a file's supply, and returns all of it.
    fn add_clobbers(&self, supply: &mut Supply) -> BankSet {
        let mut all = BankSet::EMPTY;
        for &point in &self.webs.constraints.clobbering_steps {
            let inst = self.listing.steps[point].inst().expect("only instructions clobber");
            let clobbers = self.frame.clobbers(inst, supply.file);
            let stages = [(point.previous().until(point), clobbers.early), (point.until(point.next()), clobbers.all)];
            supply.clobbers.extend(stages.into_iter().filter(|(_, registers)| !registers.is_empty()));
            all |= clobbers.all;
        }
        all
    }

    /// Writes the code, and checks it if the context asks for that.
    fn finish(self, flow: &MachineFlow, scalars: &Supply, vectors: &Supply, sgprs: Taken) -> Result<Allocated, Error> {
        let locations: PrimaryMap<VReg, Location> = self.listing.variables.keys().map(|it| self.location(it)).collect();
        let Attempt { context, retry, listing, peaks, frame, vector_webs, .. } = self;
        let assignment = Assignment {
            locations,
            frame,
            spares: Spares { sgprs: scalars.spares, vgprs: vectors.spares },
            borrowable_sgprs: scalars.allowed & (scalars.preferred | sgprs.used),
            sgpr_matrix: sgprs.matrix,
        };

        let (code, events) = lower(&listing, &assignment, context)?;
        let frame = &assignment.frame;
        if context.verify {
            check::check(listing.function, flow, frame, &events).map_err(|fault| {
                Error::new(context.span, format!("internal error: wrong register allocation: {fault}"))
            })?;
        }
        let resources = resources(&code, &listing, frame, [&retry.scalars, &retry.vectors]);
        Ok(Allocated { code, resources, uses_scratch: frame.uses_scratch, peaks, vector_webs })
    }

    /// A variable that is never defined has no location of its own, and reads the first of its file.
    fn location(&self, variable: VReg) -> Location {
        let info = self.listing.variables[variable];
        match (info.file, info.kind) {
            (File::Const, VariableKind::Const(bits)) => Location::Constant(bits),
            (file, _) => self.locations[self.webs.find(variable)].unwrap_or(Location::numbered(file, 0)),
        }
    }
}

/// Spills a file to `margin` below its supply, and to as far below what survives each call or inline assembly.
fn spill_file<'a>(
    listing: &Listing<'a>,
    flow: &MachineFlow,
    frame: &FrameLayout,
    supply: &Supply,
    margin: u32,
    reload_room: u32,
) -> Listing<'a> {
    let limit_for = |registers: BankSet| registers.count().saturating_sub(margin);
    let limit = limit_for(supply.allowed);
    let limit_across = |inst: &Inst| match inst.op {
        Op::Call | Op::Asm(_) => limit_for(supply.allowed & !frame.clobbers(inst, supply.file).all),
        _ => limit,
    };
    let mut spilled = spill::spill(listing, flow, supply.file, limit.saturating_sub(reload_room), limit_across);
    spill::batch_reloads(&mut spilled, reload_room);
    spilled
}

fn peak(listing: &Listing, webs: &Webs, file: File) -> Peak {
    let own = webs.ranges.iter().filter(|&(web, _)| listing.variables[web].file == file);
    let segments = own.flat_map(|(_, range)| range).map(|segment| segment.start.until(segment.end));
    let highest = highest_pressure(segments, listing.end());
    Peak { registers: highest.live, span: listing.function.blocks[listing.block_at(highest.point)].span }
}

/// A register that only a clobber or an unused fixed operand names is in no instruction, but must exist.
fn resources(code: &Code, listing: &Listing, frame: &FrameLayout, [scalars, vectors]: [&SpillState; 2]) -> Resources {
    let mut registers = code.registers();
    for index in scalars.named.iter() {
        registers.add(Reg::sgpr(index as u16, 1));
    }
    for index in vectors.named.iter() {
        registers.add(Reg::vgpr(index as u16, 1));
    }
    Resources {
        registers,
        scratch_bytes: frame.bytes(),
        dynamic_stack: listing.function.frame.has_dynamic_allocas,
        sgpr_spills: frame.spill_lanes,
        vgpr_spills: frame.spill_slots,
    }
}
