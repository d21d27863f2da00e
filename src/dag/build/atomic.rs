//! Atomic operations, and the waits and invalidations that memory orderings ask for.
//!
//! A work-group shares one first-level cache, and its vector memory accesses complete in order. So within a work-group
//! only LDS and scalar accesses need a wait. Wider scopes wait for everything, and an acquire then drops that cache.

use super::Builder;
use super::memory::MemoryRef;
use crate::analysis::Version;
use crate::dag::inst::Operand;
use crate::dag::node::{Op as NodeOp, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{Access, AddrSpace, IntPredicate, Op, RmwOp, Scope, Value};
use crate::isa::{Atomic, Counter, Opcode, Waitcnt};
use crate::target::Os;

impl Builder<'_, '_> {
    /// Adds an instruction with no result, which no access moves across.
    pub(super) fn memory_barrier(&mut self, opcode: Opcode, sources: &[Operand]) {
        self.versions.write_all();
        self.dag.add_ordered(opcode, &[], sources);
    }

    /// Waits until these counters are zero. With none, it only keeps the compiler from moving accesses.
    pub(super) fn wait_for(&mut self, counters: &[Counter]) {
        let mut wait = Waitcnt::none(self.dag.target.processor);
        for &counter in counters {
            wait = wait.with(counter, 0);
        }
        self.memory_barrier(Opcode::s_waitcnt, &[Operand::Imm(wait.bits(self.dag.target.processor))]);
    }

    /// Waits until the earlier accesses are visible in a scope.
    fn wait_for_scope(&mut self, scope: Scope) {
        self.wait_for(match scope {
            Scope::SingleThread | Scope::Wavefront => &[],
            Scope::Workgroup => &[Counter::Lgkm],
            Scope::Agent | Scope::System => &[Counter::Vm, Counter::Lgkm],
        });
    }

    /// Waits for a volatile access, since vector memory accesses to different addresses may reach memory in any order.
    pub(super) fn complete_volatile(&mut self, space: AddrSpace) {
        match space {
            AddrSpace::Local => {}
            AddrSpace::Flat => self.wait_for(&[Counter::Vm, Counter::Lgkm]),
            _ => self.wait_for(&[Counter::Vm]),
        }
    }

    pub(super) fn fence(&mut self, access: Access) {
        self.release(access);
        self.acquire(access);
    }

    /// Adds what must come before an atomic access.
    pub(super) fn release(&mut self, access: Access) {
        self.versions.write_all();
        if access.ordering.releases() {
            self.wait_for_scope(access.scope);
        }
    }

    /// Adds what must come after an atomic access.
    pub(super) fn acquire(&mut self, access: Access) {
        if !access.ordering.acquires() {
            return;
        }
        self.wait_for_scope(access.scope);
        if access.scope >= Scope::Agent {
            // A compute runtime marks shared memory as volatile, so only those lines of the cache need to go.
            let target = self.dag.target;
            let only_volatile = target.os != Os::Mesa3d && Opcode::buffer_wbinvl1_vol.exists_on(target.processor);
            self.memory_barrier(if only_volatile { Opcode::buffer_wbinvl1_vol } else { Opcode::buffer_wbinvl1 }, &[]);
        }
    }

    /// Lowers `atomicrmw` or `cmpxchg`.
    pub(super) fn atomic(&mut self, inst: Value, target: MemoryRef) -> Result<Pieces> {
        let operands = &self.body.operands(inst)[1..];
        let ty = self.body.ty(operands[0]);
        let atomic = match hardware_atomic(self.body.op(inst)) {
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

fn hardware_atomic(op: Op) -> Option<Atomic> {
    match op {
        Op::AtomicRmw(op, _) if op.is_float() => None,
        Op::AtomicRmw(op, _) => atomic_of(op),
        _ => Some(Atomic::Cmpswap),
    }
}

pub(super) fn atomic_of(op: RmwOp) -> Option<Atomic> {
    Some(match op {
        RmwOp::Xchg => Atomic::Swap,
        RmwOp::Add => Atomic::Add,
        RmwOp::Sub => Atomic::Sub,
        RmwOp::And => Atomic::And,
        RmwOp::Or => Atomic::Or,
        RmwOp::Xor => Atomic::Xor,
        RmwOp::Max => Atomic::Smax,
        RmwOp::Min => Atomic::Smin,
        RmwOp::UMax => Atomic::Umax,
        RmwOp::UMin => Atomic::Umin,
        RmwOp::UIncWrap => Atomic::Inc,
        RmwOp::UDecWrap => Atomic::Dec,
        RmwOp::FMin => Atomic::Fmin,
        RmwOp::FMax => Atomic::Fmax,
        _ => return None,
    })
}
