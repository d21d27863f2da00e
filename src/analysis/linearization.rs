//! The path that a wave takes through a function whose lanes may branch apart. The method is that of Moll and Hack,
//! "Partial Control-Flow Linearization" (PLDI 2018).
//!
//! **The idea.** A wave has one program counter, so at a divergent branch it must run both sides. It always goes to
//! the first block, in the order of [`Flow`], that any lane is heading for. The lanes that head for a later block wait
//! there, and that block *gathers* them. A uniform branch stays a branch, since all active lanes take it together.
//!
//! **The invariant.** The wave never jumps past a block at which lanes may be waiting. So each block has a *waiting
//! set*, the later blocks at which lanes may wait while it runs. The wave leaves a block for the first of its targets
//! and its waiting set, and hands all the others on as that block's waiting set.
//!
//! **An example**, in which the branch of `a` is divergent and that of `b` is uniform:
//!
//! ```text
//! block  targets  waiting  the wave goes to
//! a      b, d     {}       b, and some lanes wait at d
//! b      c, e     {d}      c; or else d, not e, and its lanes wait at e
//! c      e        {d}      d, and its lanes wait at e
//! d      e        {e}      e
//! e               {}
//! ```
//!
//! The blocks `d` and `e` gather. While `b` and `c` run, `d` is the first block with waiting lanes: their *resume*
//! block.
//!
//! **Loops.** A loop is divergent if lanes can leave it on different trips. The wave then stays in it until no lane is
//! left, so all its exits are in the waiting set from its header on.
//!
//! Which branches are divergent depends in turn on which blocks gather, so `uniformity.rs` drives this analysis one
//! block at a time. Waiting sets only grow as more branches turn out to be divergent, so a block needs another visit
//! only when its branch, its loop or its waiting set has changed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::{Divergence, Flow};
use crate::graph::{Lists, Loop};
use crate::ir::Block;

#[derive(Default)]
pub struct Linearization {
    resumes: SecondaryMap<Block, PackedOption<Block>>,
    gathers: SecondaryMap<Block, bool>,
    divergent_loops: SecondaryMap<Loop, bool>,
}

impl Linearization {
    /// The first block at which lanes may be waiting while this one runs.
    pub fn resume(&self, block: Block) -> Option<Block> {
        self.resumes[block].expand()
    }

    /// Whether lanes may wait for the wave at this block.
    pub fn gathers(&self, block: Block) -> bool {
        self.gathers[block]
    }

    /// Whether a block has the back edge of a loop that lanes can leave at different times.
    pub fn is_divergent_latch(&self, flow: &Flow, block: Block) -> bool {
        let Some(id) = flow.loops.innermost(block) else { return false };
        self.divergent_loops[id] && flow.cfg.successors(block).contains(&flow.loops.header(id))
    }
}

/// What a visit to a block found out, and makes more values divergent.
pub(super) enum Finding {
    Gathers(Block),
    DivergentLoop(Loop),
}

/// The state of the analysis between visits.
pub(super) struct Linearizer<'a> {
    flow: &'a Flow,
    result: Linearization,
    findings: Vec<Finding>,
    worklist: Worklist,
    sets: PositionSets,
    /// The waiting set with which the wave arrives at each position.
    arriving: Vec<PositionSet>,
    loop_exits: Lists<Block>,
}

