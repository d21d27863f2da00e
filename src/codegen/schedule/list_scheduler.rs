//! Looks for an order of a region with a lower peak of pressure, by bottom-up list scheduling.
//!
//! The order is built from its end. An instruction is *ready* once all that depend on it are placed. Going upward,
//! placing it closes the live ranges of its results, and opens those of its sources that are not yet live. A ready
//! instruction that opens no more than it closes is *free*, and is placed first. That sinks it to its first user:
//!
//! ```text
//! a = v_mov 1.5                      x = ...
//! b = v_mov 2.5                      a = v_mov 1.5
//! x = ...                     =>     y = v_mul x, a
//! y = v_mul x, a                     b = v_mov 2.5
//! z = v_add y, b                     z = v_add y, b
//! (3 live at the peak)               (2 live at the peak)
//! ```
//!
//! No rule for the other instructions suits all code, so two are tried: see [`Strategy`].

use std::collections::BinaryHeap;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::dependences::{Definitions, Dependences};
use super::pressure::Pressure;
use super::region::{InstId, InstOrder, Region};
use crate::mir::VReg;

/// How many SGPRs are worth one VGPR, where there are too many VGPRs.
const VGPR_WEIGHT: i32 = 4;

/// Tables over all variables, which the regions take turns to use.
#[derive(Default)]
pub struct SchedulerTables {
    definitions: Definitions,
    liveness: SecondaryMap<VReg, Liveness>,
}

pub struct Scheduled {
    pub order: InstOrder,
    pub peak: Pressure,
}

/// Returns the best order that it finds, if that exceeds `limit` by less than the source order does.
pub fn leaner_order(
    region: &Region,
    source_peak: Pressure,
    limit: Pressure,
    tables: &mut SchedulerTables,
) -> Option<Scheduled> {
    let dependences = Dependences::new(region, region.insts(), &mut tables.definitions);
    let excess_of = |peak: Pressure| {
        let over = (peak - limit).max(Pressure::ZERO);
        over.sgprs + VGPR_WEIGHT * over.vgprs
    };
    let weights = Weights {
        sgpr: if source_peak.sgprs > limit.sgprs { 1 } else { 0 },
        vgpr: if source_peak.vgprs > limit.vgprs { VGPR_WEIGHT } else { 1 },
    };

    let mut best = None;
    let mut least_excess = excess_of(source_peak);
    for strategy in [Strategy::SourceOrder, Strategy::DepthFirst] {
        let scheduled = ListScheduler::new(region, &dependences, weights, strategy, &mut tables.liveness).run();
        if excess_of(scheduled.peak) < least_excess {
            least_excess = excess_of(scheduled.peak);
            best = Some(scheduled);
        }
        if least_excess == 0 {
            break;
        }
    }
    best
}

/// Which is placed first of two ready instructions that are both free, or both not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    /// The later one in the source.
    SourceOrder,
    /// The one that became ready last. This finishes one element of a vector's computation before it starts the next.
    DepthFirst,
}

/// What a register of each bank counts for, in judging whether an instruction is free.
#[derive(Clone, Copy)]
struct Weights {
    sgpr: i32,
    vgpr: i32,
}

/// A ready instruction. The greatest is placed next, so the fields stand in the order of their importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_free: bool,
    /// How many instructions were placed before it was queued, or 0 unless the strategy is depth first.
    queued_at: u32,
    inst: InstId,
}

/// The state of a variable just above the instructions that are placed.
#[derive(Clone, Copy)]
enum Liveness {
    Live,
    /// With the list of its ready readers that are not free. They may become so when the variable becomes live.
    NotLive {
        readers: PackedOption<ReaderId>,
    },
}

