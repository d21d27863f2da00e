//! The table of a function's nodes: how they are made, shared and matched.
//!
//! Nodes are hash-consed, so equal operations are one node wherever the first is in scope. Nothing here simplifies an
//! operation, except to a constant when all its bits are known. The constructors that do are in [`super::combine`].

use std::hash::BuildHasher;

use cranelift_entity::PrimaryMap;
use cranelift_entity::packed_option::ReservedValue;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::combine::float::scalar_twin;
use super::inst::{InstId, Operand};
use super::known_bits::Facts;
use super::memory::MemoryOperand;
use super::node::{Node, NodeData, Op, Pieces, Shape, Unit};
use super::notes::Notes;
use crate::analysis::{Flow, memories};
use crate::diag::LocationId;
use crate::ir::{AddrSpace, Block, Flags};
use crate::isa::{self, Bank, Opcode, WaveSize};
use crate::mir;
use crate::target::FunctionTarget;

pub struct Dag<'a> {
    pub target: &'a FunctionTarget,
    pub flow: &'a Flow,
    pub nodes: PrimaryMap<Node, NodeData>,
    /// The instructions of the [`Op::Machine`] nodes.
    pub insts: PrimaryMap<InstId, mir::Inst>,
    /// The operands of every instruction that has been chosen and not yet emitted.
    pub operands: Vec<Operand>,
    /// The dwords of the [`Op::Tuple`] nodes.
    tuples: Vec<Node>,
    table: HashTable<Node>,
    /// The constant dwords, which are so common that they have a quicker table.
    constants: FxHashMap<u32, Node>,
    /// The block that new nodes belong to.
    pub block: Block,
    /// The flags that new nodes take.
    pub flags: Flags,
    /// The source location that new nodes take.
    pub location: LocationId,
    /// The first node since the program last set a hardware register, and with it perhaps the float mode.
    pub first_in_mode: Node,
    pub notes: Option<Box<Notes>>,
}

impl std::ops::Index<Node> for Dag<'_> {
    type Output = NodeData;

    fn index(&self, node: Node) -> &NodeData {
        &self.nodes[node]
    }
}

/// What the table compares: an operation and its arguments, which are sorted if they commute.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    args: [Node; 3],
}

impl Key {
    fn new(op: Op, mut args: [Node; 3]) -> Key {
        if op.commutes() && args[0] > args[1] {
            args.swap(0, 1);
        }
        Key { op, args }
    }

    fn of(data: &NodeData) -> Key {
        Key::new(data.op, data.args)
    }
}

fn padded(args: &[Node]) -> [Node; 3] {
    std::array::from_fn(|index| args.get(index).copied().unwrap_or(Node::reserved_value()))
}

fn result_shape(opcode: Opcode) -> Shape {
    let result = opcode.info().operands[0];
    if result.ty == isa::Type::Mask { Shape::Bool } else { Shape::Dwords(result.width) }
}

