//! Makes the phis of machine IR.
//!
//! A boolean phi in a block that gathers lanes becomes no phi, but a mask into which each predecessor writes its own
//! lanes.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::build::Blocks;
use super::emit::{Emitter, bank_of};
use super::machine::{Machine, Operand};
use super::node::{Dag, Kind, Node, Op, Pieces, Unit};
use super::select::Selector;
use crate::analysis::{Flow, Linear};
use crate::ir::Block;
use crate::isa::{Opcode::*, Reg};
use crate::mir::{self, Bank, LaneBlock, Phi, PhiInput};

/// What a block writes to a node at its end.
#[derive(Clone, Copy)]
pub enum Write {
    /// All of it, or nothing that matters.
    Whole(Option<Node>),
    /// The bits of the active lanes.
    Lanes(Node),
}

pub type Writes = SecondaryMap<Block, Vec<(Node, Write)>>;

/// A live phi, with an input for each predecessor of its block.
struct Live {
    node: Node,
    block: Block,
    inputs: Pieces,
}

/// Makes the live phis, and gives what each block must write for them.
pub fn make(
    selector: &mut Selector,
    emitter: &mut Emitter,
    blocks: &Blocks,
    flow: &Flow,
    linear: &Linear,
    lowered: &mut SecondaryMap<Block, LaneBlock>,
) -> Writes {
    let (mut writes, mut phis) = (Writes::new(), Vec::new());
    for &block in &flow.order {
        let (dag, incoming) = (&selector.dag, &blocks[block].incoming);
        lowered[block].preds = incoming.iter().map(|&(from, _)| from).collect();
        // Splitting leaves equal phis, such as a counter and the low dword of its 64-bit twin.
        let mut seen = FxHashMap::<(Pieces, Unit), Node>::default();
        for (index, &node) in blocks[block].phis.iter().enumerate() {
            if dag.op(node) != Op::Phi(index as u32) || dag[node].block != block || !selector.live.is_used(node) {
                continue;
            }
            let inputs: Pieces = incoming.iter().map(|(_, inputs)| inputs[index]).collect();
            let first = *seen.entry((inputs.clone(), dag[node].unit)).or_insert(node);
            if first != node {
                emitter.alias(dag, node, first);
            } else if dag[node].kind == Kind::Bool && linear.gathers(block) {
                let parent = flow.parent(block).expect("the entry has no phi");
                let inputs = lowered[block].preds.iter().copied().zip(inputs);
                writes[parent]
                    .push((node, Write::Whole(inputs.clone().find(|input| input.0 == parent).map(|input| input.1))));
                inputs
                    .filter(|input| input.0 != parent)
                    .for_each(|(from, input)| writes[from].push((node, Write::Lanes(input))));
            } else {
                phis.push(Live { node, block, inputs });
            }
        }
    }
    share_first_values(&mut selector.dag, &mut phis, flow, lowered, &mut writes);
    for Live { node, block, inputs } in phis {
        let dag = &selector.dag;
        inputs.iter().for_each(|&input| selector.needed.add(dag, input));
        for (dword, result) in emitter.own_regs(dag, node).enumerate() {
            let inputs = inputs.iter().map(|&input| phi_input(dag, emitter, input, dword)).collect();
            lowered[block].phis.push(Phi { result, inputs });
        }
    }
    writes
}

/// A loop's sum often starts as a constant, which is also the result where a guard skips the loop. Making that constant
/// once, in the guard, lets one register serve both phis.
fn share_first_values(
    dag: &mut Dag,
    phis: &mut [Live],
    flow: &Flow,
    lowered: &SecondaryMap<Block, LaneBlock>,
    writes: &mut Writes,
) {
    // By the value that comes round the loop: the header's phi, and its guard.
    let mut sums = FxHashMap::<Node, (usize, Block)>::default();
    let mut closed = FxHashMap::<Node, Node>::default();
    for index in 0..phis.len() {
        let Live { node, block, ref inputs } = phis[index];
        let preds = &lowered[block].preds;
        match inputs[..] {
            [only] => drop(closed.insert(node, closed.get(&only).copied().unwrap_or(only))),
            [first, next] if flow.loops.headed_by(block).is_some() && dag.as_const(first).is_some() => {
                sums.extend(flow.parent(preds[0]).map(|guard| (next, (index, guard))));
            }
            [first, result] if dag.as_const(first).is_some() => {
                let sum = sums.get(&result).or_else(|| sums.get(closed.get(&result)?));
                let is_like = |header: &Live| header.inputs[0] == first && dag[header.node].unit == dag[node].unit;
                if let Some(&(header, guard)) =
                    sum.filter(|&&(header, guard)| guard == preds[0] && is_like(&phis[header]))
                {
                    let shared = dag.temporary(Kind::DWORD, dag[node].unit);
                    writes[guard].push((shared, Write::Whole(Some(first))));
                    (phis[header].inputs[0], phis[index].inputs[0]) = (shared, shared);
                }
            }
            _ => {}
        }
    }
}

fn phi_input(dag: &Dag, emitter: &mut Emitter, input: Node, dword: usize) -> PhiInput {
    match dag.op(input) {
        Op::Undef => PhiInput::Undef,
        Op::Const(bits) => PhiInput::Const(bits),
        Op::Truth(truth) => PhiInput::Const(if truth { u32::MAX } else { 0 }),
        _ => PhiInput::Reg(emitter.own_regs(dag, input).nth(dword).expect("an input is as wide as its phi")),
    }
}

pub fn write(selector: &mut Selector, node: Node, write: Write) {
    let (own, exec) = (Operand::from(node), Operand::Physical(Reg::EXEC));
    match write {
        Write::Whole(None) => selector.push(Machine::pseudo(mir::Op::Undef, &[own], &[])),
        Write::Whole(Some(value)) => {
            let opcode = match bank_of(&selector.dag, node) {
                Bank::Vector => v_mov_b32,
                Bank::Scalar if selector.dag[node].kind == Kind::Bool => s_mov_b64,
                Bank::Scalar => s_mov_b32,
            };
            selector.push(Machine::new(opcode, &[own], &[value.into()]));
        }
        Write::Lanes(value) => {
            let truth = selector.dag.as_truth(value);
            selector.push(Machine::new(if truth == Some(true) { s_or_b64 } else { s_andn2_b64 }, &[own], &[own, exec]));
            if truth.is_none() {
                let lanes = selector.dag.temporary(Kind::Bool, Unit::Vector).into();
                selector.push(Machine::new(s_and_b64, &[lanes], &[value.into(), exec]));
                selector.push(Machine::new(s_or_b64, &[own], &[own, lanes]));
            }
        }
    }
}
