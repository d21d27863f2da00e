//! Splits IR text into tokens.
//!
//! Three things here keep the grammar small and LR(1). A name that `=` follows is a token of its own kind. Any word
//! that does not steer the parse, such as an attribute, is a `Word`, with its parenthesised arguments if it has any.
//! And debug records and debug nodes are passed over whole.

use crate::diag::{Error, Result, Span, bail};
use crate::ir::{Flags, FloatPredicate, IntPredicate, Op, Type};
use crate::limits;
use logos::Logos;

/// A stretch of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Text {
    pub start: u32,
    pub end: u32,
}

impl Text {
    pub fn span(self) -> Span {
        Span::at(self.start as usize)
    }

    pub fn of(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

fn text(lexer: &mut logos::Lexer<Token>) -> Text {
    Text { start: lexer.span().start as u32, end: lexer.span().end as u32 }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(subpattern name = r"[-a-zA-Z$._0-9]+")]
#[logos(subpattern string = r#""[^"]*""#)]
#[rustfmt::skip]
pub enum Token {
    #[regex(r"%((?&name)|(?&string))", text)] Local(Text),
    #[regex(r"@((?&name)|(?&string))", text)] Global(Text),
    #[regex(r"\$((?&name)|(?&string))")] Comdat,
    #[regex(r"((?&name)|(?&string)):", text)] Label(Text),
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*", text)] MetaName(Text),
    #[regex(r"![0-9]+", text)] MetaId(Text),
    #[regex(r"!(?&string)", text)] MetaString(Text),
    #[regex(r"#[0-9]+", text)] Group(Text),
    #[regex(r"(?&string)", text)] String(Text),
    #[regex(r"c(?&string)", text)] Bytes(Text),
    #[regex(r"-?[0-9]+|u0x[0-9a-fA-F]+", text)] Int(Text),
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|0x[HRKLM]?[0-9a-fA-F]+", text)] Float(Text),
    #[regex(r"i[0-9]+", text)] IntType(Text),
    #[regex(r"([a-hj-zA-Z_]|i[a-zA-Z_])[a-zA-Z_0-9]*", text, priority = 1)] Word(Text),
    #[regex(r"byval|byref|sret|elementtype", text)] TypedWord(Text),
    #[regex("fp128|x86_fp80|ppc_fp128|x86_mmx|x86_amx|token|vscale")] UnsupportedType,
    #[token(";")] Comment,
    #[token("/*")] BlockComment,
    #[regex(r"#dbg_[a-z_]+")] DebugRecord,

    LocalDefinition(Text),
    GlobalDefinition(Text),
    MetaDefinition(Text),
    DebugNode,

    #[token("half", |_| Type::Half)] #[token("bfloat", |_| Type::BFloat)]
    #[token("float", |_| Type::Float)] #[token("double", |_| Type::Double)]
    FloatType(Type),

    #[token("add", |_| Op::Add)] #[token("sub", |_| Op::Sub)] #[token("mul", |_| Op::Mul)]
    #[token("udiv", |_| Op::UDiv)] #[token("sdiv", |_| Op::SDiv)] #[token("urem", |_| Op::URem)]
    #[token("srem", |_| Op::SRem)] #[token("shl", |_| Op::Shl)] #[token("lshr", |_| Op::LShr)]
    #[token("ashr", |_| Op::AShr)] #[token("and", |_| Op::And)] #[token("or", |_| Op::Or)]
    #[token("xor", |_| Op::Xor)] #[token("fadd", |_| Op::FAdd)] #[token("fsub", |_| Op::FSub)]
    #[token("fmul", |_| Op::FMul)] #[token("fdiv", |_| Op::FDiv)] #[token("frem", |_| Op::FRem)]
    Binary(Op),

    #[token("trunc", |_| Op::Trunc)] #[token("zext", |_| Op::ZExt)] #[token("sext", |_| Op::SExt)]
    #[token("fptrunc", |_| Op::FpTrunc)] #[token("fpext", |_| Op::FpExt)] #[token("fptoui", |_| Op::FpToUi)]
    #[token("fptosi", |_| Op::FpToSi)] #[token("uitofp", |_| Op::UiToFp)] #[token("sitofp", |_| Op::SiToFp)]
    #[token("ptrtoint", |_| Op::PtrToInt)] #[token("ptrtoaddr", |_| Op::PtrToInt)]
    #[token("inttoptr", |_| Op::IntToPtr)] #[token("bitcast", |_| Op::Bitcast)]
    #[token("addrspacecast", |_| Op::AddrSpaceCast)]
    Cast(Op),

    /// An operation whose operands each state their type.
    #[token("fneg", |_| Op::FNeg)] #[token("select", |_| Op::Select)] #[token("freeze", |_| Op::Freeze)]
    #[token("extractelement", |_| Op::ExtractElement)] #[token("insertelement", |_| Op::InsertElement)]
    #[token("shufflevector", |_| Op::ShuffleVector)] #[token("extractvalue", |_| Op::ExtractValue)]
    #[token("insertvalue", |_| Op::InsertValue)]
    Listed(Op),

    #[token("nuw", |_| Flags::NUW)] #[token("nsw", |_| Flags::NSW)] #[token("nusw", |_| Flags::NSW)]
    #[token("exact", |_| Flags::EXACT)] #[token("disjoint", |_| Flags::DISJOINT)] #[token("nneg", |_| Flags::NNEG)]
    #[token("inbounds", |_| Flags::INBOUNDS)] #[token("samesign", |_| Flags::SAMESIGN)]
    #[token("reassoc", |_| Flags::REASSOC)] #[token("nnan", |_| Flags::NNAN)] #[token("ninf", |_| Flags::NINF)]
    #[token("nsz", |_| Flags::NSZ)] #[token("arcp", |_| Flags::ARCP)] #[token("contract", |_| Flags::CONTRACT)]
    #[token("afn", |_| Flags::AFN)] #[token("fast", |_| Flags::FAST)]
    Flag(Flags),

    #[token("true", text)] #[token("false", text)] Bool(Text),
    #[token("undef", text)] #[token("poison", text)] #[token("zeroinitializer", text)] Filler(Text),
    #[token("null", text)] Null(Text),
    #[token("icmp", text)] #[token("fcmp", text)] Compare(Text),
    #[token("global", text)] #[token("constant", text)] Variable(Text),
    #[token("tail")] #[token("musttail")] #[token("notail")] Tail,

    #[token("addrspace")] AddrSpace, #[token("alias")] Alias, #[token("align")] Align, #[token("alloca")] Alloca,
    #[token("asm")] Asm, #[token("atomicrmw")] AtomicRmw, #[token("attributes")] Attributes, #[token("br")] Br,
    #[token("call")] Call, #[token("cmpxchg")] CmpXchg, #[token("declare")] Declare, #[token("define")] Define,
    #[token("distinct")] Distinct, #[token("fence")] Fence, #[token("getelementptr")] Gep,
    #[token("label")] LabelType, #[token("load")] Load, #[token("metadata")] Metadata, #[token("module")] Module,
    #[token("opaque")] Opaque, #[token("phi")] Phi, #[token("ptr")] Ptr, #[token("range")] Range,
    #[token("ret")] Ret, #[token("section")] Section, #[token("source_filename")] SourceFilename,
    #[token("splat")] Splat, #[token("store")] Store, #[token("switch")] Switch, #[token("target")] Target,
    #[token("to")] To, #[token("type")] Type, #[token("unreachable")] Unreachable, #[token("void")] Void,
    #[token("x")] Times,

    #[token(",")] Comma, #[token("=")] Equals, #[token("*")] Star, #[token("...")] Ellipsis,
    #[token("(")] OpenParen, #[token("[")] OpenBracket, #[token("{")] OpenBrace, #[token("<")] OpenAngle,
    #[token(")")] CloseParen, #[token("]")] CloseBracket, #[token("}")] CloseBrace, #[token(">")] CloseAngle,
    #[token("<{")] OpenPacked, #[token("}>")] ClosePacked, #[token("!{")] OpenNode,
}

pub struct Lexer<'src> {
    tokens: logos::Lexer<'src, Token>,
    /// How many brackets are open. Bounding it bounds every recursion over what the source nests.
    depth: u64,
}

impl<'src> Lexer<'src> {
    pub fn new(source: &'src str) -> Lexer<'src> {
        let mut tokens = Token::lexer(source);
        tokens.bump(source.len() - source.trim_start_matches('\u{feff}').len());
        Lexer { tokens, depth: 0 }
    }

    fn span(&self) -> Span {
        Span::at(self.tokens.span().start)
    }

    /// Whether this character comes next, white space aside.
    fn sees(&self, wanted: u8) -> bool {
        self.tokens.remainder().bytes().find(|byte| !byte.is_ascii_whitespace()) == Some(wanted)
    }

    fn takes_equals(&mut self) -> bool {
        let rest = self.tokens.remainder().as_bytes();
        let after = rest.trim_ascii_start();
        let found = after.first() == Some(&b'=');
        if found {
            self.tokens.bump(rest.len() - after.len() + 1);
        }
        found
    }

    fn skip_comment(&mut self, start: Token) {
        let rest = self.tokens.remainder();
        let length = match start {
            Token::BlockComment => rest.find("*/").map(|end| end + 2),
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

    #[inline]
    fn token(&mut self) -> Result<Option<Token>> {
        use Token::*;
        while let Some(token) = self.tokens.next() {
            let Ok(token) = token else { return Err(self.stray()) };
            return Ok(Some(match token {
                Local(name) if self.takes_equals() => LocalDefinition(name),
                Global(name) if self.takes_equals() => GlobalDefinition(name),
                MetaId(name) | MetaName(name) if self.takes_equals() => MetaDefinition(name),
                MetaName(_) if self.sees(b'(') => {
                    self.skip_arguments()?;
                    DebugNode
                }
                Word(_) if self.sees(b'(') && !is_predicate(self.tokens.slice()) => {
                    self.skip_arguments()?;
                    Word(text(&mut self.tokens))
                }
                OpenParen | OpenBracket | OpenBrace | OpenAngle | OpenPacked | OpenNode => {
                    self.depth += 1;
                    limits::NESTING.check(self.depth, self.span())?;
                    token
                }
                CloseParen | CloseBracket | CloseBrace | CloseAngle | ClosePacked => {
                    self.depth = self.depth.saturating_sub(1);
                    token
                }
                Comment | BlockComment => {
                    self.skip_comment(token);
                    continue;
                }
                UnsupportedType => bail!(self.span(), "`{}` types are not supported", self.tokens.slice()),
                DebugRecord => {
                    self.skip_arguments()?;
                    continue;
                }
                _ => token,
            }));
        }
        Ok(None)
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
    type Item = Result<(Span, Token, Span)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let token = self.token().transpose()?;
        Some(token.map(|token| (self.span(), token, Span::at(self.tokens.span().end))))
    }
}