/// Making nodes.
impl<'a> Dag<'a> {
    pub fn new(target: &'a FunctionTarget, flow: &'a Flow, capacity: usize) -> Dag<'a> {
        Dag {
            target,
            flow,
            nodes: PrimaryMap::with_capacity(2 * capacity),
            insts: PrimaryMap::new(),
            operands: Vec::with_capacity(capacity),
            tuples: Vec::new(),
            table: HashTable::with_capacity(capacity + capacity / 2),
            constants: FxHashMap::with_capacity_and_hasher(64, FxBuildHasher),
            block: Block::ENTRY,
            flags: Flags::empty(),
            location: LocationId::NONE,
            first_in_mode: Node::from_u32(0),
            notes: None,
        }
    }

    /// The node for an operation: an equal one that is in scope, a constant if all its bits are known, or a new one.
    pub fn intern(&mut self, op: Op, args: &[Node], shape: Shape, unit: Unit) -> Node {
        debug_assert!(!matches!(op, Op::Const(_)), "`Dag::int` makes the constants");
        let key = Key::new(op, padded(args));
        let hash = FxBuildHasher.hash_one(&key);
        if let Ok(entry) = self.table.find_entry(hash, |&node| Key::of(&self.nodes[node]) == key) {
            let node = *entry.get();
            let data = &mut self.nodes[node];
            if data.block == self.block || op.is_view() || self.flow.in_scope(data.block, self.block) {
                data.flags &= self.flags;
                return node;
            }
            // The table holds one node for each key, and the new one is likelier to be in scope from here on.
            entry.remove();
        }

        let facts = self.analyse(op, args, shape);
        if !matches!(op, Op::Pair)
            && let Some(bits) = facts.known.as_constant()
        {
            return if shape == Shape::PAIR { self.int64(bits) } else { self.int(bits as u32) };
        }

        let node = self.push(op, args, shape, unit, facts);
        let nodes = &self.nodes;
        self.table.insert_unique(hash, node, |&node| FxBuildHasher.hash_one(Key::of(&nodes[node])));
        node
    }

    /// A node that is never shared with an equal one.
    pub fn fresh(&mut self, op: Op, args: &[Node], shape: Shape, unit: Unit) -> Node {
        let facts = self.analyse(op, args, shape);
        self.push(op, args, shape, unit, facts)
    }

    fn push(&mut self, op: Op, args: &[Node], shape: Shape, unit: Unit, facts: Facts) -> Node {
        self.nodes.push(NodeData {
            op,
            args: padded(args),
            arg_count: args.len() as u8,
            shape,
            unit,
            sign_bits: facts.sign_bits as u8,
            flags: self.flags,
            block: self.block,
            location: self.location,
            zeros: facts.known.zeros,
            ones: facts.known.ones,
        })
    }

    /// Makes nodes that take these flags, and not those of the instruction that is being built.
    pub fn with_flags<T>(&mut self, flags: Flags, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer_flags = std::mem::replace(&mut self.flags, flags);
        let made = make(self);
        self.flags = outer_flags;
        made
    }

    /// Takes out a node that has no user.
    pub fn remove(&mut self, node: Node) {
        self.nodes[node].op = Op::Undef;
    }

    /// An operation that gives a dword, and that either unit can do.
    pub fn dword_op(&mut self, op: Op, args: &[Node]) -> Node {
        self.intern(op, args, Shape::DWORD, self.unit_of(args))
    }

    /// An operation that gives a pair, and that either unit can do.
    pub fn pair_op(&mut self, op: Op, args: &[Node]) -> Node {
        self.intern(op, args, Shape::PAIR, self.unit_of(args))
    }

    /// A vector instruction on these sources, in the order of its row. An f64 is a pair. On uniform sources,
    /// its scalar twin may stand in for it.
    pub fn vector(&mut self, opcode: Opcode, args: &[Node]) -> Node {
        let is_scalar = self.target.processor.has_scalar_float
            && scalar_twin(opcode).is_some()
            && self.unit_of(args) != Unit::Vector;
        let unit = if is_scalar { Unit::Scalar } else { Unit::Vector };
        self.intern(Op::Vector(opcode), args, result_shape(opcode), unit)
    }

    /// Whether some value is made of these two dwords.
    pub fn has_pair(&self, low: Node, high: Node) -> bool {
        let key = Key::new(Op::Pair, padded(&[low, high]));
        self.table.find(FxBuildHasher.hash_one(&key), |&node| Key::of(&self.nodes[node]) == key).is_some()
    }

    /// A vector instruction that saturates its result, a dword.
    pub fn clamped(&mut self, opcode: Opcode, args: &[Node]) -> Node {
        self.intern(Op::Clamped(opcode), args, Shape::DWORD, Unit::Vector)
    }

    /// A vector instruction that stays between the switches of the float mode around it.
    pub fn strict(&mut self, opcode: Opcode, args: &[Node]) -> Node {
        self.fresh(Op::Strict(opcode), args, result_shape(opcode), Unit::Vector)
    }

    /// Moves a value that is known to be uniform to the scalar unit.
    pub fn scalar_copy(&mut self, node: Node) -> Node {
        if self.is_vector(node) { self.intern(Op::ToScalar, &[node], self[node].shape, Unit::Scalar) } else { node }
    }

    pub fn load(&mut self, memory: MemoryOperand, base: Node, unit: Unit) -> Node {
        let node = self.intern(Op::Load(memory), &[base], Shape::DWORD, unit);
        // One dword may hold parts of two objects, so a load that is made again may gain an object.
        if let Op::Load(shared) = &mut self.nodes[node].op {
            shared.object = shared.object.union(memory.object);
        }
        node
    }
}

/// Making views.
impl Dag<'_> {
    pub fn int(&mut self, bits: u32) -> Node {
        if let Some(&node) = self.constants.get(&bits) {
            return node;
        }
        let node = self.fresh(Op::Const(bits), &[], Shape::DWORD, Unit::Const);
        self.constants.insert(bits, node);
        node
    }

    pub fn int64(&mut self, bits: u64) -> Node {
        let low = self.int(bits as u32);
        let high = self.int((bits >> 32) as u32);
        self.pair(low, high)
    }

    pub fn boolean(&mut self, value: bool) -> Node {
        self.intern(Op::Bool(value), &[], Shape::Bool, Unit::Const)
    }

    pub fn undef(&mut self) -> Node {
        self.intern(Op::Undef, &[], Shape::DWORD, Unit::Const)
    }

    pub fn temporary(&mut self, shape: Shape, unit: Unit) -> Node {
        self.fresh(Op::Temporary, &[], shape, unit)
    }

    /// One dword of a node.
    #[inline]
    pub fn part(&mut self, node: Node, index: u8) -> Node {
        if self[node].shape == Shape::DWORD {
            return node;
        }
        match self.op(node) {
            Op::Pair | Op::Tuple(_) => self.args(node)[usize::from(index)],
            _ => self.intern(Op::Part(index), &[node], Shape::DWORD, self[node].unit),
        }
    }

    pub fn parts(&mut self, node: Node) -> Pieces {
        let mut parts = Pieces::new();
        for index in 0..self.width(node) {
            parts.push(self.part(node, index));
        }
        parts
    }

    /// The low dword and the high dword of a pair.
    pub fn low_high(&mut self, node: Node) -> [Node; 2] {
        [self.part(node, 0), self.part(node, 1)]
    }

    pub fn pair(&mut self, low: Node, high: Node) -> Node {
        // pair(x.low, x.high)  =>  x
        if let Some([whole]) = self.matching(low, Op::Part(0))
            && self.matching(high, Op::Part(1)) == Some([whole])
            && self[whole].shape == Shape::PAIR
        {
            return whole;
        }
        self.intern(Op::Pair, &[low, high], Shape::PAIR, self[low].unit.max(self[high].unit))
    }

    /// Any number of dwords as one node.
    pub fn tuple(&mut self, dwords: &[Node]) -> Node {
        match *dwords {
            [only] => only,
            [low, high] => self.pair(low, high),
            _ => {
                let start = self.tuples.len() as u32;
                self.tuples.extend_from_slice(dwords);
                self.fresh(Op::Tuple(start), &[], Shape::Dwords(dwords.len() as u8), self.unit_of(dwords))
            }
        }
    }

    pub fn carry_out(&mut self, node: Node) -> Node {
        self.intern(Op::CarryOut, &[node], Shape::Bool, Unit::Vector)
    }
}

