//! Unrolls innermost loops whose trip count is known. `loop-unroll` and `partial-unroll` each bring their own plans.

use cranelift_entity::EntitySet;

use super::block_copy::BlockCopy;
use super::loop_simplify::simplify_loops;
use super::ssa::{self, CopiedValue, SsaForm};
use super::{cost, edit};
use crate::analysis::{Changed, LoopNest};
use crate::graph::Loop;
use crate::ir::{Block, Body, FunctionAttrs, Value};
use crate::opt::{Context, simplifycfg};

/// The most instructions that one run of a pass adds.
const MAX_GROWTH: usize = 100_000;

/// How a loop is to be unrolled.
pub struct Plan {
    /// A block that every trip passes, and whose test decides the number of trips.
    pub exiting: Block,
    /// The number of copies, the original included. It divides the number of trips.
    pub copies: u32,
    /// Whether there is a copy for each trip, so that no loop is left.
    pub is_full: bool,
}

/// Unrolls each innermost loop for which there is a plan.
pub fn unroll_loops(
    cx: &mut Context,
    body: &mut Body,
    plan: fn(&Context, &mut Body, &LoopNest, Loop) -> Option<Plan>,
) -> Changed {
    if cx.function.attrs.contains(FunctionAttrs::OPTSIZE) {
        return Changed::Nothing;
    }
    let Some(nest) = simplify_loops(&mut cx.analyses, body) else { return Changed::Nothing };
    let loops = &nest.loops;
    if !loops.is_reducible() {
        return Changed::Nothing;
    }

    let mut has_inner_loop = EntitySet::new();
    has_inner_loop.extend(loops.iter().filter_map(|id| loops.parent(id)));
    let mut unrolled = EntitySet::new();
    let mut copied = Vec::new();
    for id in loops.iter().filter(|&id| !has_inner_loop.contains(id)) {
        if copied.len() < MAX_GROWTH
            && let Some(plan) = plan(cx, body, &nest, id)
        {
            unroll(body, &nest, id, plan, &mut copied);
            unrolled.insert(id);
        }
    }
    if unrolled.is_empty() {
        return Changed::Nothing;
    }

    cx.analyses.invalidate(Changed::ControlFlow);
    let leaves_unrolled_loop = |defined_in, used_in| {
        loops.innermost(defined_in).is_some_and(|id| unrolled.contains(id) && !loops.contains(id, used_in))
    };
    ssa::repair(body, &cx.analyses.loop_nest(body), SsaForm::Minimal, &copied, leaves_unrolled_loop);
    simplifycfg::simplify(cx, body);
    Changed::ControlFlow
}

/// How many copies of these blocks fit a budget. Each copy costs 1 besides its instructions, so none is free.
pub fn copies_within(budget: u32, body: &Body, blocks: &[Block]) -> u32 {
    let insts = blocks.iter().flat_map(|&block| &body[block].insts).copied();
    budget / cost::total_size(body, insts).saturating_add(1)
}

struct HeaderPhi {
    phi: Value,
    initial: Value,
    /// What the latch brings.
    carried: Value,
}

/// Chains copies of the loop's blocks in a ring, and makes the exit tests that the plan has decided constant.
fn unroll(body: &mut Body, nest: &LoopNest, id: Loop, plan: Plan, copied: &mut Vec<CopiedValue>) {
    let header = nest.loops.header(id);
    let preheader = nest.preheader(id);
    let latch = nest.latch(id);
    let describe = |&phi: &Value| HeaderPhi {
        phi,
        initial: edit::phi_entry(body, phi, preheader),
        carried: edit::phi_entry(body, phi, latch),
    };
    let phis: Vec<HeaderPhi> = body.phis(header).iter().map(describe).collect();

    let mut copies = vec![BlockCopy::default()];
    for _ in 1..plan.copies {
        copies.push(BlockCopy::new(body, nest.loops.blocks(id), copied));
    }

    // Each copy's latch leads to the next copy's header, and the last one's back to the original's.
    for (index, copy) in copies.iter().enumerate() {
        let is_last = index + 1 == copies.len();
        let next = if is_last { &copies[0] } else { &copies[index + 1] };
        edit::retarget(body, copy.block(latch), copy.block(header), next.block(header));
        for &HeaderPhi { phi, initial, carried } in &phis {
            let from_latch = (copy.block(latch), copy.value(carried));
            if is_last {
                body.set_incoming(phi, &[from_latch, (preheader, initial)]);
            } else {
                body.set_incoming(next.value(phi), &[from_latch]);
            }
        }
    }

    // In a full unrolling the last copy always leaves, and `simplify` folds the other tests. In a partial one only the
    // last copy can leave.
    let leaves_if_true = !nest.loops.contains(id, nest.cfg.successors(plan.exiting)[0]);
    let (others, last) = copies.split_at(copies.len() - 1);
    let decided = if plan.is_full { last } else { others };
    let outcome = if plan.is_full { leaves_if_true } else { !leaves_if_true };
    for copy in decided {
        let branch = body.terminator(copy.block(plan.exiting));
        body.operands_mut(branch)[0] = body.const_bool(outcome);
    }
}
