//! Vector predication: `llvm.vp.*`, whose last two arguments are a mask and a count of lanes.
//!
//! A lane is active if it is in the mask and below the count. The other lanes of a result are poison, so most
//! operations just run on all lanes.

use super::vectors::{lanes_below, splat};
use super::{Request, plain_operation};
use crate::ir::{Align, Builder, FloatPredicate, IntPredicate, Intrinsic, Op, Type, Value};

#[derive(Clone, Copy)]
pub enum Operation {
    OnAllLanes(Op),
    Compare,
    /// `select` and `merge`, whose mask is their first argument.
    Merge,
    /// With the masked access that it becomes.
    Access(Intrinsic),
    /// With its `vector.reduce.*`.
    Reduction(Intrinsic),
}

impl Operation {
    /// Takes what follows `vp.`.
    pub fn from_name(name: &str) -> Option<Operation> {
        Some(match name {
            "icmp" | "fcmp" => Operation::Compare,
            "select" | "merge" => Operation::Merge,
            "load" => Operation::Access(Intrinsic::MaskedLoad),
            "store" => Operation::Access(Intrinsic::MaskedStore),
            "gather" => Operation::Access(Intrinsic::MaskedGather),
            "scatter" => Operation::Access(Intrinsic::MaskedScatter),
            "roundtozero" => Operation::OnAllLanes(Op::Intrinsic(Intrinsic::Trunc)),
            _ if name.starts_with("reduce.") => Operation::Reduction(Intrinsic::from_name(&format!("vector.{name}"))?),
            _ => Operation::OnAllLanes(plain_operation(name).filter(|op| op.effects().is_empty())?),
        })
    }

    pub fn expand(self, b: &mut Builder, request: Request) -> Option<Value> {
        let (operands, mask, count) = match (self, request.args) {
            (Operation::Merge, &[mask, ref operands @ .., count]) => (operands, mask, count),
            (_, &[ref operands @ .., mask, count]) => (operands, mask, count),
            _ => return None,
        };
        let is_mask = b.ty(mask).is_vector() && b.ty(mask).scalar() == Type::I1;
        if !is_mask || operands.iter().any(|&operand| b.ty(operand).bits() == 0) {
            return None;
        }
        let is_counted = lanes_below(b, count, b.ty(mask))?;
        let active = b.select(is_counted, mask, 0);

        Some(match (self, operands) {
            // An inactive lane must not divide by zero.
            (Operation::OnAllLanes(op @ (Op::UDiv | Op::SDiv | Op::URem | Op::SRem)), &[x, y]) if b.ty(y).is_int() => {
                let divisor = b.select(active, y, 1);
                b.binary(op, x, divisor)
            }
            (Operation::OnAllLanes(op), _) => b.inst(op, request.ty, operands),
            (Operation::Compare, &[x, y]) if b.ty(x).is_float() => {
                b.fcmp(FloatPredicate::from_name(request.text)?, x, y)
            }
            (Operation::Compare, &[x, y]) => b.icmp(IntPredicate::from_name(request.text)?, x, y),
            (Operation::Merge, &[if_true, if_false]) => b.select(active, if_true, if_false),
            (Operation::Access(masked), _) => access(b, masked, operands, active, request)?,
            (Operation::Reduction(reduction), &[start, vector]) => reduce(b, reduction, start, vector, active)?,
            _ => return None,
        })
    }
}

fn access(b: &mut Builder, masked: Intrinsic, operands: &[Value], active: Value, request: Request) -> Option<Value> {
    let align = request.params.get(masked.aligned_pointers()[0])?.align.unwrap_or(Align::ONE);
    let mut args = [operands, &[active]].concat();
    if request.ty != Type::Void {
        args.push(b.body.poison(request.ty));
    }
    args.push(b.int(Type::I32, align.at_offset(1 << 30).bytes()));
    Some(b.intrinsic(masked, request.ty, &args))
}

/// Puts a value that changes nothing into the inactive lanes. For an idempotent operation, the start value is one.
fn reduce(b: &mut Builder, reduction: Intrinsic, start: Value, vector: Value, active: Value) -> Option<Value> {
    let step = reduction.reduction_step()?;
    let ty = b.ty(vector);
    let neutral = match step {
        Op::Add | Op::Xor if ty.is_int() => b.int(ty, 0),
        Op::Mul if ty.is_int() => b.int(ty, 1),
        Op::FAdd if ty.is_float() => b.float(ty, -0.0),
        Op::FMul if ty.is_float() => b.float(ty, 1.0),
        _ => splat(b, start, b.ty(active))?,
    };
    let lanes = b.select(active, vector, neutral);
    if matches!(step, Op::FAdd | Op::FMul) {
        return Some(b.call(reduction, &[start, lanes]));
    }
    let total = b.intrinsic(reduction, ty.scalar(), &[lanes]);
    Some(b.binary(step, start, total))
}
