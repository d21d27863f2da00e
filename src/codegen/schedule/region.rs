//! The instructions of one block that may be reordered, with what is live around them.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::Pressure;
use super::ordering::Claims;
use crate::codegen::liveness::LiveRange;
use crate::codegen::program::{Listing, Point, Step};
use crate::mir::{BlockId, VReg};

/// An instruction, by its position in source order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "node");

pub type Order = Vec<Node>;

pub struct Region<'a> {
    listing: &'a Listing<'a>,
    ranges: &'a PrimaryMap<VReg, LiveRange>,
    steps: &'a [Step<'a>],
    last: Point,
    pub claims: SecondaryMap<Node, Claims>,
    /// After the last instruction, in any order.
    pub final_pressure: Pressure,
}

/// Tables over all variables, which the regions take turns to use. Each resets the entries that it mentions.
pub struct Scratch {
    pub nodes: SecondaryMap<VReg, PackedOption<Node>>,
    pub marks: SecondaryMap<VReg, u32>,
}

impl Scratch {
    pub fn new(listing: &Listing) -> Scratch {
        let (mut nodes, mut marks) = (SecondaryMap::new(), SecondaryMap::new());
        nodes.resize(listing.variables.len());
        marks.resize(listing.variables.len());
        Scratch { nodes, marks }
    }

    pub fn reset(&mut self, region: &Region) {
        for step in region.steps {
            for &variable in region.listing.defs(step).iter().chain(region.listing.uses(step)) {
                (self.nodes[variable], self.marks[variable]) = (None.into(), 0);
            }
        }
    }
}

impl<'a> Region<'a> {
    pub fn new(
        listing: &'a Listing<'a>,
        block: BlockId,
        ranges: &'a PrimaryMap<VReg, LiveRange>,
        pressures: &[Pressure],
    ) -> Region<'a> {
        let body = listing.body(block);
        let steps = listing.steps_in(body);
        let (mut claims, mut is_scc_live) = (SecondaryMap::new(), false);
        for step in listing.steps_in(body.end.until(listing.points(block).end)).iter().rev() {
            Claims::of(listing, step, &mut is_scc_live);
        }
        for (index, step) in steps.iter().enumerate().rev() {
            claims[Node::new(index)] = Claims::of(listing, step, &mut is_scc_live);
        }
        let last = body.end.previous();
        Region { listing, ranges, steps, last, claims, final_pressure: pressures[last.index()] }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + ExactSizeIterator + use<> {
        (0..self.steps.len()).map(Node::new)
    }

    pub fn step(&self, node: Node) -> &'a Step<'a> {
        &self.steps[node.index()]
    }

    pub fn defs(&self, node: Node) -> &'a [VReg] {
        self.listing.defs(self.step(node))
    }

    pub fn uses(&self, node: Node) -> &'a [VReg] {
        self.listing.uses(self.step(node))
    }

    /// The room that a variable takes while it is live. Those with several definitions are taken to be always live.
    pub fn size(&self, variable: VReg) -> Pressure {
        let info = self.listing.variables[variable];
        if info.defs == 1 { Pressure::of(info.file) } else { Pressure::default() }
    }

    pub fn is_live_out(&self, variable: VReg) -> bool {
        let segments = &self.ranges[variable];
        segments
            .get(segments.partition_point(|segment| segment.end <= self.last))
            .is_some_and(|it| it.start <= self.last)
    }
}
