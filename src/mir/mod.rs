//! Machine instructions with virtual registers, in blocks.

mod function;

pub use function::*;
