//! Runs kernels without a GPU. Nothing here uses `fold`, or a mistake in the compiler's arithmetic would cancel out.

mod interp;
mod launch;

pub use launch::{Approx, Argument, Launch, Outcome, RunError};
