//! The expressions of assembly: 64-bit integers and symbols, under the operators of GNU's assembler.
//!
//! The parser folds whatever it can, so an expression that needs no unknown symbol is one [`Expression::Number`].

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Column, Parsed, Scanner};

/// The most operators and brackets that may enclose an operand, so that recursion over an expression is bounded.
const MAX_DEPTH: u32 = 128;

/// What `s_version` takes.
const PREDEFINED: [(&str, i64); 7] = [
    ("UC_VERSION_GFX7", 0),
    ("UC_VERSION_GFX10", 4),
    ("UC_VERSION_GFX11", 6),
    ("UC_VERSION_GFX12", 9),
    ("UC_VERSION_W64_BIT", 1 << 13),
    ("UC_VERSION_W32_BIT", 1 << 14),
    ("UC_VERSION_MDP_BIT", 1 << 15),
];

/// The symbols that stand for known numbers. An assembler changes them while its scanners refer to them.
#[derive(Default)]
pub struct Constants(RefCell<FxHashMap<Box<str>, i64>>);

impl Constants {
    pub fn get(&self, name: &str) -> Option<i64> {
        self.0.borrow().get(name).copied()
    }

    pub fn set(&self, name: &str, value: i64) {
        self.0.borrow_mut().insert(name.into(), value);
    }

    pub fn remove(&self, name: &str) {
        self.0.borrow_mut().remove(name);
    }
}

/// A symbol as the text has it.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    /// Also `.` for the present address, and `1b` or `1f` for a numbered label.
    pub name: Cow<'a, str>,
    /// What asks for a relocation, such as `@rel32@lo`, or nothing.
    pub suffix: &'a str,
    pub column: Column,
}

