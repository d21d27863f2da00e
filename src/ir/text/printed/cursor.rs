//! A position in a line that is spaced as LLVM prints it.

use logos::Logos;

use crate::ir::text::lexer::{Lexeme, Token, TokenKind};

/// A method that gives `None` or `false` has not moved.
#[derive(Clone, Copy)]
pub struct Cursor<'src> {
    text: &'src str,
    pub offset: usize,
}

/// The bytes of a name that needs no quotes.
const IS_NAME_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128u8 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

impl<'src> Cursor<'src> {
    pub fn new(text: &'src str, offset: usize) -> Cursor<'src> {
        Cursor { text, offset }
    }

    #[inline]
    pub fn rest(&self) -> &'src [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    #[inline]
    pub fn sees(&self, text: &str) -> bool {
        self.rest().starts_with(text.as_bytes())
    }

    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        if is_next {
            self.offset += text.len();
        }
        is_next
    }

    #[inline]
    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    #[inline]
    pub fn line_break(&mut self) -> Option<()> {
        self.expect("\n").or_else(|| self.expect("\r\n"))
    }

    /// The next `length` bytes.
    #[inline]
    pub fn take(&mut self, length: usize) -> Token {
        self.offset += length;
        Token::new(self.offset - length..self.offset)
    }

    /// The length of the run of a name's bytes that starts `skipped` bytes ahead.
    #[inline]
    fn name_length(&self, skipped: usize) -> usize {
        self.rest()[skipped..].iter().take_while(|&&byte| IS_NAME_BYTE[usize::from(byte)]).count()
    }

    /// The run of a name's bytes that comes next. It may be empty.
    #[inline]
    pub fn peek_word(&self) -> &'src [u8] {
        &self.rest()[..self.name_length(0)]
    }

    /// A name with its sigil, such as `%x`.
    #[inline]
    pub fn name(&mut self, sigil: &str) -> Option<Token> {
        let length = if self.sees(sigil) { self.name_length(sigil.len()) } else { 0 };
        (length > 0).then(|| self.take(sigil.len() + length))
    }

    /// A decimal integer.
    #[inline]
    pub fn integer(&mut self) -> Option<Token> {
        let word = self.peek_word();
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then(|| self.take(word.len()))
    }

    /// A string with its quotes.
    pub fn string(&mut self) -> Option<Token> {
        let length = memchr::memchr(b'"', self.rest().strip_prefix(b"\"")?)?;
        Some(self.take(length + 2))
    }

    /// Any token, as the lexer's regexes find it.
    pub fn token(&mut self) -> Option<Lexeme> {
        let mut lexer = TokenKind::lexer(&self.text[self.offset..]);
        let kind = lexer.next()?.ok().filter(|_| lexer.span().start == 0)?;
        Some((kind, self.take(lexer.span().end)))
    }
}
