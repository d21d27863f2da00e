//! Integer dot products, from sums of the products of two dwords' bytes or halves.
//!
//! ```text
//! z + x.byte0 * y.byte0 + ... + x.byte3 * y.byte3  =>  v_dot4(x, y, z)
//! ```
//!
//! The terms may come in any order and grouping. Both sides wrap modulo 2^32.

use smallvec::SmallVec;

use super::Selector;
use super::bit_field::BitField;
use crate::dag::node::{Node, Op};
use crate::ir::Sign;
use crate::isa::{Modifiers, Opcode, Opcode::*};
use crate::mir::Inst;

/// The most products that one instruction adds.
const MAX_TERMS: usize = 4;

/// The factors of each product, in the order of their dwords' nodes.
type Terms = SmallVec<[[BitField; 2]; MAX_TERMS]>;

impl Selector<'_> {
    /// Matches a sum whose outermost terms make up one dot product. The rest of the sum is the addend.
    pub(super) fn dot_product(&mut self, node: Node) -> Option<Inst> {
        if !self.processor.has_dot_insts {
            return None;
        }
        let mut terms = Terms::new();
        let mut sides = self.dag.matching(node, Op::Add)?;
        let addend = loop {
            let [a, b] = sides;
            let rest = if self.take_terms(b, &mut terms, MAX_TERMS) {
                a
            } else if self.take_terms(a, &mut terms, MAX_TERMS) {
                b
            } else {
                return None;
            };
            if is_complete(&terms) {
                break rest;
            }
            if self.take_terms(rest, &mut terms, MAX_TERMS) {
                break self.dag.int(0);
            }
            sides = self.absorb_vector(rest, Op::Add)?;
        };
        if !is_complete(&terms) {
            return None;
        }

        let [x, y] = terms[0];
        let opcode = self.dot_opcode(x.width, [x.sign, y.sign])?;
        let mut modifiers = Modifiers::PACKED;
        if opcode == v_dot4_i32_iu8 {
            // Here `neg` says which factors are signed.
            modifiers.neg = u8::from(x.sign.is_signed()) | u8::from(y.sign.is_signed()) << 1;
        }
        let sources = [x.value, y.value, addend].map(Into::into);
        Some(Inst { modifiers, ..self.dag.inst(opcode, &[node.into()], &sources) })
    }

    /// Adds a node's terms to `terms` if all of them belong to the same dot product, and says whether it did.
    fn take_terms(&self, node: Node, terms: &mut Terms, depth: usize) -> bool {
        if let Some(term) = self.as_term(node) {
            let belongs = terms.iter().all(|&other| are_siblings(term, other));
            if belongs {
                terms.push(term);
            }
            return belongs;
        }
        let Some([a, b]) = self.absorb_vector(node, Op::Add) else { return false };
        let before = terms.len();
        let took_all = depth > 1 && self.take_terms(b, terms, depth - 1) && self.take_terms(a, terms, depth - 1);
        if !took_all {
            terms.truncate(before);
        }
        took_all
    }

    /// Matches the product of the same byte, or the same half, of two dwords.
    fn as_term(&self, node: Node) -> Option<[BitField; 2]> {
        let [a, b] = self.absorb_vector(node, Op::Mul)?;
        if !self.dag.is_local(a) || !self.dag.is_local(b) {
            return None;
        }
        let x = self.as_bit_field(a)?;
        let y = self.as_bit_field(b)?;
        let is_element = matches!(x.width, 8 | 16) && x.offset.is_multiple_of(x.width);
        let term = if x.value <= y.value { [x, y] } else { [y, x] };
        (is_element && x.width == y.width && x.offset == y.offset).then_some(term)
    }

    fn dot_opcode(&self, width: u32, signs: [Sign; 2]) -> Option<Opcode> {
        let opcode = match (width, signs) {
            (8, [Sign::Unsigned, Sign::Unsigned]) => v_dot4_u32_u8,
            (8, [Sign::Signed, Sign::Signed]) if v_dot4_i32_i8.exists_on(self.processor) => v_dot4_i32_i8,
            (8, _) => v_dot4_i32_iu8,
            (_, [Sign::Unsigned, Sign::Unsigned]) => v_dot2_u32_u16,
            (_, [Sign::Signed, Sign::Signed]) => v_dot2_i32_i16,
            _ => return None,
        };
        opcode.exists_on(self.processor).then_some(opcode)
    }
}

/// Whether two terms take different elements of the same dwords, with the same extensions.
fn are_siblings(a: [BitField; 2], b: [BitField; 2]) -> bool {
    let source = |field: BitField| (field.value, field.width, field.sign);
    a.map(source) == b.map(source) && a[0].offset != b[0].offset
}

/// Whether sibling terms cover their dwords.
fn is_complete(terms: &Terms) -> bool {
    terms.iter().map(|[x, _]| x.width).sum::<u32>() == 32
}
