//! Shares the cycles of a launch out among its instructions.
//!
//! The [cycle model](super::cycles) gives each wave a share of its SIMD, which is no plain sum over instructions: other
//! waves hide part of its waiting, and the cache or LDS may be the bottleneck. So [`Clock::breakdown`] first splits the
//! share by its causes, and each cause's part then goes to the wave's instructions by how much they added to that cause.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Range};

use rustc_hash::FxHashMap;

use super::cycles::Clock;
use super::program::Program;
use super::step::Step;
use super::trace;
use super::wave::Wave;
use crate::diag::demangle;
use crate::isa::{Flags, Format, Opcode};
use crate::object::read::SourceLine;

/// Where the cycles of a launch went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// The kernel's demangled name.
    pub kernel: String,
    /// The processor's name, such as `gfx906`.
    pub processor: String,
    /// Every instruction of each function that ran, by address. Their cycles add up to those of the outcome.
    pub instructions: Vec<ProfiledInstruction>,
}

/// One instruction of a [`Profile`], summed over all waves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProfiledInstruction {
    /// Its address in the code object, as a disassembler shows it.
    pub address: u64,
    /// The demangled name of its function.
    pub function: String,
    /// The instruction in assembly.
    pub text: String,
    /// The line that it came from, and then the calls through which that was inlined. Empty without a line table.
    pub source: Vec<SourceLocation>,
    /// How often a wave ran it.
    pub count: u64,
    /// Its part of the launch's cycles.
    pub cycles: Cycles,
    /// The cache lines that it touched.
    pub cache_lines: Traffic,
    /// The passes that it took over the banks of LDS.
    pub lds_passes: Traffic,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The path that the compiler was given, with its directory.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, or 0 if it is not known.
    pub column: u32,
}

/// Cycles, by their cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycles {
    /// Issuing the instruction for its active lanes, and moving their data as well as can be done.
    pub issue: u64,
    /// Waiting for memory or at a barrier, as far as other waves do not hide that.
    pub waits: u64,
    /// Touching more cache lines than the data would fill, where the cache is the bottleneck.
    pub scattered: u64,
    /// Taking more passes over the banks than the data would fill, where LDS is the bottleneck.
    pub bank_conflicts: u64,
    /// Issuing the instruction for lanes that are inactive.
    pub idle_lanes: u64,
}

impl Cycles {
    /// The sum of all causes.
    pub fn total(&self) -> u64 {
        self.issue + self.waits + self.scattered + self.bank_conflicts + self.idle_lanes
    }
}

/// What accesses asked of the vector cache or of LDS, whether or not that was the bottleneck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The lines or passes that they took.
    pub taken: u64,
    /// Those that they would have taken at consecutive addresses, if that is fewer.
    pub needed: u64,
}

impl Traffic {
    pub(super) fn excess(self) -> u64 {
        self.taken - self.needed
    }
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, other: Traffic) {
        self.taken += other.taken;
        self.needed += other.needed;
    }
}

/// What one wave has spent on one instruction, or on all, by its own clock.
#[derive(Clone, Copy, Default)]
struct Spent {
    count: u64,
    /// On the vector or the scalar unit.
    busy: u64,
    /// The part of `busy` that went to inactive lanes.
    idle: f64,
    /// In the sequencer: on a branch, a wait state or the like.
    sequencing: u64,
    waiting: u64,
    cache_lines: Traffic,
    lds_passes: Traffic,
}

/// One wave's record, by address.
#[derive(Default)]
pub(super) struct WaveProfile {
    spent: FxHashMap<u64, Spent>,
    /// The last instruction, and the clock after it.
    last_address: u64,
    last_clock: Clock,
}

impl WaveProfile {
    /// Takes the wave as it is before an instruction. If its clock has moved since the last, that was a barrier.
    pub fn begin(&mut self, wave: &Wave) {
        if wave.clock.now > self.last_clock.now {
            self.spent.entry(self.last_address).or_default().waiting += wave.clock.now - self.last_clock.now;
            self.last_clock.now = wave.clock.now;
        }
    }

    /// Takes the wave as it is after `step`, which ran in the lanes of `exec`.
    pub fn record(&mut self, wave: &Wave, step: &Step, exec: u64) {
        let (before, after) = (&self.last_clock, &wave.clock);
        let spent = self.spent.entry(step.address).or_default();
        let active = exec.count_ones();
        let busy = after.busy() - before.busy();
        spent.count += 1;
        spent.busy += busy;
        if step.info.has(Flags::READS_EXEC) && !step.info.format.is_salu() && step.plan.product().is_none() {
            spent.idle += busy as f64 * (1.0 - f64::from(active) / wave.lanes() as f64);
        }

        let rest = after.now - before.now - busy;
        let is_jump = wave.pc != step.next;
        let sequencing = match step.info.format {
            _ if is_jump || step.inst.opcode == Opcode::s_nop => rest,
            Format::Sopp => step.cycles,
            _ => 0,
        };
        spent.sequencing += sequencing;
        spent.waiting += rest - sequencing;

        if let Some(access) = step.info.access {
            let traffic = |taken: u64, needed: u64| Traffic { taken, needed: needed.min(taken) };
            let needed_lines = super::memory::fewest_cache_lines(wave, access, active);
            spent.cache_lines += traffic(after.cache_lines - before.cache_lines, needed_lines);
            let needed_passes = super::memory::fewest_lds_passes(access, exec);
            spent.lds_passes += traffic(after.lds_passes - before.lds_passes, needed_passes);
        }
        self.last_address = step.address;
        self.last_clock = after.clone();
    }
}

