//! The immediates with which RDNA's code states the dependences between ALU instructions.

use super::{Parsed, Processor, Scanner};

/// What an instruction waits for after an `s_delay_alu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dependency {
    #[default]
    None,
    /// The vector instruction that lies so many back, from 1 to 4.
    Valu(u8),
    /// The transcendental instruction that lies so many back, from 1 to 3.
    Transcendental(u8),
    FmaAccumulator,
    /// So many cycles after a scalar instruction, from 1 to 3.
    SaluCycles(u8),
}

impl Dependency {
    /// In the order of their codes.
    const NAMES: [&str; 12] = [
        "NO_DEP",
        "VALU_DEP_1",
        "VALU_DEP_2",
        "VALU_DEP_3",
        "VALU_DEP_4",
        "TRANS32_DEP_1",
        "TRANS32_DEP_2",
        "TRANS32_DEP_3",
        "FMA_ACCUM_CYCLE_1",
        "SALU_CYCLE_1",
        "SALU_CYCLE_2",
        "SALU_CYCLE_3",
    ];

    const fn code(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Valu(distance) => distance,
            Self::Transcendental(distance) => 4 + distance,
            Self::FmaAccumulator => 8,
            Self::SaluCycles(cycles) => 8 + cycles,
        }
    }

    const fn from_code(code: u8) -> Option<Dependency> {
        Some(match code {
            0 => Self::None,
            1..=4 => Self::Valu(code),
            5..=7 => Self::Transcendental(code - 4),
            8 => Self::FmaAccumulator,
            9..=11 => Self::SaluCycles(code - 8),
            _ => return None,
        })
    }
}

/// The operand of `s_delay_alu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AluDelay {
    /// For the next instruction.
    pub first: Dependency,
    /// How many instructions after that one `second` applies, from 0 to 5.
    pub skip: u8,
    pub second: Dependency,
}

impl AluDelay {
    const SKIPS: [&str; 6] = ["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"];
    /// Each field's name, its lowest bit, and the names of its values.
    const FIELDS: [(&str, u32, &[&str]); 3] =
        [("instid0", 0, &Dependency::NAMES), ("instskip", 4, &Self::SKIPS), ("instid1", 7, &Dependency::NAMES)];

    pub const fn bits(self) -> u64 {
        self.first.code() as u64 | (self.skip as u64) << 4 | (self.second.code() as u64) << 7
    }

    pub fn from_bits(bits: u64) -> Option<AluDelay> {
        let first = Dependency::from_code(bits as u8 & 15)?;
        let second = Dependency::from_code(u8::try_from(bits >> 7).ok()?)?;
        let skip = bits as u8 >> 4 & 7;
        (usize::from(skip) < Self::SKIPS.len()).then_some(AluDelay { first, skip, second })
    }

    /// Shows the fields that are not zero.
    pub(super) fn print(self, out: &mut String) {
        let mut separator = "";
        for ((name, _, values), value) in
            Self::FIELDS.into_iter().zip([self.first.code(), self.skip, self.second.code()])
        {
            if value != 0 {
                out.extend([separator, name, "(", values[usize::from(value)], ")"]);
                separator = " | ";
            }
        }
    }

    /// Such as `instid0(VALU_DEP_1) | instskip(NEXT)`.
    pub(super) fn parse_bits(scanner: &mut Scanner) -> Parsed<u64> {
        let mut bits = 0;
        while let Some(position) = scanner.one_of(&Self::FIELDS.map(|(name, ..)| name)) {
            let (_, lowest_bit, values) = Self::FIELDS[position];
            scanner.expect("(")?;
            let value = scanner.expect_one_of(values)?;
            bits |= (value as u64) << lowest_bit;
            scanner.expect(")")?;
            scanner.eat("|");
        }
        Ok(bits)
    }
}

/// A field of the operand of `s_waitcnt_depctr`: how many instructions of a kind may stay unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DependencyCounter {
    name: &'static str,
    lowest_bit: u32,
    limit: u8,
}

impl DependencyCounter {
    /// The operand that waits for nothing.
    pub const NO_WAIT: u64 = 0xffff;

    /// Scalar instructions that write an SGPR.
    pub const SA_SDST: Self = Self { name: "depctr_sa_sdst", lowest_bit: 0, limit: 1 };
    /// Vector instructions that write vcc.
    pub const VA_VCC: Self = Self { name: "depctr_va_vcc", lowest_bit: 1, limit: 1 };
    /// Memory accesses that have yet to read their registers.
    pub const VM_VSRC: Self = Self { name: "depctr_vm_vsrc", lowest_bit: 2, limit: 7 };
    pub const HOLD_CNT: Self = Self { name: "depctr_hold_cnt", lowest_bit: 7, limit: 1 };
    /// Vector instructions that read an SGPR.
    pub const VA_SSRC: Self = Self { name: "depctr_va_ssrc", lowest_bit: 8, limit: 1 };
    /// Vector instructions that write an SGPR.
    pub const VA_SDST: Self = Self { name: "depctr_va_sdst", lowest_bit: 9, limit: 7 };
    /// Vector instructions that write a VGPR.
    pub const VA_VDST: Self = Self { name: "depctr_va_vdst", lowest_bit: 12, limit: 15 };
    const ALL: [Self; 7] =
        [Self::SA_SDST, Self::VA_VCC, Self::VM_VSRC, Self::HOLD_CNT, Self::VA_SSRC, Self::VA_SDST, Self::VA_VDST];

    /// Its count in an operand.
    pub const fn get(self, bits: u64) -> u8 {
        (bits >> self.lowest_bit) as u8 & self.limit
    }

    /// The operand with another count for it.
    pub const fn set(self, bits: u64, count: u8) -> u64 {
        bits & !((self.limit as u64) << self.lowest_bit) | (count as u64) << self.lowest_bit
    }

    /// Such as `depctr_va_vdst(0) depctr_sa_sdst(0)`.
    pub(super) fn parse_bits(scanner: &mut Scanner, processor: &Processor) -> Parsed<u64> {
        // LLVM's assembler clears the bits that belong to no counter.
        let mut bits = Self::HOLD_CNT.set(Self::NO_WAIT & !0x60, processor.has_hold_counter.into());
        while let Some(position) = scanner.one_of(&Self::ALL.map(|counter| counter.name)) {
            let counter = Self::ALL[position];
            scanner.expect("(")?;
            bits = counter.set(bits, scanner.integer_in(0, counter.limit.into())? as u8);
            scanner.expect(")")?;
            if !scanner.eat("&") {
                scanner.eat(",");
            }
        }
        Ok(bits)
    }
}
