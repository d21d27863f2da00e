//! The listing: a function as scheduling and register allocation see it.
//!
//! It numbers the machine IR's instructions as one list of *steps* in layout order, each of which defines and uses
//! some one-dword *variables*. Everything that only moves bits is a parallel copy here: a phi, a constant, an undefined
//! value, and later a spill, which is a copy to a variable in memory. So one liveness analysis and one coalescer serve
//! registers and spill slots alike.
//!
//! Phis are taken out of SSA form as in method I of Sreedhar et al., "Translating Out of Static Single Assignment
//! Form" (SAS 1999). Each phi gets a *temporary* of its own, which every predecessor writes and the phi's block reads:
//!
//! ```text
//! bb1:  ...                           bb1:  ...;  t = copy a
//! bb2:  ...                     =>    bb2:  ...;  t = copy b
//! bb3:  x = phi(a, b)                 bb3:  x = copy t
//! ```
//!
//! Nothing else reads `t`, so the copy does no harm in a lane that leaves the predecessor by another edge, and critical
//! edges need no splitting. Coalescing removes most of these copies.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::machine_flow::Graph;
use crate::isa::{Bank, Opcode};
use crate::mir::{BlockId, Function, Inst, Op, Operand, PhiInput, VReg};

/// A step of the listing, and also the moment just after that step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Point(u32);
entity_impl!(Point, "point");

impl Point {
    pub const FIRST: Point = Point(0);
    /// Later than any step.
    pub const NEVER: Point = Point(u32::MAX - 1);

    pub fn next(self) -> Point {
        self.after(1)
    }

    pub fn previous(self) -> Point {
        Point(self.0 - 1)
    }

    pub fn after(self, steps: u32) -> Point {
        Point(self.0 + steps)
    }

    /// The points from this one up to, and without, `end`.
    pub fn until(self, end: Point) -> Interval {
        Interval { start: self, end }
    }
}

/// The points from `start` up to, and without, `end`.
///
/// A variable is live from its definition up to its last use. It is not live at that point, which is the moment after
/// the step, so the step's own result can take its register.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Interval {
    pub start: Point,
    pub end: Point,
}

impl Interval {
    pub fn len(self) -> u32 {
        self.end.0 - self.start.0
    }

    pub fn contains(self, point: Point) -> bool {
        self.start <= point && point < self.end
    }

    /// For indexing a table that has an entry for each point.
    pub fn indices(self) -> std::ops::Range<usize> {
        self.start.index()..self.end.index()
    }

    pub fn points(self) -> impl DoubleEndedIterator<Item = Point> {
        (self.start.0..self.end.0).map(Point)
    }
}

/// Where a variable is kept: in a register file, or in one of the two kinds of spill space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum File {
    Sgpr,
    Vgpr,
    /// The lanes of the VGPRs that hold spilled scalars.
    Lane,
    /// The dwords of scratch memory that hold spilled vectors.
    Slot,
    /// Nowhere: the variable is the constant source of a copy.
    Const,
}

impl File {
    /// Whether a variable of this file has one value for the whole wave.
    pub fn is_scalar(self) -> bool {
        matches!(self, File::Sgpr | File::Lane)
    }

    /// The graph along which the file's variables are live.
    pub fn graph(self) -> Graph {
        if self.is_scalar() { Graph::Linear } else { Graph::Logical }
    }
}

/// What is special about a variable.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum VariableKind {
    Ordinary,
    /// It always holds these bits, so it can be rematerialised.
    Const(u32),
    /// The result of a phi, with that phi's temporary.
    PhiResult(VReg),
    /// The temporary of the phi with this result.
    PhiTemporary(VReg),
    /// A result that is written before its instruction has read all its sources.
    EarlyClobber,
    /// The copy of a source that is tied to an early-clobber result. It is overwritten while the instruction still
    /// reads, so it may not share a register with another copy of the same value.
    TiedToEarlyClobber,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub file: File,
    pub kind: VariableKind,
    /// The number of definitions, which saturates.
    pub defs: u8,
    pub is_used: bool,
}

impl Variable {
    fn new(file: File, kind: VariableKind) -> Variable {
        Variable { file, kind, defs: 0, is_used: false }
    }

    /// A variable with no definition has undefined contents, and takes no room.
    pub fn is_defined(self) -> bool {
        self.defs > 0
    }

    /// Whether one definition dominates all its uses.
    pub fn is_ssa(self) -> bool {
        self.defs == 1 && !matches!(self.kind, VariableKind::PhiTemporary(_))
    }

