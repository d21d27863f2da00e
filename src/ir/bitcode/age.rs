//! Tells from a file's tables whether its IR is in the style of LLVM 4, which must be known before any body is read.

use rustc_hash::FxHashSet;

use super::codes::ty;
use super::record::Fields;
use super::types::TypeId;
use super::{Bitcode, SymbolContents};
use crate::ir::AddrSpace;
use crate::ir::build::SignsOfAge;

/// The signs that the file's text would show. The type table names every kind of pointer that the file uses.
pub fn signs_of_age(bitcode: &Bitcode) -> SignsOfAge {
    let mut age = SignsOfAge::default();
    let mut variable_addresses = FxHashSet::default();
    for symbol in bitcode.symbols().values() {
        match &symbol.contents {
            SymbolContents::Function(function) => {
                age.has_amdgpu_kernel |= matches!(function.convention_keyword(), Ok("amdgpu_kernel"));
            }
            SymbolContents::Variable(variable) => drop(variable_addresses.insert((variable.ty, variable.space.into()))),
            SymbolContents::Alias { .. } | SymbolContents::IFunc => {}
        }
    }

    let types = &bitcode.tables.types;
    let is_function = |id: u64| matches!(types.get(id as usize), Some((ty::FUNCTION, _)));
    let mut has_other_pointers = false;
    for (code, Fields(fields)) in types.iter() {
        match (code, fields) {
            (ty::POINTER, _) => age.has_opaque_pointers = true,
            // Each function adds a pointer to its own type, which the text would not show.
            (ty::TYPED_POINTER, &[pointee, space]) if !is_function(pointee) => {
                age.has_typed_pointers = true;
                age.uses_space_2 |= space == AddrSpace::Region as u64;
                age.private_is_5 |= space == AddrSpace::Private as u64;
                has_other_pointers |= !variable_addresses.contains(&(TypeId::of(pointee), space));
            }
            _ => {}
        }
    }

    // Each variable adds one too, which the text shows only if it is used. The address spaces cannot wait for that, but
    // the search for kernels can, since the builder notes each pointer that it is given.
    age.private_is_5 |= bitcode.tables.data_layout.split('-').any(|part| part == "A5");
    SignsOfAge { space_0_is_narrow: age.has_old_address_spaces(), has_typed_pointers: has_other_pointers, ..age }
}
