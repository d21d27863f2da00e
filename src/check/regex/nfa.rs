//! Runs a regex as a nondeterministic automaton, along all its paths at once. It keeps no groups.
//!
//! At each position of the input at most one thread stands at each step, so a run takes linear time in the input.

use super::Regex;
use super::compile::{Pc, Step};
use std::ops::Range;

/// The start of the leftmost match that starts at `from` or later, as LLVM finds it.
///
/// LLVM forgets its threads whenever they all stand where a new one would, which now and then loses the leftmost match:
/// on `ac`, the thread of `(b?|a)c` that took the `a` stands just where an empty `b?` leads, so the match is `c`.
pub fn leftmost_start(regex: &Regex, input: &[u8], from: usize) -> Option<usize> {
    if from > input.len() {
        return None;
    }
    let mut automaton = Automaton::new(regex, 0..regex.steps.len(), input, from);
    let initial_steps = initial_steps(regex);
    let mut leftmost = None;
    loop {
        if leftmost.is_none() {
            automaton.start_thread();
        }
        if let Some(start) = automaton.accepted_start {
            leftmost = Some(start);
            automaton.threads.retain(|thread| thread.start < start);
        }
        if automaton.position == input.len() || leftmost.is_some() && automaton.threads.is_empty() {
            return leftmost;
        }
        if leftmost.is_none() && automaton.survivors().all(|thread| initial_steps[thread.pc]) {
            automaton.threads.clear();
        }
        automaton.consume_byte();
    }
}

/// For each step, whether a new thread comes to it without passing a byte or an anchor.
fn initial_steps(regex: &Regex) -> Vec<bool> {
    // No anchor holds in the middle of a line.
    let mut automaton = Automaton::new(regex, 0..regex.steps.len(), b"..", 1);
    automaton.start_thread();
    automaton.visited_at.iter().map(Option::is_some).collect()
}

/// The ends, in ascending order, of all the matches of some steps from `start`.
pub fn ends(regex: &Regex, steps: Range<Pc>, input: &[u8], start: usize) -> Vec<usize> {
    let mut automaton = Automaton::new(regex, steps, input, start);
    automaton.start_thread();
    let mut ends = vec![];
    loop {
        if automaton.accepted_start.is_some() {
            ends.push(automaton.position);
        }
        if automaton.position == input.len() || automaton.threads.is_empty() {
            return ends;
        }
        automaton.consume_byte();
    }
}

pub fn is_line_start(input: &[u8], position: usize) -> bool {
    position == 0 || input[position - 1] == b'\n'
}

pub fn is_line_end(input: &[u8], position: usize) -> bool {
    position == input.len() || input[position] == b'\n'
}

#[derive(Clone, Copy)]
struct Thread {
    pc: Pc,
    /// Where its match starts.
    start: usize,
}

struct Automaton<'a> {
    regex: &'a Regex,
    /// A thread starts at the first of these steps, and accepts just past the last.
    steps: Range<Pc>,
    input: &'a [u8],
    position: usize,
    /// The threads that wait for a byte, in the order of their starts. So of two that meet, the leftmost survives.
    threads: Vec<Thread>,
    /// The leftmost start of a match that ends at `position`.
    accepted_start: Option<usize>,
    /// For each step, the last position at which a thread came to it.
    visited_at: Vec<Option<usize>>,
    worklist: Vec<Pc>,
}

impl<'a> Automaton<'a> {
    fn new(regex: &'a Regex, steps: Range<Pc>, input: &'a [u8], position: usize) -> Automaton<'a> {
        let visited_at = vec![None; steps.end + 1];
        Automaton { regex, steps, input, position, threads: vec![], accepted_start: None, visited_at, worklist: vec![] }
    }

    fn start_thread(&mut self) {
        self.follow(Thread { pc: self.steps.start, start: self.position });
    }

    /// The threads that match the next byte, each at the step after it.
    fn survivors(&self) -> impl Iterator<Item = Thread> {
        let byte = self.input[self.position];
        let matches =
            move |thread: &&Thread| matches!(&self.regex.steps[thread.pc], Step::Byte(set) if set.contains(byte));
        self.threads.iter().filter(matches).map(|&Thread { pc, start }| Thread { pc: pc + 1, start })
    }

    fn consume_byte(&mut self) {
        let survivors: Vec<Thread> = self.survivors().collect();
        self.threads.clear();
        self.position += 1;
        self.accepted_start = None;
        for thread in survivors {
            self.follow(thread);
        }
    }

    /// Follows a thread through all the steps that consume nothing.
    fn follow(&mut self, thread: Thread) {
        self.worklist.push(thread.pc);
        while let Some(pc) = self.worklist.pop() {
            if self.visited_at[pc] == Some(self.position) {
                continue;
            }
            self.visited_at[pc] = Some(self.position);
            if pc == self.steps.end {
                self.accepted_start = Some(thread.start);
                continue;
            }
            match self.regex.steps[pc] {
                Step::Byte(_) => self.threads.push(Thread { pc, start: thread.start }),
                Step::LineStart if !is_line_start(self.input, self.position) => {}
                Step::LineEnd if !is_line_end(self.input, self.position) => {}
                Step::Jump(target) => self.worklist.push(target),
                Step::Fork(other) | Step::RepeatLoop { body: other, .. } => self.worklist.extend([pc + 1, other]),
                _ => self.worklist.push(pc + 1),
            }
        }
    }
}
