//! Numbers the spill lanes and the spill slots. There is no end of them, so a linear scan that ignores holes will do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Locations;
use crate::codegen::listing::{File, Listing, Point};
use crate::codegen::liveness::hull;
use crate::codegen::regalloc::coalesce::Webs;
use crate::codegen::regalloc::location::Location;

/// Assigns the webs of `File::Lane` or `File::Slot`, and returns how many lanes or slots they take.
pub fn assign_spill_space(listing: &Listing, webs: &Webs, file: File, locations: &mut Locations) -> u32 {
    let own = webs.ranges.iter().filter(|&(web, _)| listing.variables[web].file == file);
    let mut by_start: Vec<_> = own.filter_map(|(web, range)| Some((hull(range)?, web))).collect();
    by_start.sort_by_key(|(interval, _)| interval.start);

    // Each lane or slot so far, with the point from which it is free.
    let mut free_from: BinaryHeap<Reverse<(Point, Location)>> = BinaryHeap::new();
    for (interval, web) in by_start {
        let location = match free_from.peek() {
            Some(&Reverse((free, location))) if free <= interval.start => {
                free_from.pop();
                location
            }
            _ => Location::numbered(file, free_from.len() as u32),
        };
        locations[web] = Some(location);
        free_from.push(Reverse((interval.end, location)));
    }
    free_from.len() as u32
}
