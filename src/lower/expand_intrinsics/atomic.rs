//! Atomics that the hardware lacks. It has `xchg`, `cmpxchg` and most integer operations on dwords and pairs, and from
//! CDNA and RDNA on some on floats; the others become a compare-and-swap loop on the dword or pair that holds the value.
//! No other lane sees private memory, so there they are plain loads and stores.
//!
//! Global memory may be the host's, and PCIe carries only add, swap and compare-and-swap. So the other operations
//! need the loop there too, unless metadata or the scope rules the host's memory out.

use super::{Expander, Request};
use crate::ir::{Access, AddrSpace, Align, Body, Flags, IntPredicate, Intrinsic, Op, Ordering, RmwOp, Scope};
use crate::ir::{Type, Value};
use crate::isa::{AccessKind, Atomic, Format, MemoryAccess, Opcode};
use crate::target::{Denormals, FunctionTarget};

/// The hardware's name for an operation on this type. A processor may still lack it for some memory.
pub fn hardware_atomic(op: RmwOp, ty: Type) -> Option<Atomic> {
    Some(match op {
        RmwOp::Xchg => Atomic::Swap,
        RmwOp::FAdd if ty == Type::vector(Type::Half, 2) => Atomic::PkAddF16,
        RmwOp::FAdd if ty == Type::vector(Type::BFloat, 2) => Atomic::PkAddBf16,
        _ if ty.is_vector() => return None,
        RmwOp::Add => Atomic::Add,
        RmwOp::Sub => Atomic::Sub,
        RmwOp::And => Atomic::And,
        RmwOp::Or => Atomic::Or,
        RmwOp::Xor => Atomic::Xor,
        RmwOp::Max => Atomic::Smax,
        RmwOp::Min => Atomic::Smin,
        RmwOp::UMax => Atomic::Umax,
        RmwOp::UMin => Atomic::Umin,
        RmwOp::UIncWrap => Atomic::Inc,
        RmwOp::UDecWrap => Atomic::Dec,
        RmwOp::FAdd => Atomic::Fadd,
        RmwOp::FMin => Atomic::Fmin,
        RmwOp::FMax => Atomic::Fmax,
        _ => return None,
    })
}

fn space(body: &Body, request: Request) -> Option<AddrSpace> {
    body.ty(request.args[0]).space()
}

/// The type of the value in memory.
fn value_type(body: &Body, request: Request) -> Type {
    request.args.get(1).map_or(request.ty, |&value| body.ty(value))
}

fn has_instruction(body: &Body, target: &FunctionTarget, request: Request) -> bool {
    let ty = value_type(body, request);
    match request.op {
        // No loop helps with more than a pair; selection refuses those.
        _ if ty.bits() > 64 => true,
        Op::AtomicRmw(..) | Op::CmpXchg(_) if ty.bits() < 32 => false,
        Op::AtomicRmw(op, _) => hardware_atomic(op, ty)
            .is_some_and(|atomic| !op.is_float() || has_float_instruction(atomic, body, target, request)),
        _ => true,
    }
}

fn has_float_instruction(atomic: Atomic, body: &Body, target: &FunctionTarget, request: Request) -> bool {
    let processor = target.processor;
    let ty = value_type(body, request);
    let format = match space(body, request) {
        Some(AddrSpace::Local) => Format::Ds,
        Some(AddrSpace::Flat) => Format::Flat,
        Some(AddrSpace::Buffer) => Format::Mubuf,
        _ => Format::Global,
    };
    let access = MemoryAccess::new(AccessKind::AtomicReturn(atomic), (ty.bits() / 8) as u8);
    let exists = Opcode::for_access(format, access).is_some_and(|opcode| opcode.exists_on(processor));

    let flushes = processor.float_atomics_flush && atomic == Atomic::Fadd && ty == Type::Float && format != Format::Ds;
    let may_flush = request.flags.contains(Flags::IGNORE_DENORMAL_MODE)
        || target.float_mode.f32 == Denormals::Flush && !target.f32_denormals_dynamic;
    processor.uses_float_atomics && exists && (!flushes || may_flush)
}

/// Whether the memory may lie across a bus that does not carry this operation.
fn may_fail_on_bus(body: &Body, target: &FunctionTarget, request: Request) -> bool {
    let Op::AtomicRmw(op, access) = request.op else { return false };
    let is_carried = matches!(op, RmwOp::Add | RmwOp::Xchg);
    let is_in_cache = space(body, request) == Some(AddrSpace::Local)
        || request.flags.contains(Flags::NO_FINE_GRAINED_MEMORY)
        || target.processor.has_fine_grained_atomics && access.scope < Scope::System;
    // The device's own fine-grained memory takes every integer operation.
    let is_on_device = request.flags.contains(Flags::NO_REMOTE_MEMORY)
        && (!op.is_float() || target.processor.has_fine_grained_atomics);
    !is_carried && !is_in_cache && !is_on_device && value_type(body, request).bits() <= 64
}

