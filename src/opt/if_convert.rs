//! Removes branches round cheap code, which then always runs. A divergent branch costs several scalar instructions, and
//! the wave usually runs both sides anyway.
//!
//! The *head* ends in the branch, and takes in the one or two *sides* through which it reaches the *join*:
//!
//! ```text
//! if (c) x = a; else x = b;          =>   x = select c, a, b
//! if (c) x = a;                      =>   x = select c, a, x
//! if (c) { if (d) goto t; } join:    =>   if (select c, d, false) goto t;
//! ```

use cranelift_entity::SecondaryMap;

use super::utils::{cost, edit, is_speculable, sole_target};
use super::{Context, simplifycfg};
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Block, Body, Builder, Op, Replacements, Type, Value};

/// The most that a side may cost, and the most that the selects may.
const MAX_COST: u32 = 8;
/// Blocks with more instructions, and joins of more edges, are not looked at.
const MAX_SIZE: usize = 64;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if body.blocks.len() < 3 {
        return Ok(Changed::Nothing);
    }
    let cfg = cx.analyses.cfg(body);
    let mut edge_counts = SecondaryMap::new();
    for block in body.blocks.keys() {
        edge_counts[block] = cfg.predecessors(block).len();
    }

    // Inner branches go first, and leave one block for the branch around them.
    let mut converter = Converter { body, edge_counts, replacements: Replacements::default() };
    let mut changed = Changed::Nothing;
    for &head in cfg.reverse_postorder().iter().rev() {
        while let Some(diamond) = converter.find_diamond(head).filter(|&diamond| converter.pays(diamond)) {
            converter.convert(diamond);
            changed = Changed::ControlFlow;
        }
    }
    if changed.any() {
        converter.body.replace_all(&mut converter.replacements);
        cx.analyses.invalidate(changed);
        simplifycfg::simplify(cx, body);
    }
    Ok(changed)
}

/// A branch whose two outcomes meet again at once.
#[derive(Clone, Copy)]
struct Diamond {
    head: Block,
    /// The join's predecessors if the condition is true, and if it is false. One may be the head itself.
    sources: [Block; 2],
    join: Block,
}

impl Diamond {
    fn sides(self) -> impl Iterator<Item = Block> {
        self.sources.into_iter().filter(move |&source| source != self.head)
    }
}

struct Converter<'a> {
    body: &'a mut Body,
    /// The number of edges that lead to each block.
    edge_counts: SecondaryMap<Block, usize>,
    replacements: Replacements,
}

