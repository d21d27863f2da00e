//! The types and values in a printed line.

use smallvec::SmallVec;

use super::cursor::Cursor;
use crate::ir::text::lexer::TokenKind;
use crate::ir::text::types::ParsedType;
use crate::ir::text::values::{Literal, ParsedValue};
use crate::ir::text::{Reader, Token};
use crate::ir::{Packing, Type, Value};

/// clang puts it on most arguments and results, and it changes nothing.
pub const IDLE_ATTRIBUTE: &str = "noundef ";

impl Reader<'_> {
    /// What follows is left to the caller, who thereby refuses `i32*` and `i320`.
    #[inline]
    pub(super) fn printed_type(&mut self, cursor: &mut Cursor) -> Option<Type> {
        if cursor.eat("i32") {
            Some(Type::I32)
        } else if cursor.eat("float") {
            Some(Type::Float)
        } else if cursor.eat("i64") {
            Some(Type::I64)
        } else if cursor.eat("{ ") {
            self.printed_struct(cursor)
        } else {
            self.type_of_one_token(cursor)
        }
    }

    fn type_of_one_token(&mut self, cursor: &mut Cursor) -> Option<Type> {
        const POINTER: &str = "ptr addrspace(";
        if let Some([b'0'..=b'9', b')', ..]) = cursor.rest().strip_prefix(POINTER.as_bytes()) {
            return self.simple_type(cursor.take(POINTER.len() + 2)).ok();
        }
        match cursor.token()? {
            (TokenKind::SimpleType, token) => self.simple_type(token).ok(),
            (TokenKind::Ptr, _) => Some(self.builder.opaque_pointer(None)),
            // A struct that is only pointed to is never made.
            (TokenKind::Local, name) if cursor.sees(",") => self.resolve(ParsedType::Named(name), self.span(name)).ok(),
            _ => None,
        }
    }

    /// A struct of scalars, after its brace.
    fn printed_struct(&mut self, cursor: &mut Cursor) -> Option<Type> {
        let span = self.file.span(cursor.offset);
        let mut fields = SmallVec::<[Type; 4]>::new();
        loop {
            let (TokenKind::SimpleType, field) = cursor.token()? else { return None };
            fields.push(self.simple_type(field).ok()?);
            if cursor.eat(" }") {
                return self.builder.struct_type(&fields, Packing::Aligned, span).ok();
            }
            cursor.expect(", ")?;
        }
    }

    /// Pushes a value that follows its type, and gives that.
    pub(super) fn operand(&mut self, cursor: &mut Cursor) -> Option<Type> {
        let ty = self.printed_type(cursor)?;
        cursor.expect(" ")?;
        let value = self.printed_value(cursor)?;
        self.push_operand(ty, value).ok()?;
        Some(ty)
    }

    /// `i32 %x, %y`
    pub(super) fn two_operands(&mut self, cursor: &mut Cursor) -> Option<()> {
        let ty = self.operand(cursor)?;
        cursor.expect(", ")?;
        let value = self.printed_value(cursor)?;
        self.push_operand(ty, value).ok()
    }

    pub(super) fn printed_argument(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.eat("metadata ") {
            let node = self.metadata_reference(numbered("!", cursor)?).ok()?;
            self.call.metadata.push(node);
            return Some(());
        }
        let ty = self.printed_type(cursor)?;
        cursor.expect(" ")?;
        cursor.eat(IDLE_ATTRIBUTE);
        let value = self.printed_value(cursor)?;
        self.argument(ty, None, value).ok()
    }

    #[inline]
    pub(super) fn printed_value(&mut self, cursor: &mut Cursor) -> Option<ParsedValue> {
        match cursor.rest().first() {
            Some(b'<' | b's') => self.vector_constant(cursor),
            _ => scalar_value(cursor),
        }
    }

    /// `<i32 0, i32 1>` or `splat (i32 1)`
    fn vector_constant(&mut self, cursor: &mut Cursor) -> Option<ParsedValue> {
        let span = self.file.span(cursor.offset);
        if cursor.eat("splat (") {
            let element = self.element(cursor)?;
            return cursor.eat(")").then_some(ParsedValue::Splat { span, element });
        }
        cursor.expect("<")?;
        let start = self.inst.operands.len() as u32;
        loop {
            let element = self.element(cursor)?;
            self.inst.operands.push(element);
            if cursor.eat(">") {
                return Some(ParsedValue::Composite { span, start });
            }
            cursor.expect(", ")?;
        }
    }

    fn element(&mut self, cursor: &mut Cursor) -> Option<Value> {
        let ty = self.printed_type(cursor)?;
        cursor.expect(" ")?;
        self.value(ty, scalar_value(cursor)?).ok()
    }
}

/// A value that is one token.
#[inline]
pub fn scalar_value(cursor: &mut Cursor) -> Option<ParsedValue> {
    if let Some(name) = cursor.name("%") {
        return Some(ParsedValue::Local(name));
    }
    cursor.integer().map(ParsedValue::Integer).or_else(|| literal(cursor))
}

fn literal(cursor: &mut Cursor) -> Option<ParsedValue> {
    let (kind, token) = cursor.token()?;
    let literal = match kind {
        TokenKind::Global => Literal::Global,
        TokenKind::Float => Literal::Float,
        TokenKind::Bool => Literal::Bool,
        TokenKind::Null => Literal::Null,
        TokenKind::AnyTypeConstant => Literal::AnyType,
        _ => return None,
    };
    Some(ParsedValue::Literal(literal, token))
}

/// A sigil and a number, such as `#3`.
pub fn numbered(sigil: &str, cursor: &mut Cursor) -> Option<Token> {
    let digits = cursor.rest().strip_prefix(sigil.as_bytes())?.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| cursor.take(sigil.len() + digits))
}
