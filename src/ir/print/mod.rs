//! Prints a module as text that LLVM 22 and the reader both accept.

mod function;
mod symbols;

use super::*;
use cranelift_entity::EntityRef;
pub use function::Printer;
use std::fmt::{self, Display, Formatter, Write};

pub fn print(module: &Module) -> String {
    fmt::from_fn(|out| symbols::module(module, out)).to_string()
}

/// One function, whose body need not be in the module.
pub fn print_function(module: &Module, id: FuncId, body: &Body) -> String {
    fmt::from_fn(|out| symbols::function(module, id, body, &mut Default::default(), out)).to_string()
}

/// Displays a type. A struct that holds aggregates goes by a name, or its text could grow exponentially.
#[derive(Clone, Copy)]
pub struct TypeName<'a>(&'a Types, Type);

impl Types {
    pub fn name(&self, ty: Type) -> TypeName<'_> {
        TypeName(self, ty)
    }

    fn has_name(&self, id: AggregateId) -> bool {
        matches!(self[id], Aggregate::Struct { .. }) && self.depth(Type::Aggregate(id)) > 1
    }

    fn definition(&self, id: AggregateId) -> impl Display {
        fmt::from_fn(move |out| match &self[id] {
            Aggregate::Array { element, count } => write!(out, "[{count} x {}]", self.name(*element)),
            Aggregate::Struct { fields, .. } => {
                let (open, close) = self.brackets(Type::Aggregate(id));
                write!(out, "{open}{}{close}", list(fields.iter().map(|&field| self.name(field))))
            }
        })
    }

    /// What stands round the members of a constant.
    fn brackets(&self, ty: Type) -> (&'static str, &'static str) {
        let Type::Aggregate(id) = ty else { return ("<", ">") };
        match self[id] {
            Aggregate::Array { .. } => ("[", "]"),
            Aggregate::Struct { packing: Packing::Aligned, .. } => ("{ ", " }"),
            Aggregate::Struct { packing: Packing::Packed, .. } => ("<{ ", " }>"),
        }
    }
}

impl Display for TypeName<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let TypeName(types, ty) = *self;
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

/// Items with commas between them.
fn list<T: Display>(items: impl Iterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |out| {
        items
            .clone()
            .enumerate()
            .try_for_each(|(index, item)| write!(out, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}

fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('"')?;
        for byte in text.bytes() {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => out.write_char(byte.into())?,
                _ => write!(out, "\\{byte:02X}")?,
            }
        }
        out.write_char('"')
    })
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)
}

/// A name, quoted if it must be.
pub(super) fn identifier(name: &str) -> impl Display {
    let is_plain = name.bytes().all(is_name_byte) && name.starts_with(|first: char| !first.is_ascii_digit());
    fmt::from_fn(move |out| if is_plain { out.write_str(name) } else { quoted(name).fmt(out) })
}

/// The names of flags, in lower case and each after a space.
fn words<T: bitflags::Flags + Copy>(flags: T) -> impl Display {
    fmt::from_fn(move |out| flags.iter_names().try_for_each(|(name, _)| write!(out, " {}", name.to_ascii_lowercase())))
}

/// A parameter's attributes, each after a space.
fn attributes(types: &Types, param: Param) -> impl Display {
    let pointing = ParamAttrs::BYVAL | ParamAttrs::BYREF | ParamAttrs::SRET;
    fmt::from_fn(move |out| {
        words(param.attrs - pointing).fmt(out)?;
        for attr in param.attrs & pointing {
            write!(out, "{}({})", words(attr), types.name(param.pointee))?;
        }
        param.align.iter().try_for_each(|align| write!(out, " align {}", align.bytes()))
    })
}

/// An integer or a float with these bits.
fn number(ty: Type, bits: num_bigint::BigUint) -> impl Display {
    fmt::from_fn(move |out| {
        let low = bits.iter_u64_digits().next().unwrap_or(0);
        let double = match ty {
            Type::I1 => return (low == 1).fmt(out),
            Type::Int(width) if bits.bit((width - 1).into()) => {
                return write!(out, "-{}", (num_bigint::BigUint::from(1u8) << width) - &bits);
            }
            Type::Int(_) => return bits.fmt(out),
            Type::Half => return write!(out, "0xH{low:04X}"),
            Type::BFloat => return write!(out, "0xR{low:04X}"),
            // Widening would quiet a NaN.
            Type::Float if f32::from_bits(low as u32).is_nan() => {
                f64::from_bits(low >> 31 << 63 | 0x7ff << 52 | low << 41 >> 12)
            }
            Type::Float => f32::from_bits(low as u32).into(),
            _ => f64::from_bits(low),
        };
        let decimal = format!("{double:.6e}");
        match decimal.split_once('e').filter(|_| decimal.parse() == Ok(double)) {
            Some((digits, exponent)) => write!(out, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0)),
            None => write!(out, "0x{:016X}", double.to_bits()),
        }
    })
}
