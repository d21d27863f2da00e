//! Makes the flow reducible without copying code: a cycle with several entries gets a header that dispatches to them.
//!
//! Each edge to an entry now passes a *gate*, a block that only tells the header which entry was meant:
//!
//! ```text
//! start -> a, b               start, a, b -> their gates -> header
//! a -> b             =>       header: which = phi(0 from the gates for a, 1 from those for b)
//! b -> a                              switch which -> a, b
//! ```
//!
//! The entries of such a cycle are siblings in the dominator tree. With each block's subtree drawn together into that
//! block, they are a strongly connected component, so one search finds all cycles at every depth.

use cranelift_entity::{EntityRef, EntitySet};
use rustc_hash::FxHashSet;

use super::lower_switch;
use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::graph::{Cfg, Lists};
use crate::ir::{Block, Body, Builder, Op, Type, Value};
use crate::opt::Context;
use crate::opt::utils::edit;
use crate::opt::utils::ssa::{self, SsaForm};

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let Some(before) = cx.analyses.loop_nest_if_cyclic(body) else { return Ok(Changed::Nothing) };
    if before.loops.is_reducible() {
        return Ok(Changed::Nothing);
    }
    for entries in cycles_of(&sibling_graph(&before)) {
        add_header(body, &before, &entries);
    }

    // The headers add paths that no lane takes, on which a definition may no longer dominate its uses.
    cx.analyses.invalidate(Changed::ControlFlow);
    let after = cx.analyses.loop_nest(body);
    let is_not_dominated = |defined_in, used_in| !after.dominators.dominates(defined_in, used_in);
    ssa::repair(body, &after, SsaForm::Minimal, &[], is_not_dominated);
    lower_switch::run(cx, body)?;
    Ok(Changed::ControlFlow)
}

/// The dominator tree, with an edge from one sibling to another wherever the first one's subtree has an edge to it.
fn sibling_graph(LoopNest { cfg, dominators, .. }: &LoopNest) -> Cfg<Block> {
    let mut edges = Vec::new();
    for &block in cfg.reverse_postorder() {
        let Some(parent) = dominators.immediate(block) else { continue };
        edges.push((parent.as_u32(), block));
        for &from in cfg.predecessors(block).iter().filter(|&&from| from != parent) {
            edges.push((dominators.child_toward(parent, from).as_u32(), block));
        }
    }
    let edges = Lists::grouped(cfg.block_count(), &edges);
    Cfg::new(cfg.block_count(), Block::ENTRY, |block| edges.get(block.index()).iter().copied())
}

/// The strongly connected components of more than one block, by Kosaraju's algorithm.
fn cycles_of(graph: &Cfg<Block>) -> Vec<Vec<Block>> {
    let mut seen = EntitySet::new();
    let mut cycles = Vec::new();
    for &root in graph.reverse_postorder() {
        let mut members = Vec::new();
        let mut worklist = vec![root];
        while let Some(block) = worklist.pop() {
            if seen.insert(block) {
                members.push(block);
                worklist.extend(graph.predecessors(block));
            }
        }
        if members.len() > 1 {
            cycles.push(members);
        }
    }
    cycles
}

/// Leads every edge to one of `entries`, but for its own back edges, through a new header.
fn add_header(body: &mut Body, nest: &LoopNest, entries: &[Block]) {
    let header = body.add_block();
    let gates = add_gates(body, nest, entries, header);

    let mut b = Builder::new(body, header);
    for &entry in entries {
        for phi in b.body.phis(entry).to_vec() {
            route_through_header(&mut b, phi, &gates);
        }
    }
    let mut operands = vec![b.phi(Type::I32, &gates)];
    for number in 1..entries.len() {
        operands.push(b.body.const_bits(Type::I32, number as u128));
    }
    let switch = b.inst(Op::Switch, Type::Void, &operands);
    body.set_labels(switch, entries);
}

/// Returns each gate with the number of its entry.
fn add_gates(body: &mut Body, nest: &LoopNest, entries: &[Block], header: Block) -> Vec<(Block, Value)> {
    let LoopNest { cfg, dominators, .. } = nest;
    let members: FxHashSet<Block> = entries.iter().copied().collect();
    let parent = dominators.immediate(entries[0]).expect("the function's entry is in no cycle");
    let is_inside = |&from: &Block| from != parent && members.contains(&dominators.child_toward(parent, from));

    let mut gates = Vec::new();
    for (number, &entry) in entries.iter().enumerate() {
        let sources = cfg.predecessors(entry).iter().copied().filter(|&from| !dominators.dominates(entry, from));
        // Edges from inside and from outside have gates of their own: one that took both would be an entry itself.
        let (inside, outside): (Vec<Block>, Vec<Block>) = sources.partition(is_inside);
        for sources in [outside, inside].iter().filter(|sources| !sources.is_empty()) {
            let gate = edit::split_predecessors(body, entry, sources);
            edit::replace_with_jump(body, gate, header);
            gates.push((gate, body.const_bits(Type::I32, number as u128)));
        }
    }
    gates
}

/// Moves what an entry's phi takes from its gates to a new phi in the header, which is the builder's block.
fn route_through_header(b: &mut Builder, phi: Value, gates: &[(Block, Value)]) {
    let header = b.block;
    let ty = b.ty(phi);
    let undefined = b.body.undef(ty);
    // The gates are newer than the header, and every other predecessor is older.
    let (from_gates, mut kept): (Vec<_>, Vec<_>) = b.body.incoming(phi).partition(|&(from, _)| from > header);

    let entry_for =
        |gate: Block| from_gates.iter().copied().find(|&(from, _)| from == gate).unwrap_or((gate, undefined));
    let entries: Vec<_> = gates.iter().map(|&(gate, _)| entry_for(gate)).collect();
    kept.push((header, b.phi(ty, &entries)));
    b.body.set_incoming(phi, &kept);
}
