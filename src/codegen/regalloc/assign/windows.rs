//! Has regalloc2 assign the plain VGPRs, a *window* of registers at a time.
//!
//! **The idea.** regalloc2 knows at most 64 registers of a class, and spreads its values over all that it is offered,
//! whereas a kernel should use few of 256. So it is offered the lowest few registers, with as many bundles as there is
//! room for. What it leaves on the stack waits for the next window up.
//!
//! gcnc only *counts* here: a bundle is admitted to a window if, at each of its points, fewer things are in the window
//! than the window has registers. Which register it gets is regalloc2's choice, and there is no other way to get one.
//!
//! **The invariant.** A window is left only when no waiting bundle fits in any of its registers. So the registers that
//! are used have no gap that a bundle above them could fill.
//!
//! ```text
//!                 points ->
//! a tuple has v0  ....TTTT........
//! bundle a        aaaaaaaaaa......     window {v0, v1}: a and b are admitted, but c would be a third beside T and a.
//! bundle c        ..cccc..........                      regalloc2 puts a in v1 and b in v0.
//! bundle b        ........bbbbbb..     window {v2}:     c
//! ```

use cranelift_entity::{EntityRef, SecondaryMap};

use super::bundles::{BundleId, Bundles, PieceId};
use super::ion::{Ion, WindowSet, union};
use super::{OutOfRegisters, Reservation};
use crate::codegen::program::{Interval, Point};
use crate::codegen::regalloc::supply::Supply;
use crate::isa::BankSet;

/// regalloc2 probes a window's registers one by one, so a narrow window is a quick one. It also packs a narrow
/// one more tightly: windows of 16 take 0.6% more VGPRs than windows of 8.
const WINDOW_WIDTH: usize = WindowSet::BITS as usize;

/// Returns the register of each piece. `used` are the registers that other webs have already.
pub(super) fn assign(
    bundles: &Bundles,
    reservations: &[Reservation],
    supply: &Supply,
    used: BankSet,
    end: Point,
) -> Result<SecondaryMap<PieceId, u32>, OutOfRegisters> {
    let order: Vec<u32> = supply.preferred.iter().chain((supply.allowed & !supply.preferred).iter()).collect();
    let mut unoffered = order.as_slice();

    // Admitting them in order of their start, as a linear scan would, leaves the fewest gaps.
    let mut waiting: Vec<BundleId> = bundles.all.keys().collect();

    let mut ion = Ion::default();
    let mut registers = SecondaryMap::with_capacity(bundles.pieces.len());
    while !waiting.is_empty() {
        // Registers that are in use anyway cost nothing. Of the others, no more are offered than are surely needed.
        let in_use = unoffered.iter().take_while(|&&register| used.contains(register)).count();
        let width = in_use.max(most_live_at_once(bundles, &waiting, end)).min(WINDOW_WIDTH).min(unoffered.len());
        if width == 0 {
            return Err(OutOfRegisters);
        }
        let (offered, rest) = unoffered.split_at(width);
        unoffered = rest;

        let mut window = Window::new(offered, reservations, end);
        window.fill(bundles, &mut waiting, &mut ion, &mut registers);
    }
    Ok(registers)
}

fn most_live_at_once(bundles: &Bundles, waiting: &[BundleId], end: Point) -> usize {
    let mut changes = vec![0i32; end.index() + 1];
    for &bundle in waiting {
        let interval = bundles.all[bundle].interval;
        changes[interval.start.index()] += 1;
        changes[interval.end.index()] -= 1;
    }

    let mut live = 0;
    let mut most = 0;
    for change in changes {
        live += change;
        most = most.max(live);
    }
    most as usize
}

struct Window<'a> {
    registers: &'a [u32],
    /// At each point, those of them that are taken.
    taken: Vec<WindowSet>,
    /// At each point, how many are neither taken nor promised to an admitted bundle.
    room: Vec<u8>,
}

impl<'a> Window<'a> {
    fn new(registers: &'a [u32], reservations: &[Reservation], end: Point) -> Window<'a> {
        let members: BankSet = registers.iter().copied().collect();
        let mut taken: Vec<WindowSet> = vec![0; end.index()];
        for reservation in reservations.iter().filter(|it| members.contains(it.register)) {
            let position = registers.iter().position(|&register| register == reservation.register);
            let bit = 1 << position.expect("it is a member");
            for set in &mut taken[reservation.interval.indices()] {
                *set |= bit;
            }
        }

        let room = taken.iter().map(|set| registers.len() as u8 - set.count_ones() as u8).collect();
        Window { registers, taken, room }
    }

    /// Runs regalloc2 until no waiting bundle fits. Each run places at least one, since each that is admitted has a
    /// register that would do for it alone.
    fn fill(
        &mut self,
        bundles: &Bundles,
        waiting: &mut Vec<BundleId>,
        ion: &mut Ion,
        registers: &mut SecondaryMap<PieceId, u32>,
    ) {
        let mut is_assigned = vec![false; bundles.all.len()];
        loop {
            let admitted = self.admit(bundles, waiting);
            if admitted.is_empty() {
                return;
            }

            let positions = ion.run(bundles, &admitted, &self.taken, self.registers.len());
            let mut all_fit = true;
            for &bundle in &admitted {
                if bundles.pieces_of(bundle).any(|piece| positions[piece].is_none()) {
                    self.release(bundles.all[bundle].interval);
                    all_fit = false;
                    continue;
                }
                for piece in bundles.pieces_of(bundle) {
                    let position = positions[piece].expect("the whole bundle has registers");
                    self.take(bundles.pieces[piece].interval, position);
                    registers[piece] = self.registers[usize::from(position)];
                }
                is_assigned[bundle.index()] = true;
            }

            let waited = waiting.len();
            waiting.retain(|bundle| !is_assigned[bundle.index()]);
            if all_fit || waiting.len() == waited {
                return;
            }
        }
    }

    /// The waiting bundles for which there is room, each of which is counted against the next.
    fn admit(&mut self, bundles: &Bundles, waiting: &[BundleId]) -> Vec<BundleId> {
        let all = WindowSet::MAX >> (WINDOW_WIDTH - self.registers.len());
        let mut admitted = Vec::new();
        for &bundle in waiting {
            let points = bundles.all[bundle].interval.indices();
            if self.room[points.clone()].contains(&0) || union(&self.taken[points.clone()]) == all {
                continue;
            }

            for room in &mut self.room[points] {
                *room -= 1;
            }
            admitted.push(bundle);
        }
        admitted
    }

    /// Gives back the room of a bundle that regalloc2 left on the stack.
    fn release(&mut self, interval: Interval) {
        for room in &mut self.room[interval.indices()] {
            *room += 1;
        }
    }

    fn take(&mut self, interval: Interval, position: u8) {
        let bit = 1 << position;
        let mut before = 0;
        for set in &mut self.taken[interval.indices()] {
            before |= *set;
            *set |= bit;
        }
        assert!(before & bit == 0, "regalloc2 chose a register that is taken");
    }
}
