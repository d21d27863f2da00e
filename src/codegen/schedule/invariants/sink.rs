//! Rematerialisation: moves cheap invariants into the loop that uses them, where that frees enough VGPRs to gain a wave.
//!
//! A front end's optimiser hoists all that it can. An unrolled loop may so be handed a long series of offsets, each
//! with its sign extension, though one register and one addition for each would do:
//!
//! ```text
//! b = v_add a, n;  c = v_add b, n          loop:  use a
//! loop:  use a;  use b;  use c       =>           b = v_add a, n;  use b
//!                                                 c = v_add b, n;  use c
//! ```
//!
//! The walk goes backward from the loop, so it has placed an instruction's users before it comes to the instruction.
//! That may sink if its users are then all in one block of the loop. Any prefix of the resulting list is a valid move.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use super::{Definition, definitions, movable_result, regs};
use crate::codegen::machine_flow::LoopSpan;
use crate::codegen::schedule::pressure::Pressure;
use crate::isa::{Bank, Flags};
use crate::mir::{BlockId, Function, Inst, PhiInput, VReg};

/// A source that is not live in the loop yet is worth a register there if so many instructions read it.
const SHARED_SOURCE_USES: u8 = 3;
/// Twice as many as there are VGPRs. Each move takes time in proportion to the length of its blocks.
const MAX_MOVES: usize = 512;

/// Just before an instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    block: BlockId,
    index: usize,
}

/// Where the users that the walk has passed read a register.
#[derive(Clone, Copy, Default)]
enum Readers {
    #[default]
    None,
    /// All are in one block, and this is the first.
    From(Position),
    /// They are in several blocks, or one of them needs the value in lanes or at times that its own block does not have.
    Scattered,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    readers: Readers,
    /// Whether a reader is in the loop or after it, so that the register is live all round the loop.
    spans_loop: bool,
    /// Of the instructions before the loop. It saturates.
    earlier_readers: u8,
}

struct Move {
    from: Position,
    to: Position,
    /// The pressure that this move and those before it take off the loop.
    freed: Pressure,
}

pub struct Sinking {
    /// Last to first.
    moves: Vec<Move>,
}

impl Sinking {
    /// All that could sink into a loop.
    pub(in crate::codegen::schedule) fn find(function: &Function, span: &LoopSpan) -> Sinking {
        let definitions = definitions(function);
        let mut walk = Walk::new(function, span);
        let mut freed = Pressure::ZERO;
        let mut moves = Vec::new();
        for (block, data) in function.blocks.iter().rev() {
            for (index, inst) in data.insts.iter().enumerate().rev() {
                let mut position = Position { block, index };
                if block < span.header
                    && moves.len() < MAX_MOVES
                    && let Some(to) = walk.destination(inst, &definitions)
                {
                    freed += Pressure::of_bank(Bank::Vector) - walk.newly_live(inst);
                    moves.push(Move { from: position, to, freed });
                    position = to;
                }
                walk.note_reads(inst, position);
            }
        }
        Sinking { moves }
    }

    /// For each number of moves from one up, the pressure that they take off the loop.
    pub(in crate::codegen::schedule) fn savings(&self) -> impl Iterator<Item = Pressure> {
        self.moves.iter().map(|sunk| sunk.freed)
    }

    pub(in crate::codegen::schedule) fn truncate(&mut self, count: usize) {
        self.moves.truncate(count);
    }

    pub fn apply(self, function: &mut Function) {
        // Going from last to first keeps the positions of the other moves right. Of two instructions with one
        // destination, the earlier is inserted later, and so ends up first.
        let remove = |sunk: &Move| (sunk.to, function.blocks[sunk.from.block].insts.remove(sunk.from.index));
        let mut arrivals: Vec<(Position, Inst)> = self.moves.iter().map(remove).collect();
        arrivals.sort_by_key(|&(to, _)| Reverse(to));
        for (to, inst) in arrivals {
            function.blocks[to.block].insts.insert(to.index, inst);
        }
    }
}

struct Walk<'a> {
    function: &'a Function,
    span: &'a LoopSpan,
    uses: SecondaryMap<VReg, Uses>,
}

impl<'a> Walk<'a> {
    fn new(function: &'a Function, span: &'a LoopSpan) -> Walk<'a> {
        let mut uses = SecondaryMap::<VReg, Uses>::with_capacity(function.banks.len());
        for (id, block) in &function.blocks {
            let of_phis = block.phis.iter().flat_map(|phi| &phi.inputs).filter_map(|input| match *input {
                PhiInput::Reg(reg) => Some(reg),
                PhiInput::Const(_) | PhiInput::Undef => None,
            });
            for reg in of_phis.chain(block.exit.iter().flat_map(|inst| regs(function, function.sources(inst)))) {
                uses[reg].readers = Readers::Scattered;
                uses[reg].spans_loop |= id > span.header;
            }
            if id < span.header {
                for reg in block.insts.iter().flat_map(|inst| regs(function, function.sources(inst))) {
                    uses[reg].earlier_readers = uses[reg].earlier_readers.saturating_add(1);
                }
            }
        }
        Walk { function, span, uses }
    }

    fn note_reads(&mut self, inst: &Inst, position: Position) {
        let reads_own_lanes = inst.has(Flags::READS_EXEC) && !inst.has(Flags::CROSS_LANE | Flags::WMMA);
        for reg in regs(self.function, self.function.sources(inst)) {
            let uses = &mut self.uses[reg];
            uses.spans_loop |= position.block >= self.span.header;
            uses.readers = match uses.readers {
                Readers::None if reads_own_lanes => Readers::From(position),
                Readers::From(first) if reads_own_lanes && first.block == position.block => {
                    Readers::From(first.min(position))
                }
                _ => Readers::Scattered,
            };
        }
    }

    /// Where in the loop an instruction that stands before it could go, if that brings the pressure down.
    fn destination(&self, inst: &Inst, definitions: &SecondaryMap<VReg, Definition>) -> Option<Position> {
        let function = self.function;
        let result = movable_result(function, inst).filter(|&result| function.banks[result] == Bank::Vector)?;
        let Readers::From(first) = self.uses[result].readers else { return None };

        let is_ssa = |reg| matches!(definitions[reg], Definition::Once(_));
        let is_unread = |reg| matches!(self.uses[reg].readers, Readers::None);
        let is_affordable = |reg| {
            let Uses { spans_loop, earlier_readers, .. } = self.uses[reg];
            spans_loop || earlier_readers >= SHARED_SOURCE_USES || function.banks[reg] == Bank::Scalar
        };
        let may_sink = self.span.contains(first.block)
            && is_ssa(result)
            && regs(function, &function.defs(inst)[1..]).all(|mask| is_ssa(mask) && is_unread(mask))
            && regs(function, function.sources(inst)).all(|source| is_ssa(source) && is_affordable(source));
        may_sink.then_some(first)
    }

    /// The sources that would become live all round the loop.
    fn newly_live(&self, inst: &Inst) -> Pressure {
        let function = self.function;
        let sources = regs(function, function.sources(inst)).filter(|&source| !self.uses[source].spans_loop);
        sources.fold(Pressure::ZERO, |sum, source| sum + Pressure::of_bank(function.banks[source]))
    }
}
