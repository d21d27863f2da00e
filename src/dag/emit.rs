//! Turns chosen instructions into machine IR, and makes their operands legal on the way.
//!
//! This one routine enforces what an opcode's row accepts, the constant bus and the rules for literals. The copies and
//! constants that it needs are made just before their first use, and shared by the uses that follow closely.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::machine::{Machine, Operand};
use super::node::{Dag, Kind, Node, Op, Unit};
use super::select::addition;
use crate::isa::{self, Accepts, Flags, Format, Modifiers, Opcode, OperandInfo, Reg, Role, Type};
use crate::mir::{self, Bank, VReg};

/// How many instructions may lie between two uses that share a copy, in an SGPR and in a VGPR.
const SCALAR_REACH: u32 = 256;
const VECTOR_REACH: u32 = 64;

type Regs = SmallVec<[VReg; 4]>;

/// What was made for an operand that could not be used as it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Made {
    Copy(Node, Bank),
    Sum(Node, i32, Bank),
}

/// How a source is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Const(u64),
    Regs(Bank),
    /// It is not a plain value.
    Given,
}

pub struct Emitter {
    pub function: mir::Function,
    pub insts: Vec<mir::Inst>,
    /// Each node's first register; the others follow it.
    regs: SecondaryMap<Node, PackedOption<VReg>>,
    /// The result, and when it was last used.
    made: FxHashMap<Made, (Node, u32)>,
    /// The boolean that SCC holds.
    scc: Option<Node>,
    /// Whether anything in the function writes m0. If not, the entry block sets it for all.
    m0_changes: bool,
    m0_is_set: bool,
    pub wants_m0: bool,
    pub uses_flat: bool,
}

pub fn bank_of(dag: &Dag, node: Node) -> Bank {
    if dag.is_vector(node) && dag[node].kind != Kind::Bool { Bank::Vector } else { Bank::Scalar }
}

/// The bits of a constant node. Any bits will do for an undefined dword.
fn constant(dag: &Dag, node: Node) -> Option<u64> {
    match dag.op(node) {
        Op::Const(bits) => Some(bits.into()),
        Op::Truth(truth) => Some(if truth { u64::MAX } else { 0 }),
        Op::Undef => Some(0),
        Op::Pair if dag[node].unit == Unit::Const => {
            Some(constant(dag, dag.arg(node, 0))? | constant(dag, dag.arg(node, 1))? << 32)
        }
        _ => None,
    }
}

impl Emitter {
    pub fn new(dag: &Dag, function: mir::Function) -> Emitter {
        let writes_m0 = |machine: &Machine| {
            matches!(machine.op, mir::Op::Call | mir::Op::Asm(_)) || machine.defs.contains(&Operand::Physical(Reg::M0))
        };
        Emitter {
            function,
            insts: Vec::new(),
            regs: SecondaryMap::with_capacity(dag.nodes.len()),
            made: FxHashMap::default(),
            scc: None,
            m0_changes: dag.machines.values().any(writes_m0),
            m0_is_set: false,
            wants_m0: false,
            uses_flat: false,
        }
    }

    /// Ends a block, and gives its instructions.
    pub fn take_block(&mut self) -> Vec<mir::Inst> {
        self.made.clear();
        (self.scc, self.m0_is_set) = (None, false);
        std::mem::take(&mut self.insts)
    }

    /// The registers of a node that is no constant and no tuple.
    pub fn own_regs(&mut self, dag: &Dag, node: Node) -> impl Iterator<Item = VReg> + use<> {
        let (whole, first) = if let Op::Part(index) = dag.op(node) { (dag.arg(node, 0), index) } else { (node, 0) };
        let start = self.regs[whole].expand().unwrap_or_else(|| {
            let start = self.function.banks.next_key();
            (0..dag[whole].kind.width()).for_each(|_| _ = self.function.new_reg(bank_of(dag, whole)));
            self.regs[whole] = start.into();
            start
        });
        (first..first + dag[node].kind.width()).map(move |index| VReg::from_u32(start.as_u32() + u32::from(index)))
    }

    /// Gives a node that has no registers yet those of another.
    pub fn alias(&mut self, dag: &Dag, node: Node, other: Node) {
        self.regs[node] = self.own_regs(dag, other).next().into();
    }

