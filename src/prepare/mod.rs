//! BRIDGE: the old names of the IR pipeline's entry points.

#[allow(unused_imports)] // BRIDGE
pub use crate::pipeline::runner::{PassOptions as Options, pass_names, run_ir_passes as module, run_named}; // BRIDGE
