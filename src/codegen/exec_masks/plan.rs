//! Chooses how each block gets its lanes into exec, and makes the masks that this takes. No code is emitted yet.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{LaneBlocks, WavePath};
use crate::analysis::Flow;
use crate::ir::Block;
use crate::isa::WaveSize;
use crate::mir::{Function, LaneMask, Test};

/// How exec is set when the wave arrives at a block.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Arrival {
    /// The block does not gather, so exec holds its lanes already.
    #[default]
    Direct,
    /// The block only ends the kernel, which the wave does whatever is in exec.
    KernelEnd,
    /// `exec = saved`: all the lanes of the block's parent come here.
    Restore { saved: LaneMask },
    /// `exec |= pending`: the wave brings only lanes that head for this block, or none. The edges on which it comes
    /// straight here need not add to the mask.
    Merge { pending: LaneMask },
    /// `exec = pending`: the wave may bring lanes that head for a later block, and those must be switched off.
    Replace { pending: LaneMask },
}

#[derive(Clone, Default)]
pub struct BlockPlan {
    pub arrival: Arrival,
    /// The mask in which exec is saved at the block's end, if a child restores it and no mask holds it already.
    pub saved: Option<LaneMask>,
    /// The pending masks of the block's children. They get their first value at this block's end.
    pub child_masks: SmallVec<[LaneMask; 1]>,
}

pub struct MaskPlan<'a> {
    pub path: WavePath<'a>,
    pub blocks: SecondaryMap<Block, BlockPlan>,
}

impl<'a> MaskPlan<'a> {
    pub fn new(path: WavePath<'a>, lane_blocks: &LaneBlocks, wave: &WaveSize, function: &mut Function) -> MaskPlan<'a> {
        let flow = path.flow;
        let mut blocks = SecondaryMap::<Block, BlockPlan>::with_capacity(flow.order.len());
        let mut bypasses = Bypasses::default();
        // The blocks at which the wave may arrive while exec holds lanes that head for another block.
        let mut gets_foreign_lanes = SecondaryMap::<Block, bool>::new();
        let asm_may_write_exec =
            function.asms.values().any(|asm| asm.template.contains("exec") || asm.template.contains("cmpx"));

        for &block in &flow.order {
            let successors = path.successors(block);
            if path.linear.gathers(block) {
                let parent = flow.parent(block).expect("no lanes wait at the entry");
                blocks[block].arrival = if successors.is_empty() && lane_blocks[block].insts.is_empty() {
                    Arrival::KernelEnd
                } else if !bypasses.can_bypass(block, parent, flow) {
                    let saved = match blocks[parent].arrival {
                        // The parent's own lanes came from a mask, which still holds them.
                        Arrival::Restore { saved } if !asm_may_write_exec => saved,
                        _ => *blocks[parent].saved.get_or_insert_with(|| LaneMask::new(function, wave)),
                    };
                    Arrival::Restore { saved }
                } else {
                    let pending = LaneMask::new(function, wave);
                    blocks[parent].child_masks.push(pending);
                    if gets_foreign_lanes[block] { Arrival::Replace { pending } } else { Arrival::Merge { pending } }
                };
            }

            // At a divergent branch the wave follows only the lanes that head for the first successor.
            let followed = match lane_blocks[block].test {
                Test::Mask { .. } => &successors[..1],
                _ => &successors[..],
            };
            for &to in followed {
                let next = path.next(block, to);
                if next != to {
                    gets_foreign_lanes[next] = true;
                }
            }
            if let Some(&farthest) = successors.last() {
                bypasses.edges.push(Edge { from: block, to: farthest });
            }
        }
        MaskPlan { path, blocks }
    }

    pub fn arrival(&self, block: Block) -> Arrival {
        self.blocks[block].arrival
    }

    pub fn pending_mask(&self, block: Block) -> Option<LaneMask> {
        match self.arrival(block) {
            Arrival::Merge { pending } | Arrival::Replace { pending } => Some(pending),
            Arrival::Direct | Arrival::KernelEnd | Arrival::Restore { .. } => None,
        }
    }

    /// The mask to which an edge must add its lanes, if the wave follows them.
    pub fn pending_mask_of_edge(&self, from: Block, to: Block) -> Option<LaneMask> {
        if self.keeps_exec(from, to) { None } else { self.pending_mask(to) }
    }

    /// Whether the lanes of an edge that the wave follows get to its target just by staying in exec.
    pub fn keeps_exec(&self, from: Block, to: Block) -> bool {
        matches!(self.arrival(to), Arrival::Direct | Arrival::Merge { .. }) && self.path.next(from, to) == to
    }
}

struct Edge {
    from: Block,
    to: Block,
}

/// Finds out whether all of a parent's lanes must come to a block. The order is topological, so a lane can miss the
/// block only by an edge that starts at the parent or after it, and ends after the block.
#[derive(Default)]
struct Bypasses {
    /// The farthest edge of each block so far, in order, less some that are known to end at or before the current one.
    edges: Vec<Edge>,
}

impl Bypasses {
    /// Blocks must be asked about in the flow's order, each before its own edge is pushed.
    fn can_bypass(&mut self, block: Block, parent: Block, flow: &Flow) -> bool {
        while self.edges.last().is_some_and(|edge| flow.position(edge.to) <= flow.position(block)) {
            self.edges.pop();
        }
        self.edges.last().is_some_and(|edge| flow.position(edge.from) >= flow.position(parent))
    }
}
