//! Loads an amdhsa ELF code object, linked or not: lays it out at [`IMAGE_BASE`] and applies its relocations.

use std::collections::BTreeMap;
use std::ops::Range;

use object::read::elf::{ElfFile64, FileHeader, SectionHeader};
use object::{
    LittleEndian as LE, Object, ObjectKind, ObjectSection, ObjectSegment, ObjectSymbol, ObjectSymbolTable, Relocation,
    RelocationFlags, RelocationTarget, SectionIndex, SectionKind, elf,
};

use super::kernel::Kernel;
use super::memory::IMAGE_BASE;
use crate::isa::Processor;
use crate::run::RunError;

type Elf<'a> = ElfFile64<'a, LE>;
type Symbol<'a, 'file> = <Elf<'a> as Object<'a>>::Symbol<'file>;

const MAX_IMAGE_BYTES: u64 = 256 << 20;
const METADATA_NOTE: u32 = 32;
/// Set in the header's flags if xnack is "any" or "on".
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
    pub(super) image: Image,
    pub(super) kernels: Vec<Kernel>,
}

/// The memory of a code object. Every range holds offsets into `bytes`.
#[derive(Default)]
pub(super) struct Image {
    pub bytes: Vec<u8>,
    pub writable: Vec<Range<u64>>,
    pub executable: Vec<Range<u64>>,
    pub symbols: BTreeMap<String, Range<u64>>,
    /// Where the sections of an unlinked object went.
    sections: BTreeMap<usize, u64>,
}

impl From<object::Error> for RunError {
    fn from(error: object::Error) -> Self {
        malformed(&error.to_string())
    }
}

pub(super) fn malformed(reason: &str) -> RunError {
    RunError(format!("not a valid code object: {reason}"))
}

impl Program {
    /// Loads an amdhsa code object of version 4 to 6, from any compiler. It need not be linked.
    pub fn load(code_object: &[u8]) -> Result<Program, RunError> {
        let file = Elf::parse(code_object)?;
        let header = file.elf_header();
        if header.e_machine(LE) != elf::EM_AMDGPU {
            return Err(malformed("it is for another architecture"));
        }
        let flags = header.e_flags(LE).0;
        let processor = Processor::from_elf_machine(flags as u8)
            .ok_or_else(|| RunError(format!("the code object's processor ({:#x}) is not gfx6 to gfx9", flags as u8)))?;
        let image = Image::load(&file)?;
        let mut kernels = None::<Vec<Kernel>>;
        for section in file.elf_section_table().iter() {
            for note in section.notes(LE, code_object)?.into_iter().flatten() {
                let note = note?;
                if note.name() == b"AMDGPU" && note.n_type(LE).0 == METADATA_NOTE {
                    kernels.get_or_insert_default().extend(Kernel::read_all(note.desc(), &image)?);
                }
            }
        }
        let kernels = kernels.ok_or_else(|| malformed("it has no amdhsa metadata"))?;
        Ok(Program { processor, xnack: processor.supports_xnack && flags & MAY_USE_XNACK != 0, image, kernels })
    }
}

impl Image {
    fn load(file: &Elf) -> Result<Image, RunError> {
        let mut image = Image::default();
        if file.kind() == ObjectKind::Relocatable {
            image.link(file)?;
        } else {
            for segment in file.segments() {
                let permissions = segment.permissions();
                let range = image.place(segment.address(), segment.size(), segment.data()?)?;
                image.writable.extend(permissions.writable().then_some(range.clone()));
                image.executable.extend(
                    permissions.executable().then_some(range.start..range.start + segment.data()?.len() as u64),
                );
            }
            for (offset, relocation) in file.dynamic_relocations().into_iter().flatten() {
                image.relocate(offset, &relocation, file.dynamic_symbol_table())?;
            }
        }
        for symbol in file.dynamic_symbols().chain(file.symbols()).filter(|symbol| symbol.section_index().is_some()) {
            let start = image.address_of(&symbol)?.wrapping_sub(IMAGE_BASE);
            image.symbols.insert(symbol.name()?.into(), start..start.saturating_add(symbol.size()));
        }
        Ok(image)
    }

