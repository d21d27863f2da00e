//! A device, whose buffers and programs last from one launch to the next.

use std::collections::BTreeMap;

use super::memory::RegionKind;
use super::program::Program;
use super::runtime::{Constructors, Runtime};
use super::watch::Watch;
use crate::run::{Launch, Outcome, RunError};

/// An emulated GPU. Its buffers, its heap and the global variables of its programs last between launches, and keep
/// their addresses.
///
/// ```
/// use gcnc::{Argument, Device, Launch};
///
/// let ir = "define amdgpu_kernel void @count(ptr addrspace(1) %counter) {
///   %old = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
///   ret void
/// }";
/// let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=fiji", "-filetype=hsaco"])?;
/// let mut device = Device::new();
/// let program = device.load(gcnc::compile(ir, &options)?.bytes())?;
/// let counter = device.allocate(4)?;
/// for _ in 0..2 {
///     device.launch(program, &Launch::new(64, 64, [Argument::Address(counter)]))?;
/// }
/// assert_eq!(device.read(counter, 4)?, 128u32.to_le_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Device {
    runtime: Runtime,
    programs: BTreeMap<ProgramId, Loaded>,
    programs_loaded: u64,
    buffers_allocated: u64,
}

/// A program on the [`Device`] that loaded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgramId(u64);

struct Loaded {
    program: Program,
    constructors: Constructors,
}

impl Device {
    /// A device with no buffers and no programs.
    pub fn new() -> Device {
        Device::default()
    }

    /// Loads a code object, as [`Program::load`] does. Its constructors run before its first launch.
    pub fn load(&mut self, code_object: &[u8]) -> Result<ProgramId, RunError> {
        let memory = &mut self.runtime.memory;
        let base = memory.reserve()?;
        let program = Program::load_at(code_object, base).inspect_err(|_| drop(memory.remove(base)))?;
        memory.place_image(&program.image);
        let id = ProgramId(self.programs_loaded);
        self.programs_loaded += 1;
        self.programs.insert(id, Loaded { program, constructors: Constructors::Due });
        Ok(id)
    }

    /// Removes a program, with its global variables.
    pub fn unload(&mut self, program: ProgramId) -> Result<(), RunError> {
        let loaded = self.programs.remove(&program).ok_or_else(not_loaded)?;
        self.runtime.memory.remove(loaded.program.image.base);
        Ok(())
    }

    /// The names of a program's kernels, as their symbols spell them.
    pub fn kernel_names(&self, program: ProgramId) -> Result<Vec<&str>, RunError> {
        Ok(self.programs.get(&program).ok_or_else(not_loaded)?.program.kernel_names())
    }

    /// The kernel that a launch with this name would run.
    #[cfg(feature = "python")]
    pub(crate) fn kernel(
        &self,
        program: ProgramId,
        name: Option<&str>,
    ) -> Result<&crate::object::read::LoadedKernel, RunError> {
        let program = &self.programs.get(&program).ok_or_else(not_loaded)?.program;
        let launch = Launch { kernel: name.map(String::from), ..Launch::default() };
        Ok(&program.kernels[launch.choose_kernel(&program.kernel_names())?])
    }

    /// The address of a program's global variable, and its size in bytes.
    pub fn global(&self, program: ProgramId, name: &str) -> Result<(u64, usize), RunError> {
        self.programs.get(&program).ok_or_else(not_loaded)?.program.global(name)
    }

    /// Allocates a buffer of so many zero bytes, and returns its address. That is a multiple of 256.
    pub fn allocate(&mut self, bytes: usize) -> Result<u64, RunError> {
        let name = format!("buffer {} of the device", self.buffers_allocated);
        self.buffers_allocated += 1;
        self.runtime.memory.allocate(name, RegionKind::Buffer, bytes)
    }

    /// Frees the buffer that starts at this address.
    pub fn free(&mut self, address: u64) -> Result<(), RunError> {
        if !self.runtime.memory.starts_region(address, RegionKind::Buffer) {
            return Err(RunError(format!("no buffer starts at {address:#x}")));
        }
        self.runtime.memory.remove(address);
        Ok(())
    }

    /// The bytes at an address in a buffer or a global variable.
    pub fn read(&self, address: u64, length: usize) -> Result<&[u8], RunError> {
        self.runtime.memory.host_bytes(address, length).ok_or_else(|| self.outside(address, length))
    }

    /// Copies bytes to an address in a buffer or a global variable.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), RunError> {
        let Some(target) = self.runtime.memory.host_bytes_mut(address, bytes.len()) else {
            return Err(self.outside(address, bytes.len()));
        };
        target.copy_from_slice(bytes);
        Ok(())
    }

    /// Runs a kernel to its end. If it fails, memory keeps what it has written so far.
    pub fn launch(&mut self, program: ProgramId, launch: &Launch) -> Result<Outcome, RunError> {
        self.launch_watched(program, launch, Watch::default())
    }

    /// Runs a kernel, and reports on it as `watch` asks.
    pub fn launch_watched(&mut self, program: ProgramId, launch: &Launch, watch: Watch) -> Result<Outcome, RunError> {
        let Loaded { program, constructors } = self.programs.get_mut(&program).ok_or_else(not_loaded)?;
        self.runtime.launch(program, constructors, launch, watch)
    }

    fn outside(&self, address: u64, length: usize) -> RunError {
        RunError(self.runtime.memory.fault(address, length).message().into())
    }
}

fn not_loaded() -> RunError {
    RunError("the program is not loaded on this device".into())
}
