//! A program's sections as bytes, with the places of its symbols and the references still to be resolved: what an
//! assembler makes of its assembly.

use super::descriptor::{self, DESCRIPTOR_BYTES, Descriptor, ENTRY_OFFSET, KERNEL_CODE_BYTES};
use super::program::Section;
use super::symbols::symbol_id;
use super::{Function, Program};
use crate::diag::Span;
use crate::ir::{Linkage, Visibility};
use crate::isa::{Inst, Label, Opcode, Operand, Relocation, SymbolId};
use crate::target::Os;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use object::elf;
use std::borrow::Cow;

/// The `R_AMDGPU_*` numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Abs32Lo = 1,
    Abs32Hi = 2,
    Abs64 = 3,
    Rel64 = 5,
    Abs32 = 6,
    GotPcRel32Lo = 8,
    GotPcRel32Hi = 9,
    Rel32Lo = 10,
    Rel32Hi = 11,
    Relative64 = 13,
}

pub struct Reference {
    pub offset: u64,
    pub kind: Kind,
    pub symbol: SymbolId,
    pub addend: i64,
}

#[derive(Default)]
pub struct Contents {
    /// Empty for [`Section::Zeroed`].
    pub bytes: Vec<u8>,
    pub size: u64,
    pub alignment: u64,
    pub references: Vec<Reference>,
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub name: Cow<'a, str>,
    pub span: Span,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub is_function: bool,
    pub kind: elf::SymbolType,
    /// Its section and its offset there, unless it is external.
    pub place: Option<(Section, u64)>,
    pub size: u64,
    /// Whether it is defined or referred to.
    pub is_listed: bool,
}

pub struct Image<'a> {
    /// Indexed by [`Section`].
    pub sections: [Contents; 4],
    /// The program's, and then those of the kernels' descriptors.
    pub symbols: PrimaryMap<SymbolId, Entry<'a>>,
    /// The metadata note for amdhsa, and `.AMDGPU.config` otherwise.
    pub launch_data: Vec<u8>,
}

const STT_AMDGPU_HSA_KERNEL: elf::SymbolType = elf::SymbolType(10);
const NT_AMDGPU_METADATA: u32 = 32;

