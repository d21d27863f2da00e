//! Splits IR text into tokens.
//!
//! The parser's time goes by the number of tokens and rules, so the tokens are large and few in kind. Words that parse
//! alike are one kind, and an action tells them apart by their text. A name that `=` follows is one token, and so are
//! the usual spellings of vector and pointer types. A word that does not steer the parse, such as an attribute, is a
//! `Word` with its parenthesised arguments. Debug records and debug nodes are passed over whole.

use crate::diag::{Error, Result, Span, bail};
use crate::ir::{FloatPredicate, IntPredicate};
use crate::limits;
use logos::Logos;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn span(self) -> Span {
        Span::at(self.start as usize)
    }

    pub fn of(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }

    pub fn bytes(self, source: &str) -> &[u8] {
        &source.as_bytes()[self.start as usize..self.end as usize]
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(subpattern name = r"[-a-zA-Z$._0-9]+")]
#[logos(subpattern string = r#""[^"]*""#)]
#[rustfmt::skip]
pub enum Kind {
    #[regex(r"%((?&name)|(?&string))")] Local,
    #[regex(r"@((?&name)|(?&string))")] Global,
    #[regex(r"\$((?&name)|(?&string))")] Comdat,
    #[regex(r"((?&name)|(?&string)):")] Label,
    #[regex(r"![0-9]+")] MetaId,
    #[regex(r"!(?&string)")] MetaString,
    #[regex(r"#[0-9]+")] Group,
    #[regex(r"(?&string)")] String,
    #[regex(r"c(?&string)")] Bytes,
    #[regex(r"-?[0-9]+|u0x[0-9a-fA-F]+")] Int,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|0x[HRKLM]?[0-9a-fA-F]+")] Float,
    #[regex(r"i[0-9]+|half|bfloat|float|double")]
    #[regex(r"<[0-9]+ x (i[0-9]+|half|float|double)>|ptr addrspace\([0-9]\)")] SimpleType,

    #[regex("f?(add|sub|mul)|[usf](div|rem)|shl|[la]shr|and|x?or")] Binary,
    #[regex("trunc|[zs]ext|fp(trunc|ext|to[us]i)|[us]itofp|ptrto(int|addr)|inttoptr|(bit|addrspace)cast")] Cast,
    /// An operation whose operands each state their type.
    #[regex("fneg|select|freeze|(extract|insert)(element|value)|shufflevector")] Listed,
    #[regex("[if]cmp")] Compare,
    #[regex("nuw|nsw|nusw|exact|disjoint|nneg|inbounds|samesign|reassoc|nnan|ninf|nsz|arcp|contract|afn|fast")] Flag,
    #[regex("byval|byref|sret|elementtype")] TypedWord,
    #[regex("true|false")] Bool,
    #[regex("undef|poison|zeroinitializer")] Filler,
    #[regex("global|constant")] Variable,

    #[token("addrspace")] AddrSpace, #[token("alias")] Alias, #[token("align")] Align, #[token("alloca")] Alloca,
    #[token("asm")] Asm, #[token("atomicrmw")] AtomicRmw, #[token("attributes")] Attributes, #[token("br")] Br,
    #[token("call")] Call, #[token("cmpxchg")] CmpXchg, #[token("declare")] Declare, #[token("define")] Define,
    #[token("distinct")] Distinct, #[token("fence")] Fence, #[token("getelementptr")] Gep,
    #[token("label")] LabelType, #[token("load")] Load, #[token("metadata")] Metadata, #[token("module")] Module,
    #[token("null")] Null, #[token("opaque")] Opaque, #[token("phi")] Phi, #[token("ptr")] Ptr,
    #[token("range")] Range, #[token("ret")] Ret, #[token("section")] Section,
    #[token("source_filename")] SourceFilename, #[token("splat")] Splat, #[token("store")] Store,
    #[token("switch")] Switch, #[token("target")] Target, #[token("to")] To, #[token("type")] Type,
    #[token("unreachable")] Unreachable, #[token("void")] Void, #[token("x")] Times,
    #[token(",")] Comma, #[token("=")] Equals, #[token("*")] Star, #[token("...")] Ellipsis,
    DebugNode,

    // The kinds from here on need more than their regex.
    #[regex(r"%((?&name)|(?&string))[ \t]*=")] LocalDefinition,
    #[regex(r"@((?&name)|(?&string))[ \t]*=")] GlobalDefinition,
    #[regex(r"![-a-zA-Z$._0-9\\]+[ \t]*=")] MetaDefinition,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")] MetaName,
    #[regex(r"([a-hj-zA-Z_]|i[a-zA-Z_])[a-zA-Z_0-9]*", priority = 1)] Word,
    #[token("(")] OpenParen, #[token("[")] OpenBracket, #[token("{")] OpenBrace, #[token("<")] OpenAngle,
    #[token(")")] CloseParen, #[token("]")] CloseBracket, #[token("}")] CloseBrace, #[token(">")] CloseAngle,
    #[token("<{")] OpenPacked, #[token("}>")] ClosePacked, #[token("!{")] OpenNode,
    #[regex("(must|no)?tail")] Tail,
    /// ThinLTO's summaries and the orders of uses, which change nothing, each take a line.
    #[regex(r";|\^|uselistorder(_bb)?")] Comment,
    #[token("/*")] BlockComment,
    #[regex(r"#dbg_[a-z_]+")] DebugRecord,
    #[regex("fp128|x86_fp80|ppc_fp128|x86_mmx|x86_amx|token|vscale")] UnsupportedType,
}

