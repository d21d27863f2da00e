//! What the passes share to read and edit a body's control flow.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use crate::graph::{Cfg, Dominators, Loop, Loops};
use crate::ir::{Block, Body, Builder, Op, Value};

/// A snapshot of a body's graph with its analyses.
pub struct Flow {
    pub cfg: Cfg<Block>,
    pub dominators: Dominators<Block>,
    pub loops: Loops<Block>,
}

impl Flow {
    pub fn new(body: &Body) -> Flow {
        let cfg = body.cfg();
        let dominators = Dominators::new(&cfg);
        Flow { loops: Loops::new(&cfg, &dominators), cfg, dominators }
    }

    /// The analyses, unless it is plain that the body has no cycle.
    pub fn if_cyclic(body: &Body) -> Option<Flow> {
        let goes_back = |block| body.successors(block).iter().any(|&target| target <= block);
        body.blocks.keys().any(goes_back).then(|| Flow::new(body))
    }

    /// The predecessors of a loop's header that are inside the loop, or those outside.
    pub fn header_predecessors(&self, id: Loop, inside: bool) -> SmallVec<[Block; 2]> {
        let all = self.cfg.predecessors(self.loops.header(id)).iter().copied();
        let mut found: SmallVec<_> = all.filter(|&from| self.loops.contains(id, from) == inside).collect();
        found.dedup();
        found
    }

    /// The preheader and the latch of a loop that has been shaped.
    pub fn ends(&self, id: Loop) -> (Block, Block) {
        (self.header_predecessors(id, false)[0], self.header_predecessors(id, true)[0])
    }
}

/// The block of each instruction.
pub type Homes = SecondaryMap<Value, PackedOption<Block>>;

pub fn homes(body: &Body) -> Homes {
    let mut homes = Homes::new();
    homes.resize(body.value_count());
    for (block, data) in body.blocks.iter() {
        data.insts.iter().for_each(|&inst| homes[inst] = block.into());
    }
    homes
}

/// Where an instruction of `block` reads an operand: a phi does so at the end of a predecessor.
pub fn place_of_use(body: &Body, block: Block, inst: Value, operand: usize) -> Block {
    if body.op(inst) == Op::Phi { body.labels(inst)[operand] } else { block }
}

/// The target of a block that ends in an unconditional branch.
pub fn sole_target(body: &Body, block: Block) -> Option<Block> {
    (body.op(body.terminator(block)) == Op::Br).then(|| body.successors(block)[0])
}

/// Makes the edges from `from` to `old` lead to `new`. Phis are the caller's to mend.
pub fn retarget(body: &mut Body, from: Block, old: Block, new: Block) {
    let labels = body.labels_mut(body.terminator(from));
    labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
}

/// Replaces a block's terminator with a branch. Phis are the caller's to mend.
pub fn jump(body: &mut Body, from: Block, target: Block) {
    let terminator = body.terminator(from);
    body.rewrite(terminator, Op::Br, &[]);
    body.set_labels(terminator, &[target]);
}

/// Replaces a block's terminator with a branch to one of its targets, and takes the block out of the others' phis.
pub fn keep_only_edge(body: &mut Body, from: Block, target: Block) {
    for other in SmallVec::<[Block; 2]>::from_slice(body.successors(from)) {
        if other != target {
            forget_predecessor(body, other, from);
        }
    }
    jump(body, from, target);
}

pub fn forget_predecessor(body: &mut Body, block: Block, predecessor: Block) {
    for phi in body.phis(block).to_vec() {
        body.retain_incoming(phi, |from| from != predecessor);
    }
}

/// Rebuilds the phis of `block`. For each pair `(new, old)`, the predecessor `new` brings what `old` brought.
pub fn inherit_entries(body: &mut Body, block: Block, pairs: &[(Block, Block)]) {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for phi in body.phis(block).to_vec() {
        before.clear();
        before.extend(body.incoming(phi));
        before.sort_unstable();
        after.clear();
        after.extend(pairs.iter().map(|&(new, old)| (new, before[before.partition_point(|entry| entry.0 < old)].1)));
        body.set_incoming(phi, &after);
    }
}

/// Leads the edges from `predecessors`, which are sorted, to `block` through a new block.
pub fn split_predecessors(body: &mut Body, block: Block, predecessors: &[Block]) -> Block {
    let middle = body.add_block();
    for phi in body.phis(block).to_vec() {
        let (moved, mut kept): (Vec<_>, Vec<_>) =
            body.incoming(phi).partition(|(from, _)| predecessors.binary_search(from).is_ok());
        let ty = body.ty(phi);
        let merged = match moved.first() {
            Some(&(_, first)) if moved.iter().all(|entry| entry.1 == first) => first,
            _ => Builder::new(body, middle).phi(ty, &moved),
        };
        kept.push((middle, merged));
        body.set_incoming(phi, &kept);
    }
    Builder::new(body, middle).br(block);
    predecessors.iter().for_each(|&from| retarget(body, from, block, middle));
    middle
}

/// Makes the phis of the successors of `new`, which has taken over the terminator of `old`, name it.
pub fn take_over_edges(body: &mut Body, old: Block, new: Block) {
    for target in SmallVec::<[Block; 2]>::from_slice(body.successors(new)) {
        body.rename_predecessor(target, old, new);
    }
}

/// Puts instructions before a block's terminator.
pub fn append(body: &mut Body, block: Block, insts: impl IntoIterator<Item = Value>) {
    let list = &mut body[block].insts;
    let terminator = list.pop();
    list.extend(insts.into_iter().chain(terminator));
}
