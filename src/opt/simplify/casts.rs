//! The rules for casts.

use super::Simplifier;
use crate::ir::{AddrSpace, Op, Type, Value};

impl Simplifier<'_> {
    /// The rules for the cast `op` of `x` to the type `to`.
    pub(super) fn cast(&mut self, op: Op, to: Type, x: Value) -> Option<Value> {
        if self.body.ty(x) == to {
            return Some(x);
        }
        if self.body.is_undefined(x) {
            // Only these two casts can give every bit pattern. Any cast can give zero.
            let stays_undefined = matches!(op, Op::Trunc | Op::Bitcast);
            return Some(if stays_undefined { self.body.undef(to) } else { self.body.const_zero(to) });
        }
        match (op, self.body.op(x)) {
            // inttoptr 0  =>  null;  ptrtoint null  =>  0
            (Op::IntToPtr, _) if self.body.int(x) == Some(0) => Some(self.body.const_zero(to)),
            (Op::PtrToInt, Op::Null) => Some(self.body.const_zero(to)),
            (_, inner) if inner.is_cast() => self.cast_of_cast(op, to, x),
            _ => None,
        }
    }

    /// `outer(inner(source))  =>  source`, or one cast of it.
    fn cast_of_cast(&mut self, outer: Op, to: Type, x: Value) -> Option<Value> {
        let inner = self.body.op(x);
        let source = self.body.operand(x, 0);
        let from = self.body.ty(source);
        let via = self.body.ty(x);
        let combined = match (outer, inner) {
            // trunc (ext x)  =>  ext x, if the result is wider than x
            (Op::Trunc, Op::ZExt | Op::SExt) if from.bits() < to.bits() => inner,
            // trunc (ext x), trunc (trunc x)  =>  trunc x
            (Op::Trunc, Op::ZExt | Op::SExt | Op::Trunc) => Op::Trunc,
            // ext (zext x)  =>  zext x;  sext (sext x)  =>  sext x;  bitcast (bitcast x)  =>  bitcast x
            (Op::ZExt | Op::SExt, Op::ZExt) | (Op::SExt, Op::SExt) | (Op::Bitcast, Op::Bitcast) => inner,
            // inttoptr (ptrtoint x), ptrtoint (inttoptr x)  =>  x, if no bit is lost
            (Op::IntToPtr, Op::PtrToInt) | (Op::PtrToInt, Op::IntToPtr) if from == to && via.bits() == to.bits() => {
                inner
            }
            // A pointer that is cast to flat and back is itself.
            (Op::AddrSpaceCast, Op::AddrSpaceCast) if from == to && via.space() == Some(AddrSpace::Flat) => inner,
            _ => return None,
        };
        Some(if from == to { source } else { self.emit(combined, to, &[source]) })
    }
}
