//! Instruction selection: a prepared function becomes a DAG of dwords, and that becomes machine IR.
//!
//! [`build`] legalizes types and folds as it makes nodes, [`select`] matches them in one backward pass, and [`emit`]
//! makes the operands legal. Nothing sweeps to a fixed point, and no pass repairs banks afterwards.

mod blocks;
mod boolean;
mod build;
mod bytes;
mod combine;
mod divide;
mod emit;
mod float;
mod known;
mod machine;
mod node;
mod pairs;
mod phis;
mod select;
mod uses;
mod wide;

use cranelift_entity::SecondaryMap;

use crate::abi::{KernelArgs, Lds, Startup, Usage};
use crate::analysis::{Aliases, Flow, Uniformity};
use crate::diag::Result;
use crate::ir::{FuncId, Module, Symbol};
use crate::isa::SymbolId;
use crate::mir;
use crate::target::FunctionTarget;

/// A function, and what was decided for the whole module.
pub struct Context<'a> {
    pub module: &'a Module<'a>,
    pub id: FuncId,
    pub target: &'a FunctionTarget,
    pub usages: &'a SecondaryMap<FuncId, Usage>,
    pub lds: &'a Lds,
    pub kernel: Option<(Startup, &'a KernelArgs)>,
    /// A symbol's id, and whether its address is loaded from the global offset table.
    pub symbol_of: &'a dyn Fn(Symbol) -> (SymbolId, bool),
    /// The same for the target of a direct call.
    pub symbol_of_callee: &'a dyn Fn(FuncId) -> (SymbolId, bool),
}

pub fn select<'a>(
    context: &Context<'a>,
    flow: &'a Flow,
    aliases: &Aliases,
    uniformity: &Uniformity,
) -> Result<mir::Selected> {
    let built = build::build(context, flow, aliases, uniformity)?;
    Ok(blocks::lower(built, flow, uniformity, context.kernel.map(|kernel| kernel.0)))
}
