//! The state of one wave, and the ways to read and write its registers.

use std::array;

use super::cycles::Clock;
use super::hazards::History;
use super::lanes::{LANES, Row, WAVE};
use super::memory::{APERTURES, Scratch, garbage};
use super::mode::Mode;
use super::waits::Waits;
use crate::isa::{Operand, Reg};
use crate::object::read::LoadedDescriptor;
use crate::run::bits::{halves, join};
use crate::run::wave_sync::Ticket;

/// The register units of the SGPRs and of the special registers that can be written.
pub const SCALAR_UNITS: usize = Reg::XNACK_MASK.units().end;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WaveState {
    Running,
    AtBarrier,
    AtWaveSync(Ticket),
    Ended,
}

pub struct Wave {
    pub state: WaveState,
    pub pc: u64,
    /// Indexed by register unit, so vcc, m0 and exec are here too.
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
    pub clock: Clock,
}

impl Wave {
    /// A wave at the kernel's entry, with garbage in its registers.
    pub fn new(descriptor: &LoadedDescriptor, scratch: Scratch) -> Wave {
        let mut sgprs = array::from_fn(garbage);
        // Garbage in m0 would pass for a bound on LDS that allows every address.
        sgprs[usize::from(Reg::M0.unit())] = 0;
        let garbage_row = |index| array::from_fn(|lane| garbage(SCALAR_UNITS + index * LANES + lane));
        Wave {
            state: WaveState::Running,
            pc: descriptor.entry,
            sgprs,
            vgprs: (0..descriptor.vgprs as usize).map(garbage_row).collect(),
            scc: true,
            vccz_is_fresh: true,
            mode: Mode(descriptor.mode),
            scratch,
            waits: Waits::default(),
            history: History::default(),
            clock: Clock::default(),
        }
    }

    pub fn exec(&self) -> u64 {
        self.get(WAVE.exec)
    }

    pub fn set_exec(&mut self, mask: u64) {
        self.set(WAVE.exec, mask);
    }

    pub fn vcc(&self) -> u64 {
        self.get(WAVE.vcc)
    }

    /// The first 64 bits of a scalar register.
    #[inline]
    pub fn get(&self, reg: Reg) -> u64 {
        match self.sgprs.get(reg.units()) {
            Some(&[low]) => low.into(),
            Some(&[low, high, ..]) => join(low, high),
            _ => self.get_read_only(reg.lo()),
        }
    }

    fn get_read_only(&self, reg: Reg) -> u64 {
        match reg {
            Reg::SHARED_BASE => join(0, APERTURES.lds),
            Reg::SHARED_LIMIT => join(u32::MAX, APERTURES.lds),
            Reg::PRIVATE_BASE => join(0, APERTURES.private),
            Reg::PRIVATE_LIMIT => join(u32::MAX, APERTURES.private),
            Reg::VCCZ => (self.vcc() == 0).into(),
            Reg::EXECZ => (self.exec() == 0).into(),
            _ => self.scc.into(),
        }
    }

    /// Writes a scalar register of one or two dwords.
    pub fn set(&mut self, reg: Reg, value: u64) {
        for (sgpr, half) in self.sgprs[reg.units()].iter_mut().zip(halves(value)) {
            *sgpr = half;
        }
        if reg.overlaps(WAVE.vcc) {
            self.vccz_is_fresh = reg == WAVE.vcc && !self.waits.may_corrupt_vccz;
        }
    }

    /// The value of a constant or a scalar register. An operand that is left out reads as 0.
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
                join(self.row(reg)[lane], high)
            }
            _ => self.scalar(operand),
        }
    }

    /// Writes one lane of one or two VGPRs.
    pub fn set_lane(&mut self, reg: Reg, lane: usize, value: u64) {
        for (row, half) in self.rows_mut(reg).iter_mut().zip(halves(value)) {
            row[lane] = half;
        }
    }

    /// The first VGPR of a tuple.
    pub fn row(&self, reg: Reg) -> &Row {
        &self.vgprs[usize::from(reg.index())]
    }

    pub fn row_mut(&mut self, reg: Reg) -> &mut Row {
        &mut self.vgprs[usize::from(reg.index())]
    }

    pub fn rows(&self, reg: Reg) -> &[Row] {
        &self.vgprs[reg.index().into()..][..reg.width().into()]
    }

    pub fn rows_mut(&mut self, reg: Reg) -> &mut [Row] {
        &mut self.vgprs[reg.index().into()..][..reg.width().into()]
    }
}
