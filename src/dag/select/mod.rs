//! Chooses instructions, in one backward pass over each block, from the last block to the first.
//!
//! A rule gives the instructions for one node and marks their sources as needed. A node that its users have all
//! absorbed is never marked, and gives none.

mod address;
mod boolean;
mod float;
mod integer;
mod memory;
mod merge;
mod modifiers;
mod scalar;

use rustc_hash::FxHashMap;

use super::build::BlockNodes;
use super::machine::{Machine, Operand};
use super::node::{Dag, Kind, Node, Op, Unit};
use super::uses::{Uses, has_effect};
use crate::abi::calls::STACK_POINTER;
use crate::ir::Block;
use crate::isa::{Opcode, Processor, Relocation, SymbolRef};
pub use integer::addition;

pub struct Selector<'a> {
    pub dag: Dag<'a>,
    processor: &'static Processor,
    /// The uses before selection, from which a rule tells whether it may absorb a node.
    pub live: Uses,
    /// The uses by the instructions chosen so far.
    pub needed: Uses,
    /// Whether a flat pointer may point to private memory.
    may_reach_stack: bool,
    /// The block's instructions, last first.
    chosen: Vec<Machine>,
    /// For a boolean whose life ends in this block, the place in `chosen` of its last reader.
    last_readers: FxHashMap<Node, usize>,
    merges: merge::Merges,
    /// For a load of which only one field is used, the node that it gives instead, and that field.
    narrowed: FxHashMap<Node, (Node, integer::Field)>,
}

impl<'a> Selector<'a> {
    pub fn new(dag: Dag<'a>, live: Uses, may_reach_stack: bool) -> Selector<'a> {
        let (processor, needed) = (dag.target.processor, Uses::none(&dag));
        let (chosen, last_readers, merges, narrowed) = Default::default();
        Selector { dag, processor, live, needed, may_reach_stack, chosen, last_readers, merges, narrowed }
    }

    /// Chooses a block's instructions, with those that `finish` adds at its end, for [`Selector::next`] to give.
    pub fn block(&mut self, block: Block, nodes: &BlockNodes, finish: impl FnOnce(&mut Self)) {
        self.dag.block = block;
        self.last_readers.clear();
        self.last_readers.extend(nodes.branch.map(|branch| (branch.condition, 0)));
        finish(self);
        self.chosen.reverse();
        self.merge_accesses(nodes.nodes.clone());
        for node in nodes.nodes.clone().rev().map(Node::from_u32) {
            let op = self.dag.op(node);
            let is_wanted = match op {
                Op::Load(_) => self.live.is_used(node),
                Op::Selected(id)
                    if self.dag.machines[id]
                        .defs
                        .iter()
                        .filter_map(|def| def.node())
                        .any(|result| self.needed.is_used(result)) =>
                {
                    true
                }
                _ => !op.is_view() && (self.needed.is_used(node) || has_effect(&self.dag, node)),
            };
            if is_wanted {
                let start = self.chosen.len();
                self.node(node);
                self.chosen[start..].reverse();
            }
        }
    }

    /// The block's next instruction.
    pub fn next(&mut self) -> Option<Machine> {
        self.chosen.pop()
    }

    pub fn push(&mut self, machine: Machine) {
        for source in machine.sources.iter().filter_map(|source| source.node()) {
            if self.dag[source].kind == Kind::Bool && !self.needed.is_used(source) {
                self.last_readers.insert(source, self.chosen.len());
            }
            self.needed.add(&self.dag, source);
        }
        self.chosen.push(machine);
    }

    /// An instruction without modifiers that gives a node.
    fn simple(&mut self, opcode: Opcode, result: Node, sources: &[Node]) {
        let mut machine = Machine::new(opcode, &[result.into()], &[]);
        machine.sources.extend(sources.iter().copied().map(Operand::from));
        self.push(machine);
    }

    /// Whether a rule for a node's only user saves an instruction by absorbing it, and moves no work into a loop.
    fn is_absorbable(&self, node: Node) -> bool {
        self.live.is_single(node) && self.dag[node].block == self.dag.block
    }

    /// The arguments of an absorbable node with this operation.
    fn absorb<const N: usize>(&self, node: Node, op: Op) -> Option<[Node; N]> {
        self.dag.matching(node, op).filter(|_| self.is_absorbable(node))
    }

    fn node(&mut self, node: Node) {
        let data = self.dag[node];
        match data.op {
            Op::Phi(_) => {}
            Op::Selected(id) => self.push(self.dag.machines[id].clone()),
            Op::Load(_) | Op::Store(_) | Op::Atomic(..) => self.access(node),
            Op::Stack(_) | Op::StackMark => {
                let pointer = if let Op::Stack(pointer) = data.op { pointer } else { STACK_POINTER };
                let sources = [Operand::Physical(pointer), Operand::Imm(Processor::WAVE_SIZE.ilog2().into())];
                self.push(Machine::new(Opcode::s_lshr_b32, &[node.into()], &sources));
            }
            Op::Address { symbol, slot } => {
                let relocation = if slot { Relocation::GotPcRel32Lo } else { Relocation::Rel32Lo };
                let source = Operand::Symbol(SymbolRef { symbol, relocation, addend: 0 });
                self.push(Machine::new(Opcode::p_symbol_address, &[node.into()], &[source]));
            }
            Op::Vector(_) | Op::Clamped(_) | Op::Guarded(_) => self.instruction(node),
            _ if data.kind == Kind::Bool => self.boolean(node),
            Op::ToScalar => self.simple(Opcode::v_readfirstlane_b32, node, &[self.dag.arg(node, 0)]),
            _ if data.kind == Kind::PAIR => self.pair(node),
            _ if data.unit == Unit::Vector => self.vector_dword(node),
            _ => self.scalar_dword(node),
        }
    }
}

/// The first match of a rule on two commutative arguments.
fn either_way<T>(a: Node, b: Node, rule: impl Fn(Node, Node) -> Option<T>) -> Option<T> {
    rule(a, b).or_else(|| rule(b, a))
}
