//! Checks an allocation against the machine IR, knowing nothing of live ranges, webs or spills.
//!
//! Each operand makes a claim: this place holds that virtual register. Claims travel backwards along every path,
//! through the transfers that the allocator wrote, until the definition that makes them true. One that meets any other
//! write to its place, or its register's definition elsewhere, shows a fault.

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::copies::{Place, Transfer};
use super::frame::Frame;
use crate::codegen::flow::Flow;
use crate::codegen::program::{File, Origin, constant_of};
use crate::isa::{self, Flags, Reg};
use crate::mir::{Bank, BlockId, Function, Inst, Op, Operand, PhiInput, VReg};

/// What the final code does, in its order.
pub enum Event<'a> {
    Inst(&'a Inst, Vec<isa::Operand>),
    Transfer(Transfer),
    /// Phis, a constant or an undefined value take effect: values get new names, wherever they are.
    Names(Origin<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Name {
    Reg(VReg),
    /// The input that this phi will read.
    Input(VReg),
    Const(u32),
}

type Claim = (Place, Name);

#[derive(Clone, Copy, Default)]
struct Definitions {
    count: u32,
    first_block: Option<BlockId>,
    /// For a phi, the first of its predecessors.
    first_input: Option<BlockId>,
    constant: Option<u32>,
    is_undef: bool,
}

struct Checker<'a> {
    function: &'a Function,
    flow: &'a Flow<'a>,
    frame: &'a Frame<'a>,
    definitions: SecondaryMap<VReg, Definitions>,
    claims: Vec<Claim>,
}

pub fn check(function: &Function, flow: &Flow, frame: &Frame, events: &[Vec<Event>]) -> Result<(), String> {
    let mut checker = Checker { function, flow, frame, definitions: definitions(function), claims: Vec::new() };
    let mut seen: SecondaryMap<BlockId, BTreeSet<Claim>> = SecondaryMap::new();
    let mut fresh: SecondaryMap<BlockId, Vec<Claim>> = SecondaryMap::new();
    let mut pending: BTreeSet<BlockId> = function.blocks.keys().collect();
    while let Some(block) = pending.pop_last() {
        checker.claims = std::mem::take(&mut fresh[block]);
        for event in events[block.index()].iter().rev() {
            checker.undo(block, event).map_err(|message| format!("in {block}, {message}"))?;
        }
        for &(place, name) in &checker.claims {
            if block.index() == 0 && checker.first_live_block(name) > block {
                return Err(format!("{place:?} should hold {name:?} at the entry"));
            }
            for &pred in flow.preds(block, place.file.is_scalar()) {
                if !checker.is_skipped(place, name, pred) && seen[pred].insert((place, name)) {
                    fresh[pred].push((place, name));
                    pending.insert(pred);
                }
            }
        }
    }
    Ok(())
}

fn definitions(function: &Function) -> SecondaryMap<VReg, Definitions> {
    let mut all: SecondaryMap<VReg, Definitions> = SecondaryMap::new();
    for (id, block) in &function.blocks {
        for phi in &block.phis {
            let first_input = block.logical_preds.iter().copied().min();
            all[phi.result] = Definitions { count: 1, first_block: Some(id), first_input, ..Definitions::default() };
        }
        for inst in block.insts.iter().chain(&block.exit) {
            for (index, reg) in dwords(function, function.defs(inst)).enumerate() {
                let known = &mut all[reg];
                known.count += 1;
                known.first_block.get_or_insert(id);
                known.constant =
                    constant_of(function, inst).map(|bits| (bits >> (32 * index)) as u32).filter(|_| known.count == 1);
                known.is_undef = inst.op == Op::Undef && known.count == 1;
            }
        }
    }
    all
}

fn dwords<'a>(function: &'a Function, operands: &'a [Operand]) -> impl Iterator<Item = VReg> {
    operands.iter().filter_map(|operand| operand.tuple()).flat_map(|tuple| function.regs(tuple).iter().copied())
}

