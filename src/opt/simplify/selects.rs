//! The rules for `select`, which the formulas write as `f ? x : y`.

use super::Simplifier;
use crate::ir::{IntPredicate, Intrinsic, Op, Type, Value};

const FSHR: Op = Op::Intrinsic(Intrinsic::Fshr);

/// An i32 shift without its amount. A plain shift has one value as both `high` and `low`. By 0, it gives `low`.
#[derive(Clone, Copy, PartialEq)]
struct Shifted {
    op: Op,
    high: Value,
    low: Value,
}

#[derive(Clone, Copy)]
struct Shift {
    shifted: Shifted,
    amount: Value,
}

impl Simplifier<'_> {
    pub(super) fn select(&mut self, condition: Value, x: Value, y: Value) -> Option<Value> {
        let ty = self.body.ty(x);
        // true ? x : y  =>  x
        let constant = self.body.splat_int(condition).map(|bit| bit == 1);
        if let Some(truth) = constant.or_else(|| self.known_truth(condition)) {
            return Some(if truth { x } else { y });
        }
        // f ? x : x, f ? x : undef  =>  x
        if x == y || self.body.is_undefined(y) {
            return Some(x);
        }
        if self.body.is_undefined(x) {
            return Some(y);
        }
        // (not f) ? x : y  =>  f ? y : x
        if let Some(inverse) = self.operand_of_not(condition) {
            return Some(self.emit(Op::Select, ty, &[inverse, y, x]));
        }
        if let Some(simpler) = self.min_or_max(condition, x, y).or_else(|| self.select_of_shifts(condition, x, y)) {
            return Some(simpler);
        }
        // f ? true : false  =>  f;  f ? false : true  =>  not f
        let is_boolean = self.body.ty(condition) == ty;
        match (self.body.splat_int(x)?, self.body.splat_int(y)?) {
            (1, 0) if is_boolean => Some(condition),
            (0, 1) if is_boolean => Some(self.emit_not(condition)),
            _ => None,
        }
    }

    /// `x < y ? x : y  =>  min(x, y)`, for the widths at which that is one instruction.
    fn min_or_max(&mut self, condition: Value, x: Value, y: Value) -> Option<Value> {
        use IntPredicate::*;
        let Op::ICmp(stated) = self.body.op(condition) else { return None };
        let ty = self.body.ty(x);
        if !ty.is_int() || !(2..=32).contains(&ty.scalar_bits()) {
            return None;
        }
        let predicate = match self.body.first_operands(condition) {
            compared if compared == [x, y] => stated,
            compared if compared == [y, x] => stated.swapped(),
            _ => return None,
        };
        let intrinsic = match predicate {
            Eq | Ne => return None,
            Ult | Ule => Intrinsic::UMin,
            Ugt | Uge => Intrinsic::UMax,
            Slt | Sle => Intrinsic::SMin,
            Sgt | Sge => Intrinsic::SMax,
        };
        Some(self.emit(Op::Intrinsic(intrinsic), ty, &[x, y]))
    }

    /// `f ? a << c : a << d  =>  a << (f ? c : d)`, where `a` itself counts as `a << 0`. The shifts of many values can
    /// then share one select.
    fn select_of_shifts(&mut self, condition: Value, x: Value, y: Value) -> Option<Value> {
        let x_shift = self.as_shift(x);
        let y_shift = self.as_shift(y);
        let shifted = x_shift.or(y_shift)?.shifted;
        let x_amount = self.amount_of(shifted, x, x_shift)?;
        let y_amount = self.amount_of(shifted, y, y_shift)?;

        let amount = self.emit(Op::Select, Type::I32, &[condition, x_amount, y_amount]);
        Some(match shifted {
            Shifted { op: FSHR, high, low } => self.emit(FSHR, Type::I32, &[high, low, amount]),
            Shifted { op, low, .. } => self.emit(op, Type::I32, &[low, amount]),
        })
    }

    /// The amount by which `shifted` gives `value`, whose own reading as a shift is `shift`.
    fn amount_of(&mut self, shifted: Shifted, value: Value, shift: Option<Shift>) -> Option<Value> {
        match shift {
            Some(shift) if shift.shifted == shifted => Some(shift.amount),
            _ if value == shifted.low => Some(self.body.const_zero(Type::I32)),
            _ => None,
        }
    }

    /// Reads a value as an i32 shift by a constant, or by a select with a constant arm.
    fn as_shift(&mut self, value: Value) -> Option<Shift> {
        if self.body.ty(value) != Type::I32 {
            return None;
        }
        let shift = match (self.body.op(value), self.body.operands(value)) {
            (op @ (Op::Shl | Op::LShr | Op::AShr), &[x, amount]) => {
                Shift { shifted: Shifted { op, high: x, low: x }, amount }
            }
            (FSHR, &[high, low, amount]) => Shift { shifted: Shifted { op: FSHR, high, low }, amount },
            // fshl(high, low, c)  =>  fshr(high, low, 32 - c), which the hardware has
            (Op::Intrinsic(Intrinsic::Fshl), &[high, low, amount]) => {
                let left = self.body.int(amount).filter(|left| (1..32).contains(left))?;
                Shift { shifted: Shifted { op: FSHR, high, low }, amount: self.body.const_bits(Type::I32, 32 - left) }
            }
            _ => return None,
        };
        let is_wanted = match (self.body.op(shift.amount), self.body.operands(shift.amount)) {
            (Op::Select, &[_, a, b]) => self.body.is_constant(a) || self.body.is_constant(b),
            (op, _) => op.is_constant(),
        };
        is_wanted.then_some(shift)
    }
}
