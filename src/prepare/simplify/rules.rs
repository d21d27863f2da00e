//! The rules for pure operations on scalars and whole vectors. A rule gives a value that stands for the instruction.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Simplifier;
use crate::fold::{self, Int};
use crate::ir::{AddrSpace, Flags, Inst, IntPredicate, Intrinsic, Op, Type, Value};

impl Simplifier<'_> {
    pub(super) fn rewrite(&mut self, inst: Value) -> Option<Value> {
        let (op, ty) = (self.body.op(inst), self.body.ty(inst));
        let operands = self.body.operands(inst);
        if operands.iter().all(|&operand| self.body.is_constant(operand)) {
            let operands = SmallVec::<[Value; 3]>::from_slice(operands);
            if let Some(constant) = fold::evaluate(self.body, self.cx.target.float_mode, op, ty, &operands) {
                return Some(constant);
            }
        }
        match op {
            _ if op.is_int_binary() => self.int_binary(inst, op, ty),
            _ if op.is_cast() => self.cast(op, ty, self.body.operand(inst, 0)),
            Op::ICmp(predicate) => self.compare(inst, predicate, ty),
            Op::Select => self.select(inst, ty),
            Op::FNeg => self.operand_of(Op::FNeg, self.body.operand(inst, 0)),
            Op::Freeze => Some(self.body.operand(inst, 0)).filter(|&x| self.body.number(x).is_some()),
            Op::Gep(_) => {
                let (&base, indices) = self.body.operands(inst).split_first()?;
                (self.body.ty(base) == ty && indices.iter().all(|&index| self.body.int(index) == Some(0)))
                    .then_some(base)
            }
            Op::ExtractElement => self.extract_element(inst, ty),
            Op::InsertElement => self.insert_element(inst, ty),
            Op::ShuffleVector => self.shuffle(inst, ty),
            Op::ExtractValue => self.extract_value(inst, ty),
            Op::Intrinsic(Intrinsic::IsConstant) => {
                self.body.number(self.body.operand(inst, 0)).map(|_| self.body.const_bool(true))
            }
            _ => None,
        }
    }

    /// A constant integer, or the one in every lane.
    fn constant(&self, value: Value) -> Option<Int> {
        let bits = self.body.splat_int(value)?;
        Some(self.body.ty(value).scalar_bits())
            .filter(|&width| width <= Int::MAX_WIDTH)
            .map(|width| Int::new(bits, width))
    }

    /// The first operand of `value`, if its operation is `op`.
    fn operand_of(&self, op: Op, value: Value) -> Option<Value> {
        (self.body.op(value) == op).then(|| self.body.operand(value, 0))
    }

    /// `x` and `c`, if `value` is `x op c`.
    fn with_constant(&self, op: Op, value: Value) -> Option<(Value, Int)> {
        Some((self.operand_of(op, value)?, self.constant(self.body.operand(value, 1))?))
    }

    /// `x`, if `value` is `not x`.
    pub(super) fn inverted(&self, value: Value) -> Option<Value> {
        self.with_constant(Op::Xor, value).filter(|(_, mask)| mask.is_all_ones()).map(|(x, _)| x)
    }

    fn emit_with(&mut self, op: Op, x: Value, constant: Int) -> Value {
        let ty = self.body.ty(x);
        let constant = self.body.const_bits(ty, constant.unsigned());
        self.emit(op, ty, &[x, constant])
    }

    fn not(&mut self, x: Value) -> Value {
        let ty = self.body.ty(x);
        let ones = self.body.const_int(ty, -1);
        self.emit(Op::Xor, ty, &[x, ones])
    }

    fn int_binary(&mut self, inst: Value, op: Op, ty: Type) -> Option<Value> {
        if op.is_commutative() && self.body.is_constant(self.body.operand(inst, 0)) {
            self.body.operands_mut(inst).reverse();
        }
        let [x, y] = self.body.first_operands(inst);
        if let Some(constant) = self.constant(y) {
            return self.int_with_constant(inst, constant);
        }
        match op {
            Op::And | Op::Or if x == y => Some(x),
            Op::Sub | Op::Xor if x == y => Some(self.body.const_zero(ty)),
            Op::Add | Op::Or | Op::Xor if ty == Type::I32 => self.rotation(x, y).or_else(|| self.rotation(y, x)),
            Op::Sub if self.body.op(x) == Op::Add => {
                let [a, b] = self.body.first_operands(x);
                if a == y { Some(b) } else { (b == y).then_some(a) }
            }
            _ => None,
        }
    }

    /// Two opposite shifts of one i32 that together fill it.
    fn rotation(&mut self, left: Value, right: Value) -> Option<Value> {
        let ((high, up), (low, down)) = (self.with_constant(Op::Shl, left)?, self.with_constant(Op::LShr, right)?);
        let operands = [high, low, self.body.operand(right, 1)];
        let is_rotation = high == low && up.unsigned() + down.unsigned() == 32;
        is_rotation.then(|| self.emit(Op::Intrinsic(Intrinsic::Fshr), Type::I32, &operands))
    }

    fn int_with_constant(&mut self, inst: Value, c: Int) -> Option<Value> {
        let (Inst { op, ty, flags, .. }, [x, y]) = (self.body[inst], self.body.first_operands(inst));
        match (op, c.unsigned()) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr, 0) => return Some(x),
            (Op::Mul | Op::UDiv | Op::SDiv, 1) => return Some(x),
            (Op::Mul | Op::And, 0) => return Some(y),
            (Op::Mul | Op::UDiv, factor) if factor.is_power_of_two() => {
                let kept = if c.signed() > 0 { flags } else { flags - Flags::NSW };
                let amount = self.body.const_bits(ty, factor.ilog2().into());
                return Some(self.emit_flagged(if op == Op::Mul { Op::Shl } else { Op::LShr }, ty, &[x, amount], kept));
            }
            (Op::And, _) if c.is_all_ones() => return Some(x),
            (Op::Or, _) if c.is_all_ones() => return Some(y),
            _ => {}
        }
        if let Some((inner, first)) = self.with_constant(op, x) {
            let both = match op {
                Op::Add => first.add(c),
                Op::Mul => first.mul(c),
                Op::And => first.and(c),
                Op::Or => first.or(c),
                Op::Xor => first.xor(c),
                _ => return None,
            };
            // `nsw` lets a sign extension pass the sum, and holds of the new one if the constants add without wrapping.
            let is_exact = op == Op::Add && first.signed().checked_add(c.signed()) == Some(both.signed());
            let flags = if is_exact { self.body[x].flags & flags & Flags::NSW } else { Flags::empty() };
            let constant = self.body.const_bits(ty, both.unsigned());
            return Some(self.emit_flagged(op, ty, &[inner, constant], flags));
        }
        match (op, self.body.op(x)) {
            (Op::Sub, _) => {
                let negated = Int::new(0, c.width()).sub(c);
                let flags = if negated == c { Flags::empty() } else { flags & Flags::NSW };
                let constant = self.body.const_bits(ty, negated.unsigned());
                Some(self.emit_flagged(Op::Add, ty, &[x, constant], flags))
            }
            (Op::Xor, Op::ICmp(predicate)) if c.is_all_ones() => {
                Some(self.emit(Op::ICmp(predicate.inverse()), ty, &self.body.first_operands::<2>(x)))
            }
            (Op::AShr, Op::Shl) if self.body[x].flags.contains(Flags::NSW) => {
                let (inner, amount) = self.with_constant(Op::Shl, x)?;
                (amount.unsigned() >= c.unsigned()).then(|| self.emit_with(Op::Shl, inner, amount.sub(c)))
            }
            _ => None,
        }
    }

    fn cast(&mut self, op: Op, ty: Type, x: Value) -> Option<Value> {
        let (inner, from) = (self.body.op(x), self.body.ty(x));
        if from == ty {
            return Some(x);
        }
        if self.body.is_undefined(x) {
            return Some(if matches!(op, Op::Trunc | Op::Bitcast) {
                self.body.undef(ty)
            } else {
                self.body.const_zero(ty)
            });
        }
        if op == Op::IntToPtr && self.body.int(x) == Some(0) || op == Op::PtrToInt && inner == Op::Null {
            return Some(self.body.const_zero(ty));
        }
        let source = inner.is_cast().then(|| self.body.operand(x, 0))?;
        let original = self.body.ty(source);
        let combined = match (inner, op) {
            (Op::ZExt | Op::SExt, Op::Trunc) if original.bits() < ty.bits() => inner,
            (Op::ZExt | Op::SExt | Op::Trunc, Op::Trunc) => Op::Trunc,
            (Op::ZExt, Op::ZExt | Op::SExt) | (Op::SExt, Op::SExt) | (Op::Bitcast, Op::Bitcast) => inner,
            (Op::PtrToInt, Op::IntToPtr) | (Op::IntToPtr, Op::PtrToInt)
                if original == ty && from.bits() == ty.bits() =>
            {
                inner
            }
            (Op::AddrSpaceCast, Op::AddrSpaceCast) if original == ty && from.space() == Some(AddrSpace::Flat) => inner,
            _ => return None,
        };
        Some(if original == ty { source } else { self.emit(combined, ty, &[source]) })
    }

    fn compare(&mut self, inst: Value, predicate: IntPredicate, ty: Type) -> Option<Value> {
        let [x, y] = self.body.first_operands(inst);
        if x == y {
            return Some(self.body.const_bits(ty, fold::holds(predicate, Ordering::Equal).into()));
        }
        if self.body.is_constant(x) && !self.body.is_constant(y) {
            return Some(self.emit(Op::ICmp(predicate.swapped()), ty, &[y, x]));
        }
        let c = self.constant(y)?;
        // A value that a condition picks from two constants compares as that condition, or as a constant.
        let (zero, one) = (Int::new(0, 1), Int::new(1, 1));
        let is_flag = |value| self.body.ty(value) == ty;
        let (condition, if_true, if_false) = match (self.body.op(x), self.body.operands(x)) {
            _ if is_flag(x) => (x, one, zero),
            (Op::ZExt, &[flag]) if is_flag(flag) => (flag, one.zext(c.width()), zero.zext(c.width())),
            (Op::SExt, &[flag]) if is_flag(flag) => (flag, one.sext(c.width()), zero.zext(c.width())),
            (Op::Select, &[flag, a, b]) if is_flag(flag) => (flag, self.constant(a)?, self.constant(b)?),
            _ => return None,
        };
        Some(match [if_true, if_false].map(|value| fold::compare_ints(predicate, value, c)) {
            [true, false] => condition,
            [false, true] => self.not(condition),
            [always, _] => self.body.const_bits(ty, always.into()),
        })
    }

    fn select(&mut self, inst: Value, ty: Type) -> Option<Value> {
        let [condition, x, y] = self.body.first_operands(inst);
        if let Some(truth) = self.body.splat_int(condition).map(|bit| bit == 1).or_else(|| self.truth(condition)) {
            return Some(if truth { x } else { y });
        }
        if x == y || self.body.is_undefined(y) {
            return Some(x);
        }
        if self.body.is_undefined(x) {
            return Some(y);
        }
        if let Some(inverted) = self.inverted(condition) {
            return Some(self.emit(Op::Select, ty, &[inverted, y, x]));
        }
        if let Some(simpler) = self.extreme(condition, x, y).or_else(|| self.select_amount(condition, [x, y])) {
            return Some(simpler);
        }
        let is_flag = self.body.ty(condition) == ty;
        match (self.body.splat_int(x)?, self.body.splat_int(y)?) {
            (1, 0) if is_flag => Some(condition),
            (0, 1) if is_flag => Some(self.not(condition)),
            _ => None,
        }
    }

    /// A choice of the lesser or greater of two integers.
    fn extreme(&mut self, condition: Value, x: Value, y: Value) -> Option<Value> {
        use IntPredicate::*;
        let (Op::ICmp(stated), ty) = (self.body.op(condition), self.body.ty(x)) else { return None };
        let compared = self.body.first_operands(condition);
        let predicate = if compared == [x, y] { stated } else { (compared == [y, x]).then_some(stated.swapped())? };
        let intrinsic = match predicate {
            Eq | Ne => return None,
            Ult | Ule => Intrinsic::UMin,
            Ugt | Uge => Intrinsic::UMax,
            Slt | Sle => Intrinsic::SMin,
            Sgt | Sge => Intrinsic::SMax,
        };
        (ty.is_int() && (2..=32).contains(&ty.scalar_bits())).then(|| self.emit(Op::Intrinsic(intrinsic), ty, &[x, y]))
    }

    /// A choice between shifts of one value by constants is one shift, by a chosen amount that others may share.
    fn select_amount(&mut self, condition: Value, arms: [Value; 2]) -> Option<Value> {
        let ty = self.body.ty(arms[0]);
        let shifts = arms.map(|arm| self.as_shift(arm));
        let (op, sources, _) = shifts[0].or(shifts[1])?;
        let mut amounts = arms;
        for (amount, shift) in amounts.iter_mut().zip(shifts) {
            *amount = match shift {
                Some(shift) if (shift.0, shift.1) == (op, sources) => shift.2,
                _ if *amount == sources[1] => self.body.const_zero(ty),
                _ => return None,
            };
        }
        let operands = [sources[0], sources[1], self.emit(Op::Select, ty, &[condition, amounts[0], amounts[1]])];
        Some(self.emit(op, ty, &operands[usize::from(op.is_int_binary())..]))
    }

    /// The operation, high and low source and amount of an i32 shift by a constant, or by a choice of constants.
    /// A funnel shift is given as one to the right, which the hardware has.
    fn as_shift(&mut self, value: Value) -> Option<(Op, [Value; 2], Value)> {
        const FSHR: Op = Op::Intrinsic(Intrinsic::Fshr);
        let (op, sources, amount) = match (self.body.op(value), self.body.operands(value)) {
            _ if self.body.ty(value) != Type::I32 => return None,
            (op @ (Op::Shl | Op::LShr | Op::AShr), &[x, amount]) => (op, [x, x], amount),
            (FSHR, &[high, low, amount]) => (FSHR, [high, low], amount),
            (Op::Intrinsic(Intrinsic::Fshl), &[high, low, amount]) => {
                let left = self.body.int(amount).filter(|left| (1..32).contains(left))?;
                (FSHR, [high, low], self.body.const_bits(Type::I32, 32 - left))
            }
            _ => return None,
        };
        let is_choice = |arms: &[Value]| arms.iter().any(|&arm| self.body.is_constant(arm));
        let is_picked = self.body.op(amount) == Op::Select && is_choice(&self.body.operands(amount)[1..]);
        (self.body.is_constant(amount) || is_picked).then_some((op, sources, amount))
    }
}
