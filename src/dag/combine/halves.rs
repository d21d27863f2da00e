//! Turns two like operations on halves, whose results are packed, into one packed operation.
//!
//! ```text
//! pack(fma(a.low, b.low, c.low), fma(a.high, b.low, c.high))  =>  pk_fma(a, pack(b.low, b.low), c)
//! ```
//!
//! It does so only if no source then needs packing: its halves are in one dword, where `op_sel` chooses them, or are
//! again such a pair of operations.

use smallvec::SmallVec;

use crate::dag::graph::Dag;
use crate::dag::node::{Node, Op};
use crate::isa::{Opcode, Opcode::*};

/// How many pairs of operations one `pack` joins. Halves that have other users too are computed twice.
const MAX_PAIRS: u32 = 64;

impl Dag<'_> {
    pub(super) fn vectorize_halves(&mut self, low: Node, high: Node) -> Option<Node> {
        let mut budget = MAX_PAIRS;
        let can_join = self.target.processor.has_packed_math && self.can_join(low, high, &mut budget);
        can_join.then(|| self.join(low, high))
    }

    fn can_join(&self, low: Node, high: Node, budget: &mut u32) -> bool {
        let are_alike = low != high && packed_twin(self.op(low)).is_some() && self.op(high) == self.op(low);
        // The packed operation runs here, and must round as the two did.
        let can_move = |half| self.is_local(half) && half >= self.first_in_mode;
        if !are_alike || !can_move(low) || !can_move(high) || *budget == 0 {
            return false;
        }
        *budget -= 1;
        let mut sources = self.args(low).iter().zip(self.args(high));
        sources.all(|(&a, &b)| self.share_dword(a, b) || self.can_join(a, b, budget))
    }

    fn share_dword(&self, a: Node, b: Node) -> bool {
        self.as_high_half(a).unwrap_or(a) == self.as_high_half(b).unwrap_or(b)
    }

    fn join(&mut self, low: Node, high: Node) -> Node {
        let mut sources = SmallVec::<[Node; 3]>::new();
        for index in 0..self.args(low).len() {
            let [a, b] = [low, high].map(|half| self.arg(half, index));
            sources.push(if self.share_dword(a, b) { self.pack(a, b) } else { self.join(a, b) });
        }
        let opcode = packed_twin(self.op(low)).expect("`can_join` has seen it");
        self.with_flags(self[low].flags & self[high].flags, |dag| dag.vector(opcode, &sources))
    }
}

fn packed_twin(op: Op) -> Option<Opcode> {
    match op {
        Op::Vector(v_add_f16) => Some(v_pk_add_f16),
        Op::Vector(v_mul_f16) => Some(v_pk_mul_f16),
        Op::Vector(v_fma_f16) => Some(v_pk_fma_f16),
        _ => None,
    }
}
