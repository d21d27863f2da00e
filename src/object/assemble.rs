//! Encodes a module as an assembler would: its sections as bytes, the locations of its symbols, and the references that
//! a linker must still resolve.

use ::object::elf;
use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::descriptor::{Descriptor, ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES};
use super::lines::{LineRecorder, LineTable};
use super::module::PerSection;
use super::relocation::RelocationType;
use super::{Function, MachineModule, Section, Symbol, SymbolVisibility, Variable};
use crate::isa::{Code, Dual, Inst, Issue, Label, Opcode, Operand, Processor, SymbolId};
use crate::target::Os;

/// The type of a symbol that points at an `amd_kernel_code_t`.
const STT_AMDGPU_HSA_KERNEL: elf::SymbolType = elf::SymbolType(10);

pub struct Assembled<'a> {
    pub sections: PerSection<Contents>,
    /// The module's symbols, and then those of the kernels' descriptors.
    pub symbols: PrimaryMap<SymbolId, Symbol<'a>>,
    /// `None` for a symbol that another object must define.
    pub definitions: SecondaryMap<SymbolId, Option<Definition>>,
    /// The metadata note for amdhsa, and `.AMDGPU.config` otherwise.
    pub launch_data: Vec<u8>,
    pub lines: LineTable<'a>,
}

#[derive(Default)]
pub struct Contents {
    /// Empty for [`Section::Zeroed`].
    pub bytes: Vec<u8>,
    pub size: u64,
    pub alignment: u64,
    pub references: Vec<Reference>,
}

/// Bytes of a section that depend on a symbol's address.
#[derive(Clone, Copy)]
pub struct Reference {
    pub offset: u64,
    pub ty: RelocationType,
    pub symbol: SymbolId,
    pub addend: i64,
}

/// The bytes that a symbol stands for.
#[derive(Clone, Copy)]
pub struct Definition {
    pub ty: elf::SymbolType,
    pub section: Section,
    pub offset: u64,
    pub size: u64,
}

