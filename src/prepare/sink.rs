//! Moves computations down to the branch that needs them, so that other paths neither run them nor hold their results.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::cost;
use super::flow::Flow;
use crate::graph::PostDominators;
use crate::ir::{Block, Body, Op, Value};

/// Every block must be reachable.
pub fn run(body: &mut Body) -> bool {
    if body.blocks.len() < 3 {
        return false;
    }
    let Flow { cfg, dominators, loops } = Flow::new(body);
    if !loops.is_reducible() {
        return false;
    }
    let post_dominators = PostDominators::new(&cfg);
    // For each value, the nearest block that dominates the uses seen so far.
    let mut needed_in = SecondaryMap::<Value, PackedOption<Block>>::new();
    needed_in.resize(body.value_count());
    let note_use = |needed_in: &mut PackedOption<Block>, place: Block| {
        *needed_in = needed_in
            .expand()
            .filter(|&other| other != place)
            .map_or(place, |other| dominators.common(other, place))
            .into();
    };
    for block in body.blocks.keys() {
        for (from, value) in body.phis(block).iter().flat_map(|&phi| body.incoming(phi)) {
            note_use(&mut needed_in[value], from);
        }
    }
    // In reverse order.
    let mut arrivals = SecondaryMap::<Block, Vec<Value>>::new();
    for &block in cfg.reverse_postorder().iter().rev() {
        let mut insts = std::mem::take(&mut body[block].insts);
        insts.reverse();
        insts.retain(|&inst| {
            let mut home = needed_in[inst].expand().unwrap_or(block);
            if home != block {
                while let Some(entered) = loops.left_between(home, block).last() {
                    home = dominators.immediate(loops.header(entered)).unwrap_or(block);
                }
                let stays_in_loop = loops.innermost(home) == loops.innermost(block);
                if !stays_in_loop || post_dominators.post_dominates(home, block) || !cost::is_speculable(body, inst) {
                    home = block;
                }
            }
            if body.op(inst) != Op::Phi {
                let computed = body.operands(inst).iter().filter(|&&operand| body.op(operand).is_instruction());
                computed.for_each(|&operand| note_use(&mut needed_in[operand], home));
            }
            if home != block {
                arrivals[home].push(inst);
            }
            home == block
        });
        insts.reverse();
        body[block].insts = insts;
    }
    for (block, arrived) in arrivals.iter().filter(|(_, arrived)| !arrived.is_empty()) {
        let start = body.phis(block).len();
        body[block].insts.splice(start..start, arrived.iter().rev().copied());
    }
    !arrivals.is_empty()
}
