//! Keeps in registers, while a loop runs, the elements of a private array that the loop reaches by constant indices
//! alone. `sroa` does the work.
//!
//! One variable index anywhere in the function keeps a large array in scratch memory. Accumulators are often such arrays:
//! a hot loop updates each element, and only the code after it picks one by a variable.

use super::Context;
use super::sroa::{self, IndexedAllocas};
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::Body;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let changed = sroa::loops::give_loops_copies(cx, body);
    if changed.any() {
        cx.analyses.invalidate(changed);
        sroa::promote(cx, body, IndexedAllocas::StayInMemory);
    }
    Ok(changed)
}
