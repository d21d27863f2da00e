//! The hidden arguments, which the amdhsa runtime passes to a kernel after its own.

use crate::target::CodeObjectVersion;

/// A dimension of the grid. `axis as usize` indexes an array of three sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HiddenArg {
    /// The number of whole work-groups.
    BlockCount(Axis),
    GroupSize(Axis),
    /// The size of the last, partial work-group, or 0 if there is none.
    Remainder(Axis),
    GlobalOffset(Axis),
    /// How many dimensions the grid has.
    GridDims,
    PrintfBuffer,
    HostcallBuffer,
    MultigridSync,
    Heap,
    DefaultQueue,
    CompletionAction,
    DynamicLdsSize,
    /// The high half of the flat address of scratch memory.
    PrivateBase,
    /// The high half of the flat address of LDS.
    SharedBase,
    QueuePointer,
    /// A slot that the runtime need not fill.
    Unused,
}

/// Where a hidden argument lies.
#[derive(Clone, Copy, Debug)]
pub struct HiddenSlot {
    /// In bytes from the first hidden argument.
    pub offset: u64,
    pub size: u64,
    pub arg: HiddenArg,
}

const fn slot(offset: u64, size: u64, arg: HiddenArg) -> HiddenSlot {
    HiddenSlot { offset, size, arg }
}

/// A module that calls `printf` gets that buffer in the hostcall buffer's slot.
const VERSION_4: &[HiddenSlot] = &[
    slot(0, 8, HiddenArg::GlobalOffset(Axis::X)),
    slot(8, 8, HiddenArg::GlobalOffset(Axis::Y)),
    slot(16, 8, HiddenArg::GlobalOffset(Axis::Z)),
    slot(24, 8, HiddenArg::HostcallBuffer),
    slot(32, 8, HiddenArg::DefaultQueue),
    slot(40, 8, HiddenArg::CompletionAction),
    slot(48, 8, HiddenArg::MultigridSync),
];

const VERSION_5: &[HiddenSlot] = &[
    slot(0, 4, HiddenArg::BlockCount(Axis::X)),
    slot(4, 4, HiddenArg::BlockCount(Axis::Y)),
    slot(8, 4, HiddenArg::BlockCount(Axis::Z)),
    slot(12, 2, HiddenArg::GroupSize(Axis::X)),
    slot(14, 2, HiddenArg::GroupSize(Axis::Y)),
    slot(16, 2, HiddenArg::GroupSize(Axis::Z)),
    slot(18, 2, HiddenArg::Remainder(Axis::X)),
    slot(20, 2, HiddenArg::Remainder(Axis::Y)),
    slot(22, 2, HiddenArg::Remainder(Axis::Z)),
    slot(40, 8, HiddenArg::GlobalOffset(Axis::X)),
    slot(48, 8, HiddenArg::GlobalOffset(Axis::Y)),
    slot(56, 8, HiddenArg::GlobalOffset(Axis::Z)),
    slot(64, 2, HiddenArg::GridDims),
    slot(72, 8, HiddenArg::PrintfBuffer),
    slot(80, 8, HiddenArg::HostcallBuffer),
    slot(88, 8, HiddenArg::MultigridSync),
    slot(96, 8, HiddenArg::Heap),
    slot(104, 8, HiddenArg::DefaultQueue),
    slot(112, 8, HiddenArg::CompletionAction),
    slot(120, 4, HiddenArg::DynamicLdsSize),
    slot(192, 4, HiddenArg::PrivateBase),
    slot(196, 4, HiddenArg::SharedBase),
    slot(200, 8, HiddenArg::QueuePointer),
];

impl HiddenArg {
    /// The hidden arguments of a code object version, by rising offset.
    pub fn layout(version: CodeObjectVersion) -> &'static [HiddenSlot] {
        if version == CodeObjectVersion::V4 { VERSION_4 } else { VERSION_5 }
    }

    /// The bytes that the runtime sets aside for them all.
    pub fn segment_bytes(version: CodeObjectVersion) -> u64 {
        if version == CodeObjectVersion::V4 { 56 } else { 256 }
    }

    /// The offset from the first hidden argument, if the version has this one.
    pub fn offset(self, version: CodeObjectVersion) -> Option<u64> {
        HiddenArg::layout(version).iter().find(|slot| slot.arg == self).map(|slot| slot.offset)
    }

    /// The argument with this `.value_kind`.
    pub fn named(name: &str) -> Option<HiddenArg> {
        let mut all = VERSION_5.iter().map(|slot| slot.arg).chain([HiddenArg::Unused]);
        all.find(|arg| arg.name() == name)
    }

    /// Its `.value_kind` in the metadata.
    pub fn name(self) -> &'static str {
        match self {
            HiddenArg::BlockCount(axis) => {
                ["hidden_block_count_x", "hidden_block_count_y", "hidden_block_count_z"][axis as usize]
            }
            HiddenArg::GroupSize(axis) => {
                ["hidden_group_size_x", "hidden_group_size_y", "hidden_group_size_z"][axis as usize]
            }
            HiddenArg::Remainder(axis) => {
                ["hidden_remainder_x", "hidden_remainder_y", "hidden_remainder_z"][axis as usize]
            }
            HiddenArg::GlobalOffset(axis) => {
                ["hidden_global_offset_x", "hidden_global_offset_y", "hidden_global_offset_z"][axis as usize]
            }
            HiddenArg::GridDims => "hidden_grid_dims",
            HiddenArg::PrintfBuffer => "hidden_printf_buffer",
            HiddenArg::HostcallBuffer => "hidden_hostcall_buffer",
            HiddenArg::MultigridSync => "hidden_multigrid_sync_arg",
            HiddenArg::Heap => "hidden_heap_v1",
            HiddenArg::DefaultQueue => "hidden_default_queue",
            HiddenArg::CompletionAction => "hidden_completion_action",
            HiddenArg::DynamicLdsSize => "hidden_dynamic_lds_size",
            HiddenArg::PrivateBase => "hidden_private_base",
            HiddenArg::SharedBase => "hidden_shared_base",
            HiddenArg::QueuePointer => "hidden_queue_ptr",
            HiddenArg::Unused => "hidden_none",
        }
    }

    /// The function attribute with which a kernel says that it does not read this argument.
    pub fn declining_attribute(self) -> Option<&'static str> {
        match self {
            HiddenArg::HostcallBuffer => Some("amdgpu-no-hostcall-ptr"),
            HiddenArg::MultigridSync => Some("amdgpu-no-multigrid-sync-arg"),
            HiddenArg::Heap => Some("amdgpu-no-heap-ptr"),
            HiddenArg::DefaultQueue => Some("amdgpu-no-default-queue"),
            HiddenArg::CompletionAction => Some("amdgpu-no-completion-action"),
            _ => None,
        }
    }
}
