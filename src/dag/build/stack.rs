//! The frame's objects, and the stack that grows at run time. A wave has one stack pointer for all its lanes.

use smallvec::smallvec;

use super::Builder;
use crate::abi::calls::{FRAME_POINTER, STACK_ALIGN, STACK_POINTER};
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Op as NodeOp, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{Align, Block, Intrinsic, Op, Sign, Type, Value};
use crate::isa::{Condition, Opcode};

/// The frame.
impl Builder<'_, '_> {
    /// The private address of a byte of this function's frame.
    pub(super) fn frame_address(&mut self, offset: u32) -> Node {
        if self.function.is_kernel() {
            return self.dag.int(offset);
        }
        let pointer = if self.mir.frame.moves_stack() { FRAME_POINTER } else { STACK_POINTER };
        let base = self.dag.intern(NodeOp::Stack(pointer), &[], Shape::DWORD, Unit::Scalar);
        self.dag.add_const(base, offset)
    }

    /// The private address at which the arguments of a call go.
    pub(super) fn outgoing_arguments(&mut self) -> Node {
        self.dag.fresh(NodeOp::Stack(STACK_POINTER), &[], Shape::DWORD, Unit::Scalar)
    }

    /// Takes room in the frame, and gives its address.
    pub(super) fn stack_object(&mut self, size: u64, align: Align) -> Result<Node> {
        // A callable function's frame has only the stack's alignment. An object that needs more gets slack, and its
        // address is rounded down at run time.
        let slack = if self.function.is_kernel() { 0 } else { align.bytes().saturating_sub(STACK_ALIGN) };
        let offset = Align::of(align.bytes() - slack).round_up(self.mir.frame.size.into());
        let end = offset.saturating_add(slack).saturating_add(size);
        let limit = self.dag.target.processor.max_scratch_bytes();
        if end > limit.into() {
            let message = format!("the stack frame is past the limit of {limit} bytes of scratch for each lane");
            return Err(Error::plain(message));
        }
        self.mir.frame.size = end.next_multiple_of(4) as u32;

        let address = self.frame_address((offset + slack) as u32);
        Ok(if slack == 0 { address } else { self.round_down(address, align.bytes()) })
    }

    pub(super) fn alloca(&mut self, inst: Value, element: Type, align: Align) -> Result<Node> {
        let count = self.body.operand(inst, 0);
        let element_size = self.types.size(element);
        match self.body.int(count) {
            Some(count) if self.dag.block == Block::ENTRY => {
                let size = element_size.saturating_mul(count.try_into().unwrap_or(u64::MAX));
                let address = self.stack_object(size, align.max(Align::of(4)))?;
                // Only in a kernel is the address a constant.
                if let (Some(start), Some(notes)) = (self.dag.as_const(address), &mut self.dag.notes)
                    && (count > 1 || element.is_aggregate())
                {
                    notes.place(inst, start..start + size as u32);
                }
                Ok(address)
            }
            _ => Ok(self.dynamic_alloca(count, element_size as u32, align)),
        }
    }

    fn round_down(&mut self, address: Node, align: u64) -> Node {
        self.dag.and_const(address, (align as u32).wrapping_neg())
    }

    fn round_up(&mut self, address: Node, align: u64) -> Node {
        let past = self.dag.add_const(address, (align - 1) as u32);
        self.round_down(past, align)
    }
}

/// The stack beyond the frame.
impl Builder<'_, '_> {
    fn dynamic_alloca(&mut self, count: Value, element_size: u32, align: Align) -> Node {
        let elements = self.resized_element(count, 0, 32, Sign::Unsigned);
        let element_size = self.dag.int(element_size);
        let mut size = self.dag.mul(elements, element_size);
        if !self.is_uniform(count) {
            size = self.uniform_upper_bound(size);
        }

        let top = self.stack_top();
        let address = self.round_up(top, align.bytes());
        let end = self.dag.add(address, size);
        let end = self.round_up(end, STACK_ALIGN);
        self.set_stack_top(end);
        address
    }

