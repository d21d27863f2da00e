//! One work-item: its call stack and its control flow. It runs alone until it needs other work-items.

use super::frame::CallFrame;
use super::memory::{self, AddressSpaces, MAX_STACK};
use super::mode::ModeRegister;
use super::operation::Calculator;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation, SharedState, assembly};
use crate::ir::{AddrSpace, Align, Block, Body, Effects, FuncId, Intrinsic, Op, Param, ParamAttrs, Type, Value};
use crate::isa::Hwreg;
use crate::run::RunError;
use crate::run::launch::WorkGroup;
use crate::run::wave_sync::Ticket;
use cranelift_entity::EntityRef;
use smallvec::SmallVec;

const MAX_CALL_DEPTH: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemState {
    Running,
    /// Its next instruction involves the other lanes of its wave.
    AtWaveOperation,
    AtBarrier,
    AtWaveSync(Ticket),
    Ended,
}

pub struct WorkItem {
    pub state: ItemState,
    pub group_id: [u32; 3],
    pub id: [u32; 3],
    /// The number of its wave within the group.
    pub wave: usize,
    pub lane: usize,
    /// Its private memory.
    pub stack: Vec<u8>,
    pub mode: ModeRegister,
    frames: Vec<CallFrame>,
}

/// An instruction that is about to run, with the values of its operands.
pub struct ReadyInst<'a> {
    pub body: &'a Body,
    pub inst: Value,
    pub op: Op,
    pub ty: Type,
    pub args: &'a [Datum],
}

impl<'a> ReadyInst<'a> {
    pub fn operand(&self, index: usize) -> TypedDatum<'a> {
        TypedDatum { ty: self.body.ty(self.body.operand(self.inst, index)), datum: &self.args[index] }
    }

    pub fn operands(&self) -> SmallVec<[TypedDatum<'a>; 4]> {
        (0..self.args.len()).map(|index| self.operand(index)).collect()
    }

    /// The block that a branch or a switch goes to.
    fn branch_target(&self) -> Block {
        let label = match self.op {
            Op::CondBr if !self.args[0].is_true() => 1,
            Op::Switch => (1..self.args.len()).find(|&case| self.args[case] == self.args[0]).unwrap_or(0),
            _ => 0,
        };
        self.body.labels(self.inst)[label]
    }
}

impl WorkItem {
    /// The work-item with this index in its group, about to run the kernel's first instruction.
    pub fn new(invocation: &Invocation, kernel: FuncId, args: &[Datum], group: WorkGroup, index: u32) -> WorkItem {
        WorkItem {
            state: ItemState::Running,
            group_id: group.id,
            id: group.item_id(index),
            wave: index as usize / invocation.wave_size,
            lane: index as usize % invocation.wave_size,
            stack: Vec::new(),
            mode: ModeRegister::at_start(&invocation.target),
            frames: vec![CallFrame::new(invocation, kernel, args, 0)],
        }
    }

    pub fn frame(&self) -> &CallFrame {
        self.frames.last().expect("the kernel's frame stays")
    }

