//! Where the members of vectors and aggregates are among their pieces, and how pieces pack into dwords.

use smallvec::{SmallVec, smallvec};

use super::Builder;
use crate::dag::node::{Node, Op as Do, Pieces, Shift};
use crate::ir::{Op, Type, Value};
use crate::isa::{Condition, Number};

/// The first bit and the width of a piece, in a vector of `bits`-wide elements.
fn field(piece: u32, bits: u32) -> (u32, u32) {
    let size = bits.div_ceil(32);
    (piece / size * bits + piece % size * 32, (bits - piece % size * 32).min(32))
}

impl Builder<'_, '_> {
    /// The scalars and vectors of a type, each with its byte offset.
    pub(super) fn leaves(&self, ty: Type) -> SmallVec<[(Type, u64); 2]> {
        match ty {
            Type::Void => SmallVec::new(),
            Type::Aggregate(_) if self.types.leaves(ty) == 0 => SmallVec::new(),
            Type::Aggregate(_) => {
                let inner = |(member, start): (Type, u64)| {
                    self.leaves(member).into_iter().map(move |(leaf, at)| (leaf, start + at))
                };
                self.types.members(ty).flat_map(inner).collect()
            }
            _ => smallvec![(ty, 0)],
        }
    }

    pub(super) fn piece_count(&self, ty: Type) -> usize {
        match ty {
            Type::Aggregate(_) => self.leaves(ty).into_iter().map(|(leaf, _)| self.piece_count(leaf)).sum(),
            _ => (ty.lanes() * ty.scalar_bits().div_ceil(32)) as usize,
        }
    }

    /// Each leaf of a value, with its byte offset and its pieces.
    pub(super) fn leaf_pieces(&mut self, value: Value) -> SmallVec<[(Type, u64, Pieces); 1]> {
        let mut rest = self.pieces(value).into_iter();
        let leaves = self.leaves(self.body.ty(value)).into_iter();
        leaves.map(|(leaf, offset)| (leaf, offset, rest.by_ref().take(self.piece_count(leaf)).collect())).collect()
    }

    /// A scalar or a vector as the bits that memory would hold, with garbage after them.
    pub(super) fn pack_bits(&mut self, pieces: &[Node], ty: Type) -> Pieces {
        let bits = ty.scalar_bits();
        if bits.is_multiple_of(32) || bits > 1 && ty.lanes() == 1 {
            return Pieces::from_slice(pieces);
        }
        if bits == 8 {
            let join = |pair: &[Node]| match *pair {
                [low, high] if self.dag.op(high) != Do::Undef => {
                    let (low, high) = (self.dag.mask(low, 0xff), self.dag.shift_by(Shift::Left, high, 8));
                    self.dag.or(low, high)
                }
                _ => pair[0],
            };
            let halves: Pieces = pieces.chunks(2).map(join).collect();
            return self.pack_bits(&halves, Type::vector(Type::I16, halves.len() as u32));
        }
        if bits == 16 {
            return pieces
                .chunks(2)
                .map(|pair| if let &[low, high] = pair { self.dag.pack(low, high) } else { pair[0] })
                .collect();
        }
        let mut dwords: Pieces = smallvec![self.dag.int(0); ty.bits().div_ceil(32) as usize];
        for (index, &piece) in (0..).zip(pieces) {
            let (start, width) = field(index, bits);
            let (dword, shift) = (start as usize / 32, start % 32);
            let own = match self.dag.op(piece) {
                Do::Undef => continue,
                _ if bits == 1 => self.dag.bool_to_int(piece, 1),
                _ => self.dag.extend(piece, width, false),
            };
            let low = self.dag.shift_by(Shift::Left, own, shift);
            dwords[dword] = self.dag.or(dwords[dword], low);
            if shift + width > 32 {
                dwords[dword + 1] = self.dag.shift_by(Shift::Logical, own, 32 - shift);
            }
        }
        dwords
    }

    /// The inverse of [`Builder::pack_bits`].
    pub(super) fn unpack_bits(&mut self, dwords: &[Node], ty: Type) -> Pieces {
        let bits = ty.scalar_bits();
        if bits.is_multiple_of(32) {
            return Pieces::from_slice(dwords);
        }
        let piece = |index: u32| {
            let (start, width) = field(index, bits);
            let (dword, shift) = (start as usize / 32, start % 32);
            if bits == 1 {
                let bit = self.dag.mask(dwords[dword], 1 << shift);
                return self.dag.compare_with(Condition::Lg, Number::U32, bit, 0);
            }
            let own = if shift + width > 32 {
                let count = self.dag.int(shift);
                self.dag.align_bit(dwords[dword + 1], dwords[dword], count)
            } else {
                self.dag.shift_by(Shift::Logical, dwords[dword], shift)
            };
            self.dag.demand(own, u32::MAX >> (32 - width))
        };
        (0..ty.lanes() * bits.div_ceil(32)).map(piece).collect()
    }

