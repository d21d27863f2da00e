//! Fills a kernel's argument segment, at the offsets that its metadata gives.

use std::ops::Range;

use super::memory::{APERTURES, garbage};
use super::runtime::LaunchMemory;
use super::services::Services;
use crate::abi::HiddenArg;
use crate::diag::demangle;
use crate::object::read::{LoadedKernel, Parameter};
use crate::run::bits::write_le;
use crate::run::packet::HiddenArguments;
use crate::run::{Argument, Launch, RunError};

/// The runtime allocates the segment in blocks of this size, so a widened load may read to the end of one.
const SEGMENT_BLOCK: u32 = 16;
/// The least alignment that the runtime gives to a block of dynamic LDS.
const MIN_LDS_ALIGNMENT: u32 = 16;
/// A null pointer to LDS or scratch has all bits set, since address 0 is valid there.
const NULL_32: u64 = u32::MAX as u64;

pub struct Arguments {
    pub segment: Vec<u8>,
    /// For each explicit argument, its address if it is a buffer.
    pub buffers: Vec<Option<u64>>,
    /// The bytes of LDS that a group takes: the kernel's own, and then the dynamic ones.
    pub lds_bytes: u64,
    /// The kernel's own LDS, and then that of each argument. Under the sanitizer, there are gaps between them.
    pub lds_blocks: Vec<LdsBlock>,
}

pub struct LdsBlock {
    /// As a message calls it.
    pub name: String,
    pub bytes: Range<u32>,
}

impl Arguments {
    /// Writes the launch's own arguments, and allocates their buffers and their LDS.
    pub fn explicit(kernel: &LoadedKernel, launch: &Launch, memory: &mut LaunchMemory) -> Result<Arguments, RunError> {
        let name = &demangle(&kernel.name);
        let parameters: Vec<_> = kernel.parameters.iter().filter(|parameter| parameter.hidden().is_none()).collect();
        if parameters.len() != launch.args.len() {
            let (count, given) = (parameters.len(), launch.args.len());
            return Err(RunError(format!("'{name}' takes {count} arguments, not {given}{}", list(&parameters))));
        }

        let dwords = kernel.kernarg_bytes.next_multiple_of(SEGMENT_BLOCK) as usize / 4;
        let mut arguments = Arguments {
            segment: (0..dwords).flat_map(|index| garbage(index).to_le_bytes()).collect(),
            buffers: vec![None; parameters.len()],
            lds_bytes: u64::from(kernel.descriptor.lds_bytes) + u64::from(launch.dynamic_lds),
            lds_blocks: Vec::new(),
        };
        arguments.lds_blocks.push(LdsBlock { name: "LDS".into(), bytes: 0..arguments.lds_bytes as u32 });
        let gap = if launch.is_sanitized() { lds_gap(kernel, launch) } else { 0 };
        for (index, (parameter, argument)) in parameters.iter().zip(&launch.args).enumerate() {
            match (argument, parameter.size) {
                (Argument::Value(bytes), size) if bytes.len() == size as usize => {
                    arguments.segment[parameter.offset as usize..][..bytes.len()].copy_from_slice(bytes);
                }
                (Argument::Buffer(bytes), 8) => {
                    let address = memory.add_buffer(format!("argument {index}"), bytes.clone())?;
                    arguments.buffers[index] = Some(address);
                    arguments.write(parameter, address);
                }
                (Argument::Address(address), 8) => arguments.write(parameter, *address),
                (Argument::Local(bytes), 4) => {
                    let alignment = parameter.pointee_align.max(MIN_LDS_ALIGNMENT);
                    let address = arguments.lds_bytes.next_multiple_of(alignment.into());
                    arguments.lds_bytes = address + u64::from(*bytes);
                    let start = address + gap * arguments.lds_blocks.len() as u64;
                    let bytes = start as u32..(start as u32).saturating_add(*bytes);
                    arguments.lds_blocks.push(LdsBlock { name: format!("the LDS of argument {index}"), bytes });
                    arguments.write(parameter, start);
                }
                (Argument::Null, 4) => arguments.write(parameter, NULL_32),
                (Argument::Null, 8) => arguments.write(parameter, 0),
                _ => return Err(mismatch(name, index, &parameters, argument)),
            }
        }
        Ok(arguments)
    }

    /// Writes the hidden arguments that the metadata lists. `queue` is the address of the queue's descriptor.
    pub fn add_hidden(&mut self, kernel: &LoadedKernel, launch: &Launch, queue: u64, services: &Services) {
        let hidden = HiddenArguments { launch, apertures: APERTURES, queue };
        let dynamic_lds = self.lds_bytes - u64::from(kernel.descriptor.lds_bytes);
        for parameter in &kernel.parameters {
            match parameter.hidden() {
                // The LDS of pointer arguments counts too.
                Some(HiddenArg::DynamicLdsSize) => self.write(parameter, dynamic_lds),
                Some(argument) => {
                    self.write(parameter, services.address(argument).unwrap_or_else(|| hidden.value(argument)))
                }
                None => {}
            }
        }
    }

    fn write(&mut self, parameter: &Parameter, value: u64) {
        let size = parameter.size.min(8) as usize;
        write_le(&mut self.segment[parameter.offset as usize..][..size], value);
    }
}

/// How far apart the blocks of LDS can be moved, so that an access beyond one does not land in the next. Addresses stay
/// below the processor's limit, on which compilers count. The gap is a multiple of the banks, and of every alignment.
fn lds_gap(kernel: &LoadedKernel, launch: &Launch) -> u64 {
    const BANK_BYTES: u32 = 128;
    let alignment =
        u64::from(kernel.parameters.iter().fold(BANK_BYTES, |most, parameter| most.max(parameter.pointee_align)));
    let sizes = launch
        .args
        .iter()
        .filter_map(|argument| if let Argument::Local(bytes) = argument { Some(*bytes) } else { None });
    let own = u64::from(kernel.descriptor.lds_bytes) + u64::from(launch.dynamic_lds);
    let used = own + sizes.clone().map(|size| u64::from(size) + alignment).sum::<u64>();
    let gap = u64::from(kernel.descriptor.processor.lds_bytes).saturating_sub(used) / sizes.count().max(1) as u64;
    gap - gap % alignment
}

fn mismatch(kernel: &str, index: usize, parameters: &[&Parameter], argument: &Argument) -> RunError {
    let given = match argument {
        Argument::Value(bytes) => format!("a value of {} bytes", bytes.len()),
        Argument::Local(_) => "a pointer to LDS".into(),
        _ => "a pointer".into(),
    };
    let Parameter { size, kind, .. } = parameters[index];
    RunError(format!("argument {index} of '{kernel}' is {size} bytes ({kind}), not {given}{}", list(parameters)))
}

/// A line for each parameter, which says what to pass for it.
fn list(parameters: &[&Parameter]) -> String {
    let mut text = String::new();
    for (index, Parameter { kind, size, declaration, .. }) in parameters.iter().enumerate() {
        let wanted = match kind.as_str() {
            "global_buffer" => "a buffer".into(),
            "dynamic_shared_pointer" => "a pointer to LDS".into(),
            _ => format!("a value of {size} bytes"),
        };
        text += &format!("\n  argument {index}: {wanted}");
        if !declaration.is_empty() {
            text += &format!(" ({declaration})");
        }
    }
    text
}
