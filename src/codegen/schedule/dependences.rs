//! The dependence graph of a region: for each instruction, those that must come before it.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::claims::ResourceSet;
use super::region::{InstId, Region};
use crate::mir::VReg;

/// For each variable, the latest instruction so far that defines it.
pub type Definitions = SecondaryMap<VReg, PackedOption<InstId>>;

/// An edge may be listed several times, and is then counted as often.
pub struct Dependences {
    /// The predecessors of instruction `i` are `predecessors[ranges[i]]`.
    predecessors: Vec<InstId>,
    ranges: SecondaryMap<InstId, Range<usize>>,
    successor_counts: SecondaryMap<InstId, u32>,
}

/// The instructions that a new claim on one resource may have to follow.
#[derive(Default)]
struct Claimants {
    last_owner: Option<InstId>,
    later_sharers: Vec<InstId>,
}

impl Dependences {
    /// Instructions whose claims conflict keep their places in `order`, which is a correct order of the region.
    pub fn new(region: &Region, order: impl Iterator<Item = InstId>, definitions: &mut Definitions) -> Dependences {
        region.initialize(definitions, |_| None.into());
        let mut claimants: [Claimants; ResourceSet::COUNT] = Default::default();
        let mut predecessors = Vec::new();
        let mut ranges = SecondaryMap::new();
        ranges.resize(region.insts().len());
        for inst in order {
            let start = predecessors.len();
            predecessors.extend(region.uses(inst).iter().filter_map(|&source| definitions[source].expand()));
            for &def in region.defs(inst) {
                definitions[def] = inst.into();
            }

            // The claims on vcc only save copies, and here a wave is at stake.
            let claims = region.claims[inst];
            let owned = claims.owned - ResourceSet::VCC;
            let shared = claims.shared - claims.owned - ResourceSet::VCC;
            for resource in shared.indices() {
                predecessors.extend(claimants[resource].last_owner);
                claimants[resource].later_sharers.push(inst);
            }
            for resource in owned.indices() {
                predecessors.extend(claimants[resource].last_owner);
                predecessors.append(&mut claimants[resource].later_sharers);
                claimants[resource].last_owner = Some(inst);
            }
            ranges[inst] = start..predecessors.len();
        }

        let mut successor_counts = SecondaryMap::new();
        successor_counts.resize(region.insts().len());
        for &predecessor in &predecessors {
            successor_counts[predecessor] += 1;
        }
        Dependences { predecessors, ranges, successor_counts }
    }

    pub fn predecessors(&self, inst: InstId) -> &[InstId] {
        &self.predecessors[self.ranges[inst].clone()]
    }

    pub fn successor_count(&self, inst: InstId) -> u32 {
        self.successor_counts[inst]
    }
}
