//! Writes the mask instructions and the branches that the plan calls for.
//!
//! Every linear edge gets a branch, even one to the next block; a later pass removes those. The comments show the code
//! without the opcodes' suffixes, which depend on the wave's size.

use smallvec::SmallVec;

use super::layout::BlockLayout;
use super::plan::{Arrival, MaskPlan};
use super::{LaneBlocks, WavePath, skip};
use crate::diag::LocationId;
use crate::ir::Block;
use crate::isa::Opcode::{s_branch, s_cbranch_execnz, s_cbranch_execz, s_cbranch_scc0, s_cbranch_scc1};
use crate::isa::{Opcode, WaveSize};
use crate::mir::{BlockId, Function, Inst, LaneMask, Op, Operand, Test};
use MaskOperand::{Exec, Mask, NoLanes};

#[derive(Clone, Copy)]
enum MaskOperand {
    Mask(LaneMask),
    Exec,
    NoLanes,
}

/// One of the two edges of a conditional branch.
#[derive(Clone, Copy)]
struct BranchEdge {
    to: Block,
    /// For a uniform branch, the instruction that branches if the lanes take this edge. For a divergent one, the
    /// operation that gives this edge's lanes from exec and the condition.
    opcode: Opcode,
}

pub struct Emitter<'a> {
    plan: &'a MaskPlan<'a>,
    path: WavePath<'a>,
    layout: &'a BlockLayout,
    lane_blocks: &'a LaneBlocks,
    wave: &'static WaveSize,
    function: &'a mut Function,
    /// The machine block whose `exit` is being written.
    current: BlockId,
    /// The source location of the branch that is being lowered, if any.
    location: LocationId,
}

