//! Turns the two vector compares of a bounds check into one, where the bound is uniform.
//!
//! ```text
//! x >= 0 & x < n   =>  x <u max(n, 0)
//! x < 0 | x >= n   =>  x >=u max(n, 0)
//! ```

use super::boolean::{inverted, swapped};
use crate::dag::graph::Dag;
use crate::dag::node::{Extreme, Node, Op};
use crate::ir::Sign;
use crate::isa::{Condition, Number};

/// `value condition bound`, of signed dwords. The value is on the vector unit, and the bound is not.
struct Test {
    value: Node,
    condition: Condition,
    bound: Node,
}

impl Dag<'_> {
    /// `op` is `And` or `Or`. One of the compares may lie a level down, as in a check of several coordinates.
    pub(super) fn merge_range_check(&mut self, op: Op, a: Node, b: Node) -> Option<Node> {
        if let Some(merged) = self.merge_tests(op, a, b) {
            return Some(merged);
        }
        for [chain, last] in [[a, b], [b, a]] {
            let Some([x, y]) = self.matching(chain, op) else { continue };
            for [first, rest] in [[x, y], [y, x]] {
                if let Some(merged) = self.merge_tests(op, first, last) {
                    return Some(self.intern(op, &[rest, merged], self[merged].shape, self.unit_of(&[rest, merged])));
                }
            }
        }
        None
    }

    fn merge_tests(&mut self, op: Op, a: Node, b: Node) -> Option<Node> {
        let [a, b] = [self.as_test(op, a)?, self.as_test(op, b)?];
        let is_lower = |test: &Test| match test.condition {
            Condition::Ge => self.is_zero(test.bound),
            Condition::Gt => self.as_const(test.bound) == Some(u32::MAX),
            _ => false,
        };
        let [lower, upper] = if is_lower(&a) { [a, b] } else { [b, a] };
        if !is_lower(&lower) || upper.condition != Condition::Lt || lower.value != upper.value {
            return None;
        }
        let zero = self.int(0);
        let length = self.min_max(upper.bound, zero, Extreme::Max, Sign::Signed);
        let condition = if op == Op::And { Condition::Lt } else { Condition::Ge };
        let merged = self.compare(condition, Number::U32, upper.value, length);
        // Where known bits decide the check, its compares are left as they are.
        self.is_vector(merged).then_some(merged)
    }

    /// A compare of this block, as what holds for a value in range. Under `Or` that is its inverse.
    fn as_test(&self, op: Op, node: Node) -> Option<Test> {
        let Op::Compare(condition, Number::I32) = self.op(node) else { return None };
        let condition = if op == Op::And { condition } else { inverted(condition, Number::I32) };
        let [a, b] = self.first_args(node);
        match [self.is_vector(a), self.is_vector(b)] {
            _ if !self.is_local(node) => None,
            [true, false] => Some(Test { value: a, condition, bound: b }),
            [false, true] => Some(Test { value: b, condition: swapped(condition), bound: a }),
            _ => None,
        }
    }
}
