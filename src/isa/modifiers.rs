//! Everything in an instruction beside its opcode and operands, under the names that assembly gives it.

use bytemuck::NoUninit;

use super::{Dpp, Dpp8, NoteId};

/// `neg`, `abs`, `neg_hi`, `op_sel` and `op_sel_hi` are masks, with bit 0 for the first source.
#[derive(Clone, Copy, Debug, Default, Eq, NoUninit)]
#[repr(C)]
pub struct Modifiers {
    /// A memory access's immediate offset, always in bytes; the pattern of `ds_swizzle_b32`; the operand that `s_endpgm`
    /// may have.
    pub offset: i32,
    /// The second offset of `ds_read2` and its kin, in bytes too.
    pub offset1: i32,
    /// Not encoded: what the compiler has noted of a memory access. No decision of any pass may depend on it.
    pub note: NoteId,
    /// Negates after `abs`. In a packed instruction, the low half alone (`neg_lo`).
    pub neg: u8,
    pub abs: u8,
    /// Packed instructions: negates the high half. The mixed-precision ones use `abs` instead.
    pub neg_hi: u8,
    /// Reads the source's high half (for the low result, if packed). Bit 3 writes the destination's high half.
    pub op_sel: u8,
    /// Packed: the high result reads the source's high half, as in [`Modifiers::PACKED`]. Mixed: the source is f16.
    pub op_sel_hi: u8,
    /// Clamps a float result to the range from 0 to 1, and makes an integer one saturate.
    pub clamp: bool,
    pub omod: Omod,
    /// Counts only in [`Form::Sdwa`](super::Form).
    pub sdwa: Sdwa,
    /// Counts only in the DPP forms, and only its `fetch_inactive` in those of DPP8.
    pub dpp: Dpp,
    pub dpp8: Dpp8,
    pub mfma: Mfma,
    /// Globally coherent: a load misses the first-level cache. The `_rtn` atomics imply the bit, and leave this clear.
    /// CDNA 3 calls it `sc0`.
    pub glc: bool,
    /// System-level coherent: the second-level cache need not keep the data. CDNA 3 calls it `nt`.
    pub slc: bool,
    /// Device-level coherent, on RDNA 1 to 3.
    pub dlc: bool,
    /// On CDNA 3 the high bit of a scope, whose low bit is `glc`. CDNA 2 calls it `scc`.
    pub sc1: bool,
    /// RDNA 4 has this and `scope` in place of the four bits above.
    pub hint: TemporalHint,
    pub scope: Scope,
    /// A buffer access's address has a byte offset.
    pub offen: bool,
    /// A buffer access's address has an element's index, before any offset.
    pub idxen: bool,
    /// A buffer access's address has 64 bits.
    pub addr64: bool,
    /// A DS instruction works on GDS, not LDS.
    pub gds: bool,
    /// A typed buffer access's data format in bits 3:0, and its number format in bits 6:4.
    pub buffer_format: u8,
    /// Not encoded: no lane of this flat access reaches LDS, so it completes in order.
    pub no_lds: bool,
}

/// Several passes compare each instruction's modifiers, and a few words are quicker to compare than forty fields.
impl PartialEq for Modifiers {
    #[inline]
    fn eq(&self, other: &Modifiers) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl Modifiers {
    pub const NONE: Modifiers = Modifiers {
        neg: 0,
        abs: 0,
        neg_hi: 0,
        op_sel: 0,
        op_sel_hi: 0,
        clamp: false,
        omod: Omod::None,
        sdwa: Sdwa::NONE,
        dpp: Dpp { control: 0, row_mask: 0, bank_mask: 0, bound_ctrl: false, fetch_inactive: false },
        dpp8: Dpp8::from_bits(0),
        mfma: Mfma { cbsz: 0, abid: 0, blgp: 0 },
        offset: 0,
        offset1: 0,
        glc: false,
        slc: false,
        dlc: false,
        sc1: false,
        hint: TemporalHint::Regular,
        scope: Scope::ComputeUnit,
        offen: false,
        idxen: false,
        addr64: false,
        gds: false,
        buffer_format: 0,
        no_lds: false,
        note: NoteId::NONE,
    };
    /// The bit of `op_sel` that belongs to the result.
    pub const OP_SEL_RESULT: u8 = 1 << 3;
    /// A packed instruction that works half by half.
    pub const PACKED: Modifiers = Modifiers { op_sel_hi: 7, ..Self::NONE };

    #[inline]
    pub fn is_none(&self) -> bool {
        *self == Modifiers::NONE
    }

    /// The same modifiers for an instruction whose first two sources changed places.
    pub fn swapped(mut self) -> Modifiers {
        let masks = [
            &mut self.neg,
            &mut self.abs,
            &mut self.neg_hi,
            &mut self.op_sel,
            &mut self.op_sel_hi,
            &mut self.sdwa.sext,
        ];
        for mask in masks {
            let first = *mask & 1;
            let second = *mask >> 1 & 1;
            *mask = *mask & !0b11 | first << 1 | second;
        }
        self.sdwa.src_sel.swap(0, 1);
        self
    }
}

/// How an MFMA spreads its first two sources over the lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub struct Mfma {
    /// Each run of `1 << cbsz` blocks shares one block of A. In the `f8f6f4` products, the type of A.
    pub cbsz: u8,
    /// Which block of its run that is. In a sparse product, which set of indices.
    pub abid: u8,
    /// The pattern in which the lanes read B. In the `f8f6f4` products, the type of B; in CDNA 3's f64 ones, `neg`.
    pub blgp: u8,
}

