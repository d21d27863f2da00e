//! `memcpy`, `memmove` and `memset` as loads and stores, and the intrinsics on pointers.
//!
//! A short transfer of constant length is unrolled. Any other becomes a loop over chunks of 16 bytes, and then a tail.

use super::{Expander, Request};
use crate::ir::{Access, AddrSpace, Align, IntPredicate, Intrinsic, Op, Type, Value};

/// The widest access, in bytes.
const CHUNK: u64 = 16;
/// A constant length needs no loop if it is at most this many times the alignment, which counts up to a dword.
const MAX_UNROLLED_ACCESSES: u64 = 64;
/// How many bytes a copy loads before it stores them, so that the loads overlap.
const BATCH: u64 = 64;
/// No object is this long. Below it, offsets cannot overflow.
const LENGTH_BOUND: u128 = 1 << 62;
/// A byte times this is a dword with the byte in each place.
const EACH_BYTE: u128 = 0x0101_0101;

/// `ptrmask(p, mask)  =>  inttoptr (ptrtoint p & mask)`
pub(super) fn mask_pointer(e: &mut Expander, request: Request) -> Value {
    let [pointer, mask] = request.first_args();
    let address = e.ptrtoint(pointer, request.ty.as_int());
    let mut mask = e.zext_or_trunc(mask, request.ty.as_int());
    // The mask covers only the offset of a buffer pointer.
    let index_bits = request.ty.index_type().scalar_bits();
    if index_bits < request.ty.scalar_bits() {
        mask = e.or(mask, -1i128 << index_bits);
    }
    let masked = e.and(address, mask);
    e.inttoptr(masked, request.ty)
}

pub(super) fn transfer(e: &mut Expander, request: Request) {
    let transfer = Transfer::new(e, request);
    let [to, from, length] = request.first_args();
    let may_overlap = request.is(Intrinsic::Memmove);
    let constant_length = e.body.int(length).filter(|&length| length < LENGTH_BOUND).map(|length| length as u64);
    if let Some(length) = constant_length
        && length <= MAX_UNROLLED_ACCESSES * transfer.least_align().bytes().min(4)
    {
        // A move reads everything before it writes anything, so its direction does not matter.
        return transfer.unrolled(e, 0, length, if may_overlap { length } else { BATCH });
    }

    let counter = counter_type(e, [to, from], constant_length);
    let length = match constant_length {
        Some(length) => e.int(counter, length),
        None => e.zext_or_trunc(length, counter),
    };
    let direction = if may_overlap { direction_of_move(e, to, from, length) } else { Direction::Forward };
    let chunk_align = match direction {
        Direction::Forward => Align::of(CHUNK),
        // Counted from the end, a chunk is only as aligned as the length.
        Direction::BackwardIf { .. } => Align::of(constant_length.unwrap_or(1) | CHUNK),
    };

    let zero = e.int(counter, 0);
    let tail_start = match constant_length {
        Some(length) => e.int(counter, length / CHUNK * CHUNK),
        None => e.and(length, -(CHUNK as i32)),
    };
    transfer.looped(e, CopyLoop { start: zero, end: tail_start, bytes: CHUNK, align: chunk_align, direction });
    match (constant_length, direction) {
        (Some(length), Direction::Forward) => transfer.unrolled(e, length / CHUNK * CHUNK, length, BATCH),
        _ => transfer.looped(e, CopyLoop { start: tail_start, end: length, bytes: 1, align: Align::ONE, direction }),
    }
}

/// `memset.pattern` stores one value so many times in a row.
pub(super) fn fill_with_pattern(e: &mut Expander, request: Request) {
    let [start, pattern, count, volatile, align] = request.first_args();
    let stride = e.types.size(e.ty(pattern));
    let align = stated_alignment(e, align).at_offset(stride);
    let access = Access { volatile: e.body.int(volatile) == Some(1), ..Access::plain(align) };
    let has_work = e.icmp(IntPredicate::Ne, count, 0);
    e.when(has_work, |e| {
        e.repeat([start, count], |e, [address, remaining]| {
            e.inst(Op::Store(access), Type::Void, &[address, pattern]);
            let next = e.offset(address, stride);
            let remaining = e.sub(remaining, 1);
            ([next, remaining], e.icmp(IntPredicate::Ne, remaining, 0))
        });
    });
}

