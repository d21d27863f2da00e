//! What a run takes and gives, whether the emulator or the IR interpreter does it. Both are also JSON files.

use super::Profile;
use crate::diag::demangle;
use crate::ir::Lifecycle;
use crate::ir::link::KernelFilter;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The most work-items in a group that any processor takes.
const MAX_GROUP_SIZE: u64 = 1024;

/// One dispatch of a kernel: its grid and its arguments.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Launch {
    /// The kernel's name, mangled or not, which may be left out if the program has only one.
    pub kernel: Option<String>,
    /// How many of the three dimensions are in use.
    pub dimensions: u16,
    /// The work-items in the grid. The last group in a dimension may be partial.
    pub global: [u32; 3],
    /// The work-items in a group.
    pub local: [u32; 3],
    /// OpenCL's global offset.
    pub offset: [u64; 3],
    /// The explicit arguments, in order.
    pub args: Vec<Argument>,
    /// Bytes of dynamic LDS that have no argument, right after the kernel's own.
    pub dynamic_lds: u32,
    /// Bytes of stack for each lane of a kernel that declares a dynamic stack.
    pub stack_size: u32,
    /// Bytes that replace the start of global variables, by name.
    #[serde(deserialize_with = "hex_values")]
    pub globals: BTreeMap<String, Vec<u8>>,
    /// The run fails once it has executed this many instructions.
    pub step_limit: u64,
    /// How the estimates of reciprocals and roots are rounded.
    pub approx: Approx,
    /// Whether to stop on races, uninitialised values, bytes from outside their buffer, and barriers that only some
    /// waves reach. `GCNC_SANITIZE=1` in the environment turns this on for every launch.
    pub sanitize: bool,
    /// Whether all groups are resident together, so that they may wait for each other.
    pub cooperative: bool,
    /// The most threads that run groups side by side, or 0 for one on each core. The outcome is the same for any number.
    pub threads: usize,
}

impl Default for Launch {
    /// One work-item, with no arguments.
    fn default() -> Self {
        Self {
            kernel: None,
            dimensions: 1,
            global: [1; 3],
            local: [1; 3],
            offset: [0; 3],
            args: Vec::new(),
            dynamic_lds: 0,
            stack_size: 16 << 10,
            globals: BTreeMap::new(),
            step_limit: 1_000_000_000,
            approx: Approx::Nearest,
            sanitize: false,
            cooperative: false,
            threads: 0,
        }
    }
}

impl Launch {
    /// A one-dimensional grid of `global` work-items, in groups of `local`.
    pub fn new(global: u32, local: u32, args: impl IntoIterator<Item = Argument>) -> Self {
        Self { global: [global, 1, 1], local: [local, 1, 1], args: args.into_iter().collect(), ..Self::default() }
    }

    /// Reads a launch file.
    pub fn from_json(text: &str) -> Result<Self, RunError> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| RunError(error.to_string()))
    }

    /// Refuses a grid that no processor can run.
    pub(crate) fn validate(&self) -> Result<(), RunError> {
        if !(1..=3).contains(&self.dimensions) {
            return Err(RunError(format!("a grid has 1 to 3 dimensions, not {}", self.dimensions)));
        }
        if self.global.contains(&0) || self.local.contains(&0) {
            return Err(RunError("a grid's and a group's sizes must be at least 1".into()));
        }
        if self.local.iter().fold(1u64, |size, &side| size.saturating_mul(side.into())) > MAX_GROUP_SIZE {
            return Err(RunError(format!("a group of {:?} has more than {MAX_GROUP_SIZE} work-items", self.local)));
        }
        Ok(())
    }

    /// The launch with which the runtime has run the constructors, before this one.
    pub(crate) fn of_constructors(&self) -> Launch {
        Launch { stack_size: self.stack_size, step_limit: self.step_limit, approx: self.approx, ..Launch::default() }
    }

    pub(crate) fn is_sanitized(&self) -> bool {
        let is_on = |value: std::ffi::OsString| {
            !["", "0", "false", "no", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
        };
        self.sanitize || std::env::var_os("GCNC_SANITIZE").is_some_and(is_on)
    }

    pub(crate) fn group_count(&self) -> u64 {
        (0..3).map(|axis| u64::from(self.global[axis].div_ceil(self.local[axis]))).fold(1, u64::saturating_mul)
    }

    /// The grid's groups, with x changing fastest.
    pub(crate) fn work_groups(&self) -> impl Iterator<Item = WorkGroup> {
        (0..self.group_count()).map(|index| self.work_group(index))
    }

    /// The group with this index among [`Launch::work_groups`].
    pub(crate) fn work_group(&self, index: u64) -> WorkGroup {
        let [width, height] = [0, 1].map(|axis| u64::from(self.global[axis].div_ceil(self.local[axis])));
        let id = [index % width, index / width % height, index / width / height].map(|id| id as u32);
        let remaining = |axis: usize| self.global[axis] - id[axis] * self.local[axis];
        WorkGroup { id, size: std::array::from_fn(|axis| self.local[axis].min(remaining(axis))) }
    }

    /// The position in `names` of the kernel to run.
    pub(crate) fn choose_kernel(&self, names: &[&str]) -> Result<usize, RunError> {
        if names.is_empty() {
            return Err(RunError("the program has no kernel".into()));
        }
        let all = 0..names.len();
        let list = |positions: &[usize]| positions.iter().map(|&at| demangle(names[at])).collect::<Vec<_>>().join(", ");
        let known = || list(&all.clone().collect::<Vec<_>>());
        let Some(wanted) = &self.kernel else {
            let is_for_runtime = |name| Lifecycle::ALL.iter().any(|lifecycle| lifecycle.kernel_name() == name);
            return match all.clone().filter(|&at| !is_for_runtime(names[at])).collect::<Vec<_>>()[..] {
                [only] => Ok(only),
                _ => Err(RunError(format!("name the kernel to run, one of: {}", known()))),
            };
        };
        if let Some(position) = names.iter().position(|name| name == wanted) {
            return Ok(position);
        }
        match &all.clone().filter(|&at| KernelFilter::goes_by(names[at], wanted)).collect::<Vec<_>>()[..] {
            [] => Err(RunError(format!("no kernel is named '{wanted}'; the program has: {}", known()))),
            [only] => Ok(*only),
            several => Err(RunError(format!("several kernels are named '{wanted}': {}", list(several)))),
        }
    }
}

