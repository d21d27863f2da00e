//! Decides whether the wave jumps over code when no lane is active, with `s_cbranch_execz`.
//!
//! An empty exec stops only the work that is done lane by lane. Scalar instructions still run, on values that no lane
//! has vouched for: a scalar load could fault, and a uniform loop might never end. Such code must be skipped. Other
//! code is skipped only if that is faster than running it.

use super::{LaneBlocks, WavePath};
use crate::ir::Block;
use crate::isa::{Flags, Format};
use crate::mir::{Effect, Inst, Op, Test};

/// The most instructions that the wave runs with no lanes. A taken branch costs about as much.
const MAX_UNSKIPPED_INSTS: usize = 8;

/// Where to jump if the block `start` has no lanes: to the first block at which lanes may be waiting. `None` if the wave
/// can just run the code up to there.
pub fn target(start: Block, path: WavePath, lane_blocks: &LaneBlocks) -> Option<Block> {
    let resume = path.resume(start)?;
    if can_run_without_lanes(start, resume, path, lane_blocks) { None } else { Some(resume) }
}

/// Follows the wave from `start` to `resume`, as it would go with an empty exec.
fn can_run_without_lanes(start: Block, resume: Block, path: WavePath, lane_blocks: &LaneBlocks) -> bool {
    let mut block = start;
    let mut inst_count = 0;
    while block != resume {
        let lane_block = &lane_blocks[block];
        inst_count += lane_block.insts.len();
        match lane_block.test {
            Test::None => {}
            // One instruction narrows exec.
            Test::Mask { .. } => inst_count += 1,
            // The condition of a uniform branch means nothing without lanes.
            Test::Scc { .. } => return false,
        }
        let is_loop_header = path.flow.loops.headed_by(block).is_some();
        if inst_count > MAX_UNSKIPPED_INSTS || is_loop_header || !lane_block.insts.iter().all(is_harmless) {
            return false;
        }

        // With no lanes, the wave leaves a divergent loop at its latch.
        if path.is_divergent_latch(block) {
            return true;
        }
        match path.successors(block).first() {
            Some(&to) if !path.flow.is_back_edge(block, to) => block = path.next(block, to),
            _ => return false,
        }
        // Going on to a block takes about one instruction, to set exec or to jump.
        inst_count += 1;
    }
    true
}

/// Whether an instruction has no effect, and causes no wait, when no lane is active.
fn is_harmless(inst: &Inst) -> bool {
    match inst.op {
        Op::Machine(opcode) => {
            let info = opcode.info();
            let acts_anyway = info.format == Format::Smem || info.has(Flags::SIDE_EFFECT | Flags::CROSS_LANE);
            let is_waited_for = info.has(Flags::LOAD);
            !acts_anyway && !is_waited_for && inst.effect != Effect::Ordered
        }
        op => op == Op::Undef,
    }
}
