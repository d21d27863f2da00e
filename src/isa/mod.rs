//! The instruction set and the processors, generated from the tables in the top-level `isa/`, and the one instruction
//! type that encodes, decodes, prints and parses.

mod code;
mod constant;
mod decode;
mod encode;
mod inst;
mod layout;
mod legal;
mod modifiers;
mod opcode;
mod parse;
mod print;
mod processor;
mod reg;
mod regset;
#[cfg(test)]
mod tests;
mod waitcnt;
mod wave;

pub use code::*;
pub use constant::*;
pub use decode::decode;
pub use inst::*;
pub use modifiers::*;
pub use opcode::*;
pub use parse::{is_identifier, parse};
pub use print::Names;
pub use processor::*;
pub use reg::*;
pub use regset::*;
pub use waitcnt::*;
pub use wave::WaveSize;
