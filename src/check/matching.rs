//! Matches directives against the input, in FileCheck's order.
//!
//! Labels first cut the input into regions. In a region, each run of `DAG`s matches in any order after what came
//! before, and the `NOT`s between two matches must not match between them.

use super::Settings;
use super::directives::{Directive, Kind};
use super::pattern::Variables;
use crate::diag::{Error, Result};
use std::ops::Range;

pub fn run(directives: &[Directive], input: &str, settings: &Settings) -> Result<()> {
    if input.is_empty() && !settings.allow_empty {
        return Err(Error::plain("the input to check is empty"));
    }
    let mut matcher = Matcher { input, settings, variables: Variables::default(), position: 0, forbidden: vec![] };
    for definition in &settings.definitions {
        let malformed = || Error::plain(format!("`-D{definition}` is not NAME=VALUE or #NAME=NUMBER"));
        let (name, value) = definition.split_once('=').ok_or_else(malformed)?;
        if let Some(name) = name.strip_prefix('#') {
            matcher
                .variables
                .numbers
                .insert(name.into(), (value.parse().map_err(|_| malformed())?, Default::default()));
        } else {
            matcher.variables.strings.insert(name.into(), value.into());
        }
    }
    for region in directives.split_inclusive(|directive| directive.kind == Kind::Label) {
        let label = region.last().filter(|last| last.kind == Kind::Label);
        let end = label.map_or(Ok(input.len()), |label| {
            matcher.expect(label, matcher.position..input.len()).map(|found| found.end)
        })?;
        for run in region.chunk_by(|first, second| first.kind == Kind::Dag && second.kind == Kind::Dag) {
            match run[0].kind {
                Kind::Not => matcher.forbidden.push(&run[0]),
                Kind::Dag => matcher.unordered(run, end)?,
                _ => matcher.ordered(&run[0], end)?,
            }
        }
        matcher.advance(end..end)?;
        if settings.enable_var_scope {
            matcher.variables.strings.retain(|name, _| name.starts_with('$'));
            matcher.variables.numbers.retain(|name, _| name.starts_with('$'));
        }
    }
    Ok(())
}

struct Matcher<'a> {
    input: &'a str,
    settings: &'a Settings,
    variables: Variables,
    /// The end of the last match.
    position: usize,
    /// The `NOT`s since then.
    forbidden: Vec<&'a Directive>,
}

impl Matcher<'_> {
    /// An error that shows the input from a place on.
    fn fail(&self, directive: &Directive, message: &str, at: usize) -> Error {
        let first = self.input[..at].matches('\n').count();
        let lines = self.input.lines().enumerate().skip(first).take(12);
        let lines: String = lines.map(|(index, line)| format!("\n{:>5} | {line:.160}", index + 1)).collect();
        Error::new(directive.span, format!("`{}` {message}", directive.pattern.text))
            .with_help(format!("the input there is{lines}"))
    }

    fn find(&mut self, directive: &Directive, within: Range<usize>) -> Result<Option<Range<usize>>> {
        let text = &self.input[within.clone()];
        let found = if directive.kind == Kind::Empty {
            // The end of the input counts as an empty line.
            text.find("\n\n").map(|at| at + 1).or(text.ends_with('\n').then_some(text.len())).map(|at| at..at)
        } else {
            directive.pattern.find(text, &mut self.variables).map_err(|message| Error::new(directive.span, message))?
        };
        Ok(found.map(|found| within.start + found.start..within.start + found.end))
    }

    fn expect(&mut self, directive: &Directive, within: Range<usize>) -> Result<Range<usize>> {
        self.find(directive, within.clone())?.ok_or_else(|| self.fail(directive, "was not found", within.start))
    }

    /// Moves past a match, checking the `NOT`s on the way to it.
    fn advance(&mut self, found: Range<usize>) -> Result<()> {
        for directive in std::mem::take(&mut self.forbidden) {
            if let Some(found) = self.find(directive, self.position..found.start)? {
                return Err(self.fail(directive, "was found, and must not be", found.start));
            }
        }
        self.position = found.end;
        Ok(())
    }

    fn ordered(&mut self, directive: &Directive, end: usize) -> Result<()> {
        let mut found = self.expect(directive, self.position..end)?;
        let line_ends = self.input[self.position..found.start].matches('\n').count();
        match directive.kind {
            Kind::Next | Kind::Empty if line_ends != 1 => {
                return Err(self.fail(directive, "is not on the next line", self.position));
            }
            Kind::Same if line_ends != 0 => return Err(self.fail(directive, "is not on the same line", self.position)),
            Kind::Plain(count) => {
                for _ in 1..count {
                    let before = found.end;
                    found.end = self.expect(directive, found.end..end)?.end;
                    // A match of nothing would only repeat.
                    if found.end == before {
                        break;
                    }
                }
            }
            _ => {}
        }
        self.advance(found)
    }

    fn unordered(&mut self, directives: &[Directive], end: usize) -> Result<()> {
        let mut taken: Vec<Range<usize>> = vec![];
        for directive in directives {
            let mut found = self.expect(directive, self.position..end)?;
            while let Some(other) = taken.iter().find(|other| found.start < other.end && other.start < found.end)
                && !self.settings.allow_deprecated_dag_overlap
            {
                found = self.expect(directive, other.end..end)?;
            }
            taken.push(found);
        }
        let whole = taken.into_iter().reduce(|all, one| all.start.min(one.start)..all.end.max(one.end));
        whole.map_or(Ok(()), |whole| self.advance(whole))
    }
}
