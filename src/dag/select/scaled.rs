//! Rules that save a vector shift where an index into a table is put together from bit fields and then scaled.

use super::Selector;
use super::pair::add_opcode;
use crate::dag::node::{AddOrSub, Node, Op, Shape, Unit};
use crate::isa::{Opcode, Opcode::*};

impl Selector<'_> {
    /// Says whether a rule has chosen the node's instructions.
    pub(super) fn try_scaled_index(&mut self, node: Node) -> bool {
        let [a, b] = self.dag.first_args(node);
        match self.dag.op(node) {
            Op::Add => self.scale_once(node, a, b).is_some(),
            Op::SHL => self.scale_field(node, a, b).is_some(),
            _ => false,
        }
    }

    /// `(x << c) + (y << c)  =>  (x + y) << c`
    fn scale_once(&mut self, node: Node, a: Node, b: Node) -> Option<()> {
        let [x, count] = self.absorb_vector(a, Op::SHL)?;
        let [y, other_count] = self.absorb_vector(b, Op::SHL)?;
        if count != other_count || !self.needs_no_copy([x, y, count]) {
            return None;
        }
        if v_add_lshl_u32.exists_on(self.processor) {
            self.choose_plain(v_add_lshl_u32, node, &[x, y, count]);
        } else {
            let sum = self.vector_temporary(add_opcode(&self.dag, AddOrSub::Add, Unit::Vector), [x, y]);
            self.choose_plain(v_lshlrev_b32, node, &[count, sum]);
        }
        Some(())
    }

    /// `((x >> r) & m) << l  =>  (x >> (r - l)) & (m << l)`, where `r >= l`
    fn scale_field(&mut self, node: Node, field: Node, left: Node) -> Option<()> {
        let [shifted, mask] = self.absorb_vector(field, Op::And)?;
        let (x, right) = self.dag.matching_const(shifted, Op::LSHR)?;
        let left = self.dag.as_const(left)?;
        let mask = self.dag.as_const(mask)?;
        let distance = right.checked_sub(left)?;

        // A field at bit 0 is one instruction already, or none under SDWA.
        let pays = if distance == 0 {
            self.dag.is_local(shifted)
        } else {
            self.is_absorbable(shifted) && self.as_bit_field(field).is_none()
        };
        if !pays {
            return None;
        }
        let placed = match distance {
            0 => x,
            _ => {
                let distance = self.dag.int(distance);
                self.vector_temporary(v_lshrrev_b32, [distance, x])
            }
        };
        let mask = self.dag.int(mask << left);
        self.choose_plain(v_and_b32, node, &[placed, mask]);
        Some(())
    }

    fn vector_temporary(&mut self, opcode: Opcode, sources: [Node; 2]) -> Node {
        let result = self.dag.temporary(Shape::DWORD, Unit::Vector);
        self.choose_vector(opcode, result, &sources);
        result
    }
}
