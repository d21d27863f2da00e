//! Machine instructions with virtual registers, in blocks.

mod function;
mod print;
mod verify;

pub use function::*;
