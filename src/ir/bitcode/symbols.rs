//! The records of a module's variables, functions and aliases, which are its first values.
//!
//! A library has over ten thousand, and the pages that they fill are much of a small kernel's compile time. So their
//! fields are narrow.

use std::ops::Range;

use cranelift_entity::entity_impl;

use super::attributes::AttributeListId;
use super::body::ValueId;
use super::record::{Fields, narrow};
use super::types::TypeId;
use super::{codes, unknown};
use crate::diag::Result;
use crate::ir::{Linkage, Visibility};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolIndex(u32);
entity_impl!(SymbolIndex, "symbol");

#[derive(Debug)]
pub enum Name {
    /// These bytes of the string table.
    Listed(Range<u32>),
    /// For a symbol that has none, or one that is not UTF-8.
    Made(Box<str>),
}

impl Name {
    pub fn read(fields: &mut Fields) -> Result<Name> {
        let [start, length] = fields.take_array()?;
        Ok(Name::Listed(narrow(start)..narrow(start.saturating_add(length))))
    }
}

#[derive(Debug)]
pub struct SymbolRecord {
    pub(super) name: Name,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub(super) is_dso_local: bool,
    /// Numbered from 1, and 0 for none.
    pub(super) comdat: u32,
    pub contents: SymbolContents,
}

#[derive(Debug)]
pub enum SymbolContents {
    Variable(VariableRecord),
    Function(FunctionRecord),
    Alias {
        space: u32,
        target: ValueId,
    },
    /// A function that the loader chooses.
    IFunc,
}

#[derive(Clone, Copy, Debug)]
pub struct VariableRecord {
    pub(super) ty: TypeId,
    pub(super) space: u32,
    pub(super) is_constant: bool,
    pub(super) is_thread_local: bool,
    pub(super) is_externally_initialized: bool,
    pub(super) initialiser: Option<ValueId>,
    pub(super) alignment: u32,
    /// Numbered from 1, and 0 for none.
    pub(super) section: u32,
}

#[derive(Debug)]
pub struct FunctionRecord {
    pub(super) ty: TypeId,
    pub(super) convention: u32,
    pub(super) attributes: AttributeListId,
    pub(super) alignment: u32,
    pub(super) has_prefix_or_prologue: bool,
    /// A definition's position among the bodies, which come later in the file and in the same order.
    pub(super) body: Option<u32>,
}

impl FunctionRecord {
    /// The calling convention, as the text spells it.
    pub(super) fn convention_keyword(&self) -> Result<&'static str> {
        Ok(match self.convention {
            0 => "ccc",
            8 => "fastcc",
            9 => "coldcc",
            75 => "spir_func",
            76 => "spir_kernel",
            87 => "amdgpu_vs",
            88 => "amdgpu_gs",
            89 => "amdgpu_ps",
            90 => "amdgpu_cs",
            91 => "amdgpu_kernel",
            93 => "amdgpu_hs",
            95 => "amdgpu_ls",
            96 => "amdgpu_es",
            100 => "amdgpu_gfx",
            other => return Err(unknown("a calling convention", other.into())),
        })
    }

    pub fn is_kernel(&self) -> bool {
        matches!(self.convention_keyword(), Ok("amdgpu_kernel" | "spir_kernel"))
    }
}

impl SymbolRecord {
    /// Each LLVM has added fields at the end, so a field that is missing counts as 0.
    pub(super) fn read(code: u64, mut fields: Fields, next_body: u32) -> Result<SymbolRecord> {
        let name = Name::read(&mut fields)?;
        match code {
            codes::module::VARIABLE => Self::read_variable(name, fields),
            codes::module::FUNCTION => Self::read_function(name, fields, next_body),
            _ => Self::read_alias(name, code, fields),
        }
    }

    fn read_variable(name: Name, mut fields: Fields) -> Result<SymbolRecord> {
        let [ty, packed, initialiser, linkage, alignment, section] = fields.take_array()?;
        let [visibility, thread_local, _unnamed_addr, externally_initialized, _dll, comdat, _attributes, dso_local] =
            std::array::from_fn(|_| fields.optional());
        let variable = VariableRecord {
            ty: TypeId::of(ty),
            // Bit 1 says that the type is the variable's and not its address's, as it always is since LLVM 3.7.
            space: narrow(packed >> 2),
            is_constant: packed & 1 == 1,
            is_thread_local: thread_local != 0,
            is_externally_initialized: externally_initialized != 0,
            initialiser: initialiser.checked_sub(1).map(ValueId::absolute),
            alignment: narrow(alignment),
            section: narrow(section),
        };
        Self::new(name, [linkage, visibility, dso_local, comdat], SymbolContents::Variable(variable))
    }

    fn read_function(name: Name, mut fields: Fields, next_body: u32) -> Result<SymbolRecord> {
        let [ty, convention, is_declaration, linkage, attributes, alignment, _section, visibility] =
            fields.take_array()?;
        let [_gc, _unnamed_addr, prologue, _dll, comdat, prefix, _personality, dso_local] =
            std::array::from_fn(|_| fields.optional());
        let function = FunctionRecord {
            ty: TypeId::of(ty),
            convention: narrow(convention),
            attributes: AttributeListId::of(attributes),
            alignment: narrow(alignment),
            has_prefix_or_prologue: prefix != 0 || prologue != 0,
            body: (is_declaration == 0).then_some(next_body),
        };
        Self::new(name, [linkage, visibility, dso_local, comdat], SymbolContents::Function(function))
    }

    fn read_alias(name: Name, code: u64, mut fields: Fields) -> Result<SymbolRecord> {
        let [_ty, space, target, linkage] = fields.take_array()?;
        let contents = match code {
            codes::module::ALIAS => SymbolContents::Alias { space: narrow(space), target: ValueId::absolute(target) },
            _ => SymbolContents::IFunc,
        };
        Self::new(name, [linkage, fields.optional(), 0, 0], contents)
    }

    fn new(name: Name, common_fields: [u64; 4], contents: SymbolContents) -> Result<SymbolRecord> {
        const VISIBILITIES: [Visibility; 3] = [Visibility::Default, Visibility::Hidden, Visibility::Protected];
        let [linkage, visibility, dso_local, comdat] = common_fields;
        let linkage = decode_linkage(linkage)?;
        let visibility = if linkage.is_local() { 0 } else { visibility };
        Ok(SymbolRecord {
            name,
            linkage,
            visibility: codes::listed(&VISIBILITIES, visibility, "a visibility")?,
            is_dso_local: dso_local != 0,
            comdat: narrow(comdat),
            contents,
        })
    }

    pub fn is_defined(&self) -> bool {
        match &self.contents {
            SymbolContents::Variable(variable) => variable.initialiser.is_some(),
            SymbolContents::Function(function) => function.body.is_some(),
            SymbolContents::Alias { .. } | SymbolContents::IFunc => true,
        }
    }
}

/// Four linkages have a second, older number, which Zig still writes.
fn decode_linkage(number: u64) -> Result<Linkage> {
    Ok(match number {
        0 => Linkage::External,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 => Linkage::Private,
        12 => Linkage::AvailableExternally,
        1 | 16 => Linkage::Weak,
        10 | 17 => Linkage::WeakOdr,
        4 | 18 => Linkage::LinkOnce,
        11 | 19 => Linkage::LinkOnceOdr,
        _ => return Err(unknown("a linkage", number)),
    })
}
