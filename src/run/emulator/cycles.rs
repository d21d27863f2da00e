//! The cycle model: each wave keeps its own time, and the other waves of its SIMD hide part of its waiting.

use super::kernel::Descriptor;
use super::step::Step;
use crate::isa::{Format, Processor};

pub const SCALAR_LATENCY: u64 = 20;
pub const LDS_LATENCY: u64 = 20;
pub const VECTOR_LATENCY: u64 = 320;
/// What a jump costs beyond its issue.
pub const JUMP_PENALTY: u64 = 16;

/// A wave's cycles, as if it had its SIMD to itself.
#[derive(Default)]
pub struct Time {
    pub now: u64,
    /// The part during which no other wave could have issued a vector instruction.
    busy: u64,
}

impl Time {
    pub fn issue(&mut self, step: &Step) {
        self.now += step.cycles;
        if !step.info.format.is_salu() && step.info.format != Format::Smem {
            self.busy += step.cycles;
        }
    }

    pub fn wait_until(&mut self, time: u64) {
        self.now = self.now.max(time);
    }

    /// The cycles between completions on a SIMD that always holds this many such waves, by mean value analysis of a
    /// closed queue with one server.
    pub fn share_of_simd(&self, resident_waves: u32) -> f64 {
        let (busy, away) = (self.busy as f64, (self.now - self.busy) as f64);
        let (mut queued, mut interval) = (0.0, 0.0);
        for waves in 1..=resident_waves {
            let at_server = busy * (1.0 + queued);
            interval = (at_server + away) / f64::from(waves);
            queued = at_server / interval;
        }
        interval
    }
}

/// The waves that fit on each SIMD.
pub fn resident_waves(processor: &Processor, descriptor: &Descriptor, lds_bytes: u32, group_size: u32) -> u32 {
    let by_registers = processor.waves_for_vgprs(descriptor.vgprs).min(processor.waves_for_sgprs(descriptor.sgprs));
    by_registers.min(processor.waves_for_lds(lds_bytes, group_size))
}
