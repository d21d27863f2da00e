//! Wrapping arithmetic on integer constants of 1 to 128 bits. What the IR leaves undefined gives `None`.

/// An integer constant, whose bits above the width are clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    bits: u128,
    width: u32,
}

impl Int {
    pub const MAX_WIDTH: u32 = 128;

    /// Drops the bits above `width`.
    pub fn new(bits: u128, width: u32) -> Self {
        Self { bits: bits & (u128::MAX >> (128 - width)), width }
    }

    /// An integer of the same width.
    fn with(self, bits: u128) -> Self {
        Self::new(bits, self.width)
    }

    pub fn unsigned(self) -> u128 {
        self.bits
    }

    pub fn signed(self) -> i128 {
        (self.bits << (128 - self.width)) as i128 >> (128 - self.width)
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn is_all_ones(self) -> bool {
        self.signed() == -1
    }

    /// Zero-extends or truncates.
    pub fn zext(self, width: u32) -> Self {
        Self::new(self.bits, width)
    }

    /// Sign-extends or truncates.
    pub fn sext(self, width: u32) -> Self {
        Self::new(self.signed() as u128, width)
    }

    pub fn add(self, other: Self) -> Self {
        self.with(self.bits.wrapping_add(other.bits))
    }

    pub fn sub(self, other: Self) -> Self {
        self.with(self.bits.wrapping_sub(other.bits))
    }

    pub fn mul(self, other: Self) -> Self {
        self.with(self.bits.wrapping_mul(other.bits))
    }

    pub fn and(self, other: Self) -> Self {
        self.with(self.bits & other.bits)
    }

    pub fn or(self, other: Self) -> Self {
        self.with(self.bits | other.bits)
    }

    pub fn xor(self, other: Self) -> Self {
        self.with(self.bits ^ other.bits)
    }

    pub fn udiv(self, other: Self) -> Option<Self> {
        Some(self.with(self.bits.checked_div(other.bits)?))
    }

    pub fn urem(self, other: Self) -> Option<Self> {
        Some(self.with(self.bits.checked_rem(other.bits)?))
    }

    pub fn sdiv(self, other: Self) -> Option<Self> {
        Some(self.with(self.signed().checked_div(other.signed())? as u128))
    }

    pub fn srem(self, other: Self) -> Option<Self> {
        Some(self.with(self.signed().checked_rem(other.signed())? as u128))
    }

    /// This integer as the amount of a shift, if it is below the width.
    fn as_shift(self, width: u32) -> Option<u32> {
        (self.bits < width.into()).then_some(self.bits as u32)
    }

    pub fn shl(self, amount: Self) -> Option<Self> {
        Some(self.with(self.bits << amount.as_shift(self.width)?))
    }

    pub fn lshr(self, amount: Self) -> Option<Self> {
        Some(self.with(self.bits >> amount.as_shift(self.width)?))
    }

    pub fn ashr(self, amount: Self) -> Option<Self> {
        Some(self.with((self.signed() >> amount.as_shift(self.width)?) as u128))
    }

    /// The high half of `self:low`, shifted left by `amount` modulo the width.
    pub fn fshl(self, low: Self, amount: Self) -> Self {
        let count = (amount.bits % u128::from(self.width)) as u32;
        self.with((self.bits << count) | low.bits.unbounded_shr(self.width - count))
    }

    /// The low half of `self:low`, shifted right by `amount` modulo the width.
    pub fn fshr(self, low: Self, amount: Self) -> Self {
        let count = (amount.bits % u128::from(self.width)) as u32;
        self.with(self.bits.unbounded_shl(self.width - count) | (low.bits >> count))
    }

    pub fn umin(self, other: Self) -> Self {
        if self.bits < other.bits { self } else { other }
    }

    pub fn umax(self, other: Self) -> Self {
        if self.bits > other.bits { self } else { other }
    }

    pub fn smin(self, other: Self) -> Self {
        if self.signed() < other.signed() { self } else { other }
    }

    pub fn smax(self, other: Self) -> Self {
        if self.signed() > other.signed() { self } else { other }
    }

    pub fn abs(self) -> Self {
        self.with(self.signed().unsigned_abs())
    }

    pub fn ctpop(self) -> Self {
        self.with(self.bits.count_ones().into())
    }

    pub fn ctlz(self) -> Self {
        self.with((self.bits.leading_zeros() - (128 - self.width)).into())
    }

    pub fn cttz(self) -> Self {
        self.with(self.bits.trailing_zeros().min(self.width).into())
    }

    pub fn bitreverse(self) -> Self {
        self.with(self.bits.reverse_bits() >> (128 - self.width))
    }

    pub fn bswap(self) -> Self {
        self.with(self.bits.swap_bytes() >> (128 - self.width))
    }
}
