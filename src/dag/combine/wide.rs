//! Integer operations of any width, on lists of dwords that start with the lowest.

use smallvec::smallvec;

use super::boolean::is_equality;
use crate::dag::graph::Dag;
use crate::dag::node::{AddOrSub, End, Extreme, Node, Pieces, Shift, Unit};
use crate::ir::Sign;
use crate::isa::{Condition, Number, Opcode};

impl Dag<'_> {
    /// A `bits`-wide integer, extended or cut to `count` dwords.
    pub fn resize(&mut self, value: &[Node], bits: u32, count: usize, sign: Sign) -> Pieces {
        if count < value.len() {
            return Pieces::from_slice(&value[..count]);
        }
        let mut pieces = Pieces::from_slice(value);
        let top = value.len() - 1;
        pieces[top] = self.extend(pieces[top], bits - 32 * top as u32, sign);
        if count > value.len() {
            let fill = self.extension_of(pieces[top], sign);
            pieces.resize(count, fill);
        }
        pieces
    }

    /// Extends a `bits`-wide integer over the garbage in its top dword.
    pub fn extend_pieces(&mut self, value: &[Node], bits: u32, sign: Sign) -> Pieces {
        self.resize(value, bits, value.len(), sign)
    }

    fn on_pairs(&mut self, a: &[Node], b: &[Node], operation: fn(&mut Self, Node, Node) -> Node) -> Pieces {
        let a = self.tuple(a);
        let b = self.tuple(b);
        let result = operation(self, a, b);
        self.parts(result)
    }

    pub fn add_pieces(&mut self, op: AddOrSub, a: &[Node], b: &[Node]) -> Pieces {
        match (a.len(), op) {
            (1, AddOrSub::Add) => smallvec![self.add(a[0], b[0])],
            (1, AddOrSub::Sub) => smallvec![self.sub(a[0], b[0])],
            (2, AddOrSub::Add) => self.on_pairs(a, b, Self::add64),
            (2, AddOrSub::Sub) => self.on_pairs(a, b, Self::sub64),
            _ => self.add_with_carry(op, a, b).0,
        }
    }

    /// The sum or difference, and the carry or borrow out of its top dword. The chain runs on the vector unit.
    pub fn add_with_carry(&mut self, op: AddOrSub, a: &[Node], b: &[Node]) -> (Pieces, Node) {
        let [without_carry, with_carry] = match op {
            AddOrSub::Add => [Opcode::v_add_co_u32, Opcode::v_addc_co_u32],
            AddOrSub::Sub => [Opcode::v_sub_co_u32, Opcode::v_subb_co_u32],
        };
        let mut sum = Pieces::new();
        let mut carry = None;
        for (&x, &y) in a.iter().zip(b) {
            // Until the first carry, a zero dword needs no instruction.
            if carry.is_none() && self.is_zero(y) {
                sum.push(x);
            } else if carry.is_none() && self.is_zero(x) && op == AddOrSub::Add {
                sum.push(y);
            } else {
                let piece = match carry {
                    None => self.vector(without_carry, &[x, y]),
                    Some(carry) => self.vector(with_carry, &[x, y, carry]),
                };
                carry = Some(self.carry_out(piece));
                sum.push(piece);
            }
        }
        (sum, carry.unwrap_or_else(|| self.boolean(false)))
    }

    /// Long multiplication, cut to the width of the factors.
    pub fn mul_pieces(&mut self, a: &[Node], b: &[Node]) -> Pieces {
        match a.len() {
            1 => return smallvec![self.mul(a[0], b[0])],
            2 => return self.on_pairs(a, b, Self::mul64),
            _ => {}
        }
        let zero = self.int(0);
        let mut product: Pieces = smallvec![zero; a.len()];
        for (row, &x) in a.iter().enumerate() {
            if x == zero {
                continue;
            }
            let mut carry = zero;
            for (sum, &y) in product[row..].iter_mut().zip(b) {
                // carry:sum = x * y + sum + carry, which cannot overflow a pair
                let mut term = self.mul_wide(x, y, Sign::Unsigned);
                for addend in [*sum, carry] {
                    let addend = self.widen(addend, Sign::Unsigned);
                    term = self.add64(term, addend);
                }
                [*sum, carry] = self.low_high(term);
            }
        }
        product
    }

    /// Shifts by a constant. For a shift to the right, the top dword must be extended.
    pub fn shift_pieces_by(&mut self, shift: Shift, value: &[Node], count: u32) -> Pieces {
        let fill = self.extension_of(value[value.len() - 1], shift.sign());
        let piece = |index: i64| match usize::try_from(index) {
            Ok(index) if index < value.len() => value[index],
            _ => fill,
        };

        // A shift to the left is one to the right by a negative count. Each dword is then cut from two neighbours.
        let right = if shift == Shift::Shl { -i64::from(count) } else { i64::from(count) };
        let dwords = right.div_euclid(32);
        let bits = right.rem_euclid(32) as u32;
        let mut shifted = Pieces::new();
        for index in dwords..dwords + value.len() as i64 {
            shifted.push(self.funnel_on_same_unit(piece(index + 1), piece(index), bits));
        }
        shifted
    }

    /// [`Dag::align_bit_by`], which stays on the scalar unit if its arguments are there.
    fn funnel_on_same_unit(&mut self, high: Node, low: Node, count: u32) -> Node {
        let joined = self.align_bit_by(high, low, count);
        if self.unit_of(&[high, low]) == Unit::Vector || !self.is_vector(joined) {
            return joined;
        }
        // h:l >> c  =>  (h << (32 - c)) | (l >> c)
        let high = self.shl(high, 32 - count);
        let low = self.lshr(low, count);
        self.or(high, low)
    }

    /// Shifts by a dword whose value is below the width. For a shift to the right, the top dword must be extended.
    pub fn shift_pieces(&mut self, shift: Shift, value: &[Node], count: Node) -> Pieces {
        if let [only] = *value {
            return smallvec![self.shift(shift, only, count)];
        }
        if let [low, high] = *value {
            let pair = self.pair(low, high);
            let shifted = self.shift64(shift, pair, count);
            return self.parts(shifted);
        }
        if let Some(count) = self.as_const(count) {
            return self.shift_pieces_by(shift, value, count);
        }

        // A barrel shifter moves whole dwords, with a stage for each bit of the count from 32 up.
        let mut pieces = Pieces::from_slice(value);
        for stage in 0..=(value.len() - 1).ilog2() {
            let step = 32 << stage;
            let is_set = self.test_bits(count, step);
            let moved = self.shift_pieces_by(shift, &pieces, step);
            pieces = self.select_pieces(is_set, &moved, &pieces);
        }

        // Funnel shifts do the rest.
        let fill = self.extension_of(value[value.len() - 1], shift.sign());
        pieces.insert(if shift == Shift::Shl { 0 } else { value.len() }, fill);
        let mut shifted = Pieces::new();
        for neighbours in pieces.windows(2) {
            shifted.push(match shift {
                Shift::Shl => self.funnel_left(neighbours[1], neighbours[0], count),
                Shift::LShr | Shift::AShr => self.align_bit(neighbours[1], neighbours[0], count),
            });
        }
        shifted
    }

    pub fn select_pieces(&mut self, test: Node, yes: &[Node], no: &[Node]) -> Pieces {
        let mut chosen = Pieces::new();
        for (&yes, &no) in yes.iter().zip(no) {
            chosen.push(self.select(test, yes, no));
        }
        chosen
    }

    /// Compares integers whose top dwords are extended.
    pub fn compare_pieces(&mut self, condition: Condition, sign: Sign, a: &[Node], b: &[Node]) -> Node {
        let number = match (a.len(), sign) {
            (1, Sign::Unsigned) => Number::U32,
            (1, Sign::Signed) => Number::I32,
            (2, Sign::Unsigned) => Number::U64,
            (2, Sign::Signed) => Number::I64,
            _ if is_equality(condition) => return self.compare_for_equality(condition, a, b),
            _ => return self.compare_for_order(condition, sign, a, b),
        };
        let a = self.tuple(a);
        let b = self.tuple(b);
        self.compare(condition, number, a, b)
    }

    /// `a == b  =>  ((a0 ^ b0) | (a1 ^ b1) | ...) == 0`
    pub(super) fn compare_for_equality(&mut self, condition: Condition, a: &[Node], b: &[Node]) -> Node {
        let mut difference = self.int(0);
        for (&x, &y) in a.iter().zip(b) {
            let differing = self.xor(x, y);
            difference = self.or(difference, differing);
        }
        self.compare_const(condition, difference, 0)
    }

    /// `ah:al < bh:bl  =>  ah == bh ? al < bl : ah < bh`, 64 bits at a time. Only the top ones have a sign.
    fn compare_for_order(&mut self, condition: Condition, sign: Sign, a: &[Node], b: &[Node]) -> Node {
        let mut result = self.compare_pieces(condition, Sign::Unsigned, &a[..2], &b[..2]);
        for (index, (x, y)) in a.chunks(2).zip(b.chunks(2)).enumerate().skip(1) {
            let is_top = 2 * index + 2 >= a.len();
            let own = self.compare_pieces(condition, if is_top { sign } else { Sign::Unsigned }, x, y);
            let are_equal = self.compare_pieces(Condition::Eq, Sign::Unsigned, x, y);
            result = self.select(are_equal, result, own);
        }
        result
    }

    /// The number of zeros at one end of a zero-extended integer of `bits` bits, or all ones if it is zero.
    pub fn find_one_in_pieces(&mut self, value: &[Node], bits: u32, end: End) -> Node {
        let mut value = Pieces::from_slice(value);
        if end == End::Leading {
            value = self.shift_pieces_by(Shift::Shl, &value, 32 * value.len() as u32 - bits);
            value.reverse();
        }

        let mut count = self.find_one(value[0], end);
        for (index, &piece) in value.iter().enumerate().skip(1) {
            // A dword's own count is below 32 or is all ones. The union adds to the former, and keeps the latter.
            let own = self.find_one(piece, end);
            let before = self.int(32 * index as u32);
            let total = self.or(own, before);
            count = self.min_max(count, total, Extreme::Min, Sign::Unsigned);
        }
        count
    }
}
