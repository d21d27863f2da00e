//! Rules that save a vector sum of dwords an instruction, where none of three sources covers it.

use super::pair::add_opcode;
use super::{Selector, either_way};
use crate::dag::inst::Operand;
use crate::dag::node::{AddOrSub, Node, Op, Shape, Unit};
use crate::isa::Opcode::*;
use crate::mir::Inst;

impl Selector<'_> {
    /// `(v + s1) + s2  =>  v + (s1 + s2)`, which leaves the uniform terms to the scalar unit. Gives the two terms that
    /// the vector unit has yet to add.
    pub(super) fn add_uniform_terms(&mut self, a: Node, b: Node) -> [Node; 2] {
        let terms = either_way(a, b, |inner, s2| {
            let [x, y] = self.absorb_vector(inner, Op::Add)?;
            either_way(x, y, |v, s1| (self.dag.unit_of(&[s1, s2]) == Unit::Scalar).then_some([v, s1, s2]))
        });
        match terms {
            Some([v, s1, s2]) if !self.dag.is_const(s1) || !self.dag.is_const(s2) => {
                [v, self.scalar_temporary(AddOrSub::Add, s1, s2)]
            }
            _ => [a, b],
        }
    }

    fn scalar_temporary(&mut self, op: AddOrSub, a: Node, b: Node) -> Node {
        let result = self.dag.temporary(Shape::DWORD, Unit::Scalar);
        self.choose_plain(add_opcode(&self.dag, op, Unit::Scalar), result, &[a, b]);
        result
    }

    /// `x * y + z  =>  v_mad_u64_u32(x, y, undef:z).low`, which takes no longer than the product alone.
    pub(super) fn try_multiply_add(&mut self, node: Node, a: Node, b: Node) -> bool {
        let found = either_way(a, b, |product, z| self.absorb_full_product(product, z).map(|[x, y]| [x, y, z]));
        let Some([x, y, z]) = found else { return false };
        self.choose_low_mad(node, x, y, z);
        true
    }

    /// `z - x * s  =>  v_mad_u64_u32(x, -s, undef:z).low`, where `s` is uniform. This gives a division's remainder.
    pub(super) fn try_multiply_subtract(&mut self, node: Node, z: Node, product: Node) -> bool {
        let Some([x, y]) = self.absorb_full_product(product, z) else { return false };
        let Some([x, s]) = either_way(x, y, |x, s| (!self.dag.is_vector(s)).then_some([x, s])) else { return false };
        let negated = match self.dag.as_const(s) {
            Some(constant) => self.dag.int(constant.wrapping_neg()),
            None => {
                let zero = self.dag.int(0);
                self.scalar_temporary(AddOrSub::Sub, zero, s)
            }
        };
        self.choose_low_mad(node, x, negated, z);
        true
    }

    /// The factors of a product that is too wide for the 24-bit multiplier, and that can join an addend.
    fn absorb_full_product(&self, product: Node, addend: Node) -> Option<[Node; 2]> {
        let [x, y] = self.absorb_vector(product, Op::Mul)?;
        let pays = self.mul24(x, y).is_none() && !self.dag.is_const(addend) && self.needs_no_copy([x, y, addend]);
        (self.processor.has_mad_u64_u32 && pays).then_some([x, y])
    }

    fn choose_low_mad(&mut self, node: Node, x: Node, y: Node, z: Node) {
        let undef = self.dag.undef();
        let addend = self.dag.pair(z, undef);
        let high = self.dag.temporary(Shape::DWORD, Unit::Vector);
        let result = self.dag.pair(node, high);
        let inst =
            self.dag.inst(v_mad_u64_u32, &[result.into(), Operand::DeadMask], &[x, y, addend].map(Operand::from));
        self.push(Inst { early_clobber: self.processor.mad64_forwarding_bug, ..inst });
    }

    /// `(x + (t ? 1 : 0)) + y  =>  v_addc(x, y, t)`. Gives `x`, `y` and `t`.
    pub(super) fn match_sum_with_carry(&self, a: Node, b: Node) -> Option<[Node; 3]> {
        either_way(a, b, |inner, y| {
            let [first, second] = self.absorb_vector(inner, Op::Add)?;
            either_way(first, second, |x, step| {
                let [test, yes, no] = self.absorb(step, Op::Select)?;
                let is_carry = self.dag.as_const(yes) == Some(1) && self.dag.is_zero(no);
                (is_carry && self.dag.is_vector(x) && self.dag.is_vector(y)).then_some([x, y, test])
            })
        })
    }
}
