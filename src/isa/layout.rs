//! Where each field of an instruction lies in its 32 or 64 bits. The encoder and the decoder share these tables.

use std::ops::{Index, IndexMut, Range};

use super::{Form, Format, Processor, Role};

// Operand codes that stand for no register and no inline constant.
/// As the first source: the instruction is in SDWA form, and the source is in the next dword.
pub const SDWA_CODE: u32 = 249;
/// The same for DPP.
pub const DPP_CODE: u32 = 250;
/// The value is in the next dword.
pub const LITERAL_CODE: u32 = 255;
/// As the base of a global or scratch access: there is none.
pub const OFF_CODE: u32 = 0x7f;

/// `Field::Scalar` has a bit for each source that is no VGPR. This third bit says that a compare names the SGPRs
/// of its result, which is vcc otherwise.
pub const SDWA_NAMES_RESULT: u32 = 1 << 2;

// The values of `Field::OffsetMode`, which says how a scalar access gives its offset.
/// `Displacement` holds an operand code: an SGPR, or the literal.
pub const OFFSET_IS_OPERAND: u32 = 0;
/// `Displacement` holds a number.
pub const OFFSET_IS_IMMEDIATE: u32 = 1;
/// `Displacement` holds a number, and `Offset` an SGPR to add to it.
pub const OFFSET_IS_SUM: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    // The operand codes, one for each `Role`. No layout has a place for `Literal` or `Tied`.
    Dst,
    Carry,
    Src0,
    Src1,
    Src2,
    Imm,
    Literal,
    Addr,
    Base,
    Offset,
    Data0,
    Data1,
    Tied,

    /// The opcode's number.
    Op,

    // Vector ALU modifiers.
    Neg,
    Abs,
    NegHi,
    OpSel,
    OpSelHi,
    Clamp,
    Omod,

    // SDWA.
    DstSel,
    DstUnused,
    Src0Sel,
    Src1Sel,
    Sext,
    Scalar,

    // DPP.
    DppControl,
    RowMask,
    BankMask,
    BoundCtrl,

    // Memory.
    /// The immediate offset.
    Displacement,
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

impl Field {
    /// `Gds` is the last.
    const COUNT: usize = Field::Gds as usize + 1;
}

impl From<Role> for Field {
    fn from(role: Role) -> Field {
        match role {
            Role::Dst => Field::Dst,
            Role::Carry => Field::Carry,
            Role::Src0 => Field::Src0,
            Role::Src1 => Field::Src1,
            Role::Src2 => Field::Src2,
            Role::Imm => Field::Imm,
            Role::Literal => Field::Literal,
            Role::Addr => Field::Addr,
            Role::Base => Field::Base,
            Role::Offset => Field::Offset,
            Role::Data0 => Field::Data0,
            Role::Data1 => Field::Data1,
            Role::Tied => Field::Tied,
        }
    }
}

/// A value for each [`Field`].
pub struct Fields([u32; Field::COUNT]);

impl Fields {
    pub const ZERO: Fields = Fields([0; Field::COUNT]);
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

/// Some bits of a field, and their place in the instruction. Two fields may share a place if no opcode has both.
#[derive(Clone, Copy)]
struct Slice {
    field: Field,
    /// The first of the field's bits that are stored here.
    field_bit: u8,
    inst_bit: u8,
    width: u8,
}

impl Slice {
    fn mask(self) -> u32 {
        (1 << self.width) - 1
    }
}

/// The field's low bits are these bits of the instruction.
const fn at(field: Field, place: Range<u8>) -> Slice {
    part(field, 0, place)
}

/// The field's bits from `field_bit` on are these bits of the instruction.
const fn part(field: Field, field_bit: u8, place: Range<u8>) -> Slice {
    Slice { field, field_bit, inst_bit: place.start, width: place.end - place.start }
}

/// `GCN3` marks the slices of a processor that [`Processor::has_gcn3_encoding`], and `GCN1` those of the others.
#[rustfmt::skip]
mod slices {
    use super::{Field::*, Slice, at, part};

    pub const SOP1: &[Slice] = &[at(Src0, 0..8), at(Op, 8..16), at(Dst, 16..23)];
    pub const SOP2: &[Slice] = &[at(Src0, 0..8), at(Src1, 8..16), at(Dst, 16..23), at(Op, 23..30)];
    pub const SOPK: &[Slice] = &[at(Imm, 0..16), at(Dst, 16..23), at(Src0, 16..23), at(Op, 23..28)];
    pub const SOPC: &[Slice] = &[at(Src0, 0..8), at(Src1, 8..16), at(Imm, 8..16), at(Op, 16..23)];
    pub const SOPP: &[Slice] = &[at(Imm, 0..16), at(Op, 16..23)];
    pub const SMEM_GCN1: &[Slice] = &[
        at(Displacement, 0..8), at(OffsetMode, 8..9), part(Base, 1, 9..15), at(Dst, 15..22), at(Op, 22..27),
    ];
    pub const SMEM_GCN3: &[Slice] = &[
        part(Base, 1, 0..6), at(Dst, 6..13), at(Data0, 6..13), at(Imm, 6..13), part(OffsetMode, 1, 14..15),
        at(Glc, 16..17), at(OffsetMode, 17..18), at(Op, 18..26), at(Displacement, 32..53), at(Offset, 57..64),
    ];

