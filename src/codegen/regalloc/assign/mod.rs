//! Gives each web a register, a lane or a slot.
//!
//! regalloc2 has no tuples, no second control-flow graph and only 64 registers in a class. So gcnc places the VGPRs
//! that are fixed, lie in tuples or have holes, and regalloc2 assigns all other VGPRs. gcnc also places all SGPRs: many
//! are pairs, and their number seldom costs a wave.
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
mod matrix;
mod memory;
mod precolor;
mod windows;

use cranelift_entity::SecondaryMap;

use super::WebCounts;
use super::coalesce::Webs;
use super::location::Location;
use super::supply::Supply;
use crate::codegen::listing::{File, Interval, Listing};
use crate::codegen::liveness::{has_holes, hull, intervals};
use crate::isa::{BankSet, Reg};
use crate::mir::VReg;
use bundles::{Bundles, PlainWeb, Stringing};
use first_fit::Item;
use ion::Ion;
pub use matrix::LiveMatrix;
pub use memory::assign_spill_space;

/// Most scalars are parts of aligned tuples, and a longer bundle finds no room between those.
const OF_SCALARS: Stringing = Stringing { longest: 32, widest_gap: 0 };
/// The fewer pieces the vectors make, the quicker they are assigned.
const LOOSE: Stringing = Stringing { longest: u32::MAX, widest_gap: 16 };
/// Only short pieces fit in the gaps between tuples. Where they may gain a wave, they are worth their time.
const TIGHT: Stringing = Stringing { longest: 8, widest_gap: 0 };
/// In VGPRs, over [`LOOSE`]. It is seldom more.
const MOST_SAVED_BY_TIGHT: u32 = 5;

/// The numbers of VGPRs that matter.
pub struct Goal {
    /// Nothing is gained below this, so no tighter packing is sought.
    pub enough: u32,
    /// More than this would cost a wave, or a spill.
    pub tolerable: u32,
}

/// Where each web is kept, by the variable that names it.
pub type Locations = SecondaryMap<VReg, Option<Location>>;

/// The webs of a file do not fit in its supply.
pub struct OutOfRegisters {
    /// At least so many more were needed, if the assignment came far enough to tell.
    pub missing: Option<u32>,
}

/// The registers of one file that hold something.
#[derive(Clone)]
pub struct Taken {
    /// Those that some web has.
    pub used: BankSet,
    /// When each is taken, by a web or by a clobber.
    pub matrix: LiveMatrix,
}

/// A register that is not free over an interval.
#[derive(Clone, Copy)]
struct Reservation {
    interval: Interval,
    register: Reg,
}

/// Assigns all SGPRs. `enough` is a number of registers below which nothing is gained, so that no tighter packing is
/// sought.
pub fn assign_sgprs(
    listing: &Listing,
    webs: &Webs,
    supply: &Supply,
    enough: u32,
    locations: &mut Locations,
) -> Result<Taken, OutOfRegisters> {
    let mut assigner = Assigner::new(listing, webs, supply, locations);
    assigner.place_fixed();
    assigner.place_masks_in_vcc();

    let singles = assigner.unplaced_singles();
    let bundles = Bundles::new(webs, &singles.plain, listing.end(), OF_SCALARS);
    let groups = assigner.unplaced_groups_and(&singles.with_holes);
    let of_bundles = bundles.all.values().map(|bundle| Item::Interval(bundle.interval));
    let items: Vec<Item> = groups.iter().copied().map(Item::Webs).chain(of_bundles).collect();
    let fit = first_fit::best_fit(&assigner, &items, enough)?;

    let (group_registers, bundle_registers) = fit.registers.split_at(groups.len());
    for (members, &first) in groups.iter().zip(group_registers) {
        assigner.reserve(members, first);
    }
    for (web, piece) in bundles.webs() {
        assigner.assign(web, bundle_registers[bundles.bundle_index(piece)]);
    }
    Ok(fit.taken)
}

