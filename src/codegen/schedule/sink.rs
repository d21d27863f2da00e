//! Looks for an order of a block with a lower peak of pressure.
//!
//! The order is built from the end. An instruction that would start no more live ranges than it ends goes in as soon as its
//! users have, which sinks it to the first of them. The others keep their source order, or else go depth first, which
//! finishes one element of a vector's computation before it starts on the next.

use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;

use super::Pressure;
use super::ordering::Resources;
use super::region::{Node, Order, Region, Scratch};
use crate::mir::VReg;

/// Returns the best order that it finds with its peak, if that is nearer to `limit` than `peak` is.
pub fn leaner_order(
    region: &Region,
    peak: Pressure,
    limit: Pressure,
    scratch: &mut Scratch,
) -> Option<(Order, Pressure)> {
    let graph = Graph::new(region, scratch);
    let excess = |peak: Pressure| 4 * (peak.vgprs - limit.vgprs).max(0) + (peak.sgprs - limit.sgprs).max(0);
    let weights =
        Pressure { sgprs: (peak.sgprs > limit.sgprs).into(), vgprs: if peak.vgprs > limit.vgprs { 4 } else { 1 } };
    let mut best = None;
    let mut least = excess(peak);
    for is_depth_first in [false, true] {
        let (order, peak) = Sinker::new(region, &graph, weights, is_depth_first, scratch).run();
        if excess(peak) < least {
            (least, best) = (excess(peak), Some((order, peak)));
        }
        if least == 0 {
            break;
        }
    }
    best
}

struct Graph {
    /// For each node in turn, those that must come before it.
    preds: Vec<Node>,
    starts: Vec<usize>,
    succ_counts: SecondaryMap<Node, u32>,
}

impl Graph {
    fn new(region: &Region, scratch: &mut Scratch) -> Graph {
        scratch.reset(region);
        let mut graph = Graph { preds: Vec::new(), starts: vec![0], succ_counts: SecondaryMap::new() };
        // For each resource, its last owner and those that have shared it since.
        let mut holders = vec![(None, Vec::new()); Resources::all().bits().count_ones() as usize];
        for node in region.nodes() {
            graph.preds.extend(region.uses(node).iter().filter_map(|&source| scratch.nodes[source].expand()));
            region.defs(node).iter().for_each(|&def| scratch.nodes[def] = node.into());
            let claims = region.claims[node];
            // A copy of vcc is cheaper than the wave that is at stake.
            let mut claimed = ((claims.owned | claims.shared) - Resources::VCC).bits();
            while claimed != 0 {
                let (owner, sharers) = &mut holders[claimed.trailing_zeros() as usize];
                graph.preds.extend(*owner);
                if claims.owned.bits() >> claimed.trailing_zeros() & 1 != 0 {
                    graph.preds.append(sharers);
                    *owner = Some(node);
                } else {
                    sharers.push(node);
                }
                claimed &= claimed - 1;
            }
            graph.starts.push(graph.preds.len());
        }
        graph.preds.iter().for_each(|&pred| graph.succ_counts[pred] += 1);
        graph
    }

    fn preds(&self, node: Node) -> &[Node] {
        &self.preds[self.starts[node.as_u32() as usize]..self.starts[node.as_u32() as usize + 1]]
    }
}

/// The mark of a variable that is live. Any other but 0 is a position in `Sinker::waiting`, plus one.
const LIVE: u32 = u32::MAX;
const PLACED: u32 = u32::MAX;

struct Sinker<'a> {
    region: &'a Region<'a>,
    graph: &'a Graph,
    weights: Pressure,
    is_depth_first: bool,
    marks: &'a mut SecondaryMap<VReg, u32>,
    /// Linked lists of the ready nodes whose gain grows when a variable becomes live.
    waiting: Vec<(Node, u32)>,
    succs_left: SecondaryMap<Node, u32>,
    /// With whether each is worth sinking, and when it became so. A node may be here twice.
    ready: BinaryHeap<(bool, u32, Node)>,
    /// Stands still unless the order is depth first.
    clock: u32,
}

impl<'a> Sinker<'a> {
    fn new(
        region: &'a Region,
        graph: &'a Graph,
        weights: Pressure,
        is_depth_first: bool,
        scratch: &'a mut Scratch,
    ) -> Sinker<'a> {
        for node in region.nodes() {
            for &variable in region.defs(node).iter().chain(region.uses(node)) {
                scratch.marks[variable] = if region.is_live_out(variable) { LIVE } else { 0 };
            }
        }
        let (marks, succs_left) = (&mut scratch.marks, graph.succ_counts.clone());
        Sinker {
            region,
            graph,
            weights,
            is_depth_first,
            marks,
            waiting: Vec::new(),
            succs_left,
            ready: BinaryHeap::new(),
            clock: 0,
        }
    }

    fn is_worth_sinking(&self, node: Node) -> bool {
        let mut gain = Pressure::default();
        for &def in self.region.defs(node).iter().filter(|&&def| self.marks[def] == LIVE) {
            gain += self.region.size(def);
        }
        let uses = self.region.uses(node);
        for (index, &source) in uses.iter().enumerate() {
            if self.marks[source] != LIVE && !uses[..index].contains(&source) {
                gain = gain - self.region.size(source);
            }
        }
        gain.sgprs * self.weights.sgprs + gain.vgprs * self.weights.vgprs >= 0
    }

    fn make_ready(&mut self, node: Node) {
        let is_worth_it = self.is_worth_sinking(node);
        self.ready.push((is_worth_it, self.clock, node));
        for &source in self.region.uses(node).iter().filter(|_| !is_worth_it) {
            if self.marks[source] != LIVE {
                self.waiting.push((node, self.marks[source]));
                self.marks[source] = self.waiting.len() as u32;
            }
        }
    }

    fn run(mut self) -> (Order, Pressure) {
        let (region, graph) = (self.region, self.graph);
        region.nodes().filter(|&node| graph.succ_counts[node] == 0).for_each(|node| self.make_ready(node));
        let mut order = Vec::with_capacity(region.nodes().len());
        let (mut pressure, mut peak) = (region.final_pressure, region.final_pressure);
        while let Some((.., node)) = self.ready.pop() {
            if std::mem::replace(&mut self.succs_left[node], PLACED) == PLACED {
                continue;
            }
            order.push(node);
            self.clock += u32::from(self.is_depth_first);
            for &def in region.defs(node).iter().filter(|&&def| self.marks[def] == LIVE) {
                pressure = pressure - region.size(def);
            }
            for &source in region.uses(node) {
                let mut next = std::mem::replace(&mut self.marks[source], LIVE);
                if next != LIVE {
                    pressure += region.size(source);
                }
                while next != LIVE && next != 0 {
                    let user;
                    (user, next) = self.waiting[next as usize - 1];
                    if self.succs_left[user] != PLACED && self.is_worth_sinking(user) {
                        self.ready.push((true, self.clock, user));
                    }
                }
            }
            peak = peak.max(pressure);
            for &pred in graph.preds(node) {
                self.succs_left[pred] -= 1;
                if self.succs_left[pred] == 0 {
                    self.make_ready(pred);
                }
            }
        }
        order.reverse();
        (order, peak)
    }
}
