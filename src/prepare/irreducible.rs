//! Makes the flow reducible without copying code: a cycle with several entries gets a header that dispatches to them.
//!
//! The entries of such a cycle are siblings in the dominator tree. With each block's subtree drawn together into that
//! block, they are a strongly connected component, so one search finds all cycles at every depth.

use cranelift_entity::{EntityRef, EntitySet};
use rustc_hash::FxHashSet;

use super::flow::{self, Flow};
use super::{ssa, switches};
use crate::graph::{Cfg, Lists};
use crate::ir::{Block, Body, Builder, Op, Type};

/// Every block must be reachable.
pub fn run(body: &mut Body) -> bool {
    let Some(flow) = Flow::if_cyclic(body).filter(|flow| !flow.loops.is_reducible()) else { return false };
    for entries in entry_sets(&flow) {
        dispatch(body, &flow, &entries);
    }
    let flow = Flow::new(body);
    ssa::repair(body, &flow, &[], |_, home, place| !flow.dominators.dominates(home, place), ssa::Form::Minimal);
    switches::run(body);
    true
}

fn entry_sets(Flow { cfg, dominators, .. }: &Flow) -> Vec<Vec<Block>> {
    let mut edges = Vec::new();
    for &block in cfg.reverse_postorder() {
        let Some(parent) = dominators.immediate(block) else { continue };
        edges.push((parent.as_u32(), block));
        let others = cfg.predecessors(block).iter().filter(|&&from| from != parent);
        edges.extend(others.map(|&from| (dominators.child_toward(parent, from).as_u32(), block)));
    }
    let edges = Lists::grouped(cfg.block_count(), &edges);
    let siblings = Cfg::new(cfg.block_count(), Block::ENTRY, |block| edges.get(block.index()).iter().copied());

    // Kosaraju's algorithm.
    let mut seen = EntitySet::new();
    let mut sets = Vec::new();
    for &root in siblings.reverse_postorder() {
        let (mut members, mut pending) = (Vec::new(), vec![root]);
        while let Some(block) = pending.pop() {
            if seen.insert(block) {
                members.push(block);
                pending.extend(siblings.predecessors(block));
            }
        }
        if members.len() > 1 {
            sets.push(members);
        }
    }
    sets
}

/// Leads every edge to one of `entries`, but for its own back edges, through a new header.
fn dispatch(body: &mut Body, flow: &Flow, entries: &[Block]) {
    let header = body.add_block();
    let members: FxHashSet<Block> = entries.iter().copied().collect();
    let parent = flow.dominators.immediate(entries[0]).expect("the function's entry is in no cycle");
    let is_inside = |&from: &Block| from != parent && members.contains(&flow.dominators.child_toward(parent, from));
    // Edges from inside and from outside have gates of their own: one that took both would be an entry itself.
    let mut gates = Vec::new();
    for (number, &entry) in entries.iter().enumerate() {
        let sources = flow.cfg.predecessors(entry).iter().filter(|&&from| !flow.dominators.dominates(entry, from));
        let (inside, outside): (Vec<Block>, Vec<Block>) = sources.copied().partition(is_inside);
        for sources in [outside, inside].iter().filter(|sources| !sources.is_empty()) {
            let gate = flow::split_predecessors(body, entry, sources);
            flow::jump(body, gate, header);
            gates.push((gate, body.const_bits(Type::I32, number as u128)));
        }
    }
    let mut b = Builder::new(body, header);
    for &entry in entries {
        for phi in b.body.phis(entry).to_vec() {
            let (ty, undefined) = (b.ty(phi), b.body.undef(b.ty(phi)));
            // The gates are newer than the header, and every other predecessor is older.
            let (brought, mut kept): (Vec<_>, Vec<_>) = b.body.incoming(phi).partition(|&(from, _)| from > header);
            let from =
                |&(gate, _): &(Block, _)| *brought.iter().find(|own| own.0 == gate).unwrap_or(&(gate, undefined));
            kept.push((header, b.phi(ty, &gates.iter().map(from).collect::<Vec<_>>())));
            b.body.set_incoming(phi, &kept);
        }
    }
    let mut operands = vec![b.phi(Type::I32, &gates)];
    operands.extend((1..entries.len()).map(|number| b.body.const_bits(Type::I32, number as u128)));
    let switch = b.inst(Op::Switch, Type::Void, &operands);
    body.set_labels(switch, entries);
}
