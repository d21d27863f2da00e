//! An instruction that has been chosen, with nodes for operands. Emission then makes those operands legal.

use cranelift_entity::entity_impl;
use smallvec::SmallVec;

use super::node::Node;
use crate::isa::{Modifiers, Opcode, Reg, SymbolRef};
use crate::mir::{self, Effect};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MachineId(u32);
entity_impl!(MachineId, "machine");

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// Wherever the opcode's row allows it: a constant or an SGPR is copied to a VGPR as needed.
    Value(Node),
    /// A value that an operand with no row, such as one of inline assembly, takes in this bank.
    Banked(Node, mir::Bank),
    Fixed(Node, Reg),
    /// An address plus a constant that did not fit the instruction. The sum is made where it is used.
    Sum(Node, i32),
    /// One dword of a pair, as a result.
    Half(Node, u8),
    /// A second result that nothing reads.
    DeadMask,
    /// An immediate field, or a constant known to be encodable.
    Imm(u64),
    Physical(Reg),
    Symbol(SymbolRef),
    Off,
    Scratch,
}

impl Operand {
    pub fn node(self) -> Option<Node> {
        match self {
            Operand::Value(node) | Operand::Banked(node, _) | Operand::Fixed(node, _) | Operand::Sum(node, _) => {
                Some(node)
            }
            _ => None,
        }
    }
}

impl From<Node> for Operand {
    fn from(node: Node) -> Operand {
        Operand::Value(node)
    }
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub op: mir::Op,
    pub defs: SmallVec<[Operand; 2]>,
    pub sources: SmallVec<[Operand; 4]>,
    pub modifiers: Modifiers,
    pub effect: Effect,
    /// Its first result may not overlap a source, although its opcode allows that.
    pub early_clobber: bool,
    /// The boolean that SCC holds afterwards. If that is its only result, it is left out where SCC holds it already.
    pub scc: Option<Node>,
    /// Its lane mask lives too long to tie up vcc, which a literal would ask for.
    pub spares_vcc: bool,
}

impl Machine {
    pub fn new(opcode: Opcode, defs: &[Operand], sources: &[Operand]) -> Machine {
        Machine {
            modifiers: opcode.info().plain_modifiers(),
            ..Machine::pseudo(mir::Op::Machine(opcode), defs, sources)
        }
    }

    pub fn pseudo(op: mir::Op, defs: &[Operand], sources: &[Operand]) -> Machine {
        Machine {
            op,
            defs: SmallVec::from_slice(defs),
            sources: SmallVec::from_slice(sources),
            modifiers: Modifiers::NONE,
            effect: Effect::None,
            early_clobber: false,
            scc: None,
            spares_vcc: false,
        }
    }

    /// An instruction with no result that keeps its place among the other effects.
    pub fn ordered(opcode: Opcode, sources: &[Operand]) -> Machine {
        Machine::new(opcode, &[], sources).with_effect(Effect::Ordered)
    }

    pub fn with_effect(self, effect: Effect) -> Machine {
        Machine { effect, ..self }
    }

    pub fn with_modifiers(self, modifiers: Modifiers) -> Machine {
        Machine { modifiers, ..self }
    }
}
