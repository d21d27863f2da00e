//! A function's DAG, divided into blocks, and the driver that selects and emits them.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::Context;
use super::emit::Emitter;
use super::graph::Dag;
use super::inst::Operand;
use super::node::{Node, Pieces};
use super::phis;
use super::select::{Selector, Uses};
use crate::abi::Startup;
use crate::analysis::Linearization;
use crate::diag::LocationId;
use crate::graph;
use crate::ir::Block;
use crate::mir::{self, LaneBlock, OrderHint, Selected, Test};

/// A function between building and selection. It prints as text.
pub struct FunctionDag<'a> {
    pub(super) dag: Dag<'a>,
    pub(super) blocks: Blocks,
    pub(super) linear: &'a Linearization,
    /// The incoming registers, each an [`Operand::Fixed`].
    pub(super) live_ins: Vec<Operand>,
    /// Only a kernel has start-up registers.
    pub(super) startup: Option<Startup>,
    /// It has the frame and the inline assembly, but no code yet.
    pub(super) function: mir::Function,
}

pub type Blocks = SecondaryMap<Block, BlockNodes>;

/// What the DAG holds of one block.
#[derive(Clone, Default)]
pub struct BlockNodes {
    /// The indices of its nodes.
    pub range: Range<u32>,
    /// The pieces of its IR phis. A piece whose inputs are all one node is that node, and no phi.
    pub phis: Pieces,
    pub incoming: SmallVec<[Incoming; 2]>,
    pub branch: Option<Branch>,
    pub hints: Vec<OrderHint>,
    /// The source location of its terminator.
    pub end_location: LocationId,
}

impl BlockNodes {
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + use<> {
        self.range.clone().map(Node::from_u32)
    }

    /// The inputs of one of `phis`, in the order of `incoming`.
    pub fn phi_inputs(&self, index: usize) -> impl Iterator<Item = Node> {
        self.incoming.iter().map(move |edge| edge.inputs[index])
    }
}

/// An edge into a block.
#[derive(Clone)]
pub struct Incoming {
    pub from: Block,
    /// One for each of [`BlockNodes::phis`].
    pub inputs: Pieces,
}

/// A conditional branch.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Holds, unless `negated`, for the lanes that go to the successor that comes first in the flow's order.
    pub condition: Node,
    pub negated: bool,
    /// The branch goes by a lane mask, and not by SCC.
    pub is_masked: bool,
}

impl FunctionDag<'_> {
    /// Selects and emits the blocks from the last to the first, so that a node's users come before the node.
    pub fn select(self, context: &Context) -> Selected {
        let FunctionDag { dag, mut blocks, linear, live_ins, startup, function } = self;
        let flow = dag.flow;
        let live = Uses::live(&dag, &blocks);
        let mut emitter = Emitter::new(&dag, function);
        let mut selector = Selector::new(dag, live, startup);
        let mut lowered = graph::table::<Block, LaneBlock>(flow.order.len());
        let phi_writes = phis::lower(&mut selector, &mut emitter, &blocks, linear, &mut lowered);

        let built_operands = selector.dag.operands.len();
        for &block in flow.order.iter().rev() {
            selector.select_block(block, &blocks[block], &phi_writes[block]);
            emitter.start_block(selector.inst_count());
            while let Some(inst) = selector.next_inst() {
                emitter.emit(&mut selector.dag, inst);
            }
            if let Some(Branch { condition, negated, is_masked }) = blocks[block].branch {
                lowered[block].test = if is_masked {
                    Test::Mask { mask: emitter.lane_mask(&mut selector.dag, condition), negated }
                } else {
                    Test::Scc { negated }
                };
            }
            lowered[block].end_location = blocks[block].end_location;
            lowered[block].hints = std::mem::take(&mut blocks[block].hints);
            lowered[block].insts = emitter.finish_block();
            selector.dag.operands.truncate(built_operands);
        }

        let is_used = |input: &Operand| input.node().is_some_and(|node| selector.needed.is_used(node));
        let prologue = emitter.prologue(&selector.dag, live_ins.into_iter().filter(is_used));
        lowered[Block::ENTRY].insts.splice(..0, prologue);

        // A kernel that asks for flat scratch sets it up, if only for its callees.
        let wants_flat = emitter.uses_flat || startup.is_some();
        emitter.function.frame.uses_flat_scratch = wants_flat && selector.flat_may_reach_stack;
        let notes = selector.dag.notes.map(|notes| notes.finish(context)).unwrap_or_default();
        Selected { function: emitter.function, blocks: lowered, notes }
    }
}