/// The alignment that an operand of a memory intrinsic gives.
pub(super) fn stated_alignment(e: &Expander, bytes: Value) -> Align {
    Align::of(e.body.int(bytes).unwrap_or(1).max(1) as u64)
}

/// The narrowest type that can count the bytes. Where the length is not known, the narrower pointer bounds it.
fn counter_type(e: &Expander, operands: [Value; 2], constant_length: Option<u64>) -> Type {
    if constant_length.is_some_and(|length| length < 1 << 31) {
        return Type::I32;
    }
    let spaces = operands.into_iter().filter_map(|operand| e.ty(operand).space());
    Type::Int(spaces.map(AddrSpace::index_bits).min().expect("the destination is a pointer"))
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    /// Where the condition holds at run time, offsets count from `length` down.
    BackwardIf {
        condition: Value,
        length: Value,
    },
}

/// A move to a higher address must start at its end, unless the two pointers are to different memories.
fn direction_of_move(e: &mut Expander, to: Value, from: Value, length: Value) -> Direction {
    let flat = Type::Ptr(AddrSpace::Flat);
    let [to, from] = [to, from].map(|pointer| without_descriptor(e, pointer));
    let [to, from] = match (e.ty(to), e.ty(from)) {
        (one, other) if one == other => [to, from],
        (one, other) if one.bits() == 64 && other.bits() == 64 => [to, from],
        (one, other) if one == flat || other == flat => {
            [to, from].map(|pointer| e.cast(Op::AddrSpaceCast, pointer, flat))
        }
        _ => return Direction::Forward,
    };
    let address = e.ty(to).as_int();
    let to = e.ptrtoint(to, address);
    let from = e.ptrtoint(from, address);
    Direction::BackwardIf { condition: e.icmp(IntPredicate::Ugt, to, from), length }
}

/// The global address that a buffer pointer stands for: the base in its descriptor plus its offset. Any other pointer
/// is itself.
fn without_descriptor(e: &mut Expander, pointer: Value) -> Value {
    let ty = e.ty(pointer);
    if ty != Type::Ptr(AddrSpace::Buffer) {
        return pointer;
    }
    let bits = e.ptrtoint(pointer, ty.as_int());
    let offset_bits = AddrSpace::Buffer.index_bits();
    let offset = e.field(bits, 0, offset_bits);
    let base = e.field(bits, offset_bits, AddrSpace::Descriptor.index_bits());
    let [base, offset] = [base, offset].map(|part| e.zext(part, Type::I64));
    let address = e.add(base, offset);
    e.inttoptr(address, Type::Ptr(AddrSpace::Global))
}

/// A loop that moves the bytes from `start` to `end`, in pieces of one size.
#[derive(Clone, Copy)]
struct CopyLoop {
    start: Value,
    end: Value,
    bytes: u64,
    /// The alignment of each piece's offset.
    align: Align,
    direction: Direction,
}

/// The offset of one access.
#[derive(Clone, Copy)]
struct Offset {
    bytes: Value,
    align: Align,
}

#[derive(Clone, Copy)]
enum Source {
    Memory(Value, Align),
    /// A dword with the byte of a `memset` in each of its four places.
    Pattern(Value),
}

#[derive(Clone, Copy)]
struct Transfer {
    to: Value,
    align: Align,
    source: Source,
    volatile: bool,
}

