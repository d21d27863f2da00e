//! Fetches a wave's next instruction. Each is decoded, and its registers are checked, when a wave first reaches it.

use std::rc::Rc;

use super::fault::{Fault, fault};
use super::hazards::errata;
use super::mode::Mode;
use super::program::Program;
use super::step::Step;
use super::wave::{SCALAR_UNITS, Wave};
use crate::isa::Opcode::*;
use crate::isa::{Accepts, Bank, ExtraSgprs, Flags, Form, Format, Inst, Operand, Reg, Role};
use crate::object::read::LoadedDescriptor;

pub struct Fetcher<'a> {
    program: &'a Program,
    descriptor: &'a LoadedDescriptor,
    /// For each dword of the image, the instruction that starts there, if a wave has reached it.
    steps: Vec<Option<Rc<Step>>>,
    pub sgprs: UsedSgprs,
}

/// The SGPRs that the code so far has used. Together they must fit what the kernel declares.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct UsedSgprs {
    numbered: u32,
    extra: ExtraSgprs,
}

/// The operands of an instruction whose registers m0 offsets.
struct Indexing {
    /// A bit for each of the three sources, and [`Indexing::RESULT`], as `s_set_gpr_idx_on` takes them.
    operands: u64,
    source_distance: u64,
    result_distance: u64,
}

impl Indexing {
    const SOURCE_0: u64 = 1;
    const RESULT: u64 = 8;

    fn of(step: &Step, wave: &Wave) -> Option<Indexing> {
        let m0 = wave.get(Reg::M0);
        let by = |operands, distance| Indexing { operands, source_distance: distance, result_distance: distance };
        Some(match step.inst.opcode {
            s_movrels_b32 | s_movrels_b64 | v_movrels_b32 => by(Self::SOURCE_0, m0),
            s_movreld_b32 | s_movreld_b64 | v_movreld_b32 => by(Self::RESULT, m0),
            v_movrelsd_b32 => by(Self::SOURCE_0 | Self::RESULT, m0),
            s_movrelsd_2_b32 | v_movrelsd_2_b32 | v_swaprel_b32 => {
                Indexing { result_distance: m0 >> 16 & 0x3ff, ..by(Self::SOURCE_0 | Self::RESULT, m0 & 0x3ff) }
            }
            _ if step.info.format.is_valu() && wave.mode.has(Mode::VGPR_INDEXING) => by(m0 >> 12, m0 & 0xff),
            _ => return None,
        })
    }
}

impl<'a> Fetcher<'a> {
    pub fn new(program: &'a Program, descriptor: &'a LoadedDescriptor) -> Self {
        let code_end = program.image.executable.iter().map(|range| range.end).max().unwrap_or(0);
        let steps = vec![None; code_end as usize / 4];
        Fetcher { program, descriptor, steps, sgprs: UsedSgprs::default() }
    }

    /// The instruction at the wave's `pc`, as m0 and the mode make it.
    #[inline]
    pub fn fetch(&mut self, wave: &Wave) -> Result<Rc<Step>, Fault> {
        // The rotation divides by 4, and turns a misaligned address into an index that is out of range.
        let index = wave.pc.wrapping_sub(self.program.image.base).rotate_right(2) as usize;
        let step = match self.steps.get(index) {
            Some(Some(step)) => step.clone(),
            _ => self.decode(wave.pc)?,
        };
        if step.info.has(Flags::READS_M0) || wave.mode.has(Mode::VGPR_INDEXING | Mode::VSKIP) {
            return self.specialise(step, wave);
        }
        Ok(step)
    }

    #[cold]
    fn decode(&mut self, address: u64) -> Result<Rc<Step>, Fault> {
        let (inst, next) = self.program.decode(address)?;
        let step = match self.program.decode_dual(address).filter(|_| inst.form == Form::Dual) {
            Some(dual) => {
                let processor = self.program.processor;
                dual.check(processor).map_err(|reason| fault!("{reason}"))?;
                let first = self.checked_step(dual.first, address, next)?;
                Step::dual(first, self.checked_step(dual.second, address, next)?, processor)
            }
            None => self.checked_step(inst, address, next)?,
        };
        errata::check(&step, self.program, self.descriptor)?;
        let step = Rc::new(step);
        self.steps[(address - self.program.image.base) as usize / 4] = Some(step.clone());
        Ok(step)
    }

