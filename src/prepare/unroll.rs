//! Unrolls the innermost loops that end after a constant number of trips: in full, or in part to have loads overlap.

use cranelift_entity::EntitySet;
use smallvec::SmallVec;

use super::duplicate::Duplicate;
use super::flow::{self, Flow};
use super::{Context, cost, place, shape, ssa, tidy};
use crate::fold;
use crate::graph::Loop;
use crate::ir::{AddrSpace, Block, Body, Effects, Flags, FunctionAttrs, IntPredicate, Op, Value};

/// The most that all trips together may cost.
const MAX_COST: u32 = 100;
/// The same for a loop that indexes an alloca, which unrolling may let into registers.
const MAX_COST_WITH_ALLOCA: u32 = 2000;
/// The most for all the copies of a loop that is unrolled in part, and the most copies.
const MAX_PARTIAL_COST: u32 = 128;
const MAX_COPIES: u32 = 8;
/// The most instructions that one run of the pass adds.
const MAX_GROWTH: usize = 100_000;
/// How deep the expressions of the counters and the exit test may be.
const MAX_DEPTH: u32 = 4;

/// How a loop is to be unrolled.
struct Plan {
    /// A block that every trip passes, and whose test decides the number of trips.
    exiting: Block,
    copies: u32,
    is_full: bool,
}

/// Every block must be reachable.
pub fn fully(cx: &Context, body: &mut Body) -> bool {
    run(cx, body, |body, flow, id| full_plan(cx, body, flow, id))
}

pub fn partly(cx: &Context, body: &mut Body) -> bool {
    let may_count = |block: Block| {
        let branch = body.terminator(block);
        let is_to_constant = |test| matches!(body.op(test), Op::ICmp(_)) && body.is_constant(body.operand(test, 1));
        body.op(branch) == Op::CondBr && body.labels(branch).contains(&block) && is_to_constant(body.operand(branch, 0))
    };
    body.blocks.keys().any(may_count) && run(cx, body, partial_plan)
}

fn run(cx: &Context, body: &mut Body, plan: impl Fn(&mut Body, &Flow, Loop) -> Option<Plan>) -> bool {
    if cx.function.attrs.contains(FunctionAttrs::OPTSIZE) {
        return false;
    }
    let Some(flow) = shape::loops(body).filter(|flow| flow.loops.is_reducible()) else { return false };
    let mut outer = EntitySet::new();
    outer.extend(flow.loops.iter().filter_map(|id| flow.loops.parent(id)));
    let mut unrolled = EntitySet::new();
    let mut pairs = Vec::new();
    for id in flow.loops.iter().filter(|&id| !outer.contains(id)) {
        if pairs.len() < MAX_GROWTH
            && let Some(plan) = plan(body, &flow, id)
        {
            unroll(body, &flow, id, plan, &mut pairs);
            unrolled.insert(id);
        }
    }
    if unrolled.is_empty() {
        return false;
    }
    let loops = &flow.loops;
    let is_stale =
        |_, home, place| loops.innermost(home).is_some_and(|id| unrolled.contains(id) && !loops.contains(id, place));
    ssa::repair(body, &Flow::new(body), &pairs, is_stale, ssa::Form::Minimal);
    tidy::run(body);
    true
}

fn max_trips(body: &Body, blocks: &[Block]) -> u32 {
    let insts = || blocks.iter().flat_map(|&block| &body[block].insts).copied();
    let indexes_alloca = |inst| {
        matches!(body.op(inst), Op::Gep(_))
            && body.operands(inst)[1..].iter().any(|&index| !body.is_constant(index))
            && matches!(body.op(place::underlying(body, inst)), Op::Alloca(..))
    };
    let budget = if insts().any(indexes_alloca) { MAX_COST_WITH_ALLOCA } else { MAX_COST };
    budget / insts().fold(1u32, |sum, inst| sum.saturating_add(cost::size(body, inst)))
}

/// Follows the counters from trip to trip, for as many trips as may be unrolled.
fn full_plan(cx: &Context, body: &mut Body, flow: &Flow, id: Loop) -> Option<Plan> {
    let (header, (preheader, latch)) = (flow.loops.header(id), flow.ends(id));
    let start =
        |&phi: &Value| Some((phi, body.incoming_from(phi, preheader).filter(|&first| body.number(first).is_some())?));
    let mut counters: Vec<(Value, Value)> = body.phis(header).iter().filter_map(start).collect();
    let limit = if counters.is_empty() { 0 } else { max_trips(body, flow.loops.blocks(id)) };
    let tests: Vec<Block> =
        [header, latch].into_iter().filter(|&block| body.op(body.terminator(block)) == Op::CondBr).collect();
    for trip in 1..=limit {
        for &block in &tests {
            let branch = body.terminator(block);
            let truth =
                evaluate(cx, body, &counters, body.operand(branch, 0), MAX_DEPTH).and_then(|truth| body.int(truth));
            if truth.is_some_and(|truth| !flow.loops.contains(id, body.labels(branch)[usize::from(truth == 0)])) {
                return Some(Plan { exiting: block, copies: trip, is_full: true });
            }
        }
        let next = |&(phi, _): &(Value, Value)| {
            Some((phi, evaluate(cx, body, &counters, body.incoming_from(phi, latch)?, MAX_DEPTH)?))
        };
        counters = counters.iter().filter_map(next).collect();
    }
    None
}

