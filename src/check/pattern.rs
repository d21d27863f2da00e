//! One directive's pattern: text with `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and numeric `[[#…]]` blocks.
//!
//! A pattern becomes one regex with holes, which the variables' values fill just before each search. A definition is
//! a group, and a later use in the same pattern is a back-reference to it:
//!
//! ```text
//! add [[X:v[0-9]+]], [[X]], [[Y]]   =>   add (v[0-9]+), \1, <the value of Y>
//! ```
//!
//! The groups have the numbers that FileCheck gives them, since a `\1` in a regex can tell. Errors have no span; the
//! directive gives them one.

use super::numeric::{Expression, Format, NumericBlock};
use super::regex::{self, GroupNumber, Regex};
use super::variables::{Variables, is_name};
use crate::diag::{Error, Result, Span, bail};
use std::ops::Range;

/// How much of a line a pattern must match.
#[derive(Clone, Copy)]
pub enum Anchoring {
    Anywhere,
    FullLine,
    /// The full line, but for blanks at its ends.
    FullLineWithinBlanks,
}

#[derive(Clone, Default)]
pub struct Pattern {
    /// As it was written, for messages.
    pub text: String,
    parts: Vec<Part>,
    definitions: Vec<Definition>,
    group_count: usize,
}

/// A part of a pattern's regex.
#[derive(Clone)]
enum Part {
    Literal(String),
    Regex(String),
    StringVariable(String),
    Number(Expression, Format),
}

/// A variable that takes the text of a group.
#[derive(Clone)]
struct Definition {
    name: String,
    group: GroupNumber,
    /// Only a numeric variable has a format.
    format: Option<Format>,
}

impl Pattern {
    pub fn literal(text: &str) -> Pattern {
        Pattern { text: text.into(), parts: vec![Part::Literal(text.into())], ..Pattern::default() }
    }

    /// Reads a pattern and declares its variables. `line` is the value of `@LINE`, which a flag does not have.
    pub fn parse(text: &str, anchoring: Anchoring, line: Option<usize>, variables: &mut Variables) -> Result<Pattern> {
        let (before, after) = match anchoring {
            Anchoring::Anywhere => ("", ""),
            Anchoring::FullLine => ("^", "$"),
            Anchoring::FullLineWithinBlanks => ("^ *", " *$"),
        };
        let mut pattern = Pattern { text: text.into(), ..Pattern::default() };
        pattern.push_syntax(before);
        let mut rest = text;
        while !rest.is_empty() {
            rest = pattern.parse_part(rest, line, variables)?;
        }
        pattern.push_syntax(after);
        Ok(pattern)
    }

