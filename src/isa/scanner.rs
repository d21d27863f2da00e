//! Reads the smallest parts of one line of assembly: punctuation, words, numbers and strings.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use super::Constants;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub column: Column,
    /// For the user.
    pub message: String,
}

pub type Parsed<T> = Result<T, SyntaxError>;

/// A place in a line. It is kept as the number of bytes that follow it, which is the same in every tail of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub bytes_after: usize,
}

impl Column {
    pub fn error(self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { column: self, message: message.into() }
    }
}

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte)
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// A position in a line. Each method skips spaces first, and one that returns `None` or `false` consumes nothing.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    /// It starts with no space.
    rest: &'a str,
    pub(super) constants: Option<&'a Constants>,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Scanner<'a> {
        Scanner { rest: line.trim_ascii_start(), constants: None }
    }

    /// A scanner that reads these symbols as the numbers that they stand for.
    pub fn with_constants(line: &'a str, constants: &'a Constants) -> Scanner<'a> {
        Scanner { constants: Some(constants), ..Scanner::new(line) }
    }

    /// The text that is yet to be read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn column(&self) -> Column {
        Column { bytes_after: self.rest.len() }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.rest.starts_with(text)
    }

    /// Consumes so many bytes, and returns them.
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_ascii_start();
        taken
    }

    /// Consumes `text` if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.is_at(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("'{text}'"))) }
    }

    pub fn expect_end(&self) -> Parsed<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// The error that `what` should have come next.
    pub fn expected(&self, what: &str) -> SyntaxError {
        const MOST_QUOTED: usize = 60;
        self.error(match self.rest[..self.rest.floor_char_boundary(MOST_QUOTED)].trim_end() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at '{rest}'"),
        })
    }

    /// An error about what comes next.
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        self.column().error(message)
    }

    /// Empty if no word comes next.
    pub fn next_word(&self) -> &'a str {
        &self.rest[..self.rest.bytes().take_while(|&byte| is_word_byte(byte)).count()]
    }

    /// Consumes [`Scanner::next_word`].
    pub fn word(&mut self) -> &'a str {
        self.take(self.next_word().len())
    }

    /// Consumes the next word if it is among `names`, and returns its position there.
    pub fn one_of(&mut self, names: &[&str]) -> Option<usize> {
        let word = self.next_word();
        let position = names.iter().position(|&name| name == word)?;
        self.take(word.len());
        Some(position)
    }

    /// Like [`Scanner::one_of`], where one of the names must come next.
    pub fn expect_one_of(&mut self, names: &[&str]) -> Parsed<usize> {
        self.one_of(names).ok_or_else(|| self.expected(&names.join(", ")))
    }

    /// Consumes a word and the `(` after it, if they come next.
    pub fn eat_call(&mut self, name: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.eat(name) && ahead.eat("(");
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// Digits in any base. LLVM also takes, and ignores, the suffixes of C.
    pub(super) fn number(&mut self) -> Parsed<i64> {
        let word = self.next_word().trim_end_matches(['U', 'L', 'u', 'l']);
        let magnitude = match word.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
            Some(("0b" | "0B", digits)) => u64::from_str_radix(digits, 2),
            _ if word.starts_with('0') => u64::from_str_radix(word, 8),
            _ => word.parse(),
        };
        let magnitude = magnitude.map_err(|_| self.expected("a number of at most 64 bits"))?;
        self.word();
        Ok(magnitude as i64)
    }

    /// A number with a point or an exponent, perhaps negative.
    pub fn float(&mut self) -> Option<f64> {
        let mut ahead = *self;
        let sign = if ahead.eat("-") { -1.0 } else { 1.0 };
        let word = ahead.next_word();
        let is_hex = word.starts_with("0x") || word.starts_with("0X");
        let exponent = if is_hex { ['p', 'P'] } else { ['e', 'E'] };
        let starts_with_digit = word.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
        if !starts_with_digit || !word.contains('.') && !word.contains(exponent) {
            return None;
        }

        // The sign of an exponent ends the word, but not the number.
        let mut length = word.len();
        if word.ends_with(exponent) && ahead.rest[length..].starts_with(['+', '-']) {
            length += 1 + ahead.rest[length + 1..].bytes().take_while(u8::is_ascii_digit).count();
        }
        let text = ahead.take(length);
        let magnitude = match is_hex {
            true => f64::from_bits(text.parse::<Double>().ok()?.to_bits() as u64),
            false => text.parse().ok()?,
        };
        *self = ahead;
        Some(sign * magnitude)
    }

    /// Text in double quotes, with the escapes of C undone.
    pub fn string(&mut self) -> Parsed<Vec<u8>> {
        self.quoted(b'"')
    }

    pub(super) fn quoted(&mut self, quote: u8) -> Parsed<Vec<u8>> {
        let Some((_, mut rest)) = self.rest.as_bytes().split_first().filter(|&(&first, _)| first == quote) else {
            return Err(self.expected("a string"));
        };
        let mut bytes = Vec::new();
        loop {
            match *rest.split_off_first().ok_or_else(|| self.error("this quotation does not end"))? {
                b'\\' => {
                    let backslash = Column { bytes_after: rest.len() + 1 };
                    bytes.push(escaped_byte(&mut rest).ok_or_else(|| backslash.error("this escape is not known"))?);
                }
                byte if byte == quote => break,
                byte => bytes.push(byte),
            }
        }
        self.take(self.rest.len() - rest.len());
        Ok(bytes)
    }
}

/// Consumes what follows a backslash.
fn escaped_byte(rest: &mut &[u8]) -> Option<u8> {
    let digits = |rest: &mut &[u8], radix: u32, most: usize| {
        let values = rest.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        let count = values.clone().count();
        let value = values.fold(0u32, |value, digit| value.wrapping_mul(radix).wrapping_add(digit));
        *rest = &rest[count..];
        (count > 0).then_some(value as u8)
    };
    if let Some(byte) = digits(rest, 8, 3) {
        return Some(byte);
    }
    match *rest.split_off_first()? {
        b'x' | b'X' => digits(rest, 16, usize::MAX),
        b'b' => Some(0x08),
        b'f' => Some(0x0c),
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        byte @ (b'"' | b'\'' | b'\\') => Some(byte),
        _ => None,
    }
}
