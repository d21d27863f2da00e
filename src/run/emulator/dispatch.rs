//! The runtime's and the dispatcher's part of a launch: it checks the kernel's limits, sets up global memory, and
//! gives each wave its first registers.

use super::arguments::{Arguments, LdsBlock};
use super::memory::{APERTURES, SCRATCH_BASE, Scratch, garbage, scratch_descriptor};
use super::program::Program;
use super::runtime::LaunchMemory;
use super::services::Services;
use super::wave::Wave;
use crate::isa::Reg;
use crate::object::read::{Enables, LoadedKernel};
use crate::run::bits::halves;
use crate::run::launch::WorkGroup;
use crate::run::packet::{DispatchPacket, queue_descriptor};
use crate::run::residency::MAX_RESIDENT_ITEMS;
use crate::run::{Launch, RunError};

/// In a compute unit of GCN or CDNA, and in a work-group processor, whose two compute units have half of them each.
const SIMDS: u32 = 4;
/// The bits that each work-item id takes, where all are packed in v0.
const PACKED_ID_BITS: usize = 10;
/// A wave's scratch memory is allocated in blocks of this size.
const SCRATCH_GRANULE: u32 = 1024;

pub struct Dispatch<'a> {
    pub kernel: &'a LoadedKernel,
    /// For each argument, its address if it is a buffer.
    pub buffers: Vec<Option<u64>>,
    /// Static and dynamic LDS together.
    pub lds_bytes: u32,
    pub lds_blocks: Vec<LdsBlock>,
    /// For each lane.
    scratch_bytes: u32,
    /// What the first SGPRs of every wave hold.
    user_sgprs: Vec<u32>,
}

impl<'a> Dispatch<'a> {
    pub fn new(
        program: &Program,
        kernel: &'a LoadedKernel,
        launch: &Launch,
        memory: &mut LaunchMemory,
        services: &Services,
    ) -> Result<Self, RunError> {
        check_group_size(program, kernel, launch)?;
        check_initial_sgprs(kernel)?;
        let scratch_bytes = scratch_bytes(program, kernel, launch)?;

        let mut arguments = Arguments::explicit(kernel, launch, memory)?;
        let lds_bytes = within_limit(kernel, "bytes of LDS", arguments.lds_bytes, program.processor.lds_bytes)?;
        let queue = memory.add_constants("the queue descriptor", queue_descriptor(APERTURES))?;
        arguments.add_hidden(kernel, launch, queue, services);
        let preloaded = preloaded_arguments(kernel, &arguments.segment);
        let kernarg = memory.add_constants("the kernel's arguments", arguments.segment)?;
        let packet = DispatchPacket { launch, scratch_bytes, lds_bytes, kernarg };
        let packet = memory.add_constants("the dispatch packet", packet.bytes())?;

        // Where flat scratch is no pointer, it is an offset from a base that the hardware knows, and a lane's size.
        let is_pointer = program.processor.flat_scratch_is_pointer;
        let flat_scratch = if is_pointer { halves(SCRATCH_BASE) } else { [0, scratch_bytes] };
        let user_sgprs = enabled_values(
            kernel,
            [
                (Enables::SCRATCH_BUFFER, &scratch_descriptor(program.processor)),
                (Enables::DISPATCH_PTR, &halves(packet)),
                (Enables::QUEUE_PTR, &halves(queue)),
                (Enables::KERNARG_PTR, &halves(kernarg)),
                (Enables::DISPATCH_ID, &[0, 0]),
                (Enables::FLAT_SCRATCH_INIT, &flat_scratch),
                (Enables::SCRATCH_SIZE, &[scratch_bytes]),
            ],
        )
        .chain(preloaded)
        .collect::<Vec<_>>();
        within_limit(kernel, "user SGPRs", user_sgprs.len() as u64, kernel.descriptor.user_sgprs)?;

        Ok(Dispatch {
            kernel,
            buffers: arguments.buffers,
            lds_bytes,
            lds_blocks: arguments.lds_blocks,
            scratch_bytes,
            user_sgprs,
        })
    }

    /// The end of the last block of LDS.
    pub fn lds_end(&self) -> usize {
        self.lds_blocks.last().map_or(0, |block| block.bytes.end as usize)
    }