impl Checker<'_> {
    fn first_live_block(&self, name: Name) -> BlockId {
        let first = match name {
            Name::Reg(reg) => match self.definitions[reg] {
                Definitions { count: 1, first_block, .. } => first_block,
                Definitions { first_block, .. } => first_block.map(|block| self.flow.first_live_block(block, None)),
            },
            Name::Input(phi) => {
                let Definitions { first_input, first_block, .. } = self.definitions[phi];
                first_input.map(|block| self.flow.first_live_block(block, first_block))
            }
            Name::Const(_) => None,
        };
        first.unwrap_or(BlockId::new(0))
    }

    /// Whether the wave leaves this block with the scalar undefined, having skipped its definition for want of lanes.
    fn is_skipped(&self, place: Place, name: Name, block: BlockId) -> bool {
        let is_before_inputs = matches!(name, Name::Input(phi) if self.definitions[phi].first_block == Some(block))
            && !self.function.blocks[block].logical_preds.contains(&block);
        place.file.is_scalar() && (block < self.first_live_block(name) || is_before_inputs)
    }

    /// The name under which a virtual register's value is claimed; none if anything will do.
    fn name(&self, reg: VReg) -> Option<Name> {
        let known = self.definitions[reg];
        (known.count > 0 && !known.is_undef).then_some(Name::Reg(reg))
    }

    fn undo(&mut self, block: BlockId, event: &Event) -> Result<(), String> {
        match *event {
            Event::Inst(inst, ref operands) => return self.undo_inst(inst, operands),
            Event::Names(origin) => self.rename(block, origin),
            Event::Transfer(Transfer::Swap(a, b)) => {
                for (place, _) in self.claims.iter_mut().filter(|claim| claim.0 == a || claim.0 == b) {
                    *place = if *place == a { b } else { a };
                }
            }
            Event::Transfer(Transfer::Move(to, from)) => {
                self.check_write(to)?;
                for (_, name) in self.claims.extract_if(.., |claim| claim.0 == to).collect::<Vec<_>>() {
                    let constant = match name {
                        Name::Const(bits) => Some(bits),
                        Name::Reg(reg) => self.definitions[reg].constant,
                        Name::Input(_) => None,
                    };
                    if from.file != File::Const {
                        self.claims.push((from, name));
                    } else if constant != Some(from.number) {
                        return Err(format!("{to:?} should hold {name:?}, but is set to {}", from.number));
                    }
                }
            }
        }
        Ok(())
    }

    fn rename(&mut self, block: BlockId, origin: Origin) {
        let function = self.function;
        let mut renames: Vec<(Name, Option<Name>)> = Vec::new();
        match origin {
            Origin::Inserted => return,
            Origin::Inst(inst) => {
                for (index, def) in dwords(function, function.defs(inst)).enumerate() {
                    let constant = constant_of(function, inst).map(|bits| Name::Const((bits >> (32 * index)) as u32));
                    renames.push((Name::Reg(def), constant));
                }
            }
            Origin::PhiResults => {
                let results = function.blocks[block].phis.iter().map(|phi| phi.result);
                renames.extend(results.map(|phi| (Name::Reg(phi), Some(Name::Input(phi)))));
            }
            Origin::PhiInputs => {
                for succ in function.blocks[block].logical_succs.iter().map(|&succ| &function.blocks[succ]) {
                    let edge =
                        succ.logical_preds.iter().position(|&pred| pred == block).expect("edges are listed twice");
                    renames.extend(succ.phis.iter().map(|phi| {
                        let input = match phi.inputs[edge] {
                            PhiInput::Reg(reg) => self.name(reg),
                            PhiInput::Const(bits) => Some(Name::Const(bits)),
                            PhiInput::Undef => None,
                        };
                        (Name::Input(phi.result), input)
                    }));
                }
            }
        }
        renames.sort_unstable();
        self.claims.retain_mut(|(_, name)| match renames.binary_search_by_key(name, |rename| rename.0) {
            Ok(index) => renames[index].1.map(|earlier| *name = earlier).is_some(),
            Err(_) => true,
        });
    }

    fn check_write(&self, place: Place) -> Result<(), String> {
        if place.is_register() && self.frame.lane_vgprs.contains(&place.reg(1)) {
            return Err(format!("{place:?} is overwritten, but holds spilled scalars"));
        }
        Ok(())
    }

    /// The place and the virtual register of each dword of these operands.
    fn seats(&self, operands: &[Operand], made: &[isa::Operand]) -> Result<Vec<(Place, VReg)>, String> {
        let mut seats = Vec::new();
        for (&operand, made) in operands.iter().zip(made) {
            let (Some(tuple), Some(reg)) = (operand.tuple(), made.reg()) else { continue };
            let regs = self.function.regs(tuple);
            let is_sound = match operand {
                Operand::Fixed(_, fixed) => reg.unit() == fixed.unit(),
                _ if self.function.banks[regs[0]] == Bank::Vector => reg.is_vgpr() && reg.units().end <= Reg::UNITS,
                _ => reg.index() % Reg::sgpr_alignment(tuple.len) == 0 && (reg.is_sgpr() || reg.overlaps(Reg::VCC)),
            };
            if !is_sound {
                return Err(format!("{regs:?} may not be in {reg:?}"));
            }
            seats.extend(Place::dwords(reg).zip(regs.iter().copied()));
        }
        Ok(seats)
    }

    fn check_overlaps(&self, inst: &Inst, defs: &[isa::Operand], sources: &[isa::Operand]) -> Result<(), String> {
        let (ties, early): (Vec<(u8, u8)>, Vec<u8>) = match inst.op {
            Op::Machine(opcode) => {
                let first = |flag| opcode.info().has(flag).then_some(0).into_iter();
                (first(Flags::TIED).map(|def| (def, inst.sources - 1)).collect(), first(Flags::EARLY_CLOBBER).collect())
            }
            Op::Asm(id) => (self.function.asms[id].ties.to_vec(), self.function.asms[id].early_clobbers.to_vec()),
            _ => return Ok(()),
        };
        for (def, result) in (0..).zip(defs) {
            for (source, operand) in (0..).zip(sources) {
                let (Some(result), Some(operand)) = (result.reg(), operand.reg()) else { continue };
                let is_tied = ties.contains(&(def, source));
                if if is_tied { result != operand } else { early.contains(&def) && result.overlaps(operand) } {
                    return Err(format!("{:?} may not write {result:?} and read {operand:?}", inst.op));
                }
            }
        }
        Ok(())
    }

    fn undo_inst(&mut self, inst: &Inst, operands: &[isa::Operand]) -> Result<(), String> {
        let (defs, sources) = operands.split_at(inst.defs.into());
        self.check_overlaps(inst, defs, sources)?;
        for (place, reg) in self.seats(self.function.defs(inst), defs)? {
            self.check_write(place)?;
            self.claims.retain(|&claim| claim != (place, Name::Reg(reg)));
            if let Some((other, name)) = self.claims.iter().find(|claim| claim.0 == place || claim.1 == Name::Reg(reg))
            {
                return Err(format!("{other:?} should hold {name:?}, but {:?} puts {reg} in {place:?}", inst.op));
            }
        }
        for file in [File::Sgpr, File::Vgpr] {
            let (_, clobbers) = self.frame.clobbers(inst, file);
            clobbers.iter().try_for_each(|number| self.check_write(Place { file, number }))?;
            if let Some((place, name)) =
                self.claims.iter().find(|(it, _)| it.file == file && clobbers.contains(it.number))
            {
                return Err(format!("{place:?} should hold {name:?}, but {:?} overwrites it", inst.op));
            }
        }
        for (place, reg) in self.seats(self.function.sources(inst), sources)? {
            if let Some(name) = self.name(reg).filter(|&name| !self.claims.contains(&(place, name))) {
                self.claims.push((place, name));
            }
        }
        Ok(())
    }
}
