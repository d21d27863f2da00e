//! Orders the instructions of each block before register allocation, with occupancy as the budget.
//!
//! # The idea
//!
//! A SIMD hides the latency of memory in two ways: it runs other waves, and a wave runs on until it needs a load's
//! result. The two compete, since a load that starts early holds its registers longer, and more registers mean fewer
//! waves. The scheduler puts waves first, as LLVM's `GCNMaxOccupancySchedStrategy` does:
//!
//! 1. A block whose register pressure costs a wave or a spill gets a leaner order (`list_scheduler.rs`).
//! 2. The block with the highest pressure after that fixes the function's number of waves.
//! 3. The registers that this many waves leave free are spent on starting loads early (`hoist_loads.rs`), and then
//!    on keeping results apart from their users, where the processor gains by that (`interleave.rs`).
//!
//! If a loop's invariants are what costs the wave, some sink into it (`invariants/`), and the steps start over. If
//! allocation then needs more VGPRs than the waves leave, they start over with more slack. And if step 3 finds too few
//! registers for its loads, it may give up waves for more, by an estimate of the time (`estimate.rs`).
//!
//! Last, a block with hints gets the order that they ask for (`groups.rs`). That may cost waves, but no spill.
//!
//! A kernel with a peak of 34 VGPRs has 7 waves, and 8 need at most 32. If step 1 gets it to 27, it has 9 waves, and step
//! 3 may go up to 28. If step 1 gains nothing, step 3 may go up to 36. The real limits are a little lower, to leave the
//! allocator some slack.
//!
//! # The invariant
//!
//! An instruction stays in its block, after the definitions of its sources, and in order with every instruction whose
//! claim on a resource conflicts with its own (`claims.rs`). So what is live between blocks does not change, and one
//! liveness analysis serves the whole pass. Where there is nothing to gain, the source order stays.

mod claims;
mod dependences;
mod estimate;
mod groups;
mod hoist_loads;
mod interleave;
mod invariants;
mod list_scheduler;
mod pressure;
mod region;

use std::cmp::Reverse;

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::listing::Listing;
use super::liveness::{LiveRange, live_ranges};
use super::machine_flow::{LoopSpan, MachineFlow};
use super::{Allocated, Context};
use crate::isa::Processor;
use crate::mir::{BlockId, Function, OrderHint, VReg};
use dependences::Definitions;
use estimate::Time;
use invariants::Sinking;
pub use invariants::hoist_invariants;
use pressure::{Pressure, PressureLimits, PressureProfile};
use region::{InstId, InstOrder, Region};

/// Going from `n` waves to one more is taken to save a loop `1 / (n * WAVE_DISCOUNT)` of its time. It would be `1 / n`
/// if the loop did nothing but wait.
const WAVE_DISCOUNT: usize = 4;
/// What a spilled VGPR costs a loop, in instructions.
const SPILL_COST: i32 = 8;
/// Where the time is within this factor of that for issuing the instructions, earlier loads have nothing to gain.
const WELL_HIDDEN: f32 = 1.1;
/// A wave is given up only if that brings the estimated time down by this factor.
const CLEAR_GAIN: f32 = 0.97;

struct BlockSchedule {
    block: BlockId,
    peak: Pressure,
    /// `None` while the block is in source order.
    order: Option<InstOrder>,
}

/// A function after steps 1 and 2.
pub struct Schedule<'a> {
    processor: &'static Processor,
    limits: PressureLimits<'a>,
    /// Of the listing in source order.
    ranges: PrimaryMap<VReg, LiveRange>,
    profile: PressureProfile,
    blocks: Vec<BlockSchedule>,
    waves: u32,
}

/// The outcome of step 3 for some number of waves.
struct Hoisted<'r, 'f> {
    waves: u32,
    /// One for each region.
    orders: Vec<(&'r Region<'r, 'f>, InstOrder)>,
    /// Whether more registers would have let a vector load start earlier.
    is_cramped: bool,
}

/// Tables over all variables, which the regions with hints take turns to use.
#[derive(Default)]
struct HintTables {
    definitions: Definitions,
    is_live: SecondaryMap<VReg, bool>,
}

impl<'a> Schedule<'a> {
    /// `gaps` are the VGPRs that allocation is known to need beyond the usual.
    pub fn new(listing: &Listing, flow: &MachineFlow, context: &'a Context<'a>, gaps: u32) -> Schedule<'a> {
        let function = listing.function;
        let ranges = live_ranges(listing, flow);
        let profile = PressureProfile::new(listing, &ranges);
        let limits = PressureLimits::new(context, function.frame, gaps);

