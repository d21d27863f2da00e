//! Reads types. A typed pointer becomes opaque at once, and a struct or array is interned when it is first needed.

use super::{Reader, Token, bare, decimal};
use crate::diag::{Result, Span, bail};
use crate::ir::{AddrSpace, Type};
use crate::limits;
use rustc_hash::FxHashMap;

/// A type as written, which may name structs that are defined later.
#[derive(Clone, Copy, Default)]
pub enum Ty {
    Known(Type),
    Named(Token),
    /// An index into `NamedTypes::pending`.
    Pending(u32),
    Function,
    #[default]
    Unsized,
}

enum Pending {
    Struct(Vec<Ty>, bool),
    Array(Ty, u64),
}

#[derive(Default)]
pub struct NamedTypes<'src> {
    names: FxHashMap<&'src str, Ty>,
    pending: Vec<Pending>,
}

impl Reader<'_> {
    /// A scalar, or a vector or pointer type that the lexer took whole.
    #[inline]
    pub fn simple_type(&mut self, token: Token) -> Result<Type> {
        match token.bytes(self.module.source) {
            b"i32" => Ok(Type::I32),
            b"float" => Ok(Type::Float),
            _ => self.rarer_type(token),
        }
    }

    fn rarer_type(&mut self, token: Token) -> Result<Type> {
        let part = |start: usize, end: usize| Token {
            start: token.start + start as u32,
            end: token.start + end as u32,
            ..token
        };
        let text = token.bytes(self.module.source);
        match text {
            [b'i', digits @ ..] => {
                let bits = decimal(digits).unwrap_or(u64::MAX);
                limits::INTEGER_SIZE.check(bits, token.span())?;
                if bits == 0 {
                    bail!(token.span(), "an integer has at least one bit");
                }
                Ok(Type::Int(bits as u32))
            }
            // A buffer's descriptor, in the form that the older intrinsics take.
            b"ptr addrspace(8)" => Ok(Type::vector(Type::I32, 4)),
            [b'p', ..] => {
                let space = self.space(part(text.len() - 2, text.len() - 1))?;
                Ok(self.opaque_pointer(Some(space)))
            }
            [b'<', rest @ ..] => {
                let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let element = self.simple_type(part(1 + digits + " x ".len(), text.len() - 1))?;
                self.vector_type(part(1, 1 + digits), element)
            }
            b"half" => Ok(Type::Half),
            b"bfloat" => Ok(Type::BFloat),
            _ => Ok(Type::Double),
        }
    }

    pub fn space(&mut self, text: Token) -> Result<AddrSpace> {
        let number = self.number(text)?;
        self.age.uses_space_2 |= number == 2;
        match u32::try_from(number).ok().and_then(AddrSpace::from_number) {
            Some(space) => Ok(self.renumber(space)),
            None => bail!(text.span(), "address space {number} is not supported"),
        }
    }

    /// The space that this module means by a space's present number.
    pub fn renumber(&self, space: AddrSpace) -> AddrSpace {
        match space {
            _ if !self.module.old_address_spaces => space,
            AddrSpace::Flat => AddrSpace::Private,
            AddrSpace::Region => AddrSpace::Constant,
            AddrSpace::Constant => AddrSpace::Flat,
            AddrSpace::Private => AddrSpace::Region,
            _ => space,
        }
    }

    pub fn opaque_pointer(&mut self, space: Option<AddrSpace>) -> Type {
        self.age.opaque_pointers = true;
        Type::Ptr(space.unwrap_or(self.renumber(AddrSpace::Flat)))
    }

    pub fn typed_pointer(&mut self, pointee: Ty, space: Option<AddrSpace>) -> Ty {
        self.age.typed_pointers = true;
        self.last_pointee = pointee;
        let default = if let Ty::Function = pointee { AddrSpace::Flat } else { self.renumber(AddrSpace::Flat) };
        Ty::Known(Type::Ptr(space.unwrap_or(default)))
    }

    pub fn vector_type(&self, count: Token, element: Type) -> Result<Type> {
        let lanes = self.number(count)?;
        limits::VECTOR_LENGTH.check(lanes, count.span())?;
        limits::VECTOR_SIZE.check(lanes * u64::from(element.bits()), count.span())?;
        if lanes == 0 || !element.is_scalar() {
            bail!(count.span(), "a vector holds one or more integers, floats or pointers");
        }
        Ok(Type::vector(element, lanes as u32))
    }

    pub fn array_type(&mut self, count: Token, element: Ty) -> Result<Ty> {
        Ok(self.defer(Pending::Array(element, self.number(count)?)))
    }

    pub fn struct_type(&mut self, start: usize, packed: bool) -> Ty {
        let fields = self.fields.split_off(start);
        self.defer(Pending::Struct(fields, packed))
    }

    fn defer(&mut self, aggregate: Pending) -> Ty {
        self.named_types.pending.push(aggregate);
        Ty::Pending(self.named_types.pending.len() as u32 - 1)
    }

    pub fn define_type(&mut self, name: Token, ty: Ty) -> Result<()> {
        if self.named_types.names.insert(type_name(self.text(name)), ty).is_some() {
            bail!(name.span(), "the type `{}` is defined twice", self.text(name));
        }
        Ok(())
    }

    #[inline]
    pub fn resolve(&mut self, ty: Ty, at: Span) -> Result<Type> {
        if let Ty::Known(known) = ty { Ok(known) } else { self.resolve_within(ty, at, 0) }
    }

    fn resolve_within(&mut self, ty: Ty, at: Span, depth: u64) -> Result<Type> {
        // A level of nesting is a name and its definition. A struct that holds itself ends here too.
        limits::NESTING.check(depth / 2, at)?;
        let resolved = match ty {
            Ty::Known(known) => return Ok(known),
            Ty::Function => bail!(at, "a function type cannot stand here"),
            Ty::Unsized => self.module.types.structure(&[], false),
            Ty::Named(text) => {
                let name = type_name(self.text(text));
                let Some(&definition) = self.named_types.names.get(name) else {
                    bail!(text.span(), "the type `{}` is not defined before this use", self.text(text));
                };
                let known = self.resolve_within(definition, at, depth + 1)?;
                self.named_types.names.insert(name, Ty::Known(known));
                known
            }
            Ty::Pending(index) => match &self.named_types.pending[index as usize] {
                &Pending::Array(element, count) => {
                    let element = self.resolve_within(element, at, depth + 1)?;
                    self.module.types.array(element, count)
                }
                Pending::Struct(fields, packed) => {
                    let (fields, packed) = (fields.clone(), *packed);
                    let fields = fields.into_iter().map(|field| self.resolve_within(field, at, depth + 1));
                    let fields = fields.collect::<Result<Vec<_>>>()?;
                    self.module.types.structure(&fields, packed)
                }
            },
        };
        limits::TYPE_SIZE.check(self.module.types.store_size(resolved), at)?;
        limits::NESTING.check(self.module.types.depth(resolved).into(), at)?;
        Ok(resolved)
    }
}

/// The key of a named type. A quoted number keeps its quotes, since `%"0"` and `%0` are two types.
fn type_name(token: &str) -> &str {
    let name = bare(token);
    if name.bytes().all(|byte| byte.is_ascii_digit()) { token } else { name }
}
