//! Removes branches round cheap code, which then always runs: phis become selects, and two tests with a common target
//! become one.

use cranelift_entity::SecondaryMap;

use super::{cost, flow, tidy};
use crate::ir::{Block, Body, Builder, Op, Replacements, Type, Value};

/// The most that a side of a branch may cost, and that the selects may.
const MAX_COST: u32 = 8;
/// Blocks with more instructions, and joins of more edges, are not looked at.
const MAX_SIZE: usize = 64;

/// Every block must be reachable.
pub fn run(body: &mut Body) -> bool {
    if body.blocks.len() < 3 {
        return false;
    }
    let cfg = body.cfg();
    let mut edge_counts = SecondaryMap::new();
    body.blocks.keys().for_each(|block| edge_counts[block] = cfg.predecessors(block).len());
    let mut converter = Converter { body, edge_counts, replacements: Replacements::default() };
    let mut changed = false;
    for &head in cfg.reverse_postorder().iter().rev() {
        while converter.convert(head) {
            changed = true;
        }
    }
    if changed {
        converter.body.replace_all(&mut converter.replacements);
        tidy::run(body);
    }
    changed
}

struct Converter<'a> {
    body: &'a mut Body,
    edge_counts: SecondaryMap<Block, usize>,
    replacements: Replacements,
}

impl Converter<'_> {
    fn is_cheap_side(&self, block: Block) -> bool {
        let body = &*self.body;
        let work = &body[block].insts[..body[block].insts.len() - 1];
        let is_small = self.edge_counts[block] == 1 && work.len() < MAX_SIZE;
        is_small
            && work.iter().all(|&inst| cost::is_speculable(body, inst))
            && work.iter().map(|&inst| cost::size(body, inst)).sum::<u32>() <= MAX_COST
    }

    /// Whether the entries of two predecessors in the phis of `join` are cheap to select between.
    fn can_select(&self, join: Block, sources: [Block; 2]) -> bool {
        let body = &*self.body;
        let differs = |&&phi: &&Value| body.incoming_from(phi, sources[0]) != body.incoming_from(phi, sources[1]);
        self.edge_counts[join] <= MAX_SIZE
            && body.phis(join).iter().filter(differs).map(|&phi| cost::dwords(body.ty(phi))).sum::<u32>() <= MAX_COST
    }

    fn convert(&mut self, head: Block) -> bool {
        let branch = self.body.terminator(head);
        let (Op::CondBr, &[if_true, if_false]) = (self.body.op(branch), self.body.labels(branch)) else { return false };
        let leads_to = |side: Block, join: Block| {
            side != join
                && self.body.op(self.body.terminator(side)) != Op::Switch
                && self.body.successors(side).contains(&join)
        };
        let common =
            flow::sole_target(self.body, if_true).filter(|&join| flow::sole_target(self.body, if_false) == Some(join));
        // The blocks through which each outcome reaches the join.
        let (join, sources) = match common {
            Some(join) if if_true != if_false && join != if_true && join != if_false => (join, [if_true, if_false]),
            _ if leads_to(if_true, if_false) && self.is_cheap_side(if_true) => (if_false, [if_true, head]),
            _ if leads_to(if_false, if_true) => (if_true, [head, if_false]),
            _ => return false,
        };
        let sides = || sources.into_iter().filter(|&source| source != head);
        if sides().count() == 0 || !sides().all(|side| self.is_cheap_side(side)) || !self.can_select(join, sources) {
            return false;
        }
        let is_double_edge = |side| self.body.successors(side) == [join, join];
        if sides().any(is_double_edge) {
            return false;
        }

        let condition = self.body.operand(branch, 0);
        self.body[head].insts.pop();
        let mut last_branch = branch;
        for side in sides() {
            let mut insts = self.dissolve(side);
            last_branch = insts.pop().expect("a block ends in a terminator");
            insts.iter().for_each(|inst| _ = self.body.ranges.remove(inst));
            self.body[head].insts.extend(insts);
        }
        self.select_entries(head, join, sources, condition);
        self.edge_counts[join] -= 1;
        if self.body.op(last_branch) == Op::CondBr {
            self.combine_tests(head, join, sources, condition, last_branch);
        } else {
            self.body[head].insts.push(last_branch);
            self.absorb(head, join);
        }
        true
    }

    /// Takes the instructions of a block that nothing leads to any more.
    fn dissolve(&mut self, block: Block) -> Vec<Value> {
        let insts = std::mem::take(&mut self.body[block].insts);
        Builder::new(self.body, block).inst(Op::Unreachable, Type::Void, &[]);
        insts
    }

    fn select_entries(&mut self, head: Block, join: Block, sources: [Block; 2], condition: Value) {
        for phi in self.body.phis(join).to_vec() {
            let [x, y] =
                sources.map(|source| self.body.incoming_from(phi, source).expect("a predecessor has an entry"));
            let mut b = Builder::new(self.body, head);
            b.span = b.body[phi].span;
            let chosen = if x == y { x } else { b.select(condition, x, y) };
            let others = self.body.incoming(phi).filter(|(from, _)| !sources.contains(from));
            let entries: Vec<_> = others.chain([(head, chosen)]).collect();
            self.body.set_incoming(phi, &entries);
        }
    }

    /// Ends `head` with the branch of the side that it took in, which it now takes only on the way through that side.
    fn combine_tests(&mut self, head: Block, join: Block, sources: [Block; 2], outer: Value, branch: Value) {
        let mut b = Builder::new(self.body, head);
        b.inherit(branch);
        let joins_if_true = b.body.labels(branch)[0] == join;
        let (inner, to_join) = (b.body.operand(branch, 0), b.body.const_bool(joins_if_true));
        let [x, y] = sources.map(|source| if source == head { to_join } else { inner });
        b.body.operands_mut(branch)[0] = b.select(outer, x, y);
        b.keep(branch);
        let onward = self.body.labels(branch)[usize::from(joins_if_true)];
        self.body.rename_predecessor(onward, sources[usize::from(sources[0] == head)], head);
    }

    /// Appends a small join that has no other predecessor, so that the branch above sees one block.
    fn absorb(&mut self, head: Block, join: Block) {
        if self.edge_counts[join] == 1 && self.body[join].insts.len() < MAX_SIZE {
            let phi_count = self.body.phis(join).len();
            let insts = self.dissolve(join);
            insts[..phi_count].iter().for_each(|&phi| self.replacements.insert(phi, self.body.operand(phi, 0)));
            self.body[head].insts.pop();
            self.body[head].insts.extend(&insts[phi_count..]);
            flow::take_over_edges(self.body, join, head);
        }
    }
}
