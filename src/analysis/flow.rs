//! The order in which a wave runs a function's blocks, and the scopes that follow from it.
//!
//! A block's *parent* is its nearest dominator that is in no loop but those around the block. A block's *scope* is its
//! subtree in the tree of parents. The order is a preorder of that tree, so each scope is a range of positions.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::LoopNest;
use crate::graph::{self, Cfg, Loops, compact_order, compact_parent};
use crate::ir::Block;

pub struct Flow {
    pub cfg: Rc<Cfg<Block>>,
    pub loops: Rc<Loops<Block>>,
    /// The reachable blocks. If the graph is reducible, the order is topological but for back edges, and each loop is
    /// contiguous. A lowered function has one exit, which is last.
    pub order: Vec<Block>,
    scopes: SecondaryMap<Block, Scope>,
}

/// A block's scope: the positions `first..=last`, of which the first is the block's own.
#[derive(Clone, Copy, Default)]
struct Scope {
    first: u32,
    last: u32,
    parent: PackedOption<Block>,
}

impl Flow {
    pub(super) fn compute(LoopNest { cfg, dominators, loops }: LoopNest) -> Flow {
        let order = compact_order(&cfg, &dominators, &loops);
        let mut scopes = graph::table::<Block, Scope>(cfg.block_count());

        // Children come after their parent, so a backward walk has closed a scope by the time that it meets its top.
        for (position, &block) in order.iter().enumerate().rev() {
            let parent = compact_parent(&dominators, &loops, block);
            let first = position as u32;
            let last = scopes[block].last.max(first);
            scopes[block] = Scope { first, last, parent: parent.into() };
            if let Some(parent) = parent {
                scopes[parent].last = scopes[parent].last.max(last);
            }
        }
        Flow { cfg, loops, order, scopes }
    }

    /// A reachable block's index in [`Flow::order`].
    pub fn position(&self, block: Block) -> u32 {
        self.scopes[block].first
    }

    /// The nearest dominator that is in no loop but those around `block`.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.scopes[block].parent.expand()
    }

    /// Whether `inner` is `outer` or descends from it through [`Flow::parent`]. Then every lane in `inner` ran
    /// `outer` when the wave last did, so all of its values can be used there.
    pub fn in_scope(&self, outer: Block, inner: Block) -> bool {
        let Scope { first, last, .. } = self.scopes[outer];
        (first..=last).contains(&self.position(inner))
    }

    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.position(to) <= self.position(from)
    }
}
