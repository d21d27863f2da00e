//! Turns the copies and fills that touch a promotable alloca into loads and stores.
//!
//! The pieces follow the alloca's declared type, so that a pointer or a double in a copied struct stays in one cell.

use super::survey::{Address, Survey};
use super::{for_each_leaf, lanes, layout};
use crate::ir::{Align, Body, Builder, Intrinsic, Op, Type, Types, Value};

/// The declared type of a larger alloca is not searched for pieces.
const MAX_TYPED_SIZE: u64 = 4096;

pub fn split(body: &mut Body, types: &Types, survey: &Survey, indexed: bool) -> bool {
    let is_wanted = |address: &Address| {
        let slot = &survey.slots[address.slot];
        let fits = !slot.is_indexed || indexed && slot.size <= layout::MAX_VECTOR_BYTES;
        slot.has_bulk && slot.is_read && !slot.escapes && fits
    };
    if !survey.slots.keys().any(|slot| is_wanted(&Address { slot, offset: 0, variable: None })) {
        return false;
    }
    for block in body.blocks.keys() {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            let is_bulk =
                matches!(b.body.op(inst), Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset));
            let pointers = if is_bulk { &b.body.operands(inst)[..2] } else { &[] };
            let Some(address) = pointers.iter().filter_map(|&pointer| survey.addresses[pointer]).find(is_wanted) else {
                b.keep(inst);
                continue;
            };
            let size = b.body.int(b.body.operand(inst, 2)).expect("the survey saw a constant size") as i64;
            let pieces = pieces(types, survey.slots[address.slot].ty, address, size);
            b.inherit(inst);
            expand(&mut b, inst, &pieces);
        }
    }
    true
}

/// Offsets from `address`, and types, that together make `size` bytes.
fn pieces(types: &Types, declared: Type, address: Address, size: i64) -> Vec<(i64, Type)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    let mut fill_up_to = |end: i64, last: Option<Type>| {
        while done < end {
            let room = 1 << (end - done).ilog2().min(2);
            let bytes = Align::of((address.offset + done) as u64).bytes().min(room);
            pieces.push((done, Type::Int(8 * bytes as u32)));
            done += bytes as i64;
        }
        if let Some(ty) = last {
            pieces.push((done, ty));
            done += i64::from(ty.bits() / 8);
        }
    };
    if address.variable.is_none() && types.size(declared) <= MAX_TYPED_SIZE {
        for_each_leaf(types, declared, -address.offset, &mut |offset, leaf| {
            for (at, ty) in lanes(offset, leaf) {
                if ty.is_scalar() && matches!(ty.bits(), 32 | 64) && at >= 0 && at + i64::from(ty.bits() / 8) <= size {
                    fill_up_to(at, Some(ty));
                }
            }
        });
    }
    fill_up_to(size, None);
    pieces
}

fn expand(b: &mut Builder, inst: Value, pieces: &[(i64, Type)]) {
    let [destination, source] = b.body.first_operands(inst);
    let align = |b: &Builder, operand: usize, offset: i64| {
        let stated = b.body.int(b.body.operand(inst, operand)).unwrap_or(1).max(1);
        Align::of(stated as u64).at_offset(offset as u64)
    };
    let read = |&(offset, ty): &(i64, Type)| {
        if b.body.op(inst) == Op::Intrinsic(Intrinsic::Memset) {
            let byte = b.zext(source, ty.as_int());
            let bytes = b.mul(byte, u64::MAX / 0xff);
            return b.cast(if ty.is_ptr() { Op::IntToPtr } else { Op::Bitcast }, bytes, ty);
        }
        let pointer = b.offset(source, offset);
        b.load(ty, pointer, align(b, 5, offset))
    };
    // All is read before anything is written, as `memmove` needs.
    let values: Vec<Value> = pieces.iter().map(read).collect();
    for (&(offset, _), value) in pieces.iter().zip(values) {
        let pointer = b.offset(destination, offset);
        b.store(pointer, value, align(b, 4, offset));
    }
}
