//! Runs a launch. A group's waves take turns, each until it reaches a barrier or has used its time slice. Groups run one
//! after another, unless the launch is cooperative or they use the global wave sync.

use super::barrier::{self, Census};
use super::dispatch::Dispatch;
use super::fault::{Fault, fault};
use super::fetch::Fetcher;
use super::lanes::lanes_in;
use super::memory::{Bytes, GlobalMemory, Memory};
use super::profile::Profiler;
use super::program::Program;
use super::step::Step;
use super::vector::Alu;
use super::watch::{Progress, Watch};
use super::wave::{Wave, WaveState};
use super::{cycles, scalar, trace, vector};
use crate::diag::demangle;
use crate::isa::Format;
use crate::run::launch::WorkGroup;
use crate::run::residency::{GroupRunner, Turn, run_groups};
use crate::run::wave_sync::WaveSync;
use crate::run::{Launch, Outcome, RunError};

/// The instructions that a wave runs before the next has a turn, so that one may spin until another acts.
const TIME_SLICE: u64 = 4096;

/// How many instructions run between two looks at the time, to see whether a report of progress is due.
const STEPS_BETWEEN_REPORTS: u64 = 1024;

/// Gives the outcome but for its buffers.
pub fn run(
    program: &Program,
    launch: &Launch,
    dispatch: &Dispatch,
    global: &mut GlobalMemory,
    watch: &mut Watch,
) -> Result<Outcome, RunError> {
    let descriptor = &dispatch.kernel.descriptor;
    let group_size = launch.local.iter().product();
    let mut machine = Machine {
        program,
        launch,
        dispatch,
        fetcher: Fetcher::new(program, descriptor),
        memory: Memory { program, global, lds: Bytes::default(), wave_sync: WaveSync::default() },
        alu: Alu::new(program.processor, launch.approx),
        resident_waves: cycles::resident_waves(descriptor, dispatch.lds_bytes, group_size),
        instructions: 0,
        cycles: 0.0,
        groups_done: 0,
        next_report: STEPS_BETWEEN_REPORTS,
        profiler: watch.is_profiled.then(Profiler::default),
        watch,
    };
    run_groups(&mut machine, launch.work_groups())?;

    let cycles = machine.cycles.round() as u64;
    let profile = machine.profiler.map(|profiler| profiler.finish(program, &dispatch.kernel.name, cycles));
    Ok(Outcome { instructions: machine.instructions, cycles, profile, ..Outcome::default() })
}

struct Machine<'a, 'watch> {
    program: &'a Program,
    launch: &'a Launch,
    dispatch: &'a Dispatch<'a>,
    fetcher: Fetcher<'a>,
    memory: Memory<'a>,
    alu: Alu,
    /// On each SIMD.
    resident_waves: u32,
    /// How many all waves have executed so far.
    instructions: u64,
    /// Those of the groups that have ended.
    cycles: f64,
    groups_done: u64,
    /// The value of `instructions` from which on a report of progress may be due.
    next_report: u64,
    profiler: Option<Profiler>,
    watch: &'a mut Watch<'watch>,
}

struct Group {
    id: [u32; 3],
    waves: Vec<Wave>,
    /// It lies in [`Memory`] during the group's turn.
    lds: Bytes,
}

/// A fault in one wave of a group. That wave's `pc` is still the address of the instruction at fault.
struct Stop {
    wave_index: usize,
    fault: Fault,
}

impl GroupRunner for Machine<'_, '_> {
    type Group = Group;
    type Error = RunError;

    fn start(&mut self, group: WorkGroup) -> Group {
        let lds = Bytes::garbage(self.dispatch.lds_bytes as usize);
        Group { id: group.id, waves: self.dispatch.waves(group), lds }
    }

    fn take_turn(&mut self, group: &mut Group) -> Result<Turn, RunError> {
        self.memory.lds = std::mem::take(&mut group.lds);
        let turn = self.run_waves(&mut group.waves).map_err(|stop| self.report(group, &stop))?;
        group.lds = std::mem::take(&mut self.memory.lds);
        if let Turn::Ended = turn {
            let share = |wave: &Wave| wave.clock.share_of_simd(self.resident_waves, wave.processor);
            self.cycles += group.waves.iter().map(share).sum::<f64>();
            self.groups_done += 1;
            if let Some(profiler) = &mut self.profiler {
                for wave in &group.waves {
                    profiler.add(wave.profile.as_ref().expect("the wave has run"), wave, self.resident_waves);
                }
            }
        }
        Ok(turn)
    }

    fn deadlock(&self, group: &Group) -> RunError {
        let waits = |wave: &Wave| matches!(wave.state, WaveState::AtWaveSync(_));
        let wave_index = group.waves.iter().position(waits).expect("a blocked group has a wave that waits");
        let fault = fault!("deadlock: no resident wave is left to end this wave's wait at the global wave sync");
        self.report(group, &Stop { wave_index, fault })
    }
}

