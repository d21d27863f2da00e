//! What several IR passes share. Nothing here is a pass.

pub mod address_family;
pub mod block_copy;
pub mod cost;
pub mod edit;
pub mod loop_simplify;
pub mod ssa;
pub mod unroll;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::analysis::LoopNest;
use crate::graph::Loop;
use crate::ir::{Block, Body, Op, Value};

/// The block of each instruction. Arguments and constants have none.
pub type DefiningBlocks = SecondaryMap<Value, PackedOption<Block>>;

pub fn defining_blocks(body: &Body) -> DefiningBlocks {
    let mut blocks = DefiningBlocks::new();
    blocks.resize(body.value_count());
    for (block, data) in body.blocks.iter() {
        for &inst in &data.insts {
            blocks[inst] = block.into();
        }
    }
    blocks
}

/// Whether a value is an instruction of a loop, or of a loop within it.
pub fn is_defined_in(nest: &LoopNest, defining: &DefiningBlocks, id: Loop, value: Value) -> bool {
    defining[value].expand().is_some_and(|block| nest.loops.contains(id, block))
}

/// The target of a block that ends in an unconditional branch.
pub fn sole_target(body: &Body, block: Block) -> Option<Block> {
    if body.op(body.terminator(block)) == Op::Br { Some(body.successors(block)[0]) } else { None }
}

/// Whether control that reaches a block has undefined behaviour at once.
pub fn starts_with_unreachable(body: &Body, block: Block) -> bool {
    body[block].insts.first().is_some_and(|&first| body.op(first) == Op::Unreachable)
}

/// Whether an instruction is an alloca of constant size.
pub fn is_fixed_size_alloca(body: &Body, inst: Value) -> bool {
    matches!(body.op(inst), Op::Alloca(..)) && body.int(body.operand(inst, 0)).is_some()
}

/// Whether an instruction may run where the source would not run it.
pub fn is_speculable(body: &Body, inst: Value) -> bool {
    match body.op(inst) {
        Op::UDiv | Op::URem => body.splat_int(body.operand(inst, 1)).is_some_and(|divisor| divisor != 0),
        Op::SDiv | Op::SRem => {
            body.signed_int(body.splat_element(body.operand(inst, 1))).is_some_and(|divisor| divisor > 0)
        }
        Op::Phi | Op::Alloca(..) => false,
        op => !op.is_terminator() && op.effects().is_empty(),
    }
}
