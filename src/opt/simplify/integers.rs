//! The rules for integer arithmetic and comparisons, on scalars and whole vectors. In the formulas `c` and `d` are
//! constants.

use std::cmp::Ordering;

use super::Simplifier;
use crate::fold::{self, Int};
use crate::ir::{Flags, Inst, IntPredicate, Intrinsic, Op, Type, Value};

/// A value that a condition picks from two constants.
struct Choice {
    condition: Value,
    if_true: Int,
    if_false: Int,
}

impl Simplifier<'_> {
    /// A constant integer, or the one in every lane.
    fn constant(&self, value: Value) -> Option<Int> {
        let bits = self.body.splat_int(value)?;
        let width = self.body.ty(value).scalar_bits();
        if width <= Int::MAX_WIDTH { Some(Int::new(bits, width)) } else { None }
    }

    /// `x` and `c`, if `value` is `x op c`.
    fn match_with_constant(&self, op: Op, value: Value) -> Option<(Value, Int)> {
        let x = self.operand_of(op, value)?;
        let c = self.constant(self.body.operand(value, 1))?;
        Some((x, c))
    }

    /// `x`, if `value` is `not x`.
    pub(super) fn operand_of_not(&self, value: Value) -> Option<Value> {
        let (x, mask) = self.match_with_constant(Op::Xor, value)?;
        mask.is_all_ones().then_some(x)
    }

    fn emit_with_constant(&mut self, op: Op, x: Value, c: u128, flags: Flags) -> Value {
        let ty = self.body.ty(x);
        let c = self.body.const_bits(ty, c);
        self.emit_with_flags(op, ty, &[x, c], flags)
    }

    pub(super) fn emit_not(&mut self, x: Value) -> Value {
        let ty = self.body.ty(x);
        let ones = self.body.const_int(ty, -1);
        self.emit(Op::Xor, ty, &[x, ones])
    }

    pub(super) fn int_binary(&mut self, inst: Value, op: Op, ty: Type) -> Option<Value> {
        // c op x  =>  x op c, so that the other rules look for a constant on one side only.
        if op.is_commutative() && self.body.is_constant(self.body.operand(inst, 0)) {
            self.body.operands_mut(inst).reverse();
        }
        let [x, y] = self.body.first_operands(inst);
        if let Some(c) = self.constant(y) {
            return self.int_with_constant(inst, c);
        }
        match op {
            // x & x, x | x  =>  x
            Op::And | Op::Or if x == y => Some(x),
            // x - x, x ^ x  =>  0
            Op::Sub | Op::Xor if x == y => Some(self.body.const_zero(ty)),
            Op::Add | Op::Or | Op::Xor if ty == Type::I32 => self.rotation(x, y).or_else(|| self.rotation(y, x)),
            // (a + b) - a, (b + a) - a  =>  b
            Op::Sub if self.body.op(x) == Op::Add => match self.body.first_operands(x) {
                [a, b] | [b, a] if a == y => Some(b),
                _ => None,
            },
            _ => None,
        }
    }

    /// `(x << c) | (x >> d)  =>  fshr(x, x, d)`, where c + d = 32. The shifts share no bit, so `+` and `^` do as well.
    fn rotation(&mut self, left: Value, right: Value) -> Option<Value> {
        let (x, c) = self.match_with_constant(Op::Shl, left)?;
        let (other, d) = self.match_with_constant(Op::LShr, right)?;
        if x != other || c.unsigned() + d.unsigned() != 32 {
            return None;
        }
        let amount = self.body.operand(right, 1);
        Some(self.emit(Op::Intrinsic(Intrinsic::Fshr), Type::I32, &[x, x, amount]))
    }

    /// The rules for `x op c`.
    fn int_with_constant(&mut self, inst: Value, c: Int) -> Option<Value> {
        let Inst { op, ty, flags, .. } = self.body[inst];
        let [x, constant] = self.body.first_operands(inst);
        match (op, c.unsigned()) {
            // x + 0, x << 0, x * 1, x & -1, …  =>  x
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr, 0) => return Some(x),
            (Op::Mul | Op::UDiv | Op::SDiv, 1) => return Some(x),
            (Op::And, _) if c.is_all_ones() => return Some(x),
            // x * 0, x & 0  =>  0;  x | -1  =>  -1
            (Op::Mul | Op::And, 0) => return Some(constant),
            (Op::Or, _) if c.is_all_ones() => return Some(constant),
            // x * 2^n  =>  x << n;  x / 2^n  =>  x >> n
            (Op::Mul | Op::UDiv, factor) if factor.is_power_of_two() => {
                // The top bit is a negative factor, for which `nsw` means something else than for the shift.
                let flags = if c.signed() > 0 { flags } else { flags - Flags::NSW };
                let shift = if op == Op::Mul { Op::Shl } else { Op::LShr };
                return Some(self.emit_with_constant(shift, x, factor.ilog2().into(), flags));
            }
            _ => {}
        }
        if let Some((inner, d)) = self.match_with_constant(op, x) {
            return self.reassociate(op, inner, [d, c], self.body[x].flags & flags);
        }
        match (op, self.body.op(x)) {
            // x - c  =>  x + -c
            (Op::Sub, _) => {
                let negated = Int::new(0, c.width()).sub(c);
                let flags = if negated == c { Flags::empty() } else { flags & Flags::NSW };
                Some(self.emit_with_constant(Op::Add, x, negated.unsigned(), flags))
            }
            // not (a < b)  =>  a >= b
            (Op::Xor, Op::ICmp(predicate)) if c.is_all_ones() => {
                Some(self.emit(Op::ICmp(predicate.inverse()), ty, &self.body.first_operands::<2>(x)))
            }
            // (a << nsw d) >> c  =>  a << (d - c), where d >= c
            (Op::AShr, Op::Shl) if self.body[x].flags.contains(Flags::NSW) => {
                let (a, d) = self.match_with_constant(Op::Shl, x)?;
                let amount = d.unsigned().checked_sub(c.unsigned())?;
                Some(self.emit_with_constant(Op::Shl, a, amount, Flags::empty()))
            }
            _ => None,
        }
    }

    /// `(x op c) op d  =>  x op (c op d)`. The flags are those that both operations have.
    fn reassociate(&mut self, op: Op, x: Value, [c, d]: [Int; 2], flags: Flags) -> Option<Value> {
        let both = match op {
            Op::Add => c.add(d),
            Op::Mul => c.mul(d),
            Op::And => c.and(d),
            Op::Or => c.or(d),
            Op::Xor => c.xor(d),
            _ => return None,
        };
        // `nsw` lets a sign extension pass the sum, and holds of the new one if the constants add without wrapping.
        let is_exact_sum = op == Op::Add && c.signed().checked_add(d.signed()) == Some(both.signed());
        let flags = if is_exact_sum { flags & Flags::NSW } else { Flags::empty() };
        Some(self.emit_with_constant(op, x, both.unsigned(), flags))
    }

    pub(super) fn compare(&mut self, predicate: IntPredicate, ty: Type, x: Value, y: Value) -> Option<Value> {
        // x <= x  =>  true;  x < x  =>  false
        if x == y {
            return Some(self.body.const_bits(ty, fold::holds(predicate, Ordering::Equal).into()));
        }
        // c < y  =>  y > c
        if self.body.is_constant(x) && !self.body.is_constant(y) {
            return Some(self.emit(Op::ICmp(predicate.swapped()), ty, &[y, x]));
        }
        // (f ? c : d) < y  =>  f ? (c < y) : (d < y), which for a constant y is f, not f or a constant
        let y = self.constant(y)?;
        let Choice { condition, if_true, if_false } = self.as_choice(x, ty, y.width())?;
        Some(match [if_true, if_false].map(|value| fold::compare_ints(predicate, value, y)) {
            [true, false] => condition,
            [false, true] => self.emit_not(condition),
            [always, _] => self.body.const_bits(ty, always.into()),
        })
    }

    /// Reads a boolean, an extended one or a select of constants as a choice by a condition of type `condition_type`.
    fn as_choice(&self, value: Value, condition_type: Type, width: u32) -> Option<Choice> {
        let is_condition = |value| self.body.ty(value) == condition_type;
        let one = Int::new(1, 1);
        let if_false = Int::new(0, width);
        match (self.body.op(value), self.body.operands(value)) {
            _ if is_condition(value) => Some(Choice { condition: value, if_true: one, if_false }),
            (Op::ZExt, &[condition]) if is_condition(condition) => {
                Some(Choice { condition, if_true: one.zext(width), if_false })
            }
            (Op::SExt, &[condition]) if is_condition(condition) => {
                Some(Choice { condition, if_true: one.sext(width), if_false })
            }
            (Op::Select, &[condition, a, b]) if is_condition(condition) => {
                Some(Choice { condition, if_true: self.constant(a)?, if_false: self.constant(b)? })
            }
            _ => None,
        }
    }
}
