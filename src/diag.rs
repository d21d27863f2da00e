//! Source files, positions in them, and errors that carry a position.
//!
//! All the files of a compilation share one space of byte offsets, in which they lie one after another. A [`Span`] has
//! an offset in that space, which takes four bytes and still tells its file. [`Sources`] finds the file again.
//!
//! A binary file has no lines. Its "offsets" are the numbers of its symbols, and one more for the file as a whole.

mod locations;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

pub use locations::{FileId, LocationId, LocationShift, Locations, Position, SourcePath, SubprogramId};

/// Where something starts in the input. The default is [`Span::NONE`].
#[derive(Clone, Copy, Debug, Eq)]
pub struct Span {
    offset: u32,
    /// Where it comes from in the source that the input was compiled from. It takes no part in comparisons.
    pub location: LocationId,
}

impl Span {
    /// The span of what has no position, such as an instruction that a pass made.
    pub const NONE: Span = Span::at(u32::MAX);

    const fn at(offset: u32) -> Span {
        Span { offset, location: LocationId::NONE }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Span) -> bool {
        self.offset == other.offset
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.offset.hash(state);
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Span) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Span {
    fn cmp(&self, other: &Span) -> Ordering {
        self.offset.cmp(&other.offset)
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::NONE
    }
}

/// The symbols of a binary file.
pub trait SymbolNames: fmt::Debug + Sync {
    fn symbol_count(&self) -> usize;
    fn symbol_name(&self, index: usize) -> &str;
}

/// A symbol's name as its source has it, if it is mangled as by C++ or Rust.
pub fn demangle(name: &str) -> Cow<'_, str> {
    if let Ok(demangled) = rustc_demangle::try_demangle(name) {
        return format!("{demangled:#}").into();
    }
    // Without the prefix, a name such as `f` would be read as a mangled type.
    let symbol = if name.starts_with("_Z") { cpp_demangle::Symbol::new(name).ok() } else { None };
    symbol.and_then(|symbol| symbol.demangle().ok()).map_or(name.into(), Cow::Owned)
}

/// One input, and its position among the others. [`Sources::add`] makes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SourceFile<'src> {
    /// What messages call the file.
    pub name: &'src str,
    /// Empty for a binary file.
    pub text: &'src str,
    symbols: Option<&'src dyn SymbolNames>,
    /// The offset of the file's first byte in the shared space.
    start: usize,
}

impl SourceFile<'_> {
    /// The span of a byte offset in this file. What lies past the first 4 GB of all files has none.
    #[inline]
    pub fn span(&self, offset: usize) -> Span {
        u32::try_from(self.start + offset).map_or(Span::NONE, Span::at)
    }

    /// The offset in the shared space at which another file may start. The gap of one gives the end of this file a span.
    fn next_start(&self) -> usize {
        self.start + self.symbols.map_or(self.text.len(), SymbolNames::symbol_count) + 1
    }
}

/// The files that spans point into.
#[derive(Clone, Debug, Default)]
pub struct Sources<'src> {
    /// In the order of their offsets.
    files: Vec<SourceFile<'src>>,
}

impl<'src> From<SourceFile<'src>> for Sources<'src> {
    fn from(file: SourceFile<'src>) -> Sources<'src> {
        Sources { files: vec![file] }
    }
}

impl<'src> Sources<'src> {
    /// Adds a file after all the others.
    pub fn add(&mut self, name: &'src str, text: &'src str) -> SourceFile<'src> {
        self.push(SourceFile { name, text, ..SourceFile::default() })
    }

    pub fn add_binary(&mut self, name: &'src str, symbols: &'src dyn SymbolNames) -> SourceFile<'src> {
        self.push(SourceFile { name, symbols: Some(symbols), ..SourceFile::default() })
    }

    fn push(&mut self, mut file: SourceFile<'src>) -> SourceFile<'src> {
        file.start = self.files.last().map_or(0, SourceFile::next_start);
        self.files.push(file);
        file
    }

    fn locate(&self, span: Span) -> Option<Location<'src>> {
        if span == Span::NONE {
            return None;
        }
        let file = *self.files.iter().rfind(|file| file.start <= span.offset as usize)?;
        Some(Location { file, offset: span.offset as usize - file.start })
    }

    fn locate_in_text(&self, span: Span) -> Option<Location<'src>> {
        self.locate(span)
            .filter(|Location { file, offset }| file.symbols.is_none() && file.text.is_char_boundary(*offset))
    }

    pub fn file_name(&self, span: Span) -> Option<&'src str> {
        self.locate(span).map(|location| location.file.name)
    }

    /// The text from a span to the end of its file.
    pub fn text_from(&self, span: Span) -> Option<&'src str> {
        let Location { file, offset } = self.locate_in_text(span)?;
        Some(&file.text[offset..])
    }

    /// The number of a span's line in its file, from 1. It costs a scan of the file.
    pub fn line_number(&self, span: Span) -> Option<usize> {
        self.locate_in_text(span).map(Location::line_number)
    }

    /// The messages of an error and of those that it carries, each with its place.
    pub fn render(&self, error: &Error) -> String {
        const MOST_SHOWN: usize = 50;
        let all = std::iter::once(error).chain(&error.0.others);
        let mut messages: Vec<String> = all.take(MOST_SHOWN).map(|error| self.render_one(error)).collect();
        if let Some(hidden @ 1..) = (1 + error.0.others.len()).checked_sub(MOST_SHOWN) {
            messages.push(format!("error: and {hidden} more"));
        }
        messages.join("\n\n")
    }

    /// The place is a file, a line and a column, with the source line; or a binary file and a symbol.
    fn render_one(&self, error: &Error) -> String {
        let Details { span, message, source_line, help, .. } = &*error.0;
        let mut group = Level::ERROR.primary_title(message).elements(self.locate_in_text(*span).map(Location::snippet));
        if let Some(Location { file, offset }) = self.locate(*span)
            && let Some(symbols) = file.symbols
        {
            group = group.element(Origin::path(file.name));
            if offset < symbols.symbol_count() {
                group = group.element(Level::NOTE.message(format!("in `{}`", demangle(symbols.symbol_name(offset)))));
            }
        }
        group = group.elements(source_line.as_ref().map(|line| Level::NOTE.message(format!("at {line}"))));
        Renderer::plain().render(&[group.elements(help.as_deref().map(|help| Level::HELP.message(help)))])
    }
}

