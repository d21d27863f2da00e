//! What `gcnc run` does with a kernel's buffers: it prints, saves and judges them.

use super::arguments::{Indexed, destination, expectation, is_npy, margin, read_npy};
use crate::cli::{Failure, Result, files};
use crate::run::typed::{Expected, Length, Tolerance, Typed};
use crate::run::{Argument, Outcome};
use std::path::Path;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("judge").args(["expect", "check"]).multiple(true))]
pub struct ResultFlags {
    /// Write this argument's buffer to a NumPy file
    #[arg(long, value_name = "INDEX=FILE.npy", value_parser = destination)]
    save: Vec<Indexed>,
    /// Fail unless this argument's buffer starts with these values, or holds those of FILE.npy
    #[arg(long, value_name = "INDEX=VALUES", value_parser = expectation)]
    expect: Vec<Indexed>,
    /// Also interpret the IR, and fail at the first result that differs
    #[arg(long)]
    pub check: bool,
    /// The absolute error that --expect allows a float
    #[arg(long, value_name = "ERROR", default_value_t = 0.0, value_parser = margin, requires = "expect")]
    atol: f64,
    /// The further error that --expect allows a float, as a share of the expected value
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = margin, requires = "expect")]
    rtol: f64,
    /// How far apart --expect and --check let two floats be, in units in the last place
    #[arg(long, value_name = "COUNT", default_value_t = 0, requires = "judge")]
    pub ulps: u64,
    /// Print every element of a long buffer
    #[arg(long)]
    print_all: bool,
}

/// What the flags ask of one launch's buffers.
pub struct Results<'a> {
    flags: &'a ResultFlags,
    arguments: &'a [Typed],
    /// For each `--expect`.
    expected: Vec<Expected>,
}

impl<'a> Results<'a> {
    /// Refuses a wrong index or a bad file at once, since the run may be long.
    pub fn new(flags: &'a ResultFlags, arguments: &'a [Typed]) -> Result<Results<'a>> {
        for Indexed { index, .. } in flags.save.iter().chain(&flags.expect) {
            if !matches!(arguments.get(*index), Some(Typed { argument: Argument::Buffer(_), .. })) {
                return Err(Failure::new(format!("argument {index} is not a buffer")));
            }
        }
        let read = |Indexed { text, .. }: &Indexed| {
            if is_npy(text) { read_npy(Path::new(text)).map(Expected::Array) } else { Ok(Expected::List(text.clone())) }
        };
        Ok(Results { flags, arguments, expected: flags.expect.iter().map(read).collect::<Result<_>>()? })
    }

    pub fn show(&self, outcome: &Outcome) -> String {
        let length = if self.flags.print_all { Length::Whole } else { Length::Abridged };
        let mut text = String::new();
        for (index, (buffer, argument)) in outcome.buffers.iter().zip(self.arguments).enumerate() {
            if let Some(buffer) = buffer {
                text += &format!("argument {index}: {}\n", argument.element.show_buffer(buffer, length));
            }
        }
        format!("{text}{} instructions, about {} cycles\n", outcome.instructions, outcome.cycles)
    }

    pub fn save(&self, outcome: &Outcome) -> Result {
        for Indexed { index, text: path } in &self.flags.save {
            files::write(Path::new(path), &self.arguments[*index].to_npy(buffer(outcome, *index)))?;
        }
        Ok(())
    }

    pub fn judge(&self, outcome: &Outcome) -> Result {
        let tolerance = Tolerance { absolute: self.flags.atol, relative: self.flags.rtol, ulps: self.flags.ulps };
        for (&Indexed { index, .. }, expected) in self.flags.expect.iter().zip(&self.expected) {
            let verdict = expected.check(&self.arguments[index], buffer(outcome, index), tolerance);
            verdict.map_err(|error| Failure::new(format!("argument {index}: {error}")))?;
        }
        Ok(())
    }
}

fn buffer(outcome: &Outcome, index: usize) -> &[u8] {
    outcome.buffers[index].as_deref().expect("the argument is a buffer")
}
