//! Prints types.

use super::syntax::list;
use crate::ir::{AddrSpace, Aggregate, AggregateId, Packing, Type, Types};
use cranelift_entity::EntityRef;
use std::fmt::{self, Display, Formatter};

/// Displays a type.
#[derive(Clone, Copy)]
pub struct TypeName<'a> {
    types: &'a Types,
    ty: Type,
}

impl Types {
    pub fn name(&self, ty: Type) -> TypeName<'_> {
        TypeName { types: self, ty }
    }

    /// Whether a struct goes by a name. One that holds aggregates does, or its text could grow exponentially.
    fn has_name(&self, id: AggregateId) -> bool {
        matches!(self[id], Aggregate::Struct { .. }) && self.depth(Type::Aggregate(id)) > 1
    }

    /// Writes `%struct.N = type …` for each struct that goes by a name.
    pub(super) fn write_definitions(&self, out: &mut Formatter) -> fmt::Result {
        for id in self.ids().filter(|&id| self.has_name(id)) {
            writeln!(out, "{} = type {}", self.name(Type::Aggregate(id)), self.definition(id))?;
        }
        Ok(())
    }

    fn definition(&self, id: AggregateId) -> impl Display {
        fmt::from_fn(move |out| match &self[id] {
            Aggregate::Array { element, count } => write!(out, "[{count} x {}]", self.name(*element)),
            Aggregate::Struct { fields, .. } => {
                self.bracketed(Type::Aggregate(id), list(fields.iter().map(|&field| self.name(field)))).fmt(out)
            }
        })
    }

    /// The members of a vector, struct or array, in the brackets of its type.
    pub(super) fn bracketed(&self, ty: Type, members: impl Display) -> impl Display {
        fmt::from_fn(move |out| {
            let Type::Aggregate(id) = ty else { return write!(out, "<{members}>") };
            match self[id] {
                Aggregate::Array { .. } => write!(out, "[{members}]"),
                Aggregate::Struct { packing: Packing::Aligned, .. } => write!(out, "{{ {members} }}"),
                Aggregate::Struct { packing: Packing::Packed, .. } => write!(out, "<{{ {members} }}>"),
            }
        })
    }
}

impl Display for TypeName<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let TypeName { types, ty } = *self;
        match ty {
            Type::Void => out.write_str("void"),
            Type::Int(bits) => write!(out, "i{bits}"),
            Type::Half => out.write_str("half"),
            Type::BFloat => out.write_str("bfloat"),
            Type::Float => out.write_str("float"),
            Type::Double => out.write_str("double"),
            Type::Ptr(AddrSpace::Flat) => out.write_str("ptr"),
            Type::Ptr(space) => write!(out, "ptr addrspace({})", space as u32),
            Type::Vector(_, lanes) => write!(out, "<{lanes} x {}>", types.name(ty.scalar())),
            Type::Aggregate(id) if types.has_name(id) => write!(out, "%struct.{}", id.index()),
            Type::Aggregate(id) => types.definition(id).fmt(out),
        }
    }
}
