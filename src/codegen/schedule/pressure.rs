//! Register pressure: how many registers hold live values, and how many may for a given number of waves.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::codegen::Context;
use crate::codegen::context::Budget;
use crate::codegen::listing::{File, Interval, Listing, Point};
use crate::codegen::liveness::LiveRange;
use crate::isa::Bank;
use crate::mir::{Frame, VReg};

/// A number of registers of each bank, or a change in those numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Pressure {
    pub sgprs: i32,
    pub vgprs: i32,
}

impl Pressure {
    pub const ZERO: Pressure = Pressure { sgprs: 0, vgprs: 0 };
    /// What an estimate of the pressure after some change should keep in hand.
    pub const MARGIN: Pressure = Pressure { sgprs: 0, vgprs: 2 };

    /// That of one variable of this file.
    pub fn of(file: File) -> Pressure {
        Pressure { sgprs: (file == File::Sgpr).into(), vgprs: (file == File::Vgpr).into() }
    }

    pub fn of_bank(bank: Bank) -> Pressure {
        Pressure::of(if bank == Bank::Scalar { File::Sgpr } else { File::Vgpr })
    }

    pub fn max(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs.max(other.sgprs), vgprs: self.vgprs.max(other.vgprs) }
    }

    fn min(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs.min(other.sgprs), vgprs: self.vgprs.min(other.vgprs) }
    }

    pub fn fits(self, limit: Pressure) -> bool {
        self.sgprs <= limit.sgprs && self.vgprs <= limit.vgprs
    }
}

impl From<Budget> for Pressure {
    fn from(budget: Budget) -> Pressure {
        Pressure { sgprs: budget.sgprs as i32, vgprs: budget.vgprs as i32 }
    }
}

impl Add for Pressure {
    type Output = Pressure;

    fn add(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs + other.sgprs, vgprs: self.vgprs + other.vgprs }
    }
}

impl Sub for Pressure {
    type Output = Pressure;

    fn sub(self, other: Pressure) -> Pressure {
        Pressure { sgprs: self.sgprs - other.sgprs, vgprs: self.vgprs - other.vgprs }
    }
}

impl AddAssign for Pressure {
    fn add_assign(&mut self, other: Pressure) {
        *self = *self + other;
    }
}

impl SubAssign for Pressure {
    fn sub_assign(&mut self, other: Pressure) {
        *self = *self - other;
    }
}

/// The pressure at each point of a function in source order.
pub struct PressureProfile(Vec<Pressure>);

impl PressureProfile {
    pub fn new(listing: &Listing, ranges: &PrimaryMap<VReg, LiveRange>) -> PressureProfile {
        // Each entry first holds the change at its point, and then the sum of the changes up to there.
        let mut pressures = vec![Pressure::ZERO; listing.steps.len() + 1];
        for (variable, range) in ranges {
            let one = Pressure::of(listing.variables[variable].file);
            for segment in range {
                pressures[segment.start.index()] += one;
                pressures[segment.end.index()] -= one;
            }
        }
        let mut sum = Pressure::ZERO;
        for pressure in &mut pressures {
            sum += *pressure;
            *pressure = sum;
        }
        PressureProfile(pressures)
    }

    pub fn at(&self, point: Point) -> Pressure {
        self.0[point.index()]
    }

    /// Each bank's highest pressure. The two may lie at different points.
    pub fn peak(&self, points: Interval) -> Pressure {
        self.0[points.indices()].iter().copied().fold(Pressure::ZERO, Pressure::max)
    }
}

/// The pressure that a function can afford for each number of waves.
pub struct PressureLimits<'a> {
    context: &'a Context<'a>,
    frame: Frame,
    /// Past this the function spills, whatever its number of waves.
    spill_limit: Pressure,
    max_waves: u32,
    /// What allocation is expected to need beyond the pressure.
    slack: Pressure,
}

impl<'a> PressureLimits<'a> {
    /// The registers that allocation tends to need beyond the pressure, for tuples and the copies that make them.
    const SLACK: Pressure = Pressure { sgprs: 8, vgprs: 1 };

    /// `gaps` are VGPRs that allocation is known to need beyond those.
    pub fn new(context: &'a Context<'a>, frame: Frame, gaps: u32) -> PressureLimits<'a> {
        let slack = Self::SLACK + Pressure { sgprs: 0, vgprs: gaps as i32 };
        let spill_limit = context.budget(&frame).into();
        PressureLimits { context, frame, spill_limit, max_waves: context.max_waves(), slack }
    }

    /// The most waves that the function could have, were it not for registers.
    pub fn max_waves(&self) -> u32 {
        self.max_waves
    }

    pub fn for_waves(&self, waves: u32) -> Pressure {
        Pressure::from(self.context.budget_for(waves, &self.frame)).min(self.spill_limit) - self.slack
    }

    /// Loads mostly write tuples, and many tuples at once leave gaps between them. So they get some more slack.
    pub fn for_hoisting(&self, waves: u32) -> Pressure {
        let limit = self.for_waves(waves);
        Pressure { vgprs: limit.vgprs - limit.vgprs / 16, ..limit }
    }

    /// The VGPRs that allocation may use without losing one of these waves.
    pub fn vgprs_for(&self, waves: u32) -> u32 {
        (self.for_waves(waves) + self.slack).vgprs as u32
    }

    /// The most waves below these that leave more VGPRs.
    pub fn next_with_more_vgprs(&self, waves: u32) -> Option<u32> {
        (1..waves).rev().find(|&fewer| self.vgprs_for(fewer) > self.vgprs_for(waves))
    }

    /// How many VGPRs of a peak have no room at any number of waves.
    pub fn spilled(&self, peak: Pressure) -> i32 {
        (peak.vgprs - self.for_waves(1).vgprs).max(0)
    }

    /// The waves that a peak allows. Pressure that exceeds every limit will be spilled, so it does not count.
    pub fn waves_for(&self, peak: Pressure) -> u32 {
        let after_spilling = peak.min(self.for_waves(1));
        (1..=self.max_waves).rev().find(|&waves| after_spilling.fits(self.for_waves(waves))).unwrap_or(1)
    }
}
