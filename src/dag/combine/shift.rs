//! Shifts and funnel shifts of dwords.

use crate::dag::graph::Dag;
use crate::dag::node::{Node, Op, Shape, Shift, Unit};
use crate::ir::Sign;

impl Dag<'_> {
    /// Shifts by `count` modulo 32.
    pub fn shift(&mut self, shift: Shift, value: Node, count: Node) -> Node {
        let count = self.demanded(count, 31);
        match self.as_const(count) {
            Some(count) => self.shift_by(shift, value, count & 31),
            None => self.dword_op(Op::Shift(shift), &[value, count]),
        }
    }

    pub fn shl(&mut self, value: Node, count: u32) -> Node {
        self.shift_by(Shift::Shl, value, count)
    }

    pub fn lshr(&mut self, value: Node, count: u32) -> Node {
        self.shift_by(Shift::LShr, value, count)
    }

    pub fn ashr(&mut self, value: Node, count: u32) -> Node {
        self.shift_by(Shift::AShr, value, count)
    }

    /// Shifts by a constant. A count of 32 or more shifts everything out.
    pub fn shift_by(&mut self, shift: Shift, value: Node, count: u32) -> Node {
        match shift {
            _ if count == 0 => return value,
            _ if self.is_undef(value) => return self.int(0),
            // x >>s c  =>  x, where x is 0 or -1
            Shift::AShr if self[value].sign_bits == 32 => return value,
            // x >>s c  =>  x >> c, where x >= 0
            Shift::AShr if self.known(value).is_non_negative() => return self.lshr(value, count),
            Shift::AShr if count > 31 => return self.ashr(value, 31),
            _ if count > 31 => return self.int(0),
            _ => {}
        }

        let kept_bits = if shift == Shift::Shl { u32::MAX >> count } else { u32::MAX << count };
        let value = self.demanded(value, kept_bits);

        // (x << c1) << c2  =>  x << (c1 + c2), and the same for each shift to the right
        if let Some((x, first)) = self.matching_const(value, Op::Shift(shift)) {
            return self.shift_by(shift, x, first + count);
        }
        let simpler = match shift {
            Shift::Shl => self.shl_of_lshr(value, count),
            Shift::LShr | Shift::AShr => self.right_shift_of_shl(shift, value, count),
        };
        if let Some(simpler) = simpler {
            return simpler;
        }
        // pack(low, high) >> 16  =>  high & 0xffff
        if shift == Shift::LShr
            && count == 16
            && let Some([_, high]) = self.matching(value, Op::Pack)
        {
            return self.and_const(high, 0xffff);
        }

        let count = self.int(count);
        self.dword_op(Op::Shift(shift), &[value, count])
    }

    fn shl_of_lshr(&mut self, value: Node, left: u32) -> Option<Node> {
        let (x, right) = self.matching_const(value, Op::LSHR)?;

        // (x >> c) << c  =>  x & (-1 << c)
        if right == left {
            return Some(self.and_const(x, u32::MAX << left));
        }
        // (x >> r) << l  =>  x >> (r - l) or x << (l - r), where the low r bits of x are zero
        if self.known(x).trailing_zeros() >= right {
            return Some(if right > left { self.lshr(x, right - left) } else { self.shl(x, left - right) });
        }
        None
    }

    fn right_shift_of_shl(&mut self, shift: Shift, value: Node, count: u32) -> Option<Node> {
        let (inner, left) = self.matching_const(value, Op::SHL)?;

        // ((x >> r) << l) >> n  =>  (x << (l - r)) >> n, where r <= l <= n; also for >>s n
        if left <= count
            && let Some((x, right)) = self.matching_const(inner, Op::LSHR)
            && right <= left
        {
            let raised = self.shl(x, left - right);
            return Some(self.shift_by(shift, raised, count));
        }
        // (x << c) >> c  =>  x & (-1 >> c)
        if shift == Shift::LShr && left == count {
            return Some(self.and_const(inner, u32::MAX >> count));
        }
        // (x << l) >>s n  =>  x << (l - n) or x >>s (n - l), where x << l does not overflow
        if shift == Shift::AShr && self.fits(inner, 32 - left, Sign::Signed) {
            return Some(if left > count { self.shl(inner, left - count) } else { self.ashr(inner, count - left) });
        }
        None
    }

    /// Matches `x >> c` or `x >>s c`, and gives `x` and `c`.
    pub fn as_right_shift(&self, node: Node) -> Option<(Node, u32)> {
        match self.op(node) {
            op @ (Op::LSHR | Op::ASHR) => self.matching_const(node, op),
            _ => None,
        }
    }

    /// The low dword of `high:low >> count`, with the count taken modulo 32.
    pub fn align_bit(&mut self, high: Node, low: Node, count: Node) -> Node {
        let count = self.demanded(count, 31);
        match self.as_const(count) {
            Some(count) => self.align_bit_by(high, low, count),
            None => self.intern(Op::AlignBit, &[high, low, count], Shape::DWORD, Unit::Vector),
        }
    }

    pub fn align_bit_by(&mut self, high: Node, low: Node, count: u32) -> Node {
        let count = count & 31;
        if count == 0 {
            return low;
        }
        let high = self.demanded(high, u32::MAX >> (32 - count));
        let low = self.demanded(low, u32::MAX << count);

        // 0:l >> c  =>  l >> c
        if self.possible_ones(high) << (32 - count) == 0 {
            return self.lshr(low, count);
        }
        // h:0 >> c  =>  h << (32 - c)
        if self.possible_ones(low) >> count == 0 {
            return self.shl(high, 32 - count);
        }
        // (l >>s 31):l >> c  =>  l >>s c
        if self.is_sign_of(high, low) {
            return self.ashr(low, count);
        }

        let count = self.int(count);
        self.intern(Op::AlignBit, &[high, low, count], Shape::DWORD, Unit::Vector)
    }

    /// The high dword of `high:low << count`, with the count taken modulo 32. The hardware only funnels to the right.
    pub fn funnel_left(&mut self, high: Node, low: Node, count: Node) -> Node {
        // fshl(h, l, c)  =>  align_bit(h, l, 32 - c)
        if let Some(count) = self.as_const(count) {
            return if count % 32 == 0 { high } else { self.align_bit_by(high, low, count.wrapping_neg()) };
        }
        // rotl(x, n)  =>  rotr(x, -n)
        if high == low {
            let right = self.neg(count);
            return self.align_bit(high, low, right);
        }
        // fshl(h, l, n)  =>  (h:l >> 1) >> (31 - n), in two steps since a count of 32 would be taken as 0
        let low = self.align_bit_by(high, low, 1);
        let high = self.lshr(high, 1);
        let rest = self.xor_const(count, u32::MAX);
        self.align_bit(high, low, rest)
    }

    /// Whether every bit of `high` is the sign bit of `low`.
    pub fn is_sign_of(&self, high: Node, low: Node) -> bool {
        let unshifted = |node| self.matching_const(node, Op::ASHR).map_or(node, |(value, _)| value);
        if self[high].sign_bits == 32 && unshifted(high) == unshifted(low) {
            return true;
        }
        match self.as_const(high) {
            Some(0) => self.known(low).is_non_negative(),
            Some(u32::MAX) => self.possible_zeros(low) >> 31 == 0,
            _ => false,
        }
    }
}
