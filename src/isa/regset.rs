//! Sets of physical registers, as bits in a few machine words.

use super::Reg;
use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Range};

/// A set of the registers of all banks. A member is a [unit](Reg::unit).
pub type RegSet = RegBits<{ Reg::UNITS / 64 }>;

/// A set of the registers of one bank, a third the size of a [`RegSet`]. A member is an [index](Reg::index).
pub type BankSet = RegBits<{ Reg::VGPRS as usize / 64 }>;

/// A set of numbers below `64 * WORDS`, each of which stands for one 32-bit register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegBits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RegBits<WORDS> {
    pub const CAPACITY: u32 = 64 * WORDS as u32;
    pub const EMPTY: Self = RegBits([0; WORDS]);

    /// The set in which each run of 64 numbers has these members.
    pub const fn repeating(bits: u64) -> Self {
        RegBits([bits; WORDS])
    }

    /// The set with one member, which must be below the capacity.
    #[inline]
    pub fn single(number: u32) -> Self {
        let mut set = Self::EMPTY;
        set.0[number as usize / 64] = 1 << (number % 64);
        set
    }

    /// The numbers of the range that are below the capacity.
    #[inline]
    pub fn range(numbers: Range<u32>) -> Self {
        Self::below(numbers.end) & !Self::below(numbers.start)
    }

    #[inline]
    fn below(end: u32) -> Self {
        RegBits(array::from_fn(|word| {
            let members = end.saturating_sub(64 * word as u32).min(64);
            u64::MAX.unbounded_shr(64 - members)
        }))
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        number < Self::CAPACITY && self.0[number as usize / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest member.
    #[inline]
    pub fn first(&self) -> Option<u32> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word as u32 + self.0[word].trailing_zeros())
    }

    /// One more than the highest member, or 0 if there is none.
    #[inline]
    pub fn end(&self) -> u32 {
        let last = self.0.iter().rposition(|&bits| bits != 0);
        last.map_or(0, |word| 64 * word as u32 + 64 - self.0[word].leading_zeros())
    }

    /// Subtracts `by`, which must be below 64, from each member. Those that would be negative drop out.
    #[inline]
    pub fn shifted_down(&self, by: u32) -> Self {
        RegBits(array::from_fn(|word| {
            let above = self.0.get(word + 1).copied().unwrap_or(0);
            self.0[word] >> by | above.unbounded_shl(64 - by)
        }))
    }

    /// The members, from the lowest up.
    pub fn iter(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0[first as usize / 64] ^= 1 << (first % 64);
            Some(first)
        })
    }
}

impl RegSet {
    /// The SGPRs, and the special registers that can be written.
    pub const SCALAR: RegSet = RegBits([!0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// The VGPRs and the AGPRs.
    pub const VECTOR: RegSet = RegBits([0, 0, 0, 0, !0, !0, !0, !0, !0, !0, !0, !0]);

    pub fn of(regs: impl IntoIterator<Item = Reg>) -> RegSet {
        let mut set = RegSet::EMPTY;
        set.extend(regs);
        set
    }

    /// Adds each dword of `reg`.
    #[inline]
    pub fn insert(&mut self, reg: Reg) {
        for unit in reg.units() {
            self.0[unit / 64] |= 1 << (unit % 64);
        }
    }

    /// Whether any dword of `reg` is a member.
    #[inline]
    pub fn overlaps(&self, reg: Reg) -> bool {
        reg.units().any(|unit| self.contains(unit as u32))
    }

    /// The lowest member, as a register of one dword.
    pub fn first_reg(&self) -> Option<Reg> {
        self.first().map(|unit| Reg::from_unit(unit as u16, 1))
    }
}

impl Extend<Reg> for RegSet {
    fn extend<I: IntoIterator<Item = Reg>>(&mut self, regs: I) {
        for reg in regs {
            self.insert(reg);
        }
    }
}

impl From<Reg> for BankSet {
    fn from(reg: Reg) -> BankSet {
        let first = u32::from(reg.index());
        BankSet::range(first..first + u32::from(reg.width()))
    }
}

impl FromIterator<u32> for BankSet {
    fn from_iter<I: IntoIterator<Item = u32>>(indices: I) -> BankSet {
        indices.into_iter().fold(BankSet::EMPTY, |set, index| set | BankSet::single(index))
    }
}

impl<const WORDS: usize> Default for RegBits<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitOr for RegBits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: Self) -> Self {
        self |= other;
        self
    }
}

impl<const WORDS: usize> BitOrAssign for RegBits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        for word in 0..WORDS {
            self.0[word] |= other.0[word];
        }
    }
}

impl<const WORDS: usize> BitAnd for RegBits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(mut self, other: Self) -> Self {
        self &= other;
        self
    }
}

impl<const WORDS: usize> BitAndAssign for RegBits<WORDS> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
    }
}

impl<const WORDS: usize> Not for RegBits<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        RegBits(array::from_fn(|word| !self.0[word]))
    }
}
