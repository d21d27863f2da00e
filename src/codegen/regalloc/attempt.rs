//! One attempt at allocation, with the amount of spilling that the attempts before it have called for.

use cranelift_entity::{EntityRef, PrimaryMap};

use super::assign::{self, Locations, Taken};
use super::coalesce::{Webs, coalesce};
use super::constrain::constrain;
use super::copies::Spares;
use super::frame::FrameLayout;
use super::location::Location;
use super::lower::{Assignment, lower};
use super::supply::{Budgeter, Pool, Supply};
use super::{Allocated, Peak, Peaks, check, spill};
use crate::abi::Resources;
use crate::codegen::Context;
use crate::codegen::flow::MachineFlow;
use crate::codegen::liveness::live_ranges;
use crate::codegen::program::{File, Listing, Point, VariableKind};
use crate::diag::Error;
use crate::isa::{BankSet, Code, Reg};
use crate::mir::{Inst, Op, VReg};

/// The hardware hands out VGPRs in multiples of this.
const VGPR_GRANULE: u32 = 4;

pub enum Failure {
    /// Something did not fit, and the [`Budgeter`] has been told.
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
    budgeter: &'b mut Budgeter<'a>,
    /// With its spills and constraint copies.
    listing: Listing<'a>,
    webs: Webs,
    peaks: Peaks,
    frame: FrameLayout<'a>,
    locations: Locations,
}

