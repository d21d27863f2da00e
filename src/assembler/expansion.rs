//! Walks through the lines, and handles what spans several: conditions, repetitions, macros and metadata.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Assembler;
use super::source::{Line, Origin};
use crate::diag::{Error, Span};
use crate::isa::{Parsed, Scanner};
use crate::limits::{self, Limit};

/// After this many wrong lines, the rest is not read.
const MAX_ERRORS: usize = 100;
/// What each line and each repetition counts for beside its text, in bytes.
const LINE_COST: u64 = 16;

#[derive(Default)]
pub struct Expansion {
    macros: FxHashMap<String, Rc<Macro>>,
    /// How many calls of macros there have been, which `\@` stands for.
    calls: u64,
    depth: u64,
    expanded_bytes: u64,
    /// After `.end`, or past a limit.
    has_ended: bool,
}

struct Macro {
    parameters: Vec<Parameter>,
    body: Vec<Line<'static>>,
}

#[derive(Clone)]
struct Parameter {
    name: String,
    /// The default, or the argument.
    value: String,
    /// It takes all the remaining arguments.
    is_variadic: bool,
}

/// An `.if` whose `.endif` is yet to come.
struct Condition {
    origin: Origin,
    is_active: bool,
    /// An arm has been taken, or the whole lies in one that was not.
    is_settled: bool,
}

/// The lines of a file or of a body that are yet to be read.
struct Remaining<'l> {
    lines: &'l [Line<'l>],
    conditions: Vec<Condition>,
}

impl<'l> Remaining<'l> {
    /// Consumes the lines of a block, and the line that ends it. Blocks that start with one of `openers` may nest.
    fn take_block(&mut self, openers: &[&str], end: &str, start: Scanner) -> Parsed<&'l [Line<'l>]> {
        let mut depth = 1;
        let ends_block = |line: &Line| {
            let word = Scanner::new(&line.text).next_word();
            depth += i32::from(openers.contains(&word)) - i32::from(word == end);
            depth == 0
        };
        let lines = std::mem::take(&mut self.lines);
        let length = lines.iter().position(ends_block).ok_or_else(|| start.error(format!("this has no {end}")))?;
        self.lines = &lines[length + 1..];
        Ok(&lines[..length])
    }
}

