//! Turns the fault of a wave into the error of its launch.

use super::{Group, Machine};
use crate::diag::demangle;
use crate::run::RunError;
use crate::run::emulator::fault::{Fault, Finding, fault};
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::wave::{Wave, WaveState};
use crate::run::emulator::{services, trace};

pub const CANCELLED: &str = "the run was cancelled";
/// The time slices that each other wave gets, to show that a use of unwritten LDS is a race.
const SLICES_TO_FIND_RACE: usize = 256;

/// A fault in one wave of a group. That wave's `pc` is still the address of the instruction at fault.
pub struct Stop {
    pub wave_index: usize,
    pub fault: Fault,
}

impl Machine<'_, '_> {
    pub(super) fn explain(&mut self, group: &mut Group, stop: Stop) -> RunError {
        let race =
            if stop.fault.is(Finding::UnwrittenLds) { self.find_race(&mut group.waves, stop.wave_index) } else { None };
        self.report(group, &race.unwrap_or(stop))
    }

    /// Where a barrier is missing, a wave reads LDS before another has written it, only because it runs first here. So the
    /// other waves run on to their next barrier.
    fn find_race(&mut self, waves: &mut [Wave], stopped: usize) -> Option<Stop> {
        for (wave_index, wave) in waves.iter_mut().enumerate().filter(|&(index, _)| index != stopped) {
            match (0..SLICES_TO_FIND_RACE).try_for_each(|_| self.run_slice(wave_index, wave)) {
                Err(fault) if fault.is(Finding::Race) => return Some(Stop { wave_index, fault }),
                _ => {}
            }
        }
        None
    }

    pub(super) fn out_of_steps(&self, waves: &[Wave]) -> Fault {
        const BARRIER_BYTES: u64 = 4;
        let limit = self.step_limit;
        let Some(waiting) = waves.iter().position(|wave| wave.state == WaveState::AtBarrier) else {
            return fault!("the step limit of {limit} instructions was reached");
        };
        let barrier = self.job.program.image.describe(waves[waiting].pc - BARRIER_BYTES);
        fault!(
            "deadlock: wave {waiting} waits at the barrier at {barrier}, \
             which this wave has not reached within the step limit of {limit}"
        )
    }

    pub(super) fn report(&self, group: &Group, stop: &Stop) -> RunError {
        let Stop { wave_index, fault } = stop;
        let kernel = self.job.dispatch.kernel;
        let name = demangle(&kernel.name);
        let [x, y, z] = group.id;
        let wave = &group.waves[*wave_index];
        let lane = match fault.lane().or(lanes_in(wave.exec()).next()) {
            Some(lane) => format!("lane {lane}"),
            None => "no active lane".into(),
        };
        let message = fault.message();
        let instruction = trace::locate(self.job.program, wave.pc);
        let mut text = format!(
            "{message}\n  at {instruction}\n  in kernel '{name}', group ({x}, {y}, {z}), wave {wave_index}, {lane}"
        );
        if services::lacks_grid_sync(fault, kernel) && !self.job.launch.cooperative {
            text += "\n  if this is a barrier for the whole grid, the launch must be cooperative";
        }
        RunError(text)
    }
}
