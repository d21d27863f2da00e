//! Makes the machine blocks, still empty. A block of the IR becomes up to four, in this order:
//!
//! 1. A block that sets exec, unless exec is right when the wave arrives.
//! 2. The *body*, with the block's phis and instructions. It alone has logical edges.
//! 3. For each edge of a uniform branch that must add its lanes to a pending mask, a block that does so.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::LaneBlocks;
use super::plan::{Arrival, MaskPlan};
use crate::graph;
use crate::ir::{Block, Body};
use crate::mir::{self, BlockId, Function, Test};

#[derive(Clone)]
struct MachineBlocks {
    entry: BlockId,
    body: BlockId,
    edge_blocks: SmallVec<[BlockId; 2]>,
}

pub struct BlockLayout(SecondaryMap<Block, Option<MachineBlocks>>);

impl BlockLayout {
    pub fn new(plan: &MaskPlan, lane_blocks: &LaneBlocks, ir_body: &Body, function: &mut Function) -> BlockLayout {
        let flow = plan.path.flow;
        let mut layout = BlockLayout(graph::table(flow.order.len()));
        for &block in &flow.order {
            let loop_depth = flow.loops.block_depth(block);
            let mut span = ir_body[ir_body[block].insts[0]].span;
            // A phi seldom has a source location.
            span.location = span.location.or(ir_body[ir_body[block].insts[ir_body.phis(block).len()]].span.location);
            let mut new_block = || function.blocks.push(mir::Block { loop_depth, span, ..Default::default() });

            let entry = new_block();
            let body = match plan.arrival(block) {
                Arrival::Direct | Arrival::KernelEnd => entry,
                Arrival::Restore { .. } | Arrival::Merge { .. } | Arrival::Replace { .. } => new_block(),
            };
            let mut edge_blocks = SmallVec::new();
            if matches!(lane_blocks[block].test, Test::Scc { .. }) {
                for &to in flow.cfg.successors(block) {
                    if plan.pending_mask_of_edge(block, to).is_some() {
                        edge_blocks.push(new_block());
                    }
                }
            }
            layout.0[block] = Some(MachineBlocks { entry, body, edge_blocks });
        }
        layout
    }

    fn of(&self, block: Block) -> &MachineBlocks {
        self.0[block].as_ref().expect("every reachable block is laid out")
    }

    /// Where the wave enters a block: at the one that sets exec, or else at the body.
    pub fn entry(&self, block: Block) -> BlockId {
        self.of(block).entry
    }

    pub fn body(&self, block: Block) -> BlockId {
        self.of(block).body
    }

    pub fn edge_blocks(&self, block: Block) -> &[BlockId] {
        &self.of(block).edge_blocks
    }
}
