//! Turns each `memcpy`, `memmove` and `memset` that touches a promotable alloca into loads and stores.
//!
//! The pieces follow the alloca's declared type, so that a pointer or a double in a copied struct stays in one cell.

use super::survey::{Address, Alloca, Survey};
use super::{Field, IndexedAllocas, is_mem_intrinsic, layout};
use crate::analysis::Changed;
use crate::ir::{Align, Body, Builder, Intrinsic, Op, Type, Types, Value};

/// The declared type of a larger alloca is not searched for pieces.
const MAX_TYPED_BYTES: u64 = 4096;

pub fn split(body: &mut Body, types: &Types, survey: &Survey, indexed: IndexedAllocas) -> Changed {
    let is_wanted = |alloca: &Alloca| {
        let may_be_vector = indexed == IndexedAllocas::BecomeVectors && alloca.size <= layout::MAX_VECTOR_BYTES;
        alloca.has_mem_intrinsic && alloca.is_read && !alloca.escapes && (!alloca.is_indexed || may_be_vector)
    };
    if !survey.allocas.values().any(is_wanted) {
        return Changed::Nothing;
    }
    let wanted_address = |body: &Body, inst: Value| {
        if !is_mem_intrinsic(body.op(inst)) {
            return None;
        }
        let mut addresses = body.operands(inst)[..2].iter().filter_map(|&pointer| survey.addresses[pointer]);
        addresses.find(|address| is_wanted(&survey.allocas[address.alloca]))
    };

    for block in body.blocks.keys() {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            let Some(address) = wanted_address(b.body, inst) else {
                b.keep(inst);
                continue;
            };
            let length = b.body.int(b.body.operand(inst, 2)).expect("the survey saw a constant length") as i64;
            let pieces = pieces(types, survey.allocas[address.alloca].ty, address, length);
            b.inherit(inst);
            expand(&mut b, inst, &pieces);
        }
    }
    Changed::Instructions
}

/// Cuts the `length` bytes at `address` into the declared 32-bit and 64-bit scalars, and integers for what lies between.
/// The offsets count from `address`.
fn pieces(types: &Types, declared: Type, address: Address, length: i64) -> Vec<Field> {
    let mut pieces = Vec::new();
    if address.index_align.is_none() && types.size(declared) <= MAX_TYPED_BYTES {
        Field { offset: -address.offset, ty: declared }.for_each_leaf(types, &mut |leaf| {
            for lane in leaf.lanes() {
                let is_inside = lane.offset >= 0 && lane.end(types) <= length;
                if is_inside && lane.ty.is_scalar() && matches!(lane.ty.bits(), 32 | 64) {
                    fill_with_integers(&mut pieces, types, address, lane.offset);
                    pieces.push(lane);
                }
            }
        });
    }
    fill_with_integers(&mut pieces, types, address, length);
    pieces
}

/// Extends the pieces up to `end` with aligned integers of at most 4 bytes.
fn fill_with_integers(pieces: &mut Vec<Field>, types: &Types, address: Address, end: i64) {
    let mut offset = pieces.last().map_or(0, |last| last.end(types));
    while offset < end {
        let room = 1 << (end - offset).ilog2().min(2);
        let bytes = Align::of((address.offset + offset) as u64).bytes().min(room);
        pieces.push(Field { offset, ty: Type::Int(8 * bytes as u32) });
        offset += bytes as i64;
    }
}

fn expand(b: &mut Builder, inst: Value, pieces: &[Field]) {
    // All is read before anything is written, as `memmove` needs.
    let mut values = Vec::with_capacity(pieces.len());
    for &piece in pieces {
        values.push(read_piece(b, inst, piece));
    }

    let [destination, _, _, _, align] = b.body.first_operands(inst);
    for (piece, value) in pieces.iter().zip(values) {
        let pointer = b.offset(destination, piece.offset);
        b.store(pointer, value, align_at(b.body, align, piece.offset));
    }
}

fn read_piece(b: &mut Builder, inst: Value, Field { offset, ty }: Field) -> Value {
    if b.body.op(inst) == Op::Intrinsic(Intrinsic::Memset) {
        // byte * 0x0101…01 has the byte in every place.
        let byte = b.zext(b.body.operand(inst, 1), ty.as_int());
        let bytes = b.mul(byte, u64::MAX / 0xff);
        return b.cast(if ty.is_ptr() { Op::IntToPtr } else { Op::Bitcast }, bytes, ty);
    }
    let [_, source, _, _, _, align] = b.body.first_operands(inst);
    let pointer = b.offset(source, offset);
    b.load(ty, pointer, align_at(b.body, align, offset))
}

/// The alignment at an offset from a pointer whose own is the constant `stated`.
fn align_at(body: &Body, stated: Value, offset: i64) -> Align {
    Align::of(body.int(stated).unwrap_or(1).max(1) as u64).at_offset(offset as u64)
}