pub struct Lexer<'src> {
    tokens: logos::Lexer<'src, Kind>,
    /// How many brackets are open. Bounding it bounds every recursion over what the source nests.
    depth: u64,
}

impl<'src> Lexer<'src> {
    pub fn new(source: &'src str) -> Lexer<'src> {
        let mut tokens = Kind::lexer(source);
        tokens.bump(source.len() - source.trim_start_matches('\u{feff}').len());
        Lexer { tokens, depth: 0 }
    }

    fn token(&self, kind: Kind) -> Token {
        Token { kind, start: self.tokens.span().start as u32, end: self.tokens.span().end as u32 }
    }

    fn span(&self) -> Span {
        Span::at(self.tokens.span().start)
    }

    fn sees_arguments(&self) -> bool {
        self.tokens.remainder().as_bytes().trim_ascii_start().first() == Some(&b'(')
    }

    fn skip_comment(&mut self, start: Kind) {
        let rest = self.tokens.remainder();
        let length = match start {
            Kind::BlockComment => rest.find("*/").map(|end| end + 2),
            _ => rest.bytes().position(|byte| byte == b'\n' || byte == b'\r'),
        };
        self.tokens.bump(length.unwrap_or(rest.len()));
    }

    fn skip_arguments(&mut self) -> Result<()> {
        let (mut depth, mut quoted) = (0, false);
        for (at, byte) in self.tokens.remainder().bytes().enumerate() {
            match byte {
                b'"' => quoted = !quoted,
                b'(' if !quoted => depth += 1,
                b')' if !quoted && depth > 1 => depth -= 1,
                b')' if !quoted => {
                    self.tokens.bump(at + 1);
                    return Ok(());
                }
                _ => {}
            }
        }
        bail!(self.span(), "this parenthesis is never closed")
    }

    /// Finishes a token that needs more than its regex. Gives nothing for one that the parser does not see.
    #[inline]
    fn finish(&mut self, mut kind: Kind) -> Result<Option<Token>> {
        use Kind::*;
        match kind {
            LocalDefinition | GlobalDefinition | MetaDefinition => {
                let token = self.token(kind);
                let name =
                    token.bytes(self.tokens.source()).split_last().map_or(0, |(_, name)| name.trim_ascii_end().len());
                return Ok(Some(Token { end: token.start + name as u32, ..token }));
            }
            MetaName if self.sees_arguments() => {
                self.skip_arguments()?;
                kind = DebugNode;
            }
            Word if self.sees_arguments() && !is_predicate(self.tokens.slice()) => self.skip_arguments()?,
            OpenParen | OpenBracket | OpenBrace | OpenAngle | OpenPacked | OpenNode => {
                self.depth += 1;
                limits::NESTING.check(self.depth, self.span())?;
            }
            CloseParen | CloseBracket | CloseBrace | CloseAngle | ClosePacked => {
                self.depth = self.depth.saturating_sub(1)
            }
            Tail => return Ok(None),
            Comment | BlockComment => {
                self.skip_comment(kind);
                return Ok(None);
            }
            DebugRecord => return self.skip_arguments().map(|()| None),
            UnsupportedType => bail!(self.span(), "`{}` types are not supported", self.tokens.slice()),
            _ => {}
        }
        Ok(Some(self.token(kind)))
    }

    #[cold]
    fn stray(&self) -> Error {
        let rest = &self.tokens.source()[self.tokens.span().start..];
        if rest.trim_start_matches(['%', '@', '!', '$']).starts_with('"') {
            return Error::new(self.span(), "this string is never closed");
        }
        Error::new(self.span(), format!("unexpected character {:?}", rest.chars().next().unwrap_or_default()))
    }
}

fn is_predicate(word: &str) -> bool {
    IntPredicate::from_name(word).is_some() || FloatPredicate::from_name(word).is_some()
}

impl Iterator for Lexer<'_> {
    type Item = Result<(u32, Token, u32)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let token = match self.tokens.next()? {
                Ok(kind) if kind < Kind::LocalDefinition => self.token(kind),
                Ok(kind) => match self.finish(kind) {
                    Ok(Some(token)) => token,
                    Ok(None) => continue,
                    Err(error) => return Some(Err(error)),
                },
                Err(()) => return Some(Err(self.stray())),
            };
            return Some(Ok((token.start, token, token.end)));
        }
    }
}
