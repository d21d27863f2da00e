//! The instructions of one block that may be reordered, with what is live around them.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::Pressure;
use super::ordering::Claims;
use crate::codegen::liveness::Segments;
use crate::codegen::program::{Point, Program, Step};
use crate::mir::{BlockId, VReg};

/// An instruction, by its position in source order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "node");

pub type Order = Vec<Node>;

pub struct Region<'a> {
    program: &'a Program<'a>,
    ranges: &'a PrimaryMap<VReg, Segments>,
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
    pub fn new(program: &Program) -> Scratch {
        let (mut nodes, mut marks) = (SecondaryMap::new(), SecondaryMap::new());
        nodes.resize(program.variables.len());
        marks.resize(program.variables.len());
        Scratch { nodes, marks }
    }

    pub fn reset(&mut self, region: &Region) {
        for step in region.steps {
            for &variable in region.program.defs(step).iter().chain(region.program.uses(step)) {
                (self.nodes[variable], self.marks[variable]) = (None.into(), 0);
            }
        }
    }
}

impl<'a> Region<'a> {
    pub fn new(
        program: &'a Program<'a>,
        block: BlockId,
        ranges: &'a PrimaryMap<VReg, Segments>,
        pressures: &[Pressure],
    ) -> Region<'a> {
        let body = program.body(block);
        let steps = &program.steps[body.start as usize..body.end as usize];
        let (mut claims, mut is_scc_live) = (SecondaryMap::new(), false);
        for step in program.steps[body.end as usize..program.points(block).end as usize].iter().rev() {
            Claims::of(program, step, &mut is_scc_live);
        }
        for (index, step) in steps.iter().enumerate().rev() {
            claims[Node::new(index)] = Claims::of(program, step, &mut is_scc_live);
        }
        let last = body.end - 1;
        Region { program, ranges, steps, last, claims, final_pressure: pressures[last as usize] }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + ExactSizeIterator + use<> {
        (0..self.steps.len()).map(Node::new)
    }

    pub fn step(&self, node: Node) -> &'a Step<'a> {
        &self.steps[node.index()]
    }

    pub fn defs(&self, node: Node) -> &'a [VReg] {
        self.program.defs(self.step(node))
    }

    pub fn uses(&self, node: Node) -> &'a [VReg] {
        self.program.uses(self.step(node))
    }

    /// The room that a variable takes while it is live. Those with several definitions are taken to be always live.
    pub fn size(&self, variable: VReg) -> Pressure {
        let info = self.program.variables[variable];
        if info.defs == 1 { Pressure::of(info.file) } else { Pressure::default() }
    }

    pub fn is_live_out(&self, variable: VReg) -> bool {
        let segments = &self.ranges[variable];
        segments
            .get(segments.partition_point(|segment| segment.end <= self.last))
            .is_some_and(|it| it.start <= self.last)
    }
}