    fn calculator<'a>(&self, invocation: &'a Invocation) -> Calculator<'a> {
        Calculator { mode: self.mode, ..invocation.calculator() }
    }

    fn frame_mut(&mut self) -> &mut CallFrame {
        self.frames.last_mut().expect("the kernel's frame stays")
    }

    /// Ends the instruction that the work-item waits at, with this result.
    pub fn resume(&mut self, invocation: &Invocation, result: Option<Datum>) {
        let frame = self.frame_mut();
        let inst = frame.next_inst(frame.body(invocation));
        frame.finish_inst(inst, result);
        self.state = ItemState::Running;
    }

    /// How far it has come. A wave's lanes with equal progress run together, and those with less run first.
    pub fn progress(&self, invocation: &Invocation) -> Vec<usize> {
        let mut progress = Vec::new();
        for frame in &self.frames {
            frame.append_progress(invocation, &mut progress);
        }
        progress
    }

    /// Adds the line and the work-item to the reason why its next instruction failed.
    pub fn describe(&self, invocation: &Invocation, reason: &str) -> RunError {
        let body = self.frame().body(invocation);
        let span = body[self.frame().next_inst(body)].span;
        let line = invocation.module.sources.line_number(span).map(|line| format!("line {line}, ")).unwrap_or_default();
        let source =
            invocation.module.locations.describe(span.location).map(|at| format!("{at}, ")).unwrap_or_default();
        RunError(format!("{reason} ({source}{line}work-item {:?} of group {:?})", self.id, self.group_id))
    }

    pub fn run(&mut self, invocation: &Invocation, shared: &mut SharedState) -> Interpreted<()> {
        // The launch's limit counts an instruction once for a whole wave.
        let step_limit = invocation.launch.step_limit.saturating_mul(invocation.wave_size as u64);
        let mut args = Vec::new();
        while self.state == ItemState::Running {
            shared.steps += 1;
            if shared.steps > step_limit {
                return Err("the step limit is reached".into());
            }
            let frame = self.frame_mut();
            let body = frame.body(invocation);
            let inst = frame.next_inst(body);
            args.clear();
            for &operand in body.operands(inst) {
                args.push(frame.get(invocation, &shared.memory, operand));
            }
            let ready = ReadyInst { body, inst, op: body.op(inst), ty: body.ty(inst), args: &args };
            self.step(invocation, shared, &ready)?;
        }
        Ok(())
    }

    fn step(&mut self, invocation: &Invocation, shared: &mut SharedState, ready: &ReadyInst) -> Interpreted<()> {
        let memory = &mut shared.memory;
        match ready.op {
            Op::Br | Op::CondBr | Op::Switch => self.frame_mut().jump(invocation, memory, ready.branch_target()),
            Op::Call(callee, _) => self.call(invocation, memory, ready, callee, ready.args)?,
            Op::CallIndirect(_) => {
                let (address, args) = ready.args.split_last().expect("a call has a callee");
                let index = memory::function_index(address.word());
                let index = index.filter(|&index| index < invocation.module.functions.len());
                let callee = FuncId::new(index.ok_or("a call to no function")?);
                self.call(invocation, memory, ready, callee, args)?;
            }
            Op::Ret if self.frames.len() > 1 => {
                let callee = self.frames.pop().expect("there are two frames");
                self.stack.truncate(callee.caller_stack_size);
                self.resume(invocation, ready.args.first().cloned());
            }
            Op::Ret | Op::Intrinsic(Intrinsic::EndPgm) => self.state = ItemState::Ended,
            Op::Unreachable => return Err("`unreachable` is reached".into()),
            Op::Intrinsic(Intrinsic::Barrier | Intrinsic::BarrierWait) => self.state = ItemState::AtBarrier,
            // Lanes of one wave may pass values through memory with only a fence between.
            Op::Fence(_) | Op::ReadRegister(_) => self.state = ItemState::AtWaveOperation,
            Op::Intrinsic(intrinsic) if intrinsic.effects().contains(Effects::CONVERGENT) => {
                self.state = ItemState::AtWaveOperation;
            }
            _ => {
                let result = self.evaluate(invocation, shared, ready)?;
                self.frame_mut().finish_inst(ready.inst, result);
            }
        }
        Ok(())
    }

    /// Runs an instruction after which the work-item goes straight on, and gives its result if it has one.
    fn evaluate(
        &mut self,
        invocation: &Invocation,
        shared: &mut SharedState,
        ready: &ReadyInst,
    ) -> Interpreted<Option<Datum>> {
        let types = &invocation.module.types;
        let result = match ready.op {
            Op::Alloca(element, align) => {
                let address = self.allocate(types.size(element).saturating_mul(ready.args[0].word()), align)?;
                memory::cast(address, AddrSpace::Private, ready.ty.space().expect("it is a pointer")).into()
            }
            Op::Gep(_) => invocation.calculator().element_address(ready),
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => {
                return self.access(invocation, &mut shared.memory, ready);
            }
            Op::Buffer(access) => return self.buffer_access(invocation, &mut shared.memory, ready, access.action),
            Op::Asm(id) => return assembly::run(&invocation.module.asms[id], types, ready),
            Op::Intrinsic(intrinsic) => return self.intrinsic(invocation, shared, ready, intrinsic),
            op => self.calculator(invocation).compute(op, ready.ty, &ready.operands())?,
        };
        Ok(Some(result))
    }

    fn intrinsic(
        &mut self,
        invocation: &Invocation,
        shared: &mut SharedState,
        ready: &ReadyInst,
        intrinsic: Intrinsic,
    ) -> Interpreted<Option<Datum>> {
        use Intrinsic::*;
        if let Some(word) = self.environment(invocation, shared, intrinsic, ready.args)? {
            return Ok(Some(word.into()));
        }
        let memory = &mut shared.memory;
        match intrinsic {
            Trap => return Err("a trap".into()),
            SetHalt if ready.args[0].word() & 1 != 0 => return Err("the wave halts".into()),
            Assume if ready.args.first().is_some_and(|holds| !holds.is_true()) => {
                return Err("an assumption is false".into());
            }
            Memcpy | Memmove => self.copy_bytes(memory, ready)?,
            Memset => self.fill_bytes(memory, ready)?,
            MemsetPattern => self.fill_with_pattern(invocation, memory, ready)?,
            MaskedLoad | MaskedGather | ExpandLoad => return self.masked_load(invocation, memory, ready).map(Some),
            MaskedStore | MaskedScatter | CompressStore => self.masked_store(invocation, memory, ready)?,
            SetReg => self.mode.write(Hwreg::from_bits(ready.args[0].word()), ready.args[1].word())?,
            VaStart => self.start_va_list(memory, ready)?,
            LoadToLds => self.load_to_lds(memory, ready)?,
            StackSave => return Ok(Some((self.stack.len() as u64).into())),
            StackRestore => self.stack.truncate(ready.args[0].word() as usize),
            // These are hints, or change only the timing.
            Assume | LifetimeStart | LifetimeEnd | SchedBarrier | SchedGroupBarrier | IglpOpt | DebugTrap => {}
            Sleep | SetPrio | Nop | SetHalt | IncPerfLevel | DecPerfLevel | TraceData => {}
            _ => return self.calculator(invocation).compute(ready.op, ready.ty, &ready.operands()).map(Some),
        }
        Ok(None)
    }

    /// Makes room on the stack, and gives its private address.
    fn allocate(&mut self, size: u64, align: Align) -> Interpreted<u64> {
        // In old IR, the private address 0 is null.
        let address = align.round_up(self.stack.len().max(1) as u64);
        if address.saturating_add(size) > MAX_STACK {
            return Err("the stack overflows".into());
        }
        self.stack.resize((address + size) as usize, 0);
        Ok(address)
    }

    fn call(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        ready: &ReadyInst,
        callee: FuncId,
        args: &[Datum],
    ) -> Interpreted<()> {
        let function = &invocation.module.functions[callee];
        if invocation.block_orders[callee].is_none() {
            return Err(format!("'{}' has no body", function.name));
        }
        let fixed_args = function.fixed_arguments(args);
        let passed = (0..fixed_args.len()).map(|index| ready.operand(index).ty);
        if function.result.ty != ready.ty || !passed.eq(function.params.iter().map(|param| param.ty)) {
            return Err(format!("a call does not match the signature of '{}'", function.name));
        }
        if self.frames.len() == MAX_CALL_DEPTH {
            return Err("the stack overflows".into());
        }
        let stack_size = self.stack.len();
        let mut args = fixed_args.to_vec();
        for (param, arg) in function.params.iter().zip(&mut args) {
            if param.attrs.contains(ParamAttrs::BYVAL)
                && let Some(space) = param.ty.space()
            {
                *arg = self.copy_by_value(invocation, memory, param, space, arg.word())?.into();
            }
        }
        let mut frame = CallFrame::new(invocation, callee, &args, stack_size);
        if let Op::Call(_, site) = ready.op
            && function.variadic
        {
            let params = &invocation.module.call_sites[site].params[args.len()..];
            let address = self.stack_variable_arguments(invocation, memory, params, &ready.args[args.len()..])?;
            frame.variable_arguments = Some(memory::cast(address, AddrSpace::Private, AddrSpace::Flat));
        }
        self.frames.push(frame);
        Ok(())
    }

    /// Lays out a call's variable arguments, and gives their private address. A front end reads them through that
    /// address, so the layout is part of the IR's meaning.
    fn stack_variable_arguments(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        params: &[Param],
        args: &[Datum],
    ) -> Interpreted<u64> {
        let types = &invocation.module.types;
        let start = self.allocate(0, Align::VARIADIC_SLOT)?;
        for (param, arg) in params.iter().zip(args) {
            let size = types.size(param.passed_type());
            let slot = self.allocate(size, Align::VARIADIC_SLOT)? as usize;
            match param.ty.space() {
                Some(space) if param.is_in_memory() => {
                    let bytes = memory.bytes(&mut self.stack, space, arg.word(), size)?.to_vec();
                    self.stack[slot..].copy_from_slice(&bytes);
                }
                _ => arg.write(types, param.ty, &mut self.stack[slot..]),
            }
        }
        Ok(start)
    }

    /// Copies a `byval` argument to the stack, and gives the copy's address in the parameter's space.
    fn copy_by_value(
        &mut self,
        invocation: &Invocation,
        memory: &mut AddressSpaces,
        param: &Param,
        space: AddrSpace,
        address: u64,
    ) -> Interpreted<u64> {
        let types = &invocation.module.types;
        let size = types.size(param.pointee);
        let bytes = memory.bytes(&mut self.stack, space, address, size)?.to_vec();
        let copy = self.allocate(size, param.align.unwrap_or(types.align(param.pointee)))?;
        self.stack[copy as usize..].copy_from_slice(&bytes);
        Ok(memory::cast(copy, AddrSpace::Private, space))
    }
}
