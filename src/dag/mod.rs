//! Instruction selection: a prepared function becomes a DAG of dwords, and that becomes machine IR.
//!
//! | Step | Module | What it does |
//! |---|---|---|
//! | Build | [`build`] | Splits each IR value into dwords and booleans, and makes their nodes |
//! | Combine | [`combine`] | Simplifies each node as it is made, with known bits |
//! | Select | [`select`] | Covers the nodes with instructions, in one backward pass |
//! | Emit | [`emit`] | Makes each instruction's operands legal, and gives them virtual registers |
//!
//! Nothing sweeps to a fixed point, and no pass repairs register banks afterwards. docs/selection.md has an overview.

mod blocks;
mod build;
mod cache_bits;
mod combine;
mod emit;
mod graph;
mod inst;
mod known_bits;
mod memory;
mod node;
mod notes;
mod phis;
mod print;
mod select;

use cranelift_entity::SecondaryMap;

use crate::abi::{KernelArgs, Lds, Startup, Usage};
use crate::ir::{FuncId, Module};
use crate::target::FunctionTarget;
pub use build::build;

/// A function, and what was decided for the whole module.
pub struct Context<'a> {
    pub module: &'a Module<'a>,
    pub id: FuncId,
    pub target: &'a FunctionTarget,
    pub usages: &'a SecondaryMap<FuncId, Usage>,
    pub lds: &'a Lds,
    pub kernel: Option<(Startup, &'a KernelArgs)>,
    /// Whether memory instructions get [`notes`].
    pub notes_accesses: bool,
}