    fn link(&mut self, file: &Elf) -> Result<(), RunError> {
        use SectionKind::*;
        let is_loaded = |kind| matches!(kind, Text | Data | ReadOnlyData | ReadOnlyString | UninitializedData);
        let sections: Vec<_> = file.sections().filter(|section| is_loaded(section.kind())).collect();
        for section in &sections {
            let range = self.place(self.end(section.align()), section.size(), section.data()?)?;
            self.sections.insert(section.index().0, range.start);
            self.writable.extend(matches!(section.kind(), Data | UninitializedData).then_some(range.clone()));
            self.executable.extend((section.kind() == Text).then_some(range));
        }
        for section in &sections {
            for (offset, relocation) in section.relocations() {
                let offset = self.sections[&section.index().0].saturating_add(offset);
                self.relocate(offset, &relocation, file.symbol_table())?;
            }
        }
        Ok(())
    }

    /// The first free offset with this alignment.
    fn end(&self, alignment: u64) -> u64 {
        (self.bytes.len() as u64).next_multiple_of(alignment.clamp(8, MAX_IMAGE_BYTES))
    }

    fn place(&mut self, offset: u64, size: u64, contents: &[u8]) -> Result<Range<u64>, RunError> {
        let end = offset.saturating_add(size.max(contents.len() as u64));
        if end > MAX_IMAGE_BYTES {
            return Err(RunError(format!("the code object takes more than {} MiB of memory", MAX_IMAGE_BYTES >> 20)));
        }
        self.bytes.resize(self.bytes.len().max(end as usize), 0);
        self.bytes[offset as usize..][..contents.len()].copy_from_slice(contents);
        Ok(offset..end)
    }

    fn address_of(&self, symbol: &Symbol) -> Result<u64, RunError> {
        let base = match symbol.section_index() {
            Some(SectionIndex(index)) => IMAGE_BASE + self.sections.get(&index).unwrap_or(&0),
            None if symbol.is_undefined() && !symbol.is_weak() => {
                return Err(RunError(format!("the code object needs '{}', which it does not define", symbol.name()?)));
            }
            None => 0,
        };
        Ok(base.wrapping_add(symbol.address()))
    }

    fn relocate<'a, 'file>(
        &mut self,
        offset: u64,
        relocation: &Relocation,
        symbols: Option<<Elf<'a> as Object<'a>>::SymbolTable<'file>>,
    ) -> Result<(), RunError> {
        let RelocationFlags::Elf { r_type: elf::RelocationType(kind) } = relocation.flags() else {
            unreachable!("an ELF file has ELF relocations");
        };
        let mut target = match (relocation.target(), symbols) {
            (RelocationTarget::Symbol(index), Some(symbols)) => self.address_of(&symbols.symbol_by_index(index)?)?,
            _ => 0,
        };
        if (7..=9).contains(&kind) {
            // Each use of the global offset table gets an entry, which the two halves of an address must share.
            let entry = format!("{target:#x}@got");
            if !self.symbols.contains_key(&entry) {
                let range = self.place(self.end(8), 8, &target.to_le_bytes())?;
                self.symbols.insert(entry.clone(), range);
            }
            target = IMAGE_BASE.wrapping_add(self.symbols[&entry].start);
        }
        let absolute = target.wrapping_add_signed(relocation.addend());
        let relative = absolute.wrapping_sub(IMAGE_BASE).wrapping_sub(offset);
        let (value, size) = match kind {
            0 => return Ok(()),
            1 | 6 => (absolute, 4),                       // ABS32_LO, ABS32
            2 => (absolute >> 32, 4),                     // ABS32_HI
            3 => (absolute, 8),                           // ABS64
            4 | 7 | 8 | 10 => (relative, 4),              // REL32, GOTPCREL, GOTPCREL32_LO, REL32_LO
            5 => (relative, 8),                           // REL64
            9 | 11 => (relative >> 32, 4),                // GOTPCREL32_HI, REL32_HI
            13 => (absolute.wrapping_add(IMAGE_BASE), 8), // RELATIVE64
            _ => return Err(malformed(&format!("relocation type {kind} is unknown"))),
        };
        let place = self.bytes.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..size));
        let place = place.ok_or_else(|| malformed("a relocation lies outside it"))?;
        place.copy_from_slice(&value.to_le_bytes()[..size]);
        Ok(())
    }

    /// An address as `symbol+0x10`.
    pub fn describe(&self, address: u64) -> String {
        let offset = address.wrapping_sub(IMAGE_BASE);
        match self.symbols.iter().find(|(_, range)| range.contains(&offset)) {
            Some((name, range)) => format!("{offset:#x} <{name}+{:#x}>", offset - range.start),
            None if offset < self.bytes.len() as u64 => format!("{offset:#x}"),
            None => format!("{address:#x}"),
        }
    }
}
