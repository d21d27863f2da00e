//! The intrinsics that steer the scheduler. None of them becomes an instruction.

use super::Builder;
use crate::ir::Value;
use crate::mir::{self, InstGroup, InstKinds, OrderHint};

impl Builder<'_, '_> {
    /// An empty statement, which the scheduler lets nothing pass. The mask names the kinds of instruction that may
    /// cross. Of those, only loads gain by it, so the barrier stays unless it admits them all.
    pub(super) fn scheduling_barrier(&mut self, inst: Value) {
        let may_cross = InstKinds::from_mask(self.immediate(inst, 0));
        if !may_cross.contains(InstKinds::VMEM_READ | InstKinds::LDS_READ) {
            // Loads of two versions do not merge.
            self.versions.write_all();
            let statement = self.mir.asms.push(mir::Asm::new(String::new(), self.body[inst].span));
            self.dag.add_ordered_pseudo(mir::Op::Asm(statement), &[], &[]);
            self.add_hint(OrderHint::Barrier(statement));
        }
    }

    /// Only groups with the same third operand have to keep their order. One sequence of them all does that too.
    pub(super) fn scheduling_group(&mut self, inst: Value) {
        let kinds = InstKinds::from_mask(self.immediate(inst, 0));
        let size = self.immediate(inst, 1) as u32;
        if !kinds.is_empty() && size > 0 {
            self.add_hint(OrderHint::Group(InstGroup { kinds, size }));
        }
    }

    /// The first two strategies of `iglp.opt` are for GEMM, and the next two for attention.
    pub(super) fn scheduling_strategy(&mut self, inst: Value) {
        match self.immediate(inst, 0) {
            0 | 1 => self.add_hint(OrderHint::Alternate(InstKinds::LDS)),
            2 | 3 => self.add_hint(OrderHint::Alternate(InstKinds::TRANSCENDENTAL)),
            _ => {}
        }
    }

    fn add_hint(&mut self, hint: OrderHint) {
        self.blocks[self.dag.block].hints.push(hint);
    }
}
