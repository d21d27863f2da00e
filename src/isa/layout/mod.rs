//! Where each field of an instruction lies in its one to three dwords. The encoder and the decoder share these tables.

#[rustfmt::skip]
mod slices;

use std::ops::{Index, IndexMut, Range};

use super::{Form, Format, Layouts, Processor, Reg, Role};

// Operand codes that stand for no register and no inline constant.
/// As the first source: the instruction is in SDWA form, and the source is in the next dword.
pub const SDWA_CODE: u32 = 249;
/// The same for DPP.
pub const DPP_CODE: u32 = 250;
/// The same for DPP8. The next code is DPP8 with `fi`.
pub const DPP8_CODE: u32 = 233;
pub const DPP8_FETCH_INACTIVE_CODE: u32 = 234;
/// The value is in the next dword.
pub const LITERAL_CODE: u32 = 255;
/// As the base of a global or scratch access: there is none. RDNA has `null` for that: see [`no_base_code`].
pub const OFF_CODE: u32 = 0x7f;
/// In a short form's VGPR, where [`Processor::has_true16`]: the operand is the high half.
pub const HIGH_HALF_CODE: u32 = 1 << 7;

/// `Field::Acc` has a bit for each of an MFMA's first two sources that is an AGPR. This third bit is for the
/// accumulator, and for the data of a memory access.
pub const ACC_DATA: u32 = 1 << 2;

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
    FetchInactive,
    Dpp8,
    /// The first source's place in the dwords before the extension, which holds one of the codes of a form.
    Extension,

    // Matrix products.
    Cbsz,
    Abid,
    Blgp,
    Acc,

    // Memory.
    /// The immediate offset.
    Displacement,
    OffsetMode,
    Glc,
    Slc,
    Dlc,
    Sc1,
    Hint,
    Scope,
    /// A scratch access has a VGPR for its address.
    HasAddr,
    Offen,
    Idxen,
    Addr64,
    BufferFormat,
    /// Assembly's `tfe`.
    Status,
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
/// A slice lies within one dword.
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

/// An instruction's dwords, without its literal. Those beyond its layout are zero.
pub type Dwords = [u32; 3];