/// A flat atomic on a pair does not work in scratch, whose dwords are not next to each other. From gfx9 on, a load or a
/// store does.
fn may_be_private_pair(body: &Body, target: &FunctionTarget, request: Request) -> bool {
    let works_in_scratch = matches!(request.op, Op::Load(_) | Op::Store(_)) && target.processor.has_global_insts;
    let may_be_private = space(body, request) == Some(AddrSpace::Flat) && target.processor.has_flat;
    may_be_private && value_type(body, request).bits() == 64 && !works_in_scratch
}

/// Whether selection takes an access as it is.
pub(super) fn is_native(body: &Body, target: &FunctionTarget, request: Request) -> bool {
    if !request.op.access().is_some_and(Access::is_atomic) {
        return true;
    }
    has_instruction(body, target, request)
        && space(body, request) != Some(AddrSpace::Private)
        && !may_be_private_pair(body, target, request)
        && !may_fail_on_bus(body, target, request)
}

/// Does any atomic operation with plain accesses.
fn as_plain(e: &mut Expander, request: Request) -> Value {
    let Request { op, ty, args, .. } = request;
    let access = op.access().expect("an atomic operation is an access");
    let plain = Access { volatile: access.volatile, ..Access::plain(access.align) };
    match op {
        Op::Load(_) => return e.inst(Op::Load(plain), ty, args),
        Op::Store(_) => return e.inst(Op::Store(plain), ty, args),
        _ => {}
    }
    let ty = e.ty(args[1]);
    let old = e.inst(Op::Load(plain), ty, &args[..1]);
    let new = updated(e, request, old);
    e.inst(Op::Store(plain), Type::Void, &[args[0], new]);
    result(e, request, old)
}

pub(super) fn expand_store(e: &mut Expander, request: Request) {
    expand(e, request);
}

pub(super) fn expand(e: &mut Expander, request: Request) -> Value {
    if space(e.body, request) == Some(AddrSpace::Private) {
        return as_plain(e, request);
    }
    if !may_be_private_pair(e.body, e.target, request) {
        return on_shared_memory(e, request);
    }

    let is_private = e.intrinsic(Intrinsic::IsPrivate, Type::I1, &request.args[..1]);
    let if_private = e.body.add_block();
    let if_shared = e.body.add_block();
    let after = e.body.add_block();
    e.cond_br(is_private, if_private, if_shared);

    e.block = if_private;
    let private_result = as_plain(e, request);
    e.br(after);

    e.block = if_shared;
    let shared_result = on_shared_memory(e, request);
    let shared_end = e.block;
    e.br(after);

    e.block = after;
    if request.ty == Type::Void {
        return private_result;
    }
    e.phi(request.ty, &[(if_private, private_result), (shared_end, shared_result)])
}

/// What the operation leaves in memory that held `old`.
fn updated(e: &mut Expander, request: Request, old: Value) -> Value {
    let x = request.args[1];
    let Op::AtomicRmw(op, _) = request.op else {
        let matches = e.icmp(IntPredicate::Eq, old, x);
        return e.select(matches, request.args[2], old);
    };
    let op = match op {
        RmwOp::Xchg => return x,
        RmwOp::Nand => {
            let both = e.and(old, x);
            return e.not(both);
        }
        RmwOp::UIncWrap => {
            let is_below = e.icmp(IntPredicate::Ult, old, x);
            let next = e.add(old, 1);
            return e.select(is_below, next, 0);
        }
        // old == 0 || old > x ? x : old - 1  =>  umin(old - 1, x)
        RmwOp::UDecWrap => {
            let previous = e.add(old, -1);
            return e.call2(Intrinsic::UMin, previous, x);
        }
        // old >= x ? old - x : old  =>  umin(old, old - x)
        RmwOp::USubCond => {
            let difference = e.sub(old, x);
            return e.call2(Intrinsic::UMin, old, difference);
        }
        RmwOp::Add => Op::Add,
        RmwOp::Sub => Op::Sub,
        RmwOp::And => Op::And,
        RmwOp::Or => Op::Or,
        RmwOp::Xor => Op::Xor,
        RmwOp::FAdd => Op::FAdd,
        RmwOp::FSub => Op::FSub,
        RmwOp::Max => Op::Intrinsic(Intrinsic::SMax),
        RmwOp::Min => Op::Intrinsic(Intrinsic::SMin),
        RmwOp::UMax => Op::Intrinsic(Intrinsic::UMax),
        RmwOp::UMin => Op::Intrinsic(Intrinsic::UMin),
        RmwOp::USubSat => Op::Intrinsic(Intrinsic::USubSat),
        RmwOp::FMax => Op::Intrinsic(Intrinsic::MaxNum),
        RmwOp::FMin => Op::Intrinsic(Intrinsic::MinNum),
        RmwOp::FMaximum => Op::Intrinsic(Intrinsic::Maximum),
        RmwOp::FMinimum => Op::Intrinsic(Intrinsic::Minimum),
        RmwOp::FMaximumNum => Op::Intrinsic(Intrinsic::MaximumNum),
        RmwOp::FMinimumNum => Op::Intrinsic(Intrinsic::MinimumNum),
    };
    e.lower(op, e.ty(old), &[old, x])
}

