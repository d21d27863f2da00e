//! Source files, positions in them, and errors that carry a position.
//!
//! All the files of a compilation share one space of byte offsets, in which they lie one after another. A [`Span`] is
//! an offset in that space, so it takes four bytes and still tells its file. [`Sources`] finds the file again.

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use std::fmt;

/// Where something starts in the source. The default is [`Span::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span(u32);

impl Span {
    /// The span of what has no position, such as an instruction that a pass made.
    pub const NONE: Span = Span(u32::MAX);
}

impl Default for Span {
    fn default() -> Span {
        Span::NONE
    }
}

/// One input, and its position among the others. [`Sources::add`] makes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SourceFile<'src> {
    /// What messages call the file.
    pub name: &'src str,
    pub text: &'src str,
    /// The offset of the file's first byte in the shared space.
    start: usize,
}

impl SourceFile<'_> {
    /// The span of a byte offset in this file. What lies past the first 4 GB of all files has none.
    #[inline]
    pub fn span(&self, offset: usize) -> Span {
        u32::try_from(self.start + offset).map_or(Span::NONE, Span)
    }

    /// The offset in the shared space at which another file may start. The gap of one gives the end of this file a span.
    fn next_start(&self) -> usize {
        self.start + self.text.len() + 1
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
        let start = self.files.last().map_or(0, SourceFile::next_start);
        let file = SourceFile { name, text, start };
        self.files.push(file);
        file
    }

    fn locate(&self, span: Span) -> Option<Location<'src>> {
        if span == Span::NONE {
            return None;
        }
        let file = *self.files.iter().rfind(|file| file.start <= span.0 as usize)?;
        let offset = span.0 as usize - file.start;
        file.text.is_char_boundary(offset).then_some(Location { file, offset })
    }

    /// The text from a span to the end of its file.
    pub fn text_from(&self, span: Span) -> Option<&'src str> {
        let Location { file, offset } = self.locate(span)?;
        Some(&file.text[offset..])
    }

    /// The number of a span's line in its file, from 1. It costs a scan of the file.
    pub fn line_number(&self, span: Span) -> Option<usize> {
        self.locate(span).map(Location::line_number)
    }

    /// An error's message, with the name of its file, its line and column, and the source line.
    pub fn render(&self, error: &Error) -> String {
        let Details { span, message, help } = &*error.0;
        let snippet = self.locate(*span).map(Location::snippet);
        let help = help.as_deref().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[Level::ERROR.primary_title(message).elements(snippet).elements(help)])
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
    help: Option<String>,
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
        Error(Box::new(Details { span, message: message.into(), help: None }))
    }

    /// An error about no position in the source, such as a bad flag.
    pub fn plain(message: impl Into<String>) -> Error {
        Error::new(Span::NONE, message)
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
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
