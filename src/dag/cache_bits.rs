//! The modifiers that tell the caches how to treat an access. docs/memory-model.md has them as a table.
//!
//! What the bits mean goes with the processor's [`Layouts`].

use super::memory::Strictness;
use crate::ir::{CachePolicy, Scope};
use crate::isa::{self, Flags, Format, Layouts, Modifiers, Opcode, TemporalHint};
use crate::target::FunctionTarget;

/// The innermost level of cache that all threads of a scope share.
pub fn coherence_level(scope: Scope, target: &FunctionTarget) -> isa::Scope {
    match scope {
        // In WGP mode a work-group spreads over two compute units, each with its own first-level cache.
        Scope::Workgroup if target.processor.has_wgp && !target.cu_mode => isa::Scope::ShaderEngine,
        Scope::SingleThread | Scope::Wavefront | Scope::Workgroup => isa::Scope::ComputeUnit,
        Scope::Agent => isa::Scope::Device,
        Scope::System => isa::Scope::System,
    }
}

/// The modifiers that name a scope, on the processors whose instructions do.
pub fn scope_modifiers(scope: Scope, target: &FunctionTarget) -> Modifiers {
    let mut modifiers = Modifiers::NONE;
    set_scope(&mut modifiers, scope, target);
    modifiers
}

fn set_scope(modifiers: &mut Modifiers, scope: Scope, target: &FunctionTarget) {
    match target.processor.layouts {
        Layouts::Cdna3 => {
            modifiers.glc |= matches!(scope, Scope::Workgroup | Scope::System);
            modifiers.sc1 |= scope >= Scope::Agent;
        }
        Layouts::Rdna4 => modifiers.scope = modifiers.scope.max(coherence_level(scope, target)),
        _ => {}
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Load,
    Store,
    /// An atomic operation. Its `glc` bit would ask for the old value, which the opcode decides.
    Update,
}

/// Sets the cache bits of one memory instruction.
pub struct CacheBits<'a> {
    modifiers: &'a mut Modifiers,
    target: &'a FunctionTarget,
    direction: Direction,
    is_scalar: bool,
}

impl<'a> CacheBits<'a> {
    pub fn new(modifiers: &'a mut Modifiers, opcode: Opcode, target: &'a FunctionTarget) -> CacheBits<'a> {
        let info = opcode.info();
        let direction = match (info.has(Flags::LOAD), info.has(Flags::STORE)) {
            (true, true) => Direction::Update,
            (true, false) => Direction::Load,
            (false, _) => Direction::Store,
        };
        CacheBits { modifiers, target, direction, is_scalar: info.format == Format::Smem }
    }

    /// For a vector load, store or atomic of the IR.
    pub fn follow(mut self, strictness: Strictness) {
        match strictness {
            Strictness::Invariant | Strictness::Plain => {}
            Strictness::Nontemporal => self.make_nontemporal(),
            Strictness::Volatile => self.make_volatile(),
            Strictness::Atomic(scope) => self.make_coherent(scope),
        }
    }

    /// For a buffer access or a load to LDS.
    pub fn follow_policy(mut self, policy: CachePolicy) {
        self.set_raw_bits(policy);
        if self.is_scalar {
            return;
        }
        if policy.contains(CachePolicy::NONTEMPORAL) {
            self.make_nontemporal();
        }
        if policy.contains(CachePolicy::SYSTEM_COHERENT) {
            self.make_coherent(Scope::System);
        } else if policy.contains(CachePolicy::AGENT_COHERENT) {
            self.make_coherent(Scope::Agent);
        }
        if policy.contains(CachePolicy::VOLATILE) && self.direction != Direction::Update {
            self.make_volatile();
        }
    }

    /// Copies the bits of the hardware that an intrinsic states. Those that the instruction lacks are dropped.
    fn set_raw_bits(&mut self, policy: CachePolicy) {
        let layouts = self.target.processor.layouts;
        let is_update = self.direction == Direction::Update;
        if layouts == Layouts::Rdna4 {
            let bits = policy.bits() as usize;
            self.modifiers.scope = isa::Scope::ALL[bits >> 3 & 3];
            self.modifiers.hint = match TemporalHint::ALL[bits & 7] {
                _ if is_update => TemporalHint::ALL[bits >> 1 & 1],
                hint if self.is_scalar && hint as u8 > TemporalHint::LastUse as u8 => TemporalHint::Regular,
                TemporalHint::NonTemporalWriteBack if self.direction == Direction::Load => TemporalHint::Regular,
                hint => hint,
            };
            return;
        }
        let has_glc = if self.is_scalar { layouts != Layouts::Gcn1 } else { !is_update };
        let has_dlc = !is_update && matches!(layouts, Layouts::Rdna1 | Layouts::Rdna3);
        let has_sc1 = !self.is_scalar && matches!(layouts, Layouts::Cdna2 | Layouts::Cdna3);
        self.modifiers.glc = has_glc && policy.contains(CachePolicy::GLC);
        self.modifiers.slc = !self.is_scalar && policy.contains(CachePolicy::SLC);
        self.modifiers.dlc = has_dlc && policy.contains(CachePolicy::DLC);
        self.modifiers.sc1 = has_sc1 && policy.contains(CachePolicy::SC1);
    }

    /// Makes the access go past the caches that a scope does not share.
    fn make_coherent(&mut self, scope: Scope) {
        let level = coherence_level(scope, self.target);
        match (self.target.processor.layouts, self.direction) {
            // An atomic operation happens in the second-level cache at the nearest.
            (Layouts::Cdna3, Direction::Update) => self.modifiers.sc1 |= scope == Scope::System,
            (Layouts::Cdna3 | Layouts::Rdna4, _) => set_scope(self.modifiers, scope, self.target),
            (layouts, Direction::Load) => {
                self.modifiers.glc |= level > isa::Scope::ComputeUnit;
                // RDNA 1 and 2 have a bit of its own for the cache of a shader array.
                self.modifiers.dlc |= layouts == Layouts::Rdna1 && level >= isa::Scope::Device;
            }
            // The inner caches write through.
            _ => {}
        }
    }

    fn make_volatile(&mut self) {
        self.make_coherent(Scope::System);
        self.skip_last_level();
    }

    fn make_nontemporal(&mut self) {
        match self.target.processor.layouts {
            Layouts::Rdna4 => self.modifiers.hint = TemporalHint::NonTemporal,
            layouts => {
                self.modifiers.slc = true;
                self.modifiers.glc |= match layouts {
                    Layouts::Cdna3 => false,
                    Layouts::Rdna1 | Layouts::Rdna3 => self.direction == Direction::Store,
                    _ => self.direction != Direction::Update,
                };
            }
        }
        self.skip_last_level();
    }

    /// On RDNA 3, `dlc` keeps the data out of the cache in front of memory.
    fn skip_last_level(&mut self) {
        self.modifiers.dlc |= self.target.processor.layouts == Layouts::Rdna3 && self.direction != Direction::Update;
    }
}