impl PartialEq for Mention<'_> {
    fn eq(&self, other: &Mention) -> bool {
        self.name == other.name && self.suffix == other.suffix
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression<Symbol> {
    Number(i64),
    Symbol(Symbol),
    /// A unary operator is a binary one with a number on its left: `-x` is `0 - x`, and `~x` is `-1 ^ x`.
    Binary(Operator, Box<[Expression<Symbol>; 2]>),
    Call(Function, Vec<Expression<Symbol>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    LogicalOr,
    LogicalAnd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Or,
    OrNot,
    Xor,
    And,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
}

/// Each operator's spelling and precedence. Unlike in C, `+` binds more loosely than `|`. No spelling starts with one
/// that is listed before it.
const OPERATORS: [(&str, Operator, u8); 20] = [
    ("||", Operator::LogicalOr, 1),
    ("&&", Operator::LogicalAnd, 2),
    ("<<", Operator::ShiftLeft, 6),
    (">>", Operator::ShiftRight, 6),
    ("==", Operator::Equal, 3),
    ("!=", Operator::NotEqual, 3),
    ("<>", Operator::NotEqual, 3),
    ("<=", Operator::LessOrEqual, 3),
    (">=", Operator::GreaterOrEqual, 3),
    ("<", Operator::Less, 3),
    (">", Operator::Greater, 3),
    ("+", Operator::Add, 4),
    ("-", Operator::Subtract, 4),
    ("|", Operator::Or, 5),
    ("!", Operator::OrNot, 5),
    ("^", Operator::Xor, 5),
    ("&", Operator::And, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
];

impl Operator {
    /// A comparison that holds gives -1. Fails with a message for the user.
    pub fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        let truth = |holds: bool| -i64::from(holds);
        Ok(match self {
            Self::Divide | Self::Remainder if right == 0 => return Err("this divides by zero"),
            Self::LogicalOr => (left != 0 || right != 0).into(),
            Self::LogicalAnd => (left != 0 && right != 0).into(),
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::Less => truth(left < right),
            Self::LessOrEqual => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::GreaterOrEqual => truth(left >= right),
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Or => left | right,
            Self::OrNot => left | !right,
            Self::Xor => left ^ right,
            Self::And => left & right,
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => (left as u64).wrapping_shr(right as u32) as i64,
        })
    }
}

/// The functions with which llc adds up a kernel's resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Max,
    Or,
    AlignTo,
    TotalNumVgprs,
    ExtraSgprs,
    Occupancy,
}

/// Each function's name, and its number of arguments if that is fixed.
const FUNCTIONS: [(&str, Function, Option<usize>); 6] = [
    ("max", Function::Max, None),
    ("or", Function::Or, None),
    ("alignto", Function::AlignTo, Some(2)),
    ("totalnumvgprs", Function::TotalNumVgprs, Some(2)),
    ("extrasgprs", Function::ExtraSgprs, Some(3)),
    ("occupancy", Function::Occupancy, Some(7)),
];

impl Function {
    /// `None` if the result depends on the processor.
    pub fn apply(self, arguments: &[i64]) -> Option<i64> {
        match (self, arguments) {
            (Self::Max, _) => arguments.iter().copied().max(),
            (Self::Or, _) => arguments.iter().copied().reduce(|all, next| all | next),
            (Self::AlignTo, &[value, alignment]) => {
                Some((value as u64).checked_next_multiple_of(alignment as u64).unwrap_or(0) as i64)
            }
            _ => None,
        }
    }
}

impl<Symbol> Expression<Symbol> {
    pub fn number(&self) -> Option<i64> {
        if let Expression::Number(value) = self { Some(*value) } else { None }
    }

    /// The same expression with each symbol replaced.
    pub fn try_map<Other, Error>(
        self,
        replace: &mut impl FnMut(Symbol) -> Result<Other, Error>,
    ) -> Result<Expression<Other>, Error> {
        Ok(match self {
            Self::Number(value) => Expression::Number(value),
            Self::Symbol(symbol) => Expression::Symbol(replace(symbol)?),
            Self::Binary(operator, operands) => {
                let [left, right] = *operands;
                Expression::Binary(operator, Box::new([left.try_map(replace)?, right.try_map(replace)?]))
            }
            Self::Call(function, arguments) => {
                let arguments = arguments.into_iter().map(|argument| argument.try_map(replace));
                Expression::Call(function, arguments.collect::<Result<_, _>>()?)
            }
        })
    }
}

pub type Written<'a> = Expression<Mention<'a>>;

fn combine<'a>(operator: Operator, operands: [Written<'a>; 2], column: Column) -> Parsed<Written<'a>> {
    match operands {
        [Expression::Number(left), Expression::Number(right)] => {
            operator.apply(left, right).map(Expression::Number).map_err(|message| column.error(message))
        }
        _ => Ok(Expression::Binary(operator, Box::new(operands))),
    }
}

