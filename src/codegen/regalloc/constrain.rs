//! Rewrites the listing so that every tuple, tie and fixed operand can be met.
//!
//! The dwords of a tuple must be in neighbouring registers, so their variables form a *group*. The invariant is that a
//! variable has at most one position in one group. An operand whose variables cannot take the positions that it needs
//! gets fresh ones, with a parallel copy before or after its instruction:
//!
//! ```text
//! a, b = load                     a, b = load              group [a, b]
//! store (b, a)              =>    b', a' = copy b, a
//!                                 store (b', a')           group [b', a']
//! ```
//!
//! Fixed and tied sources are always copied, so that no long live range is bound to one register. Coalescing removes
//! most of these copies again.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use crate::codegen::listing::{Action, File, Listing, Point, Step, StepOperands, VariableKind};
use crate::isa::{Flags, Format, Opcode, OperandInfo, Reg, Type};
use crate::mir::{Function, Inst, Op, Operand, VReg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupId(u32);
entity_impl!(GroupId, "group");

/// Variables that take neighbouring registers.
#[derive(Clone, Copy)]
pub struct Group {
    /// Where its variables start in [`Constraints::members`].
    first_member: u32,
    pub width: u8,
    /// The register at which it must start.
    pub fixed: Option<Reg>,
}

/// Where in which group a variable is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupPosition {
    pub group: GroupId,
    pub index: u8,
}

/// A result, and a source whose register it takes over.
#[derive(Clone, Copy)]
pub struct Tie {
    pub result: VReg,
    pub source: VReg,
}

#[derive(Default)]
pub struct Constraints {
    pub groups: PrimaryMap<GroupId, Group>,
    members: Vec<VReg>,
    pub positions: SecondaryMap<VReg, Option<GroupPosition>>,
    /// The ties that must hold. Each source is a fresh copy, so they always can.
    pub ties: Vec<Tie>,
    /// The ties that would turn a `v_mad` into the shorter `v_mac`, which overwrites its addend.
    pub wished_ties: Vec<Tie>,
    /// The first dwords of the lane masks that would have a short encoding in vcc.
    pub masks: Vec<VReg>,
    /// The calls and the inline assembly, which overwrite more than their results.
    pub clobbering_steps: Vec<Point>,
    has_even_tuples: bool,
}

impl Constraints {
    pub fn members(&self, group: GroupId) -> &[VReg] {
        let Group { first_member, width, .. } = self.groups[group];
        &self.members[first_member as usize..][..width.into()]
    }

    /// Makes a group of variables that are in none, unless there is just one and it may be anywhere.
    fn add_group(&mut self, variables: &[VReg], fixed: Option<Reg>) {
        if variables.len() == 1 && fixed.is_none() {
            return;
        }
        let first_member = self.members.len() as u32;
        let group = self.groups.push(Group { first_member, width: variables.len() as u8, fixed });
        for (index, &variable) in (0..).zip(variables) {
            self.members.push(variable);
            self.positions[variable] = Some(GroupPosition { group, index });
        }
    }

    /// The multiple at which a tuple of this many registers must start.
    pub fn alignment(&self, file: File, width: u8) -> u16 {
        match file {
            File::Sgpr => Reg::sgpr_alignment(width),
            File::Vgpr if self.has_even_tuples && width > 1 => 2,
            _ => 1,
        }
    }

    /// Whether the variables are already side by side in a group, at the alignment that they need.
    fn are_grouped(&self, variables: &[VReg], file: File) -> bool {
        let Some(GroupPosition { group, index }) = self.positions[variables[0]] else { return false };
        let is_aligned = u16::from(index) % self.alignment(file, variables.len() as u8) == 0;
        is_aligned && self.members(group)[index.into()..].starts_with(variables)
    }

    /// Whether the variables are distinct, and none is in a group.
    fn can_group(&self, variables: &[VReg]) -> bool {
        let is_free = |(index, variable)| self.positions[variable].is_none() && !variables[..index].contains(&variable);
        variables.iter().copied().enumerate().all(is_free)
    }
}

pub fn constrain<'a>(listing: &Listing<'a>) -> (Listing<'a>, Constraints) {
    let mut pass = Constrainer {
        old: listing,
        new: listing.blank(),
        constraints: Constraints { has_even_tuples: listing.function.has_even_tuples, ..Constraints::default() },
        copies_before: StepOperands::default(),
        copies_after: StepOperands::default(),
        operands: StepOperands::default(),
        has_early_result: false,
    };
    // With room for the variables of the copies.
    pass.constraints.positions.resize(listing.variables.len() * 3 / 2);

    for step in listing.steps.values() {
        match step.action {
            Action::Label => pass.new.push(step.action, &[], &[]),
            Action::Inst(inst) if is_unconstrained(listing.function, inst) => {
                pass.new.push(step.action, listing.defs(step), listing.uses(step));
                pass.note_wished_tie(inst);
            }
            Action::Inst(inst) => pass.inst(inst, step),
            Action::Copy(origin) => {
                for (def, source) in listing.copy_pairs(step).filter(|&(def, _)| listing.variables[def].is_used) {
                    pass.copies_before.add_copy(def, source);
                }
                pass.new.push_copy(origin, &mut pass.copies_before);
            }
        }
    }
    (pass.new, pass.constraints)
}

