//! Has regalloc2 assign the plain VGPRs, a *window* of registers at a time.
//!
//! **The idea.** regalloc2 knows at most 64 registers of a class, and spreads its values over all that it is offered,
//! whereas a kernel should use few of 256. So it is offered the lowest few registers, with as many bundles as there is
//! room for. What it leaves on the stack waits for the next window up.
//!
//! gcnc only decides what to *offer*. A bundle is admitted to a window if there is room for it: at each of its points
//! the window holds fewer things than it has registers, and not all of those are taken somewhere along it. Which
//! register the bundle gets is regalloc2's choice, and there is no other way to get one.
//!
//! **The invariant.** A window is left only when no waiting bundle fits in any of its registers. So the registers that
//! are used have no gap that a bundle above them could fill.
//!
//! ```text
//! points           ---------------->
//! a tuple, in v0   ....TTTT........
//! bundle a         aaaaaaaaaa......
//! bundle b         ..bbbb..........
//! bundle c         ........cccccc..
//! ```
//!
//! The window {v0, v1} admits `a` and `c`; `b` would be a third beside `a` and the tuple. regalloc2 puts `a` in v1 and
//! `c` in v0. Only `b` waits, so the next window is {v2}.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::bundles::{BundleId, Bundles, PieceId};
use super::ion::{Ion, Position, WindowSet, lowest, union};
use super::{OutOfRegisters, Reservation};
use crate::codegen::listing::{Interval, Point};
use crate::codegen::liveness::highest_pressure;
use crate::codegen::regalloc::supply::Supply;
use crate::graph;
use crate::isa::{BankSet, Reg};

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
    ion: &mut Ion,
) -> Result<SecondaryMap<PieceId, Option<Reg>>, OutOfRegisters> {
    let indices = supply.preferred.iter().chain((supply.allowed & !supply.preferred).iter());
    let order: Vec<Reg> = indices.map(|index| supply.register(index)).collect();
    let mut unoffered = order.as_slice();

    // Admitting them in order of their start, as a linear scan would, leaves the fewest gaps.
    let mut waiting: Vec<BundleId> = bundles.all.keys().collect();

    let mut registers = graph::table(bundles.pieces.len());
    while !waiting.is_empty() {
        // Registers that are in use anyway cost nothing. Of the others, no more are offered than are surely needed.
        let in_use = unoffered.iter().take_while(|register| used.contains(register.index().into())).count();
        let needed = || highest_pressure(waiting.iter().map(|&bundle| bundles.all[bundle].interval), end).live;
        let wanted = if in_use >= WINDOW_WIDTH { in_use } else { in_use.max(needed() as usize) };
        let width = wanted.min(WINDOW_WIDTH).min(unoffered.len());
        if width == 0 {
            return Err(OutOfRegisters { missing: Some(needed()) });
        }
        let (offered, rest) = unoffered.split_at(width);
        unoffered = rest;

        let mut window = Window::new(offered, reservations, end);
        window.fill(bundles, &mut waiting, ion, &mut registers);
    }
    Ok(registers)
}

struct Window<'a> {
    registers: &'a [Reg],
    /// At each point, those of them that are taken.
    taken: Vec<WindowSet>,
    /// At each point, how many are neither taken nor promised to an admitted bundle.
    room: Vec<u8>,
}

impl<'a> Window<'a> {
    fn new(registers: &'a [Reg], reservations: &[Reservation], end: Point) -> Window<'a> {
        let mut taken: Vec<WindowSet> = vec![0; end.index()];
        let offered: BankSet = registers.iter().map(|register| u32::from(register.index())).collect();
        for reservation in reservations.iter().filter(|it| offered.contains(it.register.index().into())) {
            let Some(index) = registers.iter().position(|&register| register == reservation.register) else { continue };
            let bit = Position(index as u8).bit();
            for set in &mut taken[reservation.interval.indices()] {
                *set |= bit;
            }
        }

        let room = taken.iter().map(|set| registers.len() as u8 - set.count_ones() as u8).collect();
        Window { registers, taken, room }
    }

    /// Runs regalloc2 on what the window admits. If it leaves some of that on the stack, their room is free for others,
    /// so it is run again. That ends, since each admitted bundle has a register that would do for it alone.
    fn fill(
        &mut self,
        bundles: &Bundles,
        waiting: &mut Vec<BundleId>,
        ion: &mut Ion,
        registers: &mut SecondaryMap<PieceId, Option<Reg>>,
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
                    registers[piece] = Some(self.registers[usize::from(position.0)]);
                }
                is_assigned[bundle.index()] = true;
            }

            let waited = waiting.len();
            waiting.retain(|bundle| !is_assigned[bundle.index()]);
            assert!(waiting.len() < waited, "regalloc2 assigned nothing");
            if all_fit {
                return;
            }
        }
    }

    /// The waiting bundles for which there is room, each of which is counted against the next.
    fn admit(&mut self, bundles: &Bundles, waiting: &[BundleId]) -> Vec<BundleId> {
        let all = lowest(self.registers.len());
        let mut admitted = Vec::with_capacity(waiting.len());
        for &bundle in waiting {
            let points = bundles.all[bundle].interval.indices();
            // Most of those that do not fit are seen not to at their start.
            let is_full = self.room[points.start] == 0 || memchr::memchr(0, &self.room[points.clone()]).is_some();
            if is_full || union(&self.taken[points.clone()]) == all {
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

    fn take(&mut self, interval: Interval, position: Position) {
        let bit = position.bit();
        let mut before = 0;
        for set in &mut self.taken[interval.indices()] {
            before |= *set;
            *set |= bit;
        }
        assert!(before & bit == 0, "regalloc2 chose a register that is taken");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::listing::File;

    fn interval(start: usize, end: usize) -> Interval {
        Point::new(start).until(Point::new(end))
    }

    fn supply(registers: u32) -> Supply {
        let allowed = BankSet::range(0..registers);
        let spares = BankSet::EMPTY;
        Supply { file: File::Vgpr, allowed, preferred: allowed, spares, clobbers: Vec::new(), vcc: Reg::VCC }
    }

    /// The index of each piece's register.
    fn indices(bundles: &Bundles, reservations: &[Reservation], registers: u32) -> Option<Vec<u16>> {
        let assigned =
            assign(bundles, reservations, &supply(registers), BankSet::EMPTY, Point::new(1000), &mut Ion::default())
                .ok()?;
        Some(bundles.pieces.keys().map(|piece| assigned[piece].unwrap().index()).collect())
    }

    #[test]
    fn what_does_not_fit_waits_for_the_next_window() {
        let tuple = [Reservation { interval: interval(4, 8), register: Reg::vgpr(0, 1) }];
        let mut bundles = Bundles::default();
        for (start, end) in [(0, 10), (2, 6), (8, 14)] {
            bundles.add_bundle(interval(start, end));
        }
        assert_eq!(indices(&bundles, &tuple, 3), Some(vec![1, 2, 0]));
        assert_eq!(indices(&bundles, &tuple, 2), None);
    }

    #[test]
    fn regalloc2_removes_the_moves_of_long_chains() {
        let mut bundles = Bundles::default();
        for _ in 0..3 {
            let bundle = bundles.add_bundle(interval(0, 1));
            for point in 1..500 {
                bundles.add_piece(bundle, interval(point, point + 1));
            }
        }
        let assigned = indices(&bundles, &[], 8).unwrap();
        assert!(assigned.chunks(500).all(|chain| chain.iter().all(|&index| index == chain[0])));
        assert_eq!(assigned.iter().max(), Some(&2));
    }
}
