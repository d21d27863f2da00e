//! The IR passes that make code smaller or faster, each in a file with its name. `pipeline/passes.rs` has their order.
//! Even `-O0` runs a few, to delete dead code and to honour `alwaysinline`.
//!
//! A pass over one function, here or in `lower`, is `fn run(&mut Context, &mut Body) -> Result<Changed>`. It takes its
//! analyses from [`Context::analyses`], and returns what it changed. Every block is reachable when a pass starts, but
//! for `lower-switch` and `simplifycfg`, which run first.

pub mod dce;
pub mod globaldce;
pub mod if_convert;
pub mod inline;
pub mod licm;
pub mod load_combine;
pub mod loop_reduce;
pub mod loop_rotate;
pub mod loop_unroll;
pub mod partial_unroll;
pub mod promote_arrays;
pub mod promote_in_loops;
pub mod simplify;
pub mod simplifycfg;
pub mod sink;
pub mod slsr;
pub mod sroa;
pub mod stack_coloring;
pub mod utils;

use crate::analysis::{Analyses, Location};
use crate::ir::{Body, FuncId, Function, Module, Value};
use crate::target::{FunctionTarget, Target};

/// What a pass has besides the body that it changes.
pub struct Context<'a> {
    /// The module's bodies have been taken out of it.
    pub module: &'a Module<'a>,
    pub id: FuncId,
    pub function: &'a Function<'a>,
    pub target: FunctionTarget,
    pub analyses: Analyses<'a>,
}

impl<'a> Context<'a> {
    pub fn new(module: &'a Module<'a>, target: &Target, id: FuncId) -> Context<'a> {
        let function = &module.functions[id];
        let target = target.for_function(|key| function.attribute(key));
        Context { module, id, function, target, analyses: Analyses::new(module, id) }
    }

    /// The bytes that a load or a store touches.
    pub fn location(&self, body: &Body, access: Value) -> Location {
        Location::of_access(self.module, self.function, body, access)
    }
}
