//! Live ranges: for each variable, the points at which its register holds something that will be read.
//!
//! **The idea.** A variable is live on every path from a definition to a use, so walking back from each use until a
//! definition is met finds its range. This is the path exploration of Brandner et al., "Computing Liveness Sets for
//! SSA-Form Programs" (2011), one variable at a time, with no bit sets and no fixed point. Most variables never leave
//! their block, and one sweep over the listing settles all of those.
//!
//! **Two graphs.** A VGPR has a dword for each lane, and an instruction writes only the active ones. So a vector is
//! live along the *logical* graph, which one lane follows. An SGPR is shared by the wave, so a scalar is live along the
//! *linear* graph, in which the wave runs both arms of a divergent branch in turn:
//!
//! ```text
//!                              vector v    scalar s
//! bb0:  v = ...;  s = ...      live        live
//! bb1:  then-arm               -           live        the wave goes bb0, bb1, bb2, bb3
//! bb2:  else-arm: use v, s     live        live        a lane goes bb0, bb1, bb3 or bb0, bb2, bb3
//! bb3:  join                   -           -
//! ```
//!
//! The range of `v` has a *hole* over bb1, which may use its VGPR for something else: the lanes that still need `v`
//! are inactive there, so their dwords survive. A write to the SGPR of `s` in bb1 would destroy it.
//!
//! **The invariant.** A range is a sorted list of disjoint [`Segment`]s that covers at least every point at which the
//! variable is live. Covering more is safe, and only costs registers.
//!
//! **Values.** Each segment also names the value that it holds, which a copy inherits from its source. Segments with
//! one value may overlap in one register, as in Boissinot et al., "Revisiting Out-of-SSA Translation for Correctness,
//! Code Quality, and Efficiency" (CGO 2009).

mod occurrences;
mod walk;

use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::SmallVec;

use super::listing::{Interval, Listing, Point, Variable, VariableKind};
use super::machine_flow::MachineFlow;
use crate::graph::Lists;
use crate::mir::{BlockId, VReg};
use occurrences::Occurrence;
pub use occurrences::Occurrences;
use walk::Walk;

/// The points from `start` up to, and without, `end`, at which a variable is live.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: Point,
    pub end: Point,
    /// Segments with one value hold the same bits wherever they overlap, so they can share a register.
    pub value: VReg,
}

/// Segments that are sorted and disjoint.
pub type LiveRange = SmallVec<[Segment; 1]>;

/// The stretches over which a range is live without a break.
pub fn intervals(range: &[Segment]) -> impl Iterator<Item = Interval> {
    let runs = range.chunk_by(|earlier, later| earlier.end == later.start);
    runs.map(|run| run[0].start.until(run[run.len() - 1].end))
}

pub fn has_holes(range: &[Segment]) -> bool {
    range.windows(2).any(|pair| pair[0].end != pair[1].start)
}

/// The interval from a range's first point to its last, unless it is empty.
pub fn hull(range: &[Segment]) -> Option<Interval> {
    Some(range.first()?.start.until(range.last()?.end))
}

/// How many things are live at a point.
pub struct PressureAt {
    pub point: Point,
    pub live: u32,
}

/// The first point, before `end`, at which the most of these intervals overlap.
pub fn highest_pressure(intervals: impl Iterator<Item = Interval>, end: Point) -> PressureAt {
    let mut changes = vec![0i32; end.index() + 1];
    for interval in intervals {
        changes[interval.start.index()] += 1;
        changes[interval.end.index()] -= 1;
    }

    let mut highest = PressureAt { point: Point::FIRST, live: 0 };
    let mut live = 0u32;
    for (index, change) in changes.into_iter().enumerate() {
        live = live.wrapping_add_signed(change);
        if live > highest.live {
            highest = PressureAt { point: Point::new(index), live };
        }
    }
    highest
}

pub fn live_ranges(listing: &Listing, flow: &MachineFlow) -> PrimaryMap<VReg, LiveRange> {
    let sweep = Sweep::new(listing);
    let occurrences = Lists::grouped(listing.variables.len(), &sweep.occurrences);
    let mut walk = Walk::new(listing, flow);

    let if_local = |(&segment, &reach): (&Segment, &Reach)| {
        if reach == Reach::OneBlock { LiveRange::from_buf([segment]) } else { LiveRange::new() }
    };
    let mut ranges: PrimaryMap<VReg, LiveRange> =
        sweep.segments.values().zip(sweep.reaches.values()).map(if_local).collect();
    for (variable, _) in sweep.reaches.iter().filter(|&(_, &reach)| reach == Reach::Further) {
        ranges[variable] = walk.live_range(variable, sweep.segments[variable].value, occurrences.get(variable.index()));
    }
    inherit_values(listing, &sweep, &mut ranges);
    ranges
}

