//! Integer instructions and intrinsics of any width.

use smallvec::smallvec;

use super::Builder;
use crate::dag::boolean::is_equality;
use crate::dag::node::{Kind, Node, Op as Do, Pieces, Shift, Unit};
use crate::ir::{IntPredicate, Intrinsic, Op, Value};
use crate::isa::{Condition, Number, Opcode, Opcode::*};

fn condition(predicate: IntPredicate) -> Condition {
    use IntPredicate::*;
    match predicate {
        Eq => Condition::Eq,
        Ne => Condition::Lg,
        Ugt | Sgt => Condition::Gt,
        Uge | Sge => Condition::Ge,
        Ult | Slt => Condition::Lt,
        Ule | Sle => Condition::Le,
    }
}

impl Builder<'_, '_> {
    /// Truncates or extends an integer. Either width may be 1.
    pub(super) fn resize(&mut self, value: &[Node], from: u32, to: u32, signed: bool) -> Pieces {
        let count = to.div_ceil(32) as usize;
        match (from, to) {
            _ if from == to => Pieces::from_slice(value),
            (1, _) => {
                let low = self.dag.bool_to_int(value[0], if signed { u32::MAX } else { 1 });
                self.dag.resize(&[low], 32, count, signed)
            }
            (_, 1) => smallvec![self.dag.int_to_bool(value[0])],
            _ if to > from => self.dag.resize(value, from, count, signed),
            _ => {
                let mut pieces = Pieces::from_slice(&value[..count]);
                pieces[count - 1] = self.dag.demand(pieces[count - 1], u32::MAX >> (to.wrapping_neg() % 32));
                pieces
            }
        }
    }

    /// An integer with no garbage in its top dword.
    pub(super) fn extended(&mut self, value: &[Node], bits: u32, signed: bool) -> Pieces {
        self.resize(value, bits, bits.next_multiple_of(32), signed)
    }

    /// Applies a packed instruction to the lanes of 16-bit vectors in pairs, if the processor has such instructions.
    /// `prepare` may change the operands first.
    pub(super) fn packed<const N: usize>(
        &mut self,
        inst: Value,
        opcode: Opcode,
        prepare: impl FnOnce(&mut Self, &mut [Pieces; N]),
    ) -> Option<Pieces> {
        let ty = self.body.ty(inst);
        if !ty.is_vector() || ty.scalar_bits() != 16 || !self.dag.target.processor.has_packed_math {
            return None;
        }
        let mut operands = self.body.first_operands::<N>(inst).map(|operand| self.pieces(operand));
        if !ty.is_float() && operands.iter().all(|pieces| self.dag.unit_of(pieces) == Unit::Scalar) {
            return None;
        }
        prepare(self, &mut operands);
        let packed = operands.map(|pieces| self.pack_bits(&pieces, ty));
        let results: Pieces = (0..packed[0].len())
            .map(|index| self.dag.vector(opcode, &packed.each_ref().map(|dwords| dwords[index])))
            .collect();
        Some(self.unpack_bits(&results, ty))
    }

    pub(super) fn arithmetic(&mut self, inst: Value) -> Pieces {
        let (op, bits) = (self.body.op(inst), self.body.ty(inst).scalar_bits());
        let mut packed = |opcode, reversed: bool| {
            self.packed::<2>(inst, opcode, |_, operands| operands.rotate_left(reversed.into()))
        };
        let packed = match op {
            Op::Add => packed(v_pk_add_u16, false),
            Op::Sub => packed(v_pk_sub_u16, false),
            Op::Mul => packed(v_pk_mul_lo_u16, false),
            Op::Shl => packed(v_pk_lshlrev_b16, true),
            Op::LShr => packed(v_pk_lshrrev_b16, true),
            Op::AShr => packed(v_pk_ashrrev_i16, true),
            _ => None,
        };
        let bitwise = |this: &mut Self, op, a: &[Node], b: &[Node]| {
            a.iter().zip(b).map(|(&x, &y)| this.dag.bitwise(op, x, y)).collect()
        };
        packed.unwrap_or_else(|| {
            self.lanewise(inst, |this, [a, b]| match (op, bits) {
                (Op::And, _) | (Op::Mul, 1) => bitwise(this, Do::And, a, b),
                (Op::Or, _) => bitwise(this, Do::Or, a, b),
                (Op::Xor, _) | (Op::Add | Op::Sub, 1) => bitwise(this, Do::Xor, a, b),
                (_, 1) => Pieces::from_slice(a),
                (Op::Add | Op::Sub, _) => this.dag.add_pieces(a, b, op == Op::Sub),
                (Op::Mul, ..=24) => smallvec![this.narrow_mul(a[0], b[0])],
                (Op::Mul, _) => this.dag.mul_pieces(a, b),
                (Op::Shl, _) => this.shift(Shift::Left, bits, a, b[0]),
                (Op::LShr, _) => this.shift(Shift::Logical, bits, a, b[0]),
                _ => this.shift(Shift::Arithmetic, bits, a, b[0]),
            })
        })
    }

