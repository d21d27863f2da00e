//! The rules that see through the building and taking apart of vectors and aggregates.

use smallvec::SmallVec;

use super::Simplifier;
use crate::ir::{Op, Type, Value};

/// How far back a chain of insertions is searched.
const MAX_CHAIN: usize = 64;
/// The longest constant vector that is made anew for each insertion into it.
const MAX_FOLDED_LANES: u32 = 64;

impl Simplifier<'_> {
    /// A constant index that lies inside a vector.
    fn constant_lane(&self, vector: Value, index: Value) -> Option<usize> {
        let lane = self.body.int(index)?;
        (lane < self.body.ty(vector).lanes().into()).then_some(lane as usize)
    }

    pub(super) fn extract_element(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [given, index] = self.body.first_operands(inst);
        let mut vector = given;
        let mut lane = self.constant_lane(given, index)?;
        for _ in 0..MAX_CHAIN {
            match (self.body.op(vector), self.body.operands(vector)) {
                // extract(insert(v, x, i), i)  =>  x;  extract(insert(v, x, j), i)  =>  extract(v, i)
                (Op::InsertElement, &[before, element, at]) => match self.constant_lane(vector, at) {
                    Some(at) if at == lane => return Some(element),
                    Some(_) => vector = before,
                    None => break,
                },
                // extract(shuffle(a, b, mask), i)  =>  extract(a ++ b, mask[i])
                (Op::ShuffleVector, &[first, second, _]) => {
                    let Some(source) = self.body.shuffle_mask(vector).nth(lane)? else {
                        return Some(self.body.undef(ty));
                    };
                    let length = self.body.ty(first).lanes();
                    vector = if source < length { first } else { second };
                    lane = (source % length) as usize;
                }
                _ => break,
            }
        }

        if let Some(constant) = self.body.const_member(vector, lane, ty) {
            return Some(constant);
        }
        if vector == given {
            return None;
        }
        let index = self.body.const_bits(Type::I32, lane as u128);
        Some(self.emit(Op::ExtractElement, ty, &[vector, index]))
    }

    pub(super) fn insert_element(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [vector, element, index] = self.body.first_operands(inst);
        // insert(v, extract(v, i), i)  =>  v
        if self.body.op(element) == Op::ExtractElement && self.body.operands(element) == [vector, index] {
            return Some(vector);
        }

        // insert(<a, b, c>, d, 1)  =>  <a, d, c>, where all are constants
        let at = self.constant_lane(vector, index)?;
        if ty.lanes() > MAX_FOLDED_LANES || !self.body.is_constant(element) {
            return None;
        }
        let mut lanes = SmallVec::<[Value; 16]>::new();
        for lane in 0..ty.lanes() as usize {
            lanes.push(if lane == at { element } else { self.body.const_member(vector, lane, ty.scalar())? });
        }
        Some(self.body.constant(Op::Composite, ty, &lanes))
    }

    pub(super) fn shuffle(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [first, second] = self.body.first_operands(inst);
        let length = self.body.ty(first).lanes();
        // shuffle(a, b, <0, 1, 2, …>)  =>  a
        if ty.lanes() == length && self.body.shuffle_mask(inst).zip(0..).all(|(source, lane)| source == Some(lane)) {
            return Some(first);
        }

        // A shuffle that takes only constant lanes is a constant.
        if !self.body.is_constant(first) {
            return None;
        }
        let mut lanes = Vec::new();
        for source in self.body.shuffle_mask(inst).collect::<Vec<_>>() {
            lanes.push(match source {
                Some(source) => {
                    let vector = if source < length { first } else { second };
                    self.body.const_member(vector, (source % length) as usize, ty.scalar())?
                }
                None => self.body.undef(ty.scalar()),
            });
        }
        Some(self.body.constant(Op::Composite, ty, &lanes))
    }

    /// Follows the member's path of indices back through the insertions that built the aggregate.
    pub(super) fn extract_value(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let mut aggregate = self.body.operand(inst, 0);
        let mut path = &self.body.operands(inst)[1..];
        for _ in 0..MAX_CHAIN {
            let (Op::InsertValue, &[before, member, ref inserted_at @ ..]) =
                (self.body.op(aggregate), self.body.operands(aggregate))
            else {
                break;
            };
            match path.strip_prefix(inserted_at) {
                // extract(insert(a, x, p), p)  =>  x
                Some([]) => return Some(member),
                // extract(insert(a, x, p), p ++ q)  =>  extract(x, q)
                Some(rest) => {
                    aggregate = member;
                    path = rest;
                }
                // The insertion changes only a part of the member.
                None if inserted_at.starts_with(path) => return None,
                // extract(insert(a, x, q), p)  =>  extract(a, p)
                None => aggregate = before,
            }
        }
        let &[index] = path else { return None };
        self.body.const_member(aggregate, self.body.int(index)? as usize, ty)
    }
}
