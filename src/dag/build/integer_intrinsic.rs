//! LLVM's generic integer intrinsics, at any width.

use smallvec::smallvec;

use super::Builder;
use crate::dag::node::{AddOrSub, End, Extreme, Node, Op as NodeOp, Pieces, Shift, Unit};
use crate::ir::{IntPredicate, Intrinsic, Sign, Value};
use crate::isa::Opcode::*;

/// The way in which a funnel shift goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Funnel {
    /// `fshl`, which gives the high half.
    Left,
    /// `fshr`, which gives the low half.
    Right,
}

impl Builder<'_, '_> {
    /// `None` if the intrinsic is not one of these.
    pub(super) fn integer_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pieces> {
        use Intrinsic::*;
        let bits = self.body.ty(*self.body.operands(inst).first()?).scalar_bits();
        Some(match intrinsic {
            SMin => self.min_max_intrinsic(inst, Extreme::Min, Sign::Signed),
            SMax => self.min_max_intrinsic(inst, Extreme::Max, Sign::Signed),
            UMin => self.min_max_intrinsic(inst, Extreme::Min, Sign::Unsigned),
            UMax => self.min_max_intrinsic(inst, Extreme::Max, Sign::Unsigned),
            Abs => self.unary(inst, &|this, value| this.abs(bits, value)),
            Ctpop => self.unary(inst, &|this, value| this.count_ones(bits, value)),
            Ctlz => self.unary(inst, &|this, value| this.count_zeros(inst, End::Leading, bits, value)),
            Cttz => self.unary(inst, &|this, value| this.count_zeros(inst, End::Trailing, bits, value)),
            Bswap | BitReverse => self.unary(inst, &|this, value| this.reverse(intrinsic, bits, value)),
            Fshl | Fshr => {
                let funnel = if intrinsic == Fshl { Funnel::Left } else { Funnel::Right };
                self.elementwise(inst, |this, [high, low, count]| this.funnel_shift(funnel, bits, high, low, count))
            }
            UAddWithOverflow => self.with_overflow(inst, AddOrSub::Add, bits),
            USubWithOverflow => self.with_overflow(inst, AddOrSub::Sub, bits),
            UAddSat => self.elementwise(inst, |this, [a, b]| this.saturating(AddOrSub::Add, bits, a, b)),
            USubSat => self.elementwise(inst, |this, [a, b]| this.saturating(AddOrSub::Sub, bits, a, b)),
            _ => return None,
        })
    }

    /// Applies an operation on dwords to each element. An i1 becomes a dword for it, and a boolean again afterwards.
    fn unary(&mut self, inst: Value, operation: &dyn Fn(&mut Self, &[Node]) -> Pieces) -> Pieces {
        let bits = self.operand_type(inst, 0).scalar_bits();
        self.elementwise(inst, |this, [value]| {
            let value = this.resize(value, bits, bits.max(2), Sign::Unsigned);
            let result = operation(this, &value);
            this.resize(&result, bits.max(2), bits, Sign::Unsigned)
        })
    }

    fn min_max_intrinsic(&mut self, inst: Value, extreme: Extreme, sign: Sign) -> Pieces {
        let ty = self.body.ty(inst);
        if let Some(operands) = self.packable_operands::<2>(inst) {
            let opcode = match (extreme, sign) {
                (Extreme::Min, Sign::Unsigned) => v_pk_min_u16,
                (Extreme::Min, Sign::Signed) => v_pk_min_i16,
                (Extreme::Max, Sign::Unsigned) => v_pk_max_u16,
                (Extreme::Max, Sign::Signed) => v_pk_max_i16,
            };
            return self.packed(opcode, ty, operands);
        }
        self.elementwise(inst, |this, [a, b]| this.min_max(ty.scalar_bits(), a, b, extreme, sign))
    }

    fn min_max(&mut self, bits: u32, a: &[Node], b: &[Node], extreme: Extreme, sign: Sign) -> Pieces {
        if (2..=32).contains(&bits) {
            let a = self.dag.extend(a[0], bits, sign);
            let b = self.dag.extend(b[0], bits, sign);
            return smallvec![self.dag.min_max(a, b, extreme, sign)];
        }
        // min(a, b)  =>  a < b ? a : b
        let is_less = self.compare(if sign.is_signed() { IntPredicate::Slt } else { IntPredicate::Ult }, bits, a, b);
        match extreme {
            Extreme::Min => self.dag.select_pieces(is_less, a, b),
            Extreme::Max => self.dag.select_pieces(is_less, b, a),
        }
    }

