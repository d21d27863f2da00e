//! Which nodes are used, how often, and in which of their parts.
//!
//! A use of a view counts for the nodes behind it. Parts are tracked for pairs, so that a 64-bit sum or product of which
//! only one dword is read costs one instruction.

use cranelift_entity::SecondaryMap;

use crate::dag::blocks::Blocks;
use crate::dag::graph::Dag;
use crate::dag::memory::Strictness;
use crate::dag::node::{Node, Op, Shape};
use crate::graph;
use crate::mir::Effect;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Parts: u8 {
        const LOW = 1;
        const HIGH = 2;
        const WHOLE = 3;
    }
}

#[derive(Clone, Copy, Default)]
struct Use {
    /// It saturates.
    count: u8,
    parts: Parts,
    /// Its [`Op::CarryOut`] is among the uses.
    has_carry: bool,
}

/// A node has come to be used in more of its parts.
struct Growth {
    node: Node,
    before: Parts,
    now: Parts,
}

pub struct Uses(SecondaryMap<Node, Use>);

impl Uses {
    pub fn none(dag: &Dag) -> Uses {
        Uses(graph::table(dag.nodes.len()))
    }

    /// The uses by every node that an effect or a branch depends on.
    pub fn live(dag: &Dag, blocks: &Blocks) -> Uses {
        let effects = dag.nodes.keys().filter(|&node| has_effect(dag, node));
        let conditions = blocks.values().filter_map(|block| Some(block.branch?.condition));

        let mut uses = Uses::none(dag);
        let mut work = Vec::new();
        for root in effects.chain(conditions) {
            uses.count(dag, root, Parts::WHOLE, &mut |growth| work.push(growth));
            while let Some(growth) = work.pop() {
                uses.count_arguments(dag, blocks, growth, &mut |growth| work.push(growth));
            }
        }
        uses
    }

    fn count_arguments(&mut self, dag: &Dag, blocks: &Blocks, growth: Growth, grown: &mut impl FnMut(Growth)) {
        let Growth { node, before, now } = growth;
        match dag.op(node) {
            // A sum's low dword needs only its arguments' low dwords, until the rest of it is used too.
            Op::Add64 | Op::Sub64 if now == Parts::LOW => {
                for &arg in dag.args(node) {
                    self.count(dag, arg, Parts::LOW, grown);
                }
            }
            Op::Add64 | Op::Sub64 if before == Parts::LOW => {
                for &arg in dag.args(node) {
                    self.widen(dag, arg, grown);
                }
            }
            // Any other node used all of its arguments when it became live.
            _ if !before.is_empty() => {}
            Op::Phi(index) => {
                for input in blocks[dag[node].block].phi_inputs(index as usize) {
                    self.count(dag, input, Parts::WHOLE, grown);
                }
            }
            Op::Machine(id) => {
                for source in dag.sources(&dag.insts[id]).iter().filter_map(|source| source.node()) {
                    self.count(dag, source, Parts::WHOLE, grown);
                }
            }
            _ => {
                for &arg in dag.args(node) {
                    self.count(dag, arg, Parts::WHOLE, grown);
                }
            }
        }
    }

    /// Counts one use of a node, and none of its arguments.
    pub fn add(&mut self, dag: &Dag, node: Node) {
        self.count(dag, node, Parts::WHOLE, &mut |_| {});
    }

    /// Counts a use of a node, or of the nodes behind a view, and reports each that gains a part.
    #[inline]
    fn count(&mut self, dag: &Dag, node: Node, parts: Parts, grown: &mut impl FnMut(Growth)) {
        match dag.op(node) {
            Op::Const(_) => self.0[node].count = self.0[node].count.saturating_add(1),
            Op::Bool(_) | Op::Undef => {}
            Op::Part(_) | Op::CarryOut | Op::Pair | Op::Tuple(_) => self.count_behind_view(dag, node, parts, grown),
            _ => {
                let own = &mut self.0[node];
                own.count = own.count.saturating_add(1);
                self.grow(node, if dag[node].shape == Shape::PAIR { parts } else { Parts::WHOLE }, grown);
            }
        }
    }

    #[inline(never)]
    fn count_behind_view(&mut self, dag: &Dag, node: Node, parts: Parts, grown: &mut impl FnMut(Growth)) {
        match dag.op(node) {
            Op::Part(0) => self.count(dag, dag.arg(node, 0), Parts::LOW, grown),
            Op::Part(_) => self.count(dag, dag.arg(node, 0), Parts::HIGH, grown),
            Op::Pair if parts == Parts::LOW => self.count(dag, dag.arg(node, 0), Parts::WHOLE, grown),
            Op::CarryOut => {
                self.0[dag.arg(node, 0)].has_carry = true;
                self.count(dag, dag.arg(node, 0), Parts::WHOLE, grown);
            }
            _ => {
                for &arg in dag.args(node) {
                    self.count(dag, arg, Parts::WHOLE, grown);
                }
            }
        }
    }

    /// Turns a use of a pair's low dword into one of the whole pair.
    fn widen(&mut self, dag: &Dag, pair: Node, grown: &mut impl FnMut(Growth)) {
        match dag.op(pair) {
            Op::Pair => self.count(dag, dag.arg(pair, 1), Parts::WHOLE, grown),
            _ => self.grow(pair, Parts::WHOLE, grown),
        }
    }

    fn grow(&mut self, node: Node, parts: Parts, grown: &mut impl FnMut(Growth)) {
        let before = self.0[node].parts;
        if !before.contains(parts) {
            self.0[node].parts |= parts;
            grown(Growth { node, before, now: before | parts });
        }
    }

    pub fn parts(&self, node: Node) -> Parts {
        self.0[node].parts
    }

    pub fn is_used(&self, node: Node) -> bool {
        self.0[node].count > 0
    }

    pub fn is_carry_used(&self, node: Node) -> bool {
        self.0[node].has_carry
    }

    /// Whether a copy of a node is likely to serve several instructions.
    pub fn has_many_uses(&self, node: Node) -> bool {
        self.0[node].count >= 4
    }

    pub fn has_one_use(&self, node: Node) -> bool {
        self.0[node].count == 1
    }
}

/// Whether a node runs even if nothing uses it.
pub fn has_effect(dag: &Dag, node: Node) -> bool {
    match dag.op(node) {
        Op::Store(_) | Op::Atomic(..) => true,
        Op::Load(memory) => memory.strictness >= Strictness::Volatile,
        Op::Machine(id) => dag.insts[id].effect != Effect::None,
        _ => false,
    }
}
