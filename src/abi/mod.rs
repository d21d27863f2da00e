//! What functions and their callers or loaders agree on: kernel arguments, start-up registers, calls and LDS layout.

pub mod calls;
mod hidden;
mod inputs;
mod kernarg;
mod lds;
mod usage;

#[allow(unused_imports)] // BRIDGE
pub use hidden::{Axis, HiddenArg, HiddenSlot};
pub use inputs::{Inputs, Startup};
pub use kernarg::{KernelArg, KernelArgs};
pub use lds::Lds;
pub use usage::Usage;
