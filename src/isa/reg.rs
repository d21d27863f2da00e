//! Physical registers.

use super::Processor;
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
/// special registers, and VGPRs from 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg {
    unit: u16,
    width: u8,
}

impl Reg {
    pub const UNITS: usize = 512;
    /// The most SGPRs that any generation can name.
    pub const SGPRS: u16 = 104;
    pub const VGPRS: u16 = 256;
    const FIRST_VGPR: u16 = 256;

    pub const FLAT_SCRATCH: Reg = Reg::from_unit(104, 2);
    pub const VCC: Reg = Reg::from_unit(106, 2);
    pub const XNACK_MASK: Reg = Reg::from_unit(108, 2);
    pub const M0: Reg = Reg::from_unit(124, 1);
    pub const EXEC: Reg = Reg::from_unit(126, 2);
    // Read-only values. Each is a single unit that may be read as 32 or 64 bits.
    pub const SHARED_BASE: Reg = Reg::from_unit(235, 1);
    pub const SHARED_LIMIT: Reg = Reg::from_unit(236, 1);
    pub const PRIVATE_BASE: Reg = Reg::from_unit(237, 1);
    pub const PRIVATE_LIMIT: Reg = Reg::from_unit(238, 1);
    pub const VCCZ: Reg = Reg::from_unit(251, 1);
    pub const EXECZ: Reg = Reg::from_unit(252, 1);
    pub const SCC: Reg = Reg::from_unit(253, 1);

    pub const fn from_unit(unit: u16, width: u8) -> Reg {
        Reg { unit, width }
    }

    pub const fn new(bank: Bank, index: u16, width: u8) -> Reg {
        match bank {
            Bank::Scalar => Reg::sgpr(index, width),
            Bank::Vector => Reg::vgpr(index, width),
        }
    }

    /// A special register counts as scalar.
    pub const fn bank(self) -> Bank {
        if self.is_vgpr() { Bank::Vector } else { Bank::Scalar }
    }

    pub const fn sgpr(index: u16, width: u8) -> Reg {
        Reg { unit: index, width }
    }

    pub const fn vgpr(index: u16, width: u8) -> Reg {
        Reg { unit: Self::FIRST_VGPR + index, width }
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
        self.unit >= Self::FIRST_VGPR
    }

    /// Whether this is a numbered SGPR, not a special register.
    pub const fn is_sgpr(self) -> bool {
        self.unit < Self::SGPRS
    }

    /// Whether this is an SGPR or a special register.
    pub const fn is_scalar(self) -> bool {
        !self.is_vgpr()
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
        let end = self.units().end;
        if self.is_vgpr() {
            return end <= Self::UNITS;
        }
        if self.is_sgpr() {
            // The GCN3 encoding gives the codes of the last two SGPRs to `flat_scratch`.
            let count = if processor.has_gcn3_encoding { Self::SGPRS - 2 } else { Self::SGPRS };
            return end <= count.into() && self.unit.is_multiple_of(Self::sgpr_alignment(self.width));
        }
        match self.lo() {
            Reg::SHARED_BASE | Reg::SHARED_LIMIT | Reg::PRIVATE_BASE | Reg::PRIVATE_LIMIT => {
                processor.has_aperture_regs && self.width <= 2
            }
            Reg::VCCZ | Reg::EXECZ | Reg::SCC => self.width <= 2,
            _ if self.is_within(Reg::FLAT_SCRATCH) => processor.has_flat,
            _ if self.is_within(Reg::XNACK_MASK) => processor.supports_xnack,
            _ => self.is_within(Reg::VCC) || self.is_within(Reg::EXEC) || self.is_within(Reg::M0),
        }
    }

    /// The 9-bit operand code. It is the unit, except for two registers:
    ///
    /// | Register | Units | Codes | Codes in the GCN3 encoding |
    /// |---|---|---|---|
    /// | `flat_scratch` | 104, 105 | 104, 105 | 102, 103 |
    /// | `xnack_mask` | 108, 109 | None | 104, 105 |
    pub(super) fn code(self, processor: &Processor) -> u16 {
        match self.unit {
            104 | 105 if processor.has_gcn3_encoding => self.unit - 2,
            108 | 109 => self.unit - 4,
            unit => unit,
        }
    }

    /// The inverse of [`Reg::code`].
    pub(super) fn from_code(code: u16, width: u8, processor: &Processor) -> Option<Reg> {
        let unit = match code {
            102 | 103 if processor.has_gcn3_encoding => code + 2,
            104 | 105 if processor.has_gcn3_encoding => code + 4,
            108 | 109 => return None,
            _ => code,
        };
        let reg = Reg { unit, width };
        reg.exists_on(processor).then_some(reg)
    }
}
