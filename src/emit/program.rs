//! A compiled module as plain data: all that the output formats need.

use crate::isa::{Code, RegisterUse, SymbolId};
use crate::target::FloatMode;
use bitflags::bitflags;
use cranelift_entity::PrimaryMap;

#[derive(Debug, Default)]
pub struct Program {
    /// Everything that is defined or referred to. One that no function, variable or alias defines is external.
    pub symbols: PrimaryMap<SymbolId, Symbol>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub aliases: Vec<Alias>,
    /// Lines for the comment at the head of the assembly.
    pub comments: Vec<String>,
    /// From `opencl.ocl.version`.
    pub opencl_version: Option<[u32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    /// As in the IR, unquoted; unique and not empty.
    pub name: String,
    pub linkage: Linkage,
    pub visibility: Visibility,
}

impl Symbol {
    /// Whether a linker may bind it elsewhere, so that code must use `GotPcRel32Lo` and a load, not `Rel32Lo`.
    pub fn needs_got(&self) -> bool {
        self.linkage != Linkage::Local && self.visibility == Visibility::Default
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// `private` and `internal`.
    Local,
    Global,
    /// `weak`, `linkonce`, `common` and `extern_weak`.
    Weak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

#[derive(Debug)]
pub struct Function {
    pub symbol: SymbolId,
    /// After [`finish`](crate::codegen::finish).
    pub code: Code,
    pub resources: Resources,
    /// In bytes; 0 for the default.
    pub alignment: u32,
    pub kernel: Option<Kernel>,
}

/// For a kernel these cover all that it calls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    /// From [`Code::registers`]. The start-up registers and `xnack_mask` need not be counted.
    pub registers: RegisterUse,
    /// For each lane.
    pub scratch_bytes: u32,
    pub dynamic_stack: bool,
    pub sgpr_spills: u32,
    pub vgpr_spills: u32,
}

#[derive(Debug)]
pub struct Kernel {
    /// The hidden ones too.
    pub arguments: Vec<Argument>,
    pub kernarg_bytes: u32,
    pub kernarg_alignment: u32,
    pub inputs: Inputs,
    /// How many of v0, v1 and v2 hold a work-item id: 1 to 3.
    pub work_item_ids: u8,
    pub lds_bytes: u32,
    pub float_mode: FloatMode,
    pub max_group_size: u32,
    pub required_group_size: Option<[u32; 3]>,
    pub group_size_hint: Option<[u32; 3]>,
    /// The attribute `uniform-work-group-size`.
    pub uniform_group_size: bool,
}

bitflags! {
    /// The start-up SGPRs, in the order in which they pack from s0.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Inputs: u16 {
        const PRIVATE_SEGMENT_BUFFER = 1;
        const DISPATCH_PTR = 1 << 1;
        const QUEUE_PTR = 1 << 2;
        const KERNARG_SEGMENT_PTR = 1 << 3;
        const DISPATCH_ID = 1 << 4;
        const FLAT_SCRATCH_INIT = 1 << 5;
        const PRIVATE_SEGMENT_SIZE = 1 << 6;
        const GROUP_ID_X = 1 << 7;
        const GROUP_ID_Y = 1 << 8;
        const GROUP_ID_Z = 1 << 9;
        const GROUP_INFO = 1 << 10;
        const SCRATCH_WAVE_OFFSET = 1 << 11;
    }
}

impl Inputs {
    /// Those that the driver loads; the hardware supplies the rest.
    pub const USER: Inputs = Inputs::from_bits_retain(Inputs::GROUP_ID_X.bits() - 1);

    /// The SGPRs that these take together.
    pub fn sgprs(self) -> u16 {
        let widths = [4, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1];
        widths.iter().enumerate().filter(|(bit, _)| self.bits() >> bit & 1 != 0).map(|(_, width)| width).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Argument {
    pub offset: u32,
    pub size: u32,
    /// The metadata's `.value_kind`, such as `by_value`, `global_buffer` or `hidden_block_count_x`.
    pub kind: &'static str,
    pub name: Option<String>,
    pub type_name: Option<String>,
    /// `global`, `constant`, `local`, `private`, `generic` or `region`.
    pub address_space: Option<&'static str>,
    /// For a `dynamic_shared_pointer`.
    pub pointee_alignment: Option<u32>,
    /// `read_only`, `write_only` or `read_write`.
    pub actual_access: Option<&'static str>,
    pub is_const: bool,
    pub is_restrict: bool,
    pub is_volatile: bool,
}

/// A variable in global or constant memory.
#[derive(Debug)]
pub struct Variable {
    pub symbol: SymbolId,
    pub size: u64,
    pub alignment: u32,
    pub is_constant: bool,
    /// The first bytes of its value; the rest are zero.
    pub bytes: Vec<u8>,
    /// In order of offset.
    pub pointers: Vec<Pointer>,
}

/// A symbol's address within a variable's value.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub offset: u64,
    /// 8, or 4 for the low half.
    pub size: u8,
    pub symbol: SymbolId,
    pub addend: i64,
}

/// Another name for a place in a function or variable of this program.
#[derive(Clone, Copy, Debug)]
pub struct Alias {
    pub symbol: SymbolId,
    /// Not an alias itself.
    pub target: SymbolId,
    pub offset: u64,
}
