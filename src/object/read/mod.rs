//! Reads an amdhsa code object from any compiler, as a runtime's loader would. The object need not be linked.
//!
//! The file is not trusted: whatever is wrong with it is a [`ReadError`].

pub mod bundle;
mod image;
mod kernel;
mod lines;
mod notes;
mod object_file;
mod unlink;

use ::object::LittleEndian as LE;
use ::object::read::elf::{ElfFile64, FileHeader, SectionHeader};
use ::object::{Object, ObjectSection, elf};

use super::metadata::{NOTE_OWNER, NOTE_TYPE};
use crate::isa::Processor;
pub use bundle::DeviceCode;
pub use image::Image;
pub use kernel::{Enables, LoadedDescriptor, LoadedKernel, Parameter};
pub use lines::{SourceLine, SourceLines};
pub use notes::{AccessNotes, NoteSection};
pub use object_file::ObjectFile;

type Elf<'a> = ElfFile64<'a, LE>;

/// This bit of the header's flags is set if xnack is "any" or "on".
const MAY_USE_XNACK: u32 = 0x100;
/// The same for sramecc.
const MAY_USE_SRAMECC: u32 = 0x400;

/// A message for the user.
#[derive(Debug)]
pub struct ReadError(pub String);

impl ReadError {
    fn malformed(reason: &str) -> ReadError {
        ReadError(format!("not a valid code object: {reason}"))
    }
}

impl From<::object::Error> for ReadError {
    fn from(error: ::object::Error) -> ReadError {
        ReadError::malformed(&error.to_string())
    }
}

pub struct CodeObject {
    /// At its default wave size. Each kernel's descriptor has the size of its own waves.
    pub processor: &'static Processor,
    /// Whether memory instructions may be replayed after a page fault.
    pub xnack: bool,
    /// Whether the registers may have error correction.
    pub sramecc: bool,
    /// Whether the file names gcnc, of any version, as a producer of its code.
    pub is_marked_by_gcnc: bool,
    /// Whether the file has the section `.AMDGPU.gpr_maximums`, which LLVM writes from version 20 on.
    pub has_gpr_maximums: bool,
    /// How many metadata notes it has. A linker keeps one for each object that went into the file.
    pub metadata_notes: usize,
    pub access_notes: NoteSection,
    pub image: Image,
    pub kernels: Vec<LoadedKernel>,
}

impl CodeObject {
    /// Lays the file out from the address `base` on, and applies its relocations.
    pub fn load(bytes: &[u8], base: u64) -> Result<CodeObject, ReadError> {
        let file = Elf::parse(bytes)?;
        let header = file.elf_header();
        if header.e_machine(LE) != elf::EM_AMDGPU {
            return Err(ReadError::malformed("it is for another architecture"));
        }

        let flags = header.e_flags(LE).0;
        let machine = flags as u8;
        let Some(processor) = Processor::from_elf_machine(machine) else {
            return Err(ReadError(format!("the code object's processor ({machine:#x}) is unknown")));
        };
        let xnack = processor.supports_xnack && flags & MAY_USE_XNACK != 0;

        let image = Image::load(&file, base)?;
        let notes = metadata_notes(&file)?;
        if notes.is_empty() {
            return Err(ReadError::malformed("it has no amdhsa metadata"));
        }
        let mut kernels = Vec::new();
        for note in &notes {
            kernels.extend(LoadedKernel::read_all(note, &image, processor)?);
        }
        Ok(CodeObject {
            processor,
            xnack,
            sramecc: processor.supports_sramecc && flags & MAY_USE_SRAMECC != 0,
            is_marked_by_gcnc: is_marked_by_gcnc(&file),
            has_gpr_maximums: file.section_by_name(".AMDGPU.gpr_maximums").is_some(),
            metadata_notes: notes.len(),
            access_notes: NoteSection::of(&file),
            image,
            kernels,
        })
    }
}

fn is_marked_by_gcnc(file: &Elf) -> bool {
    let comments = file.section_by_name(".comment").and_then(|section| section.data().ok());
    comments.unwrap_or_default().split(|&byte| byte == 0).any(|comment| comment.starts_with(b"gcnc "))
}

/// The contents of the metadata notes.
fn metadata_notes<'a>(file: &Elf<'a>) -> Result<Vec<&'a [u8]>, ReadError> {
    let mut contents = Vec::new();
    for section in file.elf_section_table().iter() {
        for note in section.notes(LE, file.data())?.into_iter().flatten() {
            let note = note?;
            if note.name() == NOTE_OWNER && note.n_type(LE).0 == NOTE_TYPE {
                contents.push(note.desc());
            }
        }
    }
    Ok(contents)
}