    pub const VOP1: &[Slice] = &[at(Op, 9..17), at(Dst, 17..25)];
    pub const VOP2: &[Slice] = &[at(Src1, 9..17), at(Dst, 17..25), at(Op, 25..31)];
    pub const VOPC: &[Slice] = &[at(Src1, 9..17), at(Op, 17..25)];
    pub const E32: &[Slice] = &[at(Src0, 0..9)];
    pub const SDWA: &[Slice] = &[
        at(Src0, 32..40), at(DstSel, 40..43), at(DstUnused, 43..45), at(Clamp, 45..46), at(Omod, 46..48),
        at(Src0Sel, 48..51), at(Sext, 51..52), at(Neg, 52..53), at(Abs, 53..54), at(Scalar, 55..56),
        at(Src1Sel, 56..59), part(Sext, 1, 59..60), part(Neg, 1, 60..61), part(Abs, 1, 61..62),
        part(Scalar, 1, 63..64),
    ];
    pub const SDWA_COMPARE: &[Slice] = &[
        at(Src0, 32..40), at(Dst, 40..47), part(Scalar, 2, 47..48), at(Src0Sel, 48..51), at(Sext, 51..52),
        at(Neg, 52..53), at(Abs, 53..54), at(Scalar, 55..56), at(Src1Sel, 56..59), part(Sext, 1, 59..60),
        part(Neg, 1, 60..61), part(Abs, 1, 61..62), part(Scalar, 1, 63..64),
    ];
    pub const DPP: &[Slice] = &[
        at(Src0, 32..40), at(DppControl, 40..49), at(BoundCtrl, 51..52), at(Neg, 52..53), at(Abs, 53..54),
        part(Neg, 1, 54..55), part(Abs, 1, 55..56), at(BankMask, 56..60), at(RowMask, 60..64),
    ];
    pub const VOP3: &[Slice] = &[
        at(Dst, 0..8), at(Abs, 8..11), at(Carry, 8..15), at(Src0, 32..41), at(Src1, 41..50), at(Src2, 50..59),
        at(Omod, 59..61), at(Neg, 61..64),
    ];
    pub const VOP3_GCN1: &[Slice] = &[at(Clamp, 11..12), at(Op, 17..26)];
    pub const VOP3_GCN3: &[Slice] = &[at(OpSel, 11..15), at(Clamp, 15..16), at(Op, 16..26)];
    pub const VOP3P: &[Slice] = &[
        at(Dst, 0..8), at(NegHi, 8..11), at(Abs, 8..11), at(OpSel, 11..14), part(OpSelHi, 2, 14..15),
        at(Clamp, 15..16), at(Op, 16..23), at(Src0, 32..41), at(Src1, 41..50), at(Src2, 50..59), at(OpSelHi, 59..61),
        at(Neg, 61..64),
    ];

