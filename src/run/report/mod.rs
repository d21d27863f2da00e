//! Shows a profile to people, as text or as a web page.

mod html;
mod source;
mod text;

use super::{Cycles, Profile, ProfiledInstruction, SourceLocation, Traffic};

/// One of the reasons for which an instruction takes cycles.
struct Cause {
    name: &'static str,
    /// One word, for a column's heading and a class of the page.
    key: &'static str,
    cycles: fn(&Cycles) -> u64,
}

const CAUSES: [Cause; 5] = [
    Cause { name: "issue", key: "issue", cycles: |cycles| cycles.issue },
    Cause { name: "waits", key: "waits", cycles: |cycles| cycles.waits },
    Cause { name: "scattered accesses", key: "scattered", cycles: |cycles| cycles.scattered },
    Cause { name: "bank conflicts", key: "conflicts", cycles: |cycles| cycles.bank_conflicts },
    Cause { name: "idle lanes", key: "idle", cycles: |cycles| cycles.idle_lanes },
];

impl Profile {
    /// Each cause's name, with its cycles in the whole launch.
    pub fn causes(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Cost::of(&self.instructions).by_cause().map(|(cause, cycles)| (cause.name, cycles))
    }
}

const NO_LINE_TABLE: &str = "The code has no line table. Compile its source with -g to see the cycles by line.";

/// The sums over some instructions.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// In the order of [`CAUSES`].
    cycles: [u64; CAUSES.len()],
    cache_lines: Traffic,
    lds_passes: Traffic,
}

impl Cost {
    fn of<'a>(instructions: impl IntoIterator<Item = &'a ProfiledInstruction>) -> Cost {
        let mut cost = Cost::default();
        for instruction in instructions {
            cost.add(instruction);
        }
        cost
    }

    fn add(&mut self, instruction: &ProfiledInstruction) {
        for (sum, cause) in self.cycles.iter_mut().zip(&CAUSES) {
            *sum += (cause.cycles)(&instruction.cycles);
        }
        self.cache_lines += instruction.cache_lines;
        self.lds_passes += instruction.lds_passes;
    }

    fn total(&self) -> u64 {
        self.cycles.iter().sum()
    }

    fn by_cause(self) -> impl Iterator<Item = (&'static Cause, u64)> {
        CAUSES.iter().zip(self.cycles)
    }

    /// Tells of wasteful accesses. They cost no cycles while something else is the bottleneck, but may be the next one.
    fn remark(&self) -> String {
        const LEAST_NOTABLE: f64 = 1.5;
        let remark = |Traffic { taken, needed, .. }, what| {
            let factor = taken as f64 / needed.max(1) as f64;
            (factor >= LEAST_NOTABLE).then(|| format!("{factor:.1}x the {what}"))
        };
        let remarks = [remark(self.cache_lines, "cache lines"), remark(self.lds_passes, "LDS passes")];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// A line of the source, whatever the column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line<'a> {
    file: &'a str,
    number: u32,
}

impl<'a> Line<'a> {
    /// An instruction's own line, and then those of the calls through which it was inlined.
    fn all_of(instruction: &'a ProfiledInstruction) -> impl DoubleEndedIterator<Item = Line<'a>> {
        let line = |location: &'a SourceLocation| Line { file: &location.file, number: location.line };
        instruction.source.iter().map(line).filter(|line| line.number != 0)
    }

    /// As in `sum.h:3`, without the folder.
    fn label(self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.number)
    }
}

/// Replaces what would act on a terminal or reorder a page's text: control characters, and Unicode's marks of direction.
fn printable(text: &str) -> String {
    let acts = |next: char| next.is_control() || matches!(next, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', "    ").replace(acts, "\u{fffd}")
}
