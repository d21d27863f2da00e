//! Compiles LLVM IR kernels to AMD GCN code, and runs that code on an emulator.

mod diag;
mod fold;
mod graph;
mod emit;
mod ir;
mod isa;
mod target;
mod run;

pub use run::{Approx, Argument, Launch, Outcome, RunError};
