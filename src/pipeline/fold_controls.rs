//! Folds the tests of the device libraries' controls, such as `__oclc_ISA_version`, even at `-O0`.
//!
//! The branches for other processors hold what this one lacks, and call functions that do. Once those branches are
//! gone, `globaldce` drops such functions before any pass can refuse them.

use crate::diag::Result;
use crate::ir::link::is_control;
use crate::ir::{FuncId, Module, Symbol};
use crate::lower::float_attributes;
use crate::opt::{Context, simplify, simplifycfg};
use crate::target::Target;

pub fn run(module: &mut Module, target: &Target) -> Result<()> {
    if !module.globals.values().any(|global| is_control(&global.name)) {
        return Ok(());
    }
    // No float operation may be folded before its function's attributes have been applied.
    float_attributes::run(module, target);
    let readers: Vec<FuncId> = module.definitions().filter(|&id| reads_a_control(module, id)).collect();
    for id in readers {
        let mut body = std::mem::take(&mut module.bodies[id]);
        let mut cx = Context::new(module, target, id);
        simplifycfg::remove_unreachable_blocks(&mut cx, &mut body);
        simplify::run(&mut cx, &mut body)?;
        drop(cx);
        module.bodies[id] = body;
    }
    Ok(())
}

fn reads_a_control(module: &Module, id: FuncId) -> bool {
    let mut found = false;
    module.for_each_use(Symbol::Function(id), |symbol| found |= is_control(module.name(symbol)));
    found
}