impl<'a> Linearizer<'a> {
    pub fn new(flow: &'a Flow) -> Linearizer<'a> {
        Linearizer {
            flow,
            result: Linearization::default(),
            findings: Vec::new(),
            worklist: Worklist::full(flow.order.len()),
            sets: PositionSets::default(),
            arriving: vec![None; flow.order.len()],
            loop_exits: loop_exits(flow),
        }
    }

    /// The next block that needs a visit.
    pub fn next_block(&mut self) -> Option<Block> {
        Some(self.flow.order[self.worklist.pop()? as usize])
    }

    pub fn next_finding(&mut self) -> Option<Finding> {
        self.findings.pop()
    }

    /// Whether each block is still being visited for the first time.
    pub fn is_in_first_round(&self) -> bool {
        self.worklist.round == 0
    }

    /// A measure of the time spent so far.
    pub fn steps(&self) -> usize {
        self.worklist.popped + self.sets.comparisons
    }

    /// Asks for another visit to a block, whose branch has become divergent.
    pub fn revisit(&mut self, block: Block) {
        self.worklist.push(self.flow.position(block));
    }

    pub fn mark_loop_divergent(&mut self, id: Loop) {
        if !self.result.divergent_loops[id] {
            self.result.divergent_loops[id] = true;
            self.findings.push(Finding::DivergentLoop(id));
            self.revisit(self.flow.loops.header(id));
        }
    }

    pub fn finish(self) -> Linearization {
        self.result
    }

    /// Sends the wave on from a block, whose branch has the given divergence.
    pub fn visit(&mut self, block: Block, branch: Divergence) {
        let flow = self.flow;
        let waiting = self.waiting_set(block);
        let resume = self.sets.first(waiting).map(|first| flow.order[first as usize]);
        self.result.resumes[block] = resume.into();

        let mut targets = SmallVec::<[Block; 2]>::from_slice(flow.cfg.successors(block));
        targets.retain(|to| !flow.is_back_edge(block, *to));

        // Lanes leave a loop while others stay if the branch parts them, or if the others wait inside the loop.
        let is_divergent = branch == Divergence::Divergent;
        for &to in &targets {
            for left in flow.loops.left_between(block, to) {
                if is_divergent || resume.is_some_and(|resume| flow.loops.contains(left, resume)) {
                    self.mark_loop_divergent(left);
                }
            }
        }

        if is_divergent || targets.is_empty() {
            self.send_wave(waiting, &targets);
        } else {
            for &to in &targets {
                self.send_wave(waiting, &[to]);
            }
        }
    }

    fn waiting_set(&mut self, block: Block) -> PositionSet {
        let mut waiting = self.arriving[self.flow.position(block) as usize];
        if let Some(id) = self.flow.loops.headed_by(block)
            && self.result.divergent_loops[id]
        {
            for index in 0..self.loop_exits.get(id.index()).len() {
                let exit = self.loop_exits.get(id.index())[index];
                self.mark_gathering(exit);
                waiting = self.sets.insert(waiting, self.flow.position(exit));
            }
        }
        waiting
    }

    /// The active lanes head for `targets`. The wave goes to the first block that any lane wants.
    fn send_wave(&mut self, waiting: PositionSet, targets: &[Block]) {
        let mut wanted = waiting;
        for &to in targets {
            wanted = self.sets.insert(wanted, self.flow.position(to));
        }
        let Some(Link { position: next, rest }) = self.sets.head(wanted) else { return };
        for &to in targets {
            if self.flow.position(to) != next {
                self.mark_gathering(to);
            }
        }

        let before = self.arriving[next as usize];
        let after = self.sets.union(before, rest);
        if after != before {
            self.arriving[next as usize] = after;
            self.worklist.push(next);
        }
    }

    fn mark_gathering(&mut self, block: Block) {
        if !self.result.gathers[block] {
            self.result.gathers[block] = true;
            self.findings.push(Finding::Gathers(block));
        }
    }
}

/// For each loop, the targets of the edges that leave it. The last in the flow's order comes first, since a set takes
/// a new least member in constant time.
fn loop_exits(flow: &Flow) -> Lists<Block> {
    let mut exits = Vec::new();
    if !flow.loops.is_empty() {
        for &to in flow.order.iter().rev() {
            for &from in flow.cfg.predecessors(to) {
                exits.extend(flow.loops.left_between(from, to).map(|id| (id.as_u32(), to)));
            }
        }
    }
    Lists::grouped(flow.loops.iter().len(), &exits)
}

/// The positions that need a visit. They are taken in rounds, each in ascending order, so that a block sees all that
/// the earlier ones hand on. A position that the round has passed waits for the next.
struct Worklist {
    /// Pairs of a round and a position.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    is_queued: Vec<bool>,
    round: u32,
    position: u32,
    popped: usize,
}

impl Worklist {
    fn full(count: usize) -> Worklist {
        let queue = (0..count as u32).map(|position| Reverse((0, position))).collect();
        Worklist { queue, is_queued: vec![true; count], round: 0, position: 0, popped: 0 }
    }

    fn push(&mut self, position: u32) {
        if !self.is_queued[position as usize] {
            self.is_queued[position as usize] = true;
            let round = if position > self.position { self.round } else { self.round + 1 };
            self.queue.push(Reverse((round, position)));
        }
    }

    fn pop(&mut self) -> Option<u32> {
        Reverse((self.round, self.position)) = self.queue.pop()?;
        self.is_queued[self.position as usize] = false;
        self.popped += 1;
        Some(self.position)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct LinkId(u32);
entity_impl!(LinkId);

/// A set of positions, as a sorted linked list. Lists share their tails, so a nested region costs one link.
type PositionSet = Option<LinkId>;

#[derive(Clone, Copy)]
struct Link {
    position: u32,
    rest: PositionSet,
}

/// The links of all sets.
#[derive(Default)]
struct PositionSets {
    links: PrimaryMap<LinkId, Link>,
    /// The members of a union that come before its shared tail.
    prefix: Vec<u32>,
    comparisons: usize,
}

impl PositionSets {
    fn head(&self, set: PositionSet) -> Option<Link> {
        Some(self.links[set?])
    }

    fn first(&self, set: PositionSet) -> Option<u32> {
        Some(self.head(set)?.position)
    }

    fn link(&mut self, position: u32, rest: PositionSet) -> PositionSet {
        Some(self.links.push(Link { position, rest }))
    }

    fn insert(&mut self, set: PositionSet, position: u32) -> PositionSet {
        let single = self.link(position, None);
        self.union(set, single)
    }

    /// Returns `old` itself if `new` adds nothing to it.
    fn union(&mut self, old: PositionSet, new: PositionSet) -> PositionSet {
        let mut old_rest = old;
        let mut new_rest = new;
        let mut has_grown = false;
        self.prefix.clear();
        while old_rest != new_rest
            && let (Some(a), Some(b)) = (self.head(old_rest), self.head(new_rest))
        {
            self.prefix.push(a.position.min(b.position));
            has_grown |= b.position < a.position;
            if a.position <= b.position {
                old_rest = a.rest;
            }
            if b.position <= a.position {
                new_rest = b.rest;
            }
        }
        self.comparisons += self.prefix.len();
        if !has_grown && (old_rest == new_rest || new_rest.is_none()) {
            return old;
        }

        let mut set = old_rest.or(new_rest);
        while let Some(position) = self.prefix.pop() {
            set = self.link(position, set);
        }
        set
    }
}
