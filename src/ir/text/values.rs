//! Reads operands: the names of values, constants and constant expressions.

use super::floats::float_bits;
use super::literals::{big_integer, small_integer, unescape, unquoted};
use super::{Reader, Token};
use crate::diag::{Error, Result, Span};
use crate::ir::build::Operation;
use crate::ir::{AsmId, Type, Value};
use crate::limits;

/// An operand as it is written, before its type is applied.
#[derive(Clone, Copy)]
pub enum ParsedValue {
    /// `%x`
    Local(Token),
    Integer(Token),
    Literal(Literal, Token),
    /// A vector, struct or array, whose members are on the operand stack from `start`.
    Composite {
        span: Span,
        start: u32,
    },
    Splat {
        span: Span,
        element: Value,
    },
    Expression(Value),
    InlineAsm {
        span: Span,
        id: AsmId,
    },
}

/// The other constants that are one token.
#[derive(Clone, Copy)]
pub enum Literal {
    /// `@x`
    Global,
    Float,
    /// `c"…"`
    Bytes,
    Bool,
    Null,
    /// One such as `undef`.
    AnyType,
}

impl Reader<'_> {
    pub fn span_of(&self, parsed: ParsedValue) -> Span {
        match parsed {
            ParsedValue::Local(token) | ParsedValue::Integer(token) | ParsedValue::Literal(_, token) => {
                self.span(token)
            }
            ParsedValue::Expression(value) => self.builder.body[value].span,
            ParsedValue::Composite { span, .. } | ParsedValue::Splat { span, .. } => span,
            ParsedValue::InlineAsm { span, .. } => span,
        }
    }

    /// The composite that starts at the bracket `open`, and whose members are on the operand stack from `start`.
    pub fn parsed_composite(&self, open: Token, start: usize) -> ParsedValue {
        ParsedValue::Composite { span: self.span(open), start: start as u32 }
    }

    #[inline]
    pub fn push_operand(&mut self, ty: Type, parsed: ParsedValue) -> Result<()> {
        let value = self.value(ty, parsed)?;
        self.inst.operands.push(value);
        Ok(())
    }

    /// Pushes an instruction's second operand, which has the type of the first.
    #[inline]
    pub fn push_second_operand(&mut self, parsed: ParsedValue) -> Result<()> {
        self.push_operand(self.builder.body.ty(self.inst.operands[0]), parsed)
    }

    /// Applies its type to an operand. The two commonest kinds come first.
    #[inline]
    pub fn value(&mut self, ty: Type, parsed: ParsedValue) -> Result<Value> {
        match (parsed, ty) {
            (ParsedValue::Local(name), _) => self.local_value(name, ty),
            (ParsedValue::Integer(literal), Type::Int(_)) => self.integer(literal, ty),
            _ => self.constant(ty, parsed),
        }
    }

    fn integer(&mut self, literal: Token, ty: Type) -> Result<Value> {
        if let Some(number) = small_integer(self.bytes(literal)) {
            return Ok(self.builder.body.const_int(ty, number));
        }
        // A digit holds more than three bits. The limit keeps the conversion, which is quadratic, short.
        limits::INTEGER_SIZE.check(literal.len() as u64 * 3, self.span(literal))?;
        let bits = big_integer(self.text(literal), ty.bits());
        Ok(self.builder.body.const_big(ty, bits))
    }

    fn constant(&mut self, ty: Type, parsed: ParsedValue) -> Result<Value> {
        let value = match parsed {
            ParsedValue::Literal(Literal::Bytes, bytes) => self.byte_string(bytes, ty)?,
            ParsedValue::Literal(kind, token) => self.literal(kind, token, ty),
            ParsedValue::Composite { span, start } => self.composite(ty, start as usize, span)?,
            ParsedValue::Splat { span, element } if ty.is_vector() => {
                let start = self.inst.operands.len();
                self.inst.operands.resize(start + ty.lanes() as usize, element);
                self.composite(ty, start, span)?
            }
            ParsedValue::Expression(value) if self.builder.body.ty(value) == ty => Some(value),
            _ => None,
        };
        value.ok_or_else(|| {
            let ty = self.builder.types().name(ty);
            Error::new(self.span_of(parsed), format!("this is not a value of the type `{ty}`"))
        })
    }

    /// The constant that one token stands for, if it can have this type.
    fn literal(&mut self, kind: Literal, token: Token, ty: Type) -> Option<Value> {
        if let (Literal::Global, Type::Ptr(_)) = (kind, ty) {
            return Some(self.builder.address(self.symbol_name(token), ty, self.span(token)));
        }
        let text = self.text(token);
        let body = &mut self.builder.body;
        Some(match (kind, ty) {
            (Literal::Float, _) => body.const_bits(ty, float_bits(text, ty)?),
            (Literal::Bool, Type::I1) => body.const_bool(text == "true"),
            (Literal::Null, Type::Ptr(_)) => body.const_zero(ty),
            (Literal::AnyType, _) => match text {
                "undef" => body.undef(ty),
                "poison" => body.poison(ty),
                "none" if ty != Type::TOKEN => return None,
                _ => body.const_zero(ty),
            },
            _ => return None,
        })
    }

    /// `c"…"`
    fn byte_string(&mut self, token: Token, ty: Type) -> Result<Option<Value>> {
        let start = self.inst.operands.len();
        for &byte in unescape(unquoted(self.text(token))).iter() {
            self.inst.operands.push(self.builder.body.const_bits(Type::I8, byte.into()));
        }
        self.composite(ty, start, self.span(token))
    }

    /// Takes the operands from `start` off the stack as the members of a constant, if they fit its type.
    fn composite(&mut self, ty: Type, start: usize, span: Span) -> Result<Option<Value>> {
        let value = self.builder.composite(ty, &mut self.inst.operands[start..], span)?;
        self.inst.operands.truncate(start);
        Ok(value)
    }

    /// Takes the operands from `start` off the stack as those of a constant expression.
    pub fn expression(&mut self, operation: Operation, start: usize, span: Span) -> Result<Value> {
        let value = self.builder.expression(operation, &self.inst.operands[start..], span)?;
        self.inst.operands.truncate(start);
        Ok(value)
    }

    pub fn cast_expression(&mut self, keyword: Token, source: Value, to: Type) -> Result<Value> {
        self.builder.cast_expression(self.op(keyword), source, to, self.span(keyword))
    }
}
