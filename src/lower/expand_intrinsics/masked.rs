//! Masked loads and stores, as one access for each lane of the vector, behind a branch on its bit of the mask.

use super::memory::stated_alignment;
use super::{Expander, Request};
use crate::ir::{Align, Intrinsic, Type, Value};

/// Where each lane of a vector is in memory.
struct Addresses {
    layout: Layout,
    pointer: Value,
    /// That of each lane.
    align: Align,
}

#[derive(Clone, Copy)]
enum Layout {
    /// Each lane has its own pointer.
    Scattered,
    /// The lanes follow one another, at this distance.
    Contiguous(u64),
    /// Only the lanes of the mask follow one another.
    Packed(u64),
}

impl Addresses {
    fn new(e: &Expander, request: Request, pointer: Value, element: Type) -> Addresses {
        let stated = stated_alignment(e, request.args[3]);
        let layout = if request.is_any(&[Intrinsic::MaskedGather, Intrinsic::MaskedScatter]) {
            Layout::Scattered
        } else if request.is_any(&[Intrinsic::ExpandLoad, Intrinsic::CompressStore]) {
            Layout::Packed(e.types.size(element))
        } else {
            Layout::Contiguous(e.types.store_size(element))
        };
        let align = match layout {
            Layout::Scattered => stated,
            Layout::Contiguous(stride) | Layout::Packed(stride) => stated.at_offset(stride),
        };
        Addresses { layout, pointer, align }
    }

    /// The address of a lane. It must be asked for each lane in order.
    fn next(&mut self, e: &mut Expander, lane: u32, is_chosen: Value) -> Value {
        match self.layout {
            Layout::Scattered => e.lane(self.pointer, lane),
            Layout::Contiguous(stride) => e.offset(self.pointer, stride * u64::from(lane)),
            Layout::Packed(stride) => {
                let address = self.pointer;
                let index = e.ty(address).index_type();
                let step = e.select_constant(is_chosen, index, stride, 0);
                self.pointer = e.offset(address, step);
                address
            }
        }
    }
}

pub(super) fn load(e: &mut Expander, request: Request) -> Value {
    let [pointer, mask, mut vector] = request.first_args();
    let element = request.ty.scalar();
    let mut addresses = Addresses::new(e, request, pointer, element);
    for lane in 0..request.ty.lanes() {
        let is_chosen = e.lane(mask, lane);
        let address = addresses.next(e, lane, is_chosen);
        let otherwise = e.lane(vector, lane);
        let value = e.value_when(is_chosen, otherwise, |e| e.load(element, address, addresses.align));
        vector = e.insert_element(vector, value, lane);
    }
    vector
}

pub(super) fn store(e: &mut Expander, request: Request) {
    let [vector, pointer, mask] = request.first_args();
    let ty = e.ty(vector);
    let mut addresses = Addresses::new(e, request, pointer, ty.scalar());
    for lane in 0..ty.lanes() {
        let is_chosen = e.lane(mask, lane);
        let address = addresses.next(e, lane, is_chosen);
        e.when(is_chosen, |e| {
            let value = e.lane(vector, lane);
            e.store(address, value, addresses.align);
        });
    }
}