        // The worst blocks go first: the others need not try for a number of waves that those cannot reach.
        let in_source_order = |block| BlockSchedule { block, peak: profile.peak(listing.points(block)), order: None };
        let mut blocks: Vec<BlockSchedule> = function.blocks.keys().map(in_source_order).collect();
        blocks.sort_by_key(|schedule| Reverse((schedule.peak.vgprs, schedule.peak.sgprs)));

        let mut waves = limits.max_waves();
        let mut tables = list_scheduler::SchedulerTables::default();
        for schedule in &mut blocks {
            let limit = limits.for_waves(waves);
            if schedule.peak.fits(limit) {
                continue;
            }
            let region = Region::new(listing, schedule.block, &ranges, &profile);
            if let Some(leaner) = list_scheduler::leaner_order(&region, schedule.peak, limit, &mut tables) {
                schedule.peak = leaner.peak;
                schedule.order = Some(leaner.order);
            }
            waves = waves.min(limits.waves_for(schedule.peak));
        }
        Schedule { processor: context.target.processor, limits, ranges, profile, blocks, waves }
    }

    fn peak_of(&self, is_counted: impl Fn(BlockId) -> bool) -> Pressure {
        let counted = self.blocks.iter().filter(|schedule| is_counted(schedule.block));
        counted.fold(Pressure::ZERO, |peak, schedule| peak.max(schedule.peak))
    }

    /// The invariants that should sink into the loop with the highest pressure. The function must then be scheduled anew.
    pub fn invariants_to_sink(&self, function: &Function, flow: &MachineFlow) -> Option<Sinking> {
        if self.waves == self.limits.max_waves() && self.limits.spilled(self.peak_of(|_| true)) == 0 {
            return None;
        }
        let in_loops = self.blocks.iter().filter(|schedule| function.blocks[schedule.block].loop_depth > 0);
        let span = flow.outermost_loop(in_loops.max_by_key(|schedule| schedule.peak.vgprs)?.block, |_| true)?;
        let mut sinking = Sinking::find(function, span);
        sinking.truncate(self.count_worth_sinking(function, span, &sinking)?);
        Some(sinking)
    }

    /// The number of moves with the best balance of the time that more waves save, and that the moves add.
    fn count_worth_sinking(&self, function: &Function, span: &LoopSpan, sinking: &Sinking) -> Option<usize> {
        let within = self.peak_of(|block| span.contains(block));
        let after = self.peak_of(|block| block > span.last);
        let loop_size: usize = span.blocks().map(|block| function.blocks[block].insts.len()).sum();

        let mut best = None;
        let mut best_balance = 0;
        for (count, freed) in (1..).zip(sinking.savings()) {
            let peak = (within - freed).max(after);
            let unspilled = self.limits.spilled(within) - self.limits.spilled(within - freed);
            let gained_waves = self.limits.waves_for(peak + Pressure::MARGIN).saturating_sub(self.waves) as usize;
            let saved = loop_size * gained_waves / (self.waves as usize * WAVE_DISCOUNT);
            let balance = saved as i32 + SPILL_COST * unspilled - count as i32;
            if balance > best_balance {
                best_balance = balance;
                best = Some(count);
            }
        }
        best
    }

