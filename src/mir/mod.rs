//! Machine instructions with virtual registers, in blocks.

mod function;
mod lanes;
mod print;
mod verify;

pub use function::*;
pub use lanes::*;
