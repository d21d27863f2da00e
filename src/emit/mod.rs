//! A compiled [`Program`] as assembly, as a relocatable ELF object, or as a loadable code object.

mod program;

pub use program::*;
