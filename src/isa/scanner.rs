//! Reads the smallest parts of one line of assembly: punctuation, words, numbers and the names of registers.

use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::constant::{INV_2PI_CODE, InlineFloat};
use super::syntax::SPECIAL_REGISTERS;
use super::{Reg, Type};

/// The error is a message for the user.
pub type Parsed<T> = Result<T, String>;

/// The widest tuple of registers that assembly can name.
const MAX_TUPLE_DWORDS: u16 = 32;

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_character)
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$')
}

impl Reg {
    /// Reads a register's name, such as `v7`, `s[4:5]` or `vcc`.
    pub fn named(name: &str) -> Option<Reg> {
        let name = name.trim();
        Reg::special_named(name).or_else(|| Reg::numbered_named(name))
    }

    fn special_named(name: &str) -> Option<Reg> {
        SPECIAL_REGISTERS.into_iter().find_map(|(full_name, reg)| {
            let short_name = full_name.trim_start_matches("src_");
            match name.strip_prefix(full_name).or(name.strip_prefix(short_name))? {
                "" => Some(reg),
                "_lo" if reg.width() == 2 => Some(reg.lo()),
                "_hi" if reg.width() == 2 => Some(reg.hi()),
                _ => None,
            }
        })
    }

    fn numbered_named(name: &str) -> Option<Reg> {
        let (prefix, indices) = name.split_at(name.find(|next: char| !next.is_ascii_lowercase())?);
        let (first, last) = match indices.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(range) => range.split_once(':').unwrap_or((range, range)),
            None => (indices, indices),
        };
        let first: u16 = first.trim().parse().ok()?;
        let last: u16 = last.trim().parse().ok()?;
        if last < first || last - first >= MAX_TUPLE_DWORDS {
            return None;
        }
        let width = (last - first + 1) as u8;
        match prefix {
            "v" if last < Reg::VGPRS => Some(Reg::vgpr(first, width)),
            "a" | "acc" if last < Reg::VGPRS => Some(Reg::agpr(first, width)),
            "ttmp" if last < Reg::TTMPS => Some(Reg::ttmp(first, width)),
            "s" if last < Reg::SGPRS => Some(Reg::sgpr(first, width)),
            _ => None,
        }
    }
}

/// A position in a line. Each method skips spaces first, and one that returns `None` or `false` consumes nothing.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Scanner<'a> {
        Scanner { rest: line }
    }

    /// The text that is yet to be read.
    pub fn rest(&self) -> &'a str {
        self.rest.trim_start()
    }

    pub fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether a number without a sign comes next.
    pub fn is_at_digits(&self) -> bool {
        self.rest().starts_with(|next: char| next.is_ascii_digit() || next == '.')
    }

    /// Consumes `text` if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest().strip_prefix(text) else { return false };
        self.rest = rest;
        true
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("'{text}'"))) }
    }

    /// The message that `what` should have come next.
    pub fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at '{rest}'"),
        }
    }

    /// Empty if no word comes next.
    pub fn word(&mut self) -> &'a str {
        let text = self.rest();
        let (word, rest) = text.split_at(text.find(|next| !is_word_character(next)).unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    /// Consumes the next word if it is among `names`, and returns its position there.
    pub fn one_of(&mut self, names: &[&str]) -> Option<usize> {
        let mut ahead = *self;
        let word = ahead.word();
        let position = names.iter().position(|&name| name == word)?;
        *self = ahead;
        Some(position)
    }

    pub fn reg(&mut self) -> Option<Reg> {
        let mut ahead = *self;
        let word = ahead.word();
        if let Some(name) = word.strip_suffix(".l").or(word.strip_suffix(".h")) {
            // The half is left for the caller.
            ahead.rest = &self.rest()[name.len()..];
        } else if ahead.rest.starts_with('[') {
            (_, ahead.rest) = ahead.rest.split_once(']')?;
        }
        let reg = Reg::named(&self.rest[..self.rest.len() - ahead.rest.len()])?;
        *self = ahead;
        Some(reg)
    }

    /// One integer in any base, perhaps negative.
    fn number(&mut self) -> Parsed<i64> {
        let mut ahead = *self;
        let is_negative = ahead.eat("-");
        let word = ahead.word();
        let magnitude = match word.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
            Some(("0b", digits)) => u64::from_str_radix(digits, 2),
            _ if word.starts_with('0') => u64::from_str_radix(word, 8),
            _ => word.parse(),
        };
        let magnitude = magnitude.map_err(|_| self.expected("a number"))? as i64;
        *self = ahead;
        Ok(if is_negative { magnitude.wrapping_neg() } else { magnitude })
    }

    /// A sum of products of numbers.
    pub fn integer(&mut self) -> Parsed<i64> {
        let mut sum = self.product()?;
        // A minus is left for the next number, as its sign.
        while self.eat("+") || self.rest().starts_with('-') {
            sum = sum.wrapping_add(self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<i64> {
        let mut product = self.number()?;
        while self.eat("*") {
            product = product.wrapping_mul(self.number()?);
        }
        Ok(product)
    }

    pub fn integer_in(&mut self, least: i64, most: i64) -> Parsed<i64> {
        let value = self.integer()?;
        if !(least..=most).contains(&value) {
            return Err(format!("{value} is not within {least} to {most}"));
        }
        Ok(value)
    }

    /// A number with a point or an exponent, as the bits that an operand of this type has for it.
    pub fn float(&mut self, ty: Type) -> Option<u64> {
        let text = self.rest();
        let end = text.find(|next: char| !next.is_ascii_digit() && !".eE+-".contains(next)).unwrap_or(text.len());
        let (number, rest) = text.split_at(end);
        if !number.contains(['.', 'e', 'E']) {
            return None;
        }
        let double = Double::from_bits(number.parse::<f64>().ok()?.to_bits().into());
        self.rest = rest;

        let inv_2pi = InlineFloat::with_code(INV_2PI_CODE);
        let mut is_inexact = false;
        let bits = match ty {
            Type::F16 | Type::B16 | Type::PackedF16 => {
                FloatConvert::<Half>::convert(double, &mut is_inexact).value.to_bits()
            }
            Type::Bf16 | Type::PackedBf16 => {
                FloatConvert::<Single>::convert(double, &mut is_inexact).value.to_bits() >> 16
            }
            _ if ty.bits() == 32 => FloatConvert::<Single>::convert(double, &mut is_inexact).value.to_bits(),
            // The usual spelling of 1/2π has too few digits for an f64.
            _ if number == inv_2pi.text => inv_2pi.double.into(),
            _ => double.to_bits(),
        };
        Some(bits as u64)
    }
}
