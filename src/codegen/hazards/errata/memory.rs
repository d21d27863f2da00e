//! The errata of RDNA 1 and 2, in which a later instruction overtakes a memory access.

use super::neighbours::valu_writes_exec;
use super::{Erratum, drain, drains, is_valu, join_flag, join_sets};
use crate::codegen::hazards::{leaves_function, reads};
use crate::codegen::units::is_lane_access;
use crate::isa::{AccessKind, Atomic, Counter, DependencyCounter, Flags, Format, Inst, Opcode, Operand, Processor};
use crate::isa::{Reg, RegSet, Type, Waitcnt};

/// A scalar instruction overwrites a register, or exec, that a vector memory or LDS access has yet to read.
#[derive(Clone)]
pub struct LaneAccessReads {
    processor: &'static Processor,
    unread: RegSet,
}

impl LaneAccessReads {
    pub fn new(processor: &'static Processor) -> LaneAccessReads {
        LaneAccessReads { processor, unread: RegSet::EMPTY }
    }
}

impl Erratum for LaneAccessReads {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        if is_valu(inst) || is_lane_access(inst) || self.unread.is_empty() {
            return None;
        }
        let overwrites = inst.written_in(self.processor.wave_size).any(|reg| self.unread.overlaps(reg));
        drain((overwrites || leaves_function(inst)).then_some(DependencyCounter::VM_VSRC))
    }

    fn advance(&mut self, inst: &Inst) {
        if is_lane_access(inst) {
            self.unread.extend(inst.read().filter(|reg| reg.is_scalar()).chain([self.processor.wave_size.exec]));
        } else if is_valu(inst) || drains(inst, DependencyCounter::VM_VSRC) {
            self.unread = RegSet::EMPTY;
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_sets(&mut self.unread, &other.unread)
    }
}

/// The VALU overwrites an SGPR that a scalar memory access has yet to read. Nearly any scalar instruction between them
/// waits for that read, and so do calls and returns.
#[derive(Clone)]
pub struct ScalarAccessReads {
    processor: &'static Processor,
    unread: RegSet,
}

impl ScalarAccessReads {
    pub fn new(processor: &'static Processor) -> ScalarAccessReads {
        ScalarAccessReads { processor, unread: RegSet::EMPTY }
    }

    fn waits_for_reads(&self, inst: &Inst) -> bool {
        use Opcode::*;
        match inst.opcode {
            s_waitcnt | s_waitcnt_lgkmcnt => {
                Waitcnt::of(inst, self.processor).is_some_and(|wait| wait[Counter::Lgkm] == 0)
            }
            s_waitcnt_vscnt | s_waitcnt_vmcnt | s_waitcnt_expcnt | s_version | p_dword => false,
            opcode => opcode.info().format.is_salu() && opcode.info().format != Format::Sopp,
        }
    }
}

impl Erratum for ScalarAccessReads {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let overwrites = is_valu(inst) && inst.written().any(|reg| reg.is_scalar() && self.unread.overlaps(reg));
        overwrites.then(|| Inst::new(Opcode::s_mov_b32, &[Reg::NULL.into(), Operand::Const(0)]))
    }

    fn advance(&mut self, inst: &Inst) {
        if inst.opcode.info().format == Format::Smem {
            self.unread.extend(inst.read());
        } else if self.waits_for_reads(inst) {
            self.unread = RegSet::EMPTY;
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_sets(&mut self.unread, &other.unread)
    }
}

/// The VALU overwrites exec before another unit has read it.
#[derive(Clone, Default)]
pub struct ExecReads {
    is_unread: bool,
}

impl Erratum for ExecReads {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let is_met = self.is_unread && (valu_writes_exec(inst) || leaves_function(inst));
        drain(is_met.then_some(DependencyCounter::SA_SDST))
    }

    fn advance(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        if is_valu(inst) {
            // Writing a lane mask waits for the reads.
            self.is_unread &= !info.defs().iter().any(|result| result.ty == Type::Mask);
        } else if drains(inst, DependencyCounter::SA_SDST) {
            self.is_unread = false;
        } else {
            self.is_unread |= is_lane_access(inst) || info.has(Flags::READS_EXEC) || reads(inst, Reg::EXEC);
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        join_flag(&mut self.is_unread, other.is_unread)
    }
}