    pub fn is_constant(self) -> bool {
        matches!(self.kind, VariableKind::Const(_))
    }
}

/// What a parallel copy stands for in the machine IR.
#[derive(Clone, Copy, Debug)]
pub enum CopyOrigin<'a> {
    /// Nothing: the allocator needs it.
    Inserted,
    /// A move of a constant, or an `Undef`.
    Inst(&'a Inst),
    /// The phis of this block read their temporaries.
    PhiResults,
    /// This block writes the temporaries of its successors' phis.
    PhiInputs,
}

#[derive(Clone, Copy, Debug)]
pub enum Action<'a> {
    /// Starts each block, so that there is a point before its first instruction.
    Label,
    /// The step's variables are the dwords of the instruction's tuples, in order.
    Inst(&'a Inst),
    /// Gives each definition the value of the use at the same index, all at once.
    Copy(CopyOrigin<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub action: Action<'a>,
    /// The step defines `operands[first_def..first_use]` of its listing, and uses `operands[first_use..end]`.
    first_def: u32,
    first_use: u32,
    end: u32,
}

impl<'a> Step<'a> {
    /// The instruction, unless the step is a label or a copy.
    pub fn inst(&self) -> Option<&'a Inst> {
        match self.action {
            Action::Inst(inst) => Some(inst),
            Action::Label | Action::Copy(_) => None,
        }
    }

    pub fn is_copy(&self) -> bool {
        matches!(self.action, Action::Copy(_))
    }
}

pub struct Listing<'a> {
    pub function: &'a Function,
    /// The function's virtual registers, and then the variables that the allocator has added.
    pub variables: PrimaryMap<VReg, Variable>,
    pub steps: PrimaryMap<Point, Step<'a>>,
    labels: PrimaryMap<BlockId, Point>,
    operands: Vec<VReg>,
}

/// One input of a phi, as the copy that its predecessor makes.
struct PhiCopy {
    predecessor: BlockId,
    temporary: VReg,
    source: VReg,
}

impl<'a> Listing<'a> {
    pub fn new(function: &'a Function) -> Listing<'a> {
        let variables = function.banks.values().map(|&bank| {
            let file = if bank == Bank::Scalar { File::Sgpr } else { File::Vgpr };
            Variable::new(file, VariableKind::Ordinary)
        });
        // A block adds a label and at most two copies for phis to its instructions.
        let steps = function.blocks.values().map(|block| block.insts.len() + block.exit.len() + 3).sum();
        let mut listing = Listing::with_capacity(function, variables, steps, function.dwords.len());

        let mut phi_copies = listing.make_phi_temporaries().into_iter().peekable();
        let mut operands = StepOperands::default();
        for (id, block) in &function.blocks {
            listing.push(Action::Label, &[], &[]);

            if !block.phis.is_empty() {
                for phi in &block.phis {
                    let temporary = listing.phi_partner(phi.result).expect("each phi has a temporary");
                    operands.add_copy(phi.result, temporary);
                }
                listing.push_copy(CopyOrigin::PhiResults, &mut operands);
            }

            for inst in &block.insts {
                listing.push_inst(inst, &mut operands);
            }

            if block.logical_succs.iter().any(|&succ| !function.blocks[succ].phis.is_empty()) {
                while let Some(copy) = phi_copies.next_if(|copy| copy.predecessor == id) {
                    operands.add_copy(copy.temporary, copy.source);
                }
                listing.push_copy(CopyOrigin::PhiInputs, &mut operands);
            }

            for inst in &block.exit {
                listing.push_inst(inst, &mut operands);
            }
        }
        listing.find_constants_and_undefs();
        listing
    }

    fn with_capacity(
        function: &'a Function,
        variables: impl ExactSizeIterator<Item = Variable>,
        steps: usize,
        operands: usize,
    ) -> Listing<'a> {
        // Copies add variables and operands. Room for those spares the tables a move.
        let with_slack = |count: usize| count + count / 2;
        let mut table = Vec::with_capacity(with_slack(variables.len()));
        table.extend(variables);
        Listing {
            function,
            variables: table.into(),
            steps: PrimaryMap::with_capacity(steps),
            labels: PrimaryMap::with_capacity(function.blocks.len()),
            operands: Vec::with_capacity(with_slack(operands)),
        }
    }