    /// A value's registers in a bank, with copies made where it is not there already.
    pub fn regs_in(&mut self, dag: &mut Dag, node: Node, bank: Bank) -> Regs {
        let is_inline_pair = bank == Bank::Scalar
            && dag[node].kind.width() == 2
            && constant(dag, node).is_some_and(|bits| isa::is_inline(bits, Type::B64, dag.target.processor));
        match dag.op(node) {
            _ if is_inline_pair => {}
            Op::Pair | Op::Tuple(_) => {
                return (0..dag[node].kind.width())
                    .flat_map(|index| self.regs_in(dag, dag.args(node)[usize::from(index)], bank))
                    .collect();
            }
            _ if dag[node].unit != Unit::Const && bank_of(dag, node) == bank => {
                return self.own_regs(dag, node).collect();
            }
            _ if dag[node].kind != Kind::DWORD => {
                return dag.parts(node).into_iter().flat_map(|part| self.regs_in(dag, part, bank)).collect();
            }
            _ => {}
        }
        let copy = self.shared(dag, Made::Copy(node, bank), Kind::Dwords(dag[node].kind.width()), |dag, copy| {
            let source = constant(dag, node).map_or(node.into(), Operand::Imm);
            let opcode = match bank {
                _ if dag.op(node) == Op::Undef => return vec![Machine::pseudo(mir::Op::Undef, &[copy.into()], &[])],
                _ if is_inline_pair => Opcode::s_mov_b64,
                Bank::Vector => Opcode::v_mov_b32,
                Bank::Scalar if dag.is_vector(node) => Opcode::v_readfirstlane_b32,
                Bank::Scalar => Opcode::s_mov_b32,
            };
            vec![Machine::new(opcode, &[copy.into()], &[source])]
        });
        self.own_regs(dag, copy).collect()
    }

    /// Something made lately, if it is near enough to use again.
    fn recent(&self, made: Made) -> Option<Node> {
        let (Made::Copy(_, bank) | Made::Sum(.., bank)) = made;
        let reach = if bank == Bank::Scalar { SCALAR_REACH } else { VECTOR_REACH };
        self.made.get(&made).filter(|&&(_, when)| self.insts.len() as u32 - when <= reach).map(|&(node, _)| node)
    }

    fn shared(
        &mut self,
        dag: &mut Dag,
        made: Made,
        kind: Kind,
        make: impl FnOnce(&mut Dag, Node) -> Vec<Machine>,
    ) -> Node {
        let (Made::Copy(_, bank) | Made::Sum(.., bank)) = made;
        let node = self.recent(made).unwrap_or_else(|| {
            let node = dag.temporary(kind, if bank == Bank::Scalar { Unit::Scalar } else { Unit::Vector });
            make(dag, node).into_iter().for_each(|machine| self.emit(dag, machine));
            node
        });
        self.made.insert(made, (node, self.insts.len() as u32));
        node
    }

    pub fn emit(&mut self, dag: &mut Dag, mut machine: Machine) {
        if machine.scc.is_some() && machine.scc == self.scc && machine.defs.iter().all(|&def| def == Operand::DeadMask)
        {
            return;
        }
        let info = if let mir::Op::Machine(opcode) = machine.op { Some(opcode.info()) } else { None };
        let (mut forms, mut needs_vcc) = (SmallVec::<[Form; 4]>::new(), false);
        if let mir::Op::Machine(opcode) = machine.op {
            self.make_sums(dag, &mut machine, opcode);
            (forms, needs_vcc) = self.forms(dag, &machine, opcode);
            // LLVM 4 put the second of two commuting VGPRs first, and its tests rely on that.
            if opcode.info().swapped == Some(opcode) && forms[..2] == [Form::Regs(Bank::Vector); 2] {
                machine.sources.swap(0, 1);
                machine.modifiers = machine.modifiers.swapped();
            }
            self.prepare_memory(dag, &machine, opcode);
        }
        let mut sources = SmallVec::<[mir::Operand; 4]>::new();
        for (index, &source) in machine.sources.iter().enumerate() {
            sources.push(match (forms.get(index), source) {
                (Some(&Form::Const(bits)), _) => mir::Operand::Const(bits),
                (Some(&Form::Regs(bank)), Operand::Value(node)) => self.source(dag, Operand::Banked(node, bank)),
                _ => self.source(dag, source),
            });
        }
        let is_vcc = |index: usize| needs_vcc && info.is_some_and(|info| info.operands[index].ty == Type::Mask);
        let defs: SmallVec<[mir::Operand; 2]> =
            machine.defs.iter().enumerate().map(|(index, &def)| self.def(dag, def, is_vcc(index))).collect();
        let inst = self.function.inst(machine.op, &defs, &sources);
        self.insts.push(mir::Inst {
            modifiers: machine.modifiers,
            effect: machine.effect,
            early_clobber: machine.early_clobber,
            ..inst
        });

        let is_opaque = matches!(machine.op, mir::Op::Call | mir::Op::Asm(_));
        if is_opaque || info.is_some_and(|info| info.has(Flags::WRITES_SCC)) {
            self.scc = machine.scc;
        }
        self.m0_is_set &= !is_opaque && !machine.defs.contains(&Operand::Physical(Reg::M0));
        if machine.op == mir::Op::Call {
            self.made.clear();
        }
    }