impl Assembler<'_> {
    pub(super) fn run(&mut self, lines: &[Line]) {
        let mut remaining = Remaining { lines, conditions: Vec::new() };
        while let Some(line) = remaining.lines.split_off_first() {
            if self.expansion.has_ended || self.errors.len() >= MAX_ERRORS {
                return;
            }
            self.attempt(line, |assembler| assembler.line(line, &mut remaining));
        }
        if let Some(open) = remaining.conditions.last() {
            self.errors.push(Error::new(open.origin.first_span(self.file), "this has no .endif"));
        }
    }

    fn line(&mut self, line: &Line, remaining: &mut Remaining) -> Parsed<()> {
        let mut scanner = Scanner::with_constants(&line.text, self.constants);
        if self.condition(scanner, &mut remaining.conditions)?
            || remaining.conditions.last().is_some_and(|it| !it.is_active)
        {
            return Ok(());
        }
        self.labels(&mut scanner)?;
        if scanner.is_at_end() {
            return Ok(());
        }

        const REPETITIONS: [&str; 2] = [".rept", ".irp"];
        let start = scanner;
        match scanner.word() {
            ".rept" => self.repeat(scanner, remaining.take_block(&REPETITIONS, ".endr", start)?),
            ".irp" => self.repeat_for_each(scanner, remaining.take_block(&REPETITIONS, ".endr", start)?),
            ".macro" => self.define_macro(scanner, remaining.take_block(&[".macro"], ".endm", start)?),
            ".amdgpu_metadata" => {
                self.metadata(remaining.take_block(&[], ".end_amdgpu_metadata", start)?);
                scanner.expect_end()
            }
            ".end" => {
                self.expansion.has_ended = true;
                scanner.expect_end()
            }
            name => match self.expansion.macros.get(name) {
                Some(called) => self.call_macro(&called.clone(), start, scanner),
                None => self.statement(start),
            },
        }
    }

    /// Reads the line if it is one of `.if` and its kin, and returns whether it is.
    fn condition(&mut self, mut scanner: Scanner, conditions: &mut Vec<Condition>) -> Parsed<bool> {
        let start = scanner;
        let name = scanner.word();
        match name {
            ".if" | ".ifdef" | ".ifndef" | ".ifeq" | ".ifne" | ".ifb" | ".ifnb" => {
                let is_skipped = conditions.last().is_some_and(|outer| !outer.is_active);
                conditions.push(Condition { origin: self.origin, is_active: false, is_settled: is_skipped });
            }
            ".else" | ".elseif" | ".endif" => {}
            _ => return Ok(false),
        }
        let condition = conditions.last_mut().ok_or_else(|| start.error("this has no .if"))?;
        condition.is_active = false;
        if name == ".endif" {
            conditions.pop();
        } else if !condition.is_settled {
            condition.is_active = match name {
                ".else" => true,
                ".ifdef" | ".ifndef" => self.is_defined(&scanner.symbol_name()?) == (name == ".ifdef"),
                ".ifb" | ".ifnb" => scanner.take(scanner.rest().len()).is_empty() == (name == ".ifb"),
                _ => (self.known_number(&mut scanner)? == 0) == (name == ".ifeq"),
            };
            condition.is_settled = condition.is_active;
            scanner.expect_end()?;
        }
        Ok(true)
    }

    fn repeat(&mut self, mut scanner: Scanner, body: &[Line]) -> Parsed<()> {
        let start = scanner;
        let count = self.known_number_in(&mut scanner, 0, i64::MAX)? as u64;
        scanner.expect_end()?;
        let bytes: u64 = body.iter().map(|line| LINE_COST + line.text.len() as u64).sum();
        self.spend((LINE_COST + bytes).saturating_mul(count), start)?;
        (0..count).try_for_each(|_| self.run_nested(body, start))
    }

    fn repeat_for_each(&mut self, mut scanner: Scanner, body: &[Line]) -> Parsed<()> {
        let start = scanner;
        let name = scanner.symbol_name()?;
        scanner.eat(",");
        for value in split_arguments(scanner.rest()) {
            self.run_with(
                &[Parameter { name: name.to_string(), value: value.into(), is_variadic: false }],
                body,
                start,
            )?;
        }
        Ok(())
    }

    /// Such as `add_twice to, amount=1`.
    fn define_macro(&mut self, mut scanner: Scanner, body: &[Line]) -> Parsed<()> {
        let start = scanner;
        let name = scanner.symbol_name()?;
        scanner.eat(",");
        let mut parameters = Vec::new();
        for text in split_arguments(scanner.rest()) {
            let (head, default) = text.split_once('=').unwrap_or((text, ""));
            let (name, qualifier) = head.split_once(':').unwrap_or((head, ""));
            parameters.push(Parameter {
                name: name.trim().into(),
                value: default.trim().into(),
                is_variadic: qualifier == "vararg",
            });
        }
        self.check_limit(limits::MACRO_PARAMETERS, parameters.len() as u64, start)?;
        let body = body.iter().map(|line| Line { text: line.text.to_string().into(), origin: line.origin }).collect();
        match self.expansion.macros.insert(name.to_string(), Rc::new(Macro { parameters, body })) {
            Some(_) => Err(start.error(format!("the macro '{name}' is defined twice"))),
            None => Ok(()),
        }
    }

    fn call_macro(&mut self, called: &Macro, start: Scanner, scanner: Scanner) -> Parsed<()> {
        let mut parameters = called.parameters.clone();
        let arguments = split_arguments(scanner.rest());
        for (position, argument) in arguments.iter().enumerate() {
            if let Some((name, value)) = argument.split_once('=')
                && let Some(named) = parameters.iter_mut().find(|parameter| parameter.name == name.trim())
            {
                named.value = value.trim().into();
                continue;
            }
            let Some(parameter) = parameters.get_mut(position) else {
                return Err(start.error(format!("this macro takes at most {} arguments", parameters.len())));
            };
            if parameter.is_variadic {
                parameter.value = arguments[position..].join(", ");
                break;
            }
            if !argument.is_empty() {
                parameter.value = argument.to_string();
            }
        }
        self.run_with(&parameters, &called.body, start)
    }

    /// Runs a body with each `\name` replaced by that parameter's value.
    fn run_with(&mut self, parameters: &[Parameter], body: &[Line], start: Scanner) -> Parsed<()> {
        let call_number = self.expansion.calls.to_string();
        self.expansion.calls += 1;
        self.spend(LINE_COST + parameters.iter().map(|parameter| parameter.value.len() as u64).sum::<u64>(), start)?;

        let mut lines = Vec::new();
        for line in body {
            self.spend(LINE_COST + line.text.len() as u64, start)?;
            let mut pieces = line.text.split('\\');
            let mut text = pieces.next().unwrap_or_default().to_string();
            for piece in pieces {
                let word = if piece.starts_with(' ') { "" } else { Scanner::new(piece).next_word() };
                let (value, length) = match parameters.iter().find(|parameter| parameter.name == word) {
                    Some(parameter) => (&*parameter.value, word.len()),
                    None if piece.starts_with('@') => (&*call_number, 1),
                    // This only ends a name.
                    None if piece.starts_with("()") => ("", 2),
                    None => ("\\", 0),
                };
                self.spend(value.len() as u64, start)?;
                text.extend([value, &piece[length..]]);
            }
            let mut origin = line.origin;
            origin.is_changed |= text != line.text;
            lines.push(Line { text: text.into(), origin });
        }
        self.run_nested(&lines, start)
    }

    fn run_nested(&mut self, lines: &[Line], start: Scanner) -> Parsed<()> {
        self.check_limit(limits::NESTING, self.expansion.depth, start)?;
        self.expansion.depth += 1;
        self.run(lines);
        self.expansion.depth -= 1;
        Ok(())
    }

    fn spend(&mut self, bytes: u64, start: Scanner) -> Parsed<()> {
        self.expansion.expanded_bytes = self.expansion.expanded_bytes.saturating_add(bytes);
        self.check_limit(limits::MACRO_EXPANSION, self.expansion.expanded_bytes, start)
    }

    /// Past a limit, no more lines are read.
    pub(super) fn check_limit(&mut self, limit: Limit, amount: u64, at: Scanner) -> Parsed<()> {
        let Err(error) = limit.check(amount, Span::NONE) else { return Ok(()) };
        self.expansion.has_ended = true;
        Err(at.error(error.message()))
    }
}

/// Splits at the commas outside brackets and quotes, or at the spaces there if it has no such comma.
fn split_arguments(text: &str) -> Vec<&str> {
    let split_at = |separators: &[char]| {
        let (mut depth, mut is_quoted) = (0, false);
        let is_separator = |next: char| {
            is_quoted ^= next == '"';
            depth += i32::from(matches!(next, '(' | '[')) - i32::from(matches!(next, ')' | ']'));
            depth == 0 && !is_quoted && separators.contains(&next)
        };
        text.split(is_separator).map(str::trim).collect::<Vec<_>>()
    };
    let by_commas = split_at(&[',']);
    if by_commas.len() > 1 {
        return by_commas;
    }
    let mut words = split_at(&[' ', '\t']);
    words.retain(|word| !word.is_empty());
    // The spaces round an operator do not end an argument.
    let is_operator = |word: &&str| word.ends_with(|last| "+-*/%<>&|^=".contains(last));
    if words.iter().any(is_operator) { by_commas } else { words }
}
