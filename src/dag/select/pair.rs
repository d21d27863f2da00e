//! Rules for 64-bit integers on either unit, and the instructions for a sum of either width.

use smallvec::{SmallVec, smallvec};

use super::Selector;
use super::uses::Parts;
use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{AddOrSub, Node, Op, Shape, Shift, Unit};
use crate::ir::Sign;
use crate::isa::{Opcode, Opcode::*};
use crate::mir::Inst;

/// The greatest `c` for which `2^c` is an inline constant.
const MAX_INLINE_SHIFT: u32 = 6;

/// The 64-bit product of two dwords.
struct WideProduct {
    factors: [Node; 2],
    sign: Sign,
}

/// The instructions for a sum or a difference of dwords or pairs, on the unit of `result`.
pub fn addition(dag: &mut Dag, op: AddOrSub, result: Node, a: Node, b: Node) -> SmallVec<[Inst; 2]> {
    let unit = dag[result].unit;
    if dag[result].shape == Shape::DWORD {
        return smallvec![dword_addition(dag, op, unit, result.into(), a, b)];
    }

    let [a_low, a_high] = dag.low_high(a).map(Operand::from);
    let [b_low, b_high] = dag.low_high(b).map(Operand::from);
    let low = Operand::Part(result, 0);
    let high = Operand::Part(result, 1);
    let [first, second] = match (unit, op) {
        (Unit::Vector, AddOrSub::Add) => [v_add_co_u32, v_addc_co_u32],
        (Unit::Vector, AddOrSub::Sub) => [v_sub_co_u32, v_subb_co_u32],
        (_, AddOrSub::Add) => [s_add_u32, s_addc_u32],
        (_, AddOrSub::Sub) => [s_sub_u32, s_subb_u32],
    };
    if unit == Unit::Vector {
        let carry = dag.temporary(Shape::Bool, Unit::Vector).into();
        let first = dag.inst(first, &[low, carry], &[a_low, b_low]);
        let second = dag.inst(second, &[high, Operand::DeadMask], &[a_high, b_high, carry]);
        smallvec![first, second]
    } else {
        // The carry is in SCC.
        let first = dag.inst(first, &[low], &[a_low, b_low]);
        let second = dag.inst(second, &[high], &[a_high, b_high]);
        smallvec![first, second]
    }
}

fn dword_addition(dag: &mut Dag, op: AddOrSub, unit: Unit, result: Operand, a: Node, b: Node) -> Inst {
    let opcode = add_opcode(dag, op, unit);
    let defs = [result, Operand::DeadMask];
    dag.inst(opcode, &defs[..opcode.info().defs().len()], &[a.into(), b.into()])
}

/// The opcode for a sum or a difference of dwords whose carry is not used.
pub fn add_opcode(dag: &Dag, op: AddOrSub, unit: Unit) -> Opcode {
    let [add, sub] = match unit {
        Unit::Vector if dag.target.processor.has_add_no_carry => [v_add_u32, v_sub_u32],
        Unit::Vector => [v_add_co_u32, v_sub_co_u32],
        _ => [s_add_i32, s_sub_i32],
    };
    if op == AddOrSub::Add { add } else { sub }
}

