//! The instruction set and the processors, as the tables in the top-level `isa/` describe them.
//!
//! One instruction type, [`Inst`], serves the compiler, inline assembly and the emulator:
//!
//! ```text
//! text ── parse ─▶ Inst ── encode ─▶ bytes
//! text ◀─ print ── Inst ◀─ decode ── bytes
//! ```
//!
//! [`Inst::check`] says whether an instruction can be encoded. What differs between processors is a field of
//! [`Processor`], and what differs between opcodes is in their [`Info`].

mod buffer_format;
mod code;
mod compare;
mod constant;
mod decode;
mod dual;
mod encode;
mod expression;
mod flags;
mod format;
mod immediates;
mod inst;
mod lane_patterns;
mod layout;
mod legal;
mod listing;
mod memory;
mod modifiers;
mod notes;
mod occupancy;
mod opcode;
mod operand_info;
mod parse;
mod print;
mod processor;
mod reg;
mod regset;
mod scanner;
mod syntax;
mod table_refs;
#[cfg(test)]
mod tests;
mod waitcnt;
mod wave;

pub use buffer_format::BufferFormat;
pub use code::*;
pub use compare::*;
pub use constant::*;
pub use decode::decode;
pub use dual::Dual;
pub use expression::*;
pub use flags::*;
pub use format::Format;
pub use immediates::*;
pub use inst::*;
pub use lane_patterns::{Dpp, Dpp8, swizzle_source};
pub use listing::Decoded;
pub use memory::*;
pub use modifiers::*;
pub use notes::{AccessNote, Manner, NoteId, Variable};
pub use opcode::*;
pub use operand_info::*;
#[cfg(test)]
pub use parse::parse;
pub use parse::{Slot, Statement, Unknown};
pub use print::Names;
pub use processor::*;
pub use reg::*;
pub use regset::*;
pub use scanner::*;
pub use waitcnt::*;
pub use wave::WaveSize;
