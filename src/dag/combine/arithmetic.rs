//! Sums, products, minima and maxima of dwords.

use crate::dag::graph::Dag;
use crate::dag::node::{Extreme, Node, Op};
use crate::ir::Sign;

impl Dag<'_> {
    pub fn add(&mut self, a: Node, b: Node) -> Node {
        let [a, b] = self.const_last(a, b);

        // a + 0  =>  a
        if self.is_zero(b) {
            return a;
        }
        // (x + c1) + c2  =>  x + (c1 + c2)
        if let Some((x, first)) = self.matching_const(a, Op::Add)
            && let Some(second) = self.as_const(b)
        {
            return self.add_const(x, first.wrapping_add(second));
        }
        self.dword_op(Op::Add, &[a, b])
    }

    pub fn add_const(&mut self, node: Node, constant: u32) -> Node {
        let constant = self.int(constant);
        self.add(node, constant)
    }

    pub fn sub(&mut self, a: Node, b: Node) -> Node {
        // a - a  =>  0
        if a == b {
            return self.int(0);
        }
        // a - c  =>  a + -c
        if let Some(constant) = self.as_const(b) {
            return self.add_const(a, constant.wrapping_neg());
        }
        self.dword_op(Op::Sub, &[a, b])
    }

    pub fn neg(&mut self, node: Node) -> Node {
        let zero = self.int(0);
        self.sub(zero, node)
    }

    pub fn mul(&mut self, a: Node, b: Node) -> Node {
        let [a, b] = self.const_last(a, b);
        match (self.as_const(a), self.as_const(b)) {
            (Some(x), Some(y)) => self.int(x.wrapping_mul(y)),
            // a * 0  =>  0
            (_, Some(0)) => b,
            // a * 2^c  =>  a << c
            (_, Some(factor)) if factor.is_power_of_two() => self.shl(a, factor.ilog2()),
            // a * -1  =>  0 - a
            (_, Some(u32::MAX)) => self.neg(a),
            _ => self.dword_op(Op::Mul, &[a, b]),
        }
    }

    pub fn min_max(&mut self, a: Node, b: Node, extreme: Extreme, sign: Sign) -> Node {
        let [a, b] = self.const_last(a, b);
        let is_less = match sign {
            Sign::Signed => self.known(a).signed_less(self.known(b)).or_else(|| self.is_below_bound(a, b)),
            Sign::Unsigned => self.known(a).unsigned_less(self.known(b)),
        };
        // min(a, b)  =>  a and max(a, b)  =>  b, where known bits show that a < b; and the other way round
        match (is_less, extreme) {
            (Some(true), Extreme::Min) | (Some(false), Extreme::Max) => a,
            (Some(_), _) => b,
            (None, _) => self.dword_op(Op::MinMax(extreme, sign), &[a, b]),
        }
    }

    /// On which side of a signed constant a dword lies, if its sign bits tell. It may also equal the constant.
    /// Known bits say nothing of a small number that may have either sign, as a narrow saturating sum is.
    fn is_below_bound(&self, value: Node, bound: Node) -> Option<bool> {
        let bound = self.as_extended_const(bound, Sign::Signed)?;
        let end = 1i64 << (32 - self[value].sign_bits);
        let greatest = end - 1;
        if greatest <= bound {
            Some(true)
        } else if bound <= -end {
            Some(false)
        } else {
            None
        }
    }
}
