//! What `gcnc run` shows while a kernel runs: what it prints, a trace, and on a terminal its progress.

use crate::cli::Result;
use crate::run::{Device, Launch, Outcome, ProgramId, Progress, Watch};
use std::cell::Cell;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// A shorter run shows no progress.
const QUIET_TIME: Duration = Duration::from_secs(1);
/// Goes to the start of a terminal's line, and clears it.
const ERASE_LINE: &str = "\r\x1b[K";

pub struct Monitor {
    /// Whether standard output is for JSON alone, so that what the kernel prints goes to standard error.
    pub is_json: bool,
    pub is_traced: bool,
    pub is_profiled: bool,
}

impl Monitor {
    pub fn launch(&self, device: &mut Device, program: ProgramId, launch: &Launch) -> Result<Outcome> {
        let status = StatusLine { start: Instant::now(), state: Cell::new(State::Empty) };
        let output: Box<dyn Write> = if self.is_json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let mut output = KernelOutput { output, status: &status };
        let mut trace = BufWriter::new(io::stderr());
        let mut show_progress = |progress| {
            status.show(progress);
            ControlFlow::Continue(())
        };

        let mut watch = Watch::default().output(&mut output);
        if self.is_traced {
            watch = watch.trace(&mut trace);
        } else if io::stderr().is_terminal() {
            watch = watch.progress(&mut show_progress);
        }
        if self.is_profiled {
            watch = watch.profile();
        }
        let outcome = device.launch_watched(program, launch, watch);
        output.end_line();
        Ok(outcome?)
    }
}

/// The terminal's last line.
struct StatusLine {
    start: Instant,
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Empty,
    Progress,
    /// The kernel has printed a part of a line, which must not be erased.
    KernelText,
}

impl StatusLine {
    fn show(&self, Progress { groups_done, groups, instructions, .. }: Progress) {
        let elapsed = self.start.elapsed();
        if elapsed >= QUIET_TIME && self.state.get() != State::KernelText {
            let (millions, seconds) = (instructions / 1_000_000, elapsed.as_secs());
            let line = format!("{ERASE_LINE}{groups_done} of {groups} groups, {millions}M instructions, {seconds} s");
            io::stderr().write_all(line.as_bytes()).ok();
            self.state.set(State::Progress);
        }
    }

    fn erase(&self) {
        if self.state.get() == State::Progress {
            io::stderr().write_all(ERASE_LINE.as_bytes()).ok();
            self.state.set(State::Empty);
        }
    }
}

/// Passes on what the kernel prints, with the progress out of its way.
struct KernelOutput<'a> {
    output: Box<dyn Write>,
    status: &'a StatusLine,
}

impl KernelOutput<'_> {
    /// Leaves the cursor at the start of an empty line, for the results or the error.
    fn end_line(&mut self) {
        self.status.erase();
        if self.status.state.get() == State::KernelText {
            self.write_all(b"\n").ok();
        }
    }
}

impl Write for KernelOutput<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(&last) = bytes.last() else { return Ok(0) };
        self.status.erase();
        self.status.state.set(if last == b'\n' { State::Empty } else { State::KernelText });
        self.output.write_all(bytes)?;
        self.output.flush()?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
