//! Turns a parallel copy into a sequence of transfers that the hardware can make, none of which touches SCC.

use super::regset::RegSet;
use crate::codegen::program::File;
use crate::isa::Reg;

/// A register, a lane, a slot, or a constant, whose bits are its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Place {
    pub file: File,
    pub number: u32,
}

impl Place {
    pub fn reg(self, width: u8) -> Reg {
        if self.file == File::Vgpr {
            Reg::vgpr(self.number as u16, width)
        } else {
            Reg::sgpr(self.number as u16, width)
        }
    }

    pub fn dwords(reg: Reg) -> impl Iterator<Item = Place> {
        let file = if reg.is_vgpr() { File::Vgpr } else { File::Sgpr };
        (u32::from(reg.index())..).take(reg.width().into()).map(move |number| Place { file, number })
    }

    pub fn is_register(self) -> bool {
        matches!(self.file, File::Sgpr | File::Vgpr)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Transfer {
    /// To the first place from the second. Memory is paired only with a register of its own bank.
    Move(Place, Place),
    /// Of two VGPRs.
    Swap(Place, Place),
}

/// Registers that hold nothing during a copy: two SGPRs, and two VGPRs if any vector is in memory.
#[derive(Clone, Copy)]
pub struct Spares {
    pub sgprs: RegSet,
    pub vgprs: RegSet,
}

impl Spares {
    /// The first relays a value to or from memory, and the second holds one while a cycle turns.
    fn get(self, is_scalar: bool, index: usize) -> Place {
        let (file, set) = if is_scalar { (File::Sgpr, self.sgprs) } else { (File::Vgpr, self.vgprs) };
        Place { file, number: set.iter().nth(index).expect("spare registers were set aside") }
    }
}

#[derive(Default)]
pub struct Sequencer {
    /// Destinations and sources.
    pub moves: Vec<(Place, Place)>,
    /// For each move, how many others have yet to read its destination; `DONE` once it is made.
    readers: Vec<u32>,
    pub transfers: Vec<Transfer>,
}

const DONE: u32 = u32::MAX;

impl Sequencer {
    /// Empties `moves` into `transfers`. Moves to one place must bring equal values.
    pub fn run(&mut self, spares: impl Fn() -> Spares) {
        self.moves.sort_by_key(|&(to, from)| (to, from != to));
        self.moves.dedup_by_key(|&mut (to, _)| to);
        self.moves.retain(|(to, from)| to != from);
        self.readers.clear();
        self.readers.resize(self.moves.len(), 0);
        for index in 0..self.moves.len() {
            if let Some(writer) = self.source_writer(index) {
                self.readers[writer] += 1;
            }
        }
        for first in 0..self.moves.len() {
            let mut next = Some(first);
            while let Some(index) = next.filter(|&index| index <= first && self.readers[index] == 0) {
                self.readers[index] = DONE;
                self.transfer(self.moves[index].0, self.moves[index].1, &spares);
                next = self.source_writer(index).inspect(|&writer| self.readers[writer] -= 1);
            }
        }
        for first in 0..self.moves.len() {
            if self.readers[first] != DONE {
                self.turn_cycle(first, &spares);
            }
        }
        self.moves.clear();
    }

    /// The move that overwrites this one's source.
    fn source_writer(&self, index: usize) -> Option<usize> {
        self.moves.binary_search_by_key(&self.moves[index].1, |&(to, _)| to).ok()
    }

    fn turn_cycle(&mut self, first: usize, spares: &impl Fn() -> Spares) {
        let (mut cycle, mut index) = (Vec::new(), first);
        while std::mem::replace(&mut self.readers[index], DONE) != DONE {
            cycle.push(self.moves[index].0);
            index = self.source_writer(index).expect("only cycles are left");
        }
        if cycle.iter().all(|place| place.file == File::Vgpr) {
            return self.transfers.extend(cycle.windows(2).map(|pair| Transfer::Swap(pair[0], pair[1])));
        }
        let holder = spares().get(cycle[0].file.is_scalar(), cycle.iter().any(|place| !place.is_register()).into());
        cycle.insert(0, holder);
        cycle.push(holder);
        cycle.windows(2).for_each(|pair| self.transfer(pair[0], pair[1], spares));
    }

    fn transfer(&mut self, to: Place, from: Place, spares: &impl Fn() -> Spares) {
        let relay_is_scalar = match (to.file, from.file) {
            (File::Vgpr | File::Slot | File::Lane, File::Lane) | (File::Lane, File::Const) => true,
            (File::Slot, File::Slot | File::Sgpr | File::Const) => false,
            _ => return self.transfers.push(Transfer::Move(to, from)),
        };
        let relay = spares().get(relay_is_scalar, 0);
        self.transfers.push(Transfer::Move(relay, from));
        self.transfer(to, relay, spares);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn random_copies_arrive() {
        let mut random = fastrand::Rng::with_seed(2);
        let files = [File::Sgpr, File::Lane, File::Const, File::Vgpr, File::Slot];
        let places: Vec<Place> =
            files.iter().flat_map(|&file| (0..2).map(move |number| Place { file, number })).collect();
        let spares = Spares { sgprs: RegSet::range(8..10), vgprs: RegSet::range(8..10) };
        for _ in 0..2000 {
            let mut pick = |to: Place| places[random.usize(..if to.file.is_scalar() { 6 } else { places.len() })];
            let moves: Vec<_> = places.iter().filter(|to| to.file != File::Const).map(|&to| (to, pick(to))).collect();
            let mut sequencer = Sequencer { moves: moves.clone(), ..Sequencer::default() };
            sequencer.run(|| spares);
            let mut state: BTreeMap<Place, Place> = places.iter().map(|&place| (place, place)).collect();
            for transfer in sequencer.transfers {
                match transfer {
                    Transfer::Move(to, from) => state.extend([(to, state[&from])]),
                    Transfer::Swap(a, b) => state.extend([(a, state[&b]), (b, state[&a])]),
                }
            }
            assert!(moves.iter().all(|(to, from)| state[to] == *from), "{moves:?}");
        }
    }
}
