//! Starts loads early, so that other work hides their latency.
//!
//! The loads take turns, first to last. Each moves up one instruction at a time, for a bounded distance. When it meets
//! an instruction that it depends on, such as its address arithmetic, that one joins its *group* and they move on
//! together:
//!
//! ```text
//! x = v_mul a, b                   p = v_add base, 16
//! p = v_add base, 16               v = load p
//! y = v_mul x, x           =>      x = v_mul a, b
//! v = load p                       y = v_mul x, x
//! z = v_add y, v                   z = v_add y, v
//! ```
//!
//! The group stops at an instruction that it can neither pass nor take along, or where the pressure would exceed the
//! limit. To know the pressure without a new liveness analysis, the pass keeps up to date what each instruction adds to
//! it, and which instruction is the last to read each variable.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::claims::{Claims, ResourceSet};
use super::pressure::Pressure;
use super::region::{InstId, Region, original_inst};
use crate::isa::{Flags, Format};
use crate::mir::{Effect, Inst, Op, VReg};

/// The most instructions that move together.
const MAX_GROUP_SIZE: usize = 16;
const VECTOR_DISTANCE: u8 = 96;

/// How many instructions are worth putting between a load and its users, which grows with its latency. It is 0 for any
/// other instruction.
fn hoist_distance(inst: &Inst) -> u8 {
    match inst.op {
        // The moves between lanes go through LDS too.
        Op::Machine(opcode) if inst.defs > 0 && opcode.info().format == Format::Ds => 24,
        Op::Machine(opcode) if inst.defs > 0 && opcode.info().has(Flags::LOAD) => match opcode.info().format {
            Format::Smem => 48,
            _ => VECTOR_DISTANCE,
        },
        _ => 0,
    }
}

/// Whether a block has a load that is not its first instruction already.
pub fn has_load_to_hoist(insts: &[Inst]) -> bool {
    insts.iter().skip(1).any(|inst| hoist_distance(inst) > 0)
}

/// A table over all variables, which the regions take turns to use.
#[derive(Default)]
pub struct HoistTables {
    variables: SecondaryMap<VReg, VariableInfo>,
}

#[derive(Clone, Copy, Default)]
struct VariableInfo {
    /// That of the instruction that defines it.
    load_depth: u32,
    /// The instruction that ends its live range in the present order. There is none if it outlives the region.
    last_reader: PackedOption<InstId>,
    /// The latest load whose group reads it.
    read_by_group_of: PackedOption<InstId>,
}

#[derive(Clone, Copy)]
struct InstInfo {
    hoist_distance: u8,
    /// The length of the longest chain of dependent loads in the region that ends in the instruction's result.
    load_depth: u32,
    /// The pressure after the instruction less that before it, in the present order.
    pressure_change: Pressure,
    /// The latest load whose group it joined.
    group_of: PackedOption<InstId>,
}

impl InstInfo {
    fn is_load(&self) -> bool {
        self.hoist_distance > 0
    }
}

/// A load on its way up, with the instructions that must stay before it.
struct LoadGroup {
    load: InstId,
    /// Last to first, so the load comes first.
    members: Vec<InstId>,
    claims: Claims,
    /// Just after the load.
    pressure_after: Pressure,
}

struct Hoister<'a> {
    region: &'a Region<'a, 'a>,
    limit: Pressure,
    variables: &'a mut SecondaryMap<VReg, VariableInfo>,
    insts: PrimaryMap<InstId, InstInfo>,
    /// Whether the limit has held back a vector load.
    is_cramped: bool,
}

/// Returns whether the limit has held back a vector load.
pub fn hoist_loads(region: &Region, order: &mut [InstId], limit: Pressure, tables: &mut HoistTables) -> bool {
    let mut hoister = Hoister::new(region, limit, &mut tables.variables);
    let mut pressure = hoister.measure_pressure_changes(order);

    // One vector serves all the groups.
    let mut members = Vec::new();
    for position in 0..order.len() {
        let inst = order[position];
        let info = hoister.insts[inst];
        pressure += info.pressure_change;
        if info.is_load() {
            let window_start = (position + 1).saturating_sub(info.hoist_distance.into());
            let mut group = LoadGroup { load: inst, members, claims: Claims::default(), pressure_after: pressure };
            hoister.hoist(&mut group, &mut order[window_start..=position]);
            members = group.members;
            members.clear();
        }
    }
    hoister.is_cramped
}

