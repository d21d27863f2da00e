//! The DAG's nodes and their hash-consed table.
//!
//! A node is a dword, a few dwords or a boolean, and has no other type. An integer narrower than 32 bits has garbage
//! above its width, as has a half. A boolean is a lane mask whose bits count only for the active lanes. Nodes run in
//! the order in which they were made, each in the block that first made it.

use std::hash::{BuildHasher, Hash, Hasher};

use cranelift_entity::packed_option::ReservedValue;
use cranelift_entity::{PrimaryMap, entity_impl};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::machine::{Machine, MachineId};
use crate::analysis::{Flow, Object};
use crate::fold::KnownBits;
use crate::ir::{AddrSpace, Align, Block, Flags};
use crate::isa::{Atomic, Condition, Number, Opcode, Reg, SymbolId};
use crate::target::FunctionTarget;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "t");

/// The dwords or booleans that a value is split into.
pub type Pieces = SmallVec<[Node; 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    // Views name other nodes' registers or a constant. They are no instruction, and belong to no block.
    Const(u32),
    Truth(bool),
    Undef,
    /// One dword of a wider node.
    Part(u8),
    /// The lane mask that a vector instruction gives beside its result.
    Flag,
    /// `[low, high]`
    Pair,
    /// The dwords from this index of the table's lists.
    Tuple(u32),
    /// What the `Selected` node in its argument defines; with no argument, an input or a temporary.
    Result,

    /// Its place among its block's phis.
    Phi(u32),
    /// The private address that the stack or frame pointer stands for.
    Stack(Reg),
    /// The same for the stack pointer as it is now, which no access may take as its base, since it will move.
    StackMark,
    /// The address of a symbol, or of its slot in the global offset table.
    Address {
        symbol: SymbolId,
        slot: bool,
    },

    Add,
    Sub,
    Mul,
    /// These three also work on booleans.
    And,
    Or,
    Xor,
    /// The count is taken modulo 32, or 64 on a pair.
    Shift(Shift),
    /// `[high, low, count]`: the low dword of the pair shifted right.
    AlignBit,
    /// `[low, high]`: the low halves of two dwords.
    Pack,
    /// `[boolean, if true, if false]`
    Select,
    Compare(Condition, Number),
    /// An operation that both units have: the scalar opcode and the vector one.
    Either(Opcode, Opcode),
    /// On pairs. With [`Flags::INBOUNDS`], the first argument is a pointer.
    Add64,
    Sub64,
    /// The 64-bit product of two dwords.
    MulWide {
        signed: bool,
    },
    /// A vector instruction on its arguments.
    Vector(Opcode),
    /// The same, saturating.
    Clamped(Opcode),
    /// The same between two mode switches, where it may be neither merged nor fused.
    Guarded(Opcode),
    /// The scalar copy of a uniform dword or boolean that the vector unit made.
    ToScalar,

    /// `[base]`: at most a dword, zero-extended. Selection merges neighbours.
    Load(Access),
    /// `[base, value]`
    Store(Access),
    /// `[base, value]`, and the value to compare for a compare-and-swap.
    Atomic(Atomic, Access),
    /// An instruction that needs no matching, chosen while the DAG was built.
    Selected(MachineId),
}

impl Op {
    pub fn is_view(self) -> bool {
        use Op::*;
        matches!(self, Const(_) | Truth(_) | Undef | Part(_) | Flag | Pair | Tuple(_) | Result)
    }

    fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::MulWide { .. })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shift {
    Left,
    Logical,
    Arithmetic,
}

/// `align` and `object` are only what is known of the address, so two accesses are equal whatever they are.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub space: AddrSpace,
    pub bytes: u8,
    pub align: Align,
    pub order: Order,
    pub object: Object,
    pub offset: i32,
    /// Of a load, the last write that may change it. The parts of one ordered access share a version of their own.
    pub version: u32,
}

impl Access {
    pub fn may_alias(&self, other: &Access) -> bool {
        let (own, others) = (memories(self.space), memories(other.space));
        own.start < others.end && others.start < own.end && self.object.may_alias(other.object)
    }

    fn key(&self) -> (AddrSpace, u8, Order, i32, u32) {
        (self.space, self.bytes, self.order, self.offset, self.version)
    }
}