    fn abs(&mut self, bits: u32, value: &[Node]) -> Pieces {
        let value = self.dag.extend_pieces(value, bits, Sign::Signed);

        // abs(x)  =>  smax(x, 0 - x)
        if let [only] = value[..] {
            let negated = self.dag.neg(only);
            return smallvec![self.dag.min_max(only, negated, Extreme::Max, Sign::Signed)];
        }
        // abs(x)  =>  (x ^ s) - s, where each bit of s is the sign of x
        let sign: Pieces = smallvec![self.dag.ashr(value[value.len() - 1], 31); value.len()];
        let flipped = self.bitwise(NodeOp::Xor, &value, &sign);
        self.dag.add_pieces(AddOrSub::Sub, &flipped, &sign)
    }

    fn count_ones(&mut self, bits: u32, value: &[Node]) -> Pieces {
        let mut total = self.dag.int(0);
        for piece in self.dag.extend_pieces(value, bits, Sign::Unsigned) {
            let ones = self.dag.count_ones(piece);
            total = self.dag.add(ones, total);
        }
        self.dag.resize(&[total], 32, value.len(), Sign::Unsigned)
    }

    fn count_zeros(&mut self, inst: Value, end: End, bits: u32, value: &[Node]) -> Pieces {
        let value = self.dag.extend_pieces(value, bits, Sign::Unsigned);
        let mut count = self.dag.find_one_in_pieces(&value, bits, end);

        let is_zero_poison = self.immediate(inst, 1) != 0;
        if !is_zero_poison {
            let width = self.dag.int(bits);
            count = self.dag.min_max(count, width, Extreme::Min, Sign::Unsigned);
        }
        self.dag.resize(&[count], 32, value.len(), Sign::Unsigned)
    }

    /// Reverses the bytes or the bits of whole dwords, and then shifts out the garbage, which is now at the bottom.
    fn reverse(&mut self, intrinsic: Intrinsic, bits: u32, value: &[Node]) -> Pieces {
        let mut reversed = Pieces::new();
        for &piece in value.iter().rev() {
            reversed.push(match intrinsic {
                Intrinsic::Bswap => self.dag.swap_bytes(piece),
                _ => self.dag.reverse_bits(piece),
            });
        }
        self.dag.shift_pieces_by(Shift::LShr, &reversed, bits.next_multiple_of(32) - bits)
    }

    fn funnel_shift(&mut self, funnel: Funnel, bits: u32, high: &[Node], low: &[Node], count: &[Node]) -> Pieces {
        match (bits, funnel) {
            (1, Funnel::Left) => return Pieces::from_slice(high),
            (1, Funnel::Right) => return Pieces::from_slice(low),
            (32, Funnel::Left) => return smallvec![self.dag.funnel_left(high[0], low[0], count[0])],
            (32, Funnel::Right) => return smallvec![self.dag.align_bit(high[0], low[0], count[0])],
            _ => {}
        }

        let count = self.count_modulo_width(count, bits);
        if bits.is_multiple_of(32)
            && let Some(count) = self.dag.as_const(count)
        {
            let right = if funnel == Funnel::Left { bits - count } else { count };
            return self.funnel_right_by(high, low, right);
        }

        // fshl(h, l, n)  =>  (h << n) | ((l >> 1) >> (bits - 1 - n))
        // fshr(h, l, n)  =>  ((h << 1) << (bits - 1 - n)) | (l >> n)
        // One side shifts in two steps, so that no count reaches the width.
        let one = self.dag.int(1);
        let last = self.dag.int(bits - 1);
        let rest = self.dag.sub(last, count);
        let (high_counts, low_counts): (&[Node], &[Node]) = match funnel {
            Funnel::Left => (&[count], &[one, rest]),
            Funnel::Right => (&[one, rest], &[count]),
        };
        let high = self.shift_in_steps(Shift::Shl, bits, high, high_counts);
        let low = self.shift_in_steps(Shift::LShr, bits, low, low_counts);
        self.bitwise(NodeOp::Or, &high, &low)
    }

    /// The low half of `high:low >> count`, for whole dwords and a count of at most their width.
    fn funnel_right_by(&mut self, high: &[Node], low: &[Node], count: u32) -> Pieces {
        // The dword on top is never read. It only completes the last pair for a count of the full width.
        let both: Pieces = low.iter().chain(high).chain(&high[..1]).copied().collect();
        let mut pieces = Pieces::new();
        for neighbours in both[count as usize / 32..].windows(2).take(low.len()) {
            pieces.push(self.dag.align_bit_by(neighbours[1], neighbours[0], count));
        }
        pieces
    }

