//! Gives every tuple, tie and fixed operand variables that can meet its constraint.
//!
//! A variable has at most one seat in a group of neighbouring registers. An operand whose variables cannot be seated
//! as it needs gets new ones, with a copy before or after the instruction; coalescing removes most of those again.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use crate::codegen::program::{Action, Copies, File, Kind, Point, Program, Step};
use crate::isa::{Flags, Format, Opcode, Reg, Type};
use crate::mir::{Inst, Op, Operand, VReg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupId(u32);
entity_impl!(GroupId, "group");

/// Variables that take neighbouring registers.
#[derive(Clone, Copy)]
pub struct Group {
    first: u32,
    pub width: u8,
    /// The register at which it must start.
    pub pin: Option<Reg>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    pub group: GroupId,
    pub index: u8,
}

#[derive(Default)]
pub struct Constraints {
    pub groups: PrimaryMap<GroupId, Group>,
    members: Vec<VReg>,
    pub seats: SecondaryMap<VReg, Option<Seat>>,
    /// Results with the sources whose registers they must take.
    pub ties: Vec<(VReg, VReg)>,
    /// Results with the addends in whose registers they would have a short encoding.
    pub addends: Vec<(VReg, VReg)>,
    /// The low halves of the lane masks that would have a short encoding in vcc.
    pub masks: Vec<VReg>,
    /// The calls and the inline assembly, which overwrite more than their results.
    pub clobberers: Vec<Point>,
}

impl Constraints {
    pub fn members(&self, group: GroupId) -> &[VReg] {
        let Group { first, width, .. } = self.groups[group];
        &self.members[first as usize..][..width.into()]
    }

    fn seat(&mut self, variables: &[VReg], pin: Option<Reg>) {
        if variables.len() == 1 && pin.is_none() {
            return;
        }
        let group = self.groups.push(Group { first: self.members.len() as u32, width: variables.len() as u8, pin });
        for (index, &variable) in (0..).zip(variables) {
            self.members.push(variable);
            self.seats[variable] = Some(Seat { group, index });
        }
    }

    /// Whether the variables already sit side by side, at the alignment that they need.
    fn is_in_place(&self, variables: &[VReg], file: File) -> bool {
        self.seats[variables[0]].is_some_and(|Seat { group, index }| {
            u16::from(index) % alignment(file, variables.len() as u8) == 0
                && self.members(group)[index.into()..].starts_with(variables)
        })
    }

    fn are_free(&self, variables: &[VReg]) -> bool {
        (0..variables.len()).all(|at| self.seats[variables[at]].is_none() && !variables[..at].contains(&variables[at]))
    }
}

pub fn alignment(file: File, width: u8) -> u16 {
    if file == File::Sgpr { Reg::sgpr_alignment(width) } else { 1 }
}

pub fn constrain<'a>(program: &Program<'a>) -> (Program<'a>, Constraints) {
    let mut pass = Pass {
        old: program,
        new: program.blank(),
        constraints: Constraints::default(),
        before: Copies::default(),
        after: Copies::default(),
        defs: Vec::new(),
        uses: Vec::new(),
        has_early_result: false,
    };
    pass.constraints.seats.resize(program.variables.len());
    for step in &program.steps {
        match step.action {
            Action::Label => pass.new.push(step.action, &[], &[]),
            Action::Inst(inst) => pass.inst(inst, step),
            Action::Copy(origin) => {
                for (def, source) in program.pairs(step).filter(|&(def, _)| program.variables[def].is_used) {
                    pass.before.add(def, source);
                }
                pass.new.push_copies(origin, &mut pass.before);
            }
        }
    }
    (pass.new, pass.constraints)
}

struct Pass<'a, 'b> {
    old: &'b Program<'a>,
    new: Program<'a>,
    constraints: Constraints,
    before: Copies,
    after: Copies,
    /// The variables of the instruction at hand.
    defs: Vec<VReg>,
    uses: Vec<VReg>,
    has_early_result: bool,
}

/// What an instruction asks of a result, beside its operand's own constraint.
#[derive(Clone, Copy)]
struct Demands {
    is_early: bool,
    /// The position of the source whose registers it takes.
    tie: Option<usize>,
}

