//! Recognises IR from LLVM 4 and before, and upgrades its address spaces and kernels. Old intrinsics are upgraded in
//! `intrinsics.rs`.
//!
//! Such IR carries no version, so its age is told from the signs that the builder notes as it goes.

use super::ModuleBuilder;
use crate::ir::{AddrSpace, CallingConv, FuncId, Module, Op, Type};
use cranelift_entity::EntitySet;

#[derive(Default)]
pub struct SignsOfAge {
    pub has_typed_pointers: bool,
    pub has_opaque_pointers: bool,
    /// A function has the convention `amdgpu_kernel`, which LLVM 4 did not ask for.
    pub has_amdgpu_kernel: bool,
    /// The data layout has `A5`, or an alloca is in space 5. Private memory was space 0.
    pub private_is_5: bool,
    /// The data layout has `p:32:32`, as it had while space 0 was private.
    pub space_0_is_narrow: bool,
    /// Space 2 is named, which was the constant space and is now GDS.
    pub uses_space_2: bool,
    /// A type such as `b64` is named, which LLVM 22 did not have.
    pub has_byte_types: bool,
}

impl SignsOfAge {
    fn has_unmarked_kernels(&self) -> bool {
        self.has_typed_pointers && !self.has_amdgpu_kernel && !self.private_is_5
    }

    pub fn has_old_address_spaces(&self) -> bool {
        self.has_unmarked_kernels() || self.space_0_is_narrow || (self.uses_space_2 && !self.has_opaque_pointers)
    }
}

impl ModuleBuilder<'_> {
    /// The data layout only tells the module's age. Sizes and alignments are always those of AMDGPU.
    pub fn set_data_layout(&mut self, layout: &str) {
        self.age.private_is_5 |= layout.split('-').any(|part| part == "A5");
        self.age.space_0_is_narrow |= layout.split('-').any(|part| part.starts_with("p:32:32"));
    }

    /// The space that this module means by the number that `space` has today.
    pub(super) fn renumber(&self, space: AddrSpace) -> AddrSpace {
        if !self.module.old_address_spaces {
            return space;
        }
        match space {
            AddrSpace::Flat => AddrSpace::Private,
            AddrSpace::Region => AddrSpace::Constant,
            AddrSpace::Constant => AddrSpace::Flat,
            AddrSpace::Private => AddrSpace::Region,
            _ => space,
        }
    }

    /// The space of a pointer, global or alloca that states none.
    pub(super) fn default_space(&self) -> AddrSpace {
        self.renumber(AddrSpace::Flat)
    }

    /// Applies the rules for old IR that need the whole module, with its symbols resolved.
    pub(super) fn apply_age(&mut self) {
        self.module.typed_pointers = self.age.has_typed_pointers;
        if self.age.has_unmarked_kernels() {
            infer_kernels(&mut self.module);
        }
    }
}

/// Makes a kernel of each external definition that returns `void` and that nothing calls.
fn infer_kernels(module: &mut Module) {
    let called = called_functions(module);
    for (id, function) in &mut module.functions {
        let is_entry = !function.linkage.is_local() && !called.contains(id) && !module.bodies[id].is_declaration();
        if is_entry && function.result.ty == Type::Void && !function.is_kernel() {
            function.convention = CallingConv::Kernel;
            module.inferred_kernels = true;
        }
    }
}

/// The functions that a call names. All calls are still indirect.
fn called_functions(module: &Module) -> EntitySet<FuncId> {
    let mut called = EntitySet::new();
    for body in module.bodies.values() {
        for inst in body.insts() {
            if let (Op::CallIndirect(_), &[.., callee]) = (body.op(inst), body.operands(inst))
                && let Op::Function(id) = body.op(callee)
            {
                called.insert(id);
            }
        }
    }
    called
}
