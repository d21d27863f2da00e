//! The state of one wave.

use super::cycles::Time;
use super::hazards::History;
use super::kernel::Descriptor;
use super::memory::{LDS_APERTURE, PRIVATE_APERTURE, Scratch, garbage};
use super::special::Mode;
use super::waits::Waits;
use super::{LANES, Row, halves};
use crate::isa::{Operand, Reg};

/// The units of the SGPRs and of the special registers that can be written.
pub const SCALAR_UNITS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    AtBarrier,
    Ended,
}

pub struct Wave {
    pub state: State,
    pub pc: u64,
    pub sgprs: [u32; SCALAR_UNITS],
    /// Only those that the kernel declares.
    pub vgprs: Vec<Row>,
    pub scc: bool,
    /// Whether the hardware's vccz bit can be trusted to tell if vcc is zero.
    pub vccz_is_fresh: bool,
    pub mode: Mode,
    pub scratch: Scratch,
    pub waits: Waits,
    pub history: History,
    pub time: Time,
}

impl Wave {
    pub fn new(descriptor: &Descriptor, scratch: Scratch) -> Wave {
        let mut sgprs = std::array::from_fn(garbage);
        // Garbage would pass for a bound on LDS that allows everything.
        sgprs[usize::from(Reg::M0.unit())] = 0;
        let row = |index| std::array::from_fn(|lane| garbage(SCALAR_UNITS + index * LANES + lane));
        Wave {
            state: State::Running,
            pc: descriptor.entry,
            sgprs,
            vgprs: (0..descriptor.vgprs as usize).map(row).collect(),
            scc: true,
            vccz_is_fresh: true,
            mode: descriptor.mode,
            scratch,
            waits: Waits::default(),
            history: History::default(),
            time: Time::default(),
        }
    }

    pub fn exec(&self) -> u64 {
        self.get(Reg::EXEC)
    }

    /// The first 64 bits of a scalar register.
    #[inline]
    pub fn get(&self, reg: Reg) -> u64 {
        match self.sgprs.get(reg.units()) {
            Some(&[low]) => low.into(),
            Some(&[low, high, ..]) => u64::from(high) << 32 | u64::from(low),
            _ => self.read_only(reg.lo()),
        }
    }

    fn read_only(&self, reg: Reg) -> u64 {
        let (lds, private) = (u64::from(LDS_APERTURE) << 32, u64::from(PRIVATE_APERTURE) << 32);
        match reg {
            Reg::SHARED_BASE => lds,
            Reg::SHARED_LIMIT => lds | u64::from(u32::MAX),
            Reg::PRIVATE_BASE => private,
            Reg::PRIVATE_LIMIT => private | u64::from(u32::MAX),
            Reg::VCCZ => (self.get(Reg::VCC) == 0).into(),
            Reg::EXECZ => (self.exec() == 0).into(),
            _ => self.scc.into(),
        }
    }

    /// Writes a scalar register of one or two dwords.
    pub fn set(&mut self, reg: Reg, value: u64) {
        for (sgpr, half) in self.sgprs[reg.units()].iter_mut().zip(halves(value)) {
            *sgpr = half;
        }
        if reg.overlaps(Reg::VCC) {
            self.vccz_is_fresh = reg == Reg::VCC && !self.waits.may_corrupt_vccz;
        }
    }

    /// The value of a constant or a scalar register; 0 for an operand that is left out.
    #[inline]
    pub fn scalar(&self, operand: Operand) -> u64 {
        match operand {
            Operand::Reg(reg) => self.get(reg),
            Operand::Const(bits) => bits,
            _ => 0,
        }
    }

    /// The first 64 bits of any operand in one lane.
    #[inline]
    pub fn lane(&self, operand: Operand, lane: usize) -> u64 {
        match operand {
            Operand::Reg(reg) if reg.is_vgpr() => {
                let high = if reg.width() > 1 { self.row(reg.hi())[lane] } else { 0 };
                u64::from(high) << 32 | u64::from(self.row(reg)[lane])
            }
            _ => self.scalar(operand),
        }
    }

    /// The first VGPR of a tuple.
    pub fn row(&self, reg: Reg) -> &Row {
        &self.vgprs[usize::from(reg.index())]
    }

    pub fn rows(&self, reg: Reg) -> &[Row] {
        &self.vgprs[reg.index().into()..][..reg.width().into()]
    }

    pub fn rows_mut(&mut self, reg: Reg) -> &mut [Row] {
        &mut self.vgprs[reg.index().into()..][..reg.width().into()]
    }
}
