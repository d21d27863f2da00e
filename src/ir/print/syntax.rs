//! Prints the small pieces of the syntax: lists, names, strings, attributes and numbers.

use crate::ir::{Param, ParamAttrs, Type, Types};
use num_bigint::BigUint;
use std::fmt::{self, Display, Formatter, Write};

/// Items with commas between them.
pub fn list<T: Display>(items: impl Iterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |out| {
        let mut separator = "";
        for item in items.clone() {
            write!(out, "{separator}{item}")?;
            separator = ", ";
        }
        Ok(())
    })
}

pub fn quoted(text: &str) -> impl Display {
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

/// Whether a name may hold this byte without quotes.
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)
}

/// A name, quoted if it must be.
pub fn identifier(name: &str) -> impl Display {
    let is_plain = name.bytes().all(is_name_byte) && name.starts_with(|first: char| !first.is_ascii_digit());
    fmt::from_fn(move |out| if is_plain { out.write_str(name) } else { quoted(name).fmt(out) })
}

/// The names of flags, in lower case and each after a space.
pub fn keywords<T: bitflags::Flags + Copy>(flags: T) -> impl Display {
    fmt::from_fn(move |out| {
        for (name, _) in flags.iter_names() {
            write!(out, " {}", name.to_ascii_lowercase())?;
        }
        Ok(())
    })
}

/// A parameter's attributes, each after a space.
pub fn param_attributes(types: &Types, param: Param) -> impl Display {
    let typed = ParamAttrs::BYVAL | ParamAttrs::BYREF | ParamAttrs::SRET;
    fmt::from_fn(move |out| {
        keywords(param.attrs - typed).fmt(out)?;
        for attr in param.attrs & typed {
            write!(out, "{}({})", keywords(attr), types.name(param.pointee))?;
        }
        if let Some(align) = param.align {
            write!(out, " align {}", align.bytes())?;
        }
        Ok(())
    })
}

/// The number of a pointer type's address space.
pub fn space_number(pointer: Type) -> u32 {
    pointer.space().map_or(0, |space| space as u32)
}

/// The integer or float of a scalar type that has these bits.
pub fn number(ty: Type, bits: BigUint) -> impl Display {
    fmt::from_fn(move |out| {
        let low = bits.iter_u64_digits().next().unwrap_or(0);
        match ty {
            Type::I1 => (low == 1).fmt(out),
            Type::Int(width) if bits.bit((width - 1).into()) => {
                write!(out, "-{}", (BigUint::from(1u8) << width) - &bits)
            }
            Type::Int(_) => bits.fmt(out),
            Type::Half => write!(out, "0xH{low:04X}"),
            Type::BFloat => write!(out, "0xR{low:04X}"),
            Type::Float => write_double(widen(f32::from_bits(low as u32)), out),
            _ => write_double(f64::from_bits(low), out),
        }
    })
}

/// The double that stands for a float in the text. A NaN keeps its payload, which a conversion would make quiet.
fn widen(float: f32) -> f64 {
    if !float.is_nan() {
        return float.into();
    }
    let sign = u64::from(float.to_bits() >> 31);
    let payload = u64::from(float.to_bits() & 0x7f_ffff);
    f64::from_bits((sign << 63) | (0x7ff << 52) | (payload << (52 - 23)))
}

/// Writes a double as LLVM does: in decimal if seven digits give it exactly, and else as its bits.
fn write_double(double: f64, out: &mut Formatter) -> fmt::Result {
    let decimal = format!("{double:.6e}");
    match decimal.split_once('e') {
        Some((digits, exponent)) if decimal.parse() == Ok(double) => {
            write!(out, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
        }
        _ => write!(out, "0x{:016X}", double.to_bits()),
    }
}
