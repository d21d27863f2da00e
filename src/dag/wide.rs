//! Integer operations of any width, on dwords from the lowest up.

use smallvec::smallvec;

use super::boolean::is_equality;
use super::node::{Dag, Node, Pieces, Shift, Unit};
use crate::isa::{Condition, Number, Opcode};

impl Dag<'_> {
    /// A `bits`-wide integer, extended or cut to `count` dwords.
    pub fn resize(&mut self, value: &[Node], bits: u32, count: usize, signed: bool) -> Pieces {
        let mut pieces = Pieces::from_slice(&value[..value.len().min(count)]);
        if count >= value.len() {
            let top = value.len() - 1;
            pieces[top] = self.extend(pieces[top], bits - 32 * top as u32, signed);
            if count > value.len() {
                let fill = self.fill(pieces[top], signed);
                pieces.resize(count, fill);
            }
        }
        pieces
    }

    /// The dword that extends a value with this top dword.
    fn fill(&mut self, top: Node, signed: bool) -> Node {
        if signed { self.shift_by(Shift::Arithmetic, top, 31) } else { self.int(0) }
    }

    fn on_pairs(&mut self, a: &[Node], b: &[Node], operation: fn(&mut Self, Node, Node) -> Node) -> Pieces {
        let (a, b) = (self.tuple(a), self.tuple(b));
        let result = operation(self, a, b);
        self.parts(result)
    }

    pub fn add_pieces(&mut self, a: &[Node], b: &[Node], subtract: bool) -> Pieces {
        match (a.len(), subtract) {
            (1, false) => smallvec![self.add(a[0], b[0])],
            (1, true) => smallvec![self.sub(a[0], b[0])],
            (2, _) => self.on_pairs(a, b, if subtract { Self::sub64 } else { Self::add64 }),
            _ => self.add_with_carry(a, b, subtract).0,
        }
    }

    /// The sum or difference, and the carry or borrow out of its top dword.
    pub fn add_with_carry(&mut self, a: &[Node], b: &[Node], subtract: bool) -> (Pieces, Node) {
        let (first, later) = match subtract {
            false => (Opcode::v_add_co_u32, Opcode::v_addc_co_u32),
            true => (Opcode::v_sub_co_u32, Opcode::v_subb_co_u32),
        };
        let mut carry = self.truth(false);
        let mut sum = Pieces::new();
        for (&x, &y) in a.iter().zip(b) {
            let piece = match self.as_truth(carry) {
                Some(_) if self.as_const(y) == Some(0) => x,
                Some(_) if self.as_const(x) == Some(0) && !subtract => y,
                known => {
                    let piece =
                        if known.is_some() { self.vector(first, &[x, y]) } else { self.vector(later, &[x, y, carry]) };
                    carry = self.flag(piece);
                    piece
                }
            };
            sum.push(piece);
        }
        (sum, carry)
    }

    pub fn mul_pieces(&mut self, a: &[Node], b: &[Node]) -> Pieces {
        match a.len() {
            1 => return smallvec![self.mul(a[0], b[0])],
            2 => return self.on_pairs(a, b, Self::mul64),
            _ => {}
        }
        let zero = self.int(0);
        let mut product: Pieces = smallvec![zero; a.len()];
        for (row, &x) in a.iter().enumerate().filter(|&(_, &x)| x != zero) {
            let mut carry = zero;
            for (sum, &y) in product[row..].iter_mut().zip(b) {
                // A product of dwords plus two more dwords cannot overflow a pair.
                let term = self.mul_wide(x, y, false);
                let term = [*sum, carry].into_iter().fold(term, |term, addend| {
                    let addend = self.widen(addend, false);
                    self.add64(term, addend)
                });
                [*sum, carry] = self.halves(term);
            }
        }
        product
    }

    /// Shifts by a constant. For a shift to the right, the top dword must be extended.
    pub fn shift_pieces(&mut self, shift: Shift, value: &[Node], count: u32) -> Pieces {
        let fill = self.fill(value[value.len() - 1], shift == Shift::Arithmetic);
        let right = if shift == Shift::Left { -i64::from(count) } else { count.into() };
        let piece =
            |index: i64| usize::try_from(index).ok().and_then(|index| value.get(index)).copied().unwrap_or(fill);
        let within = self.int(right.rem_euclid(32) as u32);
        let lowest = right.div_euclid(32);
        (lowest..lowest + value.len() as i64).map(|index| self.join(piece(index + 1), piece(index), within)).collect()
    }

    /// [`Dag::align_bit`] by a constant, kept on the scalar unit where its arguments are.
    fn join(&mut self, high: Node, low: Node, count: Node) -> Node {
        let joined = self.align_bit(high, low, count);
        if self.unit_of(&[high, low]) == Unit::Vector || !self.is_vector(joined) {
            return joined;
        }
        let count = self.as_const(count).expect("the count is constant");
        let (high, low) = (self.shift_by(Shift::Left, high, 32 - count), self.shift_by(Shift::Logical, low, count));
        self.or(high, low)
    }

    /// Shifts by a dword whose value is below the width.
    pub fn shift_pieces_by(&mut self, shift: Shift, value: &[Node], count: Node) -> Pieces {
        match (value, self.as_const(count)) {
            (&[only], _) => return smallvec![self.shift(shift, only, count)],
            (&[low, high], _) => {
                let pair = self.pair(low, high);
                let shifted = self.shift64(shift, pair, count);
                return self.parts(shifted);
            }
            (_, Some(count)) => return self.shift_pieces(shift, value, count),
            _ => {}
        }
        let mut pieces = Pieces::from_slice(value);
        for step in (0..=(value.len() - 1).ilog2()).map(|log| 32 << log) {
            let bit = self.mask(count, step);
            let is_set = self.compare_with(Condition::Lg, Number::U32, bit, 0);
            let moved = self.shift_pieces(shift, &pieces, step);
            pieces = self.select_pieces(is_set, &moved, &pieces);
        }
        let fill = self.fill(value[value.len() - 1], shift == Shift::Arithmetic);
        if shift == Shift::Left {
            pieces.insert(0, fill);
            return pieces.windows(2).map(|pair| self.funnel_left(pair[1], pair[0], count)).collect();
        }
        pieces.push(fill);
        pieces.windows(2).map(|pair| self.align_bit(pair[1], pair[0], count)).collect()
    }

    /// The high dword of `high:low`, shifted left by `count` modulo 32.
    pub fn funnel_left(&mut self, high: Node, low: Node, count: Node) -> Node {
        if let Some(count) = self.as_const(count) {
            let right = self.int(count.wrapping_neg());
            return if count % 32 == 0 { high } else { self.align_bit(high, low, right) };
        }
        if high == low {
            let zero = self.int(0);
            let right = self.sub(zero, count);
            return self.align_bit(high, low, right);
        }
        // One step first, since a shift to the right by 32 would be none.
        let one = self.int(1);
        let (low, high) = (self.align_bit(high, low, one), self.shift_by(Shift::Logical, high, 1));
        let rest = self.flip(count, u32::MAX);
        self.align_bit(high, low, rest)
    }

    pub fn select_pieces(&mut self, test: Node, yes: &[Node], no: &[Node]) -> Pieces {
        yes.iter().zip(no).map(|(&yes, &no)| self.select(test, yes, no)).collect()
    }

    /// Compares integers whose top dwords are extended.
    pub fn compare_integers(&mut self, holds: Condition, signed: bool, a: &[Node], b: &[Node]) -> Node {
        let number = match (a.len(), signed) {
            (1, false) => Number::U32,
            (1, true) => Number::I32,
            (2, false) => Number::U64,
            (2, true) => Number::I64,
            _ => return self.compare_pieces(holds, signed, a, b),
        };
        let (a, b) = (self.tuple(a), self.tuple(b));
        self.compare(holds, number, a, b)
    }

    pub(super) fn compare_pieces(&mut self, holds: Condition, signed: bool, a: &[Node], b: &[Node]) -> Node {
        if is_equality(holds) {
            let zero = self.int(0);
            let difference = a.iter().zip(b).fold(zero, |any, (&x, &y)| {
                let differing = self.xor(x, y);
                self.or(any, differing)
            });
            return self.compare(holds, Number::U32, difference, zero);
        }
        let mut result = self.compare_integers(holds, false, &a[..2], &b[..2]);
        for (index, (x, y)) in a.chunks(2).zip(b.chunks(2)).enumerate().skip(1) {
            let is_top = 2 * index + 2 >= a.len();
            let (own, equal) = (
                self.compare_integers(holds, signed && is_top, x, y),
                self.compare_integers(Condition::Eq, false, x, y),
            );
            result = self.select(equal, result, own);
        }
        result
    }

    /// The zeros at one end of an integer of `bits` bits, whose top dword is zero-extended.
    pub fn count_zeros(&mut self, value: &[Node], bits: u32, from_top: bool, may_be_zero: bool) -> Node {
        let mut value = Pieces::from_slice(value);
        if from_top {
            value = self.shift_pieces(Shift::Left, &value, 32 * value.len() as u32 - bits);
            value.reverse();
        }
        let mut count = self.find_one(value[0], from_top);
        for (index, &piece) in value.iter().enumerate().skip(1) {
            // A count is below 32 or all ones, so this adds to the first and keeps the second.
            let (own, before) = (self.find_one(piece, from_top), self.int(32 * index as u32));
            let total = self.or(own, before);
            count = self.min_max(count, total, false, false);
        }
        if may_be_zero {
            let all = self.int(bits);
            count = self.min_max(count, all, false, false);
        }
        count
    }
}
