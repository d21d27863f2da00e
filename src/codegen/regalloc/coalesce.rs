//! Coalescing: joins the two sides of a copy into a *web*, a set of variables that will share one register.
//!
//! **The idea.** A copy within a web costs nothing. So the copies are taken in turn, the most often run first, and the
//! webs of the two sides are joined unless they *interfere*. This is Chaitin's aggressive coalescing, with the test of
//! Boissinot et al., "Revisiting Out-of-SSA Translation for Correctness, Code Quality, and Efficiency" (CGO 2009): two
//! ranges interfere only where both are live *and hold different values*.
//!
//! Here bb0 branches to bb1 or bb2, bb1 falls into bb2, and `t` is the temporary of `z = phi(x, y)`:
//!
//! ```text
//!                       live after the step
//! bb0:  x = ...         x
//!       t = copy x      x, t        both are live, but they hold one value
//! bb1:  y = x + 1       y           t is dead in bb1 until it is written again
//!       t = copy y      t
//! bb2:  z = copy t      z
//! ```
//!
//! So `x`, `y`, `t` and `z` become one web, and no move is left.
//!
//! **The invariant.** A web's live range is the union of its variables' ranges, and wherever two of those overlap they
//! hold one value.
//!
//! **Groups.** Joining two webs that are in groups joins the whole groups, web by web. The narrower must lie within the
//! wider, so no group grows past its widest operand. A fixed group joins nothing, lest it hold its register for long; a
//! copy to or from it becomes a [`Hint`].
//!
//! **What is left to regalloc2.** It cannot see tuples, holes, or that two ranges hold one value, so copies that involve
//! those are coalesced here. A copy or a wished tie between plain VGPRs is passed on to it as a [`Handover`].

use std::cmp::Reverse;
use std::ops::Range;

use cranelift_entity::{EntitySet, PrimaryMap};

use super::constrain::{Constraints, GroupId, GroupPosition, Tie};
use crate::codegen::listing::{Action, CopyOrigin, File, Listing};
use crate::codegen::liveness::{LiveRange, Segment, has_holes, hull};
use crate::isa::Reg;
use crate::mir::VReg;

/// A variable would need no move if it were in this register.
#[derive(Clone, Copy)]
pub struct Hint {
    pub variable: VReg,
    pub register: Reg,
}

/// A copy or a wished tie between two plain webs, of which `from` dies just where `to` is born.
#[derive(Clone, Copy)]
pub struct Handover {
    pub from: VReg,
    pub to: VReg,
}

/// A union-find forest. A web is named by the variable at its root, which has the whole web's range and position.
pub struct Webs {
    parents: PrimaryMap<VReg, VReg>,
    /// Empty for a variable that names no web.
    pub ranges: PrimaryMap<VReg, LiveRange>,
    pub constraints: Constraints,
    /// The groups that became part of another.
    absorbed: EntitySet<GroupId>,
    /// The most often run first.
    pub hints: Vec<Hint>,
    hinted: EntitySet<VReg>,
    /// No web hands over to two others, or is handed over to by two.
    pub handovers: Vec<Handover>,
}

/// Two variables that would like to share a register.
#[derive(Clone, Copy)]
struct Affinity {
    def: VReg,
    source: VReg,
    reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Copy,
    WishedTie,
}

pub fn coalesce(listing: &Listing, ranges: PrimaryMap<VReg, LiveRange>, constraints: Constraints) -> Webs {
    let mut webs = Webs {
        parents: listing.variables.keys().collect(),
        ranges,
        constraints,
        absorbed: EntitySet::new(),
        hints: Vec::new(),
        hinted: EntitySet::new(),
        handovers: Vec::new(),
    };
    for Tie { result, source } in std::mem::take(&mut webs.constraints.ties) {
        webs.join(webs.find(result), source);
    }

    let wished_ties = std::mem::take(&mut webs.constraints.wished_ties);
    let wished_ties =
        wished_ties.into_iter().map(|tie| Affinity { def: tie.result, source: tie.source, reason: Reason::WishedTie });
    let mut deferred = Vec::new();
    for affinity in copies_by_priority(listing).chain(wished_ties) {
        let file = listing.variables[affinity.def].file;
        if file != listing.variables[affinity.source].file || !listing.variables[affinity.source].is_defined() {
            continue;
        }
        if file == File::Vgpr && webs.as_handover(affinity).is_some() {
            deferred.push(affinity);
        } else {
            webs.satisfy(affinity, file);
        }
    }
    webs.settle_handovers(deferred);

    for variable in listing.variables.keys() {
        webs.parents[variable] = webs.find_and_compress(variable);
    }
    webs
}

