//! The two control-flow graphs of a machine function, and its loops as runs of blocks.
//!
//! The blocks of a loop are contiguous in the layout, so "is this block in that loop?" takes two comparisons, and a
//! variable that is live throughout a loop is live over one interval.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::graph::{self, Cfg, Dominators, Lists, Loop, Loops};
use crate::mir::{Block, BlockId, Function};

/// A loop is guessed to run this many times each time that it is entered.
const TRIP_COUNT: f32 = 8.0;
/// Loops nested deeper than this are guessed to run no more often.
const MAX_WEIGHED_DEPTH: u32 = 6;
/// In blocks. It bounds the search for a passage.
const LONGEST_PASSAGE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Graph {
    /// The edges that a single lane can take, which are those of the IR.
    Logical,
    /// The edges that the wave takes. It runs both arms of a divergent branch, one after the other.
    Linear,
}

/// The blocks of a loop, from `header` to `last`.
pub struct LoopSpan {
    pub header: BlockId,
    pub last: BlockId,
    /// The blocks outside the loop with an edge into it.
    logical_entries: SmallVec<[BlockId; 2]>,
    linear_entries: SmallVec<[BlockId; 2]>,
    parent: Option<Loop>,
    /// The number of loops around it.
    depth: u32,
    /// A skew-binary jump pointer (Myers, 1983): an ancestor that is chosen so that a search up the nest takes
    /// logarithmic time. An outermost loop points to itself.
    jump: Loop,
}

impl LoopSpan {
    pub fn contains(&self, block: BlockId) -> bool {
        self.header <= block && block <= self.last
    }

    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        (self.header.index()..=self.last.index()).map(BlockId::new)
    }

    pub fn entries(&self, graph: Graph) -> &[BlockId] {
        match graph {
            Graph::Logical => &self.logical_entries,
            Graph::Linear => &self.linear_entries,
        }
    }
}

/// It holds for a function as long as only the instructions change.
pub struct MachineFlow {
    logical: Edges,
    linear: Edges,
    loop_depths: PrimaryMap<BlockId, u32>,
    innermost: SecondaryMap<BlockId, PackedOption<Loop>>,
    /// Indexed by [`Loop`].
    loops: Vec<LoopSpan>,
}

/// One of the two graphs.
struct Edges {
    preds: Lists<BlockId>,
    /// See [`MachineFlow::passage_into`].
    passages: PrimaryMap<BlockId, PackedOption<BlockId>>,
}

impl Edges {
    fn new(function: &Function, succs_of: impl Fn(&Block) -> &[BlockId]) -> Edges {
        let mut edges = Vec::with_capacity(2 * function.blocks.len());
        for (id, block) in &function.blocks {
            edges.extend(succs_of(block).iter().map(|succ| (succ.as_u32(), id)));
        }
        let preds = Lists::grouped(function.blocks.len(), &edges);
        let passage = |block| passage_into(block, |id| preds.get(id.index()), |id| succs_of(&function.blocks[id]));
        Edges { passages: function.blocks.keys().map(passage).collect(), preds }
    }
}

/// Goes back through the layout from `end`, and moves the start back until it covers the source of each edge into the
/// blocks that have been passed. With `0 -> 1 -> 2 -> 3` and `2 -> 1`, the start for 3 is first 2. The back edge from
/// there brings in the entries of its header, and so the start becomes 0.
fn passage_into<'a>(
    end: BlockId,
    preds: impl Fn(BlockId) -> &'a [BlockId],
    succs: impl Fn(BlockId) -> &'a [BlockId],
) -> PackedOption<BlockId> {
    let mut start = end;
    for block in (0..=end.index()).rev().take(LONGEST_PASSAGE).map(BlockId::new) {
        let succs = if block < end { succs(block) } else { &[] };
        let header = succs.iter().copied().filter(|&succ| succ <= block).min();
        if block == start && block < end && header.is_none() {
            return start.into();
        }
        if preds(block).iter().any(|&pred| pred >= end) || succs.iter().any(|&succ| succ > end) {
            break;
        }
        // A passage holds the whole of a loop whose back edge it holds.
        let sources = preds(block).iter().chain(header.map_or(&[][..], &preds));
        start = sources.copied().fold(start, BlockId::min);
    }
    None.into()
}

