//! A function's control-flow graph together with its dominators and loops.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::graph::{Cfg, Dominators, Loop, Loops};
use crate::ir::Block;

/// A snapshot, which does not follow later changes to the body.
pub struct LoopNest {
    pub cfg: Rc<Cfg<Block>>,
    pub dominators: Rc<Dominators<Block>>,
    pub loops: Rc<Loops<Block>>,
}

impl LoopNest {
    /// The blocks outside a loop that branch to its header, in the order of their ids.
    pub fn entering_blocks(&self, id: Loop) -> SmallVec<[Block; 2]> {
        self.header_predecessors(id).filter(|&from| !self.loops.contains(id, from)).collect()
    }

    /// The blocks inside a loop that branch to its header, in the order of their ids.
    pub fn latches(&self, id: Loop) -> SmallVec<[Block; 2]> {
        self.header_predecessors(id).filter(|&from| self.loops.contains(id, from)).collect()
    }

    /// The one entering block of a loop in simplified form.
    pub fn preheader(&self, id: Loop) -> Block {
        self.entering_blocks(id)[0]
    }

    /// The one latch of a loop in simplified form.
    pub fn latch(&self, id: Loop) -> Block {
        self.latches(id)[0]
    }

    fn header_predecessors(&self, id: Loop) -> impl Iterator<Item = Block> {
        self.cfg.distinct_predecessors(self.loops.header(id))
    }
}
