//! What keeps instructions in order, other than the flow of values between them.

use bitflags::bitflags;

use crate::codegen::program::{Action, CopyOrigin, Listing, Step};
use crate::ir::AddrSpace;
use crate::isa::{Flags, Format, Reg};
use crate::mir::{Effect, Inst, Op, Operand};

bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Resources: u16 {
        const GLOBAL = 1;
        const LOCAL = 1 << 1;
        const PRIVATE = 1 << 2;
        const SCC = 1 << 3;
        /// Allocation would copy its way round any order, but the copies cost.
        const VCC = 1 << 4;
        const M0 = 1 << 5;
        const MODE = 1 << 6;
        /// The virtual registers that have several definitions.
        const VARIABLES = 1 << 7;
        /// All else. Every instruction shares it, so one that owns it is a wall.
        const MACHINE = 1 << 8;
    }
}

impl Resources {
    pub const MEMORY: Resources = Resources::GLOBAL.union(Resources::LOCAL).union(Resources::PRIVATE);

    fn of(space: AddrSpace) -> Resources {
        match space {
            AddrSpace::Flat => Resources::MEMORY,
            AddrSpace::Local => Resources::LOCAL,
            AddrSpace::Private => Resources::PRIVATE,
            _ => Resources::GLOBAL,
        }
    }
}

/// Instructions that only share a resource may change places; one that owns it keeps its place among them all. So
/// writes of SCC that nothing reads merely share it.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub shared: Resources,
    pub owned: Resources,
}

impl Claims {
    pub fn conflicts(self, other: Claims) -> Resources {
        self.owned & (other.owned | other.shared) | self.shared & other.owned
    }

    pub fn union(self, other: Claims) -> Claims {
        Claims { shared: self.shared | other.shared, owned: self.owned | other.owned }
    }

    /// Steps must be visited last to first, since `is_scc_live` is updated from after the step to before it.
    pub fn of(listing: &Listing, step: &Step, is_scc_live: &mut bool) -> Claims {
        let mut claims = Claims { shared: Resources::MACHINE, owned: Resources::empty() };
        let Some(inst) = inst_of(step) else { return claims };
        let (flags, format) = match inst.op {
            Op::Machine(opcode) => (opcode.info().flags, opcode.info().format),
            Op::Undef => (Flags::empty(), Format::Pseudo),
            Op::Entry | Op::Call | Op::Return | Op::Asm(_) => (Flags::WRITES_EXEC, Format::Pseudo),
        };
        let mut claim = |resources, shares: bool, owns: bool| {
            claims.shared |= if shares { resources } else { Resources::empty() };
            claims.owned |= if owns { resources } else { Resources::empty() };
        };
        let (reads_scc, writes_scc) = (flags.contains(Flags::READS_SCC), flags.contains(Flags::WRITES_SCC));
        claim(Resources::SCC, writes_scc, reads_scc || writes_scc && *is_scc_live);
        *is_scc_live = reads_scc || *is_scc_live && !writes_scc;
        let reads_m0 = flags.contains(Flags::READS_M0) || matches!(format, Format::Ds | Format::Flat);
        claim(Resources::M0, reads_m0, flags.contains(Flags::WRITES_M0));
        claim(
            Resources::MODE,
            flags.intersects(Flags::READS_MODE | Flags::SIDE_EFFECT),
            flags.contains(Flags::WRITES_MODE),
        );
        claim(Resources::MACHINE, true, flags.intersects(Flags::WRITES_EXEC | Flags::TERMINATOR | Flags::BRANCH));
        // A change of mode is an effect on arithmetic alone.
        claim(Resources::MEMORY, false, flags.contains(Flags::SIDE_EFFECT) && !flags.contains(Flags::WRITES_MODE));
        match inst.effect {
            Effect::None => {}
            Effect::Load(space, _) => claim(Resources::of(space), true, false),
            Effect::Store(space, _) => claim(Resources::of(space), false, true),
            Effect::Ordered => claim(Resources::MEMORY, false, true),
        }
        let function = listing.function;
        for (operands, is_def) in [(function.defs(inst), true), (function.sources(inst), false)] {
            for &operand in operands {
                match operand {
                    Operand::Physical(Reg::M0) => claim(Resources::M0, true, is_def),
                    Operand::Physical(Reg::SCC) => {
                        claim(Resources::SCC, false, true);
                        *is_scc_live = true;
                    }
                    Operand::Physical(_) => claim(Resources::MACHINE, true, is_def),
                    Operand::Fixed(_, Reg::M0) => claim(Resources::M0, false, true),
                    Operand::Fixed(tuple, _) => {
                        claim(Resources::VCC, true, listing.variables[function.regs(tuple)[0]].is_used)
                    }
                    _ => {}
                }
            }
        }
        let varies = |variables: &[_]| variables.iter().any(|&variable| listing.variables[variable].defs > 1);
        claim(Resources::VARIABLES, varies(listing.uses(step)), varies(listing.defs(step)));
        claims
    }
}

pub fn inst_of<'a>(step: &Step<'a>) -> Option<&'a Inst> {
    match step.action {
        Action::Inst(inst) | Action::Copy(CopyOrigin::Inst(inst)) => Some(inst),
        _ => None,
    }
}