impl MachineFlow {
    pub fn new(function: &Function) -> MachineFlow {
        let mut flow = MachineFlow {
            logical: Edges::new(function, |block| &block.logical_succs),
            linear: Edges::new(function, |block| &block.linear_succs),
            loop_depths: function.blocks.values().map(|block| block.loop_depth).collect(),
            innermost: graph::table(function.blocks.len()),
            loops: Vec::new(),
        };
        let goes_back = |(id, block): (BlockId, &Block)| {
            block.linear_succs.iter().chain(&block.logical_succs).any(|&succ| succ <= id)
        };
        let has_back_edge = function.blocks.iter().any(goes_back);
        if has_back_edge {
            let loops = natural_loops(function);
            flow.find_spans(&loops);
            flow.find_innermost_and_entries(&loops);
        }
        flow
    }

    fn find_spans(&mut self, loops: &Loops<BlockId>) {
        for id in loops.iter() {
            let header = loops.header(id);
            let parent = loops.parent(id);
            self.loops.push(LoopSpan {
                header,
                last: header,
                logical_entries: SmallVec::new(),
                linear_entries: SmallVec::new(),
                parent,
                depth: parent.map_or(0, |parent| self.span(parent).depth + 1),
                jump: parent.map_or(id, |parent| self.jump_below(parent)),
            });
        }

        for block in self.loop_depths.keys() {
            if let Some(id) = loops.innermost(block) {
                self.loops[id.index()].last = block;
            }
        }
        for id in loops.iter().rev() {
            if let Some(parent) = loops.parent(id) {
                self.loops[parent.index()].last = self.span(parent).last.max(self.span(id).last);
            }
        }
    }

    /// The jump pointer for a child of `parent`: two jumps of equal length merge into one.
    fn jump_below(&self, parent: Loop) -> Loop {
        let near = self.span(parent);
        let far = self.span(near.jump);
        let farthest = self.span(far.jump);
        if near.depth - far.depth == far.depth - farthest.depth { far.jump } else { parent }
    }

    /// A block counts as part of each loop in whose span it lies, even if all its paths leave that loop.
    fn find_innermost_and_entries(&mut self, loops: &Loops<BlockId>) {
        let mut current: Option<Loop> = None;
        for block in self.loop_depths.keys() {
            while let Some(open) = current
                && self.span(open).last < block
            {
                current = self.span(open).parent;
            }
            current = loops.headed_by(block).or(current);
            self.innermost[block] = current.into();

            for graph in [Graph::Logical, Graph::Linear] {
                for pred in SmallVec::<[BlockId; 2]>::from_slice(self.preds(block, graph)) {
                    self.add_entry(pred, current, graph);
                }
            }
        }
    }

    /// Notes an edge from `pred` as an entry of `innermost`, and of the loops around it, if they start after `pred`.
    fn add_entry(&mut self, pred: BlockId, innermost: Option<Loop>, graph: Graph) {
        let mut next = innermost;
        while let Some(entered) = next
            && pred < self.span(entered).header
        {
            let span = &mut self.loops[entered.index()];
            match graph {
                Graph::Logical => span.logical_entries.push(pred),
                Graph::Linear => span.linear_entries.push(pred),
            }
            next = span.parent;
        }
    }

    fn span(&self, id: Loop) -> &LoopSpan {
        &self.loops[id.index()]
    }

    pub fn preds(&self, block: BlockId, graph: Graph) -> &[BlockId] {
        self.edges(graph).preds.get(block.index())
    }

    fn edges(&self, graph: Graph) -> &Edges {
        match graph {
            Graph::Logical => &self.logical,
            Graph::Linear => &self.linear,
        }
    }

