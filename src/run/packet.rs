//! What a runtime writes for a kernel to read: its dispatch packet, its queue's descriptor and its hidden arguments.

use super::Launch;
use super::bits::write_le;
use crate::abi::HiddenArg;
use crate::target::CodeObjectVersion;

/// The high dwords of the flat addresses that lie in LDS and in scratch.
#[derive(Clone, Copy)]
pub struct Apertures {
    pub lds: u32,
    pub private: u32,
}

/// An `hsa_kernel_dispatch_packet_t`.
pub struct DispatchPacket<'a> {
    pub launch: &'a Launch,
    /// For each work-item.
    pub scratch_bytes: u32,
    pub lds_bytes: u32,
    pub kernarg: u64,
}

impl DispatchPacket<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        const SIZE: usize = 64;
        const HEADER: usize = 0;
        const DIMENSIONS: usize = 2;
        const GROUP_SIZES: usize = 4;
        const GRID_SIZES: usize = 12;
        const PRIVATE_SEGMENT_SIZE: usize = 24;
        const GROUP_SEGMENT_SIZE: usize = 28;
        const KERNARG_ADDRESS: usize = 40;
        const TYPE_KERNEL_DISPATCH: u64 = 2;

        let mut packet = vec![0; SIZE];
        let mut put = |offset: usize, size: usize, value: u64| write_le(&mut packet[offset..][..size], value);
        put(HEADER, 2, TYPE_KERNEL_DISPATCH);
        put(DIMENSIONS, 2, self.launch.dimensions.into());
        for axis in 0..3 {
            put(GROUP_SIZES + 2 * axis, 2, self.launch.local[axis].into());
            put(GRID_SIZES + 4 * axis, 4, self.launch.global[axis].into());
        }
        put(PRIVATE_SEGMENT_SIZE, 4, self.scratch_bytes.into());
        put(GROUP_SEGMENT_SIZE, 4, self.lds_bytes.into());
        put(KERNARG_ADDRESS, 8, self.kernarg);
        packet
    }
}

/// An `amd_queue_t`, of which kernels read only the apertures.
pub fn queue_descriptor(apertures: Apertures) -> Vec<u8> {
    const SIZE: usize = 256;
    const LDS_APERTURE: usize = 0x40;
    const PRIVATE_APERTURE: usize = 0x44;

    let mut queue = vec![0; SIZE];
    write_le(&mut queue[LDS_APERTURE..][..4], apertures.lds.into());
    write_le(&mut queue[PRIVATE_APERTURE..][..4], apertures.private.into());
    queue
}

/// What the values of the hidden arguments follow from.
pub struct HiddenArguments<'a> {
    pub launch: &'a Launch,
    pub apertures: Apertures,
    /// The address of the queue's descriptor.
    pub queue: u64,
}

impl HiddenArguments<'_> {
    /// A pointer to one of the runtime's services is null here. The emulator fills in those that it has.
    pub fn value(&self, arg: HiddenArg) -> u64 {
        use HiddenArg::*;
        let Launch { global, local, offset, .. } = self.launch;
        match arg {
            BlockCount(axis) => (global[axis as usize] / local[axis as usize]).into(),
            GroupSize(axis) => local[axis as usize].into(),
            Remainder(axis) => (global[axis as usize] % local[axis as usize]).into(),
            GlobalOffset(axis) => offset[axis as usize],
            GridDims => self.launch.dimensions.into(),
            DynamicLdsSize => self.launch.dynamic_lds.into(),
            PrivateBase => self.apertures.private.into(),
            SharedBase => self.apertures.lds.into(),
            QueuePointer => self.queue,
            PrintfBuffer | HostcallBuffer | MultigridSync | Heap | DefaultQueue | CompletionAction | Unused => 0,
        }
    }

    /// All of them, as this version lays them out.
    pub fn bytes(&self, version: CodeObjectVersion) -> Vec<u8> {
        let mut bytes = vec![0; HiddenArg::segment_bytes(version) as usize];
        for slot in HiddenArg::layout(version) {
            write_le(&mut bytes[slot.offset as usize..][..slot.size as usize], self.value(slot.arg));
        }
        bytes
    }
}
