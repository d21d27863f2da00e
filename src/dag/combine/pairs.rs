//! 64-bit integer operations on pairs of dwords. They become 32-bit ones where known bits allow.

use super::boolean::is_equality;
use crate::dag::graph::Dag;
use crate::dag::node::{Node, Op, Shape, Shift, Unit};
use crate::ir::{Flags, Sign};
use crate::isa::{Condition, Number, Opcode};

impl Dag<'_> {
    /// Extends a dword to a pair.
    pub fn widen(&mut self, low: Node, sign: Sign) -> Node {
        let high = self.extension_of(low, sign);
        self.pair(low, high)
    }

    /// The dword that comes above `top` when a value is extended.
    pub(super) fn extension_of(&mut self, top: Node, sign: Sign) -> Node {
        match sign {
            Sign::Signed => self.ashr(top, 31),
            Sign::Unsigned => self.int(0),
        }
    }

    /// Matches the extension of a dword to a pair, and gives the dword.
    pub fn as_widened(&mut self, node: Node, sign: Sign) -> Option<Node> {
        let [low, high] = self.low_high(node);
        let is_extension = match sign {
            Sign::Signed => self.is_sign_of(high, low),
            Sign::Unsigned => self.is_zero(high),
        };
        is_extension.then_some(low)
    }

    pub fn add64(&mut self, a: Node, b: Node) -> Node {
        let [a, b] = self.const_last(a, b);
        let (base, offset) = self.split_offset(a);
        match (self.as_bits(a), self.as_bits(b)) {
            (Some(x), Some(y)) => return self.int64(x.wrapping_add(y)),
            // a + 0  =>  a
            (_, Some(0)) => return a,
            // (x + c1) + c2  =>  x + (c1 + c2)
            (_, Some(more)) if base != a => return self.add64_const(base, offset.wrapping_add(more as i64)),
            _ => {}
        }

        // ah:al + bh:bl  =>  (ah + bh):(al + bl), where the low dwords cannot carry
        // An aligned pointer plus a small constant stays whole, so that an addressing mode can take the constant.
        let [a_low, a_high] = self.low_high(a);
        let [b_low, b_high] = self.low_high(b);
        let may_carry = self.possible_ones(a_low).checked_add(self.possible_ones(b_low)).is_none();
        let may_be_address = self.is_const(b) && !self.is_const(a_high) && self.possible_ones(b_low) != 0;
        if !may_carry && !may_be_address {
            let low = self.add(a_low, b_low);
            let high = self.add(a_high, b_high);
            return self.pair(low, high);
        }
        self.pair_op(Op::Add64, &[a, b])
    }

    pub fn add64_const(&mut self, node: Node, offset: i64) -> Node {
        let offset = self.int64(offset as u64);
        self.add64(node, offset)
    }

    /// An address of 32 or 64 bits plus a constant.
    pub fn add_offset(&mut self, address: Node, offset: i64) -> Node {
        if self[address].shape == Shape::PAIR {
            self.add64_const(address, offset)
        } else {
            self.add_const(address, offset as u32)
        }
    }

    /// An address of 32 or 64 bits as a base and a constant, which may be zero.
    pub fn split_offset(&self, address: Node) -> (Node, i64) {
        let [base, addend] = self.first_args(address);
        match self.op(address) {
            Op::Add if let Some(offset) = self.as_const(addend) => (base, i64::from(offset as i32)),
            Op::Add64 if let Some(offset) = self.as_bits(addend) => (base, offset as i64),
            _ => (address, 0),
        }
    }

    /// A 64-bit pointer plus a variable offset. Where an addressing mode adds a VGPR to a scalar base, the sum keeps
    /// the form `uniform base + 32-bit vector index`.
    pub fn add_to_pointer(&mut self, pointer: Node, offset: Node) -> Node {
        let has_scalar_base_mode = self.target.processor.has_global_insts || !self.target.flat_for_global;
        if has_scalar_base_mode
            && let Some([base, index]) = self.matching(pointer, Op::Add64)
            && !self.is_vector(base)
            && self.is_vector(index)
            && let Some(room) = u64::from(u32::MAX).checked_sub(self.known(index).max())
        {
            // (base + index) + offset  =>  (base + offset) + index, where the offset is scalar
            if !self.is_vector(offset) {
                let base = self.add_to_pointer(base, offset);
                return self.add_to_pointer(base, index);
            }
            // (base + index) + offset  =>  base + (index + offset), where that sum fits 32 bits
            if self.known(offset).max() <= room {
                let both = self.add64(index, offset);
                return self.add_to_pointer(base, both);
            }
        }

        self.with_flags(Flags::INBOUNDS, |dag| dag.add64(pointer, offset))
    }

    pub fn sub64(&mut self, a: Node, b: Node) -> Node {
        // a - a  =>  0
        if a == b {
            return self.int64(0);
        }
        // a - c  =>  a + -c
        if let Some(constant) = self.as_bits(b) {
            return self.add64_const(a, constant.wrapping_neg() as i64);
        }
        self.pair_op(Op::Sub64, &[a, b])
    }

    /// The 64-bit product of two dwords.
    pub fn mul_wide(&mut self, a: Node, b: Node, sign: Sign) -> Node {
        let [a, b] = self.const_last(a, b);
        match (self.as_extended_const(a, sign), self.as_extended_const(b, sign)) {
            (Some(x), Some(y)) => return self.int64(x.wrapping_mul(y) as u64),
            // a * 2^c  =>  ext(a) << c
            (_, Some(factor)) if factor > 0 && factor.count_ones() == 1 => {
                let wide = self.widen(a, sign);
                return self.shift64_by(Shift::Shl, wide, factor.ilog2());
            }
            _ => {}
        }

        // ext(a) * ext(b)  =>  ext(a * b), where the product fits a dword
        let fits_dword = match sign {
            Sign::Signed => self[a].sign_bits + self[b].sign_bits >= 34,
            Sign::Unsigned => self.possible_ones(a).checked_mul(self.possible_ones(b)).is_some(),
        };
        if fits_dword {
            let product = self.mul(a, b);
            return self.widen(product, sign);
        }
        if self.unit_of(&[a, b]) == Unit::Vector || self.target.processor.has_scalar_mul_hi {
            return self.pair_op(Op::MulWide(sign), &[a, b]);
        }

        // Only the vector unit can make the high dword. It is copied back, so that its users stay scalar.
        let low = self.mul(a, b);
        let whole = self.intern(Op::MulWide(sign), &[a, b], Shape::PAIR, Unit::Vector);
        let high = self.part(whole, 1);
        let high = self.scalar_copy(high);
        self.pair(low, high)
    }

    /// The value of a constant dword.
    pub fn as_extended_const(&self, node: Node, sign: Sign) -> Option<i64> {
        let bits = self.as_const(node)?;
        Some(match sign {
            Sign::Signed => i64::from(bits as i32),
            Sign::Unsigned => i64::from(bits),
        })
    }

    pub fn mul64(&mut self, a: Node, b: Node) -> Node {
        let [a, b] = self.const_last(a, b);

        // a * 2^c  =>  a << c
        if let Some(factor) = self.as_bits(b)
            && factor.is_power_of_two()
        {
            return self.shift64_by(Shift::Shl, a, factor.ilog2());
        }
        // ext(x) * ext(y)  =>  mul_wide(x, y)
        for sign in [Sign::Unsigned, Sign::Signed] {
            if let (Some(x), Some(y)) = (self.as_widened(a, sign), self.as_widened(b, sign)) {
                return self.mul_wide(x, y, sign);
            }
        }

        // ah:al * bh:bl  =>  mul_wide(al, bl) + (al * bh + ah * bl):0
        let [a_low, a_high] = self.low_high(a);
        let [b_low, b_high] = self.low_high(b);
        let product = self.mul_wide(a_low, b_low, Sign::Unsigned);
        let [low, mut high] = self.low_high(product);
        for [x, y] in [[a_low, b_high], [a_high, b_low]] {
            let cross = self.mul(x, y);
            high = self.add(high, cross);
        }
        self.pair(low, high)
    }

    /// Shifts by `count`, a dword, modulo 64.
    pub fn shift64(&mut self, shift: Shift, value: Node, count: Node) -> Node {
        let count = self.demanded(count, 63);
        match self.as_const(count) {
            Some(count) => self.shift64_by(shift, value, count & 63),
            None => self.pair_op(Op::Shift(shift), &[value, count]),
        }
    }

    /// A shift by a constant is split, so that each dword can fold on its own. On most vector units the two halves take
    /// as long as the whole. The scalar unit has no funnel shift, so there it stays whole if bits cross from one
    /// variable dword to the other.
    fn shift64_by(&mut self, shift: Shift, value: Node, count: u32) -> Node {
        let [low, high] = self.low_high(value);
        let needs_funnel =
            (1..32).contains(&count) && !self.is_const(low) && !self.is_const(high) && !self.is_sign_of(high, low);
        if needs_funnel && !self.is_vector(value) {
            let count = self.int(count);
            return self.pair_op(Op::Shift(shift), &[value, count]);
        }
        let shifted = self.shift_pieces_by(shift, &[low, high], count);
        self.pair(shifted[0], shifted[1])
    }

    pub(super) fn has_scalar_equal64(&self) -> bool {
        Opcode::s_cmp_eq_u64.exists_on(self.target.processor)
    }

    /// A compare of pairs as one of dwords, where that is enough. The formulas show `<` for any condition.
    pub(super) fn narrow_compare(&mut self, condition: Condition, sign: Sign, a: Node, b: Node) -> Option<Node> {
        let [a_low, a_high] = self.low_high(a);
        let [b_low, b_high] = self.low_high(b);
        let number = if sign == Sign::Signed { Number::I32 } else { Number::U32 };

        // h:al < h:bl  =>  al < bl, unsigned
        if a_high == b_high {
            return Some(self.compare(condition, Number::U32, a_low, b_low));
        }
        // sext(al) < sext(bl)  =>  al < bl
        if self.is_sign_of(a_high, a_low) && self.is_sign_of(b_high, b_low) {
            return Some(self.compare(condition, number, a_low, b_low));
        }
        // ah:l < bh:l  =>  ah < bh
        // The high dwords also decide `a < bh:0`, `a > bh:0xffffffff` and their negations.
        let high_decides = match condition {
            Condition::Lt | Condition::Ge => self.is_zero(b_low),
            Condition::Gt | Condition::Le => self.as_const(b_low) == Some(u32::MAX),
            _ => false,
        };
        if a_low == b_low || high_decides {
            return Some(self.compare(condition, number, a_high, b_high));
        }
        // A uniform test for equality is kept on a scalar unit that has no such 64-bit compare.
        if is_equality(condition) && self.unit_of(&[a, b]) == Unit::Scalar && !self.has_scalar_equal64() {
            return Some(self.compare_for_equality(condition, &[a_low, a_high], &[b_low, b_high]));
        }
        None
    }
}