    fn make_sums(&mut self, dag: &mut Dag, machine: &mut Machine, opcode: Opcode) {
        for (source, row) in machine.sources.iter_mut().zip(opcode.info().sources()) {
            let Operand::Sum(base, offset) = *source else { continue };
            let (kind, bank) = (dag[base].kind, if row.role == Role::Base { Bank::Scalar } else { Bank::Vector });
            let make = |dag: &mut Dag, sum| {
                let offset =
                    if kind == Kind::PAIR { dag.int64(i64::from(offset) as u64) } else { dag.int(offset as u32) };
                addition(dag, sum, base, offset, false).collect()
            };
            *source = if dag[base].unit == Unit::Const && dag.as_bits(base).is_some() {
                dag.offset(base, offset.into())
            } else {
                self.shared(dag, Made::Sum(base, offset, bank), kind, make)
            }
            .into();
        }
    }

    /// How each source is given, and whether that needs an encoding in which every lane mask is vcc.
    fn forms(&self, dag: &Dag, machine: &Machine, opcode: Opcode) -> (SmallVec<[Form; 4]>, bool) {
        let (info, processor) = (opcode.info(), dag.target.processor);
        let is_sdwa = machine.modifiers.sdwa != Modifiers::NONE.sdwa;
        let accepts =
            |row: &OperandInfo| if is_sdwa && !processor.has_sdwa_scalar { Accepts::VGPR } else { row.accepts };
        // Without 16-bit instructions, a half has no inline constants.
        let is_encodable =
            |bits, ty| ty != Type::F16 || processor.has_16_bit_insts || !isa::is_inline(bits, ty, processor);
        let first_choice = |(source, row): (&Operand, &OperandInfo)| match *source {
            Operand::Value(node) => match constant(dag, node).filter(|&bits| is_encodable(bits, row.ty)) {
                Some(bits) if accepts(row).contains(Accepts::INLINE) && isa::is_inline(bits, row.ty, processor) => {
                    Form::Const(row.ty.truncate(bits))
                }
                _ if !accepts(row).contains(Accepts::SGPR) => Form::Regs(Bank::Vector),
                _ if !accepts(row).contains(Accepts::VGPR) => Form::Regs(Bank::Scalar),
                _ => Form::Regs(bank_of(dag, node)),
            },
            _ => Form::Given,
        };
        let mut forms: SmallVec<[Form; 4]> = machine.sources.iter().zip(info.sources()).map(first_choice).collect();
        let literal = |index: usize| {
            let (bits, row) = (constant(dag, machine.sources[index].node()?)?, &info.sources()[index]);
            isa::literal(bits, row.ty)
                .filter(|_| is_encodable(bits, row.ty))
                .map(|_| Form::Const(row.ty.truncate(bits)))
        };
        let mut on_bus: SmallVec<[usize; 4]> =
            (0..forms.len()).filter(|&index| forms[index] == Form::Regs(Bank::Scalar)).collect();
        if info.format.is_salu() {
            let has_literal = machine
                .sources
                .iter()
                .any(|source| matches!(source, Operand::Imm(bits) if !isa::is_inline(*bits, Type::B64, processor)));
            let takes_literal =
                |&&index: &&usize| !has_literal && info.sources()[index].accepts.contains(Accepts::LITERAL);
            if let Some((index, form)) =
                on_bus.iter().filter(takes_literal).find_map(|&index| Some((index, literal(index)?)))
            {
                forms[index] = form;
            }
        }
        if !info.format.is_valu() {
            return (forms, false);
        }

        // The bus goes to a source that has no other way, else to a value with no copy at hand, else to a constant.
        let node = |index: usize| machine.sources[index].node().expect("a value");
        let must = |index: usize| !info.sources()[index].accepts.contains(Accepts::VGPR);
        on_bus.sort_by_key(|&index| {
            (
                !must(index),
                self.recent(Made::Copy(node(index), Bank::Vector)).is_some(),
                dag[node(index)].unit == Unit::Const,
            )
        });
        let holder = on_bus.first().copied().filter(|_| !info.has(Flags::READS_VCC));
        for &index in on_bus.iter().filter(|&&index| !must(index) && holder.map(node) != Some(node(index))) {
            forms[index] = Form::Regs(Bank::Vector);
        }
        let Some((index, form)) = holder.and_then(|index| Some((index, literal(index)?))) else {
            return (forms, is_sdwa && (!processor.has_sdwa_scalar || info.compare.is_none()));
        };
        let rest_are_vgprs = (0..forms.len()).all(|other| other == index || forms[other] == Form::Regs(Bank::Vector));
        let has_short_form = match opcode.encoding(processor).map(|encoding| encoding.format) {
            Some(Format::Vop1 | Format::Vop2 | Format::Vopc) => {
                !must(index) && (index == 0 || opcode.swapped_on(processor).is_some())
            }
            _ => matches!(opcode, Opcode::v_mad_f32 | Opcode::v_mad_f16),
        };
        let is_at_hand = info.compare.is_some() && self.recent(Made::Copy(node(index), Bank::Scalar)).is_some();
        let takes_literal = has_short_form
            && !machine.spares_vcc
            && !is_at_hand
            && rest_are_vgprs
            && machine.modifiers == Modifiers::NONE;
        if takes_literal {
            forms[index] = form;
        }
        (forms, takes_literal || is_sdwa && info.compare.is_none())
    }

