//! The bytes that an access touches, and whether two accesses can overlap.

use std::ops::Range;

use super::object::MAX_POINTER_STEPS;
use super::{Object, underlying_pointer};
use crate::ir::{AddrSpace, Body, Function, Module, Op, Value};

/// The number of separate memories: global memory, LDS and private memory.
pub(super) const MEMORY_COUNT: usize = 3;

/// The memories that a pointer can reach, as indices: 0 is global memory, 1 is LDS and 2 is private memory.
pub fn memories(space: AddrSpace) -> Range<usize> {
    match space {
        AddrSpace::Flat => 0..MEMORY_COUNT,
        AddrSpace::Local => 1..2,
        AddrSpace::Private => 2..3,
        _ => 0..1,
    }
}

/// What is known of the bytes that an access touches.
#[derive(Clone, Copy)]
pub struct Location {
    pub space: AddrSpace,
    pub object: Object,
    /// The exact bytes, if they are known in terms of the IR.
    pub extent: Option<Extent>,
}

/// `size` bytes at `base + offset`.
#[derive(Clone, Copy)]
pub struct Extent {
    pub base: Value,
    pub offset: i64,
    pub size: u64,
}

impl Location {
    /// Any bytes of an object.
    pub fn anywhere(space: AddrSpace, object: Object) -> Location {
        Location { space, object, extent: None }
    }

    /// The bytes of a load or a store. This reads only the address's own instructions, so a pass may ask while it
    /// rewrites the body.
    pub fn of_access(module: &Module, function: &Function, body: &Body, access: Value) -> Location {
        let pointer = body.operand(access, 0);
        let content = if let Op::Store(_) = body.op(access) { body.operand(access, 1) } else { access };
        let mut extent = Extent { base: pointer, offset: 0, size: module.types.store_size(body.ty(content)) };
        for _ in 0..MAX_POINTER_STEPS {
            let Op::Gep(_) = body.op(extent.base) else { break };
            let Some(offset) = body.gep_constant_offset(extent.base, &module.types) else { break };
            extent.base = body.operand(extent.base, 0);
            extent.offset = extent.offset.wrapping_add(offset);
        }
        Location {
            space: body.ty(pointer).space().expect("an access goes through a pointer"),
            object: Object::identify(module, function, body, underlying_pointer(body, extent.base)),
            extent: Some(extent),
        }
    }

    /// Whether the address space is one that nothing writes.
    pub fn is_read_only(self) -> bool {
        matches!(self.space, AddrSpace::Constant | AddrSpace::Constant32)
    }

    /// Whether every byte of `other` is surely one of these.
    pub fn covers(self, other: Location) -> bool {
        let Some((outer, inner)) = self.comparable_extents(other) else { return false };
        inner.size <= outer.size && self.distance(outer, inner) <= outer.size - inner.size
    }

    /// Whether both are surely the same bytes.
    pub fn coincides_with(self, other: Location) -> bool {
        self.covers(other) && other.covers(self)
    }

    pub fn may_overlap(self, other: Location) -> bool {
        if let Some((a, b)) = self.comparable_extents(other) {
            return self.distance(a, b) < a.size || self.distance(b, a) < b.size;
        }
        let own = memories(self.space);
        let others = memories(other.space);
        own.start < others.end && others.start < own.end && self.object.may_alias(other.object)
    }

    /// Both extents, if they count from one base.
    fn comparable_extents(self, other: Location) -> Option<(Extent, Extent)> {
        self.extent.zip(other.extent).filter(|(a, b)| a.base == b.base)
    }

    /// How far `to` starts after `from`, wrapping as this space's pointers do.
    fn distance(self, from: Extent, to: Extent) -> u64 {
        let mask = u64::MAX >> (64 - self.space.index_bits());
        to.offset.wrapping_sub(from.offset) as u64 & mask
    }
}
