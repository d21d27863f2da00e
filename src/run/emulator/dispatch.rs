//! Does the runtime's and the dispatcher's part of a launch: buffers, arguments, packet, and each wave's registers.

use super::kernel::{Inputs, Kernel, Parameter};
use super::memory::{Global, LDS_APERTURE, PRIVATE_APERTURE, SCRATCH_BASE, Scratch, garbage};
use super::object::Program;
use super::wave::Wave;
use super::{LANES, halves};
use crate::isa::Reg;
use crate::run::{Argument, Launch, RunError};

/// The most scratch that a wave's 13-bit count of KiB gives a lane.
const MAX_SCRATCH_BYTES: u64 = 8191 * 1024 / LANES as u64;
/// The high half of a scratch descriptor: no size limit; swizzled dwords, 64 to a row, with the lane's id added.
const SCRATCH_FLAGS: [u32; 2] = [u32::MAX, 0x00ea_4fac];
pub const SWIZZLE: u64 = 1 << 63;

pub struct Dispatch<'a> {
    pub kernel: &'a Kernel,
    /// The address of each argument that is a buffer.
    pub buffers: Vec<Option<u64>>,
    /// Static and dynamic together.
    pub lds_bytes: u32,
    scratch_bytes: u32,
    user_sgprs: Vec<u32>,
}

impl<'a> Dispatch<'a> {
    pub fn new(program: &'a Program, launch: &Launch) -> Result<(Self, Global), RunError> {
        launch.validate()?;
        let names: Vec<&str> = program.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
        let kernel = &program.kernels[launch.choose_kernel(&names)?];
        let (descriptor, processor) = (&kernel.descriptor, program.processor);
        let within = |what: &str, amount: u64, limit: u64| match u32::try_from(amount) {
            Ok(fitting) if amount <= limit => Ok(fitting),
            _ => Err(RunError(format!("'{}' is launched with {amount} {what}; its limit is {limit}", kernel.name))),
        };
        let group_size = launch.local.iter().product::<u32>();
        within("work-items in a group", group_size.into(), kernel.max_group_size.into())?;
        let resident_lanes = processor.waves_for_vgprs(descriptor.vgprs) * 4 * LANES as u32;
        within("work-items in a group, for its VGPRs", group_size.into(), resident_lanes.into())?;
        let stack = if descriptor.inputs.contains(Inputs::DYNAMIC_STACK) { launch.stack_size } else { 0 };
        let scratch_bytes = (u64::from(descriptor.scratch_bytes) + u64::from(stack)).next_multiple_of(4);
        let scratch_bytes = within("bytes of scratch for each lane", scratch_bytes, MAX_SCRATCH_BYTES)?;

        let mut global = Global::default();
        global.add("the code object".into(), image_with_globals(program, launch)?, &program.image.writable);
        let mut arguments = Arguments::place(kernel, launch, &mut global)?;
        let lds_bytes = within("bytes of LDS", arguments.lds_end, processor.lds_bytes.into())?;
        let mut queue = vec![0; 256];
        put(&mut queue, 0x40, 8, u64::from(PRIVATE_APERTURE) << 32 | u64::from(LDS_APERTURE));
        let queue = global.add("the queue descriptor".into(), queue, &[]);
        for parameter in &kernel.parameters {
            if let Some(name) = parameter.kind.strip_prefix("hidden_") {
                arguments.put(parameter, hidden_argument(name, launch, lds_bytes - descriptor.lds_bytes, queue));
            }
        }
        let kernarg = global.add("the kernel's arguments".into(), arguments.segment, &[]);
        let packet = global.add("the dispatch packet".into(), packet(launch, scratch_bytes, lds_bytes, kernarg), &[]);

        // Before gfx9, flat scratch is an offset from a base that the hardware knows, and a size for each lane.
        let flat_scratch = if processor.flat_scratch_is_pointer { halves(SCRATCH_BASE) } else { [0, scratch_bytes] };
        let user: [(Inputs, &[u32]); 8] = [
            (Inputs::SCRATCH_BUFFER, &halves(SCRATCH_BASE | SWIZZLE)),
            (Inputs::SCRATCH_BUFFER, &SCRATCH_FLAGS),
            (Inputs::DISPATCH_PTR, &halves(packet)),
            (Inputs::QUEUE_PTR, &halves(queue)),
            (Inputs::KERNARG_PTR, &halves(kernarg)),
            (Inputs::DISPATCH_ID, &[0, 0]),
            (Inputs::FLAT_SCRATCH_INIT, &flat_scratch),
            (Inputs::SCRATCH_SIZE, &[scratch_bytes]),
        ];
        let enabled = user.into_iter().filter(|(input, _)| descriptor.inputs.contains(*input));
        let user_sgprs: Vec<u32> = enabled.flat_map(|(_, words)| words).copied().collect();
        within("user SGPRs", user_sgprs.len() as u64, descriptor.user_sgprs.into())?;
        Ok((Dispatch { kernel, buffers: arguments.buffers, lds_bytes, scratch_bytes, user_sgprs }, global))
    }

