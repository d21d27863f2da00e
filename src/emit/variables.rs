//! The variables that a module defines in global memory, and the section of each.

use crate::abi::symbols;
use crate::ir::{AddrSpace, Data, GlobalId, Init, Linkage, Module, Symbol};
use crate::object::{Pointer, Section, Variable};

/// The globals that take room in the output, each with its initial value.
pub fn defined<'a>(module: &'a Module) -> impl Iterator<Item = (GlobalId, &'a Data)> {
    static ZEROS: Data = Data { bytes: Vec::new(), relocations: Vec::new() };
    module.globals.iter().filter_map(|(id, global)| {
        let is_in_global_memory = !matches!(global.space, AddrSpace::Local | AddrSpace::Private);
        let is_for_compiler_only = matches!(global.linkage, Linkage::AvailableExternally | Linkage::Appending);
        if !is_in_global_memory || is_for_compiler_only {
            return None;
        }
        match &global.init {
            Init::External => None,
            Init::Undef => Some((id, &ZEROS)),
            Init::Data(data) => Some((id, data)),
        }
    })
}

pub fn variable<'a>(module: &Module, id: GlobalId, data: &'a Data) -> Variable<'a> {
    let global = &module.globals[id];
    let section = if !data.relocations.is_empty() {
        // The loader writes the addresses, so even a constant that holds one must be writable.
        Section::Data
    } else if global.constant && !global.externally_initialized {
        Section::ReadOnly
    } else if data.bytes.iter().all(|&byte| byte == 0) {
        Section::Zeroed
    } else {
        Section::Data
    };

    let pointers = data.relocations.iter().map(|relocation| Pointer {
        offset: relocation.offset,
        size: relocation.size,
        symbol: symbols::id(module, relocation.symbol),
        addend: relocation.addend,
    });
    Variable {
        symbol: symbols::id(module, Symbol::Global(id)),
        section,
        size: module.types.size(global.ty),
        alignment: global.align.bytes(),
        bytes: &data.bytes,
        pointers: pointers.collect(),
    }
}
