//! Decodes each instruction once, the first time that a wave reaches it, and checks its registers then.

use std::ops::{BitAnd, BitOr};
use std::rc::Rc;

use super::kernel::Descriptor;
use super::memory::IMAGE_BASE;
use super::object::Program;
use super::quick::{self, Shortcut};
use super::special::Mode;
use super::wave::{SCALAR_UNITS, Wave};
use super::{Fault, fault};
use crate::isa::{self, Accepts, AccessKind, ExtraSgprs, Flags, Info, Inst, Opcode, Operand, Reg, Role};

/// A set of the registers that can be written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RegSet([u64; 6]);

impl RegSet {
    pub const SCALAR: RegSet = RegSet([!0, !0, 0, 0, 0, 0]);
    pub const VECTOR: RegSet = RegSet([0, 0, !0, !0, !0, !0]);

    pub fn of(regs: impl IntoIterator<Item = Reg>) -> RegSet {
        let mut set = RegSet::default();
        for unit in regs.into_iter().filter(|reg| !reg.is_read_only()).flat_map(Reg::units) {
            let bit = if unit < SCALAR_UNITS { unit } else { unit - SCALAR_UNITS };
            set.0[bit / 64] |= 1 << (bit % 64);
        }
        set
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    pub fn first(self) -> Option<Reg> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = word * 64 + self.0[word].trailing_zeros() as usize;
        Some(Reg::from_unit(if bit < SCALAR_UNITS { bit } else { bit + SCALAR_UNITS } as u16, 1))
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;
    #[inline]
    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for RegSet {
    type Output = RegSet;
    #[inline]
    fn bitor(self, other: RegSet) -> RegSet {
        RegSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// An instruction that is ready to run: all its registers exist.
pub struct Step {
    pub inst: Inst,
    pub info: &'static Info,
    pub address: u64,
    pub next: u64,
    pub reads: RegSet,
    pub writes: RegSet,
    pub cycles: u64,
    pub shortcut: Option<Shortcut>,
}

impl Step {
    /// The register of a result.
    pub fn def(&self, index: usize) -> Reg {
        self.inst.operands[index].reg().expect("a decoded result is a register")
    }

    pub fn unsupported(&self) -> Fault {
        fault!("the emulator does not support {}", self.info.name)
    }

    /// The registers that a store or an atomic sends to memory.
    pub fn stored(&self) -> impl Iterator<Item = Reg> {
        let roles: &[Role] = if self.info.has(Flags::STORE) { &[Role::Data0, Role::Data1, Role::Tied] } else { &[] };
        roles.iter().filter_map(|&role| self.inst.operand(role).reg())
    }
}

pub struct Code<'a> {
    program: &'a Program,
    descriptor: &'a Descriptor,
    /// For each dword of the image, the instruction that starts there.
    steps: Vec<Option<Rc<Step>>>,
    /// The SGPRs that the code so far has used, which must fit in what the kernel declares.
    numbered_sgprs: u32,
    extra_sgprs: ExtraSgprs,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program, descriptor: &'a Descriptor) -> Self {
        let end = program.image.executable.iter().map(|range| range.end).max().unwrap_or(0);
        let steps = vec![None; end as usize / 4];
        Code { program, descriptor, steps, numbered_sgprs: 0, extra_sgprs: ExtraSgprs::default() }
    }

    /// The wave's next instruction, with the registers that m0 selects if it is indexed.
    #[inline]
    pub fn fetch(&mut self, wave: &Wave) -> Result<Rc<Step>, Fault> {
        // A misaligned address rotates into an index that is out of range.
        let step = match self.steps.get(wave.pc.wrapping_sub(IMAGE_BASE).rotate_right(2) as usize) {
            Some(Some(step)) => step.clone(),
            _ => self.decode(wave.pc)?,
        };
        if step.info.has(Flags::READS_M0) || wave.mode.has(Mode::VGPR_INDEXING) {
            return self.index(step, wave);
        }
        Ok(step)
    }

    #[cold]
    fn decode(&mut self, address: u64) -> Result<Rc<Step>, Fault> {
        let (inst, next) = self.program.decode(address)?;
        let step = Rc::new(self.prepare(inst, address, next)?);
        self.steps[(address - IMAGE_BASE) as usize / 4] = Some(step.clone());
        Ok(step)
    }

    fn prepare(&mut self, inst: Inst, address: u64, next: u64) -> Result<Step, Fault> {
        let info = inst.opcode.info();
        for (index, (operand, expected)) in inst.operands.iter().zip(info.operands).enumerate() {
            let is_storage = index < info.defs().len() || expected.role == Role::Data0;
            let fits = match operand {
                Operand::Reg(reg) if reg.is_vgpr() => expected.accepts.contains(Accepts::VGPR),
                Operand::Reg(reg) => expected.accepts.contains(Accepts::SGPR) && !(is_storage && reg.is_read_only()),
                _ => !is_storage && expected.accepts != Accepts::VGPR && expected.accepts != Accepts::SGPR,
            };
            if !fits {
                return Err(fault!("operand {index} is of a kind that the instruction cannot take"));
            }
            operand.reg().map_or(Ok(()), |reg| self.check_declared(reg))?;
        }
        // A load of one half reads the other only when its data arrives, in order with the loads before it.
        let merges = info.has(Flags::TIED) && info.access.is_some_and(|access| access.kind == AccessKind::Load);
        let reads = RegSet::of(inst.read().take(inst.read().count() - usize::from(merges)));
        let reads = reads | RegSet::of(info.has(Flags::READS_EXEC).then_some(Reg::EXEC));
        let cycles = self.program.processor.cycles(info.rate).into();
        Ok(Step {
            inst,
            info,
            address,
            next,
            reads,
            writes: RegSet::of(inst.written()),
            cycles,
            shortcut: quick::find(&inst),
        })
    }

    fn check_declared(&mut self, reg: Reg) -> Result<(), Fault> {
        let Descriptor { vgprs, sgprs, .. } = *self.descriptor;
        let end = u32::from(reg.index()) + u32::from(reg.width());
        if reg.is_vgpr() {
            let beyond = || fault!("v{} is beyond the {vgprs} VGPRs that the kernel declares", end - 1);
            return if end <= vgprs { Ok(()) } else { Err(beyond()) };
        }
        if !reg.is_read_only() && end as usize > SCALAR_UNITS {
            return Err(fault!("a tuple runs past the last scalar register"));
        }
        self.numbered_sgprs = self.numbered_sgprs.max(if reg.is_sgpr() { end } else { 0 });
        self.extra_sgprs.vcc |= reg.overlaps(Reg::VCC);
        self.extra_sgprs.xnack_mask |= self.program.xnack || reg.overlaps(Reg::XNACK_MASK);
        self.extra_sgprs.flat_scratch |= reg.overlaps(Reg::FLAT_SCRATCH);
        let (numbered, extra) = (self.numbered_sgprs, self.program.processor.extra_sgprs(self.extra_sgprs));
        if numbered + extra > sgprs {
            return Err(fault!(
                "{numbered} SGPRs and {extra} extra ones are beyond the {sgprs} that the kernel declares"
            ));
        }
        Ok(())
    }

    #[cold]
    fn index(&mut self, step: Rc<Step>, wave: &Wave) -> Result<Rc<Step>, Fault> {
        use Opcode::*;
        const RESULT: u64 = 8;
        let m0 = wave.get(Reg::M0);
        // A bit for each source that moves, and one for the result.
        let (moved, distance) = match step.inst.opcode {
            s_movrels_b32 | s_movrels_b64 | v_movrels_b32 => (1, m0),
            s_movreld_b32 | s_movreld_b64 | v_movreld_b32 => (RESULT, m0),
            v_movrelsd_b32 => (RESULT | 1, m0),
            _ if step.info.format.is_valu() && wave.mode.has(Mode::VGPR_INDEXING) => (m0 >> 12, m0 & 0xff),
            _ => return Ok(step),
        };
        let (mut inst, results) = (step.inst, step.info.defs().len());
        for (position, operand) in inst.operands.iter_mut().enumerate() {
            let bit = position.checked_sub(results).map_or(RESULT, |source| 1 << source);
            let Some(reg) = operand.reg().filter(|reg| moved & bit != 0 && reg.is_vgpr() == step.info.format.is_valu())
            else {
                continue;
            };
            let (file, size) = match reg.is_vgpr() {
                true => (Reg::vgpr(0, reg.width()), self.descriptor.vgprs),
                false => (Reg::sgpr(0, reg.width()), self.numbered_sgprs),
            };
            let index = u64::from(reg.index()) + distance;
            *operand = Operand::Reg(match index + u64::from(reg.width()) <= size.into() {
                true => Reg::from_unit(file.unit() + index as u16, reg.width()),
                // As in the hardware, a source that is out of range is the first register: its value may go unused.
                false if bit != RESULT => file,
                false => return Err(fault!("the index {distance} in m0 leads beyond the kernel's registers")),
            });
        }
        Ok(Rc::new(self.prepare(inst, step.address, step.next)?))
    }
}

impl Program {
    /// The instruction at an address, and the address after it.
    pub(super) fn decode(&self, address: u64) -> Result<(Inst, u64), Fault> {
        let offset = address.wrapping_sub(IMAGE_BASE);
        let range = self.image.executable.iter().find(|range| range.contains(&offset) && offset.is_multiple_of(4));
        let end = range.ok_or_else(|| fault!("execution has left the program's code"))?.end;
        let bytes = &self.image.bytes[offset as usize..end as usize];
        let (inst, size) = isa::decode(bytes, self.processor).ok_or_else(|| {
            fault!(
                "the bytes {} are no instruction of {}",
                const_hex::encode(&bytes[..bytes.len().min(8)]),
                self.processor.name
            )
        })?;
        Ok((inst, address + size as u64))
    }
}
