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

use super::listing::{Action, Interval, Listing, Point, VariableKind};
use super::machine_flow::MachineFlow;
use crate::mir::VReg;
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
    let occurrences = Occurrences::new(listing, |variable| sweep.needs_walk[variable.index()]);
    let mut walk = Walk::new(listing, flow);

    let mut ranges = PrimaryMap::with_capacity(listing.variables.len());
    for (variable, &segment) in &sweep.segments {
        let range = if !listing.variables[variable].is_defined() {
            LiveRange::new()
        } else if sweep.needs_walk[variable.index()] {
            walk.live_range(variable, segment.value, occurrences.of(variable))
        } else {
            LiveRange::from_buf([segment])
        };
        ranges.push(range);
    }

    inherit_values(listing, &sweep, &mut ranges);
    ranges
}

/// What one pass over the listing finds.
struct Sweep {
    /// From each variable's definition to its last use. That is its live range, unless it needs a walk.
    segments: PrimaryMap<VReg, Segment>,
    /// Whether each variable has several definitions, or is used outside the block that defines it.
    needs_walk: Vec<bool>,
}

impl Sweep {
    fn new(listing: &Listing) -> Sweep {
        let variables = &listing.variables;
        let empty = |value| Segment { start: Point::FIRST, end: Point::FIRST, value };
        let mut segments: PrimaryMap<VReg, Segment> = variables.keys().map(empty).collect();
        let mut needs_walk: Vec<bool> = variables.values().map(|info| info.is_defined() && !info.is_ssa()).collect();

        let mut label = Point::FIRST;
        for (point, step) in &listing.steps {
            for &source in listing.uses(step) {
                segments[source].end = point;
                needs_walk[source.index()] |= segments[source].start < label && variables[source].is_defined();
            }
            for &def in listing.defs(step) {
                segments[def].start = definition_point(variables[def].kind, point);
                segments[def].end = point.next();
            }

            match step.action {
                Action::Label => label = point,
                Action::Inst(_) => {}
                Action::Copy(_) => {
                    // Neither side of a copy between SSA variables ever changes, so they are equal throughout.
                    for (def, source) in listing.copy_pairs(step) {
                        let are_ssa = variables[def].is_ssa() && variables[source].is_ssa();
                        if are_ssa && variables[def].kind != VariableKind::TiedToEarlyClobber {
                            segments[def].value = segments[source].value;
                        }
                    }
                }
            }
        }
        Sweep { segments, needs_walk }
    }
}

/// Where the range of a variable that this step defines starts. An early-clobber result starts one point sooner, and
/// so interferes with the step's sources.
fn definition_point(kind: VariableKind, step: Point) -> Point {
    if kind == VariableKind::EarlyClobber { step.previous() } else { step }
}

/// Gives a segment that starts at a copy the value of its source, if the source cannot change within the segment.
fn inherit_values(listing: &Listing, sweep: &Sweep, ranges: &mut PrimaryMap<VReg, LiveRange>) {
    for (point, step) in listing.steps.iter().filter(|(_, step)| step.is_copy()) {
        for (def, source) in listing.copy_pairs(step) {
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
