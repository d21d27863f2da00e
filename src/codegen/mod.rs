//! Machine IR to final code, a file for each pass.

mod branches;
mod dataflow;
mod finish;
mod hazards;
pub mod inline_asm;
mod shrink;
mod waits;

pub use finish::finish;
