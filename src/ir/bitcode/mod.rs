//! Reads LLVM bitcode, from any writer. This folder knows the encoding, and `ir::build` knows the meaning.
//!
//! Reading takes two steps, so that a library of thousands of functions costs little more than those that are used.
//!
//! 1. [`Bitcode::open`] indexes a file: its symbols, where each body lies, and its tables as undecoded records. The
//!    result never changes, so many compilations and threads can share it.
//! 2. A [`Reader`] builds a module of the symbols that the linker asks for. It decodes a type, a constant or a metadata
//!    node when something first uses it.
//!
//! The reader makes values in the order in which the text names them, so bitcode and its text compile to the same code.
//! Bitcode has no lines, so the span of everything in a function or a global is that symbol's own.
//!
//! | File | Job |
//! |---|---|
//! | `stream`, `record` | The container: bits, abbreviations, blocks and records |
//! | `codes` | The numbers of blocks, records and operations |
//! | `index`, `symbols` | Step 1 |
//! | `reader`, `age` | Step 2, for symbols |
//! | `types`, `attributes`, `constants`, `metadata` | Each table, for both steps |
//! | `debug_info` | Source locations |
//! | `body`, `instructions`, `memory`, `calls` | A function's code |

mod age;
mod attributes;
mod body;
mod calls;
mod codes;
mod constants;
mod debug_info;
mod index;
mod instructions;
mod memory;
mod metadata;
mod reader;
mod record;
mod stream;
mod symbols;
mod types;

pub use index::{Bitcode, FileBytes, is_bitcode};
pub use reader::Reader;
pub use symbols::{SymbolContents, SymbolIndex};

use crate::diag::Error;

#[cold]
fn corrupt(problem: &str) -> Error {
    Error::plain(format!("the bitcode is corrupt: {problem}"))
}

/// The error for a number that no known LLVM writes.
#[cold]
fn unknown(subject: &str, number: u64) -> Error {
    let error = Error::plain(format!("the bitcode has {subject} of the unknown kind {number}"));
    error.with_help("the file may be corrupt, or newer than gcnc")
}

#[cold]
fn unsupported(feature: &str) -> Error {
    Error::plain(format!("{feature} is not supported"))
}
