//! The numeric blocks of a pattern, `[[#%format,NAME:expression]]`, of which each part may be missing.
//!
//! FileCheck's numbers have any size. Here they have 128 bits, and an overflow is an error.

use super::BLANKS;
use super::variables::{Variables, is_name, split_name};
use crate::diag::{Error, Result, Span, bail};

/// Bounds the depth of the parser's and the evaluator's recursion.
const MAX_OPERANDS: usize = 200;
/// A regex cannot repeat a digit more often than this.
const MAX_PRECISION: usize = 255;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Conversion {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

/// How a number is written, as printf's `%#.8x` says it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Format {
    conversion: Conversion,
    /// The least number of digits.
    precision: usize,
    /// `0x` or nothing.
    prefix: &'static str,
}

impl Format {
    /// A regex for any number in this format.
    pub fn regex(self) -> String {
        let (sign, letters) = match self.conversion {
            Conversion::Unsigned => ("", ""),
            Conversion::Signed => ("-?", ""),
            Conversion::LowerHex => ("", "a-f"),
            Conversion::UpperHex => ("", "A-F"),
        };
        let Format { prefix, precision, .. } = self;
        let digit = format!("[0-9{letters}]");
        match precision {
            0 => format!("{sign}{prefix}{digit}+"),
            _ => format!("{sign}{prefix}([1-9{letters}]{digit}*)?{digit}{{{precision}}}"),
        }
    }

    pub fn print(self, number: i128) -> Result<String> {
        if number < 0 && self.conversion != Conversion::Signed {
            bail!(Span::NONE, "{number} is negative, so it needs the format `%d`");
        }
        let Format { prefix, precision, .. } = self;
        let sign = if number < 0 { "-" } else { "" };
        let magnitude = number.unsigned_abs();
        Ok(match self.conversion {
            Conversion::Unsigned | Conversion::Signed => format!("{sign}{magnitude:0precision$}"),
            Conversion::LowerHex => format!("{prefix}{magnitude:0precision$x}"),
            Conversion::UpperHex => format!("{prefix}{magnitude:0precision$X}"),
        })
    }

    /// The value of a text that is in this format.
    pub fn read(self, text: &[u8]) -> Result<i128> {
        let text = String::from_utf8_lossy(text);
        let radix = match self.conversion {
            Conversion::Unsigned | Conversion::Signed => 10,
            Conversion::LowerHex | Conversion::UpperHex => 16,
        };
        let digits = text.strip_prefix(self.prefix).unwrap_or(&text);
        i128::from_str_radix(digits, radix).map_err(|_| Error::plain(format!("{text} is too large")))
    }
}

/// What stands before a block's comma. `%.8` gives a precision, and leaves the rest to the expression.
#[derive(Default)]
struct FormatSpecifier {
    conversion: Option<Conversion>,
    precision: usize,
    prefix: &'static str,
}

impl FormatSpecifier {
    fn parse(text: &str) -> Option<FormatSpecifier> {
        let mut specifier = FormatSpecifier::default();
        let mut rest = text.trim_matches(BLANKS).strip_prefix('%')?;
        if let Some(after) = rest.strip_prefix('#') {
            specifier.prefix = "0x";
            rest = after;
        }
        if let Some(after) = rest.strip_prefix('.') {
            let digits;
            (digits, rest) = split_digits(after, 10);
            specifier.precision = digits.parse().ok().filter(|&precision| precision <= MAX_PRECISION)?;
        }
        specifier.conversion = match (specifier.prefix, rest) {
            ("", "") => None,
            ("", "u") => Some(Conversion::Unsigned),
            ("", "d") => Some(Conversion::Signed),
            (_, "x") => Some(Conversion::LowerHex),
            (_, "X") => Some(Conversion::UpperHex),
            _ => return None,
        };
        Some(specifier)
    }

    /// The block's format, given those of the variables in its expression.
    fn resolve(self, of_variables: &[Format]) -> Result<Format> {
        let FormatSpecifier { conversion, precision, prefix } = self;
        match (conversion, of_variables) {
            (None, [first, others @ ..]) if others.iter().all(|other| other == first) => Ok(*first),
            (None, [_, ..]) => Err(Error::plain("these variables have different formats, so the block must state one")),
            _ => Ok(Format { conversion: conversion.unwrap_or_default(), precision, prefix }),
        }
    }
}

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|next: char| !next.is_digit(radix)).unwrap_or(text.len()))
}

/// Gives nothing on an overflow or a division by zero.
type Operator = fn(i128, i128) -> Option<i128>;

fn function(name: &str) -> Option<Operator> {
    Some(match name {
        "add" => i128::checked_add,
        "sub" => i128::checked_sub,
        "mul" => i128::checked_mul,
        "div" => i128::checked_div,
        "min" => |left, right| Some(left.min(right)),
        "max" => |left, right| Some(left.max(right)),
        _ => return None,
    })
}

#[derive(Clone)]
pub enum Expression {
    Literal(i128),
    Variable(String),
    Binary(Operator, Box<[Expression; 2]>),
}

