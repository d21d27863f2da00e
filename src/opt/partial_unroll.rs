//! Puts several trips of a counted loop into one, so that their loads from global memory can be in flight together.
//!
//! The loop must be one block with a constant trip count. The number of copies divides that, so no remainder is left.

use super::Context;
use super::utils::unroll::{Plan, copies_within, unroll_loops};
use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::graph::Loop;
use crate::ir::{AddrSpace, Block, Body, Effects, Flags, IntPredicate, Op, Value};

/// The most that all copies together may cost.
const MAX_COST: u32 = 128;
const MAX_COPIES: u32 = 8;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if !body.blocks.keys().any(|block| may_be_counted_loop(body, block)) {
        return Ok(Changed::Nothing);
    }
    Ok(unroll_loops(cx, body, plan))
}

/// A quick test that spares most functions the analysis of their loops.
fn may_be_counted_loop(body: &Body, block: Block) -> bool {
    let branch = body.terminator(block);
    if body.op(branch) != Op::CondBr || !body.labels(branch).contains(&block) {
        return false;
    }
    let test = body.operand(branch, 0);
    matches!(body.op(test), Op::ICmp(_)) && body.is_constant(body.operand(test, 1))
}

fn plan(_: &Context, body: &mut Body, nest: &LoopNest, id: Loop) -> Option<Plan> {
    let &[block] = nest.loops.blocks(id) else { return None };
    let CountedLoop { increment, trips } = as_counted_loop(body, block, nest.preheader(id))?;
    if !loads_can_overlap(body, block) {
        return None;
    }
    let most = copies_within(MAX_COST, body, &[block]).min(MAX_COPIES);
    let copies = (2..=most).rfind(|&copies| trips.is_multiple_of(copies))?;

    // The counter never passes its bound. With these flags, the copies' addresses become offsets from one base.
    body[increment].flags |= Flags::NUW | Flags::NSW;
    Some(Plan { exiting: block, copies, is_full: copies == trips })
}

struct CountedLoop {
    increment: Value,
    trips: u32,
}

/// Matches `counter = start; do { counter += step } while (counter < bound)`, where all three are constants that are
/// not negative, and the counter meets the bound exactly.
fn as_counted_loop(body: &Body, block: Block, preheader: Block) -> Option<CountedLoop> {
    let branch = body.terminator(block);
    if body.op(branch) != Op::CondBr {
        return None;
    }
    let test = body.operand(branch, 0);
    let Op::ICmp(predicate) = body.op(test) else { return None };
    let stays_while = if body.labels(branch)[0] == block { predicate } else { predicate.inverse() };
    if !matches!(stays_while, IntPredicate::Ne | IntPredicate::Ult | IntPredicate::Slt) {
        return None;
    }

    let [increment, bound] = body.first_operands(test);
    let (Op::Add, &[counter, step]) = (body.op(increment), body.operands(increment)) else { return None };
    if !body.phis(block).contains(&counter) || body.incoming_from(counter, block) != Some(increment) {
        return None;
    }

    let number = |value| u32::try_from(body.signed_int(value)?).ok();
    let start = number(body.incoming_from(counter, preheader)?)?;
    let distance = number(bound)?.checked_sub(start)?;
    let step = number(step)?;
    if distance == 0 || distance.checked_rem(step)? != 0 {
        return None;
    }
    Some(CountedLoop { increment, trips: distance / step })
}

/// Loads do not pass a store that may be to the same memory, nor a barrier.
fn loads_can_overlap(body: &Body, block: Block) -> bool {
    let is_global_load = |&inst: &Value| {
        matches!(body.op(inst), Op::Load(access) if access.is_plain())
            && matches!(body.ty(body.operand(inst, 0)).space(), Some(AddrSpace::Global | AddrSpace::Constant))
    };
    let stops_loads = |&inst: &Value| body.op(inst).effects().intersects(Effects::WRITES | Effects::CONVERGENT);
    let insts = &body[block].insts;
    insts.iter().any(is_global_load) && !insts.iter().any(stops_loads)
}
