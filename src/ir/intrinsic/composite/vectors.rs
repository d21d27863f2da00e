//! The intrinsics that move, count or combine the lanes of vectors.

use super::Request;
use crate::ir::{Builder, IntPredicate, Intrinsic, Op, Type, Value};

/// The vector `<0, 1, 2, …>` of an integer type.
pub fn lane_numbers(b: &mut Builder, ty: Type) -> Value {
    numbers(b, ty.scalar(), 0..ty.lanes())
}

fn numbers(b: &mut Builder, element: Type, numbers: impl Iterator<Item = u32>) -> Value {
    let members: Vec<Value> = numbers.map(|number| b.int(element, number)).collect();
    b.body.constant(Op::Composite, Type::vector(element, members.len() as u32), &members)
}

/// The lanes with these indices, among those of `first` and then those of `second`.
fn shuffle(b: &mut Builder, first: Value, second: Value, indices: impl Iterator<Item = u32>) -> Value {
    let mask = numbers(b, Type::I32, indices);
    b.inst(Op::ShuffleVector, b.ty(mask).with_scalar(b.ty(first).scalar()), &[first, second, mask])
}

fn pick(b: &mut Builder, vector: Value, indices: impl Iterator<Item = u32>) -> Value {
    shuffle(b, vector, vector, indices)
}

/// A vector with the lanes of `shape`, and a scalar in each.
pub fn splat(b: &mut Builder, scalar: Value, shape: Type) -> Option<Value> {
    if !b.ty(scalar).is_scalar() {
        return None;
    }
    let empty = b.body.poison(shape.with_scalar(b.ty(scalar)));
    let first = b.insert_element(empty, scalar, 0);
    Some(pick(b, first, (0..shape.lanes()).map(|_| 0)))
}

/// The mask, with the lanes of `shape`, of the lanes below an unsigned count.
pub fn lanes_below(b: &mut Builder, count: Value, shape: Type) -> Option<Value> {
    let Type::Int(bits) = b.ty(count) else { return None };
    let count = b.zext(count, Type::Int(bits.max(32)));
    let counts = splat(b, count, shape)?;
    let lanes = lane_numbers(b, b.ty(counts));
    Some(b.icmp(IntPredicate::Ult, lanes, counts))
}

/// A constant argument, if it is at most `most`.
fn bounded(b: &Builder, constant: Value, most: u32) -> Option<u32> {
    b.body.int(constant).filter(|&number| number <= most.into()).map(|number| number as u32)
}

pub fn reverse(b: &mut Builder, request: Request) -> Option<Value> {
    Some(pick(b, request.args[0], (0..request.ty.lanes()).rev()))
}

/// A window on both vectors, from an offset into the first. A negative offset counts from the first one's end.
pub fn splice(b: &mut Builder, request: Request) -> Option<Value> {
    let offset = b.body.signed_int(request.args[2])?;
    window(b, request, if offset < 0 { i128::from(request.ty.lanes()) + offset } else { offset })
}

pub fn splice_right(b: &mut Builder, request: Request) -> Option<Value> {
    let offset = b.body.signed_int(request.args[2])?;
    window(b, request, i128::from(request.ty.lanes()) - offset)
}

fn window(b: &mut Builder, request: Request, start: i128) -> Option<Value> {
    let [first, second] = request.first_args();
    let lanes = request.ty.lanes();
    let start = u32::try_from(start).ok().filter(|&start| start <= lanes)?;
    Some(shuffle(b, first, second, start..start + lanes))
}

pub fn extract(b: &mut Builder, request: Request) -> Option<Value> {
    let [whole, start] = request.first_args();
    let start = bounded(b, start, b.ty(whole).lanes().checked_sub(request.ty.lanes())?)?;
    Some(pick(b, whole, start..start + request.ty.lanes()))
}

pub fn insert(b: &mut Builder, request: Request) -> Option<Value> {
    let [whole, part, start] = request.first_args();
    let count = b.ty(part).lanes();
    let start = bounded(b, start, request.ty.lanes().checked_sub(count)?)?;
    Some(overlay(b, whole, part, |lane| lane.checked_sub(start).filter(|&index| index < count)))
}

