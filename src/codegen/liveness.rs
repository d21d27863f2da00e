//! Live ranges, with holes: a scalar's follow the wave's graph and a vector's the lanes'.

use std::ops::Range;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use smallvec::SmallVec;

use super::flow::Flow;
use super::program::{Action, Kind, Point, Program};
use crate::mir::{BlockId, VReg};

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: Point,
    pub end: Point,
    /// Segments with one value hold the same bits wherever they overlap, so they can share a register.
    pub value: VReg,
}

/// Sorted and disjoint.
pub type Segments = SmallVec<[Segment; 1]>;

#[derive(Clone, Copy)]
pub struct Mention {
    pub point: Point,
    pub block: BlockId,
    pub is_def: bool,
}

/// Where variables are used and defined, in order; in one step, uses come first.
pub struct Mentions {
    starts: Vec<u32>,
    pub all: Vec<Mention>,
}

impl Mentions {
    pub fn new(program: &Program, wanted: impl Fn(VReg) -> bool) -> Mentions {
        let mut starts = vec![0; program.variables.len() + 2];
        for step in &program.steps {
            for variable in program.uses(step).iter().chain(program.defs(step)) {
                starts[variable.index() + 2] += u32::from(wanted(*variable));
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut all = vec![Mention { point: 0, block: BlockId::new(0), is_def: false }; total as usize];
        for block in program.function.blocks.keys().filter(|_| total > 0) {
            for (point, step) in program.steps_of(block) {
                for (variables, is_def) in [(program.uses(step), false), (program.defs(step), true)] {
                    for variable in variables.iter().filter(|&&variable| wanted(variable)) {
                        let next = &mut starts[variable.index() + 1];
                        all[*next as usize] = Mention { point, block, is_def };
                        *next += 1;
                    }
                }
            }
        }
        Mentions { starts, all }
    }

    pub fn range(&self, variable: VReg) -> Range<usize> {
        self.starts[variable.index()] as usize..self.starts[variable.index() + 1] as usize
    }

    pub fn of(&self, variable: VReg) -> &[Mention] {
        &self.all[self.range(variable)]
    }
}

pub fn live_ranges(program: &Program, flow: &Flow) -> PrimaryMap<VReg, Segments> {
    // Most variables have one definition and stay in its block, which one walk settles.
    let mut spans: PrimaryMap<VReg, Segment> =
        program.variables.keys().map(|value| Segment { start: 0, end: 0, value }).collect();
    let mut is_global: Vec<bool> = program.variables.values().map(|it| it.defs > 0 && !it.is_ssa()).collect();
    let mut label = 0;
    for (point, step) in (0..).zip(&program.steps) {
        for &source in program.uses(step) {
            spans[source].end = point;
            is_global[source.index()] |= spans[source].start < label && program.variables[source].defs > 0;
        }
        for &def in program.defs(step) {
            spans[def].start = point - Point::from(program.variables[def].kind == Kind::Early);
            spans[def].end = point + 1;
        }
        match step.action {
            Action::Label => label = point,
            Action::Inst(_) => {}
            Action::Copy(_) => {
                for (def, source) in program.pairs(step) {
                    let (to, from) = (program.variables[def], program.variables[source]);
                    if to.is_ssa() && from.is_ssa() && to.kind != Kind::Distinct {
                        spans[def].value = spans[source].value;
                    }
                }
            }
        }
    }

    let mentions = Mentions::new(program, |variable| is_global[variable.index()]);
    let mut walk = Walk::new(program, flow);
    let mut ranges: PrimaryMap<VReg, Segments> = PrimaryMap::with_capacity(spans.len());
    for (variable, &span) in &spans {
        ranges.push(match program.variables[variable].defs {
            0 => Segments::new(),
            _ if is_global[variable.index()] => walk.segments(variable, span.value, mentions.of(variable)),
            _ => Segments::from_buf([span]),
        });
    }

    // A copy also equals its source for as long as that cannot change.
    for (point, step) in (0..).zip(&program.steps).filter(|(_, step)| matches!(step.action, Action::Copy(_))) {
        for (def, source) in program.pairs(step) {
            let index = ranges[def].partition_point(|segment| segment.start < point);
            let (to, from) = (program.variables[def], program.variables[source]);
            let Some(segment) = ranges[def].get_mut(index).filter(|segment| segment.start == point) else { continue };
            let is_stable = from.is_ssa() && !to.is_ssa() || from.defs > 0 && segment.end == point + 1;
            if is_stable && to.kind != Kind::Distinct {
                segment.value = spans[source].value;
            }
        }
    }
    ranges
}

/// A variable's state in one block.
#[derive(Clone, Copy, Default)]
struct Marks {
    is_listed: bool,
    is_defined: bool,
    is_live_in: bool,
    is_live_out: bool,
    /// If the block heads a loop throughout which the variable is live, the last block of that.
    loop_end: Option<BlockId>,
}

/// A walk over more blocks than this is a long one, and a function has fuel for this many for each of its steps.
const SHORT_WALK: usize = 64;

/// Finds where one variable at a time is live, by walking back from its uses.
struct Walk<'a> {
    program: &'a Program<'a>,
    flow: &'a Flow<'a>,
    marks: Vec<Marks>,
    listed: Vec<BlockId>,
    /// The predecessors of the blocks and loops into which the variable has been found to be live.
    pending: Vec<BlockId>,
    def_blocks: Vec<BlockId>,
    /// A vector that is live into a block is also counted live in the scalar-only blocks before it, to spare holes.
    vector_starts: SecondaryMap<BlockId, Point>,
    /// The blocks that long walks may still visit. Many variables, each live across many blocks, would take their product.
    fuel: usize,
}

impl<'a> Walk<'a> {
    fn new(program: &'a Program<'a>, flow: &'a Flow<'a>) -> Walk<'a> {
        let blocks = &program.function.blocks;
        let mut vector_starts = SecondaryMap::with_capacity(blocks.len());
        let mut start = 0;
        for (id, block) in blocks {
            vector_starts[id] = start;
            if id.index() == 0 || !block.logical_preds.is_empty() || !block.logical_succs.is_empty() {
                start = program.points(id).end;
            }
        }
        let marks = vec![Marks::default(); blocks.len()];
        let fuel = SHORT_WALK * program.steps.len();
        Walk {
            program,
            flow,
            marks,
            listed: Vec::new(),
            pending: Vec::new(),
            def_blocks: Vec::new(),
            vector_starts,
            fuel,
        }
    }

