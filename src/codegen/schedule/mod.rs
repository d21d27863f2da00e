//! Orders the instructions of each block before allocation, with occupancy as the budget.
//!
//! A block keeps its source order unless its pressure costs the function a wave or a spill. The leanest orders fix a
//! number of waves, and within the registers that leave room for them, loads move up so that other work hides them.

mod hoist;
mod ordering;
mod region;
mod sink;

use std::ops::{Add, AddAssign, Sub};

use cranelift_entity::EntityRef;
use region::{Order, Region, Scratch};

use super::Context;
use super::flow::MachineFlow;
use super::liveness::live_ranges;
use super::program::{File, Listing, Step};
use crate::mir::BlockId;

/// Live registers of both banks, or a change in them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
struct Pressure {
    sgprs: i32,
    vgprs: i32,
}

impl Pressure {
    fn of(file: File) -> Pressure {
        Pressure { sgprs: (file == File::Sgpr).into(), vgprs: (file == File::Vgpr).into() }
    }

    fn max(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs.max(other.sgprs), vgprs: self.vgprs.max(other.vgprs) }
    }

    fn fits(self, limit: Pressure) -> bool {
        self.sgprs <= limit.sgprs && self.vgprs <= limit.vgprs
    }
}

impl Add for Pressure {
    type Output = Pressure;

    fn add(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs + other.sgprs, vgprs: self.vgprs + other.vgprs }
    }
}

impl AddAssign for Pressure {
    fn add_assign(&mut self, other: Pressure) {
        *self = *self + other;
    }
}

impl Sub for Pressure {
    type Output = Pressure;

    fn sub(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs - other.sgprs, vgprs: self.vgprs - other.vgprs }
    }
}

/// The registers that allocation tends to need beyond the pressure, for tuples and the copies that make them.
const SLACK: Pressure = Pressure { sgprs: 8, vgprs: 1 };

/// A block's peak in source order, and the order with the lowest one if that is another.
struct Plan {
    block: BlockId,
    peak: Pressure,
    leaner: Option<(Order, Pressure)>,
}

impl Plan {
    fn least(&self) -> Pressure {
        self.leaner.as_ref().map_or(self.peak, |&(_, peak)| peak)
    }
}

pub fn schedule(listing: &mut Listing, flow: &MachineFlow, context: &Context) {
    let ranges = live_ranges(listing, flow);
    let mut pressures = vec![Pressure::default(); listing.steps.len() + 1];
    for (variable, segments) in &ranges {
        let one = Pressure::of(listing.variables[variable].file);
        for segment in segments {
            pressures[segment.start.index()] += one;
            pressures[segment.end.index()] += Pressure::default() - one;
        }
    }
    for point in 1..pressures.len() {
        pressures[point] = pressures[point] + pressures[point - 1];
    }
    let peak_of = |block| pressures[listing.points(block).indices()].iter().copied().reduce(Pressure::max);
    let blocks = listing.function.blocks.keys();
    let mut plans: Vec<Plan> =
        blocks.map(|block| Plan { block, peak: peak_of(block).unwrap_or_default(), leaner: None }).collect();

    let frame = &listing.function.frame;
    let (most, hard) = (context.max_waves(), context.budget(frame));
    let limit_for = |waves| {
        let budget = context.budget_for(waves, frame);
        Pressure { sgprs: budget.sgprs.min(hard.sgprs) as i32, vgprs: budget.vgprs.min(hard.vgprs) as i32 } - SLACK
    };
    // A bank that overflows whatever the number of waves has no say in it.
    let waves_for = |peak: Pressure| {
        let peak = Pressure { sgprs: peak.sgprs.min(limit_for(1).sgprs), vgprs: peak.vgprs.min(limit_for(1).vgprs) };
        (1..=most).rev().find(|&waves| peak.fits(limit_for(waves))).unwrap_or(1)
    };

    // The worst blocks go first: what they cannot reach, the others need not try for.
    let mut scratch = Scratch::new(listing);
    let mut waves = most;
    plans.sort_by_key(|plan| std::cmp::Reverse((plan.peak.vgprs, plan.peak.sgprs)));
    for plan in &mut plans {
        if !plan.peak.fits(limit_for(waves)) {
            let region = Region::new(listing, plan.block, &ranges, &pressures);
            plan.leaner = sink::leaner_order(&region, plan.peak, limit_for(waves), &mut scratch);
            waves = waves.min(waves_for(plan.least()));
        }
    }

    // Loads are mostly tuples, and many of those in flight leave gaps between them.
    let mut limit = limit_for(waves);
    limit.vgprs -= limit.vgprs / 16;
    for plan in plans {
        let leaner = plan.leaner.map(|(order, _)| order);
        if leaner.is_some()
            || listing.function.blocks[plan.block].insts.iter().skip(1).any(|inst| hoist::reach(inst) > 0)
        {
            let region = Region::new(listing, plan.block, &ranges, &pressures);
            let mut order = leaner.unwrap_or_else(|| region.nodes().collect());
            hoist::hoist_loads(&region, &mut order, limit, &mut scratch);
            let body = listing.body(plan.block);
            let steps: Vec<Step> = order.iter().map(|node| listing.steps_in(body)[node.index()]).collect();
            for (point, step) in body.points().zip(steps) {
                listing.steps[point] = step;
            }
        }
    }
}
