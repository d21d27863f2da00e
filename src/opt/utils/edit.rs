//! Small edits of a body's blocks and edges. The caller invalidates the analyses.

use smallvec::SmallVec;

use crate::ir::{Block, Body, Builder, Op, Value};

/// Makes the edges from `from` to `old` lead to `new`. The caller mends the phis.
pub fn retarget(body: &mut Body, from: Block, old: Block, new: Block) {
    for label in body.labels_mut(body.terminator(from)) {
        if *label == old {
            *label = new;
        }
    }
}

/// Replaces a block's terminator with a branch. The caller mends the phis.
pub fn replace_with_jump(body: &mut Body, from: Block, target: Block) {
    let terminator = body.terminator(from);
    body.rewrite(terminator, Op::Br, &[]);
    body.set_labels(terminator, &[target]);
}

/// Replaces a block's terminator with a branch to one of its targets, and takes the block out of the others' phis.
pub fn keep_only_edge(body: &mut Body, from: Block, target: Block) {
    for other in SmallVec::<[Block; 2]>::from_slice(body.successors(from)) {
        if other != target {
            remove_phi_entries(body, other, from);
        }
    }
    replace_with_jump(body, from, target);
}

pub fn remove_phi_entries(body: &mut Body, block: Block, predecessor: Block) {
    for phi in body.phis(block).to_vec() {
        body.retain_incoming(phi, |from| from != predecessor);
    }
}

/// What a phi takes from one of its block's predecessors.
pub fn phi_entry(body: &Body, phi: Value, predecessor: Block) -> Value {
    body.incoming_from(phi, predecessor).expect("a phi has an entry for each predecessor")
}

/// A predecessor after an edit, which brings to each phi what `inherits_from` brought before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NewPredecessor {
    pub block: Block,
    pub inherits_from: Block,
}

impl NewPredecessor {
    pub fn unchanged(block: Block) -> NewPredecessor {
        NewPredecessor { block, inherits_from: block }
    }
}

/// Gives each phi of `block` one entry for each of `predecessors`, and no other.
pub fn rebuild_phis(body: &mut Body, block: Block, predecessors: &[NewPredecessor]) {
    let mut before = Vec::new();
    let mut after = Vec::new();
    for phi in body.phis(block).to_vec() {
        before.clear();
        before.extend(body.incoming(phi));
        before.sort_unstable();
        after.clear();
        for predecessor in predecessors {
            let (_, value) = before[before.partition_point(|&(from, _)| from < predecessor.inherits_from)];
            after.push((predecessor.block, value));
        }
        body.set_incoming(phi, &after);
    }
}

/// Leads the edges from `predecessors`, which are sorted, to `block` through a new block, and returns that.
pub fn split_predecessors(body: &mut Body, block: Block, predecessors: &[Block]) -> Block {
    let middle = body.add_block();
    for phi in body.phis(block).to_vec() {
        let (moved, mut kept): (Vec<_>, Vec<_>) =
            body.incoming(phi).partition(|(from, _)| predecessors.binary_search(from).is_ok());
        let ty = body.ty(phi);
        let merged = match moved.first() {
            Some(&(_, first)) if moved.iter().all(|&(_, value)| value == first) => first,
            _ => Builder::new(body, middle).phi(ty, &moved),
        };
        kept.push((middle, merged));
        body.set_incoming(phi, &kept);
    }
    Builder::new(body, middle).br(block);
    for &from in predecessors {
        retarget(body, from, block, middle);
    }
    middle
}

/// Mends the phis of the successors after `new` has taken over the terminator of `old`.
pub fn take_over_edges(body: &mut Body, old: Block, new: Block) {
    if old == new {
        return;
    }
    for target in SmallVec::<[Block; 2]>::from_slice(body.successors(new)) {
        body.rename_predecessor(target, old, new);
    }
}

pub fn insert_before_terminator(body: &mut Body, block: Block, insts: impl IntoIterator<Item = Value>) {
    let list = &mut body[block].insts;
    let terminator = list.pop();
    list.extend(insts);
    list.extend(terminator);
}
