//! Random, well-defined kernels, each run compiled on the emulator and as IR on the interpreter. A kernel whose results
//! differ, or that fails to compile, is shrunk and written out with the command that shows the failure.
//!
//! `GCNC_SEEDS=FIRST..END` chooses the seeds of the test that `make fuzz` runs.

#[macro_use]
mod generator;
mod arithmetic;
mod flow;
mod kernel;
mod memory;
mod types;

use gcnc::{Argument, Launch, Options};
use generator::{Cut, Cuts};
use kernel::{Kernel, generate};
use std::ops::Range;
use std::path::Path;

impl Kernel {
    fn launch_file(&self) -> String {
        let buffers = self.buffers.iter().map(|bytes| serde_json::json!({"buffer": const_hex::encode(bytes)}));
        let values = self.values.iter().map(|bytes| serde_json::json!({"value": const_hex::encode(bytes)}));
        let args: Vec<_> = buffers.chain(values).collect();
        let (global, local) = ([self.group_size * self.groups, 1, 1], [self.group_size, 1, 1]);
        serde_json::json!({"global": global, "local": local, "args": args, "step_limit": STEP_LIMIT}).to_string()
    }

    fn failure(&self) -> Option<String> {
        let options = Options::parse(self.flags.split(' ')).unwrap();
        let args =
            self.buffers.iter().cloned().map(Argument::Buffer).chain(self.values.iter().cloned().map(Argument::Value));
        let mut launch = Launch::new(self.group_size * self.groups, self.group_size, args);
        launch.step_limit = STEP_LIMIT;
        match std::panic::catch_unwind(|| gcnc::check(&self.source, &options, &launch, 0)) {
            Ok(result) => result.err().map(|error| error.to_string()),
            Err(panic) => {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Some(format!("panic: {}", message.unwrap_or_default()))
            }
        }
    }
}

/// Far more instructions than any of these kernels runs.
const STEP_LIMIT: u64 = 5_000_000;

/// Cuts statements, in ever smaller runs, while the kernel fails in the same way.
fn shrink(seed: u64, failure: &str) -> Kernel {
    let kind = |message: &str| message.chars().take(8).collect::<String>();
    let mut cuts = Cuts::new();
    let count = generate(seed, &cuts).statement_count;
    let mut attempt = |run: Range<usize>, cut| {
        let mut more = cuts.clone();
        run.for_each(|statement| _ = more.entry(statement).or_insert(cut));
        let smaller = generate(seed, &more);
        if smaller.source == generate(seed, &cuts).source
            || smaller.failure().is_some_and(|other| kind(&other) == kind(failure))
        {
            cuts = more;
        }
    };
    for length in (0..=count.ilog2()).rev().map(|exponent| 1 << exponent).chain([1]) {
        for start in (0..count).step_by(length).rev() {
            attempt(start..start + length, Cut::Constant);
        }
    }
    for cut in [Cut::DivergentInput, Cut::UniformInput, Cut::Constant] {
        (0..count).rev().for_each(|statement| attempt(statement..statement + 1, cut));
    }
    generate(seed, &cuts)
}

/// Stops at the first few failures.
fn fuzz(seeds: Range<u64>) {
    const MAX_FAILURES: usize = 5;
    let failures = seeds.filter_map(|seed| Some((seed, generate(seed, &Cuts::new()).failure()?)));
    let reports = failures.take(MAX_FAILURES).map(|(seed, failure)| {
        let kernel = shrink(seed, &failure);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{seed}"));
        std::fs::write(path.with_extension("ll"), &kernel.source).unwrap();
        std::fs::write(path.with_extension("json"), kernel.launch_file()).unwrap();
        let (path, failure) = (path.display(), kernel.failure().unwrap_or(failure));
        println!("seed {seed}: {failure}\n  gcnc run {path}.ll --launch {path}.json --check {}", kernel.flags);
        seed
    });
    assert_eq!(reports.collect::<Vec<_>>(), [0; 0], "these seeds fail");
}

#[test]
fn first_seeds() {
    fuzz(0..200);
}

#[test]
#[ignore = "runs for as long as GCNC_SEEDS asks"]
fn more_seeds() {
    let seeds = std::env::var("GCNC_SEEDS").unwrap_or("200..10000".into());
    let (first, end) = seeds.split_once("..").expect("GCNC_SEEDS is FIRST..END");
    fuzz(first.parse().unwrap()..end.parse().unwrap());
}
