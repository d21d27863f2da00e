//! Matches a regex with back-references against a given range of the input, by trying its paths in order.
//!
//! A repetition first tries one more trip, and an alternation its first alternative. The first path that covers the
//! range exactly gives the groups.

use super::compile::{Pc, Step};
use super::nfa::{is_line_end, is_line_start};
use super::{GroupNumber, Regex};
use crate::diag::{Result, Span, bail};
use std::ops::Range;

/// The most steps to spend on the matches from one start, since the paths can be exponentially many.
const STEP_LIMIT: u32 = 1 << 23;

#[derive(Clone, Copy)]
struct Cursor {
    pc: Pc,
    position: usize,
}

/// Where a group's parentheses were last passed.
#[derive(Clone, Copy, Default)]
struct Capture {
    start: usize,
    end: Option<usize>,
}

/// What to do when a path fails.
enum Undo {
    TrySecondChoice(Cursor),
    RestoreCapture(GroupNumber, Capture),
}

pub struct Backtracker<'a> {
    regex: &'a Regex,
    input: &'a [u8],
    /// By group number, from 1.
    captures: Vec<Capture>,
    undo_stack: Vec<Undo>,
    /// For each depth of loops, where the last trip started. A trip that consumes nothing ends its loop. As in LLVM,
    /// backtracking does not restore these, which hides a few matches that FileCheck does not find either.
    trip_starts: Vec<usize>,
    steps_taken: u32,
}

impl<'a> Backtracker<'a> {
    pub fn new(regex: &'a Regex, input: &'a [u8]) -> Backtracker<'a> {
        let captures = vec![Capture::default(); regex.group_count + 1];
        Backtracker { regex, input, captures, undo_stack: vec![], trip_starts: vec![], steps_taken: 0 }
    }

    /// The groups of a match of just this range, if there is one.
    pub fn groups(&mut self, range: Range<usize>) -> Result<Option<Vec<Range<usize>>>> {
        let mut cursor = Cursor { pc: 0, position: range.start };
        while cursor.pc != self.regex.steps.len() || cursor.position != range.end {
            self.steps_taken += 1;
            if self.steps_taken > STEP_LIMIT {
                bail!(Span::NONE, "this pattern needs too much backtracking");
            }
            match self.step(cursor, range.end).or_else(|| self.backtrack()) {
                Some(next) => cursor = next,
                None => return Ok(None),
            }
        }
        Ok(Some(self.captures.iter().map(|capture| capture.start..capture.end.unwrap_or(capture.start)).collect()))
    }

    /// Takes one step, which may consume the input up to `end`. Gives nothing if the path fails.
    fn step(&mut self, Cursor { pc, position }: Cursor, end: usize) -> Option<Cursor> {
        let next = Cursor { pc: pc + 1, position };
        let rest = &self.input[position..end];
        match *self.regex.steps.get(pc)? {
            Step::Byte(set) if set.contains(*rest.first()?) => Some(Cursor { position: position + 1, ..next }),
            // When LLVM backtracks, no line starts after the input's last line end.
            Step::LineStart if position > 0 && position == self.input.len() => None,
            Step::LineStart if is_line_start(self.input, position) => Some(next),
            Step::LineEnd if is_line_end(self.input, position) => Some(next),
            Step::Byte(_) | Step::LineStart | Step::LineEnd => None,
            Step::Jump(target) => Some(Cursor { pc: target, position }),
            Step::Fork(second) => {
                self.undo_stack.push(Undo::TrySecondChoice(Cursor { pc: second, position }));
                Some(next)
            }
            Step::OpenGroup(group) => {
                self.capture_to_change(group).start = position;
                Some(next)
            }
            Step::CloseGroup(group) => {
                self.capture_to_change(group).end = Some(position);
                Some(next)
            }
            Step::EnterLoop { depth } => {
                if depth == self.trip_starts.len() {
                    self.trip_starts.push(position);
                }
                self.trip_starts[depth] = position;
                Some(next)
            }
            Step::RepeatLoop { depth, .. } if self.trip_starts[depth] == position => Some(next),
            Step::RepeatLoop { depth, body } => {
                self.trip_starts[depth] = position;
                self.undo_stack.push(Undo::TrySecondChoice(next));
                Some(Cursor { pc: body, position })
            }
            Step::BackReference { group: GroupNumber(number), after } => {
                let capture = self.captures[number];
                let text = self.input.get(capture.start..capture.end?)?;
                rest.starts_with(text).then_some(Cursor { pc: after, position: position + text.len() })
            }
        }
    }

    fn capture_to_change(&mut self, group: GroupNumber) -> &mut Capture {
        let capture = &mut self.captures[group.0];
        self.undo_stack.push(Undo::RestoreCapture(group, *capture));
        capture
    }

    /// Goes back to the last choice that has a second way.
    fn backtrack(&mut self) -> Option<Cursor> {
        loop {
            match self.undo_stack.pop()? {
                Undo::TrySecondChoice(cursor) => return Some(cursor),
                Undo::RestoreCapture(GroupNumber(number), capture) => self.captures[number] = capture,
            }
        }
    }
}
