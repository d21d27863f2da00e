//! Prints global variables and aliases. An initialiser is turned back from bytes and relocations into a constant.

use super::syntax::{identifier, list, number, quoted};
use crate::ir::{AddrSpace, Data, Global, Init, Linkage, Module, Relocation, Symbol, Type, Visibility};
use num_bigint::BigUint;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

pub fn write_globals(module: &Module, out: &mut Formatter) -> fmt::Result {
    for global in module.globals.values() {
        write_global(module, global, out)?;
    }
    for alias in &module.aliases {
        write!(out, "@{} =", identifier(&alias.name))?;
        write_linkage(alias.linkage, out)?;
        write_visibility(alias.visibility, out)?;
        let ty = module.types.name(module.address_type(alias.target));
        writeln!(out, " alias i8, {ty} @{}", identifier(module.name(alias.target)))?;
    }
    if !module.used.is_empty() {
        let flat_address = |&symbol: &Symbol| format!("ptr {}", address(module, symbol, 0, Type::Ptr(AddrSpace::Flat)));
        let members = list(module.used.iter().map(flat_address));
        let count = module.used.len();
        writeln!(out, "@llvm.used = appending global [{count} x ptr] [{members}], section \"llvm.metadata\"")?;
    }
    Ok(())
}

pub fn write_linkage(linkage: Linkage, out: &mut Formatter) -> fmt::Result {
    if linkage == Linkage::External { Ok(()) } else { write!(out, " {}", linkage.name()) }
}

pub fn write_visibility(visibility: Visibility, out: &mut Formatter) -> fmt::Result {
    if visibility == Visibility::Default { Ok(()) } else { write!(out, " {}", visibility.name()) }
}

fn write_global(module: &Module, global: &Global, out: &mut Formatter) -> fmt::Result {
    write!(out, "@{} =", identifier(&global.name))?;
    if global.init == Init::External && global.linkage == Linkage::External {
        out.write_str(" external")?;
    }
    write_linkage(global.linkage, out)?;
    if global.dso_local {
        out.write_str(" dso_local")?;
    }
    write_visibility(global.visibility, out)?;
    write!(out, " addrspace({})", global.space as u32)?;
    if global.externally_initialized {
        out.write_str(" externally_initialized")?;
    }
    let keyword = if global.constant { "constant" } else { "global" };
    write!(out, " {keyword} {}", module.types.name(global.ty))?;

    match &global.init {
        Init::External if matches!(global.linkage, Linkage::External | Linkage::ExternWeak) => {}
        // Dynamic LDS may have any linkage, and LLVM then asks for an initialiser.
        Init::External | Init::Undef => out.write_str(" undef")?,
        Init::Data(data) => write!(out, " {}", Initialiser { module, data, ty: global.ty, offset: 0 })?,
    }
    if let Some(section) = &global.section {
        write!(out, ", section {}", quoted(section))?;
    }
    writeln!(out, ", align {}", global.align.bytes())
}

/// Displays the constant of a type that stands at an offset in a global's data.
#[derive(Clone, Copy)]
struct Initialiser<'a> {
    module: &'a Module<'a>,
    data: &'a Data,
    ty: Type,
    offset: u64,
}

impl Initialiser<'_> {
    fn extent(&self) -> Range<u64> {
        self.offset..self.offset + self.module.types.store_size(self.ty)
    }

    /// The constant's bytes, without the zeros that the data only implies.
    fn bytes(&self) -> &[u8] {
        let Range { start, end } = self.extent();
        let clip = |offset: u64| self.data.bytes.len().min(offset as usize);
        &self.data.bytes[clip(start)..clip(end)]
    }

    fn first_relocation(&self) -> Option<&Relocation> {
        let relocations = &self.data.relocations;
        let next = relocations.get(relocations.partition_point(|relocation| relocation.offset < self.offset))?;
        self.extent().contains(&next.offset).then_some(next)
    }

    fn write_scalar(&self, out: &mut Formatter) -> fmt::Result {
        let bits = BigUint::from_bytes_le(self.bytes());
        match self.first_relocation() {
            Some(relocation) => address(self.module, relocation.symbol, relocation.addend, self.ty).fmt(out),
            None if !self.ty.is_ptr() => number(self.ty, bits).fmt(out),
            None if bits == BigUint::ZERO => out.write_str("null"),
            None => write!(out, "inttoptr (i64 {bits} to {})", self.module.types.name(self.ty)),
        }
    }

    /// Writes a member of an aggregate or an element of a vector, after its type.
    fn write_member(&self, index: u64, out: &mut Formatter) -> fmt::Result {
        let types = &self.module.types;
        let width = u64::from(self.ty.scalar_bits());
        let (ty, offset) = types.member(self.ty, index).unwrap_or((self.ty.scalar(), index * width / 8));
        write!(out, "{} ", types.name(ty))?;
        if width.is_multiple_of(8) {
            return Initialiser { ty, offset: self.offset + offset, ..*self }.fmt(out);
        }
        // Elements that are not whole bytes lie with no padding between them.
        let bits = (BigUint::from_bytes_le(self.bytes()) >> (index * width)) % (BigUint::from(1u8) << width);
        number(ty, bits).fmt(out)
    }
}

impl Display for Initialiser<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.ty.is_scalar() {
            return self.write_scalar(out);
        }
        if self.first_relocation().is_none() && self.bytes().iter().all(|&byte| byte == 0) {
            return out.write_str("zeroinitializer");
        }
        let types = &self.module.types;
        let count = if self.ty.is_vector() { self.ty.lanes().into() } else { types.member_count(self.ty) };
        let members = (0..count).map(|index| fmt::from_fn(move |out| self.write_member(index, out)));
        types.bracketed(self.ty, list(members)).fmt(out)
    }
}

/// A constant expression, of a pointer or integer type, for a symbol's address plus a number of bytes.
fn address(module: &Module, symbol: Symbol, addend: i64, ty: Type) -> String {
    let own_type = module.address_type(symbol);
    let from = module.types.name(own_type);
    let mut text = format!("@{}", identifier(module.name(symbol)));
    if addend != 0 {
        text = format!("getelementptr (i8, {from} {text}, i64 {addend})");
    }
    if ty == own_type {
        return text;
    }
    let cast = if ty.is_ptr() { "addrspacecast" } else { "ptrtoint" };
    format!("{cast} ({from} {text} to {})", module.types.name(ty))
}
