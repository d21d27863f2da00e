//! Physical registers.

use super::{Layouts, Processor};
use std::ops::Range;

/// A file of registers that a function numbers from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bank {
    /// SGPRs, which hold one value for the whole wave.
    Scalar,
    /// VGPRs, which hold a value for each lane.
    Vector,
}

impl Bank {
    /// The letter that the names of its registers start with.
    pub const fn prefix(self) -> char {
        match self {
            Bank::Scalar => 's',
            Bank::Vector => 'v',
        }
    }
}

/// A run of consecutive 32-bit physical registers.
///
/// Each dword has a *unit* number below [`Reg::UNITS`] that is the same on every generation: SGPRs from 0, then the
/// special registers, VGPRs from 256, and AGPRs from 512.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg {
    unit: u16,
    width: u8,
}

impl Reg {
    pub const UNITS: usize = 768;
    /// The most SGPRs that any generation can name.
    pub const SGPRS: u16 = 106;
    /// This many VGPRs can be named, and as many AGPRs.
    pub const VGPRS: u16 = 256;
    pub const TTMPS: u16 = 16;
    const FIRST_TTMP: u16 = 108;
    const FIRST_VGPR: u16 = 256;
    const FIRST_AGPR: u16 = 512;

    pub const VCC: Reg = Reg::from_unit(106, 2);
    pub const M0: Reg = Reg::from_unit(124, 1);
    /// Reads as 0, and drops what is written to it. It stands as it is for an operand of one or two dwords.
    pub const NULL: Reg = Reg::from_unit(125, 1);
    pub const EXEC: Reg = Reg::from_unit(126, 2);
    pub const FLAT_SCRATCH: Reg = Reg::from_unit(128, 2);
    pub const XNACK_MASK: Reg = Reg::from_unit(130, 2);
    /// The addresses of the trap handler and of its memory.
    pub const TBA: Reg = Reg::from_unit(132, 2);
    pub const TMA: Reg = Reg::from_unit(134, 2);
    // Read-only values. Each is a single unit that may be read as 32 or 64 bits.
    pub const SHARED_BASE: Reg = Reg::from_unit(235, 1);
    pub const SHARED_LIMIT: Reg = Reg::from_unit(236, 1);
    pub const PRIVATE_BASE: Reg = Reg::from_unit(237, 1);
    pub const PRIVATE_LIMIT: Reg = Reg::from_unit(238, 1);
    pub const POPS_EXITING_WAVE_ID: Reg = Reg::from_unit(239, 1);
    pub const VCCZ: Reg = Reg::from_unit(251, 1);
    pub const EXECZ: Reg = Reg::from_unit(252, 1);
    pub const SCC: Reg = Reg::from_unit(253, 1);
    /// The value in LDS that m0 points at.
    pub const LDS_DIRECT: Reg = Reg::from_unit(254, 1);

    pub const fn from_unit(unit: u16, width: u8) -> Reg {
        Reg { unit, width }
    }

    pub const fn new(bank: Bank, index: u16, width: u8) -> Reg {
        match bank {
            Bank::Scalar => Reg::sgpr(index, width),
            Bank::Vector => Reg::vgpr(index, width),
        }
    }

    /// A special register counts as scalar, and an AGPR as vector.
    pub const fn bank(self) -> Bank {
        if self.is_scalar() { Bank::Scalar } else { Bank::Vector }
    }

    pub const fn sgpr(index: u16, width: u8) -> Reg {
        Reg { unit: index, width }
    }

    pub const fn vgpr(index: u16, width: u8) -> Reg {
        Reg { unit: Self::FIRST_VGPR + index, width }
    }

    /// An accumulation register, which only matrix products, copies and memory accesses can name.
    pub const fn agpr(index: u16, width: u8) -> Reg {
        Reg { unit: Self::FIRST_AGPR + index, width }
    }

    /// One of the trap handler's registers.
    pub const fn ttmp(index: u16, width: u8) -> Reg {
        Reg { unit: Self::FIRST_TTMP + index, width }
    }

    pub const fn unit(self) -> u16 {
        self.unit
    }

    pub const fn units(self) -> Range<usize> {
        self.unit as usize..self.unit as usize + self.width as usize
    }

    /// The width in dwords.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number in the register's name: 5 for both `s5` and `v[5:6]`.
    pub const fn index(self) -> u16 {
        self.unit % Self::FIRST_VGPR
    }

    pub const fn is_vgpr(self) -> bool {
        self.unit >= Self::FIRST_VGPR && self.unit < Self::FIRST_AGPR
    }

    pub const fn is_agpr(self) -> bool {
        self.unit >= Self::FIRST_AGPR
    }

    /// The number in the name of a trap handler's register.
    pub const fn ttmp_index(self) -> Option<u16> {
        let index = self.unit.wrapping_sub(Self::FIRST_TTMP);
        if index < Self::TTMPS { Some(index) } else { None }
    }

    /// Whether this is a numbered SGPR, not a special register.
    pub const fn is_sgpr(self) -> bool {
        self.unit < Self::SGPRS
    }

    /// Whether this is an SGPR or a special register.
    pub const fn is_scalar(self) -> bool {
        self.unit < Self::FIRST_VGPR
    }

    pub const fn is_read_only(self) -> bool {
        self.is_scalar() && self.unit >= Self::SHARED_BASE.unit
    }

    /// The `width` dwords that start `offset` dwords in.
    pub const fn part(self, offset: u8, width: u8) -> Reg {
        Reg { unit: self.unit + offset as u16, width }
    }