/// Replaces each lane of `whole` for which `source` names one of `part`, which is no longer.
fn overlay(b: &mut Builder, whole: Value, part: Value, source: impl Fn(u32) -> Option<u32>) -> Value {
    let lanes = b.ty(whole).lanes();
    let spread = pick(b, part, (0..lanes).map(|lane| source(lane).unwrap_or(0)));
    shuffle(b, whole, spread, (0..lanes).map(|lane| if source(lane).is_some() { lanes + lane } else { lane }))
}

pub fn interleave(b: &mut Builder, request: Request) -> Option<Value> {
    let factor = request.args.len() as u32;
    if b.ty(request.args[0]).lanes() * factor != request.ty.lanes() {
        return None;
    }
    let mut whole = b.body.poison(request.ty);
    for (phase, &part) in (0..).zip(request.args) {
        whole = overlay(b, whole, part, |lane| (lane % factor == phase).then_some(lane / factor));
    }
    Some(whole)
}

pub fn deinterleave(b: &mut Builder, request: Request) -> Option<Value> {
    let whole = request.args[0];
    let lanes = b.ty(whole).lanes();
    let (part_type, _) = request.types.member(request.ty, 0)?;
    let factor = request.types.member_count(request.ty);
    if u64::from(part_type.lanes()) * factor != u64::from(lanes) {
        return None;
    }
    let mut parts = b.body.poison(request.ty);
    for phase in 0..factor as u32 {
        let part = pick(b, whole, (phase..lanes).step_by(factor as usize));
        parts = b.insert_value(parts, part, phase);
    }
    Some(parts)
}

/// Packs the chosen lanes into the low ones of the third argument.
pub fn compress(b: &mut Builder, request: Request) -> Option<Value> {
    let [vector, mask, mut packed] = request.first_args();
    let mut count = b.int(Type::I32, 0);
    for lane in 0..request.ty.lanes() {
        let is_chosen = b.extract_element(mask, lane);
        let element = b.extract_element(vector, lane);
        let extended = b.insert_element(packed, element, count);
        packed = b.select(is_chosen, extended, packed);
        let step = b.zext(is_chosen, Type::I32);
        count = b.add(count, step);
    }
    Some(packed)
}

pub fn extract_last_active(b: &mut Builder, request: Request) -> Option<Value> {
    let [vector, mask, otherwise] = request.first_args();
    let lanes = lane_numbers(b, b.ty(mask).with_scalar(Type::I32));
    let active_lanes = b.select(mask, lanes, 0);
    let last = b.intrinsic(Intrinsic::ReduceUMax, Type::I32, &[active_lanes]);
    let element = b.extract_element(vector, last);
    let is_any_active = b.intrinsic(Intrinsic::ReduceOr, Type::I1, &[mask]);
    Some(b.select(is_any_active, element, otherwise))
}

/// `base + lane < end`, with no overflow  =>  `lane < usub.sat(end, base)`
pub fn active_lane_mask(b: &mut Builder, request: Request) -> Option<Value> {
    let [base, end] = request.first_args();
    let remaining = b.call(Intrinsic::USubSat, &[end, base]);
    lanes_below(b, remaining, request.ty)
}

/// The lesser of the remaining count and a vector's lanes.
pub fn vector_length(b: &mut Builder, request: Request) -> Option<Value> {
    let [count, lanes] = request.first_args();
    let Type::Int(bits) = b.ty(count) else { return None };
    let [count, lanes] = [count, lanes].map(|number| b.zext(number, Type::Int(bits.max(32))));
    let least = b.call(Intrinsic::UMin, &[count, lanes]);
    Some(b.trunc(least, Type::I32))
}

/// The lanes of a load at the first pointer that come before a store at the second.
pub fn write_after_read_mask(b: &mut Builder, request: Request) -> Option<Value> {
    let distance = pointer_distance(b, request)?;
    independent_lanes(b, distance, request)
}

