//! Integer operations on dwords, folded as they are made. A constant argument ends up second.

use super::node::{Dag, Kind, Node, Op, Shift, Unit};
use crate::isa::Opcode;

/// How far [`Dag::demand`] looks, which bounds its time.
const DEMAND_DEPTH: u32 = 4;

impl Dag<'_> {
    pub(super) fn const_last(&self, a: Node, b: Node) -> (Node, Node) {
        if self[a].unit == Unit::Const { (b, a) } else { (a, b) }
    }

    /// An existing node, as simple as can be found, that agrees with `node` in the bits of `mask`.
    pub fn demand(&self, mut node: Node, mask: u32) -> Node {
        for _ in 0..DEMAND_DEPTH {
            let (a, b) = (self.arg(node, 0), self.arg(node, 1));
            // A carry into the demanded bits can come from any bit below them.
            let up_to_mask = u32::MAX.unbounded_shr(mask.leading_zeros());
            node = match self.op(node) {
                Op::And if mask & self.may_set(a) & !self[b].ones as u32 == 0 => a,
                Op::Or | Op::Xor if mask & self.may_set(b) == 0 => a,
                Op::Or | Op::Xor if mask & self.may_set(a) == 0 => b,
                Op::Add | Op::Sub if up_to_mask & self.may_set(b) == 0 => a,
                Op::Pack if mask <= 0xffff => a,
                Op::Shift(Shift::Arithmetic) => match self.sign_extension(node) {
                    Some((value, bits)) if mask >> bits == 0 => value,
                    _ => break,
                },
                _ => break,
            };
        }
        node
    }

    /// The value and width of which a node is the sign extension.
    pub fn sign_extension(&self, node: Node) -> Option<(Node, u32)> {
        let (shifted, right) = self.with_const(node, Op::Shift(Shift::Arithmetic))?;
        let (value, left) = self.with_const(shifted, Op::Shift(Shift::Left))?;
        (left == right).then_some((value, 32 - left))
    }

    /// Extends the low `bits` bits over the dword.
    pub fn extend(&mut self, node: Node, bits: u32, signed: bool) -> Node {
        if bits >= 32 || self.fits(node, bits, signed) {
            return node;
        }
        if !signed {
            return self.mask(node, (1 << bits) - 1);
        }
        let high = self.shift_by(Shift::Left, node, 32 - bits);
        self.shift_by(Shift::Arithmetic, high, 32 - bits)
    }

    pub fn mask(&mut self, node: Node, mask: u32) -> Node {
        let mask = self.int(mask);
        self.and(node, mask)
    }

    pub fn flip(&mut self, node: Node, bits: u32) -> Node {
        let bits = self.int(bits);
        self.xor(node, bits)
    }

    /// `op` is `And`, `Or` or `Xor`.
    pub fn bitwise(&mut self, op: Op, a: Node, b: Node) -> Node {
        match op {
            Op::And => self.and(a, b),
            Op::Or => self.or(a, b),
            _ => self.xor(a, b),
        }
    }

    pub fn and(&mut self, a: Node, b: Node) -> Node {
        if self[a].kind == Kind::Bool {
            return self.logic(Op::And, a, b);
        }
        let (a, b) = self.const_last(a, b);
        let a = self.demand(a, self.may_set(b));
        if a == b || self.may_set(a) & !self[b].ones as u32 == 0 {
            return a;
        }
        if self.may_set(b) & !self[a].ones as u32 == 0 {
            return b;
        }
        match (self.with_const(a, Op::And), self.as_const(b)) {
            (Some((value, first)), Some(second)) => self.mask(value, first & second),
            _ => self.plain(Op::And, &[a, b]),
        }
    }

    pub fn or(&mut self, a: Node, b: Node) -> Node {
        if self[a].kind == Kind::Bool {
            return self.logic(Op::Or, a, b);
        }
        let (a, b) = self.const_last(a, b);
        if a == b || self.may_set(b) & !self[a].ones as u32 == 0 {
            return a;
        }
        if self.may_set(a) & !self[b].ones as u32 == 0 {
            return b;
        }
        if let Some(joined) = self.funnel(a, b).or_else(|| self.funnel(b, a)) {
            return joined;
        }
        let a = self.demand(a, !self[b].ones as u32);
        let union = self.plain(Op::Or, &[a, b]);
        self.rejoined(union)
    }

    /// The union of two shifted values as a simpler node: the dword that they were cut from, or one funnel shift.
    fn funnel(&mut self, upper: Node, lower: Node) -> Option<Node> {
        if let (Some((value, first)), Some((same, second))) =
            (self.with_const(upper, Op::And), self.with_const(lower, Op::And))
            && value == same
        {
            return Some(self.mask(value, first | second));
        }
        let (high, left) = self.with_const(upper, Op::Shift(Shift::Left))?;
        let (low, right) = self.with_const(lower, Op::Shift(Shift::Logical))?;
        let count = self.int(right);
        (left + right == 32 && self.unit_of(&[high, low]) == Unit::Vector).then(|| self.align_bit(high, low, count))
    }

    pub fn xor(&mut self, a: Node, b: Node) -> Node {
        if self[a].kind == Kind::Bool {
            return self.logic(Op::Xor, a, b);
        }
        let (a, b) = self.const_last(a, b);
        match (self.with_const(a, Op::Xor), self.as_const(b)) {
            _ if a == b => self.int(0),
            (_, Some(0)) => a,
            (Some((value, first)), Some(second)) => self.flip(value, first ^ second),
            _ => self.plain(Op::Xor, &[a, b]),
        }
    }

    /// The bits of `a` where `mask` is set, and of `b` elsewhere.
    pub fn blend(&mut self, mask: u32, a: Node, b: Node) -> Node {
        let (a, b) = (self.mask(a, mask), self.mask(b, !mask));
        self.or(a, b)
    }

    pub fn add(&mut self, a: Node, b: Node) -> Node {
        let (a, b) = self.const_last(a, b);
        match (self.with_const(a, Op::Add), self.as_const(b)) {
            (_, Some(0)) => a,
            (Some((value, first)), Some(second)) => self.add_const(value, first.wrapping_add(second)),
            _ => self.plain(Op::Add, &[a, b]),
        }
    }

    pub fn add_const(&mut self, node: Node, constant: u32) -> Node {
        let constant = self.int(constant);
        self.add(node, constant)
    }

    pub fn sub(&mut self, a: Node, b: Node) -> Node {
        match self.as_const(b) {
            _ if a == b => self.int(0),
            Some(constant) => self.add_const(a, constant.wrapping_neg()),
            None => self.plain(Op::Sub, &[a, b]),
        }
    }

    pub fn mul(&mut self, a: Node, b: Node) -> Node {
        let (a, b) = self.const_last(a, b);
        match (self.as_const(a), self.as_const(b)) {
            (Some(x), Some(y)) => self.int(x.wrapping_mul(y)),
            (_, Some(0)) => b,
            (_, Some(factor)) if factor.is_power_of_two() => self.shift_by(Shift::Left, a, factor.ilog2()),
            (_, Some(u32::MAX)) => {
                let zero = self.int(0);
                self.sub(zero, a)
            }
            _ => self.plain(Op::Mul, &[a, b]),
        }
    }

    pub fn shift(&mut self, shift: Shift, value: Node, count: Node) -> Node {
        let count = self.demand(count, 31);
        match self.as_const(count) {
            Some(count) => self.shift_by(shift, value, count & 31),
            None => self.plain(Op::Shift(shift), &[value, count]),
        }
    }

    /// A count of 32 or more shifts everything out.
    pub fn shift_by(&mut self, shift: Shift, value: Node, count: u32) -> Node {
        use Shift::*;
        match shift {
            _ if count == 0 => return value,
            _ if self.op(value) == Op::Undef => return self.int(0),
            Arithmetic if self[value].sign_bits == 32 => return value,
            Arithmetic if self.known(value).is_non_negative() => return self.shift_by(Logical, value, count),
            Arithmetic if count > 31 => return self.shift_by(shift, value, 31),
            _ if count > 31 => return self.int(0),
            _ => {}
        }
        let value = self.demand(value, if shift == Left { u32::MAX >> count } else { u32::MAX << count });
        if let Some((inner, first)) = self.with_const(value, Op::Shift(shift)) {
            return self.shift_by(shift, inner, first + count);
        }
        // Of a field that was brought down and then up, only the way up matters.
        if let Some((field, left)) =
            self.with_const(value, Op::Shift(Left)).filter(|&(_, left)| shift != Left && left <= count)
            && let Some((inner, right)) = self.with_const(field, Op::Shift(Logical)).filter(|&(_, right)| right <= left)
        {
            let raised = self.shift_by(Left, inner, left - right);
            return self.shift_by(shift, raised, count);
        }
        let opposite = if shift == Left { Logical } else { Left };
        match (shift, self.with_const(value, Op::Shift(opposite))) {
            (Left, Some((inner, first))) if first == count => return self.mask(inner, u32::MAX << count),
            (Left, Some((inner, first))) if self.known(inner).trailing_zeros() >= first => {
                return self.shift_by(if first > count { Logical } else { Left }, inner, first.abs_diff(count));
            }
            (Logical, Some((inner, first))) if first == count => return self.mask(inner, u32::MAX >> count),
            (Arithmetic, Some((inner, first))) if self.fits(inner, 32 - first, true) => {
                let back = if first > count { Left } else { Arithmetic };
                return self.shift_by(back, inner, first.abs_diff(count));
            }
            _ => {}
        }
        if let (Logical, 16, Some([_, high])) = (shift, count, self.matching(value, Op::Pack)) {
            return self.mask(high, 0xffff);
        }
        let count = self.int(count);
        self.plain(Op::Shift(shift), &[value, count])
    }

    /// The low dword of `high:low`, shifted right by `count` modulo 32.
    pub fn align_bit(&mut self, high: Node, low: Node, count: Node) -> Node {
        let count = self.demand(count, 31);
        let Some(count) = self.as_const(count).map(|count| count & 31) else {
            return self.intern(Op::AlignBit, &[high, low, count], Kind::DWORD, Unit::Vector);
        };
        if count == 0 {
            return low;
        }
        let (high, low) = (self.demand(high, u32::MAX >> (32 - count)), self.demand(low, u32::MAX << count));
        if self.may_set(high) << (32 - count) == 0 {
            return self.shift_by(Shift::Logical, low, count);
        }
        if self.may_set(low) >> count == 0 {
            return self.shift_by(Shift::Left, high, 32 - count);
        }
        if self.is_sign_of(high, low) {
            return self.shift_by(Shift::Arithmetic, low, count);
        }
        let count = self.int(count);
        self.intern(Op::AlignBit, &[high, low, count], Kind::DWORD, Unit::Vector)
    }

    /// Whether every bit of `high` is the sign bit of `low`.
    pub fn is_sign_of(&self, high: Node, low: Node) -> bool {
        let unshifted = |node| self.with_const(node, Op::Shift(Shift::Arithmetic)).map_or(node, |(value, _)| value);
        self[high].sign_bits == 32 && unshifted(high) == unshifted(low)
            || self.as_const(high) == Some(0) && self.known(low).is_non_negative()
            || self.as_const(high) == Some(u32::MAX) && self[low].ones >> 31 == 1
    }

    /// The low halves of two dwords, side by side.
    pub fn pack(&mut self, low: Node, high: Node) -> Node {
        let (low, high) = (self.demand(low, 0xffff), self.demand(high, 0xffff));
        if self.op(high) == Op::Undef || self.high_half_of(high) == Some(low) {
            return low;
        }
        if let op @ (Op::And | Op::Or | Op::Xor) = self.op(low)
            && let (Some((a, first)), Some((b, second))) = (self.with_const(low, op), self.with_const(high, op))
            && self.high_half_of(b) == Some(a)
        {
            let both = self.int(first & 0xffff | second << 16);
            return self.bitwise(op, a, both);
        }
        let processor = self.target.processor;
        let has_instruction =
            if self.unit_of(&[low, high]) == Unit::Vector { processor.has_sdwa } else { processor.has_packed_math };
        if has_instruction
            && self.may_set(low) & 0xffff != 0
            && self.may_set(high) & 0xffff != 0
            && self.op(low) != Op::Undef
        {
            let union = self.plain(Op::Pack, &[low, high]);
            return self.rejoined(union);
        }
        let high = self.shift_by(Shift::Left, high, 16);
        if self.op(low) == Op::Undef {
            return high;
        }
        let low = self.mask(low, 0xffff);
        self.or(low, high)
    }

    /// The dword whose high half is this node's low one.
    pub fn high_half_of(&self, node: Node) -> Option<Node> {
        let shifts = [Shift::Logical, Shift::Arithmetic].map(|shift| self.with_const(node, Op::Shift(shift)));
        shifts.into_iter().flatten().find(|&(_, count)| count == 16).map(|(value, _)| value)
    }

    pub fn min_max(&mut self, a: Node, b: Node, greatest: bool, signed: bool) -> Node {
        let (a, b) = self.const_last(a, b);
        let (x, y) = (self.known(a), self.known(b));
        if let Some(less) = if signed { x.signed_less(y) } else { x.unsigned_less(y) } {
            return if less == greatest { b } else { a };
        }
        let op = match (greatest, signed) {
            (false, false) => Op::Either(Opcode::s_min_u32, Opcode::v_min_u32),
            (false, true) => Op::Either(Opcode::s_min_i32, Opcode::v_min_i32),
            (true, false) => Op::Either(Opcode::s_max_u32, Opcode::v_max_u32),
            (true, true) => Op::Either(Opcode::s_max_i32, Opcode::v_max_i32),
        };
        self.plain(op, &[a, b])
    }

    pub fn count_ones(&mut self, node: Node) -> Node {
        self.unary(node, Opcode::s_bcnt1_i32_b32, Opcode::v_bcnt_u32_b32, u32::count_ones)
    }

    /// The zeros before the first set bit from one end, or all ones if there is none.
    pub fn find_one(&mut self, node: Node, from_top: bool) -> Node {
        if from_top {
            self.unary(node, Opcode::s_flbit_i32_b32, Opcode::v_ffbh_u32, |x| {
                x.checked_ilog2().map_or(!0, |log| 31 - log)
            })
        } else {
            self.unary(
                node,
                Opcode::s_ff1_i32_b32,
                Opcode::v_ffbl_b32,
                |x| if x == 0 { !0 } else { x.trailing_zeros() },
            )
        }
    }

    pub fn reverse_bits(&mut self, node: Node) -> Node {
        self.unary(node, Opcode::s_brev_b32, Opcode::v_bfrev_b32, u32::reverse_bits)
    }

    fn unary(&mut self, node: Node, scalar: Opcode, vector: Opcode, fold: fn(u32) -> u32) -> Node {
        match self.as_const(node) {
            Some(bits) => self.int(fold(bits)),
            None => self.plain(Op::Either(scalar, vector), &[node]),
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
        let [even, odd] = [24, 8].map(|count| {
            let count = self.int(count);
            self.align_bit(node, node, count)
        });
        self.blend(0x00ff_00ff, even, odd)
    }

    /// Moves a value that is known to be uniform to the scalar unit.
    pub fn scalar_copy(&mut self, node: Node) -> Node {
        if self.is_vector(node) { self.intern(Op::ToScalar, &[node], self[node].kind, Unit::Scalar) } else { node }
    }
}
