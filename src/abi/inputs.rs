//! The values that a wave starts with, and the registers in which kernels and callable functions find them.

use super::Usage;
use crate::isa::Reg;
use crate::target::{FunctionTarget, Os};

bitflags::bitflags! {
    /// In the order of a kernel's registers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Inputs: u16 {
        const SCRATCH_DESCRIPTOR = 1 << 0;
        const DISPATCH = 1 << 1;
        const QUEUE = 1 << 2;
        const KERNARG = 1 << 3;
        const DISPATCH_ID = 1 << 4;
        const FLAT_SCRATCH = 1 << 5;
        const GROUP_X = 1 << 6;
        const GROUP_Y = 1 << 7;
        const GROUP_Z = 1 << 8;
        const WAVE_OFFSET = 1 << 9;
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

    fn sgprs(self) -> u8 {
        let width = |input: Inputs| match input {
            Inputs::SCRATCH_DESCRIPTOR => 4,
            _ if input.bits() < Inputs::GROUP_X.bits() => 2,
            _ => u8::from(input.bits() < Inputs::ITEM_X.bits()),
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
    /// `WAVE_OFFSET` comes last, so it can be added once spills are known without moving the others.
    pub inputs: Inputs,
}

impl Startup {
    pub fn new(usage: &Usage, target: &FunctionTarget) -> Startup {
        let (mut inputs, os) = (usage.inputs, target.os);
        // Only a cast makes a flat address of a private one.
        inputs.set(Inputs::FLAT_SCRATCH, inputs.contains(Inputs::FLAT_SCRATCH) && target.processor.has_flat);
        inputs.set(Inputs::SCRATCH_DESCRIPTOR, os != Os::None);
        // Drivers that know no descriptor always give the argument pointer.
        if os != Os::AmdHsa || inputs.contains(Inputs::HIDDEN_ARGS) {
            inputs |= Inputs::KERNARG;
        }
        if inputs.contains(Inputs::ITEM_Z) {
            inputs |= Inputs::ITEM_Y;
        }
        Startup { inputs: inputs | Inputs::ITEM_X }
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

    /// User and system ones.
    pub fn sgprs(self) -> u32 {
        self.inputs.sgprs().into()
    }

    pub fn vgprs(self) -> u32 {
        Inputs::ITEMS.iter().filter(|&&item| self.inputs.contains(item)).count() as u32
    }
}
