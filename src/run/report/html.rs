//! A profile as one web page, with the source beside the assembly.
//!
//! All rows are written here, and the page's script only links them: a line has an `id`, and an instruction lists the
//! ids of its lines in `data-lines`. The users' text reaches the page only through [`Escaped`], and never the script.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use super::source::SourceText;
use super::{Cost, Line, NO_LINE_TABLE, percent, printable};
use crate::run::{Profile, ProfiledInstruction};

/// So many lines are shown before and after each line that has instructions.
const CONTEXT_LINES: u32 = 8;

impl Profile {
    /// A web page that needs no other file. It quotes the source files that it can read.
    pub fn to_html(&self) -> String {
        Page::new(self).to_string()
    }
}

struct Page<'a> {
    profile: &'a Profile,
    whole: Cost,
    source: SourceText<'a>,
    lines: BTreeMap<Line<'a>, LineRow>,
}

struct LineRow {
    id: usize,
    /// With that of the calls which are inlined there.
    cost: Cost,
}

impl<'a> Page<'a> {
    fn new(profile: &'a Profile) -> Page<'a> {
        let mut lines = BTreeMap::new();
        for instruction in &profile.instructions {
            // Several calls of a chain may be on one line, which must count the instruction once.
            for line in Line::all_of(instruction).collect::<BTreeSet<_>>() {
                let id = lines.len();
                lines.entry(line).or_insert(LineRow { id, cost: Cost::default() }).cost.add(instruction);
            }
        }
        Page { profile, whole: Cost::of(&profile.instructions), source: SourceText::read(profile), lines }
    }

    fn header(&self, out: &mut Formatter) -> fmt::Result {
        let total = self.whole.total();
        let (kernel, processor) = (Escaped(&self.profile.kernel), &self.profile.processor);
        write!(out, "<header><h1>{kernel}</h1><p>about {total} cycles on {processor}</p>")?;
        write!(out, "{}<ul>", Bar { cost: self.whole, full: total })?;
        for (cause, cycles) in self.whole.by_cause() {
            write!(out, "<li><i class={}></i>{} <b>{:.1}%</b>", cause.key, cause.name, percent(cycles, total))?;
        }
        writeln!(out, "</ul></header>")
    }

    fn source_pane(&self, out: &mut Formatter) -> fmt::Result {
        let full = self.lines.values().map(|row| row.cost.total()).max().unwrap_or_default();
        writeln!(out, "<section id=source><table><thead><tr><th colspan=2>cycles<th>line<th>source</thead>")?;
        for file in self.files() {
            let lines = self.shown_lines(file);
            let is_missing = lines.iter().all(|&line| self.source.line(line).is_none());
            let excuse = if is_missing { " (cannot be read)" } else { "" };
            writeln!(out, "<tbody><tr><th colspan=4>{}{excuse}", Escaped(file))?;
            for (index, &line) in lines.iter().enumerate() {
                if index > 0 && lines[index - 1].number + 1 != line.number {
                    writeln!(out, "<tr class=gap><td colspan=4>")?;
                }
                match self.lines.get(&line) {
                    Some(LineRow { id, cost }) => self.start_row(out, &format!("id=l{id}"), *cost, full)?,
                    None => write!(out, "<tr><td><td>")?,
                }
                let text = Escaped(self.source.line(line).unwrap_or_default());
                writeln!(out, "<td class=number>{}<td class=code>{text}", line.number)?;
            }
        }
        writeln!(out, "</table></section>")
    }

    /// The files, with those of the functions themselves before those that are only inlined.
    fn files(&self) -> Vec<&'a str> {
        let mut files = Vec::new();
        let outermost =
            self.profile.instructions.iter().filter_map(|instruction| Line::all_of(instruction).next_back());
        let mut seen = BTreeSet::new();
        for Line { file, .. } in outermost.chain(self.lines.keys().copied()) {
            if seen.insert(file) {
                files.push(file);
            }
        }
        files
    }

