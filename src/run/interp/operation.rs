//! The operations that depend on their operands alone. This file takes vectors and aggregates apart.

use super::float::{self, FloatRules, Format};
use super::value::Datum;
use super::{Fault, integer, memory};
use crate::ir::{IntPredicate, Intrinsic, Op, RmwOp, Type, Types};
use smallvec::SmallVec;

pub type Operands<'a> = [(Type, &'a Datum)];

#[derive(Clone, Copy)]
pub struct Calculator<'a> {
    pub types: &'a Types,
    pub rules: FloatRules,
}

/// A value of the shape of `ty`, from each lane's.
fn by_lane(ty: Type, mut lane: impl FnMut(usize) -> Result<Datum, Fault>) -> Result<Datum, Fault> {
    if ty.is_vector() { (0..ty.lanes() as usize).map(lane).collect() } else { lane(0) }
}

impl Calculator<'_> {
    pub fn compute(self, op: Op, ty: Type, args: &Operands) -> Result<Datum, Fault> {
        use Intrinsic::*;
        let Some(&(from, x)) = args.first() else { return Err(unknown(op)) };
        let path = |start: usize| args[start..].iter().map(|arg| arg.1.clone()).collect::<Vec<_>>();
        Ok(match op {
            Op::Freeze => x.clone(),
            Op::Select if !from.is_vector() => args[if x.is_true() { 1 } else { 2 }].1.clone(),
            Op::Bitcast => Datum::unpacked(x.packed(from), ty),
            Op::ExtractElement => x.members().get(args[1].1.word() as usize).cloned().unwrap_or(0.into()),
            Op::ExtractValue => path(1).iter().fold(x, |outer, index| outer.lane(index.word() as usize)).clone(),
            Op::InsertElement | Op::InsertValue => x.with_member(&path(2), args[1].1),
            Op::ShuffleVector => {
                let both = [x.members(), args[1].1.members()].concat();
                args[2].1.members().iter().map(|index| both[index.word() as usize].clone()).collect()
            }
            Op::Intrinsic(IsConstant) => false.into(),
            Op::Intrinsic(ObjectSize) => Datum::wrapped((args[1].1.word() as i8 - 1).into(), ty.bits()),
            Op::Intrinsic(IsShared) => (x.word() >> 32 == memory::LDS_APERTURE).into(),
            Op::Intrinsic(IsPrivate) => (x.word() >> 32 == memory::STACK_APERTURE).into(),
            Op::Intrinsic(Frexp) => {
                let parts = self.types.members(ty).zip([FrexpMant, FrexpExp]);
                return parts.map(|((ty, _), part)| self.compute(Op::Intrinsic(part), ty, args)).collect();
            }
            Op::Intrinsic(
                intrinsic @ (SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow
                | SMulWithOverflow | UMulWithOverflow),
            ) => {
                let lane =
                    |lane| integer::with_overflow(intrinsic, x.lane(lane), args[1].1.lane(lane), from.scalar_bits());
                Datum::from_iter([by_lane(from, |at| Ok(lane(at).0))?, by_lane(from, |at| Ok(lane(at).1.into()))?])
            }
            Op::Intrinsic(intrinsic) if let Some(step) = intrinsic.reduction_step() => {
                let mut lanes = args.iter().flat_map(|arg| arg.1.members());
                let first = lanes.next().expect("a vector has a lane").clone();
                return lanes.try_fold(first, |total, lane| self.scalar(step, ty, &[(ty, &total), (ty, lane)]));
            }
            _ if !ty.is_vector() => return self.scalar(op, ty, args),
            _ => {
                return by_lane(ty, |lane| {
                    let lanes: SmallVec<[_; 3]> = args.iter().map(|&(ty, arg)| (ty.scalar(), arg.lane(lane))).collect();
                    self.scalar(op, ty.scalar(), &lanes)
                });
            }
        })
    }

    fn scalar(self, op: Op, to: Type, args: &Operands) -> Result<Datum, Fault> {
        let (from, x) = args[0];
        let result = match (op, from, to) {
            (Op::Select, ..) => Some(args[if x.is_true() { 1 } else { 2 }].1.clone()),
            (Op::AddrSpaceCast, Type::Ptr(from), Type::Ptr(to)) => Some(memory::cast(x.word(), from, to).into()),
            (Op::UiToFp | Op::SiToFp, ..) => {
                Some(Format::of(to, self.rules).encode_integer(&x.number(from.bits(), op == Op::SiToFp)))
            }
            (_, Type::Int(_) | Type::Ptr(_), _) => integer::operate(op, to, args)?,
            _ if from.is_scalar() => float::operate(op, from, to, args, self.rules),
            _ => None,
        };
        result.ok_or_else(|| unknown(op))
    }

    /// What an `atomicrmw` leaves in memory that held `old`.
    pub fn update(self, op: RmwOp, ty: Type, old: &Datum, x: &Datum) -> Result<Datum, Fault> {
        let apply = |op, x: &Datum| self.compute(op, ty, &[(ty, old), (ty, x)]);
        let old_is = |predicate| integer::compare(predicate, old, x, ty.bits());
        let op = match op {
            RmwOp::Xchg => return Ok(x.clone()),
            RmwOp::Nand => return Ok(Datum::wrapped(!apply(Op::And, x)?.number(ty.bits(), false), ty.bits())),
            RmwOp::UIncWrap if old_is(IntPredicate::Uge) => return Ok(0.into()),
            RmwOp::UIncWrap => return apply(Op::Add, &1.into()),
            RmwOp::UDecWrap if !old.is_true() || old_is(IntPredicate::Ugt) => return Ok(x.clone()),
            RmwOp::UDecWrap => return apply(Op::Sub, &1.into()),
            RmwOp::USubCond if old_is(IntPredicate::Ult) => return Ok(old.clone()),
            RmwOp::Sub | RmwOp::USubCond => Op::Sub,
            RmwOp::Add => Op::Add,
            RmwOp::And => Op::And,
            RmwOp::Or => Op::Or,
            RmwOp::Xor => Op::Xor,
            RmwOp::FAdd => Op::FAdd,
            RmwOp::FSub => Op::FSub,
            RmwOp::Max => Op::Intrinsic(Intrinsic::SMax),
            RmwOp::Min => Op::Intrinsic(Intrinsic::SMin),
            RmwOp::UMax => Op::Intrinsic(Intrinsic::UMax),
            RmwOp::UMin => Op::Intrinsic(Intrinsic::UMin),
            RmwOp::USubSat => Op::Intrinsic(Intrinsic::USubSat),
            RmwOp::FMax => Op::Intrinsic(Intrinsic::MaxNum),
            RmwOp::FMin => Op::Intrinsic(Intrinsic::MinNum),
            RmwOp::FMaximum => Op::Intrinsic(Intrinsic::Maximum),
            RmwOp::FMinimum => Op::Intrinsic(Intrinsic::Minimum),
        };
        apply(op, x)
    }
}

pub fn unknown(op: Op) -> Fault {
    match op {
        Op::Intrinsic(intrinsic) => format!("the interpreter does not know llvm.{}", intrinsic.name()),
        Op::Asm(_) => "the interpreter does not run inline assembly".into(),
        _ => "the interpreter does not know this instruction".into(),
    }
}
