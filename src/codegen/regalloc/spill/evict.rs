//! The scan that decides which variables leave their registers, and where.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::Plan;
use crate::codegen::listing::{Action, CopyOrigin, File, Listing, Point, Step, VariableKind};
use crate::codegen::liveness::{Occurrences, live_ranges};
use crate::codegen::machine_flow::MachineFlow;
use crate::mir::{BlockId, Inst, VReg};

/// What making a constant costs, where a load or a store costs 1. It is also the least that an eviction costs.
const CHEAP: f32 = 0.125;

/// In [`Scan::resident_until`], a variable that is in no register.
const UNLISTED: Point = Point::FIRST;

/// The start of one segment of a variable's live range.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SegmentStart {
    start: Point,
    end: Point,
    variable: VReg,
    value: VReg,
}

/// Where a variable would be cut, were it first evicted at some point.
struct Cut {
    point: Point,
    /// The point from which the program comes back to the cut: for a loop's header, the end of that loop.
    reached_again: Point,
}

pub(super) fn plan(
    listing: &Listing,
    flow: &MachineFlow,
    file: File,
    limit: u32,
    limit_across: impl Fn(&Inst) -> u32,
) -> Plan {
    let mut scan = Scan::new(listing, flow, file);
    let mut segment_starts = segment_starts(listing, flow, file).into_iter().peekable();
    for block in listing.function.blocks.keys() {
        for (point, step) in listing.steps_of(block) {
            while let Some(start) = segment_starts.next_if(|start| start.start == point) {
                if !scan.plan.is_spilled(start.variable) {
                    scan.admit(start.variable, start.value, start.end);
                }
            }
            let across = step.inst().map_or(limit, &limit_across);
            scan.step(block, point, step, limit, across);
        }
    }
    scan.plan
}

fn segment_starts(listing: &Listing, flow: &MachineFlow, file: File) -> Vec<SegmentStart> {
    let mut segment_starts = Vec::new();
    for (variable, range) in &live_ranges(listing, flow) {
        if listing.variables[variable].file == file {
            segment_starts.extend(range.iter().map(|it| SegmentStart {
                start: it.start,
                end: it.end,
                variable,
                value: it.value,
            }));
        }
    }
    segment_starts.sort_unstable();
    segment_starts
}

struct Scan<'a> {
    listing: &'a Listing<'a>,
    flow: &'a MachineFlow,
    occurrences: Occurrences,
    /// For each occurrence, what it would cost to reload the variable in its block and in each later one that uses it.
    reload_costs: Vec<f32>,
    /// A phi's temporary to which each variable is copied, if there is one.
    phi_temporaries: SecondaryMap<VReg, PackedOption<VReg>>,

    /// The variables in registers, and some that have died since the list was last swept.
    residents: Vec<VReg>,
    /// Where each listed variable leaves its register.
    resident_until: SecondaryMap<VReg, Point>,
    /// The residents with one value are expected to share a register, so they count once and leave together.
    values: SecondaryMap<VReg, PackedOption<VReg>>,
    plan: Plan,
}