    /// A listing with the same variables and no steps yet, for a pass to rewrite this one into.
    pub fn blank(&self) -> Listing<'a> {
        let variables = self.variables.values().map(|variable| Variable::new(variable.file, variable.kind));
        Listing::with_capacity(self.function, variables, self.steps.len() + self.steps.len() / 2, self.operands.len())
    }

    /// Gives each phi a temporary. Returns the copies to those, in the order of the blocks that make them.
    fn make_phi_temporaries(&mut self) -> Vec<PhiCopy> {
        let mut copies = Vec::new();
        for block in self.function.blocks.values() {
            for phi in &block.phis {
                let file = self.variables[phi.result].file;
                let temporary = self.new_variable(file, VariableKind::PhiTemporary(phi.result));
                self.variables[phi.result].kind = VariableKind::PhiResult(temporary);

                for (&predecessor, &input) in block.logical_preds.iter().zip(&phi.inputs) {
                    let source = match input {
                        PhiInput::Reg(reg) => reg,
                        PhiInput::Const(bits) => self.new_constant(bits),
                        // A scalar temporary is live back to its definitions, so it needs one on every path.
                        PhiInput::Undef if file.is_scalar() => self.new_variable(file, VariableKind::Ordinary),
                        PhiInput::Undef => continue,
                    };
                    copies.push(PhiCopy { predecessor, temporary, source });
                }
            }
        }
        copies.sort_by_key(|copy| copy.predecessor);
        copies.dedup_by_key(|copy| (copy.predecessor, copy.temporary));
        copies
    }

    fn push_inst(&mut self, inst: &'a Inst, operands: &mut StepOperands) {
        let function = self.function;
        let constant = constant_of(function, inst);
        if inst.op != Op::Undef && constant.is_none() {
            let first_def = self.operands.len() as u32;
            for_each_dword(function, function.defs(inst), |def| self.add_def(def));
            let first_use = self.operands.len() as u32;
            for_each_dword(function, function.sources(inst), |source| self.add_use(source));
            self.steps.push(Step { action: Action::Inst(inst), first_def, first_use, end: self.operands.len() as u32 });
            return;
        }

        for_each_dword(function, function.defs(inst), |def| {
            let source = match constant {
                Some(bits) => self.new_constant((bits >> (32 * operands.defs.len())) as u32),
                None => self.new_variable(self.variables[def].file, VariableKind::Ordinary),
            };
            operands.add_copy(def, source);
        });
        self.push_copy(CopyOrigin::Inst(inst), operands);
    }

    /// Marks the variables whose only definition is a constant, and removes the only definition of an undefined one.
    fn find_constants_and_undefs(&mut self) {
        for step in self.steps.values_mut() {
            let Action::Copy(CopyOrigin::Inst(inst)) = step.action else { continue };
            let defs = &self.operands[step.first_def as usize..step.first_use as usize];
            let sources = &self.operands[step.first_use as usize..step.end as usize];
            if !defs.iter().all(|&def| self.variables[def].is_ssa()) {
                continue;
            }

            if inst.op == Op::Undef {
                for &def in defs {
                    self.variables[def].defs = 0;
                }
                step.first_def = step.end;
                step.first_use = step.end;
            } else {
                for (&def, &constant) in defs.iter().zip(sources) {
                    self.variables[def].kind = self.variables[constant].kind;
                }
            }
        }
    }

    pub fn new_variable(&mut self, file: File, kind: VariableKind) -> VReg {
        self.variables.push(Variable::new(file, kind))
    }

    pub fn new_constant(&mut self, bits: u32) -> VReg {
        self.new_variable(File::Const, VariableKind::Const(bits))
    }

    #[inline]
    pub fn push(&mut self, action: Action<'a>, defs: &[VReg], uses: &[VReg]) {
        if let Action::Label = action {
            self.labels.push(self.end());
        }

        let first_def = self.operands.len() as u32;
        defs.iter().for_each(|&def| self.add_def(def));
        let first_use = self.operands.len() as u32;
        uses.iter().for_each(|&source| self.add_use(source));
        self.steps.push(Step { action, first_def, first_use, end: self.operands.len() as u32 });
    }

    fn add_def(&mut self, def: VReg) {
        self.variables[def].defs = self.variables[def].defs.saturating_add(1);
        self.operands.push(def);
    }

    fn add_use(&mut self, source: VReg) {
        self.variables[source].is_used = true;
        self.operands.push(source);
    }

    /// Appends a parallel copy, and empties `copies`.
    pub fn push_copy(&mut self, origin: CopyOrigin<'a>, copies: &mut StepOperands) {
        self.push(Action::Copy(origin), &copies.defs, &copies.uses);
        copies.clear();
    }

    /// Appends a copy that the allocator needs, unless there is nothing to copy, and empties `copies`.
    pub fn insert_copy(&mut self, copies: &mut StepOperands) {
        if !copies.defs.is_empty() {
            self.push_copy(CopyOrigin::Inserted, copies);
        }
    }

    /// The definitions, and then the uses.
    pub fn operands_of(&self, step: &Step) -> &[VReg] {
        &self.operands[step.first_def as usize..step.end as usize]
    }

    pub fn defs(&self, step: &Step) -> &[VReg] {
        &self.operands[step.first_def as usize..step.first_use as usize]
    }

    pub fn uses(&self, step: &Step) -> &[VReg] {
        &self.operands[step.first_use as usize..step.end as usize]
    }

    /// Each destination of a parallel copy, with its source.
    pub fn copy_pairs(&self, step: &Step) -> impl Iterator<Item = (VReg, VReg)> {
        self.defs(step).iter().copied().zip(self.uses(step).iter().copied())
    }

    /// The temporary of a phi's result, or the result of a phi's temporary.
    pub fn phi_partner(&self, variable: VReg) -> Option<VReg> {
        match self.variables[variable].kind {
            VariableKind::PhiResult(other) | VariableKind::PhiTemporary(other) => Some(other),
            _ => None,
        }
    }

    /// The point that the next step would have.
    pub fn end(&self) -> Point {
        self.steps.next_key()
    }

    /// All the points of a block, from its label on.
    pub fn points(&self, block: BlockId) -> Interval {
        let next_label = self.labels.get(BlockId::new(block.index() + 1)).copied();
        self.labels[block].until(next_label.unwrap_or(self.end()))
    }

    /// The points of a block's `insts`, in a listing to which no pass has added steps.
    pub fn body(&self, id: BlockId) -> Interval {
        let block = &self.function.blocks[id];
        let leading_steps = if block.phis.is_empty() { 1 } else { 2 };
        let start = self.labels[id].after(leading_steps);
        start.until(start.after(block.insts.len() as u32))
    }

    /// The machine IR with its instructions in this listing's order. No pass may have added steps.
    pub fn to_function(&self) -> Function {
        let inst_of = |step: &Step| match step.action {
            Action::Inst(inst) | Action::Copy(CopyOrigin::Inst(inst)) => *inst,
            Action::Label | Action::Copy(_) => unreachable!("a block's body holds only its instructions"),
        };
        let mut function = self.function.clone();
        for (id, block) in function.blocks.iter_mut() {
            block.insts = self.steps_in(self.body(id)).iter().map(inst_of).collect();
        }
        function
    }

    pub fn block_at(&self, point: Point) -> BlockId {
        BlockId::new(self.labels.as_values_slice().partition_point(|&label| label <= point) - 1)
    }

    pub fn steps_in(&self, points: Interval) -> &[Step<'a>] {
        &self.steps.as_values_slice()[points.indices()]
    }

    pub fn steps_of(&self, block: BlockId) -> impl Iterator<Item = (Point, &Step<'a>)> {
        let points = self.points(block);
        points.points().zip(self.steps_in(points))
    }
}

