//! The amdhsa metadata, as a tree that is written as YAML in assembly and as MessagePack in an object.

use super::descriptor::Descriptor;
use super::{Function, Kernel, Program};
use crate::abi::{Inputs, KernelArg};
use crate::ir::{self, AddrSpace, ArgInfo, Param, ParamAttrs};
use crate::isa::Processor;
use crate::target::CodeObjectVersion;
use rmp::encode as msgpack;
use std::borrow::Cow;

pub enum Node<'a> {
    True,
    False,
    Number(u64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Not empty, and sorted by key.
    Map(Vec<(&'static str, Node<'a>)>),
}

/// A hidden argument: its offset, its size, its kind, and the attribute with which a kernel declines it.
type Hidden = (u64, u64, &'static str, &'static str);

const PRINTF_BUFFER: &str = "hidden_printf_buffer";

const HIDDEN_V4: [Hidden; 7] = [
    (0, 8, "hidden_global_offset_x", ""),
    (8, 8, "hidden_global_offset_y", ""),
    (16, 8, "hidden_global_offset_z", ""),
    (24, 8, "hidden_hostcall_buffer", "amdgpu-no-hostcall-ptr"),
    (32, 8, "hidden_default_queue", "amdgpu-no-default-queue"),
    (40, 8, "hidden_completion_action", "amdgpu-no-completion-action"),
    (48, 8, "hidden_multigrid_sync_arg", "amdgpu-no-multigrid-sync-arg"),
];

const HIDDEN_V5: [Hidden; 23] = [
    (0, 4, "hidden_block_count_x", ""),
    (4, 4, "hidden_block_count_y", ""),
    (8, 4, "hidden_block_count_z", ""),
    (12, 2, "hidden_group_size_x", ""),
    (14, 2, "hidden_group_size_y", ""),
    (16, 2, "hidden_group_size_z", ""),
    (18, 2, "hidden_remainder_x", ""),
    (20, 2, "hidden_remainder_y", ""),
    (22, 2, "hidden_remainder_z", ""),
    (40, 8, "hidden_global_offset_x", ""),
    (48, 8, "hidden_global_offset_y", ""),
    (56, 8, "hidden_global_offset_z", ""),
    (64, 2, "hidden_grid_dims", ""),
    (72, 8, PRINTF_BUFFER, ""),
    (80, 8, "hidden_hostcall_buffer", "amdgpu-no-hostcall-ptr"),
    (88, 8, "hidden_multigrid_sync_arg", "amdgpu-no-multigrid-sync-arg"),
    (96, 8, "hidden_heap_v1", "amdgpu-no-heap-ptr"),
    (104, 8, "hidden_default_queue", "amdgpu-no-default-queue"),
    (112, 8, "hidden_completion_action", "amdgpu-no-completion-action"),
    (120, 4, "hidden_dynamic_lds_size", ""),
    (192, 4, "hidden_private_base", ""),
    (196, 4, "hidden_shared_base", ""),
    (200, 8, "hidden_queue_ptr", ""),
];

fn number(value: impl Into<u64>) -> Option<Node<'static>> {
    Some(Node::Number(value.into()))
}

fn numbers(values: &[u32]) -> Node<'static> {
    Node::List(values.iter().map(|&value| Node::Number(value.into())).collect())
}

fn text<'a>(value: impl Into<Cow<'a, str>>) -> Option<Node<'a>> {
    Some(Node::Text(value.into()))
}

/// Leaves out the keys with no value.
fn map<'a, const KEYS: usize>(entries: [(&'static str, Option<Node<'a>>); KEYS]) -> Node<'a> {
    let mut present = Vec::with_capacity(KEYS);
    present.extend(entries.into_iter().filter_map(|(key, value)| Some((key, value?))));
    Node::Map(present)
}