impl<'a> Scan<'a> {
    fn new(listing: &'a Listing<'a>, flow: &'a MachineFlow, file: File) -> Scan<'a> {
        let occurrences = Occurrences::new(listing, |variable| listing.variables[variable].file == file);
        Scan {
            listing,
            flow,
            reload_costs: reload_costs(listing, flow, &occurrences),
            occurrences,
            phi_temporaries: phi_temporaries(listing),
            residents: Vec::new(),
            resident_until: SecondaryMap::with_default(UNLISTED),
            values: SecondaryMap::new(),
            plan: Plan { cuts: SecondaryMap::with_default(Point::NEVER), evictions: Vec::new() },
        }
    }

    /// Makes room at the point after a step, where its results and the next step's sources must be in registers.
    /// That holds only for instructions: a copy can read and write memory itself.
    fn step(&mut self, block: BlockId, point: Point, step: &Step, limit: u32, limit_across: u32) {
        let listing = self.listing;
        let results = if step.inst().is_some() { listing.defs(step) } else { &[] };
        let sources = match listing.steps.get(point.next()) {
            Some(next) if next.inst().is_some() => listing.uses(next),
            _ => &[],
        };

        for &variable in results.iter().chain(sources) {
            if self.plan.is_spilled(variable) && self.resident_until[variable] <= point.next() {
                let until = self.last_occurrence_up_to(block, variable).max(point.next());
                self.admit(variable, variable, until);
            }
        }

        self.make_room(block, point, limit, |variable| results.contains(&variable) || sources.contains(&variable));
        if limit_across < limit {
            // The step clobbers registers. The next one's sources may be evicted for that, and reloaded after it.
            self.make_room(block, point, limit_across + results.len() as u32, |variable| results.contains(&variable));
        }
    }

    fn admit(&mut self, variable: VReg, value: VReg, until: Point) {
        if self.resident_until[variable] == UNLISTED {
            self.residents.push(variable);
        }
        self.resident_until[variable] = until;
        self.values[variable] = value.into();
    }

    fn last_occurrence_up_to(&self, block: BlockId, variable: VReg) -> Point {
        let occurrences = self.occurrences.of(variable);
        occurrences[occurrences.partition_point(|it| it.block <= block) - 1].point
    }

    /// Drops the residents that have died or been evicted.
    fn sweep(&mut self, point: Point) {
        self.residents.retain(|&variable| {
            let stays = self.resident_until[variable] > point;
            if !stays {
                self.resident_until[variable] = UNLISTED;
            }
            stays
        });
    }

    fn make_room(&mut self, block: BlockId, point: Point, limit: u32, is_needed: impl Fn(VReg) -> bool) {
        let limit = limit as usize;
        if self.residents.len() > limit {
            self.sweep(point);
        }
        if self.residents.len() <= limit {
            return;
        }

        self.residents.sort_by_key(|&variable| self.values[variable]);
        for victim in self.choose_victims(block, point, limit, is_needed) {
            if !self.plan.is_spilled(victim) {
                self.plan.cuts[victim] = self.cut(victim, block, point).point;
            }
            if let Some(partner) = self.listing.phi_partner(victim) {
                self.plan.cuts[partner] = Point::FIRST;
            }
            self.resident_until[victim] = UNLISTED;
            self.plan.evictions.push((point, victim));
        }
        self.sweep(point);
    }

    /// The residents, which must be sorted by value, that should leave so that `limit` registers hold the others.
    fn choose_victims(
        &self,
        block: BlockId,
        point: Point,
        limit: usize,
        is_needed: impl Fn(VReg) -> bool,
    ) -> Vec<VReg> {
        let registers: Vec<&[VReg]> = self.residents.chunk_by(|&a, &b| self.values[a] == self.values[b]).collect();
        let excess = registers.len().saturating_sub(limit);
        if excess == 0 {
            return Vec::new();
        }

        let mut candidates: Vec<(f32, &[VReg])> = Vec::with_capacity(registers.len());
        for sharers in registers {
            if !sharers.iter().any(|&variable| is_needed(variable)) {
                let merits = sharers.iter().map(|&variable| self.merit(variable, block, point));
                candidates.push((merits.fold(f32::MAX, f32::min), sharers));
            }
        }
        if excess < candidates.len() {
            candidates.select_nth_unstable_by(excess, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
            candidates.truncate(excess);
        }
        candidates.into_iter().flat_map(|(_, sharers)| sharers).copied().collect()
    }

    /// A value from outside a loop cannot leave its register within it, or the next trip would not find it there. So
    /// its cut is the loop's header. A variable with several definitions, or a phi, is in memory throughout.
    fn cut(&self, variable: VReg, block: BlockId, point: Point) -> Cut {
        let listing = self.listing;
        let info = listing.variables[variable];
        if !info.is_ssa() || matches!(info.kind, VariableKind::PhiResult(_)) {
            return Cut { point: Point::FIRST, reached_again: listing.end() };
        }

        let def_block = self.occurrences.of(variable)[0].block;
        match self.flow.outermost_loop(block, |span| !span.contains(def_block)) {
            Some(span) => {
                Cut { point: listing.points(span.header).start, reached_again: listing.points(span.last).end }
            }
            None => Cut { point, reached_again: point },
        }
    }

    /// For how many steps evicting the variable would free a register, for each load or store that it would cost.
    fn merit(&self, variable: VReg, block: BlockId, point: Point) -> f32 {
        if let VariableKind::PhiTemporary(phi) = self.listing.variables[variable].kind {
            return self.merit(phi, block, self.occurrences.of(phi)[0].point);
        }

        let occurrences = self.occurrences.of(variable);
        let first_after = |point| occurrences.partition_point(|it| it.point <= point);
        let mut next_use = occurrences.get(first_after(point)).map_or(Point::NEVER, |it| it.point);
        let mut reloads = 0.0;
        let mut stores = 0.0;
        if self.plan.is_spilled(variable) {
            reloads = self.flow.frequency(block);
        } else {
            stores = self.flow.frequency(occurrences[0].block);
            let cut = self.cut(variable, block, point);
            let index = first_after(cut.point);
            if let Some(first_reload) = occurrences.get(index) {
                reloads = self.reload_costs[self.occurrences.indices(variable).start + index];
                // A use between the cut and here comes round again on the loop's next trip.
                if first_reload.point <= point {
                    next_use = next_use.min(cut.reached_again.after(cut.point.until(first_reload.point).len()));
                }
            }
        }
        if next_use == Point::NEVER {
            next_use = self.listing.end();
        }

        // A constant needs no store, and the input of a phi in memory is stored in any case.
        let feeds_spilled_phi = self.phi_temporaries[variable].expand().is_some_and(|it| self.plan.is_spilled(it));
        let is_cheap = self.listing.variables[variable].is_constant() || feeds_spilled_phi;
        let cost = if is_cheap { reloads * CHEAP } else { reloads + stores };
        point.until(next_use).len() as f32 / cost.max(CHEAP)
    }
}

fn reload_costs(listing: &Listing, flow: &MachineFlow, occurrences: &Occurrences) -> Vec<f32> {
    let mut costs = vec![0.0; occurrences.all.len()];
    for variable in listing.variables.keys() {
        let mut cost = 0.0;
        let mut later_block = None;
        for index in occurrences.indices(variable).rev() {
            let block = occurrences.all[index].block;
            if later_block != Some(block) {
                cost += flow.frequency(block);
                later_block = Some(block);
            }
            costs[index] = cost;
        }
    }
    costs
}

fn phi_temporaries(listing: &Listing) -> SecondaryMap<VReg, PackedOption<VReg>> {
    let mut temporaries: SecondaryMap<VReg, PackedOption<VReg>> = SecondaryMap::new();
    for step in listing.steps.values().filter(|step| matches!(step.action, Action::Copy(CopyOrigin::PhiInputs))) {
        for (temporary, source) in listing.copy_pairs(step) {
            if temporaries[source].is_none() {
                temporaries[source] = temporary.into();
            }
        }
    }
    temporaries
}
