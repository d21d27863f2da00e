//! What selection gives for each block of the IR, before exec masks link the blocks into a wave's code.

use cranelift_entity::SecondaryMap;

use super::{Function, Inst, Phi, VReg};
use crate::ir;

/// What tells a block's two successors apart. It holds, unless negated, for the one that is first in the flow's order.
#[derive(Clone, Copy, Default, Debug)]
pub enum Test {
    /// There is one successor, or none.
    #[default]
    None,
    Scc {
        negated: bool,
    },
    Mask {
        mask: [VReg; 2],
        negated: bool,
    },
}

#[derive(Clone, Default, Debug)]
pub struct LaneBlock {
    /// In the order of each phi's inputs.
    pub preds: Vec<ir::Block>,
    pub phis: Vec<Phi>,
    /// A callable function's last block ends in its `Return`.
    pub insts: Vec<Inst>,
    pub test: Test,
}

pub struct Selected {
    /// With no blocks yet.
    pub function: Function,
    pub blocks: SecondaryMap<ir::Block, LaneBlock>,
}
