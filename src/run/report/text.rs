//! A profile as text: the causes, then a table by source line and one by instruction.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::source::SourceText;
use super::{CAUSES, Cost, Line, NO_LINE_TABLE, percent, printable};
use crate::run::{Profile, ProfiledInstruction};

/// The short form lists so many instructions, and the lines that take at least so many percent.
const COSTLIEST_INSTRUCTIONS: usize = 10;
const LEAST_PERCENT: f64 = 1.0;
/// A line of the source is cut after so many characters.
const MOST_CHARACTERS: usize = 60;
/// Deeper inlined calls count towards the line at this depth.
const MOST_DEPTH: usize = 32;

/// The costliest source lines and instructions. The alternate form, `{:#}`, lists them all. It quotes the source
/// files that it can read.
impl fmt::Display for Profile {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let whole = Cost::of(&self.instructions);
        let total = whole.total();
        writeln!(out, "{} on {}: about {total} cycles", printable(&self.kernel), self.processor)?;
        for (cause, cycles) in whole.by_cause() {
            writeln!(out, "{:>6.1}%  {}", percent(cycles, total), cause.name)?;
        }

        let mut tables = Tables { out, total, source: SourceText::read(self) };
        if tables.source.has_line_table() {
            tables.heading("source line")?;
            tables.lines(self.instructions.iter().collect(), 0)?;
        } else {
            writeln!(tables.out, "\n{NO_LINE_TABLE}")?;
        }
        tables.heading("    runs  address  instruction")?;
        if tables.out.alternate() { tables.all_instructions(self) } else { tables.costliest_instructions(self) }
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

struct Tables<'a, 'out> {
    out: &'a mut Formatter<'out>,
    total: u64,
    source: SourceText<'a>,
}

impl Tables<'_, '_> {
    /// A column holds the whole launch's cycles, and its own heading.
    fn width(&self, heading: &str) -> usize {
        heading.len().max(self.total.to_string().len())
    }

    fn heading(&mut self, subject: &str) -> fmt::Result {
        write!(self.out, "\n{:>7}", "share")?;
        for cause in &CAUSES {
            write!(self.out, "  {:>1$}", cause.key, self.width(cause.key))?;
        }
        writeln!(self.out, "  {subject}")
    }

    fn row(&mut self, cost: Cost, subject: &str) -> fmt::Result {
        write!(self.out, "{:>6.1}%", percent(cost.total(), self.total))?;
        for (cause, cycles) in cost.by_cause() {
            let cell = if cycles == 0 { "-".into() } else { cycles.to_string() };
            write!(self.out, "  {cell:>0$}", self.width(cause.key))?;
        }
        write!(self.out, "  {}", printable(subject.trim_end()))?;
        match cost.remark().as_str() {
            "" => writeln!(self.out),
            remark => writeln!(self.out, "  [{remark}]"),
        }
    }

    /// The lines of these instructions at a depth of inlining, the costliest first. Under a line that makes an inlined
    /// call come the callee's lines, which share out that line's cycles.
    fn lines(&mut self, instructions: Vec<&ProfiledInstruction>, depth: usize) -> fmt::Result {
        let mut by_line = BTreeMap::<Option<Line>, Vec<&ProfiledInstruction>>::new();
        for instruction in instructions {
            by_line.entry(Line::all_of(instruction).nth_back(depth)).or_default().push(instruction);
        }
        let mut groups: Vec<_> = by_line.into_iter().collect();
        groups.sort_by_cached_key(|(_, instructions)| Reverse(Cost::of(instructions.iter().copied()).total()));

        for (line, instructions) in groups {
            let cost = Cost::of(instructions.iter().copied());
            if !self.out.alternate() && percent(cost.total(), self.total) < LEAST_PERCENT {
                break;
            }
            match line {
                Some(line) => {
                    let text = shortened(self.source.line(line).unwrap_or_default().trim());
                    self.row(cost, &format!("{}{}  {text}", "  ".repeat(depth), line.label()))?;
                    if depth < MOST_DEPTH {
                        self.lines(instructions, depth + 1)?;
                    }
                }
                None if depth == 0 => self.row(cost, "(no line)")?,
                // These are the caller's own instructions.
                None => {}
            }
        }
        Ok(())
    }

    fn costliest_instructions(&mut self, profile: &Profile) -> fmt::Result {
        let mut ran: Vec<_> = profile.instructions.iter().filter(|instruction| instruction.count != 0).collect();
        ran.sort_by_key(|instruction| Reverse(instruction.cycles.total()));
        let (costliest, others) = ran.split_at(ran.len().min(COSTLIEST_INSTRUCTIONS));
        for instruction in costliest {
            self.instruction(instruction)?;
        }
        if others.is_empty() {
            return Ok(());
        }
        let cost = Cost { cycles: Cost::of(others.iter().copied()).cycles, ..Cost::default() };
        self.row(cost, &format!("{:19}({} others)", "", others.len()))
    }

    fn all_instructions(&mut self, profile: &Profile) -> fmt::Result {
        for function in profile.instructions.chunk_by(|first, second| first.function == second.function) {
            writeln!(self.out, "{}:", printable(&function[0].function))?;
            for instruction in function {
                self.instruction(instruction)?;
            }
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &ProfiledInstruction) -> fmt::Result {
        let ProfiledInstruction { count, address, text, .. } = instruction;
        let place = Line::all_of(instruction).next().map_or(String::new(), |line| format!("  ; {}", line.label()));
        self.row(Cost::of([instruction]), &format!("{count:>8}  {address:>#7x}  {text}{place}"))
    }
}
