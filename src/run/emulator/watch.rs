//! What a caller may follow of a run, beside its outcome.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::fault::{Fault, fault};
use super::services::Services;

/// The time between two reports of progress.
pub(super) const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The groups that have ended.
    pub groups_done: u64,
    /// The groups in the grid.
    pub groups: u64,
    /// The instructions so far, counted once for each wave.
    pub instructions: u64,
}

/// What to report of a run. The default asks for nothing.
#[derive(Default)]
pub struct Watch<'a> {
    pub(super) trace: Option<&'a mut dyn Write>,
    output: Option<&'a mut dyn Write>,
    progress: Option<Reporter<'a>>,
    pub(super) is_profiled: bool,
}

struct Reporter<'a> {
    callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    due: Instant,
}

impl<'a> Watch<'a> {
    /// Prints a line for each instruction, with what it wrote.
    pub fn trace(self, output: &'a mut dyn Write) -> Self {
        Watch { trace: Some(output), ..self }
    }

    /// Passes on what the kernel prints, as soon as the runtime has it. Without this, the error of a run that fails
    /// ends with what was printed.
    pub fn output(self, output: &'a mut dyn Write) -> Self {
        Watch { output: Some(output), ..self }
    }

    /// Calls `callback` on the launching thread, about ten times a second. If it breaks, the run fails as cancelled.
    pub fn progress(self, callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Watch { progress: Some(Reporter { callback, due: Instant::now() + REPORT_INTERVAL }), ..self }
    }

    /// Fills [`Outcome::profile`](crate::Outcome::profile).
    pub fn profile(self) -> Self {
        Watch { is_profiled: true, ..self }
    }

    /// The watch for the constructors, of which only what they print is of interest.
    pub(super) fn output_only(&mut self) -> Watch<'_> {
        Watch { output: self.output.as_mut().map(|output| output as &mut dyn Write), ..Watch::default() }
    }

    /// Passes on what the kernel has printed since the last call.
    pub(super) fn pass_on(&mut self, services: &mut Services) -> Result<(), Fault> {
        let Some(output) = &mut self.output else { return Ok(()) };
        services.pass_on(output).map_err(|error| fault!("cannot write what the kernel printed: {error}"))
    }

    /// Reports the progress if that is due, and breaks if the caller cancels the run.
    pub(super) fn report(&mut self, progress: Progress) -> ControlFlow<()> {
        match &mut self.progress {
            Some(reporter) if Instant::now() >= reporter.due => {
                reporter.due = Instant::now() + REPORT_INTERVAL;
                (reporter.callback)(progress)
            }
            _ => ControlFlow::Continue(()),
        }
    }
}
