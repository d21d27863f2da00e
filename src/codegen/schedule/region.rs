//! A scheduling region: the instructions of one block that may be reordered, with what is live around them.
//!
//! The copies for phis and the block's `exit` stay where they are, outside the region.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::claims::{ClaimScanner, Claims};
use super::pressure::{Pressure, PressureProfile};
use crate::codegen::listing::{Action, CopyOrigin, Listing, Point, Step};
use crate::codegen::liveness::LiveRange;
use crate::mir::{BlockId, Inst, VReg};

/// An instruction of a region, by its position in source order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstId(u32);
entity_impl!(InstId, "inst");

/// Each instruction of a region once, first to last.
pub type InstOrder = Vec<InstId>;

pub struct Region<'r, 'f> {
    pub block: BlockId,
    listing: &'r Listing<'f>,
    ranges: &'r PrimaryMap<VReg, LiveRange>,
    steps: &'r [Step<'f>],
    /// The point just after the last instruction.
    last_point: Point,
    pub claims: SecondaryMap<InstId, Claims>,
    /// The pressure after the last instruction, which is the same in any order.
    pub final_pressure: Pressure,
}

impl<'r, 'f> Region<'r, 'f> {
    pub fn new(
        listing: &'r Listing<'f>,
        block: BlockId,
        ranges: &'r PrimaryMap<VReg, LiveRange>,
        profile: &PressureProfile,
    ) -> Region<'r, 'f> {
        let body = listing.body(block);
        let steps = listing.steps_in(body);

        // The block's exit is scanned too, since its branch may read the scc that the region sets.
        let mut scanner = ClaimScanner::new(listing);
        for step in listing.steps_in(body.end.until(listing.points(block).end)).iter().rev() {
            scanner.step_back(step);
        }
        let mut claims = SecondaryMap::new();
        for (index, step) in steps.iter().enumerate().rev() {
            claims[InstId::new(index)] = scanner.step_back(step);
        }

        let last_point = body.end.previous();
        Region { block, listing, ranges, steps, last_point, claims, final_pressure: profile.at(last_point) }
    }

    /// In source order.
    pub fn insts(&self) -> impl DoubleEndedIterator<Item = InstId> + ExactSizeIterator + use<> {
        (0..self.steps.len()).map(InstId::new)
    }

    pub fn step(&self, inst: InstId) -> &'r Step<'f> {
        &self.steps[inst.index()]
    }

    pub fn defs(&self, inst: InstId) -> &'r [VReg] {
        self.listing.defs(self.step(inst))
    }

    pub fn uses(&self, inst: InstId) -> &'r [VReg] {
        self.listing.uses(self.step(inst))
    }

    /// What a variable adds to the pressure while it is live. One with several definitions is taken to be live
    /// throughout, so no order changes what it adds.
    pub fn pressure_of(&self, variable: VReg) -> Pressure {
        let info = self.listing.variables[variable];
        if info.defs == 1 { Pressure::of(info.file) } else { Pressure::ZERO }
    }

    pub fn is_live_out(&self, variable: VReg) -> bool {
        let range = &self.ranges[variable];
        let first_unfinished = range.partition_point(|segment| segment.end <= self.last_point);
        range.get(first_unfinished).is_some_and(|segment| segment.start <= self.last_point)
    }

    /// The highest pressure in some order. `is_live` is room to work in.
    pub fn peak(&self, order: &[InstId], is_live: &mut SecondaryMap<VReg, bool>) -> Pressure {
        self.initialize(is_live, |variable| self.is_live_out(variable));
        let mut pressure = self.final_pressure;
        let mut peak = pressure;
        for &inst in order.iter().rev() {
            for &def in self.defs(inst) {
                if is_live[def] {
                    pressure -= self.pressure_of(def);
                }
            }
            for &source in self.uses(inst) {
                if !std::mem::replace(&mut is_live[source], true) {
                    pressure += self.pressure_of(source);
                }
            }
            peak = peak.max(pressure);
        }
        peak
    }

    /// Sets the entries of the variables that the region mentions. A table over all variables can so serve one region
    /// after another, at a cost that does not grow with the function.
    pub fn initialize<T: Clone>(&self, table: &mut SecondaryMap<VReg, T>, value: impl Fn(VReg) -> T) {
        table.resize(self.listing.variables.len());
        for step in self.steps {
            for &variable in self.listing.defs(step).iter().chain(self.listing.uses(step)) {
                table[variable] = value(variable);
            }
        }
    }
}

/// The instruction that a step stands for, even if the listing has turned it into a copy of a constant.
pub fn original_inst<'f>(step: &Step<'f>) -> Option<&'f Inst> {
    match step.action {
        Action::Inst(inst) | Action::Copy(CopyOrigin::Inst(inst)) => Some(inst),
        Action::Label | Action::Copy(_) => None,
    }
}
