//! The constructors of [`Dag`] that simplify an operation as they make it.
//!
//! There is no work list. A constructor sees arguments that are already simplified, tries its rules in order, and
//! interns the operation if none applies. Of two arguments that commute, a constant ends up second.
//!
//! In the formulas, `>>` is a logical shift, `>>s` an arithmetic one, `h:l` a pair of dwords, and `c` a constant.

mod arithmetic;
mod bitwise;
pub mod boolean;
pub mod bytes;
mod divide;
pub mod float;
mod halves;
mod pairs;
mod range_check;
mod shift;
mod wide;

use super::graph::Dag;
use super::node::{Node, Op};

/// How many operations [`Dag::demanded`] looks through, which bounds its time.
const DEMANDED_DEPTH: u32 = 4;

impl Dag<'_> {
    fn const_last(&self, a: Node, b: Node) -> [Node; 2] {
        if self.is_const(a) { [b, a] } else { [a, b] }
    }

    /// The simplest existing node that agrees with `node` in the bits of `mask`, for a user that reads no others.
    pub fn demanded(&self, mut node: Node, mask: u32) -> Node {
        // A carry into the demanded bits can come from any bit below them.
        let up_to_mask = u32::MAX.unbounded_shr(mask.leading_zeros());

        for _ in 0..DEMANDED_DEPTH {
            let [a, b] = self.first_args(node);
            node = match self.op(node) {
                // a & b  =>  a, where b clears no demanded bit of a
                Op::And if mask & self.possible_ones(a) & self.possible_zeros(b) == 0 => a,
                // a | b, a ^ b  =>  a, where b has no demanded bit; and the other way round
                Op::Or | Op::Xor if mask & self.possible_ones(b) == 0 => a,
                Op::Or | Op::Xor if mask & self.possible_ones(a) == 0 => b,
                // a + b, a - b  =>  a, where all of b lies above the demanded bits
                Op::Add | Op::Sub if up_to_mask & self.possible_ones(b) == 0 => a,
                // pack(a, b)  =>  a, where only the low half is demanded
                Op::Pack if mask <= 0xffff => a,
                // (x << c) >>s c  =>  x, where no copy of the sign is demanded
                Op::ASHR => match self.as_sign_extension(node) {
                    Some((value, bits)) if mask >> bits == 0 => value,
                    _ => break,
                },
                _ => break,
            };
        }
        node
    }

    /// Matches `(x << c) >>s c`, and gives `x` and the number of its bits that are kept.
    fn as_sign_extension(&self, node: Node) -> Option<(Node, u32)> {
        let (shifted, right) = self.matching_const(node, Op::ASHR)?;
        let (value, left) = self.matching_const(shifted, Op::SHL)?;
        if left == right { Some((value, 32 - left)) } else { None }
    }
}