/// Whether each of an instruction's variables may be in any register, as most may.
fn is_unconstrained(function: &Function, inst: &Inst) -> bool {
    let Op::Machine(opcode) = inst.op else { return false };
    let info = opcode.info();
    let operands = function.operands_of(inst);
    let is_free = |(operand, row): (&Operand, &OperandInfo)| match operand {
        Operand::Virtual(tuple) => tuple.len == 1 && row.ty != Type::Mask,
        Operand::Fixed(..) => false,
        _ => true,
    };
    operands.len() == info.operands.len()
        && operands.iter().zip(info.operands).all(is_free)
        && !inst.early_clobber
        && !info.has(Flags::EARLY_CLOBBER)
        && function.tied_source(inst).is_none()
}

struct Constrainer<'a, 'b> {
    old: &'b Listing<'a>,
    new: Listing<'a>,
    constraints: Constraints,

    // The rest is about the instruction at hand.
    copies_before: StepOperands,
    copies_after: StepOperands,
    operands: StepOperands,
    has_early_result: bool,
}

/// What an instruction asks of a result, beside its operand's own constraint.
#[derive(Clone, Copy, Default)]
struct Demands {
    is_early_clobber: bool,
    /// The position of the source whose registers it takes.
    tied_source: Option<usize>,
}

/// A result of the instruction at hand that is tied to a source.
struct TiedResult {
    source_position: usize,
    /// Where its variables start among the step's definitions.
    first_def: usize,
    /// What the copy of the source must be.
    copy_kind: VariableKind,
}

