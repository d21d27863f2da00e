//! The path that a wave takes through the flow: partial linearization (Moll and Hack, PLDI 2018).
//!
//! The wave goes to the first block, in the flow's order, that lanes are heading for. Lanes that head for a later one
//! wait there. Uniform branches stay branches. A loop that lanes can leave at different times has all its exits
//! waiting from its start.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use super::Flow;
use crate::graph::{Lists, Loop};
use crate::ir::Block;

#[derive(Default)]
pub struct Linear {
    resumes: SecondaryMap<Block, PackedOption<Block>>,
    gathers: SecondaryMap<Block, bool>,
    divergent_loops: SecondaryMap<Loop, bool>,
}

/// What a sweep asks about, and tells of, the values.
pub(super) trait Branches {
    fn is_divergent(&self, block: Block) -> bool;
    /// Lanes reach this block at different times, so its phis differ by lane.
    fn gather(&mut self, block: Block);
}

impl Linear {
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
        let closes = |id| self.divergent_loops[id] && flow.cfg.successors(block).contains(&flow.loops.header(id));
        flow.loops.innermost(block).is_some_and(closes)
    }

    pub(super) fn make_divergent(&mut self, id: Loop) {
        self.divergent_loops[id] = true;
    }

    /// Follows the wave once through the flow. Returns whether it found a new divergent loop, and must run again.
    pub(super) fn sweep(&mut self, flow: &Flow, branches: &mut impl Branches) -> bool {
        let mut sets = Sets { links: vec![Link { position: u32::MAX, rest: Set::EMPTY }], buffer: Vec::new() };
        let mut arriving = vec![Set::EMPTY; flow.order.len()];
        let (exits, mut again) = (loop_exits(flow), false);
        self.gathers.clear();
        for (position, &block) in flow.order.iter().enumerate() {
            if self.gathers[block] {
                branches.gather(block);
            }
            let mut waiting = arriving[position];
            if let Some(id) = flow.loops.headed_by(block).filter(|&id| self.divergent_loops[id]) {
                for &exit in exits.get(id.index()) {
                    self.gathers[exit] = true;
                    waiting = sets.insert(waiting, flow.position(exit));
                }
            }
            let resume = sets.first(waiting).map(|first| flow.order[first as usize]);
            self.resumes[block] = resume.into();

            let divergent = branches.is_divergent(block);
            let mut forward: SmallVec<[Block; 2]> = flow.cfg.successors(block).into();
            forward.retain(|to| !flow.is_back_edge(block, *to));
            for &to in &forward {
                for left in flow.loops.left_between(block, to) {
                    if divergent || resume.is_some_and(|resume| flow.loops.contains(left, resume)) {
                        again |= !std::mem::replace(&mut self.divergent_loops[left], true);
                    }
                }
            }
            let ways = if divergent { 2 } else { 1 };
            for targets in forward.chunks(ways).chain(forward.is_empty().then_some(&[][..])) {
                let all = targets.iter().fold(waiting, |set, &to| sets.insert(set, flow.position(to)));
                let Some(next) = sets.first(all) else { continue };
                for &to in targets {
                    self.gathers[to] |= flow.position(to) != next;
                }
                arriving[next as usize] = sets.union(arriving[next as usize], sets.links[all.0 as usize].rest);
            }
        }
        again
    }
}

/// For each loop, the targets of the edges that leave it, the last in the flow's order first.
fn loop_exits(flow: &Flow) -> Lists<Block> {
    let mut exits = Vec::new();
    for &to in flow.order.iter().rev().filter(|_| !flow.loops.is_empty()) {
        let left = flow.cfg.predecessors(to).iter().flat_map(|&from| flow.loops.left_between(from, to));
        exits.extend(left.map(|id| (id.as_u32(), to)));
    }
    Lists::grouped(flow.loops.iter().len(), &exits)
}

/// A sorted list of positions. Lists share their tails, so nested regions cost one link each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Set(u32);

impl Set {
    const EMPTY: Set = Set(0);
}

#[derive(Clone, Copy)]
struct Link {
    position: u32,
    rest: Set,
}

struct Sets {
    links: Vec<Link>,
    buffer: Vec<u32>,
}

impl Sets {
    fn first(&self, set: Set) -> Option<u32> {
        (set != Set::EMPTY).then(|| self.links[set.0 as usize].position)
    }

    fn link(&mut self, position: u32, rest: Set) -> Set {
        self.links.push(Link { position, rest });
        Set(self.links.len() as u32 - 1)
    }

    fn insert(&mut self, set: Set, position: u32) -> Set {
        let single = self.link(position, Set::EMPTY);
        self.union(set, single)
    }

    fn union(&mut self, first: Set, second: Set) -> Set {
        let (mut a, mut b, mut grew) = (first, second, false);
        while a != b && a != Set::EMPTY && b != Set::EMPTY {
            let (x, y) = (self.links[a.0 as usize], self.links[b.0 as usize]);
            self.buffer.push(x.position.min(y.position));
            grew |= y.position < x.position;
            a = if x.position <= y.position { x.rest } else { a };
            b = if y.position <= x.position { y.rest } else { b };
        }
        if !grew && (a == b || b == Set::EMPTY) {
            self.buffer.clear();
            return first;
        }
        let mut set = if a == Set::EMPTY { b } else { a };
        while let Some(position) = self.buffer.pop() {
            set = self.link(position, set);
        }
        set
    }
}
