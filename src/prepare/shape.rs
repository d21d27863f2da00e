//! The last steps to the form that selection takes: one exit, loops with one way in and one way back, and loop-closed
//! values. Every block must be reachable.

use cranelift_entity::EntitySet;

use super::flow::{self, Flow};
use super::ssa;
use crate::graph::compact_order;
use crate::ir::{Block, Body, Builder, Op, Type};

/// Gives each loop one preheader, which ends in an unconditional branch, and one latch outside its inner loops.
/// Returns the analyses of the result, if it has a loop.
pub fn loops(body: &mut Body) -> Option<Flow> {
    let flow = Flow::if_cyclic(body).filter(|flow| !flow.loops.is_empty())?;
    for id in flow.loops.iter() {
        let header = flow.loops.header(id);
        let (entries, latches) = (flow.header_predecessors(id, false), flow.header_predecessors(id, true));
        if entries.len() > 1 || flow::sole_target(body, entries[0]).is_none() {
            flow::split_predecessors(body, header, &entries);
        }
        if latches.len() > 1 || flow.loops.innermost(latches[0]) != Some(id) {
            flow::split_predecessors(body, header, &latches);
        }
    }
    Some(if body.blocks.len() == flow.cfg.block_count() { flow } else { Flow::new(body) })
}

/// Leaves one block without successors, which returns a value of the type `result`. What was `unreachable` branches to
/// it, and an endless loop gets an edge to it that is never taken.
pub fn one_exit(body: &mut Body, result: Type) -> bool {
    let ends: Vec<Block> = body.blocks.keys().filter(|&block| body.successors(block).is_empty()).collect();
    let endless = endless_latches(body);
    if let (&[only], []) = (&ends[..], &endless[..])
        && body.op(body.terminator(only)) == Op::Ret
    {
        return false;
    }
    let exit = body.add_block();
    let undefined = (result != Type::Void).then(|| body.undef(result));
    let mut entries = Vec::new();
    for block in ends {
        let returned = body.operands(body.terminator(block)).first().copied();
        entries.extend(returned.or(undefined).map(|value| (block, value)));
        flow::jump(body, block, exit);
    }
    for latch in endless {
        let (branch, header, always) = (body.terminator(latch), body.successors(latch)[0], body.const_bool(true));
        body.rewrite(branch, Op::CondBr, &[always]);
        body.set_labels(branch, &[header, exit]);
        entries.extend(undefined.map(|value| (latch, value)));
    }
    let mut b = Builder::new(body, exit);
    let returned = entries.first().map(|&(_, only)| if entries.len() == 1 { only } else { b.phi(result, &entries) });
    b.ret(returned);
    true
}

/// For each loop with no exit, its only latch, which ends in an unconditional branch.
fn endless_latches(body: &mut Body) -> Vec<Block> {
    let Some(flow) = Flow::if_cyclic(body) else { return Vec::new() };
    let mut left = EntitySet::new();
    for &from in flow.cfg.reverse_postorder() {
        left.extend(flow.cfg.successors(from).iter().flat_map(|&to| flow.loops.left_between(from, to)));
    }
    let endless = flow.loops.iter().filter(|&id| !left.contains(id));
    endless
        .map(|id| flow::split_predecessors(body, flow.loops.header(id), &flow.header_predecessors(id, true)))
        .collect()
}

/// Shapes and closes the loops of a reducible body, and numbers its blocks in the order of [`compact_order`].
pub fn finish(body: &mut Body) -> bool {
    if body.blocks.len() == 1 {
        return false;
    }
    let flow = loops(body).unwrap_or_else(|| Flow::new(body));
    debug_assert!(flow.loops.is_reducible());
    if !flow.loops.is_empty() {
        let leaves = |_, home, place| flow.loops.left_between(home, place).next().is_some();
        ssa::repair(body, &flow, &[], leaves, ssa::Form::LoopClosed);
    }
    let order = compact_order(&flow.cfg, &flow.dominators, &flow.loops);
    if !order.is_sorted() {
        body.reorder_blocks(&order);
    }
    true
}
