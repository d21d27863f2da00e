//! Arithmetic on values with unknown bits. A bit of a result is unknown if it may depend on an unknown bit.
//!
//! The known bits count: `x & 0xff` has no unknown bit above its low byte, whatever `x` has.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::taint::Taint;
use crate::ir::Sign;
use crate::isa::{Compare, Number};

/// The value is the one that the emulator has, so its unknown bits are garbage.
#[derive(Clone, Copy)]
pub struct Tracked {
    pub value: u64,
    pub taint: Taint,
}

/// The mask of so many low bits, up to 64.
pub fn low_mask(bits: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - bits.min(64))
}

impl Tracked {
    pub const fn known(value: u64) -> Tracked {
        Tracked { value, taint: Taint::NONE }
    }

    /// A result whose value no rule needs.
    pub fn opaque(taint: Taint) -> Tracked {
        Tracked { value: 0, taint }
    }

    fn known_ones(self) -> u64 {
        self.value & !self.taint.bits
    }

    fn possible_ones(self) -> u64 {
        self.value | self.taint.bits
    }

    pub fn low(self, bits: u32) -> Tracked {
        self & Tracked::known(low_mask(bits))
    }

    /// The low bits, extended to 64. There may be none.
    pub fn extend(self, bits: u32, sign: Sign) -> Tracked {
        let extend = |value: u64| if bits == 0 { 0 } else { sign.extend(value, bits.min(64)) as u64 };
        Tracked { value: extend(self.value), taint: self.taint.moved(extend) }
    }

    pub fn shift_right_signed(self, count: u32) -> Tracked {
        (self >> count).extend(64 - count, Sign::Signed)
    }

    pub fn reverse(self, bits: u32) -> Tracked {
        let reverse = |value: u64| value.reverse_bits() >> (64 - bits);
        Tracked { value: reverse(self.value), taint: self.taint.with_bits(reverse(self.taint.bits)).computed() }
    }

    /// Applies an operation that the low `bits` of this value steer, such as a shift by it.
    pub fn steer(self, bits: u32, operation: impl FnOnce(u32) -> Tracked) -> Tracked {
        let control = self.low(bits);
        let result = operation(control.value as u32);
        Tracked { taint: result.taint.union(control.taint.mixed()), ..result }
    }

    /// A sum or a difference.
    pub fn sum(self, other: Tracked) -> Tracked {
        Tracked { value: self.value.wrapping_add(other.value), taint: self.taint.union(other.taint).carried_up() }
    }

    /// A sum of values that are not opaque. No carry starts among the known low zeros of either, so adding to a
    /// bit-field does not depend on the fields below it.
    pub fn plus(self, other: Tracked) -> Tracked {
        let zeros = self.low_zeros().max(other.low_zeros());
        Tracked { value: self.value.wrapping_add(other.value), taint: self.carried_from(zeros, other) }
    }

    /// Likewise, no borrow starts among the known low zeros of what is taken away.
    pub fn minus(self, other: Tracked) -> Tracked {
        Tracked { value: self.value.wrapping_sub(other.value), taint: self.carried_from(other.low_zeros(), other) }
    }

    fn low_zeros(self) -> u32 {
        self.possible_ones().trailing_zeros()
    }

    fn carried_from(self, first_bit: u32, other: Tracked) -> Taint {
        let both = self.taint.union(other.taint).computed();
        both.union(both.masked(!low_mask(first_bit)).carried_up())
    }

    /// The low bits of a product. Each factor's known low zeros move the other's unknown bits up.
    pub fn product(self, other: Tracked) -> Tracked {
        let scaled = |a: Tracked, b: Tracked| a.taint.with_bits(a.taint.bits.unbounded_shl(b.low_zeros()));
        let taint = scaled(self, other).union(scaled(other, self)).carried_up();
        Tracked { value: self.value.wrapping_mul(other.value), taint }
    }

    /// Takes the bits of `if_set` where this value has ones, and those of `if_clear` elsewhere.
    pub fn choose(self, if_set: Tracked, if_clear: Tracked) -> Tracked {
        let value = self.value & if_set.value | !self.value & if_clear.value;
        let chosen = if_set.taint.masked(self.possible_ones()).union(if_clear.taint.masked(!self.known_ones()));
        let may_differ = if_set.value ^ if_clear.value | chosen.bits;
        let choice = self.taint.masked(may_differ);
        Tracked { value, taint: if choice.is_some() { chosen.union(choice).computed() } else { chosen } }
    }

    /// The taint of the answer to whether the value is zero.
    pub fn zero_test(self) -> Taint {
        if self.known_ones() != 0 { Taint::NONE } else { self.taint.mixed() }
    }

    /// The taint of the position of the lowest one.
    pub fn lowest_one(self) -> Taint {
        self.taint.masked(low_mask(self.known_ones().trailing_zeros())).mixed()
    }

    /// The taint of a comparison's outcome. That is known if it is the same for the least and the greatest values that
    /// the operands may have.
    pub fn compare(self, other: Tracked, Compare { condition, number }: Compare) -> Taint {
        let (bits, sign): (u32, u64) = match number {
            Number::U16 => (16, 0),
            Number::U32 => (32, 0),
            Number::U64 => (64, 0),
            Number::I16 => (16, 1 << 15),
            Number::I32 => (32, 1 << 31),
            Number::I64 => (64, 1 << 63),
            _ => return self.taint.union(other.taint).mixed(),
        };
        let [a, b] = [self, other].map(|operand| Tracked { value: operand.value ^ sign, ..operand }.low(bits));
        let may_be_equal = (a ^ b).known_ones() == 0;
        let possible = [
            (Ordering::Less, a.known_ones() < b.possible_ones()),
            (Ordering::Equal, may_be_equal),
            (Ordering::Greater, a.possible_ones() > b.known_ones()),
        ];
        let may_give = |outcome| possible.iter().any(|&(order, may)| may && condition.holds(Some(order)) == outcome);
        if may_give(true) && may_give(false) { a.taint.union(b.taint).mixed() } else { Taint::NONE }
    }
}

impl Not for Tracked {
    type Output = Tracked;

    fn not(self) -> Tracked {
        Tracked { value: !self.value, taint: self.taint.computed() }
    }
}

impl BitAnd for Tracked {
    type Output = Tracked;

    fn bitand(self, other: Tracked) -> Tracked {
        let taint = self.taint.masked(other.possible_ones()).union(other.taint.masked(self.possible_ones()));
        Tracked { value: self.value & other.value, taint }
    }
}

impl BitOr for Tracked {
    type Output = Tracked;

    fn bitor(self, other: Tracked) -> Tracked {
        let taint = self.taint.masked(!other.known_ones()).union(other.taint.masked(!self.known_ones()));
        Tracked { value: self.value | other.value, taint }
    }
}

impl BitXor for Tracked {
    type Output = Tracked;

    fn bitxor(self, other: Tracked) -> Tracked {
        Tracked { value: self.value ^ other.value, taint: self.taint.union(other.taint).computed() }
    }
}

impl Shl<u32> for Tracked {
    type Output = Tracked;

    fn shl(self, count: u32) -> Tracked {
        Tracked { value: self.value << count, taint: self.taint.shifted_up(count).after_shift_by(count) }
    }
}

impl Shr<u32> for Tracked {
    type Output = Tracked;

    fn shr(self, count: u32) -> Tracked {
        Tracked { value: self.value >> count, taint: self.taint.shifted_down(count).after_shift_by(count) }
    }
}
