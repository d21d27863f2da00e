//! A loaded amdhsa code object: its processor, its memory image and its kernels.

use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian, Object, ObjectSection, elf};

use super::fault::{Fault, fault};
use super::image::{Elf, IMAGE_BASE, Image, malformed};
use super::kernel::Kernel;
use super::producer::{Marks, Producer};
use crate::isa::{self, Inst, Processor};
use crate::run::RunError;

/// The type of the note that holds the metadata, `NT_AMDGPU_METADATA`.
const METADATA_NOTE: u32 = 32;
/// The bit of the ELF header's flags that is set if xnack is "any" or "on".
const MAY_USE_XNACK: u32 = 0x100;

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
    pub(super) kernels: Vec<Kernel>,
}

impl Program {
    /// Loads an amdhsa code object of version 4 to 6, from any compiler. It need not be linked.
    pub fn load(code_object: &[u8]) -> Result<Program, RunError> {
        let file = Elf::parse(code_object)?;
        let header = file.elf_header();
        if header.e_machine(LittleEndian) != elf::EM_AMDGPU {
            return Err(malformed("it is for another architecture"));
        }
        let flags = header.e_flags(LittleEndian).0;
        let machine = flags as u8;
        let processor = Processor::from_elf_machine(machine)
            .ok_or_else(|| RunError(format!("the code object's processor ({machine:#x}) is not gfx6 to gfx9")))?;
        let xnack = processor.supports_xnack && flags & MAY_USE_XNACK != 0;

        let image = Image::load(&file)?;
        let notes = metadata_notes(&file)?;
        let mut kernels = Vec::new();
        for note in &notes {
            kernels.extend(Kernel::read_all(note, &image)?);
        }

        let producer = Producer::identify(&Marks {
            comment: file.section_by_name(".comment").and_then(|section| section.data().ok()).unwrap_or_default(),
            has_gpr_maximums: file.section_by_name(".AMDGPU.gpr_maximums").is_some(),
            has_spill_counts: kernels.iter().any(|kernel| kernel.has_spill_count),
            metadata_notes: notes.len(),
        });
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

/// The contents of the metadata notes, of which there must be at least one.
fn metadata_notes<'a>(file: &Elf<'a>) -> Result<Vec<&'a [u8]>, RunError> {
    let mut notes = Vec::new();
    for section in file.elf_section_table().iter() {
        for note in section.notes(LittleEndian, file.data())?.into_iter().flatten() {
            let note = note?;
            if note.name() == b"AMDGPU" && note.n_type(LittleEndian).0 == METADATA_NOTE {
                notes.push(note.desc());
            }
        }
    }
    if notes.is_empty() {
        return Err(malformed("it has no amdhsa metadata"));
    }
    Ok(notes)
}
