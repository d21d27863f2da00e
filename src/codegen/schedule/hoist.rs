//! Starts loads early. Each in turn climbs a bounded distance, taking along what it depends on, for as long as the
//! pressure stays within the limit.

use cranelift_entity::SecondaryMap;

use super::Pressure;
use super::ordering::{Claims, Resources, inst_of};
use super::region::{Node, Region, Scratch};
use crate::isa::{Flags, Format};
use crate::mir::{Effect, Inst, Op};

/// The most instructions that climb together.
const PARTY: usize = 16;

/// How many instructions are worth putting between this one and its users; 0 unless it is a load.
pub fn reach(inst: &Inst) -> usize {
    match inst.op {
        Op::Machine(opcode) if inst.defs > 0 && opcode.info().has(Flags::LOAD) => match opcode.info().format {
            Format::Ds => 24,
            Format::Smem => 48,
            _ => 96,
        },
        _ => 0,
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// What the instruction adds to the pressure, where it now stands.
    change: Pressure,
    reach: u8,
    /// The length of the longest chain of loads in this block that ends in its result.
    depth: u32,
    /// The last climb in which it took part.
    climb: u32,
}

struct Hoister<'a> {
    region: &'a Region<'a>,
    limit: Pressure,
    /// Holds each variable's last user, unless it outlives the region, and the last climb whose party reads it.
    scratch: &'a mut Scratch,
    facts: SecondaryMap<Node, Facts>,
    party: Vec<Node>,
}

pub fn hoist_loads(region: &Region, order: &mut [Node], limit: Pressure, scratch: &mut Scratch) {
    let mut facts: SecondaryMap<Node, Facts> = SecondaryMap::with_capacity(order.len());
    scratch.reset(region);
    for node in region.nodes() {
        let reach = inst_of(region.step(node)).map_or(0, reach) as u8;
        let depth =
            region.uses(node).iter().map(|&source| scratch.marks[source]).max().unwrap_or(0) + u32::from(reach > 0);
        region.defs(node).iter().for_each(|&def| scratch.marks[def] = depth);
        facts[node] = Facts { reach, depth, ..Facts::default() };
    }
    let mut pressure = region.final_pressure;
    for &node in order.iter().rev() {
        let mut change = Pressure::default();
        for &def in region.defs(node) {
            if scratch.nodes[def].is_some() || region.is_live_out(def) {
                change += region.size(def);
            }
            scratch.marks[def] = 0;
        }
        for &source in region.uses(node) {
            if scratch.nodes[source].is_none() && !region.is_live_out(source) {
                scratch.nodes[source] = node.into();
                change = change - region.size(source);
            }
        }
        facts[node].change = change;
        pressure = pressure - change;
    }
    let mut hoister = Hoister { region, limit, scratch, facts, party: Vec::new() };
    for end in 1..=order.len() {
        let facts = hoister.facts[order[end - 1]];
        pressure += facts.change;
        if facts.reach > 0 {
            hoister.climb(&mut order[end.saturating_sub(facts.reach.into())..end], end as u32, pressure);
        }
    }
}

impl Hoister<'_> {
    /// Moves the window's last instruction towards its start. `pressure` is that at its end.
    fn climb(&mut self, window: &mut [Node], climb: u32, mut pressure: Pressure) {
        let region = self.region;
        let load = window[window.len() - 1];
        let mut claims = Claims::default();
        // The party stands between `window[..position]` and `window[passed..]`, with `pressure` after it.
        let (mut position, mut passed) = (window.len(), window.len());
        self.party.clear();
        while let Some(&node) = window[..position].last() {
            let facts = self.facts[node];
            let is_needed = node == load
                || region.defs(node).iter().any(|&def| self.scratch.marks[def] == climb)
                || self.must_precede(node, claims);
            if is_needed {
                let is_movable =
                    facts.reach == 0 && !region.claims[node].owned.intersects(Resources::MEMORY | Resources::MACHINE);
                if node != load && (!is_movable || self.party.len() == PARTY) {
                    break;
                }
                self.party.push(node);
                self.facts[node].climb = climb;
                claims = claims.union(region.claims[node]);
                region.uses(node).iter().for_each(|&source| self.scratch.marks[source] = climb);
            } else {
                // Loads complete in order, so one passes only those that are quicker or that wait for more loads.
                let own = self.facts[load];
                if facts.reach >= own.reach && facts.depth <= own.depth || !self.pass(node, climb, &mut pressure) {
                    break;
                }
                passed -= 1;
                window[passed] = node;
            }
            position -= 1;
        }
        self.party.reverse();
        window[position..passed].copy_from_slice(&self.party);
    }

    fn must_precede(&self, node: Node, party_claims: Claims) -> bool {
        let conflicts = self.region.claims[node].conflicts(party_claims);
        if conflicts.is_empty() || !Resources::MEMORY.contains(conflicts) {
            return !conflicts.is_empty();
        }
        let effect = |node| inst_of(self.region.step(node)).map_or(Effect::None, |inst| inst.effect);
        match (effect(node), effect(self.party[0])) {
            (Effect::Store(_, stored), Effect::Load(_, loaded)) => stored.may_alias(loaded),
            _ => true,
        }
    }

    /// Puts the node behind the party, if the pressure between them allows.
    fn pass(&mut self, node: Node, climb: u32, pressure: &mut Pressure) -> bool {
        let region = self.region;
        let last_in_party =
            |this: &Self, source| this.scratch.nodes[source].expand().filter(|&user| this.facts[user].climb == climb);
        let mut between = *pressure - self.facts[node].change;
        for &source in region.uses(node).iter().filter(|&&source| last_in_party(self, source).is_some()) {
            between += region.size(source);
        }
        if !between
            .fits(self.limit.max(Pressure { sgprs: pressure.sgprs - self.facts[node].change.sgprs.max(0), vgprs: 0 }))
        {
            return false;
        }
        for &source in region.uses(node) {
            if let Some(user) = last_in_party(self, source) {
                self.scratch.nodes[source] = node.into();
                self.facts[user].change += region.size(source);
                self.facts[node].change = self.facts[node].change - region.size(source);
            }
        }
        *pressure = *pressure - self.facts[node].change;
        true
    }
}