    /// The waves of a group, about to run their first instruction.
    pub fn waves(&self, group: [u32; 3], size: [u32; 3]) -> Vec<Wave> {
        let descriptor = &self.kernel.descriptor;
        let work_items = size.iter().product::<u32>();
        let count = work_items.div_ceil(LANES as u32);
        let scratch_bytes = if descriptor.inputs.contains(Inputs::WAVE_OFFSET) { self.scratch_bytes } else { 0 };
        let start = |index: u32| {
            // No wave has offset 0, so that a prologue which forgets to add it fails.
            let wave_offset = (index + 1) * (scratch_bytes * LANES as u32).next_multiple_of(1024);
            let mut wave = Wave::new(descriptor, Scratch::new(wave_offset, scratch_bytes));
            wave.sgprs[..self.user_sgprs.len()].copy_from_slice(&self.user_sgprs);
            let system = [
                (Inputs::GROUP_ID_X, group[0]),
                (Inputs::GROUP_ID_Y, group[1]),
                (Inputs::GROUP_ID_Z, group[2]),
                (Inputs::GROUP_INFO, u32::from(index == 0) << 31 | count),
                (Inputs::WAVE_OFFSET, wave_offset),
            ];
            let enabled = system.into_iter().filter(|(input, _)| descriptor.inputs.contains(*input));
            for (sgpr, (_, value)) in wave.sgprs[descriptor.user_sgprs as usize..].iter_mut().zip(enabled) {
                *sgpr = value;
            }
            let items = index * LANES as u32..work_items.min((index + 1) * LANES as u32);
            wave.set(Reg::EXEC, u64::MAX >> (LANES - items.len()));
            for (lane, item) in items.enumerate() {
                let id = [item % size[0], item / size[0] % size[1], item / size[0] / size[1]];
                for (vgpr, id) in wave.vgprs.iter_mut().zip(id).take(descriptor.work_item_ids) {
                    vgpr[lane] = id;
                }
            }
            wave
        };
        (0..count).map(start).collect()
    }
}

/// The explicit arguments in their segment.
struct Arguments {
    segment: Vec<u8>,
    buffers: Vec<Option<u64>>,
    lds_end: u64,
}

