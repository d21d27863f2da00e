//! The state of one wave, and the ways to read and write its registers.

use std::array;

use super::barrier::Barrier;
use super::cycles::Clock;
use super::hazards::History;
use super::lanes::{LANES, Row};
use super::memory::{APERTURES, Scratch, garbage};
use super::mode::Mode;
use super::profile::WaveProfile;
use super::sanitizer::WaveShadow;
use super::waits::Waits;
use crate::isa::{Operand, Processor, Reg};
use crate::object::read::LoadedDescriptor;
use crate::run::bits::{halves, join};
use crate::run::element::Packed;
use crate::run::wave_sync::Ticket;

/// The register units of the SGPRs and of the special registers that can be written.
pub const SCALAR_UNITS: usize = Reg::XNACK_MASK.units().end;
/// The index of the garbage in the first lane of v0.
const FIRST_VECTOR_GARBAGE: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WaveState {
    Running,
    AtBarrier,
    AtWaveSync(Ticket),
    /// It has sent an interrupt, and goes on once the host has answered.
    CallsHost,
    /// It has run `s_sleep`, and may give up the rest of its turn.
    Sleeps,
    Ended,
}

pub struct Wave {
    pub processor: &'static Processor,
    /// Its index among the waves of its group.
    pub place: u32,
    pub is_wgp_mode: bool,
    pub state: WaveState,
    pub barrier: Barrier,
    pub pc: u64,
    /// Indexed by register unit, so vcc, m0 and exec are here too.
    pub sgprs: [u32; SCALAR_UNITS],
    /// Indexed by [`row_index`], up to the last VGPR or AGPR that the kernel declares.
    pub vgprs: Vec<Row>,
    /// The powers of two, for A and for B, that `v_mfma_ld_scale_b32` has loaded for the next product.
    pub matrix_scales: Option<Box<[Row; 2]>>,
    pub scc: bool,
    /// Whether the hardware's vccz bit can be trusted to tell if vcc is zero.
    pub vccz_is_fresh: bool,
    pub mode: Mode,
    pub scratch: Scratch,
    pub waits: Waits,
    pub history: History,
    pub clock: Clock,
    pub profile: Option<Box<WaveProfile>>,
    pub shadow: Option<Box<WaveShadow>>,
}

impl Wave {
    /// A wave at the kernel's entry, with garbage in its registers.
    pub fn new(descriptor: &LoadedDescriptor, scratch: Scratch) -> Wave {
        let mut sgprs = array::from_fn(garbage);
        // Garbage in m0 would pass for a bound on LDS that allows every address.
        sgprs[usize::from(Reg::M0.unit())] = 0;
        sgprs[usize::from(Reg::NULL.unit())] = 0;
        let rows = if descriptor.agprs > 0 { u32::from(Reg::VGPRS) + descriptor.agprs } else { descriptor.vgprs };
        let garbage_row = |index| array::from_fn(|lane| garbage(FIRST_VECTOR_GARBAGE + index * LANES + lane));
        Wave {
            processor: descriptor.processor,
            place: 0,
            is_wgp_mode: descriptor.is_wgp_mode,
            state: WaveState::Running,
            barrier: Barrier::default(),
            pc: descriptor.entry,
            sgprs,
            vgprs: (0..rows as usize).map(garbage_row).collect(),
            matrix_scales: None,
            scc: true,
            vccz_is_fresh: true,
            mode: Mode::new(descriptor.mode, descriptor.processor),
            scratch,
            waits: Waits::default(),
            history: History::default(),
            clock: Clock::default(),
            profile: None,
            shadow: None,
        }
    }

    pub fn lanes(&self) -> usize {
        self.processor.wave_size.lanes as usize
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        self.get(Reg::EXEC) & self.processor.wave_size.all_lanes
    }

    pub fn set_exec(&mut self, mask: u64) {
        self.set(self.processor.wave_size.exec, mask);
    }

    pub fn vcc(&self) -> u64 {
        self.get(Reg::VCC) & self.processor.wave_size.all_lanes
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
        if reg == Reg::NULL {
            return;
        }
        for (sgpr, half) in self.sgprs[reg.units()].iter_mut().zip(halves(value)) {
            *sgpr = half;
        }
        if reg.overlaps(Reg::VCC) {
            let updates_vccz = reg == Reg::VCC || !self.processor.vccz_goes_stale;
            self.vccz_is_fresh = updates_vccz && !self.waits.may_corrupt_vccz;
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
            Operand::Reg(reg) if !reg.is_scalar() => {
                let high = if reg.width() > 1 { self.row(reg.hi())[lane] } else { 0 };
                join(self.row(reg)[lane], high)
            }
            _ => self.scalar(operand),
        }
    }

    /// Any operand, as elements.
    pub fn packed(&self, operand: Operand) -> Packed<'_> {
        match operand {
            Operand::Reg(reg) if !reg.is_scalar() => Packed::Rows(self.rows(reg)),
            _ => Packed::Uniform(self.scalar(operand)),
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
        &self.vgprs[row_index(reg)]
    }

    pub fn row_mut(&mut self, reg: Reg) -> &mut Row {
        &mut self.vgprs[row_index(reg)]
    }

    pub fn rows(&self, reg: Reg) -> &[Row] {
        &self.vgprs[row_index(reg)..][..reg.width().into()]
    }

    pub fn rows_mut(&mut self, reg: Reg) -> &mut [Row] {
        &mut self.vgprs[row_index(reg)..][..reg.width().into()]
    }
}

/// Where a VGPR or an AGPR lies in [`Wave::vgprs`]. The AGPRs follow all the VGPRs that can be named.
#[inline]
pub fn row_index(reg: Reg) -> usize {
    usize::from(reg.unit() - Reg::vgpr(0, 1).unit())
}
