//! POSIX extended regexes over bytes, with back-references, as FileCheck has them.
//!
//! The usual crates follow Perl, and take the first alternative that matches. POSIX takes the longest of the leftmost
//! matches, so `a|ab` finds all of `ab`. That decides where the next directive starts, and what a variable captures.
//!
//! A search has three steps:
//!
//! 1. `nfa` finds the leftmost start of a match, by Thompson's simulation ("Regular Expression Search Algorithm", 1968).
//! 2. `nfa` lists the ends of the matches from that start.
//! 3. The longest match is shared out among the groups. With back-references the automaton accepts too much, so
//!    `backtrack` tries each end, longest first, and the search goes on from the next byte if none holds.

mod backtrack;
mod compile;
mod nfa;
mod syntax;

use crate::diag::Result;
use backtrack::Backtracker;
use compile::{Pc, Step};
use std::ops::Range;

/// A group's number: the count of opening parentheses up to its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupNumber(pub usize);

pub struct Regex {
    /// A match is a path from the first step to just past the last.
    steps: Vec<Step>,
    /// The steps, cut into the items of the outermost sequence. A group's parentheses and contents are separate items.
    items: Vec<Range<Pc>>,
    group_count: usize,
}

pub struct Match {
    pub range: Range<usize>,
    /// By group number, from 1.
    groups: Vec<Range<usize>>,
}

impl Match {
    /// What a group matched. The group must not lie in a repetition or an alternative.
    pub fn group(&self, GroupNumber(number): GroupNumber) -> Range<usize> {
        self.groups[number].clone()
    }
}

/// Appends a regex that matches just this text.
pub fn escape(text: &[u8], source: &mut Vec<u8>) {
    for &byte in text {
        if b"()^$|*+?.[]\\{}".contains(&byte) {
            source.push(b'\\');
        }
        source.push(byte);
    }
}

impl Regex {
    pub fn new(source: &[u8]) -> Result<Regex> {
        compile::compile(&syntax::parse(source)?)
    }

    pub fn group_count(&self) -> usize {
        self.group_count
    }

    /// Finds the longest of the leftmost matches. Fails if backtracking takes too long.
    pub fn find(&self, input: &[u8]) -> Result<Option<Match>> {
        let has_back_references = self.steps.iter().any(|step| matches!(step, Step::BackReference { .. }));
        let mut from = 0;
        while let Some(start) = nfa::leftmost_start(self, input, from) {
            let mut backtracker = Backtracker::new(self, input);
            for end in nfa::ends(self, 0..self.steps.len(), input, start).into_iter().rev() {
                let groups = if has_back_references {
                    backtracker.groups(start..end)?
                } else {
                    Some(self.share_out(input, start..end))
                };
                if let Some(groups) = groups {
                    return Ok(Some(Match { range: start..end, groups }));
                }
            }
            from = start + 1;
        }
        Ok(None)
    }

    /// Finds the groups of a match. From the left, each item takes the most that lets the later ones match the rest:
    /// `(a|ab)(bc|c)` splits `abc` into `ab` and `c`.
    fn share_out(&self, input: &[u8], found: Range<usize>) -> Vec<Range<usize>> {
        let mut groups = vec![0..0; self.group_count + 1];
        let mut position = found.start;
        for item in &self.items {
            match self.steps[item.clone()] {
                [Step::Byte(_)] => position += 1,
                [Step::OpenGroup(GroupNumber(number))] => groups[number].start = position,
                [Step::CloseGroup(GroupNumber(number))] => groups[number].end = position,
                _ => {
                    let later_items = item.end..self.steps.len();
                    let rest_matches = |&start: &usize| {
                        start <= found.end && nfa::ends(self, later_items.clone(), input, start).contains(&found.end)
                    };
                    let item_ends = nfa::ends(self, item.clone(), input, position);
                    position = item_ends.into_iter().rfind(rest_matches).expect("the items matched together");
                }
            }
        }
        groups
    }
}