    /// A product of which at most 24 bits count, so the fast multiplier will do whatever the operands' garbage.
    fn narrow_mul(&mut self, a: Node, b: Node) -> Node {
        let product = self.dag.mul(a, b);
        let is_fast = |signed| self.dag.fits(a, 24, signed) && self.dag.fits(b, 24, signed);
        if self.dag.op(product) != Do::Mul || !self.dag.is_vector(product) || is_fast(false) || is_fast(true) {
            return product;
        }
        self.dag.vector(v_mul_u32_u24, &[a, b])
    }

    fn shift(&mut self, shift: Shift, bits: u32, value: &[Node], count: Node) -> Pieces {
        let count = if bits < 5 { self.dag.extend(count, bits, false) } else { count };
        if shift == Shift::Left {
            return self.dag.shift_pieces_by(shift, value, count);
        }
        let value = self.extended(value, bits, shift == Shift::Arithmetic);
        self.dag.shift_pieces_by(shift, &value, count)
    }

    pub(super) fn compare(&mut self, predicate: IntPredicate, bits: u32, a: &[Node], b: &[Node]) -> Node {
        let holds = condition(predicate);
        if bits == 1 && is_equality(holds) {
            let differs = self.dag.xor(a[0], b[0]);
            return if holds == Condition::Eq { self.dag.not(differs) } else { differs };
        }
        let are_extended = |signed| {
            bits < 32
                && [a[0], b[0]]
                    .iter()
                    .all(|&piece| self.dag[piece].unit == Unit::Const || self.dag.fits(piece, bits, signed))
        };
        let signed = predicate.is_signed() || is_equality(holds) && !are_extended(false) && are_extended(true);
        if bits == 16
            && self.dag.target.processor.has_16_bit_insts
            && self.dag.unit_of(&[a[0], b[0]]) == Unit::Vector
            && !are_extended(signed)
        {
            return self.dag.compare(holds, if signed { Number::I16 } else { Number::U16 }, a[0], b[0]);
        }
        let (a, b) = (self.extended(a, bits, signed), self.extended(b, bits, signed));
        self.dag.compare_integers(holds, signed, &a, &b)
    }

