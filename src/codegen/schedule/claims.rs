//! What keeps instructions in order, other than the flow of values between them.
//!
//! Each instruction claims some resources, as it would take a readers-writer lock. Those that *share* a resource may
//! change places. One that *owns* it keeps its place among all that claim it. So a load shares its address space, and a
//! store owns it.

use bitflags::bitflags;

use super::region::original_inst;
use crate::codegen::listing::{Listing, Step};
use crate::ir::AddrSpace;
use crate::isa::{Flags, Format, Info, Reg};
use crate::mir::{Effect, Inst, Op, Operand, VReg};

bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct ResourceSet: u16 {
        const GLOBAL = 1;
        const LOCAL = 1 << 1;
        const PRIVATE = 1 << 2;
        const SCC = 1 << 3;
        /// Stands for the operands that are fixed to a register, which is nearly always vcc. Any order of those is
        /// correct, but allocation would need copies.
        const VCC = 1 << 4;
        const M0 = 1 << 5;
        /// The floating-point mode.
        const MODE = 1 << 6;
        /// The variables that have several definitions.
        const NON_SSA = 1 << 7;
        /// Exec, and all other state. Every instruction shares it, so nothing moves past one that owns it.
        const BARRIER = 1 << 8;
    }
}

impl ResourceSet {
    pub const COUNT: usize = ResourceSet::all().bits().count_ones() as usize;
    pub const MEMORY: ResourceSet = ResourceSet::GLOBAL.union(ResourceSet::LOCAL).union(ResourceSet::PRIVATE);

    fn of_space(space: AddrSpace) -> ResourceSet {
        match space {
            AddrSpace::Flat => ResourceSet::MEMORY,
            AddrSpace::Local => ResourceSet::LOCAL,
            AddrSpace::Private => ResourceSet::PRIVATE,
            _ => ResourceSet::GLOBAL,
        }
    }

    /// The members' numbers, each below [`ResourceSet::COUNT`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut bits = self.bits();
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let index = bits.trailing_zeros();
            bits ^= 1 << index;
            Some(index as usize)
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub shared: ResourceSet,
    pub owned: ResourceSet,
}

impl Claims {
    /// The resources for which the two must keep their order.
    pub fn conflicts(self, other: Claims) -> ResourceSet {
        self.owned & (other.owned | other.shared) | self.shared & other.owned
    }

    pub fn union(self, other: Claims) -> Claims {
        Claims { shared: self.shared | other.shared, owned: self.owned | other.owned }
    }
}

/// Finds the claims of a block's steps, from the last to the first.
pub struct ClaimScanner<'a> {
    listing: &'a Listing<'a>,
    /// Whether a later step reads the value that scc has here.
    is_scc_live: bool,
}

impl<'a> ClaimScanner<'a> {
    pub fn new(listing: &'a Listing<'a>) -> ClaimScanner<'a> {
        ClaimScanner { listing, is_scc_live: false }
    }

    /// Goes from after a step to before it, and returns its claims.
    pub fn step_back(&mut self, step: &Step) -> Claims {
        let mut claims = Claims { shared: ResourceSet::BARRIER, owned: ResourceSet::empty() };
        let Some(inst) = original_inst(step) else { return claims };

        match inst.op {
            Op::Machine(opcode) => {
                self.claim_scc(opcode.info().flags, &mut claims);
                claim_implicit_state(opcode.info(), &mut claims);
            }
            Op::Undef => {}
            // A statement with no effect is vector arithmetic. Like any other, it counts as overwriting scc.
            Op::Asm(_) if inst.effect == Effect::None => {
                self.claim_scc(Flags::WRITES_SCC, &mut claims);
                claims.shared |= ResourceSet::MODE | ResourceSet::M0;
            }
            Op::Entry | Op::Call | Op::Return | Op::Asm(_) => claims.owned |= ResourceSet::BARRIER,
        }
        match inst.effect {
            Effect::None => {}
            Effect::Load(place) => claims.shared |= ResourceSet::of_space(place.space),
            Effect::Store(place) => claims.owned |= ResourceSet::of_space(place.space),
            Effect::Ordered => claims.owned |= ResourceSet::MEMORY,
        }
        self.claim_named_registers(inst, &mut claims);

        let is_non_ssa = |&variable: &VReg| self.listing.variables[variable].defs > 1;
        if self.listing.defs(step).iter().any(is_non_ssa) {
            claims.owned |= ResourceSet::NON_SSA;
        } else if self.listing.uses(step).iter().any(is_non_ssa) {
            claims.shared |= ResourceSet::NON_SSA;
        }
        claims
    }

    /// Most scalar instructions write scc, and few of those values are read. The unread writes only share it, so they
    /// may pass each other, but cannot come between another write and its reader.
    fn claim_scc(&mut self, flags: Flags, claims: &mut Claims) {
        if flags.contains(Flags::WRITES_SCC) {
            if self.is_scc_live {
                claims.owned |= ResourceSet::SCC;
            } else {
                claims.shared |= ResourceSet::SCC;
            }
            self.is_scc_live = false;
        }
        if flags.contains(Flags::READS_SCC) {
            self.claim_scc_for_reading(claims);
        }
    }

    fn claim_scc_for_reading(&mut self, claims: &mut Claims) {
        claims.owned |= ResourceSet::SCC;
        self.is_scc_live = true;
    }

    /// Claims the physical registers among the operands.
    fn claim_named_registers(&mut self, inst: &Inst, claims: &mut Claims) {
        let function = self.listing.function;
        for operand in function.defs(inst) {
            match operand {
                Operand::Physical(Reg::M0) => claims.owned |= ResourceSet::M0,
                Operand::Physical(Reg::SCC) => {}
                Operand::Physical(_) => claims.owned |= ResourceSet::BARRIER,
                _ => {}
            }
        }
        for &operand in function.defs(inst).iter().chain(function.sources(inst)) {
            match operand {
                Operand::Physical(Reg::M0) => claims.shared |= ResourceSet::M0,
                Operand::Physical(Reg::SCC) => self.claim_scc_for_reading(claims),
                // Allocation will write m0 just before the instruction.
                Operand::Fixed(_, Reg::M0) => claims.owned |= ResourceSet::M0,
                Operand::Fixed(tuple, _) if self.listing.variables[function.regs(tuple)[0]].is_used => {
                    claims.owned |= ResourceSet::VCC;
                }
                // As with scc, a result that nothing reads, such as a carry, only shares its register.
                Operand::Fixed(..) => claims.shared |= ResourceSet::VCC,
                _ => {}
            }
        }
    }
}

/// Claims what an opcode uses without naming it, but for scc.
fn claim_implicit_state(info: &Info, claims: &mut Claims) {
    // On some processors m0 bounds every access to LDS.
    if info.has(Flags::READS_M0) || matches!(info.format, Format::Ds | Format::Flat) {
        claims.shared |= ResourceSet::M0;
    }
    if info.has(Flags::WRITES_M0) {
        claims.owned |= ResourceSet::M0;
    }
    if info.has(Flags::READS_MODE) {
        claims.shared |= ResourceSet::MODE;
    }

    // A change of mode is the one side effect that memory accesses may pass.
    if info.has(Flags::WRITES_MODE) {
        claims.owned |= ResourceSet::MODE;
    } else if info.has(Flags::SIDE_EFFECT) {
        claims.shared |= ResourceSet::MODE;
        claims.owned |= ResourceSet::MEMORY;
    }
    if info.has(Flags::WRITES_EXEC | Flags::TERMINATOR | Flags::BRANCH) {
        claims.owned |= ResourceSet::BARRIER;
    }
}