impl<'a> Scanner<'a> {
    pub fn expression(&mut self) -> Parsed<Written<'a>> {
        self.operation(0, 0)
    }

    /// An expression with no binary operator outside brackets.
    pub(super) fn simple_expression(&mut self) -> Parsed<Written<'a>> {
        self.primary(0)
    }

    /// An expression whose value is known by now.
    pub fn integer(&mut self) -> Parsed<i64> {
        let start = *self;
        self.expression()?
            .number()
            .ok_or_else(|| start.expected("a number, or symbols that are already set to numbers,"))
    }

    pub fn integer_in(&mut self, least: i64, most: i64) -> Parsed<i64> {
        let column = self.column();
        let value = self.integer()?;
        if !(least..=most).contains(&value) {
            return Err(column.error(format!("{value} is not within {least} to {most}")));
        }
        Ok(value)
    }

    /// A word, or any text in quotes.
    pub fn symbol_name(&mut self) -> Parsed<Cow<'a, str>> {
        let start = *self;
        let name = match self.is_at("\"") {
            true => String::from_utf8(self.string()?).map_err(|_| start.error("this name is not UTF-8"))?.into(),
            false => Cow::from(self.word()),
        };
        if name.is_empty() || name.contains('\0') { Err(start.expected("a symbol's name")) } else { Ok(name) }
    }

    /// Operands, joined by operators that bind more tightly than `precedence`.
    fn operation(&mut self, precedence: u8, mut depth: u32) -> Parsed<Written<'a>> {
        let mut left = self.primary(depth)?;
        while self.rest().starts_with(|next: char| next.is_ascii_punctuation() && next != ',')
            && let Some(&(spelling, operator, own)) = OPERATORS.iter().find(|(spelling, ..)| self.is_at(spelling))
            && own > precedence
        {
            let column = self.column();
            self.take(spelling.len());
            // Each operator that is not folded puts all before it one level deeper.
            depth += u32::from(left.number().is_none());
            let right = self.operation(own, depth + 1)?;
            left = combine(operator, [left, right], column)?;
        }
        Ok(left)
    }

    fn primary(&mut self, depth: u32) -> Parsed<Written<'a>> {
        let column = self.column();
        if depth > MAX_DEPTH {
            return Err(self.error(format!("this is past the limit on an expression's depth, which is {MAX_DEPTH}")));
        }
        let unary = |scanner: &mut Scanner<'a>, left, operator| {
            scanner.take(1);
            combine(operator, [Expression::Number(left), scanner.primary(depth + 1)?], column)
        };
        match self.rest().bytes().next() {
            Some(b'+') => unary(self, 0, Operator::Add),
            Some(b'-') => unary(self, 0, Operator::Subtract),
            Some(b'~') => unary(self, -1, Operator::Xor),
            Some(b'!') => combine(Operator::And, [unary(self, 0, Operator::Equal)?, Expression::Number(1)], column),
            Some(b'(') => {
                self.take(1);
                let inner = self.operation(0, depth + 1)?;
                self.expect(")")?;
                Ok(inner)
            }
            Some(b'\'') => match self.quoted(b'\'')?[..] {
                [byte] => Ok(Expression::Number(byte.into())),
                _ => Err(column.error("expected one character between the quotes")),
            },
            Some(b'0'..=b'9') if !names_numbered_label(self.next_word()) => self.number().map(Expression::Number),
            Some(first) if first == b'"' || !self.next_word().is_empty() => self.symbol_or_call(depth),
            _ => Err(self.expected("a number")),
        }
    }

    fn symbol_or_call(&mut self, depth: u32) -> Parsed<Written<'a>> {
        let column = self.column();
        if let Some(&(name, function, count)) = FUNCTIONS.iter().find(|(name, ..)| self.eat_call(name)) {
            let mut arguments = vec![self.operation(0, depth + 1)?];
            while self.eat(",") {
                arguments.push(self.operation(0, depth + 1)?);
            }
            self.expect(")")?;
            if let Some(count) = count.filter(|&count| count != arguments.len()) {
                return Err(column.error(format!("{name} takes {count} arguments")));
            }
            let numbers: Option<Vec<i64>> = arguments.iter().map(Expression::number).collect();
            let value = numbers.and_then(|numbers| function.apply(&numbers));
            return Ok(value.map_or(Expression::Call(function, arguments), Expression::Number));
        }

        let name = self.symbol_name()?;
        let is_suffix = |byte: &u8| self.is_at("@") && (byte.is_ascii_alphanumeric() || *byte == b'@');
        let suffix = self.take(self.rest().bytes().take_while(is_suffix).count());
        let predefined = || PREDEFINED.iter().find(|(other, _)| *other == name).map(|&(_, value)| value);
        match self.constants.and_then(|constants| constants.get(&name)).or_else(predefined) {
            Some(value) if suffix.is_empty() => Ok(Expression::Number(value)),
            _ => Ok(Expression::Symbol(Mention { name, suffix, column })),
        }
    }
}

/// Whether a word is like `1b` or `1f`.
fn names_numbered_label(word: &str) -> bool {
    word.strip_suffix(['b', 'f']).is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}
