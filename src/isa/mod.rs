//! The instruction set and the processors, generated from the tables in the top-level `isa/`, and the one instruction
//! type that encodes, decodes, prints and parses.

mod code;
mod constant;
mod inst;
mod modifiers;
mod opcode;
mod processor;
mod reg;

pub use code::*;
pub use constant::*;
pub use inst::*;
pub use modifiers::*;
pub use opcode::*;
pub use processor::*;
pub use reg::*;
