//! Writes the final code of a program whose variables all have places.

use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::SmallVec;

use super::check::Event;
use super::copies::{Place, Sequencer, Spares, Transfer};
use super::frame::{Frame, constant};
use super::occupancy::Occupancy;
use super::regset::RegSet;
use crate::codegen::program::{Action, File, Kind, Origin, Point, Program, Step};
use crate::codegen::{Context, inline_asm};
use crate::diag::{Error, bail};
use crate::isa::{self, Code, Inst, Label, Opcode, Reg, Type};
use crate::mir::{self, Op, Operand, VReg};

/// Where everything is.
pub struct Assignment<'a> {
    pub places: PrimaryMap<VReg, Place>,
    pub frame: Frame<'a>,
    /// Never allocated.
    pub spares: Spares,
    /// The SGPRs that a copy may borrow where they are not occupied, which keeps the count lower than the spares do.
    pub borrowable: RegSet,
    pub scalar_occupancy: Occupancy,
}

/// Also returns, if the context asks for a check, the events of each block.
pub fn lower<'a>(
    program: &Program<'a>,
    assignment: &Assignment,
    context: &Context,
) -> Result<(Code, Vec<Vec<Event<'a>>>), Error> {
    let blocks = &program.function.blocks;
    let mut lowering = Lowering {
        program,
        assignment,
        context,
        is_read: reads_in_place(program, assignment),
        code: Code::with_labels(blocks.len() as u32),
        events: Vec::new(),
        sequencer: Sequencer::default(),
    };
    for block in blocks.keys() {
        let points = program.points(block);
        lowering
            .code
            .blocks
            .push(isa::Block { label: Label::new(block.index()), insts: Vec::with_capacity(points.len()) });
        lowering.events.extend(context.verify.then(Vec::new));
        if block.index() == 0 {
            assignment.frame.prologue(&mut lowering.code);
        }
        for (point, step) in program.steps_of(block) {
            match step.action {
                Action::Label => {}
                Action::Inst(inst) => lowering.inst(step, inst)?,
                Action::Copy(origin) => lowering.copy(point, step, origin),
            }
        }
    }
    Ok((lowering.code, lowering.events))
}

/// Which variables' own registers are read. A copy of a constant makes it anew, so its register may be read by nothing.
fn reads_in_place(program: &Program, assignment: &Assignment) -> Vec<bool> {
    let mut is_read = vec![false; program.variables.len()];
    for step in &program.steps {
        if let Action::Copy(_) = step.action {
            for (def, source) in program.pairs(step) {
                let (to, from) = (assignment.places[def], assignment.places[source]);
                is_read[source.index()] |= to == from || !to.is_register();
            }
        } else {
            program.uses(step).iter().for_each(|source| is_read[source.index()] = true);
        }
    }
    is_read
}

struct Lowering<'a, 'b> {
    program: &'b Program<'a>,
    assignment: &'b Assignment<'b>,
    context: &'b Context<'b>,
    is_read: Vec<bool>,
    code: Code,
    events: Vec<Vec<Event<'a>>>,
    sequencer: Sequencer,
}