    /// The waves of a group, about to run their first instruction.
    pub fn waves(&self, group: WorkGroup) -> Vec<Wave> {
        (0..self.wave_count(group)).map(|index| self.wave(group, index)).collect()
    }

    fn wave_count(&self, group: WorkGroup) -> u32 {
        group.work_items().div_ceil(self.kernel.descriptor.processor.wave_size.lanes)
    }

    fn wave(&self, group: WorkGroup, index: u32) -> Wave {
        let descriptor = &self.kernel.descriptor;
        let lanes = descriptor.processor.wave_size.lanes;
        let scratch_bytes = if descriptor.enables.contains(Enables::WAVE_OFFSET) { self.scratch_bytes } else { 0 };
        // No wave has the offset 0, so that a prologue which forgets to add it fails.
        let wave_offset = (index + 1).wrapping_mul((scratch_bytes * lanes).next_multiple_of(SCRATCH_GRANULE));
        let mut wave = Wave::new(descriptor, Scratch::new(wave_offset, scratch_bytes, lanes));
        wave.place = index;

        wave.sgprs[..self.user_sgprs.len()].copy_from_slice(&self.user_sgprs);
        self.set_system_sgprs(&mut wave, group);
        if descriptor.processor.has_architected_sgprs {
            self.set_trap_registers(&mut wave, group);
        }
        self.set_work_items(&mut wave, group);
        wave
    }

    fn set_system_sgprs(&self, wave: &mut Wave, group: WorkGroup) {
        let processor = wave.processor;
        let is_first_wave = u32::from(wave.place == 0);
        // Only a work-group processor tells a wave its place in the group.
        let place = if processor.has_wgp { wave.place << 20 } else { 0 };
        let group_info = is_first_wave << 31 | place | self.wave_count(group);
        let id = |axis: usize| if processor.has_architected_sgprs { &[][..] } else { &group.id[axis..=axis] };
        let wave_offset = [wave.scratch.wave_offset];
        let system_sgprs: [(Enables, &[u32]); 5] = [
            (Enables::GROUP_ID_X, id(0)),
            (Enables::GROUP_ID_Y, id(1)),
            (Enables::GROUP_ID_Z, id(2)),
            (Enables::GROUP_INFO, &[group_info]),
            (Enables::WAVE_OFFSET, if processor.has_architected_flat_scratch { &[] } else { &wave_offset }),
        ];
        let after_user_sgprs = &mut wave.sgprs[self.kernel.descriptor.user_sgprs as usize..];
        for (sgpr, value) in after_user_sgprs.iter_mut().zip(enabled_values(self.kernel, system_sgprs)) {
            *sgpr = value;
        }
    }

    /// ttmp9 has the group's x, ttmp7 its y and z in a half each, and bits 29:25 of ttmp8 the wave's place in the group.
    fn set_trap_registers(&self, wave: &mut Wave, group: WorkGroup) {
        let enables = self.kernel.descriptor.enables;
        let [x, y, z] = group.id.map(u64::from);
        if enables.contains(Enables::GROUP_ID_X) {
            wave.set(Reg::ttmp(9, 1), x);
        }
        if enables.intersects(Enables::GROUP_ID_Y | Enables::GROUP_ID_Z) {
            let high = if enables.contains(Enables::GROUP_ID_Z) { z } else { 0 };
            wave.set(Reg::ttmp(7, 1), high << 16 | y & 0xffff);
        }
        wave.set(Reg::ttmp(8, 1), (wave.place << 25).into());
    }

    /// Activates a lane for each of the wave's work-items, and gives it its ids.
    fn set_work_items(&self, wave: &mut Wave, group: WorkGroup) {
        let size = wave.processor.wave_size;
        let first_item = wave.place * size.lanes;
        let items = first_item..group.work_items().min(first_item + size.lanes);
        wave.set_exec(size.all_lanes >> (wave.lanes() - items.len()));
        for (lane, item) in items.enumerate() {
            let ids = group.item_id(item).into_iter().take(self.kernel.descriptor.work_item_ids).enumerate();
            if wave.processor.has_packed_work_item_ids {
                wave.vgprs[0][lane] = ids.map(|(axis, id)| id << (PACKED_ID_BITS * axis)).sum();
            } else {
                for (axis, id) in ids {
                    wave.vgprs[axis][lane] = id;
                }
            }
        }
    }
}