/// For a loop of one block that loads from global memory and counts up to a constant, copies that divide its trips.
fn partial_plan(body: &mut Body, flow: &Flow, id: Loop) -> Option<Plan> {
    let (&[block], (preheader, _)) = (flow.loops.blocks(id), flow.ends(id)) else { return None };
    let branch = Some(body.terminator(block)).filter(|&branch| body.op(branch) == Op::CondBr)?;
    let (test, stays_if_true) = (body.operand(branch, 0), body.labels(branch)[0] == block);
    let Op::ICmp(predicate) = body.op(test) else { return None };
    let [next, bound] = body.first_operands(test);
    let [counter, step] = (body.op(next) == Op::Add).then(|| body.first_operands(next))?;
    let is_counter = body.phis(block).contains(&counter) && body.incoming_from(counter, block) == Some(next);
    let start = is_counter.then(|| body.incoming_from(counter, preheader))??;
    let size = |value| u32::try_from(body.signed_int(value)?).ok();
    let (distance, step) = (size(bound)?.checked_sub(size(start)?)?, size(step)?);
    let stays = if stays_if_true { predicate } else { predicate.inverse() };
    if !matches!(stays, IntPredicate::Ne | IntPredicate::Ult | IntPredicate::Slt) || distance.checked_rem(step)? != 0 {
        return None;
    }

    let ops = || body[block].insts.iter().map(|&inst| (inst, body.op(inst)));
    let is_far = |inst| matches!(body.ty(body.operand(inst, 0)).space(), Some(AddrSpace::Global | AddrSpace::Constant));
    let loads = ops().any(|(inst, op)| matches!(op, Op::Load(access) if access.is_plain() && is_far(inst)));
    // Loads do not pass a store that may be to the same memory, nor a barrier.
    if !loads || distance == 0 || ops().any(|(_, op)| op.effects().intersects(Effects::WRITES | Effects::CONVERGENT)) {
        return None;
    }
    let most = MAX_PARTIAL_COST / ops().fold(1u32, |sum, (inst, _)| sum.saturating_add(cost::size(body, inst)));
    let copies = (2..=most.min(MAX_COPIES)).rfind(|copies| (distance / step).is_multiple_of(*copies))?;
    body[next].flags |= Flags::NUW | Flags::NSW;
    Some(Plan { exiting: block, copies, is_full: copies == distance / step })
}

/// The constant that a value has on a trip, given those of some phis.
fn evaluate(cx: &Context, body: &mut Body, counters: &[(Value, Value)], value: Value, depth: u32) -> Option<Value> {
    match body.op(value) {
        op if op.is_constant() => Some(value),
        Op::Phi => counters.iter().find(|counter| counter.0 == value).map(|counter| counter.1),
        op => {
            let (depth, mut operands) =
                (depth.checked_sub(1)?, SmallVec::<[Value; 3]>::from_slice(body.operands(value)));
            for operand in &mut operands {
                *operand = evaluate(cx, body, counters, *operand, depth)?;
            }
            fold::evaluate(body, cx.target.float_mode, op, body.ty(value), &operands)
        }
    }
}

/// Makes the loop hold copies of itself. Only the last leaves at the exiting block; in full, it always does.
fn unroll(body: &mut Body, flow: &Flow, id: Loop, plan: Plan, pairs: &mut Vec<(Value, Value)>) {
    let (header, (preheader, latch)) = (flow.loops.header(id), flow.ends(id));
    let entry = |phi, from| body.incoming_from(phi, from).expect("a predecessor has an entry");
    let phis: Vec<_> = body.phis(header).iter().map(|&phi| (phi, entry(phi, preheader), entry(phi, latch))).collect();
    let mut copies = vec![Duplicate::default()];
    copies.extend((1..plan.copies).map(|_| Duplicate::new(body, flow.loops.blocks(id), pairs)));
    for (index, copy) in copies.iter().enumerate() {
        let next = &copies[(index + 1) % copies.len()];
        flow::retarget(body, copy.block(latch), copy.block(header), next.block(header));
        for &(phi, first, carried) in &phis {
            let entries = [(copy.block(latch), copy.value(carried)), (preheader, first)];
            body.set_incoming(next.value(phi), &entries[..if index + 1 == copies.len() { 2 } else { 1 }]);
        }
    }
    let leaves_if_true = !flow.loops.contains(id, flow.cfg.successors(plan.exiting)[0]);
    let (others, last) = copies.split_at(copies.len() - 1);
    for copy in if plan.is_full { last } else { others } {
        let branch = body.terminator(copy.block(plan.exiting));
        body.operands_mut(branch)[0] = body.const_bool(leaves_if_true == plan.is_full);
    }
}
