//! Makes the descriptor and the scalar offset of each buffer access uniform, since the hardware reads them from SGPRs.
//!
//! They nearly always are uniform already, and only the others get the loop of `waterfall.rs`. The pass runs after
//! `shape-loops`: in loop-closed form, a value's divergence holds at each of its uses.

use super::waterfall::make_operands_uniform;
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Body, BufferAccess, Op, Value};
use crate::opt::Context;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if body.insts().all(|inst| scalar_operands(body.op(inst)).is_empty()) {
        return Ok(Changed::Nothing);
    }
    let uniformity = cx.analyses.uniformity(body);
    let divergent_operands = |body: &Body, inst: Value| {
        let positions = scalar_operands(body.op(inst)).iter().copied();
        positions.filter(|&position| uniformity.is_divergent(body.operand(inst, position))).collect()
    };
    Ok(make_operands_uniform(body, divergent_operands))
}

/// The positions of the descriptor and the scalar offset.
fn scalar_operands(op: Op) -> &'static [usize] {
    match op {
        Op::Buffer(_) => &[BufferAccess::DESCRIPTOR, BufferAccess::SCALAR_OFFSET],
        _ => &[],
    }
}
