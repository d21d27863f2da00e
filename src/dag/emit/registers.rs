//! Finds the virtual registers of a node, and makes the copies that bring it into another bank.

use smallvec::SmallVec;

use super::Emitter;
use super::legalize::constant_bits;
use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{AddOrSub, Node, Op, Shape, Unit};
use crate::dag::select::addition;
use crate::isa::{self, Bank, Opcode, Type};
use crate::mir::{self, LaneMask, VReg};

/// How many instructions may lie between two uses that share a copy. Beyond that, its register costs more than a move.
const SCALAR_REACH: u32 = 256;
const VECTOR_REACH: u32 = 64;

pub type Regs = SmallVec<[VReg; 4]>;

/// A value that is made for an operand which cannot be used as it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Derived {
    Copy(Node, Bank),
    /// An address plus a constant.
    Sum(Node, i32, Bank),
}

/// The node that holds a [`Derived`] value, and the index of the instruction that last used it.
#[derive(Clone, Copy)]
pub struct LastUse {
    holder: Node,
    index: u32,
}

fn unit_for(bank: Bank) -> Unit {
    match bank {
        Bank::Scalar => Unit::Scalar,
        Bank::Vector => Unit::Vector,
    }
}

impl Emitter {
    /// The registers of a node that is no constant and no tuple. They are made when they are first asked for.
    #[inline]
    pub fn own_regs(&mut self, dag: &Dag, node: Node) -> impl Iterator<Item = VReg> + use<> {
        let (whole, skipped) = match dag.op(node) {
            Op::Part(index) => (dag.arg(node, 0), index),
            _ => (node, 0),
        };
        let first = self.regs[whole].expand().unwrap_or_else(|| self.make_regs(dag, whole));
        first.after(skipped).and_following(dag.width(node))
    }

    fn make_regs(&mut self, dag: &Dag, node: Node) -> VReg {
        let first = self.function.new_regs(dag.bank(node), dag.width(node)).next().expect("a value has a dword");
        self.regs[node] = first.into();
        first
    }

    /// Gives a node that has no registers yet those of another.
    pub fn share_regs(&mut self, dag: &Dag, node: Node, other: Node) {
        self.regs[node] = self.own_regs(dag, other).next().into();
    }

    pub fn lane_mask(&mut self, dag: &mut Dag, boolean: Node) -> LaneMask {
        let mut regs = Regs::new();
        self.add_regs_in(dag, boolean, Bank::Scalar, &mut regs);
        LaneMask::starting_at(regs[0], dag.wave())
    }

    /// A node's registers in a bank, as a new tuple.
    #[inline]
    pub(super) fn tuple_in(&mut self, dag: &mut Dag, node: Node, bank: Bank) -> mir::Tuple {
        if is_in_bank(dag, node, bank) {
            let regs = self.own_regs(dag, node);
            return self.function.tuple(regs);
        }
        let mut regs = Regs::new();
        self.add_regs_in(dag, node, bank, &mut regs);
        self.function.tuple(regs.iter().copied())
    }

    /// Adds a node's registers in a bank to `regs`. Each dword that is not there already is copied.
    fn add_regs_in(&mut self, dag: &mut Dag, node: Node, bank: Bank, regs: &mut Regs) {
        let holder = if is_in_bank(dag, node, bank) {
            node
        } else if let Some(opcode) = move_opcode(dag, node, bank) {
            self.copy(dag, node, bank, opcode)
        } else {
            return dag.parts(node).iter().for_each(|&part| self.add_regs_in(dag, part, bank, regs));
        };
        self.own_regs(dag, holder).for_each(|reg| regs.push(reg));
    }

    fn copy(&mut self, dag: &mut Dag, node: Node, bank: Bank, opcode: Opcode) -> Node {
        let derived = Derived::Copy(node, bank);
        if let Some(copy) = self.recent(derived) {
            return self.note_use(derived, copy);
        }

        let copy = dag.temporary(Shape::Dwords(dag.width(node)), unit_for(bank));
        let inst = match constant_bits(dag, node) {
            _ if dag.is_undef(node) => dag.pseudo(mir::Op::Undef, &[copy.into()], &[]),
            Some(bits) => dag.inst(opcode, &[copy.into()], &[Operand::Imm(bits)]),
            None => dag.inst(opcode, &[copy.into()], &[node.into()]),
        };
        self.emit(dag, inst);
        self.note_use(derived, copy)
    }

    /// A node for an address of 32 or 64 bits plus a constant.
    pub(super) fn sum(&mut self, dag: &mut Dag, base: Node, offset: i32, bank: Bank) -> Node {
        if dag.as_bits(base).is_some() {
            return dag.add_offset(base, offset.into());
        }
        let derived = Derived::Sum(base, offset, bank);
        if let Some(sum) = self.recent(derived) {
            return self.note_use(derived, sum);
        }

        let shape = dag[base].shape;
        let sum = dag.temporary(shape, unit_for(bank));
        let offset = if shape == Shape::PAIR { dag.int64(i64::from(offset) as u64) } else { dag.int(offset as u32) };
        for inst in addition(dag, AddOrSub::Add, sum, base, offset) {
            self.emit(dag, inst);
        }
        self.note_use(derived, sum)
    }

    /// The node that holds a derived value, if its last use is near enough to use it again.
    pub(super) fn recent(&self, derived: Derived) -> Option<Node> {
        let (Derived::Copy(_, bank) | Derived::Sum(.., bank)) = derived;
        let reach = if bank == Bank::Scalar { SCALAR_REACH } else { VECTOR_REACH };
        let last = self.derived.get(&derived)?;
        if self.insts.len() as u32 - last.index <= reach { Some(last.holder) } else { None }
    }

    fn note_use(&mut self, derived: Derived, holder: Node) -> Node {
        self.derived.insert(derived, LastUse { holder, index: self.insts.len() as u32 });
        holder
    }
}

/// Whether a node has registers of its own, and those are in this bank.
#[inline]
fn is_in_bank(dag: &Dag, node: Node, bank: Bank) -> bool {
    !matches!(dag.op(node), Op::Pair | Op::Tuple(_)) && !dag.is_const(node) && dag.bank(node) == bank
}

/// The one instruction that copies a whole node into a bank, if there is one.
fn move_opcode(dag: &Dag, node: Node, bank: Bank) -> Option<Opcode> {
    let is_inline = |bits| isa::is_inline(bits, Type::B64, dag.target.processor);
    match (dag[node].shape, bank) {
        (Shape::DWORD, Bank::Vector) => Some(Opcode::v_mov_b32),
        (Shape::DWORD, Bank::Scalar) if dag.is_vector(node) => Some(Opcode::v_readfirstlane_b32),
        (Shape::DWORD, Bank::Scalar) => Some(Opcode::s_mov_b32),
        (Shape::PAIR, Bank::Scalar) if constant_bits(dag, node).is_some_and(is_inline) => Some(Opcode::s_mov_b64),
        (Shape::Bool, Bank::Scalar) => Some(dag.wave().mov),
        _ => None,
    }
}
