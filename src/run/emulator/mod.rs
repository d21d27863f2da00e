//! Executes GCN, CDNA and RDNA machine code, and stops wherever the hardware would silently misbehave.
//!
//! Every instruction takes effect at once. [`waits`], [`hazards`] and [`replay`] check that the code would also work
//! on hardware, where it does not.
//!
//! | Stage | Modules |
//! |---|---|
//! | Load a code object | [`program`], [`producer`] |
//! | Start a launch | [`dispatch`], [`arguments`] |
//! | Give each [`wave`] its turn | [`machine`], [`barrier`] |
//! | Decode an instruction into a [`step`] | [`fetch`] |
//! | Execute it | [`scalar`], [`vector`], [`memory`] |
//! | Report | [`fault`], [`trace`], [`cycles`] |

mod arguments;
mod barrier;
mod cycles;
mod dispatch;
mod fault;
mod fetch;
mod hazards;
mod lanes;
mod machine;
mod memory;
mod mode;
mod producer;
mod program;
mod replay;
mod scalar;
mod step;
#[cfg(test)]
mod tests;
mod trace;
mod vector;
mod waits;
mod wave;

use std::io::Write;

pub use program::Program;

use super::{Launch, Outcome, RunError};

impl Program {
    /// Runs a kernel to its end. The error names the instruction and the lane that broke a rule of the hardware.
    pub fn run(&self, launch: &Launch) -> Result<Outcome, RunError> {
        machine::run(self, launch, None)
    }

    /// Runs a kernel, and prints a line for each instruction with what it wrote.
    pub fn trace(&self, launch: &Launch, output: &mut dyn Write) -> Result<Outcome, RunError> {
        machine::run(self, launch, Some(output))
    }
}
