//! First fit: each item in turn takes the lowest registers that are free wherever it is live.
//!
//! With tuples and holes no order of the items is always the best, so a few are tried.

use std::cmp::Reverse;

use super::{Assigner, OutOfRegisters, Taken};
use crate::codegen::listing::{Interval, Point};
use crate::codegen::liveness::intervals;
use crate::isa::{BankSet, Reg};
use crate::mir::VReg;

/// What first fit places.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    /// Webs that take neighbouring registers, or a single one.
    Webs(&'a [VReg]),
    /// One register over one interval.
    Interval(Interval),
}

#[derive(Clone, Copy)]
enum Order {
    /// Tuples, the widest first, then webs with holes, then intervals; each kind by its start.
    Widest,
    /// All by their start, which is best where there are few holes and tuples are short-lived.
    Earliest,
    /// By the product of width and length.
    Largest,
}

/// One outcome of first fit.
pub struct Fit {
    /// The first register of each item.
    pub registers: Vec<Reg>,
    pub taken: Taken,
}

/// Tries the orders until one needs at most `enough` registers, and returns the fit that needs the fewest.
pub(super) fn best_fit(assigner: &Assigner, items: &[Item], enough: u32) -> Result<Fit, OutOfRegisters> {
    let needed = |taken: &Taken| (taken.used & assigner.supply.allowed).end();
    let enough = enough.max(needed(&assigner.taken));

    let mut best: Option<Fit> = None;
    for order in [Order::Widest, Order::Earliest, Order::Largest] {
        let Ok(fit) = first_fit(assigner, items, order) else { continue };
        if needed(&fit.taken) <= enough {
            return Ok(fit);
        }
        if best.as_ref().is_none_or(|best| needed(&fit.taken) < needed(&best.taken)) {
            best = Some(fit);
        }
    }
    best.ok_or(OutOfRegisters { missing: None })
}

fn first_fit(assigner: &Assigner, items: &[Item], order: Order) -> Result<Fit, OutOfRegisters> {
    let mut queue: Vec<usize> = (0..items.len()).collect();
    queue.sort_by_cached_key(|&index| items[index].priority(assigner, order));

    let mut fit = Fit { registers: vec![assigner.supply.register(0); items.len()], taken: assigner.taken.clone() };
    for index in queue {
        let item = items[index];
        let Taken { used, matrix } = &mut fit.taken;

        // The item can start at `r` if, for each of its dwords `d`, register `r + d` is free.
        let mut starts = item.starts_within(assigner, assigner.supply.allowed);
        item.for_each_interval(assigner, |dword, interval| {
            let taken = matrix.taken(interval);
            starts &= !if dword == 0 { taken } else { taken.shifted_down(dword) };
        });
        let preferred = starts & item.starts_within(assigner, assigner.supply.preferred);
        let first = preferred.first().or(starts.first()).ok_or(OutOfRegisters { missing: None })?;

        item.for_each_interval(assigner, |dword, interval| matrix.mark(interval, BankSet::single(first + dword)));
        for dword in 0..item.width() {
            *used |= BankSet::single(first + dword);
        }
        fit.registers[index] = assigner.supply.register(first);
    }
    Ok(fit)
}

impl Item<'_> {
    fn width(self) -> u32 {
        match self {
            Item::Webs(members) => members.len() as u32,
            Item::Interval(_) => 1,
        }
    }

    /// Visits each interval over which a dword of the item is live, with the index of that dword.
    fn for_each_interval(self, assigner: &Assigner, mut visit: impl FnMut(u32, Interval)) {
        match self {
            Item::Interval(interval) => visit(0, interval),
            Item::Webs(members) => {
                for (dword, &web) in (0..).zip(members) {
                    for interval in intervals(&assigner.webs.ranges[web]) {
                        visit(dword, interval);
                    }
                }
            }
        }
    }

    /// The key by which the items are sorted.
    fn priority(self, assigner: &Assigner, order: Order) -> (Reverse<u32>, Point) {
        let mut start = Point::NEVER;
        let mut area = 0;
        self.for_each_interval(assigner, |_, interval| {
            start = start.min(interval.start);
            area += interval.len();
        });

        let rank = match (order, self) {
            (Order::Widest, Item::Webs(_)) => self.width(),
            (Order::Widest, Item::Interval(_)) | (Order::Earliest, _) => 0,
            (Order::Largest, _) => area,
        };
        (Reverse(rank), start)
    }

    /// The aligned registers from which the whole item would lie within `registers`.
    fn starts_within(self, assigner: &Assigner, registers: BankSet) -> BankSet {
        let aligned =
            BankSet::repeating(match assigner.webs.constraints.alignment(assigner.file(), self.width() as u8) {
                1 => u64::MAX,
                2 => 0x5555_5555_5555_5555,
                _ => 0x1111_1111_1111_1111,
            });
        (1..self.width()).fold(aligned & registers, |starts, dword| starts & registers.shifted_down(dword))
    }
}
