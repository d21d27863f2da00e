//! Writes the code of a listing whose variables all have locations.

use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::SmallVec;

use super::assign::LiveMatrix;
use super::check::Event;
use super::copies::{Move, Sequencer, Spares, Transfer};
use super::frame::{Direction, FrameLayout, constant};
use super::location::Location;
use crate::codegen::Context;
use crate::codegen::inline_asm::Assembler;
use crate::codegen::listing::{Action, CopyOrigin, Listing, Point, Step, VariableKind};
use crate::diag::{Error, bail};
use crate::isa::{self, BankSet, Code, Inst, Label, Opcode, Reg, Type};
use crate::mir::{self, Op, Operand, VReg};

/// Where everything is.
pub struct Assignment<'a> {
    pub locations: PrimaryMap<VReg, Location>,
    pub frame: FrameLayout<'a>,
    /// Never assigned.
    pub spares: Spares,
    /// The SGPRs that a copy may borrow where they are not occupied. The spares are the highest, so borrowing keeps
    /// the function's count of SGPRs low.
    pub borrowable_sgprs: BankSet,
    pub sgpr_matrix: LiveMatrix,
}

impl Assignment<'_> {
    /// An instruction's operands in their registers. `variables` are the dwords of its tuples, in order.
    #[inline]
    fn operands(&self, operands: &[Operand], mut variables: &[VReg]) -> impl Iterator<Item = isa::Operand> {
        operands.iter().map(move |&operand| match operand {
            Operand::Virtual(tuple) | Operand::Fixed(tuple, _) => {
                let first = self.locations[variables[0]].reg().expect("operands are in registers");
                variables = &variables[tuple.len.into()..];
                first.part(0, tuple.len).into()
            }
            Operand::Physical(reg) => reg.into(),
            Operand::Const(bits) => isa::Operand::Const(bits),
            Operand::Off => isa::Operand::Off,
            Operand::Block(block) => isa::Operand::Label(Label::new(block.index())),
            Operand::Symbol(symbol) => isa::Operand::Symbol(symbol),
            Operand::Scratch => self.frame.descriptor().into(),
        })
    }
}

/// Also returns, if the context asks for a check, the events of each block.
pub fn lower<'a>(
    listing: &Listing<'a>,
    assignment: &Assignment,
    context: &Context,
) -> Result<(Code, Vec<Vec<Event<'a>>>), Error> {
    let blocks = &listing.function.blocks;
    let mut lowering = Lowering {
        listing,
        assignment,
        context,
        is_read: reads_in_place(listing, assignment),
        code: Code::with_labels(blocks.len() as u32),
        events: Vec::new(),
        sequencer: Sequencer::default(),
        assembler: Assembler::new(context.target.processor),
    };

    lowering.code.blocks.reserve(blocks.len());
    for block in blocks.keys() {
        // With room for the waits that are yet to come.
        let steps = listing.points(block).len() as usize;
        let insts = Vec::with_capacity(steps + steps / 4);
        lowering.code.blocks.push(isa::Block { label: Label::new(block.index()), insts });
        if context.verify {
            lowering.events.push(Vec::new());
        }
        if block.index() == 0 {
            assignment.frame.prologue(&mut lowering.code);
        }

        for (point, step) in listing.steps_of(block) {
            match step.action {
                Action::Label => {}
                Action::Inst(inst) => lowering.inst(step, inst)?,
                Action::Copy(origin) => lowering.copy(point, step, origin),
            }
        }
    }
    Ok((lowering.code, lowering.events))
}

/// Whether each variable's own register is read. A copy of a constant to another register makes it anew, so a
/// constant's register may be read by nothing, and need not be set.
fn reads_in_place(listing: &Listing, assignment: &Assignment) -> Vec<bool> {
    let mut is_read = vec![false; listing.variables.len()];
    for step in listing.steps.values() {
        if step.is_copy() {
            for (def, source) in listing.copy_pairs(step) {
                let to = assignment.locations[def];
                is_read[source.index()] |= to == assignment.locations[source] || !to.is_register();
            }
        } else {
            for source in listing.uses(step) {
                is_read[source.index()] = true;
            }
        }
    }
    is_read
}

