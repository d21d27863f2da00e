//! FileCheck's string and numeric variables.
//!
//! Reading the directives declares the variables, which fixes the sort and the format of each for the whole file.
//! Matching then gives them their values.

use super::numeric::{Format, NumericBlock};
use crate::diag::{Error, Result, Span, bail};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Variables {
    declarations: FxHashMap<String, Declaration>,
    strings: FxHashMap<String, Vec<u8>>,
    numbers: FxHashMap<String, i128>,
}

#[derive(Clone, Copy)]
enum Declaration {
    String,
    Number {
        format: Format,
        /// The line of the variable's first definition, unless a flag defined it or a use came first.
        line: Option<usize>,
    },
}

/// Splits a variable's name from the start of a text. A name that starts with `$` survives --enable-var-scope.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    let unmarked = text.strip_prefix('$').unwrap_or(text);
    if !unmarked.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        return None;
    }
    let rest = unmarked.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
    Some(text.split_at(text.len() - rest.len()))
}

pub fn is_name(text: &str) -> bool {
    split_name(text).is_some_and(|(_, rest)| rest.is_empty())
}

impl Variables {
    /// The variables that the `-D` flags define.
    pub fn from_flags(definitions: &[String]) -> Result<Variables> {
        let mut variables = Variables::default();
        for definition in definitions {
            let malformed = || Error::plain(format!("`-D{definition}` is not NAME=VALUE or #NAME=NUMBER"));
            let (name, value) = definition.split_once('=').ok_or_else(malformed)?;
            if let Some(name) = name.strip_prefix('#') {
                let block = NumericBlock::parse(&format!("{name}:{value}"), None, &mut variables)?;
                let (Some(name), Some(expression)) = (block.defined, block.expression) else { return Err(malformed()) };
                let number = expression.evaluate(&variables)?;
                variables.set_number(&name, number);
            } else if is_name(name) {
                variables.declare_string(name)?;
                // Of two flags for one string, FileCheck keeps the first.
                variables.strings.entry(name.into()).or_insert(value.into());
            } else {
                return Err(malformed());
            }
        }
        Ok(variables)
    }

    pub fn declare_string(&mut self, name: &str) -> Result<()> {
        match self.declarations.entry(name.into()).or_insert(Declaration::String) {
            Declaration::String => Ok(()),
            Declaration::Number { .. } => bail!(Span::NONE, "`{name}` is already a numeric variable"),
        }
    }

    pub fn declare_number(&mut self, name: &str, format: Format, line: Option<usize>) -> Result<()> {
        match *self.declarations.entry(name.into()).or_insert(Declaration::Number { format, line }) {
            Declaration::Number { format: earlier, .. } if earlier == format => Ok(()),
            Declaration::Number { .. } => bail!(Span::NONE, "`{name}` already has another format"),
            Declaration::String => bail!(Span::NONE, "`{name}` is already a string variable"),
        }
    }

    /// Notes that an expression on this line uses a variable, and returns the variable's format.
    pub fn declare_number_use(&mut self, name: &str, line: Option<usize>) -> Result<Format> {
        let undeclared = Declaration::Number { format: Format::default(), line: None };
        match *self.declarations.entry(name.into()).or_insert(undeclared) {
            Declaration::Number { line: defining_line @ Some(_), .. } if defining_line == line => {
                bail!(Span::NONE, "the numeric variable `{name}` cannot be used on the line that defines it")
            }
            Declaration::Number { format, .. } => Ok(format),
            Declaration::String => bail!(Span::NONE, "`{name}` is a string variable, not a numeric one"),
        }
    }

    pub fn string(&self, name: &str) -> Result<&[u8]> {
        self.strings.get(name).map(Vec::as_slice).ok_or_else(|| undefined(name))
    }

    pub fn number(&self, name: &str) -> Result<i128> {
        self.numbers.get(name).copied().ok_or_else(|| undefined(name))
    }

    pub fn set_string(&mut self, name: &str, value: &[u8]) {
        self.strings.insert(name.into(), value.into());
    }

    pub fn set_number(&mut self, name: &str, value: i128) {
        self.numbers.insert(name.into(), value);
    }

    pub fn forget_locals(&mut self) {
        self.strings.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

fn undefined(name: &str) -> Error {
    Error::plain(format!("the variable `{name}` is not defined"))
}
