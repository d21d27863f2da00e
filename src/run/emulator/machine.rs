//! Runs a launch. Groups run one after another, and a group's waves take turns, each until it reaches a barrier or
//! has used its time slice.

use std::io::Write;

use super::dispatch::Dispatch;
use super::fault::{Fault, fault};
use super::fetch::Fetcher;
use super::lanes::lanes_in;
use super::memory::{Bytes, Memory};
use super::program::Program;
use super::step::Step;
use super::vector::Alu;
use super::wave::{Wave, WaveState};
use super::{cycles, scalar, trace, vector};
use crate::isa::Format;
use crate::run::{Launch, Outcome, RunError};

/// The instructions that a wave runs before the next has a turn, so that one may spin until another acts.
const TIME_SLICE: u64 = 4096;

pub fn run<'a>(
    program: &'a Program,
    launch: &'a Launch,
    trace: Option<&'a mut dyn Write>,
) -> Result<Outcome, RunError> {
    let (dispatch, global) = Dispatch::new(program, launch)?;
    let processor = program.processor;
    let descriptor = &dispatch.kernel.descriptor;
    let mut machine = Machine {
        program,
        launch,
        fetcher: Fetcher::new(program, descriptor),
        memory: Memory { program, global, lds: Bytes::default() },
        alu: Alu::new(processor, launch.approx),
        instructions: 0,
        trace,
    };

    let group_size = launch.local.iter().product();
    let resident_waves = cycles::resident_waves(processor, descriptor, dispatch.lds_bytes, group_size);
    let mut cycles = 0.0;
    for group in launch.work_groups() {
        let mut waves = dispatch.waves(group);
        machine.memory.lds = Bytes::garbage(dispatch.lds_bytes as usize);
        if let Err(stop) = machine.run_group(&mut waves) {
            return Err(machine.report(&dispatch.kernel.name, group.id, &waves, &stop));
        }
        cycles += waves.iter().map(|wave| wave.clock.share_of_simd(resident_waves)).sum::<f64>();
    }

    let mut global = machine.memory.global;
    let mut buffers = vec![None; dispatch.buffers.len()];
    for (contents, address) in buffers.iter_mut().zip(dispatch.buffers) {
        if let Some(address) = address {
            *contents = Some(global.take(address));
        }
    }
    Ok(Outcome { buffers, instructions: machine.instructions, cycles: cycles.round() as u64 })
}

struct Machine<'a> {
    program: &'a Program,
    launch: &'a Launch,
    fetcher: Fetcher<'a>,
    memory: Memory<'a>,
    alu: Alu,
    /// How many all waves have executed so far.
    instructions: u64,
    trace: Option<&'a mut dyn Write>,
}

/// A fault in one wave of a group. That wave's `pc` is still the address of the instruction at fault.
struct Stop {
    wave_index: usize,
    fault: Fault,
}

impl Machine<'_> {
    fn run_group(&mut self, waves: &mut [Wave]) -> Result<(), Stop> {
        while waves.iter().any(|wave| wave.state != WaveState::Ended) {
            for wave_index in 0..waves.len() {
                self.run_slice(wave_index, &mut waves[wave_index]).map_err(|fault| Stop { wave_index, fault })?;
                if waves[wave_index].state == WaveState::Running && self.instructions >= self.launch.step_limit {
                    return Err(Stop { wave_index, fault: self.out_of_steps(waves) });
                }
            }
            // A wave that has ended counts as having reached the barrier.
            if waves.iter().all(|wave| wave.state != WaveState::Running) {
                release_barrier(waves);
            }
        }
        Ok(())
    }

    fn run_slice(&mut self, wave_index: usize, wave: &mut Wave) -> Result<(), Fault> {
        let steps_left = self.launch.step_limit - self.instructions;
        for _ in 0..steps_left.min(TIME_SLICE) {
            if wave.state != WaveState::Running {
                break;
            }
            let step = self.fetcher.fetch(wave)?;
            wave.pc = self.execute(wave, &step)?;
            if let Some(output) = &mut self.trace {
                trace::print(output, self.program, wave_index, wave, &step)
                    .map_err(|error| fault!("cannot write the trace: {error}"))?;
            }
            wave.history.record(step);
            self.instructions += 1;
        }
        Ok(())
    }

    /// Checks and executes one instruction, and returns the address of the next.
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

    fn report(&self, kernel: &str, [x, y, z]: [u32; 3], waves: &[Wave], stop: &Stop) -> RunError {
        let Stop { wave_index, fault } = stop;
        let wave = &waves[*wave_index];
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

/// Lets the waves at a barrier go on, from the time at which the last one arrived.
fn release_barrier(waves: &mut [Wave]) {
    let last_arrival = waves.iter().map(|wave| wave.clock.now).max().unwrap_or(0);
    for wave in waves {
        if wave.state == WaveState::AtBarrier {
            wave.state = WaveState::Running;
            wave.clock.wait_until(last_arrival);
        }
    }
}
