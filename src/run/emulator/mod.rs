//! Executes GCN, CDNA and RDNA machine code, and stops wherever the hardware would silently misbehave.
//!
//! Every instruction takes effect at once. [`waits`], [`hazards`] and [`replay`] check that the code would also work
//! on hardware, where it does not.
//!
//! | Stage | Modules |
//! |---|---|
//! | Load a code object | [`program`], [`producer`], [`device`] |
//! | Start a launch | [`runtime`], [`dispatch`], [`arguments`] |
//! | Give each [`wave`] its turn | [`machine`], [`barrier`] |
//! | Decode an instruction into a [`step`] | [`fetch`] |
//! | Execute it | [`scalar`], [`vector`], [`memory`] |
//! | Serve its `printf` and `malloc` | [`services`] |
//! | Look for races and uninitialised values | [`sanitizer`] |
//! | Report | [`fault`], [`watch`], [`trace`], [`cycles`], [`profile`] |

mod arguments;
mod barrier;
mod cycles;
mod device;
mod dispatch;
mod fault;
mod fetch;
mod hazards;
mod lanes;
mod machine;
mod memory;
mod mode;
mod producer;
mod profile;
mod program;
mod replay;
mod runtime;
mod sanitizer;
mod scalar;
mod services;
mod step;
#[cfg(test)]
mod tests;
mod trace;
mod vector;
mod waits;
mod watch;
mod wave;

use std::io::Write;

pub use device::{Device, ProgramId};
pub use profile::{Cycles, Profile, ProfiledInstruction, SourceLocation, Traffic};
pub use program::Program;
pub use watch::{Progress, Watch};

use self::runtime::{Constructors, Runtime};
use super::{Launch, Outcome, RunError};

impl Program {
    /// Runs a kernel to its end. The error names the instruction and the lane that broke a rule of the hardware.
    pub fn run(&self, launch: &Launch) -> Result<Outcome, RunError> {
        self.run_watched(launch, Watch::default())
    }

    /// Runs a kernel, and prints a line for each instruction with what it wrote.
    pub fn trace(&self, launch: &Launch, output: &mut dyn Write) -> Result<Outcome, RunError> {
        self.run_watched(launch, Watch::default().trace(output))
    }

    /// Runs a kernel, and reports on it as `watch` asks.
    pub fn run_watched(&self, launch: &Launch, watch: Watch) -> Result<Outcome, RunError> {
        let mut runtime = Runtime::default();
        runtime.memory.reserve()?;
        runtime.memory.place_image(&self.image);
        runtime.launch(self, &mut Constructors::Due, launch, watch)
    }
}