    fn shown_lines(&self, file: &'a str) -> Vec<Line<'a>> {
        let at = |number| Line { file, number };
        let mut shown = BTreeSet::new();
        for (&line, _) in self.lines.range(at(0)..=at(u32::MAX)) {
            let around = line.number.saturating_sub(CONTEXT_LINES)..=line.number.saturating_add(CONTEXT_LINES);
            shown.extend(around.map(at).filter(|&near| self.source.line(near).is_some()));
            shown.insert(line);
        }
        shown.into_iter().collect()
    }

    fn assembly_pane(&self, out: &mut Formatter) -> fmt::Result {
        let instructions = &self.profile.instructions;
        let full = instructions.iter().map(|instruction| instruction.cycles.total()).max().unwrap_or_default();
        write!(out, "<section id=assembly><table>")?;
        writeln!(out, "<thead><tr><th colspan=2>cycles<th>runs<th>address<th>instruction</thead>")?;
        for function in instructions.chunk_by(|first, second| first.function == second.function) {
            writeln!(out, "<tbody><tr><th colspan=5>{}", Escaped(&function[0].function))?;
            for instruction in function {
                let ProfiledInstruction { count, address, text, .. } = instruction;
                let ids: Vec<_> = Line::all_of(instruction).map(|line| format!("l{}", self.lines[&line].id)).collect();
                let class = if *count == 0 { " class=unused" } else { "" };
                let cost = Cost::of([instruction]);
                self.start_row(out, &format!("data-lines='{}'{class}", ids.join(" ")), cost, full)?;
                write!(out, "<td class=number>{count}<td class=number>{address:x}<td class=code>{}", Escaped(text))?;
                match cost.remark().as_str() {
                    "" => writeln!(out)?,
                    remark => writeln!(out, "<em>{remark}</em>")?,
                }
            }
        }
        writeln!(out, "</table></section>")
    }

    /// Starts a row that can be selected. Its bar is as wide as the column for `full` cycles.
    fn start_row(&self, out: &mut Formatter, attributes: &str, cost: Cost, full: u64) -> fmt::Result {
        let cycles = cost.total();
        let causes = cost.by_cause().filter(|&(_, part)| part != 0);
        let mut details = vec![format!("{cycles} cycles")];
        details.extend(causes.map(|(cause, part)| format!("{} {part}", cause.name)));
        details.extend(Some(cost.remark()).filter(|remark| !remark.is_empty()));

        write!(
            out,
            "<tr {attributes} tabindex=0 data-cycles={cycles} title='{}'><td class=share>",
            details.join(" · ")
        )?;
        if cycles != 0 {
            write!(out, "{:.1}%", percent(cycles, self.whole.total()))?;
        }
        write!(out, "<td>{}", Bar { cost, full })
    }
}

impl Display for Page<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
        writeln!(out, "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>")?;
        writeln!(out, "<meta http-equiv=Content-Security-Policy content=\"{POLICY}\">")?;
        writeln!(out, "<meta name=viewport content='width=device-width'>")?;
        writeln!(out, "<title>Profile of {}</title>", Escaped(&self.profile.kernel))?;
        writeln!(out, "<style>\n{}</style>", include_str!("page.css"))?;
        self.header(out)?;
        if !self.source.has_line_table() {
            writeln!(out, "<aside>{NO_LINE_TABLE}</aside>")?;
        }
        writeln!(out, "<main>")?;
        if self.source.has_line_table() {
            self.source_pane(out)?;
        }
        self.assembly_pane(out)?;
        writeln!(out, "</main>\n<footer aria-live=polite></footer>")?;
        writeln!(out, "<script>\n{}</script>\n</html>", include_str!("page.js"))
    }
}

/// A bar with a segment for each cause.
struct Bar {
    cost: Cost,
    /// The cycles that would fill it.
    full: u64,
}

impl Display for Bar {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "<div class=bar>")?;
        for (cause, cycles) in self.cost.by_cause().filter(|&(_, cycles)| cycles != 0) {
            write!(out, "<i class={} style=width:{:.2}%></i>", cause.key, percent(cycles, self.full))?;
        }
        write!(out, "</div>")
    }
}

/// Text for the inside of an element. It is not fit for an attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&printable(self.0).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
    }
}
