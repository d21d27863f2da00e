//! Where one dword is kept after allocation.

use crate::codegen::listing::File;
use crate::isa::Reg;

/// One of the lanes, of the VGPRs that are set aside for it, that hold spilled scalars.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct SpillLane(pub u32);

/// A dword of each lane's stack frame that holds a spilled vector.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct SpillSlot(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Location {
    /// An SGPR or a VGPR, one dword wide.
    Register(Reg),
    Lane(SpillLane),
    Slot(SpillSlot),
    /// The source of a copy that makes these bits.
    Constant(u32),
}

impl Location {
    /// The register, lane or slot with this number.
    pub fn numbered(file: File, number: u32) -> Location {
        match file {
            File::Sgpr => Location::Register(Reg::sgpr(number as u16, 1)),
            File::Vgpr => Location::Register(Reg::vgpr(number as u16, 1)),
            File::Lane => Location::Lane(SpillLane(number)),
            File::Slot => Location::Slot(SpillSlot(number)),
            File::Const => Location::Constant(number),
        }
    }

    /// Each dword of a tuple of registers.
    pub fn dwords(reg: Reg) -> impl Iterator<Item = Location> {
        (0..reg.width()).map(move |dword| Location::Register(reg.part(dword, 1)))
    }

    pub fn file(self) -> File {
        match self {
            Location::Register(reg) if reg.is_vgpr() => File::Vgpr,
            Location::Register(_) => File::Sgpr,
            Location::Lane(_) => File::Lane,
            Location::Slot(_) => File::Slot,
            Location::Constant(_) => File::Const,
        }
    }

    pub fn reg(self) -> Option<Reg> {
        match self {
            Location::Register(reg) => Some(reg),
            _ => None,
        }
    }

    pub fn is_register(self) -> bool {
        self.reg().is_some()
    }
}
