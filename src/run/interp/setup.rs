//! Does the runtime's part of a launch for the interpreter: the arguments, the dispatch packet and the hidden arguments.

use super::Interpreted;
use super::memory::AddressSpaces;
use super::value::Datum;
use crate::abi::HiddenArg;
use crate::ir::{Function, Module, ParamAttrs};
use crate::run::bits::write_le;
use crate::run::packet::{DispatchPacket, HiddenArguments, queue_descriptor};
use crate::run::{Argument, Launch};
use crate::target::{CodeObjectVersion, FunctionTarget};

/// A kernel's explicit arguments.
pub struct KernelArguments {
    /// The address of the segment that holds them.
    pub segment: u64,
    pub values: Vec<Datum>,
    /// The address of each argument that is a buffer.
    pub buffers: Vec<Option<u64>>,
}

impl KernelArguments {
    pub fn pass(module: &Module, kernel: &Function, launch: &Launch, memory: &mut AddressSpaces) -> Interpreted<Self> {
        if kernel.params.len() != launch.args.len() {
            let count = kernel.params.len();
            return Err(format!("'{}' takes {count} arguments, not {}", kernel.name, launch.args.len()));
        }
        let types = &module.types;
        let mut arguments = Self { segment: memory.allocate(Vec::new()), values: Vec::new(), buffers: Vec::new() };
        let mut segment = Vec::new();
        for (index, (param, argument)) in kernel.params.iter().zip(&launch.args).enumerate() {
            let by_reference = param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL);
            let ty = if by_reference { param.pointee } else { param.ty };
            let size = types.size(ty) as usize;
            let mut buffer = None;
            let mut bytes = match argument {
                Argument::Value(bytes) if bytes.len() > size => {
                    return Err(format!("argument {index} has only {size} bytes"));
                }
                Argument::Value(bytes) => bytes.clone(),
                Argument::Buffer(bytes) => {
                    let address = memory.allocate(bytes.clone());
                    buffer = Some(address);
                    address.to_le_bytes().into()
                }
                Argument::Local(bytes) => memory.reserve_lds(u64::from(*bytes), param.align)?.to_le_bytes().into(),
                Argument::Address(_) => return Err(format!("argument {index} points into a device, not a new buffer")),
                Argument::Null => Vec::new(),
            };
            bytes.resize(size, 0);
            let stated_align = if by_reference { param.align } else { None };
            let offset = stated_align.unwrap_or(types.align(ty)).round_up(segment.len() as u64);
            let value = if by_reference { (arguments.segment + offset).into() } else { Datum::read(types, ty, &bytes) };
            arguments.values.push(value);
            arguments.buffers.push(buffer);
            segment.resize(offset as usize, 0);
            segment.extend(bytes);
        }
        memory.replace(arguments.segment, segment);
        Ok(arguments)
    }
}

/// Where the structures are that the runtime gives a kernel.
pub struct RuntimeAddresses {
    pub arguments: u64,
    pub hidden_arguments: u64,
    pub packet: u64,
    pub queue: u64,
}

impl RuntimeAddresses {
    pub fn allocate(arguments: u64, target: &FunctionTarget, launch: &Launch, memory: &mut AddressSpaces) -> Self {
        // The sizes of scratch and LDS are the compiler's choice, so the IR does not say what they are.
        let packet = DispatchPacket { launch, scratch_bytes: 0, lds_bytes: 0, kernarg: arguments };
        let queue = memory.allocate(queue_descriptor(AddressSpaces::APERTURES));
        let hidden_arguments = memory.allocate(hidden_arguments(target.code_object_version, launch, queue));
        Self { arguments, hidden_arguments, packet: memory.allocate(packet.bytes()), queue }
    }
}

fn hidden_arguments(version: CodeObjectVersion, launch: &Launch, queue: u64) -> Vec<u8> {
    let mut bytes = HiddenArguments { launch, apertures: AddressSpaces::APERTURES, queue }.bytes(version);
    // The LDS of pointer arguments counts as dynamic too. Any padding between them does not follow from the IR.
    let mut dynamic_lds = u64::from(launch.dynamic_lds);
    for argument in &launch.args {
        if let Argument::Local(size) = *argument {
            dynamic_lds += u64::from(size);
        }
    }
    if let Some(offset) = HiddenArg::DynamicLdsSize.offset(version) {
        write_le(&mut bytes[offset as usize..][..size_of::<u32>()], dynamic_lds);
    }
    bytes
}
