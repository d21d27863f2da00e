//! Turns the DAG's live phis into those of the machine IR.
//!
//! A boolean phi needs more care where divergent lanes join. Its lane mask is one scalar value, so a copy in one
//! predecessor would overwrite the bits of the lanes that came from another. It therefore becomes no phi, but a mask
//! that the block's parent in the flow starts, and into which each predecessor merges its own lanes:
//!
//! ```text
//! mask = (mask & ~exec) | (input & exec)
//! ```

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::emit::Emitter;
use super::graph::Dag;
use super::node::{Node, Op, Pieces, Shape, Unit};
use super::select::Selector;
use crate::analysis::{Flow, Linearization};
use crate::ir::Block;
use crate::mir::{LaneBlock, Phi, PhiInput};

/// What a block writes at its end, for the phis of a later block.
#[derive(Clone, Copy)]
pub enum PhiWrite {
    /// Defines a node with bits that do not matter.
    Undef(Node),
    Copy {
        to: Node,
        from: Node,
    },
    /// Copies only the bits of the active lanes.
    MergeLanes {
        to: Node,
        from: Node,
    },
}

pub type PhiWrites = SecondaryMap<Block, Vec<PhiWrite>>;

struct LivePhi {
    node: Node,
    block: Block,
    /// In the order of the block's incoming edges.
    inputs: Pieces,
}

/// Gives each block of `lowered` its predecessors and its phis, and returns what the blocks must write for the phis.
pub fn lower(
    selector: &mut Selector,
    emitter: &mut Emitter,
    blocks: &Blocks,
    linear: &Linearization,
    lowered: &mut SecondaryMap<Block, LaneBlock>,
) -> PhiWrites {
    let flow = selector.dag.flow;
    let mut writes = PhiWrites::new();
    let mut phis = Vec::new();
    for &block in &flow.order {
        let dag = &selector.dag;
        lowered[block].preds = blocks[block].incoming.iter().map(|edge| edge.from).collect();

        // Splitting values leaves equal phis, such as a counter and the low dword of its 64-bit twin.
        let mut seen = FxHashMap::<(Pieces, Unit), Node>::default();
        for (index, &node) in blocks[block].phis.iter().enumerate() {
            let is_own_phi = dag.op(node) == Op::Phi(index as u32) && dag[node].block == block;
            if !is_own_phi || !selector.live.is_used(node) {
                continue;
            }
            let phi = LivePhi { node, block, inputs: blocks[block].phi_inputs(index).collect() };
            let first = *seen.entry((phi.inputs.clone(), dag[node].unit)).or_insert(node);
            if first != node {
                emitter.share_regs(dag, node, first);
            } else if dag[node].shape == Shape::Bool && linear.gathers(block) {
                merge_lane_masks(&phi, &lowered[block].preds, flow, &mut writes);
            } else {
                phis.push(phi);
            }
        }
    }

    share_initial_values(&mut selector.dag, &mut phis, blocks, &mut writes);

    for LivePhi { node, block, inputs } in phis {
        let dag = &selector.dag;
        for &input in &inputs {
            selector.needed.add(dag, input);
        }
        for (dword, result) in emitter.own_regs(dag, node).enumerate() {
            let mut phi = Phi { result, inputs: Default::default() };
            for &input in &inputs {
                phi.inputs.push(phi_input(dag, emitter, input, dword));
            }
            lowered[block].phis.push(phi);
        }
    }
    writes
}

fn merge_lane_masks(phi: &LivePhi, preds: &[Block], flow: &Flow, writes: &mut PhiWrites) {
    let parent = flow.parent(phi.block).expect("the entry has no phi");
    let start = match preds.iter().position(|&pred| pred == parent) {
        Some(index) => PhiWrite::Copy { to: phi.node, from: phi.inputs[index] },
        None => PhiWrite::Undef(phi.node),
    };
    writes[parent].push(start);

    for (&pred, &input) in preds.iter().zip(&phi.inputs) {
        if pred != parent {
            writes[pred].push(PhiWrite::MergeLanes { to: phi.node, from: input });
        }
    }
}

/// A loop's sum often starts as a constant, which is also the result where a guard skips the loop. Making the constant
/// once, in the guard, lets one register serve both phis:
///
/// ```text
/// guard:                                      guard:  start = 0
/// header: sum = phi(0, next)            =>    header: sum = phi(start, next)
/// after:  result = phi(guard: 0, next)        after:  result = phi(guard: start, next)
/// ```
fn share_initial_values(dag: &mut Dag, phis: &mut [LivePhi], blocks: &Blocks, writes: &mut PhiWrites) {
    #[derive(Clone, Copy)]
    struct Sum {
        /// The index of the header's phi.
        phi: usize,
        guard: Block,
    }

    let flow = dag.flow;
    // The key is the value that comes round the loop.
    let mut sums = FxHashMap::<Node, Sum>::default();
    // A value leaves a loop through phis of one input. This maps each to the value inside.
    let mut inside = FxHashMap::<Node, Node>::default();

    for index in 0..phis.len() {
        let LivePhi { node, block, ref inputs } = phis[index];
        if let [only] = inputs[..] {
            let value = inside.get(&only).copied().unwrap_or(only);
            inside.insert(node, value);
            continue;
        }
        let [initial, next] = inputs[..] else { continue };
        if dag.as_const(initial).is_none() {
            continue;
        }

        let first_pred = blocks[block].incoming[0].from;
        if flow.loops.headed_by(block).is_some() {
            if let Some(guard) = flow.parent(first_pred) {
                sums.insert(next, Sum { phi: index, guard });
            }
        } else if let Some(&sum) = sums.get(&next).or_else(|| sums.get(inside.get(&next)?))
            && sum.guard == first_pred
            && phis[sum.phi].inputs[0] == initial
            && dag[phis[sum.phi].node].unit == dag[node].unit
        {
            let shared = dag.temporary(Shape::DWORD, dag[node].unit);
            writes[sum.guard].push(PhiWrite::Copy { to: shared, from: initial });
            phis[sum.phi].inputs[0] = shared;
            phis[index].inputs[0] = shared;
        }
    }
}

fn phi_input(dag: &Dag, emitter: &mut Emitter, input: Node, dword: usize) -> PhiInput {
    match dag.op(input) {
        Op::Undef => PhiInput::Undef,
        Op::Const(bits) => PhiInput::Const(bits),
        Op::Bool(value) => PhiInput::Const(if value { u32::MAX } else { 0 }),
        _ => PhiInput::Reg(emitter.own_regs(dag, input).nth(dword).expect("an input is as wide as its phi")),
    }
}
