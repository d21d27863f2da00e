//! What a memory instruction does, in terms that are the same for every format.

/// What a load, store or atomic does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryAccess {
    pub kind: AccessKind,
    /// The size in memory, of each element if it is a pair.
    pub bytes: u8,
    /// A narrow load sign-extends.
    pub signed: bool,
    pub half: Half,
    pub pair: Pair,
}

impl MemoryAccess {
    pub(super) fn is_float_atomic(self) -> bool {
        let (AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic)) = self.kind else { return false };
        matches!(atomic, Atomic::Fadd | Atomic::Fmin | Atomic::Fmax | Atomic::PkAddF16)
    }

    pub const fn new(kind: AccessKind, bytes: u8) -> MemoryAccess {
        MemoryAccess { kind, bytes, signed: false, half: Half::Whole, pair: Pair::Single }
    }

    /// The bytes that each step of the encoded offset stands for.
    pub const fn offset_unit(self) -> i32 {
        match self.pair {
            Pair::Single => 1,
            Pair::Two => self.bytes as i32,
            Pair::Stride64 => self.bytes as i32 * 64,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    Atomic(Atomic),
    /// An atomic that returns the old value.
    AtomicReturn(Atomic),
}

/// The part of the register that a narrow access uses. A load of one half keeps the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Whole,
    Low,
    High,
}

/// Whether a DS instruction accesses two elements, each at its own offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Single,
    /// Each offset counts elements.
    Two,
    /// Each offset counts runs of 64 elements.
    Stride64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    Swap,
    /// In DS, `Data0` is the value to compare and `Data1` the new one, unless the opcode has
    /// `Flags::NEW_VALUE_FIRST`. Elsewhere the data is a tuple of the new value and then the one to compare.
    Cmpswap,
    Add,
    Sub,
    /// The data minus the memory.
    Rsub,
    Smin,
    Umin,
    Smax,
    Umax,
    And,
    Or,
    Xor,
    /// `memory & !Data0 | Data1`.
    Mskor,
    /// `if memory >= data { 0 } else { memory + 1 }`, unsigned.
    Inc,
    /// `if memory == 0 || memory > data { data } else { memory - 1 }`, unsigned.
    Dec,
    Fcmpswap,
    Fadd,
    Fmin,
    Fmax,
    PkAddF16,
    PkAddBf16,
    /// `if memory >= data { memory - data } else { 0 }`, unsigned.
    SubClamp,
    /// `if memory >= data { memory - data } else { memory }`, unsigned.
    CondSub,
    /// Where the low dwords are equal, adds 1 to memory's low dword and the data's high dword to its high one.
    OrderedAdd,
}
