//! Replaces each `switch` with a balanced tree of comparisons, in which neighbouring cases with one target merge.
//!
//! The cases divide the unsigned values into *runs*, each with one target. The tree halves the runs with `<` until a
//! short chain of `==` can tell the rest apart.

use crate::analysis::Changed;
use crate::diag::Result;
use crate::graph::Cfg;
use crate::ir::{Block, Body, Builder, IntPredicate, Op, Value, low_mask};
use crate::opt::Context;
use crate::opt::utils::edit::{self, NewPredecessor};
use crate::opt::utils::starts_with_unreachable;

/// Up to this many single values are tested one after the other.
const MAX_CHAIN: usize = 3;

/// The unsigned values `first..=last`, which lead to one block.
#[derive(Clone, Copy)]
struct Run {
    first: u128,
    last: u128,
    target: Block,
}

/// An edge of the result. One of a tree inherits the phi entries of the switch's block.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    target: Block,
    from: NewPredecessor,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let is_switch = |block: &Block| body.op(body.terminator(*block)) == Op::Switch;
    let switches: Vec<Block> = body.blocks.keys().filter(is_switch).collect();
    if switches.is_empty() {
        return Ok(Changed::Nothing);
    }

    let before = cx.analyses.cfg(body);
    let mut edges = Vec::new();
    for &block in &switches {
        let switch = body[block].insts.pop().expect("a block ends in a terminator");
        let value = body.operand(switch, 0);
        let mut tree = TreeBuilder { b: Builder::new(body, block), value, origin: block, edges: &mut edges };
        tree.b.inherit(switch);
        tree.lower(switch);
    }
    mend_phis(body, &before, &switches, edges);
    Ok(Changed::ControlFlow)
}

/// Rebuilds the phis of each target once, however many switches lead to it.
fn mend_phis(body: &mut Body, before: &Cfg<Block>, switches: &[Block], mut edges: Vec<Edge>) {
    let mut targets: Vec<Block> = switches.iter().flat_map(|&block| before.successors(block)).copied().collect();
    targets.sort_unstable();
    targets.dedup();
    for &target in &targets {
        let others = before.predecessors(target).iter().filter(|from| switches.binary_search(from).is_err());
        edges.extend(others.map(|&from| Edge { target, from: NewPredecessor::unchanged(from) }));
    }
    edges.sort_unstable();
    edges.dedup();

    for target in targets {
        let first = edges.partition_point(|edge| edge.target < target);
        let incoming = edges[first..].iter().take_while(|edge| edge.target == target);
        let predecessors: Vec<NewPredecessor> = incoming.map(|edge| edge.from).collect();
        edit::rebuild_phis(body, target, &predecessors);
    }
}

struct TreeBuilder<'a> {
    b: Builder<'a>,
    /// The value that is switched on.
    value: Value,
    /// The block of the switch.
    origin: Block,
    edges: &'a mut Vec<Edge>,
}

impl TreeBuilder<'_> {
    fn lower(&mut self, switch: Value) {
        let body = &*self.b.body;
        let default = body.labels(switch)[0];
        let width = body.ty(self.value).bits();
        let cases: Vec<(Block, Value)> = body.incoming(switch).skip(1).collect();
        if width > 128 || cases.is_empty() {
            return self.chain(&cases, default);
        }

        let mut numbered: Vec<_> = cases.iter().filter_map(|&(target, case)| Some((body.int(case)?, target))).collect();
        numbered.sort_unstable();
        let reachable_default = if starts_with_unreachable(body, default) { None } else { Some(default) };
        self.tree(&runs(&numbered, reachable_default, low_mask(width)));
    }

    fn tree(&mut self, runs: &[Run]) {
        let mut pending = vec![(self.origin, runs)];
        while let Some((block, runs)) = pending.pop() {
            self.b.block = block;
            if let Some(Chain { singles, otherwise }) = as_chain(runs) {
                let ty = self.b.ty(self.value);
                let cases: Vec<_> = singles.iter().map(|run| (run.target, self.b.int(ty, run.first))).collect();
                self.chain(&cases, otherwise);
                continue;
            }
            let (low, high) = runs.split_at(runs.len() / 2);
            let below = self.block_for(low, &mut pending);
            let above = self.block_for(high, &mut pending);
            let is_below = self.b.icmp(IntPredicate::Ult, self.value, high[0].first);
            self.branch(is_below, below, above);
        }
    }

    /// The target of a single run, or else a new block that is to tell the runs apart.
    fn block_for<'r>(&mut self, runs: &'r [Run], pending: &mut Vec<(Block, &'r [Run])>) -> Block {
        if let [only] = runs {
            return only.target;
        }
        let block = self.b.body.add_block();
        pending.push((block, runs));
        block
    }

    /// Tests for the cases, each a target and a constant, one after the other.
    fn chain(&mut self, cases: &[(Block, Value)], otherwise: Block) {
        if cases.is_empty() {
            self.record_edge(otherwise);
            self.b.br(otherwise);
        }
        for (index, &(target, case)) in cases.iter().enumerate() {
            let next = if index + 1 == cases.len() { otherwise } else { self.b.body.add_block() };
            let matches = self.b.icmp(IntPredicate::Eq, self.value, case);
            self.branch(matches, target, next);
            self.b.block = next;
        }
    }

    fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.record_edge(if_true);
        self.record_edge(if_false);
        self.b.cond_br(condition, if_true, if_false);
    }

    fn record_edge(&mut self, target: Block) {
        self.edges.push(Edge { target, from: NewPredecessor { block: self.b.block, inherits_from: self.origin } });
    }
}

/// Divides the values up to `max` among the targets of sorted cases. Without a default, the gaps belong to no run, and
/// a run may grow across one.
fn runs(cases: &[(u128, Block)], default: Option<Block>, max: u128) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut add = |first, last, target| match runs.last_mut() {
        Some(run) if run.target == target => run.last = last,
        _ => runs.push(Run { first, last, target }),
    };
    let mut least_uncovered = Some(0);
    for &(case, target) in cases {
        if let (Some(first), Some(default)) = (least_uncovered, default)
            && first < case
        {
            add(first, case - 1, default);
        }
        add(case, case, target);
        least_uncovered = case.checked_add(1);
    }
    if let (Some(first), Some(default)) = (least_uncovered, default)
        && first <= max
    {
        add(first, max, default);
    }
    runs
}

/// A few runs of one value each, and the target of all other runs.
struct Chain {
    singles: Vec<Run>,
    otherwise: Block,
}

fn as_chain(runs: &[Run]) -> Option<Chain> {
    if runs.len() > 2 * MAX_CHAIN + 1 {
        return None;
    }
    let otherwise = runs.iter().rfind(|run| run.first != run.last).or(runs.last())?.target;
    let singles: Vec<Run> = runs.iter().filter(|run| run.target != otherwise).copied().collect();
    if singles.len() > MAX_CHAIN || singles.iter().any(|run| run.first != run.last) {
        return None;
    }
    Some(Chain { singles, otherwise })
}
