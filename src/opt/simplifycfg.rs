//! Removes the branches and blocks that do nothing. In order, the pass:
//!
//! 1. folds conditional branches that have one outcome;
//! 2. removes unreachable blocks;
//! 3. leads edges past *forwarders*, the blocks that hold only a jump;
//! 4. merges a block into its only predecessor, if that has no other successor.
//!
//! Other passes call the steps here to clean up. Each step invalidates the analyses that it makes untrue.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};

use super::Context;
use super::utils::edit::{self, NewPredecessor};
use super::utils::{sole_target, starts_with_unreachable};
use crate::analysis::Changed;
use crate::diag::Result;
use crate::graph::Cfg;
use crate::ir::{Block, Body, Op, Replacements};

/// Comparing the phis' entries of two edges takes a search, so it is done only in blocks with this few edges.
const MAX_COMPARED_EDGES: usize = 16;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    Ok(simplify(cx, body))
}

pub fn simplify(cx: &mut Context, body: &mut Body) -> Changed {
    if body.blocks.len() == 1 {
        return Changed::Nothing;
    }
    let mut changed = fold_branches(cx, body);
    changed |= remove_unreachable_blocks(cx, body);
    if bypass_forwarders(cx, body).any() {
        changed = Changed::ControlFlow;
        fold_branches(cx, body);
        remove_unreachable_blocks(cx, body);
    }
    changed |= merge_chains(cx, body);
    changed
}

/// The one target that a block's conditional branch can take, if there is only one.
pub fn only_outcome(body: &Body, block: Block) -> Option<Block> {
    let branch = body.terminator(block);
    let (Op::CondBr, &[if_true, if_false]) = (body.op(branch), body.labels(branch)) else { return None };
    let condition = body.operand(branch, 0);
    if body.is_constant(condition) {
        Some(if body.int(condition) == Some(1) { if_true } else { if_false })
    } else if if_true == if_false || starts_with_unreachable(body, if_false) {
        Some(if_true)
    } else if starts_with_unreachable(body, if_true) {
        Some(if_false)
    } else {
        None
    }
}

fn fold_branches(cx: &mut Context, body: &mut Body) -> Changed {
    let mut changed = Changed::Nothing;
    for block in body.blocks.keys() {
        if let Some(target) = only_outcome(body, block) {
            edit::keep_only_edge(body, block, target);
            changed = Changed::ControlFlow;
        }
    }
    cx.analyses.invalidate(changed);
    changed
}

pub fn remove_unreachable_blocks(cx: &mut Context, body: &mut Body) -> Changed {
    let cfg = cx.analyses.cfg(body);
    if cfg.reverse_postorder().len() == cfg.block_count() {
        return Changed::Nothing;
    }
    let reachable: Vec<Block> = body.blocks.keys().filter(|&block| cfg.is_reachable(block)).collect();
    body.reorder_blocks(&reachable);
    cx.analyses.invalidate(Changed::ControlFlow);
    Changed::ControlFlow
}

fn is_forwarder(body: &Body, block: Block) -> bool {
    block != Block::ENTRY && body[block].insts.len() == 1 && sole_target(body, block).is_some()
}

/// `a -> forwarder -> target  =>  a -> target`. The bypassed blocks are left unreachable.
fn bypass_forwarders(cx: &mut Context, body: &mut Body) -> Changed {
    let cfg = cx.analyses.cfg(body);
    let mut bypasser = Bypasser { cfg: &cfg, bypassed: EntitySet::new(), edges: SecondaryMap::new() };
    let mut changed = Changed::Nothing;
    for &target in cfg.reverse_postorder().iter().rev() {
        let has_forwarder = cfg.predecessors(target).iter().any(|&from| is_forwarder(body, from));
        if has_forwarder && !bypasser.bypassed.contains(target) {
            changed |= bypasser.bypass_toward(body, target);
        }
    }
    cx.analyses.invalidate(changed);
    changed
}

/// A block's edge to `target`, which brings the phi entries of `inherits_from`.
#[derive(Clone, Copy)]
struct KnownEdge {
    target: Block,
    inherits_from: Block,
}

