//! The amdhsa metadata, which tells the runtime each kernel's arguments and resources.

use super::descriptor::Descriptor;
use super::document::{Document, Map};
use super::{Function, MachineModule};
use crate::abi::HiddenArg;
use crate::target::CodeObjectVersion;

/// The owner and the type of the ELF note that holds the metadata.
pub(super) const NOTE_OWNER: &[u8] = b"AMDGPU";
pub(super) const NOTE_TYPE: u32 = 32;

/// What only the metadata says of a kernel.
pub struct KernelMetadata<'a> {
    /// The kernel's own arguments, and then the hidden ones.
    pub arguments: Vec<Argument<'a>>,
    pub required_group_size: Option<[u32; 3]>,
    pub group_size_hint: Option<[u32; 3]>,
    /// The OpenCL type that the kernel mostly computes with, such as `uint4`.
    pub vector_type_hint: Option<String>,
    /// Whether the grid must be a whole number of work-groups.
    pub has_uniform_groups: bool,
    /// `init` or `fini`, if the runtime launches the kernel itself.
    pub kind: Option<&'static str>,
}

pub struct Argument<'a> {
    /// In bytes from the start of the argument segment.
    pub offset: u64,
    pub size: u64,
    pub value_kind: ValueKind,
    pub name: Option<&'a str>,
    pub type_name: Option<&'a str>,
    pub qualifiers: Qualifiers,
    /// What a pointer points into.
    pub address_space: Option<AddressSpace>,
    pub actual_access: Option<ActualAccess>,
    /// The alignment, in bytes, that the runtime must give the LDS that a pointer points to.
    pub pointee_align: Option<u64>,
}

impl Argument<'_> {
    /// An argument of which nothing more is known.
    pub fn new(offset: u64, size: u64, value_kind: ValueKind) -> Self {
        Argument {
            offset,
            size,
            value_kind,
            name: None,
            type_name: None,
            qualifiers: Qualifiers::empty(),
            address_space: None,
            actual_access: None,
            pointee_align: None,
        }
    }
}

/// What the runtime must put in an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    ByValue,
    GlobalBuffer,
    /// The address of LDS whose size the launch gives.
    DynamicSharedPointer,
    Pipe,
    Queue,
    Hidden(HiddenArg),
}

impl ValueKind {
    fn name(self) -> &'static str {
        match self {
            ValueKind::ByValue => "by_value",
            ValueKind::GlobalBuffer => "global_buffer",
            ValueKind::DynamicSharedPointer => "dynamic_shared_pointer",
            ValueKind::Pipe => "pipe",
            ValueKind::Queue => "queue",
            ValueKind::Hidden(hidden) => hidden.name(),
        }
    }
}

/// An address space, as OpenCL tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressSpace {
    Generic,
    Global,
    Constant,
    Local,
    Private,
}

impl AddressSpace {
    fn name(self) -> &'static str {
        match self {
            AddressSpace::Generic => "generic",
            AddressSpace::Global => "global",
            AddressSpace::Constant => "constant",
            AddressSpace::Local => "local",
            AddressSpace::Private => "private",
        }
    }
}

/// What a kernel is known to do with a buffer, whatever its source declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActualAccess {
    ReadOnly,
    WriteOnly,
}

impl ActualAccess {
    fn name(self) -> &'static str {
        match self {
            ActualAccess::ReadOnly => "read_only",
            ActualAccess::WriteOnly => "write_only",
        }
    }
}

bitflags::bitflags! {
    /// OpenCL's type qualifiers.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Qualifiers: u8 {
        const CONST = 1 << 0;
        const PIPE = 1 << 1;
        const RESTRICT = 1 << 2;
        const VOLATILE = 1 << 3;
    }
}

const QUALIFIER_KEYS: [(Qualifiers, &str); 4] = [
    (Qualifiers::CONST, ".is_const"),
    (Qualifiers::PIPE, ".is_pipe"),
    (Qualifiers::RESTRICT, ".is_restrict"),
    (Qualifiers::VOLATILE, ".is_volatile"),
];