impl<'a> Emitter<'a> {
    pub fn new(
        plan: &'a MaskPlan<'a>,
        layout: &'a BlockLayout,
        lane_blocks: &'a LaneBlocks,
        wave: &'static WaveSize,
        function: &'a mut Function,
    ) -> Emitter<'a> {
        Emitter {
            plan,
            path: plan.path,
            layout,
            lane_blocks,
            wave,
            function,
            current: BlockId::from_u32(0),
            location: LocationId::NONE,
        }
    }

    /// Sets exec to the lanes of a block that gathers.
    pub fn enter_block(&mut self, block: Block) {
        self.current = self.layout.entry(block);
        self.location = LocationId::NONE;
        match self.plan.arrival(block) {
            Arrival::Direct | Arrival::KernelEnd => return,
            // If the saved mask is empty, the parent had no lanes either, and the wave was already free to run on.
            Arrival::Restore { saved } => self.emit(self.wave.mov, Exec, &[Mask(saved)]),
            Arrival::Merge { pending } => {
                self.emit(self.wave.or, Exec, &[Exec, Mask(pending)]);
                self.skip_if_empty(block);
            }
            Arrival::Replace { pending } => {
                self.emit(self.wave.mov, Exec, &[Mask(pending)]);
                self.skip_if_empty(block);
            }
        }
        self.branch(s_branch, self.layout.body(block));
    }

    /// Sends a block's lanes along their edges, and the wave on to its next block.
    pub fn leave_block(&mut self, block: Block) {
        self.location = self.lane_blocks[block].end_location;
        self.current = self.layout.body(block);
        match (&self.path.successors(block)[..], self.lane_blocks[block].test) {
            (&[first, second], Test::Mask { mask, negated }) => {
                let WaveSize { and, andn2, .. } = *self.wave;
                let first = BranchEdge { to: first, opcode: if negated { andn2 } else { and } };
                let second = BranchEdge { to: second, opcode: if negated { and } else { andn2 } };
                self.divergent_branch(block, mask, first, second);
            }
            (&[first, second], Test::Scc { negated }) => {
                let first = BranchEdge { to: first, opcode: if negated { s_cbranch_scc0 } else { s_cbranch_scc1 } };
                let second = BranchEdge { to: second, opcode: if negated { s_cbranch_scc1 } else { s_cbranch_scc0 } };
                self.start_masks_of_children(block);
                self.uniform_branch(block, first, second);
            }
            (&[header], _) if self.path.is_divergent_latch(block) => {
                self.start_masks_of_children(block);
                self.repeat_while_lanes_remain(block, header);
            }
            (&[to], _) => {
                self.start_masks_of_children(block);
                self.follow_edge(block, to);
            }
            _ => {}
        }
    }

    /// Gives the masks of a block's children their first values. It leaves scc alone, which may hold a condition.
    fn start_masks_of_children(&mut self, block: Block) {
        let block_plan = &self.plan.blocks[block];
        for &pending in &block_plan.child_masks {
            self.emit(self.wave.mov, Mask(pending), &[NoLanes]);
        }
        if let Some(saved) = block_plan.saved {
            self.emit(self.wave.mov, Mask(saved), &[Exec]);
        }
    }

    /// All the active lanes take one edge.
    ///
    /// ```text
    /// s_or pending, pending, exec    ; If the target needs to be told.
    /// s_branch next
    /// ```
    fn follow_edge(&mut self, from: Block, to: Block) {
        if let Some(pending) = self.plan.pending_mask_of_edge(from, to) {
            self.emit(self.wave.or, Mask(pending), &[Mask(pending), Exec]);
        }
        self.branch_to_block(s_branch, self.path.next(from, to));
    }

    /// All the active lanes take the edge that scc chooses.
    fn uniform_branch(&mut self, block: Block, first: BranchEdge, second: BranchEdge) {
        // The edge on which the wave may fall through comes last: the first successor, unless that is a loop's header.
        let [taken, otherwise] =
            if self.path.flow.is_back_edge(block, first.to) { [first, second] } else { [second, first] };

        let body = self.layout.body(block);
        let mut edge_blocks = self.layout.edge_blocks(block).iter();
        for BranchEdge { to, opcode } in [taken, BranchEdge { opcode: s_branch, ..otherwise }] {
            self.current = body;
            if self.plan.pending_mask_of_edge(block, to).is_some() {
                let &edge_block = edge_blocks.next().expect("such an edge has a block");
                self.branch(opcode, edge_block);
                self.current = edge_block;
                self.follow_edge(block, to);
            } else {
                self.branch_to_block(opcode, self.path.next(block, to));
            }
        }
    }

    /// The lanes part. Those of the second edge always wait, since its target is the later one. The wave goes on with
    /// those of the first, or else to a block before that at which other lanes may wait.
    ///
    /// ```text
    /// s_andn2 pending, exec, condition    ; If the second target has a pending mask.
    /// s_and_saveexec saved, condition     ; Or `s_and exec, exec, condition`, if nothing is saved.
    /// s_cbranch_execz resume
    /// s_branch first
    /// ```
    fn divergent_branch(&mut self, block: Block, condition: LaneMask, first: BranchEdge, second: BranchEdge) {
        self.record_waiting_lanes(block, condition, first, second);

        let narrows_exec = self.plan.keeps_exec(block, first.to);
        match self.plan.blocks[block].saved {
            Some(saved) if narrows_exec && first.opcode == self.wave.and => {
                self.emit(self.wave.and_saveexec, Mask(saved), &[Mask(condition)]);
            }
            saved => {
                if let Some(saved) = saved {
                    self.emit(self.wave.mov, Mask(saved), &[Exec]);
                }
                if narrows_exec {
                    self.emit(first.opcode, Exec, &[Exec, Mask(condition)]);
                }
            }
        }

        if self.path.flow.is_back_edge(block, first.to) {
            self.repeat_while_lanes_remain(block, first.to);
            return;
        }
        // A block that gathers tests exec itself, once the waiting lanes have joined.
        if narrows_exec && self.plan.arrival(first.to) == Arrival::Direct {
            self.skip_if_empty(first.to);
        }
        self.branch_to_block(s_branch, self.path.next(block, first.to));
    }

    /// Adds the lanes of a divergent branch's edges to the pending masks of their targets.
    fn record_waiting_lanes(&mut self, block: Block, condition: LaneMask, first: BranchEdge, second: BranchEdge) {
        let edge_masks = [self.plan.pending_mask_of_edge(block, first.to), self.plan.pending_mask(second.to)];
        let child_masks = &self.plan.blocks[block].child_masks;
        for &pending in child_masks {
            if !edge_masks.contains(&Some(pending)) {
                self.emit(self.wave.mov, Mask(pending), &[NoLanes]);
            }
        }

        for (edge, pending) in [first, second].into_iter().zip(edge_masks) {
            let Some(pending) = pending else { continue };
            if child_masks.contains(&pending) {
                // pending = 0; pending |= lanes  =>  pending = lanes
                self.emit(edge.opcode, Mask(pending), &[Exec, Mask(condition)]);
            } else {
                let lanes = LaneMask::new(self.function, self.wave);
                self.emit(edge.opcode, Mask(lanes), &[Exec, Mask(condition)]);
                self.emit(self.wave.or, Mask(pending), &[Mask(pending), Mask(lanes)]);
            }
        }
    }

    /// Ends a trip of a divergent loop. Once exec is empty, all the loop's lanes are waiting at its exits.
    fn repeat_while_lanes_remain(&mut self, latch: Block, header: Block) {
        let first_exit = self.path.resume(latch).expect("lanes wait at a divergent loop's exits");
        self.branch_to_block(s_cbranch_execnz, header);
        self.branch_to_block(s_branch, first_exit);
    }

    /// Exec has just been set for the block `start`, and may be empty.
    fn skip_if_empty(&mut self, start: Block) {
        if let Some(resume) = skip::target(start, self.path, self.lane_blocks) {
            self.branch_to_block(s_cbranch_execz, resume);
        }
    }

    fn emit(&mut self, opcode: Opcode, result: MaskOperand, sources: &[MaskOperand]) {
        let result = self.operand(result);
        let mut source_operands = SmallVec::<[Operand; 2]>::new();
        for &source in sources {
            source_operands.push(self.operand(source));
        }
        let inst = self.function.inst(Op::Machine(opcode), &[result], &source_operands);
        self.function.blocks[self.current].exit.push(Inst { location: self.location, ..inst });
    }

    fn operand(&mut self, operand: MaskOperand) -> Operand {
        match operand {
            Mask(mask) => Operand::Virtual(self.function.tuple(mask.regs())),
            Exec => Operand::Physical(self.wave.exec),
            NoLanes => Operand::Const(0),
        }
    }

    fn branch_to_block(&mut self, opcode: Opcode, to: Block) {
        self.branch(opcode, self.layout.entry(to));
    }

    /// Emits a branch, and records its linear edge.
    fn branch(&mut self, opcode: Opcode, to: BlockId) {
        let inst = self.function.inst(Op::Machine(opcode), &[], &[Operand::Block(to)]);
        let block = &mut self.function.blocks[self.current];
        block.exit.push(Inst { location: self.location, ..inst });
        if !block.linear_succs.contains(&to) {
            block.linear_succs.push(to);
        }
    }
}
