//! What the allocator needs of the two control-flow graphs, beyond the edges that the blocks list.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use crate::mir::{BlockId, Function};

/// A run of blocks that ends in an edge back to its first.
#[derive(Clone)]
pub struct Loop {
    pub header: BlockId,
    pub last: BlockId,
    /// The blocks with an edge into it: in the lanes' graph, and in the wave's.
    entries: [SmallVec<[BlockId; 2]>; 2],
    depth: u32,
    parent: Option<LoopId>,
    /// An ancestor, or itself at the top, chosen so that a search up the nest takes logarithmic time.
    leap: LoopId,
}

impl Loop {
    pub fn holds(&self, block: BlockId) -> bool {
        self.header <= block && block <= self.last
    }

    pub fn entries(&self, scalar: bool) -> &[BlockId] {
        &self.entries[usize::from(scalar)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct LoopId(u32);
entity_impl!(LoopId);

#[derive(Clone, Default)]
struct Node {
    linear_preds: SmallVec<[BlockId; 2]>,
    innermost: Option<LoopId>,
}

pub struct Flow<'a> {
    function: &'a Function,
    nodes: SecondaryMap<BlockId, Node>,
    loops: PrimaryMap<LoopId, Loop>,
}

impl<'a> Flow<'a> {
    pub fn new(function: &'a Function) -> Flow<'a> {
        let mut flow =
            Flow { function, nodes: SecondaryMap::with_capacity(function.blocks.len()), loops: PrimaryMap::new() };
        let mut last_latches: SecondaryMap<BlockId, Option<BlockId>> = SecondaryMap::new();
        for (id, block) in &function.blocks {
            block.linear_succs.iter().for_each(|&succ| flow.nodes[succ].linear_preds.push(id));
            for &header in block.linear_succs.iter().chain(&block.logical_succs).filter(|&&succ| succ <= id) {
                last_latches[header] = Some(id);
            }
        }
        let mut current: Option<LoopId> = None;
        for id in function.blocks.keys() {
            while let Some(closed) = current.filter(|&open| flow.loops[open].last < id) {
                current = flow.loops[closed].parent;
            }
            if let Some(last) = last_latches[id] {
                current = Some(flow.add_loop(id, last, current));
            }
            flow.nodes[id].innermost = current;
            for scalar in [false, true] {
                for pred in SmallVec::<[BlockId; 2]>::from_slice(flow.preds(id, scalar)) {
                    let mut next = current;
                    while let Some(entered) = next.filter(|&open| pred < flow.loops[open].header) {
                        flow.loops[entered].entries[usize::from(scalar)].push(pred);
                        next = flow.loops[entered].parent;
                    }
                }
            }
        }
        flow
    }

    fn add_loop(&mut self, header: BlockId, last: BlockId, parent: Option<LoopId>) -> LoopId {
        let (depth, leap) = parent.map_or((0, self.loops.next_key()), |parent| {
            let (near, far) = (&self.loops[parent], &self.loops[self.loops[parent].leap]);
            let is_even = near.depth - far.depth == far.depth - self.loops[far.leap].depth;
            (near.depth + 1, if is_even { far.leap } else { parent })
        });
        // A loop lasts, past its own last latch, until the loops within it have closed.
        let mut next = parent;
        while let Some(outer) = next.filter(|&outer| self.loops[outer].last < last) {
            self.loops[outer].last = last;
            next = self.loops[outer].parent;
        }
        self.loops.push(Loop { header, last, entries: Default::default(), depth, parent, leap })
    }

    /// In the wave's graph if `scalar`, else in the lanes'.
    pub fn preds(&self, block: BlockId, scalar: bool) -> &[BlockId] {
        if scalar { &self.nodes[block].linear_preds } else { &self.function.blocks[block].logical_preds }
    }

    /// The outermost loop around a block that passes a test, which every loop within one that passes must pass too.
    pub fn outermost_loop(&self, block: BlockId, test: impl Fn(&Loop) -> bool) -> Option<&Loop> {
        let passing = |id: LoopId| Some(&self.loops[id]).filter(|it| test(it));
        let mut found = passing(self.nodes[block].innermost?)?;
        while let Some(outer) = found.parent.and_then(|parent| passing(found.leap).or_else(|| passing(parent))) {
            found = outer;
        }
        Some(found)
    }

    /// The first block in which a scalar with several definitions can be live. The wave may skip a definition when no
    /// lane needs it, and along such a path the scalar would seem live from the entry. `phi_block` is a carrier's.
    pub fn first_live_block(&self, first_def: BlockId, phi_block: Option<BlockId>) -> BlockId {
        self.outermost_loop(first_def, |it| phi_block.is_none_or(|block| !it.holds(block)))
            .map_or(first_def, |it| it.header)
    }

    /// How often a block is guessed to run.
    pub fn frequency(&self, block: BlockId) -> f32 {
        8f32.powi(self.function.blocks[block].loop_depth.min(6) as i32)
    }
}
