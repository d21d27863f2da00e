//! Machine IR to final code, a file for each pass.

mod branches;
mod context;
mod dataflow;
pub mod exec_masks;
mod finish;
mod flow;
mod hazards;
pub mod inline_asm;
mod liveness;
mod program;
mod regalloc;
mod report;
mod schedule;
mod shrink;
mod waits;

pub use context::Context;
pub use finish::finish;
pub use regalloc::{Peaks, allocate};
pub use report::Report;