/// The dwords of the argument segment that follow the other user SGPRs.
fn preloaded_arguments(kernel: &LoadedKernel, segment: &[u8]) -> Vec<u32> {
    let (dwords, _) = segment.as_chunks();
    let dword = |index: usize| dwords.get(index).map_or(garbage(index), |&bytes| u32::from_le_bytes(bytes));
    kernel.descriptor.preloaded_dwords.clone().map(|index| dword(index as usize)).collect()
}

/// The dwords of those inputs that the kernel enables, packed in order.
fn enabled_values<'a, const N: usize>(
    kernel: &'a LoadedKernel,
    inputs: [(Enables, &'a [u32]); N],
) -> impl Iterator<Item = u32> {
    let enabled = inputs.into_iter().filter(|(input, _)| kernel.descriptor.enables.contains(*input));
    enabled.flat_map(|(_, dwords)| dwords).copied()
}

fn within_limit(kernel: &LoadedKernel, what: &str, amount: u64, limit: u32) -> Result<u32, RunError> {
    if amount > limit.into() {
        return Err(RunError(format!("'{}' is launched with {amount} {what}; its limit is {limit}", kernel.name)));
    }
    Ok(amount as u32)
}

fn check_group_size(program: &Program, kernel: &LoadedKernel, launch: &Launch) -> Result<(), RunError> {
    let group_size = u64::from(launch.local.iter().product::<u32>());
    within_limit(kernel, "work-items in a group", group_size, kernel.max_group_size)?;
    // All waves of a group must be resident on one compute unit at once.
    let processor = program.processor;
    let simds = if processor.has_wgp && !kernel.descriptor.is_wgp_mode { SIMDS / 2 } else { SIMDS };
    let resident_items = kernel.descriptor.waves_for_vgprs() * simds * processor.wave_size.lanes;
    within_limit(kernel, "work-items in a group, for its VGPRs", group_size, resident_items)?;
    if launch.cooperative {
        let items = launch.global.iter().fold(1u64, |items, &side| items.saturating_mul(side.into()));
        within_limit(kernel, "work-items in a cooperative grid", items, MAX_RESIDENT_ITEMS)?;
    }
    Ok(())
}

fn check_initial_sgprs(kernel: &LoadedKernel) -> Result<(), RunError> {
    const LEAST_SGPRS: u32 = 16;
    let descriptor = &kernel.descriptor;
    let processor = descriptor.processor;
    let system = Enables::GROUP_ID_X | Enables::GROUP_ID_Y | Enables::GROUP_ID_Z | Enables::GROUP_INFO;
    let count = descriptor.user_sgprs + (descriptor.enables & system).bits().count_ones();
    if processor.user_sgpr_init_bug && processor.wave_size.lanes == 32 && count < LEAST_SGPRS {
        let (name, processor) = (&kernel.name, processor.name);
        return Err(RunError(format!("'{name}' starts with {count} SGPRs set, but {processor} needs {LEAST_SGPRS}")));
    }
    Ok(())
}

/// The scratch memory that the runtime gives to each lane.
fn scratch_bytes(program: &Program, kernel: &LoadedKernel, launch: &Launch) -> Result<u32, RunError> {
    let descriptor = &kernel.descriptor;
    let enables_scratch = descriptor.enables.contains(Enables::WAVE_OFFSET);
    let has_dynamic_stack = descriptor.enables.contains(Enables::DYNAMIC_STACK);
    if enables_scratch && descriptor.scratch_bytes == 0 && !has_dynamic_stack && program.producer.must_size_scratch() {
        return Err(RunError(format!(
            "'{}' enables scratch memory with a size of 0 and no dynamic stack, on which AMD's runtime aborts",
            kernel.name
        )));
    }

    let stack_bytes = if has_dynamic_stack { launch.stack_size } else { 0 };
    let bytes = (u64::from(descriptor.scratch_bytes) + u64::from(stack_bytes)).next_multiple_of(4);
    within_limit(kernel, "bytes of scratch for each lane", bytes, program.processor.max_scratch_bytes())
}