impl Program<'_> {
    pub(super) fn metadata(&self) -> Node<'_> {
        let kernels = self.kernels().map(|(function, kernel)| self.kernel_metadata(function, kernel)).collect();
        let formats: Vec<Node> = self.module.printf_formats.iter().filter_map(|format| text(&**format)).collect();
        let minor = if self.target.code_object_version == CodeObjectVersion::V4 { 1 } else { 2 };
        map([
            ("amdhsa.kernels", Some(Node::List(kernels))),
            ("amdhsa.printf", (!formats.is_empty()).then_some(Node::List(formats))),
            ("amdhsa.target", text(self.target.id())),
            ("amdhsa.version", Some(numbers(&[1, minor]))),
        ])
    }

    fn kernel_metadata<'a>(&'a self, function: &Function, kernel: &Kernel) -> Node<'a> {
        let (header, resources) = (&self.module.functions[function.id], &function.resources);
        let name = &*self.symbols[self.symbol_of(function)].name;
        let explicit = header.params.iter().zip(&kernel.args.args).enumerate();
        let explicit = explicit.map(|(index, (param, place))| argument(param, header.arg_info.get(index), place));
        let arguments = explicit.chain(self.hidden_arguments(header, kernel)).collect();

        let is_v5 = self.target.code_object_version >= CodeObjectVersion::V5;
        let is_uniform = is_v5 && header.attribute("uniform-work-group-size") == Some("true");
        let opencl = self.module.opencl_version;
        map([
            (".args", Some(Node::List(arguments))),
            (".group_segment_fixed_size", number(kernel.lds_bytes)),
            (".kernarg_segment_align", number(kernel.args.align.bytes())),
            (".kernarg_segment_size", number(kernel.args.size)),
            (".language", opencl.and(text("OpenCL C"))),
            (".language_version", opencl.map(|version| numbers(&version))),
            (".max_flat_workgroup_size", number(header.max_group_size())),
            (".name", text(name)),
            (".private_segment_fixed_size", number(resources.scratch_bytes)),
            (".reqd_workgroup_size", header.reqd_work_group_size.map(|sizes| numbers(&sizes))),
            (".sgpr_count", number(Descriptor { kernel, resources, target: self.target }.declared_sgprs())),
            (".sgpr_spill_count", number(resources.sgpr_spills)),
            (".symbol", text(format!("{name}.kd"))),
            (".uniform_work_group_size", is_uniform.then_some(Node::Number(1))),
            (".uses_dynamic_stack", is_v5.then_some(if resources.dynamic_stack { Node::True } else { Node::False })),
            (".vec_type_hint", header.vector_hint.and_then(|hint| text(hint.opencl_name()))),
            (".vgpr_count", number(resources.registers.vgprs)),
            (".vgpr_spill_count", number(resources.vgpr_spills)),
            (".wavefront_size", number(Processor::WAVE_SIZE)),
            (".workgroup_size_hint", header.work_group_size_hint.map(|sizes| numbers(&sizes))),
        ])
    }

    fn hidden_arguments<'a>(&self, header: &ir::Function, kernel: &Kernel) -> impl Iterator<Item = Node<'a>> {
        let is_v4 = self.target.code_object_version == CodeObjectVersion::V4;
        let lacks_apertures = !self.target.processor.has_aperture_regs;
        let prints = !self.module.printf_formats.is_empty();
        let all: &[Hidden] = if is_v4 { &HIDDEN_V4 } else { &HIDDEN_V5 };
        let passed = all.iter().filter(|&&(offset, size, ..)| offset + size <= kernel.args.hidden_size);
        passed.filter_map(move |&(offset, size, kind, decline)| {
            // Version 4 has one place for both buffers.
            let kind = if is_v4 && prints && kind == "hidden_hostcall_buffer" { PRINTF_BUFFER } else { kind };
            let is_wanted = match kind {
                PRINTF_BUFFER => prints,
                "hidden_dynamic_lds_size" => kernel.has_dynamic_lds || header.params.iter().any(is_lds_pointer),
                "hidden_private_base" | "hidden_shared_base" => lacks_apertures,
                "hidden_queue_ptr" => lacks_apertures || kernel.startup.inputs.contains(Inputs::QUEUE),
                _ => decline.is_empty() || header.attribute(decline).is_none(),
            };
            let kind = if is_wanted { kind } else { is_v4.then_some("hidden_none")? };
            let offset = kernel.args.hidden_offset + offset;
            Some(map([(".offset", number(offset)), (".size", number(size)), (".value_kind", text(kind))]))
        })
    }
}

fn is_lds_pointer(param: &Param) -> bool {
    param.ty == ir::Type::Ptr(AddrSpace::Local)
}