    fn mark(&mut self, block: BlockId) -> &mut Marks {
        let marks = &mut self.marks[block.index()];
        if !std::mem::replace(&mut marks.is_listed, true) {
            self.listed.push(block);
        }
        marks
    }

    /// Notes that the variable is needed at the end of what has been seen of this block. A loop that does not define it
    /// is settled at once, however deep its nest.
    fn demand(&mut self, block: BlockId, is_live_out: bool, is_scalar: bool, phi_block: Option<BlockId>) {
        let (flow, def_blocks) = (self.flow, &self.def_blocks);
        let bystander = flow.outermost_loop(block, |it| {
            let next_def = def_blocks.get(def_blocks.partition_point(|&def| def < it.header));
            !next_def.copied().into_iter().chain(phi_block).any(|other| it.holds(other))
        });
        let marks = self.mark(bystander.map_or(block, |it| it.header));
        marks.loop_end = bystander.map(|it| it.last);
        marks.is_live_out |= is_live_out || bystander.is_some();
        if !marks.is_defined && !std::mem::replace(&mut marks.is_live_in, true) {
            self.pending.extend(bystander.map_or(flow.preds(block, is_scalar), |it| it.entries(is_scalar)));
        }
    }

    /// Fails if the fuel runs out.
    fn mark_blocks(&mut self, variable: VReg, mentions: &[Mention]) -> Option<()> {
        let info = self.program.variables[variable];
        let blocks = |is_def| mentions.iter().filter(move |it| it.is_def == is_def).map(|it| it.block);
        self.def_blocks.clear();
        self.def_blocks.extend(blocks(true));
        let phi_block = blocks(false).next().filter(|_| matches!(info.kind, Kind::Carrier(_)));
        let (first_def, is_scalar) = (self.def_blocks[0], info.file.is_scalar());
        for mention in mentions {
            if mention.is_def {
                self.mark(mention.block).is_defined = true;
            } else {
                self.demand(mention.block, false, is_scalar, phi_block);
            }
        }
        let floor = if info.is_ssa() { first_def } else { self.flow.first_live_block(first_def, phi_block) };
        while let Some(block) = self.pending.pop() {
            let is_undefined = phi_block.is_some_and(|phi_block| !is_scalar || phi_block == block)
                && !self.marks[block.index()].is_defined;
            if block >= floor && !is_undefined {
                self.demand(block, true, is_scalar, phi_block);
            }
            self.fuel = self.fuel.checked_sub((self.listed.len() > SHORT_WALK).into())?;
        }
        Some(())
    }

    /// One segment with no holes, over all the mentions and each loop round which the variable may be live.
    fn hull(&self, variable: VReg, mentions: &[Mention]) -> Segment {
        let (info, first, last) = (self.program.variables[variable], mentions[0], mentions[mentions.len() - 1]);
        let around = |block| self.flow.outermost_loop(block, |it| !info.is_ssa() || !it.holds(first.block));
        // Starting early also keeps it from taking the value of a copy, which would hold only until the next definition.
        let start = around(first.block).map_or(first.point - 1, |it| self.program.points(it.header).start);
        let end =
            around(last.block).map_or(last.point + Point::from(last.is_def), |it| self.program.points(it.last).end);
        Segment { start, end, value: variable }
    }

    fn segments(&mut self, variable: VReg, value: VReg, mut mentions: &[Mention]) -> Segments {
        if self.mark_blocks(variable, mentions).is_none() {
            self.pending.clear();
            self.listed.drain(..).for_each(|block| self.marks[block.index()] = Marks::default());
            return Segments::from_buf([self.hull(variable, mentions)]);
        }
        self.listed.sort_unstable();
        let info = self.program.variables[variable];
        let mut segments = Segments::new();
        // A segment that a copy starts may take its source's value, which must then end with the block.
        let mut may_extend = false;
        for block in self.listed.drain(..) {
            let marks = std::mem::take(&mut self.marks[block.index()]);
            let last_block = marks.loop_end.unwrap_or(block);
            let points = self.program.points(block).start..self.program.points(last_block).end;
            if marks.is_live_in {
                let start = if info.file.is_scalar() { points.start } else { self.vector_starts[block] };
                if !may_extend || segments.last().is_none_or(|last| last.end != start) {
                    segments.push(Segment { start, end: points.start + 1, value });
                }
                may_extend = true;
            }
            while let Some((mention, rest)) = mentions.split_first().filter(|(mention, _)| mention.block <= last_block)
            {
                if mention.is_def {
                    let start = mention.point - Point::from(info.kind == Kind::Early);
                    segments.push(Segment { start, end: mention.point + 1, value });
                    may_extend = info.is_ssa();
                } else if let Some(last) = segments.last_mut() {
                    last.end = mention.point;
                }
                mentions = rest;
            }
            if let Some(last) = segments.last_mut().filter(|_| marks.is_live_out) {
                last.end = points.end;
            }
        }
        segments
    }
}
