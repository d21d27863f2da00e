//! Computes a product once, where a guarded block has it and later code has it again.
//!
//! ```text
//!                                 t = row * n
//! if (a) x[row * n + i] = 0;      if (a) x[t + i] = 0;
//! if (b) x[row * n + j] = 0;  =>  if (b) x[t + j] = 0;
//! ```
//!
//! A wave runs a guarded block if any lane needs it, so the product seldom runs in vain.

use rustc_hash::FxHashMap;

use super::is_product;
use crate::analysis::LoopNest;
use crate::ir::{Block, Body, Replacements, Value};
use crate::opt::utils::{edit, sole_target};

/// The most instructions in a block that a product leaves. A longer one is more likely to be a rare case.
const MAX_GUARDED_SIZE: usize = 32;
/// The most products that move. Each takes a register from one use to the next.
const MAX_HOISTED: usize = 4;

/// The first instruction with some factors, and where it stands.
#[derive(Clone, Copy)]
struct Product {
    inst: Value,
    block: Block,
}

pub fn share_products(body: &mut Body, nest: &LoopNest) {
    let mut seen = FxHashMap::<[Value; 2], Product>::default();
    let mut replacements = Replacements::default();
    let mut hoisted = 0;
    for &block in nest.cfg.reverse_postorder() {
        for position in 0..body[block].insts.len() {
            let inst = body[block].insts[position];
            if !is_product(body, inst) {
                continue;
            }
            let mut factors: [Value; 2] = body.first_operands(inst);
            factors.sort_unstable();
            let earlier = seen.entry(factors).or_insert(Product { inst, block });
            if earlier.inst == inst {
                continue;
            }
            if hoisted < MAX_HOISTED
                && let Some(guard) = guard_before(body, nest, *earlier, block)
            {
                body[earlier.block].insts.retain(|&other| other != earlier.inst);
                edit::insert_before_terminator(body, guard, [earlier.inst]);
                earlier.block = guard;
                hoisted += 1;
            }
            if nest.dominators.dominates(earlier.block, block) {
                let flags = body[inst].flags;
                body[earlier.inst].flags &= flags;
                replacements.insert(inst, earlier.inst);
            } else {
                *earlier = Product { inst, block };
            }
        }
    }
    if !replacements.is_empty() {
        body.replace_all(&mut replacements);
    }
}

/// The block that guards a product, if the product can move there to serve `later`.
fn guard_before(body: &Body, nest: &LoopNest, Product { inst, block }: Product, later: Block) -> Option<Block> {
    let LoopNest { cfg, dominators, loops, .. } = nest;
    let &[guard] = cfg.predecessors(block) else { return None };
    let join = sole_target(body, block)?;
    let insts = &body[block].insts;

    let comes_before = !dominators.dominates(block, later) && dominators.dominates(join, later);
    let in_one_loop = [block, later].iter().all(|&other| loops.innermost(other) == loops.innermost(guard));
    let can_move = insts.len() <= MAX_GUARDED_SIZE && !body.operands(inst).iter().any(|factor| insts.contains(factor));
    (comes_before && dominators.dominates(guard, later) && in_one_loop && can_move).then_some(guard)
}
