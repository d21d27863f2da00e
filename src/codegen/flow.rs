//! What the allocator needs of the two control-flow graphs, beyond the edges that the blocks list.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use crate::mir::{BlockId, Function};

#[derive(Clone, Default)]
struct Node {
    linear_preds: SmallVec<[BlockId; 2]>,
    /// The header of the innermost loop that holds this block, other than the one that it heads.
    outer: PackedOption<BlockId>,
    /// If it heads a loop, the last block of that.
    last: PackedOption<BlockId>,
}

pub struct Flow<'a> {
    function: &'a Function,
    nodes: SecondaryMap<BlockId, Node>,
}

impl<'a> Flow<'a> {
    pub fn new(function: &'a Function) -> Flow<'a> {
        let mut nodes: SecondaryMap<BlockId, Node> = SecondaryMap::with_capacity(function.blocks.len());
        for (id, block) in &function.blocks {
            for &succ in &block.linear_succs {
                nodes[succ].linear_preds.push(id);
            }
            for &header in block.linear_succs.iter().chain(&block.logical_succs).filter(|&&succ| succ <= id) {
                nodes[header].last = id.into();
            }
        }
        let mut open: Vec<BlockId> = Vec::new();
        for id in function.blocks.keys() {
            // A loop stays open, past its last latch, until the loops within it have closed.
            while let Some(header) = open.pop_if(|header| nodes[*header].last.expand() < Some(id)) {
                nodes[header].last = BlockId::new(id.index() - 1).into();
            }
            nodes[id].outer = open.last().copied().into();
            if nodes[id].last.is_some() {
                open.push(id);
            }
        }
        for header in open {
            nodes[header].last = function.blocks.keys().next_back().into();
        }
        Flow { function, nodes }
    }

    /// In the wave's graph if `scalar`, else in the lanes'.
    pub fn preds(&self, block: BlockId, scalar: bool) -> &[BlockId] {
        if scalar { &self.nodes[block].linear_preds } else { &self.function.blocks[block].logical_preds }
    }

    /// The first and last blocks of the outermost loop that holds `block` and not `outside`.
    pub fn outermost_loop(&self, block: BlockId, outside: Option<BlockId>) -> Option<(BlockId, BlockId)> {
        let headers = std::iter::successors(Some(block), |&inner| self.nodes[inner].outer.expand());
        let loops = headers.filter_map(|header| Some((header, self.nodes[header].last.expand()?)));
        loops.take_while(|&(header, last)| outside.is_none_or(|other| other < header || last < other)).last()
    }

    /// The first block in which a scalar with several definitions can be live. The wave may skip a definition when no
    /// lane needs it, and along such a path the scalar would seem live from the entry. `phi_block` is a carrier's.
    pub fn first_live_block(&self, first_def: BlockId, phi_block: Option<BlockId>) -> BlockId {
        self.outermost_loop(first_def, phi_block).map_or(first_def, |(header, _)| header)
    }

    /// How often a block is guessed to run.
    pub fn frequency(&self, block: BlockId) -> f32 {
        8f32.powi(self.function.blocks[block].loop_depth.min(6) as i32)
    }
}
