//! Splits a file into lines without comments.

use std::borrow::Cow;

use crate::diag::{Error, Result, SourceFile, Span};
use crate::isa::{Column, Scanner};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone)]
pub struct Line<'a> {
    /// With its indentation, which counts in metadata.
    pub text: Cow<'a, str>,
    pub origin: Origin,
}

/// Where a line stands in the file.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// From 1.
    pub number: u32,
    /// The offsets of its first character that is no space, and of its end.
    start: usize,
    end: usize,
    /// A macro's arguments have been put in, so that its columns are not those of the file.
    pub is_changed: bool,
}

impl Origin {
    pub fn span(self, column: Column, file: SourceFile) -> Span {
        file.span(if self.is_changed { self.start } else { self.end - column.bytes_after })
    }

    pub fn first_span(self, file: SourceFile) -> Span {
        file.span(self.start)
    }
}

/// Whether a file is assembly, and not IR: by its name, or else by a directive or a label at its start.
pub fn is_assembly(name: &str, bytes: &[u8]) -> bool {
    match name.rsplit_once('.') {
        Some((_, "s" | "S" | "asm")) => return true,
        Some((_, "ll" | "bc")) => return false,
        _ => {}
    }
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    let is_comment = |line: &[u8]| [&b";"[..], b"//", b"#", b"/*", b"*"].iter().any(|start| line.starts_with(start));
    let mut lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !is_comment(line));
    let Some(Ok(first)) = first.map(str::from_utf8) else { return false };
    let mut scanner = Scanner::new(first);
    let word = scanner.word();
    word.starts_with('.') || word.starts_with("s_") || word.starts_with("v_") || !word.is_empty() && scanner.is_at(":")
}

/// The text with spaces in place of each byte of its comments, so that all else keeps its offset.
///
/// A comment starts with `;` or `//`, or with `#` at the start of a line, or lies between `/*` and `*/`.
pub fn without_comments(file: SourceFile) -> Result<String> {
    // Lines may end in a carriage return alone.
    let text = &if file.text.contains('\n') { Cow::from(file.text) } else { file.text.replace('\r', "\n").into() };
    let mut bytes = text.as_bytes().to_vec();
    let mut at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    bytes[..at].fill(b' ');

    let mut is_line_start = true;
    while let Some(&byte) = bytes.get(at) {
        let rest = &text.as_bytes()[at..];
        let line_length = || rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        let comment_length = match rest {
            [b';', ..] | [b'/', b'/', ..] => line_length(),
            [b'#', ..] if is_line_start => line_length(),
            [b'/', b'*', ..] => match text[at + 2..].find("*/") {
                Some(inner) => inner + 4,
                None => return Err(Error::new(file.span(at), "this comment does not end")),
            },
            _ => 0,
        };
        if comment_length > 0 {
            bytes[at..at + comment_length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            at += comment_length;
        } else {
            is_line_start = byte == b'\n' || is_line_start && byte.is_ascii_whitespace();
            at += if matches!(byte, b'"' | b'\'') { quotation_length(rest) } else { 1 };
        }
    }
    Ok(String::from_utf8(bytes).expect("only whole characters were replaced"))
}

/// The length of the quotation that `text` starts with. One that is not closed ends with its line.
fn quotation_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match text[length..] {
            [] | [b'\n', ..] => return length,
            [b'\\', b'"' | b'\\', ..] if text[0] == b'"' => length += 2,
            [byte, ..] if byte == text[0] => return length + 1,
            _ => length += 1,
        }
    }
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut offset = 0;
    for (number, whole) in (1..).zip(text.split('\n')) {
        let text = whole.trim_ascii_end();
        let end = offset + text.len();
        if !text.is_empty() {
            let origin = Origin { number, start: end - text.trim_ascii_start().len(), end, is_changed: false };
            lines.push(Line { text: text.into(), origin });
        }
        offset += whole.len() + 1;
    }
    lines
}