impl<'a> Image<'a> {
    pub fn new(program: &'a Program) -> Image<'a> {
        let symbols = program.symbols.values().map(|symbol| Entry {
            name: Cow::Borrowed(&*symbol.name),
            span: symbol.span,
            linkage: symbol.linkage,
            visibility: symbol.visibility,
            is_function: symbol.is_function,
            kind: elf::STT_NOTYPE,
            place: None,
            size: 0,
            is_listed: symbol.is_defined || symbol.is_used,
        });
        let mut image = Image { sections: Default::default(), symbols: symbols.collect(), launch_data: Vec::new() };
        program.functions.iter().for_each(|function| image.add_function(program, function));
        for variable in program.variables() {
            let start =
                image.define(variable.symbol, elf::STT_OBJECT, variable.section, variable.align.bytes(), variable.size);
            let contents = &mut image.sections[variable.section as usize];
            if variable.section != Section::Zeroed {
                contents.bytes.extend(&variable.data.bytes);
                contents.bytes.resize(contents.size as usize, 0);
            }
            contents.references.extend(variable.data.relocations.iter().map(|pointer| Reference {
                offset: start + pointer.offset,
                kind: if pointer.size == 8 { Kind::Abs64 } else { Kind::Abs32 },
                symbol: symbol_id(program.module, pointer.symbol),
                addend: pointer.addend,
            }));
        }
        for (alias, target) in program.aliases() {
            let Entry { kind, place, size, .. } = image.symbols[target];
            image.symbols[alias] = Entry { kind, place, size, ..image.symbols[alias].clone() };
        }
        if program.target.os == Os::AmdHsa {
            image.launch_data = metadata_note(program);
        }
        image
    }

    /// Places a symbol at the aligned end of a section, for the caller to append its bytes, and returns its offset.
    fn define(&mut self, symbol: SymbolId, kind: elf::SymbolType, section: Section, alignment: u64, size: u64) -> u64 {
        let contents = &mut self.sections[section as usize];
        let start = contents.size.next_multiple_of(alignment);
        (contents.size, contents.alignment) = (start + size, contents.alignment.max(alignment));
        if section != Section::Zeroed {
            contents.bytes.resize(start as usize, 0);
        }
        let entry = &mut self.symbols[symbol];
        (entry.kind, entry.place, entry.size) = (kind, Some((section, start)), size);
        start
    }

    fn add_function(&mut self, program: &Program, function: &Function) {
        let (symbol, target) = (program.symbol_of(function), program.target);
        let descriptor =
            function.kernel.as_ref().map(|kernel| Descriptor { kernel, resources: &function.resources, target });
        let alignment = program.alignment_of(function).bytes();
        let text = &mut self.sections[Section::Text as usize];
        while !(text.bytes.len() as u64).is_multiple_of(alignment) {
            Inst::new(Opcode::s_nop, &[Operand::Const(0)]).encode(target.processor, &mut text.bytes);
        }
        let (start, header) = (text.bytes.len() as u64, descriptor.filter(|_| target.os == Os::Mesa3d));
        if let Some(descriptor) = header {
            text.bytes.extend(descriptor::pack::<KERNEL_CODE_BYTES>(&descriptor.kernel_code()));
        }
        text.add_code(program, function);
        (text.size, text.alignment) = (text.bytes.len() as u64, text.alignment.max(alignment));
        let entry = &mut self.symbols[symbol];
        entry.kind = if header.is_some() { STT_AMDGPU_HSA_KERNEL } else { elf::STT_FUNC };
        (entry.place, entry.size) = (Some((Section::Text, start)), text.size - start);

        match descriptor {
            Some(descriptor) if target.os == Os::AmdHsa => self.add_descriptor(symbol, descriptor),
            Some(descriptor) => self.launch_data.extend(descriptor.config().into_iter().flat_map(u32::to_le_bytes)),
            None => {}
        }
    }

    fn add_descriptor(&mut self, code: SymbolId, descriptor: Descriptor) {
        let entry = &mut self.symbols[code];
        let own = Entry { name: format!("{}.kd", entry.name).into(), ..entry.clone() };
        // The descriptor's distance to the code is fixed at link time, so nothing may take the code's place.
        if entry.visibility == Visibility::Default {
            entry.visibility = Visibility::Protected;
        }
        let (own, size) = (self.symbols.push(own), DESCRIPTOR_BYTES as u64);
        let start = self.define(own, elf::STT_OBJECT, Section::ReadOnly, size, size);
        let contents = &mut self.sections[Section::ReadOnly as usize];
        contents.bytes.extend(descriptor::pack::<DESCRIPTOR_BYTES>(&descriptor.hsa()));
        let (offset, addend) = (start + ENTRY_OFFSET, ENTRY_OFFSET as i64);
        contents.references.push(Reference { offset, kind: Kind::Rel64, symbol: code, addend });
    }
}

impl Contents {
    fn add_code(&mut self, program: &Program, function: &Function) {
        let mut starts = SecondaryMap::<Label, usize>::with_capacity(function.code.label_count());
        let mut branches = Vec::new();
        for block in &function.code.blocks {
            starts[block.label] = self.bytes.len();
            for inst in &block.insts {
                match inst.opcode {
                    Opcode::p_symbol_address => {
                        inst.symbol_address_steps().iter().for_each(|step| self.add_inst(program, step))
                    }
                    _ => self.add_inst(program, inst),
                }
                branches.extend(inst.target().map(|target| (self.bytes.len(), target)));
            }
        }
        for (end, target) in branches {
            let dwords = i16::try_from((starts[target] as i64 - end as i64) / 4).expect("branches are within reach");
            self.bytes[end - 4..end - 2].copy_from_slice(&dwords.to_le_bytes());
        }
    }

    fn add_inst(&mut self, program: &Program, inst: &Inst) {
        inst.encode(program.target.processor, &mut self.bytes);
        if let Some(used) = inst.symbol() {
            let kind = match used.relocation {
                Relocation::Abs32Lo => Kind::Abs32Lo,
                Relocation::Abs32Hi => Kind::Abs32Hi,
                Relocation::Rel32Lo => Kind::Rel32Lo,
                Relocation::Rel32Hi => Kind::Rel32Hi,
                Relocation::GotPcRel32Lo => Kind::GotPcRel32Lo,
                Relocation::GotPcRel32Hi => Kind::GotPcRel32Hi,
            };
            let offset = self.bytes.len() as u64 - 4;
            self.references.push(Reference { offset, kind, symbol: used.symbol, addend: used.addend.into() });
        }
    }
}

fn metadata_note(program: &Program) -> Vec<u8> {
    let mut metadata = rmp::encode::ByteBuf::new();
    program.metadata().write_msgpack(&mut metadata);
    let owner = b"AMDGPU\0";
    let header = [owner.len() as u32, metadata.as_slice().len() as u32, NT_AMDGPU_METADATA].map(u32::to_le_bytes);
    let mut note = header.concat();
    for part in [owner, metadata.as_slice()] {
        note.extend(part);
        note.resize(note.len().next_multiple_of(4), 0);
    }
    note
}
