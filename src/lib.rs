//! Compiles LLVM IR kernels to AMD GCN code, and runs that code on an emulator.

mod abi;
mod analysis;
mod api;
mod check;
mod cli;
mod codegen;
mod dag;
mod diag;
mod emit;
mod ffi;
mod fold;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod ir;
mod isa;
mod limits;
mod mir;
mod options;
mod parallel;
mod pipeline;
mod prepare;
mod run;
mod target;

pub use api::{Error, Options, Output, check, compile};
#[doc(hidden)]
pub use cli::main as command_line;
pub use run::{Approx, Argument, Launch, Outcome, Program, RunError};
