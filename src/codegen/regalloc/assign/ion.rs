//! Describes one window to regalloc2's Ion allocator, and reads its answer.
//!
//! Ion computes liveness itself, along one control-flow graph, and knows nothing of exec masks. So it is not shown the
//! real function, but a straight-line one with the same interferences:
//!
//! | In the listing | For Ion |
//! |---|---|
//! | A piece | A value with a late definition and an early use, which may be anywhere |
//! | A copy or a wished tie from a piece to the next | A jump that passes the first to a block parameter, the second |
//! | A register that is taken over an interval | A value that is fixed to that register |
//!
//! Ion merges a block parameter with its argument, which removes the move. It never splits a value that may be
//! anywhere, so each piece gets one register or stays on the stack. (A tie is not an operand that reuses an input:
//! Ion would have to keep that in a register, and would split other values to do so.)

use cranelift_entity::SecondaryMap;
use regalloc2::{
    Algorithm, Block, Ctx, Function, Inst, InstRange, MachineEnv, Operand, OperandConstraint, OperandKind, OperandPos,
    PReg, PRegSet, RegClass, RegallocOptions, VReg,
};

use super::bundles::{BundleId, Bundles, PieceId};
use crate::codegen::listing::{Interval, Point};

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

/// Any class but `Int`, in which one register number means "invalid".
const CLASS: RegClass = RegClass::Float;

/// regalloc2's tables and ours, which all the runs for a function reuse.
#[derive(Default)]
pub struct Ion {
    context: Ctx,
    /// The piece that each of Ion's first values stands for. The values after those are the fixed ones.
    pieces: Vec<PieceId>,
    events: Vec<Event>,
    line: StraightLine,
    positions: SecondaryMap<PieceId, Option<Position>>,
}

#[derive(Clone, Copy)]
struct Event {
    /// The point and the kind in one key, by which the events are sorted.
    order: u64,
    kind: EventKind,
    value: VReg,
}

impl Event {
    fn new(point: Point, kind: EventKind, value: VReg) -> Event {
        let rank_of = |fixed: Option<Position>| fixed.map_or(0, |position| 1 + position.0);
        let rank = match kind {
            EventKind::Use(fixed) => rank_of(fixed),
            EventKind::Copy => 0x40,
            EventKind::Def(fixed) => 0x80 + rank_of(fixed),
        };
        let order = u64::from(point.as_u32()) << u8::BITS | u64::from(rank);
        Event { order, kind, value }
    }
}

/// In the order in which they happen at one point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EventKind {
    /// The value dies. It may be fixed to the register at a position.
    Use(Option<Position>),
    /// The value is a copy of the next one by number, which has just died.
    Copy,
    Def(Option<Position>),
}

impl Ion {
    /// Assigns the admitted bundles, which are in order of their start, within a window of `width` registers, which are `taken` as given at each point.
    /// Returns the position in the window of each of their pieces, or nothing for one that found no register.
    pub fn run(
        &mut self,
        bundles: &Bundles,
        admitted: &[BundleId],
        taken: &[WindowSet],
        width: usize,
    ) -> &SecondaryMap<PieceId, Option<Position>> {
        self.describe_bundles(bundles, admitted);
        let values = self.describe_taken(bundles, admitted, taken);
        self.events.sort_by_key(|event| event.order);
        self.line.describe(&self.events, values);
        self.positions.resize(bundles.pieces.len());

        let offered = (0..width).fold(PRegSet::empty(), |set, position| set.with(PReg::new(position, CLASS)));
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
            if let Some(&piece) = self.pieces.get(operand.vreg().vreg()) {
                self.positions[piece] = allocation.as_reg().map(|reg| Position(reg.hw_enc() as u8));
            }
        }
        &self.positions
    }

    /// Numbers each bundle's pieces from its last to its first. Ion merges values in the order of their numbers, and
    /// gives up on moving more than 200 ranges at once; this way it always moves one.
    fn describe_bundles(&mut self, bundles: &Bundles, admitted: &[BundleId]) {
        self.pieces.clear();
        self.events.clear();
        for &bundle in admitted {
            let first_number = self.pieces.len();
            self.pieces.extend(bundles.pieces_of(bundle));
            self.pieces[first_number..].reverse();

            for number in first_number..self.pieces.len() {
                let interval = bundles.pieces[self.pieces[number]].interval;
                let value = VReg::new(number, CLASS);
                let is_first_piece = number + 1 == self.pieces.len();
                let birth = if is_first_piece { EventKind::Def(None) } else { EventKind::Copy };
                self.events.push(Event::new(interval.start, birth, value));
                self.events.push(Event::new(interval.end, EventKind::Use(None), value));
            }
        }
    }

    /// Adds fixed values that keep each bundle out of the registers that are taken along it. Returns the number of
    /// values in all.
    ///
    /// One for each thing in a register would be far too many. Instead a register is left free only along the bundles
    /// that could have it, and one value fills each stretch between those:
    ///
    /// ```text
    /// the register is taken   ..TT.TT.T.......TT..
    /// admitted bundles        .aaaaaa...bbbb.ccc..      only b could have it
    /// fixed values            FFFFFFFFFF....FFFF..
    /// ```
    fn describe_taken(&mut self, bundles: &Bundles, admitted: &[BundleId], taken: &[WindowSet]) -> usize {
        let intervals: Vec<Interval> = admitted.iter().map(|&bundle| bundles.all[bundle].interval).collect();
        let blocked: Vec<WindowSet> = intervals.iter().map(|interval| union(&taken[interval.indices()])).collect();

        let mut values = self.pieces.len();
        let mut registers = union(&blocked);
        while registers != 0 {
            let position = Position(registers.trailing_zeros() as u8);
            let bit = position.bit();
            registers &= !bit;

            // The latest ends so far of the bundles that could have the register, and of those that could not.
            let mut usable_until = Point::FIRST;
            let mut blocked_until = Point::FIRST;
            let mut reserve = |start: Point, end: Point| {
                let value = VReg::new(values, CLASS);
                values += 1;
                self.events.push(Event::new(start, EventKind::Def(Some(position)), value));
                self.events.push(Event::new(end, EventKind::Use(Some(position)), value));
            };
            for (interval, set) in intervals.iter().zip(&blocked) {
                if set & bit != 0 {
                    blocked_until = blocked_until.max(interval.end);
                    continue;
                }
                if usable_until < interval.start && usable_until < blocked_until {
                    reserve(usable_until, interval.start);
                }
                usable_until = usable_until.max(interval.end);
            }
            if usable_until < blocked_until {
                reserve(usable_until, blocked_until);
            }
        }
        values
    }
}

