//! The shape of a prepared function's control flow, as selection walks it.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::graph::{Cfg, Dominators, Loops, compact_order, compact_parent};
use crate::ir::{Block, Body};

pub struct Flow {
    pub cfg: Cfg<Block>,
    pub loops: Loops<Block>,
    /// Topological but for back edges, with each loop and each scope contiguous. The one exit is last.
    pub order: Vec<Block>,
    places: SecondaryMap<Block, Place>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    position: u32,
    /// The last position of the block's scope.
    scope_end: u32,
    parent: PackedOption<Block>,
}

impl Flow {
    pub fn new(body: &Body) -> Flow {
        let cfg = body.cfg();
        let dominators = Dominators::new(&cfg);
        let loops = Loops::new(&cfg, &dominators);
        let order = compact_order(&cfg, &dominators, &loops);
        let mut places = SecondaryMap::<Block, Place>::with_capacity(body.blocks.len());
        for (position, &block) in order.iter().enumerate().rev() {
            let parent = compact_parent(&dominators, &loops, block);
            let scope_end = places[block].scope_end.max(position as u32);
            places[block] = Place { position: position as u32, scope_end, parent: parent.into() };
            if let Some(parent) = parent {
                places[parent].scope_end = places[parent].scope_end.max(scope_end);
            }
        }
        Flow { cfg, loops, order, places }
    }

    pub fn position(&self, block: Block) -> u32 {
        self.places[block].position
    }

    /// The nearest dominator that is in no loop but those around `block`.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.places[block].parent.expand()
    }

    /// Whether `inner` is `outer` or descends from it through [`Flow::parent`]. Then every lane in `inner` ran
    /// `outer` when the wave last did, so all of its values can be used there.
    pub fn in_scope(&self, outer: Block, inner: Block) -> bool {
        (self.position(outer)..=self.places[outer].scope_end).contains(&self.position(inner))
    }

    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.position(to) <= self.position(from)
    }
}