impl Default for Liveness {
    fn default() -> Liveness {
        Liveness::NotLive { readers: None.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ReaderId(u32);
entity_impl!(ReaderId);

/// A link in a variable's list of readers.
#[derive(Clone, Copy)]
struct Reader {
    inst: InstId,
    next: PackedOption<ReaderId>,
}

#[derive(Clone, Copy)]
struct Progress {
    unplaced_successors: u32,
    is_placed: bool,
}

struct ListScheduler<'a> {
    region: &'a Region<'a, 'a>,
    dependences: &'a Dependences,
    weights: Weights,
    strategy: Strategy,
    liveness: &'a mut SecondaryMap<VReg, Liveness>,
    readers: PrimaryMap<ReaderId, Reader>,
    progress: PrimaryMap<InstId, Progress>,
    /// An instruction that becomes free is queued again, and its old entry is skipped.
    ready: BinaryHeap<Candidate>,
    /// The instructions that are placed, last to first.
    placed: Vec<InstId>,
    /// Just above those.
    pressure: Pressure,
}

impl<'a> ListScheduler<'a> {
    fn new(
        region: &'a Region<'a, 'a>,
        dependences: &'a Dependences,
        weights: Weights,
        strategy: Strategy,
        liveness: &'a mut SecondaryMap<VReg, Liveness>,
    ) -> ListScheduler<'a> {
        let at_the_end = |variable| if region.is_live_out(variable) { Liveness::Live } else { Liveness::default() };
        region.initialize(liveness, at_the_end);
        let unplaced = |inst| Progress { unplaced_successors: dependences.successor_count(inst), is_placed: false };
        ListScheduler {
            region,
            dependences,
            weights,
            strategy,
            liveness,
            readers: PrimaryMap::new(),
            progress: region.insts().map(unplaced).collect(),
            ready: BinaryHeap::new(),
            placed: Vec::with_capacity(region.insts().len()),
            pressure: region.final_pressure,
        }
    }

    fn run(mut self) -> Scheduled {
        for inst in self.region.insts() {
            if self.progress[inst].unplaced_successors == 0 {
                self.make_ready(inst);
            }
        }

        let mut peak = self.pressure;
        while let Some(Candidate { inst, .. }) = self.ready.pop() {
            if !self.progress[inst].is_placed {
                self.place(inst);
                peak = peak.max(self.pressure);
            }
        }
        self.placed.reverse();
        Scheduled { order: self.placed, peak }
    }

    fn place(&mut self, inst: InstId) {
        self.progress[inst].is_placed = true;
        self.placed.push(inst);

        self.pressure -= self.closed_by(inst);
        for &source in self.region.uses(inst) {
            self.make_live(source);
        }

        for &predecessor in self.dependences.predecessors(inst) {
            self.progress[predecessor].unplaced_successors -= 1;
            if self.progress[predecessor].unplaced_successors == 0 {
                self.make_ready(predecessor);
            }
        }
    }

    fn make_live(&mut self, variable: VReg) {
        let Liveness::NotLive { readers } = self.liveness[variable] else { return };
        self.liveness[variable] = Liveness::Live;
        self.pressure += self.region.pressure_of(variable);

        let mut next_reader = readers;
        while let Some(id) = next_reader.expand() {
            let Reader { inst, next } = self.readers[id];
            if !self.progress[inst].is_placed && self.is_free(inst) {
                self.ready.push(Candidate { is_free: true, queued_at: self.now(), inst });
            }
            next_reader = next;
        }
    }

    fn make_ready(&mut self, inst: InstId) {
        let is_free = self.is_free(inst);
        self.ready.push(Candidate { is_free, queued_at: self.now(), inst });
        if is_free {
            return;
        }
        for &source in self.region.uses(inst) {
            if let Liveness::NotLive { readers } = &mut self.liveness[source] {
                *readers = self.readers.push(Reader { inst, next: *readers }).into();
            }
        }
    }

    fn now(&self) -> u32 {
        match self.strategy {
            Strategy::SourceOrder => 0,
            Strategy::DepthFirst => self.placed.len() as u32,
        }
    }

    fn is_live(&self, variable: VReg) -> bool {
        matches!(self.liveness[variable], Liveness::Live)
    }

    fn is_free(&self, inst: InstId) -> bool {
        let gain = self.closed_by(inst) - self.opened_by(inst);
        gain.sgprs * self.weights.sgpr + gain.vgprs * self.weights.vgpr >= 0
    }

    /// The live ranges that placing `inst` would close: those of its results that are read.
    fn closed_by(&self, inst: InstId) -> Pressure {
        let mut closed = Pressure::ZERO;
        for &def in self.region.defs(inst) {
            if self.is_live(def) {
                closed += self.region.pressure_of(def);
            }
        }
        closed
    }

    /// The live ranges that placing `inst` would open: those of the sources that it would be the last to read.
    fn opened_by(&self, inst: InstId) -> Pressure {
        let sources = self.region.uses(inst);
        let mut opened = Pressure::ZERO;
        for (index, &source) in sources.iter().enumerate() {
            if !self.is_live(source) && !sources[..index].contains(&source) {
                opened += self.region.pressure_of(source);
            }
        }
        opened
    }
}