/// A span as a file and a byte offset in it.
#[derive(Clone, Copy)]
struct Location<'src> {
    file: SourceFile<'src>,
    offset: usize,
}

impl<'src> Location<'src> {
    fn line_number(self) -> usize {
        1 + self.file.text[..self.offset].bytes().filter(|&byte| byte == b'\n').count()
    }

    /// The location's line, with a mark under the word that starts there. The renderer gets no other line, since it
    /// would index all that it is given.
    fn snippet(mut self) -> Snippet<'src, Annotation<'src>> {
        let text = self.file.text;
        // An error at the end of the file shows the last line that is not blank.
        self.offset = self.offset.min(text.trim_end().len());

        let line_start = text[..self.offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].split('\n').next().unwrap_or_default();
        let column = self.offset - line_start;
        let word_length = line[column..].find(|next: char| next.is_whitespace() || ",()".contains(next));
        let word_end = word_length.map_or(line.len(), |length| column + length);

        let mark = AnnotationKind::Primary.span(column..word_end);
        Snippet::source(line).line_start(self.line_number()).path(self.file.name).annotation(mark)
    }
}

/// Why an input was refused. It is boxed, so that a `Result` costs little on the path that succeeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    span: Span,
    message: String,
    /// The span's location, in words.
    source_line: Option<String>,
    help: Option<String>,
    /// Further refusals in the same input, in the order of their places.
    others: Vec<Error>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an error: `bail!(span, "format", arguments…)`.
macro_rules! bail {
    ($span:expr, $($format:tt)+) => { return Err($crate::diag::Error::new($span, format!($($format)+)).into()) };
}
pub(crate) use bail;

impl Error {
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Error {
        Error(Box::new(Details { span, message: message.into(), source_line: None, help: None, others: Vec::new() }))
    }

    /// An error about no position in the source, such as a bad flag.
    pub fn plain(message: impl Into<String>) -> Error {
        Error::new(Span::NONE, message)
    }

    /// Fails with all these errors as one, if there are any. Copies of an instruction give only one message.
    pub fn together(errors: impl IntoIterator<Item = Error>) -> Result<()> {
        let mut all = Vec::new();
        for mut error in errors {
            all.append(&mut error.0.others);
            all.push(error);
        }
        all.sort_by(|a, b| (a.0.span, a.message()).cmp(&(b.0.span, b.message())));
        all.dedup();
        if all.is_empty() {
            return Ok(());
        }
        let mut first = all.remove(0);
        first.0.others = all;
        Err(first)
    }

    pub fn with_others(self, others: &[Error]) -> Error {
        Error::together(others.iter().cloned().chain([self])).expect_err("there is one error at least")
    }

    /// Names the file in an error that has no span.
    pub fn about_file(mut self, name: &str) -> Error {
        self.0.message = format!("{name}: {}", self.0.message);
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the source line, from the table that the span's location refers to, here and in the errors that it carries.
    #[cold]
    pub fn with_source_lines(mut self, locations: &Locations) -> Error {
        self.0.source_line = locations.describe(self.0.span.location);
        self.0.others = self.0.others.drain(..).map(|other| other.with_source_lines(locations)).collect();
        self
    }

    /// Makes a verifier's complaint an internal error of the pass that ran before it.
    pub fn blame(mut self, pass: &str) -> Error {
        self.0.message = format!("internal error: after the pass `{pass}`, {}", self.0.message);
        self
    }

    /// Gives the error a position, unless it has one.
    pub fn or_at(mut self, span: Span) -> Error {
        if self.0.span == Span::NONE {
            self.0.span = span;
        }
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.message())?;
        if let Some(help) = &self.0.help {
            write!(out, " ({help})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// The error for a symbol that no input defines.
pub fn undefined_symbol(name: &str, span: Span) -> Error {
    let help = match ["ocml", "ockl"].into_iter().find(|library| name.starts_with(&format!("__{library}_"))) {
        Some(library) => {
            format!("it is in ROCm's device library {library}.bc: name that file's folder with --rocm-device-lib-path")
        }
        None => "add the file that defines it, or write an object with -filetype=obj and link that".into(),
    };
    Error::new(span, format!("'{}' is used but not defined", demangle(name))).with_help(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_knows_its_file() {
        let mut sources = Sources::default();
        let first = sources.add("first.ll", "one\ntwo");
        let second = sources.add("second.ll", "three\nfour five\n");
        let render = |span| sources.render(&Error::new(span, "wrong"));

        assert!(render(first.span(4)).contains("first.ll:2:1"));
        assert!(render(first.span(first.text.len())).contains("first.ll:2:4"));
        assert!(render(second.span(0)).contains("second.ll:1:1"));
        assert!(render(second.span(11)).contains("second.ll:2:6"));
        assert_eq!(render(Span::NONE), "error: wrong");
        assert_eq!(sources.text_from(second.span(11)), Some("five\n"));
        assert_eq!(sources.line_number(second.span(11)), Some(2));
    }
}
