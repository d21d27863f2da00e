//! Puts loops into simplified form: each has one preheader, which ends in an unconditional branch, and one latch, which
//! is outside its inner loops.

use super::{edit, sole_target};
use crate::analysis::{Analyses, Changed, LoopNest};
use crate::ir::Body;

/// Returns the loop nest of the result, if it has a loop.
///
/// This invalidates the analyses itself. The blocks that it adds need no clean-up, so a pass that does nothing else
/// reports no change.
pub fn simplify_loops(analyses: &mut Analyses, body: &mut Body) -> Option<LoopNest> {
    let nest = analyses.loop_nest_if_cyclic(body)?;
    if nest.loops.is_empty() {
        return None;
    }
    for id in nest.loops.iter() {
        let header = nest.loops.header(id);
        let entering = nest.entering_blocks(id);
        if entering.len() > 1 || sole_target(body, entering[0]).is_none() {
            edit::split_predecessors(body, header, &entering);
        }
        let latches = nest.latches(id);
        if latches.len() > 1 || nest.loops.innermost(latches[0]) != Some(id) {
            edit::split_predecessors(body, header, &latches);
        }
    }
    if body.blocks.len() > nest.cfg.block_count() {
        analyses.invalidate(Changed::ControlFlow);
    }
    Some(analyses.loop_nest(body))
}