    pub const DS: &[Slice] = &[
        at(Displacement, 0..16), at(Addr, 32..40), at(Data0, 40..48), at(Data1, 48..56), at(Dst, 56..64),
    ];
    pub const DS_GCN1: &[Slice] = &[at(Gds, 17..18), at(Op, 18..26)];
    pub const DS_GCN3: &[Slice] = &[at(Gds, 16..17), at(Op, 17..25)];
    pub const BUFFER: &[Slice] = &[
        at(Displacement, 0..12), at(Offen, 12..13), at(Idxen, 13..14), at(Glc, 14..15), at(Addr, 32..40),
        at(Dst, 40..48), at(Data0, 40..48), part(Base, 2, 48..53), at(Offset, 56..64),
    ];
    pub const MUBUF_GCN1: &[Slice] = &[at(Addr64, 15..16), at(Lds, 16..17), at(Op, 18..25), at(Slc, 54..55)];
    pub const MUBUF_GCN3: &[Slice] = &[at(Lds, 16..17), at(Slc, 17..18), at(Op, 18..25)];
    pub const MTBUF_GCN1: &[Slice] = &[at(Addr64, 15..16), at(Op, 16..19), at(BufferFormat, 19..26), at(Slc, 54..55)];
    pub const MTBUF_GCN3: &[Slice] = &[at(Op, 15..19), at(BufferFormat, 19..26), at(Slc, 54..55)];
    pub const FLAT: &[Slice] = &[
        at(Displacement, 0..13), at(Lds, 13..14), at(Glc, 16..17), at(Slc, 17..18), at(Op, 18..25), at(Addr, 32..40),
        at(Data0, 40..48), at(Base, 48..55), at(Dst, 56..64),
    ];
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// Without a literal.
    pub dwords: usize,
    /// The bits that tell the format.
    fixed: u64,
    /// In two lists, so that layouts can share one.
    slices: [&'static [Slice]; 2],
}

impl Layout {
    /// `format` is the one that the opcode has on this processor.
    pub fn of(format: Format, form: Form, processor: &Processor) -> Layout {
        use slices::*;
        let by_encoding = |gcn1, gcn3| if processor.has_gcn3_encoding { gcn3 } else { gcn1 };
        let layout = |dwords, fixed, first, second| Layout { dwords, fixed, slices: [first, second] };
        let vop3 = || layout(2, 0xd000_0000, VOP3, by_encoding(VOP3_GCN1, VOP3_GCN3));
        let in_form = |fixed: u64, slices| match form {
            Form::Native => layout(1, fixed, slices, E32),
            Form::E64 => vop3(),
            Form::Sdwa if format == Format::Vopc && processor.has_sdwa_scalar => {
                layout(2, fixed | u64::from(SDWA_CODE), slices, SDWA_COMPARE)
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
            Format::Smem if processor.has_gcn3_encoding => layout(2, 0xc000_0000, SMEM_GCN3, &[]),
            Format::Smem => layout(1, 0xc000_0000, SMEM_GCN1, &[]),
            Format::Vop1 => in_form(0x7e00_0000, VOP1),
            Format::Vop2 => in_form(0, VOP2),
            Format::Vopc => in_form(0x7c00_0000, VOPC),
            Format::Vop3 => vop3(),
            Format::Vop3p => layout(2, 0xd380_0000, VOP3P, &[]),
            Format::Ds => layout(2, 0xd800_0000, DS, by_encoding(DS_GCN1, DS_GCN3)),
            Format::Mubuf => layout(2, 0xe000_0000, BUFFER, by_encoding(MUBUF_GCN1, MUBUF_GCN3)),
            Format::Mtbuf => layout(2, 0xe800_0000, BUFFER, by_encoding(MTBUF_GCN1, MTBUF_GCN3)),
            Format::Flat => layout(2, 0xdc00_0000, FLAT, &[]),
            Format::Global => layout(2, 0xdc00_8000, FLAT, &[]),
            Format::Scratch => layout(2, 0xdc00_4000, FLAT, &[]),
            Format::Pseudo => layout(0, 0, &[], &[]),
        }
    }

    fn slices(&self) -> impl Iterator<Item = Slice> {
        self.slices.into_iter().flatten().copied()
    }

    /// How many bits encode the operand in this role. 0 if none do.
    pub fn operand_bits(&self, role: Role) -> u8 {
        self.slices().find(|slice| slice.field == role.into()).map_or(0, |slice| slice.width)
    }

    /// Drops the fields, and the bits of fields, for which the layout has no place.
    pub fn pack(&self, fields: &Fields) -> u64 {
        let mut bits = self.fixed;
        for slice in self.slices() {
            bits |= u64::from(fields[slice.field] >> slice.field_bit & slice.mask()) << slice.inst_bit;
        }
        bits
    }

    /// Fails if a bit outside every field is wrong.
    pub fn unpack(&self, bits: u64) -> Option<Fields> {
        let mut fields = Fields::ZERO;
        for slice in self.slices() {
            fields[slice.field] |= ((bits >> slice.inst_bit) as u32 & slice.mask()) << slice.field_bit;
        }
        (self.pack(&fields) == bits).then_some(fields)
    }
}

/// The format of the instruction that starts with this dword: the inverse of the fixed bits in [`Layout::of`].
pub fn format_of(dword: u32, processor: &Processor) -> Option<Format> {
    Some(match dword >> 23 {
        0..0xf8 => Format::Vop2,
        0xf8..0xfc => Format::Vopc,
        0xfc..0x100 => Format::Vop1,
        0x100..0x160 => Format::Sop2,
        0x160..0x17d => Format::Sopk,
        0x17d => Format::Sop1,
        0x17e => Format::Sopc,
        0x17f => Format::Sopp,
        0x180..0x190 => Format::Smem,
        0x1a7 if processor.has_packed_math => Format::Vop3p,
        0x1a0..0x1a8 => Format::Vop3,
        0x1b0..0x1b8 => Format::Ds,
        0x1b8..0x1c0 => match dword >> 14 & 3 {
            0 => Format::Flat,
            1 => Format::Scratch,
            2 => Format::Global,
            _ => return None,
        },
        0x1c0..0x1c8 => Format::Mubuf,
        0x1d0..0x1d8 => Format::Mtbuf,
        _ => return None,
    })
}

/// What the 64-bit form of an opcode in this format adds to its number.
pub fn e64_base(format: Format, processor: &Processor) -> u16 {
    match format {
        Format::Vop2 => 0x100,
        Format::Vop1 if processor.has_gcn3_encoding => 0x140,
        Format::Vop1 => 0x180,
        _ => 0,
    }
}
