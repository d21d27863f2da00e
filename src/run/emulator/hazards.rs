//! The wait states that the hardware needs between certain instructions and does not enforce.
//!
//! Where sources disagree, the rules are the laxer ones that llc follows, since its code must pass.

use std::rc::Rc;

use super::object::Program;
use super::step::{RegSet, Step};
use super::{Fault, fault, trace};
use crate::isa::{Flags, Form, Format, Generation, Hwreg, Opcode, Reg, Role};

/// No rule looks further back.
const LONGEST_HAZARD: usize = 5;

/// The last instructions that a wave ran, with an `s_nop` repeated for each of its wait states.
#[derive(Default)]
pub struct History {
    ring: [Option<Rc<Step>>; 8],
    count: usize,
}

impl History {
    #[inline]
    pub fn record(&mut self, step: Rc<Step>) {
        if step.inst.opcode == Opcode::s_nop {
            (0..immediate(&step) & 7).for_each(|_| self.push(step.clone()));
        }
        self.push(step);
    }

    #[inline]
    fn push(&mut self, step: Rc<Step>) {
        self.ring[self.count % self.ring.len()] = Some(step);
        self.count += 1;
    }

    /// The latest first.
    #[inline]
    fn last(&self, count: usize) -> impl Iterator<Item = &Step> {
        (1..=count).map_while(|age| self.ring[self.count.wrapping_sub(age) % self.ring.len()].as_deref())
    }

    /// Fails if an instruction within the last `needed` wait states is a producer.
    #[inline]
    fn require(&self, needed: usize, program: &Program, is_producer: impl Fn(&Step) -> bool) -> Result<(), Fault> {
        match self.last(needed).enumerate().find(|(_, earlier)| is_producer(earlier)) {
            None => Ok(()),
            Some((found, producer)) => {
                let origin = trace::locate(program, producer.address);
                Err(fault!("missing wait states: {found} of the {needed} needed\n  after {origin}"))
            }
        }
    }

    #[inline]
    pub fn check(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        // Most arithmetic can only fall foul of the instruction just before it, and only if that is a store.
        let is_safe = step.shortcut.is_some() && self.last(1).all(|earlier| !earlier.info.has(Flags::STORE));
        if is_safe { Ok(()) } else { self.apply_rules(step, program) }
    }

    #[inline(never)]
    fn apply_rules(&self, step: &Step, program: &Program) -> Result<(), Fault> {
        use Opcode::*;
        let (processor, format) = (program.processor, step.info.format);
        let require = |needed, unit: fn(Format) -> bool, regs: RegSet| {
            self.require(needed, program, |earlier| unit(earlier.info.format) && !(earlier.writes & regs).is_empty())
        };
        let operand = |role| RegSet::of(step.inst.operand(role).reg());
        let is_gfx8_or_later = processor.generation >= Generation::Gfx8;
        if format.is_valu() && processor.store_data_hazard {
            self.require(1, program, |earlier| is_wide_store(earlier) && overwrites_data(step, earlier))?;
        }
        if step.inst.form == Form::Dpp {
            require(2, |_| true, step.reads & RegSet::VECTOR)?;
            require(5, Format::is_valu, RegSet::of([Reg::EXEC]))?;
        }
        if format.is_vmem() && is_gfx8_or_later {
            require(5, Format::is_valu, step.reads & RegSet::SCALAR)?;
        }
        if format == Format::Smem && processor.smem_read_hazard {
            require(4, Format::is_valu, step.reads)?;
            if step.inst.operand(Role::Base).reg().is_some_and(|base| base.width() == 4) {
                require(4, Format::is_salu, step.reads)?;
            }
        }
        if program.xnack && (format == Format::Smem || format.is_vmem()) {
            self.check_replay(step)?;
        }
        let sets_same_register = |earlier: &Step| {
            matches!(earlier.inst.opcode, s_setreg_b32 | s_setreg_imm32_b32)
                && Hwreg::from_bits(immediate(earlier)).id == Hwreg::from_bits(immediate(step)).id
        };
        match step.inst.opcode {
            v_readlane_b32 | v_writelane_b32 => require(4, Format::is_valu, operand(Role::Src1)),
            v_div_fmas_f32 | v_div_fmas_f64 => require(4, Format::is_valu, RegSet::of([Reg::VCC])),
            s_getreg_b32 => self.require(2, program, sets_same_register),
            s_setreg_b32 | s_setreg_imm32_b32 => {
                self.require(processor.setreg_wait_states.into(), program, sets_same_register)
            }
            s_sendmsg | s_sendmsghalt | s_ttracedata if is_gfx8_or_later => {
                require(1, Format::is_salu, RegSet::of([Reg::M0]))
            }
            s_movrels_b32 | s_movrels_b64 | s_movreld_b32 | s_movreld_b64 if processor.movrel_hazard => {
                require(1, Format::is_salu, RegSet::of([Reg::M0]))
            }
            _ => Ok(()),
        }
    }

    /// After a page fault a whole run of memory instructions may start again, so it must leave its inputs as they were.
    fn check_replay(&self, step: &Step) -> Result<(), Fault> {
        let is_in_run = |earlier: &&Step| match step.info.format {
            Format::Smem => earlier.info.format == Format::Smem,
            _ => earlier.info.format.is_vmem(),
        };
        let (reads, writes) = (self.last(LONGEST_HAZARD).take_while(is_in_run))
            .fold(Default::default(), |(reads, writes): (RegSet, RegSet), it| (reads | it.reads, writes | it.writes));
        if writes.is_empty() {
            return Ok(());
        }
        if step.info.has(Flags::STORE) {
            return Err(fault!("missing wait state: under xnack, a store may not end a run of loads"));
        }
        ((reads | step.reads) & (writes | step.writes)).first().map_or(Ok(()), |reg| {
            Err(fault!("missing wait state: under xnack, a run of memory instructions both reads and writes {reg}"))
        })
    }
}

fn immediate(step: &Step) -> u64 {
    step.inst.operand(Role::Imm).constant().unwrap_or(0)
}

fn is_wide_store(step: &Step) -> bool {
    step.info.has(Flags::STORE)
        && step.info.format.is_vmem()
        && step.stored().any(|data| data.width() > 2)
        && step.inst.operand(Role::Offset).reg().is_none()
}

fn overwrites_data(step: &Step, store: &Step) -> bool {
    !(step.writes & RegSet::of(store.stored())).is_empty()
}
