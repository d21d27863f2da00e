//! The rules that see through the building and taking apart of vectors and aggregates.

use smallvec::SmallVec;

use super::Simplifier;
use crate::ir::{Op, Type, Value};

/// How far back a chain of insertions is searched.
const MAX_CHAIN: usize = 64;

impl Simplifier<'_> {
    /// A constant index that lies inside a vector.
    fn lane(&self, vector: Value, index: Value) -> Option<usize> {
        self.body.int(index).filter(|&lane| lane < self.body.ty(vector).lanes().into()).map(|lane| lane as usize)
    }

    pub(super) fn extract_element(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [first, index] = self.body.first_operands(inst);
        let (mut vector, mut lane) = (first, self.lane(first, index)?);
        for _ in 0..MAX_CHAIN {
            match (self.body.op(vector), self.body.operands(vector)) {
                (Op::InsertElement, &[before, element, at]) => match self.lane(vector, at) {
                    Some(at) if at == lane => return Some(element),
                    Some(_) => vector = before,
                    None => break,
                },
                (Op::ShuffleVector, &[low, high, _]) => {
                    let Some(source) = self.body.shuffle_mask(vector).nth(lane)? else {
                        return Some(self.body.undef(ty));
                    };
                    let half = self.body.ty(low).lanes();
                    (vector, lane) = (if source < half { low } else { high }, (source % half) as usize);
                }
                _ => break,
            }
        }
        self.body.const_member(vector, lane, ty).or_else(|| {
            let index = (vector != first).then(|| self.body.const_bits(Type::I32, lane as u128))?;
            Some(self.emit(Op::ExtractElement, ty, &[vector, index]))
        })
    }

    pub(super) fn insert_element(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [vector, element, index] = self.body.first_operands(inst);
        if self.body.op(element) == Op::ExtractElement && self.body.operands(element) == [vector, index] {
            return Some(vector);
        }
        let is_small = ty.lanes() as usize <= MAX_CHAIN;
        let at = self.lane(vector, index).filter(|_| is_small && self.body.is_constant(element))?;
        let member = |lane| if lane == at { Some(element) } else { self.body.const_member(vector, lane, ty.scalar()) };
        let lanes: SmallVec<[Value; 16]> = (0..ty.lanes() as usize).map(member).collect::<Option<_>>()?;
        Some(self.body.constant(Op::Composite, ty, &lanes))
    }

    pub(super) fn shuffle(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let halves: [Value; 2] = self.body.first_operands(inst);
        let half = self.body.ty(halves[0]).lanes();
        if ty.lanes() == half && self.body.shuffle_mask(inst).zip(0..).all(|(source, lane)| source == Some(lane)) {
            return Some(halves[0]);
        }
        if !self.body.is_constant(halves[0]) {
            return None;
        }
        let mask: Vec<Option<u32>> = self.body.shuffle_mask(inst).collect();
        let member = |source: Option<u32>| match source {
            Some(source) => {
                self.body.const_member(halves[usize::from(source >= half)], (source % half) as usize, ty.scalar())
            }
            None => Some(self.body.undef(ty.scalar())),
        };
        let lanes: Vec<Value> = mask.into_iter().map(member).collect::<Option<_>>()?;
        Some(self.body.constant(Op::Composite, ty, &lanes))
    }

    pub(super) fn extract_value(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let (mut aggregate, mut path) = self.body.operands(inst).split_first().map(|(&first, path)| (first, path))?;
        for _ in 0..MAX_CHAIN {
            let (Op::InsertValue, [before, member, at @ ..]) = (self.body.op(aggregate), self.body.operands(aggregate))
            else {
                break;
            };
            match path.strip_prefix(at) {
                Some([]) => return Some(*member),
                Some(rest) => (aggregate, path) = (*member, rest),
                None if at.starts_with(path) => return None,
                None => aggregate = *before,
            }
        }
        let &[index] = path else { return None };
        self.body.const_member(aggregate, self.body.int(index)? as usize, ty)
    }
}
