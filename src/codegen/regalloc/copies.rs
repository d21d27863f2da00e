//! Turns a parallel copy into a sequence of transfers that the hardware can make, none of which touches SCC.
//!
//! A move can be made once no other has yet to read its destination. When no such move is left, the rest form cycles.
//! A cycle of VGPRs is turned with swaps, and any other through a spare register:
//!
//! ```text
//! a, b, c = copy b, a, a    =>    c = a;  spare = a;  a = b;  b = spare
//! ```

use super::location::Location;
use crate::codegen::listing::File;
use crate::isa::{BankSet, Reg};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    pub to: Location,
    pub from: Location,
}

#[derive(Clone, Copy, Debug)]
pub enum Transfer {
    /// Memory is paired only with a register: a lane with an SGPR, and a slot with a VGPR.
    Move(Move),
    /// Of two VGPRs.
    Swap(Location, Location),
}

/// Registers that hold nothing during a copy.
#[derive(Clone, Copy)]
pub struct Spares {
    pub sgprs: BankSet,
    pub vgprs: BankSet,
}

impl Spares {
    fn nth(self, file: File, index: usize) -> Location {
        let registers = if file == File::Sgpr { self.sgprs } else { self.vgprs };
        Location::numbered(file, registers.iter().nth(index).expect("spare registers were set aside"))
    }

    /// Takes a value on its way to or from memory.
    fn relay(self, file: File) -> Location {
        self.nth(file, 0)
    }

    /// Holds one value while a cycle turns. It is not the relay, if the cycle goes through memory.
    fn holder(self, cycle: &[Location]) -> Location {
        let file = if cycle[0].file().is_scalar() { File::Sgpr } else { File::Vgpr };
        if cycle.iter().all(|location| location.is_register()) { self.nth(file, 0) } else { self.nth(file, 1) }
    }

    /// Takes the address of a slot that no offset field reaches.
    pub fn for_address(self) -> Reg {
        Reg::vgpr(self.vgprs.end() as u16 - 1, 1)
    }
}

#[derive(Default)]
pub struct Sequencer {
    /// The parallel copy. Moves to one location must bring equal values.
    pub moves: Vec<Move>,
    /// For each move, how many others have yet to read its destination; `MADE` once it is made.
    readers: Vec<u32>,
    pub transfers: Vec<Transfer>,
}

const MADE: u32 = u32::MAX;

impl Sequencer {
    /// Empties `moves` into `transfers`. Finding spares takes time, so they are asked for only when needed.
    pub fn run(&mut self, spares: impl Fn() -> Spares) {
        // Of the moves to one location, one that is no move at all wins.
        self.moves.sort_by_key(|it| (it.to, it.from != it.to));
        self.moves.dedup_by_key(|it| it.to);
        self.moves.retain(|it| it.to != it.from);

        self.count_readers();
        self.make_unblocked_moves(&spares);
        for index in 0..self.moves.len() {
            if self.readers[index] != MADE {
                self.turn_cycle(index, &spares);
            }
        }
        self.moves.clear();
    }

    /// The move that overwrites this one's source.
    fn source_writer(&self, index: usize) -> Option<usize> {
        self.moves.binary_search_by_key(&self.moves[index].from, |it| it.to).ok()
    }

    fn count_readers(&mut self) {
        self.readers.clear();
        self.readers.resize(self.moves.len(), 0);
        for index in 0..self.moves.len() {
            if let Some(writer) = self.source_writer(index) {
                self.readers[writer] += 1;
            }
        }
    }

    /// Goes through the moves in order, and back to an earlier one as soon as that is unblocked. Keeping the order
    /// keeps the halves of a pair together.
    fn make_unblocked_moves(&mut self, spares: &impl Fn() -> Spares) {
        for reached in 0..self.moves.len() {
            let mut index = reached;
            while index <= reached && self.readers[index] == 0 {
                self.readers[index] = MADE;
                self.transfer(self.moves[index], spares);
                let Some(writer) = self.source_writer(index) else { break };
                self.readers[writer] -= 1;
                index = writer;
            }
        }
    }

    fn turn_cycle(&mut self, first: usize, spares: &impl Fn() -> Spares) {
        // Each location takes the value of the next, and the last that of the first.
        let mut cycle = Vec::new();
        let mut index = first;
        while self.readers[index] != MADE {
            self.readers[index] = MADE;
            cycle.push(self.moves[index].to);
            index = self.source_writer(index).expect("only cycles are left");
        }

        if cycle.iter().all(|location| location.file() == File::Vgpr) {
            self.transfers.extend(cycle.windows(2).map(|pair| Transfer::Swap(pair[0], pair[1])));
            return;
        }

        let holder = spares().holder(&cycle);
        cycle.insert(0, holder);
        cycle.push(holder);
        for pair in cycle.windows(2) {
            self.transfer(Move { to: pair[0], from: pair[1] }, spares);
        }
    }

    /// Makes one move, through a spare register if no instruction goes straight from its source to its destination.
    fn transfer(&mut self, direct: Move, spares: &impl Fn() -> Spares) {
        let relay_file = match (direct.to.file(), direct.from.file()) {
            (File::Vgpr | File::Slot | File::Lane, File::Lane) | (File::Lane, File::Const) => File::Sgpr,
            (File::Slot, File::Slot | File::Sgpr | File::Const) => File::Vgpr,
            _ => {
                self.transfers.push(Transfer::Move(direct));
                return;
            }
        };
        let relay = spares().relay(relay_file);
        self.transfers.push(Transfer::Move(Move { to: relay, from: direct.from }));
        self.transfer(Move { to: direct.to, from: relay }, spares);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn random_copies_arrive() {
        let mut random = fastrand::Rng::with_seed(2);
        let two_of = |file| [Location::numbered(file, 0), Location::numbered(file, 1)];
        let scalars = [File::Sgpr, File::Lane, File::Const].map(two_of).concat();
        let all = [File::Sgpr, File::Lane, File::Const, File::Vgpr, File::Slot].map(two_of).concat();
        let spares = Spares { sgprs: BankSet::range(8..10), vgprs: BankSet::range(8..10) };

        for _ in 0..2000 {
            let mut moves = Vec::new();
            for &to in all.iter().filter(|to| to.file() != File::Const) {
                let sources = if to.file().is_scalar() { &scalars } else { &all };
                moves.push(Move { to, from: sources[random.usize(..sources.len())] });
            }
            let mut sequencer = Sequencer { moves: moves.clone(), ..Sequencer::default() };
            sequencer.run(|| spares);

            let mut contents: BTreeMap<Location, Location> = all.iter().map(|&it| (it, it)).collect();
            for transfer in sequencer.transfers {
                match transfer {
                    Transfer::Move(Move { to, from }) => contents.extend([(to, contents[&from])]),
                    Transfer::Swap(a, b) => contents.extend([(a, contents[&b]), (b, contents[&a])]),
                }
            }
            assert!(moves.iter().all(|it| contents[&it.to] == it.from), "{moves:?}");
        }
    }
}