    /// Whether a value of this type is best kept with two elements in a dword where it is only moved.
    fn is_kept_packed(&self, ty: Type) -> bool {
        ty.is_vector() && ty.scalar_bits() == 16 && self.dag.target.processor.has_packed_math
    }

    /// A value's pieces as a phi or a select moves them.
    pub(super) fn compact(&mut self, value: Value) -> Pieces {
        let (pieces, ty) = (self.pieces(value), self.body.ty(value));
        if self.is_kept_packed(ty) { self.pack_bits(&pieces, ty) } else { pieces }
    }

    pub(super) fn compact_count(&self, ty: Type) -> usize {
        if self.is_kept_packed(ty) { ty.lanes().div_ceil(2) as usize } else { self.piece_count(ty) }
    }

    /// The inverse of [`Builder::compact`].
    pub(super) fn expand(&mut self, compact: &[Node], ty: Type) -> Pieces {
        if self.is_kept_packed(ty) { self.unpack_bits(compact, ty) } else { Pieces::from_slice(compact) }
    }

    /// The instructions that only move the members of vectors and aggregates.
    pub(super) fn rearrange(&mut self, inst: Value) -> Pieces {
        let operands = self.body.operands(inst);
        let (mut whole, ty) = (self.pieces(operands[0]), self.body.ty(operands[0]));
        let size = whole.len() / ty.lanes() as usize;
        match self.body.op(inst) {
            Op::ExtractElement => {
                let index = self.element_index(operands[1]);
                self.choose(&whole, size, index)
            }
            Op::InsertElement => {
                let (element, index) = (self.pieces(operands[1]), self.element_index(operands[2]));
                let lanes =
                    self.dag.as_const(index).map_or(0..ty.lanes(), |lane| lane..lane.saturating_add(1).min(ty.lanes()));
                for lane in lanes {
                    let is_here = self.dag.compare_with(Condition::Eq, Number::U32, index, lane);
                    let old = &mut whole[lane as usize * size..][..size];
                    let new = self.dag.select_pieces(is_here, &element, old);
                    old.copy_from_slice(&new);
                }
                whole
            }
            Op::ShuffleVector => {
                whole.extend(self.pieces(operands[1]));
                let unknown = if ty.scalar() == Type::I1 { self.dag.truth(false) } else { self.dag.undef() };
                let piece = &|lane: Option<u32>, index| {
                    lane.and_then(|lane| whole.get(lane as usize * size + index)).map_or(unknown, |&piece| piece)
                };
                self.body.shuffle_mask(inst).flat_map(|lane| (0..size).map(move |index| piece(lane, index))).collect()
            }
            Op::ExtractValue => {
                let start = self.member_start(ty, &operands[1..]);
                Pieces::from_slice(&whole[start..][..self.piece_count(self.body.ty(inst))])
            }
            _ => {
                let (start, member) = (self.member_start(ty, &operands[2..]), self.pieces(operands[1]));
                whole[start..][..member.len()].copy_from_slice(&member);
                whole
            }
        }
    }

    fn member_start(&self, mut ty: Type, path: &[Value]) -> usize {
        let mut start = 0;
        for index in path.iter().map(|&index| self.body.int(index).expect("a constant index") as usize) {
            start += match self.types.element(ty) {
                Some(element) => index * self.piece_count(element),
                None => self.types.members(ty).take(index).map(|(field, _)| self.piece_count(field)).sum(),
            };
            ty = self.types.member(ty, index as u64).expect("the verifier checks members").0;
        }
        start
    }

    /// A lane's number as a dword. One that does not fit is out of range, where any result will do.
    fn element_index(&mut self, index: Value) -> Node {
        let pieces = self.pieces(index);
        self.resize(&pieces, self.body.ty(index).bits(), 32, false)[0]
    }

    /// The element of `size` pieces at an index: a tree of selects, with a level for each bit of the index.
    fn choose(&mut self, elements: &[Node], size: usize, index: Node) -> Pieces {
        if let Some(index) = self.dag.as_const(index) {
            return Pieces::from_slice(elements.chunks(size).nth(index as usize).unwrap_or(&elements[..size]));
        }
        let (mut left, mut bit) = (Pieces::from_slice(elements), 1);
        while left.len() > size {
            let masked = self.dag.mask(index, bit);
            let is_odd = self.dag.compare_with(Condition::Lg, Number::U32, masked, 0);
            left = left
                .chunks(2 * size)
                .flat_map(|two| self.dag.select_pieces(is_odd, &two[two.len() - size..], &two[..size]))
                .collect();
            bit *= 2;
        }
        left
    }
}
