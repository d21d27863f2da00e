//! Physical registers.

use super::{Generation, Processor};
use std::ops::Range;

/// A file of registers that a function numbers from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bank {
    /// SGPRs, which hold one value for the whole wave.
    Scalar,
    /// VGPRs, which hold a value for each lane.
    Vector,
}

#[allow(dead_code)] // BRIDGE
impl Bank {
    pub const COUNT: usize = 2;
    /// In the order of their numbers, so `bank as usize` indexes an array of [`Bank::COUNT`] items.
    pub const ALL: [Bank; Bank::COUNT] = [Bank::Scalar, Bank::Vector];

    /// The letter that the names of its registers start with.
    pub const fn prefix(self) -> char {
        match self {
            Bank::Scalar => 's',
            Bank::Vector => 'v',
        }
    }

    /// The registers that a function may use.
    pub const fn size(self, processor: &Processor) -> u16 {
        match self {
            Bank::Scalar => processor.max_sgprs,
            Bank::Vector => processor.max_vgprs,
        }
    }

    /// The multiple at which a tuple of `width` registers must start.
    pub const fn alignment(self, width: u8) -> u16 {
        match self {
            Bank::Scalar => Reg::sgpr_alignment(width),
            Bank::Vector => 1,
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

    #[allow(dead_code)] // BRIDGE
    pub const fn new(bank: Bank, index: u16, width: u8) -> Reg {
        match bank {
            Bank::Scalar => Reg::sgpr(index, width),
            Bank::Vector => Reg::vgpr(index, width),
        }
    }

    /// A special register counts as scalar.
    #[allow(dead_code)] // BRIDGE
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

    /// The special registers by name. A pair's halves add `_lo` and `_hi`.
    pub(super) const SPECIALS: [(&str, Reg); 12] = [
        ("vcc", Reg::VCC),
        ("exec", Reg::EXEC),
        ("m0", Reg::M0),
        ("flat_scratch", Reg::FLAT_SCRATCH),
        ("xnack_mask", Reg::XNACK_MASK),
        ("src_shared_base", Reg::SHARED_BASE),
        ("src_shared_limit", Reg::SHARED_LIMIT),
        ("src_private_base", Reg::PRIVATE_BASE),
        ("src_private_limit", Reg::PRIVATE_LIMIT),
        ("src_vccz", Reg::VCCZ),
        ("src_execz", Reg::EXECZ),
        ("src_scc", Reg::SCC),
    ];

    /// Whether the processor has these registers, and can name them as one operand.
    pub fn exists_on(self, processor: &Processor) -> bool {
        let (unit, end) = (self.unit, self.unit + u16::from(self.width));
        let within = |whole: Reg| unit >= whole.unit && end <= whole.unit + u16::from(whole.width);
        match unit {
            Self::FIRST_VGPR.. => usize::from(end) <= Self::UNITS,
            ..Self::SGPRS => {
                let count = if processor.has_large_sgpr_pool { Self::SGPRS - 2 } else { Self::SGPRS };
                end <= count && unit % Self::sgpr_alignment(self.width) == 0
            }
            235..=238 => processor.has_aperture_regs && self.width <= 2,
            251..=253 => self.width <= 2,
            _ if within(Self::FLAT_SCRATCH) => processor.has_flat,
            _ if within(Self::XNACK_MASK) => processor.supports_xnack,
            _ => within(Self::VCC) || within(Self::EXEC) || within(Self::M0),
        }
    }

    /// The 9-bit operand code. From gfx8 on, `flat_scratch` and `xnack_mask` have moved down.
    pub(super) fn code(self, generation: Generation) -> u16 {
        match self.unit {
            104 | 105 if generation >= Generation::Gfx8 => self.unit - 2,
            108 | 109 => self.unit - 4,
            unit => unit,
        }
    }

    pub(super) fn from_code(code: u16, width: u8, processor: &Processor) -> Option<Reg> {
        let unit = match code {
            102 | 103 if processor.generation >= Generation::Gfx8 => code + 2,
            104 | 105 if processor.generation >= Generation::Gfx8 => code + 4,
            108 | 109 => return None,
            _ => code,
        };
        Some(Reg { unit, width }).filter(|reg| reg.exists_on(processor))
    }
}
