//! The places of the fields in each format. A suffix names the first [`Layouts`](crate::isa::Layouts) that has a list.

use super::{Field::*, Slice, at, part};

pub const SOP1: &[Slice] = &[at(Src0, 0..8), at(Imm, 0..8), at(Op, 8..16), at(Dst, 16..23)];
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
pub const SMEM_RDNA: &[Slice] = &[part(Base, 1, 0..6), at(Dst, 6..13), at(Data0, 6..13), at(Imm, 6..13), at(Offset, 57..64)];
pub const SMEM_RDNA1: &[Slice] = &[at(Dlc, 14..15), at(Glc, 16..17), at(Op, 18..26), at(Displacement, 32..53)];
pub const SMEM_RDNA3: &[Slice] = &[at(Dlc, 13..14), at(Glc, 14..15), at(Op, 18..26), at(Displacement, 32..53)];
pub const SMEM_RDNA4: &[Slice] = &[at(Op, 13..19), at(Scope, 21..23), at(Hint, 23..25), at(Displacement, 32..56)];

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
    part(Neg, 1, 54..55), part(Abs, 1, 55..56), at(BankMask, 56..60), at(RowMask, 60..64), at(FetchInactive, 50..51),
];
pub const DPP8: &[Slice] = &[at(Extension, 0..9), at(Src0, 32..40), at(Dpp8, 40..64)];
pub const E64: &[Slice] = &[at(Src0, 32..41)];
pub const E64_DPP: &[Slice] = &[
    at(Extension, 32..41), at(Src0, 64..72), at(DppControl, 72..81), at(FetchInactive, 82..83), at(BoundCtrl, 83..84),
    at(BankMask, 88..92), at(RowMask, 92..96),
];
pub const E64_DPP8: &[Slice] = &[at(Extension, 32..41), at(Src0, 64..72), at(Dpp8, 72..96)];
pub const VOP3: &[Slice] = &[
    at(Dst, 0..8), at(Abs, 8..11), at(Carry, 8..15), at(Src1, 41..50), at(Src2, 50..59), at(Omod, 59..61),
    at(Neg, 61..64),
];
pub const VOP3_GCN1: &[Slice] = &[at(Clamp, 11..12), at(Op, 17..26)];
pub const VOP3_GCN3: &[Slice] = &[at(OpSel, 11..15), at(Clamp, 15..16), at(Op, 16..26)];
pub const VOP3P: &[Slice] = &[
    at(Dst, 0..8), at(NegHi, 8..11), at(Abs, 8..11), at(OpSel, 11..14), part(OpSelHi, 2, 14..15),
    at(Clamp, 15..16), at(Op, 16..23), at(Src1, 41..50), at(Src2, 50..59), at(OpSelHi, 59..61),
    at(Neg, 61..64),
];
pub const MFMA: &[Slice] = &[
    at(Dst, 0..8), at(Cbsz, 8..11), at(Abid, 11..15), part(Acc, 2, 15..16), at(Op, 16..23), at(Src0, 32..41),
    at(Src1, 41..50), at(Src2, 50..59), at(Acc, 59..61), at(Blgp, 61..64),
];

pub const DS: &[Slice] = &[
    at(Displacement, 0..16), at(Addr, 32..40), at(Data0, 40..48), at(Data1, 48..56), at(Dst, 56..64),
];
pub const DS_GCN1: &[Slice] = &[at(Gds, 17..18), at(Op, 18..26)];
pub const DS_GCN3: &[Slice] = &[at(Gds, 16..17), at(Op, 17..25)];
pub const DS_CDNA2: &[Slice] = &[part(Acc, 2, 25..26)];

