//! Estimates the time that a function takes, to choose between more waves and earlier loads.

use cranelift_entity::SecondaryMap;

use super::region::{InstId, Region, original_inst};
use crate::codegen::machine_flow::MachineFlow;
use crate::isa::{Flags, Format, Processor};
use crate::mir::{Function, Inst, Op, VReg};

/// In cycles, if the cache has the data.
const VECTOR_LATENCY: u32 = 320;
/// The same for LDS and for the scalar cache.
const SHORT_LATENCY: u32 = 20;

/// The cycles of a wave that has its SIMD to itself.
#[derive(Clone, Copy)]
pub struct Time {
    /// While it issues instructions, and no other wave can.
    pub busy: f32,
    pub waiting: f32,
}

impl Time {
    /// Counts each instruction as one issue slot, and no waiting yet.
    pub fn of_issue(function: &Function, flow: &MachineFlow, processor: &Processor) -> Time {
        let slots: f32 = function.blocks.iter().map(|(id, block)| block.insts.len() as f32 * flow.frequency(id)).sum();
        Time { busy: slots * processor.issue_cycles as f32, waiting: 0.0 }
    }

    /// The cycles from one wave's end to the next one's, where this many take turns. This is mean value analysis: a
    /// wave finds the SIMD's queue as it is on average with one wave fewer.
    pub fn interval(self, waves: u32) -> f32 {
        let mut queue = 0.0;
        let mut interval = 0.0;
        for waves in 1..=waves {
            let in_queue = self.busy * (1.0 + queue);
            interval = (in_queue + self.waiting) / waves as f32;
            queue = in_queue / interval;
        }
        interval
    }
}

/// The cycles for which a region in some order waits for its own loads. `arrivals` is room to work in.
pub fn waiting(
    region: &Region,
    order: &[InstId],
    processor: &Processor,
    arrivals: &mut SecondaryMap<VReg, u32>,
) -> f32 {
    region.initialize(arrivals, |_| 0);
    let mut now = 0;
    for &inst in order {
        now = region.uses(inst).iter().fold(now, |now, &source| now.max(arrivals[source])) + processor.issue_cycles;
        let latency = original_inst(region.step(inst)).map_or(0, latency);
        for &def in region.defs(inst) {
            arrivals[def] = now + latency;
        }
    }
    (now - order.len() as u32 * processor.issue_cycles) as f32
}

fn latency(inst: &Inst) -> u32 {
    match inst.op {
        Op::Machine(opcode) if opcode.info().has(Flags::LOAD) => match opcode.info().format {
            Format::Ds | Format::Smem => SHORT_LATENCY,
            _ => VECTOR_LATENCY,
        },
        _ => 0,
    }
}
