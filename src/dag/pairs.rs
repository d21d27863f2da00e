//! 64-bit integer operations on pairs of dwords, which fall to 32-bit ones where known bits allow.

use super::boolean::is_equality;
use super::node::{Dag, Kind, Node, Op, Shift, Unit};
use crate::ir::Flags;
use crate::isa::{Condition, Number, Opcode};

impl Dag<'_> {
    pub fn widen(&mut self, low: Node, signed: bool) -> Node {
        let high = if signed { self.shift_by(Shift::Arithmetic, low, 31) } else { self.int(0) };
        self.pair(low, high)
    }

    /// The dword of which a pair is the zero or sign extension.
    pub fn narrow(&mut self, node: Node, signed: bool) -> Option<Node> {
        let [low, high] = self.halves(node);
        (if signed { self.is_sign_of(high, low) } else { self.as_const(high) == Some(0) }).then_some(low)
    }

    pub fn add64(&mut self, a: Node, b: Node) -> Node {
        let (a, b) = self.const_last(a, b);
        let (base, offset) = self.split_offset(a);
        match (self.as_bits(a), self.as_bits(b)) {
            (Some(x), Some(y)) => return self.int64(x.wrapping_add(y)),
            (_, Some(0)) => return a,
            (_, Some(more)) if base != a => return self.add64_const(base, offset.wrapping_add(more as i64)),
            _ => {}
        }
        let ([a_low, a_high], [b_low, b_high]) = (self.halves(a), self.halves(b));
        // An aligned pointer plus a small constant stays whole, for an addressing mode.
        let may_be_address =
            self[b].unit == Unit::Const && self[a_high].unit != Unit::Const && self.may_set(b_low) != 0;
        if self.may_set(a_low).checked_add(self.may_set(b_low)).is_some() && !may_be_address {
            let (low, high) = (self.add(a_low, b_low), self.add(a_high, b_high));
            return self.pair(low, high);
        }
        self.intern(Op::Add64, &[a, b], Kind::PAIR, self.unit_of(&[a, b]))
    }

    pub fn add64_const(&mut self, node: Node, offset: i64) -> Node {
        let offset = self.int64(offset as u64);
        self.add64(node, offset)
    }

    /// An address of 32 or 64 bits plus a constant.
    pub fn offset(&mut self, address: Node, offset: i64) -> Node {
        if self[address].kind == Kind::PAIR {
            self.add64_const(address, offset)
        } else {
            self.add_const(address, offset as u32)
        }
    }

    /// An address of 32 or 64 bits as a base and a constant.
    pub fn split_offset(&self, address: Node) -> (Node, i64) {
        let offset = match self.op(address) {
            Op::Add => self.as_const(self.arg(address, 1)).map(|offset| i64::from(offset as i32)),
            Op::Add64 => self.as_bits(self.arg(address, 1)).map(|offset| offset as i64),
            _ => None,
        };
        offset.map_or((address, 0), |offset| (self.arg(address, 0), offset))
    }

    /// A 64-bit pointer plus a variable offset, in a form that an addressing mode may take.
    pub fn add_to_pointer(&mut self, pointer: Node, offset: Node) -> Node {
        if let Some([base, first]) = self.matching(pointer, Op::Add64).filter(|&[base, _]| !self.is_vector(base)) {
            let has_scalar_base = self.target.processor.has_global_insts || !self.target.flat_for_global;
            let (x, y) = (self.known(first).max(), self.known(offset).max());
            if has_scalar_base && self.is_vector(first) && x <= u32::MAX.into() {
                if !self.is_vector(offset) {
                    let base = self.add_to_pointer(base, offset);
                    return self.add_to_pointer(base, first);
                }
                if y <= u64::from(u32::MAX) - x {
                    let both = self.add64(first, offset);
                    return self.add_to_pointer(base, both);
                }
            }
        }
        let outer = std::mem::replace(&mut self.flags, Flags::INBOUNDS);
        let sum = self.add64(pointer, offset);
        self.flags = outer;
        sum
    }

    pub fn sub64(&mut self, a: Node, b: Node) -> Node {
        match self.as_bits(b) {
            _ if a == b => self.int64(0),
            Some(constant) => self.add64_const(a, constant.wrapping_neg() as i64),
            None => self.intern(Op::Sub64, &[a, b], Kind::PAIR, self.unit_of(&[a, b])),
        }
    }

    /// The whole product of two dwords.
    pub fn mul_wide(&mut self, a: Node, b: Node, signed: bool) -> Node {
        let (a, b) = self.const_last(a, b);
        let value = |bits: u32| if signed { i64::from(bits as i32) } else { bits.into() };
        match (self.as_const(a).map(value), self.as_const(b).map(value)) {
            (Some(x), Some(y)) => return self.int64(x.wrapping_mul(y) as u64),
            (_, Some(factor)) if factor > 0 && factor.count_ones() == 1 => {
                let wide = self.widen(a, signed);
                return self.shift64_by(Shift::Left, wide, factor.ilog2());
            }
            _ => {}
        }
        let is_narrow = match signed {
            true => self[a].sign_bits + self[b].sign_bits >= 34,
            false => self.may_set(a).checked_mul(self.may_set(b)).is_some(),
        };
        if is_narrow {
            let product = self.mul(a, b);
            return self.widen(product, signed);
        }
        if self.unit_of(&[a, b]) == Unit::Vector || self.target.processor.has_scalar_mul_hi {
            return self.intern(Op::MulWide { signed }, &[a, b], Kind::PAIR, self.unit_of(&[a, b]));
        }
        // Only the high dword needs the vector unit, and what follows should not.
        let low = self.mul(a, b);
        let whole = self.intern(Op::MulWide { signed }, &[a, b], Kind::PAIR, Unit::Vector);
        let high = self.part(whole, 1);
        let high = self.scalar_copy(high);
        self.pair(low, high)
    }

    pub fn mul64(&mut self, a: Node, b: Node) -> Node {
        let (a, b) = self.const_last(a, b);
        if let Some(factor) = self.as_bits(b).filter(|factor| factor.is_power_of_two()) {
            return self.shift64_by(Shift::Left, a, factor.ilog2());
        }
        for signed in [false, true] {
            if let (Some(x), Some(y)) = (self.narrow(a, signed), self.narrow(b, signed)) {
                return self.mul_wide(x, y, signed);
            }
        }
        let ([a_low, a_high], [b_low, b_high]) = (self.halves(a), self.halves(b));
        let product = self.mul_wide(a_low, b_low, false);
        let [low, high] = self.halves(product);
        let high = [(a_low, b_high), (a_high, b_low)].into_iter().fold(high, |sum, (x, y)| {
            let cross = self.mul(x, y);
            self.add(sum, cross)
        });
        self.pair(low, high)
    }

    /// `count` is a dword, taken modulo 64.
    pub fn shift64(&mut self, shift: Shift, value: Node, count: Node) -> Node {
        let count = self.demand(count, 63);
        match self.as_const(count) {
            Some(count) => self.shift64_by(shift, value, count & 63),
            None => self.intern(Op::Shift(shift), &[value, count], Kind::PAIR, self.unit_of(&[value, count])),
        }
    }

    pub fn shift64_by(&mut self, shift: Shift, value: Node, count: u32) -> Node {
        let [low, high] = self.halves(value);
        // The vector unit's 64-bit shifts are slower than two 32-bit ones; the scalar unit has no funnel shift.
        let has_two_sources = self[low].unit.min(self[high].unit) > Unit::Const && !self.is_sign_of(high, low);
        if has_two_sources && !self.is_vector(value) && (1..32).contains(&count) {
            let count = self.int(count);
            return self.intern(Op::Shift(shift), &[value, count], Kind::PAIR, Unit::Scalar);
        }
        let shifted = self.shift_pieces(shift, &[low, high], count);
        self.pair(shifted[0], shifted[1])
    }

    pub(super) fn has_scalar_equal64(&self) -> bool {
        Opcode::s_cmp_eq_u64.exists_on(self.target.processor)
    }

    /// A compare of pairs as one of dwords, if one of their halves decides it.
    pub(super) fn narrow_compare(&mut self, holds: Condition, signed: bool, a: Node, b: Node) -> Option<Node> {
        let ([a_low, a_high], [b_low, b_high]) = (self.halves(a), self.halves(b));
        let number = if signed { Number::I32 } else { Number::U32 };
        if a_high == b_high {
            return Some(self.compare(holds, Number::U32, a_low, b_low));
        }
        if self.is_sign_of(a_high, a_low) && self.is_sign_of(b_high, b_low) {
            return Some(self.compare(holds, number, a_low, b_low));
        }
        let low_cannot_tip = match holds {
            Condition::Lt | Condition::Ge => self.as_const(b_low) == Some(0),
            Condition::Gt | Condition::Le => self.as_const(b_low) == Some(u32::MAX),
            _ => false,
        };
        if a_low == b_low || low_cannot_tip {
            return Some(self.compare(holds, number, a_high, b_high));
        }
        if is_equality(holds) && self.unit_of(&[a, b]) == Unit::Scalar && !self.has_scalar_equal64() {
            return Some(self.compare_pieces(holds, signed, &[a_low, a_high], &[b_low, b_high]));
        }
        None
    }
}
