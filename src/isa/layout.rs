//! Where each field of an instruction lies in its 32 or 64 bits. The encoder and the decoder share these tables.

use super::{Form, Format, Generation};
use std::ops::{Index, IndexMut};

/// The first twelve are the operand codes, in the order of [`Role`](super::Role).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Dst,
    Carry,
    Src0,
    Src1,
    Src2,
    Imm,
    Addr = 7,
    Base,
    Offset,
    Data0,
    Data1,
    Op = 13,
    Neg,
    Abs,
    NegHi,
    OpSel,
    OpSelHi,
    Clamp,
    Omod,
    DstSel,
    DstUnused,
    Src0Sel,
    Src1Sel,
    Sext,
    /// SDWA: a bit for each source that is no VGPR, and bit 2 for a compare that names its result.
    Scalar,
    DppControl,
    RowMask,
    BankMask,
    BoundCtrl,
    Displacement,
    /// Scalar memory: bit 0 says that `Displacement` is a number and no register, bit 1 that `Offset` counts too.
    OffsetMode,
    Glc,
    Slc,
    Offen,
    Idxen,
    Addr64,
    BufferFormat,
    Lds,
    Gds,
}

/// A value for each [`Field`].
pub struct Fields(pub [u32; Field::Gds as usize + 1]);

impl Fields {
    pub const ZERO: Fields = Fields([0; Field::Gds as usize + 1]);
}

impl Index<Field> for Fields {
    type Output = u32;

    fn index(&self, field: Field) -> &u32 {
        &self.0[field as usize]
    }
}

impl IndexMut<Field> for Fields {
    fn index_mut(&mut self, field: Field) -> &mut u32 {
        &mut self.0[field as usize]
    }
}

/// A field, the first of its bits that are meant, their place in the instruction, and their number. Fields may share a
/// place if no instruction has both.
type Slice = (Field, u8, u8, u8);

#[derive(Clone, Copy)]
pub struct Layout {
    pub dwords: usize,
    /// The bits that tell the format.
    fixed: u64,
    slices: [&'static [Slice]; 2],
}

pub const SDWA_CODE: u32 = 249;
pub const DPP_CODE: u32 = 250;
pub const LITERAL_CODE: u32 = 255;
/// In the base field of a global or scratch access.
pub const OFF_CODE: u32 = 0x7f;

#[rustfmt::skip]
mod slices {
    use super::{Field::*, Slice};

    pub const SOP1: &[Slice] = &[(Src0, 0, 0, 8), (Op, 0, 8, 8), (Dst, 0, 16, 7)];
    pub const SOP2: &[Slice] = &[(Src0, 0, 0, 8), (Src1, 0, 8, 8), (Dst, 0, 16, 7), (Op, 0, 23, 7)];
    pub const SOPK: &[Slice] = &[(Imm, 0, 0, 16), (Dst, 0, 16, 7), (Src0, 0, 16, 7), (Op, 0, 23, 5)];
    pub const SOPC: &[Slice] = &[(Src0, 0, 0, 8), (Src1, 0, 8, 8), (Imm, 0, 8, 8), (Op, 0, 16, 7)];
    pub const SOPP: &[Slice] = &[(Imm, 0, 0, 16), (Op, 0, 16, 7)];
    pub const SMEM_6: &[Slice] =
        &[(Displacement, 0, 0, 8), (OffsetMode, 0, 8, 1), (Base, 1, 9, 6), (Dst, 0, 15, 7), (Op, 0, 22, 5)];
    pub const SMEM_8: &[Slice] = &[
        (Base, 1, 0, 6), (Dst, 0, 6, 7), (Data0, 0, 6, 7), (Imm, 0, 6, 7), (OffsetMode, 1, 14, 1), (Glc, 0, 16, 1),
        (OffsetMode, 0, 17, 1), (Op, 0, 18, 8), (Displacement, 0, 32, 21), (Offset, 0, 57, 7),
    ];

