//! One work-item: its call stack, its control flow and its memory accesses. It runs alone until it needs other lanes.

use super::memory::{self, MAX_STACK, Memory};
use super::operation::{Calculator, unknown};
use super::value::Datum;
use super::{Fault, Flow, Program, WAVE_SIZE};
use crate::graph::Loop;
use crate::ir::{
    AddrSpace, Align, Block, Body, Effects, FuncId, GepStep, Intrinsic, Op, ParamAttrs, Symbol, Type, Value,
};
use crate::run::RunError;
use cranelift_entity::{EntityRef, SecondaryMap};
use num_bigint::BigInt;
use smallvec::SmallVec;

const MAX_CALL_DEPTH: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    /// Its next instruction involves the other lanes of its wave.
    AtWaveOperation,
    AtBarrier,
    Ended,
}

struct Frame {
    function: FuncId,
    block: Block,
    /// The next instruction's place in the block.
    index: usize,
    /// A constant is filled in at its first use.
    values: Vec<Option<Datum>>,
    /// How often each loop has gone round since it was entered.
    trips: SecondaryMap<Loop, usize>,
    stack_size: usize,
}

pub struct Item {
    pub state: State,
    group: [u32; 3],
    id: [u32; 3],
    lane: usize,
    frames: Vec<Frame>,
    stack: Vec<u8>,
}

impl Frame {
    fn new(program: &Program, function: FuncId, args: &[Datum], stack_size: usize) -> Frame {
        let body = &program.module.bodies[function];
        let mut values = vec![None; body.value_count()];
        body.args.iter().zip(args).for_each(|(param, arg)| values[param.index()] = Some(arg.clone()));
        Frame { function, block: Block::ENTRY, index: 0, values, trips: SecondaryMap::new(), stack_size }
    }

    fn flow<'a>(&self, program: &'a Program) -> &'a Flow {
        program.flows[self.function].as_ref().expect("a function that runs has a body")
    }

    fn get(&mut self, program: &Program, memory: &Memory, value: Value) -> Datum {
        if let Some(datum) = &self.values[value.index()] {
            return datum.clone();
        }
        let body = &program.module.bodies[self.function];
        let datum = match body.op(value) {
            Op::Int => Datum::Bits(body.big_int(value).expect("it is an integer")),
            Op::Float => body.float_bits(value).expect("it is a float").into(),
            Op::Composite => body.operands(value).iter().map(|&member| self.get(program, memory, member)).collect(),
            Op::Global(id) => memory.address_of(Symbol::Global(id)).into(),
            Op::Function(id) => memory.address_of(Symbol::Function(id)).into(),
            _ => Datum::zero(&program.module.types, body.ty(value)),
        };
        self.values[value.index()].insert(datum).clone()
    }

    fn jump(&mut self, program: &Program, memory: &Memory, target: Block) {
        let (body, loops) = (&program.module.bodies[self.function], &self.flow(program).loops);
        let (from, phis) = (self.block, body.phis(target));
        let input = |&phi: &Value| body.incoming_from(phi, from).expect("a phi has an entry for each predecessor");
        let inputs: Vec<Datum> = phis.iter().map(|phi| self.get(program, memory, input(phi))).collect();
        phis.iter().zip(inputs).for_each(|(phi, input)| self.values[phi.index()] = Some(input));
        if let Some(id) = loops.headed_by(target) {
            self.trips[id] = if loops.contains(id, from) { self.trips[id] + 1 } else { 0 };
        }
        (self.block, self.index) = (target, phis.len());
    }
}

impl Item {
    pub fn new(program: &Program, kernel: FuncId, args: &[Datum], group: [u32; 3], id: [u32; 3], index: usize) -> Item {
        let frames = vec![Frame::new(program, kernel, args, 0)];
        Item { state: State::Running, group, id, lane: index % WAVE_SIZE, frames, stack: Vec::new() }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the item has not ended")
    }

