//! Describes one window to regalloc2's Ion allocator, and reads its answer.
//!
//! Ion computes liveness itself, along one control-flow graph, and knows nothing of exec masks. So it is not shown the
//! real function, but a straight-line one with the same interferences:
//!
//! | In the listing | For Ion |
//! |---|---|
//! | A piece | A value with a late definition and an early use, which may be anywhere |
//! | A copy or a wished tie from a piece to the next | A jump that passes the first to a block parameter, the second |
//! | A register that is taken somewhere along a bundle | A clobber at one of the points where it is |
//!
//! Ion merges a block parameter with its argument, which removes the move. It never splits a value that may be
//! anywhere, so each piece gets one register or stays on the stack. (A tie is not an operand that reuses an input:
//! Ion would have to keep that in a register, and would split other values to do so.)

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use regalloc2::{
    Algorithm, Block, Ctx, Function, Inst, InstRange, MachineEnv, Operand, OperandConstraint, OperandKind, OperandPos,
    PReg, PRegSet, RegClass, RegallocOptions, VReg,
};

use super::bundles::{BundleId, Bundles, PieceId};
use crate::codegen::listing::Point;

/// One of a window's registers, counted from its first. regalloc2 knows it by this number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position(pub u8);

impl Position {
    pub fn bit(self) -> WindowSet {
        1 << self.0
    }
}

/// A set of a window's registers: a bit for each position in the window.
pub type WindowSet = u8;

pub fn union(sets: &[WindowSet]) -> WindowSet {
    sets.iter().fold(0, |union, set| union | set)
}

/// The first `count` positions, which are at least one.
pub fn lowest(count: usize) -> WindowSet {
    WindowSet::MAX >> (WindowSet::BITS as usize - count)
}

fn positions(mut set: WindowSet) -> impl Iterator<Item = Position> {
    std::iter::from_fn(move || {
        let position = (set != 0).then(|| Position(set.trailing_zeros() as u8))?;
        set &= !position.bit();
        Some(position)
    })
}

fn registers(set: WindowSet) -> PRegSet {
    positions(set).fold(PRegSet::empty(), |registers, position| registers.with(PReg::new(position.0.into(), CLASS)))
}

/// Any class but `Int`, in which one register number means "invalid".
const CLASS: RegClass = RegClass::Float;

/// regalloc2's tables and ours, which all the runs for a function reuse.
#[derive(Default)]
pub struct Ion {
    context: Ctx,
    /// The piece that each of Ion's values stands for.
    pieces: Vec<PieceId>,
    events: Vec<Event>,
    line: StraightLine,
    positions: SecondaryMap<PieceId, Option<Position>>,
}

/// What happens at a point, in one word by which the events sort: the point, the kind, and a value or a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event(u64);

impl Event {
    const SUBJECT_BITS: u32 = 30;

    fn new(point: Point, kind: EventKind, subject: usize) -> Event {
        Event(u64::from(point.as_u32()) << u32::BITS | (kind as u64) << Self::SUBJECT_BITS | subject as u64)
    }

    fn point(self) -> Point {
        Point::from_u32((self.0 >> u32::BITS) as u32)
    }

    fn kind(self) -> EventKind {
        use EventKind::*;
        [Use, Copy, Def, Clobber][(self.0 as u32 >> Self::SUBJECT_BITS) as usize]
    }

    fn subject(self) -> usize {
        self.0 as usize & ((1 << Self::SUBJECT_BITS) - 1)
    }
}

/// In the order in which they happen at one point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EventKind {
    /// The value dies.
    Use,
    /// The value is a copy of the next one by number, which has just died.
    Copy,
    Def,
    /// The register at the position is taken.
    Clobber,
}

