//! The frame's objects, and the stack that grows at run time. A wave has one stack pointer for all its lanes.

use super::Builder;
use crate::abi::calls::{FRAME_POINTER, STACK_ALIGN, STACK_POINTER};
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Op as Do, Unit};
use crate::diag::{Error, Result};
use crate::ir::{Align, Block, Intrinsic, Op, Type, Value};
use crate::isa::{Condition, Number, Opcode, Processor};
use crate::mir::Effect;

const MAX_FRAME_BYTES: u64 = Processor::MAX_SCRATCH_BYTES as u64;

impl Builder<'_, '_> {
    /// The private address of a byte of this function's frame.
    pub(super) fn frame_address(&mut self, offset: u32) -> Node {
        if self.function.is_kernel() {
            return self.dag.int(offset);
        }
        let pointer = if self.mir.frame.moves_stack() { FRAME_POINTER } else { STACK_POINTER };
        let base = self.dag.intern(Do::Stack(pointer), &[], Kind::DWORD, Unit::Scalar);
        self.dag.add_const(base, offset)
    }

    /// Where the arguments of a call go.
    pub(super) fn outgoing_arguments(&mut self) -> Node {
        self.dag.fresh(Do::Stack(STACK_POINTER), &[], Kind::DWORD, Unit::Scalar)
    }

    /// The private address at which the stack ends at this point.
    pub(super) fn stack_top(&mut self) -> Node {
        if !self.mir.frame.moves_stack() {
            return self.frame_address(0);
        }
        self.dag.fresh(Do::StackMark, &[], Kind::DWORD, Unit::Scalar)
    }

    /// Gives back the stack above `mark`, unless lanes that wait elsewhere may still own some of it. Keeping it is
    /// always right, but in a loop there would be no bound to it.
    pub(super) fn restore_stack(&mut self, mark: Value) -> Result<()> {
        let (block, flow) = (self.dag.block, self.flow);
        let is_saved = self.body.op(mark) == Op::Intrinsic(Intrinsic::StackSave);
        // Lanes that leave are safe if they give the stack back before anything can overwrite or need their part.
        let restores_first = |to: Block| {
            let is_safe = |op: &Op| match op {
                Op::Load(_) | Op::Store(_) => !self.mir.frame.has_calls,
                op => !matches!(op, Op::Alloca(..)) && op.effects().is_empty(),
            };
            let mut ops = self.body[to].insts.iter().map(|&inst| self.body.op(inst));
            ops.find(|op| !is_safe(op)) == Some(Op::Intrinsic(Intrinsic::StackRestore))
        };
        let all_lanes_arrive = || {
            let between = flow.order[..flow.position(block) as usize].iter().rev();
            let inner = between.scan(self.body[block].insts.contains(&mark), |is_done, &earlier| {
                (!std::mem::replace(is_done, self.body[earlier].insts.contains(&mark))).then_some(earlier)
            });
            inner
                .flat_map(|from| flow.cfg.successors(from))
                .all(|&to| flow.position(to) <= flow.position(block) || restores_first(to))
        };
        if self.is_uniform(mark) && (self.uniformity.linear.resume(block).is_none() || is_saved && all_lanes_arrive()) {
            let top = self.pieces(mark)[0];
            self.set_stack_top(top);
        } else if flow.loops.innermost(block).is_some() {
            return Err(Error::plain("lanes that take different ways out of a loop cannot each restore the stack")
                .with_help("allocate the array before the loop"));
        }
        Ok(())
    }

    /// The stack pointer counts the bytes of all lanes.
    fn set_stack_top(&mut self, top: Node) {
        let sources = [self.dag.scalar_copy(top).into(), Operand::Imm(Processor::WAVE_SIZE.ilog2().into())];
        self.dag.selected(
            Machine::new(Opcode::s_lshl_b32, &[Operand::Physical(STACK_POINTER)], &sources)
                .with_effect(Effect::Ordered),
        );
    }

    /// Takes room in the frame. A callable function's frame is only so aligned, and more is found at run time.
    pub(super) fn stack_object(&mut self, size: u64, align: Align) -> Result<Node> {
        let slack = if self.function.is_kernel() { 0 } else { align.bytes().saturating_sub(STACK_ALIGN) };
        let offset = Align::of(align.bytes() - slack).round_up(self.mir.frame.size.into());
        let end = offset.saturating_add(slack).saturating_add(size);
        if end > MAX_FRAME_BYTES {
            return Err(Error::plain(format!(
                "the stack frame is past the limit of {MAX_FRAME_BYTES} bytes of scratch for each lane"
            )));
        }
        self.mir.frame.size = end.next_multiple_of(4) as u32;
        let address = self.frame_address((offset + slack) as u32);
        Ok(if slack == 0 { address } else { self.dag.mask(address, (align.bytes() as u32).wrapping_neg()) })
    }

    pub(super) fn alloca(&mut self, inst: Value, object: Type, align: Align) -> Result<Node> {
        let (count, size) = (self.body.operand(inst, 0), self.types.size(object));
        if let Some(count) = self.body.int(count).filter(|_| self.dag.block == Block::ENTRY) {
            return self
                .stack_object(size.saturating_mul(count.try_into().unwrap_or(u64::MAX)), align.max(Align::of(4)));
        }
        let (elements, size) = (self.index(count, 0, 32, false), self.dag.int(size as u32));
        let bytes = self.dag.mul(elements, size);
        let bytes = if self.is_uniform(count) { bytes } else { self.wave_bound(bytes) };
        let round_up = |this: &mut Self, address, align: u64| {
            let past = this.dag.add_const(address, (align - 1) as u32);
            this.dag.mask(past, (align as u32).wrapping_neg())
        };
        let top = self.stack_top();
        let address = round_up(self, top, align.bytes());
        let end = self.dag.add(address, bytes);
        let end = round_up(self, end, STACK_ALIGN);
        self.set_stack_top(end);
        Ok(address)
    }

    /// A uniform size that is no less than any lane's: the union of their bits.
    fn wave_bound(&mut self, size: Node) -> Node {
        let (mut bound, none) = (self.dag.int(0), self.dag.int64(0));
        for bit in (0..=MAX_FRAME_BYTES.ilog2()).map(|position| 1 << position) {
            let own = self.dag.mask(size, bit);
            let is_set = self.dag.compare_with(Condition::Lg, Number::U32, own, 0);
            let lanes = self.ballot(is_set);
            let in_any = self.dag.compare(Condition::Lg, Number::U64, lanes, none);
            let bit = self.dag.bool_to_int(in_any, bit);
            bound = self.dag.or(bound, bit);
        }
        bound
    }
}