/// One group of a grid.
#[derive(Clone, Copy)]
pub(crate) struct WorkGroup {
    pub id: [u32; 3],
    /// The last group along an axis may be smaller than the others.
    pub size: [u32; 3],
}

impl WorkGroup {
    pub fn work_items(self) -> u32 {
        self.size.iter().product()
    }

    /// The id of the work-item with this index, where x changes fastest.
    pub fn item_id(self, index: u32) -> [u32; 3] {
        let [width, height, _] = self.size;
        [index % width, index / width % height, index / width / height]
    }
}

/// A kernel's argument. Bytes are in memory order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Argument {
    /// A scalar, vector or structure, passed by value.
    Value(#[serde(deserialize_with = "hex_bytes")] Vec<u8>),
    /// A pointer to a new buffer in global memory that holds these bytes.
    Buffer(#[serde(deserialize_with = "hex_bytes")] Vec<u8>),
    /// A pointer into a buffer or a global variable of the [`Device`](super::Device) that runs the launch.
    #[serde(skip)]
    Address(u64),
    /// A pointer to this many bytes of dynamic LDS.
    Local(u32),
    /// A null pointer.
    #[serde(deserialize_with = "ignore")]
    Null,
}

/// The hardware only estimates reciprocals and roots. Code that needs the nearest value fails under `Low` or `High`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Approx {
    /// Round to the nearest value
    Nearest,
    /// Round toward zero
    Low,
    /// Round away from zero
    High,
}

/// What a finished run leaves.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// For each argument that is a buffer, its final bytes.
    #[serde(serialize_with = "hex_buffers")]
    pub buffers: Vec<Option<Vec<u8>>>,
    /// Instructions executed, counted once for each wave.
    pub instructions: u64,
    /// An estimate of the SIMD cycles that the launch takes on a full machine.
    pub cycles: u64,
    /// What the kernel printed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// Where the cycles went, if [`Watch::profile`](super::Watch::profile) asked for that.
    #[serde(skip)]
    pub profile: Option<Profile>,
}

/// Why a program could not be loaded or launched, or what stopped it.
#[derive(Clone, Debug)]
pub struct RunError(pub(crate) String);

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RunError {}

fn ignore<'de, D: serde::Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    bool::deserialize(input).map(drop)
}

fn decode<E: serde::de::Error>(text: &str) -> Result<Vec<u8>, E> {
    if text.starts_with("0x") || text.starts_with("0X") {
        return Err(E::custom("expected bytes in memory order, not a number that starts with 0x"));
    }
    const_hex::decode(text).map_err(E::custom)
}

fn hex_bytes<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    decode(&String::deserialize(input)?)
}

fn hex_values<'de, D: serde::Deserializer<'de>>(input: D) -> Result<BTreeMap<String, Vec<u8>>, D::Error> {
    let texts = BTreeMap::<String, String>::deserialize(input)?;
    texts.into_iter().map(|(name, text)| Ok((name, decode(&text)?))).collect()
}

fn hex_buffers<S: serde::Serializer>(buffers: &[Option<Vec<u8>>], output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(buffers.iter().map(|buffer| buffer.as_ref().map(const_hex::encode)))
}
