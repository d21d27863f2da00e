//! Decodes the text of single tokens: names, strings and integers.

use super::{Reader, Token};
use crate::diag::{Error, Result};
use num_bigint::BigUint;
use std::borrow::Cow;

impl<'src> Reader<'src> {
    /// A name or a string, without its sigil or quotes, and with its escapes decoded.
    pub fn string(&self, token: Token) -> Cow<'src, str> {
        let text = unquoted(self.text(token));
        match unescape(text) {
            Cow::Borrowed(_) => text.into(),
            Cow::Owned(bytes) => match String::from_utf8(bytes) {
                Ok(string) => string.into(),
                Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned().into(),
            },
        }
    }

    /// An unsigned number, such as a length or an alignment.
    pub fn number(&self, token: Token) -> Result<u64> {
        decimal(self.bytes(token)).ok_or_else(|| Error::new(self.span(token), "this number is out of range"))
    }

    /// The number after the sigil of `#3` or `!12`.
    pub fn id_number(&self, token: Token) -> Result<u64> {
        self.number(token.part(1..token.len()))
    }
}

/// The value of a run of digits, if it is one and fits.
pub fn decimal(digits: &[u8]) -> Option<u64> {
    let mut number: u64 = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
    }
    Some(number)
}

pub fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The `x` in each of the tokens `"x":`, `"x"`, `%"x"`, `x:` and `%x`, whatever the sigil.
pub fn unquoted(token: &str) -> &str {
    let end = token.len();
    match token.as_bytes() {
        [b'"', .., b':'] => &token[1..end - 2],
        [b'"', ..] => &token[1..end - 1],
        [_, b'"', ..] => &token[2..end - 1],
        [.., b':'] => &token[..end - 1],
        _ => &token[1..],
    }
}

/// Decodes `\\` and `\` with two hexadecimal digits. Any other backslash stands for itself.
pub fn unescape(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    while let Some(backslash) = memchr::memchr(b'\\', rest) {
        let (byte, after) = match &rest[backslash + 1..] {
            [b'\\', after @ ..] => (b'\\', after),
            [high, low, after @ ..] if let Some(byte) = hex_byte([*high, *low]) => (byte, after),
            after => (b'\\', after),
        };
        bytes.reserve(rest.len());
        bytes.extend_from_slice(&rest[..backslash]);
        bytes.push(byte);
        rest = after;
    }
    if bytes.is_empty() {
        return rest.into();
    }
    bytes.extend_from_slice(rest);
    bytes.into()
}

fn hex_byte(digits: [u8; 2]) -> Option<u8> {
    let mut byte = [0];
    const_hex::decode_to_slice(digits, &mut byte).ok()?;
    Some(byte[0])
}

/// The value of a decimal integer literal whose magnitude fits 64 bits.
#[inline]
pub fn small_integer(literal: &[u8]) -> Option<i128> {
    match literal {
        [b'-', digits @ ..] => Some(-i128::from(decimal(digits)?)),
        digits => Some(decimal(digits)?.into()),
    }
}

/// The bits of any integer literal. A negative one is in two's complement, of `width` bits or more.
pub fn big_integer(literal: &str, width: u32) -> BigUint {
    let parse = |digits: &str, radix| BigUint::parse_bytes(digits.as_bytes(), radix).expect("the lexer passes digits");
    if let Some(digits) = literal.strip_prefix("u0x") {
        return parse(digits, 16);
    }
    let magnitude = if let Some(digits) = literal.strip_prefix("s0x") {
        // The highest bit that is set is the sign.
        let bits = parse(digits, 16);
        if bits == BigUint::ZERO {
            return bits;
        }
        (BigUint::from(1u8) << bits.bits()) - bits
    } else if let Some(digits) = literal.strip_prefix('-') {
        parse(digits, 10)
    } else {
        return parse(literal, 10);
    };
    (BigUint::from(1u8) << magnitude.bits().max(width.into())) - magnitude
}
