//! Moves allocas to the private address space, and those of constant size that run at most once to the entry block.

use super::flow::Flow;
use crate::ir::{AddrSpace, Block, Body, Op, Type, Value};

const PRIVATE: Type = Type::Ptr(AddrSpace::Private);

pub fn is_fixed(body: &Body, inst: Value) -> bool {
    matches!(body.op(inst), Op::Alloca(..)) && body.int(body.operand(inst, 0)).is_some()
}

pub fn run(body: &mut Body) -> bool {
    let is_misplaced = |body: &Body, block: Block, inst: Value| {
        matches!(body.op(inst), Op::Alloca(..)) && (body.ty(inst) != PRIVATE || block != Block::ENTRY)
    };
    let has_any = |&block: &Block| body[block].insts.iter().any(|&inst| is_misplaced(body, block, inst));
    let blocks: Vec<Block> = body.blocks.keys().filter(has_any).collect();
    if blocks.is_empty() {
        return false;
    }
    let flow = Flow::if_cyclic(body);
    let mut hoisted = Vec::new();
    for block in blocks {
        let runs_once =
            flow.as_ref().is_none_or(|flow| flow.loops.is_reducible() && flow.loops.block_depth(block) == 0);
        for inst in body.take_insts(block) {
            if !is_misplaced(body, block, inst) {
                body[block].insts.push(inst);
                continue;
            }
            let alloca = if body.ty(inst) == PRIVATE { inst } else { body.duplicate(inst) };
            body[alloca].ty = PRIVATE;
            if is_fixed(body, alloca) && (runs_once || block == Block::ENTRY) {
                hoisted.push(alloca);
            } else {
                body[block].insts.push(alloca);
            }
            if alloca != inst {
                body.rewrite(inst, Op::AddrSpaceCast, &[alloca]);
                body[block].insts.push(inst);
            }
        }
    }
    body[Block::ENTRY].insts.splice(0..0, hoisted);
    true
}
