//! Turns `while` loops into guarded `do … while` loops, which take one branch a trip and whose body runs for certain.

use cranelift_entity::EntitySet;

use super::duplicate::Duplicate;
use super::flow::{self, Flow};
use super::{cost, shape, ssa};
use crate::ir::{Block, Body, Effects, Intrinsic, Op, Value};

/// The most that the copy of a header may cost.
const MAX_COST: u32 = 16;

/// Every block must be reachable.
pub fn run(body: &mut Body) -> bool {
    let Some(flow) = shape::loops(body) else { return false };
    let mut rotated = EntitySet::<Block>::new();
    let mut pairs = Vec::new();
    for id in flow.loops.iter() {
        let (header, (preheader, latch)) = (flow.loops.header(id), flow.ends(id));
        let leaves = |block| flow.cfg.successors(block).iter().any(|&target| !flow.loops.contains(id, target));
        let insts = &body[header].insts;
        let is_cheap = || insts.iter().map(|&inst| cost::size(body, inst)).sum::<u32>() <= MAX_COST;
        let may_copy = |&inst| match body.op(inst) {
            Op::Switch | Op::Intrinsic(Intrinsic::StackSave) => false,
            op => !op.effects().contains(Effects::CONVERGENT),
        };
        if leaves(latch) || !leaves(header) || !is_cheap() || !insts.iter().all(may_copy) {
            continue;
        }
        step_at_latch(body, header, latch);
        let guard = Duplicate::new(body, &[header], &mut pairs).block(header);
        flow::retarget(body, preheader, header, guard);
        flow::forget_predecessor(body, guard, latch);
        flow::forget_predecessor(body, header, preheader);
        rotated.insert(header);
    }
    !pairs.is_empty() && {
        ssa::repair(body, &Flow::new(body), &pairs, |_, home, _| rotated.contains(home), ssa::Form::Minimal);
        true
    }
}

/// A counter that steps in the header, before its test, would become two phis that are one trip apart.
fn step_at_latch(body: &mut Body, header: Block, latch: Block) {
    for phi in body.phis(header).to_vec() {
        let is_early_step =
            |next: &Value| matches!(body.op(*next), Op::Add | Op::Sub) && body[header].insts.contains(next);
        let Some(next) = body.incoming_from(phi, latch).filter(is_early_step) else { continue };
        let late = body.duplicate(next);
        let before_branch = body[latch].insts.len() - 1;
        body[latch].insts.insert(before_branch, late);
        let entries: Vec<_> =
            body.incoming(phi).map(|(from, value)| (from, if from == latch { late } else { value })).collect();
        body.set_incoming(phi, &entries);
    }
}
