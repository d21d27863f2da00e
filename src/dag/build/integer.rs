//! Integer instructions of any width.
//!
//! The top dword of an integer has garbage above the integer's width. Sums, products and shifts to the left leave it
//! there. An operation whose low bits depend on the high ones extends its operands first.

use smallvec::smallvec;

use super::Builder;
use crate::dag::combine::boolean::is_equality;
use crate::dag::node::{AddOrSub, Node, Op as NodeOp, Pieces, Shift, Unit};
use crate::ir::{IntPredicate, Op, Sign, Type, Value};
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
    pub(super) fn resize(&mut self, value: &[Node], from: u32, to: u32, sign: Sign) -> Pieces {
        let count = to.div_ceil(32) as usize;
        match (from, to) {
            _ if from == to => Pieces::from_slice(value),
            (1, _) => {
                let low = self.dag.bool_to_int(value[0], if sign.is_signed() { u32::MAX } else { 1 });
                self.dag.resize(&[low], 32, count, sign)
            }
            (_, 1) => smallvec![self.dag.test_bits(value[0], 1)],
            _ if to > from => self.dag.resize(value, from, count, sign),
            _ => {
                let garbage_bits = 32 * count as u32 - to;
                let mut pieces = Pieces::from_slice(&value[..count]);
                pieces[count - 1] = self.dag.demanded(pieces[count - 1], u32::MAX >> garbage_bits);
                pieces
            }
        }
    }

    /// An integer, which may be an i1, as dwords with no garbage.
    pub(super) fn extended(&mut self, value: &[Node], bits: u32, sign: Sign) -> Pieces {
        self.resize(value, bits, bits.next_multiple_of(32), sign)
    }

    /// The operands of an instruction on vectors of 16-bit elements, if packed instructions should do it.
    pub(super) fn packable_operands<const N: usize>(&mut self, inst: Value) -> Option<[Pieces; N]> {
        let ty = self.body.ty(inst);
        if ty.scalar_bits() != 16 || !self.is_kept_packed(ty) {
            return None;
        }
        let operands = self.body.first_operands::<N>(inst).map(|operand| self.pieces(operand));
        // Uniform integers are better left on the scalar unit.
        let is_scalar = !ty.is_float() && operands.iter().all(|pieces| self.dag.unit_of(pieces) == Unit::Scalar);
        if is_scalar { None } else { Some(operands) }
    }

    /// Applies a packed instruction to vectors of the type `ty`, two elements at a time.
    pub(super) fn packed<const N: usize>(&mut self, opcode: Opcode, ty: Type, mut operands: [Pieces; N]) -> Pieces {
        for operand in &mut operands {
            *operand = self.pack_bits(operand, ty);
        }
        let mut results = Pieces::new();
        for index in 0..operands[0].len() {
            let sources = operands.each_ref().map(|dwords| dwords[index]);
            results.push(self.dag.vector(opcode, &sources));
        }
        self.unpack_bits(&results, ty)
    }

    pub(super) fn integer_arithmetic(&mut self, inst: Value) -> Pieces {
        if let Some(pieces) = self.packed_integer_arithmetic(inst) {
            return pieces;
        }
        let op = self.body.op(inst);
        let bits = self.body.ty(inst).scalar_bits();
        self.elementwise(inst, |this, [a, b]| match (op, bits) {
            (Op::And, _) | (Op::Mul, 1) => this.bitwise(NodeOp::And, a, b),
            (Op::Or, _) => this.bitwise(NodeOp::Or, a, b),
            (Op::Xor, _) | (Op::Add | Op::Sub, 1) => this.bitwise(NodeOp::Xor, a, b),
            // The only count that is defined for an i1 is zero.
            (_, 1) => Pieces::from_slice(a),
            (Op::Add, _) => this.dag.add_pieces(AddOrSub::Add, a, b),
            (Op::Sub, _) => this.dag.add_pieces(AddOrSub::Sub, a, b),
            (Op::Mul, ..=24) => smallvec![this.narrow_mul(a[0], b[0])],
            (Op::Mul, _) => this.dag.mul_pieces(a, b),
            (Op::Shl, _) => this.shift(Shift::Shl, bits, a, b[0]),
            (Op::LShr, _) => this.shift(Shift::LShr, bits, a, b[0]),
            _ => this.shift(Shift::AShr, bits, a, b[0]),
        })
    }

    fn packed_integer_arithmetic(&mut self, inst: Value) -> Option<Pieces> {
        let op = self.body.op(inst);
        let opcode = match op {
            Op::Add => v_pk_add_u16,
            Op::Sub => v_pk_sub_u16,
            Op::Mul => v_pk_mul_lo_u16,
            Op::Shl => v_pk_lshlrev_b16,
            Op::LShr => v_pk_lshrrev_b16,
            Op::AShr => v_pk_ashrrev_i16,
            _ => return None,
        };
        let [a, b] = self.packable_operands(inst)?;
        // A shift takes its count first.
        let operands = if matches!(op, Op::Shl | Op::LShr | Op::AShr) { [b, a] } else { [a, b] };
        Some(self.packed(opcode, self.body.ty(inst), operands))
    }

    pub(super) fn bitwise(&mut self, op: NodeOp, a: &[Node], b: &[Node]) -> Pieces {
        let mut pieces = Pieces::new();
        for (&x, &y) in a.iter().zip(b) {
            pieces.push(self.dag.bitwise(op, x, y));
        }
        pieces
    }

    /// A product of which at most 24 bits count, so that the 24-bit multiplier will do whatever the operands' garbage.
    fn narrow_mul(&mut self, a: Node, b: Node) -> Node {
        let product = self.dag.mul(a, b);
        let both_fit = |sign| self.dag.fits(a, 24, sign) && self.dag.fits(b, 24, sign);
        let needs_slow_multiplier = self.dag.op(product) == NodeOp::Mul
            && self.dag.is_vector(product)
            && !both_fit(Sign::Unsigned)
            && !both_fit(Sign::Signed);
        if needs_slow_multiplier { self.dag.vector(v_mul_u32_u24, &[a, b]) } else { product }
    }

    /// Shifts a `bits`-wide integer by the lowest piece of a count of the same width.
    pub(super) fn shift(&mut self, shift: Shift, bits: u32, value: &[Node], count: Node) -> Pieces {
        // The hardware reads five bits of a count, so a narrower one must have no garbage.
        let count = if bits < 5 { self.dag.extend(count, bits, Sign::Unsigned) } else { count };
        if shift == Shift::Shl {
            return self.dag.shift_pieces(shift, value, count);
        }
        let value = self.extended(value, bits, shift.sign());
        self.dag.shift_pieces(shift, &value, count)
    }

    pub(super) fn compare(&mut self, predicate: IntPredicate, bits: u32, a: &[Node], b: &[Node]) -> Node {
        let condition = condition(predicate);

        // On booleans, a != b  =>  a ^ b
        if bits == 1 && is_equality(condition) {
            let differs = self.dag.xor(a[0], b[0]);
            return if condition == Condition::Eq { self.dag.not(differs) } else { differs };
        }

        // Equality holds with either extension, so it takes one that costs nothing if it can.
        let is_extended = |piece, sign| self.dag.is_const(piece) || self.dag.fits(piece, bits, sign);
        let are_extended = |sign| bits < 32 && is_extended(a[0], sign) && is_extended(b[0], sign);
        let prefers_signed = is_equality(condition) && !are_extended(Sign::Unsigned) && are_extended(Sign::Signed);
        let sign = if prefers_signed { Sign::Signed } else { predicate.sign() };

        // A 16-bit compare ignores the garbage.
        if bits == 16
            && self.dag.target.processor.has_16_bit_insts
            && self.dag.unit_of(&[a[0], b[0]]) == Unit::Vector
            && !are_extended(sign)
        {
            return self.dag.compare(condition, if sign.is_signed() { Number::I16 } else { Number::U16 }, a[0], b[0]);
        }

        let a = self.extended(a, bits, sign);
        let b = self.extended(b, bits, sign);
        self.dag.compare_pieces(condition, sign, &a, &b)
    }
}
