//! Splits IR text into tokens.
//!
//! The parser's time goes by the number of tokens and reductions, so the tokens are large and few in kind:
//!
//! - Words that parse alike are one kind, and an action tells them apart by their text.
//! - A name and the `=` after it are one token, and so is the usual spelling of a vector or pointer type.
//! - A word that does not steer the parse, such as an attribute, is one `Keyword` with its parenthesised arguments.
//! - So is `, align 4`.
//! - Debug records, debug nodes and the attachments that gcnc drops, such as `, !tbaa !6`, are passed over whole.

use super::BodyText;
use super::metadata::is_dropped_attachment;
use crate::diag::{Error, Result, SourceFile, Span, bail};
use crate::ir::{FloatPredicate, IntPredicate};
use crate::limits;
use logos::Logos;
use std::ops::Range;

/// A token, by its byte offsets in its file.
///
/// They share one word. The parser copies each token several times, and a processor stalls on loading a word that it
/// has just stored in parts.
#[derive(Clone, Copy, Debug)]
pub struct Token(u64);

/// A token with its kind, which only the grammar needs.
pub type Lexeme = (TokenKind, Token);

impl Token {
    #[inline]
    fn new(range: Range<usize>) -> Token {
        Token(range.start as u64 | (range.end as u64) << 32)
    }

