//! Finds the directives, such as `CHECK-NEXT:`, in a file.

use super::Settings;
use super::pattern::Pattern;
use crate::diag::{Error, Result, Span, bail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// So many matches, one after another.
    Plain(u32),
    Next,
    Same,
    Empty,
    Label,
    Not,
    Dag,
}

#[derive(Clone)]
pub struct Directive {
    pub kind: Kind,
    pub span: Span,
    pub pattern: Pattern,
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

/// The directives in order, with the implicit `NOT`s at the start and after each that must match in its place.
pub fn read(text: &str, settings: &Settings) -> Result<Vec<Directive>> {
    let mut prefixes: Vec<&str> =
        settings.check_prefix.iter().chain(&settings.check_prefixes).map(String::as_str).collect();
    if prefixes.is_empty() {
        prefixes.push("CHECK");
    }
    let implicit = settings.implicit_check_not.iter().map(|text| {
        let pattern = Pattern::parse(settings.canonical(text).trim_end(), 0).map_err(Error::plain)?;
        Ok(Directive { kind: Kind::Not, span: Span::NONE, pattern })
    });
    let implicit = implicit.collect::<Result<Vec<_>>>()?;

    let (mut directives, mut offset, mut has_anchor) = (implicit.clone(), 0, false);
    let mut unused = prefixes.clone();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let line_start = offset;
        offset += line.len();
        let Some((start, prefix, suffix, body)) = find(line, &prefixes) else { continue };
        unused.retain(|&other| other != prefix);
        let span = Span::at(line_start + start);
        let (suffix, is_literal) = suffix.strip_suffix("{LITERAL}").map_or((suffix, false), |suffix| (suffix, true));
        let fault = if suffix.contains("-NOT") {
            "`NOT` combines with no other suffix"
        } else {
            "this count is not a positive number"
        };
        let kind = kind(suffix).ok_or_else(|| Error::new(span, fault))?;
        let is_exact = settings.strict_whitespace && settings.match_full_lines;
        let body = settings.canonical(if is_exact { body.trim_end_matches(['\r', '\n']) } else { body.trim_ascii() });
        if body.is_empty() != (kind == Kind::Empty) {
            bail!(span, "an `EMPTY` directive takes no pattern, and every other needs one");
        }
        if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) && !has_anchor {
            bail!(span, "this directive has no earlier match to follow");
        }
        let pattern = if is_literal { Ok(Pattern::literal(&body)) } else { Pattern::parse(&body, index as i128 + 1) };
        let mut pattern = pattern.map_err(|message| Error::new(span, message))?;
        if kind == Kind::Label && pattern.has_variables() {
            bail!(span, "a label can neither define nor use a variable");
        }
        if settings.match_full_lines && kind != Kind::Not {
            pattern.fill_line(settings.strict_whitespace);
        }
        directives.push(Directive { kind, span, pattern });
        if !matches!(kind, Kind::Not | Kind::Dag) {
            has_anchor = true;
            directives.extend_from_slice(&implicit);
        }
    }
    if directives.is_empty() || settings.allow_unused_prefixes == Some(false) && !unused.is_empty() {
        bail!(Span::NONE, "no line has the prefix {}", unused.join(" or "));
    }
    Ok(directives)
}

/// A line's directive: where it starts, its prefix, what follows that, and what follows its colon.
fn find<'a>(line: &'a str, prefixes: &[&str]) -> Option<(usize, &'a str, &'a str, &'a str)> {
    let mut from = 0;
    for (colon, _) in line.match_indices(':') {
        let head = &line[from..colon];
        let name = head.strip_suffix("{LITERAL}").unwrap_or(head);
        let start = from + name.trim_end_matches(is_word).len();
        let word = &line[start..colon];
        if matches!(word, "RUN" | "COM") {
            return None;
        }
        let is_suffix = |suffix: &&str| {
            suffix.starts_with("-COUNT-")
                || kind(&suffix.trim_end_matches("{LITERAL}").replacen("-NOT", "", 1)).is_some()
        };
        if let Some(suffix) = prefixes.iter().filter_map(|prefix| word.strip_prefix(prefix)).find(is_suffix) {
            return Some((start, &word[..word.len() - suffix.len()], suffix, &line[colon + 1..]));
        }
        from = colon + 1;
    }
    None
}

fn kind(suffix: &str) -> Option<Kind> {
    Some(match suffix {
        "" => Kind::Plain(1),
        "-NEXT" => Kind::Next,
        "-SAME" => Kind::Same,
        "-EMPTY" => Kind::Empty,
        "-LABEL" => Kind::Label,
        "-NOT" => Kind::Not,
        "-DAG" => Kind::Dag,
        _ => Kind::Plain(suffix.strip_prefix("-COUNT-")?.parse().ok().filter(|&count| count > 0)?),
    })
}
