//! Encodes a compiled module as an assembler would.

use ::object::elf;

use super::descriptor::{Descriptor, ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES};
use super::encoded_code::EncodedCode;
use super::notes::{FunctionNotes, NotedAccess};
use super::{Assembled, CODE_FILLER, Definition, Function, Home, MachineModule, PRODUCER, Reference, RelocationType};
use super::{STT_AMDGPU_HSA_KERNEL, Section, SectionId, SectionKind, SymbolVisibility, Variable};
use crate::diag::Result;
use crate::isa::SymbolId;
use crate::parallel;
use crate::target::Os;

impl MachineModule<'_> {
    pub fn relocatable_object(&self) -> Vec<u8> {
        Assembled::of_module(self).relocatable_object(self.target)
    }

    pub fn code_object(&self) -> Result<Vec<u8>> {
        Assembled::of_module(self).code_object(self.target)
    }
}

impl<'a> Assembled<'a> {
    /// The symbols are the module's, and then those of the kernels' descriptors.
    fn of_module(module: &MachineModule<'a>) -> Assembled<'a> {
        let mut assembled = Assembled::with_symbols(module.symbols.clone());
        // Functions come first, since some loaders expect a kernel's descriptor at the start of `.rodata`.
        let encode = |function: &Function| EncodedCode::of(function.code, module.target.processor);
        let encoded = parallel::map(module.functions.iter(), module.threads, encode);
        for (function, code) in module.functions.iter().zip(encoded) {
            assembled.add_function(function, code, module);
        }
        if let Some(padding) = module.code_padding() {
            let text = &mut assembled.sections[SectionId::TEXT];
            text.alignment = text.alignment.max(padding.line_bytes.into());
            let end = text.bytes.len().next_multiple_of(padding.line_bytes as usize) + 4 * padding.dwords as usize;
            text.append(&padding.filler.to_le_bytes().repeat((end - text.bytes.len()) / 4));
        }
        for variable in &module.variables {
            assembled.add_variable(variable);
        }
        for alias in module.aliases {
            assembled.definitions[alias.symbol] = assembled.definitions[alias.target];
        }
        if module.target.os == Os::AmdHsa {
            assembled.add_metadata(&module.metadata_bytes());
            assembled.add_producer(PRODUCER.as_bytes());
        } else {
            assembled.add_config([]);
        }
        if let Some(lines) = module.line_table() {
            debug_assert!(module.functions.iter().zip(lines.extents.values()).all(|(function, extent)| {
                assembled.definitions[function.symbol]
                    .is_some_and(|at| extent.offsets == (at.offset..at.offset + at.size))
            }));
            assembled.add_debug_unit(&lines, module.target.os);
        }
        assembled
    }

    /// Adds to the register values with which the drivers outside amdhsa start kernels.
    fn add_config(&mut self, words: impl IntoIterator<Item = u32>) {
        let section = self.section_named(".AMDGPU.config", SectionKind::UNLOADED);
        let contents = &mut self.sections[section];
        contents.align(4);
        words.into_iter().for_each(|word| contents.append(&word.to_le_bytes()));
    }

    fn add_function(&mut self, function: &Function, code: EncodedCode, module: &MachineModule<'a>) {
        let target = module.target;
        let descriptor = Descriptor::of(function, target);

        let text = &mut self.sections[SectionId::TEXT];
        text.alignment = text.alignment.max(function.alignment);
        while !(text.bytes.len() as u64).is_multiple_of(function.alignment) {
            text.append(&CODE_FILLER.to_le_bytes());
        }

        let offset = text.bytes.len() as u64;
        let mut ty = elf::STT_FUNC;
        if let Some(descriptor) = descriptor
            && target.os == Os::Mesa3d
        {
            text.bytes.extend(descriptor.kernel_code_bytes());
            ty = STT_AMDGPU_HSA_KERNEL;
        }
        let EncodedCode { bytes, references, noted } = code;
        let start = text.bytes.len() as u64;
        text.bytes.extend(bytes);
        text.references.extend(references.into_iter().map(|it| Reference { offset: start + it.offset, ..it }));
        text.size = text.bytes.len() as u64;
        self.definitions[function.symbol] =
            Some(Definition { ty, home: Home::Section(SectionId::TEXT), offset, size: text.size - offset });
        if !noted.is_empty() {
            let accesses =
                noted.into_iter().map(|NotedAccess(at, note)| NotedAccess(start - offset + at, note)).collect();
            let symbol = module.symbols[function.symbol].name.to_string();
            let size = text.size - offset;
            self.add_access_notes(&FunctionNotes { symbol, size, notes: function.code.notes.clone(), accesses });
        }

        match descriptor {
            Some(descriptor) if target.os == Os::AmdHsa => self.add_hsa_descriptor(function.symbol, descriptor),
            Some(descriptor) => self.add_config(descriptor.config()),
            None => {}
        }
    }

    fn add_hsa_descriptor(&mut self, code: SymbolId, descriptor: Descriptor) {
        let symbol = self.symbols.push(self.symbols[code].descriptor());
        // The descriptor's distance to the code is fixed at link time, so no other definition may replace the code.
        if self.symbols[code].visibility == SymbolVisibility::Default {
            self.symbols[code].visibility = SymbolVisibility::Protected;
        }

        let size = HSA_DESCRIPTOR_BYTES as u64;
        let bytes = &descriptor.hsa_bytes();
        // The relocation counts from its own bytes. The addend makes it count from the descriptor's start.
        let entry =
            Reference { offset: ENTRY_OFFSET, ty: RelocationType::Rel64, symbol: code, addend: ENTRY_OFFSET as i64 };
        let variable =
            Variable { symbol, section: Section::ReadOnly, size, alignment: size, bytes, pointers: Vec::new() };
        self.add_data(&variable, [entry]);
    }

    fn add_variable(&mut self, variable: &Variable) {
        let references = variable.pointers.iter().map(|pointer| Reference {
            offset: pointer.offset,
            ty: if pointer.size == 8 { RelocationType::Abs64 } else { RelocationType::Abs32 },
            symbol: pointer.symbol,
            addend: pointer.addend,
        });
        self.add_data(variable, references);
    }

    /// The offsets of `references` count from the variable's start.
    fn add_data(&mut self, variable: &Variable, references: impl IntoIterator<Item = Reference>) {
        let Variable { symbol, size, alignment, .. } = *variable;
        let section = self.section_named(variable.section.name(), variable.section.into());
        let contents = &mut self.sections[section];
        let offset = contents.align(alignment);
        self.definitions[symbol] = Some(Definition { ty: elf::STT_OBJECT, home: Home::Section(section), offset, size });

        if !contents.kind.is_zeroed() {
            contents.append(variable.bytes);
        }
        contents.grow_to(offset + size);
        let moved = |reference: Reference| Reference { offset: offset + reference.offset, ..reference };
        contents.references.extend(references.into_iter().map(moved));
    }
}
