//! Atomic operations. `memory_model.rs` adds what their orderings ask for.

use super::Builder;
use super::memory::MemoryRef;
use crate::analysis::Version;
use crate::dag::node::{Op as NodeOp, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, IntPredicate, Op, Value};
use crate::isa::Atomic;
use crate::lower::expand_intrinsics::hardware_atomic;

impl Builder<'_, '_> {
    /// Lowers `atomicrmw` or `cmpxchg`.
    pub(super) fn atomic(&mut self, inst: Value, target: MemoryRef) -> Result<Pieces> {
        let operands = &self.body.operands(inst)[1..];
        let ty = self.body.ty(operands[0]);
        let atomic = match self.body.op(inst) {
            Op::AtomicRmw(op, _) => hardware_atomic(op, ty),
            _ => Some(Atomic::Cmpswap),
        };
        let atomic = match atomic {
            Some(atomic) if matches!(ty.bits(), 32 | 64) && target.space != AddrSpace::Private => atomic,
            _ => return Err(Error::plain("this atomic operation is not supported")),
        };

        // The node takes the new value before the expected one, and `cmpxchg` after.
        let (base, memory) = self.memory_operand(target, 0, (ty.bits() / 8).into(), Version::INVARIANT);
        let mut args = Pieces::from_slice(&[base]);
        for &operand in operands.iter().rev() {
            args.push(self.bits_as_node(operand));
        }
        let old = self.dag.fresh(NodeOp::Atomic(atomic, memory), &args, self.dag[args[1]].shape, Unit::Vector);
        self.versions.write_all();

        let old = self.dag.parts(old);
        let mut result = self.unpack_bits(&old, ty);
        if let Some(&expected) = args.get(2) {
            let expected = self.dag.parts(expected);
            let has_swapped = self.compare(IntPredicate::Eq, ty.bits(), &old, &expected);
            result.push(has_swapped);
        }
        Ok(result)
    }
}
