//! Gives each web a register, a lane or a slot.
//!
//! regalloc2 has no tuples, no second control-flow graph and only 64 registers in a class. gcnc places the webs that
//! it therefore cannot describe, and regalloc2 assigns all the rest:
//!
//! | Webs | Get their register from | In |
//! |---|---|---|
//! | Fixed by an operand, or copied to or from such a one | The operand | `precolor` |
//! | SGPRs, and VGPRs that are part of a tuple or have holes | First fit | `first_fit` |
//! | *Plain* VGPRs: one dword, live over one interval | regalloc2 | `windows`, `ion` |
//! | Spill lanes and slots | A linear scan | `memory` |
//!
//! No step looks ahead on behalf of a later one, and none is a fallback for another. If the registers run out, the
//! assignment fails, and the caller spills more.

mod bundles;
mod first_fit;
mod ion;
mod memory;
mod occupancy;
mod precolor;
mod windows;

use cranelift_entity::SecondaryMap;

use super::coalesce::Webs;
use super::location::Location;
use super::supply::Supply;
use crate::codegen::liveness::{has_holes, intervals};
use crate::codegen::program::{File, Interval, Listing};
use crate::isa::BankSet;
use crate::mir::VReg;
use bundles::Bundles;
use first_fit::Item;
pub use memory::assign_spill_space;
pub use occupancy::Occupancy;

/// In steps. Most scalars are parts of aligned tuples, and a longer bundle finds no room between those.
const LONGEST_SCALAR_BUNDLE: u32 = 32;

/// Where each web is kept, by the variable that names it.
pub type Locations = SecondaryMap<VReg, Option<Location>>;

/// The webs of a file do not fit in its supply.
pub struct OutOfRegisters;

/// The registers of one file that hold something.
#[derive(Clone)]
pub struct Taken {
    /// Those that some web has.
    pub used: BankSet,
    /// When each is taken, by a web or by a clobber.
    pub occupancy: Occupancy,
}

/// A register that is not free over an interval.
#[derive(Clone, Copy)]
struct Reservation {
    interval: Interval,
    register: u32,
}

/// Assigns all SGPRs. The search for a tighter packing stops once at most `enough` are used.
pub fn assign_sgprs(
    listing: &Listing,
    webs: &Webs,
    supply: &Supply,
    enough: u32,
    locations: &mut Locations,
) -> Result<Taken, OutOfRegisters> {
    let mut board = Board::new(listing, webs, supply, locations);
    board.place_fixed();
    board.place_masks_in_vcc();

    let (plain, holed) = board.unplaced_singles();
    let bundles = Bundles::new(listing, webs, plain, LONGEST_SCALAR_BUNDLE);
    let mut items = board.tuples_and(&holed);
    items.extend(bundles.all.values().map(|bundle| Item::Interval(bundle.interval)));

    let fit = first_fit::best_fit(&board, &items, enough)?;
    let of_bundles = &fit.registers[items.len() - bundles.all.len()..];
    board.accept(&items, &fit.registers);
    for (web, piece) in bundles.webs() {
        board.assign(web, of_bundles[bundles.bundle_index(piece)]);
    }
    Ok(fit.taken)
}

/// Assigns all VGPRs, and returns those that it used. The tuples are packed again while they take more than `enough`.
pub fn assign_vgprs(
    listing: &Listing,
    webs: &Webs,
    supply: &Supply,
    enough: u32,
    locations: &mut Locations,
) -> Result<BankSet, OutOfRegisters> {
    let mut board = Board::new(listing, webs, supply, locations);
    board.place_fixed();

    let (plain, holed) = board.unplaced_singles();
    let items = board.tuples_and(&holed);
    let fit = first_fit::best_fit(&board, &items, enough)?;
    board.accept(&items, &fit.registers);

    let bundles = Bundles::new(listing, webs, plain, u32::MAX);
    let mut used = fit.taken.used;
    let registers = windows::assign(&bundles, &board.reservations, supply, used, listing.end())?;
    for (web, piece) in bundles.webs() {
        board.assign(web, registers[piece]);
        used |= BankSet::single(registers[piece]);
    }
    Ok(used)
}

/// The state of one file's assignment.
struct Board<'a> {
    listing: &'a Listing<'a>,
    webs: &'a Webs,
    supply: &'a Supply,
    locations: &'a mut Locations,
    /// What the clobbers and the precoloured webs take.
    taken: Taken,
    /// What the clobbers and all the webs that gcnc has placed take.
    reservations: Vec<Reservation>,
}

impl<'a> Board<'a> {
    fn new(listing: &'a Listing<'a>, webs: &'a Webs, supply: &'a Supply, locations: &'a mut Locations) -> Board<'a> {
        let mut occupancy = Occupancy::new(listing.end());
        let mut reservations = Vec::new();
        for &(interval, registers) in &supply.clobbers {
            occupancy.mark(interval, registers);
            reservations.extend((registers & supply.allowed).iter().map(|register| Reservation { interval, register }));
        }
        Board { listing, webs, supply, locations, taken: Taken { used: BankSet::EMPTY, occupancy }, reservations }
    }

    fn file(&self) -> File {
        self.supply.file
    }

    fn is_unplaced(&self, web: VReg) -> bool {
        self.listing.variables[web].file == self.file() && self.locations[web].is_none()
    }

    /// The unplaced webs that are in no group: the plain ones, and those with holes.
    fn unplaced_singles(&self) -> (Vec<VReg>, Vec<VReg>) {
        let webs = self.webs;
        let live = webs.ranges.keys().filter(|&web| !webs.ranges[web].is_empty());
        let singles = live.filter(|&web| self.is_unplaced(web) && webs.constraints.positions[web].is_none());
        singles.partition(|&web| !has_holes(&webs.ranges[web]))
    }

    /// The unplaced groups, followed by these single webs.
    fn tuples_and<'b>(&self, singles: &'b [VReg]) -> Vec<Item<'b>>
    where
        'a: 'b,
    {
        let webs = self.webs;
        let groups = webs.groups().map(|group| webs.constraints.members(group));
        let unplaced = groups.filter(|members| self.is_unplaced(members[0]));
        unplaced.chain(singles.chunks(1)).map(Item::Webs).collect()
    }

    /// Puts the items that are webs where first fit found room for them.
    fn accept(&mut self, items: &[Item], registers: &[u32]) {
        for (&item, &first) in items.iter().zip(registers) {
            if let Item::Webs(members) = item {
                self.reserve(members, first);
            }
        }
    }

    /// Puts these webs side by side, from the register `first` on.
    fn reserve(&mut self, members: &[VReg], first: u32) {
        for (register, &web) in (first..).zip(members) {
            self.assign(web, register);
            let reservations = intervals(&self.webs.ranges[web]).map(|interval| Reservation { interval, register });
            self.reservations.extend(reservations);
        }
    }

    fn assign(&mut self, web: VReg, register: u32) {
        self.locations[web] = Some(Location::numbered(self.file(), register));
    }
}
