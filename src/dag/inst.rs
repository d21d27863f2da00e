//! Instructions that have been chosen, and whose operands are still nodes.
//!
//! Such an instruction is already a [`mir::Inst`], but its operands lie in [`Dag::operands`]. Emission makes each
//! operand legal, and gives the instruction its registers in the machine function's own pool.

use cranelift_entity::entity_impl;

use super::graph::Dag;
use super::node::{Node, Op, Pieces, Shape, Unit};
use crate::isa::{Bank, Opcode, Reg, SymbolRef};
use crate::mir::{self, Effect, Inst};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InstId(u32);
entity_impl!(InstId, "inst");

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// A node, in whichever form the opcode's row allows: a constant or an SGPR is copied to a VGPR as needed.
    Value(Node),
    /// A node in this bank, for an instruction that has no row, such as inline assembly.
    InBank(Node, Bank),
    /// A node that must be in this register.
    Fixed(Node, Reg),
    Physical(Reg),

    // These are sources only.
    /// An address plus a constant that did not fit the instruction. The sum is made where it is used.
    Sum(Node, i32),
    /// An immediate field, or a constant that is known to be encodable.
    Imm(u64),
    Symbol(SymbolRef),
    Off,
    /// The scratch descriptor.
    Scratch,

    // These are results only.
    /// One dword of a pair.
    Part(Node, u8),
    /// A compare's lane mask that lives too long to tie up vcc, as the encoding with a literal would.
    LongLivedMask(Node),
    /// A lane mask that nothing reads.
    DeadMask,
    /// After the row's results: the uniform boolean that SCC now holds. It becomes no operand of the machine IR.
    Scc(Node),
}

impl Operand {
    /// The node that the operand reads or defines whole.
    pub fn node(self) -> Option<Node> {
        match self {
            Operand::Value(node)
            | Operand::InBank(node, _)
            | Operand::Fixed(node, _)
            | Operand::Sum(node, _)
            | Operand::LongLivedMask(node) => Some(node),
            _ => None,
        }
    }

    pub fn sum(base: Node, offset: i32) -> Operand {
        if offset == 0 { base.into() } else { Operand::Sum(base, offset) }
    }
}

impl From<Node> for Operand {
    fn from(node: Node) -> Operand {
        Operand::Value(node)
    }
}

impl Dag<'_> {
    pub fn inst(&mut self, opcode: Opcode, defs: &[Operand], sources: &[Operand]) -> Inst {
        self.pseudo(mir::Op::Machine(opcode), defs, sources)
    }

    pub fn pseudo(&mut self, op: mir::Op, defs: &[Operand], sources: &[Operand]) -> Inst {
        Inst::new(op, defs, sources, &mut self.operands)
    }

    pub fn defs(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.def_range()]
    }

    pub fn sources(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.source_range()]
    }

    /// Exchanges an instruction's first two sources, with their modifiers.
    pub fn swap_sources(&mut self, inst: &mut Inst) {
        self.operands[inst.source_range()].swap(0, 1);
        inst.modifiers = inst.modifiers.swapped();
    }

    /// Makes the node for an instruction whose results are [`Dag::temporary`] nodes. The instruction is emitted if it
    /// has an effect, or if a result is used.
    pub fn add_inst(&mut self, inst: Inst) {
        let id = self.insts.push(inst);
        let node = self.fresh(Op::Machine(id), &[], Shape::NONE, Unit::Scalar);

        let results: Pieces = self.defs(&inst).iter().filter_map(|def| def.node()).collect();
        for result in results {
            self.nodes[result].args[0] = node;
            self.nodes[result].arg_count = 1;
        }
    }

    /// Adds an instruction that only computes its results.
    pub fn add_pure(&mut self, opcode: Opcode, defs: &[Operand], sources: &[Operand]) {
        let inst = self.inst(opcode, defs, sources);
        self.add_inst(inst);
    }

    /// Adds an instruction that keeps its place among the other effects.
    pub fn add_ordered(&mut self, opcode: Opcode, defs: &[Operand], sources: &[Operand]) {
        self.add_ordered_pseudo(mir::Op::Machine(opcode), defs, sources);
    }

    pub fn add_ordered_pseudo(&mut self, op: mir::Op, defs: &[Operand], sources: &[Operand]) {
        let inst = self.pseudo(op, defs, sources);
        self.add_inst(Inst { effect: Effect::Ordered, ..inst });
    }
}