impl Transfer {
    fn new(e: &mut Expander, request: Request) -> Transfer {
        let [to, from, _, volatile, to_align] = request.first_args();
        let source = if !request.is(Intrinsic::Memset) {
            Source::Memory(from, stated_alignment(e, request.args[5]))
        } else if let Some(byte) = e.body.int(from) {
            Source::Pattern(e.int(Type::I32, byte * EACH_BYTE))
        } else {
            let byte = e.zext(from, Type::I32);
            Source::Pattern(e.mul(byte, EACH_BYTE))
        };
        Transfer { to, align: stated_alignment(e, to_align), source, volatile: e.body.int(volatile) == Some(1) }
    }

    fn least_align(self) -> Align {
        match self.source {
            Source::Memory(_, align) => align.min(self.align),
            Source::Pattern(_) => self.align,
        }
    }

    fn access(self, align: Align) -> Access {
        Access { volatile: self.volatile, ..Access::plain(align) }
    }

    fn read(self, e: &mut Expander, bytes: u64, offset: Offset) -> Value {
        let ty = if bytes > 4 { Type::vector(Type::I32, bytes as u32 / 4) } else { Type::Int(8 * bytes as u32) };
        match self.source {
            Source::Memory(from, align) => {
                let address = add_offset(e, from, offset.bytes);
                e.inst(Op::Load(self.access(align.min(offset.align))), ty, &[address])
            }
            Source::Pattern(dword) => match e.body.int(dword) {
                Some(bits) => e.int(ty, bits),
                None => e.by_lane(ty, &[], |e, _| e.trunc(dword, ty.scalar())),
            },
        }
    }

    fn write(self, e: &mut Expander, value: Value, offset: Offset) {
        let address = add_offset(e, self.to, offset.bytes);
        e.inst(Op::Store(self.access(self.align.min(offset.align))), Type::Void, &[address, value]);
    }

    /// Moves the bytes from `start` to `end`, and reads `batch` of them before it writes any.
    fn unrolled(self, e: &mut Expander, mut start: u64, end: u64, batch: u64) {
        let mut pieces = Vec::new();
        while start < end {
            let batch_end = end.min(start + batch);
            while start < batch_end {
                let bytes = 1 << (batch_end - start).min(CHUNK).ilog2();
                let offset = Offset { bytes: e.int(Type::I64, start), align: Align::of(start) };
                pieces.push((self.read(e, bytes, offset), offset));
                start += bytes;
            }
            for (value, offset) in pieces.drain(..) {
                self.write(e, value, offset);
            }
        }
    }

    fn looped(self, e: &mut Expander, copy: CopyLoop) {
        if copy.start == copy.end {
            return;
        }
        if e.body.is_constant(copy.start) && e.body.is_constant(copy.end) {
            return self.loop_at_least_once(e, copy);
        }
        let has_work = e.icmp(IntPredicate::Ne, copy.start, copy.end);
        e.when(has_work, |e| self.loop_at_least_once(e, copy));
    }

    fn loop_at_least_once(self, e: &mut Expander, copy: CopyLoop) {
        e.repeat([copy.start], |e, [done]| {
            let next = e.add(done, copy.bytes);
            let bytes = match copy.direction {
                Direction::Forward => done,
                Direction::BackwardIf { condition, length } => {
                    let mirrored = e.sub(length, next);
                    e.select(condition, mirrored, done)
                }
            };
            let offset = Offset { bytes, align: copy.align };
            let value = self.read(e, copy.bytes, offset);
            self.write(e, value, offset);
            let again = e.icmp(IntPredicate::Ne, next, copy.end);
            ([next], again)
        });
    }
}

/// A pointer plus an unsigned number of bytes of any width.
fn add_offset(e: &mut Expander, pointer: Value, bytes: Value) -> Value {
    let index = e.ty(pointer).index_type();
    let bytes = match e.body.int(bytes) {
        Some(0) => return pointer,
        Some(constant) => e.int(index, constant),
        None => e.zext_or_trunc(bytes, index),
    };
    e.offset(pointer, bytes)
}
