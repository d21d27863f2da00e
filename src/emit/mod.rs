//! A compiled [`Program`] as assembly, as a relocatable ELF object, or as a loadable code object.

mod assembly;
mod descriptor;
mod elf;
mod image;
mod link;
mod metadata;
mod object;
mod program;
mod resources;
mod symbols;

pub use program::{Function, Kernel, Program};
pub use resources::Resources;
pub use symbols::{callee_symbol, needs_got, scratch_symbols, symbol_id};