/// How far a variable is live.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// It has no definition.
    Nowhere,
    OneBlock,
    /// It has several definitions, or is used outside the block that defines it. So it needs a walk.
    Further,
}

/// What one pass over the listing finds.
struct Sweep {
    /// From each variable's definition to its last use. That is its live range, if it stays in one block.
    segments: PrimaryMap<VReg, Segment>,
    reaches: PrimaryMap<VReg, Reach>,
    /// Those of the variables that reach further, each under its variable's number.
    occurrences: Vec<(u32, Occurrence)>,
    copies: Vec<Point>,
}

impl Sweep {
    fn new(listing: &Listing) -> Sweep {
        let empty = |value| Segment { start: Point::NEVER, end: Point::NEVER, value };
        let least_reach = |info: &Variable| match info.defs {
            0 => Reach::Nowhere,
            _ if info.is_ssa() => Reach::OneBlock,
            _ => Reach::Further,
        };
        let mut sweep = Sweep {
            segments: listing.variables.keys().map(empty).collect(),
            reaches: listing.variables.values().map(least_reach).collect(),
            occurrences: Vec::with_capacity(listing.steps.len()),
            copies: Vec::new(),
        };
        for block in listing.function.blocks.keys() {
            sweep.block(listing, block);
        }
        sweep
    }

    fn block(&mut self, listing: &Listing, block: BlockId) {
        let label = listing.points(block).start;
        for (point, step) in listing.steps_of(block) {
            for &source in listing.uses(step) {
                if self.reaches[source] == Reach::OneBlock && !(label..point).contains(&self.segments[source].start) {
                    self.leave_block(listing, source);
                }
                self.segments[source].end = point;
                self.note(source, Occurrence { point, block, is_def: false });
            }
            for &def in listing.defs(step) {
                self.segments[def].start = definition_point(listing.variables[def].kind, point);
                self.segments[def].end = point.next();
                self.note(def, Occurrence { point, block, is_def: true });
            }
            if step.is_copy() {
                self.copy(listing, point);
            }
        }
    }

    fn note(&mut self, variable: VReg, occurrence: Occurrence) {
        if self.reaches[variable] == Reach::Further {
            self.occurrences.push((variable.as_u32(), occurrence));
        }
    }

    /// A variable turns out to be used outside its block. Of its occurrences so far, the first and the last will do.
    fn leave_block(&mut self, listing: &Listing, variable: VReg) {
        self.reaches[variable] = Reach::Further;
        let Segment { start, end, .. } = self.segments[variable];
        // The definition may be yet to come, further round a loop.
        if start == Point::NEVER {
            return;
        }
        let is_early = listing.variables[variable].kind == VariableKind::EarlyClobber;
        let point = if is_early { start.next() } else { start };
        let block = listing.block_at(point);
        self.note(variable, Occurrence { point, block, is_def: true });
        self.note(variable, Occurrence { point: end, block, is_def: false });
    }

    /// Neither side of a copy between SSA variables ever changes, so they are equal throughout.
    fn copy(&mut self, listing: &Listing, point: Point) {
        let variables = &listing.variables;
        self.copies.push(point);
        for (def, source) in listing.copy_pairs(&listing.steps[point]) {
            let are_ssa = variables[def].is_ssa() && variables[source].is_ssa();
            if are_ssa && variables[def].kind != VariableKind::TiedToEarlyClobber {
                self.segments[def].value = self.segments[source].value;
            }
        }
    }
}

/// Where the range of a variable that this step defines starts. An early-clobber result starts one point sooner, and
/// so interferes with the step's sources.
fn definition_point(kind: VariableKind, step: Point) -> Point {
    if kind == VariableKind::EarlyClobber { step.previous() } else { step }
}

/// Gives a segment that starts at a copy the value of its source, if the source cannot change within the segment.
fn inherit_values(listing: &Listing, sweep: &Sweep, ranges: &mut PrimaryMap<VReg, LiveRange>) {
    for &point in &sweep.copies {
        for (def, source) in listing.copy_pairs(&listing.steps[point]) {
            let index = ranges[def].partition_point(|segment| segment.start < point);
            let Some(segment) = ranges[def].get_mut(index).filter(|segment| segment.start == point) else { continue };

            let to = listing.variables[def];
            let from = listing.variables[source];
            // An SSA source changes only when a loop repeats, and the segment of a variable with several definitions
            // ends with its block, before that. (`Sweep` has dealt with copies between SSA variables.)
            let source_is_fixed = from.is_ssa() && !to.is_ssa();
            // No source can change within one step, which is how long the copy for a tuple or a tie lives.
            let ends_at_once = from.is_defined() && segment.end == point.next();
            if (source_is_fixed || ends_at_once) && to.kind != VariableKind::TiedToEarlyClobber {
                segment.value = sweep.segments[source].value;
            }
        }
    }
}
