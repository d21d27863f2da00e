//! Finds the directives in a file, such as `CHECK-NEXT: pattern`, and refuses those that FileCheck diagnoses.

use super::pattern::{Anchoring, Pattern};
use super::variables::Variables;
use super::{BLANKS, Settings};
use crate::diag::{Error, Result, SourceFile, Span, bail};

/// After one of these and a colon, the rest of a line holds no directive.
const COMMENT_PREFIXES: [&str; 2] = ["COM", "RUN"];

/// What stands between a directive's prefix and its colon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suffix {
    /// `-COUNT-n` asks for so many matches, one after another. A directive with no suffix asks for one.
    Count(u32),
    Next,
    Same,
    Empty,
    Label,
    Not,
    Dag,
}

const NAMED_SUFFIXES: [(&str, Suffix); 6] = [
    ("NEXT", Suffix::Next),
    ("SAME", Suffix::Same),
    ("EMPTY", Suffix::Empty),
    ("LABEL", Suffix::Label),
    ("NOT", Suffix::Not),
    ("DAG", Suffix::Dag),
];

#[derive(Clone)]
pub struct Directive {
    pub suffix: Suffix,
    pub span: Span,
    pub pattern: Pattern,
}

pub struct Directives {
    /// In order, with the implicit `NOT`s at the start and after each directive but a `NOT` or a `DAG`.
    pub directives: Vec<Directive>,
    pub warnings: Vec<String>,
}

/// Reads a file's directives, and declares the variables that they name.
pub fn read(file: SourceFile, settings: &Settings, variables: &mut Variables) -> Result<Directives> {
    let prefixes = settings.prefixes();
    validate_prefixes(&prefixes)?;
    let implicit_nots = implicit_nots(settings, variables)?;

    let mut directives = implicit_nots.clone();
    let mut unused_prefixes = prefixes.clone();
    let mut has_earlier_match = false;
    for line in scan(file, &prefixes)? {
        unused_prefixes.retain(|&prefix| prefix != line.prefix);
        let span = file.span(line.offset);
        let pattern = line.pattern(settings, variables).map_err(|error| error.or_at(span))?;
        let suffix = line.head.suffix;
        if suffix == Suffix::Label && pattern.has_variables() {
            bail!(span, "a label can neither define nor use a variable");
        }
        if matches!(suffix, Suffix::Next | Suffix::Same | Suffix::Empty) && !has_earlier_match {
            bail!(span, "this directive has no earlier match to follow");
        }

        directives.push(Directive { suffix, span, pattern });
        if !matches!(suffix, Suffix::Not | Suffix::Dag) {
            has_earlier_match = true;
            directives.extend_from_slice(&implicit_nots);
        }
    }

    let warnings = judge_unused_prefixes(&unused_prefixes, settings)?;
    Ok(Directives { directives, warnings })
}

fn validate_prefixes(prefixes: &[&str]) -> Result<()> {
    for (index, prefix) in prefixes.iter().enumerate() {
        if prefix.is_empty() || !prefix.chars().all(is_word_character) {
            bail!(Span::NONE, "the prefix `{prefix}` is not a word of letters, digits, `-` and `_`");
        }
        if COMMENT_PREFIXES.contains(prefix) {
            bail!(Span::NONE, "the prefix `{prefix}` starts a comment");
        }
        if prefixes[..index].contains(prefix) {
            bail!(Span::NONE, "the prefix `{prefix}` is given twice");
        }
    }
    Ok(())
}

fn implicit_nots(settings: &Settings, variables: &mut Variables) -> Result<Vec<Directive>> {
    let mut directives = vec![];
    for text in &settings.implicit_check_not {
        let text = if settings.keeps_outer_blanks() { text } else { text.trim_end_matches(BLANKS) };
        if text.is_empty() {
            bail!(Span::NONE, "--implicit-check-not needs a pattern");
        }
        let pattern = Pattern::parse(text, Anchoring::Anywhere, None, variables)?;
        directives.push(Directive { suffix: Suffix::Not, span: Span::NONE, pattern });
    }
    Ok(directives)
}

/// Old tests often name a prefix that no line has, so that is only a warning unless nothing at all would be checked.
fn judge_unused_prefixes(unused: &[&str], settings: &Settings) -> Result<Vec<String>> {
    let needs_no_directive = settings.names_no_prefix() && !settings.implicit_check_not.is_empty();
    if unused.is_empty() || needs_no_directive {
        return Ok(vec![]);
    }
    let message = format!("no line has the prefix {}", unused.join(" or "));
    if unused.len() == settings.prefixes().len() {
        return Err(Error::plain(message));
    }
    match settings.allow_unused_prefixes {
        Some(false) => Err(Error::plain(message)),
        Some(true) => Ok(vec![]),
        None => Ok(vec![message]),
    }
}

/// A directive whose pattern is still text.
pub struct DirectiveLine<'a> {
    /// Where the prefix starts in the file.
    pub offset: usize,
    /// The line's number, from 1.
    pub number: usize,
    prefix: &'a str,
    head: Head,
    /// What follows the colon.
    body: &'a str,
}