/// Assigns all VGPRs, and returns those that it used.
pub fn assign_vgprs(
    listing: &Listing,
    webs: &Webs,
    supply: &Supply,
    Goal { enough, tolerable }: Goal,
    locations: &mut Locations,
) -> Result<(BankSet, WebCounts), OutOfRegisters> {
    let mut assigner = Assigner::new(listing, webs, supply, locations);
    assigner.place_fixed();

    let singles = assigner.unplaced_singles();
    let groups = assigner.unplaced_groups_and(&singles.with_holes);
    let items: Vec<Item> = groups.iter().copied().map(Item::Webs).collect();
    let fit = first_fit::best_fit(&assigner, &items, enough)?;
    for (members, &first) in groups.iter().zip(&fit.registers) {
        assigner.reserve(members, first);
    }

    let by_regalloc2 = singles.plain.len();
    let mut ion = Ion::default();
    let mut assign_plain = |stringing| {
        let bundles = Bundles::new(webs, &singles.plain, listing.end(), stringing);
        let registers =
            windows::assign(&bundles, &assigner.reservations, supply, fit.taken.used, listing.end(), &mut ion)?;
        let of_web = |(web, piece)| (web, registers[piece].expect("no bundle is left waiting"));
        Ok(bundles.webs().map(of_web).collect::<Vec<(VReg, Reg)>>())
    };
    let needed = |plain: &Result<Vec<(VReg, Reg)>, OutOfRegisters>| match plain {
        Ok(plain) => plain.iter().map(|(_, register)| u32::from(register.index()) + 1).max().unwrap_or(0),
        Err(OutOfRegisters { missing }) => supply.allowed.end() + missing.unwrap_or(1),
    };

    let mut plain = assign_plain(LOOSE);
    let tolerable = tolerable.min(supply.allowed.end());
    if (tolerable + 1..=tolerable + MOST_SAVED_BY_TIGHT).contains(&needed(&plain)) {
        plain = std::cmp::min_by_key(plain, assign_plain(TIGHT), needed);
    }

    let mut used = fit.taken.used;
    for (web, register) in plain? {
        assigner.assign(web, register);
        used |= BankSet::single(register.index().into());
    }
    Ok((used, WebCounts { all: assigner.assigned, by_regalloc2 }))
}

/// The state of one file's assignment.
struct Assigner<'a> {
    listing: &'a Listing<'a>,
    webs: &'a Webs,
    supply: &'a Supply,
    locations: &'a mut Locations,
    /// How many webs have a register.
    assigned: usize,
    /// What the clobbers and the precoloured webs take.
    taken: Taken,
    /// What the clobbers and all the webs that gcnc has placed take.
    reservations: Vec<Reservation>,
}

/// Webs that are in no group.
struct Singles {
    /// In order of their start.
    plain: Vec<PlainWeb>,
    with_holes: Vec<VReg>,
}

impl<'a> Assigner<'a> {
    fn new(listing: &'a Listing<'a>, webs: &'a Webs, supply: &'a Supply, locations: &'a mut Locations) -> Assigner<'a> {
        let mut matrix = LiveMatrix::new(listing.end());
        let mut reservations = Vec::new();
        for &(interval, clobbered) in &supply.clobbers {
            matrix.mark(interval, clobbered);
            for index in (clobbered & supply.allowed).iter() {
                reservations.push(Reservation { interval, register: supply.register(index) });
            }
        }
        let taken = Taken { used: BankSet::EMPTY, matrix };
        Assigner { listing, webs, supply, locations, assigned: 0, taken, reservations }
    }

    fn file(&self) -> File {
        self.supply.file
    }

    fn is_unplaced(&self, web: VReg) -> bool {
        self.listing.variables[web].file == self.file() && self.locations[web].is_none()
    }

    fn unplaced_singles(&self) -> Singles {
        let webs = self.webs;
        let mut singles = Singles { plain: Vec::with_capacity(webs.ranges.len() / 2), with_holes: Vec::new() };
        for (web, range) in &webs.ranges {
            if self.is_unplaced(web)
                && webs.constraints.positions[web].is_none()
                && let Some(interval) = hull(range)
            {
                if has_holes(range) {
                    singles.with_holes.push(web)
                } else {
                    singles.plain.push(PlainWeb { web, interval })
                }
            }
        }
        // Within a block they are nearly in order already, which a stable sort makes use of.
        singles.plain.sort_by_key(|plain| plain.interval.start);
        singles
    }

    /// The members of each unplaced group, and then each of these webs as a group of one.
    fn unplaced_groups_and<'b>(&self, singles: &'b [VReg]) -> Vec<&'b [VReg]>
    where
        'a: 'b,
    {
        let webs = self.webs;
        let groups = webs.groups().map(|group| webs.constraints.members(group));
        let unplaced = groups.filter(|members| self.is_unplaced(members[0]));
        unplaced.chain(singles.chunks(1)).collect()
    }

    /// Puts these webs side by side, from the register `first` on.
    fn reserve(&mut self, members: &[VReg], first: Reg) {
        for (dword, &web) in (0..).zip(members) {
            let register = first.part(dword, 1);
            self.assign(web, register);
            let reservations = intervals(&self.webs.ranges[web]).map(|interval| Reservation { interval, register });
            self.reservations.extend(reservations);
        }
    }

    fn assign(&mut self, web: VReg, register: Reg) {
        self.locations[web] = Some(Location::Register(register));
        self.assigned += 1;
    }
}
