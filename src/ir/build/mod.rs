//! Builds a verified [`Module`] from what a reader finds in an input. Nothing here knows the input's syntax.
//!
//! A reader hands each type, constant, symbol, instruction and metadata node to the [`ModuleBuilder`], which decides
//! what it means: it enforces the limits, upgrades old IR, lays out initialisers and drops what gcnc has no use for.
//! Symbols, attribute groups and metadata may be used before they are defined, so they are resolved at the end.
//!
//! The reader keeps the names or numbers of types, local values and blocks. The builder keeps all else.

mod attributes;
mod buffer_intrinsics;
mod calls;
mod constants;
mod functions;
mod globals;
mod initialisers;
mod instructions;
mod intrinsics;
mod locations;
mod metadata;
mod old_ir;
mod symbols;
mod types;

pub use attributes::{Attributes, GroupId, unknown_keyword};
pub use calls::{Arity, Call};
pub use functions::{Argument, FunctionHeader};
pub use globals::GlobalDefinition;
pub use instructions::{InstParts, Operation, PhiEntry, covering_ordering, set_sync_scope};
pub use intrinsics::{IntrinsicCall, unknown_intrinsic};
pub use locations::{DebugLocation, DebugNode, DebugNodes, Locator, Statement};
pub use metadata::{Attachment, Metadata, MetadataId};
pub use old_ir::SignsOfAge;
pub use symbols::{is_reserved_name, name_of_unnamed};
pub use types::{alignment, int_type, vector_type};

use super::{Body, Module, Types, verify};
use crate::diag::{Result, SourceFile, Span, bail};
use std::borrow::Cow;

#[derive(Default)]
pub struct ModuleBuilder<'src> {
    module: Module<'src>,
    /// The function that is being built, in which a reader makes plain constants itself. Between functions, it holds
    /// the constants of initialisers.
    pub body: Body,
    open_body: functions::OpenBody,
    age: old_ir::SignsOfAge,
    symbols: symbols::SymbolTable<'src>,
    /// The bytes of the initialised globals so far, with the most padding that they may need.
    data_size: u64,
    groups: attributes::AttributeGroups<'src>,
    metadata: metadata::MetadataTable<'src>,
    variadic_calls: calls::VariadicCalls,
    intrinsics: intrinsics::IntrinsicCache<'src>,
    /// The values that unusually large composite intrinsics have made so far.
    composite_excess: u64,
}

/// Builds the module of one file. `read` passes the whole file to the builder that it is given, and gives it back.
///
/// Only the whole input tells which numbers its address spaces have, so `read` runs again if they are the old ones.
pub fn build_module<'src>(
    file: SourceFile<'src>,
    mut read: impl FnMut(ModuleBuilder<'src>) -> Result<ModuleBuilder<'src>>,
) -> Result<Module<'src>> {
    let mut builder = read(ModuleBuilder::default())?;
    if builder.age.has_old_address_spaces() {
        builder = ModuleBuilder::default();
        builder.module.old_address_spaces = true;
        builder = read(builder)?;
    }
    builder.module.sources = file.into();
    builder.finish()
}

impl<'src> ModuleBuilder<'src> {
    /// A builder for an input whose age is known before it is read.
    pub fn with_age(age: SignsOfAge, data_layout: &str) -> ModuleBuilder<'src> {
        let mut builder = ModuleBuilder { age, ..ModuleBuilder::default() };
        builder.set_data_layout(data_layout);
        builder.module.old_address_spaces = builder.age.has_old_address_spaces();
        builder
    }

    pub fn types(&self) -> &Types {
        &self.module.types
    }

    pub fn has_large_composites(&self) -> bool {
        self.composite_excess > 0
    }

    pub fn set_source_filename(&mut self, name: Cow<'src, str>) {
        self.module.source_filename = Some(name);
    }

    pub fn set_triple(&mut self, triple: Cow<'src, str>) {
        self.module.triple = if triple.is_empty() { None } else { Some(triple) };
    }

    pub fn add_module_asm(&self, text: &str, span: Span) -> Result<()> {
        if !text.trim().is_empty() {
            bail!(span, "`module asm` is not supported");
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Module<'src>> {
        match self.complete() {
            Ok(()) => Ok(self.module),
            Err(error) => Err(error.with_source_lines(&self.module.locations)),
        }
    }

    fn complete(&mut self) -> Result<()> {
        self.groups.apply(&mut self.module);
        self.metadata.apply(&mut self.module)?;
        self.symbols.resolve(&mut self.module)?;
        self.apply_age();
        self.make_calls_direct()?;
        verify(&self.module)?;

        self.module.renew_work_budget();
        Ok(())
    }
}