/// The level of cache at which an access is coherent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, NoUninit)]
#[repr(u8)]
pub enum Scope {
    #[default]
    ComputeUnit,
    ShaderEngine,
    Device,
    System,
}

impl Scope {
    pub const ALL: [Scope; 4] = [Self::ComputeUnit, Self::ShaderEngine, Self::Device, Self::System];
}

/// How long the caches should keep an access's data: assembly's `th`. A name with two parts gives the near caches'
/// policy and then the far one's. An atomic takes the first two, and one that does not return also the next two, which
/// are those with cascading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(u8)]
pub enum TemporalHint {
    #[default]
    Regular,
    NonTemporal,
    HighPriority,
    /// A load's last use, or a store's write-back. At system scope, it bypasses the caches.
    LastUse,
    NonTemporalRegular,
    RegularNonTemporal,
    NonTemporalHighPriority,
    /// Only for stores.
    NonTemporalWriteBack,
}

impl TemporalHint {
    pub const ALL: [TemporalHint; 8] = [
        Self::Regular,
        Self::NonTemporal,
        Self::HighPriority,
        Self::LastUse,
        Self::NonTemporalRegular,
        Self::RegularNonTemporal,
        Self::NonTemporalHighPriority,
        Self::NonTemporalWriteBack,
    ];
}

/// The output modifier, which scales a float result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(u8)]
pub enum Omod {
    #[default]
    None,
    Mul2,
    Mul4,
    Div2,
}

/// The parts of registers that an SDWA ("sub-dword addressing") instruction reads and writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Sdwa {
    pub dst_sel: Select,
    pub dst_unused: Unused,
    pub src_sel: [Select; 2],
    /// The integer sources whose part is sign-extended.
    pub sext: u8,
}

// SAFETY: each field is made of single bytes, so there is no padding. The derive does not take an array of enums.
unsafe impl NoUninit for Sdwa {}

impl Sdwa {
    pub const NONE: Sdwa =
        Sdwa { dst_sel: Select::Dword, dst_unused: Unused::Pad, src_sel: [Select::Dword; 2], sext: 0 };
}

/// A part of a register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(u8)]
pub enum Select {
    Byte0,
    Byte1,
    Byte2,
    Byte3,
    Word0,
    Word1,
    #[default]
    Dword,
}

impl Select {
    pub const ALL: [Select; 7] =
        [Self::Byte0, Self::Byte1, Self::Byte2, Self::Byte3, Self::Word0, Self::Word1, Self::Dword];

    /// The part's lowest bit and its number of bits.
    pub const fn bits(self) -> (u32, u32) {
        match self {
            Self::Dword => (0, 32),
            Self::Word0 => (0, 16),
            Self::Word1 => (16, 16),
            byte => (byte as u32 * 8, 8),
        }
    }
}

/// What an SDWA instruction leaves in the rest of its destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(u8)]
pub enum Unused {
    #[default]
    Pad,
    Sext,
    Preserve,
}

impl Unused {
    pub const ALL: [Unused; 3] = [Self::Pad, Self::Sext, Self::Preserve];
}

/// The operand of `s_getreg_b32` and `s_setreg_b32`: a bit field of a hardware register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hwreg {
    pub id: u8,
    pub offset: u8,
    pub size: u8,
}

impl Hwreg {
    pub const MODE: u8 = 1;
    pub const TRAPSTS: u8 = 3;
    pub const SH_MEM_BASES: u8 = 15;
    /// Two bits for f32, and then two for f64 and f16.
    pub const ROUNDING: Hwreg = Hwreg { id: Self::MODE, offset: 0, size: 4 };
    pub const F32_DENORMALS: Hwreg = Hwreg { id: Self::MODE, offset: 4, size: 2 };
    pub const SHADER_CYCLES: [Hwreg; 2] =
        [Hwreg { id: 29, offset: 0, size: 32 }, Hwreg { id: 30, offset: 0, size: 32 }];
    /// The low and the high dword of the address, where no SGPRs hold it.
    pub const FLAT_SCRATCH: [Hwreg; 2] = [Hwreg { id: 20, offset: 0, size: 32 }, Hwreg { id: 21, offset: 0, size: 32 }];

    pub const fn from_bits(bits: u64) -> Hwreg {
        Hwreg { id: (bits & 63) as u8, offset: (bits >> 6 & 31) as u8, size: (bits >> 11 & 31) as u8 + 1 }
    }

    pub const fn bits(self) -> u64 {
        self.id as u64 | (self.offset as u64) << 6 | (self.size as u64 - 1) << 11
    }
}