    pub const VOP1: &[Slice] = &[(Op, 0, 9, 8), (Dst, 0, 17, 8)];
    pub const VOP2: &[Slice] = &[(Src1, 0, 9, 8), (Dst, 0, 17, 8), (Op, 0, 25, 6)];
    pub const VOPC: &[Slice] = &[(Src1, 0, 9, 8), (Op, 0, 17, 8)];
    pub const E32: &[Slice] = &[(Src0, 0, 0, 9)];
    pub const SDWA: &[Slice] = &[
        (Src0, 0, 32, 8), (DstSel, 0, 40, 3), (DstUnused, 0, 43, 2), (Clamp, 0, 45, 1), (Omod, 0, 46, 2),
        (Src0Sel, 0, 48, 3), (Sext, 0, 51, 1), (Neg, 0, 52, 1), (Abs, 0, 53, 1), (Scalar, 0, 55, 1),
        (Src1Sel, 0, 56, 3), (Sext, 1, 59, 1), (Neg, 1, 60, 1), (Abs, 1, 61, 1), (Scalar, 1, 63, 1),
    ];
    pub const SDWA_COMPARE_9: &[Slice] = &[
        (Src0, 0, 32, 8), (Dst, 0, 40, 7), (Scalar, 2, 47, 1),
        (Src0Sel, 0, 48, 3), (Sext, 0, 51, 1), (Neg, 0, 52, 1), (Abs, 0, 53, 1), (Scalar, 0, 55, 1),
        (Src1Sel, 0, 56, 3), (Sext, 1, 59, 1), (Neg, 1, 60, 1), (Abs, 1, 61, 1), (Scalar, 1, 63, 1),
    ];
    pub const DPP: &[Slice] = &[
        (Src0, 0, 32, 8), (DppControl, 0, 40, 9), (BoundCtrl, 0, 51, 1), (Neg, 0, 52, 1), (Abs, 0, 53, 1),
        (Neg, 1, 54, 1), (Abs, 1, 55, 1), (BankMask, 0, 56, 4), (RowMask, 0, 60, 4),
    ];
    pub const VOP3: &[Slice] = &[
        (Dst, 0, 0, 8), (Abs, 0, 8, 3), (Carry, 0, 8, 7), (Src0, 0, 32, 9), (Src1, 0, 41, 9), (Src2, 0, 50, 9),
        (Omod, 0, 59, 2), (Neg, 0, 61, 3),
    ];
    pub const VOP3_6: &[Slice] = &[(Clamp, 0, 11, 1), (Op, 0, 17, 9)];
    pub const VOP3_8: &[Slice] = &[(OpSel, 0, 11, 4), (Clamp, 0, 15, 1), (Op, 0, 16, 10)];
    pub const VOP3P: &[Slice] = &[
        (Dst, 0, 0, 8), (NegHi, 0, 8, 3), (Abs, 0, 8, 3), (OpSel, 0, 11, 3), (OpSelHi, 2, 14, 1), (Clamp, 0, 15, 1),
        (Op, 0, 16, 7), (Src0, 0, 32, 9), (Src1, 0, 41, 9), (Src2, 0, 50, 9), (OpSelHi, 0, 59, 2), (Neg, 0, 61, 3),
    ];