    /// The block from which a *passage* leads to `block`, if a short one does. A passage is the blocks between the two in
    /// the layout. It is entered only from the first, left only for the second, and is the only way from there into
    /// the second: the arms of an `if`, a whole loop, or nothing at all.
    pub fn passage_into(&self, block: BlockId, graph: Graph) -> Option<BlockId> {
        self.edges(graph).passages[block].expand()
    }

    /// The loops that hold no other.
    pub fn innermost_loops(&self) -> impl Iterator<Item = &LoopSpan> {
        let parents: FxHashSet<Loop> = self.loops.iter().filter_map(|span| span.parent).collect();
        (0..self.loops.len()).map(Loop::new).filter(move |id| !parents.contains(id)).map(|id| self.span(id))
    }

    /// The outermost loop around `block` that passes `test`. If a loop passes, the loops inside it must pass too.
    pub fn outermost_loop(&self, block: BlockId, test: impl Fn(&LoopSpan) -> bool) -> Option<&LoopSpan> {
        let mut found = self.span(self.innermost[block].expand()?);
        if !test(found) {
            return None;
        }
        while let Some(parent) = found.parent {
            if test(self.span(found.jump)) {
                found = self.span(found.jump);
            } else if test(self.span(parent)) {
                found = self.span(parent);
            } else {
                break;
            }
        }
        Some(found)
    }

    /// The first block in which a variable with several definitions can be live, given the first that defines it.
    ///
    /// The wave skips a block that no lane needs, and with it a definition. Along such a path a scalar would seem live
    /// from the function's entry, though no lane reads it then. It can really be live before its first definition only
    /// by coming round a loop. A phi's temporary, whose phi is in `phi_block`, is dead from the phi up to its next
    /// definition. So a loop that holds the phi does not make it live any earlier.
    pub fn first_live_block(&self, first_def: BlockId, phi_block: Option<BlockId>) -> BlockId {
        let carrying_loop = self.outermost_loop(first_def, |span| phi_block.is_none_or(|block| !span.contains(block)));
        carrying_loop.map_or(first_def, |span| span.header)
    }

    /// How often a block is guessed to run.
    pub fn frequency(&self, block: BlockId) -> f32 {
        let depth = self.loop_depths[block].min(MAX_WEIGHED_DEPTH);
        TRIP_COUNT.powi(depth as i32)
    }
}

/// The loops of both graphs together.
fn natural_loops(function: &Function) -> Loops<BlockId> {
    let cfg = Cfg::new(function.blocks.len(), BlockId::new(0), |id| {
        let block = &function.blocks[id];
        block.linear_succs.iter().chain(&block.logical_succs).copied()
    });
    let loops = Loops::new(&cfg, &Dominators::new(&cfg));
    assert!(loops.is_reducible(), "the wave enters a loop only at its header");
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each block of the graph with these successors, the block from which a passage leads to it.
    fn passages(succs: &[&[usize]]) -> Vec<Option<usize>> {
        let mut function = Function::default();
        for targets in succs {
            let linear_succs = targets.iter().copied().map(BlockId::new).collect();
            function.blocks.push(Block { linear_succs, ..Block::default() });
        }
        let flow = MachineFlow::new(&function);
        function.blocks.keys().map(|block| flow.passage_into(block, Graph::Linear).map(BlockId::index)).collect()
    }

    #[test]
    fn a_passage_holds_the_arms_of_an_if() {
        assert_eq!(passages(&[&[1, 2], &[3], &[3], &[]]), [None, Some(0), None, Some(0)]);
    }

    #[test]
    fn a_passage_holds_a_whole_loop_and_none_leads_into_a_header() {
        assert_eq!(passages(&[&[1], &[2], &[1, 3], &[]]), [None, None, Some(1), Some(0)]);
    }

    #[test]
    fn blocks_with_another_way_out_make_no_passage() {
        assert_eq!(passages(&[&[1, 2], &[2, 3], &[3], &[]]), [None, Some(0), None, Some(0)]);
    }
}
