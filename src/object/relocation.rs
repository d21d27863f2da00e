//! ELF's relocation types for AMDGPU, and what each writes. The linker and the reader share them.

use std::ops::Range;

use crate::isa::Relocation;

/// The `R_AMDGPU_*` types, with their numbers.
///
/// An `Abs` type writes a symbol's address, a `Rel` type its distance from the bytes that are written, and a `GotPcRel`
/// type the distance of its entry in the global offset table. `Relative64` writes the loader's base address plus the
/// addend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationType {
    None = 0,
    Abs32Lo = 1,
    Abs32Hi = 2,
    Abs64 = 3,
    Rel32 = 4,
    Rel64 = 5,
    Abs32 = 6,
    GotPcRel = 7,
    GotPcRel32Lo = 8,
    GotPcRel32Hi = 9,
    Rel32Lo = 10,
    Rel32Hi = 11,
    Relative64 = 13,
}

impl RelocationType {
    pub fn from_number(number: u32) -> Option<RelocationType> {
        use RelocationType::*;
        let all = [
            None,
            Abs32Lo,
            Abs32Hi,
            Abs64,
            Rel32,
            Rel64,
            Abs32,
            GotPcRel,
            GotPcRel32Lo,
            GotPcRel32Hi,
            Rel32Lo,
            Rel32Hi,
            Relative64,
        ];
        all.into_iter().find(|&ty| ty as u32 == number)
    }

    /// What follows a symbol in assembly to ask for it. The others follow from where the symbol stands.
    const SUFFIXES: [(&str, RelocationType); 9] = [
        ("@abs32@lo", Self::Abs32Lo),
        ("@abs32@hi", Self::Abs32Hi),
        ("@abs64", Self::Abs64),
        ("@rel32@lo", Self::Rel32Lo),
        ("@rel32@hi", Self::Rel32Hi),
        ("@rel64", Self::Rel64),
        ("@gotpcrel", Self::GotPcRel),
        ("@gotpcrel32@lo", Self::GotPcRel32Lo),
        ("@gotpcrel32@hi", Self::GotPcRel32Hi),
    ];

    pub fn with_suffix(suffix: &str) -> Option<RelocationType> {
        Self::SUFFIXES.into_iter().find(|(other, _)| other.eq_ignore_ascii_case(suffix)).map(|(_, ty)| ty)
    }

    /// Empty if it has none.
    pub fn suffix(self) -> &'static str {
        Self::SUFFIXES.into_iter().find(|&(_, ty)| ty == self).map_or("", |(suffix, _)| suffix)
    }

    pub fn uses_got(self) -> bool {
        matches!(self, Self::GotPcRel | Self::GotPcRel32Lo | Self::GotPcRel32Hi)
    }

    /// Whether the value is a distance from the bytes that hold it.
    pub fn is_pc_relative(self) -> bool {
        self.uses_got() || matches!(self, Self::Rel32 | Self::Rel64 | Self::Rel32Lo | Self::Rel32Hi)
    }

    /// Which bytes of the little-endian 64-bit value are written.
    pub fn part(self) -> Range<usize> {
        match self {
            Self::None => 0..0,
            Self::Abs64 | Self::Rel64 | Self::Relative64 => 0..8,
            Self::Abs32 | Self::Rel32 | Self::GotPcRel | Self::Abs32Lo | Self::Rel32Lo | Self::GotPcRel32Lo => 0..4,
            Self::Abs32Hi | Self::Rel32Hi | Self::GotPcRel32Hi => 4..8,
        }
    }

    /// Writes this type's part of `value` at the start of `bytes`, which must be long enough.
    pub fn write(self, value: u64, bytes: &mut [u8]) {
        let part = &value.to_le_bytes()[self.part()];
        bytes[..part.len()].copy_from_slice(part);
    }
}

impl From<Relocation> for RelocationType {
    fn from(of_literal: Relocation) -> RelocationType {
        match of_literal {
            Relocation::Abs32Lo => RelocationType::Abs32Lo,
            Relocation::Rel32Lo => RelocationType::Rel32Lo,
            Relocation::Rel32Hi => RelocationType::Rel32Hi,
            Relocation::GotPcRel32Lo => RelocationType::GotPcRel32Lo,
            Relocation::GotPcRel32Hi => RelocationType::GotPcRel32Hi,
        }
    }
}
