//! Runs a kernel's IR as it stands, one work-item at a time: the judge of what compiled code should compute.
//!
//! It is plain rather than fast, and shares no arithmetic with the compiler. `undef`, `poison` and memory that nothing
//! has written read as zero. Flags change nothing, so it gives the IEEE result wherever the IR allows several.

mod float;
mod integer;
mod item;
mod memory;
mod operation;
mod value;
mod wave;

use super::{Argument, Launch, RunError};
use crate::graph::{Cfg, Dominators, Loops};
use crate::ir::{Block, Body, FuncId, Function, Module, ParamAttrs, Type};
use cranelift_entity::PrimaryMap;
use item::{Item, State};
use memory::Memory;
use value::Datum;

pub use float::{FloatRules, Format};

/// A step's failure, to which the caller adds the place.
type Fault = String;

const WAVE_SIZE: usize = 64;

/// What does not change while a kernel runs.
struct Program<'a> {
    module: &'a Module<'a>,
    launch: &'a Launch,
    rules: FloatRules,
    flows: PrimaryMap<FuncId, Option<Flow>>,
    /// The addresses of the dispatch packet, the kernel's arguments and the hidden ones.
    packet: u64,
    arguments: u64,
    hidden: u64,
}

/// The order and the loops of a function's blocks, which say which lanes are together.
struct Flow {
    cfg: Cfg<Block>,
    loops: Loops<Block>,
}

impl Flow {
    fn of(body: &Body) -> Option<Flow> {
        (!body.is_declaration()).then(|| {
            let cfg = body.cfg();
            Flow { loops: Loops::new(&cfg, &Dominators::new(&cfg)), cfg }
        })
    }
}

/// A buffer after the run.
pub struct Buffer {
    pub bytes: Vec<u8>,
    /// The offset and type of each value that was stored as a float, in order.
    pub floats: Vec<(usize, Type)>,
}

/// Runs a kernel of the module, and gives each argument that is a buffer. `rules` gives a kernel's.
pub fn interpret(
    module: &Module,
    launch: &Launch,
    rules: impl Fn(&Function) -> FloatRules,
) -> Result<Vec<Option<Buffer>>, RunError> {
    launch.validate()?;
    let kernels: Vec<FuncId> = module.definitions().filter(|&id| module.functions[id].is_kernel()).collect();
    let names: Vec<&str> = kernels.iter().map(|&id| &*module.functions[id].name).collect();
    let id = kernels[launch.choose_kernel(&names)?];
    let kernel = &module.functions[id];

    let mut memory = Memory::new(module, launch).map_err(RunError)?;
    let (arguments, args, buffers) = pass_arguments(module, kernel, launch, &mut memory).map_err(RunError)?;
    let program = Program {
        module,
        launch,
        rules: rules(kernel),
        flows: module.bodies.values().map(Flow::of).collect(),
        packet: memory.allocate(dispatch_packet(launch)),
        arguments,
        hidden: memory.allocate(hidden_arguments(module, launch)),
    };
    let mut steps = 0;
    for (group, [width, height, depth]) in launch.groups() {
        memory.start_group();
        let ids =
            (0..width * height * depth).map(|index| [index % width, index / width % height, index / width / height]);
        let mut items: Vec<Item> =
            ids.enumerate().map(|(index, item)| Item::new(&program, id, &args, group, item, index)).collect();
        run_group(&program, &mut memory, &mut items, &mut steps)?;
    }
    Ok(buffers.into_iter().map(|buffer| buffer.map(|address| memory.finish(address))).collect())
}

/// Runs each wave up to its next barrier, until all have ended.
fn run_group(program: &Program, memory: &mut Memory, items: &mut [Item], steps: &mut u64) -> Result<(), RunError> {
    while items.iter().any(|item| item.state != State::Ended) {
        for wave in items.chunks_mut(WAVE_SIZE) {
            loop {
                for item in wave.iter_mut() {
                    item.run(program, memory, steps).map_err(|fault| item.describe(program, &fault))?;
                }
                if !wave::resume_earliest(program, wave)? {
                    break;
                }
            }
        }
        items.iter_mut().filter(|item| item.state == State::AtBarrier).for_each(|item| item.resume(program, None));
    }
    Ok(())
}

/// The address of the argument segment, each parameter's value, and the address of each buffer.
type Arguments = (u64, Vec<Datum>, Vec<Option<u64>>);

fn pass_arguments(
    module: &Module,
    kernel: &Function,
    launch: &Launch,
    memory: &mut Memory,
) -> Result<Arguments, Fault> {
    if kernel.params.len() != launch.args.len() {
        return Err(format!("'{}' takes {} arguments, not {}", kernel.name, kernel.params.len(), launch.args.len()));
    }
    let types = &module.types;
    let (address, mut segment) = (memory.allocate(Vec::new()), Vec::new());
    let (mut args, mut buffers) = (Vec::new(), Vec::new());
    for (index, (param, argument)) in kernel.params.iter().zip(&launch.args).enumerate() {
        let by_reference = param.attrs.intersects(ParamAttrs::BYREF | ParamAttrs::BYVAL);
        let ty = if by_reference { param.pointee } else { param.ty };
        let size = types.size(ty) as usize;
        let mut buffer = None;
        let mut bytes = match argument {
            Argument::Value(bytes) if bytes.len() > size => {
                return Err(format!("argument {index} has only {size} bytes"));
            }
            Argument::Value(bytes) => bytes.clone(),
            Argument::Buffer(bytes) => buffer.insert(memory.allocate(bytes.clone())).to_le_bytes().into(),
            Argument::Local(bytes) => memory.reserve_lds(u64::from(*bytes), param.align)?.to_le_bytes().into(),
            Argument::Null => Vec::new(),
        };
        bytes.resize(size, 0);
        let align = param.align.filter(|_| by_reference).unwrap_or(types.align(ty));
        let offset = align.round_up(segment.len() as u64);
        args.push(if by_reference { Datum::from(address + offset) } else { Datum::read(types, ty, &bytes) });
        segment.resize(offset as usize, 0);
        segment.extend(bytes);
        buffers.push(buffer);
    }
    memory.replace(address, segment);
    Ok((address, args, buffers))
}

fn put(bytes: &mut [u8], offset: usize, size: usize, value: u64) {
    bytes[offset..offset + size].copy_from_slice(&value.to_le_bytes()[..size]);
}

fn dispatch_packet(launch: &Launch) -> Vec<u8> {
    let mut packet = vec![0; 64];
    put(&mut packet, 2, 2, launch.dimensions.into());
    for axis in 0..3 {
        put(&mut packet, 4 + 2 * axis, 2, launch.local[axis].into());
        put(&mut packet, 12 + 4 * axis, 4, launch.global[axis].into());
    }
    packet
}

fn hidden_arguments(module: &Module, launch: &Launch) -> Vec<u8> {
    if module.code_object_version == Some(400) {
        return launch.offset.iter().chain(&[0; 4]).flat_map(|offset| offset.to_le_bytes()).collect();
    }
    let mut hidden = vec![0; 256];
    for axis in 0..3 {
        let (global, local) = (u64::from(launch.global[axis]), u64::from(launch.local[axis]));
        put(&mut hidden, 4 * axis, 4, global / local);
        put(&mut hidden, 12 + 2 * axis, 2, local);
        put(&mut hidden, 18 + 2 * axis, 2, global % local);
        put(&mut hidden, 40 + 8 * axis, 8, launch.offset[axis]);
    }
    put(&mut hidden, 64, 2, launch.dimensions.into());
    put(&mut hidden, 120, 4, launch.dynamic_lds.into());
    hidden
}
