//! Reads types, and keeps the names of structs.
//!
//! A struct's definition may name structs that are defined later, so an array or a struct stays a [`ParsedType`] until
//! a value, a global or an instruction needs it. One that is only pointed to is never made.

use super::literals::{decimal, is_all_digits, unquoted};
use super::{Reader, Token};
use crate::diag::{Result, Span, bail};
use crate::ir::build::{self, Arity};
use crate::ir::{AddrSpace, Packing, Type};
use crate::limits;
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

/// A type as it is written.
#[derive(Clone, Copy, Default)]
pub enum ParsedType {
    Known(Type),
    Named(Token),
    Aggregate(ParsedAggregateId),
    /// A function type, which can only be pointed to.
    Function,
    /// `type opaque`
    #[default]
    Opaque,
}

/// What matters of a function type.
#[derive(Clone, Copy)]
pub struct Signature {
    pub result: ParsedType,
    pub arity: Arity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParsedAggregateId(u32);
entity_impl!(ParsedAggregateId);

#[derive(Clone)]
enum ParsedAggregate {
    Struct { fields: Vec<ParsedType>, packing: Packing },
    Array { element: ParsedType, count: u64 },
}

#[derive(Default)]
pub struct TypeTable<'src> {
    named: FxHashMap<&'src str, ParsedType>,
    aggregates: PrimaryMap<ParsedAggregateId, ParsedAggregate>,
    /// The fields of the structs that are still open.
    pub fields: Vec<ParsedType>,
    /// What the latest typed pointer points to. An old `byval` names no type, and means this one.
    pub last_pointee: ParsedType,
}

impl Reader<'_> {
    /// A scalar, or a vector or pointer type that the lexer took as one token.
    #[inline]
    pub fn simple_type(&mut self, token: Token) -> Result<Type> {
        match self.bytes(token) {
            b"i32" => Ok(Type::I32),
            b"float" => Ok(Type::Float),
            _ => self.rarer_simple_type(token),
        }
    }

    fn rarer_simple_type(&mut self, token: Token) -> Result<Type> {
        let text = self.bytes(token);
        match text {
            [b'i', digits @ ..] => build::int_type(decimal(digits).unwrap_or(u64::MAX), self.span(token)),
            // `ptr addrspace(N)`, with one digit.
            [b'p', .., digit, b')'] => {
                let span = self.span(token.part(text.len() - 2..text.len() - 1));
                self.builder.numbered_pointer((digit - b'0').into(), span)
            }
            // `<N x T>`
            [b'<', rest @ ..] => {
                let count_end = 1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let element = self.simple_type(token.part(count_end + " x ".len()..text.len() - 1))?;
                self.vector_type(token.part(1..count_end), element)
            }
            b"half" => Ok(Type::Half),
            b"bfloat" => Ok(Type::BFloat),
            b"fp128" => Ok(Type::FP128),
            b"token" => Ok(Type::TOKEN),
            [b'b', digits @ ..] => self.builder.byte_type(decimal(digits).unwrap_or(u64::MAX), self.span(token)),
            _ => Ok(Type::Double),
        }
    }

    pub fn address_space(&mut self, number: Token) -> Result<AddrSpace> {
        self.builder.address_space(self.number(number)?, self.span(number))
    }

    /// The space that AMDGPU's data layout has for allocas (`"A"`), globals (`"G"`) or code (`"P"`).
    pub fn symbolic_address_space(&self, name: Token) -> Result<AddrSpace> {
        Ok(match unquoted(self.text(name)) {
            "A" => AddrSpace::Private,
            "G" => AddrSpace::Global,
            "P" => AddrSpace::Flat,
            other => bail!(self.span(name), "there is no address space named `{other}`"),
        })
    }

    pub fn typed_pointer(&mut self, pointee: ParsedType, space: Option<AddrSpace>) -> ParsedType {
        self.types.last_pointee = pointee;
        ParsedType::Known(match pointee {
            ParsedType::Function => self.builder.typed_function_pointer(space),
            _ => self.builder.typed_pointer(space),
        })
    }

    pub fn vector_type(&self, lanes: Token, element: Type) -> Result<Type> {
        build::vector_type(element, self.number(lanes)?, self.span(lanes))
    }

    pub fn array_type(&mut self, count: Token, element: ParsedType) -> Result<ParsedType> {
        let count = self.number(count)?;
        Ok(ParsedType::Aggregate(self.types.aggregates.push(ParsedAggregate::Array { element, count })))
    }

    /// The struct of the fields on the stack from `start`.
    pub fn struct_type(&mut self, start: usize, packing: Packing) -> ParsedType {
        let fields = self.types.fields.split_off(start);
        ParsedType::Aggregate(self.types.aggregates.push(ParsedAggregate::Struct { fields, packing }))
    }

    pub fn define_type(&mut self, name: Token, ty: ParsedType) -> Result<()> {
        let earlier = self.types.named.insert(type_key(self.text(name)), ty);
        if earlier.is_some() {
            bail!(self.span(name), "the type `{}` is defined twice", self.text(name));
        }
        Ok(())
    }

    /// Makes a type that is used at `span`. Every struct that it names must be defined by now.
    #[inline]
    pub fn resolve(&mut self, ty: ParsedType, span: Span) -> Result<Type> {
        match ty {
            ParsedType::Known(known) => Ok(known),
            _ => self.resolve_at_depth(ty, span, 0),
        }
    }

    fn resolve_at_depth(&mut self, ty: ParsedType, span: Span, depth: u64) -> Result<Type> {
        // A name and its definition make one level of nesting. The limit also ends a struct that holds itself.
        limits::NESTING.check(depth / 2, span)?;
        match ty {
            ParsedType::Known(known) => Ok(known),
            ParsedType::Named(name) => self.resolve_name(name, span, depth + 1),
            ParsedType::Aggregate(id) => self.resolve_aggregate(id, span, depth + 1),
            ParsedType::Function => bail!(span, "a function type cannot stand here"),
            ParsedType::Opaque => Ok(self.builder.opaque_struct_type()),
        }
    }

    fn resolve_name(&mut self, name: Token, span: Span, depth: u64) -> Result<Type> {
        let key = type_key(self.text(name));
        let Some(&definition) = self.types.named.get(key) else {
            bail!(self.span(name), "the type `{}` is not defined before this use", self.text(name));
        };
        let known = self.resolve_at_depth(definition, span, depth)?;
        self.types.named.insert(key, ParsedType::Known(known));
        Ok(known)
    }

    fn resolve_aggregate(&mut self, id: ParsedAggregateId, span: Span, depth: u64) -> Result<Type> {
        match self.types.aggregates[id].clone() {
            ParsedAggregate::Array { element, count } => {
                let element = self.resolve_at_depth(element, span, depth)?;
                self.builder.array_type(element, count, span)
            }
            ParsedAggregate::Struct { fields, packing } => {
                let mut resolved = Vec::with_capacity(fields.len());
                for field in fields {
                    resolved.push(self.resolve_at_depth(field, span, depth)?);
                }
                self.builder.struct_type(&resolved, packing, span)
            }
        }
    }
}

/// The key of a named type. A number keeps its sigil and any quotes, since `%"0"` and `%0` are two types.
fn type_key(token: &str) -> &str {
    let name = unquoted(token);
    if is_all_digits(name) { token } else { name }
}