    /// Makes the step that this wave runs in place of `step`, which the wave's state may index or skip.
    #[cold]
    fn specialise(&mut self, step: Rc<Step>, wave: &Wave) -> Result<Rc<Step>, Fault> {
        let is_scalar = step.info.format.is_salu() || step.info.format == Format::Smem;
        let inst = if wave.mode.has(Mode::VSKIP) && !is_scalar {
            Inst::new(s_nop, &[Operand::Const(0)])
        } else if let Some(indexing) = Indexing::of(&step, wave) {
            self.apply_indexing(&step, &indexing)?
        } else {
            return Ok(step);
        };
        self.checked_step(inst, step.address, step.next).map(Rc::new)
    }

    fn apply_indexing(&self, step: &Step, indexing: &Indexing) -> Result<Inst, Fault> {
        let (bank, bank_size) = if step.info.format.is_valu() {
            (Bank::Vector, self.descriptor.vgprs)
        } else {
            (Bank::Scalar, self.sgprs.numbered)
        };
        let mut inst = step.inst;
        for (position, operand) in inst.operands.iter_mut().enumerate() {
            let bit = match position.checked_sub(step.info.defs().len()) {
                Some(source) => Indexing::SOURCE_0 << source,
                None => Indexing::RESULT,
            };
            let Some(reg) = operand.reg() else { continue };
            if indexing.operands & bit == 0 || reg.bank() != bank || reg.is_agpr() {
                continue;
            }

            let distance = if bit == Indexing::RESULT { indexing.result_distance } else { indexing.source_distance };
            let mut index = u64::from(reg.index()) + distance;
            if index + u64::from(reg.width()) > bank_size.into() {
                if bit == Indexing::RESULT {
                    return Err(fault!("the index {distance} in m0 leads beyond the kernel's registers"));
                }
                // The hardware reads the first register instead. That is no fault, as the value may go unused.
                index = 0;
            }
            *operand = Reg::new(bank, index as u16, reg.width()).into();
        }
        Ok(inst)
    }

    fn checked_step(&mut self, inst: Inst, address: u64, next: u64) -> Result<Step, Fault> {
        let info = inst.opcode.info();
        for (index, (operand, expected)) in inst.operands.iter().zip(info.operands).enumerate() {
            let must_be_storage = index < info.defs().len() || expected.role == Role::Data0;
            let accepts = expected.accepts_on(info, self.program.processor);
            let fits = match operand {
                Operand::Reg(reg) if !reg.is_scalar() => accepts.contains((*reg).into()),
                Operand::Reg(reg) => accepts.contains(Accepts::SGPR) && !(must_be_storage && reg.is_read_only()),
                _ => !must_be_storage && !(Accepts::VGPR | Accepts::AGPR).contains(accepts) && accepts != Accepts::SGPR,
            };
            if !fits {
                return Err(fault!("operand {index} is of a kind that the instruction cannot take"));
            }
            match operand.reg() {
                Some(reg) if !reg.is_scalar() => self.check_vgprs_declared(reg)?,
                Some(reg) => self.check_sgprs_declared(reg)?,
                None => {}
            }
        }
        Ok(Step::new(inst, address, next, self.program.processor))
    }

    fn check_vgprs_declared(&self, reg: Reg) -> Result<(), Fault> {
        let (prefix, file, declared) =
            if reg.is_agpr() { ('a', "AGPRs", self.descriptor.agprs) } else { ('v', "VGPRs", self.descriptor.vgprs) };
        let last = u32::from(reg.index()) + u32::from(reg.width()) - 1;
        if last >= declared {
            return Err(fault!("{prefix}{last} is beyond the {declared} {file} that the kernel declares"));
        }
        Ok(())
    }

    /// Adds a scalar register to those in use, and fails if they no longer fit.
    fn check_sgprs_declared(&mut self, reg: Reg) -> Result<(), Fault> {
        let end = u32::from(reg.index()) + u32::from(reg.width());
        if !reg.is_read_only() && end as usize > SCALAR_UNITS {
            return Err(fault!("a tuple runs past the last scalar register"));
        }
        if reg.is_sgpr() {
            self.sgprs.numbered = self.sgprs.numbered.max(end);
        }
        self.sgprs.extra.vcc |= reg.overlaps(Reg::VCC);
        self.sgprs.extra.xnack_mask |= self.program.xnack || reg.overlaps(Reg::XNACK_MASK);
        self.sgprs.extra.flat_scratch |= reg.overlaps(Reg::FLAT_SCRATCH);

        let declared = self.descriptor.sgprs;
        let numbered = self.sgprs.numbered;
        let extra = self.program.processor.extra_sgprs(self.sgprs.extra);
        if numbered + extra > declared {
            return Err(fault!(
                "{numbered} SGPRs and {extra} extra ones are beyond the {declared} that the kernel declares"
            ));
        }
        Ok(())
    }
}