impl<'a> Hoister<'a> {
    fn new(
        region: &'a Region<'a, 'a>,
        limit: Pressure,
        variables: &'a mut SecondaryMap<VReg, VariableInfo>,
    ) -> Hoister<'a> {
        region.initialize(variables, |_| VariableInfo::default());
        let mut insts = PrimaryMap::with_capacity(region.insts().len());
        for inst in region.insts() {
            let hoist_distance = original_inst(region.step(inst)).map_or(0, hoist_distance);
            let source_depth = region.uses(inst).iter().map(|&source| variables[source].load_depth).max().unwrap_or(0);
            let load_depth = source_depth + u32::from(hoist_distance > 0);
            for &def in region.defs(inst) {
                variables[def].load_depth = load_depth;
            }
            insts.push(InstInfo { hoist_distance, load_depth, pressure_change: Pressure::ZERO, group_of: None.into() });
        }
        Hoister { region, limit, variables, insts, is_cramped: false }
    }

    /// Finds each variable's last reader and each instruction's change of pressure. Returns the pressure at the start.
    fn measure_pressure_changes(&mut self, order: &[InstId]) -> Pressure {
        let region = self.region;
        let mut pressure = region.final_pressure;
        for &inst in order.iter().rev() {
            let mut change = Pressure::ZERO;
            for &def in region.defs(inst) {
                if self.variables[def].last_reader.is_some() || region.is_live_out(def) {
                    change += region.pressure_of(def);
                }
            }
            for &source in region.uses(inst) {
                if self.variables[source].last_reader.is_none() && !region.is_live_out(source) {
                    self.variables[source].last_reader = inst.into();
                    change -= region.pressure_of(source);
                }
            }
            self.insts[inst].pressure_change = change;
            pressure -= change;
        }
        pressure
    }

    /// Moves the group's load, which is the window's last instruction, towards the window's start.
    fn hoist(&mut self, group: &mut LoadGroup, window: &mut [InstId]) {
        self.join(group, group.load);

        // The group belongs in the gap `window[gap_start..gap_end]`. What it has passed is after the gap already.
        let mut gap_start = window.len() - 1;
        let mut gap_end = window.len();
        while let Some(&above) = window[..gap_start].last() {
            if self.must_precede(above, group) {
                if !self.can_join(group, above) {
                    break;
                }
                self.join(group, above);
            } else {
                if self.would_delay(above, group.load) {
                    break;
                }
                if !self.has_room_to_pass(group, above) {
                    self.is_cramped |= self.insts[group.load].hoist_distance == VECTOR_DISTANCE;
                    break;
                }
                self.pass(group, above);
                gap_end -= 1;
                window[gap_end] = above;
            }
            gap_start -= 1;
        }

        for (slot, &member) in window[gap_start..gap_end].iter_mut().zip(group.members.iter().rev()) {
            *slot = member;
        }
    }

    /// Whether the group depends on `inst`.
    fn must_precede(&self, inst: InstId, group: &LoadGroup) -> bool {
        let region = self.region;
        if region.defs(inst).iter().any(|&def| self.variables[def].read_by_group_of == group.load.into()) {
            return true;
        }
        let conflicts = region.claims[inst].conflicts(group.claims);
        if conflicts.is_empty() {
            return false;
        }
        if !ResourceSet::MEMORY.contains(conflicts) {
            return true;
        }

        // Claims know only address spaces, but a load may also pass a store to other bytes.
        let effect = |inst| original_inst(region.step(inst)).map_or(Effect::None, |inst| inst.effect);
        match (effect(inst), effect(group.load)) {
            (Effect::Store(stored), Effect::Load(loaded)) => stored.may_overlap(loaded),
            _ => true,
        }
    }

    /// Stores and barriers stay where they are, and an earlier load has had its turn.
    fn can_join(&self, group: &LoadGroup, inst: InstId) -> bool {
        let is_anchored = self.region.claims[inst].owned.intersects(ResourceSet::MEMORY | ResourceSet::BARRIER);
        !is_anchored && !self.insts[inst].is_load() && group.members.len() < MAX_GROUP_SIZE
    }

    fn join(&mut self, group: &mut LoadGroup, inst: InstId) {
        group.members.push(inst);
        group.claims = group.claims.union(self.region.claims[inst]);
        self.insts[inst].group_of = group.load.into();
        for &source in self.region.uses(inst) {
            self.variables[source].read_by_group_of = group.load.into();
        }
    }

    /// Loads finish in order, so a wait for `earlier` would also wait for a load that has passed it. That pays only if
    /// `earlier` is of a quicker kind, or has to wait for a longer chain of loads before it can start.
    fn would_delay(&self, earlier: InstId, load: InstId) -> bool {
        let earlier = self.insts[earlier];
        let load = self.insts[load];
        earlier.hoist_distance >= load.hoist_distance && earlier.load_depth <= load.load_depth
    }

    /// The last reader of `variable`, if that is in the group.
    fn last_reader_in(&self, group: &LoadGroup, variable: VReg) -> Option<InstId> {
        let reader = self.variables[variable].last_reader.expand()?;
        if self.insts[reader].group_of == group.load.into() { Some(reader) } else { None }
    }

    /// Whether the pressure between the group and `inst` is bearable, once the group has passed it.
    fn has_room_to_pass(&self, group: &LoadGroup, inst: InstId) -> bool {
        let change = self.insts[inst].pressure_change;
        let mut between = group.pressure_after - change;
        for &source in self.region.uses(inst) {
            if self.last_reader_in(group, source).is_some() {
                between += self.region.pressure_of(source);
            }
        }

        // Too many SGPRs need not hold back a load, as long as the move does not add to them.
        let sgprs_already = group.pressure_after.sgprs - change.sgprs.max(0);
        between.fits(self.limit.max(Pressure { sgprs: sgprs_already, vgprs: 0 }))
    }

    /// Accounts for `inst` coming after the group. It becomes the last reader of the sources that it shares with it.
    fn pass(&mut self, group: &mut LoadGroup, inst: InstId) {
        for &source in self.region.uses(inst) {
            if let Some(member) = self.last_reader_in(group, source) {
                let freed = self.region.pressure_of(source);
                self.variables[source].last_reader = inst.into();
                self.insts[member].pressure_change += freed;
                self.insts[inst].pressure_change -= freed;
            }
        }
        group.pressure_after -= self.insts[inst].pressure_change;
    }
}