impl Arguments {
    fn place(kernel: &Kernel, launch: &Launch, global: &mut Global) -> Result<Arguments, RunError> {
        let name = &kernel.name;
        let explicit: Vec<_> = kernel.parameters.iter().filter(|it| !it.kind.starts_with("hidden_")).collect();
        if explicit.len() != launch.args.len() {
            return Err(RunError(format!("'{name}' takes {} arguments, not {}", explicit.len(), launch.args.len())));
        }
        // The segment is allocated in blocks of 16 bytes.
        let words = 0..kernel.kernarg_bytes.next_multiple_of(16) as usize / 4;
        let mut arguments = Arguments {
            segment: words.flat_map(|index| garbage(index).to_le_bytes()).collect(),
            buffers: vec![None; explicit.len()],
            lds_end: u64::from(kernel.descriptor.lds_bytes) + u64::from(launch.dynamic_lds),
        };
        for (index, (parameter, argument)) in explicit.into_iter().zip(&launch.args).enumerate() {
            match (argument, parameter.size) {
                (Argument::Value(bytes), size) if bytes.len() == size as usize => {
                    arguments.segment[parameter.offset as usize..][..bytes.len()].copy_from_slice(bytes);
                }
                (Argument::Buffer(bytes), 8) => {
                    let address =
                        global.add(format!("argument {index}"), bytes.clone(), std::slice::from_ref(&(0..u64::MAX)));
                    arguments.buffers[index] = Some(address);
                    arguments.put(parameter, address);
                }
                (Argument::Local(bytes), 4) => {
                    let start = arguments.lds_end.next_multiple_of(parameter.pointee_align.max(16).into());
                    arguments.lds_end = start + u64::from(*bytes);
                    arguments.put(parameter, start);
                }
                (Argument::Null, 4) => arguments.put(parameter, u32::MAX.into()),
                (Argument::Null, 8) => arguments.put(parameter, 0),
                (_, size) => {
                    let given = match argument {
                        Argument::Value(bytes) => format!("a value of {} bytes", bytes.len()),
                        Argument::Local(_) => "a pointer to LDS".into(),
                        _ => "a pointer".into(),
                    };
                    let kind = &parameter.kind;
                    return Err(RunError(format!(
                        "argument {index} of '{name}' is {size} bytes ({kind}), not {given}"
                    )));
                }
            }
        }
        Ok(arguments)
    }

    fn put(&mut self, parameter: &Parameter, value: u64) {
        put(&mut self.segment, parameter.offset as usize, parameter.size.min(8) as usize, value);
    }
}

fn put(bytes: &mut [u8], offset: usize, size: usize, value: u64) {
    bytes[offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
}

/// The pointers to a runtime's services, such as printf's buffer, are null.
fn hidden_argument(name: &str, launch: &Launch, dynamic_lds: u32, queue: u64) -> u64 {
    let on_axis = ["_x", "_y", "_z"].iter().enumerate().find_map(|(axis, end)| Some((name.strip_suffix(end)?, axis)));
    match on_axis.unwrap_or((name, 0)) {
        ("block_count", axis) => (launch.global[axis] / launch.local[axis]).into(),
        ("group_size", axis) => launch.local[axis].into(),
        ("remainder", axis) => (launch.global[axis] % launch.local[axis]).into(),
        ("global_offset", axis) => launch.offset[axis],
        ("grid_dims", _) => launch.dimensions.into(),
        ("dynamic_lds_size", _) => dynamic_lds.into(),
        ("private_base", _) => PRIVATE_APERTURE.into(),
        ("shared_base", _) => LDS_APERTURE.into(),
        ("queue_ptr", _) => queue,
        _ => 0,
    }
}

fn packet(launch: &Launch, scratch_bytes: u32, lds_bytes: u32, kernarg: u64) -> Vec<u8> {
    const KERNEL_DISPATCH: u64 = 2;
    let mut packet = vec![0; 64];
    put(&mut packet, 0, 2, KERNEL_DISPATCH);
    put(&mut packet, 2, 2, launch.dimensions.into());
    for axis in 0..3 {
        put(&mut packet, 4 + 2 * axis, 2, launch.local[axis].into());
        put(&mut packet, 12 + 4 * axis, 4, launch.global[axis].into());
    }
    put(&mut packet, 24, 4, scratch_bytes.into());
    put(&mut packet, 28, 4, lds_bytes.into());
    put(&mut packet, 40, 8, kernarg);
    packet
}

fn image_with_globals(program: &Program, launch: &Launch) -> Result<Vec<u8>, RunError> {
    let mut image = program.image.bytes.clone();
    for (name, value) in &launch.globals {
        let variable = program.image.symbols.get(name).and_then(|at| image.get_mut(at.start as usize..at.end as usize));
        let variable = variable.ok_or_else(|| RunError(format!("the program has no global named '{name}'")))?;
        let too_long = RunError(format!("the global '{name}' holds {} bytes, not {}", variable.len(), value.len()));
        variable.get_mut(..value.len()).ok_or(too_long)?.copy_from_slice(value);
    }
    Ok(image)
}
