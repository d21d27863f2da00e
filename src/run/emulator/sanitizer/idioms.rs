//! Tells which accesses are atomic.
//!
//! Machine code hardly says so. An atomic load or store in LDS is a plain one, and so on most processors is an atomic
//! store in global memory. gcnc notes which it compiled from what. For other code, and for inline assembly, this goes
//! by the cache bits and by the shape of the code around a load.

use super::lookahead::Code;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, AccessNote, Atomic, Flags, Format, Inst, Manner, Scope};
use crate::run::emulator::step::Step;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Load,
    /// A plain load before a loop of compare-and-swap. If it sees a stale value, the loop only goes round again.
    FirstGuess,
    /// It misses the cache of its compute unit, and is otherwise plain.
    VolatileLoad,
    /// An atomic load, a load that may be one, or an atomic that leaves memory as it was.
    AtomicLoad,
    Store,
    /// A store that may have been compiled from an atomic one.
    UnmarkedStore,
    AtomicStore,
    /// An atomic swap or compare-and-swap, as takes a lock.
    Exchange,
    /// Any other atomic that reads and writes.
    Update,
}

impl Kind {
    pub fn writes(self) -> bool {
        !matches!(self, Kind::Load | Kind::FirstGuess | Kind::VolatileLoad | Kind::AtomicLoad)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Kind::AtomicLoad | Kind::AtomicStore | Kind::Exchange | Kind::Update)
    }

    /// Whether two accesses of one byte race if nothing orders them.
    pub fn conflicts_with(self, other: Kind) -> bool {
        let is_harmless = |a: Kind, b: Kind| match a {
            Kind::AtomicLoad if b == Kind::UnmarkedStore => true,
            Kind::FirstGuess => b.is_atomic(),
            _ => a.is_atomic() && b.is_atomic(),
        };
        (self.writes() || other.writes()) && !is_harmless(self, other) && !is_harmless(other, self)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Kind::Load | Kind::FirstGuess | Kind::VolatileLoad => "a load",
            Kind::AtomicLoad => "an atomic or volatile load",
            Kind::Store | Kind::UnmarkedStore => "a store",
            Kind::AtomicStore => "an atomic or volatile store",
            Kind::Exchange | Kind::Update => "an atomic",
        }
    }

    pub fn of(step: &Step, note: Option<&AccessNote>, code: &Code) -> Kind {
        let Step { inst, info, .. } = step;
        let manner = note.map(|note| note.manner);
        match info.access.map(|access| access.kind) {
            Some(AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic)) => {
                if atomic == Atomic::Swap || compares(atomic) { Kind::Exchange } else { Kind::Update }
            }
            _ if info.has(Flags::LDS_DMA) => Kind::Load,
            _ if info.flags.contains(Flags::LOAD | Flags::STORE) || matches!(inst.opcode, ds_append | ds_consume) => {
                Kind::Update
            }
            _ if info.has(Flags::STORE) => match manner {
                Some(Manner::Plain) => Kind::Store,
                Some(Manner::Atomic) => Kind::AtomicStore,
                None if is_coherent(inst) => Kind::AtomicStore,
                Some(Manner::Volatile) | None => Kind::UnmarkedStore,
            },
            _ => match manner {
                Some(Manner::Atomic) => Kind::AtomicLoad,
                None if is_coherent(inst) => Kind::AtomicLoad,
                // `volatile` orders nothing, but older code waits for a flag with it, in loops of any shape.
                Some(Manner::Volatile) | None if code.polls(step) => Kind::AtomicLoad,
                Some(Manner::Volatile) if is_coherent(inst) && code.is_in_loop(step) => Kind::AtomicLoad,
                _ if code.precedes_compare_and_swap(step) => Kind::FirstGuess,
                Some(Manner::Volatile) => Kind::VolatileLoad,
                _ => Kind::Load,
            },
        }
    }
}

pub fn compares(atomic: Atomic) -> bool {
    matches!(atomic, Atomic::Cmpswap | Atomic::Fcmpswap)
}

/// Whether its cache bits are those of an atomic or a volatile access. With `slc`, they ask for a non-temporal one.
fn is_coherent(inst: &Inst) -> bool {
    let modifiers = &inst.modifiers;
    modifiers.sc1 || modifiers.scope != Scope::ComputeUnit || modifiers.glc && !modifiers.slc
}

/// Whether it drops all that the cache of a compute unit holds of other groups' stores, as an acquiring fence does.
pub fn invalidates_cache(inst: &Inst) -> bool {
    match inst.opcode {
        buffer_wbinvl1 | buffer_wbinvl1_vol | buffer_wbinvl1_sc | buffer_gl1_inv | buffer_invl2 => true,
        buffer_inv => inst.modifiers.sc1,
        global_inv | global_wbinv => inst.modifiers.scope >= Scope::Device,
        _ => false,
    }
}

/// Whether it goes through the cache of a compute unit, and leaves a copy there.
pub fn fills_cache(step: &Step, kind: Kind) -> bool {
    kind == Kind::Load && step.info.format != Format::Smem
}
