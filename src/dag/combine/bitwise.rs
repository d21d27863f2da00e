//! Bitwise logic, extensions, and the counting and reordering of bits, on dwords.

use crate::dag::graph::Dag;
use crate::dag::node::{End, Node, Op, Shape, Unit};
use crate::ir::Sign;
use crate::isa::Opcode;

impl Dag<'_> {
    /// `op` is `And`, `Or` or `Xor`.
    pub fn bitwise(&mut self, op: Op, a: Node, b: Node) -> Node {
        match op {
            Op::And => self.and(a, b),
            Op::Or => self.or(a, b),
            _ => self.xor(a, b),
        }
    }

    /// Whether every bit that may be set in `a` is known to be set in `b`.
    fn is_subset(&self, a: Node, b: Node) -> bool {
        self.possible_ones(a) & self.possible_zeros(b) == 0
    }

    pub fn and(&mut self, a: Node, b: Node) -> Node {
        if self[a].shape == Shape::Bool {
            return self.boolean_logic(Op::And, a, b);
        }
        let [a, b] = self.const_last(a, b);
        let a = self.demanded(a, self.possible_ones(b));

        // a & b  =>  a, where b has all the bits of a; and the other way round
        if a == b || self.is_subset(a, b) {
            return a;
        }
        if self.is_subset(b, a) {
            return b;
        }
        // (x & c1) & c2  =>  x & (c1 & c2)
        if let Some((x, first)) = self.matching_const(a, Op::And)
            && let Some(second) = self.as_const(b)
        {
            return self.and_const(x, first & second);
        }
        self.dword_op(Op::And, &[a, b])
    }

    pub fn and_const(&mut self, node: Node, mask: u32) -> Node {
        let mask = self.int(mask);
        self.and(node, mask)
    }

    pub fn or(&mut self, a: Node, b: Node) -> Node {
        if self[a].shape == Shape::Bool {
            return self.boolean_logic(Op::Or, a, b);
        }
        let [a, b] = self.const_last(a, b);

        // a | b  =>  a, where a has all the bits of b; and the other way round
        if a == b || self.is_subset(b, a) {
            return a;
        }
        if self.is_subset(a, b) {
            return b;
        }
        // (x & c1) | (x & c2)  =>  x & (c1 | c2)
        if let Some((x, first)) = self.matching_const(a, Op::And)
            && let Some((same, second)) = self.matching_const(b, Op::And)
            && x == same
        {
            return self.and_const(x, first | second);
        }
        // (h << (32 - c)) | (l >> c)  =>  align_bit(h, l, c), which only the vector unit has
        for [upper, lower] in [[a, b], [b, a]] {
            if let Some((high, left)) = self.matching_const(upper, Op::SHL)
                && let Some((low, right)) = self.matching_const(lower, Op::LSHR)
                && left + right == 32
                && self.unit_of(&[high, low]) == Unit::Vector
            {
                return self.align_bit_by(high, low, right);
            }
        }

        let a = self.demanded(a, self.possible_zeros(b));
        let union = self.dword_op(Op::Or, &[a, b]);
        self.rejoin_bytes(union)
    }

    pub fn xor(&mut self, a: Node, b: Node) -> Node {
        if self[a].shape == Shape::Bool {
            return self.boolean_logic(Op::Xor, a, b);
        }
        let [a, b] = self.const_last(a, b);

        // a ^ a  =>  0
        if a == b {
            return self.int(0);
        }
        // a ^ 0  =>  a
        if self.is_zero(b) {
            return a;
        }
        // (x ^ c1) ^ c2  =>  x ^ (c1 ^ c2)
        if let Some((x, first)) = self.matching_const(a, Op::Xor)
            && let Some(second) = self.as_const(b)
        {
            return self.xor_const(x, first ^ second);
        }
        self.dword_op(Op::Xor, &[a, b])
    }

    pub fn xor_const(&mut self, node: Node, bits: u32) -> Node {
        let bits = self.int(bits);
        self.xor(node, bits)
    }

    /// `(a & mask) | (b & ~mask)`
    pub fn bit_select(&mut self, mask: u32, a: Node, b: Node) -> Node {
        let a = self.and_const(a, mask);
        let b = self.and_const(b, !mask);
        self.or(a, b)
    }

    /// Extends the low `bits` bits over the dword.
    pub fn extend(&mut self, node: Node, bits: u32, sign: Sign) -> Node {
        if bits >= 32 || self.fits(node, bits, sign) {
            return node;
        }
        match sign {
            Sign::Unsigned => self.and_const(node, (1 << bits) - 1),
            Sign::Signed => {
                let at_top = self.shl(node, 32 - bits);
                self.ashr(at_top, 32 - bits)
            }
        }
    }

    /// The low halves of two dwords, side by side.
    pub fn pack(&mut self, low: Node, high: Node) -> Node {
        let low = self.demanded(low, 0xffff);
        let high = self.demanded(high, 0xffff);

        // pack(x, undef), pack(x, x >> 16)  =>  x
        if self.is_undef(high) || self.as_high_half(high) == Some(low) {
            return low;
        }
        // pack(x op c1, (x >> 16) op c2)  =>  x op pack(c1, c2), for a bitwise op
        if let op @ (Op::And | Op::Or | Op::Xor) = self.op(low)
            && let Some((x, first)) = self.matching_const(low, op)
            && let Some((shifted, second)) = self.matching_const(high, op)
            && self.as_high_half(shifted) == Some(x)
        {
            let both = self.int(first & 0xffff | second << 16);
            return self.bitwise(op, x, both);
        }
        if let Some(both) = self.vectorize_halves(low, high) {
            return both;
        }

        let processor = self.target.processor;
        let has_instruction = match self.unit_of(&[low, high]) {
            Unit::Vector => Opcode::v_perm_b32.exists_on(processor),
            _ => processor.has_packed_math,
        };
        let matters = |half| !self.is_undef(half) && self.possible_ones(half) & 0xffff != 0;
        if has_instruction && matters(low) && matters(high) {
            let union = self.dword_op(Op::Pack, &[low, high]);
            return self.rejoin_bytes(union);
        }

        // pack(low, high)  =>  (low & 0xffff) | (high << 16)
        let high = self.shl(high, 16);
        if self.is_undef(low) {
            return high;
        }
        let low = self.and_const(low, 0xffff);
        self.or(low, high)
    }

    /// Matches `x >> 16` or `x >>s 16`, and gives `x`.
    pub fn as_high_half(&self, node: Node) -> Option<Node> {
        match self.as_right_shift(node)? {
            (x, 16) => Some(x),
            _ => None,
        }
    }

    pub fn count_ones(&mut self, node: Node) -> Node {
        self.unary(Op::CountOnes, node, u32::count_ones)
    }

    /// The number of zeros at one end of a dword, or all ones if the dword is zero.
    pub fn find_one(&mut self, node: Node, end: End) -> Node {
        self.unary(Op::FindOne(end), node, |bits| match end {
            _ if bits == 0 => u32::MAX,
            End::Leading => bits.leading_zeros(),
            End::Trailing => bits.trailing_zeros(),
        })
    }

    pub fn reverse_bits(&mut self, node: Node) -> Node {
        self.unary(Op::ReverseBits, node, u32::reverse_bits)
    }

    fn unary(&mut self, op: Op, node: Node, fold: impl FnOnce(u32) -> u32) -> Node {
        match self.as_const(node) {
            Some(bits) => self.int(fold(bits)),
            None => self.dword_op(op, &[node]),
        }
    }

    pub fn swap_bytes(&mut self, node: Node) -> Node {
        if let Some(bits) = self.as_const(node) {
            return self.int(bits.swap_bytes());
        }
        if Opcode::v_perm_b32.exists_on(self.target.processor) {
            let selector = self.int(0x0001_0203);
            return self.vector(Opcode::v_perm_b32, &[node, node, selector]);
        }
        // bswap(x)  =>  (rotr(x, 24) & 0x00ff00ff) | (rotr(x, 8) & 0xff00ff00)
        let even = self.align_bit_by(node, node, 24);
        let odd = self.align_bit_by(node, node, 8);
        self.bit_select(0x00ff_00ff, even, odd)
    }
}
