//! Chooses instructions, in one backward pass over each block.
//!
//! A rule gives the instructions for one node, and marks their sources as needed. It may *absorb* an argument: cover
//! that node's operation too, and take its arguments as sources. A node that all its users have absorbed is never
//! marked, and gives no instruction.
//!
//! ```text
//! t3 = mul t0, t1
//! t4 = add t3, t2    =>    t4 = v_mad_u32_u24 t0, t1, t2
//! ```
//!
//! [`Selector::select_node`] picks the file of rules for a node. The formulas use the notation of [`super::combine`].

mod address;
mod bit_field;
mod boolean;
mod dot;
mod float;
mod fuse;
mod memory;
mod merge;
mod mixed;
mod modifiers;
mod pair;
mod scalar;
mod scaled;
mod sums;
mod unpack;
mod uses;
mod vector;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::blocks::BlockNodes;
use super::graph::Dag;
use super::inst::Operand;
use super::node::{Node, Op, Shape, Unit};
use super::phis::PhiWrite;
use crate::abi::calls::STACK_POINTER;
use crate::abi::{Inputs, Startup};
use crate::ir::Block;
use crate::isa::{Bank, Opcode, Processor, Reg, Relocation, SymbolId, SymbolRef};
use crate::mir::{self, Inst};
pub use pair::addition;
pub use uses::Uses;
use uses::has_effect;

pub struct Selector<'a> {
    pub dag: Dag<'a>,
    processor: &'static Processor,
    /// The uses before selection, from which a rule tells whether it may absorb a node.
    pub live: Uses,
    /// The uses by the instructions that have been chosen so far.
    pub needed: Uses,
    /// Whether a flat pointer may point to private memory.
    pub flat_may_reach_stack: bool,
    /// The block's instructions, last first.
    chosen: Vec<Inst>,
    /// For a boolean whose life ends in this block, the index in `chosen` of its last reader.
    last_readers: FxHashMap<Node, usize>,
    merges: FxHashMap<Node, merge::Merge>,
    narrow_loads: FxHashMap<Node, memory::NarrowLoad>,
}

/// An opcode and its sources, as a rule has found them.
#[derive(Clone, Copy)]
struct Match<const N: usize> {
    opcode: Opcode,
    sources: [Node; N],
}

