//! The kernel fuzzer. It makes a random, well-defined kernel from each seed, and runs it both compiled on the emulator
//! and as IR on the interpreter. A kernel whose results differ, or that fails to compile, is shrunk and written out
//! with the command that shows the failure.
//!
//! | File | Job |
//! |---|---|
//! | `profile` | Chooses what one kernel is made of |
//! | `module`, `function` | Write what surrounds the statements |
//! | `statements/` | The kinds of statement, a file for each family |
//! | `generator` | Keeps the values in scope, and picks operands |
//! | `instructions`, `pointer`, `regions` | Write single instructions and addresses |
//! | `shrink` | Cuts statements from a failing kernel |

#[macro_use]
mod instructions;
mod constants;
mod function;
mod generator;
mod module;
mod pointer;
mod profile;
mod regions;
mod shrink;
mod statements;
mod types;

use gcnc::{Argument, Launch, Options};
use generator::Cuts;
use serde_json::json;
use std::any::Any;
use std::ops::Range;
use std::path::Path;

/// Far more instructions than any of these kernels runs.
const STEP_LIMIT: u64 = 5_000_000;
/// A run stops once so many seeds have failed.
const MAX_FAILURES: usize = 5;

/// A module, with all that is needed to run it.
pub struct TestCase {
    source: String,
    flags: Vec<String>,
    group_size: u32,
    groups: u32,
    /// The kernel's first arguments.
    buffers: Vec<Vec<u8>>,
    /// Its other arguments.
    values: Vec<Vec<u8>>,
    statement_count: usize,
}

impl TestCase {
    fn launch(&self) -> Launch {
        let buffers = self.buffers.iter().cloned().map(Argument::Buffer);
        let values = self.values.iter().cloned().map(Argument::Value);
        let mut launch = Launch::new(self.group_size * self.groups, self.group_size, buffers.chain(values));
        launch.step_limit = STEP_LIMIT;
        launch
    }

    fn launch_file(&self) -> String {
        let buffers = self.buffers.iter().map(|bytes| json!({"buffer": const_hex::encode(bytes)}));
        let values = self.values.iter().map(|bytes| json!({"value": const_hex::encode(bytes)}));
        let args: Vec<_> = buffers.chain(values).collect();
        let Launch { global, local, step_limit, .. } = self.launch();
        json!({"global": global, "local": local, "args": args, "step_limit": step_limit}).to_string()
    }

    /// Compiles and runs the kernel, and says what went wrong, if anything did.
    fn failure(&self) -> Option<String> {
        let options = Options::parse(self.flags.iter().map(String::as_str)).unwrap();
        let launch = self.launch();
        match std::panic::catch_unwind(|| gcnc::check(&self.source, &options, &launch, 0)) {
            Ok(Ok(_)) => None,
            Ok(Err(error)) => Some(error.to_string()),
            Err(payload) => Some(format!("panic: {}", panic_message(&*payload))),
        }
    }

    /// Writes the module and its launch file, and gives the command that runs them.
    fn save(&self, seed: u64) -> String {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{seed}"));
        let module = stem.with_extension("ll");
        let launch = stem.with_extension("json");
        std::fs::write(&module, &self.source).unwrap();
        std::fs::write(&launch, self.launch_file()).unwrap();
        format!("gcnc run {} --launch {} --check {}", module.display(), launch.display(), self.flags.join(" "))
    }
}

fn panic_message(payload: &dyn Any) -> &str {
    match payload.downcast_ref::<String>() {
        Some(message) => message,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    }
}

fn fuzz(seeds: Range<u64>) {
    let mut failed = Vec::new();
    for seed in seeds {
        let Some(failure) = module::generate(seed, &Cuts::new()).failure() else { continue };
        let shrunk = shrink::shrink(seed, &failure);
        println!("seed {seed}: {}\n  {}", shrunk.failure().unwrap_or(failure), shrunk.save(seed));
        failed.push(seed);
        if failed.len() == MAX_FAILURES {
            break;
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

#[test]
fn first_seeds() {
    fuzz(0..200);
}

/// `make fuzz` runs this, with `GCNC_SEEDS=FIRST..END`.
#[test]
#[ignore = "runs for as long as GCNC_SEEDS asks"]
fn more_seeds() {
    let seeds = std::env::var("GCNC_SEEDS").unwrap_or("200..10000".into());
    let (first, end) = seeds.split_once("..").expect("GCNC_SEEDS is FIRST..END");
    fuzz(first.parse().unwrap()..end.parse().unwrap());
}