impl Ion {
    /// Assigns the admitted bundles within a window of `width` registers, which are `taken` as given at each point.
    /// Returns the position in the window of each of their pieces, or nothing for one that found no register.
    pub fn run(
        &mut self,
        bundles: &Bundles,
        admitted: &[BundleId],
        taken: &[WindowSet],
        width: usize,
    ) -> &SecondaryMap<PieceId, Option<Position>> {
        self.describe_bundles(bundles, admitted);
        self.describe_taken(bundles, admitted, taken);
        self.events.sort_unstable();
        self.line.describe(&self.events, self.pieces.len());
        self.positions.resize(bundles.pieces.len());

        let offered = registers(lowest(width));
        let machine = MachineEnv {
            preferred_regs_by_class: [PRegSet::empty(), offered, PRegSet::empty()],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let options = RegallocOptions { verbose_log: false, validate_ssa: false, algorithm: Algorithm::Ion };
        let output = regalloc2::run_with_ctx(&self.line, &machine, &options, &mut self.context);
        let output = output.expect("a straight line of values that may be anywhere can be allocated");

        for (operand, allocation) in self.line.operands.iter().zip(&output.allocs) {
            let piece = self.pieces[operand.vreg().vreg()];
            self.positions[piece] = allocation.as_reg().map(|reg| Position(reg.hw_enc() as u8));
        }
        &self.positions
    }

    /// Numbers each bundle's pieces from its last to its first. Ion merges values in the order of their numbers, and
    /// gives up on moving more than 200 ranges at once; this way it always moves one. So a bundle's pieces
    /// are always merged, and a clobber within one keeps them all out of its register. `Window::take` asserts that.
    fn describe_bundles(&mut self, bundles: &Bundles, admitted: &[BundleId]) {
        self.pieces.clear();
        self.events.clear();
        for &bundle in admitted {
            let first_number = self.pieces.len();
            self.pieces.extend(bundles.pieces_of(bundle));
            self.pieces[first_number..].reverse();

            for number in first_number..self.pieces.len() {
                let interval = bundles.pieces[self.pieces[number]].interval;
                let is_first_piece = number + 1 == self.pieces.len();
                let birth = if is_first_piece { EventKind::Def } else { EventKind::Copy };
                self.events.push(Event::new(interval.start, birth, number));
                self.events.push(Event::new(interval.end, EventKind::Use, number));
            }
        }
    }

    /// Adds clobbers that keep each bundle out of the registers that are taken along it. The bundles are in order of
    /// their start.
    ///
    /// One for each point would be far too many. A bundle gets one only if it holds none yet, and then at the last
    /// point that will do, where the most of the later bundles share it:
    ///
    /// ```text
    /// the register is taken   ..TT.TT.T.......TT..
    /// admitted bundles        .aaaaaa...bbbb.ccc..      only b could have it
    ///                         ....dddddd..........
    /// clobbers                ......X..........X..
    /// ```
    fn describe_taken(&mut self, bundles: &Bundles, admitted: &[BundleId], taken: &[WindowSet]) {
        let mut latest = [Point::NEVER; WindowSet::BITS as usize];
        for interval in admitted.iter().map(|&bundle| bundles.all[bundle].interval) {
            let along = &taken[interval.indices()];
            for position in positions(union(along)) {
                let clobbered_at = &mut latest[usize::from(position.0)];
                if !interval.contains(*clobbered_at) {
                    let last = along.iter().rposition(|set| set & position.bit() != 0).expect("it is taken somewhere");
                    *clobbered_at = interval.start.after(last as u32);
                    self.events.push(Event::new(*clobbered_at, EventKind::Clobber, position.0.into()));
                }
            }
        }
    }
}

/// A chain of blocks, with only as many instructions as it takes to keep the events in order.
#[derive(Default)]
struct StraightLine {
    values: usize,
    operands: Vec<Operand>,
    insts: Vec<LineInst>,
    /// The instruction that is being put together.
    open: LineInst,
    blocks: Vec<LineBlock>,
    /// The parameters of all the blocks, and at the same indices the arguments that the jumps to them pass.
    parameters: Vec<VReg>,
    arguments: Vec<VReg>,
}

#[derive(Default)]
struct LineInst {
    operands: Range<usize>,
    clobbers: WindowSet,
    ends_block: bool,
}

struct LineBlock {
    first_inst: Inst,
    first_parameter: usize,
    previous: Option<Block>,
    next: Option<Block>,
}

impl StraightLine {
    /// Makes this the line of these events.
    fn describe(&mut self, events: &[Event], values: usize) {
        self.values = values;
        self.operands.clear();
        self.insts.clear();
        self.open = LineInst::default();
        self.blocks.clear();
        self.parameters.clear();
        self.arguments.clear();
        self.blocks.push(LineBlock { first_inst: Inst::new(0), first_parameter: 0, previous: None, next: None });

        // An instruction is some uses, then some definitions, and then the clobbers of one point.
        let mut previous = Event::new(Point::FIRST, EventKind::Use, 0);
        for &event in events {
            let starts_inst = match (previous.kind(), event.kind()) {
                (EventKind::Def, EventKind::Use) => true,
                (EventKind::Clobber, _) => previous.point() != event.point(),
                _ => false,
            };
            if starts_inst {
                self.end_inst();
            }
            let value = |number| VReg::new(number, CLASS);
            match event.kind() {
                EventKind::Use => self.push_operand(value(event.subject()), OperandKind::Use, OperandPos::Early),
                EventKind::Copy => {
                    if previous.kind() != EventKind::Copy {
                        self.start_block();
                    }
                    self.parameters.push(value(event.subject()));
                    self.arguments.push(value(event.subject() + 1));
                }
                EventKind::Def => self.push_operand(value(event.subject()), OperandKind::Def, OperandPos::Late),
                EventKind::Clobber => self.open.clobbers |= Position(event.subject() as u8).bit(),
            }
            previous = event;
        }
        self.end_block();
    }