impl Machine<'_, '_> {
    fn run_waves(&mut self, waves: &mut [Wave]) -> Result<Turn, Stop> {
        for wave in waves.iter_mut() {
            if matches!(wave.state, WaveState::AtWaveSync(ticket) if self.memory.wave_sync.has_served(ticket)) {
                wave.state = WaveState::Running;
            }
        }
        if waves.iter().all(|wave| wave.state != WaveState::Running) {
            return Ok(Turn::Blocked);
        }
        loop {
            self.run_round(waves)?;
            if waves.iter().all(|wave| wave.state == WaveState::Ended) {
                return Ok(Turn::Ended);
            }
            if self.launch.cooperative || self.memory.wave_sync.is_used() {
                return Ok(Turn::Paused);
            }
        }
    }

    /// Gives each wave a time slice.
    fn run_round(&mut self, waves: &mut [Wave]) -> Result<(), Stop> {
        for wave_index in 0..waves.len() {
            if self.program.processor.has_split_barriers {
                waves[wave_index].barrier.census = Census::of(waves);
            }
            self.run_slice(wave_index, &mut waves[wave_index]).map_err(|fault| Stop { wave_index, fault })?;
            self.report_progress().map_err(|fault| Stop { wave_index, fault })?;
            if waves[wave_index].state == WaveState::Running && self.instructions >= self.launch.step_limit {
                return Err(Stop { wave_index, fault: self.out_of_steps(waves) });
            }
        }
        barrier::complete_if_due(waves);
        Ok(())
    }

    fn run_slice(&mut self, wave_index: usize, wave: &mut Wave) -> Result<(), Fault> {
        let steps_left = self.launch.step_limit - self.instructions;
        let is_watched = self.watch.trace.is_some() || self.profiler.is_some();
        for _ in 0..steps_left.min(TIME_SLICE) {
            if wave.state != WaveState::Running {
                break;
            }
            let step = self.fetcher.fetch(wave)?;
            if is_watched {
                self.execute_watched(wave_index, wave, &step)?;
            } else {
                wave.pc = self.execute(wave, &step)?;
            }
            wave.history.record(step);
            self.instructions += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn execute_watched(&mut self, wave_index: usize, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let exec = wave.exec();
        let mut profile = self.profiler.as_ref().map(|_| wave.profile.take().unwrap_or_default());
        if let Some(profile) = &mut profile {
            profile.begin(wave);
        }
        wave.pc = self.execute(wave, step)?;
        if let Some(profile) = &mut profile {
            profile.record(wave, step, exec);
        }
        wave.profile = profile;
        if let Some(output) = &mut self.watch.trace {
            trace::print(output, self.program, wave_index, wave, step)
                .map_err(|error| fault!("cannot write the trace: {error}"))?;
        }
        Ok(())
    }

    fn report_progress(&mut self) -> Result<(), Fault> {
        if self.instructions < self.next_report {
            return Ok(());
        }
        self.next_report = self.instructions + STEPS_BETWEEN_REPORTS;
        let Machine { groups_done, instructions, .. } = *self;
        let answer = self.watch.report(Progress { groups_done, groups: self.launch.group_count(), instructions });
        if answer.is_break() { Err(fault!("the run was cancelled")) } else { Ok(()) }
    }

    /// Checks and executes one instruction, and returns the address of the next.
    #[inline(always)]
    fn execute(&mut self, wave: &mut Wave, step: &Step) -> Result<u64, Fault> {
        wave.waits.check(step, self.program)?;
        wave.history.check(step, self.program)?;
        wave.clock.issue(step);
        if vector::fast::execute(&mut self.alu, wave, step) {
            return Ok(step.next);
        }
        match step.info.format {
            format if format.is_valu() => vector::execute(&mut self.alu, wave, step)?,
            format if format.is_salu() => return scalar::execute(wave, step, self.program),
            Format::Smem => self.memory.execute_scalar(wave, step)?,
            Format::Ds => self.memory.execute_lds(wave, step)?,
            _ => self.memory.execute_vector(wave, step)?,
        }
        Ok(step.next)
    }

    fn out_of_steps(&self, waves: &[Wave]) -> Fault {
        const BARRIER_BYTES: u64 = 4;
        let limit = self.launch.step_limit;
        let Some(waiting) = waves.iter().position(|wave| wave.state == WaveState::AtBarrier) else {
            return fault!("the step limit of {limit} instructions was reached");
        };
        let barrier = self.program.image.describe(waves[waiting].pc - BARRIER_BYTES);
        fault!(
            "deadlock: wave {waiting} waits at the barrier at {barrier}, \
             which this wave has not reached within the step limit of {limit}"
        )
    }

    fn report(&self, group: &Group, stop: &Stop) -> RunError {
        let Stop { wave_index, fault } = stop;
        let kernel = demangle(&self.dispatch.kernel.name);
        let [x, y, z] = group.id;
        let wave = &group.waves[*wave_index];
        let lane = match fault.lane().or(lanes_in(wave.exec()).next()) {
            Some(lane) => format!("lane {lane}"),
            None => "no active lane".into(),
        };
        let message = fault.message();
        let instruction = trace::locate(self.program, wave.pc);
        RunError(format!(
            "{message}\n  at {instruction}\n  in kernel '{kernel}', group ({x}, {y}, {z}), wave {wave_index}, {lane}"
        ))
    }
}