/// The lanes in which a store and a later load overlap in neither direction.
pub fn read_after_write_mask(b: &mut Builder, request: Request) -> Option<Value> {
    let distance = pointer_distance(b, request)?;
    let may_be_poison = b.body.const_bool(false);
    let distance = b.call(Intrinsic::Abs, &[distance, may_be_poison]);
    independent_lanes(b, distance, request)
}

fn pointer_distance(b: &mut Builder, request: Request) -> Option<Value> {
    let pointers: [Value; 2] = request.first_args();
    if b.ty(pointers[0]).is_vector() {
        return None;
    }
    let [first, second] = pointers.map(|pointer| b.ptrtoint(pointer, Type::I64));
    Some(b.sub(second, first))
}

/// `distance <= 0 || lane < distance / element size`
fn independent_lanes(b: &mut Builder, distance: Value, request: Request) -> Option<Value> {
    let elements = b.binary(Op::UDiv, distance, request.args[2]);
    let is_ahead = b.icmp(IntPredicate::Sgt, distance, 0);
    let count = b.select(is_ahead, elements, -1);
    lanes_below(b, count, request.ty)
}

/// The number of the first lane that is not zero, or the count of the lanes.
pub fn count_zero_lanes(b: &mut Builder, request: Request) -> Option<Value> {
    let vector = request.args[0];
    let ty = b.ty(vector);
    if !ty.is_int() || request.ty.is_vector() {
        return None;
    }
    let is_set = b.icmp(IntPredicate::Ne, vector, 0);
    let lanes = lane_numbers(b, ty.with_scalar(Type::I32));
    let set_lanes = b.select(is_set, lanes, ty.lanes());
    let first = b.intrinsic(Intrinsic::ReduceUMin, Type::I32, &[set_lanes]);
    Some(b.zext_or_trunc(first, request.ty))
}

/// The active lanes of the first vector that equal any lane of the second.
pub fn match_any(b: &mut Builder, request: Request) -> Option<Value> {
    let [vector, wanted, mask] = request.first_args();
    let mut found = b.body.const_zero(request.ty);
    for index in 0..b.ty(wanted).lanes() {
        let candidate = pick(b, wanted, (0..request.ty.lanes()).map(|_| index));
        let is_equal = b.icmp(IntPredicate::Eq, vector, candidate);
        found = b.or(found, is_equal);
    }
    Some(b.select(mask, found, 0))
}

/// Adds each slice of the long vector to the short one.
pub fn partial_sum(b: &mut Builder, add: Op, request: Request) -> Option<Value> {
    let [mut sum, long] = request.first_args();
    let lanes = request.ty.lanes();
    if !b.ty(long).lanes().is_multiple_of(lanes) {
        return None;
    }
    for start in (0..b.ty(long).lanes()).step_by(lanes as usize) {
        let slice = pick(b, long, start..start + lanes);
        sum = b.binary(add, sum, slice);
    }
    Some(sum)
}

/// Updates each active lane's bucket in turn, since several lanes may have the same one.
pub fn histogram(b: &mut Builder, update: Op, request: Request) -> Option<Value> {
    let [buckets, amount, mask] = request.first_args();
    let amount = splat(b, amount, Type::vector(Type::I1, 1))?;
    let ty = b.ty(amount);
    let align = b.int(Type::I32, request.types.align(ty.scalar()).bytes());
    let mut last_store = None;
    for lane in 0..b.ty(buckets).lanes() {
        let [bucket, is_active] = [buckets, mask].map(|vector| pick(b, vector, lane..lane + 1));
        let old = b.intrinsic(Intrinsic::MaskedGather, ty, &[bucket, is_active, amount, align]);
        let new = b.inst(update, ty, &[old, amount]);
        last_store = Some(b.intrinsic(Intrinsic::MaskedScatter, Type::Void, &[new, bucket, is_active, align]));
    }
    last_store
}