pub const BUFFER: &[Slice] = &[
    at(Displacement, 0..12), at(Glc, 14..15), at(Addr, 32..40), at(Dst, 40..48), at(Data0, 40..48),
    part(Base, 2, 48..53), at(Offset, 56..64),
];
pub const BUFFER_GCN1: &[Slice] = &[at(Offen, 12..13), at(Idxen, 13..14), at(Addr64, 15..16), at(Slc, 54..55), at(Status, 55..56)];
pub const BUFFER_GCN3: &[Slice] = &[at(Offen, 12..13), at(Idxen, 13..14), at(Status, 55..56)];
pub const BUFFER_CDNA2: &[Slice] = &[at(Offen, 12..13), at(Idxen, 13..14), part(Acc, 2, 55..56)];
pub const BUFFER_RDNA1: &[Slice] = &[at(Offen, 12..13), at(Idxen, 13..14), at(Dlc, 15..16), at(Slc, 54..55), at(Status, 55..56)];
pub const BUFFER_RDNA3: &[Slice] = &[at(Slc, 12..13), at(Dlc, 13..14), at(Status, 53..54), at(Offen, 54..55), at(Idxen, 55..56)];
pub const BUFFER_RDNA4: &[Slice] = &[
    at(Offset, 0..7), at(Dst, 32..40), at(Data0, 32..40), at(Base, 41..50), at(Scope, 50..52), at(Hint, 52..55),
    at(Offen, 62..63), at(Idxen, 63..64), at(Addr, 64..72), at(Displacement, 72..96),
];
pub const MUBUF_GCN1: &[Slice] = &[at(Lds, 16..17), at(Op, 18..26)];
pub const MUBUF_GCN3: &[Slice] = &[at(Lds, 16..17), at(Slc, 17..18), at(Op, 18..25)];
pub const MUBUF_CDNA2: &[Slice] = &[at(Sc1, 15..16), at(Lds, 16..17), at(Slc, 17..18), at(Op, 18..25)];
pub const MUBUF_RDNA4: &[Slice] = &[at(Op, 14..21), at(Status, 22..23)];
pub const MTBUF_GCN1: &[Slice] = &[at(Op, 16..19), at(BufferFormat, 19..26), part(Op, 3, 53..54)];
pub const MTBUF_GCN3: &[Slice] = &[at(Op, 15..19), at(BufferFormat, 19..26), at(Slc, 54..55)];
pub const MTBUF_CDNA2: &[Slice] = &[at(Op, 15..19), at(BufferFormat, 19..26), at(Sc1, 53..54), at(Slc, 54..55)];
pub const MTBUF_RDNA3: &[Slice] = &[at(Op, 15..19), at(BufferFormat, 19..26)];
pub const MTBUF_RDNA4: &[Slice] = &[at(Op, 14..18), at(BufferFormat, 55..62)];

pub const FLAT: &[Slice] = &[at(Op, 18..25), at(Addr, 32..40), at(Data0, 40..48), at(Base, 48..55), at(Dst, 56..64)];
pub const FLAT_GCN: &[Slice] = &[at(Displacement, 0..13), at(Glc, 16..17), at(Slc, 17..18)];
pub const FLAT_GCN3: &[Slice] = &[at(Lds, 13..14)];
pub const FLAT_CDNA2: &[Slice] = &[at(Lds, 13..14), at(Sc1, 25..26), part(Acc, 2, 55..56)];
pub const FLAT_CDNA3: &[Slice] = &[at(HasAddr, 13..14), at(Sc1, 25..26), part(Acc, 2, 55..56)];
pub const FLAT_RDNA1: &[Slice] = &[
    at(Displacement, 0..12), at(Dlc, 12..13), at(Lds, 13..14), at(Glc, 16..17), at(Slc, 17..18),
];
pub const FLAT_RDNA3: &[Slice] = &[
    at(Displacement, 0..13), at(Dlc, 13..14), at(Glc, 14..15), at(Slc, 15..16), at(HasAddr, 55..56),
];
pub const FLAT_RDNA4: &[Slice] = &[
    at(Base, 0..7), at(Op, 14..22), at(Dst, 32..40), at(HasAddr, 49..50), at(Scope, 50..52), at(Hint, 52..55),
    at(Data0, 55..63), at(Addr, 64..72), at(Displacement, 72..96),
];
