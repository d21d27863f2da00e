//! The two control-flow graphs of a machine function, and its loops as runs of blocks.
//!
//! The blocks of a loop are contiguous in the layout, so "is this block in that loop?" takes two comparisons, and a
//! variable that is live throughout a loop is live over one interval.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::graph::{self, Cfg, Dominators, Loop, Loops};
use crate::mir::{BlockId, Function};

/// A loop is guessed to run this many times each time that it is entered.
const TRIP_COUNT: f32 = 8.0;
/// Loops nested deeper than this are guessed to run no more often.
const MAX_WEIGHED_DEPTH: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Graph {
    /// The edges that a single lane can take, which are those of the IR.
    Logical,
    /// The edges that the wave takes. It runs both arms of a divergent branch, one after the other.
    Linear,
}

/// The blocks of a loop, from `header` to `last`.
#[derive(Clone)]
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

pub struct MachineFlow<'a> {
    function: &'a Function,
    linear_preds: SecondaryMap<BlockId, SmallVec<[BlockId; 2]>>,
    innermost: SecondaryMap<BlockId, PackedOption<Loop>>,
    /// Indexed by [`Loop`].
    loops: Vec<LoopSpan>,
}

impl<'a> MachineFlow<'a> {
    pub fn new(function: &'a Function) -> MachineFlow<'a> {
        let mut flow = MachineFlow {
            function,
            linear_preds: graph::table(function.blocks.len()),
            innermost: SecondaryMap::new(),
            loops: Vec::new(),
        };
        let mut has_back_edge = false;
        for (id, block) in &function.blocks {
            for &succ in &block.linear_succs {
                flow.linear_preds[succ].push(id);
            }
            has_back_edge |= block.linear_succs.iter().chain(&block.logical_succs).any(|&succ| succ <= id);
        }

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

        for block in self.function.blocks.keys() {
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
        for block in self.function.blocks.keys() {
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
        match graph {
            Graph::Logical => &self.function.blocks[block].logical_preds,
            Graph::Linear => &self.linear_preds[block],
        }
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
        let depth = self.function.blocks[block].loop_depth.min(MAX_WEIGHED_DEPTH);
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
