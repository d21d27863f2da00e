//! `llvm.amdgcn.wave.reduce.*`, as a uniform loop that reads the active lanes in rising order.

use super::{Expander, Request, integer};
use crate::ir::{IntPredicate, Intrinsic, Op, Sign, Type, Value};

pub(super) fn reduce(e: &mut Expander, request: Request) -> Value {
    let Op::Intrinsic(intrinsic) = request.op else { unreachable!("a reduction is an intrinsic") };
    let step = intrinsic.wave_reduction_step().expect("it is a reduction");
    let mask_type = Type::Int(e.target.wave_size.lanes);
    let [yes, no] = [true, false].map(|truth| e.body.const_bool(truth));
    let active = e.intrinsic(Intrinsic::Ballot, mask_type, &[yes]);
    let start = start_value(e, step, request.ty);

    let [total, _] = e.repeat([start, active], |e, [total, remaining]| {
        let lane = e.call(Intrinsic::Cttz, &[remaining, no]);
        let lane = e.trunc(lane, Type::I32);
        let value = e.call(Intrinsic::ReadLane, &[request.args[0], lane]);
        let total = e.lower(step, request.ty, &[total, value]);
        // `x & (x - 1)` clears the lowest bit.
        let borrowed = e.sub(remaining, 1);
        let remaining = e.and(remaining, borrowed);
        ([total, remaining], e.icmp(IntPredicate::Ne, remaining, 0))
    });
    // The vector unit may have made the total, and its users expect it in an SGPR.
    e.call(Intrinsic::ReadFirstLane, &[total])
}

fn start_value(e: &mut Expander, step: Op, ty: Type) -> Value {
    match step {
        Op::And | Op::Intrinsic(Intrinsic::UMin) => e.int(ty, -1),
        Op::Intrinsic(Intrinsic::SMax) => integer::limits(e, ty, ty.bits(), Sign::Signed)[0],
        Op::Intrinsic(Intrinsic::SMin) => integer::limits(e, ty, ty.bits(), Sign::Signed)[1],
        Op::Intrinsic(Intrinsic::MinNum | Intrinsic::MaxNum) => e.float(ty, f64::NAN),
        Op::FAdd => e.float(ty, -0.0),
        _ => e.body.const_zero(ty),
    }
}
