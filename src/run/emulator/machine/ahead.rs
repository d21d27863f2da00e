//! Runs a batch of groups on all cores, with exactly the outcome of running them one after another.
//!
//! Each group runs over memory as it was before the batch, and keeps what it reads and writes in its own footprint. The
//! footprints are then committed in the groups' order. A group that has read nothing that an earlier one of the batch
//! wrote has done just what it would have done in its turn.
//!
//! The first group for which that does not hold ends the batch, and runs in its turn. So does one that faults, calls
//! the host, changes the machine's state, or runs for so long that it may be waiting for an earlier one. Errors thus
//! come from the ordinary way of running alone.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;

use super::stops::CANCELLED;
use super::{Job, Machine};
use crate::run::RunError;
use crate::run::emulator::fetch::UsedSgprs;
use crate::run::emulator::memory::{Footprint, Global, GlobalMemory, Overlay, Writes};
use crate::run::emulator::services::Services;
use crate::run::emulator::watch::{REPORT_INTERVAL, Watch};
use crate::run::residency::{GroupRunner, Turn};

/// The instructions that a launch runs before it starts threads, and the fewest that a thread is started for.
const LEAST_SHARE: u64 = 1 << 15;
/// The most instructions for a thread in one batch, unless a single group has more. This bounds the footprints.
const MOST_SHARE: u64 = 1 << 20;
/// A group may run ahead for so many times the instructions of the longest one so far.
const PATIENCE: u64 = 4;

/// Decides when a batch runs, and how large it is.
pub struct Pacing {
    /// The count of instructions before which groups run in their turn.
    next_batch: u64,
    /// The instructions for each thread. It grows while batches succeed.
    share: u64,
    failures_in_a_row: u32,
    /// The instructions of the longest group.
    longest: u64,
    /// The count of instructions when the last group ended.
    last_end: u64,
    /// It is found once there is work for several.
    threads: Option<u64>,
}

impl Default for Pacing {
    fn default() -> Pacing {
        Pacing {
            next_batch: LEAST_SHARE,
            share: LEAST_SHARE,
            failures_in_a_row: 0,
            longest: 0,
            last_end: 0,
            threads: None,
        }
    }
}

/// What the threads of a batch share.
struct Batch<'a> {
    job: Job<'a>,
    global: &'a GlobalMemory,
    sgprs: UsedSgprs,
    /// For each group.
    step_limit: u64,
    /// The index of the next group that no thread has taken.
    next: AtomicU64,
    /// The index from which on no group is wanted. It drops when one fails.
    end: AtomicU64,
}

/// A group that has run to its end.
struct Finished {
    index: u64,
    footprint: Footprint,
    instructions: u64,
    cycles: f64,
}