/// Looking at nodes.
impl Dag<'_> {
    pub fn op(&self, node: Node) -> Op {
        self[node].op
    }

    pub fn args(&self, node: Node) -> &[Node] {
        let data = &self[node];
        match data.op {
            Op::Tuple(start) => &self.tuples[start as usize..][..self.width(node).into()],
            _ => &data.args[..data.arg_count.into()],
        }
    }

    pub fn arg(&self, node: Node, index: usize) -> Node {
        self[node].args[index]
    }

    /// A node's first `N` arguments. Those that it lacks are invalid nodes, which must not be looked up.
    pub fn first_args<const N: usize>(&self, node: Node) -> [Node; N] {
        std::array::from_fn(|index| self.arg(node, index))
    }

    /// The arguments of a node, if it has this operation.
    #[inline]
    pub fn matching<const N: usize>(&self, node: Node, op: Op) -> Option<[Node; N]> {
        if self.op(node) == op { Some(self.first_args(node)) } else { None }
    }

    /// Matches `x op constant`, and gives `x` and the constant.
    pub fn matching_const(&self, node: Node, op: Op) -> Option<(Node, u32)> {
        let [value, constant] = self.matching(node, op)?;
        Some((value, self.as_const(constant)?))
    }

    pub fn as_const(&self, node: Node) -> Option<u32> {
        if let Op::Const(bits) = self.op(node) { Some(bits) } else { None }
    }

    pub fn as_bool(&self, node: Node) -> Option<bool> {
        if let Op::Bool(value) = self.op(node) { Some(value) } else { None }
    }

    /// The bits of a constant dword or pair.
    pub fn as_bits(&self, node: Node) -> Option<u64> {
        match self.op(node) {
            Op::Const(bits) => Some(bits.into()),
            Op::Pair => {
                let low = self.as_const(self.arg(node, 0))?;
                let high = self.as_const(self.arg(node, 1))?;
                Some(u64::from(low) | u64::from(high) << 32)
            }
            _ => None,
        }
    }

    pub fn is_zero(&self, node: Node) -> bool {
        self.as_const(node) == Some(0)
    }

    pub fn is_undef(&self, node: Node) -> bool {
        matches!(self.op(node), Op::Undef)
    }

    /// Whether a node is a constant or is undefined, in all its dwords.
    pub fn is_const(&self, node: Node) -> bool {
        self[node].unit == Unit::Const
    }

    pub fn is_vector(&self, node: Node) -> bool {
        self[node].unit == Unit::Vector
    }

    /// Whether a node belongs to the current block.
    pub fn is_local(&self, node: Node) -> bool {
        self[node].block == self.block
    }

    /// The least unit that can work on all of these.
    pub fn unit_of(&self, args: &[Node]) -> Unit {
        args.iter().fold(Unit::Scalar, |unit, &arg| unit.max(self[arg].unit))
    }

    /// The bank of a node's registers. A lane mask is in SGPRs whichever unit made it.
    pub fn bank(&self, node: Node) -> Bank {
        if self.is_vector(node) && self[node].shape != Shape::Bool { Bank::Vector } else { Bank::Scalar }
    }

    /// The number of registers that hold a node.
    pub fn width(&self, node: Node) -> u8 {
        match self[node].shape {
            Shape::Bool => self.wave().mask_dwords,
            Shape::Dwords(count) => count,
        }
    }

    pub fn wave(&self) -> &'static WaveSize {
        self.target.wave_size
    }

    /// Whether an access to this address space needs no alignment.
    pub fn allows_unaligned(&self, space: AddrSpace) -> bool {
        let target = self.target;
        let by_memory = [target.unaligned_global, target.unaligned_lds, target.unaligned_scratch];
        by_memory[memories(space)].iter().all(|&allows| allows)
    }
}