    /// Step 3. The listing must be in source order.
    pub fn apply(&mut self, listing: &mut Listing, flow: &MachineFlow) {
        let function = listing.function;
        let may_change = |schedule: &&BlockSchedule| {
            let insts = &function.blocks[schedule.block].insts;
            schedule.order.is_some()
                || interleave::may_gain(insts, self.processor)
                || hoist_loads::has_load_to_hoist(insts)
                || function.blocks[schedule.block].has_order_requests()
        };
        let with_region = |schedule: &BlockSchedule| {
            let region = Region::new(listing, schedule.block, &self.ranges, &self.profile);
            let order = schedule.order.clone().unwrap_or_else(|| region.insts().collect());
            (region, order)
        };
        let regions: Vec<(Region, InstOrder)> = self.blocks.iter().filter(may_change).map(with_region).collect();
        let Hoisted { waves, orders, .. } = self.best_hoisting(&regions, function, flow);

        let mut variables = interleave::Variables::default();
        let mut hint_tables = HintTables::default();
        let mut bodies = Vec::new();
        for ((region, mut order), (_, lean)) in orders.into_iter().zip(&regions) {
            let block = &function.blocks[region.block];
            if interleave::may_gain(&block.insts, self.processor) {
                let limit = self.limits.for_hoisting(waves);
                interleave::interleave(region, &mut order, limit, self.processor, &mut variables);
            }
            if block.has_order_requests()
                && let Some(hinted) = self.hinted_order(region, &order, lean, &block.hints, &mut hint_tables)
            {
                order = hinted;
            }
            bodies.push((region.block, order.iter().map(|&inst| *region.step(inst)).collect::<Vec<_>>()));
        }
        for (block, steps) in bodies {
            for (point, step) in listing.body(block).points().zip(steps) {
                listing.steps[point] = step;
            }
        }
        self.waves = waves;
    }

    /// The order that follows the hints furthest without a spill. It comes from the `planned` order if that does as
    /// well as the `lean` one from before step 3, whose loads have taken no registers yet and have passed no stores.
    fn hinted_order(
        &self,
        region: &Region,
        planned: &[InstId],
        lean: &[InstId],
        hints: &[OrderHint],
        tables: &mut HintTables,
    ) -> Option<InstOrder> {
        let limit = self.limits.for_waves(1).max(region.peak(planned, &mut tables.is_live));
        let candidates = [planned, lean].map(|old| groups::follow_hints(region, old, hints, &mut tables.definitions));
        let affordable = candidates.into_iter().filter(|it| region.peak(&it.order, &mut tables.is_live).fits(limit));
        affordable.min_by_key(|it| Reverse(it.taken)).map(|it| it.order)
    }

    /// Gives up one wave after another, as long as the loads that can then be in flight more than make up for it.
    fn best_hoisting<'r, 'f>(
        &self,
        regions: &'r [(Region<'r, 'f>, InstOrder)],
        function: &Function,
        flow: &MachineFlow,
    ) -> Hoisted<'r, 'f> {
        let mut best = self.hoist(regions, self.waves);
        let mut best_time = None;
        while best.is_cramped
            && let Some(fewer) = self.limits.next_with_more_vgprs(best.waves)
        {
            let time = *best_time.get_or_insert_with(|| self.estimate(&best, function, flow));
            let interval = time.interval(best.waves);
            if interval < time.busy * WELL_HIDDEN {
                break;
            }
            let other = self.hoist(regions, fewer);
            let other_time = self.estimate(&other, function, flow);
            if other_time.interval(fewer) > interval * CLEAR_GAIN {
                break;
            }
            (best, best_time) = (other, Some(other_time));
        }
        best
    }

    fn hoist<'r, 'f>(&self, regions: &'r [(Region<'r, 'f>, InstOrder)], waves: u32) -> Hoisted<'r, 'f> {
        let mut tables = hoist_loads::HoistTables::default();
        let mut hoisted = Hoisted { waves, orders: Vec::with_capacity(regions.len()), is_cramped: false };
        for (region, order) in regions {
            let mut order = order.clone();
            hoisted.is_cramped |=
                hoist_loads::hoist_loads(region, &mut order, self.limits.for_hoisting(waves), &mut tables);
            hoisted.orders.push((region, order));
        }
        hoisted
    }

    fn estimate(&self, hoisted: &Hoisted, function: &Function, flow: &MachineFlow) -> Time {
        let mut total = Time::of_issue(function, flow, self.processor);
        let mut arrivals = SecondaryMap::new();
        for (region, order) in &hoisted.orders {
            let waiting = estimate::waiting(region, order, self.processor, &mut arrivals);
            total.waiting += waiting * flow.frequency(region.block);
        }
        total
    }

    /// If gaps between tuples have made an allocation miss the waves that were planned, the VGPRs that they took.
    pub fn gaps_that_cost_a_wave(&self, allocated: &Allocated) -> Option<u32> {
        let used = u32::from(allocated.resources.registers.vgprs);
        let peak = allocated.peaks.vector.registers;
        let allowed = self.limits.vgprs_for(self.waves);
        (peak <= allowed && used > allowed).then(|| used - peak)
    }
}