impl<'a> Pass<'a, '_> {
    fn demands(&self, inst: &Inst, position: usize) -> Demands {
        match inst.op {
            Op::Machine(opcode) if position == 0 => Demands {
                is_early: inst.early_clobber || opcode.info().has(Flags::EARLY_CLOBBER),
                tie: opcode.info().has(Flags::TIED).then(|| usize::from(inst.sources) - 1),
            },
            Op::Asm(id) => {
                let asm = &self.old.function.asms[id];
                let tie = asm.ties.iter().find(|tie| usize::from(tie.0) == position).map(|tie| tie.1.into());
                Demands { is_early: asm.early_clobbers.contains(&(position as u8)), tie }
            }
            _ => Demands { is_early: false, tie: None },
        }
    }

    fn inst(&mut self, inst: &'a Inst, step: &Step) {
        let old = self.old;
        self.defs.clear();
        self.uses.clear();
        self.has_early_result = false;
        let mut ties: SmallVec<[(usize, usize, Kind); 2]> = SmallVec::new();
        for (position, &operand) in old.function.defs(inst).iter().enumerate() {
            let Some(tuple) = operand.tuple() else { continue };
            let (demands, first) = (self.demands(inst, position), self.defs.len());
            self.has_early_result |= demands.is_early;
            self.result(&old.defs(step)[first..][..tuple.len.into()], operand.pin(), demands);
            ties.extend(
                demands.tie.map(|tie| (tie, first, if demands.is_early { Kind::Distinct } else { Kind::Plain })),
            );
            self.note_mask(inst, position, self.defs[first]);
        }
        let mut copied: SmallVec<[(&[VReg], usize); 2]> = SmallVec::new();
        for (position, &operand) in old.function.sources(inst).iter().enumerate() {
            let Some(tuple) = operand.tuple() else { continue };
            let first = self.uses.len();
            let variables = &old.uses(step)[first..][..tuple.len.into()];
            let is_undefined = || variables.iter().any(|&variable| old.variables[variable].defs == 0);
            if let Some(&(_, result, kind)) = ties.iter().find(|tie| tie.0 == position) {
                self.copy_sources(variables, kind);
                self.constraints
                    .ties
                    .extend(self.defs[result..].iter().copied().zip(self.uses[first..].iter().copied()));
            } else if operand.pin().is_some() {
                self.copy_sources(variables, Kind::Plain);
                self.constraints.seat(&self.uses[first..], operand.pin());
            } else if !(self.has_early_result && is_undefined()) && (variables.len() == 1 || self.try_seat(variables)) {
                self.uses.extend(variables.iter().copied());
            } else if let Some(&(_, at)) = copied.iter().find(|other| other.0 == variables) {
                // A second copy would be a second value on the constant bus.
                self.uses.extend_from_within(at..at + variables.len());
            } else {
                self.copy_sources(variables, Kind::Plain);
                self.constraints.seat(&self.uses[first..], None);
                copied.push((variables, first));
            }
            self.note_mask(inst, usize::from(inst.defs) + position, self.uses[first]);
        }
        self.note_addend(inst);
        self.new.insert(&mut self.before);
        if matches!(inst.op, Op::Call | Op::Asm(_)) {
            self.constraints.clobberers.push(self.new.end());
        }
        self.new.push(Action::Inst(inst), &self.defs, &self.uses);
        self.new.insert(&mut self.after);
    }

    /// Whether the variables can serve as a tuple themselves.
    fn try_seat(&mut self, variables: &[VReg]) -> bool {
        let is_placed = self.constraints.is_in_place(variables, self.old.variables[variables[0]].file);
        let is_free = !is_placed && self.constraints.are_free(variables);
        if is_free {
            self.constraints.seat(variables, None);
        }
        is_placed || is_free
    }

    fn result(&mut self, variables: &[VReg], pin: Option<Reg>, demands: Demands) {
        let first = self.defs.len();
        let infos = || variables.iter().map(|&variable| self.old.variables[variable]);
        let is_special = demands.is_early || demands.tie.is_some() || pin.is_some();
        let may_stay = !is_special || infos().all(|info| info.is_ssa() && (pin.is_none() || !info.is_used));
        if may_stay && pin.is_some() && self.constraints.are_free(variables) {
            self.defs.extend(variables.iter().copied());
            self.constraints.seat(variables, pin);
        } else if may_stay && pin.is_none() && (variables.len() == 1 || self.try_seat(variables)) {
            self.defs.extend(variables.iter().copied());
        } else {
            for &variable in variables {
                let stand_in = self.new.new_variable(self.old.variables[variable].file, Kind::Plain);
                self.defs.push(stand_in);
                if self.old.variables[variable].is_used {
                    self.after.add(variable, stand_in);
                }
            }
            self.constraints.seat(&self.defs[first..], pin);
        }
        if demands.is_early && demands.tie.is_none() {
            self.defs[first..].iter().for_each(|&def| self.new.variables[def].kind = Kind::Early);
        }
    }

    fn copy_sources(&mut self, variables: &[VReg], kind: Kind) {
        for &variable in variables {
            let info = self.old.variables[variable];
            let stand_in = self.new.new_variable(info.file, kind);
            self.uses.push(stand_in);
            // Even an undefined source needs room of its own if a result may not overlap it.
            if info.defs > 0 || self.has_early_result {
                self.before.add(stand_in, variable);
            }
        }
    }

    fn note_mask(&mut self, inst: &Inst, position: usize, low_half: VReg) {
        let Op::Machine(opcode) = inst.op else { return };
        let info = opcode.info();
        if matches!(info.format, Format::Vop2 | Format::Vopc) && info.operands[position].ty == Type::Mask {
            self.constraints.masks.push(low_half);
        }
    }

    fn note_addend(&mut self, inst: &Inst) {
        let is_mad = matches!(inst.op, Op::Machine(Opcode::v_mad_f32 | Opcode::v_mad_f16));
        if is_mad && matches!(self.old.function.sources(inst), [.., Operand::Virtual(_)]) {
            self.constraints.addends.extend(self.defs.first().copied().zip(self.uses.last().copied()));
        }
    }
}
