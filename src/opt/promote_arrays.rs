//! Keeps a small array with a variable index in one vector, and so in registers. `sroa` does the work.
//!
//! Each access then costs a select for every lane. So the pass runs after `loop-unroll`, which may make the indices
//! constant.

use super::Context;
use super::sroa::{self, IndexedAllocas};
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::Body;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    Ok(sroa::promote(cx, body, IndexedAllocas::BecomeVectors))
}
