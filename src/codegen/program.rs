//! A function as scheduling and allocation see it: one list of steps, each of which defines and uses some variables.
//!
//! Phis, constants and undefined values all become parallel copies. A spill is a copy too, to a variable in a file of memory, so
//! one liveness analysis, one coalescer and one placement serve registers and spill slots alike.

use std::ops::Range;

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::isa::{Modifiers, Opcode};
use crate::mir::{Bank, BlockId, Function, Inst, Op, Operand, PhiInput, VReg};

/// The index of a step, and the moment just after it. A variable is live from its definition up to, and not at, its
/// last use.
pub type Point = u32;

/// Where a variable is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum File {
    Sgpr,
    Vgpr,
    /// The lanes of the VGPRs that hold spilled scalars.
    Lane,
    /// Dwords of scratch memory.
    Slot,
    /// Nowhere: it is the constant source of a copy.
    Const,
}

impl File {
    /// Whether its variables are live along the wave's graph, and not the lanes'.
    pub fn is_scalar(self) -> bool {
        matches!(self, File::Sgpr | File::Lane)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Plain,
    /// Always holds these bits.
    Const(u32),
    /// A phi's result, with its carrier.
    Phi(VReg),
    /// Brings the inputs of this phi from the ends of its predecessors to its block.
    Carrier(VReg),
    /// Written before its instruction has read all its sources.
    Early,
    /// A copy that will be overwritten early, so it may not share a register with another copy of its value.
    Distinct,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub file: File,
    pub kind: Kind,
    /// Saturates. With none, the contents are undefined and take no room.
    pub defs: u8,
    pub is_used: bool,
}

impl Variable {
    /// Whether one definition dominates all its uses.
    pub fn is_ssa(self) -> bool {
        self.defs == 1 && !matches!(self.kind, Kind::Carrier(_))
    }
}

/// What a parallel copy stands for in the machine IR.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    Inserted,
    Inst(&'a Inst),
    PhiResults,
    PhiInputs,
}

#[derive(Clone, Copy, Debug)]
pub enum Action<'a> {
    /// Starts each block, so that there is a point before its first instruction.
    Label,
    /// Its variables are the dwords of the instruction's tuples, in order.
    Inst(&'a Inst),
    /// Gives each definition the use at the same index, all at once.
    Copy(Origin<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub action: Action<'a>,
    first_def: u32,
    first_use: u32,
    end: u32,
}

pub struct Program<'a> {
    pub function: &'a Function,
    /// Starts with the function's virtual registers.
    pub variables: PrimaryMap<VReg, Variable>,
    pub steps: Vec<Step<'a>>,
    labels: Vec<Point>,
    mentions: Vec<VReg>,
}

impl<'a> Program<'a> {
    pub fn new(function: &'a Function) -> Program<'a> {
        let files = function.banks.values().map(|&bank| if bank == Bank::Scalar { File::Sgpr } else { File::Vgpr });
        let variables = files.map(|file| Variable { file, kind: Kind::Plain, defs: 0, is_used: false }).collect();
        let steps = function.blocks.values().map(|block| block.insts.len() + block.exit.len() + 3).sum();
        let mut program = Program::with_capacity(function, variables, steps, function.dwords.len());
        let inputs = program.make_carriers();
        let mut inputs = inputs.as_slice();
        let (mut defs, mut uses) = (Vec::new(), Vec::new());
        for (id, block) in &function.blocks {
            program.push(Action::Label, &[], &[]);
            if !block.phis.is_empty() {
                let results: Vec<VReg> = block.phis.iter().map(|phi| phi.result).collect();
                let carriers: Vec<VReg> = results.iter().filter_map(|&phi| program.partner(phi)).collect();
                program.push(Action::Copy(Origin::PhiResults), &results, &carriers);
            }
            for inst in &block.insts {
                program.push_inst(inst, &mut defs, &mut uses);
            }
            if block.logical_succs.iter().any(|&succ| !function.blocks[succ].phis.is_empty()) {
                let own = inputs.split_off(..inputs.partition_point(|input| input.0 == id)).unwrap_or_default();
                let (carriers, sources): (Vec<VReg>, Vec<VReg>) = own.iter().map(|input| (input.1, input.2)).unzip();
                program.push(Action::Copy(Origin::PhiInputs), &carriers, &sources);
            }
            for inst in &block.exit {
                program.push_inst(inst, &mut defs, &mut uses);
            }
        }
        program.simplify_definitions();
        program
    }

    fn with_capacity(
        function: &'a Function,
        variables: PrimaryMap<VReg, Variable>,
        steps: usize,
        mentions: usize,
    ) -> Program<'a> {
        let labels = Vec::with_capacity(function.blocks.len());
        Program {
            function,
            variables,
            steps: Vec::with_capacity(steps),
            labels,
            mentions: Vec::with_capacity(mentions),
        }
    }