impl Converter<'_> {
    fn find_diamond(&self, head: Block) -> Option<Diamond> {
        let body = &*self.body;
        let branch = body.terminator(head);
        let (Op::CondBr, &[if_true, if_false]) = (body.op(branch), body.labels(branch)) else { return None };
        if if_true == if_false {
            return None;
        }

        if let Some(join) = sole_target(body, if_true)
            && sole_target(body, if_false) == Some(join)
            && join != if_true
            && join != if_false
        {
            return Some(Diamond { head, sources: [if_true, if_false], join });
        }
        let leads_to =
            |side, join| body.op(body.terminator(side)) != Op::Switch && body.successors(side).contains(&join);
        if leads_to(if_true, if_false) && self.is_cheap_side(if_true) {
            Some(Diamond { head, sources: [if_true, head], join: if_false })
        } else if leads_to(if_false, if_true) {
            Some(Diamond { head, sources: [head, if_false], join: if_true })
        } else {
            None
        }
    }

    fn pays(&self, diamond: Diamond) -> bool {
        let has_double_edge = |side| self.body.successors(side) == [diamond.join, diamond.join];
        diamond.sides().next().is_some()
            && diamond.sides().all(|side| self.is_cheap_side(side) && !has_double_edge(side))
            && self.selects_are_cheap(diamond)
    }

    fn is_cheap_side(&self, block: Block) -> bool {
        let body = &*self.body;
        let (_, work) = body[block].insts.split_last().expect("a block ends in a terminator");
        self.edge_counts[block] == 1
            && work.len() < MAX_SIZE
            && work.iter().all(|&inst| is_speculable(body, inst) || body.op(inst).is_order_hint())
            && cost::total_size(body, work.iter().copied()) <= MAX_COST
    }

    fn selects_are_cheap(&self, Diamond { sources: [if_true, if_false], join, .. }: Diamond) -> bool {
        let body = &*self.body;
        let differs = |&&phi: &&Value| body.incoming_from(phi, if_true) != body.incoming_from(phi, if_false);
        self.edge_counts[join] <= MAX_SIZE
            && body.phis(join).iter().filter(differs).map(|&phi| cost::dwords(body.ty(phi))).sum::<u32>() <= MAX_COST
    }

    fn convert(&mut self, diamond: Diamond) {
        let Diamond { head, join, .. } = diamond;
        let mut branch = self.body[head].insts.pop().expect("a block ends in a terminator");
        let condition = self.body.operand(branch, 0);
        for side in diamond.sides() {
            let mut insts = self.empty_block(side);
            branch = insts.pop().expect("a block ends in a terminator");
            // A stated range may hold only under the condition.
            for inst in &insts {
                self.body.ranges.remove(inst);
            }
            self.body[head].insts.extend(insts);
        }

        self.select_entries(diamond, condition);
        self.edge_counts[join] -= 1;
        if self.body.op(branch) == Op::CondBr {
            self.combine_tests(diamond, condition, branch);
        } else {
            self.body[head].insts.push(branch);
            self.absorb_join(head, join);
        }
    }

    /// Takes the instructions of a block that nothing leads to any more.
    fn empty_block(&mut self, block: Block) -> Vec<Value> {
        let insts = std::mem::take(&mut self.body[block].insts);
        Builder::new(self.body, block).inst(Op::Unreachable, Type::Void, &[]);
        insts
    }

    /// Replaces the two sources' entries in each phi of the join with one from the head.
    fn select_entries(&mut self, Diamond { head, sources, join }: Diamond, condition: Value) {
        for phi in self.body.phis(join).to_vec() {
            let [if_true, if_false] = sources.map(|source| edit::phi_entry(self.body, phi, source));
            let mut b = Builder::new(self.body, head);
            b.span = b.body[phi].span;
            let chosen = if if_true == if_false { if_true } else { b.select(condition, if_true, if_false) };

            let others = self.body.incoming(phi).filter(|(from, _)| !sources.contains(from));
            let entries: Vec<_> = others.chain([(head, chosen)]).collect();
            self.body.set_incoming(phi, &entries);
        }
    }

    /// Ends the head with the `branch` of its one side. Where the `outer` condition skipped the side, the branch goes to
    /// the join.
    fn combine_tests(&mut self, diamond: Diamond, outer: Value, branch: Value) {
        let Diamond { head, sources, join } = diamond;
        let mut b = Builder::new(self.body, head);
        b.inherit(branch);
        let joins_if_true = b.body.labels(branch)[0] == join;
        let inner = b.body.operand(branch, 0);
        let to_join = b.body.const_bool(joins_if_true);
        let [if_true, if_false] = sources.map(|source| if source == head { to_join } else { inner });
        b.body.operands_mut(branch)[0] = b.select(outer, if_true, if_false);
        b.keep(branch);

        let side = diamond.sides().next().expect("the branch comes from a side");
        let other_target = self.body.labels(branch)[usize::from(joins_if_true)];
        self.body.rename_predecessor(other_target, side, head);
    }

    /// Appends a small join that has no other predecessor, so that the branch above sees one block.
    fn absorb_join(&mut self, head: Block, join: Block) {
        if self.edge_counts[join] != 1 || self.body[join].insts.len() >= MAX_SIZE {
            return;
        }
        let phi_count = self.body.phis(join).len();
        let insts = self.empty_block(join);
        let (phis, rest) = insts.split_at(phi_count);
        for &phi in phis {
            self.replacements.insert(phi, self.body.operand(phi, 0));
        }
        self.body[head].insts.pop();
        self.body[head].insts.extend(rest);
        edit::take_over_edges(self.body, join, head);
    }
}