/// A chain of blocks, with only as many instructions as it takes to keep the events in order.
#[derive(Default)]
struct StraightLine {
    values: usize,
    operands: Vec<Operand>,
    /// Where each instruction's operands start, and then where the last one's end.
    inst_starts: Vec<usize>,
    blocks: Vec<LineBlock>,
    /// The parameters of all the blocks, and at the same indices the arguments that the jumps to them pass.
    parameters: Vec<VReg>,
    arguments: Vec<VReg>,
    /// Whether each instruction ends a block.
    is_last: Vec<bool>,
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
        self.inst_starts.clear();
        self.blocks.clear();
        self.parameters.clear();
        self.arguments.clear();
        self.is_last.clear();
        self.inst_starts.push(0);
        self.blocks.push(LineBlock { first_inst: Inst::new(0), first_parameter: 0, previous: None, next: None });

        // An instruction is some uses and then some definitions.
        let mut previous = EventKind::Use(None);
        for event in events {
            match event.kind {
                EventKind::Use(fixed) => {
                    if matches!(previous, EventKind::Def(_)) {
                        self.end_inst();
                    }
                    self.push_operand(event.value, fixed, OperandKind::Use, OperandPos::Early);
                }
                EventKind::Copy => {
                    if previous != EventKind::Copy {
                        self.start_block();
                    }
                    self.parameters.push(event.value);
                    self.arguments.push(VReg::new(event.value.vreg() + 1, CLASS));
                }
                EventKind::Def(fixed) => self.push_operand(event.value, fixed, OperandKind::Def, OperandPos::Late),
            }
            previous = event.kind;
        }
        self.end_block();
    }

    fn push_operand(&mut self, value: VReg, fixed: Option<Position>, kind: OperandKind, position: OperandPos) {
        let constraint = match fixed {
            Some(register) => OperandConstraint::FixedReg(PReg::new(register.0.into(), CLASS)),
            None => OperandConstraint::Any,
        };
        self.operands.push(Operand::new(value, constraint, kind, position));
    }

    fn end_inst(&mut self) {
        self.inst_starts.push(self.operands.len());
        self.is_last.push(false);
    }

    /// Ends the instruction at hand, and adds a jump or a return.
    fn end_block(&mut self) {
        self.end_inst();
        self.inst_starts.push(self.operands.len());
        self.is_last.push(true);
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

    fn parameter_indices(&self, block: Block) -> std::ops::Range<usize> {
        let end = self.blocks.get(block.index() + 1).map_or(self.parameters.len(), |next| next.first_parameter);
        self.blocks[block.index()].first_parameter..end
    }
}

impl Function for StraightLine {
    fn num_insts(&self) -> usize {
        self.is_last.len()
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
        self.is_last[inst.index()] && !self.is_ret(inst)
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.arguments[self.parameter_indices(block.next())]
    }

    #[inline]
    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.inst_starts[inst.index()]..self.inst_starts[inst.index() + 1]]
    }

    fn inst_clobbers(&self, _: Inst) -> PRegSet {
        PRegSet::empty()
    }

    fn num_vregs(&self) -> usize {
        self.values
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