    /// A program with the same variables and no steps yet, for a pass to rewrite this one into.
    pub fn blank(&self) -> Program<'a> {
        let variables = self.variables.values().map(|&variable| Variable { defs: 0, is_used: false, ..variable });
        Program::with_capacity(
            self.function,
            variables.collect(),
            self.steps.len() * 9 / 8,
            self.mentions.len() * 9 / 8,
        )
    }

    /// Gives each phi a carrier. Returns each input's predecessor, carrier and source, in the order of the blocks.
    fn make_carriers(&mut self) -> Vec<(BlockId, VReg, VReg)> {
        let mut inputs = Vec::new();
        for block in self.function.blocks.values() {
            for phi in &block.phis {
                let file = self.variables[phi.result].file;
                let carrier = self.new_variable(file, Kind::Carrier(phi.result));
                self.variables[phi.result].kind = Kind::Phi(carrier);
                for (&pred, &input) in block.logical_preds.iter().zip(&phi.inputs) {
                    let source = match input {
                        PhiInput::Reg(reg) => reg,
                        PhiInput::Const(bits) => self.new_constant(bits),
                        // A scalar carrier is live back to its definitions, so it needs one on every path.
                        PhiInput::Undef if file.is_scalar() => self.new_variable(file, Kind::Plain),
                        PhiInput::Undef => continue,
                    };
                    inputs.push((pred, carrier, source));
                }
            }
        }
        inputs.sort_by_key(|input| input.0);
        inputs.dedup_by_key(|input| (input.0, input.1));
        inputs
    }

    fn push_inst(&mut self, inst: &'a Inst, defs: &mut Vec<VReg>, uses: &mut Vec<VReg>) {
        let function = self.function;
        for (list, operands) in [(&mut *defs, function.defs(inst)), (&mut *uses, function.sources(inst))] {
            list.clear();
            for tuple in operands.iter().filter_map(|operand| operand.tuple()) {
                list.extend(function.regs(tuple).iter().copied());
            }
        }
        let is_copy = match inst.op {
            Op::Undef => {
                uses.extend(defs.iter().map(|&def| self.new_variable(self.variables[def].file, Kind::Plain)));
                true
            }
            _ => constant_of(function, inst).is_some_and(|bits| {
                uses.extend([bits, bits >> 32][..defs.len()].iter().map(|&half| self.new_constant(half as u32)));
                true
            }),
        };
        self.push(if is_copy { Action::Copy(Origin::Inst(inst)) } else { Action::Inst(inst) }, defs, uses);
    }

    /// Marks the variables that are only ever constant, and takes the definition from those that are only undefined.
    fn simplify_definitions(&mut self) {
        for step in &mut self.steps {
            let Action::Copy(Origin::Inst(inst)) = step.action else { continue };
            let defs = &self.mentions[step.first_def as usize..step.first_use as usize];
            if !defs.iter().all(|&def| self.variables[def].is_ssa()) {
                continue;
            }
            for (&def, &source) in defs.iter().zip(&self.mentions[step.first_use as usize..]) {
                if inst.op == Op::Undef {
                    self.variables[def].defs = 0;
                } else if self.variables[source].file == File::Const {
                    self.variables[def].kind = self.variables[source].kind;
                }
            }
            if inst.op == Op::Undef {
                (step.first_def, step.first_use) = (step.end, step.end);
            }
        }
    }

