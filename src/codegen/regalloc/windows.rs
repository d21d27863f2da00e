//! Has regalloc2 assign the VGPRs of plain intervals, a window of registers at a time.
//!
//! regalloc2 knows at most 64 registers of a class, and neither tuples nor two control-flow graphs. So each window is
//! shown to it as one straight block, in which an interval is a late definition and an early use: fixed to its register
//! if placement has settled that, and otherwise free to go anywhere.

use std::ops::Range;

use regalloc2::{
    Algorithm, Block, Ctx, Function, Inst, InstRange, MachineEnv, Operand, OperandConstraint, OperandKind, OperandPos,
    PReg, PRegSet, RegClass, RegallocOptions, VReg,
};

use super::regset::RegSet;
use crate::codegen::program::Point;

/// regalloc2 probes a window's registers one by one, so a narrow window is a quick one.
const WINDOW: u32 = 16;
const CLASS: RegClass = RegClass::Float;

#[derive(Clone)]
pub struct Interval {
    pub points: Range<Point>,
    pub register: u32,
}

/// Reassigns the `free` intervals among the `offered` registers. The register that each comes with picks its window,
/// and is kept where regalloc2 cannot fit the window's intervals.
pub fn assign(fixed: &[Interval], clobbers: &[(Range<Point>, RegSet)], free: &mut [Interval], offered: RegSet) {
    let mut context = Ctx::default();
    let options = RegallocOptions { verbose_log: false, validate_ssa: false, algorithm: Algorithm::Ion };
    for first in (0..offered.end()).step_by(WINDOW as usize) {
        let registers = offered & RegSet::range(first..first + WINDOW);
        let mut own: Vec<&mut Interval> = free.iter_mut().filter(|it| registers.contains(it.register)).collect();
        if own.is_empty() {
            continue;
        }
        let preg = |register: u32| PReg::new((register - first) as usize, CLASS);
        let mut blocked: Vec<Interval> = fixed.iter().filter(|it| registers.contains(it.register)).cloned().collect();
        for (points, clobbered) in clobbers {
            blocked
                .extend((*clobbered & registers).iter().map(|register| Interval { points: points.clone(), register }));
        }
        fuse(&mut blocked);
        let free_ranges = own.iter().map(|it| (it.points.clone(), OperandConstraint::Any));
        let fixed_ranges = blocked.into_iter().map(|it| (it.points, OperandConstraint::FixedReg(preg(it.register))));
        let window = Window::new(free_ranges.chain(fixed_ranges));

        let mut offer = PRegSet::empty();
        registers.iter().for_each(|register| offer.add(preg(register)));
        let machine = MachineEnv {
            preferred_regs_by_class: [PRegSet::empty(), offer, PRegSet::empty()],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let output = regalloc2::run_with_ctx(&window, &machine, &options, &mut context).expect("a window is valid");
        assert!(output.edits.is_empty(), "regalloc2 split an interval");
        if output.num_spillslots == 0 {
            for (operand, allocation) in window.operands.iter().zip(&output.allocs) {
                if let (Some(interval), Some(reg)) = (own.get_mut(operand.vreg().vreg()), allocation.as_reg()) {
                    interval.register = first + reg.hw_enc() as u32;
                }
            }
        }
    }
}

/// Joins the intervals of one register that touch. regalloc2 would part overlapping ones with moves.
fn fuse(intervals: &mut Vec<Interval>) {
    intervals.sort_unstable_by_key(|it| (it.register, it.points.start));
    intervals.dedup_by(|next, last| {
        let touches = next.register == last.register && next.points.start <= last.points.end;
        if touches {
            last.points.end = last.points.end.max(next.points.end);
        }
        touches
    });
}

/// A block with only as many instructions as it takes to keep the intervals' ends in order.
struct Window {
    operands: Vec<Operand>,
    /// Where each instruction's operands start, and where the last one's end.
    starts: Vec<usize>,
}

impl Window {
    fn new(intervals: impl Iterator<Item = (Range<Point>, OperandConstraint)>) -> Window {
        let mut events = Vec::new();
        for (index, (points, constraint)) in intervals.enumerate() {
            let value = VReg::new(index, CLASS);
            events.push((2 * points.start + 1, Operand::new(value, constraint, OperandKind::Def, OperandPos::Late)));
            events.push((2 * points.end, Operand::new(value, constraint, OperandKind::Use, OperandPos::Early)));
        }
        events.sort_unstable_by_key(|&(time, operand)| (time, operand.vreg().vreg()));
        let operands: Vec<Operand> = events.into_iter().map(|(_, operand)| operand).collect();
        let turns = (1..operands.len())
            .filter(|&at| (operands[at - 1].kind(), operands[at].kind()) == (OperandKind::Def, OperandKind::Use));
        let starts = [0].into_iter().chain(turns).chain([operands.len(); 2]).collect();
        Window { operands, starts }
    }
}

impl Function for Window {
    fn num_insts(&self) -> usize {
        self.starts.len() - 1
    }

    fn num_blocks(&self) -> usize {
        1
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, _: Block) -> InstRange {
        InstRange::new(Inst::new(0), Inst::new(self.num_insts()))
    }

    fn block_succs(&self, _: Block) -> &[Block] {
        &[]
    }

    fn block_preds(&self, _: Block) -> &[Block] {
        &[]
    }

    fn block_params(&self, _: Block) -> &[VReg] {
        &[]
    }

    fn is_ret(&self, inst: Inst) -> bool {
        inst.index() + 1 == self.num_insts()
    }

    fn is_branch(&self, _: Inst) -> bool {
        false
    }

    fn branch_blockparams(&self, _: Block, _: Inst, _: usize) -> &[VReg] {
        &[]
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.starts[inst.index()]..self.starts[inst.index() + 1]]
    }

    fn inst_clobbers(&self, _: Inst) -> PRegSet {
        PRegSet::empty()
    }

    fn num_vregs(&self) -> usize {
        self.operands.len() / 2
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