impl<'a, 'b> Attempt<'a, 'b> {
    pub fn run(
        original: &Listing<'a>,
        flow: &MachineFlow,
        context: &'a Context<'a>,
        budgeter: &'b mut Budgeter<'a>,
    ) -> Result<Allocated, Failure> {
        let mut frame = budgeter.new_frame()?;
        let mut scalars = budgeter.scalar_supply(&frame);
        let vectors = budgeter.vector_supply(&mut frame)?;

        let mut spilled: Option<Listing> = None;
        for (pool, supply) in [(&budgeter.scalars, &scalars), (&budgeter.vectors, &vectors)] {
            if let Some(margin) = pool.margin {
                spilled = Some(spill_file(spilled.as_ref().unwrap_or(original), flow, &frame, supply, margin));
            }
        }
        let (listing, constraints) = constrain(spilled.as_ref().unwrap_or(original));
        let webs = coalesce(&listing, live_ranges(&listing, flow), constraints);

        let peaks = Peaks { scalar: peak(&listing, &webs, File::Sgpr), vector: peak(&listing, &webs, File::Vgpr) };
        let mut locations = Locations::new();
        locations.resize(listing.variables.len());
        let mut attempt = Attempt { context, budgeter, listing, webs, peaks, frame, locations };

        let taken_sgprs = attempt.assign_scalars(&mut scalars, &vectors)?;
        attempt.assign_spill_space()?;
        // The lanes and slots that are now known decide which VGPRs are set aside.
        let mut vectors = attempt.budgeter.vector_supply(&mut attempt.frame)?;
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
            let Budgeter { scalars: scalar_pool, vectors: vector_pool, .. } = self.budgeter;
            scalar_pool.spill_more(self.peaks.scalar.registers.saturating_sub(scalars.allowed.count()), context)?;
            // If the VGPRs cannot fit either, starting to spill them now saves an attempt.
            if !vector_pool.spills() && self.peaks.vector.registers > (vectors.allowed | vector_pool.named).count() {
                vector_pool.spill_more(0, context)?;
            }
            return Err(Failure::TryAgain);
        };
        self.frame.note_written(File::Sgpr, taken.used | clobbered);
        Ok(taken)
    }

    fn assign_spill_space(&mut self) -> Result<(), Failure> {
        let Attempt { listing, webs, locations, .. } = self;
        if self.budgeter.scalars.spills() {
            self.frame.spill_lanes = assign::assign_spill_space(listing, webs, File::Lane, locations);
        }
        if self.budgeter.vectors.spills() {
            self.frame.spill_slots = assign::assign_spill_space(listing, webs, File::Slot, locations);
        }
        if self.budgeter.accept_lanes(self.frame.lanes()) { Ok(()) } else { Err(Failure::TryAgain) }
    }

    fn assign_vectors(&mut self, vectors: &mut Supply) -> Result<(), Failure> {
        let clobbered = self.add_clobbers(vectors);
        let peak = self.peaks.vector.registers;
        let enough = peak.next_multiple_of(VGPR_GRANULE);

        let Ok(used) = assign::assign_vgprs(&self.listing, &self.webs, vectors, enough, &mut self.locations) else {
            self.budgeter.vectors.spill_more(peak.saturating_sub(vectors.allowed.count()), self.context)?;
            return Err(Failure::TryAgain);
        };
        self.frame.note_written(File::Vgpr, used | clobbered);
        Ok(())
    }

    /// Adds what calls and inline assembly overwrite to a file's supply, and returns all of it.
    fn add_clobbers(&self, supply: &mut Supply) -> BankSet {
        let mut all = BankSet::EMPTY;
        for &point in &self.webs.constraints.clobbering_steps {
            let inst = self.listing.steps[point].inst().expect("only instructions clobber");
            let clobbers = self.frame.clobbers(inst, supply.file);
            supply.clobbers.push((point.previous().until(point), clobbers.early));
            supply.clobbers.push((point.until(point.next()), clobbers.all));
            all |= clobbers.all;
        }
        all
    }

    /// Writes the code, and checks it if the context asks for that.
    fn finish(self, flow: &MachineFlow, scalars: &Supply, vectors: &Supply, sgprs: Taken) -> Result<Allocated, Error> {
        let locations: PrimaryMap<VReg, Location> = self.listing.variables.keys().map(|it| self.location(it)).collect();
        let Attempt { context, budgeter, listing, peaks, frame, .. } = self;
        let assignment = Assignment {
            locations,
            frame,
            spares: Spares { sgprs: scalars.spares, vgprs: vectors.spares },
            borrowable_sgprs: scalars.allowed & (scalars.preferred | sgprs.used),
            sgpr_occupancy: sgprs.occupancy,
        };

        let (code, events) = lower(&listing, &assignment, context)?;
        let frame = &assignment.frame;
        if context.verify {
            check::check(listing.function, flow, frame, &events).map_err(|fault| {
                Error::new(context.span, format!("internal error: wrong register allocation: {fault}"))
            })?;
        }
        let resources = resources(&code, &listing, frame, [&budgeter.scalars, &budgeter.vectors]);
        Ok(Allocated { code, resources, uses_scratch: frame.uses_scratch, peaks })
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
) -> Listing<'a> {
    let limit_for = |registers: BankSet| registers.count().saturating_sub(margin);
    let limit = limit_for(supply.allowed);
    let limit_across = |inst: &Inst| match inst.op {
        Op::Call | Op::Asm(_) => limit_for(supply.allowed & !frame.clobbers(inst, supply.file).all),
        _ => limit,
    };
    spill::spill(listing, flow, supply.file, limit, limit_across)
}

fn peak(listing: &Listing, webs: &Webs, file: File) -> Peak {
    let mut changes = vec![0i32; listing.steps.len() + 1];
    for (_, range) in webs.ranges.iter().filter(|&(web, _)| listing.variables[web].file == file) {
        for segment in range {
            changes[segment.start.index()] += 1;
            changes[segment.end.index()] -= 1;
        }
    }

    let mut live = 0;
    let mut most = 0;
    let mut most_at = Point::FIRST;
    for (index, change) in changes.into_iter().enumerate() {
        live += change;
        if live > most {
            most = live;
            most_at = Point::new(index);
        }
    }
    Peak { registers: most as u32, span: listing.function.blocks[listing.block_at(most_at)].span }
}

/// A register that only a clobber or an unused fixed operand names is in no instruction, but must exist.
fn resources(code: &Code, listing: &Listing, frame: &FrameLayout, [scalars, vectors]: [&Pool; 2]) -> Resources {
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
