//! The operations that depend on their operands alone. This file takes vectors and aggregates apart, and leaves the
//! arithmetic on scalars to its neighbours.

use super::float_format::FloatFormat;
use super::item::ReadyInst;
use super::memory::{self, AddressSpaces};
use super::mode::ModeRegister;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, amdgcn_float, amdgcn_integer, float, integer};
use crate::ir::{AddrSpace, GepTerm, IntPredicate, Intrinsic, Op, RmwOp, Sign, Type, Types};
use crate::run::bits::halves;
use crate::target::FunctionTarget;
use num_bigint::BigInt;
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Calculator<'a> {
    pub types: &'a Types,
    pub target: &'a FunctionTarget,
    pub mode: ModeRegister,
}

impl Calculator<'_> {
    /// The result, of type `ty`, of an operation.
    pub fn compute(self, op: Op, ty: Type, args: &[TypedDatum]) -> Interpreted<Datum> {
        let Some(&first) = args.first() else { return Err(unknown(op)) };
        Ok(match op {
            Op::Freeze | Op::Intrinsic(Intrinsic::ArithmeticFence) => first.datum.clone(),
            Op::Select if !first.ty.is_vector() => select(args),
            Op::Bitcast => Datum::unpacked(first.packed(), ty),
            Op::ExtractElement => first.datum.members().get(args[1].word() as usize).cloned().unwrap_or(0.into()),
            Op::ExtractValue => {
                args[1..].iter().fold(first.datum, |outer, index| outer.lane(index.word() as usize)).clone()
            }
            Op::InsertElement | Op::InsertValue => first.datum.with_member(&args[2..], args[1].datum),
            Op::ShuffleVector => {
                let both = [first.datum.members(), args[1].datum.members()].concat();
                args[2].datum.members().iter().map(|index| both[index.word() as usize].clone()).collect()
            }
            Op::Intrinsic(intrinsic) => return self.intrinsic(intrinsic, ty, args),
            _ => return self.lane_by_lane(op, ty, args),
        })
    }

    fn intrinsic(self, intrinsic: Intrinsic, ty: Type, args: &[TypedDatum]) -> Interpreted<Datum> {
        use Intrinsic::*;
        if let Some(step) = intrinsic.reduction_step() {
            return self.reduce(step, ty, args);
        }
        if let Some(result) = amdgcn_integer::packed_operation(intrinsic, ty, args) {
            return Ok(result);
        }
        if let Some(result) = amdgcn_float::packed_operation(intrinsic, args, self.target) {
            return Ok(result);
        }
        let is_in_aperture = |aperture: u32| Datum::from(halves(args[0].word())[1] == aperture);
        Ok(match intrinsic {
            IsConstant => false.into(),
            // The size is never known: that is 0 if the least size is asked for, and otherwise -1.
            ObjectSize if args[1].datum.is_true() => 0.into(),
            ObjectSize => Datum::wrapped((-1).into(), ty.bits()),
            IsShared => is_in_aperture(AddressSpaces::APERTURES.lds),
            IsPrivate => is_in_aperture(AddressSpaces::APERTURES.private),
            Frexp => {
                let parts = self.types.members(ty).zip([FrexpMant, FrexpExp]);
                return parts.map(|((ty, _), part)| self.lane_by_lane(Op::Intrinsic(part), ty, args)).collect();
            }
            SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow | SMulWithOverflow
            | UMulWithOverflow => {
                let lane = |lane| integer::with_overflow(intrinsic, args[0].lane(lane), args[1].lane(lane));
                let results = Datum::by_lane(args[0].ty, |index| lane(index).wrapped);
                let flags = Datum::by_lane(args[0].ty, |index| lane(index).overflows.into());
                Datum::from_iter([results, flags])
            }
            _ => return self.lane_by_lane(Op::Intrinsic(intrinsic), ty, args),
        })
    }

    /// Combines the start value, if there is one, and the lanes in order.
    fn reduce(self, step: Op, ty: Type, args: &[TypedDatum]) -> Interpreted<Datum> {
        let mut lanes = args.iter().flat_map(|arg| arg.datum.members());
        let mut total = lanes.next().expect("a vector has a lane").clone();
        for lane in lanes {
            total = self.scalar(step, ty, &[TypedDatum { ty, datum: &total }, TypedDatum { ty, datum: lane }])?;
        }
        Ok(total)
    }

    fn lane_by_lane(self, op: Op, ty: Type, args: &[TypedDatum]) -> Interpreted<Datum> {
        if !ty.is_vector() {
            return self.scalar(op, ty, args);
        }
        let compute_lane = |lane: usize| {
            let args: SmallVec<[_; 4]> = args.iter().map(|arg| arg.lane(lane)).collect();
            self.scalar(op, ty.scalar(), &args)
        };
        (0..ty.lanes() as usize).map(compute_lane).collect()
    }

    fn scalar(self, op: Op, ty: Type, args: &[TypedDatum]) -> Interpreted<Datum> {
        if let Some(result) = self.mode.round_directed(op, ty, args, self.target) {
            return Ok(result);
        }
        let first = args[0];
        let to_float = |sign| FloatFormat::new(ty, self.target).encode_exact(&first.number(sign), 0).into();
        let result = match (op, first.ty, ty) {
            (Op::Select, ..) => Some(select(args)),
            // A descriptor points to the start of its buffer. Of other pointers, only null can be cast so.
            (Op::AddrSpaceCast, _, Type::Ptr(AddrSpace::Buffer)) => {
                Some(Datum::Bits(first.datum.bits() << AddrSpace::Buffer.index_bits()))
            }
            (Op::AddrSpaceCast, _, Type::Ptr(AddrSpace::Descriptor)) => None,
            (Op::AddrSpaceCast, Type::Ptr(from), Type::Ptr(to)) => Some(memory::cast(first.word(), from, to).into()),
            (Op::UiToFp, ..) => Some(to_float(Sign::Unsigned)),
            (Op::SiToFp, ..) => Some(to_float(Sign::Signed)),
            (_, Type::Int(_) | Type::Ptr(_), _) => integer::operate(op, ty, args)?,
            (_, Type::Aggregate(_) | Type::Vector(..), _) => None,
            _ => float::operate(op, ty, args, self.target),
        };
        result.ok_or_else(|| unknown(op))
    }

    /// The result of a `getelementptr`.
    pub fn element_address(self, ready: &ReadyInst) -> Datum {
        Datum::by_lane(ready.ty, |lane| {
            let mut bytes = BigInt::ZERO;
            for (term, operand) in ready.body.gep_terms(ready.inst, self.types).zip(1..) {
                bytes += match term {
                    GepTerm::Constant(offset) => offset.into(),
                    GepTerm::Scaled { stride, .. } => ready.operand(operand).lane(lane).number(Sign::Signed) * stride,
                };
            }
            ready.args[0].lane(lane).plus_offset(ready.ty, bytes)
        })
    }

    /// What an `atomicrmw` leaves in memory that held `old`.
    pub fn update(self, op: RmwOp, ty: Type, old: &Datum, operand: &Datum) -> Interpreted<Datum> {
        let apply =
            |op, datum: &Datum| self.compute(op, ty, &[TypedDatum { ty, datum: old }, TypedDatum { ty, datum }]);
        let old_is = |predicate| integer::compare(predicate, old, operand, ty.bits());
        let op = match op {
            RmwOp::Xchg => return Ok(operand.clone()),
            RmwOp::Nand => {
                let both = apply(Op::And, operand)?.number(ty.bits(), Sign::Unsigned);
                return Ok(Datum::wrapped(!both, ty.bits()));
            }
            RmwOp::UIncWrap if old_is(IntPredicate::Uge) => return Ok(0.into()),
            RmwOp::UIncWrap => return apply(Op::Add, &1.into()),
            RmwOp::UDecWrap if !old.is_true() || old_is(IntPredicate::Ugt) => return Ok(operand.clone()),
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
            RmwOp::FMaximumNum => Op::Intrinsic(Intrinsic::MaximumNum),
            RmwOp::FMinimumNum => Op::Intrinsic(Intrinsic::MinimumNum),
        };
        apply(op, operand)
    }
}

fn select(args: &[TypedDatum]) -> Datum {
    let chosen = if args[0].datum.is_true() { args[1] } else { args[2] };
    chosen.datum.clone()
}

pub fn unknown(op: Op) -> String {
    match op {
        Op::Intrinsic(intrinsic) => format!("the interpreter does not know llvm.{}", intrinsic.name()),
        _ => "the interpreter does not know this instruction".into(),
    }
}
