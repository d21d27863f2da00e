//! `llvm.amdgcn.strict.wwm`, which computes its operand again with all lanes of the wave switched on.

use super::environment::count_lower_lanes;
use super::item::WorkItem;
use super::value::{Datum, TypedDatum};
use super::wave::{Lane, WaveOperation};
use super::{Interpreted, Invocation};
use crate::ir::{Body, Effects, Intrinsic, Op, Value};
use rustc_hash::FxHashMap;

pub fn is_used_in(body: &Body) -> bool {
    body.insts().any(|inst| body.op(inst) == Op::Intrinsic(Intrinsic::WholeWave))
}

/// The call's result in each active lane.
pub fn results(invocation: &Invocation, body: &Body, call: Value, active: &[&WorkItem]) -> Interpreted<Vec<Datum>> {
    let mut wave = WholeWave { invocation, body, active, values: FxHashMap::default() };
    // An instruction stays on the stack until its operands are done.
    let mut stack = vec![call];
    while let Some(&value) = stack.last() {
        match wave.inputs(value).iter().find(|input| !wave.values.contains_key(input)) {
            Some(&input) => stack.push(input),
            None => {
                wave.values.insert(value, wave.compute(value)?);
                stack.pop();
            }
        }
    }
    Ok(active.iter().map(|item| wave.values[&call][item.lane].clone()).collect())
}

struct WholeWave<'a> {
    invocation: &'a Invocation<'a>,
    body: &'a Body,
    active: &'a [&'a WorkItem],
    /// Each has a datum for every lane.
    values: FxHashMap<Value, Vec<Datum>>,
}

impl<'a> WholeWave<'a> {
    /// The operands from which a value is computed again. With none, it stays as the work-items have it.
    fn inputs(&self, value: Value) -> &'a [Value] {
        match self.body.op(value) {
            Op::Intrinsic(Intrinsic::SetInactive) => &self.body.operands(value)[1..],
            Op::Phi | Op::Alloca(..) | Op::Gep(_) => &[],
            op if op.is_instruction() && Effects::CONVERGENT.contains(op.effects()) => self.body.operands(value),
            _ => &[],
        }
    }

    fn compute(&self, value: Value) -> Interpreted<Vec<Datum>> {
        let inputs = self.inputs(value);
        let lane_with = |number: usize| Lane {
            number,
            args: inputs.iter().map(|input| self.values[input][number].clone()).collect(),
        };
        let lanes: Vec<Lane> = (0..self.invocation.wave_size).map(lane_with).collect();
        match self.body.op(value) {
            // The inactive lanes are undefined, so they may as well agree with the first, as a uniform value's do.
            _ if inputs.is_empty() => {
                let first = self.active[0].frame().known(value);
                Ok(self.in_active_lanes(value, vec![first.clone(); lanes.len()]))
            }
            Op::Intrinsic(Intrinsic::SetInactive) => Ok(self.in_active_lanes(value, self.values[&inputs[0]].clone())),
            Op::Intrinsic(Intrinsic::WholeWave) => Ok(self.values[&inputs[0]].clone()),
            Op::Intrinsic(count @ (Intrinsic::MbcntLo | Intrinsic::MbcntHi)) => {
                Ok(lanes.iter().map(|lane| count_lower_lanes(count, lane.number, &lane.args).into()).collect())
            }
            op if op.effects().is_empty() => lanes.iter().map(|lane| self.compute_lane(value, lane)).collect(),
            _ => WaveOperation { invocation: self.invocation, body: self.body, inst: value, active: &lanes }.results(),
        }
    }

    fn compute_lane(&self, value: Value, lane: &Lane) -> Interpreted<Datum> {
        let types = self.body.operands(value).iter().map(|&operand| self.body.ty(operand));
        let args: Vec<TypedDatum> = types.zip(&lane.args).map(|(ty, datum)| TypedDatum { ty, datum }).collect();
        self.invocation.calculator().compute(self.body.op(value), self.body.ty(value), &args)
    }

    /// Puts each active work-item's own datum for a value into its lane.
    fn in_active_lanes(&self, value: Value, mut lanes: Vec<Datum>) -> Vec<Datum> {
        for item in self.active {
            lanes[item.lane] = item.frame().known(value).clone();
        }
        lanes
    }
}
