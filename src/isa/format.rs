//! The formats in which instructions are encoded.

/// The hardware's instruction formats, under the names of AMD's manuals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Format {
    /// Scalar ALU with one source.
    Sop1,
    /// Scalar ALU with two sources.
    Sop2,
    /// Scalar ALU with a 16-bit immediate.
    Sopk,
    /// A scalar compare.
    Sopc,
    /// Program control: branches, waits and the like.
    Sopp,
    /// Memory, through the scalar cache.
    Smem,
    /// Vector ALU with one source.
    Vop1,
    /// Vector ALU with two sources.
    Vop2,
    /// A vector compare.
    Vopc,
    /// Vector ALU in 64 bits, with up to three sources and with modifiers.
    Vop3,
    /// Vector ALU on packed halves.
    Vop3p,
    /// CDNA's matrix products, whose operands may be AGPRs.
    Mfma,
    /// LDS and GDS.
    Ds,
    /// Memory, through a buffer descriptor.
    Mubuf,
    /// A buffer access that states its data format itself.
    Mtbuf,
    /// Memory of any kind, by a 64-bit address.
    Flat,
    Global,
    Scratch,
    /// Not an instruction of the hardware.
    Pseudo,
}

impl Format {
    pub const fn is_salu(self) -> bool {
        matches!(self, Self::Sop1 | Self::Sop2 | Self::Sopk | Self::Sopc | Self::Sopp | Self::Pseudo)
    }

    pub const fn is_valu(self) -> bool {
        matches!(self, Self::Vop1 | Self::Vop2 | Self::Vopc | Self::Vop3 | Self::Vop3p | Self::Mfma)
    }

    /// Whether it goes through the vector cache, and counts in vmcnt.
    pub const fn is_vmem(self) -> bool {
        matches!(self, Self::Mubuf | Self::Mtbuf | Self::Flat | Self::Global | Self::Scratch)
    }

    /// Whether it is a vector access through a buffer descriptor.
    pub const fn is_buffer(self) -> bool {
        matches!(self, Self::Mubuf | Self::Mtbuf)
    }
}