impl MachineModule<'_> {
    pub(super) fn metadata(&self) -> Document<'_> {
        let kernels = self.functions.iter().filter_map(|function| self.kernel_metadata(function));
        let minor_version = if self.target.code_object_version == CodeObjectVersion::V4 { 1 } else { 2 };

        let mut map = Map::with_capacity(4);
        map.put("amdhsa.kernels", Document::list(kernels));
        if !self.printf_formats.is_empty() {
            map.put("amdhsa.printf", Document::list(self.printf_formats.iter().map(|format| &**format)));
        }
        map.put("amdhsa.target", self.target.id());
        map.put("amdhsa.version", [1, minor_version]);
        map.into()
    }

    /// The metadata as an ELF note: three sizes, and then the owner and the contents, each padded to whole dwords.
    pub(super) fn metadata_bytes(&self) -> Vec<u8> {
        let mut contents = rmp::encode::ByteBuf::new();
        self.metadata().write_msgpack(&mut contents);
        contents.into_vec()
    }

    /// `None` if the function is not a kernel.
    fn kernel_metadata<'a>(&'a self, function: &'a Function) -> Option<Map<'a>> {
        let descriptor = Descriptor::of(function, self.target)?;
        let Descriptor { kernel, resources, .. } = descriptor;
        let metadata = &kernel.metadata;
        let symbol = &self.symbols[function.symbol];

        let mut map = Map::with_capacity(20);
        if self.target.processor.max_agprs > 0 {
            map.put(".agpr_count", u32::from(resources.registers.agprs));
        }
        map.put(".args", Document::list(metadata.arguments.iter().map(argument_metadata)));
        map.put(".group_segment_fixed_size", kernel.lds_bytes);
        map.put(".kernarg_segment_align", kernel.kernarg_alignment);
        map.put(".kernarg_segment_size", kernel.kernarg_bytes);
        map.put_optional(".kind", metadata.kind);
        if let Some(version) = self.opencl_version {
            map.put(".language", "OpenCL C");
            map.put(".language_version", version);
        }
        map.put(".max_flat_workgroup_size", kernel.max_group_size);
        map.put(".name", &*symbol.name);
        map.put(".private_segment_fixed_size", resources.scratch_bytes);
        map.put_optional(".reqd_workgroup_size", metadata.required_group_size);
        map.put(".sgpr_count", descriptor.declared_sgprs());
        map.put(".sgpr_spill_count", resources.sgpr_spills);
        map.put(".symbol", symbol.descriptor().name.into_owned());
        if self.target.code_object_version >= CodeObjectVersion::V5 {
            if metadata.has_uniform_groups {
                map.put(".uniform_work_group_size", 1u32);
            }
            map.put(".uses_dynamic_stack", resources.dynamic_stack);
        }
        map.put_optional(".vec_type_hint", metadata.vector_type_hint.as_deref());
        map.put(".vgpr_count", resources.total_vgprs(self.target.processor));
        map.put(".vgpr_spill_count", resources.vgpr_spills);
        map.put(".wavefront_size", self.target.wave_size.lanes);
        if self.target.processor.has_wgp && self.target.code_object_version >= CodeObjectVersion::V5 {
            map.put(".workgroup_processor_mode", u32::from(!self.target.cu_mode));
        }
        map.put_optional(".workgroup_size_hint", metadata.group_size_hint);
        Some(map)
    }
}

fn argument_metadata<'a>(argument: &Argument<'a>) -> Map<'a> {
    let mut map = Map::with_capacity(8);
    map.put_optional(".actual_access", argument.actual_access.map(ActualAccess::name));
    map.put_optional(".address_space", argument.address_space.map(AddressSpace::name));
    for (qualifier, key) in QUALIFIER_KEYS {
        if argument.qualifiers.contains(qualifier) {
            map.put(key, true);
        }
    }
    map.put_optional(".name", argument.name);
    map.put(".offset", argument.offset);
    map.put_optional(".pointee_align", argument.pointee_align);
    map.put(".size", argument.size);
    map.put_optional(".type_name", argument.type_name);
    map.put(".value_kind", argument.value_kind.name());
    map
}