fn argument<'a>(param: &Param, info: Option<&'a ArgInfo>, place: &KernelArg) -> Node<'a> {
    let is_pointer = !param.ty.is_vector() && !param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL);
    let space = param.ty.space().filter(|_| is_pointer);
    let is_lds = space == Some(AddrSpace::Local);
    let qualifiers = info.and_then(|info| info.type_qualifiers.as_deref()).unwrap_or_default();
    let qualifier = |name| qualifiers.split(' ').any(|word| word == name).then_some(Node::True);
    let kind = match space {
        _ if qualifier("pipe").is_some() => "pipe",
        _ if info.is_some_and(|info| info.base_type_name.as_deref() == Some("queue_t")) => "queue",
        None => "by_value",
        Some(AddrSpace::Local) => "dynamic_shared_pointer",
        Some(_) => "global_buffer",
    };
    let space_name = space.filter(|_| !matches!(kind, "pipe" | "queue")).map(|space| match space {
        AddrSpace::Flat => "generic",
        AddrSpace::Global => "global",
        AddrSpace::Local => "local",
        AddrSpace::Private => "private",
        _ => "constant",
    });
    let accesses = [(ParamAttrs::READONLY | ParamAttrs::READNONE, "read_only"), (ParamAttrs::WRITEONLY, "write_only")];
    let access = accesses.into_iter().find(|access| is_pointer && param.attrs.intersects(access.0));
    let given = |value: &'a Option<Cow<str>>| value.as_deref().filter(|value| !value.is_empty()).and_then(text);
    map([
        (
            ".actual_access",
            access.filter(|_| param.attrs.contains(ParamAttrs::NOALIAS)).and_then(|access| text(access.1)),
        ),
        (".address_space", space_name.and_then(text)),
        (".is_const", qualifier("const")),
        (".is_pipe", qualifier("pipe")),
        (".is_restrict", qualifier("restrict")),
        (".is_volatile", qualifier("volatile")),
        (".name", info.and_then(|info| given(&info.name))),
        (".offset", number(place.offset)),
        (".pointee_align", is_lds.then(|| Node::Number(param.align.map_or(1, ir::Align::bytes)))),
        (".size", number(place.size)),
        (".type_name", info.and_then(|info| given(&info.type_name))),
        (".value_kind", text(kind)),
    ])
}

impl Node<'_> {
    pub fn write_msgpack(&self, out: &mut msgpack::ByteBuf) {
        // Writing to memory cannot fail.
        match self {
            Node::True | Node::False => _ = msgpack::write_bool(out, matches!(self, Node::True)),
            Node::Number(value) => _ = msgpack::write_uint(out, *value),
            Node::Text(text) => _ = msgpack::write_str(out, text),
            Node::List(items) => {
                _ = msgpack::write_array_len(out, items.len() as u32);
                items.iter().for_each(|item| item.write_msgpack(out));
            }
            Node::Map(entries) => {
                _ = msgpack::write_map_len(out, entries.len() as u32);
                for (key, value) in entries {
                    _ = msgpack::write_str(out, key);
                    value.write_msgpack(out);
                }
            }
        }
    }

    /// Continues the current line, which stands at column `indent` if this node takes more than one.
    pub fn write_yaml(&self, indent: usize, out: &mut String) {
        let spaces = |count: usize, out: &mut String| out.push_str(&"                "[..count]);
        match self {
            Node::True => out.push_str("true"),
            Node::False => out.push_str("false"),
            Node::Number(value) => out.push_str(itoa::Buffer::new().format(*value)),
            Node::Text(text) if is_plain(text) => out.push_str(text),
            // JSON's strings are YAML's too. The assembler reads even a quoted "1" as a number, unless it has a tag.
            Node::Text(text) => out.extend(["!str ", &serde_json::Value::from(&**text).to_string()]),
            Node::List(items) if items.is_empty() => out.push_str("[]"),
            Node::List(items) => {
                for item in items {
                    out.push('\n');
                    spaces(indent, out);
                    out.push_str("- ");
                    item.write_yaml(indent + 2, out);
                }
            }
            Node::Map(entries) => {
                for (index, (key, value)) in entries.iter().enumerate() {
                    if index > 0 {
                        out.push('\n');
                        spaces(indent, out);
                    }
                    out.extend([key, ":"]);
                    if !matches!(value, Node::List(items) if !items.is_empty()) {
                        spaces(16usize.saturating_sub(key.len()).max(1), out);
                    }
                    value.write_yaml(indent + 2, out);
                }
            }
        }
    }
}

/// Whether YAML reads the text, unquoted, as that text.
fn is_plain(text: &str) -> bool {
    let others = ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "infinity", "nan"];
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.- ".contains(&byte))
        && !text.ends_with(' ')
        && !others.iter().any(|other| other.eq_ignore_ascii_case(text))
}
