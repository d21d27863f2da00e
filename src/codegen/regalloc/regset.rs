//! Sets of the registers of one file, by number.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Range};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct RegSet([u64; 4]);

impl RegSet {
    pub const CAPACITY: u32 = 256;
    pub const EMPTY: RegSet = RegSet([0; 4]);

    /// The set in which each run of 64 registers has these members.
    pub const fn repeating(bits: u64) -> RegSet {
        RegSet([bits; 4])
    }

    pub fn of(number: u32) -> RegSet {
        let mut set = RegSet::EMPTY;
        set.0[number as usize / 64] = 1 << (number % 64);
        set
    }

    pub fn range(numbers: Range<u32>) -> RegSet {
        let below = |end: u32| {
            RegSet([0, 64, 128, 192].map(|first| u64::MAX.unbounded_shr(64 - end.saturating_sub(first).min(64))))
        };
        below(numbers.end) & !below(numbers.start)
    }

    pub fn contains(self, number: u32) -> bool {
        number < Self::CAPACITY && self.0[number as usize / 64] >> (number % 64) & 1 != 0
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn first(self) -> Option<u32> {
        (0..).zip(self.0).find(|&(_, word)| word != 0).map(|(index, word)| index * 64 + word.trailing_zeros())
    }

    /// One more than the highest member.
    pub fn end(self) -> u32 {
        let last = self.0.iter().rposition(|&word| word != 0);
        last.map_or(0, |index| index as u32 * 64 + 64 - self.0[index].leading_zeros())
    }

    /// Subtracts `by`, which is below 64, from each member.
    pub fn lowered(self, by: u32) -> RegSet {
        let [a, b, c, d] = self.0;
        RegSet([(a, b), (b, c), (c, d), (d, 0)].map(|(low, high)| low >> by | high.unbounded_shl(64 - by)))
    }

    pub fn iter(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.first().inspect(|&first| self.0[first as usize / 64] ^= 1 << (first % 64)))
    }
}

impl BitOr for RegSet {
    type Output = RegSet;

    fn bitor(self, other: RegSet) -> RegSet {
        let (a, b) = (self.0, other.0);
        RegSet([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }
}

impl BitOrAssign for RegSet {
    fn bitor_assign(&mut self, other: RegSet) {
        *self = *self | other;
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;

    fn bitand(self, other: RegSet) -> RegSet {
        let (a, b) = (self.0, other.0);
        RegSet([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl Not for RegSet {
    type Output = RegSet;

    fn not(self) -> RegSet {
        let a = self.0;
        RegSet([!a[0], !a[1], !a[2], !a[3]])
    }
}

impl FromIterator<u32> for RegSet {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> RegSet {
        numbers.into_iter().fold(RegSet::EMPTY, |set, number| set | RegSet::of(number))
    }
}

impl From<crate::isa::Reg> for RegSet {
    fn from(reg: crate::isa::Reg) -> RegSet {
        RegSet::range(reg.index().into()..u32::from(reg.index()) + u32::from(reg.width()))
    }
}
