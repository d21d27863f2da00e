//! Executes GCN machine code, and stops wherever the hardware would silently misbehave.
//!
//! Groups run one after another. A group's waves take turns, each until a barrier or the end of its time slice. Every
//! instruction takes effect at once; [`waits`] and [`hazards`] check that the code would work if it did not.

mod access;
mod address;
mod alu;
mod cycles;
mod dispatch;
mod exchange;
mod floating;
mod hazards;
mod integer;
mod kernel;
mod memory;
mod object;
mod quick;
mod scalar;
mod special;
mod step;
#[cfg(test)]
mod tests;
mod trace;
mod vector;
mod waits;
mod wave;

use std::io::Write;

pub use object::Program;

use self::alu::Alu;
use self::dispatch::Dispatch;
use self::memory::{Bytes, Global};
use self::step::{Code, Step};
use self::wave::{State, Wave};
use super::{Launch, Outcome, RunError};
use crate::isa::{Format, Processor};

const LANES: usize = Processor::WAVE_SIZE as usize;
/// The instructions that a wave runs before the next has a turn, so that one may spin until another acts.
const TIME_SLICE: u32 = 4096;

/// One VGPR.
type Row = [u32; LANES];

/// Why a wave cannot go on. It is boxed to keep every instruction's result in a register.
struct Fault(Box<(String, Option<usize>)>);

macro_rules! fault {
    ($($format:tt)*) => { $crate::run::emulator::Fault(Box::new((format!($($format)*), None))) };
}
use fault;

impl Fault {
    fn in_lane(mut self, lane: usize) -> Fault {
        self.0.1 = Some(lane);
        self
    }
}

fn halves(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// The lanes in a mask, from the lowest.
fn active(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl Program {
    /// Runs a kernel to its end. The error names the instruction and the lane that broke a rule of the hardware.
    pub fn run(&self, launch: &Launch) -> Result<Outcome, RunError> {
        self.execute(launch, None)
    }

    /// Runs a kernel, and prints a line for each instruction with what it wrote.
    pub fn trace(&self, launch: &Launch, output: &mut dyn Write) -> Result<Outcome, RunError> {
        self.execute(launch, Some(output))
    }

    fn execute<'a>(&'a self, launch: &'a Launch, trace: Option<&'a mut dyn Write>) -> Result<Outcome, RunError> {
        let (dispatch, global) = Dispatch::new(self, launch)?;
        let (processor, descriptor) = (self.processor, &dispatch.kernel.descriptor);
        let mut machine = Machine {
            program: self,
            launch,
            code: Code::new(self, descriptor),
            memory: Memory { processor, global, lds: Bytes::default() },
            alu: Alu::new(processor, launch.approx),
            instructions: 0,
            trace,
        };
        let resident = cycles::resident_waves(processor, descriptor, dispatch.lds_bytes, launch.local.iter().product());
        let mut cycles = 0.0;
        for (group, size) in launch.groups() {
            let mut waves = dispatch.waves(group, size);
            machine.memory.lds = Bytes::garbage(dispatch.lds_bytes as usize);
            if let Err((index, fault)) = machine.run_group(&mut waves) {
                return Err(machine.report(&dispatch.kernel.name, group, index, &waves[index], fault));
            }
            cycles += waves.iter().map(|wave| wave.time.share_of_simd(resident)).sum::<f64>();
        }
        let buffers = dispatch.buffers.iter().map(|buffer| buffer.map(|base| machine.memory.global.take(base)));
        Ok(Outcome { buffers: buffers.collect(), instructions: machine.instructions, cycles: cycles.round() as u64 })
    }
}

/// The memory that a group's waves share.
struct Memory {
    processor: &'static Processor,
    global: Global,
    lds: Bytes,
}

struct Machine<'a> {
    program: &'a Program,
    launch: &'a Launch,
    code: Code<'a>,
    memory: Memory,
    alu: Alu,
    instructions: u64,
    trace: Option<&'a mut dyn Write>,
}

impl Machine<'_> {
    /// The error holds the index of the wave at fault, whose `pc` is still that of the instruction.
    fn run_group(&mut self, waves: &mut [Wave]) -> Result<(), (usize, Fault)> {
        while waves.iter().any(|wave| wave.state != State::Ended) {
            for index in 0..waves.len() {
                self.run_slice(index, &mut waves[index]).map_err(|fault| (index, fault))?;
                if waves[index].state == State::Running && self.instructions >= self.launch.step_limit {
                    return Err((index, self.out_of_steps(waves)));
                }
            }
            // Ended waves count as arrived.
            if waves.iter().all(|wave| wave.state != State::Running) {
                let release = waves.iter().map(|wave| wave.time.now).max().unwrap_or(0);
                for wave in waves.iter_mut().filter(|wave| wave.state == State::AtBarrier) {
                    wave.state = State::Running;
                    wave.time.wait_until(release);
                }
            }
        }
        Ok(())
    }

    fn out_of_steps(&self, waves: &[Wave]) -> Fault {
        let limit = self.launch.step_limit;
        match waves.iter().position(|wave| wave.state == State::AtBarrier) {
            Some(index) => {
                let barrier = self.program.image.describe(waves[index].pc - 4);
                fault!(
                    "deadlock: wave {index} waits at the barrier at {barrier}, which this wave has not reached within the step limit of {limit}"
                )
            }
            None => fault!("the step limit of {limit} instructions was reached"),
        }
    }

    fn run_slice(&mut self, index: usize, wave: &mut Wave) -> Result<(), Fault> {
        for _ in 0..(self.launch.step_limit - self.instructions).min(TIME_SLICE.into()) {
            if wave.state != State::Running {
                break;
            }
            let step = self.code.fetch(wave)?;
            wave.pc = self.execute(wave, &step)?;
            if let Some(output) = &mut self.trace {
                trace::print(output, self.program, index, wave, &step)
                    .map_err(|error| fault!("cannot write the trace: {error}"))?;
            }
            wave.history.record(step);
            self.instructions += 1;
        }
        Ok(())
    }

    /// Gives the address of the next instruction.
    fn execute(&mut self, wave: &mut Wave, step: &Step) -> Result<u64, Fault> {
        wave.waits.check(step, self.program)?;
        wave.history.check(step, self.program)?;
        wave.time.issue(step);
        match step.info.format {
            _ if quick::execute(&mut self.alu, wave, step).is_some() => {}
            format if format.is_valu() => vector::execute(&mut self.alu, wave, step)?,
            format if format.is_salu() => return scalar::execute(wave, step, self.program),
            Format::Smem => self.memory.scalar_access(wave, step)?,
            _ => self.memory.vector_access(wave, step)?,
        }
        Ok(step.next)
    }

    fn report(&self, kernel: &str, [x, y, z]: [u32; 3], index: usize, wave: &Wave, fault: Fault) -> RunError {
        let (message, lane) = *fault.0;
        let lane = lane.or(active(wave.exec()).next()).map_or("no active lane".into(), |lane| format!("lane {lane}"));
        let place = trace::locate(self.program, wave.pc);
        RunError(format!(
            "{message}\n  at {place}\n  in kernel '{kernel}', group ({x}, {y}, {z}), wave {index}, {lane}"
        ))
    }
}
