//! What a load, a store or an atomic node knows about the memory that it accesses.

use std::hash::{Hash, Hasher};

use crate::analysis::{Object, Version, memories};
use crate::ir::{AddrSpace, Align, Scope};

/// The bytes at an offset from a node's base address.
///
/// `align` and `object` are only what is known about the address, so they take no part in equality.
#[derive(Clone, Copy, Debug)]
pub struct MemoryOperand {
    pub space: AddrSpace,
    pub bytes: u8,
    pub align: Align,
    pub strictness: Strictness,
    pub object: Object,
    pub offset: i32,
    /// Of a load, the last write that may change it. The parts of one volatile or atomic access share a version of
    /// their own.
    pub version: Version,
}

impl MemoryOperand {
    pub fn may_alias(&self, other: &MemoryOperand) -> bool {
        let own = memories(self.space);
        let others = memories(other.space);
        own.start < others.end && others.start < own.end && self.object.may_alias(other.object)
    }

    /// The offset just past the last byte.
    pub fn end(&self) -> i32 {
        self.offset + i32::from(self.bytes)
    }

    fn key(&self) -> impl Eq + Hash {
        (self.space, self.bytes, self.strictness, self.offset, self.version)
    }
}

impl PartialEq for MemoryOperand {
    fn eq(&self, other: &MemoryOperand) -> bool {
        self.key() == other.key()
    }
}

impl Eq for MemoryOperand {}

impl Hash for MemoryOperand {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// How freely an access may move and merge. Each level has the limits of those before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub enum Strictness {
    /// A load of memory that never changes.
    Invariant,
    Plain,
    /// A plain access that should not stay in the caches.
    Nontemporal,
    /// The access is never removed, and keeps its order with the others that are volatile or atomic.
    Volatile,
    /// The access is one instruction, and no other access passes it. It is coherent among the threads of the scope.
    Atomic(Scope),
}
