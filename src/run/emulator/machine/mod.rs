//! Runs a launch. A group's waves take turns, each until it reaches a barrier or has used its time slice. Groups run one
//! after another, unless the launch is cooperative or they use the global wave sync. Other threads may run some
//! [`ahead`] of their turn, which changes no result.

mod ahead;
mod stops;
mod waves;

use self::ahead::Pacing;
use self::stops::Stop;
use super::cycles;
use super::dispatch::Dispatch;
use super::fault::fault;
use super::fetch::Fetcher;
use super::memory::{Bytes, Global, GlobalMemory, Memory};
use super::profile::Profiler;
use super::program::Program;
use super::sanitizer::{GroupShadow, Sanitizer};
use super::services::Services;
use super::vector::Alu;
use super::watch::{Progress, Watch};
use super::wave::{Wave, WaveState};
use crate::run::launch::WorkGroup;
use crate::run::residency::{GroupRunner, Turn, run_groups};
use crate::run::wave_sync::WaveSync;
use crate::run::{Launch, Outcome, RunError};

/// What does not change while a kernel runs.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub launch: &'a Launch,
    pub dispatch: &'a Dispatch<'a>,
}

/// Gives the counts and the profile of the outcome.
pub fn run(
    job: Job,
    global: &mut GlobalMemory,
    services: &mut Services,
    watch: &mut Watch,
) -> Result<Outcome, RunError> {
    let Job { program, launch, dispatch } = job;
    let notes = launch.is_sanitized().then(|| program.access_notes.parse(&program.image));
    let sanitizer = notes.as_ref().map(|notes| Sanitizer::new(program, dispatch, notes, services));
    let mut machine = Machine::new(job, Global::Direct(global), services, watch);
    machine.profiler = machine.watch.is_profiled.then(Profiler::default);
    machine.sanitizer = sanitizer;
    machine.memory.journal = notes.is_some().then(Vec::new);
    run_groups(&mut machine, launch.work_groups())?;

    let cycles = machine.cycles.round() as u64;
    let profile = machine.profiler.map(|profiler| profiler.finish(program, &dispatch.kernel.name, cycles));
    Ok(Outcome { instructions: machine.instructions, cycles, profile, ..Outcome::default() })
}

struct Machine<'a, 'watch> {
    job: Job<'a>,
    fetcher: Fetcher<'a>,
    memory: Memory<'a>,
    alu: Alu,
    services: &'a mut Services,
    /// On each SIMD.
    resident_waves: u32,
    /// How many all waves have executed so far.
    instructions: u64,
    step_limit: u64,
    /// Those of the groups that have ended.
    cycles: f64,
    groups_started: u64,
    groups_done: u64,
    pacing: Pacing,
    /// The value of `instructions` from which on a report of progress may be due.
    next_report: u64,
    profiler: Option<Profiler>,
    sanitizer: Option<Sanitizer<'a>>,
    watch: &'a mut Watch<'watch>,
}

struct Group {
    id: [u32; 3],
    waves: Vec<Wave>,
    /// It lies in [`Memory`] during the group's turn.
    lds: Bytes,
    /// It lies in the [`Sanitizer`] during the group's turn.
    shadow: Option<GroupShadow>,
}

impl<'a, 'watch> Machine<'a, 'watch> {
    fn new(job: Job<'a>, global: Global<'a>, services: &'a mut Services, watch: &'a mut Watch<'watch>) -> Self {
        let Job { program, launch, dispatch } = job;
        let descriptor = &dispatch.kernel.descriptor;
        Machine {
            job,
            fetcher: Fetcher::new(program, descriptor),
            memory: Memory { program, global, lds: Bytes::default(), wave_sync: WaveSync::default(), journal: None },
            alu: Alu::new(program.processor, launch.approx),
            services,
            resident_waves: cycles::resident_waves(descriptor, dispatch.lds_bytes, launch.local.iter().product()),
            instructions: 0,
            step_limit: launch.step_limit,
            cycles: 0.0,
            groups_started: 0,
            groups_done: 0,
            pacing: Pacing::default(),
            next_report: 0,
            profiler: None,
            sanitizer: None,
            watch,
        }
    }

    /// Whether anything looks at each instruction.
    fn is_watched(&self) -> bool {
        self.watch.trace.is_some() || self.profiler.is_some() || self.sanitizer.is_some()
    }

    fn progress(&self) -> Progress {
        Progress {
            groups_done: self.groups_done,
            groups: self.job.launch.group_count(),
            instructions: self.instructions,
        }
    }

    /// Exchanges a group's LDS and shadow with the machine's, at the start and at the end of its turn.
    fn swap_in(&mut self, group: &mut Group) {
        std::mem::swap(&mut self.memory.lds, &mut group.lds);
        if let (Some(sanitizer), Some(shadow)) = (&mut self.sanitizer, &mut group.shadow) {
            std::mem::swap(&mut sanitizer.group, shadow);
        }
    }

    fn retire(&mut self, group: &Group) -> Result<(), RunError> {
        let share = |wave: &Wave| wave.clock.share_of_simd(self.resident_waves, wave.processor);
        self.cycles += group.waves.iter().map(share).sum::<f64>();
        self.groups_done += 1;
        if let Some(profiler) = &mut self.profiler {
            for wave in &group.waves {
                profiler.add(wave.profile.as_ref().expect("the wave has run"), wave, self.resident_waves);
            }
        }
        if let Global::Direct(global) = &mut self.memory.global
            && self.groups_done == self.groups_started
        {
            self.services.drain_records(global);
        }
        self.watch.pass_on(self.services).map_err(|fault| RunError(fault.message().into()))
    }
}

impl GroupRunner for Machine<'_, '_> {
    type Group = Group;
    type Error = RunError;

    fn start(&mut self, group: WorkGroup) -> Group {
        self.groups_started += 1;
        let mut waves = self.job.dispatch.waves(group);
        let shadow = self.sanitizer.as_mut().map(|sanitizer| sanitizer.start_group(group.id, &mut waves));
        Group { id: group.id, waves, lds: Bytes::garbage(self.job.dispatch.lds_end()), shadow }
    }

    fn take_turn(&mut self, group: &mut Group) -> Result<Turn, RunError> {
        self.swap_in(group);
        let turn = self.run_waves(&mut group.waves).map_err(|stop| self.explain(group, stop))?;
        self.swap_in(group);
        if let Turn::Ended = turn {
            self.retire(group)?;
        }
        Ok(turn)
    }

    fn run_ahead(&mut self) -> Result<u64, RunError> {
        self.run_batch()
    }

    fn deadlock(&self, group: &Group) -> RunError {
        let waits = |wave: &Wave| matches!(wave.state, WaveState::AtWaveSync(_));
        let wave_index = group.waves.iter().position(waits).expect("a blocked group has a wave that waits");
        let fault = fault!("deadlock: no resident wave is left to end this wave's wait at the global wave sync");
        self.report(group, &Stop { wave_index, fault })
    }
}
