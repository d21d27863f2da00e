//! The dependences between instructions that the hardware does not enforce.
//!
//! | What software must do | Processors | Module |
//! |---|---|---|
//! | Keep a distance, in wait states | GCN and CDNA | [`wait_states`], [`mfma`] |
//! | Put a certain instruction between two others | RDNA | [`overwrites`], [`forwarding`], [`sgpr_reads`] |
//! | Avoid an instruction altogether | Some | [`errata`] |
//!
//! The rules look at the instructions that a wave really ran, so they reach across branches, calls and returns. Where
//! sources disagree, the rules are the laxer ones that llc follows, since its code must pass.

pub mod errata;
mod forwarding;
mod mfma;
mod overwrites;
mod sgpr_reads;
mod wait_states;

use std::rc::Rc;

use self::forwarding::Forwarding;
use self::overwrites::Overwrites;
use self::sgpr_reads::SgprReads;
use super::fault::{Fault, fault};
use super::program::Program;
use super::replay::{self, Clause, LLVM_CLAUSE_WINDOW};
use super::step::Step;
use super::trace;
use crate::isa::Opcode::*;
use crate::isa::{DependencyCounter, Flags, Format, Opcode, Rate, RegSet};

/// At least the 20 wait states of the longest hazard. A power of two makes the ring's index cheap.
const RING_SIZE: usize = 32;

/// The part of the vector ALU that runs an instruction, where that matters to a hazard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pipe {
    /// Also for an instruction of another unit.
    Main,
    Transcendental,
    Dot,
    Matrix,
}

impl Pipe {
    pub fn of(opcode: Opcode) -> Pipe {
        let info = opcode.info();
        if info.format == Format::Mfma || info.has(Flags::WMMA) {
            Pipe::Matrix
        } else if info.format == Format::Vop1 && matches!(info.rate, Rate::Quarter | Rate::DoubleMul) {
            Pipe::Transcendental
        } else if info.name.starts_with("v_dot") {
            Pipe::Dot
        } else {
            Pipe::Main
        }
    }
}

/// What RDNA's rules remember. They have no bound in wait states, and so do not use the ring.
#[derive(Default)]
struct Dependences {
    overwrites: Overwrites,
    forwarding: Forwarding,
    sgpr_reads: SgprReads,
}

/// What a wave ran last.
#[derive(Default)]
pub struct History {
    /// One entry for each wait state, so an `s_nop` may fill several.
    ring: [Option<Rc<Step>>; RING_SIZE],
    /// How many entries there have ever been.
    count: usize,
    /// The clause of the last memory instruction. It is kept only under xnack.
    clause: Clause,
    /// The value of `count` from which on the matrix unit has no hazard left.
    matrix_unit_settles_at: usize,
    dependences: Option<Box<Dependences>>,
}

impl History {
    #[inline]
    pub fn record(&mut self, step: Rc<Step>) {
        for _ in 1..step.wait_states {
            self.push(step.clone());
        }
        self.push(step);
    }

    #[inline]
    fn push(&mut self, step: Rc<Step>) {
        self.ring[self.count % RING_SIZE] = Some(step);
        self.count += 1;
    }

    /// The last `count` entries, the latest first.
    #[inline]
    fn latest(&self, count: usize) -> impl Iterator<Item = &Step> {
        (1..=count).map_while(|age| self.ring[self.count.wrapping_sub(age) % RING_SIZE].as_deref())
    }

    /// Fails if `step` comes too soon after another instruction.
    #[inline]
    pub fn check(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
        // On GCN, the arithmetic of the fast paths has one hazard only: overwriting the data of the store before it.
        let is_gcn = program.processor.needs_wait_states && program.processor.max_agprs == 0;
        if is_gcn && step.fast_path.is_some() && self.latest(1).all(|earlier| !earlier.info.has(Flags::STORE)) {
            return Ok(());
        }
        self.check_all_rules(step, program)
    }

    #[inline(never)]
    fn check_all_rules(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
        if !program.processor.needs_wait_states {
            return self.check_dependences(step, program);
        }
        if program.processor.max_agprs > 0 {
            self.check_matrix_unit(step, program)?;
        }
        let rules = Rules { history: self, step, program };
        match step.info.format {
            format if format.is_valu() => return rules.vector_alu(),
            format if format.is_salu() => return rules.scalar_alu(),
            Format::Ds if step.inst.modifiers.gds && program.processor.sendmsg_hazard => {
                return rules.require_settled_m0();
            }
            Format::Ds => return rules.lds_address_in_m0(),
            Format::Smem => rules.scalar_memory()?,
            _ => rules.vector_memory()?,
        }
        if program.xnack {
            self.check_clause(step, program)?;
        }
        Ok(())
    }

