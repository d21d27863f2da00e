//! A work-item's accesses to memory: loads, stores, atomics, copies, and those through a buffer descriptor.

use super::item::{ReadyInst, WorkItem};
use super::memory::AddressSpaces;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation};
use crate::ir::{AddrSpace, Align, Op};
use crate::run::bits::join;
use std::ops::Range;

impl WorkItem {
    fn bytes_at<'a>(
        &'a mut self,
        memory: &'a mut AddressSpaces,
        pointer: TypedDatum,
        size: u64,
    ) -> Interpreted<&'a mut [u8]> {
        let space = pointer.ty.space().expect("the operand is a pointer");
        memory.bytes(&mut self.stack, space, pointer.word(), size)
    }

    /// Runs a load, a store, an `atomicrmw` or a `cmpxchg`.
    pub fn access(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<Option<Datum>> {
        let types = &invocation.module.types;
        let pointer = ready.operand(0);
        let align = ready.op.access().expect("the instruction is an access").align;
        if Align::of(pointer.word()) < align {
            return Err(format!("an address is not a multiple of its alignment, {}", align.bytes()));
        }
        let ty = if let Op::Load(_) = ready.op { ready.ty } else { ready.operand(1).ty };
        let bytes = self.bytes_at(memory, pointer, types.store_size(ty))?;
        let result = match ready.op {
            Op::Load(_) => return Ok(Some(Datum::read(types, ty, bytes))),
            Op::Store(_) => {
                ready.args[1].write(types, ty, bytes);
                None
            }
            Op::AtomicRmw(op, _) => {
                let old = Datum::read(types, ty, bytes);
                invocation.calculator().update(op, ty, &old, &ready.args[1])?.write(types, ty, bytes);
                Some(old)
            }
            _ => {
                let old = Datum::read(types, ty, bytes);
                if old != ready.args[1] {
                    return Ok(Some(Datum::from_iter([old, false.into()])));
                }
                ready.args[2].write(types, ty, bytes);
                Some(Datum::from_iter([old, true.into()]))
            }
        };
        memory.note_store(types, ty, pointer.word());
        Ok(result)
    }

    /// Runs a `memcpy` or a `memmove`.
    pub fn copy_bytes(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let size = ready.args[2].word();
        if size > 0 {
            let source = self.bytes_at(memory, ready.operand(1), size)?.to_vec();
            self.bytes_at(memory, ready.operand(0), size)?.copy_from_slice(&source);
        }
        Ok(())
    }

    /// Runs a `memset`.
    pub fn fill_bytes(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let size = ready.args[2].word();
        if size > 0 {
            self.bytes_at(memory, ready.operand(0), size)?.fill(ready.args[1].word() as u8);
        }
        Ok(())
    }

    pub fn buffer_load(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<Datum> {
        let types = &invocation.module.types;
        let size = types.store_size(ready.ty);
        let in_range = buffer_addresses(ready.args, size)?;
        let mut bytes = self.global_bytes(memory, in_range)?.to_vec();
        bytes.resize(size as usize, 0);
        Ok(Datum::read(types, ready.ty, &bytes))
    }

    pub fn buffer_store(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<()> {
        let types = &invocation.module.types;
        let value = ready.operand(0);
        let size = types.store_size(value.ty);
        let mut bytes = vec![0; size as usize];
        value.datum.write(types, value.ty, &mut bytes);
        let in_range = buffer_addresses(&ready.args[1..], size)?;
        let target = self.global_bytes(memory, in_range.clone())?;
        target.copy_from_slice(&bytes[..target.len()]);
        if target.len() == bytes.len() {
            memory.note_store(types, value.ty, in_range.start);
        }
        Ok(())
    }

    fn global_bytes<'a>(&'a mut self, memory: &'a mut AddressSpaces, range: Range<u64>) -> Interpreted<&'a mut [u8]> {
        if range.is_empty() {
            return Ok(&mut []);
        }
        memory.bytes(&mut self.stack, AddrSpace::Global, range.start, range.end - range.start)
    }
}

/// The addresses that a raw buffer access of `size` bytes reaches, given its descriptor, its vector offset and its
/// scalar offset. The hardware drops each dword whose vector offset is not below the descriptor's size, so the range
/// may be shorter than the access.
fn buffer_addresses(args: &[Datum], size: u64) -> Interpreted<Range<u64>> {
    const BASE_BITS: u32 = 48;
    const ADD_TID_ENABLE: u32 = 1 << 23;
    let dword = |index: usize| args[0].lane(index).word() as u32;
    let base = join(dword(0), dword(1));
    let has_stride_or_swizzle = base >> BASE_BITS != 0;
    if has_stride_or_swizzle || dword(3) & ADD_TID_ENABLE != 0 {
        return Err("the interpreter knows only buffers with no stride and no swizzle".into());
    }
    let offset = args[1].word();
    let room = u64::from(dword(2)).saturating_sub(offset).next_multiple_of(4);
    let start = base + offset + args[2].word();
    Ok(start..start + size.min(room))
}
