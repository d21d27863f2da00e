//! The passes over code with physical registers, in their order.

use super::{branches, hazards, shrink, waits};
use crate::diag::{Error, Result};
use crate::isa::Code;
use crate::target::FunctionTarget;

/// Makes allocated code ready to emit. `dump` sees it after each pass, with that pass's name.
///
/// The code may have jumps to the next block, empty blocks, and instructions in any form. The waits that fences need
/// are explicit `s_waitcnt`s; all others, those at a function's entry and return too, are added here.
pub fn finish(
    code: &mut Code,
    target: &FunctionTarget,
    is_kernel: bool,
    mut dump: impl FnMut(&str, &Code),
) -> Result<()> {
    branches::simplify(code);
    dump("branches", code);
    shrink::run(code, target.processor);
    dump("shrink", code);
    waits::insert(code, target.processor, is_kernel);
    dump("waits", code);
    hazards::insert(code, target);
    dump("hazards", code);
    branches::extend_reach(code, target.processor)?;
    verify(code, target)
}

/// This always runs: the encoder would turn an illegal instruction into another one.
fn verify(code: &Code, target: &FunctionTarget) -> Result<()> {
    code.insts().try_for_each(|inst| {
        inst.check(target.processor).map_err(|rule| {
            Error::plain(format!("internal error: '{}' is illegal: {rule}", inst.text(target.processor)))
        })
    })
}
