//! `gcnc run`: runs a kernel on the emulator, from a launch file or from typed arguments.

mod arguments;
mod launch_file;
mod monitor;
mod results;

use super::files::{self, Input};
use super::{Failure, Result, note};
use crate::ir::link::KernelFilter;
use crate::options::Flags;
use crate::run::typed::Typed;
use crate::run::{Approx, Device, Launch, Outcome, Profile, ProgramId, RunError};
use arguments::{GlobalValue, Written};
use launch_file::TypedLaunch;
use monitor::Monitor;
use results::{ResultFlags, Results};
use std::path::PathBuf;
use std::slice;

/// The group size of a grid that names none, where the grid is that wide.
const DEFAULT_GROUP_SIZE: u32 = 64;

/// Run a kernel on the emulator
#[derive(clap::Parser)]
#[command(name = "run", bin_name = "gcnc run")]
#[command(mut_arg("kernel", |arg| arg.help("The kernel to run, if there are several").value_name("NAME").help_heading(None)))]
#[command(mut_arg("threads", |arg| arg.help("The most threads to compile and run on [default: the processor count]").help_heading(None)))]
pub struct Run {
    /// A code object, an offload bundle or a host object with one; or LLVM IR or assembly to compile first
    program: PathBuf,
    /// The kernel's arguments: f32:2.5, 'i32[]:1,2,3', 'f32[64]' (zeros), 'i32[64]:0..', local:BYTES, null, FILE.npy
    #[arg(value_name = "ARGUMENT")]
    arguments: Vec<Written>,
    /// Take the grid and the arguments from a JSON file, and print the results as JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["arguments", "global", "local"])]
    launch: Option<PathBuf>,
    /// Also link this file of IR, or this archive
    #[arg(long, value_name = "FILE")]
    link: Vec<PathBuf>,
    /// The work-items in the grid [default: 1]
    #[arg(long, value_name = "X[,Y[,Z]]", value_delimiter = ',', action = clap::ArgAction::Set)]
    global: Vec<u32>,
    /// The work-items in a group [default: up to 64, along x]
    #[arg(long, value_name = "X[,Y[,Z]]", value_delimiter = ',', action = clap::ArgAction::Set)]
    local: Vec<u32>,
    /// Dynamic LDS that has no argument
    #[arg(long, value_name = "BYTES")]
    dynamic_lds: Option<u32>,
    /// Each lane's stack, if the kernel declares a dynamic one [default: 16384]
    #[arg(long, value_name = "BYTES")]
    stack_size: Option<u32>,
    /// Give a global variable a value, written like an argument
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<GlobalValue>,
    /// Fail after this many instructions [default: 1000000000]
    #[arg(long, value_name = "COUNT")]
    step_limit: Option<u64>,
    /// How to round the estimates of reciprocals and roots [default: nearest]
    #[arg(long, env = "GCNC_APPROX")]
    approx: Option<Approx>,
    /// Keep all groups resident together, so that they may wait for each other
    #[arg(long)]
    cooperative: bool,
    /// Stop on a race, an uninitialised value, a byte from outside its buffer, or a barrier that only some waves reach.
    /// GCNC_SANITIZE=1 does the same
    #[arg(long)]
    sanitize: bool,
    /// Show where the cycles go: the costliest lines and instructions, or all in FILE, which is a web page if its name
    /// ends in .html
    #[arg(long, value_name = "FILE", require_equals = true)]
    profile: Option<Option<PathBuf>>,
    /// Print each instruction with what it wrote, to standard error
    #[arg(long)]
    trace: bool,
    #[command(flatten, next_help_heading = "Results")]
    results: ResultFlags,
    #[command(flatten, next_help_heading = "Compiling IR")]
    flags: Flags,
}