    /// Reads one block or one run of plain text, and returns what follows it.
    fn parse_part<'a>(&mut self, text: &'a str, line: Option<usize>, variables: &mut Variables) -> Result<&'a str> {
        if let Some(inner) = text.strip_prefix("{{") {
            let (regex, rest) = inner.split_once("}}").ok_or_else(|| Error::plain("a `{{` is never closed"))?;
            // A group keeps `a{{b|c}}` from meaning `ab|c`. FileCheck makes one if a bar occurs anywhere further on.
            if text.contains('|') {
                self.open_group();
                self.push_regex(regex)?;
                self.push_syntax(")");
            } else {
                self.push_regex(regex)?;
            }
            return Ok(rest);
        }

        // In `[[[X]]`, the first bracket is plain text.
        if let Some(inner) = text.strip_prefix("[[").filter(|inner| !inner.starts_with('[')) {
            let (block, rest) = split_block(inner).ok_or_else(|| Error::plain("a `[[` is never closed"))?;
            self.push_block(block, line, variables)?;
            return Ok(rest);
        }

        let opens_block = |&at: &usize| matches!(text.as_bytes()[at..], [b'{', b'{', ..] | [b'[', b'[', ..]);
        let (literal, rest) = text.split_at((1..text.len()).find(opens_block).unwrap_or(text.len()));
        self.parts.push(Part::Literal(literal.into()));
        Ok(rest)
    }

    /// Adds what stood between `[[` and `]]`.
    fn push_block(&mut self, block: &str, line: Option<usize>, variables: &mut Variables) -> Result<()> {
        if let Some(numeric) = block.strip_prefix('#') {
            return self.push_number(NumericBlock::parse(numeric, line, variables)?);
        }
        if let Some(line_number) = NumericBlock::parse_line_number(block, line) {
            return self.push_number(line_number);
        }
        match block.split_once(':') {
            Some((name, regex)) if is_name(name) => {
                variables.declare_string(name)?;
                self.push_string_definition(name, regex)
            }
            None if is_name(block) => self.push_string_use(block),
            _ => bail!(Span::NONE, "`[[{block}]]` is not a variable"),
        }
    }

    fn push_string_definition(&mut self, name: &str, regex: &str) -> Result<()> {
        let group = self.open_group();
        self.definitions.push(Definition { name: name.into(), group, format: None });
        if !regex.is_empty() {
            self.push_regex(regex)?;
        }
        self.push_syntax(")");
        Ok(())
    }

    fn push_string_use(&mut self, name: &str) -> Result<()> {
        match self.definitions.iter().rfind(|definition| definition.name == name) {
            Some(&Definition { group: GroupNumber(number), format: None, .. }) => {
                if number > 9 {
                    bail!(Span::NONE, "`{name}` is group {number} of its line, and only 9 groups can be used again");
                }
                self.push_syntax(&format!("\\{number}"));
            }
            _ => self.parts.push(Part::StringVariable(name.into())),
        }
        Ok(())
    }

    fn push_number(&mut self, block: NumericBlock) -> Result<()> {
        let NumericBlock { format, defined, expression } = block;
        if let Some(name) = &defined {
            let group = self.open_group();
            self.definitions.push(Definition { name: name.clone(), group, format: Some(format) });
        }
        match expression {
            Some(expression) => self.parts.push(Part::Number(expression, format)),
            None => self.push_regex(&format.regex())?,
        }
        if defined.is_some() {
            self.push_syntax(")");
        }
        Ok(())
    }

    /// Adds a regex that must be valid by itself.
    fn push_regex(&mut self, regex: &str) -> Result<()> {
        self.group_count += Regex::new(regex.as_bytes())?.group_count();
        self.push_syntax(regex);
        Ok(())
    }

    fn open_group(&mut self) -> GroupNumber {
        self.push_syntax("(");
        self.group_count += 1;
        GroupNumber(self.group_count)
    }

    fn push_syntax(&mut self, syntax: &str) {
        if !syntax.is_empty() {
            self.parts.push(Part::Regex(syntax.into()));
        }
    }

    /// Whether the pattern defines a string, or has a hole.
    pub fn has_variables(&self) -> bool {
        self.definitions.iter().any(|definition| definition.format.is_none())
            || self.parts.iter().any(|part| matches!(part, Part::StringVariable(_) | Part::Number(..)))
    }

    /// Finds the first match, and sets the variables that the pattern defines.
    pub fn find(&self, input: &[u8], variables: &mut Variables) -> Result<Option<Range<usize>>> {
        let source = self.fill_holes(variables)?;
        // A pattern of nothing but empty variables matches nowhere in FileCheck.
        if source.is_empty() {
            return Ok(None);
        }
        let Some(found) = Regex::new(&source)?.find(input)? else { return Ok(None) };

        for Definition { name, group, format } in &self.definitions {
            let text = &input[found.group(*group)];
            match format {
                Some(format) => variables.set_number(name, format.read(text)?),
                None => variables.set_string(name, text),
            }
        }
        Ok(Some(found.range))
    }

    fn fill_holes(&self, variables: &Variables) -> Result<Vec<u8>> {
        let mut source = vec![];
        for part in &self.parts {
            match part {
                Part::Literal(text) => regex::escape(text.as_bytes(), &mut source),
                Part::Regex(regex) => source.extend(regex.bytes()),
                Part::StringVariable(name) => regex::escape(variables.string(name)?, &mut source),
                Part::Number(expression, format) => {
                    source.extend(format.print(expression.evaluate(variables)?)?.bytes())
                }
            }
        }
        Ok(source)
    }
}

/// Splits a text at the `]]` that ends a block. Brackets inside the block nest, and a backslash hides one.
fn split_block(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0usize;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return Some((&text[..at], text[at..].strip_prefix("]]")?)),
            b']' => depth -= 1,
            b'[' => depth += 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    None
}
