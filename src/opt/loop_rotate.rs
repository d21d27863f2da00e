//! Moves a loop's test from its header to its end, by putting a copy of the header before the loop as a guard:
//!
//! ```text
//! while (test) { body }   =>   if (test) do { body } while (test)
//! ```
//!
//! A trip then takes one branch, and the body runs for certain once the loop is entered, so `licm` may hoist its loads.

use cranelift_entity::EntitySet;

use super::Context;
use super::utils::block_copy::BlockCopy;
use super::utils::loop_simplify::simplify_loops;
use super::utils::ssa::{self, SsaForm};
use super::utils::{cost, edit};
use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::graph::Loop;
use crate::ir::{Block, Body, Effects, Intrinsic, Op, Value};

/// The most that the copy of a header may cost.
const MAX_COST: u32 = 16;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let Some(nest) = simplify_loops(&mut cx.analyses, body) else { return Ok(Changed::Nothing) };
    let mut rotated = EntitySet::<Block>::new();
    let mut copied = Vec::new();
    for id in nest.loops.iter() {
        if !should_rotate(body, &nest, id) {
            continue;
        }
        let header = nest.loops.header(id);
        let preheader = nest.preheader(id);
        let latch = nest.latch(id);
        step_counters_at_latch(body, header, latch);

        let guard = BlockCopy::new(body, &[header], &mut copied).block(header);
        edit::retarget(body, preheader, header, guard);
        edit::remove_phi_entries(body, guard, latch);
        edit::remove_phi_entries(body, header, preheader);
        rotated.insert(header);
    }
    if copied.is_empty() {
        return Ok(Changed::Nothing);
    }

    cx.analyses.invalidate(Changed::ControlFlow);
    let nest = cx.analyses.loop_nest(body);
    ssa::repair(body, &nest, SsaForm::Minimal, &copied, |defined_in, _| rotated.contains(defined_in));
    Ok(Changed::ControlFlow)
}

fn should_rotate(body: &Body, nest: &LoopNest, id: Loop) -> bool {
    let header = nest.loops.header(id);
    let is_exiting = |block| nest.cfg.successors(block).iter().any(|&target| !nest.loops.contains(id, target));
    let may_copy = |&inst: &Value| match body.op(inst) {
        Op::Switch | Op::Intrinsic(Intrinsic::StackSave) => false,
        op => !op.effects().contains(Effects::CONVERGENT),
    };
    let insts = &body[header].insts;
    is_exiting(header)
        && !is_exiting(nest.latch(id))
        && cost::total_size(body, insts.iter().copied()) <= MAX_COST
        && insts.iter().all(may_copy)
}

/// A counter that steps in the header, before its test, would become two phis that are one trip apart. So the latch
/// gets a step of its own.
fn step_counters_at_latch(body: &mut Body, header: Block, latch: Block) {
    for phi in body.phis(header).to_vec() {
        let step = edit::phi_entry(body, phi, latch);
        if !matches!(body.op(step), Op::Add | Op::Sub) || !body[header].insts.contains(&step) {
            continue;
        }
        let late_step = body.duplicate(step);
        edit::insert_before_terminator(body, latch, [late_step]);
        let entries: Vec<_> =
            body.incoming(phi).map(|(from, value)| (from, if from == latch { late_step } else { value })).collect();
        body.set_incoming(phi, &entries);
    }
}