/// An instruction's sums over the waves that have ended.
#[derive(Default)]
struct Tally {
    count: u64,
    /// In the order of the fields of [`Cycles`].
    cycles: [f64; 5],
    cache_lines: Traffic,
    lds_passes: Traffic,
}

#[derive(Default)]
pub(super) struct Profiler {
    tallies: BTreeMap<u64, Tally>,
}

impl Profiler {
    /// Shares out the cycles of a wave that has ended.
    pub fn add(&mut self, profile: &WaveProfile, wave: &Wave, resident_waves: u32) {
        let mut cache_lines = Traffic::default();
        let mut lds_passes = Traffic::default();
        for spent in profile.spent.values() {
            cache_lines += spent.cache_lines;
            lds_passes += spent.lds_passes;
        }
        let clock = &wave.clock;
        let causes = clock.breakdown(cache_lines, lds_passes, resident_waves, wave.processor);
        let rate = |cycles: f64, amount: u64| if amount == 0 { 0.0 } else { cycles / amount as f64 };
        let per_busy = rate(causes.units, clock.busy());
        let per_stall = rate(causes.stalls, clock.now - clock.busy());
        let per_transfer = rate(causes.transfers, cache_lines.needed + lds_passes.needed);
        let per_line = rate(causes.scattered, cache_lines.excess());
        let per_pass = rate(causes.bank_conflicts, lds_passes.excess());

        for (&address, spent) in &profile.spent {
            let transfers = (spent.cache_lines.needed + spent.lds_passes.needed) as f64;
            let cycles = [
                per_busy * (spent.busy as f64 - spent.idle)
                    + per_stall * spent.sequencing as f64
                    + per_transfer * transfers,
                per_stall * spent.waiting as f64,
                per_line * spent.cache_lines.excess() as f64,
                per_pass * spent.lds_passes.excess() as f64,
                per_busy * spent.idle,
            ];
            let tally = self.tallies.entry(address).or_default();
            tally.count += spent.count;
            tally.cache_lines += spent.cache_lines;
            tally.lds_passes += spent.lds_passes;
            for (sum, cycles) in tally.cycles.iter_mut().zip(cycles) {
                *sum += cycles;
            }
        }
    }

    /// Rounds the running sum rather than each part, so that the parts add up to `total_cycles`.
    pub fn finish(mut self, program: &Program, kernel: &str, total_cycles: u64) -> Profile {
        let functions = self.add_instructions_not_run(program);
        let exact_total: f64 = self.tallies.values().flat_map(|tally| tally.cycles).sum();
        let mut exact_sum = 0.0;
        let mut rounded_sum = 0;
        let mut round = |cycles: f64| {
            exact_sum += cycles;
            let rounded = ((exact_sum / exact_total * total_cycles as f64).round() as u64).saturating_sub(rounded_sum);
            rounded_sum += rounded;
            rounded
        };

        let image = &program.image;
        let mut instructions = Vec::new();
        for (&address, tally) in &self.tallies {
            let [issue, waits, scattered, bank_conflicts, idle_lanes] = tally.cycles.map(&mut round);
            let function = functions.iter().find(|(_, addresses)| addresses.contains(&address));
            let located = |SourceLine { file, line, column }| SourceLocation { file: file.into(), line, column };
            instructions.push(ProfiledInstruction {
                address: address - image.base,
                function: function.map_or(String::new(), |(name, _)| name.clone()),
                text: trace::instruction_text(program, address).unwrap_or_default(),
                source: image.source_line(address).into_iter().chain(image.inlined_at(address)).map(located).collect(),
                count: tally.count,
                cycles: Cycles { issue, waits, scattered, bank_conflicts, idle_lanes },
                cache_lines: tally.cache_lines,
                lds_passes: tally.lds_passes,
            });
        }
        Profile { kernel: demangle(kernel).into(), processor: program.processor.name.into(), instructions }
    }

    /// Returns the names and the addresses of the functions that ran.
    fn add_instructions_not_run(&mut self, program: &Program) -> Vec<(String, Range<u64>)> {
        let image = &program.image;
        let mut functions = Vec::new();
        for (name, offsets) in &image.symbols {
            let addresses = image.base.saturating_add(offsets.start)..image.base.saturating_add(offsets.end);
            if self.tallies.range(addresses.clone()).next().is_none() {
                continue;
            }
            let mut address = addresses.start;
            while address < addresses.end
                && let Ok((_, next)) = program.decode(address)
            {
                self.tallies.entry(address).or_default();
                address = next;
            }
            functions.push((demangle(name).into(), addresses));
        }
        functions
    }
}
