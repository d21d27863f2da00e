//! What selection gives for each block of the IR, before exec masks link the blocks into a wave's code.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Function, Inst, LaneMask, OrderHint, Phi};
use crate::diag::LocationId;
use crate::ir;
use crate::isa::AccessNote;

/// The condition of a block's branch. It holds, unless negated, for the successor that is first in the flow's order.
#[derive(Clone, Copy, Default, Debug)]
pub enum Test {
    /// There is one successor, or none.
    #[default]
    None,
    /// A uniform condition, which the block's last instructions leave in SCC.
    Scc { negated: bool },
    /// A condition for each lane.
    Mask { mask: LaneMask, negated: bool },
}

/// The work of the lanes in one block.
#[derive(Clone, Default, Debug)]
pub struct LaneBlock {
    /// In the order of each phi's inputs.
    pub preds: SmallVec<[ir::Block; 2]>,
    pub phis: Vec<Phi>,
    /// A callable function's last block ends in its `Return`.
    pub insts: Vec<Inst>,
    pub hints: Vec<OrderHint>,
    pub test: Test,
    /// The source location of its terminator.
    pub end_location: LocationId,
}

pub struct Selected {
    /// It has the registers and the operands, but no blocks yet.
    pub function: Function,
    pub blocks: SecondaryMap<ir::Block, LaneBlock>,
    /// What the notes of its memory accesses refer to.
    pub notes: Vec<AccessNote>,
}
