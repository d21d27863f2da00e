//! The wait states that the hardware needs between certain instructions and does not enforce.
//!
//! The rules look at the instructions that a wave really ran, so they reach across branches, calls and returns. Where
//! sources disagree, the rules are the laxer ones that llc follows, since its code must pass.

use std::rc::Rc;

use super::fault::{Fault, fault};
use super::program::Program;
use super::replay::{self, Clause, LLVM_CLAUSE_WINDOW};
use super::step::Step;
use super::trace;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Hwreg, Reg, RegSet, Role};

/// At least the five wait states of the longest hazard. A power of two makes the ring's index cheap.
const RING_SIZE: usize = 8;

/// What a wave ran last.
#[derive(Default)]
pub struct History {
    /// One entry for each wait state, so an `s_nop` may fill several.
    ring: [Option<Rc<Step>>; RING_SIZE],
    /// How many entries there have ever been.
    count: usize,
    /// The clause of the last memory instruction. It is kept only under xnack.
    clause: Clause,
}

impl History {
    #[inline]
    pub fn record(&mut self, step: Rc<Step>) {
        if step.inst.opcode == s_nop {
            for _ in 0..step.immediate() & 7 {
                self.push(step.clone());
            }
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
        // The plain arithmetic of the fast paths has one hazard only: overwriting the data of the store before it.
        if step.fast_path.is_some() && self.latest(1).all(|earlier| !earlier.info.has(Flags::STORE)) {
            return Ok(());
        }
        self.check_all_rules(step, program)
    }

    #[inline(never)]
    fn check_all_rules(&mut self, step: &Step, program: &Program) -> Result<(), Fault> {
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
    fn vector_alu(&self) -> Result<(), Fault> {
        let step = self.step;
        if self.program.processor.store_data_wait_states > 0 {
            self.require(1, |earlier| is_wide_store(earlier) && step.writes.intersects(&RegSet::of(earlier.stored())))?;
        }
        if step.inst.form == Form::Dpp {
            let sources = step.reads & RegSet::VECTOR;
            self.require(2, |earlier| earlier.writes.intersects(&sources))?;
            self.require_after_write(5, Format::is_valu, RegSet::of([Reg::EXEC]))?;
        }
        match step.inst.opcode {
            v_readlane_b32 | v_writelane_b32 => {
                let lane_select = RegSet::of(step.inst.operand(Role::Src1).reg());
                self.require_after_write(4, Format::is_valu, lane_select)
            }
            v_div_fmas_f32 | v_div_fmas_f64 => self.require_after_write(4, Format::is_valu, RegSet::of([Reg::VCC])),
            _ => Ok(()),
        }
    }

    fn scalar_alu(&self) -> Result<(), Fault> {
        let processor = self.program.processor;
        let hwreg = |step: &Step| Hwreg::from_bits(step.immediate()).id;
        let sets_same_hwreg = |earlier: &Step| {
            matches!(earlier.inst.opcode, s_setreg_b32 | s_setreg_imm32_b32) && hwreg(earlier) == hwreg(self.step)
        };
        match self.step.inst.opcode {
            s_getreg_b32 => self.require(2, sets_same_hwreg),
            s_setreg_b32 | s_setreg_imm32_b32 => self.require(processor.setreg_wait_states.into(), sets_same_hwreg),
            s_sendmsg | s_sendmsghalt | s_ttracedata if processor.sendmsg_hazard => self.require_settled_m0(),
            s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 if processor.movrel_hazard => {
                self.require_settled_m0()
            }
            _ => Ok(()),
        }
    }

    fn scalar_memory(&self) -> Result<(), Fault> {
        if !self.program.processor.smem_read_hazard {
            return Ok(());
        }
        self.require_after_write(4, Format::is_valu, self.step.reads)?;
        if self.step.buffer_descriptor().is_some() {
            self.require_after_write(4, Format::is_salu, self.step.reads)?;
        }
        Ok(())
    }

    fn vector_memory(&self) -> Result<(), Fault> {
        if self.program.processor.vmem_sgpr_hazard {
            self.require_after_write(5, Format::is_valu, self.step.reads & RegSet::SCALAR)?;
        }
        self.lds_address_in_m0()
    }

    /// The `addtid` accesses and the transfers between memory and LDS read m0 as early as `s_movrel*` does.
    fn lds_address_in_m0(&self) -> Result<(), Fault> {
        let info = self.step.info;
        let is_affected = info.has(Flags::READS_M0) && info.has(Flags::LOAD | Flags::STORE);
        if is_affected && self.program.processor.movrel_hazard { self.require_settled_m0() } else { Ok(()) }
    }

    fn require_settled_m0(&self) -> Result<(), Fault> {
        self.require_after_write(1, Format::is_salu, RegSet::of([Reg::M0]))
    }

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
                let cause = trace::locate(self.program, earlier.address);
                return Err(fault!("missing wait states: {wait_states} of the {needed} needed\n  after {cause}"));
            }
        }
        Ok(())
    }
}

/// Whether a store reads some of its data a cycle late. An SGPR offset takes that cycle itself.
fn is_wide_store(step: &Step) -> bool {
    step.info.has(Flags::STORE)
        && step.info.format.is_vmem()
        && step.stored().any(|data| data.width() > 2)
        && step.inst.operand(Role::Offset).reg().is_none()
}
