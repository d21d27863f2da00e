//! Where the members of vectors and aggregates are among their pieces, and how pieces pack into dwords.

use smallvec::{SmallVec, smallvec};

use super::Builder;
use crate::dag::node::{Node, Pieces, Shift};
use crate::ir::{Sign, Type, Value};
use crate::isa::Condition;

/// A scalar or a vector within a type.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub ty: Type,
    /// In bytes.
    pub offset: u64,
}

/// Where a piece lies among the dwords of its packed value. It may run on into the next dword.
struct PieceField {
    dword: usize,
    shift: u32,
    width: u32,
}

impl PieceField {
    /// The field of a piece of a vector whose elements have `element_bits` bits.
    fn of(piece: u32, element_bits: u32) -> PieceField {
        let pieces_per_element = element_bits.div_ceil(32);
        let within_element = piece % pieces_per_element * 32;
        let start = piece / pieces_per_element * element_bits + within_element;
        PieceField { dword: start as usize / 32, shift: start % 32, width: (element_bits - within_element).min(32) }
    }

    fn straddles(&self) -> bool {
        self.shift + self.width > 32
    }
}

/// How many of a vector's bytes or halves make a dword, if it has enough of them for a shift to beat selects.
fn elements_in_dword(ty: Type) -> Option<u32> {
    (matches!(ty.scalar_bits(), 8 | 16) && ty.lanes() >= 4).then(|| 32 / ty.scalar_bits())
}

/// Counting pieces.
impl Builder<'_, '_> {
    pub(super) fn leaves(&self, ty: Type) -> SmallVec<[Leaf; 2]> {
        let mut leaves = SmallVec::new();
        self.collect_leaves(ty, 0, &mut leaves);
        leaves
    }

    fn collect_leaves(&self, ty: Type, offset: u64, leaves: &mut SmallVec<[Leaf; 2]>) {
        match ty {
            Type::Void => {}
            // An array of empty members may be very long.
            Type::Aggregate(_) if self.types.leaves(ty) == 0 => {}
            Type::Aggregate(_) => {
                for (member, start) in self.types.members(ty) {
                    self.collect_leaves(member, offset + start, leaves);
                }
            }
            _ => leaves.push(Leaf { ty, offset }),
        }
    }

    pub(super) fn piece_count(&self, ty: Type) -> usize {
        match ty {
            Type::Aggregate(_) => self.leaves(ty).into_iter().map(|leaf| self.piece_count(leaf.ty)).sum(),
            _ => (ty.lanes() * ty.scalar_bits().div_ceil(32)) as usize,
        }
    }

    /// Each leaf of a value, with its pieces.
    pub(super) fn leaf_pieces(&mut self, value: Value) -> SmallVec<[(Leaf, Pieces); 1]> {
        let pieces = self.pieces(value);
        let mut rest = &pieces[..];
        let mut leaves = SmallVec::new();
        for leaf in self.leaves(self.body.ty(value)) {
            let own = rest.split_off(..self.piece_count(leaf.ty)).expect("a value has the pieces of its leaves");
            leaves.push((leaf, Pieces::from_slice(own)));
        }
        leaves
    }
}

/// Packing pieces.
impl Builder<'_, '_> {
    /// A scalar or a vector as the bits that memory would hold, with garbage after them.
    pub(super) fn bits_of(&mut self, value: Value) -> Pieces {
        let pieces = self.pieces(value);
        self.pack_bits(&pieces, self.body.ty(value))
    }

    /// The same as one node.
    pub(super) fn bits_as_node(&mut self, value: Value) -> Node {
        let dwords = self.bits_of(value);
        self.dag.tuple(&dwords)
    }

    /// The same for some pieces of the type `ty`.
    pub(super) fn pack_bits(&mut self, pieces: &[Node], ty: Type) -> Pieces {
        let bits = ty.scalar_bits();
        if bits.is_multiple_of(32) || bits > 1 && ty.lanes() == 1 {
            return Pieces::from_slice(pieces);
        }
        match bits {
            8 => {
                let halves = self.pack_bytes(pieces);
                self.pack_halves(&halves)
            }
            16 => self.pack_halves(pieces),
            _ => self.pack_fields(pieces, ty),
        }
    }

    /// Joins bytes in twos.
    fn pack_bytes(&mut self, bytes: &[Node]) -> Pieces {
        let mut halves = Pieces::new();
        for neighbours in bytes.chunks(2) {
            halves.push(match *neighbours {
                [low, high] if !self.dag.is_undef(high) => {
                    let low = self.dag.and_const(low, 0xff);
                    let high = self.dag.shl(high, 8);
                    self.dag.or(low, high)
                }
                _ => neighbours[0],
            });
        }
        halves
    }