    /// `None` if the intrinsic is not one of the generic integer ones.
    pub(super) fn integer_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pieces> {
        use Intrinsic::*;
        let bits = self.body.ty(*self.body.operands(inst).first()?).scalar_bits();
        // An i1 is worked on as a dword.
        let unary = |this: &mut Self, operation: &dyn Fn(&mut Self, &[Node]) -> Pieces| {
            this.lanewise(inst, |this, [value]| {
                let value = this.resize(value, bits, bits.max(2), false);
                let result = operation(this, &value);
                this.resize(&result, bits.max(2), bits, false)
            })
        };
        let count = |this: &mut Self, count: Node| this.dag.resize(&[count], 32, bits.div_ceil(32) as usize, false);
        Some(match intrinsic {
            SMin | SMax | UMin | UMax => {
                let (greatest, signed) = (matches!(intrinsic, SMax | UMax), matches!(intrinsic, SMin | SMax));
                let packed = [[v_pk_min_u16, v_pk_min_i16], [v_pk_max_u16, v_pk_max_i16]];
                self.packed::<2>(inst, packed[usize::from(greatest)][usize::from(signed)], |_, _| {})
                    .unwrap_or_else(|| self.lanewise(inst, |this, [a, b]| this.min_max(bits, a, b, greatest, signed)))
            }
            Abs => unary(self, &|this, value| this.abs(bits, value)),
            Ctpop => unary(self, &|this, value| {
                let (value, zero) = (this.dag.resize(value, bits, value.len(), false), this.dag.int(0));
                let total = value.into_iter().fold(zero, |total, piece| {
                    let ones = this.dag.count_ones(piece);
                    this.dag.add(ones, total)
                });
                count(this, total)
            }),
            Ctlz | Cttz => unary(self, &|this, value| {
                let (value, may_be_zero) =
                    (this.dag.resize(value, bits, value.len(), false), this.immediate(inst, 1) == 0);
                let zeros = this.dag.count_zeros(&value, bits, intrinsic == Ctlz, may_be_zero);
                count(this, zeros)
            }),
            Bswap | BitReverse => unary(self, &|this, value| {
                let reverse =
                    |&piece| if intrinsic == Bswap { this.dag.swap_bytes(piece) } else { this.dag.reverse_bits(piece) };
                let reversed: Pieces = value.iter().rev().map(reverse).collect();
                this.dag.shift_pieces(Shift::Logical, &reversed, bits.wrapping_neg() % 32)
            }),
            Fshl | Fshr => self.lanewise(inst, |this, [high, low, count]| {
                this.funnel_shift(bits, high, low, count, intrinsic == Fshl)
            }),
            UAddWithOverflow | USubWithOverflow => {
                let mut flags = Pieces::new();
                let mut sums = self.lanewise(inst, |this, [a, b]| {
                    let (sum, flag) = this.overflowing(bits, a, b, intrinsic == USubWithOverflow);
                    flags.push(flag);
                    sum
                });
                sums.extend(flags);
                sums
            }
            UAddSat | USubSat => self.lanewise(inst, |this, [a, b]| this.saturating(bits, a, b, intrinsic == USubSat)),
            _ => return None,
        })
    }

    fn min_max(&mut self, bits: u32, a: &[Node], b: &[Node], greatest: bool, signed: bool) -> Pieces {
        if (2..=32).contains(&bits) {
            let [a, b] = [a[0], b[0]].map(|value| self.dag.extend(value, bits, signed));
            return smallvec![self.dag.min_max(a, b, greatest, signed)];
        }
        let less = self.compare(if signed { IntPredicate::Slt } else { IntPredicate::Ult }, bits, a, b);
        if greatest { self.dag.select_pieces(less, b, a) } else { self.dag.select_pieces(less, a, b) }
    }

    fn abs(&mut self, bits: u32, value: &[Node]) -> Pieces {
        let value = self.dag.resize(value, bits, value.len(), true);
        if let [only] = value[..] {
            let zero = self.dag.int(0);
            let negated = self.dag.sub(zero, only);
            return smallvec![self.dag.min_max(only, negated, true, true)];
        }
        let sign: Pieces = smallvec![self.dag.shift_by(Shift::Arithmetic, value[value.len() - 1], 31); value.len()];
        let flipped: Pieces = value.iter().map(|&piece| self.dag.xor(piece, sign[0])).collect();
        self.dag.add_pieces(&flipped, &sign, true)
    }