impl<'a> Selector<'a> {
    /// `startup` is a kernel's.
    pub fn new(dag: Dag<'a>, live: Uses, startup: Option<Startup>) -> Selector<'a> {
        Selector {
            processor: dag.target.processor,
            live,
            needed: Uses::none(&dag),
            dag,
            flat_may_reach_stack: startup.is_none_or(|startup| startup.inputs.contains(Inputs::FLAT_SCRATCH)),
            chosen: Vec::new(),
            last_readers: FxHashMap::default(),
            merges: FxHashMap::default(),
            narrow_loads: FxHashMap::default(),
        }
    }

    /// Chooses a block's instructions, for [`Selector::next_inst`] to give.
    pub fn select_block(&mut self, block: Block, nodes: &BlockNodes, phi_writes: &[PhiWrite]) {
        self.dag.block = block;
        self.last_readers.clear();
        self.dag.location = nodes.end_location;
        self.select_block_end(nodes, phi_writes);
        self.chosen.reverse();

        self.merge_accesses(nodes);
        for node in nodes.nodes().rev() {
            if self.is_wanted(node) {
                // A rule pushes its instructions in the order in which they run.
                let start = self.chosen.len();
                self.dag.location = self.dag[node].location;
                self.select_node(node);
                self.chosen[start..].reverse();
            }
        }
    }

    /// How many instructions the block has left.
    pub fn inst_count(&self) -> usize {
        self.chosen.len()
    }

    /// The block's next instruction, from first to last.
    pub fn next_inst(&mut self) -> Option<Inst> {
        self.chosen.pop()
    }

    fn select_block_end(&mut self, nodes: &BlockNodes, phi_writes: &[PhiWrite]) {
        if let Some(branch) = nodes.branch {
            self.last_readers.insert(branch.condition, 0);
        }
        for &write in phi_writes {
            self.select_phi_write(write);
        }
        match nodes.branch {
            Some(branch) if branch.is_masked => self.needed.add(&self.dag, branch.condition),
            Some(branch) => self.set_scc(branch.condition),
            None => {}
        }
    }

    fn select_phi_write(&mut self, write: PhiWrite) {
        match write {
            PhiWrite::Undef(node) => {
                let inst = self.dag.pseudo(mir::Op::Undef, &[node.into()], &[]);
                self.push(inst);
            }
            PhiWrite::Copy { to, from } => {
                let opcode = match self.dag.bank(to) {
                    Bank::Vector => Opcode::v_mov_b32,
                    Bank::Scalar if self.dag[to].shape == Shape::Bool => self.dag.wave().mov,
                    Bank::Scalar => Opcode::s_mov_b32,
                };
                self.choose_plain(opcode, to, &[from]);
            }
            PhiWrite::MergeLanes { to, from } => self.merge_lanes(to, from),
        }
    }

    fn is_wanted(&self, node: Node) -> bool {
        match self.dag.op(node) {
            // The first load of a merged group stands for the others, whether or not it is needed itself.
            Op::Load(_) => self.live.is_used(node),
            Op::Machine(id) => {
                let mut results = self.dag.defs(&self.dag.insts[id]).iter().filter_map(|def| def.node());
                has_effect(&self.dag, node) || results.any(|result| self.needed.is_used(result))
            }
            op => !op.is_view() && (self.needed.is_used(node) || has_effect(&self.dag, node)),
        }
    }

    fn select_node(&mut self, node: Node) {
        let data = self.dag[node];
        match data.op {
            Op::Phi(_) => {}
            Op::Machine(id) => self.push(self.dag.insts[id]),
            Op::Load(memory) | Op::Store(memory) | Op::Atomic(_, memory) => self.select_access(node, memory),
            Op::Stack(pointer) => self.select_stack_address(node, pointer),
            Op::StackSave => self.select_stack_address(node, STACK_POINTER),
            Op::SymbolAddress(symbol) => self.select_symbol(node, symbol, Relocation::Rel32Lo),
            Op::GotSlot(symbol) => self.select_symbol(node, symbol, Relocation::GotPcRel32Lo),
            Op::Vector(opcode) | Op::Clamped(opcode) | Op::Strict(opcode) => self.select_instruction(node, opcode),
            _ if self.needed.is_carry_used(node) => self.select_with_carry_out(node),
            _ if data.shape == Shape::Bool => self.select_boolean(node),
            Op::ToScalar => self.choose_plain(Opcode::v_readfirstlane_b32, node, &[self.dag.arg(node, 0)]),
            _ if data.shape == Shape::PAIR => self.select_pair(node),
            _ if data.unit == Unit::Vector => self.select_vector_dword(node),
            _ => self.select_scalar_dword(node),
        }
    }

    /// The stack and frame pointers may count the bytes of all lanes, and a private address counts those of one.
    fn select_stack_address(&mut self, node: Node, pointer: Reg) {
        let pointer = Operand::Physical(pointer);
        match self.dag.target.stack_shift() {
            0 => self.choose(Opcode::s_mov_b32, &[node.into()], &[pointer]),
            count => self.choose(Opcode::s_lshr_b32, &[node.into()], &[pointer, Operand::Imm(count.into())]),
        }
    }

    fn select_symbol(&mut self, node: Node, symbol: SymbolId, relocation: Relocation) {
        let source = Operand::Symbol(SymbolRef { symbol, relocation, addend: 0 });
        self.choose(Opcode::p_symbol_address, &[node.into()], &[source]);
    }
}

/// What the rules are written with.
impl Selector<'_> {
    /// Adds an instruction to the block, and marks its sources as needed.
    fn push(&mut self, inst: Inst) {
        for source in self.dag.sources(&inst).iter().filter_map(|source| source.node()) {
            if self.dag[source].shape == Shape::Bool && !self.needed.is_used(source) {
                self.last_readers.insert(source, self.chosen.len());
            }
            self.needed.add(&self.dag, source);
        }
        self.chosen.push(Inst { location: self.dag.location, ..inst });
    }

    fn choose(&mut self, opcode: Opcode, defs: &[Operand], sources: &[Operand]) {
        let inst = self.dag.inst(opcode, defs, sources);
        self.push(inst);
    }

    /// Chooses an instruction that gives a node, and has no modifiers.
    fn choose_plain(&mut self, opcode: Opcode, result: Node, sources: &[Node]) {
        let sources: SmallVec<[Operand; 4]> = sources.iter().copied().map(Operand::from).collect();
        self.choose(opcode, &[result.into()], &sources);
    }

    /// Chooses a vector instruction that gives a node, and folds what it can of its sources into modifiers.
    fn choose_vector(&mut self, opcode: Opcode, result: Node, sources: &[Node]) {
        let inst = self.with_source_modifiers(opcode, result, sources);
        self.push(inst);
    }

    /// Whether absorbing a node saves an instruction, and moves no work into a loop.
    fn is_absorbable(&self, node: Node) -> bool {
        self.live.has_one_use(node) && self.dag.is_local(node) && !self.dag.is_const(node)
    }

    /// The arguments of an absorbable node with this operation.
    fn absorb<const N: usize>(&self, node: Node, op: Op) -> Option<[Node; N]> {
        let args = self.dag.matching(node, op)?;
        self.is_absorbable(node).then_some(args)
    }

    /// The same for a node of the vector unit. Work that the scalar unit can do is left there.
    fn absorb_vector<const N: usize>(&self, node: Node, op: Op) -> Option<[Node; N]> {
        if self.dag.is_vector(node) { self.absorb(node, op) } else { None }
    }

    /// Matches the complement of a boolean or a dword, and gives that.
    fn as_complement(&self, node: Node) -> Option<Node> {
        match self.dag.matching_const(node, Op::Xor) {
            Some((value, u32::MAX)) => Some(value),
            _ => self.dag.as_not(node),
        }
    }
}

/// The first match of a rule on two arguments that commute.
fn either_way<T>(a: Node, b: Node, rule: impl Fn(Node, Node) -> Option<T>) -> Option<T> {
    rule(a, b).or_else(|| rule(b, a))
}
