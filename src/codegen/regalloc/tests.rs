//! Allocates random functions under the checker. Empty inline assembly stands for instructions of every shape.

use fastrand::Rng;

use super::check::{Event, check};
use super::copies::{Move, Transfer};
use super::frame::FrameLayout;
use super::location::{Location, SpillSlot};
use super::{Listing, MachineFlow, allocate};
use crate::abi::{KernelArgs, Startup, Usage};
use crate::codegen::{CodeContext, Context, verify_code};
use crate::diag::Span;
use crate::isa::{Bank, Opcode, Reg};
use crate::mir::*;
use crate::target::{FunctionTarget, ModuleTarget, Target, TargetOptions};

/// What inline assembly asks of its output.
enum Output {
    Plain,
    Early,
    Tied,
    EarlyAndTied,
}

struct Generator {
    random: Rng,
    function: Function,
    block: BlockId,
    depth: u32,
    /// The present value of each of the program's scalar variables, and then of each vector one.
    values: Vec<VReg>,
    scalars: usize,
}

impl Generator {
    fn slots(&self, bank: Bank) -> std::ops::Range<usize> {
        if bank == Bank::Scalar { 0..self.scalars } else { self.scalars..self.values.len() }
    }

    fn push(&mut self, op: Op, defs: &[Operand], sources: &[Operand]) {
        let inst = self.function.inst(op, defs, sources);
        self.function.blocks[self.block].insts.push(inst);
    }

    /// Mostly neighbouring variables, so that tuples recur.
    fn pick(&mut self, bank: Bank, width: usize) -> Vec<usize> {
        let slots = self.slots(bank);
        let first = self.random.usize(..slots.len());
        let is_scattered = self.random.u32(..4) == 0;
        let mut offset =
            |index| if is_scattered { self.random.usize(..slots.len()) } else { (first + index) % slots.len() };
        (0..width).map(|index| slots.start + offset(index)).collect()
    }

    fn source(&mut self, bank: Bank, width: usize) -> Tuple {
        let slots = self.pick(bank, width);
        self.function.tuple(slots.into_iter().map(|slot| self.values[slot]))
    }

    fn result(&mut self, bank: Bank, width: usize) -> Tuple {
        let regs: Vec<VReg> = (0..width).map(|_| self.function.new_reg(bank)).collect();
        self.pick(bank, width).into_iter().zip(&regs).for_each(|(slot, &reg)| self.values[slot] = reg);
        self.function.tuple(regs)
    }

    fn inst(&mut self) {
        use Operand::{Fixed, Virtual};
        let bank = if self.random.bool() { Bank::Scalar } else { Bank::Vector };
        let width = [1, 1, 1, 2, 2, 4][self.random.usize(..6)];
        let source = self.source(bank, width);
        let (op, def, sources) = match self.random.u32(..16) {
            1 => (Op::Undef, Virtual(self.result(bank, 1)), vec![]),
            2 | 3 => {
                let opcode = if bank == Bank::Scalar { Opcode::s_mov_b32 } else { Opcode::v_mov_b32 };
                (Op::Machine(opcode), Virtual(self.result(bank, 1)), vec![Operand::Const(self.random.u64(..99))])
            }
            4 if self.function.frame.has_calls => {
                let sources =
                    vec![Virtual(self.source(Bank::Scalar, 2)), Fixed(self.source(Bank::Vector, 3), Reg::vgpr(0, 3))];
                (Op::Call, Fixed(self.result(Bank::Vector, 2), Reg::vgpr(0, 2)), sources)
            }
            5 => {
                let sources = vec![Fixed(self.source(Bank::Scalar, 2), Reg::VCC), Virtual(source)];
                (self.asm(Output::Plain), Fixed(self.result(Bank::Scalar, 2), Reg::VCC), sources)
            }
            kind => {
                let sources =
                    vec![Virtual(source), Virtual(self.source(bank, 1)), Virtual(self.source(Bank::Scalar, 2))];
                let output = match kind {
                    6 => Output::Early,
                    7 => Output::EarlyAndTied,
                    8 => Output::Tied,
                    _ => Output::Plain,
                };
                (self.asm(output), Virtual(self.result(bank, width)), sources)
            }
        };
        self.push(op, &[def], &sources);
    }