    pub const fn lo(self) -> Reg {
        self.part(0, 1)
    }

    pub const fn hi(self) -> Reg {
        self.part(1, 1)
    }

    pub const fn overlaps(self, other: Reg) -> bool {
        self.unit < other.unit + other.width as u16 && other.unit < self.unit + self.width as u16
    }

    /// The multiple at which a tuple of `width` SGPRs must start.
    pub const fn sgpr_alignment(width: u8) -> u16 {
        if width > 2 { 4 } else { width as u16 }
    }

    /// Whether each dword of this register is one of `whole`.
    const fn is_within(self, whole: Reg) -> bool {
        self.unit >= whole.unit && self.units().end <= whole.units().end
    }

    /// Whether the processor has these registers, and can name them as one operand.
    pub fn exists_on(self, processor: &Processor) -> bool {
        let end = self.index() + u16::from(self.width);
        if !self.is_scalar() {
            let count = if self.is_agpr() { processor.max_agprs } else { Self::VGPRS };
            let is_aligned = !processor.needs_aligned_vgprs || self.width == 1 || self.unit.is_multiple_of(2);
            return end <= count && is_aligned;
        }
        let is_aligned = |index: u16| index.is_multiple_of(Self::sgpr_alignment(self.width));
        if self.is_sgpr() {
            return end <= Self::sgpr_codes(processor) && is_aligned(self.unit);
        }
        if let Some(index) = self.ttmp_index() {
            return end + Self::trap_address_codes(processor) <= Self::M0.unit && is_aligned(index) && self.width != 3;
        }
        let has_gcn_registers = !processor.layouts.is_rdna();
        let is_rdna3_or_later = matches!(processor.layouts, Layouts::Rdna3 | Layouts::Rdna4);
        match self.lo() {
            Reg::SHARED_BASE | Reg::SHARED_LIMIT | Reg::PRIVATE_BASE | Reg::PRIVATE_LIMIT => {
                processor.has_aperture_regs && self.width <= 2
            }
            Reg::VCCZ | Reg::EXECZ => self.width <= 2 && !is_rdna3_or_later,
            Reg::POPS_EXITING_WAVE_ID => self.width <= 2 && processor.has_aperture_regs && !is_rdna3_or_later,
            Reg::LDS_DIRECT => self.width == 1 && !processor.has_unified_vgprs && !is_rdna3_or_later,
            Reg::SCC => self.width <= 2,
            Reg::NULL => processor.has_null && self.width == 1,
            _ if self.is_within(Reg::FLAT_SCRATCH) => processor.has_flat && has_gcn_registers,
            _ if self.is_within(Reg::XNACK_MASK) => processor.supports_xnack && has_gcn_registers,
            _ if self.is_within(Reg::TBA) || self.is_within(Reg::TMA) => processor.has_trap_address_registers,
            _ => self.is_within(Reg::VCC) || self.is_within(Reg::EXEC) || self.is_within(Reg::M0),
        }
    }

    /// How many operand codes stand for SGPRs. Those from there up to vcc are `flat_scratch` and then `xnack_mask`.
    const fn sgpr_codes(processor: &Processor) -> u16 {
        match processor.layouts {
            Layouts::Gcn1 => 104,
            Layouts::Gcn3 | Layouts::Cdna2 | Layouts::Cdna3 => 102,
            Layouts::Rdna1 | Layouts::Rdna3 | Layouts::Rdna4 => 106,
        }
    }

    /// How many operand codes between vcc and ttmp0 stand for `tba` and `tma`.
    const fn trap_address_codes(processor: &Processor) -> u16 {
        if processor.has_trap_address_registers { 4 } else { 0 }
    }

    const fn swaps_m0_and_null(processor: &Processor) -> bool {
        matches!(processor.layouts, Layouts::Rdna3 | Layouts::Rdna4)
    }

    /// The 9-bit operand code, which for most registers is the unit. An AGPR has that of the VGPR with its number.
    pub(super) fn code(self, processor: &Processor) -> u16 {
        match self.unit {
            108..124 => self.unit + Self::trap_address_codes(processor),
            124 | 125 if Self::swaps_m0_and_null(processor) => self.unit ^ 1,
            128..132 => self.unit - Self::FLAT_SCRATCH.unit + Self::sgpr_codes(processor),
            132..136 => self.unit - Self::TBA.unit + Self::FIRST_TTMP,
            Self::FIRST_AGPR.. => self.unit - Self::VGPRS,
            unit => unit,
        }
    }

    /// The inverse of [`Reg::code`], which gives no AGPRs, and neither of the sources that only graphics has.
    pub(super) fn from_code(code: u16, width: u8, processor: &Processor) -> Option<Reg> {
        let unit = match code {
            ..Self::SGPRS if code >= Self::sgpr_codes(processor) => {
                code - Self::sgpr_codes(processor) + Self::FLAT_SCRATCH.unit
            }
            124 | 125 if Self::swaps_m0_and_null(processor) => code ^ 1,
            108..112 if processor.has_trap_address_registers => code - Self::FIRST_TTMP + Self::TBA.unit,
            108..124 => code - Self::trap_address_codes(processor),
            128..136 | 239 | 254 => return None,
            _ => code,
        };
        let reg = if unit == Self::NULL.unit { Self::NULL } else { Reg { unit, width } };
        reg.exists_on(processor).then_some(reg)
    }
}
