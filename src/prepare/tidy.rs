//! Removes the branches and blocks that do nothing: branches with one outcome, unreachable blocks, blocks that only
//! forward, and the seam between a block and its only predecessor.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};

use super::flow;
use crate::graph::Cfg;
use crate::ir::{Block, Body, Op, Replacements};

/// Comparing the phis' entries of two edges takes a search, so it is done only in blocks with this few.
const MAX_COMPARED_EDGES: usize = 16;

pub fn run(body: &mut Body) -> bool {
    if body.blocks.len() == 1 {
        return false;
    }
    let mut changed = fold_branches(body);
    let mut cfg = body.cfg();
    if drop_unreachable(body, &cfg) {
        (cfg, changed) = (body.cfg(), true);
    }
    if bypass_forwarders(body, &cfg) {
        fold_branches(body);
        (cfg, changed) = (body.cfg(), true);
        if drop_unreachable(body, &cfg) {
            cfg = body.cfg();
        }
    }
    merge_chains(body, &cfg) || changed
}

/// The one target that a conditional branch can take, if there is only one.
pub fn only_outcome(body: &Body, block: Block) -> Option<Block> {
    let branch = body.terminator(block);
    let (Op::CondBr, &[if_true, if_false]) = (body.op(branch), body.labels(branch)) else { return None };
    let condition = body.operand(branch, 0);
    let is_dead_end =
        |target: Block| body[target].insts.first().is_some_and(|&first| body.op(first) == Op::Unreachable);
    if body.is_constant(condition) {
        Some(if body.int(condition) == Some(1) { if_true } else { if_false })
    } else if if_true == if_false || is_dead_end(if_false) {
        Some(if_true)
    } else {
        is_dead_end(if_true).then_some(if_false)
    }
}

fn fold_branches(body: &mut Body) -> bool {
    let mut changed = false;
    for block in body.blocks.keys() {
        if let Some(target) = only_outcome(body, block) {
            flow::keep_only_edge(body, block, target);
            changed = true;
        }
    }
    changed
}

pub fn drop_unreachable(body: &mut Body, cfg: &Cfg<Block>) -> bool {
    let any = cfg.reverse_postorder().len() < cfg.block_count();
    if any {
        body.reorder_blocks(&body.blocks.keys().filter(|&block| cfg.is_reachable(block)).collect::<Vec<_>>());
    }
    any
}

fn bypass_forwarders(body: &mut Body, cfg: &Cfg<Block>) -> bool {
    let forwards = |body: &Body, block: Block| {
        block != Block::ENTRY && body[block].insts.len() == 1 && flow::sole_target(body, block).is_some()
    };
    let mut changed = false;
    let mut taken = EntitySet::new();
    // For each predecessor of the target at hand, the block whose phi entries it has.
    let mut sources = SecondaryMap::<Block, (PackedOption<Block>, PackedOption<Block>)>::new();
    for &target in cfg.reverse_postorder().iter().rev() {
        let predecessors = cfg.predecessors(target);
        if taken.contains(target) || !predecessors.iter().any(|&from| forwards(body, from)) {
            continue;
        }
        // Loops keep headers of their own, since lanes meet again there.
        let is_header = |block| cfg.predecessors(block).iter().any(|&from| cfg.is_retreating(from, block));
        let mut entries: Vec<_> = predecessors.chunk_by(Block::eq).map(|edges| (edges[0], edges[0])).collect();
        entries.iter().for_each(|&(from, _)| sources[from] = (target.into(), from.into()));
        let (original_count, mut next, mut moved) = (entries.len(), 0, false);
        let few_edges = original_count <= MAX_COMPARED_EDGES;
        let heads_loop = is_header(target);
        while let Some(&(forwarder, source)) = entries.get(next) {
            next += 1;
            if !forwards(body, forwarder) || is_header(forwarder) || heads_loop && !cfg.is_retreating(forwarder, target)
            {
                continue;
            }
            taken.insert(forwarder);
            for &from in cfg.predecessors(forwarder) {
                if !body.successors(from).contains(&forwarder) {
                    continue;
                }
                if let (seen, other) = sources[from]
                    && seen == target.into()
                {
                    let agrees = |&phi| body.incoming_from(phi, source) == body.incoming_from(phi, other.unwrap());
                    if !(body.phis(target).is_empty() || few_edges && body.phis(target).iter().all(agrees)) {
                        continue;
                    }
                } else {
                    sources[from] = (target.into(), source.into());
                    entries.push((from, source));
                }
                flow::retarget(body, from, forwarder, target);
                moved = true;
            }
        }
        if moved {
            flow::inherit_entries(body, target, &entries);
            changed = true;
        }
    }
    changed
}

fn merge_chains(body: &mut Body, cfg: &Cfg<Block>) -> bool {
    let mut replacements = Replacements::default();
    let mut merged_into = SecondaryMap::<Block, PackedOption<Block>>::new();
    for &block in cfg.reverse_postorder() {
        let &[from] = cfg.predecessors(block) else { continue };
        for &phi in body.phis(block) {
            replacements.insert(phi, body.operand(phi, 0));
        }
        let head = merged_into[from].expand().unwrap_or(from);
        if flow::sole_target(body, head).is_some() {
            let insts = std::mem::take(&mut body[block].insts);
            body[head].insts.pop();
            body[head].insts.extend(insts);
            merged_into[block] = head.into();
        }
    }
    body.replace_all(&mut replacements);
    if !merged_into.is_empty() {
        let kept: Vec<Block> = body.blocks.keys().filter(|&block| merged_into[block].is_none()).collect();
        for &block in &kept {
            for phi in body.phis(block).to_vec() {
                body.labels_mut(phi).iter_mut().for_each(|from| *from = merged_into[*from].expand().unwrap_or(*from));
            }
        }
        body.reorder_blocks(&kept);
    }
    !merged_into.is_empty() || !replacements.is_empty()
}