type Operands = SmallVec<[isa::Operand; 8]>;

struct Lowering<'a, 'b> {
    listing: &'b Listing<'a>,
    assignment: &'b Assignment<'b>,
    context: &'b Context<'b>,
    is_read: Vec<bool>,
    code: Code,
    /// Empty unless the allocation is to be checked.
    events: Vec<Vec<Event<'a>>>,
    sequencer: Sequencer,
    assembler: Assembler<'a>,
}

impl<'a> Lowering<'a, '_> {
    fn record(&mut self, event: impl FnOnce() -> Event<'a>) {
        if let Some(events) = self.events.last_mut() {
            events.push(event());
        }
    }

    fn inst(&mut self, step: &Step, inst: &'a mir::Inst) -> Result<(), Error> {
        let function = self.listing.function;
        let assignment = self.assignment;
        let variables = self.listing.operands_of(step);
        let operands = || assignment.operands(function.operands_of(inst), variables);
        self.record(|| Event::Inst(inst, operands().collect()));

        let start = self.code.end();
        match inst.op {
            Op::Machine(opcode) => {
                let mut explicit = [isa::Operand::Off; Inst::MAX_OPERANDS];
                for (slot, operand) in explicit[..opcode.info().operands.len()].iter_mut().zip(operands()) {
                    *slot = operand;
                }
                self.code.push(Inst::of_parts(opcode, explicit, inst.modifiers));
            }
            Op::Entry | Op::Undef => {}
            Op::Call => {
                let target = operands().nth(inst.defs.into()).expect("a call has a target");
                assignment.frame.call(&mut self.code, target);
            }
            Op::Return => assignment.frame.epilogue(&mut self.code),
            Op::Asm(id) => self.inline_asm(inst, &function.asms[id], &operands().collect::<Operands>())?,
        }
        self.code.locate_from(start, inst.location);
        Ok(())
    }

    fn inline_asm(&mut self, inst: &mir::Inst, asm: &'a mir::Asm, operands: &[isa::Operand]) -> Result<(), Error> {
        let function = self.listing.function;
        let frame = &self.assignment.frame;
        if function.sources(inst).iter().filter_map(|it| it.pin()).any(|reg| frame.holds_stack(reg)) {
            bail!(asm.span, "an input of this inline assembly is fixed to a register that the stack needs");
        }

        // A statement that does not declare a write is trusted to undo it.
        let declared = function.defs(inst).iter().filter_map(|it| it.pin()).chain(asm.clobbers.iter().copied());
        let must_keep = |reg| frame.holds_stack(reg) && declared.clone().any(|other| other.overlaps(reg));
        let appended = self.assembler.append(&asm.template, operands, must_keep, &mut self.code);
        let repeated_lines = appended.map_err(|message| Error::new(asm.span, message))?;

        // What is written out in the source has paid for itself; what `.rept` makes has not.
        self.context.work.spend(repeated_lines, asm.span)
    }

    fn copy(&mut self, point: Point, step: &Step, origin: CopyOrigin<'a>) {
        for (def, source) in self.listing.copy_pairs(step) {
            if let Some(needed) = self.move_for(def, source) {
                self.sequencer.moves.push(needed);
            }
        }

        // Coalescing has left nothing of most copies.
        if !self.sequencer.moves.iter().all(|it| it.to == it.from) {
            self.write_moves(point);
        }
        self.sequencer.moves.clear();
        self.record(|| Event::Rename(origin));
    }

    fn write_moves(&mut self, point: Point) {
        let Assignment { spares, borrowable_sgprs, sgpr_matrix, .. } = self.assignment;
        self.sequencer.run(|| {
            let occupied = sgpr_matrix.taken(point.previous().until(point.next()));
            Spares { sgprs: spares.sgprs | (*borrowable_sgprs & !occupied), vgprs: spares.vgprs }
        });

        let mut transfers = std::mem::take(&mut self.sequencer.transfers);
        self.write_transfers(&transfers);
        transfers.clear();
        self.sequencer.transfers = transfers;
    }

    /// The move that one pair of a copy needs, unless nothing reads its result or nothing defines its source.
    fn move_for(&self, def: VReg, source: VReg) -> Option<Move> {
        let variables = &self.listing.variables;
        if variables[def].is_constant() && !self.is_read[def.index()] {
            return None;
        }

        let to = self.assignment.locations[def];
        let from = self.assignment.locations[source];
        match variables[source].kind {
            VariableKind::Const(bits) if to != from && to.is_register() => {
                Some(Move { to, from: Location::Constant(bits) })
            }
            _ if variables[source].is_defined() || matches!(from, Location::Constant(_)) => Some(Move { to, from }),
            _ => None,
        }
    }

    fn write_transfers(&mut self, transfers: &[Transfer]) {
        for &transfer in transfers {
            self.record(|| Event::Transfer(transfer));
        }

        let mut rest = transfers;
        while let [first, others @ ..] = rest {
            if let (Transfer::Move(low), [Transfer::Move(high), after @ ..]) = (first, others)
                && let Some(inst) = self.pair_move(*low, *high)
            {
                self.code.push(inst);
                rest = after;
                continue;
            }
            match *first {
                Transfer::Move(single) => self.write_move(single),
                Transfer::Swap(a, b) => self.write_swap(a, b),
            }
            rest = others;
        }
    }

    /// The `s_mov_b64` that makes both moves.
    fn pair_move(&self, low: Move, high: Move) -> Option<Inst> {
        let to = sgpr_pair(low.to, high.to)?;
        let from = match (low.from, high.from) {
            (Location::Constant(low), Location::Constant(high)) => {
                let bits = u64::from(high) << 32 | u64::from(low);
                let is_literal = bits <= i32::MAX as u64;
                if !is_literal && !isa::is_inline(bits, Type::B64, self.context.target.processor) {
                    return None;
                }
                isa::Operand::Const(bits)
            }
            (low, high) => sgpr_pair(low, high)?.into(),
        };
        Some(Inst::new(Opcode::s_mov_b64, &[to.into(), from]))
    }

    /// `a ^= b; b ^= a; a ^= b`, which needs no third register.
    fn write_swap(&mut self, a: Location, b: Location) {
        for to in [a, b, a] {
            self.code.push(Inst::new(Opcode::v_xor_b32, &[operand(to), operand(a), operand(b)]));
        }
    }

    fn write_move(&mut self, Move { to, from }: Move) {
        let code = &mut self.code;
        let frame = &self.assignment.frame;
        let address = || self.assignment.spares.for_address();
        match (to, from) {
            (Location::Slot(slot), Location::Register(vgpr)) => {
                frame.access_slot(code, Direction::Store, vgpr, slot, address);
            }
            (Location::Register(vgpr), Location::Slot(slot)) => {
                frame.access_slot(code, Direction::Load, vgpr, slot, address);
            }
            (Location::Lane(lane), _) => frame.spill_scalar(code, lane, operand(from)),
            (Location::Register(sgpr), Location::Lane(lane)) => frame.reload_scalar(code, sgpr, lane),
            (Location::Register(reg), _) => {
                let opcode = if reg.is_vgpr() { Opcode::v_mov_b32 } else { Opcode::s_mov_b32 };
                code.push(Inst::new(opcode, &[reg.into(), operand(from)]));
            }
            _ => unreachable!("the sequencer relays a move from {from:?} to {to:?}"),
        }
    }
}

fn operand(location: Location) -> isa::Operand {
    match location {
        Location::Register(reg) => reg.into(),
        Location::Constant(bits) => constant(bits),
        Location::Lane(_) | Location::Slot(_) => unreachable!("memory is no operand"),
    }
}

/// The aligned pair of scalar registers with these halves.
fn sgpr_pair(low: Location, high: Location) -> Option<Reg> {
    let pair = low.reg()?.part(0, 2);
    let is_pair = pair.is_scalar() && pair.index().is_multiple_of(2) && high == Location::Register(pair.hi());
    is_pair.then_some(pair)
}
