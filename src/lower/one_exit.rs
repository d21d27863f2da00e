//! Leaves one block without successors, which returns, and which every block can reach. All lanes of a wave then finish
//! together.
//!
//! Each `ret` and `unreachable` becomes a branch to that block, and an endless loop gets an edge to it that is never
//! taken.

use cranelift_entity::EntitySet;

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Block, Body, Builder, Op, Type};
use crate::opt::Context;
use crate::opt::utils::edit;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let ends: Vec<Block> = body.blocks.keys().filter(|&block| body.successors(block).is_empty()).collect();
    let endless_latches = add_latches_to_endless_loops(cx, body);
    if let [only] = ends[..]
        && endless_latches.is_empty()
        && body.op(body.terminator(only)) == Op::Ret
    {
        return Ok(Changed::Nothing);
    }

    let exit = body.add_block();
    let result_type = cx.function.result.ty;
    let undefined = if result_type == Type::Void { None } else { Some(body.undef(result_type)) };
    let mut results = Vec::new();
    for block in ends {
        let returned = body.operands(body.terminator(block)).first().copied();
        results.extend(returned.or(undefined).map(|value| (block, value)));
        edit::replace_with_jump(body, block, exit);
    }
    for latch in endless_latches {
        // br header  =>  br true, header, exit
        let branch = body.terminator(latch);
        let header = body.successors(latch)[0];
        let always = body.const_bool(true);
        body.rewrite(branch, Op::CondBr, &[always]);
        body.set_labels(branch, &[header, exit]);
        results.extend(undefined.map(|value| (latch, value)));
    }

    let mut b = Builder::new(body, exit);
    let result = match results[..] {
        [] => None,
        [(_, only)] => Some(only),
        _ => Some(b.phi(result_type, &results)),
    };
    b.ret(result);
    Ok(Changed::ControlFlow)
}

/// Gives each loop with no exit a new, only latch, which ends in an unconditional branch. Returns those latches.
fn add_latches_to_endless_loops(cx: &mut Context, body: &mut Body) -> Vec<Block> {
    let Some(nest) = cx.analyses.loop_nest_if_cyclic(body) else { return Vec::new() };
    let mut has_exit = EntitySet::new();
    for &from in nest.cfg.reverse_postorder() {
        for &to in nest.cfg.successors(from) {
            has_exit.extend(nest.loops.left_between(from, to));
        }
    }

    let mut latches = Vec::new();
    for id in nest.loops.iter().filter(|&id| !has_exit.contains(id)) {
        latches.push(edit::split_predecessors(body, nest.loops.header(id), &nest.latches(id)));
    }
    latches
}
