//! Compiles LLVM IR kernels to AMD GCN code, and runs that code on an emulator.

mod codegen;
mod diag;
mod emit;
mod fold;
mod graph;
mod ir;
mod isa;
mod limits;
mod prepare;
mod run;
mod target;

pub use run::{Approx, Argument, Launch, Outcome, RunError};