    fn funnel_shift(&mut self, bits: u32, high: &[Node], low: &[Node], count: &[Node], left: bool) -> Pieces {
        if bits == 1 {
            return Pieces::from_slice(if left { high } else { low });
        }
        if bits == 32 {
            let (high, low, count) = (high[0], low[0], count[0]);
            return smallvec![if left {
                self.dag.funnel_left(high, low, count)
            } else {
                self.dag.align_bit(high, low, count)
            }];
        }
        let count = self.modulo(count, bits);
        if let Some(count) = self.dag.as_const(count).filter(|_| bits.is_multiple_of(32)) {
            let right = if left { bits - count } else { count };
            let (both, within): (Pieces, _) =
                (low.iter().chain(high).chain(&high[..1]).copied().collect(), self.dag.int(right));
            let windows = both[right as usize / 32..].windows(2).take(low.len());
            return windows.map(|two| self.dag.align_bit(two[1], two[0], within)).collect();
        }
        // The other side takes one step first, so that no count reaches the width.
        let (last, one) = (self.dag.int(bits - 1), self.dag.int(1));
        let (own, other) = (&[count][..], &[one, self.dag.sub(last, count)][..]);
        let (high_counts, low_counts) = if left { (own, other) } else { (other, own) };
        let mut shifted = |shift, value: &[Node], counts: &[Node]| {
            counts.iter().fold(Pieces::from_slice(value), |value, &count| self.shift(shift, bits, &value, count))
        };
        let (high, low) = (shifted(Shift::Left, high, high_counts), shifted(Shift::Logical, low, low_counts));
        high.into_iter().zip(low).map(|(high, low)| self.dag.or(high, low)).collect()
    }

    /// A `bits`-wide count modulo `bits`, as a dword.
    fn modulo(&mut self, count: &[Node], bits: u32) -> Node {
        if bits.is_power_of_two() {
            return self.dag.mask(count[0], bits - 1);
        }
        // Horner's rule. The dividend stays below 2^32 / bits, where the rounded-up reciprocal is exact.
        let count = self.extended(count, bits, false);
        let (reciprocal, divisor) = (self.dag.int(u32::MAX / bits + 1), self.dag.int(bits));
        let step = if bits < 1 << 12 { 8 } else { 1 };
        let mut rest = self.dag.int(0);
        for position in (0..bits.div_ceil(step)).rev().map(|index| index * step) {
            let digit = self.dag.shift_by(Shift::Logical, count[position as usize / 32], position % 32);
            let (digit, before) = (self.dag.extend(digit, step, false), self.dag.shift_by(Shift::Left, rest, step));
            let dividend = self.dag.or(before, digit);
            let quotient = self.dag.mul_wide(dividend, reciprocal, false);
            let quotient = self.dag.part(quotient, 1);
            let multiple = self.dag.mul(quotient, divisor);
            rest = self.dag.sub(dividend, multiple);
        }
        rest
    }

    fn overflowing(&mut self, bits: u32, a: &[Node], b: &[Node], subtract: bool) -> (Pieces, Node) {
        if bits.is_multiple_of(32) && self.dag.unit_of(a).max(self.dag.unit_of(b)) == Unit::Vector {
            return self.dag.add_with_carry(a, b, subtract);
        }
        let sum = if bits == 1 { smallvec![self.dag.xor(a[0], b[0])] } else { self.dag.add_pieces(a, b, subtract) };
        let (less, more) = if subtract { (a, b) } else { (&sum[..], a) };
        let flag = self.compare(IntPredicate::Ult, bits, less, more);
        (sum, flag)
    }

    fn saturating(&mut self, bits: u32, a: &[Node], b: &[Node], subtract: bool) -> Pieces {
        let processor = self.dag.target.processor;
        if matches!(bits, 16 | 32) && processor.has_integer_clamp && self.dag.unit_of(&[a[0], b[0]]) == Unit::Vector {
            let opcodes = if bits == 16 { [v_add_u16, v_sub_u16] } else { [v_add_co_u32, v_sub_co_u32] };
            return smallvec![self.dag.intern(
                Do::Clamped(opcodes[usize::from(subtract)]),
                &[a[0], b[0]],
                Kind::DWORD,
                Unit::Vector
            )];
        }
        if (2..=32).contains(&bits) {
            // Take no more than there is, and add no more than there is room for.
            let room = if subtract { a[0] } else { self.dag.flip(a[0], u32::MAX) };
            let amount = self.min_max(bits, &[room], b, false, false);
            return self.dag.add_pieces(a, &amount, subtract);
        }
        let (sum, flag) = self.overflowing(bits, a, b, subtract);
        let limit =
            if bits == 1 { self.dag.truth(!subtract) } else { self.dag.int(if subtract { 0 } else { u32::MAX }) };
        sum.into_iter().map(|piece| self.dag.select(flag, limit, piece)).collect()
    }
}
