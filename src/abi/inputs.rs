//! The values that a wave starts with, and the registers in which kernels and callable functions find them.

use super::{KernelArgs, Usage};
use crate::isa::{Processor, Reg};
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
    pub const ALL_GROUPS: Inputs = Inputs::GROUP_X.union(Inputs::GROUP_Y).union(Inputs::GROUP_Z);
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
    /// Where it receives the work-item ids, ten bits each. [`Processor::has_packed_work_item_ids`] has them so in v0.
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

/// The most user SGPRs that a kernel can have.
const MAX_USER_SGPRS: u8 = 16;
/// See [`Processor::user_sgpr_init_bug`].
const LEAST_SGPRS_WITH_INIT_BUG: u8 = 16;

/// The registers that the hardware fills for a kernel. The SGPRs are, in order: the user inputs, the preloaded
/// arguments, any padding, and the system inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Startup {
    processor: &'static Processor,
    /// `WAVE_OFFSET` is the last SGPR, so it can be added once spills are known without moving the others.
    pub inputs: Inputs,
    /// How many dwords, from the start of the argument segment, arrive in SGPRs.
    pub preloaded_dwords: u8,
}

impl Startup {
    pub fn new(usage: &Usage, args: &KernelArgs, target: &FunctionTarget) -> Startup {
        let processor = target.processor;
        let mut inputs = usage.inputs | Inputs::ITEM_X;
        if !processor.has_flat {
            inputs.remove(Inputs::FLAT_SCRATCH);
        }
        // With no OS, the kernel builds the scratch descriptor itself.
        inputs.set(Inputs::SCRATCH_DESCRIPTOR, target.os != Os::None && !processor.has_architected_flat_scratch);
        // Only amdhsa lets a kernel do without the address of its arguments.
        if target.os != Os::AmdHsa || inputs.contains(Inputs::HIDDEN_ARGS) {
            inputs |= Inputs::KERNARG;
        }
        // The hardware gives the first one, two or three ids, and cannot skip any.
        if inputs.contains(Inputs::ITEM_Z) {
            inputs |= Inputs::ITEM_Y;
        }

        let mut startup = Startup { processor, inputs, preloaded_dwords: 0 };
        if processor.has_kernarg_preload && target.os == Os::AmdHsa && inputs.contains(Inputs::KERNARG) {
            let room = u64::from(MAX_USER_SGPRS - startup.user_input_sgprs());
            let ends = args.args[..args.inreg_count].iter().map(|arg| (arg.offset + arg.size).div_ceil(4));
            startup.preloaded_dwords = ends.take_while(|&end| end <= room).last().unwrap_or(0) as u8;
        }
        startup
    }

    /// The inputs that the kernel's descriptor asks for. Hardware that sets up flat scratch gives nothing to do it with.
    pub fn enabled(self) -> Inputs {
        let needless = if self.processor.has_architected_flat_scratch { Inputs::FLAT_SCRATCH } else { Inputs::empty() };
        self.inputs - needless
    }

    /// The inputs that take numbered SGPRs.
    fn in_sgprs(self) -> Inputs {
        let mut inputs = self.enabled();
        if self.processor.has_architected_flat_scratch {
            inputs.remove(Inputs::WAVE_OFFSET);
        }
        if self.processor.has_architected_sgprs {
            inputs.remove(Inputs::ALL_GROUPS);
        }
        inputs
    }

    /// Where one input is, or would be if it were enabled.
    pub fn reg(self, input: Inputs) -> Reg {
        if let Some(dimension) = Inputs::ITEMS.iter().position(|&item| item == input) {
            return Reg::vgpr(dimension as u16, 1);
        }
        let mut first = self.in_sgprs().before(input).sgprs();
        if input.bits() >= Inputs::GROUP_X.bits() {
            first += self.preloaded_dwords + self.padding();
        }
        Reg::sgpr(first.into(), input.sgprs())
    }

    /// Where this dword of the argument segment arrives, if it is preloaded.
    pub fn preloaded(self, dword: u64) -> Option<Reg> {
        (dword < self.preloaded_dwords.into()).then(|| Reg::sgpr(u16::from(self.user_input_sgprs()) + dword as u16, 1))
    }

    fn user_input_sgprs(self) -> u8 {
        self.in_sgprs().before(Inputs::GROUP_X).sgprs()
    }

    /// The user SGPRs that hold nothing.
    fn padding(self) -> u8 {
        let least = if self.processor.user_sgpr_init_bug { LEAST_SGPRS_WITH_INIT_BUG } else { 0 };
        least.saturating_sub(self.in_sgprs().sgprs() + self.preloaded_dwords)
    }

    pub fn user_sgprs(self) -> u32 {
        (self.user_input_sgprs() + self.preloaded_dwords + self.padding()).into()
    }

    /// The user SGPRs and the system SGPRs together.
    pub fn sgprs(self) -> u32 {
        (self.in_sgprs().sgprs() + self.preloaded_dwords + self.padding()).into()
    }

    /// How many of the work-item's ids the kernel gets.
    pub fn dimensions(self) -> u32 {
        Inputs::ITEMS.iter().filter(|&&item| self.inputs.contains(item)).count() as u32
    }

    pub fn vgprs(self) -> u32 {
        if self.processor.has_packed_work_item_ids { 1 } else { self.dimensions() }
    }
}
