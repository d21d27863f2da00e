//! Moves allocas to the private address space, and those of constant size that run at most once to the entry block.
//! There they get a fixed place in the frame, and `sroa` can promote them.

use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::ir::{AddrSpace, Block, Body, Intrinsic, Op, Type, Value};
use crate::opt::Context;
use crate::opt::utils::is_fixed_size_alloca;

const PRIVATE: Type = Type::Ptr(AddrSpace::Private);

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let has_work = |&block: &Block| body[block].insts.iter().any(|&inst| is_misplaced(body, block, inst));
    let blocks: Vec<Block> = body.blocks.keys().filter(has_work).collect();
    if blocks.is_empty() {
        return Ok(Changed::Nothing);
    }

    let nest = cx.analyses.loop_nest_if_cyclic(body);
    let mut hoisted = Vec::new();
    for block in blocks {
        let runs_once = runs_at_most_once(nest.as_ref(), block);
        for inst in body.take_insts(block) {
            if !is_misplaced(body, block, inst) {
                body[block].insts.push(inst);
                continue;
            }
            let alloca = if body.ty(inst) == PRIVATE { inst } else { body.duplicate(inst) };
            body[alloca].ty = PRIVATE;
            if runs_once && is_fixed_size_alloca(body, alloca) {
                hoisted.push(alloca);
            } else {
                body[block].insts.push(alloca);
            }
            // A flat alloca becomes a cast of its private copy.
            if alloca != inst {
                body.rewrite(inst, Op::AddrSpaceCast, &[alloca]);
                body[block].insts.push(inst);
            }
        }
    }
    body[Block::ENTRY].insts.splice(0..0, hoisted);
    Ok(Changed::Instructions)
}

/// Whether the function gives back the memory of dynamic allocas before it returns.
pub fn restores_stack(body: &Body) -> bool {
    body.insts().any(|inst| body.op(inst) == Op::Intrinsic(Intrinsic::StackRestore))
}

fn is_misplaced(body: &Body, block: Block, inst: Value) -> bool {
    matches!(body.op(inst), Op::Alloca(..)) && (body.ty(inst) != PRIVATE || block != Block::ENTRY)
}

/// `nest` is `None` for a function without cycles.
fn runs_at_most_once(nest: Option<&LoopNest>, block: Block) -> bool {
    block == Block::ENTRY || nest.is_none_or(|nest| nest.loops.is_reducible() && nest.loops.innermost(block).is_none())
}
