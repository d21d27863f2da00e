//! A work-item's accesses to memory: loads, stores, atomics and copies.

use super::buffer::Extent;
use super::item::{ReadyInst, WorkItem};
use super::memory::AddressSpaces;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation};
use crate::ir::{AddrSpace, Align, Op, Sign, Type};

impl WorkItem {
    /// Lets `access` read and change the bytes that a pointer points to.
    pub fn with_bytes<T>(
        &mut self,
        memory: &mut AddressSpaces,
        pointer: TypedDatum,
        size: u64,
        access: impl FnOnce(&mut [u8]) -> T,
    ) -> Interpreted<T> {
        match pointer.ty.space().expect("the operand is a pointer") {
            AddrSpace::Buffer => Extent::of_pointer(pointer.datum, size)?.with_bytes(memory, access),
            AddrSpace::Descriptor => Err("a descriptor is no address".into()),
            space => memory.bytes(&mut self.stack, space, pointer.word(), size).map(access),
        }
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
        let size = types.store_size(ty);
        let outcome = self.with_bytes(memory, pointer, size, |bytes| operate(invocation, ready, ty, bytes))??;
        if outcome.has_stored && pointer.ty == Type::Ptr(AddrSpace::Buffer) {
            Extent::of_pointer(pointer.datum, size)?.note_store(memory, types, ty);
        } else if outcome.has_stored {
            memory.note_store(types, ty, pointer.word());
        }
        Ok(outcome.result)
    }

    /// Runs a `memcpy` or a `memmove`.
    pub fn copy_bytes(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let size = ready.args[2].word();
        if size > 0 {
            let source = self.with_bytes(memory, ready.operand(1), size, |bytes| bytes.to_vec())?;
            self.with_bytes(memory, ready.operand(0), size, |bytes| bytes.copy_from_slice(&source))?;
        }
        Ok(())
    }

    /// Runs a `memset.pattern`.
    pub fn fill_with_pattern(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<()> {
        let types = &invocation.module.types;
        let pattern = ready.operand(1);
        let stride = types.size(pattern.ty);
        let count = ready.args[2].word();
        if count > 0 {
            let size = (count - 1).saturating_mul(stride).saturating_add(types.store_size(pattern.ty));
            self.with_bytes(memory, ready.operand(0), size, |bytes| {
                for place in bytes.chunks_mut(stride as usize) {
                    pattern.datum.write(types, pattern.ty, place);
                }
            })?;
        }
        Ok(())
    }

    /// Runs a `va_start`.
    pub fn start_va_list(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let address = self.frame().variable_arguments.ok_or("the function has no variable arguments")?.to_le_bytes();
        self.with_bytes(memory, ready.operand(0), address.len() as u64, |list| list.copy_from_slice(&address))
    }

    /// Runs a `memset`.
    pub fn fill_bytes(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let size = ready.args[2].word();
        if size > 0 {
            self.with_bytes(memory, ready.operand(0), size, |bytes| bytes.fill(ready.args[1].word() as u8))?;
        }
        Ok(())
    }

    /// Runs `llvm.amdgcn.load.to.lds`, whose constant offset adds to both pointers.
    pub fn load_to_lds(&mut self, memory: &mut AddressSpaces, ready: &ReadyInst) -> Interpreted<()> {
        let offset = ready.operand(3).number(Sign::Signed);
        let source = ready.operand(0);
        let address = source.datum.plus_offset(source.ty, offset.clone());
        let source = TypedDatum { datum: &address, ..source };
        let bytes = self.with_bytes(memory, source, ready.args[2].word(), |bytes| bytes.to_vec())?;
        self.write_own_dword(memory, &ready.args[1].plus_offset(ready.operand(1).ty, offset), &bytes)
    }

    /// Writes up to four bytes, zero-extended, to the lane's own dword of those that start at an address in LDS.
    pub fn write_own_dword(&self, memory: &mut AddressSpaces, start: &Datum, bytes: &[u8]) -> Interpreted<()> {
        let dword = memory.bytes(&mut [], AddrSpace::Local, start.word() + 4 * self.lane as u64, 4)?;
        dword.fill(0);
        dword.get_mut(..bytes.len()).ok_or("a load to LDS is of a dword at most")?.copy_from_slice(bytes);
        Ok(())
    }
}

struct Outcome {
    result: Option<Datum>,
    has_stored: bool,
}

/// Does an access to the bytes that hold a value of type `ty`.
fn operate(invocation: &Invocation, ready: &ReadyInst, ty: Type, bytes: &mut [u8]) -> Interpreted<Outcome> {
    let types = &invocation.module.types;
    if let Op::Store(_) = ready.op {
        ready.args[1].write(types, ty, bytes);
        return Ok(Outcome { result: None, has_stored: true });
    }
    let old = Datum::read(types, ty, bytes);
    Ok(match ready.op {
        Op::Load(_) => Outcome { result: Some(old), has_stored: false },
        Op::AtomicRmw(op, _) => {
            invocation.calculator().update(op, ty, &old, &ready.args[1])?.write(types, ty, bytes);
            Outcome { result: Some(old), has_stored: true }
        }
        _ => {
            let has_stored = old == ready.args[1];
            if has_stored {
                ready.args[2].write(types, ty, bytes);
            }
            Outcome { result: Some(Datum::from_iter([old, has_stored.into()])), has_stored }
        }
    })
}
