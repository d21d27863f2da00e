//! What a node of the DAG is.
//!
//! A node is a dword, a few dwords or a boolean, and has no other type. An integer narrower than 32 bits has garbage
//! above its width, as has a half. A boolean is a lane mask whose bits count only for the active lanes.
//!
//! The DAG has no chain edges. Nodes run in the order in which they were made, each in the block that first made it.

use cranelift_entity::entity_impl;
use smallvec::SmallVec;

use super::inst::InstId;
use super::memory::MemoryOperand;
use crate::diag::LocationId;
use crate::ir::{Block, Flags, Sign};
use crate::isa::{Atomic, Condition, Number, Opcode, Reg, SymbolId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "t");

/// The dwords or booleans that an IR value is split into, lowest first.
pub type Pieces = SmallVec<[Node; 4]>;

/// A node's operation. A list in brackets names its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    // A view names a constant or the registers of other nodes. It is no instruction, and is visible in every block.
    Const(u32),
    Bool(bool),
    Undef,
    /// One dword of a wider node.
    Part(u8),
    /// The lane mask that a vector instruction gives beside its result: a carry, or the flag of `v_div_scale`.
    /// A sum or a difference on the vector unit has one too.
    CarryOut,
    /// `[low, high]`
    Pair,
    /// Three dwords or more. They start at this index of the DAG's pool of tuples.
    Tuple(u32),
    /// A result of the `Machine` node in its argument. With no argument, it is an incoming register or a temporary.
    Temporary,

    /// The phi with this index among its block's.
    Phi(u32),
    /// The private address that the stack pointer or the frame pointer stands for.
    Stack(Reg),
    /// The same for the stack pointer as it is now. No access may take that register as its base, since it will move.
    StackSave,
    SymbolAddress(SymbolId),
    /// The address of a symbol's slot in the global offset table.
    GotSlot(SymbolId),

    Add,
    Sub,
    Mul,
    // The three bitwise operations also work on booleans.
    And,
    Or,
    Xor,
    /// `[value, count]`. The count is taken modulo 32, or modulo 64 on a pair.
    Shift(Shift),
    /// `[high, low, count]`: the low dword of `high:low >> count`, which is a funnel shift.
    AlignBit,
    /// `[low, high]`: the low halves of two dwords, side by side.
    Pack,
    /// `[boolean, if true, if false]`
    Select,
    Compare(Condition, Number),
    MinMax(Extreme, Sign),
    CountOnes,
    /// The number of zeros at one end of a dword, or all ones if the dword is zero.
    FindOne(End),
    ReverseBits,
    /// The sum of two pairs. With [`Flags::INBOUNDS`], the first is a pointer.
    Add64,
    Sub64,
    /// The 64-bit product of two dwords.
    MulWide(Sign),
    /// A vector instruction, whose sources are the arguments.
    Vector(Opcode),
    /// The same with the `clamp` modifier, which saturates.
    Clamped(Opcode),
    /// The same between two switches of the float mode. It may be neither merged nor fused with a node outside them.
    Strict(Opcode),
    /// The scalar copy of a uniform dword that the vector unit made. Of a boolean, it says whether any active lane has it.
    ToScalar,

    /// `[base]`: at most a dword, zero-extended. Selection merges neighbours.
    Load(MemoryOperand),
    /// `[base, value]`
    Store(MemoryOperand),
    /// `[base, value]`, and then the expected value of a compare-and-swap.
    Atomic(Atomic, MemoryOperand),
    /// An instruction that needs no matching, and was chosen while the DAG was built.
    Machine(InstId),
}

impl Op {
    pub const SHL: Op = Op::Shift(Shift::Shl);
    pub const LSHR: Op = Op::Shift(Shift::LShr);
    pub const ASHR: Op = Op::Shift(Shift::AShr);

    pub fn is_view(self) -> bool {
        use Op::*;
        matches!(self, Const(_) | Bool(_) | Undef | Part(_) | CarryOut | Pair | Tuple(_) | Temporary)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::MulWide(_))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shift {
    Shl,
    LShr,
    AShr,
}

impl Shift {
    /// How a shift to the right extends its value.
    pub fn sign(self) -> Sign {
        if self == Shift::AShr { Sign::Signed } else { Sign::Unsigned }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Extreme {
    Min,
    Max,
}

impl Extreme {
    pub fn opposite(self) -> Extreme {
        match self {
            Extreme::Min => Extreme::Max,
            Extreme::Max => Extreme::Min,
        }
    }
}

/// The end of an integer from which zeros are counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum End {
    Leading,
    Trailing,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum AddOrSub {
    Add,
    Sub,
}

/// Where a value is computed. For a boolean, `Scalar` means that all the bits of its lane mask are equal.
///
/// The units are ordered: an operation needs the greatest unit among its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Unit {
    Const,
    Scalar,
    Vector,
}

/// All that the DAG keeps of a value's type.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    Bool,
    Dwords(u8),
}

impl Shape {
    pub const NONE: Shape = Shape::Dwords(0);
    pub const DWORD: Shape = Shape::Dwords(1);
    pub const PAIR: Shape = Shape::Dwords(2);
}

#[derive(Clone, Copy)]
pub struct NodeData {
    pub op: Op,
    pub(super) args: [Node; 3],
    pub(super) arg_count: u8,
    pub shape: Shape,
    pub unit: Unit,
    /// Of a dword, the high bits that are known to equal the sign bit, itself included.
    pub sign_bits: u8,
    /// The flags that hold for every IR instruction that this node stands for.
    pub flags: Flags,
    pub block: Block,
    /// That of the first IR instruction that this node stands for.
    pub location: LocationId,
    /// The bits that are known to be clear.
    pub(super) zeros: u64,
    /// The bits that are known to be set.
    pub(super) ones: u64,
}