impl PartialEq for Access {
    fn eq(&self, other: &Access) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Access {}

impl Hash for Access {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// How freely an access may move and merge.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub enum Order {
    /// A load of memory that never changes.
    Invariant,
    Plain,
    Streaming,
    /// From here on, an access stays, and in order with the others that do.
    Volatile,
    /// From here on, it is one instruction, and no access passes it.
    Atomic,
    /// Other compute units may write it, so a load bypasses the first cache.
    CoherentAtomic,
}

/// Which of global memory, LDS and private memory an address space reaches.
pub fn memories(space: AddrSpace) -> std::ops::Range<usize> {
    match space {
        AddrSpace::Flat => 0..3,
        AddrSpace::Local => 1..2,
        AddrSpace::Private => 2..3,
        _ => 0..1,
    }
}

/// Where a value is computed. For a boolean, `Scalar` means that all 64 bits of its mask are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Unit {
    Const,
    Scalar,
    Vector,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Bool,
    Dwords(u8),
}

impl Kind {
    pub const NONE: Kind = Kind::Dwords(0);
    pub const DWORD: Kind = Kind::Dwords(1);
    pub const PAIR: Kind = Kind::Dwords(2);

    /// The registers that hold it.
    pub fn width(self) -> u8 {
        match self {
            Kind::Bool => 2,
            Kind::Dwords(count) => count,
        }
    }
}

#[derive(Clone, Copy)]
pub struct NodeData {
    pub op: Op,
    args: [Node; 3],
    arg_count: u8,
    pub kind: Kind,
    pub unit: Unit,
    /// Of a dword, the high bits known to equal the sign bit, itself included.
    pub sign_bits: u8,
    pub flags: Flags,
    pub block: Block,
    pub(super) zeros: u64,
    pub(super) ones: u64,
}

pub struct Dag<'a> {
    pub target: &'a FunctionTarget,
    flow: &'a Flow,
    pub nodes: PrimaryMap<Node, NodeData>,
    pub machines: PrimaryMap<MachineId, Machine>,
    lists: Vec<Node>,
    table: HashTable<Node>,
    /// The block that new nodes belong to.
    pub block: Block,
    /// The fast-math flags that new vector nodes take.
    pub flags: Flags,
}

impl std::ops::Index<Node> for Dag<'_> {
    type Output = NodeData;

    fn index(&self, node: Node) -> &NodeData {
        &self.nodes[node]
    }
}

/// The arguments of a node in the order in which the table compares them.
fn key(op: Op, mut args: [Node; 3]) -> (Op, [Node; 3]) {
    if op.commutes() && args[0] > args[1] {
        args.swap(0, 1);
    }
    (op, args)
}

fn padded(args: &[Node]) -> [Node; 3] {
    std::array::from_fn(|index| args.get(index).copied().unwrap_or(Node::reserved_value()))
}

