//! Joins the two sides of copies into webs: variables that will share one register.
//!
//! Joining two seated variables joins their whole groups. The narrower must then lie within the wider, so no group
//! grows past its widest operand. A pinned group joins nothing; a copy to or from it is only a hint for placement.

use std::cmp::Reverse;

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::constrain::{Constraints, GroupId, Seat, alignment};
use crate::codegen::liveness::{Segment, Segments};
use crate::codegen::program::{Action, File, Origin, Program};
use crate::isa::Reg;
use crate::mir::VReg;

/// A web is named by one of its variables, which holds the segments and the seat of them all.
pub struct Webs {
    parents: PrimaryMap<VReg, VReg>,
    pub segments: PrimaryMap<VReg, Segments>,
    pub constraints: Constraints,
    /// The groups that became part of another.
    absorbed: SecondaryMap<GroupId, bool>,
    /// Variables with the registers in which they would need no copy, the most frequent first.
    pub hints: Vec<(VReg, Reg)>,
}

pub fn coalesce(program: &Program, segments: PrimaryMap<VReg, Segments>, constraints: Constraints) -> Webs {
    let parents = program.variables.keys().collect();
    let mut webs = Webs { parents, segments, constraints, absorbed: SecondaryMap::new(), hints: Vec::new() };
    for (result, source) in std::mem::take(&mut webs.constraints.ties) {
        webs.join(webs.find(result), source);
    }
    for (def, source) in copies_by_priority(program) {
        let (def, source) = (webs.shorten(def), webs.shorten(source));
        match (webs.pin(def), webs.pin(source)) {
            (None, None) => webs.try_join(def, source, program.variables[def].file),
            (Some(reg), None) => webs.hints.push((source, reg)),
            (None, Some(reg)) => webs.hints.push((def, reg)),
            (Some(_), Some(_)) => {}
        }
    }
    for (result, addend) in std::mem::take(&mut webs.constraints.addends) {
        let (result, addend) = (webs.shorten(result), webs.shorten(addend));
        // A seat would tie a free value to a tuple's place, which pays only where it fills a hole in an accumulator.
        let is_free = |web: VReg| webs.constraints.seats[web].is_none() || webs.segments[web].len() > 1;
        let is_unpinned = webs.pin(result).is_none() && webs.pin(addend).is_none();
        if program.variables[addend].file == File::Vgpr && is_unpinned && is_free(result) && is_free(addend) {
            webs.try_join(result, addend, File::Vgpr);
        }
    }
    for variable in program.variables.keys() {
        webs.parents[variable] = webs.shorten(variable);
    }
    webs
}

/// Inner loops come first. Within one depth, phis do: a failure there often costs a copy on several edges.
fn copies_by_priority(program: &Program) -> impl Iterator<Item = (VReg, VReg)> {
    let mut steps = Vec::new();
    for (id, block) in &program.function.blocks {
        for (point, step) in program.steps_of(id) {
            let rank = match step.action {
                Action::Copy(Origin::PhiResults) => 0,
                Action::Copy(Origin::PhiInputs) => 1,
                Action::Copy(_) => 2,
                Action::Label | Action::Inst(_) => continue,
            };
            steps.push((Reverse(block.loop_depth), rank, point));
        }
    }
    steps.sort_unstable();
    steps.into_iter().flat_map(|(.., point)| program.pairs(&program.steps[point as usize])).filter(|&(def, source)| {
        program.variables[def].file == program.variables[source].file && program.variables[source].defs > 0
    })
}

impl Webs {
    pub fn find(&self, mut variable: VReg) -> VReg {
        while self.parents[variable] != variable {
            variable = self.parents[variable];
        }
        variable
    }

    /// Finds the variable's web, and halves the way there.
    fn shorten(&mut self, mut variable: VReg) -> VReg {
        while self.parents[variable] != variable {
            self.parents[variable] = self.parents[self.parents[variable]];
            variable = self.parents[variable];
        }
        variable
    }

    pub fn pin(&self, web: VReg) -> Option<Reg> {
        let seat = self.constraints.seats[web]?;
        Some(self.constraints.groups[seat.group].pin?.part(seat.index, 1))
    }

    pub fn groups(&self) -> impl Iterator<Item = GroupId> {
        self.constraints.groups.keys().filter(|&group| !self.absorbed[group])
    }

    /// The web, or those of its whole group, with its own index among them.
    pub fn neighbours<'a>(&'a self, web: &'a VReg) -> (&'a [VReg], u8) {
        match self.constraints.seats[*web] {
            Some(Seat { group, index }) => (self.constraints.members(group), index),
            None => (std::slice::from_ref(web), 0),
        }
    }

    fn try_join(&mut self, first: VReg, second: VReg, file: File) {
        let width = |web| self.neighbours(&web).0.len();
        let (wide, narrow) = if width(first) < width(second) { (second, first) } else { (first, second) };
        let ((outer, outer_index), (inner, inner_index)) = (self.neighbours(&wide), self.neighbours(&narrow));
        let Some(offset) = outer_index.checked_sub(inner_index) else { return };
        let Some(facing) = outer[offset.into()..].get(..inner.len()) else { return };
        if outer[0] == inner[0]
            || u16::from(offset) % alignment(file, inner.len() as u8) != 0
            || facing.iter().zip(inner).any(|(&a, &b)| interfere(&self.segments[a], &self.segments[b]))
        {
            return;
        }
        let (Some(outer), Some(inner)) = (self.constraints.seats[wide], self.constraints.seats[narrow]) else {
            return self.join(wide, narrow);
        };
        self.absorbed[inner.group] = true;
        for index in 0..usize::from(self.constraints.groups[inner.group].width) {
            let web = self.constraints.members(outer.group)[usize::from(offset) + index];
            self.join(web, self.constraints.members(inner.group)[index]);
        }
    }

    /// Makes `other` part of `web`, which keeps its name and seat.
    fn join(&mut self, web: VReg, other: VReg) {
        self.parents[other] = web;
        let mut fewer = std::mem::take(&mut self.segments[other]);
        let more = &mut self.segments[web];
        if more.len() < fewer.len() {
            std::mem::swap(more, &mut fewer);
        }
        for segment in fewer {
            insert(more, segment);
        }
    }
}

fn overlapping(segments: &[Segment], segment: Segment) -> std::ops::Range<usize> {
    let first = segments.partition_point(|other| other.end <= segment.start);
    first..first + segments[first..].iter().take_while(|other| other.start < segment.end).count()
}

/// Whether the two are anywhere live together with different values.
pub fn interfere(first: &[Segment], second: &[Segment]) -> bool {
    let (fewer, more) = if first.len() < second.len() { (first, second) } else { (second, first) };
    fewer.iter().any(|&segment| more[overlapping(more, segment)].iter().any(|other| other.value != segment.value))
}

/// Adds a segment, fused with those that it overlaps, which have its value.
fn insert(segments: &mut Segments, mut segment: Segment) {
    let range = overlapping(segments, segment);
    if range.is_empty() {
        return segments.insert(range.start, segment);
    }
    segment.start = segment.start.min(segments[range.start].start);
    segment.end = segment.end.max(segments[range.end - 1].end);
    segments[range.start] = segment;
    segments.drain(range.start + 1..range.end);
}

/// The stretches over which the segments are live without a break.
pub fn stretches(segments: &[Segment]) -> impl Iterator<Item = std::ops::Range<u32>> {
    segments.chunk_by(|a, b| a.end == b.start).map(|run| run[0].start..run[run.len() - 1].end)
}
