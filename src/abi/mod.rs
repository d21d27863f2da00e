//! What a function agrees on with its callers and with the loader: kernel arguments, start-up registers, the calling
//! convention, symbols, the layout of LDS, and the resources that it declares.

pub mod calls;
mod hidden;
mod inputs;
mod kernarg;
mod lds;
mod matrix;
mod resources;
pub mod symbols;
mod usage;

pub use hidden::HiddenArg;
pub use inputs::{Inputs, Startup};
pub use kernarg::{KernelArg, KernelArgs};
pub use lds::Lds;
pub use matrix::MatrixCall;
pub use resources::Resources;
pub use usage::Usage;
