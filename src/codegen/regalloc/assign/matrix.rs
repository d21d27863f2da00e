//! The live matrix: which registers of a file are taken at which points.
//!
//! This is a segment tree over the points, with a set of registers in each node. Marking an interval and asking about
//! one both take logarithmic time, and an answer covers all the registers at once.

use std::ops::Range;

use cranelift_entity::EntityRef;

use crate::codegen::listing::{Interval, Point};
use crate::isa::BankSet;

/// A node of the tree has two to this power children.
const LOG2_CHILDREN: u32 = 3;

#[derive(Clone, Copy, Default)]
struct TreeNode {
    /// Taken at all the points under the node. These are not marked again in its children.
    everywhere: BankSet,
    /// Taken at some point under it.
    somewhere: BankSet,
}

#[derive(Clone)]
pub struct LiveMatrix {
    /// The leaves.
    points: Vec<BankSet>,
    /// From the parents of the leaves up to the root.
    levels: Vec<Vec<TreeNode>>,
}

impl LiveMatrix {
    pub fn new(end: Point) -> LiveMatrix {
        let mut levels = Vec::new();
        let mut last_node = end.index();
        loop {
            last_node >>= LOG2_CHILDREN;
            levels.push(vec![TreeNode::default(); last_node + 1]);
            if last_node == 0 {
                return LiveMatrix { points: vec![BankSet::EMPTY; end.index()], levels };
            }
        }
    }

    pub fn mark(&mut self, interval: Interval, registers: BankSet) {
        let mut cover = Cover::of_leaves(interval);
        cover.for_ragged_ends(|points| self.points[points].iter_mut().for_each(|set| *set |= registers));

        for level in &mut self.levels {
            cover.climb();
            level[cover.first].somewhere |= registers;
            level[cover.last].somewhere |= registers;
            cover.for_ragged_ends(|nodes| {
                for node in &mut level[nodes] {
                    node.everywhere |= registers;
                    node.somewhere |= registers;
                }
            });
        }
    }

    /// The registers that are taken anywhere in the interval.
    pub fn taken(&self, interval: Interval) -> BankSet {
        let mut taken = BankSet::EMPTY;
        let mut cover = Cover::of_leaves(interval);
        cover.for_ragged_ends(|points| self.points[points].iter().for_each(|&set| taken |= set));

        for level in &self.levels {
            cover.climb();
            taken |= level[cover.first].everywhere | level[cover.last].everywhere;
            cover.for_ragged_ends(|nodes| level[nodes].iter().for_each(|node| taken |= node.somewhere));
        }
        taken
    }
}

/// How an interval lies on one level of the tree.
struct Cover {
    /// The nodes that hold its first and its last point.
    first: usize,
    last: usize,
    /// The nodes that lie wholly within it, and that no lower level has dealt with.
    whole: Range<usize>,
}

impl Cover {
    fn of_leaves(interval: Interval) -> Cover {
        let whole = interval.indices();
        Cover { first: whole.start, last: whole.end - 1, whole }
    }

    /// The parents whose children are all whole nodes.
    fn whole_parents(&self) -> Range<usize> {
        self.whole.start.div_ceil(1 << LOG2_CHILDREN)..self.whole.end >> LOG2_CHILDREN
    }

    /// Visits the runs of whole nodes that have no such parent.
    #[inline]
    fn for_ragged_ends(&self, mut visit: impl FnMut(Range<usize>)) {
        if self.whole.is_empty() {
            return;
        }
        let parents = self.whole_parents();
        if parents.is_empty() {
            visit(self.whole.clone());
        } else {
            visit(self.whole.start..parents.start << LOG2_CHILDREN);
            visit(parents.end << LOG2_CHILDREN..self.whole.end);
        }
    }

    fn climb(&mut self) {
        self.first >>= LOG2_CHILDREN;
        self.last >>= LOG2_CHILDREN;
        self.whole = self.whole_parents();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_as_a_plain_table_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for points in [1, 7, 8, 9, 64, 65, 700] {
            let mut random_interval = || {
                let start = random.usize(..points);
                Point::new(start).until(Point::new(random.usize(start..points) + 1))
            };
            let mut matrix = LiveMatrix::new(Point::new(points));
            let mut marked = Vec::new();
            for register in 0..BankSet::CAPACITY {
                let interval = random_interval();
                matrix.mark(interval, BankSet::single(register));
                marked.push(interval);

                let asked = random_interval();
                let overlapping = (0..).zip(&marked).filter(|(_, it)| it.start < asked.end && asked.start < it.end);
                let expected: BankSet = overlapping.map(|(register, _)| register).collect();
                assert_eq!(matrix.taken(asked), expected);
            }
        }
    }
}