impl Machine<'_, '_> {
    /// Runs a batch if one is due, and returns how many groups it has committed.
    pub(super) fn run_batch(&mut self) -> Result<u64, RunError> {
        let Some((groups, threads)) = self.plan_batch() else { return Ok(0) };
        let batch = Batch {
            job: self.job,
            global: self.memory.global.shared(),
            sgprs: self.fetcher.sgprs,
            step_limit: self
                .pacing
                .longest
                .max(LEAST_SHARE)
                .saturating_mul(PATIENCE)
                .min(self.step_limit - self.instructions),
            next: groups.start.into(),
            end: groups.end.into(),
        };
        let progress = self.progress();
        let mut finished = Vec::new();
        let answer = thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, threads as usize) {
                // A thread that cannot start leaves its share to the others.
                thread::Builder::new().spawn_scoped(scope, || batch.work(sender)).ok();
            }
            loop {
                match receiver.recv_timeout(REPORT_INTERVAL) {
                    Ok(groups) => finished.extend(groups),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
                }
                if self.watch.report(progress).is_break() {
                    batch.end.store(0, Ordering::Relaxed);
                    return ControlFlow::Break(());
                }
            }
        });
        if answer.is_break() {
            return Err(RunError(CANCELLED.into()));
        }
        Ok(self.commit(finished, groups, threads))
    }

    /// The indices of the next batch's groups, and its number of threads.
    fn plan_batch(&mut self) -> Option<(Range<u64>, u64)> {
        let launch = self.job.launch;
        let is_serial = self.is_watched() || launch.cooperative || self.memory.wave_sync.is_used();
        let pacing = &mut self.pacing;
        pacing.longest = pacing.longest.max(self.instructions - pacing.last_end);
        pacing.last_end = self.instructions;
        if is_serial || self.instructions < pacing.next_batch {
            return None;
        }

        let remaining = launch.group_count() - self.groups_done;
        let average = self.instructions.div_ceil(self.groups_done);
        let useful_threads = remaining.min(remaining.saturating_mul(average) / LEAST_SHARE);
        if useful_threads < 2 {
            return None;
        }
        let cores =
            || NonZeroUsize::new(launch.threads).or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let threads = useful_threads.min(*pacing.threads.get_or_insert_with(|| cores().min(1024) as u64));
        let count = remaining.min(threads * pacing.share.div_ceil(average));
        (threads > 1).then_some((self.groups_done..self.groups_done + count, threads))
    }

    fn commit(&mut self, mut finished: Vec<Finished>, groups: Range<u64>, threads: u64) -> u64 {
        let Global::Direct(global) = &mut self.memory.global else { unreachable!("a batch starts no other") };
        let pacing = &mut self.pacing;
        let mut writes = Writes::default();
        finished.sort_unstable_by_key(|group| group.index);
        for Finished { index, footprint, instructions, cycles } in finished {
            let is_within_limit = self.instructions + instructions < self.step_limit;
            if index != self.groups_done || !is_within_limit || !footprint.is_independent_of(&writes) {
                break;
            }
            footprint.commit(global, &mut writes);
            self.instructions += instructions;
            self.cycles += cycles;
            self.groups_started += 1;
            self.groups_done += 1;
            pacing.longest = pacing.longest.max(instructions);
        }

        pacing.last_end = self.instructions;
        if self.groups_done == groups.end {
            pacing.share = MOST_SHARE.min(4 * pacing.share);
            pacing.failures_in_a_row = 0;
        } else {
            // Groups that depend on each other try ever more rarely, so that the work lost is a small part of the whole.
            pacing.failures_in_a_row += 1;
            let pause = threads * pacing.longest.max(LEAST_SHARE);
            pacing.next_batch =
                self.instructions.saturating_add(pause.saturating_mul(1 << pacing.failures_in_a_row.min(30)));
            pacing.share = LEAST_SHARE;
        }
        self.groups_done - groups.start
    }
}

impl Batch<'_> {
    /// Runs groups until none is left or one fails, and then sends those that have ended.
    fn work(&self, results: Sender<Vec<Finished>>) {
        let current = std::cell::Cell::new(0);
        let is_wanted = || current.get() < self.end.load(Ordering::Relaxed);
        let mut poll = |_| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let mut watch = Watch::default().progress(&mut poll);
        let mut services = Services::default();
        let mut machine = Machine::new(self.job, Global::Ahead(Overlay::new(self.global)), &mut services, &mut watch);
        machine.fetcher.sgprs = self.sgprs;
        machine.step_limit = self.step_limit;

        let mut finished = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            current.set(index);
            if !is_wanted() {
                break;
            }
            (machine.instructions, machine.next_report, machine.cycles) = (0, 0, 0.0);
            let mut group = machine.start(self.job.launch.work_group(index));
            let has_ended = matches!(machine.take_turn(&mut group), Ok(Turn::Ended));
            if !has_ended || machine.memory.wave_sync.is_used() || machine.fetcher.sgprs != self.sgprs {
                self.end.fetch_min(index, Ordering::Relaxed);
                break;
            }
            let Global::Ahead(overlay) = &mut machine.memory.global else { unreachable!("the machine runs ahead") };
            let footprint = overlay.take_footprint();
            finished.push(Finished { index, footprint, instructions: machine.instructions, cycles: machine.cycles });
        }
        results.send(finished).ok();
    }
}
