//! Gives the waves of one group their turns, and runs their instructions.

use super::Machine;
use super::stops::Stop;
use crate::isa::Format;
use crate::run::emulator::barrier::{self, Census};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::sanitizer::Touched;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::{Wave, WaveState};
use crate::run::emulator::{scalar, trace, vector};
use crate::run::residency::Turn;

/// The instructions that a wave runs before the next has a turn, so that one may spin until another acts.
const TIME_SLICE: u64 = 4096;
/// How many instructions run between two looks at the time, to see whether a report of progress is due.
const STEPS_BETWEEN_REPORTS: u64 = 1024;

impl Machine<'_, '_> {
    pub(super) fn run_waves(&mut self, waves: &mut [Wave]) -> Result<Turn, Stop> {
        for wave in waves.iter_mut() {
            if matches!(wave.state, WaveState::AtWaveSync(ticket) if self.memory.wave_sync.has_served(ticket)) {
                wave.state = WaveState::Running;
                if let Some(sanitizer) = &self.sanitizer {
                    sanitizer.leave_wave_sync(wave);
                }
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
            if self.job.launch.cooperative || self.memory.wave_sync.is_used() {
                return Ok(Turn::Paused);
            }
        }
    }

    /// Gives each wave a time slice.
    fn run_round(&mut self, waves: &mut [Wave]) -> Result<(), Stop> {
        for wave_index in 0..waves.len() {
            if self.job.program.processor.has_split_barriers {
                waves[wave_index].barrier.census = Census::of(waves);
            }
            let result = self.run_slice(wave_index, &mut waves[wave_index]).and_then(|()| self.report_progress());
            result.map_err(|fault| Stop { wave_index, fault })?;
            if waves[wave_index].state == WaveState::Running && self.instructions >= self.step_limit {
                return Err(Stop { wave_index, fault: self.out_of_steps(waves) });
            }
        }
        if barrier::complete_if_due(waves)
            && let Some(sanitizer) = &mut self.sanitizer
        {
            sanitizer.complete_barrier(waves).map_err(|(wave_index, fault)| Stop { wave_index, fault })?;
        }
        Ok(())
    }

    pub(super) fn run_slice(&mut self, wave_index: usize, wave: &mut Wave) -> Result<(), Fault> {
        let end = self.step_limit.min(self.instructions + TIME_SLICE);
        loop {
            if self.is_watched() {
                self.run_until(end, wave, |machine, wave, step| machine.execute_watched(wave_index, wave, step))?;
            } else {
                self.run_until(end, wave, |machine, wave, step| {
                    machine.execute(wave, step).map(|next| wave.pc = next)
                })?;
            }
            match wave.state {
                WaveState::CallsHost => {
                    self.services.answer_interrupt(self.memory.global.exclusive()?)?;
                    self.watch.pass_on(self.services)?;
                    wave.state = WaveState::Running;
                }
                // It most likely spins until another group acts.
                WaveState::Sleeps if self.job.launch.cooperative => {
                    wave.state = WaveState::Running;
                    return Ok(());
                }
                WaveState::Sleeps => wave.state = WaveState::Running,
                _ => return Ok(()),
            }
        }
    }

    /// Runs a wave while it can, until the machine's count of instructions is `end`.
    #[inline(never)]
    fn run_until(
        &mut self,
        end: u64,
        wave: &mut Wave,
        execute: impl Fn(&mut Self, &mut Wave, &Step) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        while self.instructions < end && matches!(wave.state, WaveState::Running) {
            let step = self.fetcher.fetch(wave)?;
            execute(self, wave, &step)?;
            wave.history.record(step);
            self.instructions += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn execute_watched(&mut self, wave_index: usize, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let exec = wave.exec();
        let mut profile = self.profiler.as_ref().map(|_| wave.profile.take().unwrap_or_default());
        if let Some(profile) = &mut profile {
            profile.begin(wave);
        }
        wave.pc = self.execute_sanitized(wave, step)?;
        if let Some(mut profile) = profile {
            profile.record(wave, step, exec);
            wave.profile = Some(profile);
        }
        if let Some(output) = &mut self.watch.trace {
            trace::print(output, self.job.program, wave_index, wave, step)
                .map_err(|error| fault!("cannot write the trace: {error}"))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn execute_sanitized(&mut self, wave: &mut Wave, step: &Step) -> Result<u64, Fault> {
        let mut shadow = wave.shadow.take();
        if let (Some(sanitizer), Some(shadow), Some(journal)) =
            (&mut self.sanitizer, &mut shadow, &mut self.memory.journal)
        {
            journal.clear();
            sanitizer.before(shadow, wave, step, self.memory.global.shared())?;
        }
        let next = self.execute(wave, step)?;
        if let (Some(sanitizer), Some(shadow), Some(touches)) = (&mut self.sanitizer, &mut shadow, &self.memory.journal)
        {
            let touched = Touched { touches, global: self.memory.global.shared(), wave_sync: &self.memory.wave_sync };
            sanitizer.after(shadow, wave, step, touched)?;
        }
        wave.shadow = shadow;
        Ok(next)
    }

    /// Checks and executes one instruction, and returns the address of the next.
    #[inline(always)]
    fn execute(&mut self, wave: &mut Wave, step: &Step) -> Result<u64, Fault> {
        let program = self.job.program;
        wave.waits.check(step, program)?;
        wave.history.check(step, program)?;
        wave.clock.issue(step);
        if vector::fast::execute(&mut self.alu, wave, step) {
            return Ok(step.next);
        }
        match step.info.format {
            format if format.is_valu() => vector::execute(&mut self.alu, wave, step)?,
            format if format.is_salu() => return scalar::execute(wave, step, program),
            Format::Smem => self.memory.execute_scalar(wave, step)?,
            Format::Ds => self.memory.execute_lds(wave, step)?,
            _ => self.memory.execute_vector(wave, step)?,
        }
        Ok(step.next)
    }

    fn report_progress(&mut self) -> Result<(), Fault> {
        if self.instructions < self.next_report {
            return Ok(());
        }
        self.next_report = self.instructions + STEPS_BETWEEN_REPORTS;
        if self.watch.report(self.progress()).is_break() { Err(fault!("{}", super::stops::CANCELLED)) } else { Ok(()) }
    }
}
