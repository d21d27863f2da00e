//! A decoded instruction, with all that the emulator works out about it once and not each time that it runs.

use super::fault::{Fault, fault};
use super::vector::fast::{self, FastPath};
use crate::isa::{AccessKind, Flags, Info, Inst, Processor, Reg, RegSet, Role};

/// An instruction that is ready to run. The fetcher has checked that all its registers exist.
pub struct Step {
    pub inst: Inst,
    pub info: &'static Info,
    pub address: u64,
    /// The address of the instruction after it.
    pub next: u64,
    pub reads: RegSet,
    pub writes: RegSet,
    pub reads_or_writes: RegSet,
    pub cycles: u64,
    pub fast_path: Option<FastPath>,
}

impl Step {
    pub fn new(inst: Inst, address: u64, next: u64, processor: &Processor) -> Step {
        let info = inst.opcode.info();
        let reads = registers_read(&inst);
        let writes = RegSet::of(inst.written());
        Step {
            inst,
            info,
            address,
            next,
            reads,
            writes,
            reads_or_writes: reads | writes,
            cycles: processor.cycles(info.rate).into(),
            fast_path: fast::find(&inst),
        }
    }

    /// The register of an operand that is written.
    pub fn def(&self, index: usize) -> Reg {
        self.inst.operands[index].reg().expect("a decoded result is a register")
    }

    /// The 16-bit field of a SOPK or SOPP instruction.
    pub fn immediate(&self) -> u64 {
        self.inst.operand(Role::Imm).constant().unwrap_or(0)
    }

    /// The registers of its buffer descriptor, if it has one and not a plain address.
    pub fn buffer_descriptor(&self) -> Option<Reg> {
        self.inst.operand(Role::Base).reg().filter(|base| base.width() == 4)
    }

    /// The registers that a store or an atomic sends to memory.
    pub fn stored(&self) -> impl Iterator<Item = Reg> {
        let roles: &[Role] = if self.info.has(Flags::STORE) { &[Role::Data0, Role::Data1, Role::Tied] } else { &[] };
        roles.iter().filter_map(|&role| self.inst.operand(role).reg())
    }

    /// The fault for a row of the instruction table that has no case in the emulator.
    pub fn unsupported(&self) -> Fault {
        fault!("the emulator does not support {}", self.info.name)
    }

    /// The fault for an instruction that no compute kernel can use.
    pub fn refused(&self, reason: &str) -> Fault {
        fault!("a kernel cannot use {}: {reason}", self.info.name)
    }
}

/// The registers that must be ready when an instruction issues.
fn registers_read(inst: &Inst) -> RegSet {
    let info = inst.opcode.info();
    let mut count = inst.read().count();
    // A load of one half of a VGPR reads the other half, its last source, only when the data arrives. That is in order
    // with the loads before it.
    if info.has(Flags::TIED) && info.access.is_some_and(|access| access.kind == AccessKind::Load) {
        count -= 1;
    }
    let mut reads = RegSet::of(inst.read().take(count));
    if info.has(Flags::READS_EXEC) {
        reads.insert(Reg::EXEC);
    }
    reads
}