/// The variables of a step that is being put together.
#[derive(Default)]
pub struct StepOperands {
    pub defs: Vec<VReg>,
    pub uses: Vec<VReg>,
}

impl StepOperands {
    pub fn add_copy(&mut self, def: VReg, source: VReg) {
        self.defs.push(def);
        self.uses.push(source);
    }

    pub fn clear(&mut self) {
        self.defs.clear();
        self.uses.clear();
    }
}

#[inline]
fn for_each_dword(function: &Function, operands: &[Operand], mut visit: impl FnMut(VReg)) {
    for tuple in operands.iter().filter_map(|operand| operand.tuple()) {
        function.regs(tuple).iter().for_each(|&variable| visit(variable));
    }
}

/// The bits that an instruction puts in a virtual register, if that is all it does.
#[inline]
pub fn constant_of(function: &Function, inst: &Inst) -> Option<u64> {
    use Opcode::{s_mov_b32, s_mov_b64, v_mov_b32};

    let Op::Machine(s_mov_b32 | s_mov_b64 | v_mov_b32) = inst.op else { return None };
    match (function.defs(inst), function.sources(inst)) {
        ([Operand::Virtual(_)], &[Operand::Const(bits)]) if inst.modifiers.is_none() => Some(bits),
        _ => None,
    }
}