    #[inline]
    pub fn start(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    fn end(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start() as usize..self.end() as usize
    }

    pub fn len(self) -> usize {
        (self.end() - self.start()) as usize
    }

    /// A range of the token's bytes, as a token.
    pub fn part(self, range: Range<usize>) -> Token {
        let start = self.start() as usize;
        Token::new(start + range.start..start + range.end)
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(subpattern name = r"[-a-zA-Z$._0-9]+")]
#[logos(subpattern string = r#""[^"]*""#)]
#[rustfmt::skip]
pub enum TokenKind {
    #[regex(r"%((?&name)|(?&string))")] Local,
    #[regex(r"@((?&name)|(?&string))")] Global,
    #[regex(r"\$((?&name)|(?&string))")] Comdat,
    #[regex(r"((?&name)|(?&string)):")] Label,
    #[regex(r"![0-9]+")] MetaId,
    #[regex(r"!(?&string)")] MetaString,
    #[regex(r"#[0-9]+")] Group,
    #[regex(r"(?&string)")] String,
    #[regex(r"c(?&string)")] Bytes,
    #[regex(r"-?[0-9]+|[us]0x[0-9a-fA-F]+")] Int,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|(0x[HRKLM]?|f0x)[0-9a-fA-F]+")]
    #[regex(r"[-+]?0x[0-9a-fA-F]+\.[0-9a-fA-F]*[pP][-+]?[0-9]+")]
    #[regex(r"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")] Float,
    #[regex(r"[ib][0-9]+|half|bfloat|float|double|fp128|token")]
    #[regex(r"<[0-9]+ x (i[0-9]+|half|float|double)>|ptr addrspace\([0-9]\)")] SimpleType,

    // Each of these stands for several words that parse alike.
    #[regex("f?(add|sub|mul)|[usf](div|rem)|shl|[la]shr|and|x?or")] Binary,
    #[regex("trunc|[zs]ext|fp(trunc|ext|to[us]i)|[us]itofp|ptrto(int|addr)|inttoptr|(bit|addrspace)cast")] Cast,
    /// An operation whose operands each state their type.
    #[regex("fneg|select|freeze|(extract|insert)(element|value)|shufflevector")] OtherOperation,
    #[regex("[if]cmp")] Compare,
    #[regex("nuw|nsw|nusw|exact|disjoint|nneg|inbounds|samesign|reassoc|nnan|ninf|nsz|arcp|contract|afn|fast")] Flag,
    #[regex("byval|byref|sret|elementtype")] TypedAttribute,
    #[regex("true|false")] Bool,
    #[regex("undef|poison|zeroinitializer|none")] AnyTypeConstant,
    #[regex("global|constant")] GlobalOrConstant,

    #[token("addrspace")] AddrSpace,
    #[token("alias")] Alias,
    #[token("align")] Align,
    #[token("alloca")] Alloca,
    #[token("asm")] Asm,
    #[token("atomicrmw")] AtomicRmw,
    #[token("attributes")] Attributes,
    #[token("bitextract")] BitExtract,
    #[token("bitinsert")] BitInsert,
    #[token("br")] Br,
    #[token("call")] Call,
    #[token("cmpxchg")] CmpXchg,
    #[token("declare")] Declare,
    #[token("define")] Define,
    #[token("distinct")] Distinct,
    #[token("fence")] Fence,
    #[token("getelementptr")] Gep,
    #[token("label")] LabelType,
    #[token("load")] Load,
    #[token("metadata")] Metadata,
    #[token("module")] Module,
    #[token("null")] Null,
    #[token("opaque")] Opaque,
    #[token("phi")] Phi,
    #[token("ptr")] Ptr,
    #[token("range")] Range,
    #[token("ret")] Ret,
    #[token("section")] Section,
    #[token("source_filename")] SourceFilename,
    #[token("splat")] Splat,
    #[token("store")] Store,
    #[token("switch")] Switch,
    #[token("target")] Target,
    #[token("to")] To,
    #[token("type")] Type,
    #[token("unreachable")] Unreachable,
    #[token("va_arg")] VaArg,
    #[token("void")] Void,
    #[token("x")] Times,
    #[token("=")] Equals,
    #[token("*")] Star,
    #[token("...")] Ellipsis,
    /// `!DILocation(…)` and its like. `Lexer::finish` makes it of a `MetaName`.
    DebugNode,
    /// The number of `, align 4`. `Lexer::finish` makes it of a `Comma`.
    Alignment,
    /// `, !tbaa !5`, for a kind that gcnc has no use for. It too is made of a `Comma`.
    DroppedAttachment,

    // The kinds from here on need more than their regex: see `Lexer::finish`.
    #[regex(r"%((?&name)|(?&string))[ \t]*=")] LocalDefinition,
    #[regex(r"@((?&name)|(?&string))[ \t]*=")] GlobalDefinition,
    #[regex(r"![-a-zA-Z$._0-9\\]+[ \t]*=")] MetaDefinition,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")] MetaName,
    /// Any other word, with its arguments if it has any. None starts as an integer type does.
    #[regex(r"([a-hj-zA-Z_]|i[a-zA-Z_])[a-zA-Z_0-9]*", priority = 1)] Keyword,
    #[token(",")] Comma,
    #[token("(")] OpenParen,
    #[token("[")] OpenBracket,
    #[token("{")] OpenBrace,
    #[token("<")] OpenAngle,
    #[token(")")] CloseParen,
    #[token("]")] CloseBracket,
    #[token("}")] CloseBrace,
    #[token(">")] CloseAngle,
    #[token("<{")] OpenPacked,
    #[token("}>")] ClosePacked,
    #[regex(r"![ \t]*\{")] OpenNode,
    #[regex("(must|no)?tail")] TailMarker,
    /// ThinLTO's summaries and the orders of uses change nothing and take a line each, so they count as comments.
    #[regex(r";|\^|uselistorder(_bb)?")] Comment,
    #[token("/*")] BlockComment,
    #[regex(r"#dbg_[a-z_]+")] DebugRecord,
    #[regex("x86_fp80|ppc_fp128|x86_mmx|x86_amx|vscale")] UnsupportedType,
}

impl TokenKind {
    fn needs_finishing(self) -> bool {
        self >= TokenKind::LocalDefinition
    }
}

pub struct Lexer<'src, 'a> {
    file: SourceFile<'src>,
    tokens: logos::Lexer<'src, TokenKind>,
    /// How many brackets are open. Its limit bounds every recursion over what the source nests.
    depth: u64,
    /// The bodies to pass over that are yet to come.
    skipped: &'a [BodyText],
}

impl<'src, 'a> Lexer<'src, 'a> {
    pub fn new(file: SourceFile<'src>, skipped: &'a [BodyText]) -> Self {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        let mut tokens = TokenKind::lexer(file.text);
        tokens.bump(file.text.len() - file.text.trim_start_matches(BYTE_ORDER_MARK).len());
        Lexer { file, tokens, depth: 0, skipped }
    }

    /// The text that was matched last, as a token of this kind.
    fn token(&self, kind: TokenKind) -> Lexeme {
        (kind, Token::new(self.tokens.span()))
    }

    fn span(&self) -> Span {
        self.file.span(self.tokens.span().start)
    }

    /// Finishes a token that needs more than its regex. It gives `None` for one that the parser does not see.
    #[inline]
    fn finish(&mut self, kind: TokenKind) -> Result<Option<Lexeme>> {
        use TokenKind::*;
        match kind {
            Comma => return Ok(Some(self.finish_comma())),
            LocalDefinition | GlobalDefinition | MetaDefinition => return Ok(Some(self.defined_name(kind))),
            MetaName if self.sees_arguments() => {
                self.skip_arguments()?;
                return Ok(Some(self.token(DebugNode)));
            }
            // In `icmp eq (i32 1, i32 2)`, the parentheses hold the operands of a constant expression.
            Keyword if self.sees_arguments() && !is_predicate(self.tokens.slice()) => self.skip_arguments()?,
            OpenParen | OpenBracket | OpenBrace | OpenAngle | OpenPacked | OpenNode => {
                self.depth += 1;
                limits::NESTING.check(self.depth, self.span())?;
                if let Some(body) = self.skipped.first().filter(|body| body.start == self.tokens.span().start) {
                    self.skipped = &self.skipped[1..];
                    let brace = self.token(kind);
                    self.tokens.bump(body.len() - 1);
                    return Ok(Some(brace));
                }
            }
            CloseParen | CloseBracket | CloseBrace | CloseAngle | ClosePacked => {
                self.depth = self.depth.saturating_sub(1);
            }
            TailMarker => return Ok(None),
            Comment | BlockComment => {
                self.skip_comment(kind);
                return Ok(None);
            }
            DebugRecord => {
                self.skip_arguments()?;
                return Ok(None);
            }
            UnsupportedType => bail!(self.span(), "`{}` types are not supported", self.tokens.slice()),
            _ => {}
        }
        Ok(Some(self.token(kind)))
    }

    /// The token for `name =`, whose text is the name alone.
    #[inline]
    fn defined_name(&self, kind: TokenKind) -> Lexeme {
        let Range { start, end } = self.tokens.span();
        let before_equals = &self.file.text.as_bytes()[start..end - 1];
        (kind, Token::new(start..start + before_equals.trim_ascii_end().len()))
    }

    /// Takes an alignment or a dropped attachment along with its comma, if it is spaced as LLVM prints it. The grammar
    /// has the rules for any other spacing.
    #[inline]
    fn finish_comma(&mut self) -> Lexeme {
        const ALIGN: &[u8] = b" align ";
        let rest = self.tokens.remainder();
        if let Some(number) = rest.as_bytes().strip_prefix(ALIGN)
            && let Some(digits) = whole_number(number)
        {
            self.tokens.bump(ALIGN.len() + digits);
            let end = self.tokens.span().end;
            return (TokenKind::Alignment, Token::new(end - digits..end));
        }
        if let Some(attachment) = rest.strip_prefix(" !")
            && let Some(length) = dropped_attachment(attachment)
        {
            self.tokens.bump(" !".len() + length);
            return self.token(TokenKind::DroppedAttachment);
        }
        self.token(TokenKind::Comma)
    }

    fn skip_comment(&mut self, kind: TokenKind) {
        let rest = self.tokens.remainder();
        let length = match kind {
            TokenKind::BlockComment => rest.find("*/").map(|end| end + "*/".len()),
            _ => memchr::memchr2(b'\n', b'\r', rest.as_bytes()),
        };
        self.tokens.bump(length.unwrap_or(rest.len()));
    }

    fn sees_arguments(&self) -> bool {
        self.tokens.remainder().as_bytes().trim_ascii_start().first() == Some(&b'(')
    }

    /// Extends the token to the parenthesis that closes its arguments.
    fn skip_arguments(&mut self) -> Result<()> {
        let mut depth = 0;
        let mut is_quoted = false;
        for (index, byte) in self.tokens.remainder().bytes().enumerate() {
            match byte {
                b'"' => is_quoted = !is_quoted,
                b'(' if !is_quoted => depth += 1,
                b')' if !is_quoted && depth > 1 => depth -= 1,
                b')' if !is_quoted => {
                    self.tokens.bump(index + 1);
                    return Ok(());
                }
                _ => {}
            }
        }
        bail!(self.span(), "this parenthesis is never closed")
    }

    /// The error for text that starts no token.
    #[cold]
    fn no_token(&self) -> Error {
        let rest = &self.file.text[self.tokens.span().start..];
        if rest.trim_start_matches(['%', '@', '!', '$']).starts_with('"') {
            return Error::new(self.span(), "this string is never closed");
        }
        Error::new(self.span(), format!("unexpected character {:?}", rest.chars().next().unwrap_or_default()))
            .with_help(super::MAY_BE_NEWER)
    }
}

/// The number of digits with which a text starts, if they make a whole token that surely fits 32 bits.
#[inline]
fn whole_number(text: &[u8]) -> Option<usize> {
    let digits = text.iter().position(|byte| !byte.is_ascii_digit())?;
    ((1..10).contains(&digits) && matches!(text[digits], b',' | b'\n' | b'\r')).then_some(digits)
}

/// The length of `kind !12` at the start of a text, if that kind of attachment is dropped.
fn dropped_attachment(text: &str) -> Option<usize> {
    let (kind, rest) = text.split_at(text.bytes().position(|byte| !byte.is_ascii_lowercase() && byte != b'.')?);
    let digits = whole_number(rest.strip_prefix(" !")?.as_bytes())?;
    (!kind.is_empty() && is_dropped_attachment(kind)).then_some(kind.len() + " !".len() + digits)
}

fn is_predicate(word: &str) -> bool {
    IntPredicate::from_name(word).is_some() || FloatPredicate::from_name(word).is_some()
}

impl Iterator for Lexer<'_, '_> {
    /// A token between its two offsets, as lalrpop takes it.
    type Item = Result<(u32, Lexeme, u32)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            // Most tokens follow one space, which would cost logos as much as a token does.
            if self.tokens.remainder().starts_with(' ') {
                self.tokens.bump(1);
            }
            let (kind, token) = match self.tokens.next()? {
                Ok(kind) if !kind.needs_finishing() => self.token(kind),
                Ok(kind) => match self.finish(kind) {
                    Ok(Some(lexeme)) => lexeme,
                    Ok(None) => continue,
                    Err(error) => return Some(Err(error)),
                },
                Err(()) => return Some(Err(self.no_token())),
            };
            return Some(Ok((token.start(), (kind, token), token.end())));
        }
    }
}