    fn shift_in_steps(&mut self, shift: Shift, bits: u32, value: &[Node], counts: &[Node]) -> Pieces {
        let mut value = Pieces::from_slice(value);
        for &count in counts {
            value = self.shift(shift, bits, &value, count);
        }
        value
    }

    /// A `bits`-wide count modulo `bits`, as a dword.
    fn count_modulo_width(&mut self, count: &[Node], bits: u32) -> Node {
        if bits.is_power_of_two() {
            return self.dag.and_const(count[0], bits - 1);
        }

        // Long division, from the top digit: rest = ((rest << digit_bits) | digit) % bits. The dividend stays below
        // 2^32 / bits, where multiplying by the rounded-up reciprocal gives the exact quotient.
        let count = self.extended(count, bits, Sign::Unsigned);
        let reciprocal = self.dag.int(u32::MAX / bits + 1);
        let divisor = self.dag.int(bits);
        let digit_bits = if bits < 1 << 12 { 8 } else { 1 };
        let mut rest = self.dag.int(0);
        for position in (0..bits).step_by(digit_bits as usize).rev() {
            let digit = self.dag.lshr(count[position as usize / 32], position % 32);
            let digit = self.dag.extend(digit, digit_bits, Sign::Unsigned);
            let carried = self.dag.shl(rest, digit_bits);
            let dividend = self.dag.or(carried, digit);

            let product = self.dag.mul_wide(dividend, reciprocal, Sign::Unsigned);
            let quotient = self.dag.part(product, 1);
            let multiple = self.dag.mul(quotient, divisor);
            rest = self.dag.sub(dividend, multiple);
        }
        rest
    }

    /// The pieces of all the sums, and then all the flags.
    fn with_overflow(&mut self, inst: Value, op: AddOrSub, bits: u32) -> Pieces {
        let mut flags = Pieces::new();
        let mut pieces = self.elementwise(inst, |this, [a, b]| {
            let (sum, overflows) = this.overflowing(op, bits, a, b);
            flags.push(overflows);
            sum
        });
        pieces.extend(flags);
        pieces
    }

    /// An unsigned sum or difference, and whether it wraps.
    fn overflowing(&mut self, op: AddOrSub, bits: u32, a: &[Node], b: &[Node]) -> (Pieces, Node) {
        if bits.is_multiple_of(32) && self.dag.unit_of(a).max(self.dag.unit_of(b)) == Unit::Vector {
            return self.dag.add_with_carry(op, a, b);
        }
        let result = if bits == 1 { self.bitwise(NodeOp::Xor, a, b) } else { self.dag.add_pieces(op, a, b) };
        let overflows = match op {
            AddOrSub::Add => self.compare(IntPredicate::Ult, bits, &result, a),
            AddOrSub::Sub => self.compare(IntPredicate::Ult, bits, a, b),
        };
        (result, overflows)
    }

    fn saturating(&mut self, op: AddOrSub, bits: u32, a: &[Node], b: &[Node]) -> Pieces {
        let can_clamp = self.dag.target.processor.has_integer_clamp && self.dag.unit_of(&[a[0], b[0]]) == Unit::Vector;
        if can_clamp && matches!(bits, 16 | 32) {
            let opcode = match (op, bits) {
                (AddOrSub::Add, 16) => v_add_u16,
                (AddOrSub::Sub, 16) => v_sub_u16,
                (AddOrSub::Add, _) => v_add_co_u32,
                (AddOrSub::Sub, _) => v_sub_co_u32,
            };
            return smallvec![self.dag.clamped(opcode, &[a[0], b[0]])];
        }

        // uadd_sat(a, b)  =>  a + umin(~a, b), and usub_sat(a, b)  =>  a - umin(a, b)
        if (2..=32).contains(&bits) {
            let room = if op == AddOrSub::Add { self.dag.xor_const(a[0], u32::MAX) } else { a[0] };
            let amount = self.min_max(bits, &[room], b, Extreme::Min, Sign::Unsigned);
            return self.dag.add_pieces(op, a, &amount);
        }

        // uadd_sat(a, b)  =>  overflows ? -1 : a + b, and usub_sat(a, b)  =>  overflows ? 0 : a - b
        let (result, overflows) = self.overflowing(op, bits, a, b);
        let limit = match op {
            _ if bits == 1 => self.dag.boolean(op == AddOrSub::Add),
            AddOrSub::Add => self.dag.int(u32::MAX),
            AddOrSub::Sub => self.dag.int(0),
        };
        let limit: Pieces = smallvec![limit; result.len()];
        self.dag.select_pieces(overflows, &limit, &result)
    }
}