impl<'a> Dag<'a> {
    pub fn new(target: &'a FunctionTarget, flow: &'a Flow, capacity: usize) -> Dag<'a> {
        Dag {
            target,
            flow,
            nodes: PrimaryMap::with_capacity(2 * capacity),
            machines: PrimaryMap::new(),
            lists: Vec::new(),
            table: HashTable::with_capacity(capacity),
            block: Block::ENTRY,
            flags: Flags::empty(),
        }
    }

    pub fn op(&self, node: Node) -> Op {
        self[node].op
    }

    pub fn args(&self, node: Node) -> &[Node] {
        let data = &self[node];
        match data.op {
            Op::Tuple(start) => &self.lists[start as usize..][..data.kind.width().into()],
            _ => &data.args[..data.arg_count.into()],
        }
    }

    pub fn arg(&self, node: Node, index: usize) -> Node {
        self[node].args[index]
    }

    /// The arguments of a node, if it has this operation.
    pub fn matching<const N: usize>(&self, node: Node, op: Op) -> Option<[Node; N]> {
        (self.op(node) == op).then(|| std::array::from_fn(|index| self.arg(node, index)))
    }

    /// The first argument of a node with this operation whose second is a constant, and that constant.
    pub fn with_const(&self, node: Node, op: Op) -> Option<(Node, u32)> {
        let [value, constant] = self.matching(node, op)?;
        Some((value, self.as_const(constant)?))
    }

    pub fn as_const(&self, node: Node) -> Option<u32> {
        if let Op::Const(bits) = self.op(node) { Some(bits) } else { None }
    }

    /// The bits of a constant dword or pair.
    pub fn as_bits(&self, node: Node) -> Option<u64> {
        match self.op(node) {
            Op::Const(bits) => Some(bits.into()),
            Op::Pair => {
                Some(u64::from(self.as_const(self.arg(node, 0))?) | u64::from(self.as_const(self.arg(node, 1))?) << 32)
            }
            _ => None,
        }
    }

    pub fn known(&self, node: Node) -> KnownBits {
        let data = &self[node];
        KnownBits { zeros: data.zeros, ones: data.ones, width: if data.kind == Kind::PAIR { 64 } else { 32 } }
    }

    /// Adds what the IR promises about a dword or pair that only its own instruction can give.
    pub fn assume(&mut self, node: Node, known: KnownBits) {
        let known = self.known(node).refine(known);
        let data = &mut self.nodes[node];
        (data.zeros, data.ones) = (known.zeros, known.ones);
        data.sign_bits = data.sign_bits.max(known.sign_bits() as u8);
    }

    /// Whether an access to this address space needs no alignment.
    pub fn allows_unaligned(&self, space: AddrSpace) -> bool {
        let target = self.target;
        [target.unaligned_global, target.unaligned_lds, target.unaligned_scratch][memories(space)]
            .iter()
            .all(|&allows| allows)
    }

    pub fn is_vector(&self, node: Node) -> bool {
        self[node].unit == Unit::Vector
    }

    /// The least unit that can work on all of these.
    pub fn unit_of(&self, args: &[Node]) -> Unit {
        args.iter().fold(Unit::Scalar, |unit, &arg| unit.max(self[arg].unit))
    }

    /// A node that never merges with another.
    pub fn fresh(&mut self, op: Op, args: &[Node], kind: Kind, unit: Unit) -> Node {
        let (known, sign_bits) = self.analyse(op, args, kind);
        self.push(op, args, kind, unit, known, sign_bits)
    }

    fn push(&mut self, op: Op, args: &[Node], kind: Kind, unit: Unit, known: KnownBits, sign_bits: u32) -> Node {
        self.nodes.push(NodeData {
            op,
            args: padded(args),
            arg_count: args.len() as u8,
            kind,
            unit,
            sign_bits: sign_bits as u8,
            flags: self.flags,
            block: self.block,
            zeros: known.zeros,
            ones: known.ones,
        })
    }

    /// The node for an operation: an equal one that is in scope, a constant if all its bits are known, or a new one.
    pub fn intern(&mut self, op: Op, args: &[Node], kind: Kind, unit: Unit) -> Node {
        let wanted = key(op, padded(args));
        let hash = FxBuildHasher.hash_one(wanted);
        if let Ok(entry) =
            self.table.find_entry(hash, |&node| key(self.nodes[node].op, self.nodes[node].args) == wanted)
        {
            let node = *entry.get();
            let data = &mut self.nodes[node];
            if data.block == self.block || op.is_view() || self.flow.in_scope(data.block, self.block) {
                data.flags &= self.flags;
                return node;
            }
            entry.remove();
        }
        let (known, sign_bits) = self.analyse(op, args, kind);
        if let Some(bits) = known.as_constant().filter(|_| !matches!(op, Op::Const(_) | Op::Pair)) {
            return if kind == Kind::PAIR { self.int64(bits) } else { self.int(bits as u32) };
        }
        let node = self.push(op, args, kind, unit, known, sign_bits);
        let nodes = &self.nodes;
        self.table.insert_unique(hash, node, |&node| FxBuildHasher.hash_one(key(nodes[node].op, nodes[node].args)));
        node
    }

    /// The node for an operation on dwords that either unit can do.
    pub fn plain(&mut self, op: Op, args: &[Node]) -> Node {
        self.intern(op, args, Kind::DWORD, self.unit_of(args))
    }

    /// One dword may hold parts of two objects, so a load that is made again may gain an object.
    pub fn load(&mut self, access: Access, base: Node, unit: Unit) -> Node {
        let node = self.intern(Op::Load(access), &[base], Kind::DWORD, unit);
        if let Op::Load(shared) = &mut self.nodes[node].op {
            shared.object = shared.object.union(access.object);
        }
        node
    }

    /// Takes out a node that has no user.
    pub fn remove(&mut self, node: Node) {
        self.nodes[node].op = Op::Undef;
    }

    pub fn int(&mut self, bits: u32) -> Node {
        self.intern(Op::Const(bits), &[], Kind::DWORD, Unit::Const)
    }

    pub fn int64(&mut self, bits: u64) -> Node {
        let (low, high) = (self.int(bits as u32), self.int((bits >> 32) as u32));
        self.pair(low, high)
    }

    pub fn truth(&mut self, truth: bool) -> Node {
        self.intern(Op::Truth(truth), &[], Kind::Bool, Unit::Const)
    }

    pub fn undef(&mut self) -> Node {
        self.intern(Op::Undef, &[], Kind::DWORD, Unit::Const)
    }

    pub fn temporary(&mut self, kind: Kind, unit: Unit) -> Node {
        self.fresh(Op::Result, &[], kind, unit)
    }

    /// One dword of a node.
    pub fn part(&mut self, node: Node, index: u8) -> Node {
        match self.op(node) {
            _ if self[node].kind == Kind::DWORD => node,
            Op::Pair | Op::Tuple(_) => self.args(node)[usize::from(index)],
            _ => self.intern(Op::Part(index), &[node], Kind::DWORD, self[node].unit),
        }
    }

    pub fn parts(&mut self, node: Node) -> Pieces {
        (0..self[node].kind.width()).map(|index| self.part(node, index)).collect()
    }

    pub fn halves(&mut self, node: Node) -> [Node; 2] {
        [self.part(node, 0), self.part(node, 1)]
    }

    pub fn pair(&mut self, low: Node, high: Node) -> Node {
        match (self.matching(low, Op::Part(0)), self.matching(high, Op::Part(1))) {
            (Some([whole]), Some([same])) if whole == same && self[whole].kind == Kind::PAIR => whole,
            _ => self.intern(Op::Pair, &[low, high], Kind::PAIR, self[low].unit.max(self[high].unit)),
        }
    }

    /// Any number of dwords as one operand.
    pub fn tuple(&mut self, dwords: &[Node]) -> Node {
        match *dwords {
            [only] => only,
            [low, high] => self.pair(low, high),
            _ => {
                let start = self.lists.len() as u32;
                self.lists.extend_from_slice(dwords);
                self.fresh(Op::Tuple(start), &[], Kind::Dwords(dwords.len() as u8), self.unit_of(dwords))
            }
        }
    }

    /// The carry, or the flag of `v_div_scale`, that a vector node also gives.
    pub fn flag(&mut self, node: Node) -> Node {
        self.intern(Op::Flag, &[node], Kind::Bool, Unit::Vector)
    }

    /// A vector instruction on these sources, in the order of its row. An f64 is a pair.
    pub fn vector(&mut self, opcode: Opcode, args: &[Node]) -> Node {
        self.intern(Op::Vector(opcode), args, result_kind(opcode), Unit::Vector)
    }

    /// A vector instruction that stays between the mode switches around it.
    pub fn guarded(&mut self, opcode: Opcode, args: &[Node]) -> Node {
        self.fresh(Op::Guarded(opcode), args, result_kind(opcode), Unit::Vector)
    }

    /// Places an instruction whose results are [`Dag::temporary`] nodes. With an effect, it stays though none is used.
    pub fn selected(&mut self, machine: Machine) {
        let results: Pieces = machine.defs.iter().filter_map(|def| def.node()).collect();
        let id = self.machines.push(machine);
        let node = self.fresh(Op::Selected(id), &[], Kind::NONE, Unit::Scalar);
        for result in results {
            (self.nodes[result].args[0], self.nodes[result].arg_count) = (node, 1);
        }
    }
}

fn result_kind(opcode: Opcode) -> Kind {
    match opcode.info().operands[0] {
        result if result.ty == crate::isa::Type::Mask => Kind::Bool,
        result => Kind::Dwords(result.width),
    }
}
