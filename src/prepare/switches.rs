//! Replaces each `switch` with a balanced tree of comparisons, in which neighbouring cases with one target merge.

use super::flow;
use crate::ir::{Block, Body, Builder, IntPredicate, Op, Value, low_mask};

/// Up to this many single values are tested one after the other.
const MAX_CHAIN: usize = 3;

/// The unsigned values `first..=last`, which lead to one block.
#[derive(Clone, Copy)]
struct Run {
    first: u128,
    last: u128,
    target: Block,
}

/// An edge of a tree: its target, its source, and the block of the switch.
type Edge = (Block, Block, Block);

pub fn run(body: &mut Body) -> bool {
    let is_switch = |block: &Block| body.op(body.terminator(*block)) == Op::Switch;
    let switches: Vec<Block> = body.blocks.keys().filter(is_switch).collect();
    if switches.is_empty() {
        return false;
    }
    let before = body.cfg();
    let mut targets: Vec<Block> = switches.iter().flat_map(|&block| before.successors(block)).copied().collect();
    targets.sort_unstable();
    targets.dedup();
    let is_dead_end = |block: Block| body.op(body[block].insts[0]) == Op::Unreachable;
    let exhaustive: Vec<bool> = switches.iter().map(|&block| is_dead_end(before.successors(block)[0])).collect();

    let mut edges = Vec::new();
    for (&block, exhaustive) in switches.iter().zip(exhaustive) {
        let switch = body[block].insts.pop().expect("a block ends in a terminator");
        let mut tree =
            Tree { value: body.operand(switch, 0), origin: block, b: Builder::new(body, block), edges: &mut edges };
        tree.b.inherit(switch);
        tree.lower(switch, exhaustive);
    }
    for &target in &targets {
        let others = before.predecessors(target).iter().filter(|from| switches.binary_search(from).is_err());
        edges.extend(others.map(|&from| (target, from, from)));
    }
    edges.sort_unstable();
    edges.dedup();
    for target in targets {
        let own = edges[edges.partition_point(|edge| edge.0 < target)..].iter().take_while(|edge| edge.0 == target);
        flow::inherit_entries(body, target, &own.map(|&(_, new, old)| (new, old)).collect::<Vec<_>>());
    }
    true
}

struct Tree<'a> {
    b: Builder<'a>,
    value: Value,
    origin: Block,
    edges: &'a mut Vec<Edge>,
}

impl Tree<'_> {
    /// With `exhaustive`, the default is never taken.
    fn lower(&mut self, switch: Value, exhaustive: bool) {
        let body = &*self.b.body;
        let (default, width) = (body.labels(switch)[0], body.ty(self.value).bits());
        let cases: Vec<(Block, Value)> = body.incoming(switch).skip(1).collect();
        if width > 128 || cases.is_empty() {
            return self.chain(&cases, default);
        }
        let mut numbers: Vec<_> = cases.iter().filter_map(|&(target, case)| Some((body.int(case)?, target))).collect();
        numbers.sort_unstable();
        let runs = runs(&numbers, (!exhaustive).then_some(default), low_mask(width));

        let mut pending = vec![(self.origin, &runs[..])];
        while let Some((block, runs)) = pending.pop() {
            self.b.block = block;
            if let Some((singles, rest)) = as_chain(runs) {
                let ty = self.b.ty(self.value);
                let cases: Vec<_> = singles.iter().map(|run| (run.target, self.b.int(ty, run.first))).collect();
                self.chain(&cases, rest);
                continue;
            }
            let (low, high) = runs.split_at(runs.len() / 2);
            let [below, above] = [low, high].map(|half| match half {
                [only] => only.target,
                _ => {
                    let next = self.b.body.add_block();
                    pending.push((next, half));
                    next
                }
            });
            let is_below = self.b.icmp(IntPredicate::Ult, self.value, high[0].first);
            self.branch(is_below, below, above);
        }
    }

    fn chain(&mut self, cases: &[(Block, Value)], rest: Block) {
        for (index, &(target, case)) in cases.iter().enumerate() {
            let next = if index + 1 == cases.len() { rest } else { self.b.body.add_block() };
            let matches = self.b.icmp(IntPredicate::Eq, self.value, case);
            self.branch(matches, target, next);
            self.b.block = next;
        }
        if cases.is_empty() {
            self.edges.push((rest, self.b.block, self.origin));
            self.b.br(rest);
        }
    }

    fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.edges.extend([if_true, if_false].map(|target| (target, self.b.block, self.origin)));
        self.b.cond_br(condition, if_true, if_false);
    }
}

/// Divides the values up to `max` among the targets of sorted cases.
fn runs(cases: &[(u128, Block)], default: Option<Block>, max: u128) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut add = |first, last, target| match runs.last_mut() {
        Some(run) if run.target == target => run.last = last,
        _ => runs.push(Run { first, last, target }),
    };
    let mut next = Some(0);
    for &(case, target) in cases {
        if let Some((first, default)) = next.filter(|&first| first < case).zip(default) {
            add(first, case - 1, default);
        }
        add(case, case, target);
        next = case.checked_add(1);
    }
    if let Some((first, default)) = next.filter(|&first| first <= max).zip(default) {
        add(first, max, default);
    }
    runs
}

/// The single values to test, and the target of all others, if a short chain can tell the runs apart.
fn as_chain(runs: &[Run]) -> Option<(Vec<Run>, Block)> {
    if runs.len() > 2 * MAX_CHAIN + 1 {
        return None;
    }
    let rest = runs.iter().rfind(|run| run.first != run.last).or(runs.last())?.target;
    let singles: Vec<Run> = runs.iter().filter(|run| run.target != rest).copied().collect();
    (singles.len() <= MAX_CHAIN && singles.iter().all(|run| run.first == run.last)).then_some((singles, rest))
}