    /// Notes what an access needs of the function, and lifts the bound that m0 puts on LDS.
    fn prepare_memory(&mut self, dag: &mut Dag, machine: &Machine, opcode: Opcode) {
        let info = opcode.info();
        let is_flat = info.format == Format::Flat && !machine.modifiers.no_lds;
        self.uses_flat |= is_flat;
        self.function.frame.uses_scratch |= machine.sources.contains(&Operand::Scratch);
        if dag.target.processor.lds_needs_m0 && (is_flat || info.format == Format::Ds && info.access.is_some()) {
            self.wants_m0 |= !self.m0_changes;
            if self.m0_changes && !self.m0_is_set {
                let inst = self.lift_lds_bound();
                self.insts.push(inst);
                self.m0_is_set = true;
            }
        }
    }

    pub fn lift_lds_bound(&mut self) -> mir::Inst {
        self.function.inst(
            mir::Op::Machine(Opcode::s_mov_b32),
            &[mir::Operand::Physical(Reg::M0)],
            &[mir::Operand::Const(u32::MAX.into())],
        )
    }

    fn source(&mut self, dag: &mut Dag, source: Operand) -> mir::Operand {
        let mut tuple = |node, bank| {
            let regs = self.regs_in(dag, node, bank);
            self.function.tuple(regs)
        };
        match source {
            Operand::Banked(node, bank) => mir::Operand::Virtual(tuple(node, bank)),
            Operand::Fixed(node, reg) => {
                mir::Operand::Fixed(tuple(node, if reg.is_vgpr() { Bank::Vector } else { Bank::Scalar }), reg)
            }
            Operand::Value(node) => self.source(dag, Operand::Banked(node, bank_of(dag, node))),
            Operand::Imm(bits) => mir::Operand::Const(bits),
            Operand::Physical(reg) => mir::Operand::Physical(reg),
            Operand::Symbol(symbol) => mir::Operand::Symbol(symbol),
            Operand::Off => mir::Operand::Off,
            Operand::Scratch => mir::Operand::Scratch,
            Operand::Sum(..) | Operand::Half(..) | Operand::DeadMask => unreachable!("{source:?} is not a source"),
        }
    }

    pub fn def(&mut self, dag: &Dag, def: Operand, is_vcc: bool) -> mir::Operand {
        let regs: Regs = match def {
            Operand::Physical(reg) => return mir::Operand::Physical(reg),
            Operand::DeadMask => (0..2).map(|_| self.function.new_reg(Bank::Scalar)).collect(),
            Operand::Half(node, index) => self.own_regs(dag, node).skip(index.into()).take(1).collect(),
            _ => match def.node().expect("a result is a node") {
                node if matches!(dag.op(node), Op::Pair | Op::Tuple(_)) => {
                    dag.args(node).iter().flat_map(|&dword| self.own_regs(dag, dword)).collect()
                }
                node => self.own_regs(dag, node).collect(),
            },
        };
        match (def, self.function.tuple(regs)) {
            (Operand::Fixed(_, reg), tuple) => mir::Operand::Fixed(tuple, reg),
            (_, tuple) if is_vcc => mir::Operand::Fixed(tuple, Reg::VCC),
            (_, tuple) => mir::Operand::Virtual(tuple),
        }
    }
}
