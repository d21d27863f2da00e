//! The waits, write-backs and invalidations that memory orderings ask for, and barriers.
//!
//! A *release* writes back the caches that others in its scope do not share, and waits for the earlier accesses. An
//! *acquire* waits for the access that it belongs to, and then invalidates those caches. The accesses themselves get
//! their bits from [`crate::dag::cache_bits`]. docs/memory-model.md has the sequences of each family.

use super::Builder;
use crate::analysis::barriers_share_only_lds;
use crate::dag::cache_bits::{coherence_level, scope_modifiers};
use crate::dag::inst::Operand;
use crate::ir::{Access, AddrSpace, Op, Ordering, Scope};
use crate::isa::{self, Counter, Flags, Modifiers, Opcode};
use crate::mir::{Effect, Inst};
use crate::target::Os;

const ALL_MEMORY: &[Counter] = &[Counter::Vm, Counter::Store, Counter::Lgkm];

/// The number of the barrier at which a whole work-group meets.
pub(super) const GROUP_BARRIER: i32 = -1;

impl Builder<'_, '_> {
    /// Adds an instruction with no result, which no access moves across.
    pub(super) fn memory_barrier(&mut self, opcode: Opcode, sources: &[Operand]) {
        self.versions.write_all();
        self.dag.add_ordered(opcode, &[], sources);
    }

    /// Waits until these counters are zero. With none, it only keeps the compiler from moving accesses.
    pub(super) fn wait_for(&mut self, counters: &[Counter]) {
        let bits = counters.iter().fold(0, |bits, counter| bits | counter.bit());
        self.memory_barrier(Opcode::p_wait, &[Operand::Imm(bits)]);
    }

    /// Waits until all waves of the work-group have come here.
    pub(super) fn group_barrier(&mut self) {
        if self.has(Opcode::s_barrier) {
            return self.memory_barrier(Opcode::s_barrier, &[]);
        }
        self.memory_barrier(Opcode::s_barrier_signal, &[Operand::Imm((GROUP_BARRIER as u32).into())]);
        self.memory_barrier(Opcode::s_barrier_wait, &[Operand::Imm((GROUP_BARRIER as u16).into())]);
    }

    /// Waits for a volatile access, since vector memory accesses to different addresses may reach memory in any order.
    pub(super) fn complete_volatile(&mut self, space: AddrSpace) {
        match space {
            AddrSpace::Local => {}
            AddrSpace::Flat => self.wait_for(ALL_MEMORY),
            _ => self.wait_for(&[Counter::Vm, Counter::Store]),
        }
    }

    pub(super) fn fence(&mut self, access: Access) {
        self.before_atomic(Op::Fence(access), access);
        self.after_atomic(Op::Fence(access), access, AddrSpace::Flat);
    }

    /// Adds the release of an atomic access or a fence.
    pub(super) fn before_atomic(&mut self, op: Op, access: Access) {
        self.versions.write_all();
        if !access.ordering.releases() {
            return;
        }
        // A sequentially consistent load only keeps its place after earlier accesses, and publishes nothing.
        if !matches!(op, Op::Load(_)) {
            self.write_back(access.scope);
        }
        self.wait_for(self.counters_of(access.scope));
    }

    /// Adds the acquire of a fence, or of an atomic access to this space.
    pub(super) fn after_atomic(&mut self, op: Op, access: Access, space: AddrSpace) {
        if !access.ordering.acquires() || matches!(op, Op::Store(_)) {
            return;
        }
        // With one cache for all, a later access cannot see older data than this one did. Otherwise even an earlier
        // load must finish, or it could bring old data back after the invalidation.
        let shares_cache = coherence_level(access.scope, self.dag.target) == isa::Scope::ComputeUnit;
        let is_lds = space == AddrSpace::Local;
        self.wait_for(match self.counters_of(access.scope) {
            ALL_MEMORY if shares_cache && (is_lds || access.ordering == Ordering::Acquire) => &[Counter::Lgkm],
            ALL_MEMORY if is_lds || matches!(op, Op::Load(_)) => &[Counter::Vm, Counter::Lgkm],
            counters => counters,
        });
        let is_group_fence = matches!(op, Op::Fence(_)) && access.scope == Scope::Workgroup;
        let sees_nothing_new = shares_cache || is_group_fence && self.shares_only_lds();
        if !sees_nothing_new {
            self.invalidate(access.scope);
        }
    }

    fn shares_only_lds(&mut self) -> bool {
        self.function.is_kernel() && *self.shares_only_lds.get_or_insert_with(|| barriers_share_only_lds(self.body))
    }

    /// The counters of the accesses that others in a scope could see out of order.
    fn counters_of(&self, scope: Scope) -> &'static [Counter] {
        match scope {
            Scope::SingleThread | Scope::Wavefront => &[],
            // Before RDNA, all vector memory accesses of a compute unit go through its cache in order.
            Scope::Workgroup if !self.dag.target.processor.has_wgp => &[Counter::Lgkm],
            _ => ALL_MEMORY,
        }
    }

    /// Only a second-level cache holds stores back. A device has several of them where `buffer_inv` takes a scope.
    fn write_back(&mut self, scope: Scope) {
        let narrowest = if self.has(Opcode::buffer_inv) { Scope::Agent } else { Scope::System };
        if scope >= narrowest {
            self.cache_operation(Opcode::buffer_wbl2, scope);
            self.cache_operation(Opcode::global_wb, scope);
        }
    }

    /// Invalidates the caches below a scope, from the outermost in, or an inner one could refill with old data.
    fn invalidate(&mut self, scope: Scope) {
        use Opcode::*;
        if scope == Scope::System {
            self.cache_operation(buffer_invl2, scope);
        }
        if scope >= Scope::Agent {
            self.cache_operation(buffer_gl1_inv, scope);
        }
        // A compute runtime marks shared memory as volatile, so only those lines of the cache need to go.
        let only_volatile = self.dag.target.os != Os::Mesa3d && self.has(buffer_wbinvl1_vol);
        let first_level = if only_volatile { buffer_wbinvl1_vol } else { buffer_wbinvl1 };
        for opcode in [first_level, buffer_gl0_inv, buffer_inv, global_inv] {
            self.cache_operation(opcode, scope);
        }
    }

    /// Adds a write-back or an invalidation, if it is one of this processor's.
    fn cache_operation(&mut self, opcode: Opcode, scope: Scope) {
        if !self.has(opcode) {
            return;
        }
        let takes_scope = opcode.info().has(Flags::SCOPED);
        let modifiers = if takes_scope { scope_modifiers(scope, self.dag.target) } else { Modifiers::NONE };
        let inst = self.dag.inst(opcode, &[], &[]);
        self.versions.write_all();
        self.dag.add_inst(Inst { modifiers, effect: Effect::Ordered, ..inst });
    }

    pub(super) fn has(&self, opcode: Opcode) -> bool {
        opcode.exists_on(self.dag.target.processor)
    }
}