    pub fn new_variable(&mut self, file: File, kind: Kind) -> VReg {
        self.variables.push(Variable { file, kind, defs: 0, is_used: false })
    }

    pub fn new_constant(&mut self, bits: u32) -> VReg {
        self.new_variable(File::Const, Kind::Const(bits))
    }

    pub fn push(&mut self, action: Action<'a>, defs: &[VReg], uses: &[VReg]) {
        if let Action::Label = action {
            self.labels.push(self.end());
        }
        let first_def = self.mentions.len() as u32;
        for &def in defs {
            self.variables[def].defs = self.variables[def].defs.saturating_add(1);
            self.mentions.push(def);
        }
        for &source in uses {
            self.variables[source].is_used = true;
            self.mentions.push(source);
        }
        let (first_use, end) = (first_def + defs.len() as u32, self.mentions.len() as u32);
        self.steps.push(Step { action, first_def, first_use, end });
    }

    /// Appends a copy that the allocator needs, unless it is empty, and empties it.
    pub fn insert(&mut self, copies: &mut Copies) {
        if !copies.defs.is_empty() {
            self.push_copies(Origin::Inserted, copies);
        }
    }

    pub fn push_copies(&mut self, origin: Origin<'a>, copies: &mut Copies) {
        self.push(Action::Copy(origin), &copies.defs, &copies.sources);
        copies.defs.clear();
        copies.sources.clear();
    }

    pub fn defs(&self, step: &Step) -> &[VReg] {
        &self.mentions[step.first_def as usize..step.first_use as usize]
    }

    pub fn uses(&self, step: &Step) -> &[VReg] {
        &self.mentions[step.first_use as usize..step.end as usize]
    }

    /// The destinations and sources of a parallel copy.
    pub fn pairs(&self, step: &Step) -> impl Iterator<Item = (VReg, VReg)> {
        self.defs(step).iter().copied().zip(self.uses(step).iter().copied())
    }

    /// The carrier of a phi, or the phi of a carrier.
    pub fn partner(&self, variable: VReg) -> Option<VReg> {
        match self.variables[variable].kind {
            Kind::Phi(other) | Kind::Carrier(other) => Some(other),
            _ => None,
        }
    }

    pub fn end(&self) -> Point {
        self.steps.len() as Point
    }

    pub fn points(&self, block: BlockId) -> Range<Point> {
        self.labels[block.index()]..self.labels.get(block.index() + 1).copied().unwrap_or(self.end())
    }

    /// The steps of a block's `insts`, one for each.
    pub fn body(&self, block: BlockId) -> Range<Point> {
        let (label, block) = (self.points(block).start, &self.function.blocks[block]);
        let start = label + 1 + Point::from(!block.phis.is_empty());
        start..start + block.insts.len() as Point
    }

    pub fn block_at(&self, point: Point) -> BlockId {
        BlockId::new(self.labels.partition_point(|&label| label <= point) - 1)
    }

    pub fn steps_of(&self, block: BlockId) -> impl Iterator<Item = (Point, &Step<'a>)> {
        let points = self.points(block);
        points.clone().zip(&self.steps[points.start as usize..points.end as usize])
    }
}

/// A parallel copy in the making.
#[derive(Default)]
pub struct Copies {
    defs: Vec<VReg>,
    sources: Vec<VReg>,
}

impl Copies {
    pub fn add(&mut self, def: VReg, source: VReg) {
        self.defs.push(def);
        self.sources.push(source);
    }
}

/// The bits that an instruction puts in a virtual register, if that is all it does.
pub fn constant_of(function: &Function, inst: &Inst) -> Option<u64> {
    use Opcode::{s_mov_b32, s_mov_b64, v_mov_b32};
    match (inst.op, function.defs(inst), function.sources(inst)) {
        (Op::Machine(s_mov_b32 | s_mov_b64 | v_mov_b32), [Operand::Virtual(_)], &[Operand::Const(bits)]) => {
            (inst.modifiers == Modifiers::NONE).then_some(bits)
        }
        _ => None,
    }
}
