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
//! 3. The registers that this many waves leave free are spent on starting loads early (`hoist_loads.rs`).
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
mod hoist_loads;
mod list_scheduler;
mod pressure;
mod region;

use std::cmp::Reverse;

use super::Context;
use super::listing::{Listing, Step};
use super::liveness::live_ranges;
use super::machine_flow::MachineFlow;
use crate::mir::BlockId;
use pressure::{Pressure, PressureLimits, PressureProfile};
use region::{InstOrder, Region};

struct BlockSchedule {
    block: BlockId,
    peak: Pressure,
    /// `None` while the block is in source order.
    order: Option<InstOrder>,
}

pub fn schedule(listing: &mut Listing, flow: &MachineFlow, context: &Context) {
    let function = listing.function;
    let ranges = live_ranges(listing, flow);
    let profile = PressureProfile::new(listing, &ranges);
    let limits = PressureLimits::new(context, &function.frame);

    // The worst blocks go first: the others need not try for a number of waves that those cannot reach.
    let in_source_order = |block| BlockSchedule { block, peak: profile.peak(listing.points(block)), order: None };
    let mut schedules: Vec<BlockSchedule> = function.blocks.keys().map(in_source_order).collect();
    schedules.sort_by_key(|schedule| Reverse((schedule.peak.vgprs, schedule.peak.sgprs)));

    let mut waves = limits.max_waves();
    let mut tables = list_scheduler::SchedulerTables::default();
    for schedule in &mut schedules {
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

    let limit = limits.for_hoisting(waves);
    let mut tables = hoist_loads::HoistTables::default();
    for BlockSchedule { block, order, .. } in schedules {
        if order.is_none() && !hoist_loads::has_load_to_hoist(&function.blocks[block].insts) {
            continue;
        }
        let region = Region::new(listing, block, &ranges, &profile);
        let mut order = order.unwrap_or_else(|| region.insts().collect());
        hoist_loads::hoist_loads(&region, &mut order, limit, &mut tables);

        let steps: Vec<Step> = order.iter().map(|&inst| *region.step(inst)).collect();
        for (point, step) in listing.body(block).points().zip(steps) {
            listing.steps[point] = step;
        }
    }
}