    /// Joins halves in twos.
    fn pack_halves(&mut self, halves: &[Node]) -> Pieces {
        let mut dwords = Pieces::new();
        for neighbours in halves.chunks(2) {
            dwords.push(match *neighbours {
                [low, high] => self.dag.pack(low, high),
                _ => neighbours[0],
            });
        }
        dwords
    }

    fn pack_fields(&mut self, pieces: &[Node], ty: Type) -> Pieces {
        let bits = ty.scalar_bits();
        let mut dwords: Pieces = smallvec![self.dag.int(0); ty.bits().div_ceil(32) as usize];
        for (index, &piece) in (0..).zip(pieces) {
            if self.dag.is_undef(piece) {
                continue;
            }
            let field = PieceField::of(index, bits);
            let value = match bits {
                1 => self.dag.bool_to_int(piece, 1),
                _ => self.dag.extend(piece, field.width, Sign::Unsigned),
            };
            let low = self.dag.shl(value, field.shift);
            dwords[field.dword] = self.dag.or(dwords[field.dword], low);
            if field.straddles() {
                dwords[field.dword + 1] = self.dag.lshr(value, 32 - field.shift);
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
        let mut pieces = Pieces::new();
        for index in 0..ty.lanes() * bits.div_ceil(32) {
            let field = PieceField::of(index, bits);
            let dword = dwords[field.dword];
            if bits == 1 {
                pieces.push(self.dag.test_bits(dword, 1 << field.shift));
                continue;
            }
            let piece = if field.straddles() {
                self.dag.align_bit_by(dwords[field.dword + 1], dword, field.shift)
            } else {
                self.dag.lshr(dword, field.shift)
            };
            pieces.push(self.dag.demanded(piece, u32::MAX >> (32 - field.width)));
        }
        pieces
    }

    /// Whether a vector is best kept with several elements in a dword. Packed instructions work on that form of halves,
    /// and bytes are mostly on their way from a load to a store or a product.
    pub(super) fn is_kept_packed(&self, ty: Type) -> bool {
        match ty.scalar_bits() {
            8 => ty.lanes() >= 4,
            16 => ty.is_vector() && self.dag.target.processor.has_packed_math,
            _ => false,
        }
    }

    /// A value's pieces as a phi or a select moves them.
    pub(super) fn compact(&mut self, value: Value) -> Pieces {
        if self.is_kept_packed(self.body.ty(value)) { self.bits_of(value) } else { self.pieces(value) }
    }

    pub(super) fn compact_count(&self, ty: Type) -> usize {
        if self.is_kept_packed(ty) { ty.bits().div_ceil(32) as usize } else { self.piece_count(ty) }
    }

    /// The inverse of [`Builder::compact`].
    pub(super) fn expand(&mut self, compact: &[Node], ty: Type) -> Pieces {
        if self.is_kept_packed(ty) { self.unpack_bits(compact, ty) } else { Pieces::from_slice(compact) }
    }
}

/// The instructions that only move the members of vectors and aggregates.
impl Builder<'_, '_> {
    /// With a variable index, this is a tree of selects that has a level for each bit of the index. Among the bytes or
    /// halves of one dword, a shift chooses.
    pub(super) fn extract_element(&mut self, inst: Value) -> Pieces {
        let vector = self.body.operand(inst, 0);
        let elements = self.pieces(vector);
        let size = self.piece_count(self.body.ty(inst));
        let index = self.element_index(self.body.operand(inst, 1));
        if let Some(index) = self.dag.as_const(index) {
            return Pieces::from_slice(elements.chunks(size).nth(index as usize).unwrap_or(&elements[..size]));
        }
        let Some(per_dword) = elements_in_dword(self.body.ty(vector)) else {
            return self.select_by_index(elements, size, index, 1);
        };
        let dwords = self.bits_of(vector);
        let dword = self.select_by_index(dwords, 1, index, per_dword)[0];
        let position = self.dag.shl(index, (32 / per_dword).ilog2());
        smallvec![self.dag.shift(Shift::LShr, dword, position)]
    }

    /// Chooses among candidates of `size` pieces, by the bits of an index from `bit` up.
    fn select_by_index(&mut self, mut candidates: Pieces, size: usize, index: Node, mut bit: u32) -> Pieces {
        while candidates.len() > size {
            let is_odd = self.dag.test_bits(index, bit);
            let mut chosen = Pieces::new();
            for neighbours in candidates.chunks(2 * size) {
                // A last element with no neighbour is both.
                let even = &neighbours[..size];
                let odd = &neighbours[neighbours.len() - size..];
                chosen.extend(self.dag.select_pieces(is_odd, odd, even));
            }
            candidates = chosen;
            bit *= 2;
        }
        candidates
    }

    /// With a variable index, this is a select for each element, or for each dword of bytes.
    pub(super) fn insert_element(&mut self, inst: Value) -> Pieces {
        let ty = self.body.ty(inst);
        let mut vector = self.operand_pieces(inst, 0);
        let element = self.operand_pieces(inst, 1);
        let index = self.element_index(self.body.operand(inst, 2));
        if let Some(per_dword) = elements_in_dword(ty).filter(|_| self.is_kept_packed(ty) && !self.dag.is_const(index))
        {
            let dwords = self.pack_bits(&vector, ty);
            let dwords = self.insert_field(dwords, element[0], index, per_dword);
            return self.unpack_bits(&dwords, ty);
        }

        let positions = match self.dag.as_const(index) {
            Some(position) => position..position.saturating_add(1).min(ty.lanes()),
            None => 0..ty.lanes(),
        };
        for position in positions {
            let is_here = self.dag.compare_const(Condition::Eq, index, position);
            let old = &mut vector[position as usize * element.len()..][..element.len()];
            let new = self.dag.select_pieces(is_here, &element, old);
            old.copy_from_slice(&new);
        }
        vector
    }

    /// `dword = ((dword ^ element << position) & mask) ^ dword`, where the mask is empty in all dwords but one
    fn insert_field(&mut self, mut dwords: Pieces, element: Node, index: Node, per_dword: u32) -> Pieces {
        let bits = 32 / per_dword;
        let position = self.dag.shl(index, bits.ilog2());
        let placed = self.dag.shift(Shift::Shl, element, position);
        let field = self.dag.int((1 << bits) - 1);
        let field = self.dag.shift(Shift::Shl, field, position);
        let chosen = if dwords.len() == 1 { self.dag.int(0) } else { self.dag.lshr(index, per_dword.ilog2()) };
        let nothing = self.dag.int(0);
        for (number, dword) in (0..).zip(&mut dwords) {
            // Both uses of an undefined dword must see one value.
            let old = if self.dag.is_undef(*dword) { nothing } else { *dword };
            let is_here = self.dag.compare_const(Condition::Eq, chosen, number);
            let mask = self.dag.select(is_here, field, nothing);
            let difference = self.dag.xor(placed, old);
            let change = self.dag.and(difference, mask);
            *dword = self.dag.xor(change, old);
        }
        dwords
    }

    /// An element's index as a dword. One that does not fit is out of range, where any result will do.
    fn element_index(&mut self, index: Value) -> Node {
        self.resized_element(index, 0, 32, Sign::Unsigned)
    }

    pub(super) fn shuffle_vector(&mut self, inst: Value) -> Pieces {
        let element_type = self.body.ty(inst).scalar();
        let size = self.piece_count(element_type);
        let mut both = self.operand_pieces(inst, 0);
        both.extend(self.operand_pieces(inst, 1));
        let undefined = if element_type == Type::I1 { self.dag.boolean(false) } else { self.dag.undef() };

        let mut pieces = Pieces::new();
        for index in self.body.shuffle_mask(inst) {
            match index.and_then(|index| both.chunks(size).nth(index as usize)) {
                Some(element) => pieces.extend_from_slice(element),
                None => pieces.extend(std::iter::repeat_n(undefined, size)),
            }
        }
        pieces
    }

    pub(super) fn extract_value(&mut self, inst: Value) -> Pieces {
        let aggregate = self.operand_pieces(inst, 0);
        let start = self.member_start(self.operand_type(inst, 0), &self.body.operands(inst)[1..]);
        Pieces::from_slice(&aggregate[start..][..self.piece_count(self.body.ty(inst))])
    }

    pub(super) fn insert_value(&mut self, inst: Value) -> Pieces {
        let mut aggregate = self.operand_pieces(inst, 0);
        let member = self.operand_pieces(inst, 1);
        let start = self.member_start(self.operand_type(inst, 0), &self.body.operands(inst)[2..]);
        aggregate[start..][..member.len()].copy_from_slice(&member);
        aggregate
    }

    /// The index of the first piece of the member that a path of constant indices leads to.
    fn member_start(&self, mut ty: Type, path: &[Value]) -> usize {
        let mut start = 0;
        for &index in path {
            let index = self.body.int(index).expect("a constant index") as usize;
            start += match self.types.element(ty) {
                Some(element) => index * self.piece_count(element),
                None => self.types.members(ty).take(index).map(|(field, _)| self.piece_count(field)).sum(),
            };
            (ty, _) = self.types.member(ty, index as u64).expect("the verifier checks members");
        }
        start
    }
}
