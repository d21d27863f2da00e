//! A decoded instruction, with all that the emulator works out about it once and not each time that it runs.

use std::slice;

use super::cycles;
use super::fault::{Fault, fault};
use super::hazards::Pipe;
use super::vector::Plan;
use super::vector::fast::{self, FastPath};
use crate::isa::{AccessKind, Flags, Info, Inst, Opcode, Processor, Reg, RegSet, Role, WaveSize};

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
    /// How many it counts for in a hazard: one, unless it is an `s_nop`.
    pub wait_states: u8,
    pub pipe: Pipe,
    pub fast_path: Option<FastPath>,
    /// It counts only for the vector ALU.
    pub plan: Plan,
    /// The two instructions of a dual issue. The registers above are then those of both, and `inst` is the first.
    pub dual: Option<Box<[Step; 2]>>,
}

impl Step {
    pub fn new(inst: Inst, address: u64, next: u64, processor: &Processor) -> Step {
        let info = inst.opcode.info();
        let reads = registers_read(&inst, processor.wave_size);
        let writes = RegSet::of(inst.written_in(processor.wave_size));
        let plan = Plan::of(&inst, processor);
        Step {
            inst,
            info,
            address,
            next,
            reads,
            writes,
            reads_or_writes: reads | writes,
            cycles: cycles::cost(inst.opcode, plan.product(), processor).into(),
            wait_states: wait_states(&inst, processor),
            pipe: Pipe::of(inst.opcode),
            fast_path: fast::find(&inst),
            plan,
            dual: None,
        }
    }

    /// The step that issues two together.
    pub fn dual(first: Step, second: Step, processor: &Processor) -> Step {
        let reads = first.reads | second.reads;
        let writes = first.writes | second.writes;
        let alone = Step::new(first.inst, first.address, first.next, processor);
        let dual = Some(Box::new([first, second]));
        Step { reads, writes, reads_or_writes: reads | writes, fast_path: None, dual, ..alone }
    }

    /// The step itself, or the two of a dual issue.
    pub fn parts(&self) -> &[Step] {
        self.dual.as_deref().map_or(slice::from_ref(self), |pair| pair)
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

    /// The fault for a use of an instruction whose effect AMD does not describe well enough.
    pub fn not_modelled(&self, what: &str) -> Fault {
        fault!("the emulator does not model {what} in {}", self.info.name)
    }

    /// The fault for an instruction that no compute kernel can use.
    pub fn refused(&self, reason: &str) -> Fault {
        fault!("a kernel cannot use {}: {reason}", self.info.name)
    }
}

/// The registers that must be ready when an instruction issues.
fn registers_read(inst: &Inst, wave: &'static WaveSize) -> RegSet {
    let info = inst.opcode.info();
    let mut count = inst.read_in(wave).count();
    // A load of one half of a VGPR reads the other half, its last source, only when the data arrives. That is in order
    // with the loads before it.
    if info.has(Flags::TIED) && info.access.is_some_and(|access| access.kind == AccessKind::Load) {
        count -= 1;
    }
    let mut reads = RegSet::of(inst.read_in(wave).take(count));
    if info.has(Flags::READS_EXEC) {
        reads.insert(wave.exec);
    }
    reads
}

fn wait_states(inst: &Inst, processor: &Processor) -> u8 {
    match inst.operands[0].constant() {
        Some(count) if inst.opcode == Opcode::s_nop => 1 + count as u8 % processor.max_nop_wait_states,
        _ => 1,
    }
}