impl DirectiveLine<'_> {
    fn pattern(&self, settings: &Settings, variables: &mut Variables) -> Result<Pattern> {
        let Head { suffix, is_literal } = self.head;
        let text = if settings.keeps_outer_blanks() { self.body } else { self.body.trim_matches(BLANKS) };
        let text = settings.canonical(text.as_bytes());
        let text = String::from_utf8_lossy(&text);
        if text.is_empty() != (suffix == Suffix::Empty) {
            bail!(Span::NONE, "an `EMPTY` directive takes no pattern, and every other needs one");
        }

        // FileCheck looks for a literal anywhere, even under --match-full-lines.
        if is_literal || suffix == Suffix::Empty {
            return Ok(Pattern::literal(&text));
        }
        let anchoring = if !settings.match_full_lines || suffix == Suffix::Not {
            Anchoring::Anywhere
        } else if settings.strict_whitespace {
            Anchoring::FullLine
        } else {
            Anchoring::FullLineWithinBlanks
        };
        Pattern::parse(&text, anchoring, Some(self.number), variables)
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

/// Finds each word that starts with one of the prefixes and goes on as a directive does.
pub fn scan<'a>(file: SourceFile<'a>, prefixes: &[&'a str]) -> Result<Vec<DirectiveLine<'a>>> {
    let mut lines = vec![];
    let mut number = 1;
    let mut counted_up_to = 0;
    let mut rest = file.text;
    while let Some(word_start) = rest.find(is_word_character) {
        let word = &rest[word_start..];
        let offset = file.text.len() - word.len();
        rest = word.trim_start_matches(is_word_character);

        let candidates = prefixes.iter().chain(&COMMENT_PREFIXES).filter(|&prefix| word.starts_with(prefix));
        let Some(&prefix) = candidates.max_by_key(|prefix| prefix.len()) else { continue };
        let after_prefix = &word[prefix.len()..];
        if COMMENT_PREFIXES.contains(&prefix) {
            if after_prefix.starts_with(':') {
                rest = split_at_line_end(after_prefix).1;
            }
            continue;
        }

        let span = file.span(offset);
        let Some((head, after_colon)) = parse_head(after_prefix).map_err(|error| error.or_at(span))? else { continue };
        if after_colon.is_empty() {
            bail!(span, "the file cannot end at a directive's colon");
        }
        let (body, after_line) = split_at_line_end(after_colon);
        number += file.text[counted_up_to..offset].matches('\n').count();
        counted_up_to = offset;
        lines.push(DirectiveLine { offset, number, prefix, head, body });
        rest = after_line;
    }
    Ok(lines)
}

fn split_at_line_end(text: &str) -> (&str, &str) {
    text.split_at(text.find(['\n', '\r']).unwrap_or(text.len()))
}

/// All of a directive from the end of its prefix to its colon.
#[derive(Clone, Copy)]
struct Head {
    suffix: Suffix,
    /// `{LITERAL}` turns off `{{` and `[[`.
    is_literal: bool,
}

/// Reads what follows a prefix. Returns the head and the text after its colon, or nothing if this is no directive.
fn parse_head(text: &str) -> Result<Option<(Head, &str)>> {
    let Some(named) = text.strip_prefix(['-', '_']) else {
        return Ok(parse_modifiers(Suffix::Count(1), text));
    };
    let head = parse_suffix(named)?;
    if head.is_some() && text.starts_with('_') {
        bail!(Span::NONE, "this directive is misspelt: its suffix follows a `-`, not a `_`");
    }
    Ok(head)
}

fn parse_suffix(text: &str) -> Result<Option<(Head, &str)>> {
    if let Some(counted) = text.strip_prefix("COUNT-") {
        let rest = counted.trim_start_matches(|character: char| character.is_ascii_digit());
        return match counted[..counted.len() - rest.len()].parse::<i32>() {
            Ok(count @ 1..) if rest.starts_with([':', '{']) => Ok(parse_modifiers(Suffix::Count(count as u32), rest)),
            _ => Err(Error::plain("this count is not a positive number followed by a colon")),
        };
    }
    for (name, suffix) in NAMED_SUFFIXES {
        if text.starts_with(&format!("{name}-NOT:")) || text.starts_with(&format!("NOT-{name}:")) {
            bail!(Span::NONE, "`NOT` combines with no other suffix");
        }
        if let Some(head) = text.strip_prefix(name).and_then(|rest| parse_modifiers(suffix, rest)) {
            return Ok(Some(head));
        }
    }
    Ok(None)
}

/// Reads `:` or `{LITERAL}:`. The braces hold a list, though FileCheck has only this one modifier.
fn parse_modifiers(suffix: Suffix, text: &str) -> Option<(Head, &str)> {
    if let Some(rest) = text.strip_prefix(':') {
        return Some((Head { suffix, is_literal: false }, rest));
    }
    let skip_space = |text| str::trim_start_matches(text, [' ', '\t', '\n', '\x0b', '\x0c', '\r']);
    let mut rest = text.strip_prefix('{')?;
    loop {
        rest = skip_space(skip_space(rest).strip_prefix("LITERAL")?);
        match rest.strip_prefix(',') {
            Some(next) => rest = next,
            None => return Some((Head { suffix, is_literal: true }, rest.strip_prefix("}:")?)),
        }
    }
}
