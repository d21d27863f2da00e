//! Orders, dominators and loops over any control-flow graph whose blocks are dense ids.
//!
//! Nothing here recurses, and nothing is worse than n log n on graphs of bounded loop depth.

mod dominators;
mod loops;
mod order;
#[cfg(test)]
mod tests;

use cranelift_entity::{EntityRef, SecondaryMap};

pub use dominators::{Dominators, PostDominators};
pub use loops::{Loop, Loops};
pub use order::{compact_order, compact_parent};

/// A table with a default entry for each of a dense range of keys. An empty one would grow key by key, which is slow.
pub fn table<K: EntityRef, V: Clone + Default>(keys: usize) -> SecondaryMap<K, V> {
    let mut table = SecondaryMap::new();
    table.resize(keys);
    table
}

/// A list for each of a dense range of keys, all in one allocation.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Groups `pairs` by their key, which is below `keys`. Each list keeps the order of `pairs`.
    pub fn grouped(keys: usize, pairs: &[(u32, T)]) -> Self {
        // A counting sort: each start is first the end of its list, and moves down as the list is filled.
        let mut starts = vec![0u32; keys + 1];
        for &(key, _) in pairs {
            starts[key as usize] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for &(key, item) in pairs.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

/// A snapshot of a control-flow graph.
#[derive(Clone, Debug)]
pub struct Cfg<B> {
    successors: Lists<B>,
    predecessors: Lists<B>,
    reverse_postorder: Vec<B>,
    /// Each block's place in `reverse_postorder`.
    positions: Vec<u32>,
}

const UNREACHED: u32 = u32::MAX;

impl<B: EntityRef> Cfg<B> {
    /// Reads the edges of the blocks `0..block_count`. An edge that is given twice is kept twice.
    pub fn new<I: IntoIterator<Item = B>>(block_count: usize, entry: B, mut successors_of: impl FnMut(B) -> I) -> Self {
        let mut successors =
            Lists { starts: Vec::with_capacity(block_count + 1), items: Vec::with_capacity(2 * block_count) };
        let mut incoming = Vec::with_capacity(2 * block_count);
        successors.starts.push(0);
        for block in (0..block_count).map(B::new) {
            for target in successors_of(block) {
                successors.items.push(target);
                incoming.push((target.index() as u32, block));
            }
            successors.starts.push(successors.items.len() as u32);
        }

        let mut positions = vec![UNREACHED; block_count];
        let order = reverse_postorder(&successors, entry, &mut positions);
        for (position, block) in order.iter().enumerate() {
            positions[block.index()] = position as u32;
        }
        Self { successors, predecessors: Lists::grouped(block_count, &incoming), reverse_postorder: order, positions }
    }

    /// The number of blocks, reachable or not.
    pub fn block_count(&self) -> usize {
        self.positions.len()
    }

    pub fn entry(&self) -> B {
        self.reverse_postorder[0]
    }

    pub fn successors(&self, block: B) -> &[B] {
        self.successors.get(block.index())
    }

    /// In the order of their ids, unreachable ones included.
    pub fn predecessors(&self, block: B) -> &[B] {
        self.predecessors.get(block.index())
    }

    /// The predecessors, each once however many edges come from it.
    pub fn distinct_predecessors(&self, block: B) -> impl Iterator<Item = B> {
        self.predecessors(block).chunk_by(B::eq).map(|edges| edges[0])
    }

    /// The reachable blocks, each before its successors but for the edges that close a cycle.
    pub fn reverse_postorder(&self) -> &[B] {
        &self.reverse_postorder
    }

    pub fn is_reachable(&self, block: B) -> bool {
        self.positions[block.index()] != UNREACHED
    }

    /// A reachable block's place in the reverse postorder.
    pub fn position(&self, block: B) -> usize {
        self.positions[block.index()] as usize
    }

    /// Whether an edge between reachable blocks closes a cycle.
    pub fn is_retreating(&self, from: B, to: B) -> bool {
        self.position(to) <= self.position(from)
    }
}

/// The blocks that `entry` reaches. Their `marks`, which start as [`UNREACHED`], are set to something else.
fn reverse_postorder<B: EntityRef>(successors: &Lists<B>, entry: B, marks: &mut [u32]) -> Vec<B> {
    let mut order = Vec::with_capacity(marks.len());
    let mut stack = Vec::with_capacity(marks.len());
    stack.push((entry, successors.get(entry.index()).iter()));
    marks[entry.index()] = 0;
    while let Some((block, unvisited)) = stack.last_mut() {
        // Searching the last successor first puts the first one first in the result.
        match unvisited.next_back() {
            Some(&next) if marks[next.index()] == UNREACHED => {
                marks[next.index()] = 0;
                stack.push((next, successors.get(next.index()).iter()));
            }
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