#[derive(Clone, Copy)]
pub struct Layout {
    /// Without a literal.
    pub dwords: usize,
    /// The bits that tell the format.
    fixed: u64,
    /// In several lists, so that layouts can share some.
    slices: [&'static [Slice]; 3],
}

impl Layout {
    const fn new(dwords: usize, fixed: u64, slices: [&'static [Slice]; 3]) -> Layout {
        Layout { dwords, fixed, slices }
    }

    /// `format` is the one that the opcode has on this processor.
    pub fn of(format: Format, form: Form, processor: &Processor) -> Layout {
        use slices::*;
        let layouts = processor.layouts;
        let scalar = |fixed, slices| Layout::new(1, fixed, [slices, &[], &[]]);
        match format {
            Format::Sop1 => scalar(0xbe80_0000, SOP1),
            Format::Sop2 => scalar(0x8000_0000, SOP2),
            Format::Sopk => scalar(0xb000_0000, SOPK),
            Format::Sopc => scalar(0xbf00_0000, SOPC),
            Format::Sopp => scalar(0xbf80_0000, SOPP),
            Format::Smem => Layout::scalar_memory(layouts),
            Format::Vop1 | Format::Vop2 | Format::Vopc if !form.is_e64() => Layout::short(format, form, processor),
            Format::Vop1 | Format::Vop2 | Format::Vopc | Format::Vop3 | Format::Vop3p => {
                Layout::long(format, form, layouts)
            }
            Format::Mfma => Layout::new(2, 0xd380_0000, [MFMA, &[], &[]]),
            Format::Ds => Layout::new(
                2,
                0xd800_0000,
                match layouts {
                    Layouts::Gcn3 => [DS, DS_GCN3, &[]],
                    Layouts::Cdna2 | Layouts::Cdna3 => [DS, DS_GCN3, DS_CDNA2],
                    _ => [DS, DS_GCN1, &[]],
                },
            ),
            Format::Mubuf | Format::Mtbuf => Layout::buffer(format, layouts),
            Format::Flat => Layout::flat(0, layouts),
            Format::Scratch => Layout::flat(1, layouts),
            Format::Global => Layout::flat(2, layouts),
            Format::Pseudo => Layout::new(0, 0, [&[]; 3]),
        }
    }

    /// VOP1, VOP2 or VOPC, perhaps with an extension.
    fn short(format: Format, form: Form, processor: &Processor) -> Layout {
        use slices::*;
        let (fixed, own) = match format {
            Format::Vop1 => (0x7e00_0000, VOP1),
            Format::Vop2 => (0, VOP2),
            _ => (0x7c00_0000, VOPC),
        };
        let (dwords, code, extension) = match form {
            Form::Sdwa if format == Format::Vopc && processor.has_sdwa_scalar => (2, SDWA_CODE, SDWA_COMPARE),
            Form::Sdwa => (2, SDWA_CODE, SDWA),
            Form::Dpp => (2, DPP_CODE, DPP),
            Form::Dpp8 => (2, 0, DPP8),
            _ => (1, 0, E32),
        };
        Layout::new(dwords, fixed | u64::from(code), [own, extension, &[]])
    }

    /// VOP3 or VOP3P, perhaps with an extension.
    fn long(format: Format, form: Form, layouts: Layouts) -> Layout {
        use slices::*;
        let (dwords, first_source) = match form {
            Form::E64Dpp => (3, E64_DPP),
            Form::E64Dpp8 => (3, E64_DPP8),
            _ => (2, E64),
        };
        let (fixed, common, own): (_, _, &[Slice]) = match format {
            Format::Vop3p if layouts.is_rdna() => (0xcc00_0000, VOP3P, &[]),
            Format::Vop3p => (0xd380_0000, VOP3P, &[]),
            _ if layouts.is_rdna() => (0xd400_0000, VOP3, VOP3_GCN3),
            _ if layouts == Layouts::Gcn1 => (0xd000_0000, VOP3, VOP3_GCN1),
            _ => (0xd000_0000, VOP3, VOP3_GCN3),
        };
        Layout::new(dwords, fixed, [common, own, first_source])
    }

    fn scalar_memory(layouts: Layouts) -> Layout {
        use slices::*;
        match layouts {
            Layouts::Gcn1 => Layout::new(1, 0xc000_0000, [SMEM_GCN1, &[], &[]]),
            Layouts::Gcn3 | Layouts::Cdna2 | Layouts::Cdna3 => Layout::new(2, 0xc000_0000, [SMEM_GCN3, &[], &[]]),
            Layouts::Rdna1 => Layout::new(2, 0xf400_0000, [SMEM_RDNA, SMEM_RDNA1, &[]]),
            Layouts::Rdna3 => Layout::new(2, 0xf400_0000, [SMEM_RDNA, SMEM_RDNA3, &[]]),
            Layouts::Rdna4 => Layout::new(2, 0xf400_0000, [SMEM_RDNA, SMEM_RDNA4, &[]]),
        }
    }

    fn buffer(format: Format, layouts: Layouts) -> Layout {
        use slices::*;
        let is_typed = format == Format::Mtbuf;
        let (common, untyped, typed) = match layouts {
            Layouts::Gcn1 => (BUFFER_GCN1, MUBUF_GCN1, MTBUF_GCN1),
            Layouts::Gcn3 => (BUFFER_GCN3, MUBUF_GCN3, MTBUF_GCN3),
            Layouts::Cdna2 | Layouts::Cdna3 => (BUFFER_CDNA2, MUBUF_CDNA2, MTBUF_CDNA2),
            Layouts::Rdna1 => (BUFFER_RDNA1, MUBUF_GCN1, MTBUF_GCN1),
            Layouts::Rdna3 => (BUFFER_RDNA3, MUBUF_GCN1, MTBUF_RDNA3),
            Layouts::Rdna4 if is_typed => return Layout::new(3, 0xc420_0000, [BUFFER_RDNA4, MTBUF_RDNA4, &[]]),
            // An untyped access has the data format 1.
            Layouts::Rdna4 => return Layout::new(3, 1 << 55 | 0xc400_0000, [BUFFER_RDNA4, MUBUF_RDNA4, &[]]),
        };
        let (fixed, own) = if is_typed { (0xe800_0000, typed) } else { (0xe000_0000, untyped) };
        Layout::new(2, fixed, [BUFFER, common, own])
    }

    /// `segment` is a position in [`SEGMENTS`].
    fn flat(segment: u64, layouts: Layouts) -> Layout {
        use slices::*;
        let fixed = segment << segment_bit(layouts);
        let slices = match layouts {
            Layouts::Gcn1 | Layouts::Gcn3 => [FLAT, FLAT_GCN, FLAT_GCN3],
            Layouts::Cdna2 => [FLAT, FLAT_GCN, FLAT_CDNA2],
            Layouts::Cdna3 => [FLAT, FLAT_GCN, FLAT_CDNA3],
            Layouts::Rdna1 => [FLAT, FLAT_RDNA1, &[]],
            Layouts::Rdna3 => [FLAT, FLAT_RDNA3, &[]],
            Layouts::Rdna4 => return Layout::new(3, 0xec00_0000 | fixed, [FLAT_RDNA4, &[], &[]]),
        };
        Layout::new(2, 0xdc00_0000 | fixed, slices)
    }

    fn slices(&self) -> impl Iterator<Item = Slice> {
        self.slices.into_iter().flatten().copied()
    }

    /// How many bits the field has in one piece. 0 if it has no place.
    pub fn bits_of(&self, field: Field) -> u8 {
        self.slices().find(|slice| slice.field == field).map_or(0, |slice| slice.width)
    }

    /// Drops the fields, and the bits of fields, for which the layout has no place.
    pub fn pack(&self, fields: &Fields) -> Dwords {
        let mut dwords = [self.fixed as u32, (self.fixed >> 32) as u32, 0];
        for list in self.slices {
            for slice in list {
                let bits = fields[slice.field] >> slice.field_bit & slice.mask();
                dwords[usize::from(slice.inst_bit / 32)] |= bits << (slice.inst_bit % 32);
            }
        }
        dwords
    }

    /// Fails if a bit outside every field is wrong.
    pub fn unpack(&self, dwords: Dwords) -> Option<Fields> {
        let mut fields = Fields::ZERO;
        for slice in self.slices() {
            let bits = dwords[usize::from(slice.inst_bit / 32)] >> (slice.inst_bit % 32);
            fields[slice.field] |= (bits & slice.mask()) << slice.field_bit;
        }
        (self.pack(&fields) == dwords).then_some(fields)
    }
}

/// The formats that share one layout, in the order of their numbers there.
const SEGMENTS: [Format; 3] = [Format::Flat, Format::Scratch, Format::Global];

const fn segment_bit(layouts: Layouts) -> u32 {
    match layouts {
        Layouts::Rdna3 => 16,
        Layouts::Rdna4 => 24,
        _ => 14,
    }
}

/// The format of the instruction that starts with this dword: the inverse of the fixed bits in [`Layout::of`].
/// An MFMA counts as `Vop3p`, since only its number tells it apart.
pub fn format_of(dword: u32, processor: &Processor) -> Option<Format> {
    let layouts = processor.layouts;
    let is_rdna = layouts.is_rdna();
    let has_96_bit_memory = layouts == Layouts::Rdna4;
    let segment = || SEGMENTS.get((dword >> segment_bit(layouts) & 3) as usize).copied();
    Some(match dword >> 23 {
        0..0xf8 => Format::Vop2,
        0xf8..0xfc => Format::Vopc,
        0xfc..0x100 => Format::Vop1,
        0x100..0x160 => Format::Sop2,
        0x160..0x17d => Format::Sopk,
        0x17d => Format::Sop1,
        0x17e => Format::Sopc,
        0x17f => Format::Sopp,
        0x1b0..0x1b8 => Format::Ds,

        0x1e8..0x1f0 if is_rdna => Format::Smem,
        0x198 if is_rdna => Format::Vop3p,
        0x1a8..0x1b0 if is_rdna => Format::Vop3,
        0x180..0x190 if !is_rdna => Format::Smem,
        0x1a7 if !is_rdna && processor.has_packed_math => Format::Vop3p,
        0x1a0..0x1a8 if !is_rdna => Format::Vop3,

        0x188 if has_96_bit_memory && dword >> 21 & 1 != 0 => Format::Mtbuf,
        0x188 if has_96_bit_memory => Format::Mubuf,
        0x1d8..0x1e0 if has_96_bit_memory => segment()?,
        _ if has_96_bit_memory => return None,
        0x1b8..0x1c0 => segment()?,
        0x1c0..0x1c8 => Format::Mubuf,
        0x1d0..0x1d8 => Format::Mtbuf,
        _ => return None,
    })
}

/// What the 64-bit form of an opcode in this format adds to its number.
pub fn e64_base(format: Format, processor: &Processor) -> u16 {
    match format {
        Format::Vop2 => 0x100,
        Format::Vop1 if matches!(processor.layouts, Layouts::Gcn3 | Layouts::Cdna2 | Layouts::Cdna3) => 0x140,
        Format::Vop1 => 0x180,
        _ => 0,
    }
}

/// What stands for the scalar base of a global or scratch access that has none.
pub fn no_base_code(processor: &Processor) -> u32 {
    if processor.has_null { Reg::NULL.code(processor).into() } else { OFF_CODE }
}