/// The order of the copies within one loop depth. Phis come first: a failure there often costs a move on several edges.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    PhiResults,
    PhiInputs,
    Other,
}

/// The copies of inner loops come first.
fn copies_by_priority(listing: &Listing) -> impl Iterator<Item = Affinity> {
    let mut steps = Vec::new();
    for (id, block) in &listing.function.blocks {
        for (point, step) in listing.steps_of(id) {
            let rank = match step.action {
                Action::Copy(CopyOrigin::PhiResults) => Rank::PhiResults,
                Action::Copy(CopyOrigin::PhiInputs) => Rank::PhiInputs,
                Action::Copy(_) => Rank::Other,
                Action::Label | Action::Inst(_) => continue,
            };
            steps.push((Reverse(block.loop_depth), rank, point));
        }
    }
    steps.sort_unstable();

    let pairs = steps.into_iter().flat_map(|(.., point)| listing.copy_pairs(&listing.steps[point]));
    pairs.map(|(def, source)| Affinity { def, source, reason: Reason::Copy })
}

impl Webs {
    /// The web of a variable.
    pub fn find(&self, mut variable: VReg) -> VReg {
        while self.parents[variable] != variable {
            variable = self.parents[variable];
        }
        variable
    }

    /// Also halves the path to the root.
    fn find_and_compress(&mut self, mut variable: VReg) -> VReg {
        while self.parents[variable] != variable {
            self.parents[variable] = self.parents[self.parents[variable]];
            variable = self.parents[variable];
        }
        variable
    }

    /// The register that a web must have.
    fn fixed_register(&self, web: VReg) -> Option<Reg> {
        let position = self.constraints.positions[web]?;
        Some(self.constraints.groups[position.group].fixed?.part(position.index, 1))
    }

    pub fn groups(&self) -> impl Iterator<Item = GroupId> {
        self.constraints.groups.keys().filter(|&group| !self.absorbed.contains(group))
    }

