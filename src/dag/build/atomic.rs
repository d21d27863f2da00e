//! Atomic operations, and the waits and invalidations that orderings ask for.
//!
//! A work-group shares one first-level cache, and its vector memory accesses complete in order; only LDS and scalar
//! accesses need a wait there. Wider scopes wait for everything, and an acquire then drops that cache.

use super::Builder;
use super::memory::Place;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Op as Do, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{Access, AddrSpace, IntPredicate, Op, RmwOp, Scope, Value};
use crate::isa::{Atomic, Opcode, Waitcnt};
use crate::target::Os;

impl Builder<'_, '_> {
    pub(super) fn wait(&mut self, scope: Scope) {
        let none = Waitcnt::none(self.dag.target.processor);
        let wait = match scope {
            Scope::SingleThread | Scope::Wavefront => none,
            Scope::Workgroup => Waitcnt { lgkm: 0, ..none },
            Scope::Agent | Scope::System => Waitcnt { vm: 0, lgkm: 0, ..none },
        };
        self.effect(Opcode::s_waitcnt, &[Operand::Imm(wait.bits())]);
    }

    /// Waits for a volatile access, since vector memory accesses to different addresses may reach memory in any order.
    pub(super) fn complete_volatile(&mut self, space: AddrSpace) {
        let none = Waitcnt::none(self.dag.target.processor);
        let wait = match space {
            AddrSpace::Local => return,
            AddrSpace::Flat => Waitcnt { vm: 0, lgkm: 0, ..none },
            _ => Waitcnt { vm: 0, ..none },
        };
        self.effect(Opcode::s_waitcnt, &[Operand::Imm(wait.bits())]);
    }

    /// An instruction that no access moves across.
    pub(super) fn effect(&mut self, opcode: Opcode, sources: &[Operand]) {
        self.versions.write_all();
        self.dag.selected(Machine::ordered(opcode, sources));
    }

    pub(super) fn fence(&mut self, access: Access) {
        self.release(access);
        self.acquire(access);
    }

    /// What comes before an atomic access.
    pub(super) fn release(&mut self, access: Access) {
        self.versions.write_all();
        if access.ordering.releases() {
            self.wait(access.scope);
        }
    }

    /// What comes after.
    pub(super) fn acquire(&mut self, access: Access) {
        if !access.ordering.acquires() {
            return;
        }
        self.wait(access.scope);
        if access.scope >= Scope::Agent {
            let target = self.dag.target;
            let only_volatile = target.os != Os::Mesa3d && Opcode::buffer_wbinvl1_vol.exists_on(target.processor);
            self.effect(if only_volatile { Opcode::buffer_wbinvl1_vol } else { Opcode::buffer_wbinvl1 }, &[]);
        }
    }

    pub(super) fn atomic(&mut self, inst: Value, place: Place) -> Result<Pieces> {
        let operands = &self.body.operands(inst)[1..];
        let ty = self.body.ty(operands[0]);
        let atomic =
            if let Op::AtomicRmw(op, _) = self.body.op(inst) { hardware_atomic(op) } else { Some(Atomic::Cmpswap) };
        let Some(atomic) = atomic.filter(|_| matches!(ty.bits(), 32 | 64) && place.space != AddrSpace::Private) else {
            return Err(Error::plain("this atomic operation is not supported"));
        };
        let (base, access) = self.part_of(place, 0, (ty.bits() / 8).into(), 0);
        let mut args = Pieces::from_slice(&[base]);
        // The new value comes before the one to compare.
        for &operand in operands.iter().rev() {
            let pieces = self.pieces(operand);
            let dwords = self.pack_bits(&pieces, ty);
            args.push(self.dag.tuple(&dwords));
        }
        let old = self.dag.fresh(Do::Atomic(atomic, access), &args, self.dag[args[1]].kind, Unit::Vector);
        self.versions.write_all();
        let old = self.dag.parts(old);
        let mut result = self.unpack_bits(&old, ty);
        if let Some(&expected) = args.get(2) {
            let expected = self.dag.parts(expected);
            result.push(self.compare(IntPredicate::Eq, ty.bits(), &old, &expected));
        }
        Ok(result)
    }
}

fn hardware_atomic(op: RmwOp) -> Option<Atomic> {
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
        _ => return None,
    })
}
