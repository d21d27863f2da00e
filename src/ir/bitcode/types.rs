//! The type table. A type is made when something first uses it, so one that gcnc lacks harms only its users.

use super::codes::ty;
use super::record::{Fields, Record, RecordTable, narrow};
use super::stream::OpenBlock;
use super::{Reader, corrupt, unknown, unsupported};
use crate::diag::{Result, Span};
use crate::ir::build::{self, Arity};
use crate::ir::{Packing, Type};
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    pub fn of(field: u64) -> TypeId {
        TypeId(narrow(field))
    }
}

/// A function type.
#[derive(Clone, Copy)]
pub struct Signature<'src> {
    pub result: TypeId,
    params: Fields<'src>,
    pub arity: Arity,
}

impl Signature<'_> {
    pub fn params(self) -> impl Iterator<Item = TypeId> {
        self.params.0.iter().map(|&id| TypeId::of(id))
    }
}

pub fn read_table(mut block: OpenBlock, types: &mut RecordTable) -> Result<()> {
    let mut record = Record::default();
    while block.next_record(&mut record)? {
        if !matches!(record.code, ty::COUNT | ty::STRUCT_NAME) {
            types.push(record.code, &record.fields)?;
        }
    }
    Ok(())
}

impl<'src> Reader<'src> {
    fn type_record(&self, id: TypeId) -> Result<(u64, Fields<'src>)> {
        self.bitcode.tables.types.get(id.0 as usize).ok_or_else(|| corrupt("a type is not defined"))
    }

    /// Whether a type's record has this code.
    pub(super) fn is_type(&self, id: TypeId, code: u64) -> bool {
        self.bitcode.tables.types.get(id.0 as usize).is_some_and(|(own, _)| own == code)
    }

    pub(super) fn signature(&self, id: TypeId) -> Result<Signature<'src>> {
        let (ty::FUNCTION, mut fields) = self.type_record(id)? else {
            return Err(corrupt("a function has a type that is not a function's"));
        };
        let [is_variadic, result] = fields.take_array()?;
        let arity = if is_variadic == 0 { Arity::Fixed } else { Arity::Variadic };
        Ok(Signature { result: TypeId::of(result), params: fields, arity })
    }

    /// What a typed pointer points to.
    pub(super) fn pointee(&self, pointer: TypeId) -> Result<TypeId> {
        match self.type_record(pointer)? {
            (ty::TYPED_POINTER, mut fields) => Ok(TypeId::of(fields.number()?)),
            _ => Err(corrupt("an attribute lacks its type")),
        }
    }

    /// The type of a function's result, which may be void.
    pub(super) fn result_type(&mut self, id: TypeId) -> Result<Type> {
        if self.is_type(id, ty::VOID) { Ok(Type::Void) } else { self.ty(id) }
    }

    /// The type of a value.
    #[inline]
    pub(super) fn ty(&mut self, id: TypeId) -> Result<Type> {
        match self.types.get(id.0 as usize) {
            Some(&Some(known)) => Ok(known),
            _ => self.type_at_depth(id, 0),
        }
    }

    /// The type whose id is the next field.
    #[inline]
    pub(super) fn next_type(&mut self, fields: &mut Fields) -> Result<Type> {
        self.ty(TypeId::of(fields.number()?))
    }

    fn type_at_depth(&mut self, id: TypeId, depth: u64) -> Result<Type> {
        let (code, fields) = self.type_record(id)?;
        if let Some(known) = self.types[id.0 as usize] {
            return Ok(known);
        }
        // The limit also ends a struct that holds itself.
        limits::NESTING.check(depth, Span::NONE)?;
        let made = self.make_type(code, fields, depth + 1)?;
        self.types[id.0 as usize] = Some(made);
        Ok(made)
    }

    fn make_type(&mut self, code: u64, mut fields: Fields, depth: u64) -> Result<Type> {
        let span = self.span;
        match code {
            ty::HALF => Ok(Type::Half),
            ty::BFLOAT => Ok(Type::BFloat),
            ty::FLOAT => Ok(Type::Float),
            ty::DOUBLE => Ok(Type::Double),
            ty::INTEGER => build::int_type(fields.number()?, span),
            ty::POINTER => self.builder.numbered_pointer(fields.number()?, span),
            ty::TYPED_POINTER => {
                let pointee = TypeId::of(fields.number()?);
                let number = fields.optional();
                if number == 0 && self.is_type(pointee, ty::FUNCTION) {
                    return Ok(self.builder.typed_function_pointer(None));
                }
                let space = self.builder.address_space(number, span)?;
                Ok(self.builder.typed_pointer(Some(space)))
            }
            ty::VECTOR => {
                let [lanes, element] = fields.take_array()?;
                if fields.optional() != 0 {
                    return Err(unsupported("a scalable vector"));
                }
                build::vector_type(self.type_at_depth(TypeId::of(element), depth)?, lanes, span)
            }
            ty::ARRAY => {
                let [count, element] = fields.take_array()?;
                let element = self.type_at_depth(TypeId::of(element), depth)?;
                self.builder.array_type(element, count, span)
            }
            ty::STRUCT | ty::NAMED_STRUCT => {
                let packing = if fields.number()? == 0 { Packing::Aligned } else { Packing::Packed };
                let members: Result<Vec<Type>> =
                    fields.0.iter().map(|&member| self.type_at_depth(TypeId::of(member), depth)).collect();
                self.builder.struct_type(&members?, packing, span)
            }
            ty::OPAQUE_STRUCT => Ok(self.builder.opaque_struct_type()),
            ty::FP128 => Ok(Type::FP128),
            ty::TOKEN => Ok(Type::TOKEN),
            ty::TARGET => Err(unsupported("a target extension type")),
            ty::X86_FP80 | ty::PPC_FP128 | ty::X86_MMX | ty::X86_AMX => Err(unsupported("a type of another target")),
            ty::VOID | ty::LABEL | ty::METADATA | ty::FUNCTION => Err(corrupt("a value has a type that none can have")),
            _ => Err(unknown("a type", code)),
        }
    }
}
