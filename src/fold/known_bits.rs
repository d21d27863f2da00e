//! What is known of each bit of an integer, and how operations carry that over.

use std::ops::RangeInclusive;

/// The bits of an integer of 1 to 64 bits that are known to be zero or one. Both masks are clear above the width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownBits {
    pub zeros: u64,
    pub ones: u64,
    pub width: u32,
}

/// The lowest `count` bits, or all 64.
fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

impl KnownBits {
    fn new(zeros: u64, ones: u64, width: u32) -> Self {
        Self { zeros: zeros & low_bits(width), ones: ones & low_bits(width), width }
    }

    pub fn unknown(width: u32) -> Self {
        Self { zeros: 0, ones: 0, width }
    }

    pub fn constant(value: u64, width: u32) -> Self {
        Self::new(!value, value, width)
    }

    /// A value in `min..=max`, unsigned.
    pub fn between(min: u64, max: u64, width: u32) -> Self {
        // All values in the range share the bits above the highest one in which its ends differ.
        let shared = !low_bits(64 - (min ^ max).leading_zeros());
        Self::new(!min & shared, min & shared, width)
    }

    pub fn at_most(max: u64, width: u32) -> Self {
        Self::between(0, max, width)
    }

    /// A multiple of 2 to the power `log2`.
    pub fn aligned(log2: u32, width: u32) -> Self {
        Self::new(low_bits(log2), 0, width)
    }

    pub fn as_constant(self) -> Option<u64> {
        (self.zeros | self.ones == low_bits(self.width)).then_some(self.ones)
    }

    /// The greatest unsigned value, which is also the mask of the bits that may be set.
    pub fn max(self) -> u64 {
        !self.zeros & low_bits(self.width)
    }

    pub fn min(self) -> u64 {
        self.ones
    }

    /// The number of low bits that hold the unsigned value.
    pub fn active_bits(self) -> u32 {
        64 - self.max().leading_zeros()
    }

    pub fn leading_zeros(self) -> u32 {
        self.width - self.active_bits()
    }

    pub fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    /// The number of high bits known to equal the sign bit, itself included.
    pub fn sign_bits(self) -> u32 {
        self.leading_zeros().max(self.not().leading_zeros()).max(1)
    }

    pub fn is_non_negative(self) -> bool {
        self.leading_zeros() > 0
    }

    /// Whether no bit can be set in both, so that `or`, `xor` and `add` agree.
    pub fn is_disjoint(self, other: Self) -> bool {
        self.max() & other.max() == 0
    }

