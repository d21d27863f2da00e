//! Reads textual IR, as LLVM 3.9 to 22 print it, into a verified [`Module`].
//!
//! The grammar's actions call the [`Reader`], whose methods are spread over this folder by subject. What the source
//! may define after its use (symbols, attribute groups, metadata) is filled in at the end.

mod attributes;
mod calls;
mod constants;
mod functions;
mod instructions;
mod lexer;
mod metadata;
mod symbols;
mod types;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/grammar.rs"
);

use super::{Block, Body, Module, Param, Type, TypeName, Value, verify};
use crate::diag::{Error, Result, Span, bail};
use crate::limits;
use lalrpop_util::ParseError;
use lexer::{Kind, Lexer, Token};
use std::borrow::Cow;

/// The text of a file, or an error that says what it is instead.
pub fn decode(bytes: &[u8]) -> Result<&str> {
    limits::FILE_SIZE.check(bytes.len() as u64, Span::NONE)?;
    if bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b") {
        return Err(Error::plain("the input is LLVM bitcode, and gcnc reads only text")
            .with_help("convert it first: `llvm-dis FILE.bc -o FILE.ll`"));
    }
    // UTF-16 without a byte order mark passes for UTF-8, but for its zeros.
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.iter().take(2).any(|&byte| byte == 0));
    text.ok_or_else(|| Error::plain("the input is not text in the UTF-8 encoding").with_help("save it as UTF-8"))
}

// BRIDGE
pub fn read(source: &str) -> Result<Module<'_>> {
    read_file(crate::diag::Sources::default().add("", source))
}

pub fn read_file(file: crate::diag::SourceFile<'_>) -> Result<Module<'_>> {
    let source = file.text;
    limits::FILE_SIZE.check(source.len() as u64, Span::NONE)?;
    let mut reader = Reader::parse(source, false)?;
    // Only the whole text tells which numbers its address spaces have.
    if reader.age.has_old_address_spaces() {
        reader = Reader::parse(source, true)?;
    }
    reader.module.typed_pointers = reader.age.typed_pointers;
    reader.module.sources = file.into();
    reader.apply_groups();
    reader.apply_metadata()?;
    reader.link()?;
    verify(&reader.module)?;
    let instructions = reader.module.bodies.values().map(Body::instruction_count).sum();
    reader.module.work = limits::WorkBudget::for_instructions(instructions);
    Ok(reader.module)
}

/// The signs by which IR from LLVM 4 and before is known.
#[derive(Default)]
struct Age {
    typed_pointers: bool,
    opaque_pointers: bool,
    amdgpu_kernel: bool,
    /// `A5` in the data layout, or an alloca in that space.
    private_is_5: bool,
    /// `p:32:32` in the data layout.
    narrow_space_0: bool,
    uses_space_2: bool,
}

impl Age {
    fn has_unmarked_kernels(&self) -> bool {
        self.typed_pointers && !self.amdgpu_kernel && !self.private_is_5
    }

    fn has_old_address_spaces(&self) -> bool {
        self.has_unmarked_kernels() || self.narrow_space_0 || self.uses_space_2 && !self.opaque_pointers
    }
}

#[derive(Default)]
struct Reader<'src> {
    module: Module<'src>,
    age: Age,
    named_types: types::NamedTypes<'src>,
    symbols: symbols::Symbols<'src>,
    groups: attributes::Groups<'src>,
    metadata: metadata::Metadata<'src>,
    intrinsics: calls::Cache<'src>,

    /// The function being read. Between functions, it holds the constants of initialisers.
    body: Body,
    scope: functions::Scope<'src>,

    // The parts of the statement being read.
    attrs: Vec<attributes::Attr>,
    fields: Vec<types::Ty>,
    operands: Vec<Value>,
    arguments: Vec<Value>,
    variadic_call: bool,
    labels: Vec<Block>,
    entries: Vec<(constants::Raw, Token)>,
    params: Vec<Param>,
    metadata_argument: Option<metadata::Meta>,
    /// The result type, where the instruction states it.
    stated: Type,
    result_range: Option<super::ValueRange>,
    /// What the latest typed pointer pointed to, for a `byval` that names no type.
    last_pointee: types::Ty,
}

