//! Describes a kernel's arguments for the amdhsa metadata: its own from their IR parameters, and then the hidden ones.

use std::borrow::Cow;

use super::CompiledKernel;
use crate::abi::{HiddenArg, Inputs, KernelArg};
use crate::ir::{AddrSpace, Align, ArgInfo, Function, Module, Param, ParamAttrs, Type};
use crate::object::{ActualAccess, AddressSpace, Argument, Qualifiers, ValueKind};
use crate::target::{CodeObjectVersion, Target};

pub fn describe<'a>(
    module: &Module,
    header: &'a Function,
    kernel: &CompiledKernel,
    target: &Target,
) -> Vec<Argument<'a>> {
    let version = target.code_object_version;
    let slots = HiddenArg::layout(version).iter().filter(|slot| slot.offset + slot.size <= kernel.args.hidden_size);
    let mut arguments = Vec::with_capacity(header.params.len() + slots.clone().count());

    for (index, (param, layout)) in header.params.iter().zip(&kernel.args.args).enumerate() {
        arguments.push(explicit(param, header.arg_info.get(index), layout));
    }

    let prints = !module.printf_formats.is_empty();
    for slot in slots {
        let hidden = match slot.arg {
            // Version 4 has one slot for both buffers.
            HiddenArg::HostcallBuffer if version == CodeObjectVersion::V4 && prints => HiddenArg::PrintfBuffer,
            HiddenArg::PrintfBuffer if !prints => continue,
            hidden if is_needed(hidden, header, kernel, target) => hidden,
            // Version 4 lists every slot, and later versions only those that are needed.
            _ if version == CodeObjectVersion::V4 => HiddenArg::Unused,
            _ => continue,
        };
        arguments.push(Argument::new(kernel.args.hidden_offset + slot.offset, slot.size, ValueKind::Hidden(hidden)));
    }
    arguments
}

/// Whether the runtime must fill in this hidden argument.
fn is_needed(hidden: HiddenArg, header: &Function, kernel: &CompiledKernel, target: &Target) -> bool {
    let lacks_apertures = !target.processor.has_aperture_regs;
    let is_lds_pointer = |param: &Param| param.ty == Type::Ptr(AddrSpace::Local);
    match hidden {
        HiddenArg::DynamicLdsSize => kernel.has_dynamic_lds || header.params.iter().any(is_lds_pointer),
        HiddenArg::PrivateBase | HiddenArg::SharedBase => lacks_apertures,
        HiddenArg::QueuePointer => lacks_apertures || kernel.startup.inputs.contains(Inputs::QUEUE),
        _ => hidden.declining_attribute().is_none_or(|attribute| header.attribute(attribute).is_none()),
    }
}

fn explicit<'a>(param: &Param, info: Option<&'a ArgInfo>, layout: &KernelArg) -> Argument<'a> {
    let mut argument = Argument::new(layout.offset, layout.size, ValueKind::ByValue);
    if let Some(info) = info {
        argument.name = non_empty(&info.name);
        argument.type_name = non_empty(&info.type_name);
        argument.qualifiers = parse_qualifiers(info.type_qualifiers.as_deref().unwrap_or_default());
    }

    // A `byref` or `byval` pointer stands for a value that lies in the argument segment itself. A descriptor is plain
    // bytes to the runtime.
    let is_direct = !param.ty.is_vector()
        && !param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL)
        && !param.ty.space().is_some_and(AddrSpace::has_descriptor);
    if is_direct {
        argument.actual_access = actual_access(param.attrs);
        match param.ty.space() {
            Some(AddrSpace::Local) => {
                argument.value_kind = ValueKind::DynamicSharedPointer;
                argument.pointee_align = Some(param.align.map_or(1, Align::bytes));
            }
            Some(_) => argument.value_kind = ValueKind::GlobalBuffer,
            None => {}
        }
    }

    // OpenCL's pipes and queues are pointers in the IR, but handles to the runtime.
    if argument.qualifiers.contains(Qualifiers::PIPE) {
        argument.value_kind = ValueKind::Pipe;
    } else if info.is_some_and(|info| info.base_type_name.as_deref() == Some("queue_t")) {
        argument.value_kind = ValueKind::Queue;
    } else if is_direct {
        argument.address_space = param.ty.space().map(opencl_space);
    }
    argument
}

fn non_empty<'a>(text: &'a Option<Cow<str>>) -> Option<&'a str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn parse_qualifiers(words: &str) -> Qualifiers {
    let qualifier = |word| match word {
        "const" => Qualifiers::CONST,
        "pipe" => Qualifiers::PIPE,
        "restrict" => Qualifiers::RESTRICT,
        "volatile" => Qualifiers::VOLATILE,
        _ => Qualifiers::empty(),
    };
    words.split(' ').map(qualifier).collect()
}

/// The attributes speak only of accesses through this pointer, so they describe the buffer only if none other aliases it.
fn actual_access(attrs: ParamAttrs) -> Option<ActualAccess> {
    if !attrs.contains(ParamAttrs::NOALIAS) {
        None
    } else if attrs.intersects(ParamAttrs::READONLY | ParamAttrs::READNONE) {
        Some(ActualAccess::ReadOnly)
    } else if attrs.contains(ParamAttrs::WRITEONLY) {
        Some(ActualAccess::WriteOnly)
    } else {
        None
    }
}

fn opencl_space(space: AddrSpace) -> AddressSpace {
    match space {
        AddrSpace::Flat => AddressSpace::Generic,
        AddrSpace::Global => AddressSpace::Global,
        AddrSpace::Local => AddressSpace::Local,
        AddrSpace::Private => AddressSpace::Private,
        _ => AddressSpace::Constant,
    }
}
