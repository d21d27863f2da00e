//! Compiles a parsed regex into the steps that `nfa` and `backtrack` follow.
//!
//! Repetitions take the shapes that LLVM gives them, since those decide what a group captures:
//!
//! ```text
//! x{0,n}  =>  (x{1,n})?        x{1,n}  =>  x? x{1,n-1}        x{m,n}  =>  x x{m-1,n-1}
//! ```

use super::syntax::{ByteSet, Group, Parsed, Term};
use super::{GroupNumber, Regex};
use crate::diag::{Result, Span, bail};
use std::ops::Range;

/// Nested counts multiply, so a short regex could otherwise fill the memory.
const MAX_STEPS: usize = 1 << 17;

/// The index of a step.
pub type Pc = usize;

/// Each step goes on to the next, unless it says otherwise.
#[derive(Clone, Copy)]
pub enum Step {
    Byte(ByteSet),
    LineStart,
    LineEnd,
    /// Goes on to the next step or, as a second choice, to this one.
    Fork(Pc),
    Jump(Pc),
    OpenGroup(GroupNumber),
    CloseGroup(GroupNumber),
    /// Starts the first trip of a loop that lies in `depth` others.
    EnterLoop {
        depth: usize,
    },
    /// Goes back to the loop's body or, as a second choice, on to the next step.
    RepeatLoop {
        depth: usize,
        body: Pc,
    },
    /// Matches the group's text again, and goes to `after`. The automaton cannot, so it goes on to the next steps,
    /// which are a copy of the group's own and accept at least as much.
    BackReference {
        group: GroupNumber,
        after: Pc,
    },
}

pub fn compile(parsed: &Parsed) -> Result<Regex> {
    let mut compiler = Compiler::default();
    compiler.term(&parsed.term)?;

    // LLVM passes no more anchors at one position than the source has, so their copies match erratically there.
    let anchors = compiler.steps.iter().filter(|step| matches!(step, Step::LineStart | Step::LineEnd));
    if anchors.count() > parsed.anchor_count {
        bail!(Span::NONE, "a `^` or `$` cannot be repeated by a count or by a back-reference");
    }
    Ok(Regex { steps: compiler.steps, items: compiler.items, group_count: parsed.group_count })
}

#[derive(Default)]
struct Compiler {
    steps: Vec<Step>,
    items: Vec<Range<Pc>>,
    loop_depth: usize,
}

impl Compiler {
    fn next_pc(&self) -> Pc {
        self.steps.len()
    }

    /// Adds a step, as an item of its own.
    fn push(&mut self, step: Step) -> Pc {
        let pc = self.next_pc();
        self.steps.push(step);
        self.items.push(pc..pc + 1);
        pc
    }

    /// Keeps room for a step whose target is not yet known.
    fn reserve(&mut self) -> Pc {
        self.push(Step::Jump(0))
    }

    /// Makes one item of all the steps from `start` on.
    fn merge_items(&mut self, start: Pc) {
        self.items.truncate(self.items.partition_point(|item| item.start < start));
        self.items.push(start..self.next_pc());
    }

    fn term(&mut self, term: &Term) -> Result<()> {
        if self.steps.len() > MAX_STEPS {
            bail!(Span::NONE, "this pattern is too large");
        }
        match term {
            Term::Byte(set) => _ = self.push(Step::Byte(*set)),
            Term::LineStart => _ = self.push(Step::LineStart),
            Term::LineEnd => _ = self.push(Step::LineEnd),
            Term::Sequence(terms) => terms.iter().try_for_each(|term| self.term(term))?,
            Term::Alternatives(alternatives) => self.alternatives(alternatives)?,
            Term::Repetition { body, min: 0, max } => self.optional(|compiler| compiler.repetition(body, 1, *max))?,
            Term::Repetition { body, min, max } => self.repetition(body, *min, *max)?,
            Term::Group(Group { number, body }) => {
                self.push(Step::OpenGroup(*number));
                self.term(body)?;
                self.push(Step::CloseGroup(*number));
            }
            Term::BackReference(Group { number, body }) => {
                let start = self.reserve();
                self.term(body)?;
                self.steps[start] = Step::BackReference { group: *number, after: self.next_pc() };
            }
        }
        Ok(())
    }

    fn alternatives(&mut self, alternatives: &[Term]) -> Result<()> {
        let start = self.next_pc();
        let (last, others) = alternatives.split_last().expect("there are several alternatives");
        let mut exits = vec![];
        for alternative in others {
            let fork = self.reserve();
            self.term(alternative)?;
            exits.push(self.reserve());
            self.steps[fork] = Step::Fork(self.next_pc());
        }
        self.term(last)?;

        for exit in exits {
            self.steps[exit] = Step::Jump(self.next_pc());
        }
        self.merge_items(start);
        Ok(())
    }

    fn optional(&mut self, compile_body: impl FnOnce(&mut Compiler) -> Result<()>) -> Result<()> {
        let fork = self.reserve();
        compile_body(self)?;
        // The body ends in a step of its own, as it does in LLVM. `nfa::leftmost_start` can tell.
        self.push(Step::Jump(self.next_pc() + 1));
        self.steps[fork] = Step::Fork(self.next_pc());
        self.merge_items(fork);
        Ok(())
    }

    /// Compiles `body{min,max}`, where `min` is at least 1.
    fn repetition(&mut self, body: &Term, min: u32, max: Option<u32>) -> Result<()> {
        for _ in 1..min {
            self.term(body)?;
        }
        let Some(max) = max else { return self.one_or_more(body) };
        for _ in min..max {
            self.optional(|compiler| compiler.term(body))?;
        }
        self.term(body)
    }

    fn one_or_more(&mut self, body: &Term) -> Result<()> {
        let depth = self.loop_depth;
        let start = self.push(Step::EnterLoop { depth });
        self.loop_depth += 1;
        self.term(body)?;
        self.loop_depth -= 1;
        self.push(Step::RepeatLoop { depth, body: start + 1 });
        self.merge_items(start);
        Ok(())
    }
}