    /// A size that is no less than any active lane's: the union of their bits, found by a ballot for each bit.
    fn uniform_upper_bound(&mut self, size: Node) -> Node {
        let wave = self.dag.wave();
        let no_lanes: Pieces = smallvec![self.dag.int(0); wave.mask_dwords.into()];
        let mut bound = self.dag.int(0);
        for position in 0..=self.dag.target.processor.max_scratch_bytes().ilog2() {
            let is_set = self.dag.test_bits(size, 1 << position);
            let lanes = self.ballot(is_set);
            let is_set_anywhere = self.dag.compare_pieces(Condition::Lg, Sign::Unsigned, &lanes, &no_lanes);
            let bit = self.dag.bool_to_int(is_set_anywhere, 1 << position);
            bound = self.dag.or(bound, bit);
        }
        bound
    }

    /// The private address at which the stack ends at this point.
    pub(super) fn stack_top(&mut self) -> Node {
        if !self.mir.frame.moves_stack() {
            return self.frame_address(0);
        }
        self.dag.fresh(NodeOp::StackSave, &[], Shape::DWORD, Unit::Scalar)
    }

    fn set_stack_top(&mut self, top: Node) {
        let top = self.dag.scalar_copy(top);
        let count = Operand::Imm(self.dag.target.stack_shift().into());
        self.dag.add_ordered(Opcode::s_lshl_b32, &[Operand::Physical(STACK_POINTER)], &[top.into(), count]);
    }

    /// Lowers `llvm.stackrestore`. It gives back the stack above `saved`, unless lanes that wait elsewhere may still
    /// own some of it. Keeping the stack is always right, but in a loop there would be no bound to it.
    pub(super) fn restore_stack(&mut self, saved: Value) -> Result<()> {
        let block = self.dag.block;
        let lanes_may_wait = self.uniformity.linear.resume(block).is_some();
        if self.is_uniform(saved) && (!lanes_may_wait || self.no_lane_keeps_stack(saved)) {
            let top = self.pieces(saved)[0];
            self.set_stack_top(top);
        } else if self.flow.loops.innermost(block).is_some() {
            let error = Error::plain("lanes that take different ways out of a loop cannot each restore the stack");
            return Err(error.with_help("allocate the array before the loop"));
        }
        Ok(())
    }

    /// Whether each lane that ran the `llvm.stacksave` either reaches the current block, or has no more use for its
    /// part of the stack when it passes the block by.
    fn no_lane_keeps_stack(&self, saved: Value) -> bool {
        if self.body.op(saved) != Op::Intrinsic(Intrinsic::StackSave) {
            return false;
        }
        let position = self.flow.position(self.dag.block);
        let is_harmless = |&to: &Block| self.flow.position(to) <= position || self.restores_stack_first(to);

        // Look at the edges out of the blocks from the one before this back to the one that saved the stack.
        let mut later = self.dag.block;
        for &earlier in self.flow.order[..position as usize].iter().rev() {
            if self.body[later].insts.contains(&saved) {
                break;
            }
            if !self.flow.cfg.successors(earlier).iter().all(is_harmless) {
                return false;
            }
            later = earlier;
        }
        true
    }

    /// Whether a block gives back the stack before anything can overwrite it or need it.
    fn restores_stack_first(&self, block: Block) -> bool {
        let is_harmless = |op: &Op| match op {
            Op::Load(_) | Op::Store(_) => !self.mir.frame.has_calls,
            Op::Alloca(..) => false,
            op => op.effects().is_empty() || op.is_order_hint(),
        };
        let mut ops = self.body[block].insts.iter().map(|&inst| self.body.op(inst));
        ops.find(|op| !is_harmless(op)) == Some(Op::Intrinsic(Intrinsic::StackRestore))
    }
}
