//! Source positions, and errors that carry one.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;

/// Where something starts in the source, as a byte offset. The default is no place at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span(u32);

impl Span {
    pub const NONE: Span = Span(u32::MAX);

    pub fn at(offset: usize) -> Span {
        u32::try_from(offset).map_or(Span::NONE, Span)
    }

    pub fn offset(self) -> Option<usize> {
        (self != Span::NONE).then_some(self.0 as usize)
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::NONE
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

    /// An error about no place in the source, such as a bad flag.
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

    /// Gives the error a place, unless it has one.
    pub fn or_at(mut self, span: Span) -> Error {
        if self.0.span == Span::NONE {
            self.0.span = span;
        }
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The message with the file's name, the line and column, and the source line.
    pub fn render(&self, path: &str, source: &str) -> String {
        let snippet = self.0.span.offset().filter(|&start| source.is_char_boundary(start)).map(|start| {
            // The renderer gets one line, since it would index all that it is given.
            let start = start.min(source.trim_end().len());
            let line_start = source[..start].rfind('\n').map_or(0, |end| end + 1);
            let (line, column) = (source[line_start..].split('\n').next().unwrap_or_default(), start - line_start);
            let word = line[column..].find(|next: char| next.is_whitespace() || ",()".contains(next));
            let mark = AnnotationKind::Primary.span(column..word.map_or(line.len(), |length| column + length));
            let number = 1 + source[..line_start].bytes().filter(|&byte| byte == b'\n').count();
            Snippet::source(line).line_start(number).path(path).annotation(mark)
        });
        let help = self.0.help.as_deref().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[Level::ERROR.primary_title(self.message()).elements(snippet).elements(help)])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.message())?;
        self.0.help.iter().try_for_each(|help| write!(out, " ({help})"))
    }
}

impl std::error::Error for Error {}