pub fn main(mut run: Run) -> Result {
    let TypedLaunch { launch, arguments } = run.launch()?;
    run.flags = run.flags.for_running();
    run.flags.kernel = launch.kernel.clone().map(KernelFilter::Named);
    let results = Results::new(&run.results, &arguments)?;

    let inputs = files::read_all(&[slice::from_ref(&run.program), &run.link].concat())?;
    let mut device = Device::new();
    let program = load(&mut device, &inputs, &run.flags)?;
    let monitor = Monitor { is_json: run.launch.is_some(), is_traced: run.trace, is_profiled: run.profile.is_some() };
    let outcome = monitor.launch(&mut device, program, &launch)?;

    results.save(&outcome)?;
    files::print(match run.launch {
        Some(_) => serde_json::to_string(&outcome).expect("an outcome is plain data") + "\n",
        None => results.show(&outcome),
    })?;
    if let Some(profile) = &outcome.profile {
        run.show_profile(profile)?;
    }

    if run.results.check {
        run.compare_with_interpreter(&inputs, &launch, &outcome)?;
    }
    results.judge(&outcome)
}

fn load(device: &mut Device, inputs: &[Input], flags: &Flags) -> Result<ProgramId> {
    let refuse = |error| inputs[0].refuse(error);
    let compiled = files::compile(&files::job(inputs, flags)?)?;
    if let Some(report) = &compiled.report {
        note(report.trim_end());
    }
    device.load(&compiled.bytes).map_err(refuse)
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Failure {
        Failure::new(error)
    }
}

impl Run {
    /// The launch from the file or from the typed arguments, which the other flags then override.
    fn launch(&self) -> Result<TypedLaunch> {
        let TypedLaunch { mut launch, arguments } = match &self.launch {
            Some(path) => launch_file::read(path)?,
            None => self.typed_launch()?,
        };
        launch.kernel = self.flags.kernel.as_ref().map(|name| name.text().into()).or(launch.kernel);
        launch.dynamic_lds = self.dynamic_lds.unwrap_or(launch.dynamic_lds);
        launch.stack_size = self.stack_size.unwrap_or(launch.stack_size);
        launch.step_limit = self.step_limit.unwrap_or(launch.step_limit);
        launch.approx = self.approx.unwrap_or(launch.approx);
        launch.threads = self.flags.threads.map_or(launch.threads, usize::from);
        launch.sanitize |= self.sanitize;
        launch.cooperative |= self.cooperative;
        for GlobalValue { name, value } in &self.set {
            launch.globals.insert(name.clone(), value.read()?.bytes().unwrap_or_default().to_vec());
        }
        Ok(TypedLaunch { launch, arguments })
    }

    fn typed_launch(&self) -> Result<TypedLaunch> {
        let dimensions = self.global.len().max(self.local.len()).max(1);
        if dimensions > 3 {
            return Err(Failure::new("a grid has three dimensions at most"));
        }
        let padded = |sizes: &[u32]| [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1));
        let global = padded(&self.global);
        let local =
            if self.local.is_empty() { padded(&[global[0].min(DEFAULT_GROUP_SIZE)]) } else { padded(&self.local) };
        let arguments: Vec<Typed> = self.arguments.iter().map(Written::read).collect::<Result<_>>()?;
        let args = arguments.iter().map(|typed| typed.argument.clone()).collect();
        let launch = Launch { dimensions: dimensions as u16, global, local, args, ..Launch::default() };
        Ok(TypedLaunch { launch, arguments })
    }

    fn show_profile(&self, profile: &Profile) -> Result {
        let is_page = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
        match self.profile.as_ref().and_then(Option::as_ref) {
            Some(path) if is_page(path) => files::write(path, profile.to_html().as_bytes()),
            Some(path) => files::write(path, format!("{profile:#}").as_bytes()),
            None if self.launch.is_some() => {
                note(profile.to_string().trim_end());
                Ok(())
            }
            None => files::print(format!("\n{profile}")),
        }
    }

    fn compare_with_interpreter(&self, inputs: &[Input], launch: &Launch, outcome: &Outcome) -> Result {
        let job = files::job(inputs, &self.flags)?;
        let (module, target) = job.read()?;
        Ok(crate::run::compare(&module, &target, launch, outcome, self.results.ulps)?)
    }
}