/// The operation's value, if memory held `old`.
fn result(e: &mut Expander, request: Request, old: Value) -> Value {
    let Op::CmpXchg(_) = request.op else { return old };
    let matches = e.icmp(IntPredicate::Eq, old, request.args[1]);
    e.pair(request.ty, old, matches)
}

/// The dword or pair that holds a value.
struct Word {
    pointer: Value,
    ty: Type,
    /// The place of a value that is narrower than the word, in bits.
    shift: Option<Value>,
}

impl Word {
    fn holding(e: &mut Expander, pointer: Value, value: Type, align: Align) -> Word {
        if value.bits() >= 32 {
            return Word { pointer, ty: Type::Int(value.bits()), shift: None };
        }
        if align.bytes() >= 4 {
            return Word { pointer, ty: Type::I32, shift: Some(e.int(Type::I32, 0)) };
        }
        let index = e.ty(pointer).index_type();
        let address = e.ptrtoint(pointer, index);
        let byte = e.and(address, 3);
        let back = e.neg(byte);
        let byte = e.trunc(byte, Type::I32);
        let pointer = e.offset(pointer, back);
        let shift = e.shl(byte, 3);
        Word { pointer, ty: Type::I32, shift: Some(shift) }
    }

    fn extract(&self, e: &mut Expander, word: Value, ty: Type) -> Value {
        let low = if let Some(shift) = self.shift { e.lshr(word, shift) } else { word };
        let bits = e.trunc(low, Type::Int(ty.bits()));
        e.bitcast(bits, ty)
    }

    /// A word with the value in its place and zeros around it.
    fn place(&self, e: &mut Expander, value: Value) -> Value {
        let bits = Type::Int(e.ty(value).bits());
        let bits = e.bitcast(value, bits);
        let word = e.zext(bits, self.ty);
        if let Some(shift) = self.shift { e.shl(word, shift) } else { word }
    }

    /// A mask of the bits around a value of type `ty`, if it does not fill the word.
    fn surroundings(&self, e: &mut Expander, ty: Type) -> Option<Value> {
        self.shift?;
        let ones = e.int(Type::Int(ty.bits()), -1);
        let mask = self.place(e, ones);
        Some(e.not(mask))
    }
}

/// Does the operation on memory that other lanes may change.
fn on_shared_memory(e: &mut Expander, request: Request) -> Value {
    let op = request.op;
    let access = op.access().expect("an atomic operation is an access");
    let pointer = request.args[0];
    let ty = value_type(e.body, request);
    let may_fail_on_bus = may_fail_on_bus(e.body, e.target, request);
    let has_instruction = has_instruction(e.body, e.target, request);
    if has_instruction && !may_fail_on_bus {
        return e.inst(op, request.ty, request.args);
    }
    // memory -= x  =>  memory += -x
    if has_instruction && matches!(op, Op::AtomicRmw(RmwOp::Sub, _)) {
        let negated = e.neg(request.args[1]);
        return e.inst(Op::AtomicRmw(RmwOp::Add, access), ty, &[pointer, negated]);
    }

    let word = Word::holding(e, pointer, ty, access.align);
    let access = Access { align: Align::of((word.ty.bits() / 8).into()), ..access };
    let surroundings = word.surroundings(e, ty);
    // A bitwise operation works on the whole dword, with an operand that leaves the surrounding bits as they are.
    if let Op::AtomicRmw(op @ (RmwOp::And | RmwOp::Or | RmwOp::Xor), _) = op
        && let Some(surroundings) = surroundings
        && !may_fail_on_bus
    {
        let placed = word.place(e, request.args[1]);
        let placed = if op == RmwOp::And { e.or(placed, surroundings) } else { placed };
        let old = e.inst(Op::AtomicRmw(op, access), word.ty, &[word.pointer, placed]);
        return word.extract(e, old, ty);
    }
    compare_and_swap_loop(e, request, &word, access, surroundings)
}

/// Computes the new word from the one last seen, and swaps it in, until no other lane has come between.
fn compare_and_swap_loop(
    e: &mut Expander,
    request: Request,
    word: &Word,
    access: Access,
    surroundings: Option<Value>,
) -> Value {
    let ty = value_type(e.body, request);
    // The first read is only a guess, but an atomic one: it races with the other lanes' swaps.
    let guess = e.inst(Op::Load(Access { ordering: Ordering::Unordered, ..access }), word.ty, &[word.pointer]);
    let [seen] = e.repeat([guess], |e, [expected]| {
        let old = word.extract(e, expected, ty);
        let new = updated(e, request, old);
        let mut replacement = word.place(e, new);
        if let Some(surroundings) = surroundings {
            let kept = e.and(expected, surroundings);
            replacement = e.or(kept, replacement);
        }
        let swap = e.inst(Op::CmpXchg(access), word.ty.with_flag(), &[word.pointer, expected, replacement]);
        let seen = e.extract_value(swap, 0, word.ty);
        let again = e.icmp(IntPredicate::Ne, seen, expected);
        ([seen], again)
    });
    let old = word.extract(e, seen, ty);
    result(e, request, old)
}