    fn asm(&mut self, output: Output) -> Op {
        let is_early = matches!(output, Output::Early | Output::EarlyAndTied);
        let is_tied = matches!(output, Output::Tied | Output::EarlyAndTied);
        Op::Asm(self.function.asms.push(Asm {
            template: String::new(),
            early_clobbers: is_early.then_some(0).into_iter().collect(),
            ties: is_tied.then_some((0, 0)).into_iter().collect(),
            clobbers: (self.random.u32(..20) == 0).then_some(Reg::vgpr(2, 2)).into_iter().collect(),
            span: Span::NONE,
        }))
    }

    /// Starts a block that lanes reach from `preds`, and the wave from `wave_preds`.
    fn start(&mut self, preds: &[BlockId], wave_preds: &[BlockId]) {
        self.block = self.function.blocks.push(Block { loop_depth: self.depth, ..Block::default() });
        self.link(self.block, preds, wave_preds);
    }

    fn link(&mut self, block: BlockId, preds: &[BlockId], wave_preds: &[BlockId]) {
        self.function.blocks[block].logical_preds.extend_from_slice(preds);
        preds.iter().for_each(|&pred| self.function.blocks[pred].logical_succs.push(block));
        wave_preds.iter().for_each(|&pred| self.function.blocks[pred].linear_succs.push(block));
    }

    fn phi(&mut self, slot: usize, inputs: &[VReg]) {
        let result = self.function.new_reg(self.function.banks[inputs[0]]);
        let inputs = inputs.iter().map(|&input| match self.random.u32(..12) {
            0 => PhiInput::Undef,
            1 => PhiInput::Const(self.random.u32(..99)),
            _ => PhiInput::Reg(input),
        });
        self.function.blocks[self.block].phis.push(Phi { result, inputs: inputs.collect() });
        self.values[slot] = result;
    }

    fn branch(&mut self, nesting: u32) {
        let head = self.block;
        let before = self.values.clone();
        let is_divergent = self.random.bool();
        self.start(&[head], &[head]);
        self.code(nesting);
        let then_end = self.block;
        let then_values = std::mem::replace(&mut self.values, before.clone());
        let mut else_end = head;
        if self.random.bool() {
            self.start(&[head], &[head, then_end][..1 + usize::from(is_divergent)]);
            self.code(nesting);
            else_end = self.block;
        }
        self.start(&[then_end, else_end], &[then_end, else_end]);
        for (slot, then_value) in then_values.into_iter().enumerate() {
            if is_divergent && slot < self.scalars {
                self.values[slot] = before[slot];
            } else if then_value != self.values[slot] {
                self.phi(slot, &[then_value, self.values[slot]]);
            }
        }
    }

    fn repeat(&mut self, nesting: u32) {
        self.depth += 1;
        self.start(&[self.block], &[self.block]);
        let header = self.block;
        let carried: Vec<usize> = (0..self.values.len()).filter(|_| self.random.bool()).collect();
        carried.iter().for_each(|&slot| self.phi(slot, &[self.values[slot]]));
        self.code(nesting);
        for (phi, slot) in self.function.blocks[header].phis.iter_mut().zip(carried) {
            phi.inputs.push(PhiInput::Reg(self.values[slot]));
        }
        self.link(header, &[self.block], &[self.block]);
        self.depth -= 1;
        self.start(&[self.block], &[self.block]);
    }

    /// A scalar pair that is assigned before and after some other code, as an exec mask is.
    fn gather(&mut self, nesting: u32) {
        let mask = [0; 2].map(|_| self.function.new_reg(Bank::Scalar));
        let [set, updated, old, last] = [0; 4].map(|_| Operand::Virtual(self.function.tuple(mask)));
        self.push(Op::Machine(Opcode::s_mov_b64), &[set], &[Operand::Const(0)]);
        self.code(nesting);
        self.push(Op::Machine(Opcode::s_or_b64), &[updated], &[old, Operand::Physical(Reg::EXEC)]);
        self.code(nesting);
        self.push(Op::Machine(Opcode::s_mov_b64), &[Operand::Physical(Reg::EXEC)], &[last]);
    }

    fn code(&mut self, nesting: u32) {
        for _ in 0..self.random.u32(1..10) {
            match self.random.u32(..10) {
                0 | 1 if nesting > 0 => self.branch(nesting - 1),
                2 if nesting > 0 => self.repeat(nesting - 1),
                3 if nesting > 0 => self.gather(nesting - 1),
                _ => self.inst(),
            }
        }
    }
}

