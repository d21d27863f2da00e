//! What every output format is made from: symbols, the final code of functions, and the bytes of variables.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

use super::KernelMetadata;
use crate::abi::{Resources, Startup};
use crate::diag::{Locations, Span};
use crate::isa::{Code, Inst, Opcode, Operand, SymbolId};
use crate::target::{FloatMode, Os, Target};

/// The contents of one output file.
pub struct MachineModule<'a> {
    pub target: &'a Target,
    pub symbols: &'a PrimaryMap<SymbolId, Symbol<'a>>,
    pub functions: Vec<Function<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub aliases: &'a [Alias],
    /// The formats that the runtime needs to print what `printf` has written.
    pub printf_formats: &'a [Cow<'a, str>],
    /// The major and minor version, if the source was OpenCL C.
    pub opencl_version: Option<[u32; 2]>,
    /// What the locations of the instructions and the symbols refer to.
    pub locations: &'a Locations<'a>,
    /// Comments for the head of the assembly.
    pub remarks: Vec<&'static str>,
    /// How many functions to encode or print at once.
    pub threads: usize,
}

/// What follows the last function, so that instruction prefetch stays within the code.
pub(super) struct CodePadding {
    /// The padding first fills a cache line of this many bytes.
    pub line_bytes: u32,
    pub filler: u32,
    /// How many more copies of the filler follow.
    pub dwords: u32,
}

impl MachineModule<'_> {
    pub(super) fn code_padding(&self) -> Option<CodePadding> {
        let processor = self.target.processor;
        if self.target.os != Os::AmdHsa || processor.prefetch_bytes == 0 || self.functions.is_empty() {
            return None;
        }
        let filler = match Opcode::s_code_end.exists_on(processor) {
            true => Inst::new(Opcode::s_code_end, &[]),
            false => Inst::new(Opcode::s_nop, &[Operand::Const(0)]),
        };
        let mut bytes = Vec::new();
        filler.encode(processor, &mut bytes);
        let filler = u32::from_le_bytes(bytes.try_into().expect("it is one dword"));
        Some(CodePadding { line_bytes: processor.code_line_bytes, filler, dwords: processor.prefetch_bytes / 4 })
    }
}

#[derive(Clone)]
pub struct Symbol<'a> {
    pub name: Cow<'a, str>,
    /// What an error about the symbol points at.
    pub span: Span,
    pub binding: Binding,
    pub visibility: SymbolVisibility,
    pub is_function: bool,
    pub is_defined: bool,
    /// Whether code or an initialiser refers to it.
    pub is_used: bool,
}

impl Symbol<'_> {
    /// Whether the output mentions the symbol at all.
    pub fn is_listed(&self) -> bool {
        self.is_defined || self.is_used
    }

    /// The symbol of the descriptor, if this one is of a kernel's code.
    pub(super) fn descriptor(&self) -> Symbol<'static> {
        Symbol { name: format!("{}.kd", self.name).into(), ..*self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// No other object can name the symbol.
    Local,
    Global,
    /// A linker may take another object's definition instead, or do without one.
    Weak,
}

/// Who can name a symbol once its object has been linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolVisibility {
    /// Any code object, which may also replace it.
    Default,
    /// Only its own code object.
    Hidden,
    /// Any code object, but none may replace it.
    Protected,
}

/// A second name for a symbol that the module defines.
#[derive(Clone, Copy)]
pub struct Alias {
    pub symbol: SymbolId,
    pub target: SymbolId,
}

pub struct Function<'a> {
    pub symbol: SymbolId,
    /// In bytes.
    pub alignment: u64,
    /// Every instruction is encodable, and every branch is within reach.
    pub code: &'a Code,
    /// These cover all that the function calls.
    pub resources: Resources,
    pub kernel: Option<Kernel<'a>>,
}

/// What a driver must know to start a function as a kernel.
pub struct Kernel<'a> {
    pub startup: Startup,
    pub float_mode: FloatMode,
    /// For each work-group, without dynamic LDS.
    pub lds_bytes: u32,
    pub kernarg_bytes: u64,
    /// In bytes.
    pub kernarg_alignment: u64,
    /// The most work-items in a group.
    pub max_group_size: u32,
    pub metadata: KernelMetadata<'a>,
}

/// A variable that the module defines in global memory.
pub struct Variable<'a> {
    pub symbol: SymbolId,
    pub section: Section,
    pub size: u64,
    /// In bytes.
    pub alignment: u64,
    /// The leading bytes. All that follow them are zero, and so are those under a pointer.
    pub bytes: &'a [u8],
    /// By rising offset.
    pub pointers: Vec<Pointer>,
}

/// An address within a variable's initial value.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub offset: u64,
    /// 4 or 8 bytes.
    pub size: u8,
    pub symbol: SymbolId,
    pub addend: i64,
}

/// A section that a loader puts in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Text,
    ReadOnly,
    Data,
    /// It starts as zeros, and takes no room in the file.
    Zeroed,
}

impl Section {
    pub const ALL: [Section; 4] = [Section::Text, Section::ReadOnly, Section::Data, Section::Zeroed];

    pub fn name(self) -> &'static str {
        match self {
            Section::Text => ".text",
            Section::ReadOnly => ".rodata",
            Section::Data => ".data",
            Section::Zeroed => ".bss",
        }
    }
}

/// One value for each [`Section`], in the order of [`Section::ALL`].
#[derive(Clone, Copy, Default)]
pub(super) struct PerSection<T>(pub [T; 4]);

impl<T> Index<Section> for PerSection<T> {
    type Output = T;

    fn index(&self, section: Section) -> &T {
        &self.0[section as usize]
    }
}

impl<T> IndexMut<Section> for PerSection<T> {
    fn index_mut(&mut self, section: Section) -> &mut T {
        &mut self.0[section as usize]
    }
}
