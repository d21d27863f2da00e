//! The loads, stores and atomic operations through a buffer pointer, as buffer accesses.
//!
//! A buffer access has no ordering, so an atomic one gets fences around it. It also moves only whole bytes of a scalar
//! or a vector, and knows no alignment, so other values move in pieces.

use super::{Parts, Splitter};
use crate::diag::{Result, bail};
use crate::ir::{
    Access, Align, BufferAccess, BufferAction, CachePolicy, Conversion, Flags, Indexing, IntPredicate, Op, Ordering,
    Scope, Type, Value,
};

/// Where a value lies, and how it is accessed.
#[derive(Clone, Copy)]
struct Place {
    parts: Parts,
    /// In bytes from the pointer.
    start: u64,
    align: Align,
    policy: CachePolicy,
}

impl Place {
    fn plus(self, bytes: u64) -> Place {
        Place { start: self.start + bytes, align: self.align.at_offset(bytes), ..self }
    }
}

impl Splitter<'_> {
    /// Gives what stands for the instruction. For one with no result, that is any value.
    pub(super) fn access(&mut self, inst: Value) -> Result<Value> {
        let op = self.b.body.op(inst);
        let operands = self.b.body.operands(inst).to_vec();
        let parts = self.parts_of(operands[0]);
        let Some(access) = op.access() else { return Ok(self.load_to_lds(parts, &operands)) };

        let mut policy = CachePolicy::empty();
        policy.set(CachePolicy::VOLATILE, access.volatile);
        policy.set(CachePolicy::NONTEMPORAL, self.b.body[inst].flags.contains(Flags::NONTEMPORAL));
        if access.is_atomic() {
            let is_system = access.scope == Scope::System;
            policy |= if is_system { CachePolicy::SYSTEM_COHERENT } else { CachePolicy::AGENT_COHERENT };
        }
        let place = Place { parts, start: 0, align: access.align, policy };
        Ok(match op {
            _ if access.is_atomic() => self.atomic(inst, access, place)?,
            Op::Load(_) => self.load(place, self.b.ty(inst)),
            _ => {
                self.store(place, operands[1]);
                operands[1]
            }
        })
    }

    fn buffer_access(&mut self, action: BufferAction, place: Place, ty: Type, data: &[Value]) -> Value {
        let Parts { descriptor, mut offset } = place.parts;
        let descriptor = self.b.bitcast(descriptor, BufferAccess::DESCRIPTOR_TYPE);
        if place.start != 0 {
            offset = self.b.add(offset, place.start);
        }
        let zero = self.b.int(Type::I32, 0);
        let access = BufferAccess { action, indexing: Indexing::Raw, policy: place.policy };
        self.b.inst(Op::Buffer(access), ty, &[&[descriptor, zero, offset, zero], data].concat())
    }

    /// `llvm.amdgcn.load.to.lds`, whose constant offset adds to both pointers.
    fn load_to_lds(&mut self, parts: Parts, operands: &[Value]) -> Value {
        let [bytes, start, policy] = [2, 3, 4].map(|index| self.b.body.int(operands[index]).unwrap_or(0) as u32);
        let policy = CachePolicy::from_bits_truncate(policy);
        let place = Place { parts, start: start.into(), align: Align::ONE, policy };
        let target = self.b.offset(operands[1], start);
        self.buffer_access(BufferAction::LoadToLds(bytes.try_into().unwrap_or(u8::MAX)), place, Type::Void, &[target])
    }

    /// `expand-intrinsics` has left only the operations that the hardware has.
    fn atomic(&mut self, inst: Value, access: Access, place: Place) -> Result<Value> {
        let op = self.b.body.op(inst);
        let data = self.b.body.operands(inst)[1..].to_vec();
        let ty = self.b.ty(data.first().copied().unwrap_or(inst));
        if access.align.bytes() < self.types.store_size(ty) || ty.bits() > 64 {
            bail!(self.b.span, "an atomic access must be aligned to its size, which is at most 64 bits");
        }

        if access.ordering.releases() {
            self.fence(access, Ordering::Release);
        }
        let result = match op {
            Op::Load(_) => self.buffer_access(BufferAction::AtomicLoad, place, ty, &[]),
            Op::Store(_) => self.buffer_access(BufferAction::Store(Conversion::None), place, Type::Void, &data),
            Op::AtomicRmw(op, _) => self.buffer_access(BufferAction::Atomic(op), place, ty, &data),
            _ => {
                let [expected, new] = [data[0], data[1]];
                let old = self.buffer_access(BufferAction::CompareAndSwap, place, ty, &[new, expected]);
                let has_swapped = self.b.icmp(IntPredicate::Eq, old, expected);
                let empty = self.b.body.poison(self.b.ty(inst));
                let with_old = self.b.insert_value(empty, old, 0);
                self.b.insert_value(with_old, has_swapped, 1)
            }
        };
        if access.ordering.acquires() && !matches!(op, Op::Store(_)) {
            self.fence(access, Ordering::Acquire);
        }
        Ok(result)
    }

    fn fence(&mut self, access: Access, ordering: Ordering) {
        let fence = Access { ordering, scope: access.scope, one_space: access.one_space, ..Access::default() };
        self.b.inst(Op::Fence(fence), Type::Void, &[]);
    }

    /// The vector of the pieces in which a scalar or a vector moves, unless one access can take it as it is.
    fn pieces(&self, place: Place, ty: Type) -> Option<Type> {
        let size = self.types.store_size(ty) as u32;
        let is_aligned = self.allows_unaligned || place.align.bytes() >= size.next_power_of_two().min(4).into();
        if is_aligned {
            return (ty.bits() != 8 * size).then(|| Type::vector(Type::Int(8 * size), 1));
        }
        let bytes = place.align.at_offset(size.into()).bytes() as u32;
        Some(Type::vector(Type::Int(8 * bytes), size / bytes))
    }

    fn load(&mut self, place: Place, ty: Type) -> Value {
        const LOAD: BufferAction = BufferAction::Load(Conversion::None);
        if ty.is_aggregate() {
            let mut whole = self.b.body.poison(ty);
            for (index, (member, start)) in (0..).zip(self.types.members(ty)) {
                let member = self.load(place.plus(start), member);
                whole = self.b.insert_value(whole, member, index);
            }
            return whole;
        }
        let Some(pieces) = self.pieces(place, ty) else { return self.buffer_access(LOAD, place, ty, &[]) };

        let mut vector = self.b.body.poison(pieces);
        for lane in 0..pieces.lanes() {
            let start = lane * pieces.scalar_bits() / 8;
            let piece = self.buffer_access(LOAD, place.plus(start.into()), pieces.scalar(), &[]);
            vector = self.b.insert_element(vector, piece, lane);
        }
        let bytes = self.b.bitcast(vector, Type::Int(pieces.bits()));
        let bits = self.b.trunc(bytes, Type::Int(ty.bits()));
        let integers = self.b.bitcast(bits, ty.as_int());
        self.b.cast(if ty.is_ptr() { Op::IntToPtr } else { Op::Bitcast }, integers, ty)
    }

    fn store(&mut self, place: Place, value: Value) {
        const STORE: BufferAction = BufferAction::Store(Conversion::None);
        let ty = self.b.ty(value);
        if ty.is_aggregate() {
            for (index, (member, start)) in (0..).zip(self.types.members(ty)) {
                let member = self.b.extract_value(value, index, member);
                self.store(place.plus(start), member);
            }
            return;
        }
        let Some(pieces) = self.pieces(place, ty) else {
            self.buffer_access(STORE, place, Type::Void, &[value]);
            return;
        };

        let integers = self.b.cast(if ty.is_ptr() { Op::PtrToInt } else { Op::Bitcast }, value, ty.as_int());
        let bits = self.b.bitcast(integers, Type::Int(ty.bits()));
        let bytes = self.b.zext(bits, Type::Int(pieces.bits()));
        let vector = self.b.bitcast(bytes, pieces);
        for lane in 0..pieces.lanes() {
            let start = lane * pieces.scalar_bits() / 8;
            let piece = self.b.extract_element(vector, lane);
            self.buffer_access(STORE, place.plus(start.into()), Type::Void, &[piece]);
        }
    }
}