struct Bypasser<'a> {
    /// The graph before any edge was moved.
    cfg: &'a Cfg<Block>,
    bypassed: EntitySet<Block>,
    /// By their source. Only those to the target at hand count, so the table need not be cleared.
    edges: SecondaryMap<Block, Option<KnownEdge>>,
}

impl Bypasser<'_> {
    /// Bypasses all chains of forwarders that end at `target`.
    fn bypass_toward(&mut self, body: &mut Body, target: Block) -> Changed {
        let mut predecessors: Vec<_> = self.cfg.distinct_predecessors(target).map(NewPredecessor::unchanged).collect();
        for predecessor in &predecessors {
            self.edges[predecessor.block] = Some(KnownEdge { target, inherits_from: predecessor.block });
        }
        let can_compare_entries = predecessors.len() <= MAX_COMPARED_EDGES || body.phis(target).is_empty();
        let target_is_header = self.is_header(target);

        let mut changed = Changed::Nothing;
        let mut next = 0;
        while let Some(&NewPredecessor { block: forwarder, inherits_from }) = predecessors.get(next) {
            next += 1;
            // A loop keeps its preheader, and a header of its own, since its lanes meet again there.
            let is_preheader = target_is_header && !self.cfg.is_retreating(forwarder, target);
            if !is_forwarder(body, forwarder) || self.is_header(forwarder) || is_preheader {
                continue;
            }
            self.bypassed.insert(forwarder);

            for &from in self.cfg.predecessors(forwarder) {
                if !body.successors(from).contains(&forwarder) {
                    continue;
                }
                if let Some(edge) = self.edges[from].filter(|edge| edge.target == target) {
                    // A phi has one entry for all edges from a block, so a second edge must bring the same values.
                    if !can_compare_entries || !entries_agree(body, target, inherits_from, edge.inherits_from) {
                        continue;
                    }
                } else {
                    self.edges[from] = Some(KnownEdge { target, inherits_from });
                    predecessors.push(NewPredecessor { block: from, inherits_from });
                }
                edit::retarget(body, from, forwarder, target);
                changed = Changed::ControlFlow;
            }
        }
        if changed.any() {
            edit::rebuild_phis(body, target, &predecessors);
        }
        changed
    }

    fn is_header(&self, block: Block) -> bool {
        self.cfg.predecessors(block).iter().any(|&from| self.cfg.is_retreating(from, block))
    }
}

/// Whether each phi of `block` takes the same value from two predecessors.
fn entries_agree(body: &Body, block: Block, a: Block, b: Block) -> bool {
    body.phis(block).iter().all(|&phi| body.incoming_from(phi, a) == body.incoming_from(phi, b))
}

/// Also removes the phis of every block with one predecessor.
fn merge_chains(cx: &mut Context, body: &mut Body) -> Changed {
    let cfg = cx.analyses.cfg(body);
    let mut replacements = Replacements::default();
    let mut merged_into = SecondaryMap::<Block, PackedOption<Block>>::new();
    let mut changed = Changed::Nothing;
    for &block in cfg.reverse_postorder() {
        let &[from] = cfg.predecessors(block) else { continue };
        for &phi in body.phis(block) {
            replacements.insert(phi, body.operand(phi, 0));
            changed |= Changed::Instructions;
        }
        let head = merged_into[from].expand().unwrap_or(from);
        if sole_target(body, head).is_some() {
            let insts = std::mem::take(&mut body[block].insts);
            body[head].insts.pop();
            body[head].insts.extend(insts);
            merged_into[block] = head.into();
            changed = Changed::ControlFlow;
        }
    }
    body.replace_all(&mut replacements);

    if changed == Changed::ControlFlow {
        let kept: Vec<Block> = body.blocks.keys().filter(|&block| merged_into[block].is_none()).collect();
        for &block in &kept {
            for phi in body.phis(block).to_vec() {
                for from in body.labels_mut(phi) {
                    *from = merged_into[*from].expand().unwrap_or(*from);
                }
            }
        }
        body.reorder_blocks(&kept);
    }
    cx.analyses.invalidate(changed);
    changed
}