impl<'src> Reader<'src> {
    fn parse(source: &'src str, old_address_spaces: bool) -> Result<Reader<'src>> {
        let mut reader = Reader::default();
        reader.module.source = source;
        reader.module.old_address_spaces = old_address_spaces;
        match grammar::ModuleParser::new().parse(&mut reader, Lexer::new(source)) {
            Ok(()) => Ok(reader),
            Err(error) => Err(reader.explain(error)),
        }
    }

    fn explain(&self, error: ParseError<u32, Token, Error>) -> Error {
        let (error, expected) = match error {
            ParseError::User { error } => return error,
            ParseError::UnrecognizedEof { location, expected } => {
                (Error::new(Span::at(location as usize), "the file ends too early"), expected)
            }
            ParseError::UnrecognizedToken { token: (_, token, _), expected } => {
                let word: String = self.text(token).chars().take(40).collect();
                let message = match token.kind {
                    Kind::Word => format!("`{word}` is unknown here, or not supported"),
                    _ => format!("unexpected `{word}`"),
                };
                (Error::new(token.span(), message), expected)
            }
            ParseError::ExtraToken { token: (location, ..) } | ParseError::InvalidToken { location } => {
                return Error::new(Span::at(location as usize), "unexpected text");
            }
        };
        let describe = |name: &String| match name.trim_matches('"') {
            class if class.starts_with("a ") || class.starts_with("an ") => class.to_owned(),
            token => format!("`{token}`"),
        };
        if expected.is_empty() || expected.len() > 5 {
            return error;
        }
        error.with_help(format!("expected {}", expected.iter().map(describe).collect::<Vec<_>>().join(" or ")))
    }

    fn text(&self, text: Token) -> &'src str {
        text.of(self.module.source)
    }

    /// A name or a string, without its sigil or quotes.
    fn string(&self, text: Token) -> Cow<'src, str> {
        match unescape(bare(self.text(text))) {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }
    }

    /// The name of a global or a function. `@7` has none and gets one, which keeps it apart from `@"7"`.
    fn symbol_name(&self, token: Token) -> Cow<'src, str> {
        let digits = &self.text(token)[1..];
        if digits.bytes().all(|byte| byte.is_ascii_digit()) || digits == "\"\"" {
            return format!("__unnamed_{}", digits.trim_matches('"')).into();
        }
        self.string(token)
    }

    fn number(&self, text: Token) -> Result<u64> {
        decimal(text.bytes(self.module.source)).ok_or_else(|| Error::new(text.span(), "this number is out of range"))
    }

    fn show(&self, ty: Type) -> TypeName<'_> {
        self.module.types.name(ty)
    }

    fn target(&mut self, key: Token, value: Token) -> Result<()> {
        let value = self.string(value);
        match self.text(key) {
            "triple" => self.module.triple = Some(value).filter(|triple| !triple.is_empty()),
            "datalayout" => {
                self.age.private_is_5 |= value.split('-').any(|part| part == "A5");
                self.age.narrow_space_0 |= value.split('-').any(|part| part.starts_with("p:32:32"));
            }
            _ => bail!(key.span(), "expected `triple` or `datalayout`"),
        }
        Ok(())
    }

    fn module_asm(&self, text: Token) -> Result<()> {
        if !self.string(text).trim().is_empty() {
            bail!(text.span(), "`module asm` is not supported");
        }
        Ok(())
    }
}

/// The value of a run of digits, if it fits.
fn decimal(digits: &[u8]) -> Option<u64> {
    let add = |number: u64, digit: &u8| {
        digit.is_ascii_digit().then(|| number.checked_mul(10)?.checked_add((digit - b'0').into()))?
    };
    digits.iter().try_fold(0, add)
}

/// What stands between a token's quotes, or else after its sigil or before its colon.
fn bare(token: &str) -> &str {
    match token.as_bytes() {
        [b'"', .., b':'] => &token[1..token.len() - 2],
        [b'"', ..] => &token[1..token.len() - 1],
        [_, b'"', ..] => &token[2..token.len() - 1],
        [.., b':'] => &token[..token.len() - 1],
        _ => &token[1..],
    }
}

fn unescape(text: &str) -> Cow<'_, [u8]> {
    if !text.contains('\\') {
        return text.as_bytes().into();
    }
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    while let [first, after @ ..] = rest {
        let mut coded = [0];
        let (byte, length) = match (first, after) {
            (b'\\', [b'\\', ..]) => (b'\\', 2),
            (b'\\', [high, low, ..]) if const_hex::decode_to_slice([*high, *low], &mut coded).is_ok() => (coded[0], 3),
            _ => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.into()
}
