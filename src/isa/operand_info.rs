//! What `isa/instructions.txt` says of each operand of an opcode.

use super::{Bank, Flags, Format, Info, Processor, Reg};

#[derive(Clone, Copy, Debug)]
pub struct OperandInfo {
    pub role: Role,
    pub ty: Type,
    /// In dwords, with a lane mask at its widest. 0 where the modifiers decide: see
    /// [`Inst::operand_width`](super::Inst::operand_width).
    pub width: u8,
    /// What it may be in the opcode's most general form. [`Inst::check`](super::Inst::check) has the further rules of
    /// each form, and those of the constant bus.
    pub accepts: Accepts,
}

impl OperandInfo {
    /// In dwords, with a lane mask as wide as the processor's waves need.
    pub fn width_on(&self, processor: &Processor) -> u8 {
        if self.ty == Type::Mask { processor.wave_size.mask_dwords } else { self.width }
    }

    /// What this operand of that opcode may be on the processor, in the most general form.
    pub fn accepts_on(&self, info: &Info, processor: &Processor) -> Accepts {
        let mut accepts = self.accepts;
        // The data of a global wave sync takes the place of the address.
        let is_data = self.is_data() || info.has(Flags::GDS_ONLY);
        match info.format {
            Format::Mfma if !processor.has_unified_vgprs && matches!(self.role, Role::Dst | Role::Src2) => {
                accepts = Accepts::AGPR;
            }
            Format::Vop1 | Format::Vop2 | Format::Vop3 | Format::Vop3p => {
                let is_lane = info.has(Flags::CROSS_LANE) && self.role == Role::Src1 && info.format == Format::Vop2;
                if processor.has_vop3_literal && accepts.contains(Accepts::INLINE) && !is_lane && !info.has(Flags::WMMA)
                {
                    accepts |= Accepts::LITERAL;
                }
            }
            format if processor.has_unified_vgprs && (format.is_vmem() || format == Format::Ds) && is_data => {
                accepts |= Accepts::AGPR;
            }
            _ => {}
        }
        accepts
    }

    /// Whether a memory instruction loads or stores it.
    pub(super) fn is_data(&self) -> bool {
        matches!(self.role, Role::Dst | Role::Data0 | Role::Data1 | Role::Tied)
    }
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
    /// A field that holds a plain number: the 16 bits of SOPK and SOPP, or the truth table of `v_bitop3_b32`.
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
    Bf16,
    PackedBf16,
    /// Two f32 in a pair of registers. A constant has 32 bits.
    PackedF32,
    /// A bit for each lane.
    Mask,
    /// More than two dwords, or an address.
    Tuple,
}

impl Type {
    /// Whether a source of this type takes `neg` and `abs`.
    pub const fn is_float(self) -> bool {
        matches!(
            self,
            Self::F16 | Self::F32 | Self::F64 | Self::PackedF16 | Self::Bf16 | Self::PackedBf16 | Self::PackedF32
        )
    }

    /// The size of a constant of this type.
    pub const fn bits(self) -> u32 {
        match self {
            Self::B16 | Self::F16 | Self::Bf16 => 16,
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
        const AGPR = 1 << 6;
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

impl From<Reg> for Accepts {
    fn from(reg: Reg) -> Accepts {
        if reg.is_agpr() { Accepts::AGPR } else { reg.bank().into() }
    }
}
