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
/// A full window defeats its greedy order at most widths, so the second try is the last.
const NARROW_WINDOW: u32 = 2;
const CLASS: RegClass = RegClass::Float;

#[derive(Clone)]
pub struct Interval {
    pub points: Range<Point>,
    pub register: u32,
}

/// Reassigns the `free` intervals among the `offered` registers. The register that each comes with picks its window.
pub fn assign(fixed: &[Interval], clobbers: &[(Range<Point>, RegSet)], free: &mut [Interval], offered: RegSet) {
    let mut context = Ctx::default();
    let mut windows: Vec<Range<u32>> =
        (0..offered.end()).step_by(WINDOW as usize).map(|first| first..first + WINDOW).collect();
    while let Some(window) = windows.pop() {
        let registers = offered & RegSet::range(window.clone());
        let mut own: Vec<&mut Interval> = free.iter_mut().filter(|it| registers.contains(it.register)).collect();
        if own.is_empty() {
            continue;
        }
        let mut blocked: Vec<Interval> = fixed.iter().filter(|it| registers.contains(it.register)).cloned().collect();
        for (points, clobbered) in clobbers {
            blocked
                .extend((*clobbered & registers).iter().map(|register| Interval { points: points.clone(), register }));
        }
        fuse(&mut blocked, &own);
        // Passing the leftovers up would cost registers. Each part is known to have room for its own intervals.
        if !run(&mut own, blocked, registers, &mut context) && window.len() > NARROW_WINDOW as usize {
            windows.extend(window.step_by(NARROW_WINDOW as usize).map(|first| first..first + NARROW_WINDOW));
        }
    }
}

/// Fails, and changes nothing, if regalloc2 leaves an interval on the stack.
fn run(free: &mut [&mut Interval], blocked: Vec<Interval>, registers: RegSet, context: &mut Ctx) -> bool {
    let first = registers.first().unwrap_or_default();
    let preg = |register: u32| PReg::new((register - first) as usize, CLASS);
    let free_ranges = free.iter().map(|it| (it.points.clone(), OperandConstraint::Any));
    let fixed_ranges = blocked.into_iter().map(|it| (it.points, OperandConstraint::FixedReg(preg(it.register))));
    let window = Window::new(free_ranges.chain(fixed_ranges));

    let offer = registers.iter().fold(PRegSet::empty(), |offer, register| offer.with(preg(register)));
    let machine = MachineEnv {
        preferred_regs_by_class: [PRegSet::empty(), offer, PRegSet::empty()],
        non_preferred_regs_by_class: [PRegSet::empty(); 3],
        scratch_by_class: [None; 3],
        fixed_stack_slots: Vec::new(),
    };
    let options = RegallocOptions { verbose_log: false, validate_ssa: false, algorithm: Algorithm::Ion };
    let output = regalloc2::run_with_ctx(&window, &machine, &options, context).expect("a window is valid");
    assert!(output.edits.is_empty(), "regalloc2 split an interval");
    let fits = output.num_spillslots == 0;
    for (operand, allocation) in window.operands.iter().zip(&output.allocs).filter(|_| fits) {
        if let (Some(interval), Some(reg)) = (free.get_mut(operand.vreg().vreg()), allocation.as_reg()) {
            interval.register = first + reg.hw_enc() as u32;
        }
    }
    fits
}

/// Joins the intervals of one register across each gap that no free interval fits in. That leaves regalloc2 fewer, and
/// none that overlap, which it would part with moves. `free` is in order of start.
fn fuse(intervals: &mut Vec<Interval>, free: &[&mut Interval]) {
    let mut earliest_ends: Vec<Point> = free.iter().map(|it| it.points.end).chain([Point::MAX]).collect();
    for index in (0..free.len()).rev() {
        earliest_ends[index] = earliest_ends[index].min(earliest_ends[index + 1]);
    }
    intervals.sort_unstable_by_key(|it| (it.register, it.points.start));
    intervals.dedup_by(|next, last| {
        let earliest_end = || earliest_ends[free.partition_point(|it| it.points.start < last.points.end)];
        let joins = next.register == last.register && next.points.start < earliest_end();
        if joins {
            last.points.end = last.points.end.max(next.points.end);
        }
        joins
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