impl Expression {
    pub fn evaluate(&self, variables: &Variables) -> Result<i128> {
        match self {
            Expression::Literal(number) => Ok(*number),
            Expression::Variable(name) => variables.number(name),
            Expression::Binary(operator, operands) => {
                let result = operator(operands[0].evaluate(variables)?, operands[1].evaluate(variables)?);
                result.ok_or_else(|| Error::plain("this expression overflows or divides by zero"))
            }
        }
    }
}

pub struct NumericBlock {
    pub format: Format,
    /// The variable that takes the matched number.
    pub defined: Option<String>,
    /// The number to match. Without an expression, any number matches.
    pub expression: Option<Expression>,
}

impl NumericBlock {
    /// Reads the text between `[[#` and `]]`. `line` is the value of `@LINE`, which a flag does not have.
    pub fn parse(text: &str, line: Option<usize>, variables: &mut Variables) -> Result<NumericBlock> {
        let invalid = || Error::plain(format!("`[[#{text}]]` is not a valid numeric block"));

        // A comma after a parenthesis separates a function's arguments.
        let (specifier, rest) = match text.split_once(',') {
            Some((before, rest)) if !before.contains('(') => {
                (FormatSpecifier::parse(before).ok_or_else(invalid)?, rest)
            }
            _ => (FormatSpecifier::default(), text),
        };
        let (defined, rest) = match rest.split_once(':') {
            Some((name, rest)) => (Some(name.trim_matches(BLANKS)), rest),
            None => (None, rest),
        };

        let mut parser = Parser { rest: rest.trim_matches(BLANKS), line, variables, formats: vec![], operands: 0 };
        let mut expression = None;
        if !parser.rest.is_empty() {
            parser.eat("==");
            expression = Some(parser.sum()?);
        }
        if !parser.rest.is_empty() || defined.is_some_and(|name| !is_name(name)) {
            return Err(invalid());
        }

        let format = specifier.resolve(&parser.formats)?;
        if let Some(name) = defined {
            variables.declare_number(name, format, line)?;
        }
        Ok(NumericBlock { format, defined: defined.map(String::from), expression })
    }

    /// Reads the older spelling of a line number, which is `[[@LINE]]`, `[[@LINE+n]]` or `[[@LINE-n]]` with no blanks.
    pub fn parse_line_number(text: &str, line: Option<usize>) -> Option<NumericBlock> {
        let offset: i64 = match text.strip_prefix("@LINE")? {
            "" => 0,
            signed if signed.starts_with(['+', '-']) => signed.parse().ok()?,
            _ => return None,
        };
        let expression = Expression::Literal(line? as i128 + i128::from(offset));
        Some(NumericBlock { format: Format::default(), defined: None, expression: Some(expression) })
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: Option<usize>,
    variables: &'a mut Variables,
    /// The format of each variable so far.
    formats: Vec<Format>,
    operands: usize,
}

impl Parser<'_> {
    /// Skips blanks, and then this token if it is next.
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches(BLANKS);
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(Error::plain(format!("this expression lacks a `{token}`"))) }
    }

    fn sum(&mut self) -> Result<Expression> {
        let mut sum = self.operand()?;
        loop {
            let operator: Operator = if self.eat("+") {
                i128::checked_add
            } else if self.eat("-") {
                i128::checked_sub
            } else {
                return Ok(sum);
            };
            sum = Expression::Binary(operator, Box::new([sum, self.operand()?]));
        }
    }

    fn operand(&mut self) -> Result<Expression> {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            bail!(Span::NONE, "an expression may have {MAX_OPERANDS} operands at most");
        }
        if self.eat("(") {
            let inner = self.sum()?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.eat("@LINE") {
            let line = self.line.ok_or_else(|| Error::plain("a flag has no `@LINE`"))?;
            self.formats.push(Format::default());
            return Ok(Expression::Literal(line as i128));
        }

        let Some((name, rest)) = split_name(self.rest) else { return self.literal() };
        self.rest = rest;
        if self.eat("(") {
            return self.call(name);
        }
        self.formats.push(self.variables.declare_number_use(name, self.line)?);
        Ok(Expression::Variable(name.into()))
    }

    fn call(&mut self, name: &str) -> Result<Expression> {
        let operator = function(name).ok_or_else(|| Error::plain(format!("there is no function `{name}`")))?;
        let left = self.sum()?;
        self.expect(",")?;
        let right = self.sum()?;
        self.expect(")")?;
        Ok(Expression::Binary(operator, Box::new([left, right])))
    }

    /// Reads a number as C writes it, so that `010` is eight.
    fn literal(&mut self) -> Result<Expression> {
        let (sign, unsigned) = self.rest.strip_prefix('-').map_or((1, self.rest), |unsigned| (-1, unsigned));
        let (radix, prefix_length) = match unsigned.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', b'0'..=b'9', ..] => (8, 1),
            _ => (10, 0),
        };
        let (digits, rest) = split_digits(&unsigned[prefix_length..], radix);
        let Ok(magnitude) = i128::from_str_radix(digits, radix) else {
            bail!(Span::NONE, "this expression needs a number or a variable at `{}`", self.rest);
        };
        self.rest = rest;
        Ok(Expression::Literal(sign * magnitude))
    }
}
