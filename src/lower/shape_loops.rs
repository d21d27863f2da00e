//! The last step to the form that selection takes. It gives each loop a preheader and a latch, puts the function into
//! loop-closed form, and numbers the blocks in the order of [`compact_order`]. The function must be reducible.

use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::graph::compact_order;
use crate::ir::Body;
use crate::opt::Context;
use crate::opt::utils::loop_simplify::simplify_loops;
use crate::opt::utils::ssa::{self, SsaForm};

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if body.blocks.len() == 1 {
        return Ok(Changed::Nothing);
    }
    if let Some(nest) = simplify_loops(&mut cx.analyses, body) {
        let leaves_a_loop = |defined_in, used_in| nest.loops.left_between(defined_in, used_in).next().is_some();
        ssa::repair(body, &nest, SsaForm::LoopClosed, &[], leaves_a_loop);
    }

    let LoopNest { cfg, dominators, loops } = cx.analyses.loop_nest(body);
    let order = compact_order(&cfg, &dominators, &loops);
    if order.is_sorted() {
        return Ok(Changed::Instructions);
    }
    body.reorder_blocks(&order);
    Ok(Changed::ControlFlow)
}
