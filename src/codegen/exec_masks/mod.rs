//! Links the blocks that selection made into a wave's code, with the exec masks that let each lane take its own path.
//!
//! # The idea
//!
//! A wave has one program counter for all its lanes. A vector instruction acts only on the *active* lanes, those whose
//! bit is set in the register `exec`. Where the lanes disagree at a branch, the wave therefore runs both sides, one
//! after the other, each with the other side's lanes switched off.
//!
//! Which blocks the wave runs, and in what order, is decided by partial linearization (Moll and Hack, "Partial
//! Control-Flow Linearization", PLDI 2018): see [`Linearization`]. The wave always goes to the first block, in the order of
//! [`Flow`], that any lane is heading for. Lanes that head for a later block *wait* there, and that block *gathers*
//! them. This pass keeps track of the waiting lanes, in lane masks that live in SGPRs.
//!
//! # The invariant
//!
//! While the wave runs a block's own instructions, exec holds exactly the lanes whose path has led to that block. Every
//! other lane is waiting at a block that the wave has yet to reach, and that block will switch it on again. If no lane's
//! path leads to a block, the wave either jumps over it or runs it with an empty exec, to no effect.
//!
//! # Finding the lanes again
//!
//! A block that does not gather needs nothing: exec is right when the wave arrives. A block that gathers takes its
//! lanes from one of two kinds of mask. Both start at the block's *parent* ([`Flow::parent`]), which is its immediate
//! dominator, or the nearest one before any loop that holds that dominator but not the block.
//!
//! - If all the parent's lanes must come to the block, the parent *saves* exec and the block restores it.
//! - Otherwise the block has a *pending mask*. The parent clears it, and each edge into the block adds its lanes.
//!   If the wave brings only this block's lanes, they stay in exec, and the block ORs the mask in.
//!
//! # Two examples
//!
//! In an `if` with an `else`, only some of the entry's lanes come to `else`, but all come to `join`:
//!
//! ```text
//! entry:  v_cmp_gt_u32 vcc, 10, v0
//!         s_andn2_b64 pending, exec, vcc    ; The lanes that fail the test wait at `else`.
//!         s_and_saveexec_b64 saved, vcc     ; saved = exec, for `join`; then exec &= vcc.
//!         s_cbranch_execz else              ; Skip `then` if no lane passed the test.
//! then:   ...                               ; Its lanes head for `join`, but the wave may not pass `else`.
//! else:   s_mov_b64 exec, pending
//!         s_cbranch_execz join
//!         ...
//! join:   s_mov_b64 exec, saved
//! ```
//!
//! In a loop that lanes leave on different trips, the exit's parent is the preheader. The lanes that leave need no
//! record, as the saved mask has them all:
//!
//! ```text
//! preheader:  s_mov_b64 saved, exec
//! loop:       ...
//!             v_cmp_lt_u32 vcc, s3, v0
//!             s_and_b64 exec, exec, vcc     ; The lanes that are done wait at `exit`.
//!             s_cbranch_execnz loop
//! exit:       s_mov_b64 exec, saved
//! ```
//!
//! # The result
//!
//! The machine function has both graphs: the *logical* edges of the IR, which lanes follow, and the *linear* edges of
//! the branches, which the wave follows. Above, `then` goes logically to `join` and linearly to `else`. All that this
//! pass emits is in the blocks' `exit` lists. A pending mask is assigned on several edges, so it is not in SSA form.
//!
//! | File | Step |
//! |---|---|
//! | `plan.rs` | Chooses how each block gets its lanes |
//! | `layout.rs` | Makes the machine blocks |
//! | `emit.rs` | Writes the mask instructions and the branches |
//! | `skip.rs` | Decides where a jump over code with no lanes is needed, or pays |

mod emit;
mod layout;
mod plan;
mod skip;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::analysis::{Flow, Linearization};
use crate::ir::{Block, Body};
use crate::isa::{Opcode, WaveSize};
use crate::mir::{Function, Inst, LaneBlock, Op, Selected};
use emit::Emitter;
use layout::BlockLayout;
use plan::MaskPlan;

/// What selection made of each block of the IR.
type LaneBlocks = SecondaryMap<Block, LaneBlock>;

pub fn insert_exec_masks(
    selected: Selected,
    body: &Body,
    flow: &Flow,
    linear: &Linearization,
    wave: &'static WaveSize,
) -> Function {
    let Selected { mut function, mut blocks, .. } = selected;
    let path = WavePath { flow, linear };
    let plan = MaskPlan::new(path, &blocks, wave, &mut function);
    let layout = BlockLayout::new(&plan, &blocks, body, &mut function);

    let mut emitter = Emitter::new(&plan, &layout, &blocks, wave, &mut function);
    for &block in &flow.order {
        emitter.enter_block(block);
        emitter.leave_block(block);
    }

    for &block in &flow.order {
        fill_body(block, std::mem::take(&mut blocks[block]), flow, &layout, &mut function);
    }
    function
}

/// Moves a block's phis and instructions into its machine block, and gives that its logical edges.
fn fill_body(block: Block, lane_block: LaneBlock, flow: &Flow, layout: &BlockLayout, function: &mut Function) {
    let LaneBlock { preds, phis, mut insts, hints, end_location, .. } = lane_block;
    let successors = flow.cfg.successors(block);
    let id = layout.body(block);
    if successors.is_empty() {
        let end = match insts.pop_if(|last| last.op == Op::Return) {
            Some(function_return) => function_return,
            None => Inst { location: end_location, ..function.inst(Op::Machine(Opcode::s_endpgm), &[], &[]) },
        };
        function.blocks[id].exit.push(end);
    }

    let machine_block = &mut function.blocks[id];
    machine_block.phis = phis;
    machine_block.insts = insts;
    machine_block.hints = hints;
    machine_block.logical_preds = preds.iter().map(|&pred| layout.body(pred)).collect();
    machine_block.logical_succs = successors.iter().map(|&succ| layout.body(succ)).collect();
}

/// Where the wave goes, in terms of the IR's blocks.
#[derive(Clone, Copy)]
struct WavePath<'a> {
    flow: &'a Flow,
    linear: &'a Linearization,
}

impl WavePath<'_> {
    /// A block's successors in the flow's order. A back edge therefore comes first.
    fn successors(self, block: Block) -> SmallVec<[Block; 2]> {
        let mut successors: SmallVec<[Block; 2]> = self.flow.cfg.successors(block).into();
        successors.sort_by_key(|&to| self.flow.position(to));
        successors
    }

    /// The first block at which lanes may be waiting while `block` runs.
    fn resume(self, block: Block) -> Option<Block> {
        self.linear.resume(block)
    }

    /// Where the wave goes when the active lanes of `from` head for `to`: there, unless others may wait before it.
    fn next(self, from: Block, to: Block) -> Block {
        match self.resume(from) {
            Some(resume) if self.flow.position(resume) < self.flow.position(to) => resume,
            _ => to,
        }
    }

    /// Whether `block` has the back edge of a loop that lanes can leave on different trips.
    fn is_divergent_latch(self, block: Block) -> bool {
        self.linear.is_divergent_latch(self.flow, block)
    }
}