    /// A value that is either of two: a select or a phi.
    pub fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones, ..self }
    }

    /// A value of which both are true. Where they conflict, as they may in dead code, `self` wins.
    pub fn refine(self, other: Self) -> Self {
        Self { zeros: self.zeros | (other.zeros & !self.ones), ones: self.ones | (other.ones & !self.zeros), ..self }
    }

    pub fn not(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros, ..self }
    }

    pub fn and(self, other: Self) -> Self {
        Self { zeros: self.zeros | other.zeros, ones: self.ones & other.ones, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones | other.ones, ..self }
    }

    pub fn xor(self, other: Self) -> Self {
        self.and(other.not()).or(self.not().and(other))
    }

    /// The sum with a carry of width 1.
    pub fn add_with_carry(self, other: Self, carry: Self) -> Self {
        // The carry into a bit is `sum ^ x ^ y`. It is known to be 0 where the greatest sum has none, and 1 where the
        // least sum has one. A bit of the result is known where the carry and both operands are.
        let greatest = self.max().wrapping_add(other.max()).wrapping_add(carry.max());
        let least = self.min().wrapping_add(other.min()).wrapping_add(carry.min());
        let known_carries = !(greatest ^ self.max() ^ other.max()) | (least ^ self.min() ^ other.min());
        let known = known_carries & (self.zeros | self.ones) & (other.zeros | other.ones);
        Self::new(!least & known, least & known, self.width)
    }

    pub fn add(self, other: Self) -> Self {
        self.add_with_carry(other, Self::constant(0, 1))
    }

    pub fn sub(self, other: Self) -> Self {
        self.add_with_carry(other.not(), Self::constant(1, 1))
    }

    pub fn mul(self, other: Self) -> Self {
        let low_zeros = Self::aligned(self.trailing_zeros() + other.trailing_zeros(), self.width);
        match self.max().checked_mul(other.max()) {
            Some(max) if max <= low_bits(self.width) => {
                low_zeros.refine(Self::between(self.min() * other.min(), max, self.width))
            }
            _ => low_zeros,
        }
    }

    pub fn udiv(self, divisor: Self) -> Self {
        Self::at_most(self.max() / divisor.min().max(1), self.width)
    }

    pub fn urem(self, divisor: Self) -> Self {
        Self::at_most(self.max().min(divisor.max().saturating_sub(1)), self.width)
    }

    pub fn umin(self, other: Self) -> Self {
        self.either(other).refine(Self::at_most(self.max().min(other.max()), self.width))
    }

    pub fn shl_by(self, count: u32) -> Self {
        Self::new(self.zeros.unbounded_shl(count) | low_bits(count), self.ones.unbounded_shl(count), self.width)
    }

    pub fn lshr_by(self, count: u32) -> Self {
        Self::new(!self.max().unbounded_shr(count), self.ones.unbounded_shr(count), self.width)
    }

    pub fn ashr_by(self, count: u32) -> Self {
        let wide = self.sext(64);
        let count = count.min(63);
        Self::new((wide.zeros as i64 >> count) as u64, (wide.ones as i64 >> count) as u64, self.width)
    }

    /// The amounts that a shift may have. One that can reach the width may act as any other, so the results hold both
    /// for the IR and for hardware that masks its amounts.
    fn shift_amounts(self, amount: Self) -> RangeInclusive<u32> {
        if amount.max() < self.width.into() { amount.min() as u32..=amount.max() as u32 } else { 0..=self.width }
    }

    pub fn shl(self, amount: Self) -> Self {
        let (least, most) = self.shift_amounts(amount).into_inner();
        if least == most {
            return self.shl_by(least);
        }
        let low_zeros = Self::aligned(self.trailing_zeros() + least, self.width);
        let high_zeros = Self::at_most(low_bits(self.active_bits() + most), self.width);
        low_zeros.refine(high_zeros)
    }

    pub fn lshr(self, amount: Self) -> Self {
        let (least, most) = self.shift_amounts(amount).into_inner();
        if least == most { self.lshr_by(least) } else { Self::at_most(self.max() >> least, self.width) }
    }

    pub fn ashr(self, amount: Self) -> Self {
        let (least, most) = self.shift_amounts(amount).into_inner();
        if least == most {
            self.ashr_by(least)
        } else if self.is_non_negative() {
            self.lshr(amount)
        } else {
            Self::unknown(self.width)
        }
    }

    pub fn zext(self, width: u32) -> Self {
        Self::new(!self.max(), self.ones, width)
    }

    pub fn sext(self, width: u32) -> Self {
        let extend = |bits: u64| ((bits << (64 - self.width)) as i64 >> (64 - self.width)) as u64;
        Self::new(extend(self.zeros), extend(self.ones), width)
    }

    pub fn trunc(self, width: u32) -> Self {
        Self::new(self.zeros, self.ones, width)
    }

    /// Whether the two are equal, if that is known.
    pub fn equals(self, other: Self) -> Option<bool> {
        if (self.zeros & other.ones) | (self.ones & other.zeros) != 0 {
            return Some(false);
        }
        let are_constants = self.as_constant().is_some() && other.as_constant().is_some();
        are_constants.then_some(true)
    }

    pub fn unsigned_less(self, other: Self) -> Option<bool> {
        if self.max() < other.min() {
            Some(true)
        } else if self.min() >= other.max() {
            Some(false)
        } else {
            None
        }
    }

    pub fn signed_less(self, other: Self) -> Option<bool> {
        // Flipping the sign bits turns the signed order into the unsigned one.
        let sign = Self::constant(1 << (self.width - 1), self.width);
        self.xor(sign).unsigned_less(other.xor(sign))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operation_admits_its_true_result() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let width = [1, 4, 8, 32, 64][rng.usize(..5)];
            let mut sample = || {
                let value = rng.u64(..) & low_bits(rng.u32(0..=width));
                let known = rng.u64(..) | !low_bits(rng.u32(0..=width));
                (value, KnownBits::new(!value & known, value & known, width))
            };
            let (x, a) = sample();
            let (y, b) = sample();
            let signed = |value: u64| (value << (64 - width)) as i64 >> (64 - width);
            let count = y % u64::from(width);
            let results = [
                (a.xor(b), x ^ y),
                (a.add(b), x.wrapping_add(y)),
                (a.sub(b), x.wrapping_sub(y)),
                (a.mul(b), x.wrapping_mul(y)),
                (a.umin(b), x.min(y)),
                (a.udiv(b), x.checked_div(y).unwrap_or(0)),
                (a.urem(b), x.checked_rem(y).unwrap_or(0)),
                (a.shl(b), x << count),
                (a.lshr(b), x >> count),
                (a.ashr(b), (signed(x) >> count) as u64),
                (a.sext(64), signed(x) as u64),
            ];
            for (index, (known, value)) in results.into_iter().enumerate() {
                assert!(known.zeros & value == 0 && known.ones & !value == 0, "operation {index} on {a:?} and {b:?}");
            }
            assert_ne!(a.signed_less(b), Some(signed(x) >= signed(y)));
        }
    }
}