/// An LDS access, a branch and a vector memory access in a row, or the reverse. A flat access counts as one to
/// memory, but is not known to part two others.
#[derive(Clone, Default)]
pub struct AccessesAcrossBranch {
    lds: LastAccess,
    memory: LastAccess,
}

/// Whether the last access may be of one kind. Where paths meet, the later variant wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum LastAccess {
    #[default]
    No,
    SinceBranch,
    BeforeBranch,
}

impl Erratum for AccessesAcrossBranch {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let is_met = match inst.opcode.info().format {
            Format::Ds => self.memory == LastAccess::BeforeBranch,
            format if format.is_vmem() => self.lds == LastAccess::BeforeBranch,
            _ => leaves_function(inst) && self.lds.max(self.memory) != LastAccess::No,
        };
        is_met.then(wait_for_stores)
    }

    fn advance(&mut self, inst: &Inst) {
        let info = inst.opcode.info();
        match info.format {
            Format::Ds => *self = Self { lds: LastAccess::SinceBranch, memory: LastAccess::No },
            Format::Flat => self.memory = self.memory.max(LastAccess::SinceBranch),
            format if format.is_vmem() => *self = Self { lds: LastAccess::No, memory: LastAccess::SinceBranch },
            _ if info.has(Flags::BRANCH) => {
                for access in [&mut self.lds, &mut self.memory].into_iter().filter(|access| **access != LastAccess::No)
                {
                    *access = LastAccess::BeforeBranch;
                }
            }
            _ if inst.opcode == Opcode::s_waitcnt_vscnt && inst.operands == wait_for_stores().operands => {
                *self = Self::default();
            }
            _ => {}
        }
    }

    fn join(&mut self, other: &Self) -> bool {
        let changed = other.lds > self.lds || other.memory > self.memory;
        *self = Self { lds: self.lds.max(other.lds), memory: self.memory.max(other.memory) };
        changed
    }
}

/// It ends the hazard even if the first access is a load.
fn wait_for_stores() -> Inst {
    Inst::new(Opcode::s_waitcnt_vscnt, &[Reg::NULL.into(), Operand::Const(0)])
}

pub fn is_float_atomic(inst: &Inst) -> bool {
    let info = inst.opcode.info();
    match info.access.map(|access| access.kind) {
        Some(AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic)) => {
            info.format.is_vmem() && matches!(atomic, Atomic::Fmin | Atomic::Fmax | Atomic::Fcmpswap)
        }
        _ => false,
    }
}

/// `s_denorm_mode` within three wait states of a float atomic, with no vector instruction or wait between them.
#[derive(Clone, Default)]
pub struct ModeAfterAtomic {
    missing_wait_states: u8,
}

impl Erratum for ModeAfterAtomic {
    fn repair(&self, inst: &Inst) -> Option<Inst> {
        let is_met = self.missing_wait_states > 0 && (inst.opcode == Opcode::s_denorm_mode || leaves_function(inst));
        is_met.then(|| Inst::new(Opcode::s_nop, &[Operand::Const(u64::from(self.missing_wait_states) - 1)]))
    }

    fn advance(&mut self, inst: &Inst) {
        self.missing_wait_states = match (inst.opcode, inst.operands[0]) {
            _ if is_float_atomic(inst) => 3,
            _ if is_valu(inst) => 0,
            (Opcode::s_waitcnt | Opcode::s_waitcnt_vscnt, _) => 0,
            (Opcode::s_nop, Operand::Const(count)) => self.missing_wait_states.saturating_sub((count & 7) as u8 + 1),
            _ => self.missing_wait_states.saturating_sub(1),
        };
    }

    fn join(&mut self, other: &Self) -> bool {
        let changed = other.missing_wait_states > self.missing_wait_states;
        self.missing_wait_states = self.missing_wait_states.max(other.missing_wait_states);
        changed
    }
}
