//! Tells which accesses are atomic.
//!
//! Machine code hardly says so. An atomic load or store in LDS is a plain one, and so on most processors is an atomic
//! store in global memory. gcnc notes which it compiled from what. For other code, and for inline assembly, this goes
//! by the cache bits and by the shape of the code around a load.

use super::lookahead::Code;
use super::order::Space;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, AccessNote, Atomic, Flags, Format, Inst, Layouts, Manner, Scope};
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

bitflags::bitflags! {
    /// What else bears on an access's races.
    #[derive(Clone, Copy)]
    pub struct Traits: u8 {
        /// It takes less than a dword.
        const NARROW = 1;
        /// It takes a dword, but may be a part of an atomic on a byte or a half. The hardware has none of those, so they
        /// become a loop of compare-and-swap, or a bitwise atomic, that leaves the other bytes as they are.
        const MAY_BE_WIDENED = 1 << 1;
        /// It is atomic only among the waves of its group.
        const GROUP_SCOPE = 1 << 2;
        /// It is a plain store in a kernel that signals with no release at agent scope.
        const NEVER_RELEASED = 1 << 3;
        /// It is a load whose value [`super::speculation`] follows.
        const SPECULATED = 1 << 4;
        /// It is a plain load before a call in a loop. In unoptimised code, a compare-and-swap is such a call.
        const MAY_BE_GUESS = 1 << 5;
        /// It is atomic and returns what it reads, so its wave learns what was released there.
        const ACQUIRES = 1 << 6;
    }
}

impl Traits {
    pub fn of(step: &Step, kind: Kind, note: Option<&AccessNote>, code: &Code) -> Traits {
        let mut traits = Traits::empty();
        if let Some(access) = step.info.access {
            let keeps_bytes = match access.kind {
                AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) => {
                    matches!(atomic, Atomic::Cmpswap | Atomic::And | Atomic::Or | Atomic::Xor)
                }
                _ => kind == Kind::FirstGuess || kind == Kind::AtomicLoad && code.precedes_compare_and_swap(step),
            };
            traits.set(Traits::NARROW, access.bytes < 4);
            traits.set(Traits::MAY_BE_WIDENED, access.bytes == 4 && keeps_bytes);
        }
        traits.set(Traits::MAY_BE_GUESS, kind == Kind::Load && code.precedes_call_in_loop(step));
        if let Some(note) = note {
            traits.set(Traits::GROUP_SCOPE, note.manner == Manner::GroupAtomic);
            traits.set(Traits::NEVER_RELEASED, note.is_never_released);
        }
        traits
    }
}

impl Kind {
    pub fn writes(self) -> bool {
        !matches!(self, Kind::Load | Kind::FirstGuess | Kind::VolatileLoad | Kind::AtomicLoad)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Kind::AtomicLoad | Kind::AtomicStore | Kind::Exchange | Kind::Update)
    }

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

    pub fn of(step: &Step, space: Space, note: Option<&AccessNote>, code: &Code) -> Kind {
        let Step { inst, info, .. } = step;
        let looks_volatile = looks_volatile(inst, space, code.layouts());
        let manner = note.map(|note| note.manner).or(looks_volatile.then_some(Manner::Volatile));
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
                Some(Manner::Atomic | Manner::GroupAtomic) => Kind::AtomicStore,
                None if is_coherent(inst) => Kind::AtomicStore,
                Some(Manner::Volatile) | None => Kind::UnmarkedStore,
            },
            _ => match manner {
                Some(Manner::Atomic | Manner::GroupAtomic) => Kind::AtomicLoad,
                None if is_coherent(inst) => Kind::AtomicLoad,
                None if code.polls(step) => Kind::AtomicLoad,
                // In unoptimised code, spills hide that the address stays the same.
                None if info.format == Format::Flat && space == Space::Lds && code.is_in_sleeping_loop(step) => {
                    Kind::AtomicLoad
                }
                // `volatile` orders nothing, but older code waits for a flag with it, in loops of any shape.
                Some(Manner::Volatile)
                    if (code.polls(step) || is_coherent(inst) && code.may_repeat(step))
                        && code.may_decide_branch(step) =>
                {
                    Kind::AtomicLoad
                }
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
pub fn is_coherent(inst: &Inst) -> bool {
    let modifiers = &inst.modifiers;
    modifiers.sc1 || modifiers.scope != Scope::ComputeUnit || modifiers.glc && !modifiers.slc
}

/// Whether its cache bits are those of a volatile access, and hardly those of an atomic one. Only RDNA 3 tells the two
/// apart. Elsewhere a volatile access looks like an atomic one for the whole system, which no access to LDS needs to be.
fn looks_volatile(inst: &Inst, space: Space, layouts: Layouts) -> bool {
    let modifiers = &inst.modifiers;
    match layouts {
        _ if modifiers.slc => false,
        Layouts::Rdna3 => modifiers.dlc,
        _ if space != Space::Lds => false,
        Layouts::Rdna4 => modifiers.scope == Scope::System,
        Layouts::Rdna1 => modifiers.dlc,
        Layouts::Cdna3 => modifiers.glc && modifiers.sc1,
        _ => modifiers.glc,
    }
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
