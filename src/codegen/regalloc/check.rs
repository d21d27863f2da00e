//! Checks an allocation against the machine IR, knowing nothing of live ranges, webs or spills.
//!
//! Each source operand makes a *claim*: this location holds that virtual register. Claims travel backwards along every
//! path, through the transfers that the allocator wrote, until the definition that makes them true. One that meets any
//! other write to its location, or its register's definition elsewhere, shows a fault. Read this upwards:
//!
//! ```text
//! v0 = load            defines %1      the claim (v0, %1) is met
//! slot0 = v0                           (slot0, %1) becomes (v0, %1)
//! v3 = slot0                           (v3, %1) becomes (slot0, %1)
//! store v3             uses %1         claims (v3, %1)
//! ```

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::copies::{Move, Transfer};
use super::frame::FrameLayout;
use super::location::Location;
use crate::codegen::listing::{CopyOrigin, File, constant_of};
use crate::codegen::machine_flow::MachineFlow;
use crate::isa::Bank;
use crate::isa::{self, Flags, Reg};
use crate::mir::{BlockId, Function, Inst, Op, Operand, PhiInput, VReg};

/// What the final code does, in its order.
pub enum Event<'a> {
    /// An instruction, with the operands that it was given.
    Inst(&'a Inst, Vec<isa::Operand>),
    Transfer(Transfer),
    /// Phis, a constant or an undefined value take effect: values get new names, wherever they are.
    Rename(CopyOrigin<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Name {
    Reg(VReg),
    /// The input that the phi with this result will read.
    PhiInput(VReg),
    Const(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    location: Location,
    name: Name,
}

impl Claim {
    fn broken(self, why: std::fmt::Arguments) -> String {
        format!("{:?} should hold {:?}, but {why}", self.location, self.name)
    }
}

/// What is known of a virtual register's definitions.
#[derive(Clone, Copy, Default)]
struct Definitions {
    count: u32,
    first_block: Option<BlockId>,
    /// For a phi, the first of its predecessors.
    first_input: Option<BlockId>,
    /// If the only one is a constant.
    constant: Option<u32>,
    /// Whether the only one is `Undef`.
    is_undef: bool,
}

struct Checker<'a> {
    function: &'a Function,
    flow: &'a MachineFlow,
    frame: &'a FrameLayout<'a>,
    definitions: SecondaryMap<VReg, Definitions>,
    /// What must hold just after the event that is next to be undone.
    claims: Vec<Claim>,
}

pub fn check(
    function: &Function,
    flow: &MachineFlow,
    frame: &FrameLayout,
    events: &[Vec<Event>],
) -> Result<(), String> {
    let mut checker = Checker { function, flow, frame, definitions: definitions(function), claims: Vec::new() };
    // The claims that have ever reached the end of each block, and those that have yet to go through it.
    let mut seen: SecondaryMap<BlockId, BTreeSet<Claim>> = SecondaryMap::new();
    let mut fresh: SecondaryMap<BlockId, Vec<Claim>> = SecondaryMap::new();
    let mut pending: BTreeSet<BlockId> = function.blocks.keys().collect();

    while let Some(block) = pending.pop_last() {
        checker.claims = std::mem::take(&mut fresh[block]);
        for event in events[block.index()].iter().rev() {
            checker.undo(block, event).map_err(|message| format!("in {block}, {message}"))?;
        }

        for &claim in &checker.claims {
            if block.index() == 0 && checker.first_live_block(claim.name) > block {
                return Err(claim.broken(format_args!("the function has only just been entered")));
            }
            for &pred in flow.preds(block, claim.location.file().graph()) {
                if !checker.is_skipped(claim, pred) && seen[pred].insert(claim) {
                    fresh[pred].push(claim);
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
            for (dword, reg) in dwords(function, function.defs(inst)).enumerate() {
                let known = &mut all[reg];
                let is_first = known.count == 0;
                known.count += 1;
                known.first_block.get_or_insert(id);
                known.constant = if is_first { constant_dword(function, inst, dword) } else { None };
                known.is_undef = is_first && inst.op == Op::Undef;
            }
        }
    }
    all
}

fn dwords<'a>(function: &'a Function, operands: &'a [Operand]) -> impl Iterator<Item = VReg> {
    operands.iter().filter_map(|operand| operand.tuple()).flat_map(|tuple| function.regs(tuple).iter().copied())
}

fn constant_dword(function: &Function, inst: &Inst, dword: usize) -> Option<u32> {
    constant_of(function, inst).map(|bits| (bits >> (32 * dword)) as u32)
}

impl Checker<'_> {
    fn first_live_block(&self, name: Name) -> BlockId {
        let first = match name {
            Name::Reg(reg) => match self.definitions[reg] {
                Definitions { count: 1, first_block, .. } => first_block,
                Definitions { first_block, .. } => first_block.map(|block| self.flow.first_live_block(block, None)),
            },
            Name::PhiInput(phi) => {
                let Definitions { first_input, first_block, .. } = self.definitions[phi];
                first_input.map(|block| self.flow.first_live_block(block, first_block))
            }
            Name::Const(_) => None,
        };
        first.unwrap_or(BlockId::new(0))
    }

    /// Whether the wave leaves this block with a scalar undefined, having skipped its definition for want of lanes.
    fn is_skipped(&self, claim: Claim, block: BlockId) -> bool {
        if !claim.location.file().is_scalar() {
            return false;
        }
        let has_read_input =
            matches!(claim.name, Name::PhiInput(phi) if self.definitions[phi].first_block == Some(block));
        let writes_input = self.function.blocks[block].logical_preds.contains(&block);
        block < self.first_live_block(claim.name) || (has_read_input && !writes_input)
    }

    /// The name under which a virtual register's value is claimed; none if anything will do.
    fn name(&self, reg: VReg) -> Option<Name> {
        let known = self.definitions[reg];
        (known.count > 0 && !known.is_undef).then_some(Name::Reg(reg))
    }

    /// Turns the claims after an event into the claims before it.
    fn undo(&mut self, block: BlockId, event: &Event) -> Result<(), String> {
        match *event {
            Event::Inst(inst, ref operands) => self.undo_inst(inst, operands)?,
            Event::Rename(origin) => self.undo_rename(block, origin),
            Event::Transfer(Transfer::Move(made)) => self.undo_move(made)?,
            Event::Transfer(Transfer::Swap(a, b)) => {
                for claim in &mut self.claims {
                    if claim.location == a {
                        claim.location = b;
                    } else if claim.location == b {
                        claim.location = a;
                    }
                }
            }
        }
        Ok(())
    }

    fn undo_move(&mut self, Move { to, from }: Move) -> Result<(), String> {
        self.check_write(to)?;
        let moved: Vec<Claim> = self.claims.extract_if(.., |claim| claim.location == to).collect();
        for claim in moved {
            let Location::Constant(bits) = from else {
                self.claims.push(Claim { location: from, name: claim.name });
                continue;
            };
            let wanted = match claim.name {
                Name::Const(bits) => Some(bits),
                Name::Reg(reg) => self.definitions[reg].constant,
                Name::PhiInput(_) => None,
            };
            if wanted != Some(bits) {
                return Err(claim.broken(format_args!("is set to {bits}")));
            }
        }
        Ok(())
    }

    fn undo_rename(&mut self, block: BlockId, origin: CopyOrigin) {
        let mut renames = self.renames(block, origin);
        renames.sort_unstable();
        self.claims.retain_mut(|claim| {
            let Ok(index) = renames.binary_search_by_key(&claim.name, |&(new, _)| new) else { return true };
            let (_, Some(old)) = renames[index] else { return false };
            claim.name = old;
            true
        });
    }

    /// Each name that takes effect, with the name that its value had before; none if it is undefined.
    fn renames(&self, block: BlockId, origin: CopyOrigin) -> Vec<(Name, Option<Name>)> {
        let function = self.function;
        let mut renames = Vec::new();
        match origin {
            CopyOrigin::Inserted => {}
            CopyOrigin::Inst(inst) => {
                for (dword, def) in dwords(function, function.defs(inst)).enumerate() {
                    renames.push((Name::Reg(def), constant_dword(function, inst, dword).map(Name::Const)));
                }
            }
            CopyOrigin::PhiResults => {
                for phi in &function.blocks[block].phis {
                    renames.push((Name::Reg(phi.result), Some(Name::PhiInput(phi.result))));
                }
            }
            CopyOrigin::PhiInputs => {
                for &succ in &function.blocks[block].logical_succs {
                    let succ = &function.blocks[succ];
                    let edge =
                        succ.logical_preds.iter().position(|&pred| pred == block).expect("both ends list an edge");
                    for phi in &succ.phis {
                        let input = match phi.inputs[edge] {
                            PhiInput::Reg(reg) => self.name(reg),
                            PhiInput::Const(bits) => Some(Name::Const(bits)),
                            PhiInput::Undef => None,
                        };
                        renames.push((Name::PhiInput(phi.result), input));
                    }
                }
            }
        }
        renames
    }

    fn check_write(&self, location: Location) -> Result<(), String> {
        if location.reg().is_some_and(|reg| self.frame.lane_vgprs.contains(&reg)) {
            return Err(format!("{location:?} is overwritten, but holds spilled scalars"));
        }
        Ok(())
    }

    fn undo_inst(&mut self, inst: &Inst, operands: &[isa::Operand]) -> Result<(), String> {
        let (defs, sources) = operands.split_at(inst.defs.into());
        self.check_overlaps(inst, defs, sources)?;

        for (location, reg) in self.located_dwords(self.function.defs(inst), defs)? {
            self.check_write(location)?;
            let name = Name::Reg(reg);
            self.claims.retain(|&claim| claim != Claim { location, name });
            if let Some(claim) = self.claims.iter().find(|claim| claim.location == location || claim.name == name) {
                return Err(claim.broken(format_args!("{:?} puts {reg} in {location:?}", inst.op)));
            }
        }

        for file in [File::Sgpr, File::Vgpr] {
            for index in self.frame.clobbers(inst, file).all.iter() {
                // The set may run past the end of the SGPRs, but no claim does.
                let location = Location::numbered(file, index);
                self.check_write(location)?;
                if let Some(claim) = self.claims.iter().find(|claim| claim.location == location) {
                    return Err(claim.broken(format_args!("{:?} overwrites it", inst.op)));
                }
            }
        }

        for (location, reg) in self.located_dwords(self.function.sources(inst), sources)? {
            if let Some(name) = self.name(reg)
                && !self.claims.contains(&Claim { location, name })
            {
                self.claims.push(Claim { location, name });
            }
        }
        Ok(())
    }

    /// The location and the virtual register of each dword of these operands, which must be where they may be.
    fn located_dwords(&self, operands: &[Operand], given: &[isa::Operand]) -> Result<Vec<(Location, VReg)>, String> {
        let mut located = Vec::new();
        for (&operand, given) in operands.iter().zip(given) {
            let (Some(tuple), Some(reg)) = (operand.tuple(), given.reg()) else { continue };
            let regs = self.function.regs(tuple);
            let is_allowed = match operand {
                Operand::Fixed(_, fixed) => reg.unit() == fixed.unit(),
                _ if self.function.banks[regs[0]] == Bank::Vector => {
                    reg.is_vgpr() && reg.index() + u16::from(reg.width()) <= Reg::VGPRS
                }
                _ => reg.index() % Reg::sgpr_alignment(tuple.len) == 0 && (reg.is_sgpr() || reg.overlaps(Reg::VCC)),
            };
            if !is_allowed {
                return Err(format!("{regs:?} may not be in {reg:?}"));
            }
            located.extend(Location::dwords(reg).zip(regs.iter().copied()));
        }
        Ok(located)
    }

    /// A tied source must be in its result's registers, and no other source may overlap an early-clobber result.
    fn check_overlaps(&self, inst: &Inst, defs: &[isa::Operand], sources: &[isa::Operand]) -> Result<(), String> {
        for (def, result) in (0..).zip(defs) {
            for (source, operand) in (0..).zip(sources) {
                let (Some(result), Some(operand)) = (result.reg(), operand.reg()) else { continue };
                let is_allowed = if self.is_tied(inst, def, source) {
                    result == operand
                } else {
                    !self.is_early_clobber(inst, def) || !result.overlaps(operand)
                };
                if !is_allowed {
                    return Err(format!("{:?} may not write {result:?} and read {operand:?}", inst.op));
                }
            }
        }
        Ok(())
    }

    fn is_tied(&self, inst: &Inst, def: u8, source: u8) -> bool {
        match inst.op {
            Op::Machine(_) => def == 0 && self.function.tied_source(inst) == Some(source.into()),
            Op::Asm(id) => self.function.asms[id].ties.contains(&(def, source)),
            _ => false,
        }
    }

    fn is_early_clobber(&self, inst: &Inst, def: u8) -> bool {
        match inst.op {
            Op::Machine(opcode) => def == 0 && (inst.early_clobber || opcode.info().has(Flags::EARLY_CLOBBER)),
            Op::Asm(id) => self.function.asms[id].early_clobbers.contains(&def),
            _ => false,
        }
    }
}
