//! Accesses through a buffer descriptor.

use super::item::{ReadyInst, WorkItem};
use super::memory::AddressSpaces;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation};
use crate::ir::{AddrSpace, BufferAccess, BufferAction, Components, Conversion, Type, Types};
use crate::run::bits::join;
use crate::run::buffer_format::ElementFormat;
use crate::run::float::Float;

/// The dwords of a descriptor.
#[derive(Clone, Copy)]
struct Descriptor([u32; 4]);

/// What an access adds to a descriptor's base.
#[derive(Clone, Copy, Default)]
struct Position {
    index: u64,
    offset: u64,
    /// It takes no part in the range check.
    scalar_offset: u64,
}

/// The bytes that an access asks for. Only the first `in_range` of them lie within the buffer.
#[derive(Clone, Copy)]
pub struct Extent {
    address: u64,
    size: u64,
    in_range: u64,
}

impl Descriptor {
    fn flags(self) -> u32 {
        self.0[3]
    }

    /// With no stride, the descriptor's size counts bytes, and each dword is in range if it starts there. Otherwise the
    /// size counts strides, and only the index is checked.
    fn extent(self, position: Position, size: u64) -> Interpreted<Extent> {
        const SWIZZLE_ENABLE: u32 = 1 << 31;
        const ADD_LANE_ID: u32 = 1 << 23;
        let [base_low, base_high, records, flags] = self.0;
        if base_high & SWIZZLE_ENABLE != 0 || flags & ADD_LANE_ID != 0 {
            return Err("the interpreter knows no buffers that swizzle or that add the lane's number".into());
        }
        let stride = u64::from(base_high >> 16 & 0x3fff);
        let room = match stride {
            0 => u64::from(records).saturating_sub(position.offset).next_multiple_of(4),
            _ if position.index < records.into() => size,
            _ => 0,
        };
        let base = join(base_low, base_high & 0xffff);
        let address = base + position.index * stride + position.offset + position.scalar_offset;
        Ok(Extent { address, size, in_range: size.min(room) })
    }
}

impl Extent {
    /// The bytes at a pointer in address space 7.
    pub fn of_pointer(pointer: &Datum, size: u64) -> Interpreted<Extent> {
        let mut dwords = pointer.bits().iter_u32_digits();
        let [offset, descriptor @ ..] = std::array::from_fn::<_, 5, _>(|_| dwords.next().unwrap_or(0));
        Descriptor(descriptor).extent(Position { offset: offset.into(), ..Position::default() }, size)
    }

    /// Lets `access` read and change the bytes. Those out of range read as 0, and their changes are dropped.
    pub fn with_bytes<T>(self, memory: &mut AddressSpaces, access: impl FnOnce(&mut [u8]) -> T) -> Interpreted<T> {
        const MAX_SIZE: u64 = 1 << 30;
        if self.size > MAX_SIZE {
            return Err("an access to a buffer is too large to interpret".into());
        }
        let held = match self.in_range {
            0 => &mut [],
            length => memory.bytes(&mut [], AddrSpace::Global, self.address, length)?,
        };
        let mut bytes = held.to_vec();
        bytes.resize(self.size as usize, 0);
        let result = access(&mut bytes);
        held.copy_from_slice(&bytes[..held.len()]);
        Ok(result)
    }

    pub fn note_store(self, memory: &mut AddressSpaces, types: &Types, ty: Type) {
        if self.in_range == self.size {
            memory.note_store(types, ty, self.address);
        }
    }
}

impl WorkItem {
    pub fn buffer_access(
        &self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
        action: BufferAction,
    ) -> Interpreted<Option<Datum>> {
        let types = &invocation.module.types;
        let word = |position: usize| ready.args[position].word();
        let dword = |index| ready.args[BufferAccess::DESCRIPTOR].lane(index).word() as u32;
        let descriptor = Descriptor(std::array::from_fn(dword));
        let position = Position {
            index: word(BufferAccess::INDEX),
            offset: word(BufferAccess::OFFSET),
            scalar_offset: word(BufferAccess::SCALAR_OFFSET),
        };
        let data = &ready.args[BufferAccess::DATA..];
        let ty = if data.is_empty() { ready.ty } else { ready.operand(BufferAccess::DATA).ty };

        if let BufferAction::LoadToLds(size) = action {
            let bytes = descriptor.extent(position, size.into())?.with_bytes(memory, |bytes| bytes.to_vec())?;
            return self.write_own_dword(memory, &data[0], &bytes).map(|()| None);
        }
        if let Some(format) = element_format(action.conversion(), descriptor)? {
            let extent = descriptor.extent(position, format.bytes().into())?;
            return extent.with_bytes(memory, |bytes| convert(&format, ty, data.first(), bytes))?;
        }

        let extent = descriptor.extent(position, types.store_size(ty))?;
        let old = extent.with_bytes(memory, |bytes| Datum::read(types, ty, bytes))?;
        let new = match action {
            BufferAction::Store(_) => data[0].clone(),
            BufferAction::Atomic(op) => invocation.calculator().update(op, ty, &old, &data[0])?,
            BufferAction::CompareAndSwap if old == data[1] => data[0].clone(),
            _ => return Ok(Some(old)),
        };
        extent.with_bytes(memory, |bytes| new.write(types, ty, bytes))?;
        extent.note_store(memory, types, ty);
        Ok((ready.ty != Type::Void).then_some(old))
    }
}

fn element_format(conversion: Conversion, descriptor: Descriptor) -> Interpreted<Option<ElementFormat>> {
    match conversion {
        Conversion::None => Ok(None),
        Conversion::ByDescriptor => ElementFormat::of_descriptor(descriptor.flags()).map(Some),
        Conversion::Stated(format) => ElementFormat::stated(format).map(Some),
    }
}

/// Stores a value of type `ty` to the bytes of an element, or without a value loads one from them.
fn convert(format: &ElementFormat, ty: Type, value: Option<&Datum>, bytes: &mut [u8]) -> Interpreted<Option<Datum>> {
    let Components { count, bits } = Components::of(ty).expect("the verifier checks the type");
    let as_components = Type::vector(Type::Int(bits), count);
    let float = if bits == 16 { Float::F16 } else { Float::F32 };
    if let Some(datum) = value {
        let components = Datum::unpacked(TypedDatum { ty, datum }.packed(), as_components);
        let components: Vec<u32> = components.members().iter().map(|component| component.word() as u32).collect();
        bytes.copy_from_slice(&format.pack(&components, float)?.to_le_bytes()[..bytes.len()]);
        return Ok(None);
    }
    let element = bytes.iter().rev().fold(0, |higher, &byte| higher << 8 | u128::from(byte));
    let components = Datum::by_lane(as_components, |index| u64::from(format.unpack(element, index, float)).into());
    Ok(Some(Datum::unpacked(TypedDatum { ty: as_components, datum: &components }.packed(), ty)))
}