    fn push_operand(&mut self, value: VReg, kind: OperandKind, position: OperandPos) {
        self.operands.push(Operand::new(value, OperandConstraint::Any, kind, position));
        self.open.operands.end += 1;
    }

    fn end_inst(&mut self) {
        let next = LineInst { operands: self.operands.len()..self.operands.len(), ..LineInst::default() };
        self.insts.push(std::mem::replace(&mut self.open, next));
    }

    /// Ends the instruction at hand, and adds a jump or a return.
    fn end_block(&mut self) {
        self.end_inst();
        self.open.ends_block = true;
        self.end_inst();
    }

    fn start_block(&mut self) {
        self.end_block();
        let previous = Block::new(self.blocks.len() - 1);
        self.blocks[previous.index()].next = Some(previous.next());
        self.blocks.push(LineBlock {
            first_inst: Inst::new(self.num_insts()),
            first_parameter: self.parameters.len(),
            previous: Some(previous),
            next: None,
        });
    }

    fn parameter_indices(&self, block: Block) -> Range<usize> {
        let end = self.blocks.get(block.index() + 1).map_or(self.parameters.len(), |next| next.first_parameter);
        self.blocks[block.index()].first_parameter..end
    }
}

impl Function for StraightLine {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let end = self.blocks.get(block.index() + 1).map_or(Inst::new(self.num_insts()), |next| next.first_inst);
        InstRange::new(self.blocks[block.index()].first_inst, end)
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        self.blocks[block.index()].next.as_slice()
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        self.blocks[block.index()].previous.as_slice()
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.parameters[self.parameter_indices(block)]
    }

    fn is_ret(&self, inst: Inst) -> bool {
        inst.index() + 1 == self.num_insts()
    }

    fn is_branch(&self, inst: Inst) -> bool {
        self.insts[inst.index()].ends_block && !self.is_ret(inst)
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.arguments[self.parameter_indices(block.next())]
    }

    #[inline]
    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.insts[inst.index()].operands.clone()]
    }

    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        registers(self.insts[inst.index()].clobbers)
    }

    fn num_vregs(&self) -> usize {
        self.values
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
