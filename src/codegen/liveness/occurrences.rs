//! For each variable, the list of the steps that define or use it.

use std::ops::Range;

use cranelift_entity::EntityRef;

use crate::codegen::listing::{Listing, Point};
use crate::mir::{BlockId, VReg};

/// One definition or use of a variable.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub point: Point,
    pub block: BlockId,
    pub is_def: bool,
}

/// Each variable's occurrences are in the order of the listing; within one step, its uses come first.
pub struct Occurrences {
    /// Where each variable's occurrences start in `all`.
    starts: Vec<u32>,
    pub all: Vec<Occurrence>,
}

impl Occurrences {
    /// Lists the variables that are `wanted`, by a counting sort. The others get empty lists.
    pub fn new(listing: &Listing, wanted: impl Fn(VReg) -> bool) -> Occurrences {
        // Counts go two entries up. After the sums, `starts[v + 1]` is where the list of `v` starts. Filling that list
        // advances it to the list's end, which is where the list of `v + 1` starts.
        let mut starts = vec![0; listing.variables.len() + 2];
        for step in listing.steps.values() {
            for &variable in listing.uses(step).iter().chain(listing.defs(step)) {
                starts[variable.index() + 2] += u32::from(wanted(variable));
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        if total == 0 {
            return Occurrences { starts, all: Vec::new() };
        }

        let blank = Occurrence { point: Point::FIRST, block: BlockId::new(0), is_def: false };
        let mut all = vec![blank; total as usize];
        let mut add = |variables: &[VReg], occurrence: Occurrence| {
            for &variable in variables.iter().filter(|&&variable| wanted(variable)) {
                let next = &mut starts[variable.index() + 1];
                all[*next as usize] = occurrence;
                *next += 1;
            }
        };
        for block in listing.function.blocks.keys() {
            for (point, step) in listing.steps_of(block) {
                add(listing.uses(step), Occurrence { point, block, is_def: false });
                add(listing.defs(step), Occurrence { point, block, is_def: true });
            }
        }
        Occurrences { starts, all }
    }

    /// The indices in `all` of a variable's occurrences.
    pub fn indices(&self, variable: VReg) -> Range<usize> {
        self.starts[variable.index()] as usize..self.starts[variable.index() + 1] as usize
    }

    pub fn of(&self, variable: VReg) -> &[Occurrence] {
        &self.all[self.indices(variable)]
    }
}