impl<'a> Assembled<'a> {
    pub fn new(module: &MachineModule<'a>) -> Assembled<'a> {
        let mut assembled = Assembled {
            sections: PerSection::default(),
            symbols: module.symbols.clone(),
            definitions: SecondaryMap::with_capacity(module.symbols.len()),
            launch_data: Vec::new(),
            lines: LineTable::default(),
        };
        let mut recorder = LineRecorder::new(module.locations);
        // Functions come first, since some loaders expect a kernel's descriptor at the start of `.rodata`.
        for function in &module.functions {
            assembled.add_function(function, module, recorder.as_mut());
        }
        assembled.lines = recorder.map(LineRecorder::finish).unwrap_or_default();
        if let Some(padding) = module.code_padding() {
            let text = &mut assembled.sections[Section::Text];
            text.alignment = text.alignment.max(padding.line_bytes.into());
            let end = text.bytes.len().next_multiple_of(padding.line_bytes as usize) + 4 * padding.dwords as usize;
            text.bytes.extend(padding.filler.to_le_bytes().repeat((end - text.bytes.len()) / 4));
            text.size = end as u64;
        }
        for variable in &module.variables {
            assembled.add_variable(variable);
        }
        for alias in module.aliases {
            assembled.definitions[alias.symbol] = assembled.definitions[alias.target];
        }
        if module.target.os == Os::AmdHsa {
            assembled.launch_data = module.metadata_note();
        }
        assembled
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.sections.0.iter().flat_map(|contents| &contents.references)
    }

    fn add_function(
        &mut self,
        function: &Function,
        module: &MachineModule<'a>,
        mut lines: Option<&mut LineRecorder<'a>>,
    ) {
        let target = module.target;
        let descriptor = Descriptor::of(function, target);

        let text = &mut self.sections[Section::Text];
        text.alignment = text.alignment.max(function.alignment);
        while !(text.bytes.len() as u64).is_multiple_of(function.alignment) {
            Inst::new(Opcode::s_nop, &[Operand::Const(0)]).encode(target.processor, &mut text.bytes);
        }

        let offset = text.bytes.len() as u64;
        let mut ty = elf::STT_FUNC;
        if let Some(descriptor) = descriptor
            && target.os == Os::Mesa3d
        {
            text.bytes.extend(descriptor.kernel_code_bytes());
            ty = STT_AMDGPU_HSA_KERNEL;
        }
        text.add_code(function.code, target.processor, lines.as_deref_mut());
        text.size = text.bytes.len() as u64;
        if let Some(lines) = lines {
            let symbol = &module.symbols[function.symbol];
            lines.end_function(&symbol.name, symbol.span.location, offset..text.size);
        }
        self.definitions[function.symbol] =
            Some(Definition { ty, section: Section::Text, offset, size: text.size - offset });

        match descriptor {
            Some(descriptor) if target.os == Os::AmdHsa => self.add_hsa_descriptor(function.symbol, descriptor),
            Some(descriptor) => self.launch_data.extend(descriptor.config().flat_map(u32::to_le_bytes)),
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
        let start = self.add_variable(&Variable {
            symbol,
            section: Section::ReadOnly,
            size,
            alignment: size,
            bytes,
            pointers: Vec::new(),
        });
        // The relocation counts from its own bytes. The addend makes it count from the descriptor's start.
        self.sections[Section::ReadOnly].references.push(Reference {
            offset: start + ENTRY_OFFSET,
            ty: RelocationType::Rel64,
            symbol: code,
            addend: ENTRY_OFFSET as i64,
        });
    }

    /// Returns the variable's offset in its section.
    fn add_variable(&mut self, variable: &Variable) -> u64 {
        let Variable { symbol, section, size, alignment, .. } = *variable;
        let contents = &mut self.sections[section];
        let offset = contents.size.next_multiple_of(alignment);
        self.definitions[symbol] = Some(Definition { ty: elf::STT_OBJECT, section, offset, size });

        contents.size = offset + size;
        contents.alignment = contents.alignment.max(alignment);
        if section != Section::Zeroed {
            contents.bytes.resize(offset as usize, 0);
            contents.bytes.extend(variable.bytes);
            contents.bytes.resize(contents.size as usize, 0);
        }
        contents.references.extend(variable.pointers.iter().map(|pointer| Reference {
            offset: offset + pointer.offset,
            ty: if pointer.size == 8 { RelocationType::Abs64 } else { RelocationType::Abs32 },
            symbol: pointer.symbol,
            addend: pointer.addend,
        }));
        offset
    }
}

impl Contents {
    fn add_code(&mut self, code: &Code, processor: &Processor, mut lines: Option<&mut LineRecorder>) {
        let mut starts = SecondaryMap::<Label, usize>::with_capacity(code.label_count());
        let mut branch_ends = Vec::new();
        for block in &code.blocks {
            starts[block.label] = self.bytes.len();
            for issue in block.issues() {
                if let Some(lines) = &mut lines {
                    lines.add_inst(self.bytes.len() as u64, issue.location());
                }
                let inst = match issue {
                    Issue::Single(inst) => inst,
                    Issue::Dual(&[first, second]) => {
                        Dual { first, second }.encode(processor, &mut self.bytes);
                        continue;
                    }
                };
                if inst.opcode == Opcode::p_symbol_address {
                    for step in &inst.symbol_address_steps(processor) {
                        self.add_inst(step, processor);
                    }
                } else {
                    self.add_inst(inst, processor);
                }
                if let Some(target) = inst.target() {
                    branch_ends.push((self.bytes.len(), target));
                }
            }
        }

        // A branch is one dword, whose low half counts the dwords from its own end to its target.
        for (end, target) in branch_ends {
            let dwords = (starts[target] as i64 - end as i64) / 4;
            let dwords = i16::try_from(dwords).expect("branches are within reach");
            self.bytes[end - 4..end - 2].copy_from_slice(&dwords.to_le_bytes());
        }
    }

    fn add_inst(&mut self, inst: &Inst, processor: &Processor) {
        inst.encode(processor, &mut self.bytes);
        if let Some(literal) = inst.symbol() {
            self.references.push(Reference {
                offset: self.bytes.len() as u64 - 4,
                ty: literal.relocation.into(),
                symbol: literal.symbol,
                addend: literal.addend.into(),
            });
        }
    }
}
