//! The runtime's part of a launch: it picks the kernel, runs the constructors, and lends the launch its memory.

use super::dispatch::Dispatch;
use super::machine::{self, Job};
use super::memory::{GlobalMemory, RegionKind};
use super::program::Program;
use super::services::Services;
use super::watch::Watch;
use crate::ir::Lifecycle;
use crate::object::read::LoadedKernel;
use crate::run::{Launch, Outcome, RunError};

/// What lasts from one launch to the next.
#[derive(Default)]
pub struct Runtime {
    pub memory: GlobalMemory,
    /// The address of the bookkeeping of `malloc`, once a kernel has asked for it.
    heap: Option<u64>,
}

/// Whether a program's constructors have run.
#[derive(PartialEq, Eq)]
pub enum Constructors {
    Due,
    Done,
}

impl Runtime {
    pub fn launch(
        &mut self,
        program: &Program,
        constructors: &mut Constructors,
        launch: &Launch,
        mut watch: Watch,
    ) -> Result<Outcome, RunError> {
        launch.validate()?;
        let kernel = &program.kernels[launch.choose_kernel(&program.kernel_names())?];
        self.set_globals(program, launch)?;
        let mut printed = String::new();
        if *constructors == Constructors::Due
            && let Some(init) = program.kernels.iter().find(|other| other.name == Lifecycle::Init.kernel_name())
            && init.name != kernel.name
        {
            let mut quiet = watch.output_only();
            printed = self.run_kernel(program, init, &launch.of_constructors(), &mut quiet)?.printed;
        }
        *constructors = Constructors::Done;
        let outcome = self.run_kernel(program, kernel, launch, &mut watch)?;
        Ok(Outcome { printed: printed + &outcome.printed, ..outcome })
    }

    fn set_globals(&mut self, program: &Program, launch: &Launch) -> Result<(), RunError> {
        for (name, value) in &launch.globals {
            let (address, size) = program.global(name)?;
            match self.memory.host_bytes_mut(address, value.len()) {
                Some(variable) if value.len() <= size => variable.copy_from_slice(value),
                _ => return Err(RunError(format!("the global '{name}' holds {size} bytes, not {}", value.len()))),
            }
        }
        Ok(())
    }

    fn run_kernel(
        &mut self,
        program: &Program,
        kernel: &LoadedKernel,
        launch: &Launch,
        watch: &mut Watch,
    ) -> Result<Outcome, RunError> {
        let program = &program.for_kernel(kernel);
        let mut memory = LaunchMemory { global: &mut self.memory, regions: Vec::new() };
        let mut services = Services::new(kernel, launch, &mut memory, &mut self.heap)?;
        let dispatch = Dispatch::new(program, kernel, launch, &mut memory, &services)?;
        let result = machine::run(Job { program, launch, dispatch: &dispatch }, memory.global, &mut services, watch);

        services.drain_records(memory.global);
        if result.is_ok() {
            services.merge_streams();
        }
        let passed_on = watch.pass_on(&mut services).map_err(|fault| RunError(fault.message().into()));
        let mut outcome = result.map_err(|error| services.with_printed(error))?;
        passed_on?;
        outcome.printed = services.printed();
        outcome.buffers = dispatch.buffers.iter().map(|address| address.map(|address| memory.take(address))).collect();
        Ok(outcome)
    }
}

/// Global memory during one launch. The regions that the launch adds go away with it.
pub struct LaunchMemory<'a> {
    pub global: &'a mut GlobalMemory,
    regions: Vec<u64>,
}

impl LaunchMemory<'_> {
    pub fn add_buffer(&mut self, name: String, contents: Vec<u8>) -> Result<u64, RunError> {
        self.global.add(name, RegionKind::Buffer, contents).inspect(|&address| self.regions.push(address))
    }

    pub fn add_constants(&mut self, name: &str, contents: Vec<u8>) -> Result<u64, RunError> {
        self.global.add(name.into(), RegionKind::Constants, contents).inspect(|&address| self.regions.push(address))
    }

    /// Adds so many zeros.
    pub fn add_service(&mut self, name: &str, size: usize) -> Result<u64, RunError> {
        self.global.allocate(name.into(), RegionKind::Service, size).inspect(|&address| self.regions.push(address))
    }

    fn take(&mut self, address: u64) -> Vec<u8> {
        self.regions.retain(|&region| region != address);
        self.global.remove(address)
    }
}

impl Drop for LaunchMemory<'_> {
    fn drop(&mut self) {
        for &address in &self.regions {
            self.global.remove(address);
        }
        self.global.invalidate_scalar_cache();
    }
}
