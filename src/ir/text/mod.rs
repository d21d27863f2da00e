//! Reads textual IR, as LLVM prints it from 3.9 on. This folder knows the syntax, and `ir::build` knows the meaning.
//!
//! There is no syntax tree. The grammar's actions call the [`Reader`], whose methods are spread over this folder by
//! subject. It keeps the names of types, values and blocks, and passes each item to the builder as soon as it ends.

mod attributes;
mod calls;
mod debug_info;
mod floats;
mod instructions;
mod lexer;
mod literals;
mod locals;
mod metadata;
mod symbols;
mod types;
mod values;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/grammar.rs"
);

use std::ops::Range;

use super::Module;
use super::build::{InstParts, Metadata, ModuleBuilder, build_module, unknown_keyword};
use crate::diag::{Error, Result, SourceFile, Span};
use crate::limits;
use lalrpop_util::ParseError;
use lexer::{Lexeme, Lexer, Token, TokenKind};

/// The text of a file, or an error that says what the file is instead.
pub fn decode(bytes: &[u8]) -> Result<&str> {
    limits::FILE_SIZE.check(bytes.len() as u64, Span::NONE)?;
    // UTF-16 without a byte order mark is valid UTF-8, but one of its first two bytes is zero.
    let is_utf16 = bytes.iter().take(2).any(|&byte| byte == 0);
    match str::from_utf8(bytes) {
        Ok(text) if !is_utf16 => Ok(text),
        _ => Err(Error::plain("the input is not text in the UTF-8 encoding").with_help("save it as UTF-8")),
    }
}

/// Where a function's body stands in its file: from its opening brace up to its closing one.
pub type BodyText = Range<usize>;

/// Reads and verifies a module.
pub fn read_file(file: SourceFile<'_>) -> Result<Module<'_>> {
    Ok(read_without(file, &[])?.module)
}

pub struct PartlyRead<'src> {
    pub module: Module<'src>,
    /// All that the file has, read or skipped.
    pub bodies: Vec<BodyText>,
    /// Whether those that were read have used some of a limit that holds for all together.
    pub draws_on_shared_limit: bool,
}

/// Reads a module in which a function is only declared if its body is among the `skipped`, which are in order.
pub fn read_without<'src>(file: SourceFile<'src>, skipped: &[BodyText]) -> Result<PartlyRead<'src>> {
    // The limit also keeps a token's offsets within 32 bits.
    limits::FILE_SIZE.check(file.text.len() as u64, Span::NONE)?;
    let mut bodies = Vec::new();
    let mut draws_on_shared_limit = false;
    let module = build_module(file, |builder| {
        let mut reader = Reader::new(file, builder, skipped);
        match grammar::ModuleParser::new().parse(&mut reader, Lexer::new(file, skipped)) {
            Ok(()) => {
                reader.resolve_locations();
                bodies = reader.bodies;
                draws_on_shared_limit = reader.builder.has_large_composites();
                Ok(reader.builder)
            }
            Err(error) => Err(reader.explain(error)),
        }
    })?;
    Ok(PartlyRead { module, bodies, draws_on_shared_limit })
}

/// The help for syntax that gcnc does not know.
const MAY_BE_NEWER: &str = "if LLVM wrote this, the IR may be newer than gcnc";

struct Reader<'src> {
    file: SourceFile<'src>,
    builder: ModuleBuilder<'src>,
    types: types::TypeTable<'src>,
    locals: locals::Locals<'src>,
    debug: debug_info::DebugInfo,
    /// Those that have ended.
    bodies: Vec<BodyText>,
    /// Those that the lexer passes over.
    skipped: Vec<BodyText>,

    // The parts of what is being read. The grammar's lists push their items here.
    header: symbols::HeaderParts,
    call: calls::CallParts,
    /// Its operands are also the stack for the members of constants, and its attachments also those of a function.
    inst: InstParts,
    phi_entries: Vec<instructions::ParsedPhiEntry>,
    attrs: Vec<attributes::ParsedAttr>,
    /// The members of the metadata tuples that are still open.
    metadata_members: Vec<Metadata>,
}

impl<'src> Reader<'src> {
    fn new(file: SourceFile<'src>, builder: ModuleBuilder<'src>, skipped: &[BodyText]) -> Reader<'src> {
        Reader {
            file,
            builder,
            types: Default::default(),
            locals: Default::default(),
            debug: Default::default(),
            bodies: Vec::new(),
            skipped: skipped.to_vec(),
            header: Default::default(),
            call: Default::default(),
            inst: Default::default(),
            phi_entries: Vec::new(),
            attrs: Vec::new(),
            metadata_members: Vec::new(),
        }
    }

    #[inline]
    fn text(&self, token: Token) -> &'src str {
        &self.file.text[token.range()]
    }

    /// As [`Self::text`], without the test for the boundaries of characters.
    #[inline]
    fn bytes(&self, token: Token) -> &'src [u8] {
        &self.file.text.as_bytes()[token.range()]
    }

    #[inline]
    fn span(&self, token: Token) -> Span {
        self.span_at(token.start())
    }

    #[inline]
    fn span_at(&self, offset: u32) -> Span {
        self.file.span(offset as usize)
    }

    fn explain(&self, error: ParseError<u32, Lexeme, Error>) -> Error {
        match error {
            ParseError::User { error } => error,
            ParseError::UnrecognizedEof { location, expected } => {
                let error = Error::new(self.span_at(location), "the file ends too early");
                match expectation(&expected) {
                    Some(expectation) => error.with_help(expectation),
                    None => error,
                }
            }
            ParseError::UnrecognizedToken { token: (_, lexeme, _), expected } => match expectation(&expected) {
                Some(expectation) => self.unexpected(lexeme).with_help(format!("{expectation}; {MAY_BE_NEWER}")),
                None => self.unexpected(lexeme).with_help(MAY_BE_NEWER),
            },
            ParseError::ExtraToken { token: (location, ..) } | ParseError::InvalidToken { location } => {
                Error::new(self.span_at(location), "unexpected text")
            }
        }
    }

    fn unexpected(&self, (kind, token): Lexeme) -> Error {
        const MOST_SHOWN: usize = 40;
        let text: String = self.text(token).chars().take(MOST_SHOWN).collect();
        match kind {
            TokenKind::Alignment => Error::new(self.span(token), "an alignment cannot stand here"),
            TokenKind::DroppedAttachment => Error::new(self.span(token), "an attachment cannot stand here"),
            TokenKind::Keyword => unknown_keyword(&text, self.span(token)),
            _ => Error::new(self.span(token), format!("unexpected `{text}`")),
        }
    }
}

/// Names the terminals that could have come, if they are few enough to help.
fn expectation(terminals: &[String]) -> Option<String> {
    // These are only quicker ways to read what starts with a comma.
    let terminals: Vec<&String> = terminals.iter().filter(|terminal| !terminal.starts_with("\", ")).collect();
    if !(1..=5).contains(&terminals.len()) {
        return None;
    }
    let describe = |terminal: &String| match terminal.trim_matches('"') {
        class if class.starts_with("a ") || class.starts_with("an ") => class.to_owned(),
        text => format!("`{text}`"),
    };
    let choices: Vec<String> = terminals.into_iter().map(describe).collect();
    Some(format!("expected {}", choices.join(" or ")))
}
