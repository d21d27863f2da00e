//! Runs a kernel's IR as it stands, one work-item at a time, to judge what compiled code should compute.
//!
//! The interpreter is plain rather than fast, and shares no arithmetic with the compiler. `undef`, `poison` and memory
//! that nothing has written read as zero. Flags change nothing, so it gives the IEEE result wherever the IR allows
//! several.
//!
//! A work-item runs alone until it needs other work-items: at a wave operation or a fence ([`wave`]), or at a barrier.

mod access;
mod amdgcn_float;
mod amdgcn_integer;
mod assembly;
mod buffer;
mod environment;
mod float;
mod float_format;
mod frame;
mod group;
mod integer;
mod item;
mod masked;
mod matrix;
mod memory;
mod mode;
mod operation;
mod setup;
#[cfg(test)]
mod tests;
mod value;
mod wave;
mod whole_wave;

use super::launch::WorkGroup;
use super::residency::run_groups;
use super::wave_sync::WaveSync;
use super::{Launch, RunError};
use crate::ir::{FuncId, Lifecycle, Module};
use crate::target::{FunctionTarget, Target};
use cranelift_entity::PrimaryMap;
use frame::BlockOrder;
use group::Interpreter;
use memory::AddressSpaces;
use mode::ModeRegister;
use operation::Calculator;
use setup::{KernelArguments, RuntimeAddresses};

pub use float_format::FloatFormat;
pub use memory::{FinalBuffer, StoredFloat};

/// An error is the reason why a step failed. The caller adds the line and the work-item.
type Interpreted<T> = Result<T, String>;

/// What does not change while a kernel runs.
struct Invocation<'a> {
    module: &'a Module<'a>,
    launch: &'a Launch,
    /// The kernel's. Its float modes hold in every function that it calls.
    target: FunctionTarget,
    wave_size: usize,
    /// `None` for a function with no body.
    block_orders: PrimaryMap<FuncId, Option<BlockOrder>>,
    addresses: RuntimeAddresses,
}

impl Invocation<'_> {
    fn calculator(&self) -> Calculator<'_> {
        Calculator { types: &self.module.types, target: &self.target, mode: ModeRegister::at_start(&self.target) }
    }
}

/// What the work-items share and change.
struct SharedState {
    memory: AddressSpaces,
    wave_sync: WaveSync,
    /// The instructions that all work-items have run so far.
    steps: u64,
}

/// Runs a kernel of the module, and gives the final state of each argument that is a buffer.
pub fn interpret(module: &Module, target: &Target, launch: &Launch) -> Result<Vec<Option<FinalBuffer>>, RunError> {
    launch.validate()?;
    let kernels: Vec<FuncId> = module.definitions().filter(|&id| module.functions[id].is_kernel()).collect();
    let names: Vec<&str> = kernels.iter().map(|&id| &*module.functions[id].name).collect();
    let kernel_id = kernels[launch.choose_kernel(&names)?];
    let kernel = &module.functions[kernel_id];
    let target = target.for_function(|key| kernel.attribute(key));

    let mut memory = AddressSpaces::new(module, launch).map_err(RunError)?;
    let arguments = KernelArguments::pass(module, kernel, launch, &mut memory).map_err(RunError)?;
    let invocation = Invocation {
        module,
        launch,
        target,
        wave_size: target.wave_size.lanes as usize,
        block_orders: module.bodies.values().map(BlockOrder::of).collect(),
        addresses: RuntimeAddresses::allocate(arguments.segment, &target, launch, &mut memory),
    };
    let mut shared = SharedState { memory, wave_sync: WaveSync::default(), steps: 0 };
    run_constructors(&invocation, &mut shared)?;
    let mut interpreter =
        Interpreter { invocation: &invocation, shared: &mut shared, kernel: kernel_id, arguments: &arguments.values };
    run_groups(&mut interpreter, launch.work_groups())?;
    let mut buffers = Vec::new();
    for address in arguments.buffers {
        buffers.push(address.map(|address| shared.memory.finish(address)));
    }
    Ok(buffers)
}

fn run_constructors(invocation: &Invocation, shared: &mut SharedState) -> Result<(), RunError> {
    let alone = WorkGroup { id: [0; 3], size: [1; 3] };
    for id in Lifecycle::Init.functions(invocation.module) {
        let function = &invocation.module.functions[id];
        if invocation.block_orders[id].is_none() || !function.params.is_empty() {
            return Err(RunError(format!("the constructor '{}' has no body, or takes arguments", function.name)));
        }
        run_groups(&mut Interpreter { invocation, shared, kernel: id, arguments: &[] }, [alone].into_iter())?;
    }
    Ok(())
}
