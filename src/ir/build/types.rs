//! Makes types, address spaces and alignments from the numbers in an input, and refuses those past the limits.

use super::ModuleBuilder;
use crate::diag::{Result, Span, bail};
use crate::ir::{AddrSpace, Align, Packing, Type};
use crate::limits;

pub fn int_type(bits: u64, span: Span) -> Result<Type> {
    limits::INTEGER_SIZE.check(bits, span)?;
    if bits == 0 {
        bail!(span, "an integer has at least one bit");
    }
    Ok(Type::Int(bits as u32))
}

pub fn vector_type(element: Type, lanes: u64, span: Span) -> Result<Type> {
    limits::VECTOR_LENGTH.check(lanes, span)?;
    limits::VECTOR_SIZE.check(lanes * u64::from(element.bits()), span)?;
    if element == Type::FP128 {
        bail!(span, "vectors of `fp128` are not supported");
    }
    if lanes == 0 || !element.is_scalar() {
        bail!(span, "a vector holds one or more integers, floats or pointers");
    }
    Ok(Type::vector(element, lanes as u32))
}

pub fn alignment(bytes: u64, span: Span) -> Result<Align> {
    if !bytes.is_power_of_two() || bytes > 1 << 32 {
        bail!(span, "an alignment is a power of two, up to 2^32");
    }
    Ok(Align::of(bytes))
}

impl ModuleBuilder<'_> {
    /// The space that this module means by a number.
    pub fn address_space(&mut self, number: u64, span: Span) -> Result<AddrSpace> {
        self.age.uses_space_2 |= number == 2;
        match u32::try_from(number).ok().and_then(AddrSpace::from_number) {
            Some(space) => Ok(self.renumber(space)),
            None => bail!(span, "address space {number} is not supported"),
        }
    }

    /// `ptr addrspace(number)`.
    pub fn numbered_pointer(&mut self, number: u64, span: Span) -> Result<Type> {
        let space = self.address_space(number, span)?;
        Ok(self.opaque_pointer(Some(space)))
    }

    /// `bN`, which holds the bits of an integer or of a pointer. It becomes an integer.
    pub fn byte_type(&mut self, bits: u64, span: Span) -> Result<Type> {
        self.age.has_byte_types = true;
        int_type(bits, span)
    }

    pub fn opaque_pointer(&mut self, space: Option<AddrSpace>) -> Type {
        self.age.has_opaque_pointers = true;
        Type::Ptr(space.unwrap_or(self.default_space()))
    }

    /// A typed pointer to data, which becomes opaque.
    pub fn typed_pointer(&mut self, space: Option<AddrSpace>) -> Type {
        self.age.has_typed_pointers = true;
        Type::Ptr(space.unwrap_or(self.default_space()))
    }

    /// A typed pointer to a function. Functions are in the flat space, even where space 0 is private.
    pub fn typed_function_pointer(&mut self, space: Option<AddrSpace>) -> Type {
        self.typed_pointer(space.or(Some(AddrSpace::Flat)))
    }

    pub fn array_type(&mut self, element: Type, count: u64, span: Span) -> Result<Type> {
        let ty = self.module.types.array(element, count);
        self.within_limits(ty, span)
    }

    pub fn struct_type(&mut self, fields: &[Type], packing: Packing, span: Span) -> Result<Type> {
        let ty = self.module.types.structure(fields, packing);
        self.within_limits(ty, span)
    }

    /// A struct whose fields are not given. Only its address can be used, so it stands as an empty one.
    pub fn opaque_struct_type(&mut self) -> Type {
        self.module.types.structure(&[], Packing::Aligned)
    }

    fn within_limits(&self, aggregate: Type, span: Span) -> Result<Type> {
        limits::TYPE_SIZE.check(self.types().store_size(aggregate), span)?;
        limits::NESTING.check(self.types().depth(aggregate).into(), span)?;
        Ok(aggregate)
    }
}