fn generate(seed: u64, last: Op) -> Function {
    let mut random = Rng::with_seed(seed);
    let frame = Frame { has_calls: random.u32(..3) == 0, size: [0, 4080][random.usize(..2)], ..Frame::default() };
    let mut function = Function { frame, ..Function::default() };
    let block = function.blocks.push(Block::default());
    let [scalars, vectors] = [0; 2].map(|_| [4, 30, 120][random.usize(..3)]);
    let mut generator = Generator { random, function, block, depth: 0, values: Vec::new(), scalars };
    for slot in 0..scalars + vectors {
        let reg = generator.function.new_reg(if slot < scalars { Bank::Scalar } else { Bank::Vector });
        let op = generator.asm(Output::Plain);
        let tuple = generator.function.tuple([reg]);
        generator.push(op, &[Operand::Virtual(tuple)], &[]);
        generator.values.push(reg);
    }
    generator.code(2);
    for reg in generator.values.clone() {
        let op = generator.asm(Output::Plain);
        let tuple = generator.function.tuple([reg]);
        generator.push(op, &[], &[Operand::Virtual(tuple)]);
    }
    generator.push(last, &[], &[]);
    generator.function
}

fn fiji() -> FunctionTarget {
    let options =
        TargetOptions { triple: Some("amdgcn-amd-amdhsa".into()), cpu: Some("fiji".into()), ..Default::default() };
    Target::new(&options, ModuleTarget::default()).unwrap().for_function(|_| None)
}

fn context(target: &FunctionTarget, startup: Option<Startup>) -> Context<'_> {
    Context {
        target,
        startup,
        scratch_symbols: None,
        max_group_size: 1024,
        waves_per_eu: 1..=10,
        lds_bytes: 0,
        callee_vgprs: None,
        verify: true,
        span: Span::NONE,
        work: Box::leak(Box::default()),
    }
}

#[test]
fn the_checker_follows_a_value_through_a_spill() {
    let mut function = Function::default();
    let [first, second] = [0; 2].map(|_| function.new_reg(Bank::Vector));
    let [def_first, def_second, source] = [first, second, first].map(|reg| Operand::Virtual(function.tuple([reg])));
    let insts = vec![
        function.inst(Op::Entry, &[def_first], &[]),
        function.inst(Op::Entry, &[def_second], &[]),
        function.inst(Op::Return, &[], &[source]),
    ];
    function.blocks.push(Block { insts: insts.clone(), ..Block::default() });
    let target = fiji();
    let context = context(&target, None);
    let frame = FrameLayout::new(&function, &context);
    let in_v0 = |index: usize| Event::Inst(&insts[index], vec![Reg::vgpr(0, 1).into()]);
    let v0 = Location::Register(Reg::vgpr(0, 1));
    let store = |slot| Event::Transfer(Transfer::Move(Move { to: Location::Slot(SpillSlot(slot)), from: v0 }));
    let load = |slot| Event::Transfer(Transfer::Move(Move { to: v0, from: Location::Slot(SpillSlot(slot)) }));
    let passes = |events| check(&function, &MachineFlow::new(&function), &frame, &[events]).is_ok();
    assert!(passes(vec![in_v0(0), store(0), in_v0(1), load(0), in_v0(2)]));
    assert!(!passes(vec![in_v0(0), in_v0(1), in_v0(2)]));
    assert!(!passes(vec![in_v0(0), store(1), in_v0(1), load(0), in_v0(2)]));
    assert!(!passes(vec![in_v0(0), in_v0(1), store(0), load(0), in_v0(2)]));
}

#[test]
fn random_functions_pass_the_checker() {
    let target = fiji();
    let mut sgpr_spills = 0;
    let mut vgpr_spills = 0;
    for seed in 0..24 {
        let startup = (seed % 3 != 0).then(|| Startup::new(&Usage::default(), &KernelArgs::default(), &target));
        let last = if startup.is_some() { Op::Machine(Opcode::s_endpgm) } else { Op::Return };
        let function = generate(seed, last);
        let context = context(&target, startup);
        let flow = MachineFlow::new(&function);
        let mut listing = Listing::new(&function);
        crate::codegen::Schedule::new(&listing, &flow, &context, 0).apply(&mut listing, &flow);
        let allocated = allocate(&listing, &flow, &context)
            .unwrap_or_else(|error| panic!("{function}seed {seed}: {}", error.message()));
        assert!(allocated.resources.registers.vgprs <= 64, "seed {seed}");
        verify_code(&allocated.code, &CodeContext { target: &target, is_kernel: startup.is_some() }).unwrap();
        sgpr_spills += allocated.resources.sgpr_spills;
        vgpr_spills += allocated.resources.vgpr_spills;
    }
    assert!(sgpr_spills > 0 && vgpr_spills > 0);
}
