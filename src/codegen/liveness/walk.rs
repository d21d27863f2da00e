//! The live range of a variable that crosses blocks, found by walking back from its uses.
//!
//! The walk marks the blocks into and out of which the variable is live, and the marks are then turned into segments.
//! Two things keep it linear. A loop that does not define the variable is *transparent*: the variable is live in all
//! of it or in none, so the walk steps over it at once. So it does over a row of passages, such as `if`s one after
//! another ([`MachineFlow::passage_into`]). And all long walks of a function share a supply of fuel; when
//! that runs out, a variable gets one interval with no holes, which covers more than it must and so is safe.
//!
//! The marks depend only on the blocks that define and use a variable. Those are often the same as for the variable
//! before it, as with the dwords of one value or the accumulators of an unrolled loop, and then the marks are kept.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::occurrences::Occurrence;
use super::{LiveRange, Segment, definition_point};
use crate::codegen::listing::{Listing, Point, VariableKind};
use crate::codegen::machine_flow::{Graph, LoopSpan, MachineFlow};
use crate::graph;
use crate::mir::{BlockId, VReg};

/// A walk over more blocks than this is a long one. A function has this much fuel for each of its steps.
const SHORT_WALK: usize = 64;

/// What is known of the variable at hand in one block.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// Whether the block is in [`Walk::marked`].
    is_marked: bool,
    is_defined: bool,
    is_live_in: bool,
    is_live_out: bool,
    /// If the walk has stepped over some blocks from this one on, the last of them. The variable is live in all.
    live_through: Option<BlockId>,
}

/// Where in a block the variable has been found to be needed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    AtUse,
    AtEnd,
}

/// The variable at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
struct WalkedVariable {
    graph: Graph,
    is_ssa: bool,
    /// For a phi's temporary, the block of the phi.
    phi_block: Option<BlockId>,
}

struct OutOfFuel;

/// Tables that the walks of one function take turns to use.
pub struct Walk<'a> {
    listing: &'a Listing<'a>,
    flow: &'a MachineFlow,
    marks: Vec<Marks>,
    /// In order, once a walk has ended.
    marked: Vec<BlockId>,
    /// What the marks hold for, unless the last walk ran out of fuel.
    marked_for: Option<(WalkedVariable, &'a [Occurrence])>,
    /// The blocks out of which the variable has been found to be live, and that the walk has yet to visit.
    pending: Vec<BlockId>,
    /// The blocks that define the variable, in order.
    def_blocks: Vec<BlockId>,
    /// Where the segment of a vector that is live into each block starts. It also covers the blocks just before that
    /// hold only scalar code, where a hole would be of no use.
    vector_starts: SecondaryMap<BlockId, Point>,
    /// The blocks that long walks may still visit. Many variables, each live across many blocks, would otherwise take
    /// time in proportion to their product.
    fuel: usize,
    /// By the walk at hand, and not yet paid for.
    passages_taken: usize,
    /// The number of the walk at hand, and of the last walk that went up the passage into each block.
    walk: u32,
    passed_by: SecondaryMap<BlockId, u32>,
}

