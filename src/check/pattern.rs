//! One pattern: text with `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and numeric `[[#…]]` parts.
//!
//! Errors here are bare messages; the directive gives them their place.

use regex::{Regex, RegexBuilder, escape};
use rustc_hash::FxHashMap;
use std::ops::Range;

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Default)]
pub struct Variables {
    pub strings: FxHashMap<String, String>,
    pub numbers: FxHashMap<String, (i128, Format)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

#[derive(Clone)]
enum Part {
    Text(String),
    Regex(String),
    Define(String, String),
    Use(String),
    /// `[[#%format,NAME:sum]]`, of which any piece may be missing.
    Number {
        format: Option<Format>,
        name: Option<String>,
        sum: String,
    },
}

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    parts: Vec<Part>,
}

fn is_name(text: &str) -> bool {
    let name = text.strip_prefix('$').unwrap_or(text);
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|next| next.is_ascii_alphanumeric() || next == '_')
}

impl Pattern {
    pub fn literal(text: &str) -> Pattern {
        Pattern { text: text.into(), parts: vec![Part::Text(text.into())] }
    }

    /// `line` is the value of `@LINE`.
    pub fn parse(text: &str, line: i128) -> Result<Pattern> {
        let (mut parts, mut rest) = (vec![], text);
        let opens = |text: &[u8]| text.starts_with(b"{{") || text.starts_with(b"[[") && !text.starts_with(b"[[[");
        while let Some(start) = (0..rest.len()).find(|&at| opens(&rest.as_bytes()[at..])) {
            parts.push(Part::Text(rest[..start].into()));
            let (is_regex, inner) = (rest[start..].starts_with('{'), &rest[start + 2..]);
            let end = if is_regex { inner.find("}}") } else { variable_end(inner) };
            let end = end.ok_or("a `{{` or `[[` is never closed")?;
            parts.push(if is_regex { Part::Regex(translate(&inner[..end])) } else { variable(&inner[..end], line)? });
            rest = &inner[end + 2..];
        }
        parts.push(Part::Text(rest.into()));
        Ok(Pattern { text: text.into(), parts })
    }

    pub fn has_variables(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part, Part::Text(_) | Part::Regex(_)))
    }

    pub fn fill_line(&mut self, strict_whitespace: bool) {
        let blanks = if strict_whitespace { "" } else { " *" };
        self.parts.insert(0, Part::Regex(format!("^{blanks}")));
        self.parts.push(Part::Regex(format!("{blanks}$")));
    }

    /// Finds the first match, and sets the variables that the pattern defines.
    pub fn find(&self, input: &str, variables: &mut Variables) -> Result<Option<Range<usize>>> {
        if let [Part::Text(text)] = &self.parts[..] {
            return Ok(input.find(text).map(|start| start..start + text.len()));
        }
        // The regex crate has no back references. So a use of this line's own variable first matches whatever its
        // definition could, and the match then stands if it holds with the captured text in both places.
        let (loose, refers_back) = self.regex(variables, None)?;
        let mut from = 0;
        while let Some(captures) = loose.captures_at(input, from) {
            let mut found = captures.get_match().range();
            let start = found.start;
            if refers_back {
                let exact = self.regex(variables, Some(&captures))?.0;
                let Some(exact) = exact.find_at(&input[..found.end], start).filter(|exact| exact.start() == start)
                else {
                    let Some(skipped) = input[start..].chars().next() else { break };
                    from = start + skipped.len_utf8();
                    continue;
                };
                found = exact.range();
            }
            for (index, part) in self.parts.iter().enumerate() {
                let text = captures.name(&format!("p{index}")).map_or("", |capture| capture.as_str());
                match part {
                    Part::Define(name, _) => drop(variables.strings.insert(name.clone(), text.into())),
                    Part::Number { format, name: Some(name), sum } => {
                        let format = format.or(evaluate(sum, variables)?.map(|(_, format)| format)).unwrap_or_default();
                        let radix = if matches!(format, Format::LowerHex | Format::UpperHex) { 16 } else { 10 };
                        let number = i128::from_str_radix(text, radix).map_err(|_| format!("{text} is too large"))?;
                        variables.numbers.insert(name.clone(), (number, format));
                    }
                    _ => {}
                }
            }
            return Ok(Some(found));
        }
        Ok(None)
    }

    /// The pattern as a regex, and whether it uses a variable that it defines.
    fn regex(&self, variables: &Variables, captured: Option<&regex::Captures>) -> Result<(Regex, bool)> {
        let (mut source, mut refers_back, mut defined) = (String::new(), false, FxHashMap::default());
        for (index, part) in self.parts.iter().enumerate() {
            let group = format!("p{index}");
            source += &match part {
                Part::Text(text) => escape(text),
                Part::Regex(regex) => format!("(?:{regex})"),
                Part::Define(name, regex) => {
                    let text = captured.and_then(|captures| captures.name(&group)).map(|text| escape(text.as_str()));
                    defined.insert(name, text.unwrap_or_else(|| regex.clone()));
                    format!("(?<{group}>{})", defined[name])
                }
                Part::Use(name) if defined.contains_key(name) => {
                    refers_back = true;
                    format!("(?:{})", defined[name])
                }
                Part::Use(name) => escape(variables.strings.get(name).ok_or_else(|| undefined(name))?),
                Part::Number { format, sum, .. } => {
                    let value = evaluate(sum, variables)?;
                    let digits = match (format.or(value.map(|(_, format)| format)).unwrap_or_default(), value) {
                        (Format::Unsigned, None) => "[0-9]+".into(),
                        (Format::Signed, None) => "-?[0-9]+".into(),
                        (Format::LowerHex, None) => "[0-9a-f]+".into(),
                        (Format::UpperHex, None) => "[0-9A-F]+".into(),
                        (Format::Unsigned | Format::Signed, Some((number, _))) => number.to_string(),
                        (Format::LowerHex, Some((number, _))) => format!("{number:x}"),
                        (Format::UpperHex, Some((number, _))) => format!("{number:X}"),
                    };
                    format!("(?<{group}>{digits})")
                }
            };
        }
        let regex = RegexBuilder::new(&source).multi_line(true).size_limit(1 << 20).build();
        Ok((regex.map_err(|error| error.to_string())?, refers_back))
    }
}

