//! What the source asks of the order of a block's instructions. A hint is no instruction, and may always be ignored.

use bitflags::bitflags;

use super::AsmId;

bitflags! {
    /// The kinds of instruction that hints tell apart. An atomic access is both a read and a write.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct InstKinds: u8 {
        /// Vector arithmetic, other than matrix products and transcendental functions.
        const VALU = 1;
        const SALU = 1 << 1;
        const MATRIX = 1 << 2;
        const TRANSCENDENTAL = 1 << 3;
        const VMEM_READ = 1 << 4;
        const VMEM_WRITE = 1 << 5;
        const LDS_READ = 1 << 6;
        const LDS_WRITE = 1 << 7;
    }
}

impl InstKinds {
    pub const LDS: InstKinds = Self::LDS_READ.union(Self::LDS_WRITE);
    const VMEM: InstKinds = Self::VMEM_READ.union(Self::VMEM_WRITE);
    pub const MEMORY: InstKinds = Self::LDS.union(Self::VMEM);

    /// Reads the mask of `sched.barrier` or `sched.group.barrier`. Its other bits mean nothing.
    pub fn from_mask(mask: u64) -> InstKinds {
        const BY_BIT: [InstKinds; 11] = [
            InstKinds::MEMORY.complement(),
            InstKinds::VALU,
            InstKinds::SALU,
            InstKinds::MATRIX,
            InstKinds::VMEM,
            InstKinds::VMEM_READ,
            InstKinds::VMEM_WRITE,
            InstKinds::LDS,
            InstKinds::LDS_READ,
            InstKinds::LDS_WRITE,
            InstKinds::TRANSCENDENTAL,
        ];
        (0..).zip(BY_BIT).filter(|(bit, _)| mask >> bit & 1 != 0).map(|(_, kinds)| kinds).collect()
    }
}

/// So many instructions, each of one of these kinds.
#[derive(Clone, Copy, Debug)]
pub struct InstGroup {
    pub kinds: InstKinds,
    pub size: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum OrderHint {
    /// The next group of a sequence.
    Group(InstGroup),
    /// Instructions of these kinds should take turns with the matrix products.
    Alternate(InstKinds),
    /// The `sched.barrier` that this statement stands for. The hints on either side apply to the code on that side.
    Barrier(AsmId),
}

impl OrderHint {
    /// Whether it asks for more than the block's instructions enforce themselves.
    pub fn is_request(&self) -> bool {
        !matches!(self, OrderHint::Barrier(_))
    }
}