    /// The next instruction, and its function's body.
    pub fn next<'a>(&self, program: &Program<'a>) -> (&'a Body, Value) {
        let frame = self.frames.last().expect("the item has not ended");
        let body = &program.module.bodies[frame.function];
        (body, body[frame.block].insts[frame.index])
    }

    /// The operands of the instruction that it has stopped at.
    pub fn waiting_operands(&self, program: &Program) -> Vec<Datum> {
        let ((body, inst), frame) = (self.next(program), self.frames.last().expect("the item has not ended"));
        let read = |operand: &Value| frame.values[operand.index()].clone().expect("it was read before the stop");
        body.operands(inst).iter().map(read).collect()
    }

    /// Ends the next instruction with this result.
    pub fn resume(&mut self, program: &Program, result: Option<Datum>) {
        let (_, inst) = self.next(program);
        let frame = self.frame();
        frame.values[inst.index()] = result;
        frame.index += 1;
        self.state = State::Running;
    }

    /// How far it has come. A wave's lanes with equal progress run together, and those with less run first.
    pub fn progress(&self, program: &Program) -> Vec<usize> {
        let mut progress = Vec::new();
        for frame in self.frames.iter().rev() {
            let Flow { cfg, loops } = frame.flow(program);
            progress.extend([frame.index, cfg.position(frame.block)]);
            for id in std::iter::successors(loops.innermost(frame.block), |&id| loops.parent(id)) {
                progress.extend([frame.trips[id], cfg.position(loops.header(id))]);
            }
            progress.push(frame.function.index());
        }
        progress.reverse();
        progress
    }

    pub fn describe(&self, program: &Program, fault: &str) -> RunError {
        let (body, inst) = self.next(program);
        let before = body[inst].span.offset().and_then(|offset| program.module.source.get(..offset));
        let line = before.map(|text| format!("line {}, ", text.matches('\n').count() + 1)).unwrap_or_default();
        RunError(format!("{fault} ({line}work-item {:?} of group {:?})", self.id, self.group))
    }

    pub fn run(&mut self, program: &Program, memory: &mut Memory, steps: &mut u64) -> Result<(), Fault> {
        while self.state == State::Running {
            *steps += 1;
            if *steps / WAVE_SIZE as u64 > program.launch.step_limit {
                return Err("the step limit is reached".into());
            }
            self.step(program, memory)?;
        }
        Ok(())
    }

    fn step(&mut self, program: &Program, memory: &mut Memory) -> Result<(), Fault> {
        let (types, (body, inst)) = (&program.module.types, self.next(program));
        let (op, ty, operands) = (body.op(inst), body.ty(inst), body.operands(inst));
        let calculator = Calculator { types, rules: program.rules };
        let frame = self.frame();
        let args: SmallVec<[Datum; 3]> = operands.iter().map(|&operand| frame.get(program, memory, operand)).collect();
        let space = |index: usize| body.ty(operands[index]).space().expect("the operand is a pointer");
        let result = match op {
            Op::Br | Op::CondBr | Op::Switch => {
                let label = match op {
                    Op::Br => 0,
                    Op::CondBr => usize::from(!args[0].is_true()),
                    _ => (1..args.len()).find(|&case| args[case] == args[0]).unwrap_or(0),
                };
                frame.jump(program, memory, body.labels(inst)[label]);
                return Ok(());
            }
            Op::Ret if self.frames.len() > 1 => {
                let frame = self.frames.pop().expect("there are two");
                self.stack.truncate(frame.stack_size);
                args.into_iter().next()
            }
            Op::Ret | Op::Intrinsic(Intrinsic::EndPgm) => return self.stop(State::Ended),
            Op::Unreachable => return Err("`unreachable` is reached".into()),
            Op::Call(callee, _) => return self.call(program, memory, callee, &args),
            Op::CallIndirect(_) => {
                let (address, args) = args.split_last().expect("a call has a callee");
                let index = memory::function_index(address.word()).filter(|&index| index < program.flows.len());
                return self.call(program, memory, FuncId::new(index.ok_or("a call to no function")?), args);
            }
            Op::Alloca(element, align) => {
                let address = self.push(types.size(element).saturating_mul(args[0].word()), align)?;
                Some(memory::cast(address, AddrSpace::Private, ty.space().expect("it is a pointer")).into())
            }
            Op::Gep(_) => {
                let lane = |lane| {
                    let offsets = body.gep_steps(inst, types).zip(&args[1..]).map(|(step, index)| match step {
                        GepStep::Field(offset) => offset.into(),
                        GepStep::Scaled(value, stride) => {
                            index.lane(lane).number(body.ty(value).scalar_bits(), true) * stride
                        }
                    });
                    Datum::wrapped(offsets.sum::<BigInt>() + args[0].lane(lane).word(), ty.scalar_bits())
                };
                Some(if ty.is_vector() { (0..ty.lanes() as usize).map(lane).collect() } else { lane(0) })
            }
            Op::Load(access) | Op::Store(access) | Op::AtomicRmw(_, access) | Op::CmpXchg(access) => {
                let (ty, address) = (operands.get(1).map_or(ty, |&value| body.ty(value)), args[0].word());
                if Align::of(address) < access.align {
                    return Err(format!("an address is not a multiple of its alignment, {}", access.align.bytes()));
                }
                let bytes = memory.bytes(&mut self.stack, space(0), address, types.store_size(ty))?;
                let old = (!matches!(op, Op::Store(_))).then(|| Datum::read(types, ty, bytes));
                let (new, result) = match (op, old) {
                    (Op::AtomicRmw(op, _), Some(old)) => (Some(calculator.update(op, ty, &old, &args[1])?), Some(old)),
                    (Op::CmpXchg(_), Some(old)) => {
                        let matches = old == args[1];
                        (matches.then(|| args[2].clone()), Some(Datum::from_iter([old, matches.into()])))
                    }
                    (_, old) => (args.get(1).cloned(), old),
                };
                if let Some(new) = new {
                    new.write(types, ty, bytes);
                    memory.note_store(types, ty, address);
                }
                result
            }
            Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset) if !args[2].is_true() => None,
            Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove) => {
                let source = memory.bytes(&mut self.stack, space(1), args[1].word(), args[2].word())?.to_vec();
                memory.bytes(&mut self.stack, space(0), args[0].word(), args[2].word())?.copy_from_slice(&source);
                None
            }
            Op::Intrinsic(Intrinsic::Memset) => {
                memory.bytes(&mut self.stack, space(0), args[0].word(), args[2].word())?.fill(args[1].word() as u8);
                None
            }
            Op::Intrinsic(Intrinsic::StackSave) => Some((self.stack.len() as u64).into()),
            Op::Intrinsic(Intrinsic::StackRestore) => {
                self.stack.truncate(args[0].word() as usize);
                None
            }
            Op::Intrinsic(Intrinsic::Barrier) => return self.stop(State::AtBarrier),
            Op::Intrinsic(Intrinsic::Trap) => return Err("a trap".into()),
            Op::Intrinsic(Intrinsic::Assume) if !args[0].is_true() => return Err("an assumption is false".into()),
            Op::Intrinsic(intrinsic) if intrinsic.effects().contains(Effects::CONVERGENT) => {
                return self.stop(State::AtWaveOperation);
            }
            Op::Intrinsic(intrinsic) if let Some(word) = self.environment(program, intrinsic, &args) => {
                Some(word.into())
            }
            // Lanes of one wave may pass values through memory with only a fence between.
            Op::Fence(_) => return self.stop(State::AtWaveOperation),
            Op::Intrinsic(Intrinsic::RawBufferStore) => return Err(unknown(op)),
            Op::Intrinsic(_) if ty == Type::Void => None,
            Op::Asm(id) if ty == Type::Void && program.module.asms[id].text.trim().is_empty() => None,
            Op::Asm(_) | Op::ReadRegister(_) => return Err(unknown(op)),
            _ => {
                let typed: SmallVec<[_; 3]> = operands.iter().map(|&operand| body.ty(operand)).zip(&args).collect();
                Some(calculator.compute(op, ty, &typed)?)
            }
        };
        self.resume(program, result);
        Ok(())
    }

    fn stop(&mut self, state: State) -> Result<(), Fault> {
        self.state = state;
        Ok(())
    }

    /// Makes room on the stack.
    fn push(&mut self, size: u64, align: Align) -> Result<u64, Fault> {
        let address = align.round_up(self.stack.len() as u64);
        if address.saturating_add(size) > MAX_STACK {
            return Err("the stack overflows".into());
        }
        self.stack.resize((address + size) as usize, 0);
        Ok(address)
    }

    fn call(&mut self, program: &Program, memory: &mut Memory, callee: FuncId, args: &[Datum]) -> Result<(), Fault> {
        let (types, function) = (&program.module.types, &program.module.functions[callee]);
        let (body, inst) = self.next(program);
        let passed = body.operands(inst)[..args.len()].iter().map(|&arg| body.ty(arg));
        if program.flows[callee].is_none() {
            return Err(format!("'{}' has no body", function.name));
        } else if function.result.ty != body.ty(inst) || !passed.eq(function.params.iter().map(|param| param.ty)) {
            return Err(format!("a call does not match the signature of '{}'", function.name));
        } else if self.frames.len() == MAX_CALL_DEPTH {
            return Err("the stack overflows".into());
        }
        let (stack_size, mut args) = (self.stack.len(), args.to_vec());
        for (param, arg) in function.params.iter().zip(&mut args) {
            if let Some(space) = param.ty.space().filter(|_| param.attrs.contains(ParamAttrs::BYVAL)) {
                let size = types.size(param.pointee);
                let bytes = memory.bytes(&mut self.stack, space, arg.word(), size)?.to_vec();
                let copy = self.push(size, param.align.unwrap_or(types.align(param.pointee)))?;
                self.stack[copy as usize..].copy_from_slice(&bytes);
                *arg = memory::cast(copy, AddrSpace::Private, space).into();
            }
        }
        self.frames.push(Frame::new(program, callee, &args, stack_size));
        Ok(())
    }

    /// An intrinsic that tells a work-item where it is.
    fn environment(&self, program: &Program, intrinsic: Intrinsic, args: &[Datum]) -> Option<u64> {
        use Intrinsic::*;
        let count_below = |first_lane: usize| {
            let below = (args[0].word() << first_lane & ((1 << self.lane) - 1)).count_ones();
            below.wrapping_add(args[1].word() as u32).into()
        };
        Some(match intrinsic {
            WorkitemIdX => self.id[0].into(),
            WorkitemIdY => self.id[1].into(),
            WorkitemIdZ => self.id[2].into(),
            WorkgroupIdX => self.group[0].into(),
            WorkgroupIdY => self.group[1].into(),
            WorkgroupIdZ => self.group[2].into(),
            DispatchPtr => program.packet,
            KernargSegmentPtr => program.arguments,
            ImplicitArgPtr => program.hidden,
            ReturnAddress => 0,
            WavefrontSize => WAVE_SIZE as u64,
            MbcntLo => count_below(0),
            MbcntHi => count_below(32),
            _ => return None,
        })
    }
}
