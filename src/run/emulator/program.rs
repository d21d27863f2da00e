//! A loaded amdhsa code object: its processor, its memory image and its kernels.

use std::borrow::Cow;

use super::fault::{Fault, fault};
use super::producer::Producer;
use crate::diag::demangle;
use crate::isa::{self, Dual, Inst, Processor};
use crate::object::read::{CodeObject, Image, LoadedKernel, NoteSection, ReadError};
use crate::run::RunError;

/// Where a code object is loaded that has a device to itself: in the first region of global memory.
pub const IMAGE_BASE: u64 = 1 << 32;

/// A loaded code object, whose kernels the emulator can run.
///
/// ```
/// let ir = "define amdgpu_kernel void @put(ptr addrspace(1) %out, i8 %value) {
///   store i8 %value, ptr addrspace(1) %out
///   ret void
/// }";
/// let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=fiji", "-filetype=hsaco"])?;
/// let program = gcnc::Program::load(gcnc::compile(ir, &options)?.bytes())?;
/// let outcome = program.run(&gcnc::Launch::new(1, 1, ["u8[2]".parse()?, "u8:7".parse()?]))?;
/// assert_eq!(outcome.buffers[0], Some(vec![7, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Program {
    /// At the wave size of the kernel that runs, on which the decoding of lane masks depends.
    pub(super) processor: &'static Processor,
    /// Whether memory instructions may be replayed after a page fault.
    pub(super) xnack: bool,
    /// Whether the registers may have error correction.
    pub(super) sramecc: bool,
    pub(super) producer: Producer,
    pub(super) access_notes: NoteSection,
    pub(super) image: Image,
    pub(super) kernels: Vec<LoadedKernel>,
}

impl Program {
    /// Loads an amdhsa code object of version 4 to 6, from any compiler. It need not be linked.
    pub fn load(code_object: &[u8]) -> Result<Program, RunError> {
        Program::load_at(code_object, IMAGE_BASE)
    }

    pub(super) fn load_at(code_object: &[u8], base: u64) -> Result<Program, RunError> {
        let object = CodeObject::load(code_object, base).map_err(|ReadError(message)| RunError(message))?;
        let producer = Producer::of(&object);
        let CodeObject { processor, xnack, sramecc, access_notes, image, kernels, .. } = object;
        let processor = kernels.first().map_or(processor, |kernel| kernel.descriptor.processor);
        Ok(Program { processor, xnack, sramecc, producer, access_notes, image, kernels })
    }

    /// The names of its kernels, as their symbols spell them.
    pub fn kernel_names(&self) -> Vec<&str> {
        self.kernels.iter().map(|kernel| kernel.name.as_str()).collect()
    }

    /// The address and the size of a global variable.
    pub(super) fn global(&self, name: &str) -> Result<(u64, usize), RunError> {
        let symbols = &self.image.symbols;
        let demangled = || symbols.iter().find(|(symbol, _)| demangle(symbol) == name).map(|(_, range)| range);
        match symbols.get(name).or_else(demangled).filter(|range| range.end <= self.image.bytes.len() as u64) {
            Some(range) => Ok((self.image.base + range.start, (range.end - range.start) as usize)),
            None => Err(RunError(format!("the program has no global named '{name}'"))),
        }
    }

    /// The program as this kernel sees it. One code object may hold kernels of both wave sizes.
    pub(super) fn for_kernel(&self, kernel: &LoadedKernel) -> Cow<'_, Program> {
        let processor = kernel.descriptor.processor;
        if processor.wave_size.lanes == self.processor.wave_size.lanes {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Program { processor, ..self.clone() })
    }

    /// The instruction at an address, and the address after it. Of a dual issue, this gives the first instruction.
    pub(super) fn decode(&self, address: u64) -> Result<(Inst, u64), Fault> {
        let code = self.code_from(address)?;
        let Some((inst, size)) = isa::decode(code, self.processor) else {
            let bytes = const_hex::encode(&code[..code.len().min(8)]);
            return Err(fault!("the bytes {bytes} are no instruction of {}", self.processor.name));
        };
        Ok((inst, address + size as u64))
    }

    /// The dual issue at an address, if there is one.
    pub(super) fn decode_dual(&self, address: u64) -> Option<Dual> {
        let (dual, _) = Dual::decode(self.code_from(address).ok()?, self.processor)?;
        Some(dual)
    }

    fn code_from(&self, address: u64) -> Result<&[u8], Fault> {
        let offset = address.wrapping_sub(self.image.base);
        match self.image.executable.iter().find(|range| range.contains(&offset)) {
            Some(range) if offset.is_multiple_of(4) => Ok(&self.image.bytes[offset as usize..range.end as usize]),
            _ => Err(fault!("execution has left the program's code")),
        }
    }
}
