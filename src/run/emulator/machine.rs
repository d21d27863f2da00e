//! Runs a launch. A group's waves take turns, each until it reaches a barrier or has used its time slice. Groups run one
//! after another, unless they use the global wave sync.

use std::io::Write;

use super::barrier::{self, Census};
use super::dispatch::{Dispatch, image_with_globals};
use super::fault::{Fault, fault};
use super::fetch::Fetcher;
use super::lanes::lanes_in;
use super::memory::{Bytes, GlobalMemory, Memory};
use super::program::{IMAGE_BASE, Program};
use super::step::Step;
use super::vector::Alu;
use super::wave::{Wave, WaveState};
use super::{cycles, scalar, trace, vector};
use crate::ir::Lifecycle;
use crate::isa::Format;
use crate::object::read::LoadedKernel;
use crate::run::launch::WorkGroup;
use crate::run::residency::{GroupRunner, Turn, run_groups};
use crate::run::wave_sync::WaveSync;
use crate::run::{Launch, Outcome, RunError};

/// The instructions that a wave runs before the next has a turn, so that one may spin until another acts.
const TIME_SLICE: u64 = 4096;

pub fn run(program: &Program, launch: &Launch, trace: Option<&mut dyn Write>) -> Result<Outcome, RunError> {
    launch.validate()?;
    let names: Vec<&str> = program.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
    let kernel = &program.kernels[launch.choose_kernel(&names)?];

    let mut image = image_with_globals(program, launch)?;
    if let Some(constructors) = program.kernels.iter().find(|other| other.name == Lifecycle::Init.kernel_name())
        && constructors.name != kernel.name
    {
        let (_, mut global) =
            run_kernel(&program.for_kernel(constructors), constructors, &launch.of_constructors(), image, None)?;
        image = global.take(IMAGE_BASE);
    }
    let trace = trace.map(|output| output as &mut dyn Write);
    run_kernel(&program.for_kernel(kernel), kernel, launch, image, trace).map(|(outcome, _)| outcome)
}

/// Also gives the memory as the kernel leaves it, but for the buffers.
fn run_kernel<'a>(
    program: &'a Program,
    kernel: &'a LoadedKernel,
    launch: &'a Launch,
    image: Vec<u8>,
    trace: Option<&'a mut dyn Write>,
) -> Result<(Outcome, GlobalMemory), RunError> {
    let (dispatch, global) = Dispatch::new(program, kernel, launch, image)?;
    let processor = program.processor;
    let descriptor = &dispatch.kernel.descriptor;
    let group_size = launch.local.iter().product();
    let mut machine = Machine {
        program,
        launch,
        dispatch: &dispatch,
        fetcher: Fetcher::new(program, descriptor),
        memory: Memory { program, global, lds: Bytes::default(), wave_sync: WaveSync::default() },
        alu: Alu::new(processor, launch.approx),
        resident_waves: cycles::resident_waves(descriptor, dispatch.lds_bytes, group_size),
        instructions: 0,
        cycles: 0.0,
        trace,
    };
    run_groups(&mut machine, launch.work_groups())?;

    let mut global = machine.memory.global;
    let mut buffers = vec![None; dispatch.buffers.len()];
    for (contents, &address) in buffers.iter_mut().zip(&dispatch.buffers) {
        if let Some(address) = address {
            *contents = Some(global.take(address));
        }
    }
    Ok((Outcome { buffers, instructions: machine.instructions, cycles: machine.cycles.round() as u64 }, global))
}

struct Machine<'a, 'dispatch> {
    program: &'a Program,
    launch: &'a Launch,
    dispatch: &'dispatch Dispatch<'a>,
    fetcher: Fetcher<'a>,
    memory: Memory<'a>,
    alu: Alu,
    /// On each SIMD.
    resident_waves: u32,
    /// How many all waves have executed so far.
    instructions: u64,
    /// Those of the groups that have ended.
    cycles: f64,
    trace: Option<&'a mut dyn Write>,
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
            if self.memory.wave_sync.is_used() {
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
            if waves[wave_index].state == WaveState::Running && self.instructions >= self.launch.step_limit {
                return Err(Stop { wave_index, fault: self.out_of_steps(waves) });
            }
        }
        barrier::complete_if_due(waves);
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

    fn report(&self, group: &Group, stop: &Stop) -> RunError {
        let Stop { wave_index, fault } = stop;
        let kernel = &self.dispatch.kernel.name;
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