    fn check_matrix_unit(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
        if mfma::has_hazards(step) {
            self.matrix_unit_settles_at = self.count + RING_SIZE;
        } else if hides_history(step, program) {
            self.matrix_unit_settles_at = 0;
        }
        if self.count >= self.matrix_unit_settles_at || !uses_vector_registers(step) {
            return Ok(());
        }
        Rules { history: self, step, program }.matrix_unit()
    }

    fn check_dependences(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
        let processor = program.processor;
        if hides_history(step, program) {
            self.dependences = None;
        }
        let dependences = self.dependences.get_or_insert_default();
        let mut outcome = dependences.overwrites.follow(step, processor);
        outcome = outcome.and(dependences.forwarding.follow(step, processor));
        if processor.sgpr_read_hazard {
            outcome = outcome.and(dependences.sgpr_reads.follow(step, processor));
        }
        if let Err(Missing { remedy, cause }) = outcome {
            return Err(fault!("missing {remedy}\n  after {}", trace::locate(program, cause)));
        }
        if program.xnack && step.info.format == Format::Smem {
            self.check_clause(step, program)?;
        }
        Ok(())
    }

    fn check_clause(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
        let is_in_clause = |earlier: &&Step| replay::continues_clause(earlier, step);
        if !program.producer.must_check_whole_clauses() {
            let mut window = Clause::default();
            for earlier in self.latest(LLVM_CLAUSE_WINDOW).take_while(is_in_clause) {
                window.add(earlier);
            }
            return window.check(step);
        }

        if self.latest(1).any(|earlier| is_in_clause(&earlier)) {
            self.clause.check(step)?;
        } else {
            self.clause = Clause::default();
        }
        self.clause.add(step);
        Ok(())
    }
}

/// The hazards of one instruction, by the unit that executes it.
struct Rules<'a> {
    history: &'a History,
    step: &'a Step,
    program: &'a Program,
}

impl Rules<'_> {
    /// Requires `needed` wait states since any instruction of a unit wrote one of `regs`.
    #[inline]
    fn require_after_write(&self, needed: usize, is_unit: fn(Format) -> bool, regs: RegSet) -> Result<(), Fault> {
        self.require(needed, |earlier| is_unit(earlier.info.format) && earlier.writes.intersects(&regs))
    }

    /// Requires `needed` wait states since the last instruction that is a cause of the hazard.
    #[inline]
    fn require(&self, needed: usize, is_cause: impl Fn(&Step) -> bool) -> Result<(), Fault> {
        for (wait_states, earlier) in self.history.latest(needed).enumerate() {
            if is_cause(earlier) {
                return Err(self.too_soon(earlier, wait_states, needed));
            }
        }
        Ok(())
    }

    #[cold]
    fn too_soon(&self, earlier: &Step, wait_states: usize, needed: usize) -> Fault {
        let cause = trace::locate(self.program, earlier.address);
        fault!("missing wait states: {wait_states} of the {needed} needed\n  after {cause}")
    }
}

/// A hazard of RDNA that nothing has resolved.
struct Missing {
    /// What should have come first, and why.
    remedy: &'static str,
    /// The address of the instruction that started it.
    cause: u64,
}

/// Registers that instructions have put at risk, with the address of the last of those instructions.
#[derive(Clone, Copy, Default)]
struct AtRisk {
    regs: RegSet,
    cause: u64,
}

impl AtRisk {
    fn add(&mut self, regs: RegSet, step: &Step) {
        if !regs.is_empty() {
            self.regs |= regs;
            self.cause = step.address;
        }
    }

    fn clear(&mut self) {
        self.regs = RegSet::EMPTY;
    }

    fn forbid(&self, regs: &RegSet, remedy: &'static str) -> Result<(), Missing> {
        if self.regs.intersects(regs) { Err(Missing { remedy, cause: self.cause }) } else { Ok(()) }
    }
}

/// Whether `step` waits until no instruction counts in this field of `s_waitcnt_depctr`.
fn drains(step: &Step, counter: DependencyCounter) -> bool {
    step.inst.opcode == s_waitcnt_depctr && counter.get(step.immediate()) == 0
}

/// Whether `step` is a call or a return across which the program's producer does not look for long hazards.
fn hides_history(step: &Step, program: &Program) -> bool {
    matches!(step.inst.opcode, s_swappc_b64 | s_setpc_b64) && !program.producer.must_look_across_calls()
}

fn uses_vector_registers(step: &Step) -> bool {
    step.info.format.is_valu() || is_vector_access(step)
}

/// Whether it accesses memory or LDS lane by lane.
fn is_vector_access(step: &Step) -> bool {
    step.info.format.is_vmem() || step.info.format == Format::Ds
}
