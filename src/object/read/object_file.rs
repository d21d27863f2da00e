//! An ELF file as the disassembler and the report see it: its contents, its target, and what it says of its kernels.

use ::object::read::elf::NoteIterator;
use ::object::{LittleEndian as LE, elf};

use super::unlink::{Addresses, Unlinked};
use super::{Elf, ReadError};
use crate::isa::{Processor, SymbolId, WaveSize};
use crate::object::elf::{ELFOSABI_AMDGPU_HSA, ELFOSABI_AMDGPU_MESA3D};
use crate::object::metadata::{NOTE_OWNER, NOTE_TYPE};
use crate::object::{Assembled, KernelBlock, SectionId};
use crate::target::{ModuleTarget, Target, TargetOptions};

const MAX_METADATA_DEPTH: usize = 64;

pub struct ObjectFile<'a> {
    pub assembled: Assembled<'a>,
    /// At the wave size of the first kernel.
    pub target: Target,
    /// `None` unless the file is linked.
    pub addresses: Option<Addresses>,
}

impl<'a> ObjectFile<'a> {
    /// `features` are those of `-mattr`, which may give the wave size of a file without kernels.
    pub fn read(bytes: &'a [u8], features: &[String]) -> Result<ObjectFile<'a>, ReadError> {
        let file = Elf::parse(bytes)?;
        let target = target_of(&file, features)?;
        let Unlinked { assembled, addresses } = Unlinked::of(&file)?;
        let mut object = ObjectFile { assembled, target, addresses };
        let first_kernel = object.assembled.symbols.keys().find_map(|symbol| object.descriptor(symbol));
        if let Some(lanes) = first_kernel.map(|block| block.processor().wave_size.lanes) {
            let size = if lanes == 32 { &WaveSize::WAVE32 } else { &WaveSize::WAVE64 };
            object.target.processor = object.target.processor.with_wave_size(size).unwrap_or(object.target.processor);
            object.target.wave_size = object.target.processor.wave_size;
        }
        Ok(object)
    }

    /// The directives of the kernel descriptor that a symbol stands for, if it does.
    pub fn descriptor(&self, symbol: SymbolId) -> Option<KernelBlock<'_>> {
        Some(KernelBlock::of_bytes(self.assembled.descriptor_bytes(symbol)?, &self.target))
    }

    /// The documents in a section, if it holds only notes of metadata.
    pub fn metadata_in(&self, section: SectionId) -> Option<Vec<rmpv::Value>> {
        let contents = Some(&self.assembled.sections[section]).filter(|contents| contents.kind.ty == elf::SHT_NOTE)?;
        let notes = NoteIterator::<elf::FileHeader64<LE>>::new(LE, 4, &contents.bytes).ok()?;
        let documents = notes.map(|note| {
            let note = note.ok().filter(|note| note.name() == NOTE_OWNER && note.n_type(LE).0 == NOTE_TYPE)?;
            rmpv::decode::read_value_with_max_depth(&mut note.desc(), MAX_METADATA_DEPTH).ok()
        });
        documents.collect()
    }
}

fn target_of(file: &Elf, features: &[String]) -> Result<Target, ReadError> {
    let header = file.elf_header();
    if header.e_machine.get(LE) != elf::EM_AMDGPU {
        return Err(ReadError::malformed("it is for another architecture"));
    }
    let flags = header.e_flags.get(LE).0;
    let processor = Processor::from_elf_machine(flags as u8)
        .ok_or_else(|| ReadError(format!("the code object's processor ({:#x}) is unknown", flags as u8)))?;

    // amdhsa has two bits for each feature: absent, any, off and on. The others have one, which is clear for off.
    let one_bit = |bit: u32| if flags >> bit & 1 == 0 { 2 } else { 1 };
    let (triple, [sramecc, xnack]) = match header.e_ident.os_abi.0 {
        ELFOSABI_AMDGPU_HSA => ("amdgcn-amd-amdhsa", [flags >> 10 & 3, flags >> 8 & 3]),
        ELFOSABI_AMDGPU_MESA3D => ("amdgcn-mesa-mesa3d", [one_bit(9), one_bit(8)]),
        0 => ("amdgcn-unknown-unknown", [one_bit(9), one_bit(8)]),
        other => return Err(ReadError(format!("the code object's ABI ({other}) is not supported"))),
    };
    let mut cpu = processor.name.to_string();
    for (name, is_supported, setting) in
        [(":sramecc", processor.supports_sramecc, sramecc), (":xnack", processor.supports_xnack, xnack)]
    {
        if is_supported && setting >= 2 {
            cpu.extend([name, if setting == 2 { "-" } else { "+" }]);
        }
    }

    let code_object_version =
        (header.e_ident.os_abi.0 == ELFOSABI_AMDGPU_HSA).then(|| u32::from(header.e_ident.abi_version) + 2);
    let options = TargetOptions {
        triple: Some(triple.into()),
        cpu: Some(cpu),
        features: features.into(),
        code_object_version,
        ..Default::default()
    };
    Target::new(&options, ModuleTarget::default()).map_err(ReadError)
}