impl<'a> Walk<'a> {
    pub fn new(listing: &'a Listing<'a>, flow: &'a MachineFlow) -> Walk<'a> {
        let blocks = &listing.function.blocks;
        let mut vector_starts = graph::table(blocks.len());
        let mut start = Point::FIRST;
        for (id, block) in blocks {
            vector_starts[id] = start;
            let has_lanes = id.index() == 0 || !block.logical_preds.is_empty() || !block.logical_succs.is_empty();
            if has_lanes {
                start = listing.points(id).end;
            }
        }

        Walk {
            listing,
            flow,
            marks: vec![Marks::default(); blocks.len()],
            marked: Vec::with_capacity(blocks.len()),
            marked_for: None,
            pending: Vec::with_capacity(blocks.len()),
            def_blocks: Vec::new(),
            vector_starts,
            passages_taken: 0,
            walk: 0,
            passed_by: graph::table(blocks.len()),
            fuel: SHORT_WALK * listing.steps.len(),
        }
    }

    pub fn live_range(&mut self, variable: VReg, value: VReg, occurrences: &'a [Occurrence]) -> LiveRange {
        let info = self.listing.variables[variable];
        let phi_block = match info.kind {
            VariableKind::PhiTemporary(_) => occurrences.iter().find(|it| !it.is_def).map(|read| read.block),
            _ => None,
        };
        let walked = WalkedVariable { graph: info.file.graph(), is_ssa: info.is_ssa(), phi_block };

        let is_marked =
            self.marked_for.is_some_and(|(last, its)| last == walked && are_in_same_blocks(its, occurrences));
        if !is_marked {
            self.marked_for = None;
            if let Err(OutOfFuel) = self.mark_blocks(walked, occurrences) {
                return LiveRange::from_buf([self.covering_segment(variable, occurrences)]);
            }
            self.marked_for = Some((walked, occurrences));
        }
        self.segments(variable, value, occurrences)
    }

    fn mark_blocks(&mut self, walked: WalkedVariable, occurrences: &[Occurrence]) -> Result<(), OutOfFuel> {
        for block in self.marked.drain(..) {
            self.marks[block.index()] = Marks::default();
        }
        self.pending.clear();
        self.passages_taken = 0;
        self.walk += 1;
        self.def_blocks.clear();
        self.def_blocks.extend(occurrences.iter().filter(|it| it.is_def).map(|def| def.block));

        let mut previous_block = None;
        for occurrence in occurrences {
            if occurrence.is_def {
                self.marks_of(occurrence.block).is_defined = true;
            } else if previous_block != Some(occurrence.block) {
                self.mark_needed(walked, occurrence.block, Need::AtUse);
            }
            previous_block = Some(occurrence.block);
        }

        let first_def = self.def_blocks[0];
        let first_live =
            if walked.is_ssa { first_def } else { self.flow.first_live_block(first_def, walked.phi_block) };
        while let Some(block) = self.pending.pop() {
            if block >= first_live && !self.is_undefined_after(walked, block) {
                self.mark_needed(walked, block, Need::AtEnd);
            }
            if self.marked.len() + self.passages_taken > SHORT_WALK {
                self.fuel = self.fuel.checked_sub(1 + std::mem::take(&mut self.passages_taken)).ok_or(OutOfFuel)?;
            }
        }
        self.marked.sort_unstable();
        Ok(())
    }

    /// Whether the variable is a phi's temporary that holds nothing at the end of this block. A vector one is written
    /// by each logical predecessor whose input is defined. A scalar one may be written further back on the wave's path,
    /// but not before the phi last read it.
    fn is_undefined_after(&self, walked: WalkedVariable, block: BlockId) -> bool {
        let Some(phi_block) = walked.phi_block else { return false };
        !self.marks[block.index()].is_defined && (walked.graph == Graph::Logical || block == phi_block)
    }

    fn marks_of(&mut self, block: BlockId) -> &mut Marks {
        let marks = &mut self.marks[block.index()];
        if !marks.is_marked {
            marks.is_marked = true;
            self.marked.push(block);
        }
        marks
    }

    /// Unless the block has defined the variable by then, it is live into the block, and out of its predecessors.
    #[inline(always)]
    fn mark_needed(&mut self, walked: WalkedVariable, block: BlockId, need: Need) {
        let flow = self.flow;
        let transparent = flow.outermost_loop(block, |span| self.is_transparent(walked, span));
        let (first_block, preds) = match transparent {
            Some(span) => (span.header, span.entries(walked.graph)),
            None => (block, flow.preds(block, walked.graph)),
        };

        let marks = self.marks_of(first_block);
        marks.live_through = marks.live_through.max(transparent.map(|span| span.last));
        marks.is_live_out |= need == Need::AtEnd;
        if marks.is_defined || std::mem::replace(&mut marks.is_live_in, true) {
            return;
        }
        if walked.is_ssa && transparent.is_none() && self.step_over_passages(block, walked.graph) {
            return;
        }
        preds.iter().for_each(|&pred| self.pending.push(pred));
    }

    /// Goes up from a block into which an SSA variable is live, as far as passages lead. Returns whether one does.
    fn step_over_passages(&mut self, block: BlockId, graph: Graph) -> bool {
        let mut top = block;
        while let Some(above) = self.flow.passage_into(top, graph).filter(|&above| above >= self.def_blocks[0]) {
            // The walk has seen to all that lies above a passage which it has taken before.
            if std::mem::replace(&mut self.passed_by[top], self.walk) == self.walk {
                self.mark_passed(top, block);
                return true;
            }
            self.passages_taken += 1;
            top = above;
        }
        if top == block {
            return false;
        }
        self.mark_passed(BlockId::new(top.index() + 1), block);
        self.pending.push(top);
        true
    }

    /// The variable is live in all the blocks from `first` up to, and without, `end`.
    fn mark_passed(&mut self, first: BlockId, end: BlockId) {
        if first < end {
            let marks = self.marks_of(first);
            marks.live_through = marks.live_through.max(Some(BlockId::new(end.index() - 1)));
        }
    }

    fn is_transparent(&self, walked: WalkedVariable, span: &LoopSpan) -> bool {
        let next_def = match &self.def_blocks[..] {
            [only] => Some(only),
            all => all.get(all.partition_point(|&def| def < span.header)),
        };
        let has_def = next_def.is_some_and(|&def| span.contains(def));
        let has_phi = walked.phi_block.is_some_and(|block| span.contains(block));
        !has_def && !has_phi
    }

    /// Turns the marks into segments: in each marked block, from its start or a definition to a last use or its end.
    fn segments(&self, variable: VReg, value: VReg, occurrences: &[Occurrence]) -> LiveRange {
        let info = self.listing.variables[variable];
        let mut occurrences = occurrences.iter().peekable();
        let mut range = LiveRange::new();
        // A segment that a copy starts may inherit its source's value, which is sure to hold only within the block. So
        // the next block does not continue it.
        let mut may_continue = false;

        for &block in &self.marked {
            let marks = self.marks[block.index()];
            let last_block = marks.live_through.unwrap_or(block);
            let label = self.listing.points(block).start;
            if marks.is_live_in || marks.live_through.is_some() {
                let start = if info.file.is_scalar() { label } else { self.vector_starts[block] };
                let continues = may_continue && range.last().is_some_and(|last| last.end >= start);
                if !continues {
                    range.push(Segment { start, end: label.next(), value });
                }
                may_continue = true;
            }
            while let Some(occurrence) = occurrences.next_if(|it| it.block <= last_block) {
                if occurrence.is_def {
                    let start = definition_point(info.kind, occurrence.point);
                    range.push(Segment { start, end: occurrence.point.next(), value });
                    may_continue = info.is_ssa();
                } else if let Some(last) = range.last_mut() {
                    last.end = last.end.max(occurrence.point);
                }
            }

            if (marks.is_live_out || marks.live_through.is_some())
                && let Some(last) = range.last_mut()
            {
                last.end = last.end.max(self.listing.points(last_block).end);
            }
        }
        range
    }

    /// One segment over all the occurrences, and over each loop round which the variable may be live.
    fn covering_segment(&self, variable: VReg, occurrences: &[Occurrence]) -> Segment {
        let is_ssa = self.listing.variables[variable].is_ssa();
        let first = occurrences[0];
        let last = occurrences[occurrences.len() - 1];
        // An SSA variable is not live round a loop that defines it.
        let loop_around = |block| self.flow.outermost_loop(block, |span| !is_ssa || !span.contains(first.block));

        let start = match loop_around(first.block) {
            Some(span) => self.listing.points(span.header).start,
            // Starting early keeps the segment from inheriting a copy's value, which the next definition would end.
            None => first.point.previous(),
        };
        let end = match loop_around(last.block) {
            Some(span) => self.listing.points(span.last).end,
            None if last.is_def => last.point.next(),
            None => last.point,
        };
        Segment { start, end, value: variable }
    }
}

/// Whether the occurrences of two variables differ only in their points within the blocks.
fn are_in_same_blocks(first: &[Occurrence], second: &[Occurrence]) -> bool {
    let is_alike = |(a, b): (&Occurrence, &Occurrence)| a.block == b.block && a.is_def == b.is_def;
    first.len() == second.len() && first.iter().zip(second).all(is_alike)
}
