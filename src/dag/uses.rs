//! Which nodes are used, how often, and in which of their parts.

use cranelift_entity::SecondaryMap;

use super::build::Blocks;
use super::node::{Dag, Kind, Node, Op, Order};
use crate::mir::Effect;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Parts: u8 {
        const LOW = 1;
        /// Every dword but the first.
        const HIGH = 2;
        const WHOLE = 3;
    }
}

#[derive(Clone, Copy, Default)]
struct Use {
    count: u8,
    parts: Parts,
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
        Uses(SecondaryMap::with_capacity(dag.nodes.len()))
    }

    /// The uses by all that effects and branches depend on.
    pub fn live(dag: &Dag, blocks: &Blocks) -> Uses {
        let mut uses = Uses::none(dag);
        let mut work = Vec::new();
        let roots = dag.nodes.keys().filter(|&node| has_effect(dag, node));
        for root in roots.chain(blocks.values().filter_map(|block| Some(block.branch?.condition))) {
            uses.walk(dag, root, Parts::WHOLE, &mut |growth| work.push(growth));
            while let Some(Growth { node, before, now }) = work.pop() {
                let is_sum = matches!(dag.op(node), Op::Add64 | Op::Sub64);
                if is_sum && before == Parts::LOW {
                    dag.args(node).iter().for_each(|&arg| uses.widen(dag, arg, &mut |growth| work.push(growth)));
                }
                let mut add = |arg, parts| uses.walk(dag, arg, parts, &mut |growth| work.push(growth));
                match dag.op(node) {
                    _ if !before.is_empty() => {}
                    // A sum's low dword needs only its arguments' low dwords.
                    _ if is_sum && now == Parts::LOW => dag.args(node).iter().for_each(|&arg| add(arg, now)),
                    Op::Phi(index) => blocks[dag[node].block]
                        .incoming
                        .iter()
                        .for_each(|(_, inputs)| add(inputs[index as usize], Parts::WHOLE)),
                    Op::Selected(id) => dag.machines[id]
                        .sources
                        .iter()
                        .filter_map(|source| source.node())
                        .for_each(|arg| add(arg, Parts::WHOLE)),
                    _ => dag.args(node).iter().for_each(|&arg| add(arg, Parts::WHOLE)),
                }
            }
        }
        uses
    }

    pub fn add(&mut self, dag: &Dag, node: Node) {
        self.walk(dag, node, Parts::WHOLE, &mut |_| {});
    }

    /// Counts a use of the nodes behind a view, and reports each that gains a part.
    fn walk(&mut self, dag: &Dag, node: Node, parts: Parts, grown: &mut impl FnMut(Growth)) {
        match dag.op(node) {
            Op::Const(_) | Op::Truth(_) | Op::Undef => {}
            Op::Part(index) => {
                self.walk(dag, dag.arg(node, 0), if index == 0 { Parts::LOW } else { Parts::HIGH }, grown)
            }
            Op::Pair if parts == Parts::LOW => self.walk(dag, dag.arg(node, 0), Parts::WHOLE, grown),
            Op::Flag | Op::Pair | Op::Tuple(_) => {
                dag.args(node).iter().for_each(|&arg| self.walk(dag, arg, Parts::WHOLE, grown))
            }
            _ => {
                self.0[node].count = self.0[node].count.saturating_add(1);
                self.grow(node, if dag[node].kind == Kind::PAIR { parts } else { Parts::WHOLE }, grown);
            }
        }
    }

    /// Turns a use of a pair's low dword into one of the whole pair.
    fn widen(&mut self, dag: &Dag, pair: Node, grown: &mut impl FnMut(Growth)) {
        match dag.op(pair) {
            Op::Pair => self.walk(dag, dag.arg(pair, 1), Parts::WHOLE, grown),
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

    pub fn is_single(&self, node: Node) -> bool {
        self.0[node].count == 1
    }
}

/// Whether a node runs although nothing uses it.
pub fn has_effect(dag: &Dag, node: Node) -> bool {
    match dag.op(node) {
        Op::Store(_) | Op::Atomic(..) => true,
        Op::Load(access) => access.order >= Order::Volatile,
        Op::Selected(id) => dag.machines[id].effect != Effect::None,
        _ => false,
    }
}
