//! Masked loads and stores, which touch only the lanes of a vector that a mask chooses.

use super::item::{ReadyInst, WorkItem};
use super::memory::AddressSpaces;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation};
use crate::ir::{Intrinsic, Op, Type, Types};

impl WorkItem {
    pub fn masked_load(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<Datum> {
        let types = &invocation.module.types;
        let element = ready.ty.scalar();
        let pointer = ready.operand(0);
        let mut lanes = ready.args[2].members().to_vec();
        for (lane, address) in chosen_lanes(types, ready.op, element, pointer, &ready.args[1]) {
            let pointer = TypedDatum { ty: pointer.ty.scalar(), datum: &address };
            lanes[lane] = self
                .with_bytes(memory, pointer, types.store_size(element), |bytes| Datum::read(types, element, bytes))?;
        }
        Ok(lanes.into_iter().collect())
    }

    pub fn masked_store(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
    ) -> Interpreted<()> {
        let types = &invocation.module.types;
        let element = ready.operand(0).ty.scalar();
        let pointer = ready.operand(1);
        for (lane, address) in chosen_lanes(types, ready.op, element, pointer, &ready.args[2]) {
            let pointer = TypedDatum { ty: pointer.ty.scalar(), datum: &address };
            self.with_bytes(memory, pointer, types.store_size(element), |bytes| {
                ready.args[0].lane(lane).write(types, element, bytes)
            })?;
            memory.note_store(types, element, address.word());
        }
        Ok(())
    }
}

/// The lanes of the mask, each with its address.
fn chosen_lanes(types: &Types, op: Op, element: Type, pointer: TypedDatum, mask: &Datum) -> Vec<(usize, Datum)> {
    use Intrinsic::*;
    let chosen = (0..mask.members().len()).filter(|&lane| mask.lane(lane).is_true());
    let with_address = |(rank, lane): (usize, usize)| {
        let offset = match op {
            Op::Intrinsic(MaskedGather | MaskedScatter) => 0,
            Op::Intrinsic(ExpandLoad | CompressStore) => rank as u64 * types.size(element),
            _ => lane as u64 * types.store_size(element),
        };
        (lane, pointer.datum.lane(lane).plus_offset(pointer.ty, offset.into()))
    };
    chosen.enumerate().map(with_address).collect()
}