impl<'a> Lowering<'a, '_> {
    fn record(&mut self, event: impl FnOnce() -> Event<'a>) {
        if let Some(events) = self.events.last_mut() {
            events.push(event());
        }
    }

    fn inst(&mut self, step: &Step, inst: &'a mir::Inst) -> Result<(), Error> {
        let Assignment { places, frame, .. } = self.assignment;
        let function = self.program.function;
        let mut operands: SmallVec<[isa::Operand; 6]> = SmallVec::new();
        for (list, mut variables) in
            [(function.defs(inst), self.program.defs(step)), (function.sources(inst), self.program.uses(step))]
        {
            for &operand in list {
                operands.push(match operand {
                    Operand::Virtual(tuple) | Operand::Fixed(tuple, _) => {
                        let first = variables[0];
                        variables = &variables[tuple.len.into()..];
                        places[first].reg(tuple.len).into()
                    }
                    Operand::Physical(reg) => reg.into(),
                    Operand::Const(bits) => isa::Operand::Const(bits),
                    Operand::Off => isa::Operand::Off,
                    Operand::Block(block) => isa::Operand::Label(Label::new(block.index())),
                    Operand::Symbol(symbol) => isa::Operand::Symbol(symbol),
                    Operand::Scratch => frame.descriptor().into(),
                });
            }
        }
        self.record(|| Event::Inst(inst, operands.to_vec()));
        match inst.op {
            Op::Machine(opcode) => {
                self.code.push(Inst::with_modifiers(opcode, &operands[..opcode.info().operands.len()], inst.modifiers));
            }
            Op::Entry | Op::Undef => {}
            Op::Call => frame.call(&mut self.code, operands[usize::from(inst.defs)]),
            Op::Return => frame.leave(&mut self.code),
            Op::Asm(id) => {
                let asm = &function.asms[id];
                if function.sources(inst).iter().filter_map(|it| it.pin()).any(|reg| frame.holds_stack(reg)) {
                    bail!(asm.span, "an input of this inline assembly is fixed to a register that the stack needs");
                }
                // A statement that does not declare a write is trusted to undo it.
                let declared = function.defs(inst).iter().filter_map(|it| it.pin()).chain(asm.clobbers.iter().copied());
                let must_keep = |reg| frame.holds_stack(reg) && declared.clone().any(|other| other.overlaps(reg));
                let processor = self.context.target.processor;
                let statements = inline_asm::expand(&asm.template, &operands, processor, must_keep, &mut self.code)
                    .map_err(|message| Error::new(asm.span, message))?;
                // What is written out in the source has paid for itself; what `.rept` makes has not.
                self.context.work.spend(statements.saturating_sub(asm.template.lines().count()), asm.span)?;
            }
        }
        Ok(())
    }

    fn copy(&mut self, point: Point, step: &Step, origin: Origin<'a>) {
        let (variables, places) = (&self.program.variables, &self.assignment.places);
        for (def, source) in self.program.pairs(step) {
            let (to, from) = (places[def], places[source]);
            let is_unread = matches!(variables[def].kind, Kind::Const(_)) && !self.is_read[def.index()];
            match variables[source].kind {
                _ if is_unread => {}
                Kind::Const(number) if to != from && to.is_register() => {
                    self.sequencer.moves.push((to, Place { file: File::Const, number }));
                }
                _ if variables[source].defs == 0 && from.file != File::Const => {}
                _ => self.sequencer.moves.push((to, from)),
            }
        }
        self.write_moves(point);
        self.record(|| Event::Names(origin));
    }

    fn write_moves(&mut self, point: Point) {
        let Assignment { spares, borrowable, scalar_occupancy, .. } = self.assignment;
        self.sequencer.run(|| Spares {
            sgprs: spares.sgprs | *borrowable & !scalar_occupancy.taken(point - 1..point + 1),
            vgprs: spares.vgprs,
        });
        let mut transfers = std::mem::take(&mut self.sequencer.transfers);
        for &transfer in &transfers {
            self.record(|| Event::Transfer(transfer));
        }
        let mut rest = transfers.as_slice();
        while let [first, others @ ..] = rest {
            let pair = others.first().and_then(|&second| self.pair_move(*first, second));
            match pair {
                Some(inst) => self.code.push(inst),
                None => self.transfer(*first),
            }
            rest = &others[usize::from(pair.is_some())..];
        }
        transfers.clear();
        self.sequencer.transfers = transfers;
    }

    /// The `s_mov_b64` that makes both transfers.
    fn pair_move(&self, first: Transfer, second: Transfer) -> Option<Inst> {
        let (Transfer::Move(to, from), Transfer::Move(to_high, from_high)) = (first, second) else { return None };
        let is_pair = |low: Place, high: Place| {
            low.file == File::Sgpr && low.number.is_multiple_of(2) && high == Place { number: low.number + 1, ..low }
        };
        let bits = u64::from(from_high.number) << 32 | u64::from(from.number);
        let fits = || isa::is_inline(bits, Type::B64, self.context.target.processor) || bits <= i32::MAX as u64;
        let source = match (from.file, from_high.file) {
            (File::Const, File::Const) if fits() => isa::Operand::Const(bits),
            _ if is_pair(from, from_high) => from.reg(2).into(),
            _ => return None,
        };
        is_pair(to, to_high).then(|| Inst::new(Opcode::s_mov_b64, &[to.reg(2).into(), source]))
    }

    fn transfer(&mut self, transfer: Transfer) {
        let (code, frame) = (&mut self.code, &self.assignment.frame);
        let operand =
            |place: Place| if place.file == File::Const { constant(place.number) } else { place.reg(1).into() };
        let address = || Reg::vgpr(self.assignment.spares.vgprs.end() as u16 - 1, 1);
        match transfer {
            Transfer::Swap(a, b) => {
                for to in [a, b, a] {
                    code.push(Inst::new(Opcode::v_xor_b32, &[to, a, b].map(operand)));
                }
            }
            Transfer::Move(to, from) => match (to.file, from.file) {
                (File::Slot, _) => frame.access_slot(code, Opcode::buffer_store_dword, from.reg(1), to.number, address),
                (_, File::Slot) => frame.access_slot(code, Opcode::buffer_load_dword, to.reg(1), from.number, address),
                (File::Lane, _) => frame.spill_scalar(code, to.number, operand(from)),
                (_, File::Lane) => frame.reload_scalar(code, to.reg(1), from.number),
                (File::Vgpr, _) => code.push(Inst::new(Opcode::v_mov_b32, &[to, from].map(operand))),
                _ => code.push(Inst::new(Opcode::s_mov_b32, &[to, from].map(operand))),
            },
        }
    }
}
