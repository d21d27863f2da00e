//! Which registers of a file are taken when. Both marking a range of points and asking about one take logarithmic
//! time, and an answer covers all registers at once.

use std::ops::Range;

use super::regset::RegSet;
use crate::codegen::program::Point;

/// A node of the tree has two to this power children.
const SHIFT: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Marked for all the points under the node, and not again in its children.
    everywhere: RegSet,
    somewhere: RegSet,
}

#[derive(Clone)]
pub struct Occupancy {
    points: Vec<RegSet>,
    /// From the parents of the points up to the root.
    levels: Vec<Vec<Node>>,
}

impl Occupancy {
    pub fn new(points: Point) -> Occupancy {
        let sizes = std::iter::successors(Some(points >> SHIFT), |&size| (size > 0).then_some(size >> SHIFT));
        let levels = sizes.map(|size| vec![Node::default(); size as usize + 1]).collect();
        Occupancy { points: vec![RegSet::EMPTY; points as usize], levels }
    }

    pub fn mark(&mut self, range: Range<Point>, registers: RegSet) {
        let (mut first, mut last) = (range.start as usize, range.end as usize - 1);
        let (ragged, mut inner) = split(first..last + 1);
        for part in ragged {
            self.points[part].iter_mut().for_each(|point| *point |= registers);
        }
        for level in &mut self.levels {
            (first, last) = (first >> SHIFT, last >> SHIFT);
            level[first].somewhere |= registers;
            level[last].somewhere |= registers;
            if !inner.is_empty() {
                let ragged;
                (ragged, inner) = split(inner);
                for node in ragged.into_iter().flatten() {
                    level[node].everywhere |= registers;
                    level[node].somewhere |= registers;
                }
            }
        }
    }

    /// The registers that are taken anywhere in the range.
    pub fn taken(&self, range: Range<Point>) -> RegSet {
        let (mut first, mut last) = (range.start as usize, range.end as usize - 1);
        let (ragged, mut inner) = split(first..last + 1);
        let mut taken = RegSet::EMPTY;
        for part in ragged {
            self.points[part].iter().for_each(|&point| taken |= point);
        }
        for level in &self.levels {
            (first, last) = (first >> SHIFT, last >> SHIFT);
            taken |= level[first].everywhere | level[last].everywhere;
            if !inner.is_empty() {
                let ragged;
                (ragged, inner) = split(inner);
                ragged.into_iter().flatten().for_each(|node| taken |= level[node].somewhere);
            }
        }
        taken
    }
}

/// Parts a run of nodes into its two ragged ends and the parents of all the others.
fn split(nodes: Range<usize>) -> ([Range<usize>; 2], Range<usize>) {
    let parents = nodes.start.div_ceil(1 << SHIFT)..nodes.end >> SHIFT;
    if parents.is_empty() {
        return ([nodes, 0..0], 0..0);
    }
    ([nodes.start..parents.start << SHIFT, parents.end << SHIFT..nodes.end], parents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_as_a_plain_table_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for points in [1, 7, 8, 9, 64, 65, 700] {
            let mut range = || {
                let start = random.u32(..points);
                start..random.u32(start..points) + 1
            };
            let (mut occupancy, mut marked) = (Occupancy::new(points), Vec::new());
            for register in 0..RegSet::CAPACITY {
                marked.push(range());
                occupancy.mark(marked[register as usize].clone(), RegSet::of(register));
                let asked = range();
                let overlapping = (0..).zip(&marked).filter(|(_, it)| it.start < asked.end && asked.start < it.end);
                let expected: RegSet = overlapping.map(|(register, _)| register).collect();
                assert_eq!(occupancy.taken(asked), expected);
            }
        }
    }
}
