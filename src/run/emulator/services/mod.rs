//! What the runtime does for a running kernel, as ROCm's device libraries expect it.
//!
//! | Service | Hidden argument | Module |
//! |---|---|---|
//! | HIP's `printf` and `assert`, and blocks for the heap | The hostcall buffer | [`hostcall`] |
//! | OpenCL's `printf`, and HIP's buffered one | The buffer of `printf` | [`records`] |
//! | `malloc` and `free` | The heap | The device library keeps it |
//! | `grid.sync()`, where it does not use the global wave sync | The multi-grid sync | The device library keeps it |

mod format;
mod hostcall;
mod records;

use std::io::{self, Write};

use self::hostcall::Hostcalls;
use self::records::Records;
use super::fault::{Fault, Finding};
use super::memory::{GlobalMemory, RegionKind};
use super::runtime::LaunchMemory;
use crate::abi::HiddenArg;
use crate::object::read::LoadedKernel;
use crate::run::bits::write_le;
use crate::run::{Launch, RunError};

/// The heap's bookkeeping, which is empty when it is all zeros.
const HEAP_BYTES: usize = 128 << 10;
/// What a launch prints beyond this is dropped.
const MAX_PRINTED_BYTES: usize = 256 << 20;

// The fields of the structure for a grid's barrier. It points at one more barrier, for the grids of several devices.
const GRIDS_BARRIER_POINTER: usize = 0;
const GRID_COUNT: usize = 12;
const WORK_ITEM_COUNT: usize = 24;
const GROUP_COUNT: usize = 40;
const GRIDS_BARRIER: usize = 48;
const GRID_SYNC_BYTES: usize = 56;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Output,
    /// Where `assert` prints.
    Errors,
}

impl Stream {
    fn of_control(control: u64) -> Stream {
        if control & 1 == 0 { Stream::Output } else { Stream::Errors }
    }
}

/// What a launch has printed.
#[derive(Default)]
struct Console {
    output: Vec<u8>,
    /// How much of the output the caller has had.
    passed_on: usize,
    errors: Vec<u8>,
}

impl Console {
    fn print(&mut self, stream: Stream, text: &[u8]) {
        let printed = if stream == Stream::Output { &mut self.output } else { &mut self.errors };
        printed.extend(&text[..text.len().min(MAX_PRINTED_BYTES - printed.len())]);
    }
}

/// The services of one launch. A kernel gets those that its metadata lists.
#[derive(Default)]
pub struct Services {
    hostcalls: Option<Hostcalls>,
    records: Option<Records>,
    heap: Option<u64>,
    grid_sync: Option<u64>,
    console: Console,
}

impl Services {
    /// `heap` is the device's, if an earlier launch has made it.
    pub fn new(
        kernel: &LoadedKernel,
        launch: &Launch,
        memory: &mut LaunchMemory,
        heap: &mut Option<u64>,
    ) -> Result<Services, RunError> {
        let mut services = Services::default();
        for argument in kernel.parameters.iter().filter_map(|parameter| parameter.hidden()) {
            match argument {
                _ if services.address(argument).is_some() => {}
                HiddenArg::HostcallBuffer => services.hostcalls = Some(Hostcalls::new(launch, memory)?),
                HiddenArg::PrintfBuffer => services.records = Some(Records::new(&kernel.printf_formats, memory)?),
                HiddenArg::MultigridSync if launch.cooperative => {
                    services.grid_sync = Some(add_grid_sync(launch, memory)?)
                }
                HiddenArg::Heap => {
                    if heap.is_none() {
                        *heap = Some(memory.global.allocate("the heap".into(), RegionKind::Service, HEAP_BYTES)?);
                    }
                    services.heap = *heap;
                }
                _ => {}
            }
        }
        Ok(services)
    }

    /// The value of a hidden argument that points to a service.
    pub fn address(&self, argument: HiddenArg) -> Option<u64> {
        match argument {
            HiddenArg::HostcallBuffer => self.hostcalls.as_ref().map(|hostcalls| hostcalls.address),
            HiddenArg::PrintfBuffer => self.records.as_ref().map(|records| records.address),
            HiddenArg::Heap => self.heap,
            HiddenArg::MultigridSync => self.grid_sync,
            _ => None,
        }
    }

    /// Does what a wave has asked for with an interrupt.
    pub fn answer_interrupt(&mut self, global: &mut GlobalMemory) -> Result<(), Fault> {
        self.hostcalls.as_mut().map_or(Ok(()), |hostcalls| hostcalls.serve(global, &mut self.console))
    }

    /// Prints the records in the buffer of `printf`. No wave may go on that is in the middle of one.
    pub fn drain_records(&mut self, global: &mut GlobalMemory) {
        if let Some(records) = &self.records {
            records.drain(global, &mut self.console);
        }
    }

    /// Writes what has been printed since the last call.
    pub fn pass_on(&mut self, writer: &mut dyn Write) -> io::Result<()> {
        let Console { output, passed_on, .. } = &mut self.console;
        if *passed_on == output.len() {
            return Ok(());
        }
        writer.write_all(&output[std::mem::replace(passed_on, output.len())..])?;
        writer.flush()
    }

    /// Ends a run that has not failed. What it printed as errors then follows its output.
    pub fn merge_streams(&mut self) {
        let errors = std::mem::take(&mut self.console.errors);
        self.console.print(Stream::Output, &errors);
    }

    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&self.console.output).into()
    }

    /// Adds to an error the messages of assertions, and the output that the caller has not had.
    pub fn with_printed(&self, RunError(mut message): RunError) -> RunError {
        let errors = String::from_utf8_lossy(&self.console.errors);
        let mut lines: Vec<&str> = errors.lines().collect();
        // Each lane that fails an assertion prints the same line.
        lines.dedup();
        if !lines.is_empty() {
            message = format!("{}\n  {message}", lines.join("\n  "));
        }
        let output = String::from_utf8_lossy(&self.console.output[self.console.passed_on..]);
        if !output.is_empty() {
            message += &format!("\nthe kernel printed:\n{}", output.trim_end_matches('\n'));
        }
        RunError(message)
    }
}

/// Whether a fault looks like `grid.sync()` in a launch that is not cooperative.
pub fn lacks_grid_sync(fault: &Fault, kernel: &LoadedKernel) -> bool {
    let takes_grid_sync =
        kernel.parameters.iter().any(|parameter| parameter.hidden() == Some(HiddenArg::MultigridSync));
    takes_grid_sync && fault.is(Finding::NullPointer(GROUP_COUNT as u64))
}

fn add_grid_sync(launch: &Launch, memory: &mut LaunchMemory) -> Result<u64, RunError> {
    let address = memory.add_service("the grid's barrier", GRID_SYNC_BYTES)?;
    let bytes = memory.global.host_bytes_mut(address, GRID_SYNC_BYTES).expect("it has just been added");
    let work_items = launch.global.iter().fold(1u64, |items, &side| items.saturating_mul(side.into()));
    write_le(&mut bytes[GRIDS_BARRIER_POINTER..][..8], address + GRIDS_BARRIER as u64);
    write_le(&mut bytes[GRID_COUNT..][..4], 1);
    write_le(&mut bytes[WORK_ITEM_COUNT..][..8], work_items);
    write_le(&mut bytes[GROUP_COUNT..][..4], launch.group_count());
    Ok(address)
}
