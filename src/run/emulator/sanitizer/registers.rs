//! The taint of a wave's registers.

use super::taint::{Cause, Taint};
use super::tracked::Tracked;
use crate::isa::{Operand, Reg};
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::emulator::memory::garbage;
use crate::run::emulator::wave::Wave;

pub const DWORD: u64 = u32::MAX as u64;

/// One register. A scalar one keeps its taint in lane 0.
#[derive(Clone, Default)]
struct Shadow {
    /// The lanes that have unknown bits. Most instructions need to know no more than that their sources have none.
    lanes: u64,
    /// At least the bits that are unknown in any of those lanes.
    bits: u64,
    /// An entry counts only for one of `lanes`. Without entries, those are as the wave started.
    taints: Option<Box<[Taint; LANES]>>,
}

pub struct Registers {
    /// By register unit.
    shadows: Vec<Shadow>,
    /// All its bits are unknown, or none.
    pub scc: Taint,
}

impl Registers {
    /// Takes a wave that is about to start, with so many user SGPRs, and its work-items' ids in so many VGPRs.
    pub fn new(wave: &Wave, user_sgprs: usize, id_vgprs: usize) -> Registers {
        let first_vgpr = usize::from(Reg::vgpr(0, 1).unit());
        let mut shadows = vec![Shadow::default(); first_vgpr + wave.vgprs.len()];
        let unwritten = |lanes| Shadow { lanes, bits: DWORD, taints: None };
        for unit in (user_sgprs..Reg::VCC.units().end).filter(|&unit| wave.sgprs[unit] == garbage(unit)) {
            shadows[unit] = unwritten(1);
        }
        let all_lanes = wave.processor.wave_size.all_lanes;
        for (index, shadow) in shadows[first_vgpr..].iter_mut().enumerate() {
            *shadow = unwritten(if index < id_vgprs { all_lanes & !wave.exec() } else { all_lanes });
        }
        Registers { shadows, scc: Taint::NONE }
    }

    fn shadows(&self, reg: Reg) -> &[Shadow] {
        if reg.is_read_only() { &[] } else { &self.shadows[reg.units()] }
    }

    /// The lanes in which one of the `bits` of any dword of an operand may be unknown. For a scalar, all or none.
    #[inline]
    pub fn suspect_lanes(&self, operand: Operand, bits: u64) -> u64 {
        let Operand::Reg(reg) = operand else { return 0 };
        let suspect = self.shadows(reg).iter().filter(|shadow| shadow.bits & bits != 0);
        let lanes = suspect.fold(0, |lanes, shadow| lanes | shadow.lanes);
        if reg.is_scalar() && lanes != 0 { u64::MAX } else { lanes }
    }

    /// The taint of the first dword of a register.
    #[inline]
    pub fn dword(&self, reg: Reg, lane: usize) -> Taint {
        let lane = if reg.is_scalar() { 0 } else { lane };
        match self.shadows(reg).first() {
            Some(shadow) if has_bit(shadow.lanes, lane) => match &shadow.taints {
                Some(taints) => taints[lane],
                None => Taint::new(DWORD, Cause::Register { unit: reg.unit() }),
            },
            _ => Taint::NONE,
        }
    }

    /// The taints of all dwords of an operand in one lane, laid over each other.
    #[inline]
    pub fn any_dword(&self, operand: Operand, lane: usize) -> Taint {
        let Operand::Reg(reg) = operand else { return Taint::NONE };
        (0..reg.width()).fold(Taint::NONE, |taint, index| taint.union(self.dword(reg.part(index, 1), lane)))
    }

    /// The first 64 bits of an operand in one lane.
    #[inline]
    pub fn read(&self, wave: &Wave, operand: Operand, lane: usize) -> Tracked {
        let taint = match operand {
            Operand::Reg(reg) if reg.width() == 1 => self.dword(reg, lane),
            Operand::Reg(reg) => self.dword(reg, lane).union(self.dword(reg.hi(), lane).shifted_up(32)),
            _ => Taint::NONE,
        };
        Tracked { value: wave.lane(operand, lane), taint }
    }

    /// Notes that these lanes of a register are known. Any lane stands for the whole of a scalar register.
    #[inline]
    pub fn clear(&mut self, reg: Reg, lanes: u64) {
        let lanes = if reg.is_scalar() { u64::MAX } else { lanes };
        for shadow in &mut self.shadows[reg.units()] {
            shadow.lanes &= !lanes;
            if shadow.lanes == 0 {
                shadow.bits = 0;
            }
        }
    }

    /// Notes that some bits of these lanes of one VGPR are known.
    pub fn clear_bits(&mut self, reg: Reg, lanes: u64, bits: u64) {
        if bits == DWORD {
            return self.clear(reg, lanes);
        }
        for lane in lanes_in(self.suspect_lanes(reg.into(), bits) & lanes) {
            self.set_dword(reg, lane, self.dword(reg, lane).masked(!bits));
        }
        let shadow = &mut self.shadows[usize::from(reg.unit())];
        if shadow.lanes & !lanes == 0 {
            shadow.bits &= !bits;
        }
    }

    /// Sets one lane of the first dword of a register.
    #[inline]
    pub fn set_dword(&mut self, reg: Reg, lane: usize, taint: Taint) {
        let lane = if reg.is_scalar() { 0 } else { lane };
        let taint = taint.masked(DWORD);
        if !taint.is_some() || reg == Reg::NULL {
            return self.clear(reg.lo(), 1 << lane);
        }
        let shadow = &mut self.shadows[usize::from(reg.unit())];
        let unwritten = || Box::new([Taint::new(DWORD, Cause::Register { unit: reg.unit() }); LANES]);
        shadow.taints.get_or_insert_with(unwritten)[lane] = taint;
        shadow.lanes |= 1 << lane;
        shadow.bits |= taint.bits;
    }

    /// Sets one lane of a register of one or two dwords. A wider one has the two halves of the taint in turn.
    pub fn set(&mut self, reg: Reg, lane: usize, taint: Taint) {
        for index in 0..reg.width() {
            self.set_dword(reg.part(index, 1), lane, taint.shifted_down(32 * u32::from(index % 2)));
        }
    }
}
