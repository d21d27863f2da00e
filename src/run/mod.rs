//! Runs kernels without a GPU. Nothing here uses `fold`, or a mistake in the compiler's arithmetic would cancel out.

mod bits;
mod buffer_format;
mod check;
mod element;
mod emulator;
mod float;
mod interp;
mod launch;
mod matrix;
mod npy;
mod packet;
mod report;
mod residency;
pub(crate) mod typed;
mod wave_sync;

pub(crate) use check::compare;
pub use emulator::{
    Cycles, Device, Profile, ProfiledInstruction, Program, ProgramId, Progress, SourceLocation, Traffic, Watch,
};
pub use launch::{Approx, Argument, Launch, Outcome, RunError};
