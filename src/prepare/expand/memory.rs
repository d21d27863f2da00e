//! `memcpy`, `memmove` and `memset` as loads and stores, and the intrinsics on pointers.

use super::Expander;
use super::intrinsics::Request;
use crate::ir::{Access, AddrSpace, Align, IntPredicate, Intrinsic, Op, Type, Value};

/// The widest access.
const CHUNK: u64 = 16;
/// A constant length needs no loop if it is at most this many times the alignment, which counts up to a dword.
const MAX_UNROLLED_ACCESSES: u64 = 64;
/// How many bytes a copy loads before it stores them, so that the loads overlap.
const BATCH: u64 = 64;

pub fn mask_pointer(e: &mut Expander, request: Request) -> Value {
    let [pointer, mask] = request.first_args();
    let address = e.ptrtoint(pointer, request.ty.as_int());
    let mask = e.resize(mask, request.ty.as_int(), false);
    let masked = e.and(address, mask);
    e.inttoptr(masked, request.ty)
}

#[derive(Clone, Copy)]
enum Source {
    Memory(Value, Align),
    /// A dword with the byte in each of its four places.
    Pattern(Value),
}

#[derive(Clone, Copy)]
struct Transfer {
    to: Value,
    align: Align,
    source: Source,
    volatile: bool,
}

pub fn transfer(e: &mut Expander, request: Request) {
    let [to, from, length, volatile] = request.first_args();
    let align = |e: &Expander, index| Align::of(e.body.int(request.args[index]).unwrap_or(1).max(1) as u64);
    let source = if !request.is(Intrinsic::Memset) {
        Source::Memory(from, align(e, 5))
    } else if let Some(byte) = e.body.int(from) {
        Source::Pattern(e.int(Type::I32, byte * 0x0101_0101))
    } else {
        let byte = e.zext(from, Type::I32);
        Source::Pattern(e.mul(byte, 0x0101_0101))
    };
    let transfer = Transfer { to, align: align(e, 4), source, volatile: e.body.int(volatile) == Some(1) };
    let may_overlap = request.is(Intrinsic::Memmove);
    let unit = transfer.align.min(if let Source::Memory(_, align) = source { align } else { transfer.align }).bytes();
    // No object is as long as this bound, under which offsets cannot overflow.
    let constant = e.body.int(length).filter(|&length| length < 1 << 62).map(|length| length as u64);
    if let Some(length) = constant.filter(|&length| length <= MAX_UNROLLED_ACCESSES * unit.min(4)) {
        return transfer.unrolled(e, 0, length, if may_overlap { length } else { BATCH });
    }

    // The narrower pointer bounds the length.
    let bits = [to, from].iter().filter_map(|&arg| e.ty(arg).space()).map(AddrSpace::pointer_bits).min();
    let fits_dword = constant.is_some_and(|length| length < 1 << 31);
    let counter = Type::Int(if fits_dword { 32 } else { bits.expect("the destination is a pointer") });
    let length = match constant {
        Some(length) => e.int(counter, length),
        None => e.resize(length, counter, false),
    };
    let backward = if may_overlap { runs_backward(e, to, from).map(|condition| (condition, length)) } else { None };
    // Counted from the end, a chunk is only as aligned as the length.
    let chunk_align = if backward.is_some() { Align::of(constant.unwrap_or(1) | CHUNK) } else { Align::of(CHUNK) };
    let zero = e.int(counter, 0);
    let whole = match constant {
        Some(length) => e.int(counter, length / CHUNK * CHUNK),
        None => e.and(length, -(CHUNK as i32)),
    };
    transfer.looped(e, [zero, whole], CHUNK, chunk_align, backward);
    match constant {
        Some(length) if backward.is_none() => transfer.unrolled(e, length / CHUNK * CHUNK, length, BATCH),
        _ => transfer.looped(e, [whole, length], 1, Align::ONE, backward),
    }
}