impl<'a> Constrainer<'a, '_> {
    fn inst(&mut self, inst: &'a Inst, step: &Step) {
        self.operands.clear();
        self.has_early_result = false;
        let tied = self.results(inst, step);
        self.sources(inst, step, &tied);

        self.new.insert_copy(&mut self.copies_before);
        if matches!(inst.op, Op::Call | Op::Asm(_)) {
            self.constraints.clobbering_steps.push(self.new.end());
        }
        self.new.push(Action::Inst(inst), &self.operands.defs, &self.operands.uses);
        self.note_wished_tie(inst);
        self.new.insert_copy(&mut self.copies_after);
    }

    fn demands(&self, inst: &Inst, position: usize) -> Demands {
        match inst.op {
            Op::Machine(opcode) if position == 0 => Demands {
                is_early_clobber: inst.early_clobber || opcode.info().has(Flags::EARLY_CLOBBER),
                tied_source: self.old.function.tied_source(inst),
            },
            Op::Asm(id) => {
                let asm = &self.old.function.asms[id];
                let tie = asm.ties.iter().find(|&&(output, _)| usize::from(output) == position);
                Demands {
                    is_early_clobber: asm.early_clobbers.contains(&(position as u8)),
                    tied_source: tie.map(|&(_, source)| source.into()),
                }
            }
            _ => Demands::default(),
        }
    }

    fn results(&mut self, inst: &Inst, step: &Step) -> SmallVec<[TiedResult; 2]> {
        let old = self.old;
        let mut tied = SmallVec::new();
        for (position, &operand) in old.function.defs(inst).iter().enumerate() {
            let Some(tuple) = operand.tuple() else { continue };
            let first_def = self.operands.defs.len();
            let demands = self.demands(inst, position);
            self.has_early_result |= demands.is_early_clobber;
            self.result(&old.defs(step)[first_def..][..tuple.len.into()], operand.pin(), demands);
            self.note_mask(inst, position, self.operands.defs[first_def]);

            if let Some(source_position) = demands.tied_source {
                let copy_kind =
                    if demands.is_early_clobber { VariableKind::TiedToEarlyClobber } else { VariableKind::Ordinary };
                tied.push(TiedResult { source_position, first_def, copy_kind });
            }
        }
        tied
    }

    fn result(&mut self, variables: &[VReg], fixed: Option<Reg>, demands: Demands) {
        let first_def = self.operands.defs.len();
        if self.try_define_directly(variables, fixed, demands) {
            self.operands.defs.extend(variables.iter().copied());
        } else {
            for &variable in variables {
                let info = self.old.variables[variable];
                let fresh = self.new.new_variable(info.file, VariableKind::Ordinary);
                self.operands.defs.push(fresh);
                if info.is_used {
                    self.copies_after.add_copy(variable, fresh);
                }
            }
            self.constraints.add_group(&self.operands.defs[first_def..], fixed);
        }

        if demands.is_early_clobber && demands.tied_source.is_none() {
            for &def in &self.operands.defs[first_def..] {
                self.new.variables[def].kind = VariableKind::EarlyClobber;
            }
        }
    }

    /// Groups a result's own variables as it needs them, if they can meet its constraints with no copy.
    fn try_define_directly(&mut self, variables: &[VReg], fixed: Option<Reg>, demands: Demands) -> bool {
        let mut infos = variables.iter().map(|&variable| self.old.variables[variable]);
        if fixed.is_some() {
            // A variable that lives on would hold the fixed register against the next operand that needs it.
            let are_dead = infos.all(|info| info.is_ssa() && !info.is_used);
            let can_stay = are_dead && self.constraints.can_group(variables);
            if can_stay {
                self.constraints.add_group(variables, fixed);
            }
            return can_stay;
        }

        // These demands are made of the variable, so it must have no other definition.
        let has_demands = demands.is_early_clobber || demands.tied_source.is_some();
        if has_demands && !infos.all(|info| info.is_ssa()) {
            return false;
        }
        self.try_group(variables)
    }

    fn sources(&mut self, inst: &Inst, step: &Step, tied: &[TiedResult]) {
        let old = self.old;
        // The tuples that have been copied, and where among the step's uses their copies start.
        let mut copied: SmallVec<[(&[VReg], usize); 2]> = SmallVec::new();
        for (position, &operand) in old.function.sources(inst).iter().enumerate() {
            let Some(tuple) = operand.tuple() else { continue };
            let first_use = self.operands.uses.len();
            let variables = &old.uses(step)[first_use..][..tuple.len.into()];

            if let Some(result) = tied.iter().find(|result| result.source_position == position) {
                self.use_copies(variables, result.copy_kind);
                let pairs = self.operands.defs[result.first_def..].iter().zip(&self.operands.uses[first_use..]);
                self.constraints.ties.extend(pairs.map(|(&result, &source)| Tie { result, source }));
            } else if operand.pin().is_some() {
                self.use_copies(variables, VariableKind::Ordinary);
                self.constraints.add_group(&self.operands.uses[first_use..], operand.pin());
            } else if !self.needs_room_of_its_own(variables) && self.try_group(variables) {
                self.operands.uses.extend(variables.iter().copied());
            } else if let Some(&(_, copy)) = copied.iter().find(|(other, _)| *other == variables) {
                // A second copy would be a second value on the constant bus.
                self.operands.uses.extend_from_within(copy..copy + variables.len());
            } else {
                self.use_copies(variables, VariableKind::Ordinary);
                self.constraints.add_group(&self.operands.uses[first_use..], None);
                copied.push((variables, first_use));
            }
            self.note_mask(inst, usize::from(inst.defs) + position, self.operands.uses[first_use]);
        }
    }

    /// An undefined source takes no register, and so might overlap a result that must not overlap it.
    fn needs_room_of_its_own(&self, variables: &[VReg]) -> bool {
        self.has_early_result && variables.iter().any(|&variable| !self.old.variables[variable].is_defined())
    }

    /// Makes the variables a tuple, if they are one already or are free to become one.
    fn try_group(&mut self, variables: &[VReg]) -> bool {
        if variables.len() == 1 || self.constraints.are_grouped(variables, self.old.variables[variables[0]].file) {
            return true;
        }
        let can_group = self.constraints.can_group(variables);
        if can_group {
            self.constraints.add_group(variables, None);
        }
        can_group
    }

    /// Has the instruction use fresh copies of these variables.
    fn use_copies(&mut self, variables: &[VReg], kind: VariableKind) {
        for &variable in variables {
            let info = self.old.variables[variable];
            let fresh = self.new.new_variable(info.file, kind);
            self.operands.uses.push(fresh);
            if info.is_defined() || self.has_early_result {
                self.copies_before.add_copy(fresh, variable);
            }
        }
    }

    fn note_mask(&mut self, inst: &Inst, position: usize, first_dword: VReg) {
        let Op::Machine(opcode) = inst.op else { return };
        let info = opcode.info();
        if matches!(info.format, Format::Vop2 | Format::Vopc) && info.operands[position].ty == Type::Mask {
            self.constraints.masks.push(first_dword);
        }
    }

    /// `inst` is that of the last new step.
    #[inline]
    fn note_wished_tie(&mut self, inst: &Inst) {
        let is_mad = matches!(inst.op, Op::Machine(Opcode::v_mad_f32 | Opcode::v_mad_f16))
            || matches!(inst.op, Op::Machine(Opcode::v_dot2_f32_f16 | Opcode::v_dot4_i32_i8))
            || matches!(inst.op, Op::Machine(Opcode::v_fma_f32 | Opcode::v_fma_f16)) && self.old.function.prefers_fmac;
        if is_mad
            && let [.., Operand::Virtual(_)] = self.old.function.sources(inst)
            && let step = &self.new.steps[self.new.end().previous()]
            && let Some(&result) = self.new.defs(step).first()
            && let Some(&source) = self.new.uses(step).last()
        {
            self.constraints.wished_ties.push(Tie { result, source });
        }
    }
}
