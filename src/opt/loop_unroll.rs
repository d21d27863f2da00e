//! Unrolls in full the innermost loops that end after a few trips.
//!
//! The trips are counted by running the loop's counters on constants, so a counter may step in any way that can be
//! folded: `i += 1` and `i >>= 1` alike.

use smallvec::SmallVec;

use super::Context;
use super::utils::unroll::{Plan, copies_within, unroll_loops};
use crate::analysis::{Changed, LoopNest, underlying_pointer};
use crate::diag::Result;
use crate::fold;
use crate::graph::Loop;
use crate::ir::{Block, Body, Op, Value};

/// The most that all trips together may cost.
const MAX_COST: u32 = 100;
/// The same for a loop that indexes an alloca, which unrolling may let into registers.
const MAX_COST_WITH_ALLOCA: u32 = 2000;
/// How deep the expressions of the counters and the exit test may be.
const MAX_DEPTH: u32 = 4;

/// A header phi, and the constant that it holds on the trip at hand.
struct Counter {
    phi: Value,
    constant: Value,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    Ok(unroll_loops(cx, body, plan))
}

/// Follows the counters from trip to trip, for as many trips as may be unrolled.
fn plan(cx: &Context, body: &mut Body, nest: &LoopNest, id: Loop) -> Option<Plan> {
    let header = nest.loops.header(id);
    let latch = nest.latch(id);
    let mut counters = initial_counters(body, header, nest.preheader(id));
    if counters.is_empty() {
        return None;
    }

    for trip in 1..=max_trips(body, nest.loops.blocks(id)) {
        for exiting in [header, latch] {
            if branch_target(cx, body, &counters, exiting).is_some_and(|target| !nest.loops.contains(id, target)) {
                return Some(Plan { exiting, copies: trip, is_full: true });
            }
        }
        let step = |&Counter { phi, .. }: &Counter| {
            let carried = body.incoming_from(phi, latch)?;
            Some(Counter { phi, constant: evaluate(cx, body, &counters, carried, MAX_DEPTH)? })
        };
        counters = counters.iter().filter_map(step).collect();
    }
    None
}

/// The counters are sorted by their phis, and stay so.
fn initial_counters(body: &Body, header: Block, preheader: Block) -> Vec<Counter> {
    let counter = |&phi: &Value| {
        let constant = body.incoming_from(phi, preheader).filter(|&initial| body.number(initial).is_some())?;
        Some(Counter { phi, constant })
    };
    let mut counters: Vec<Counter> = body.phis(header).iter().filter_map(counter).collect();
    counters.sort_unstable_by_key(|counter| counter.phi);
    counters
}

fn max_trips(body: &Body, blocks: &[Block]) -> u32 {
    let indexes_alloca = |&inst: &Value| {
        matches!(body.op(inst), Op::Gep(_))
            && body.operands(inst)[1..].iter().any(|&index| !body.is_constant(index))
            && matches!(body.op(underlying_pointer(body, inst)), Op::Alloca(..))
    };
    let has_indexed_alloca = blocks.iter().flat_map(|&block| &body[block].insts).any(indexes_alloca);
    copies_within(if has_indexed_alloca { MAX_COST_WITH_ALLOCA } else { MAX_COST }, body, blocks)
}

/// Where a block's conditional branch goes on this trip, if the counters decide that.
fn branch_target(cx: &Context, body: &mut Body, counters: &[Counter], block: Block) -> Option<Block> {
    let branch = body.terminator(block);
    let (Op::CondBr, &[if_true, if_false]) = (body.op(branch), body.labels(branch)) else { return None };
    let condition = evaluate(cx, body, counters, body.operand(branch, 0), MAX_DEPTH)?;
    Some(if body.int(condition)? == 0 { if_false } else { if_true })
}

/// The constant that a value has on this trip.
fn evaluate(cx: &Context, body: &mut Body, counters: &[Counter], value: Value, depth: u32) -> Option<Value> {
    match body.op(value) {
        op if op.is_constant() => Some(value),
        Op::Phi => {
            let index = counters.binary_search_by_key(&value, |counter| counter.phi).ok()?;
            Some(counters[index].constant)
        }
        _ if depth == 0 => None,
        op => {
            let mut operands = SmallVec::<[Value; 3]>::from_slice(body.operands(value));
            for operand in &mut operands {
                *operand = evaluate(cx, body, counters, *operand, depth - 1)?;
            }
            fold::evaluate(body, cx.target.float_mode, op, body.ty(value), &operands)
        }
    }
}