    /// The webs of this web's group, or just itself, and its index among them.
    pub fn group_of<'a>(&'a self, web: &'a VReg) -> (&'a [VReg], u8) {
        match self.constraints.positions[*web] {
            Some(GroupPosition { group, index }) => (self.constraints.members(group), index),
            None => (std::slice::from_ref(web), 0),
        }
    }

    /// The affinity between two vectors as a handover, if that is what it is for now.
    fn as_handover(&mut self, affinity: Affinity) -> Option<Handover> {
        let from = self.find_and_compress(affinity.source);
        let to = self.find_and_compress(affinity.def);
        let are_end_to_start = hull(&self.ranges[from])?.end == hull(&self.ranges[to])?.start;
        let is_plain = |web: VReg| {
            self.constraints.positions[web].is_none() && !self.hinted.contains(web) && !has_holes(&self.ranges[web])
        };
        (are_end_to_start && is_plain(from) && is_plain(to)).then_some(Handover { from, to })
    }

    /// Keeps the deferred affinities that are still handovers, and coalesces the others after all.
    ///
    /// Joining one can spoil the next, as when a chain of additions fills the hole in an accumulator's range link by
    /// link. Sweeping forwards and backwards in turn settles a whole chain in a sweep or two.
    fn settle_handovers(&mut self, mut deferred: Vec<Affinity>) {
        deferred
            .sort_by_cached_key(|affinity| hull(&self.ranges[self.find(affinity.def)]).map(|interval| interval.start));
        loop {
            let mut givers = EntitySet::new();
            let mut receivers = EntitySet::new();
            let mut kept = Vec::with_capacity(deferred.len());
            self.handovers.clear();
            for &affinity in &deferred {
                match self.as_handover(affinity) {
                    Some(handover) if !givers.contains(handover.from) && !receivers.contains(handover.to) => {
                        givers.insert(handover.from);
                        receivers.insert(handover.to);
                        self.handovers.push(handover);
                        kept.push(affinity);
                    }
                    _ => self.satisfy(affinity, File::Vgpr),
                }
            }

            if kept.len() == deferred.len() {
                return;
            }
            kept.reverse();
            deferred = kept;
        }
    }

    fn satisfy(&mut self, affinity: Affinity, file: File) {
        let def = self.find_and_compress(affinity.def);
        let source = self.find_and_compress(affinity.source);
        match (affinity.reason, self.fixed_register(def), self.fixed_register(source)) {
            (Reason::Copy, None, None) => self.try_join(def, source, file),
            (Reason::Copy, Some(register), None) => self.add_hint(source, register),
            (Reason::Copy, None, Some(register)) => self.add_hint(def, register),
            (Reason::WishedTie, None, None) if self.is_worth_tying(def) && self.is_worth_tying(source) => {
                self.try_join(def, source, file);
            }
            _ => {}
        }
    }

    /// Tying a value to a member of a tuple takes away its freedom to go anywhere, for four bytes of code. That pays
    /// only if the member has several segments, as a loop's accumulator has: the value then lies between them.
    fn is_worth_tying(&self, web: VReg) -> bool {
        self.constraints.positions[web].is_none() || self.ranges[web].len() > 1
    }

    fn add_hint(&mut self, web: VReg, register: Reg) {
        self.hints.push(Hint { variable: web, register });
        self.hinted.insert(web);
    }

    /// Joins two webs, and the webs that face each other in their groups, unless any pair interferes.
    fn try_join(&mut self, first: VReg, second: VReg, file: File) {
        let width = |web| self.group_of(&web).0.len();
        let (wide, narrow) = if width(first) < width(second) { (second, first) } else { (first, second) };
        let (outer, outer_index) = self.group_of(&wide);
        let (inner, inner_index) = self.group_of(&narrow);

        // Where the narrow group would start within the wide one.
        let Some(offset) = outer_index.checked_sub(inner_index) else { return };
        let Some(facing) = outer[offset.into()..].get(..inner.len()) else { return };
        let is_same_group = outer[0] == inner[0];
        let is_aligned = u16::from(offset) % self.constraints.alignment(file, inner.len() as u8) == 0;
        if is_same_group || !is_aligned {
            return;
        }
        if facing.iter().zip(inner).any(|(&a, &b)| interfere(&self.ranges[a], &self.ranges[b])) {
            return;
        }

        match (self.constraints.positions[wide], self.constraints.positions[narrow]) {
            (Some(outer), Some(inner)) => self.absorb(outer.group, offset, inner.group),
            _ => self.join(wide, narrow),
        }
    }

    fn absorb(&mut self, outer: GroupId, offset: u8, inner: GroupId) {
        self.absorbed.insert(inner);
        for index in 0..usize::from(self.constraints.groups[inner].width) {
            let web = self.constraints.members(outer)[usize::from(offset) + index];
            self.join(web, self.constraints.members(inner)[index]);
        }
    }

    /// Makes `other` part of `web`, which keeps its name and its position.
    fn join(&mut self, web: VReg, other: VReg) {
        self.parents[other] = web;
        if self.hinted.contains(other) {
            self.hinted.insert(web);
        }

        let mut fewer = std::mem::take(&mut self.ranges[other]);
        let more = &mut self.ranges[web];
        if more.len() < fewer.len() {
            std::mem::swap(more, &mut fewer);
        }
        for segment in fewer {
            insert(more, segment);
        }
    }
}

/// The indices of the segments of `range` that overlap `segment`.
fn overlapping(range: &[Segment], segment: Segment) -> Range<usize> {
    let first = range.partition_point(|other| other.end <= segment.start);
    first..first + range[first..].iter().take_while(|other| other.start < segment.end).count()
}

/// Whether the two ranges are anywhere live together with different values.
pub fn interfere(first: &[Segment], second: &[Segment]) -> bool {
    let (fewer, more) = if first.len() < second.len() { (first, second) } else { (second, first) };
    fewer.iter().any(|&segment| more[overlapping(more, segment)].iter().any(|other| other.value != segment.value))
}

/// Adds a segment to a range, fused with those that it overlaps, which have its value.
fn insert(range: &mut LiveRange, mut segment: Segment) {
    let overlapped = overlapping(range, segment);
    if overlapped.is_empty() {
        range.insert(overlapped.start, segment);
        return;
    }
    segment.start = segment.start.min(range[overlapped.start].start);
    segment.end = segment.end.max(range[overlapped.end - 1].end);
    range[overlapped.start] = segment;
    range.drain(overlapped.start + 1..overlapped.end);
}