fn undefined(name: &str) -> String {
    format!("the variable `{name}` is not defined")
}

/// Where the `]]` that ends a variable is. Brackets inside it nest.
fn variable_end(text: &str) -> Option<usize> {
    let (mut depth, mut bytes) = (0usize, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return text[at..].starts_with("]]").then_some(at),
            b']' => depth -= 1,
            b'[' => depth += 1,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    None
}

fn variable(text: &str, line: i128) -> Result<Part> {
    let invalid = || format!("`[[{text}]]` is not a variable");
    let Some(numeric) = text.strip_prefix('#').or(Some(text).filter(|text| text.starts_with("@LINE"))) else {
        return match text.split_once(':') {
            Some((name, regex)) if is_name(name) => Ok(Part::Define(name.into(), translate(regex))),
            None if is_name(text) => Ok(Part::Use(text.into())),
            _ => Err(invalid()),
        };
    };
    let numeric = numeric.replace(' ', "").replace("@LINE", &line.to_string());
    let (format, rest) = numeric.split_once(',').unwrap_or(("", &numeric));
    let format = match format {
        "" => None,
        "%u" => Some(Format::Unsigned),
        "%d" => Some(Format::Signed),
        "%x" => Some(Format::LowerHex),
        "%X" => Some(Format::UpperHex),
        _ => return Err(invalid()),
    };
    match rest.split_once(':') {
        Some((name, sum)) if is_name(name) => Ok(Part::Number { format, name: Some(name.into()), sum: sum.into() }),
        None => Ok(Part::Number { format, name: None, sum: rest.into() }),
        _ => Err(invalid()),
    }
}

/// A sum of numbers and variables, with the format of its first variable; nothing for an empty one.
fn evaluate(sum: &str, variables: &Variables) -> Result<Option<(i128, Format)>> {
    let (mut total, mut format) = (0i128, None);
    for term in sum.trim_start_matches("==").replace('-', "+-").split('+').filter(|term| !term.is_empty()) {
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
        let literal = term.strip_prefix("0x").map_or(term.parse(), |hex| i128::from_str_radix(hex, 16));
        let number = literal.or_else(|_| {
            let &(number, own) = variables.numbers.get(term).ok_or_else(|| undefined(term))?;
            format.get_or_insert(own);
            Ok::<_, String>(number)
        })?;
        total = total.wrapping_add(number.wrapping_mul(sign));
    }
    Ok((!sum.is_empty()).then_some((total, format.unwrap_or_default())))
}

/// A POSIX extended regex in the regex crate's syntax.
fn translate(posix: &str) -> String {
    let (mut out, mut characters) = (String::new(), posix.chars().peekable());
    let literal = |character: char| escape(character.encode_utf8(&mut [0; 4]));
    while let Some(character) = characters.next() {
        match character {
            '\\' => out += &literal(characters.next().unwrap_or('\\')),
            '{' if !characters.peek().is_some_and(char::is_ascii_digit) => out += r"\{",
            '[' => {
                // No class but `[:space:]` matches a line's end.
                out += if characters.next_if_eq(&'^').is_some() { r"[^\n" } else { "[" };
                let mut is_first = true;
                while let Some(member) = characters.next() {
                    match member {
                        ']' if !is_first => break,
                        '[' if characters.peek() == Some(&':') => {
                            out.push('[');
                            out.extend(characters.by_ref().take_while(|&next| next != ']').chain([']']));
                        }
                        '-' if !is_first && characters.peek() != Some(&']') => out.push('-'),
                        _ => out += &literal(member),
                    }
                    is_first = false;
                }
                out.push(']');
            }
            _ => out.push(character),
        }
    }
    out
}