    pub const DS: &[Slice] =
        &[(Displacement, 0, 0, 16), (Addr, 0, 32, 8), (Data0, 0, 40, 8), (Data1, 0, 48, 8), (Dst, 0, 56, 8)];
    pub const DS_6: &[Slice] = &[(Gds, 0, 17, 1), (Op, 0, 18, 8)];
    pub const DS_8: &[Slice] = &[(Gds, 0, 16, 1), (Op, 0, 17, 8)];
    pub const BUFFER: &[Slice] = &[
        (Displacement, 0, 0, 12), (Offen, 0, 12, 1), (Idxen, 0, 13, 1), (Glc, 0, 14, 1),
        (Addr, 0, 32, 8), (Dst, 0, 40, 8), (Data0, 0, 40, 8), (Base, 2, 48, 5), (Offset, 0, 56, 8),
    ];
    pub const MUBUF_6: &[Slice] = &[(Addr64, 0, 15, 1), (Lds, 0, 16, 1), (Op, 0, 18, 7), (Slc, 0, 54, 1)];
    pub const MUBUF_8: &[Slice] = &[(Lds, 0, 16, 1), (Slc, 0, 17, 1), (Op, 0, 18, 7)];
    pub const MTBUF_6: &[Slice] = &[(Addr64, 0, 15, 1), (Op, 0, 16, 3), (BufferFormat, 0, 19, 7), (Slc, 0, 54, 1)];
    pub const MTBUF_8: &[Slice] = &[(Op, 0, 15, 4), (BufferFormat, 0, 19, 7), (Slc, 0, 54, 1)];
    pub const FLAT: &[Slice] = &[
        (Displacement, 0, 0, 13), (Lds, 0, 13, 1), (Glc, 0, 16, 1), (Slc, 0, 17, 1), (Op, 0, 18, 7),
        (Addr, 0, 32, 8), (Data0, 0, 40, 8), (Base, 0, 48, 7), (Dst, 0, 56, 8),
    ];
}

impl Layout {
    /// `format` is that of the generation's encoding.
    pub fn of(format: Format, form: Form, generation: Generation) -> Layout {
        use slices::*;
        let is_old = generation < Generation::Gfx8;
        let by_age = |old, new| if is_old { old } else { new };
        let layout = |dwords, fixed, first, second| Layout { dwords, fixed, slices: [first, second] };
        let short = |fixed: u64, slices| match form {
            Form::Native => layout(1, fixed, slices, E32),
            Form::E64 => Layout::of(Format::Vop3, Form::Native, generation),
            Form::Sdwa if format == Format::Vopc && generation == Generation::Gfx9 => {
                layout(2, fixed | u64::from(SDWA_CODE), slices, SDWA_COMPARE_9)
            }
            Form::Sdwa => layout(2, fixed | u64::from(SDWA_CODE), slices, SDWA),
            Form::Dpp => layout(2, fixed | u64::from(DPP_CODE), slices, DPP),
        };
        match format {
            Format::Sop1 => layout(1, 0xbe80_0000, SOP1, &[]),
            Format::Sop2 => layout(1, 0x8000_0000, SOP2, &[]),
            Format::Sopk => layout(1, 0xb000_0000, SOPK, &[]),
            Format::Sopc => layout(1, 0xbf00_0000, SOPC, &[]),
            Format::Sopp => layout(1, 0xbf80_0000, SOPP, &[]),
            Format::Smem => layout(if is_old { 1 } else { 2 }, 0xc000_0000, by_age(SMEM_6, SMEM_8), &[]),
            Format::Vop1 => short(0x7e00_0000, VOP1),
            Format::Vop2 => short(0, VOP2),
            Format::Vopc => short(0x7c00_0000, VOPC),
            Format::Vop3 => layout(2, 0xd000_0000, VOP3, by_age(VOP3_6, VOP3_8)),
            Format::Vop3p => layout(2, 0xd380_0000, VOP3P, &[]),
            Format::Ds => layout(2, 0xd800_0000, DS, by_age(DS_6, DS_8)),
            Format::Mubuf => layout(2, 0xe000_0000, BUFFER, by_age(MUBUF_6, MUBUF_8)),
            Format::Mtbuf => layout(2, 0xe800_0000, BUFFER, by_age(MTBUF_6, MTBUF_8)),
            Format::Flat => layout(2, 0xdc00_0000, FLAT, &[]),
            Format::Global => layout(2, 0xdc00_8000, FLAT, &[]),
            Format::Scratch => layout(2, 0xdc00_4000, FLAT, &[]),
            Format::Pseudo => layout(0, 0, &[], &[]),
        }
    }

    fn slices(&self) -> impl Iterator<Item = Slice> {
        self.slices.into_iter().flatten().copied()
    }

    /// How many bits the operand in the role with this index has; 0 if it is not encoded.
    pub fn width(&self, role: usize) -> u8 {
        self.slices().find(|slice| slice.0 as usize == role).map_or(0, |slice| slice.3)
    }

    pub fn pack(&self, fields: &Fields) -> u64 {
        let place = |(field, from, at, width): Slice| u64::from(fields[field] >> from & ((1 << width) - 1)) << at;
        self.slices().fold(self.fixed, |bits, slice| bits | place(slice))
    }

    /// Fails if a bit outside every field is wrong.
    pub fn unpack(&self, bits: u64) -> Option<Fields> {
        let mut fields = Fields::ZERO;
        for (field, from, at, width) in self.slices() {
            fields[field] |= ((bits >> at) as u32 & ((1 << width) - 1)) << from;
        }
        (self.pack(&fields) == bits).then_some(fields)
    }
}

/// What the 64-bit form adds to an opcode's number.
pub fn e64_base(format: Format, generation: Generation) -> u16 {
    match format {
        Format::Vop2 => 0x100,
        Format::Vop1 if generation < Generation::Gfx8 => 0x180,
        Format::Vop1 => 0x140,
        _ => 0,
    }
}