/// Whether a move must start at its end; `None` if the two places cannot overlap.
fn runs_backward(e: &mut Expander, to: Value, from: Value) -> Option<Value> {
    let flat = Type::Ptr(AddrSpace::Flat);
    let [to, from] = match (e.ty(to), e.ty(from)) {
        (one, other) if one == other => [to, from],
        (one, other) if one.bits() == 64 && other.bits() == 64 => [to, from],
        (one, other) if one == flat || other == flat => {
            [to, from].map(|pointer| e.cast(Op::AddrSpaceCast, pointer, flat))
        }
        _ => return None,
    };
    let address = e.ty(to).as_int();
    let [to, from] = [to, from].map(|pointer| e.ptrtoint(pointer, address));
    Some(e.icmp(IntPredicate::Ugt, to, from))
}

/// The type of an access of a power of two of bytes.
fn piece_type(bytes: u64) -> Type {
    if bytes > 4 { Type::vector(Type::I32, bytes as u32 / 4) } else { Type::Int(8 * bytes as u32) }
}

impl Transfer {
    fn address(e: &mut Expander, pointer: Value, offset: Value) -> Value {
        if e.body.int(offset) == Some(0) {
            return pointer;
        }
        let index = e.ty(pointer).as_int();
        let offset = match e.body.int(offset) {
            Some(constant) => e.int(index, constant),
            None => e.resize(offset, index, false),
        };
        e.offset(pointer, offset)
    }

    fn access(self, align: Align) -> Access {
        Access { volatile: self.volatile, ..Access::plain(align) }
    }

    fn read(self, e: &mut Expander, ty: Type, offset: Value, offset_align: Align) -> Value {
        match self.source {
            Source::Memory(from, align) => {
                let address = Transfer::address(e, from, offset);
                e.inst(Op::Load(self.access(align.min(offset_align))), ty, &[address])
            }
            Source::Pattern(dword) => match e.body.int(dword) {
                Some(bits) => e.int(ty, bits),
                None => e.by_lane(ty, &[], |e, _| e.trunc(dword, ty.scalar())),
            },
        }
    }

    fn write(self, e: &mut Expander, value: Value, offset: Value, offset_align: Align) {
        let address = Transfer::address(e, self.to, offset);
        e.inst(Op::Store(self.access(self.align.min(offset_align))), Type::Void, &[address, value]);
    }

    /// Moves the bytes from `start` to `end`, and reads `batch` of them before it writes any.
    fn unrolled(self, e: &mut Expander, mut start: u64, end: u64, batch: u64) {
        let mut pieces = Vec::new();
        while start < end {
            let batch_end = end.min(start + batch);
            while start < batch_end {
                let bytes = 1 << (batch_end - start).min(CHUNK).ilog2();
                let (offset, align) = (e.int(Type::I64, start), Align::of(start));
                pieces.push((self.read(e, piece_type(bytes), offset, align), offset, align));
                start += bytes;
            }
            pieces.drain(..).for_each(|(value, offset, align)| self.write(e, value, offset, align));
        }
    }

    /// Moves the bytes from `start` to `end` in pieces of one size. Where the condition of `backward` holds, they count
    /// from its length down.
    fn looped(
        self,
        e: &mut Expander,
        [start, end]: [Value; 2],
        bytes: u64,
        align: Align,
        backward: Option<(Value, Value)>,
    ) {
        let run = |e: &mut Expander| {
            e.repeat([start], |e, [done]| {
                let next = e.add(done, bytes);
                let offset = backward.map_or(done, |(is_backward, length)| {
                    let mirrored = e.sub(length, next);
                    e.select(is_backward, mirrored, done)
                });
                let value = self.read(e, piece_type(bytes), offset, align);
                self.write(e, value, offset, align);
                ([next], e.icmp(IntPredicate::Ne, next, end))
            });
        };
        if start == end {
        } else if e.body.is_constant(start) && e.body.is_constant(end) {
            run(e);
        } else {
            let has_work = e.icmp(IntPredicate::Ne, start, end);
            e.when(has_work, run);
        }
    }
}
