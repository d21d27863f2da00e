//! Matches directives against the input, in FileCheck's order.
//!
//! Labels first cut the input into regions. In a region, each directive searches from the end of the last match. A run
//! of `DAG`s matches in any order and counts as one match. The `NOT`s between two matches must not match between them.
//!
//! Each search sees only its own slice of the input, so `^` also matches where the last match ended.

use super::Settings;
use super::directives::{Directive, Suffix};
use super::variables::Variables;
use crate::diag::{Error, Result};
use std::ops::Range;

/// How many lines of the input an error shows.
const SHOWN_LINES: usize = 12;

pub fn run(directives: &[Directive], input: &[u8], settings: &Settings, variables: Variables) -> Result<()> {
    if input.is_empty() && !settings.allow_empty {
        return Err(Error::plain("the input to check is empty"));
    }
    let input = &settings.canonical(input);
    let mut matcher = Matcher { input, settings, variables, position: 0, pending_nots: vec![] };
    for (index, region) in directives.split_inclusive(|directive| directive.suffix == Suffix::Label).enumerate() {
        let end = matcher.region_end(region)?;
        if settings.enable_var_scope && index > 0 {
            matcher.variables.forget_locals();
        }
        matcher.match_region(region, end)?;
    }
    Ok(())
}

struct Matcher<'a> {
    input: &'a [u8],
    settings: &'a Settings,
    variables: Variables,
    /// The end of the last match.
    position: usize,
    /// The `NOT`s since the last match, which wait for the next one to bound them.
    pending_nots: Vec<&'a Directive>,
}

impl<'a> Matcher<'a> {
    /// A region ends after the match of its last directive, if that is a label, and otherwise with the input.
    fn region_end(&mut self, region: &[Directive]) -> Result<usize> {
        match region.last() {
            Some(label) if label.suffix == Suffix::Label => {
                Ok(self.expect(label, self.position..self.input.len())?.end)
            }
            _ => Ok(self.input.len()),
        }
    }

    fn match_region(&mut self, region: &'a [Directive], end: usize) -> Result<()> {
        for run in region.chunk_by(|first, second| first.suffix == Suffix::Dag && second.suffix == Suffix::Dag) {
            let found = match run[0].suffix {
                Suffix::Not => {
                    self.pending_nots.push(&run[0]);
                    continue;
                }
                Suffix::Dag => self.match_dags(run, end)?,
                _ => self.match_in_order(&run[0], end)?,
            };
            self.move_past(found)?;
        }
        self.move_past(end..end)
    }

    /// Moves past a match, and checks the pending `NOT`s on the way to it.
    fn move_past(&mut self, found: Range<usize>) -> Result<()> {
        for directive in std::mem::take(&mut self.pending_nots) {
            if let Some(forbidden) = self.find(directive, self.position..found.start)? {
                return Err(self.failure(directive, "was found, and must not be", forbidden.start));
            }
        }
        self.position = found.end;
        Ok(())
    }

    fn match_in_order(&mut self, directive: &Directive, end: usize) -> Result<Range<usize>> {
        let mut found = self.expect(directive, self.position..end)?;
        let skipped_line_ends = count_line_ends(&self.input[self.position..found.start]);
        match directive.suffix {
            Suffix::Next | Suffix::Empty if skipped_line_ends != 1 => {
                return Err(self.failure(directive, "is not on the next line", self.position));
            }
            Suffix::Same if skipped_line_ends != 0 => {
                return Err(self.failure(directive, "is not on the same line", self.position));
            }
            Suffix::Count(count) => {
                for _ in 1..count {
                    let next = self.expect(directive, found.end..end)?;
                    // A match of nothing would only repeat.
                    if next.end == found.end {
                        break;
                    }
                    found.end = next.end;
                }
            }
            _ => {}
        }
        Ok(found)
    }

    /// Gives each `DAG` its first match that overlaps none of the earlier ones. Returns the range that covers them all.
    fn match_dags(&mut self, dags: &[Directive], end: usize) -> Result<Range<usize>> {
        let mut taken: Vec<Range<usize>> = vec![];
        for dag in dags {
            let mut found = self.expect(dag, self.position..end)?;
            if !self.settings.allow_deprecated_dag_overlap {
                for other in &taken {
                    if found.start < other.end && other.start < found.end {
                        found = self.expect(dag, other.end..end)?;
                    }
                }
            }
            taken.push(found);
            taken.sort_by_key(|range| (range.start, range.end));
        }
        let hull = taken.into_iter().reduce(|hull, range| hull.start..hull.end.max(range.end));
        Ok(hull.expect("a run of directives is not empty"))
    }

    fn find(&mut self, directive: &Directive, within: Range<usize>) -> Result<Option<Range<usize>>> {
        let text = &self.input[within.clone()];
        let found = if directive.suffix == Suffix::Empty {
            find_empty_line(text).map(|start| start..start)
        } else {
            directive.pattern.find(text, &mut self.variables).map_err(|error| error.or_at(directive.span))?
        };
        Ok(found.map(|found| within.start + found.start..within.start + found.end))
    }

    fn expect(&mut self, directive: &Directive, within: Range<usize>) -> Result<Range<usize>> {
        self.find(directive, within.clone())?.ok_or_else(|| self.failure(directive, "was not found", within.start))
    }

    /// An error that shows the input from an offset on.
    fn failure(&self, directive: &Directive, problem: &str, offset: usize) -> Error {
        let first_line = self.input[..offset].iter().filter(|&&byte| byte == b'\n').count();
        let mut help = String::from("the input there is");
        for (index, line) in String::from_utf8_lossy(self.input).lines().enumerate().skip(first_line).take(SHOWN_LINES)
        {
            help += &format!("\n{:>5} | {line:.160}", index + 1);
        }
        let subject = match directive.suffix {
            Suffix::Empty => "an empty line".into(),
            _ => format!("`{}`", directive.pattern.text),
        };
        Error::new(directive.span, format!("{subject} {problem}")).with_help(help)
    }
}

/// Where the first empty line after a line end starts. The end of the text counts as one.
fn find_empty_line(text: &[u8]) -> Option<usize> {
    (1..=text.len()).find(|&start| matches!(text[start - 1..], [b'\n'] | [b'\n', b'\n', ..]))
}

/// A line ends in LF, in CR, or in the two together in either order.
fn count_line_ends(mut text: &[u8]) -> usize {
    let mut count = 0;
    loop {
        text = match text {
            [] => return count,
            [b'\n', b'\r', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => {
                count += 1;
                rest
            }
            [_, rest @ ..] => rest,
        };
    }
}
