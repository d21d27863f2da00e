//! What `isa/instructions.txt` says of each operand of an opcode.

use super::Bank;

#[derive(Clone, Copy, Debug)]
pub struct OperandInfo {
    pub role: Role,
    pub ty: Type,
    /// In dwords. 0 for an address whose width depends on the mode: see [`Inst::address_width`](super::Inst).
    pub width: u8,
    /// What it may be in the opcode's most general form. [`Inst::check`](super::Inst::check) has the further rules of
    /// each form, and those of the constant bus.
    pub accepts: Accepts,
}

/// What an operand is for, which also decides the field that encodes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The result; for a vector compare, the lane mask.
    Dst,
    /// The second result, a lane mask.
    Carry,
    Src0,
    Src1,
    /// Also the lane mask that `v_cndmask_b32` or `v_addc_co_u32` reads.
    Src2,
    /// The 16-bit field of SOPK and SOPP.
    Imm,
    /// A constant that is always a literal, as in `v_madak_f32`.
    Literal,
    /// The address in VGPRs.
    Addr,
    /// The scalar base address or buffer descriptor.
    Base,
    /// The scalar offset.
    Offset,
    Data0,
    Data1,
    /// The source that shares the register of `Dst`. It is the data of a buffer atomic that returns.
    Tied,
}

/// How an instruction reads an operand's bits. That decides which constants are inline, and which modifiers apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    B16,
    F16,
    B32,
    F32,
    /// Zero-extends a literal.
    B64,
    /// Sign-extends a literal.
    I64,
    F64,
    PackedB16,
    PackedF16,
    /// A bit for each lane.
    Mask,
    /// More than two dwords, or an address.
    Tuple,
}

impl Type {
    /// Whether a source of this type takes `neg` and `abs`.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64 | Self::PackedF16)
    }

    /// The size of a constant of this type.
    pub const fn bits(self) -> u32 {
        match self {
            Self::B16 | Self::F16 => 16,
            Self::B64 | Self::I64 | Self::F64 | Self::Mask => 64,
            _ => 32,
        }
    }
}

bitflags::bitflags! {
    /// What may stand as an operand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Accepts: u8 {
        const VGPR = 1;
        /// Special registers too.
        const SGPR = 1 << 1;
        /// A constant that has an operand code of its own, and so needs no literal.
        const INLINE = 1 << 2;
        /// A 32-bit literal or a symbol; for `Role::Imm`, the field's 16 bits.
        const LITERAL = 1 << 3;
        /// Nothing: the operand may be left out.
        const OFF = 1 << 4;
        const LABEL = 1 << 5;
    }
}

impl From<Bank> for Accepts {
    fn from(bank: Bank) -> Accepts {
        match bank {
            Bank::Scalar => Accepts::SGPR,
            Bank::Vector => Accepts::VGPR,
        }
    }
}
