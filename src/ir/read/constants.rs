//! Gives operands their types, and reads constants and constant expressions.

use super::{Kind, Reader, Token, bare, decimal, unescape};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::constant::narrow;
use crate::ir::*;
use crate::limits;
use num_bigint::BigUint;

/// An operand as written, before its type is applied.
#[derive(Clone, Copy)]
pub enum Raw {
    Token(Token),
    /// The members stand on the operand stack, from this index.
    Members(Span, u32),
    Splat(Span, Value),
    Made(Value),
    Asm(Span, AsmId),
}

impl Reader<'_> {
    pub fn span_of(&self, raw: Raw) -> Span {
        match raw {
            Raw::Token(token) => token.span(),
            Raw::Made(value) => self.body[value].span,
            Raw::Members(at, _) | Raw::Splat(at, _) | Raw::Asm(at, _) => at,
        }
    }

    #[inline]
    pub fn push(&mut self, ty: Type, raw: Raw) -> Result<()> {
        let value = self.value(ty, raw)?;
        self.operands.push(value);
        Ok(())
    }

    /// The second operand has the first one's type.
    #[inline]
    pub fn push_second(&mut self, raw: Raw) -> Result<()> {
        self.push(self.body.ty(self.operands[0]), raw)
    }

    #[inline]
    pub fn value(&mut self, ty: Type, raw: Raw) -> Result<Value> {
        match (raw, ty) {
            (Raw::Token(name @ Token { kind: Kind::Local, .. }), _) => self.local(name, ty),
            (Raw::Token(digits @ Token { kind: Kind::Int, .. }), Type::Int(_)) => self.integer(digits, ty),
            _ => self.constant(ty, raw),
        }
    }

    fn constant(&mut self, ty: Type, raw: Raw) -> Result<Value> {
        let value = match raw {
            Raw::Token(token) => self.literal(token, ty)?,
            Raw::Members(at, start) => self.composite(at, ty, start as usize)?,
            Raw::Splat(at, element) if ty.is_vector() => {
                let start = self.operands.len();
                self.operands.resize(start + ty.lanes() as usize, element);
                self.composite(at, ty, start)?
            }
            Raw::Made(value) => Some(value).filter(|&value| self.body.ty(value) == ty),
            _ => None,
        };
        value.ok_or_else(|| {
            Error::new(self.span_of(raw), format!("this is not a value of the type `{}`", self.show(ty)))
        })
    }

    fn literal(&mut self, token: Token, ty: Type) -> Result<Option<Value>> {
        Ok(match (token.kind, self.text(token), ty) {
            (Kind::Float, text, _) if ty.is_scalar() && ty.is_float() => {
                float_bits(text, ty).map(|bits| self.body.const_bits(ty, bits.into()))
            }
            (Kind::Global, _, Type::Ptr(_)) => Some(self.address(token, ty)),
            (Kind::Filler, "undef", _) => Some(self.body.undef(ty)),
            (Kind::Filler, "poison", _) => Some(self.body.poison(ty)),
            (Kind::Filler, ..) | (Kind::Null, _, Type::Ptr(_)) => Some(self.body.const_zero(ty)),
            (Kind::Bool, text, Type::I1) => Some(self.body.const_bool(text == "true")),
            (Kind::Bytes, text, _) => {
                let start = self.operands.len();
                for &byte in unescape(bare(text)).iter() {
                    self.operands.push(self.body.const_bits(Type::I8, byte.into()));
                }
                self.composite(token.span(), ty, start)?
            }
            _ => None,
        })
    }

    fn integer(&mut self, text: Token, ty: Type) -> Result<Value> {
        let small = match text.bytes(self.module.source) {
            [b'-', digits @ ..] => decimal(digits).map(|size| -i128::from(size)),
            digits => decimal(digits).map(i128::from),
        };
        if let Some(number) = small {
            return Ok(self.body.const_int(ty, number));
        }
        let literal = self.text(text);
        // A digit holds more than three bits.
        limits::INTEGER_SIZE.check(literal.len() as u64 * 3, text.span())?;
        let (digits, radix) =
            literal.strip_prefix("u0x").map_or((literal.trim_start_matches('-'), 10), |hex| (hex, 16));
        let mut bits = BigUint::parse_bytes(digits.as_bytes(), radix).expect("the lexer passes only digits");
        if literal.starts_with('-') {
            bits = (BigUint::from(1u8) << bits.bits().max(ty.bits().into())) - bits;
        }
        Ok(self.body.const_big(ty, bits))
    }

    /// Takes the operands from `start` as the members of a vector, struct or array, if they fit its type.
    fn composite(&mut self, at: Span, ty: Type, start: usize) -> Result<Option<Value>> {
        let (types, members) = (&self.module.types, &self.operands[start..]);
        let member_types = members.iter().map(|&member| self.body.ty(member));
        let fits = match ty {
            Type::Vector(..) => member_types.eq(std::iter::repeat_n(ty.scalar(), ty.lanes() as usize)),
            Type::Aggregate(_) => member_types.eq(types.members(ty).map(|(member, _)| member)),
            _ => false,
        };
        if !fits {
            return Ok(None);
        }
        self.require_constants(at, start)?;
        // In a function, a member that is an expression is an instruction, and so must be inserted by one.
        let mut computed = vec![];
        for (index, member) in self.operands[start..].iter_mut().enumerate() {
            if self.scope.is_open() && !self.body.is_constant(*member) {
                computed.push((self.body.const_bits(Type::I32, index as u128), *member));
                *member = self.body.poison(self.body.ty(*member));
            }
        }
        let mut value = self.body.constant(Op::Composite, ty, &self.operands[start..]);
        self.operands.truncate(start);
        for (index, member) in computed {
            let op = if ty.is_vector() { Op::InsertElement } else { Op::InsertValue };
            value = self.body.create(op, ty, &[value, member, index], Flags::empty(), at);
            self.hoist(value);
        }
        Ok(Some(value))
    }

    fn require_constants(&self, at: Span, start: usize) -> Result<()> {
        let is_constant =
            |&value: &Value| self.body.is_constant(value) || self.body[value].spelling == Spelling::Inline;
        if !self.operands[start..].iter().all(is_constant) {
            bail!(at, "a constant cannot hold a local value");
        }
        Ok(())
    }

    fn hoist(&mut self, expression: Value) {
        self.body[expression].spelling = Spelling::Inline;
        self.scope.expressions.push(expression);
    }

    pub fn expression(&mut self, at: Span, op: Op, flags: Flags, start: usize) -> Result<Value> {
        self.require_constants(at, start)?;
        let ty = self.result_type(at, op, start)?;
        let value = self.body.create(op, ty, &self.operands[start..], flags, at);
        self.operands.truncate(start);
        self.hoist(value);
        Ok(value)
    }

    pub fn cast_expression(&mut self, word: Token, value: Value, ty: Type) -> Result<Value> {
        let (at, mut op, from) = (word.span(), self.op(word), self.body.ty(value));
        if op == Op::Bitcast && from == ty {
            return Ok(value);
        }
        // With the old numbers, functions are flat here, and what they are cast to is private.
        if op == Op::Bitcast && self.module.old_address_spaces && from.is_ptr() && ty.is_ptr() {
            op = Op::AddrSpaceCast;
        }
        let outer = std::mem::replace(&mut self.stated, ty);
        self.operands.push(value);
        let cast = self.expression(at, op, Flags::empty(), self.operands.len() - 1);
        self.stated = outer;
        cast
    }
}

/// A float literal's bits. But for `0xH` and `0xR`, it is written as a double, which the type must hold exactly.
fn float_bits(literal: &str, ty: Type) -> Option<u64> {
    let double = match (literal.strip_prefix("0x"), ty) {
        (Some(hex), Type::Half) if hex.starts_with('H') => {
            return u16::from_str_radix(&hex[1..], 16).ok().map(u64::from);
        }
        (Some(hex), Type::BFloat) if hex.starts_with('R') => {
            return u16::from_str_radix(&hex[1..], 16).ok().map(u64::from);
        }
        (Some(hex), _) => f64::from_bits(u64::from_str_radix(hex, 16).ok()?),
        (None, _) => literal.parse().ok()?,
    };
    let (bits, exact) = narrow(ty, double);
    if !double.is_nan() {
        return exact.then_some(bits);
    }
    // Narrowing quiets a NaN, and a literal keeps its payload as it is.
    let fraction_bits = match ty {
        Type::Half => 10,
        Type::BFloat => 7,
        Type::Float => 23,
        _ => 52,
    };
    let payload = (double.to_bits() & ((1 << 52) - 1)) >> (52 - fraction_bits);
    (payload != 0).then_some(bits >> fraction_bits << fraction_bits | payload)
}