impl Selector<'_> {
    pub(super) fn select_pair(&mut self, node: Node) {
        let [a, b] = self.dag.first_args(node);
        match self.dag.op(node) {
            Op::Add64 => self.add64(AddOrSub::Add, node, a, b),
            Op::Sub64 => self.add64(AddOrSub::Sub, node, a, b),
            Op::MulWide(sign) => self.mul_wide(node, a, b, sign),
            Op::Shift(shift) => self.shift64(shift, node, a, b),
            op => unreachable!("{op:?} is not an operation on pairs"),
        }
    }

    /// A vector sum or difference, of dwords or of pairs, whose carry is used.
    pub(super) fn select_with_carry_out(&mut self, node: Node) {
        let [a, b] = self.dag.first_args(node);
        match self.dag.op(node) {
            Op::Add64 => self.add64(AddOrSub::Add, node, a, b),
            Op::Sub64 => self.add64(AddOrSub::Sub, node, a, b),
            op => {
                let opcode = if op == Op::Add { v_add_co_u32 } else { v_sub_co_u32 };
                self.choose(opcode, &[node.into(), Operand::DeadMask], &[a.into(), b.into()]);
            }
        }
        // Each of those rules ends with an instruction whose second result is the carry out of the whole.
        let last = self.chosen.last().expect("the rule has chosen an instruction");
        self.dag.operands[last.def_range().start + 1] = self.dag.carry_out(node).into();
    }

    pub(super) fn choose_addition(&mut self, op: AddOrSub, result: Node, a: Node, b: Node) {
        for inst in addition(&mut self.dag, op, result, a, b) {
            self.push(inst);
        }
    }

    fn add64(&mut self, op: AddOrSub, node: Node, a: Node, b: Node) {
        let unit = self.dag[node].unit;

        // (a + b).low  =>  a.low + b.low
        if self.needed.parts(node) == Parts::LOW {
            let a = self.dag.part(a, 0);
            let b = self.dag.part(b, 0);
            let [a, b] = if op == AddOrSub::Add { self.add_uniform_terms(a, b) } else { [a, b] };
            let inst = dword_addition(&mut self.dag, op, unit, Operand::Part(node, 0), a, b);
            return self.push(inst);
        }
        // mul_wide(x, y) + z  =>  v_mad_u64_u32(x, y, z), or its signed form
        if op == AddOrSub::Add && unit == Unit::Vector && self.processor.has_mad_u64_u32 {
            for [product, addend] in [[a, b], [b, a]] {
                // The signed form's second result is no unsigned carry.
                if let Some(product) = self.absorb_wide_product(product)
                    && !(product.sign == Sign::Signed && self.needed.is_carry_used(node))
                {
                    return self.choose_mad64(node, product, addend);
                }
            }
        }
        if op == AddOrSub::Add
            && unit == Unit::Vector
            && !self.needed.is_carry_used(node)
            && v_lshl_add_u64.exists_on(self.processor)
        {
            return self.add64_at_once(node, a, b);
        }
        self.choose_addition(op, node, a, b);
    }

    /// One instruction for a sum, where the carry from one to another would cost wait states.
    fn add64_at_once(&mut self, node: Node, a: Node, b: Node) {
        // ext(x) + z  =>  v_mad_u64_u32(x, 1, z), or its signed form, which needs no register for the extension
        for [term, addend] in [[a, b], [b, a]] {
            for sign in [Sign::Unsigned, Sign::Signed] {
                if let Some(x) = self.dag.as_widened(term, sign).filter(|&x| self.dag.is_vector(x)) {
                    let one = self.dag.int(1);
                    return self.choose_mad64(node, WideProduct { factors: [x, one], sign }, addend);
                }
            }
        }
        let no_shift = self.dag.int(0);
        self.choose_plain(v_lshl_add_u64, node, &[a, no_shift, b]);
    }

    fn choose_mad64(&mut self, node: Node, WideProduct { factors: [x, y], sign }: WideProduct, addend: Node) {
        let opcode = if sign == Sign::Signed { v_mad_i64_i32 } else { v_mad_u64_u32 };
        let inst = self.with_source_modifiers(opcode, node, &[x, y, addend]);
        self.push(Inst { early_clobber: self.processor.mad64_forwarding_bug, ..inst });
    }

    /// Matches a pair that a sum gains by absorbing as a product.
    fn absorb_wide_product(&mut self, node: Node) -> Option<WideProduct> {
        if !self.dag.is_vector(node) {
            return None;
        }
        if let op @ Op::MulWide(sign) = self.dag.op(node) {
            return Some(WideProduct { factors: self.absorb(node, op)?, sign });
        }

        // (x >> (32 - c)):(x << c)  =>  mul_wide(x, 2^c), which is an index that was extended and scaled
        let [low, high] = self.dag.matching(node, Op::Pair)?;
        let (index, left) = self.dag.matching_const(low, Op::SHL)?;
        let sign = match self.dag.op(high) {
            Op::Shift(shift) if self.dag.as_right_shift(high) == Some((index, 32 - left)) => shift.sign(),
            _ => return None,
        };
        // A slow multiplier pays only if the shifts go away.
        let pays = self.is_absorbable(low) || self.processor.full_rate_wide_integers && self.dag.is_local(low);
        if left > MAX_INLINE_SHIFT || !pays {
            return None;
        }
        Some(WideProduct { factors: [index, self.dag.int(1 << left)], sign })
    }

    /// Chooses an instruction for each dword of the product that is needed, or one for both.
    fn mul_wide(&mut self, node: Node, a: Node, b: Node, sign: Sign) {
        let parts = self.needed.parts(node);
        let is_signed = sign == Sign::Signed;
        let mut factors = [a, b];
        let [low, high] = if !self.dag.is_vector(node) {
            [s_mul_i32, if is_signed { s_mul_hi_i32 } else { s_mul_hi_u32 }]
        } else if let Some(opcodes) = self.mul24_with_sign(a, b, sign) {
            factors = [self.factor24(a), self.factor24(b)];
            [opcodes.low, opcodes.high]
        } else if parts == Parts::WHOLE && self.processor.has_mad_u64_u32 {
            // mul_wide(a, b)  =>  v_mad_u64_u32(a, b, 0)
            let zero = self.dag.int64(0);
            return self.choose_mad64(node, WideProduct { factors, sign }, zero);
        } else {
            [v_mul_lo_u32, if is_signed { v_mul_hi_i32 } else { v_mul_hi_u32 }]
        };

        let sources = factors.map(Operand::from);
        if parts.contains(Parts::LOW) {
            self.choose(low, &[Operand::Part(node, 0)], &sources);
        }
        if parts.contains(Parts::HIGH) {
            self.choose(high, &[Operand::Part(node, 1)], &sources);
        }
    }

    fn shift64(&mut self, shift: Shift, node: Node, value: Node, count: Node) {
        let [scalar, vector, reversed] = match shift {
            Shift::Shl => [s_lshl_b64, v_lshl_b64, v_lshlrev_b64],
            Shift::LShr => [s_lshr_b64, v_lshr_b64, v_lshrrev_b64],
            Shift::AShr => [s_ashr_i64, v_ashr_i64, v_ashrrev_i64],
        };
        if !self.dag.is_vector(node) {
            self.choose_plain(scalar, node, &[value, count]);
        } else if reversed.exists_on(self.processor) {
            self.choose_plain(reversed, node, &[count, value]);
        } else {
            self.choose_plain(vector, node, &[value, count]);
        }
    }
}
