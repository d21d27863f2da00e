//! The values that a wave starts with, and the registers in which kernels and callable functions find them.

use super::Usage;
use crate::isa::Reg;
use crate::target::{FunctionTarget, Os};

bitflags::bitflags! {
    /// A set of such values. The flags are in the order of a kernel's registers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Inputs: u16 {
        // The user SGPRs, which the driver fills.
        /// The buffer descriptor of scratch memory.
        const SCRATCH_DESCRIPTOR = 1 << 0;
        /// The address of the dispatch packet.
        const DISPATCH = 1 << 1;
        /// The address of the queue.
        const QUEUE = 1 << 2;
        /// The address of the argument segment.
        const KERNARG = 1 << 3;
        const DISPATCH_ID = 1 << 4;
        /// What the prologue needs to set up `flat_scratch`.
        const FLAT_SCRATCH = 1 << 5;

        // The system SGPRs, which the hardware fills: the work-group's ids, and the wave's offset in scratch memory.
        const GROUP_X = 1 << 6;
        const GROUP_Y = 1 << 7;
        const GROUP_Z = 1 << 8;
        const WAVE_OFFSET = 1 << 9;

        // The VGPRs: the work-item's ids within its group.
        const ITEM_X = 1 << 10;
        const ITEM_Y = 1 << 11;
        const ITEM_Z = 1 << 12;

        /// The pointer to the hidden arguments. A kernel finds them through `KERNARG`.
        const HIDDEN_ARGS = 1 << 13;
    }
}

impl Inputs {
    pub const GROUPS: [Inputs; 3] = [Inputs::GROUP_X, Inputs::GROUP_Y, Inputs::GROUP_Z];
    pub const ITEMS: [Inputs; 3] = [Inputs::ITEM_X, Inputs::ITEM_Y, Inputs::ITEM_Z];

    /// Where a callable function receives the scalar inputs.
    pub const PASSED: [(Inputs, Reg); 7] = [
        (Inputs::DISPATCH, Reg::sgpr(4, 2)),
        (Inputs::QUEUE, Reg::sgpr(6, 2)),
        (Inputs::HIDDEN_ARGS, Reg::sgpr(8, 2)),
        (Inputs::DISPATCH_ID, Reg::sgpr(10, 2)),
        (Inputs::GROUP_X, Reg::sgpr(12, 1)),
        (Inputs::GROUP_Y, Reg::sgpr(13, 1)),
        (Inputs::GROUP_Z, Reg::sgpr(14, 1)),
    ];
    /// Where it receives the work-item ids, ten bits each.
    pub const PASSED_ITEMS: Reg = Reg::vgpr(31, 1);

    pub fn has_items(self) -> bool {
        self.intersects(Inputs::ITEM_X | Inputs::ITEM_Y | Inputs::ITEM_Z)
    }

    /// The SGPRs that these inputs take in a kernel.
    fn sgprs(self) -> u8 {
        let width = |input| match input {
            Inputs::SCRATCH_DESCRIPTOR => 4,
            Inputs::DISPATCH | Inputs::QUEUE | Inputs::KERNARG | Inputs::DISPATCH_ID | Inputs::FLAT_SCRATCH => 2,
            Inputs::GROUP_X | Inputs::GROUP_Y | Inputs::GROUP_Z | Inputs::WAVE_OFFSET => 1,
            _ => 0,
        };
        self.iter().map(width).sum()
    }

    /// Those of this set that come before `input`.
    fn before(self, input: Inputs) -> Inputs {
        Inputs::from_bits_truncate(self.bits() & (input.bits() - 1))
    }
}

/// The registers that the hardware fills for a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Startup {
    /// `WAVE_OFFSET` is the last SGPR, so it can be added once spills are known without moving the others.
    pub inputs: Inputs,
}

impl Startup {
    pub fn new(usage: &Usage, target: &FunctionTarget) -> Startup {
        let mut inputs = usage.inputs | Inputs::ITEM_X;
        if !target.processor.has_flat {
            inputs.remove(Inputs::FLAT_SCRATCH);
        }
        // With no OS, the kernel builds the scratch descriptor itself.
        inputs.set(Inputs::SCRATCH_DESCRIPTOR, target.os != Os::None);
        // Only amdhsa lets a kernel do without the address of its arguments.
        if target.os != Os::AmdHsa || inputs.contains(Inputs::HIDDEN_ARGS) {
            inputs |= Inputs::KERNARG;
        }
        // The hardware gives the first one, two or three ids, and cannot skip any.
        if inputs.contains(Inputs::ITEM_Z) {
            inputs |= Inputs::ITEM_Y;
        }
        Startup { inputs }
    }

    /// Where one input is, or would be if it were enabled.
    pub fn reg(self, input: Inputs) -> Reg {
        match Inputs::ITEMS.iter().position(|&item| item == input) {
            Some(dimension) => Reg::vgpr(dimension as u16, 1),
            None => Reg::sgpr(self.inputs.before(input).sgprs().into(), input.sgprs()),
        }
    }

    pub fn user_sgprs(self) -> u32 {
        self.inputs.before(Inputs::GROUP_X).sgprs().into()
    }

    /// The user SGPRs and the system SGPRs together.
    pub fn sgprs(self) -> u32 {
        self.inputs.sgprs().into()
    }

    pub fn vgprs(self) -> u32 {
        Inputs::ITEMS.iter().filter(|&&item| self.inputs.contains(item)).count() as u32
    }
}
