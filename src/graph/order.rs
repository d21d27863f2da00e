//! The block order that partial linearization needs (Moll and Hack, PLDI 2018). It is *compact*: the blocks of a loop
//! stand together, and so do those that a block dominates without leaving its loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::EntityRef;

use super::{Cfg, Dominators, Lists, Loops};

/// The nearest strict dominator of a block that lies in no loop which the block is outside of. For a loop's exit, that
/// is the preheader of the outermost loop that it leaves.
pub fn compact_parent<B: EntityRef>(dominators: &Dominators<B>, loops: &Loops<B>, block: B) -> Option<B> {
    let mut parent = dominators.immediate(block)?;
    while let Some(left) = loops.left_between(parent, block).last() {
        parent = dominators.immediate(loops.header(left))?;
    }
    Some(parent)
}

/// The reachable blocks of a reducible graph, as a preorder of the tree of `compact_parent`s. The order is
/// topological, back edges aside, and each loop is contiguous with its header first. Where that leaves a choice, the
/// lower id comes first.
pub fn compact_order<B: EntityRef>(cfg: &Cfg<B>, dominators: &Dominators<B>, loops: &Loops<B>) -> Vec<B> {
    let edge = |block| Some((compact_parent(dominators, loops, block)?.index() as u32, block));
    let edges: Vec<_> = topological_order(cfg).into_iter().filter_map(edge).collect();
    let children = Lists::grouped(cfg.block_count(), &edges);
    let mut order = Vec::with_capacity(edges.len() + 1);
    let mut stack = vec![cfg.entry()];
    while let Some(block) = stack.pop() {
        order.push(block);
        stack.extend(children.get(block.index()).iter().rev());
    }
    order
}

/// Takes the lowest id among the blocks whose predecessors are all placed.
fn topological_order<B: EntityRef>(cfg: &Cfg<B>) -> Vec<B> {
    let forward = |from: B| cfg.successors(from).iter().filter(move |&&to| !cfg.is_retreating(from, to));
    let mut waiting = vec![0u32; cfg.block_count()];
    for to in cfg.reverse_postorder().iter().flat_map(|&from| forward(from)) {
        waiting[to.index()] += 1;
    }
    let mut order = Vec::with_capacity(cfg.block_count());
    let mut ready = BinaryHeap::from([Reverse(cfg.entry().index())]);
    while let Some(Reverse(index)) = ready.pop() {
        order.push(B::new(index));
        for to in forward(B::new(index)) {
            waiting[to.index()] -= 1;
            if waiting[to.index()] == 0 {
                ready.push(Reverse(to.index()));
            }
        }
    }
    order
}
