//! A loaded amdhsa code object: its processor, its memory image and its kernels.

use super::fault::{Fault, fault};
use super::producer::Producer;
use crate::isa::{self, Inst, Processor};
use crate::object::read::{CodeObject, Image, LoadedKernel, ReadError};
use crate::run::RunError;

/// Where the code object is loaded.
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
pub struct Program {
    pub(super) processor: &'static Processor,
    /// Whether memory instructions may be replayed after a page fault.
    pub(super) xnack: bool,
    pub(super) producer: Producer,
    pub(super) image: Image,
    pub(super) kernels: Vec<LoadedKernel>,
}

impl Program {
    /// Loads an amdhsa code object of version 4 to 6, from any compiler. It need not be linked.
    pub fn load(code_object: &[u8]) -> Result<Program, RunError> {
        let object = CodeObject::load(code_object, IMAGE_BASE).map_err(|ReadError(message)| RunError(message))?;
        let producer = Producer::of(&object);
        let CodeObject { processor, xnack, image, kernels, .. } = object;
        Ok(Program { processor, xnack, producer, image, kernels })
    }

    /// The instruction at an address, and the address after it.
    pub(super) fn decode(&self, address: u64) -> Result<(Inst, u64), Fault> {
        let offset = address.wrapping_sub(IMAGE_BASE);
        let code = match self.image.executable.iter().find(|range| range.contains(&offset)) {
            Some(range) if offset.is_multiple_of(4) => &self.image.bytes[offset as usize..range.end as usize],
            _ => return Err(fault!("execution has left the program's code")),
        };
        let Some((inst, size)) = isa::decode(code, self.processor) else {
            let bytes = const_hex::encode(&code[..code.len().min(8)]);
            return Err(fault!("the bytes {bytes} are no instruction of {}", self.processor.name));
        };
        Ok((inst, address + size as u64))
    }
}
